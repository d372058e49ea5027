package prefab

import (
	"fmt"
	"slices"

	"github.com/google/uuid"

	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/engine"
)

// OverrideRecorder turns edits of members into their instances' new overrides. A member
// shows an edit at once, except that a deleted one stays until the overrides
// are stored and the expander has synced. Each edit costs only what it touches.
type OverrideRecorder struct {
	expander   *Expander
	byInstance map[*instance]*overrideList
	order      []*overrideList
}

// overrideList is the overrides of one instance while they are being edited.
type overrideList struct {
	*instance
	list     []engine.Override
	dropped  []bool
	byEntity map[uuid.UUID][]int
}

// Record starts collecting edits. Call Flush or Discard before the next Sync.
func (x *Expander) Record() *OverrideRecorder {
	return &OverrideRecorder{expander: x, byInstance: map[*instance]*overrideList{}}
}

// Flush hands over the overrides of each edited instance, to be stored in it.
func (r *OverrideRecorder) Flush(store func(instance ecs.Entity, overrides engine.Value) error) error {
	order := r.order
	r.order = nil
	clear(r.byInstance)
	for _, edited := range order {
		if !r.expander.world.Prefabs.Has(edited.entity) {
			continue
		}
		var list []engine.Override
		for i, o := range edited.list {
			if !edited.dropped[i] {
				list = append(list, o)
			}
		}
		// The members show these already, whether or not the store is undone before a Sync.
		edited.overrides = list
		r.expander.enqueue(edited.instance)
		if err := store(edited.entity, OverridesValue(list)); err != nil {
			return err
		}
	}
	return nil
}

// Discard forgets the edits. The members go back at the next Sync.
func (r *OverrideRecorder) Discard() {
	for _, edited := range r.order {
		r.expander.Invalidate(edited.entity)
	}
	r.order = nil
	clear(r.byInstance)
}

// edit runs change on the overrides of e's instance. s is the component concerned, or nil.
func (r *OverrideRecorder) edit(e ecs.Entity, s *engine.Schema, change func(*overrideList, *node)) error {
	x, w := r.expander, r.expander.world
	member, in := w.Members.Get(e), x.instance(InstanceOf(w, e))
	switch {
	case member == nil || in == nil || in.template == nil || member.Missing:
		return fmt.Errorf("%q is no longer in its prefab's source, and stays only to hold its children", w.Name(e))
	case s == in.template.prefab:
		return fmt.Errorf("%q is part of a prefab, so its own prefab can be changed only in the source or after unpacking", w.Name(e))
	case s != nil && s.Hidden:
		return fmt.Errorf("%q is part of a prefab, so its unknown components can be changed only in the source", w.Name(e))
	}
	edited := r.byInstance[in]
	if edited == nil {
		edited = newOverrideList(in, w.Prefabs.Get(in.entity).Overrides)
		r.byInstance[in], r.order = edited, append(r.order, edited)
	}
	source := member.Source
	change(edited, in.template.node(source))
	var changes effects
	for _, i := range edited.byEntity[source] {
		changes = changes.with(w.Registry, edited.list[i])
	}
	x.updateMember(in, source, changes)
	return nil
}

func newOverrideList(in *instance, overrides []engine.Override) *overrideList {
	l := &overrideList{instance: in, byEntity: map[uuid.UUID][]int{}}
	in.stale = in.stale || !slices.Equal(in.overrides, overrides)
	for _, o := range overrides {
		l.add(o)
	}
	return l
}

func (l *overrideList) add(o engine.Override) {
	l.byEntity[o.Entity] = append(l.byEntity[o.Entity], len(l.list))
	l.list, l.dropped = append(l.list, o), append(l.dropped, false)
}

// drop removes the entity's overrides that match, and returns the place of the last or -1.
func (l *overrideList) drop(id uuid.UUID, match func(Effect) bool) int {
	last := -1
	l.byEntity[id] = slices.DeleteFunc(l.byEntity[id], func(i int) bool {
		aim, _ := Aim(l.template.World.Registry, l.list[i])
		if l.dropped[i] = match(aim); l.dropped[i] {
			last = i
		}
		return l.dropped[i]
	})
	return last
}

// put keeps the place of the override that it replaces, so that one line of the file changes.
func (l *overrideList) put(o engine.Override, replaces func(Effect) bool) {
	at := l.drop(o.Entity, replaces)
	if at < 0 {
		l.add(o)
		return
	}
	l.list[at].Value, l.dropped[at] = o.Value, false
	l.byEntity[o.Entity] = append(l.byEntity[o.Entity], at)
}

// Set overrides a field, and adds its component if need be. An override stays
// one even when it is given the source's value.
func (r *OverrideRecorder) Set(e ecs.Entity, f *engine.Field, v engine.Value) error {
	w := r.expander.world
	if !w.Has(e, f.Schema()) {
		if err := r.Add(e, f.Schema()); err != nil {
			return err
		}
	}
	if w.Get(e, f).Equal(v) {
		return nil
	}
	return r.edit(e, f.Schema(), func(edited *overrideList, n *node) {
		edited.put(engine.Override{Entity: n.id, Field: f.Path(), Value: spell(f, v)}, func(aim Effect) bool { return aim.Field == f })
	})
}

// Rename overrides the name.
func (r *OverrideRecorder) Rename(e ecs.Entity, name string) error {
	if r.expander.world.Name(e) == name {
		return nil
	}
	return r.edit(e, nil, func(edited *overrideList, n *node) {
		o := engine.Override{Entity: n.id, Field: NameField, Value: spell(textField(), engine.StringValue(name))}
		edited.put(o, func(aim Effect) bool { return aim.Kind == SetName })
	})
}

// Add gives a member a component: the source's if it was removed. Orphaned
// overrides of its fields apply again.
func (r *OverrideRecorder) Add(e ecs.Entity, s *engine.Schema) error {
	return r.edit(e, s, func(edited *overrideList, n *node) {
		edited.drop(n.id, func(aim Effect) bool { return aim.Schema == s && aim.Kind != SetField })
		if !edited.template.World.Has(n.entity, s) {
			edited.add(engine.Override{Entity: n.id, Field: s.Name, Added: true})
		}
	})
}

// Remove takes a component from a member, with the overrides of its fields.
func (r *OverrideRecorder) Remove(e ecs.Entity, s *engine.Schema) error {
	return r.edit(e, s, func(edited *overrideList, n *node) {
		edited.drop(n.id, func(aim Effect) bool { return aim.Schema == s })
		if edited.template.World.Has(n.entity, s) {
			edited.add(engine.Override{Entity: n.id, Field: s.Name, Removed: true})
		}
	})
}

// Delete removes a member and its descendants, with their overrides.
func (r *OverrideRecorder) Delete(e ecs.Entity) error {
	return r.edit(e, nil, func(edited *overrideList, n *node) {
		t := edited.template
		for _, gone := range t.nodes[t.nodeAt[n.entity.Index()]:n.end] {
			if len(edited.byEntity[gone.id]) > 0 {
				edited.drop(gone.id, func(Effect) bool { return true })
			}
		}
		edited.add(engine.Override{Entity: n.id, Removed: true})
		edited.stale = true
	})
}
