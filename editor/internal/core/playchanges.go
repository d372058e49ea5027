package core

import (
	"cmp"
	"slices"

	"github.com/google/uuid"

	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/internal/scene/scenefile"
	"github.com/diorama-editor/diorama/undo"
)

// PlayChange is the sum of what the user did in play to one field, component or entity.
// What the game itself did is not among them.
type PlayChange struct {
	ID     uuid.UUID `json:"id"` // zero for a setting of the scene
	Entity string    `json:"entity"`
	// Change is a field's path, a component's name, "name", "parent" or "entity".
	Change string `json:"change"`
	// Value is a field's value as it was last edited, or a word such as "created" or "removed".
	Value string `json:"value"`

	ops []numberedOp
}

type numberedOp struct {
	op
	order int
}

// playLog holds the steps of the present or the last time in play, by the state of the history after each.
type playLog struct {
	history *undo.History
	began   undo.State // of the scene's history
	steps   map[undo.State][]byte
	// changes is kept for as long as both histories stay where they are.
	changes        []PlayChange
	known          bool
	played, edited undo.State
}

// PlayChanges lists the edits of the present time in play, or else of the last, that
// the scene does not have. They are in the order in which they were first made.
func (d *Document) PlayChanges() []PlayChange {
	log := &d.played
	if log.history == nil {
		return nil
	}
	if played, edited := log.history.State(), d.authored.history.State(); !log.known || played != log.played || edited != log.edited {
		summary := playSummary{scene: d.authored.world, index: map[changeKey]int{}, made: map[uuid.UUID]madeEntity{}}
		for step := range log.history.Position() {
			summary.addStep(log.steps[log.history.StateAt(step+1)], step)
		}
		log.changes, log.known, log.played, log.edited = summary.result(), true, played, edited
	}
	return log.changes
}

// PlayIsLatest reports whether the scene is as it was when play last began.
func (d *Document) PlayIsLatest() bool { return d.played.began == d.authored.history.State() }

// KeepPlayChanges makes some of [Document.PlayChanges] in the scene, as one step. Play must have stopped.
func (d *Document) KeepPlayChanges(changes []PlayChange) error {
	var ops []numberedOp
	for _, c := range changes {
		ops = append(ops, c.ops...)
	}
	slices.SortFunc(ops, func(a, b numberedOp) int { return a.order - b.order })
	return d.Edit("Keep changes from play", func(tx *Tx) error {
		for i := range ops {
			if err := tx.repeat(&ops[i].op); err != nil {
				return err
			}
		}
		return nil
	})
}

// repeat performs an operation from play as an edit, which on a prefab's member makes an override.
func (tx *Tx) repeat(o *op) error {
	w, e := tx.World(), tx.find(o.id)
	parent, after := cmp.Or(tx.find(o.parent), w.Root()), ecs.Entity(0)
	if o.after != uuid.Nil {
		if after = tx.find(o.after); w.Parent(after) != parent {
			after = w.LastChild(parent)
		}
	}
	switch {
	case o.code == opSpawn:
		made, err := tx.SpawnID(o.id, o.name, parent)
		if err != nil {
			return err
		}
		return tx.Place(made, parent, after)
	case e == 0: // it went with its parent
		return nil
	case o.code == opSet:
		return tx.Set(e, o.field, o.value)
	case o.code == opAdd:
		return tx.Add(e, o.schema)
	case o.code == opRemove:
		return tx.Remove(e, o.schema)
	case o.code == opRename:
		return tx.Rename(e, o.name)
	case o.code == opPlace:
		return tx.Place(e, parent, after)
	}
	return tx.Delete(e)
}

type changeKey struct {
	id     uuid.UUID
	change string
}

// madeEntity is one that was created in play. It belongs to the change that created its topmost new ancestor.
type madeEntity struct {
	change     int // -1 for none
	step       int
	isInstance bool
}

// playSummary sorts operations into changes.
type playSummary struct {
	scene   *engine.World
	changes []PlayChange
	index   map[changeKey]int
	made    map[uuid.UUID]madeEntity
	count   int
}

