package scenefile

import (
	"github.com/google/uuid"

	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/internal/base/yamltext"
)

// mergeEntity merges canonical forms, but for the parent.
func (m *merger) mergeEntity(id uuid.UUID, base, ours, theirs *node) *node {
	return yamltext.MergeKeys(base, ours, theirs, func(key string, b, o, t *node) *node {
		switch field := keyField(id, key); {
		case field == FieldParent:
			return o
		case key == componentsKey(id):
			return yamltext.MergeKeys(b, o, t, func(name string, b, o, t *node) *node { return m.mergeComponent(id, name, b, o, t) })
		default:
			return m.mergeField(id, field, nil, key, b, o, t)
		}
	})
}

func (m *merger) mergeComponent(id uuid.UUID, name string, base, ours, theirs *node) *node {
	s := lookup(m.ours.world.Registry, name, id == uuid.Nil)
	if ours, theirs = orImplied(ours, s), orImplied(theirs, s); !isMap(ours) || !isMap(theirs) {
		m.conflict(id, name, inline(base), inline(ours), inline(theirs))
		return ours
	}
	return yamltext.MergeKeys(base, ours, theirs, func(key string, b, o, t *node) *node {
		return m.mergeField(id, name+"."+key, s, key, b, o, t)
	})
}

// mergeField merges the parts of a value that has some. In a conflict, each side's value then holds
// the other's changes to the other parts, so that neither choice loses them.
func (m *merger) mergeField(id uuid.UUID, path string, s *engine.Schema, key string, base, ours, theirs *node) *node {
	var f *engine.Field
	if s != nil {
		f = s.Field(key)
	}
	ourWay, theirWay := mergeParts(f, base, ours, theirs, false), mergeParts(f, base, ours, theirs, true)
	if !yamltext.Same(ourWay, theirWay) {
		m.conflict(id, path, shown(base, s, key), shown(ourWay, s, key), shown(theirWay, s, key))
	}
	return ourWay
}

// mergeParts takes a nil field for a value that no schema describes.
func mergeParts(f *engine.Field, base, ours, theirs *node, theirsWins bool) *node {
	switch {
	case f != nil && itemKeys(f) != nil:
		b, o, t := keyedList(f, base), keyedList(f, ours), keyedList(f, theirs)
		if b == nil || o == nil || t == nil {
			break
		}
		list := yamltext.NewSeq(false)
		for item := range yamltext.MergeKeys(b, o, t, func(_ string, _, o, t *node) *node { return winner(o, t, theirsWins) }).Children() {
			list.Add("", item)
		}
		return list.Node
	case f != nil && f.Kind == engine.KindList && (isTracks(f) || isKeys(f)):
		return mergeTimeline(f, base, ours, theirs, theirsWins)
	case f != nil && isSequence(f):
		return mergeSequence(base, ours, theirs, theirsWins)
	case f != nil && f.Kind == engine.KindStruct, (f == nil || f.Kind == engine.KindYAML) && isMap(ours) && isMap(theirs) && ours.Get("path") == nil:
		return yamltext.MergeKeys(base, ours, theirs, func(key string, b, o, t *node) *node {
			var member *engine.Field
			if f != nil {
				member = f.Field(key)
			}
			return mergeParts(member, b, o, t, theirsWins)
		})
	}
	return winner(ours, theirs, theirsWins)
}

func winner(ours, theirs *node, theirsWins bool) *node {
	if theirsWins {
		return theirs
	}
	return ours
}

// itemKeys names the members that identify an item of a list whose order means nothing.
func itemKeys(f *engine.Field) []string {
	switch f.Path() {
	case "prefab.overrides":
		return []string{"entity", "field"}
	case "model.materials":
		return []string{"slot"}
	}
	return nil
}

// keyedList turns such a list into a mapping, or gives nil where two items have one key.
func keyedList(f *engine.Field, list *node) *node {
	out, seen, members := yamltext.NewMap(false), map[string]bool{}, itemKeys(f)
	for item := range list.Children() {
		key := ""
		for _, member := range members {
			key += inline(item.Get(member)) + "\n"
		}
		if seen[key] {
			return nil
		}
		seen[key] = true
		out.Add(key, item)
	}
	return out.Node
}
