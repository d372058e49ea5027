package scenefile

import (
	"slices"
	"strings"

	"github.com/google/uuid"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/engine"
)

// MemberID derives a prefab member's id from its instance's and from its own in the
// source. It is part of the file format.
func MemberID(instance, source uuid.UUID) uuid.UUID { return uuid.NewSHA1(instance, source[:]) }

// memberDispute is an instance of which one side removed a member, or a member's component, that the
// other side edited. Their overrides have different keys, so merging the lists would not notice.
type memberDispute struct {
	instance           uuid.UUID
	base, ours, theirs []engine.Override
	removals           []removal
}

// removal is an override that removes something, with the source's entities that go with it.
type removal struct {
	engine.Override
	family map[uuid.UUID]bool
}

func (r removal) covers(o engine.Override) bool {
	component, _, _ := strings.Cut(o.Field, ".")
	return r.family[o.Entity] && (r.Field == "" || r.Field == component)
}

func (d memberDispute) covers(o engine.Override) bool {
	return slices.ContainsFunc(d.removals, func(r removal) bool { return r.covers(o) })
}

// findMemberDisputes looks at ours as it was opened.
func (m *merger) findMemberDisputes() (disputes []memberDispute) {
	for _, e := range m.ours.world.Prefabs.Entities() {
		id := m.ours.world.ID(e)
		base, ours, theirs := m.base.prefab(id), m.ours.prefab(id), m.theirs.prefab(id)
		if base == nil || theirs == nil {
			continue
		}
		d := memberDispute{instance: id, base: base.Overrides, ours: slices.Clone(ours.Overrides), theirs: theirs.Overrides}
		d.removals = slices.Concat(
			m.disputedRemovals(d, ours.Source, d.ours, d.theirs, m.theirs),
			m.disputedRemovals(d, theirs.Source, d.theirs, d.ours, m.ours))
		if d.removals != nil {
			disputes = append(disputes, d)
		}
	}
	return disputes
}

func (f *File) prefab(id uuid.UUID) *engine.Prefab {
	if e := f.find(id); e != 0 {
		return f.world.Prefabs.Get(e)
	}
	return nil
}

// disputedRemovals returns the new removals among one side's overrides that undo work of the other side.
func (m *merger) disputedRemovals(d memberDispute, source assets.Ref, side, other []engine.Override, otherFile textIndex) (disputed []removal) {
	if !slices.ContainsFunc(side, func(o engine.Override) bool { return o.Removed }) {
		return nil
	}
	old := map[engine.Override]bool{}
	for _, o := range d.base {
		old[o] = true
	}
	edits := slices.DeleteFunc(slices.Clone(other), func(o engine.Override) bool { return old[o] || o.Removed })
	for _, o := range side {
		if !o.Removed || old[o] {
			continue
		}
		r := removal{o, map[uuid.UUID]bool{o.Entity: true}}
		if o.Field == "" {
			m.addDescendants(r, source)
		}
		if slices.ContainsFunc(edits, r.covers) || o.Field == "" && m.addsChildTo(otherFile, d.instance, r.family) {
			disputed = append(disputed, r)
		}
	}
	return disputed
}

func (m *merger) addDescendants(r removal, source assets.Ref) {
	w, known := m.sources[source]
	if !known && m.Source != nil {
		w = m.Source(source)
		m.sources[source] = w
	}
	if w == nil {
		return
	}
	if top, ok := w.Find(r.Entity); ok {
		for e := range w.Descendants(top) {
			r.family[w.ID(e)] = true
		}
	}
}

// addsChildTo reports whether a side put an entity of the scene inside one of the members.
func (m *merger) addsChildTo(side textIndex, instance uuid.UUID, members map[uuid.UUID]bool) bool {
	parents, known := m.newParents[side.File]
	if !known {
		parents = map[uuid.UUID]bool{}
		for child, parent := range side.missingParents {
			parents[parent] = parents[parent] || m.base.missingParents[child] != parent
		}
		m.newParents[side.File] = parents
	}
	for member := range members {
		if parents[MemberID(instance, member)] {
			return true
		}
	}
	return false
}

// listMemberDisputes keeps ours of each disputed member, and makes theirs the other side of a conflict.
func (m *merger) listMemberDisputes(disputes []memberDispute) error {
	w := m.ours.world
	f := engine.SchemaOf[engine.Prefab](w.Registry).Field("overrides")
	listed := map[uuid.UUID]int{}
	for i, c := range m.conflicts {
		if c.Field == f.Path() {
			listed[c.Entity] = i
		}
	}
	for _, d := range disputes {
		e := m.ours.find(d.instance)
		if !w.Prefabs.Has(e) {
			continue
		}
		ourWay := w.Get(e, f)
		theirWay := ourWay
		at, isListed := listed[d.instance]
		if !isListed {
			at = len(m.conflicts)
			m.conflict(d.instance, f.Path(), FormatValue(f, OverridesValue(d.base)), "", "")
		} else if parsed, err := ParseValue(f, string(m.conflicts[at].Theirs)); err == nil {
			theirWay = parsed
		} else {
			return err
		}
		ourWay, theirWay = d.decided(ourWay, d.ours), d.decided(theirWay, d.theirs)
		w.Set(e, f, ourWay)
		m.conflicts[at].Ours, m.conflicts[at].Theirs = engine.RawYAML(FormatValue(f, ourWay)), engine.RawYAML(FormatValue(f, theirWay))
	}
	return nil
}

// decided returns the merged overrides with one side's in the place of all that the dispute covers.
func (d memberDispute) decided(merged engine.Value, side []engine.Override) engine.Value {
	items := slices.DeleteFunc(slices.Clone(merged.List), func(item engine.Value) bool {
		return d.covers(engine.Override{Entity: item.List[0].ID, Field: item.List[1].Text})
	})
	own := slices.DeleteFunc(slices.Clone(side), func(o engine.Override) bool { return !d.covers(o) })
	return engine.ListValue(append(items, OverridesValue(own).List...)...)
}

// OverridesValue returns a list as a value of prefab.overrides.
func OverridesValue(overrides []engine.Override) engine.Value {
	items := make([]engine.Value, len(overrides))
	for i, o := range overrides {
		items[i] = engine.StructValue(engine.EntityValue(o.Entity), engine.StringValue(o.Field),
			engine.YAMLValue(string(o.Value)), engine.BoolValue(o.Added), engine.BoolValue(o.Removed))
	}
	return engine.ListValue(items...)
}
