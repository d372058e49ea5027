package scenefile

import (
	"slices"

	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/internal/base/yamltext"
)

// undisputeBase prepares a base that lists conflicts which both sides have decided since, as the one
// that git makes up for a criss-cross merge does. The value in place then says nothing about who
// changed it. It gives way to one of the conflict's values that neither side has, so that the sides
// conflict again unless they agree.
func (m *merger) undisputeBase() error {
	open := map[engine.Conflict]bool{}
	for _, c := range slices.Concat(Conflicts(m.ours.world), Conflicts(m.theirs.world)) {
		open[c] = true
	}
	type choice struct {
		engine.Conflict
		side Side
	}
	var choices []choice
	sides := []Side{Base, Ours, Theirs}
	for _, c := range Conflicts(m.base.world) {
		if open[c] {
			continue
		}
		chosen := slices.IndexFunc(sides, func(side Side) bool { return !m.ours.holds(c, side) && !m.theirs.holds(c, side) })
		if chosen < 0 {
			// A parent cycle has only two values. With theirs as the base ours stays, and the conflict is listed here.
			ours := slices.IndexFunc(sides, func(side Side) bool { return m.ours.holds(c, side) })
			chosen = slices.IndexFunc(sides, func(side Side) bool { return m.theirs.holds(c, side) })
			if ours < 0 || chosen < 0 || ours == chosen {
				continue
			}
			m.conflict(c.Entity, c.Field, string(c.Base), sides[ours].Of(c), sides[chosen].Of(c))
		}
		choices = append(choices, choice{c, sides[chosen]})
	}
	if len(choices) == 0 {
		return nil
	}
	slices.SortStableFunc(choices, func(a, b choice) int { return a.side.turn(a.Conflict) - b.side.turn(b.Conflict) })
	for _, c := range choices {
		// A parent that the base lacks cannot be put in place. To ask again is then the safe choice.
		if resolve(directly{m.base.world}, m.base.world, c.Conflict, c.side) != nil && !slices.Contains(m.conflicts, c.Conflict) {
			m.conflicts = append(m.conflicts, c.Conflict)
		}
	}
	text, err := m.base.Bytes()
	if err != nil {
		return err
	}
	files, err := openAll(m.Registry, Source{m.base.name, text})
	if err == nil {
		m.base = files[0]
	}
	return err
}

// holds reports whether the file has one side of a conflict in place.
func (f *File) holds(c engine.Conflict, side Side) bool {
	e, text := f.find(c.Entity), side.Of(c)
	if e == 0 {
		return c.Field == FieldEntity && text == ""
	}
	form := f.canonical(e)
	if c.Field == FieldEntity {
		return slices.ContainsFunc(formsOf(yamltext.Fragment(text)), func(other *node) bool { return yamltext.Same(other, form) })
	}
	path := pathOf(form, c)
	var s *engine.Schema
	if len(path) == 3 {
		s = lookup(f.world.Registry, path[1], e == f.world.Root())
	}
	have := shown(yamltext.At(form, path...), s, path[len(path)-1])
	return yamltext.Same(yamltext.Fragment(have), yamltext.Fragment(text))
}
