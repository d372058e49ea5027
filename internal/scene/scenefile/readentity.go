package scenefile

import (
	"strings"

	"github.com/google/uuid"

	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/internal/base/yamltext"
)

// The keys of a scene and of an entity.
const (
	keyVersion    = "diorama"
	keyName       = "name"
	keySettings   = "settings"
	keyConflicts  = "conflicts"
	keyEntities   = "entities"
	keyID         = "id"
	keyParent     = "parent"
	keyComponents = "components"
)

// maxUnknown bounds the mappings whose keys the writer searches one by one.
const maxUnknown = 1000

var (
	sceneKeys  = []string{keyVersion, keyName, keySettings, keyConflicts, keyEntities}
	entityKeys = []string{keyID, keyName, keyParent, keyComponents}
)

// entity is what the text says of one entity, or of the scene itself.
type entity struct {
	id, parent     uuid.UUID // the id is uuid.Nil where the text has none
	name           string
	idAt, parentAt int
	assignments    []assignment
	unknown        []engine.UnknownEntry
}

// assignment sets a field, or without one adds a component that has only defaults.
type assignment struct {
	schema *engine.Schema
	field  *engine.Field
	value  engine.Value
}

func (e *entity) applyTo(w *engine.World, target ecs.Entity) {
	for i := range e.assignments {
		if a := &e.assignments[i]; a.field != nil {
			w.Set(target, a.field, a.value)
		} else {
			w.Add(target, a.schema)
		}
	}
	if e.unknown != nil {
		w.Unknowns.Set(target, engine.Unknown{Entries: e.unknown})
	}
}

// entityReader reads nodes by the schema. It touches no world, so several can run at once.
type entityReader struct {
	valueReader
	registry    *engine.Registry
	faults      Faults
	parentText  string
	parent      uuid.UUID
	assignments []assignment // the memory behind the entities read so far
}

func (r *entityReader) entity(e *entity, n *node) {
	*e = entity{idAt: n.Start}
	if n.Kind != yamltext.Map {
		r.faults.Add(n.Start, "expected an entity with id, name and components, found %s", yamltext.Describe(n))
		return
	}
	for entry := n.First; entry != nil; entry = entry.Next {
		switch entry.Key {
		case keyID:
			e.id, e.idAt = r.id(entry, "a UUID, or no id at all"), entry.Start
		case keyParent:
			// Siblings mostly follow each other, so this saves parsing.
			if entry.Text != r.parentText || r.parent == uuid.Nil {
				r.parentText, r.parent = entry.Text, r.id(entry, "the parent's id (a UUID)")
			}
			e.parent, e.parentAt = r.parent, entry.Start
		case keyName:
			e.name = r.name(entry)
		case keyComponents:
			r.components(e, entry, false)
		default:
			r.keepUnknown(e, "", entry.Key, entry, "key", func() []string { return entityKeys })
		}
	}
}

// scene reads the top level, but for its version and entities.
func (r *entityReader) scene(e *entity, root *node) {
	*e = entity{}
	var conflicts []assignment
	for entry := range root.Children() {
		switch entry.Key {
		case keyVersion, keyEntities:
		case keyName:
			e.name = r.name(entry)
		case keySettings:
			r.components(e, entry, true)
		case keyConflicts:
			field := conflictsField(r.registry)
			if v, err := ReadValue(field, r.src, entry); err != nil {
				r.faults.AddError(within(keyConflicts, err))
			} else if len(v.List) > 0 {
				conflicts = append(conflicts, assignment{field: field, value: v})
			}
		default:
			r.keepUnknown(e, "", entry.Key, entry, "key", func() []string { return sceneKeys })
		}
	}
	e.assignments = append(e.assignments, conflicts...)
}

func conflictsField(r *engine.Registry) *engine.Field {
	return engine.SchemaOf[engine.Conflicts](r).Fields[0]
}

