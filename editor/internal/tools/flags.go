package tools

import (
	"slices"

	"github.com/google/uuid"

	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/editor/internal/core"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/render/view"
)

// subtrees is a set of entities with their descendants.
type subtrees struct {
	view.Set
	world *engine.World
	// known holds the members, and the answer for each ancestor that has been
	// passed, which keeps deep hierarchies linear.
	known map[ecs.Entity]bool
	links uint64
}

func subtreesOf(w *engine.World, roots []ecs.Entity) *subtrees {
	s := &subtrees{}
	s.set(w, roots)
	return s
}

func (s *subtrees) set(w *engine.World, roots []ecs.Entity) {
	if w != s.world || !slices.Equal(roots, s.Entities) {
		*s = subtrees{Set: view.Set{Entities: roots, Version: s.Version + 1}, world: w}
	}
}

func (s *subtrees) has(e ecs.Entity) bool {
	if len(s.Entities) == 0 {
		return false
	}
	if s.known == nil || s.links != s.world.Links.Version() {
		s.known, s.links = map[ecs.Entity]bool{0: false}, s.world.Links.Version()
		for _, root := range s.Entities {
			s.known[root] = true
		}
	}
	for top := e; ; top = s.world.Parent(top) {
		if answer, ok := s.known[top]; ok {
			for node := e; node != top; {
				node = s.world.Parent(node)
				s.known[node] = answer
			}
			return answer
		}
	}
}

// flags is what is hidden, locked or isolated in the world that shows.
type flags struct {
	hidden, locked, isolated subtrees
	isolation                []uuid.UUID
	key                      flagsKey
	selection                uint64 // the version that isolation has followed
}

type flagsKey struct {
	world      *engine.World
	flags, ids uint64
}

func flagStore(w *engine.World) *ecs.Store[engine.EditorFlags] {
	return ecs.StoreOf[engine.EditorFlags](w.ECS)
}

func (s *Scene) currentFlags() *flags {
	f, w := &s.flags, s.Doc.World()
	key := flagsKey{world: w, flags: flagStore(w).Version()}
	if f.isolation != nil {
		key.ids = w.IDs.Version()
	}
	if key == f.key {
		return f
	}
	var hidden, locked, isolated []ecs.Entity
	for e, own := range flagStore(w).All() {
		if own.Hidden {
			hidden = append(hidden, e)
		}
		if own.Locked {
			locked = append(locked, e)
		}
	}
	for _, id := range f.isolation {
		if e, ok := w.Find(id); ok {
			isolated = append(isolated, e)
		}
	}
	f.key = key
	f.hidden.set(w, hidden)
	f.locked.set(w, locked)
	f.isolated.set(w, isolated)
	return f
}

func (f *flags) visible(e ecs.Entity) bool {
	return !f.hidden.has(e) && (len(f.isolated.Entities) == 0 || f.isolated.has(e))
}

func (f *flags) selectable(e ecs.Entity) bool { return f.visible(e) && !f.locked.has(e) }

// Isolated counts the entities that show alone, with their descendants; zero means that all show.
func (s *Scene) Isolated() int { return len(s.currentFlags().isolated.Entities) }

// Hidden counts the entities that are hidden, without their descendants.
func (s *Scene) Hidden() int { return len(s.currentFlags().hidden.Entities) }

// followIsolation lets whatever is selected join the isolated entities, so that
// what is made or chosen in the hierarchy meanwhile can be seen.
func (s *Scene) followIsolation() {
	if s.Isolated() == 0 || s.flags.selection == s.Doc.Selection().Version() {
		return
	}
	s.flags.selection = s.Doc.Selection().Version()
	for _, e := range s.Doc.Selection().Roots() {
		if !s.flags.isolated.has(e) {
			s.flags.isolation, s.flags.key = append(s.flags.isolation, s.Doc.World().ID(e)), flagsKey{}
		}
	}
}

