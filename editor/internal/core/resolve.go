package core

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/google/uuid"

	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/engine"
)

// maxListed bounds how many matches an error spells out.
const maxListed = 20

// Resolve finds the one entity that an id, a name or a Parent/Child path means.
// A path may start at any depth, unless it starts with a slash.
func (d *Document) Resolve(text string) (ecs.Entity, error) {
	w := d.World()
	if id, err := uuid.Parse(text); err == nil && id != uuid.Nil {
		if e, ok := w.Find(id); ok {
			return e, nil
		}
	}
	names := &d.scene().names
	names.update(w)
	var matches []ecs.Entity
	// A name may hold slashes, so whatever follows any of them may be the last name.
	for last, more := text, true; more; _, last, more = strings.Cut(last, "/") {
		for e := range names.named(last) {
			if endsInPath(w, e, text) {
				matches = append(matches, e)
			}
		}
	}
	switch len(matches) {
	case 0:
		return 0, fmt.Errorf("no entity has the id, name or path %q", text)
	case 1:
		return matches[0], nil
	}
	slices.SortFunc(matches, func(a, b ecs.Entity) int { return cmp.Compare(a.Index(), b.Index()) })
	var listed []string
	for _, e := range matches[:min(len(matches), maxListed)] {
		listed = append(listed, fmt.Sprintf("%s (%s)", PathOf(w, e), w.ID(e)))
	}
	if len(matches) > maxListed {
		listed = append(listed, fmt.Sprintf("and %d more", len(matches)-maxListed))
	}
	return 0, fmt.Errorf("%q matches %d entities: %s", text, len(matches), strings.Join(listed, ", "))
}

// endsInPath matches from the end, so that a name may itself hold a slash.
func endsInPath(w *engine.World, e ecs.Entity, path string) bool {
	for ; e != w.Root(); e = w.Parent(e) {
		rest, ok := strings.CutSuffix(path, w.Name(e))
		if !ok || rest == "" {
			return ok
		}
		if path, ok = strings.CutSuffix(rest, "/"); !ok {
			return false
		}
		if path == "" {
			return w.Parent(e) == w.Root()
		}
	}
	return false
}

// PathOf returns e's Parent/Child path, with its nearest ancestors only when it is deep.
func PathOf(w *engine.World, e ecs.Entity) string {
	var names []string
	for ; e != w.Root() && e != 0 && len(names) < 8; e = w.Parent(e) {
		names = append(names, w.Name(e))
	}
	slices.Reverse(names)
	return strings.Join(names, "/")
}

func selectionActions() []Action {
	return []Action{{
		Name: "select", Usage: "ENTITY... | --all | --none", Menu: "Select", Scope: OverScene,
		Help: "Replaces the selection. The last named, or with --all the last in the file, is active.",
		Presets: []Preset{
			{Title: "Select All", Args: []string{"--all"}, Keys: []string{"Ctrl+A"}},
			{Title: "Select None", Args: []string{"--none"}, Keys: []string{"Ctrl+Shift+A"}},
		},
		Run: runSelect,
	}, {
		Name: "selection", Help: "Result: the ids of the selected entities, the active one last.",
		Run: func(d *Document, _ Args) (any, error) {
			ids := make([]uuid.UUID, 0, d.Selection().Len())
			for _, e := range d.Selection().Entities() {
				ids = append(ids, d.World().ID(e))
			}
			return ids, nil
		},
	}}
}

func runSelect(d *Document, args Args) (any, error) {
	w := d.World()
	var entities []ecs.Entity
	switch {
	case len(args.Words) == 0:
		return nil, args.Usage()
	case slices.Equal(args.Words, []string{"--none"}):
	case slices.Equal(args.Words, []string{"--all"}):
		entities = slices.AppendSeq(make([]ecs.Entity, 0, w.Len()+1), w.Descendants(w.Root()))
		entities = append(entities, d.authored.text.Last())
	default:
		for _, word := range args.Words {
			e, err := d.Resolve(word)
			if err != nil {
				return nil, err
			}
			entities = append(entities, e)
		}
	}
	d.Selection().Set(entities...)
	return nil, nil
}