func (r *entityReader) id(n *node, form string) uuid.UUID {
	id, ok := readID(n)
	if !ok {
		r.faults.Add(n.Start, "%s: expected %s, found %s", n.Key, form, yamltext.Describe(n))
		return uuid.Nil
	}
	return id
}

func (r *entityReader) name(n *node) string {
	if n.Kind != yamltext.Scalar {
		r.faults.Add(n.Start, "name: expected text, found %s; put it in quotes", yamltext.Describe(n))
	}
	return strings.Clone(textOf(n))
}

func textOf(n *node) string {
	if n.IsNull() {
		return ""
	}
	return n.Text
}

func (r *entityReader) keepUnknown(e *entity, component, field string, n *node, what string, known func() []string) {
	if n.Key == "" {
		r.faults.Add(n.KeyStart, "a key cannot be empty")
		return
	}
	if len(e.unknown) == maxUnknown {
		r.faults.Add(n.KeyStart, "this is beyond the limit of %d unknown keys for one entity, or for the top level", maxUnknown)
		return
	}
	if strings.HasPrefix(n.Key, "\u00a0") {
		r.faults.Add(n.KeyStart, yamltext.NoBreakSpaceMessage)
		return
	}
	r.warnUnknown(n, what, known)
	e.unknown = append(e.unknown, engine.UnknownEntry{
		Component: strings.Clone(component), Field: strings.Clone(field), Value: engine.RawYAML(yamltext.Inline(n)),
	})
}

// lookup finds a component of an entity, or a setting of the scene.
func lookup(r *engine.Registry, name string, setting bool) *engine.Schema {
	if s := r.Lookup(name); s != nil && s.Setting == setting {
		return s
	}
	return nil
}

func (r *entityReader) components(e *entity, n *node, settings bool) {
	if !r.mapping(n) {
		return
	}
	first := len(r.assignments)
	for entry := n.First; entry != nil; entry = entry.Next {
		s := lookup(r.registry, entry.Key, settings)
		if s == nil {
			r.keepUnknown(e, entry.Key, "", entry, strings.TrimSuffix(n.Key, "s"), r.schemaNames(settings))
		} else if err := checkFormer(n, entry, s.Name, s.Former); err != nil {
			r.faults.AddError(err)
		} else if r.mapping(entry) {
			r.component(e, s, entry)
		}
	}
	e.assignments = r.assignments[first:]
}

func (r *entityReader) schemaNames(settings bool) func() []string {
	return func() (names []string) {
		for _, s := range r.registry.All() {
			if !s.Hidden && s.Setting == settings {
				names = append(names, s.Name)
			}
		}
		return names
	}
}

// mapping reports whether n is a mapping or empty.
func (r *entityReader) mapping(n *node) bool {
	ok := n.Kind == yamltext.Map || n.IsNull()
	if !ok {
		r.faults.Add(n.Start, "%s: expected a mapping of names to values, found %s", n.Key, yamltext.Describe(n))
	}
	return ok
}

func (r *entityReader) component(e *entity, s *engine.Schema, n *node) {
	before := len(r.assignments)
	for entry := n.First; entry != nil; entry = entry.Next {
		f := s.Field(entry.Key)
		if f == nil {
			r.keepUnknown(e, s.Name, entry.Key, entry, "field", fieldNames(s.Fields))
			continue
		}
		r.assignments = append(r.assignments, assignment{field: f})
		err := checkFormer(n, entry, f.Name, f.Former)
		if err == nil {
			err = r.read(&r.assignments[len(r.assignments)-1].value, f, entry)
		}
		if err == nil && isTracks(f) {
			r.checkTracks(r.assignments[len(r.assignments)-1].value, entry)
		}
		if err != nil {
			r.faults.AddError(within(f.Path(), err))
			r.assignments = r.assignments[:len(r.assignments)-1]
		}
	}
	if len(r.assignments) == before {
		r.assignments = append(r.assignments, assignment{schema: s})
	}
}
