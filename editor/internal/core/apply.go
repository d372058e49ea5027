package core

import (
	"fmt"
	"slices"

	"github.com/google/uuid"

	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/engine"
)

// applier performs operations and collects their reverse. Walking back
// backwards restores the world. Edits, undo, redo and recovery all end here.
type applier struct {
	// doc is nil for a copy of the scene, in which operations on files are passed over.
	doc          *Document
	scene        *scene
	back         []byte
	changedWorld bool
	// warnings wait for the commit, so that a refused edit gives none.
	warnings []string
}

func (a *applier) warn(format string, args ...any) {
	a.warnings = append(a.warnings, fmt.Sprintf(format, args...))
}

func (a *applier) logWarnings() {
	for _, warning := range a.warnings {
		if a.doc.workspace.replayed == nil {
			a.doc.editor.Log.Add(LevelWarning, warning)
		}
	}
}

// reverse performs a change from its last operation to its first.
func (a *applier) reverse(change []byte) error {
	d := decoder{registry: a.scene.world.Registry}
	var o op
	for len(change) > 0 {
		change, d.data = lastOp(change)
		if d.op(&o); d.err != nil {
			return d.err
		}
		if o.code == opDespawn {
			a.spareChildren(a.find(o.id))
		}
		a.performByID(&o)
	}
	return nil
}

// spareChildren comes before taking back the making of an entity. Whatever steps
// put inside it has left by then, so a child that is still there came by itself,
// to the prefab member that it was waiting for. It goes back to waiting.
func (a *applier) spareChildren(e ecs.Entity) {
	s, w := a.scene, a.scene.world
	if s.expander == nil || e == 0 {
		return
	}
	for _, child := range slices.Backward(slices.Collect(w.Descendants(e))) {
		if !s.isMember(child) && s.isMember(w.Parent(child)) {
			s.detached.Detach(s.text, child)
		}
	}
}

// replay performs a change from its first operation to its last.
func (a *applier) replay(change []byte) error {
	d := decoder{data: change, registry: a.scene.world.Registry}
	var o op
	for len(d.data) > 0 {
		if d.op(&o); d.err != nil {
			return d.err
		}
		a.performByID(&o)
	}
	return nil
}

func (a *applier) performByID(o *op) {
	a.changedWorld = a.changedWorld || !o.code.isFile()
	switch {
	case o.code.isFile() && a.doc == nil:
	case o.code == opFileReplace:
		a.replaceFile(o.name, o.file.to)
	case o.code.isFile():
		a.changeFile(o.file)
	case o.code == opSpawn:
		a.perform(o, 0)
	default:
		if e := a.find(o.id); e != 0 && o.code == opSet && isUnknown(o.field.Schema()) {
			a.setUnknown(o, e)
		} else if e != 0 {
			a.perform(o, e)
		}
	}
}

// find returns zero for an entity that is gone. Only a prefab's member can be:
// its source may have changed since the step was made.
func (a *applier) find(id uuid.UUID) ecs.Entity {
	e, ok := a.scene.world.Find(id)
	if !ok && a.scene.expander != nil {
		a.scene.expander.Sync()
		e, ok = a.scene.world.Find(id)
	}
	if !ok {
		return 0
	}
	return e
}

func (a *applier) record(o op) { a.back = o.appendTo(a.back) }

func (a *applier) perform(o *op, e ecs.Entity) {
	w := a.scene.world
	switch o.code {
	case opSet:
		if s := o.field.Schema(); w.Has(e, s) {
			a.record(op{code: opSet, id: o.id, field: o.field, value: w.Get(e, o.field)})
		} else {
			a.record(op{code: opRemove, id: o.id, schema: s})
		}
		w.Set(e, o.field, o.value)
	case opAdd:
		if !w.Has(e, o.schema) {
			a.record(op{code: opRemove, id: o.id, schema: o.schema})
			w.Add(e, o.schema)
		}
	case opRemove:
		a.recordComponent(e, o.id, o.schema)
		w.Remove(e, o.schema)
	case opRename:
		a.record(op{code: opRename, id: o.id, name: w.Name(e)})
		w.SetName(e, o.name)
	case opSpawn:
		parent := a.find(o.parent)
		if e, err := w.Spawn(o.id, o.name, parent); err == nil {
			a.record(op{code: opDespawn, id: o.id})
			a.place(e, parent, o)
		}
	case opDespawn:
		a.despawn(e)
	case opPlace:
		parent := a.find(o.parent)
		a.record(a.placeOf(e, opPlace))
		a.place(e, parent, o)
	case opText:
		a.setText(e, o.id, o.text)
	}
}

// placeOf returns the operation that would put e where it is.
func (a *applier) placeOf(e ecs.Entity, code opCode) op {
	w := a.scene.world
	o := op{code: code, id: w.ID(e), parent: w.ID(w.Parent(e)), after: w.ID(w.PrevSibling(e))}
	if o.parent == uuid.Nil && a.scene.expander != nil {
		o.parent = a.scene.detached.Parent(a.scene.text, e)
	}
	if code == opSpawn {
		o.name = w.Name(e)
	}
	return o
}

// place falls back on the last place for a sibling that is gone. The child of a
// member that its prefab no longer has waits for it at the top level.
func (a *applier) place(e, parent ecs.Entity, o *op) {
	w, afterID := a.scene.world, o.after
	var awaited uuid.UUID
	if parent == 0 {
		if parent = w.Root(); o.parent.Version() == 5 {
			awaited = o.parent
		}
	}
	if s := a.scene; s.expander != nil && parent == w.Root() && (awaited != uuid.Nil || w.Parent(e) != parent) {
		defer s.detached.SetParent(s.text, e, awaited)
	}
	var after ecs.Entity
	if afterID != uuid.Nil {
		if after = a.find(afterID); w.Parent(after) != parent {
			after = w.LastChild(parent)
		}
	}
	if w.Parent(e) != parent || w.PrevSibling(e) != after {
		_ = w.Place(e, parent, after) // a cycle, made by a changed prefab, leaves e where it is
	}
}

// despawn records children before parents and later siblings before earlier
// ones, so that going back always finds an entity's neighbours in place.
func (a *applier) despawn(top ecs.Entity) {
	w := a.scene.world
	for e := top; ; {
		if child := w.LastChild(e); child != 0 {
			e = child
			continue
		}
		if !a.scene.isMember(e) {
			id := w.ID(e)
			for _, s := range w.Registry.All() {
				if !s.Hidden {
					a.recordComponent(e, id, s)
				}
			}
			// These come back first, since a component that is no longer declared joins the unknown data.
			for _, s := range w.Registry.All() {
				if s.Hidden {
					a.recordComponent(e, id, s)
				}
			}
			a.record(a.placeOf(e, opSpawn))
		}
		parent := w.Parent(e)
		if w.Despawn(e); e == top {
			return
		}
		e = parent
	}
}

func (a *applier) recordComponent(e ecs.Entity, id uuid.UUID, s *engine.Schema) {
	w := a.scene.world
	if !w.Has(e, s) {
		return
	}
	// Setting a field adds the component, so opAdd is needed only when all are defaults.
	plain := !isTransform(s)
	for _, f := range s.Fields {
		if v := w.Get(e, f); !v.Equal(f.Default) {
			a.record(op{code: opSet, id: id, field: f, value: v})
			plain = false
		}
	}
	if plain {
		a.record(op{code: opAdd, id: id, schema: s})
	}
}

func isTransform(s *engine.Schema) bool { return s.Name == "transform" }

func isUnknown(s *engine.Schema) bool { return s.Hidden && s.Name == "(unknown)" }