func (s *playSummary) addStep(forward []byte, step int) {
	for d := (decoder{data: forward, registry: s.scene.Registry}); len(d.data) > 0 && d.err == nil; {
		var o op
		if d.op(&o); d.err == nil && o.code != opText {
			s.add(o, step)
		}
	}
}

func (s *playSummary) add(o op, step int) {
	s.count++
	e, inScene := s.scene.Find(o.id)
	made, isNew := s.made[o.id]
	if o.code == opSpawn && inScene { // it has been kept already
		made, isNew = madeEntity{change: -1, step: step}, true
	} else if o.code == opSpawn {
		// Play has no prefabs, so duplicating an instance there copies the members that the scene will give it anyway.
		if made, isNew = s.made[o.parent]; isNew && made.isInstance && made.step == step {
			s.made[o.id] = madeEntity{change: -1, step: step, isInstance: true}
			return
		}
		if !isNew || made.change < 0 {
			made.change = s.change(o.id, o.name, "entity", "created")
		}
		made, isNew = madeEntity{change: made.change, step: step}, true
	}
	if isNew {
		made.isInstance = made.isInstance || o.code == opAdd && o.schema.Name == "prefab"
		if s.made[o.id] = made; made.change >= 0 {
			s.addToNew(&s.changes[made.change], o)
		}
		return
	}
	if !inScene { // the game made it
		return
	}
	var change, value string
	switch o.code {
	case opSet:
		change, value = o.field.Path(), scenefile.FormatValue(o.field, o.value)
	case opAdd:
		change, value = o.schema.Name, "added"
	case opRemove:
		change, value = o.schema.Name, "removed"
		for _, f := range o.schema.Fields {
			if i, edited := s.index[changeKey{o.id, f.Path()}]; edited {
				s.changes[i].ops = nil
			}
		}
	case opRename:
		change, value = "name", o.name
	case opPlace:
		parent, _ := s.scene.Find(o.parent)
		if change, value = "parent", s.scene.Name(parent); parent == 0 {
			value = "a new entity"
		} else if parent == s.scene.Root() {
			value = "none"
		}
	default:
		change, value = "entity", "deleted"
	}
	c := &s.changes[s.change(o.id, s.scene.Name(e), change, value)]
	if o.code != opAdd { // adding a component again after removing it resets it, which takes both
		c.ops = c.ops[:0]
	}
	c.ops = append(c.ops, numberedOp{o, s.count})
}

func (s *playSummary) addToNew(c *PlayChange, o op) {
	c.ops = append(c.ops, numberedOp{o, s.count})
	switch {
	case o.id != c.ID:
	case o.code == opRename:
		c.Entity = o.name
	case o.code == opDespawn:
		c.Value = "deleted"
	}
}

// change returns the index of a change, which now has that value.
func (s *playSummary) change(id uuid.UUID, name, change, value string) int {
	key := changeKey{id, change}
	i, known := s.index[key]
	if !known {
		if id == uuid.Nil {
			name = "Scene"
		}
		i, s.index[key] = len(s.changes), len(s.changes)
		s.changes = append(s.changes, PlayChange{ID: id, Entity: name, Change: change})
	}
	s.changes[i].Value = value
	return i
}

// result leaves out what would change nothing.
func (s *playSummary) result() []PlayChange {
	w := s.scene
	return slices.DeleteFunc(s.changes, func(c PlayChange) bool {
		e, inScene := w.Find(c.ID)
		if !inScene || len(c.ops) == 0 {
			return len(c.ops) == 0 || c.Value == "deleted"
		}
		switch o := &c.ops[len(c.ops)-1]; o.code {
		case opSet:
			return w.Has(e, o.field.Schema()) && w.Get(e, o.field).Equal(o.value)
		case opAdd:
			return w.Has(e, o.schema) && len(c.ops) == 1
		case opRemove:
			return !w.Has(e, o.schema)
		case opRename:
			return w.Name(e) == o.name
		case opPlace:
			return w.ID(w.Parent(e)) == o.parent && w.ID(w.PrevSibling(e)) == o.after
		}
		return false
	})
}