func runIsolate(v *Viewport, _ core.Args) (any, error) {
	var ids []uuid.UUID
	if v.Isolated() == 0 {
		if v.Doc.Selection().Len() == 0 {
			return nil, core.ErrNoSelection
		}
		for _, e := range v.Doc.Selection().Roots() {
			ids = append(ids, v.Doc.World().ID(e))
		}
	}
	v.flags.isolation, v.flags.key = ids, flagsKey{}
	return len(ids), nil
}

// setFlag returns the action that sets one flag on the named entities, on all, or on the selection.
func setFlag(step, field string, on bool) func(*core.Document, core.Args) (any, error) {
	return func(d *core.Document, args core.Args) (any, error) {
		w := d.World()
		entities := d.Selection().Entities()
		if on {
			entities = d.Selection().Roots()
		}
		switch {
		case !on && slices.Equal(args.Words, []string{"--all"}):
			entities = slices.Clone(flagStore(w).Entities())
		case len(args.Words) > 0:
			entities = nil
			for _, word := range args.Words {
				e, err := d.Resolve(word)
				if err != nil {
					return nil, err
				}
				entities = append(entities, e)
			}
		case len(entities) == 0:
			return nil, core.ErrNoSelection
		}
		schema := engine.SchemaOf[engine.EditorFlags](w.Registry)
		return nil, d.Edit(core.StepName(step, w, entities), func(tx *core.Tx) error {
			for _, e := range entities {
				if err := writeFlag(tx, e, schema.Field(field), on); err != nil {
					return err
				}
			}
			// In the window, a gizmo on what cannot be seen or moved would only be in the way.
			if on && !d.Editor().Scripted() {
				d.Selection().Remove(entities...)
			}
			return nil
		})
	}
}

// writeFlag removes a component that is left with only defaults, so that the file keeps no trace of it.
func writeFlag(tx *core.Tx, e ecs.Entity, flag *engine.Field, on bool) error {
	isSet := func(f *engine.Field) bool { return f != flag && !tx.World().Get(e, f).Equal(f.Default) }
	if on || slices.ContainsFunc(flag.Schema().Fields, isSet) {
		return tx.Set(e, flag, engine.BoolValue(on))
	}
	return tx.Remove(e, flag.Schema())
}

func (t *Tools) flagActions() []core.Action {
	const menu = "Select"
	return []core.Action{{
		Name: "hide", Usage: "[ENTITY...]", Title: "Hide", Menu: menu, Keys: []string{"H"}, Scope: core.OverScene,
		Help: "Hides the named or selected entities in the viewport.", Enabled: core.HasSelection, Run: setFlag("Hide", "hidden", true),
	}, {
		Name: "show", Usage: "[--all|ENTITY...]", Menu: menu, Scope: core.OverScene,
		Presets: []core.Preset{{Title: "Show All", Args: []string{"--all"}, Keys: []string{"Alt+H"}}},
		Help:    "Shows hidden entities again: all, the named or the selected.", Run: setFlag("Show", "hidden", false),
	}, {
		Name: "lock", Usage: "[ENTITY...]", Title: "Lock", Menu: menu, Keys: []string{"L"}, Scope: core.OverScene,
		Help: "Keeps the named or selected entities from being picked or moved in the viewport.", Enabled: core.HasSelection, Run: setFlag("Lock", "locked", true),
	}, {
		Name: "unlock", Usage: "[--all|ENTITY...]", Menu: menu, Scope: core.OverScene,
		Presets: []core.Preset{{Title: "Unlock All", Args: []string{"--all"}, Keys: []string{"Alt+L"}}},
		Help:    "Unlocks entities: all, the named or the selected.", Run: setFlag("Unlock", "locked", false),
	}, {
		Name: "isolate", Title: "Isolate", Menu: menu, Keys: []string{"Shift+H"}, Scope: core.OverScene,
		Help:    "Shows only the selection in the viewport; again, everything. Result: how many are isolated.",
		Checked: func(d *core.Document) bool { return t.View(d).Isolated() > 0 }, Run: t.Run(runIsolate),
	}}
}
