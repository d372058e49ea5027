package prefab

import (
	"slices"

	"github.com/google/uuid"

	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/engine"
)

// Members lists an instance's members, parents first, and the entities that the
// scene has added directly under them or under the instance.
func Members(w *engine.World, instance ecs.Entity) (members, added []ecs.Entity) {
	visit := func(parent ecs.Entity) {
		for child := range w.Children(parent) {
			if w.Members.Has(child) {
				members = append(members, child)
			} else {
				added = append(added, child)
			}
		}
	}
	visit(instance)
	for i := 0; i < len(members); i++ {
		visit(members[i])
	}
	return members, added
}

// applyDifference updates the members whose overrides differ from those applied.
// It declines when a member comes or goes.
func (x *Expander) applyDifference(in *instance, overrides []engine.Override) bool {
	was, now := in.overrides, overrides
	for len(was) > 0 && len(now) > 0 && was[0] == now[0] {
		was, now = was[1:], now[1:]
	}
	for len(was) > 0 && len(now) > 0 && was[len(was)-1] == now[len(now)-1] {
		was, now = was[:len(was)-1], now[:len(now)-1]
	}
	touched := map[uuid.UUID]bool{}
	for _, o := range slices.Concat(was, now) {
		if o.Removed && o.Field == "" {
			return false
		}
		touched[o.Entity] = true
	}
	byEntity := effectsByEntity(x.world.Registry, overrides, touched)
	for source := range touched {
		x.updateMember(in, source, byEntity[source])
	}
	return true
}

func (x *Expander) updateMember(in *instance, source uuid.UUID, changes effects) {
	w := x.world
	if in.template == nil {
		return
	}
	id, n := w.ID(in.entity), in.template.node(source)
	e, _ := w.Find(MemberID(id, source))
	if member := w.Members.Get(e); n != nil && member != nil && !member.Missing {
		x.assign(e, id, in.template, n, changes)
	}
}

// rebuild makes an instance's members those of a template, or none for nil.
func (x *Expander) rebuild(instance ecs.Entity, t *Template, overrides []engine.Override) {
	w := x.world
	old, added := Members(w, instance)
	var kept map[ecs.Entity]bool
	if len(old) > 0 {
		kept = make(map[ecs.Entity]bool, len(old))
	}
	if t != nil {
		for _, e := range x.expand(instance, t, effectsByEntity(w.Registry, overrides, nil)) {
			if kept != nil {
				kept[e] = true
			}
		}
	}
	for _, e := range slices.Backward(old) {
		switch {
		case kept[e]:
		case w.FirstChild(e) == 0:
			w.Despawn(e)
		case !w.Members.Get(e).Missing:
			x.hollow(e)
		}
	}
	for _, e := range added {
		if id, ok := x.lifted[w.ID(e)]; ok && w.Parent(e) == instance {
			if parent, ok := w.Find(id); ok && w.Place(e, parent, w.LastChild(parent)) == nil {
				delete(x.lifted, w.ID(e))
			}
		}
	}
}

// expand returns the member for each node, or zero.
func (x *Expander) expand(instance ecs.Entity, t *Template, byEntity map[uuid.UUID]effects) []ecs.Entity {
	w, instanceID := x.world, x.world.ID(instance)
	// Both are shifted by one, so that place 0 is the instance's.
	members, lastChild := make([]ecs.Entity, len(t.nodes)+1), make([]ecs.Entity, len(t.nodes)+1)
	members[0] = instance
	for i := 0; i < len(t.nodes); i++ {
		n := &t.nodes[i]
		id, changes, parent := MemberID(instanceID, n.id), byEntity[n.id], members[n.parent+1]
		e, exists := w.Find(id)
		// An entity of the file that has taken a member's id stands in for it.
		if changes.removeEntity() || exists && !w.Members.Has(e) {
			i = int(n.end) - 1
			continue
		}
		if !exists {
			e, _ = w.Spawn(id, t.World.Name(n.entity), parent)
		}
		if !exists || w.Members.Get(e).Missing {
			w.Members.Set(e, engine.Member{Instance: instanceID, Source: n.id})
		}
		if exists || len(changes) > 0 {
			x.assign(e, instanceID, t, n, changes)
		} else {
			x.fill(e, instanceID, t, n)
		}
		if after := lastChild[n.parent+1]; w.Parent(e) != parent || w.PrevSibling(e) != after {
			_ = w.Place(e, parent, after) // the ancestors are in their final places, so it makes no cycle
		}
		members[i+1], lastChild[n.parent+1] = e, e
	}
	return members[1:]
}

// fill is assign for a new member with no overrides.
func (x *Expander) fill(e ecs.Entity, instance uuid.UUID, t *Template, n *node) {
	w := x.world
	w.Transforms.Set(e, *t.World.Transforms.Get(n.entity))
	for _, s := range n.components {
		w.Add(e, s)
	}
	for _, f := range n.fields {
		w.Set(e, f, t.value(n, f, instance))
	}
}

// assign writes only what differs, so that trackers see no more than has changed.
func (x *Expander) assign(e ecs.Entity, instance uuid.UUID, t *Template, n *node, changes effects) {
	w, name := x.world, t.World.Name(n.entity)
	if v, ok := changes.valueOf(nil); ok {
		name = v.Text
	}
	if w.Name(e) != name {
		w.SetName(e, name)
	}
	for _, s := range w.Registry.All() {
		has := w.Has(e, s)
		if !changes.leave(s, t.World.Has(n.entity, s)) {
			if has {
				w.Remove(e, s)
			}
			continue
		}
		if !has {
			w.Add(e, s)
		}
		for _, f := range s.Fields {
			v, overridden := changes.valueOf(f)
			if !overridden {
				v = t.value(n, f, instance)
			}
			if s.Hidden && len(changes) > 0 {
				v = withoutRemoved(w.Registry, v, changes)
			}
			if !w.Get(e, f).Equal(v) {
				w.Set(e, f, v)
			}
		}
	}
}

// withoutRemoved drops from an [engine.Unknown] the fields of removed components.
func withoutRemoved(r *engine.Registry, entries engine.Value, changes effects) engine.Value {
	return engine.ListValue(slices.DeleteFunc(slices.Clone(entries.List), func(entry engine.Value) bool {
		s := r.Lookup(entry.List[0].Text)
		return s != nil && !changes.leave(s, true)
	})...)
}

// hollow leaves a member only what its added children need: its id and its place.
func (x *Expander) hollow(e ecs.Entity) {
	w := x.world
	transform := engine.SchemaOf[engine.Transform](w.Registry)
	for _, s := range w.Registry.All() {
		if s != transform {
			w.Remove(e, s)
		}
	}
	w.SetName(e, w.Name(e)+" (missing)")
	w.Members.Mut(e).Missing = true
}

// dissolve removes the members of an entity that is no longer an instance. The
// children that were added to them pass to that entity.
func (x *Expander) dissolve(former ecs.Entity) {
	w := x.world
	members, added := Members(w, former)
	for _, e := range added {
		if parent := w.Parent(e); parent != former {
			x.lifted[w.ID(e)] = w.ID(parent)
			_ = w.Place(e, former, w.LastChild(former)) // moving up makes no cycle
		}
	}
	for _, e := range members {
		w.Despawn(e)
	}
}
