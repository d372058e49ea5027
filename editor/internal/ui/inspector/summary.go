package inspector

import (
	"slices"

	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/editor/internal/core"
	"github.com/diorama-editor/diorama/editor/internal/ui/look"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/undo"
)

// compareBatch is how many selected entities are compared in one frame.
const compareBatch = 4000

// mixed marks how a field differs across the selection: a bit for each element of a vector, or all bits.
type mixed uint8

const allMixed mixed = 0b111

func difference(a, b engine.Value) (m mixed) {
	switch {
	case a.Kind == engine.KindVec2 || a.Kind == engine.KindVec3:
		for i := range a.Num {
			if a.Num[i] != b.Num[i] {
				m |= 1 << i
			}
		}
	case !a.Equal(b):
		m = allMixed
	}
	return m
}

// shared is a component that all compared entities have.
type shared struct {
	schema *engine.Schema
	values []engine.Value // the active entity's
	mixed  []mixed
}

// summary is what the selected entities have in common.
type summary struct {
	components []shared
	// partial are components of the active entity that some others lack.
	partial   []*engine.Schema
	mixedName bool
	compared  int
}

// comparison keeps a summary of the selection. A large selection takes several frames,
// during which the last summary of it is shown.
type comparison struct {
	world     *engine.World
	selection uint64
	history   undo.State
	assets    uint64

	shown, next *summary
}

// update reports whether there is more to compare.
func (c *comparison) update(d *core.Document, owners []ecs.Entity) (busy bool) {
	now := comparison{world: d.World(), selection: d.Selection().Version(), history: d.History().State(), assets: d.Library().Version()}
	same := now.world == c.world && now.selection == c.selection
	edited := now.history != c.history || now.assets != c.assets
	live := len(owners) <= compareBatch && (len(owners) < 64 || d.Editing() || d.Playing())
	if !same || edited || live {
		now.next = startSummary(d.World(), owners[len(owners)-1])
		if now.shown = now.next; same && !live {
			now.shown = c.shown
		}
		*c = now
	}
	if c.next != nil && c.next.compare(c.world, owners) {
		c.shown, c.next = c.next, nil
	}
	return c.next != nil
}

func startSummary(w *engine.World, active ecs.Entity) *summary {
	s := &summary{}
	for _, schema := range w.Registry.All() {
		if schema.Hidden || schema.Setting != (active == w.Root()) || !w.Has(active, schema) {
			continue
		}
		component := shared{schema: schema, mixed: make([]mixed, len(schema.Fields))}
		for _, f := range schema.Fields {
			component.values = append(component.values, w.Shown(active, f))
		}
		s.components = append(s.components, component)
	}
	slices.SortStableFunc(s.components, func(a, b shared) int { return look.Rank(a.schema) - look.Rank(b.schema) })
	return s
}

// compare takes in the next batch of owners, of which the last is the active one, and reports whether that was all.
func (s *summary) compare(w *engine.World, owners []ecs.Entity) (done bool) {
	others, name := owners[:len(owners)-1], w.Name(owners[len(owners)-1])
	batch := others[s.compared:min(s.compared+compareBatch, len(others))]
	s.compared += len(batch)
	s.mixedName = s.mixedName || slices.ContainsFunc(batch, func(e ecs.Entity) bool { return w.Name(e) != name })
	s.components = slices.DeleteFunc(s.components, func(c shared) bool {
		lacking := slices.ContainsFunc(batch, func(e ecs.Entity) bool { return !w.Has(e, c.schema) })
		if lacking {
			s.partial = append(s.partial, c.schema)
		}
		return lacking
	})
	for _, c := range s.components {
		for i, f := range c.schema.Fields {
			for _, e := range batch {
				if c.mixed[i] == allMixed {
					break
				}
				c.mixed[i] |= difference(c.values[i], w.Shown(e, f))
			}
		}
	}
	return s.compared == len(others)
}
