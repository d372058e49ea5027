package prefab

import (
	"fmt"
	"slices"

	"github.com/google/uuid"

	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/engine"
)

// Drafts turns edits of members into their instances' new overrides. A member
// shows an edit at once, except that a deleted one stays until the overrides
// are stored and the expander has synced. Each edit costs only what it touches.
type Drafts struct {
	expander   *Expander
	byInstance map[*instance]*draft
	order      []*draft
}

type draft struct {
	*instance
	list     []engine.Override
	dropped  []bool
	byEntity map[uuid.UUID][]int
}

// Drafts starts collecting edits. Call Flush or Discard before the next Sync.
func (x *Expander) Drafts() *Drafts {
	return &Drafts{expander: x, byInstance: map[*instance]*draft{}}
}

// Flush hands over the overrides of each edited instance, to be stored in it.
func (d *Drafts) Flush(store func(instance ecs.Entity, overrides engine.Value) error) error {
	order := d.order
	d.order = nil
	clear(d.byInstance)
	for _, draft := range order {
		if !d.expander.world.Prefabs.Has(draft.entity) {
			continue
		}
		var list []engine.Override
		for i, o := range draft.list {
			if !draft.dropped[i] {
				list = append(list, o)
			}
		}
		// The members show these already, whether or not the store is undone before a Sync.
		draft.overrides = list
		d.expander.enqueue(draft.instance)
		if err := store(draft.entity, OverridesValue(list)); err != nil {
			return err
		}
	}
	return nil
}

// Discard forgets the edits. The members go back at the next Sync.
func (d *Drafts) Discard() {
	for _, draft := range d.order {
		d.expander.Invalidate(draft.entity)
	}
	d.order = nil
	clear(d.byInstance)
}

// edit runs change on the draft of e's instance. s is the component concerned, or nil.
func (d *Drafts) edit(e ecs.Entity, s *engine.Schema, change func(*draft, *node)) error {
	x, w := d.expander, d.expander.world
	member, in := w.Members.Get(e), x.instance(InstanceOf(w, e))
	switch {
	case member == nil || in == nil || in.template == nil || member.Missing:
		return fmt.Errorf("%q is no longer in its prefab's source, and stays only to hold its children", w.Name(e))
	case s == in.template.prefab:
		return fmt.Errorf("%q is part of a prefab, so its own prefab can be changed only in the source or after unpacking", w.Name(e))
	case s != nil && s.Hidden:
		return fmt.Errorf("%q is part of a prefab, so its unknown components can be changed only in the source", w.Name(e))
	}
	draft := d.byInstance[in]
	if draft == nil {
		draft = newDraft(in, w.Prefabs.Get(in.entity).Overrides)
		d.byInstance[in], d.order = draft, append(d.order, draft)
	}
	source := member.Source
	change(draft, in.template.node(source))
	var changes effects
	for _, i := range draft.byEntity[source] {
		changes = changes.with(w.Registry, draft.list[i])
	}
	x.updateMember(in, source, changes)
	return nil
}

func newDraft(in *instance, overrides []engine.Override) *draft {
	d := &draft{instance: in, byEntity: map[uuid.UUID][]int{}}
	in.stale = in.stale || !slices.Equal(in.overrides, overrides)
	for _, o := range overrides {
		d.add(o)
	}
	return d
}

func (d *draft) add(o engine.Override) {
	d.byEntity[o.Entity] = append(d.byEntity[o.Entity], len(d.list))
	d.list, d.dropped = append(d.list, o), append(d.dropped, false)
}

// drop removes the entity's overrides that match, and returns the place of the last or -1.
func (d *draft) drop(id uuid.UUID, match func(Effect) bool) int {
	last := -1
	d.byEntity[id] = slices.DeleteFunc(d.byEntity[id], func(i int) bool {
		aim, _ := Aim(d.template.World.Registry, d.list[i])
		if d.dropped[i] = match(aim); d.dropped[i] {
			last = i
		}
		return d.dropped[i]
	})
	return last
}

// put keeps the place of the override that it replaces, so that one line of the file changes.
func (d *draft) put(o engine.Override, replaces func(Effect) bool) {
	at := d.drop(o.Entity, replaces)
	if at < 0 {
		d.add(o)
		return
	}
	d.list[at].Value, d.dropped[at] = o.Value, false
	d.byEntity[o.Entity] = append(d.byEntity[o.Entity], at)
}

// Set overrides a field, and adds its component if need be. An override stays
// one even when it is given the source's value.
func (d *Drafts) Set(e ecs.Entity, f *engine.Field, v engine.Value) error {
	w := d.expander.world
	if !w.Has(e, f.Schema()) {
		if err := d.Add(e, f.Schema()); err != nil {
			return err
		}
	}
	if w.Get(e, f).Equal(v) {
		return nil
	}
	return d.edit(e, f.Schema(), func(draft *draft, n *node) {
		draft.put(engine.Override{Entity: n.id, Field: f.Path(), Value: spell(f, v)}, func(aim Effect) bool { return aim.Field == f })
	})
}

// Rename overrides the name.
func (d *Drafts) Rename(e ecs.Entity, name string) error {
	if d.expander.world.Name(e) == name {
		return nil
	}
	return d.edit(e, nil, func(draft *draft, n *node) {
		o := engine.Override{Entity: n.id, Field: NameField, Value: spell(textField(), engine.StringValue(name))}
		draft.put(o, func(aim Effect) bool { return aim.Kind == SetName })
	})
}

// Add gives a member a component: the source's if it was removed. Orphaned
// overrides of its fields apply again.
func (d *Drafts) Add(e ecs.Entity, s *engine.Schema) error {
	return d.edit(e, s, func(draft *draft, n *node) {
		draft.drop(n.id, func(aim Effect) bool { return aim.Schema == s && aim.Kind != SetField })
		if !draft.template.World.Has(n.entity, s) {
			draft.add(engine.Override{Entity: n.id, Field: s.Name, Added: true})
		}
	})
}

// Remove takes a component from a member, with the overrides of its fields.
func (d *Drafts) Remove(e ecs.Entity, s *engine.Schema) error {
	return d.edit(e, s, func(draft *draft, n *node) {
		draft.drop(n.id, func(aim Effect) bool { return aim.Schema == s })
		if draft.template.World.Has(n.entity, s) {
			draft.add(engine.Override{Entity: n.id, Field: s.Name, Removed: true})
		}
	})
}

// Delete removes a member and its descendants, with their overrides.
func (d *Drafts) Delete(e ecs.Entity) error {
	return d.edit(e, nil, func(draft *draft, n *node) {
		t := draft.template
		for _, gone := range t.nodes[t.nodeAt[n.entity.Index()]:n.end] {
			if len(draft.byEntity[gone.id]) > 0 {
				draft.drop(gone.id, func(Effect) bool { return true })
			}
		}
		draft.add(engine.Override{Entity: n.id, Removed: true})
		draft.stale = true
	})
}
