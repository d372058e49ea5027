package prefab

import (
	"errors"
	"fmt"
	"iter"
	"maps"
	"slices"

	"github.com/google/uuid"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/internal/scene/scenefile"
)

// Expander keeps the members of a world's instances in step with their sources
// and overrides. A member keeps its entity for as long as its source has it. A
// source that goes bad leaves its instances as they were.
type Expander struct {
	// Warn, if set, hears of sources that fail and overrides that stop applying.
	Warn func(message string)

	world          *engine.World
	sources        *sources
	inner          bool // it expands a source, in the midst of another's Sync
	prefabs, links *ecs.Tracker
	instances      map[uint32]*instance // by entity index
	queue          []*instance
	warned         map[*source]string
	// lifted remembers the member that held an entity until its instance lost the
	// prefab component, so that undoing that puts the entity back.
	lifted map[uuid.UUID]uuid.UUID
}

// instance is what was last applied to an entity with a prefab component.
type instance struct {
	entity    ecs.Entity
	source    *source
	template  *Template
	overrides []engine.Override
	err       error
	queued    bool
	stale     bool // its members need more than its changed overrides
}

// NewExpander starts following w. scene is its path in the project, or empty.
func NewExpander(w *engine.World, library *assets.Library, scene string) *Expander {
	return newExpander(w, newSources(library, w.Registry, scene))
}

func newExpander(w *engine.World, c *sources) *Expander {
	return &Expander{
		world: w, sources: c, prefabs: w.Prefabs.Track(), links: w.Links.Track(),
		instances: map[uint32]*instance{}, warned: map[*source]string{}, lifted: map[uuid.UUID]uuid.UUID{},
	}
}

// Close stops following the world, and leaves the members in it.
func (x *Expander) Close() {
	x.prefabs.Close()
	x.links.Close()
}

// MemberID is the function [MemberID].
func (*Expander) MemberID(instance, source uuid.UUID) uuid.UUID { return MemberID(instance, source) }

// Sync applies what has changed. It costs nothing when nothing has.
func (x *Expander) Sync() {
	if !x.inner && x.sources.poll() {
		for _, in := range x.inOrder() {
			if in.source != nil && in.source.stamp == x.sources.epoch {
				x.enqueue(in)
			}
		}
	}
	x.prefabs.Drain(x.notePrefab)
	x.links.Drain(x.noteMove)
	if len(x.queue) == 0 {
		return
	}
	queue := slices.DeleteFunc(x.queue, func(in *instance) bool { return x.instances[in.entity.Index()] != in })
	growth := 0
	for _, in := range queue {
		growth += x.growthOf(in)
	}
	fits := x.world.Len()+growth <= scenefile.MaxEntities
	if fits && growth > x.world.Len() {
		x.world.Grow(growth)
		x.world.Members.Grow(growth)
	}
	orphans := map[*source]int{}
	for _, in := range queue {
		if count := x.update(in, fits); count > 0 {
			orphans[in.source] += count
		}
	}
	x.queue = nil
	x.warnOfOrphans(orphans)
}

func (x *Expander) enqueue(in *instance) {
	if !in.queued {
		in.queued, x.queue = true, append(x.queue, in)
	}
}

func (x *Expander) notePrefab(slot uint32) {
	w, e, in := x.world, x.world.ECS.EntityAt(slot), x.instances[slot]
	isInstance := w.Prefabs.Has(e) && !w.Members.Has(e)
	if in != nil && (in.entity != e || !isInstance) {
		delete(x.instances, slot)
		if in.entity == e {
			x.dissolve(e)
		}
		in = nil
	}
	if isInstance {
		if in == nil {
			in = &instance{entity: e, stale: true}
			x.instances[slot] = in
		}
		x.enqueue(in)
	}
}

// noteMove keeps members ahead of added children, the only order that a file can hold.
func (x *Expander) noteMove(slot uint32) {
	w := x.world
	if w.Members.Len() == 0 {
		return
	}
	if e := w.ECS.EntityAt(slot); !w.Members.Has(e) && w.Members.Has(w.NextSibling(e)) {
		x.Invalidate(InstanceOf(w, w.NextSibling(e)))
	}
}

// Invalidate has the next Sync rebuild an instance from its overrides.
func (x *Expander) Invalidate(e ecs.Entity) {
	if in := x.instance(e); in != nil {
		in.stale = true
		x.enqueue(in)
	}
}

func (x *Expander) instance(e ecs.Entity) *instance {
	if in := x.instances[e.Index()]; in != nil && in.entity == e {
		return in
	}
	return nil
}

// growthOf binds an instance to its source, and says how many entities it will add.
func (x *Expander) growthOf(in *instance) int {
	ref := x.world.Prefabs.Get(in.entity).Source
	if in.source = nil; ref.IsZero() {
		return 0
	}
	if in.source = x.sources.get(ref); in.source.nestErr != nil {
		return 0
	}
	if in.template != nil {
		return max(in.source.size-len(in.template.nodes), 0)
	}
	if x.world.Members.Has(x.world.FirstChild(in.entity)) {
		return 0 // an earlier expander has filled it
	}
	return in.source.size
}

// update returns the number of orphans, when the template is a new one.
func (x *Expander) update(in *instance, fits bool) (orphans int) {
	var t *Template
	in.queued, in.err = false, nil
	switch {
	case in.source == nil:
	case !fits && x.growthOf(in) > 0:
		t, in.err = in.template, fmt.Errorf("%s: its instances would take the scene beyond %d entities", in.source.path, scenefile.MaxEntities)
	default:
		t, in.err = x.sources.templateOf(in.source)
	}
	x.warnOfSource(in)
	overrides := slices.Clone(x.world.Prefabs.Get(in.entity).Overrides)
	if t != nil && t != in.template && x.Warn != nil {
		for _, reason := range t.Orphans(overrides) {
			if reason != nil {
				orphans++
			}
		}
	}
	if in.stale || t != in.template || !x.applyDifference(in, overrides) {
		x.rebuild(in.entity, t, overrides)
	}
	in.template, in.overrides, in.stale = t, overrides, false
	return orphans
}

func (x *Expander) warnOfSource(in *instance) {
	if x.Warn == nil || in.source == nil {
		return
	}
	if in.err == nil {
		delete(x.warned, in.source)
	} else if message := in.err.Error(); x.warned[in.source] != message {
		x.warned[in.source] = message
		x.Warn(x.problemOf(in).Error())
	}
}

func (x *Expander) warnOfOrphans(orphans map[*source]int) {
	var messages []string
	for s, count := range orphans {
		messages = append(messages, fmt.Sprintf("%s: overrides that no longer apply: %d. They are kept, and listed on their instances.", s.path, count))
	}
	slices.Sort(messages)
	for _, message := range messages {
		x.Warn(message)
	}
}

func (x *Expander) problemOf(in *instance) error {
	return fmt.Errorf("the prefab of %q: %w", x.world.Name(in.entity), in.err)
}

// Template returns what an instance was last expanded from, which is nil when
// its source has never been read, and what is wrong with that source now.
func (x *Expander) Template(e ecs.Entity) (*Template, error) {
	if in := x.instance(e); in != nil {
		return in.template, in.err
	}
	return nil, nil
}

// CheckSource says why the world cannot place a scene.
func (x *Expander) CheckSource(ref assets.Ref) error {
	s := x.sources.get(ref)
	if s.nestErr != nil {
		return s.nestErr
	}
	return s.readErr
}

// Places reports whether an instance has that source.
func (x *Expander) Places(ref assets.Ref) bool {
	return slices.ContainsFunc(x.world.Prefabs.Values(), func(p engine.Prefab) bool { return p.Source == ref })
}

// Sources yields the path of each scene that has been placed, at any depth, once.
// With it comes its world as last expanded, which is read only, or nil.
func (x *Expander) Sources() iter.Seq2[string, *engine.World] {
	worlds := map[string]*engine.World{}
	for _, s := range x.sources.byRef {
		if s.template != nil {
			worlds[s.path] = s.template.World
		} else if worlds[s.path] == nil {
			worlds[s.path] = nil
		}
	}
	return maps.All(worlds)
}

func (x *Expander) inOrder() []*instance {
	var list []*instance
	for _, slot := range slices.Sorted(maps.Keys(x.instances)) {
		list = append(list, x.instances[slot])
	}
	return list
}

// Err lists the sources that have something wrong with them, each once.
func (x *Expander) Err() error {
	const shown = 4 // the errors of nested sources multiply
	var problems []error
	seen := map[*source]bool{}
	for _, in := range x.inOrder() {
		if in.err != nil && !seen[in.source] && len(problems) < shown {
			seen[in.source] = true
			if problems = append(problems, x.problemOf(in)); x.inner {
				break
			}
		}
	}
	return errors.Join(problems...)
}

// Findings expands the world and lists the faults of its instances, with orphans
// as warnings. It suits [scenefile.Checks].
func (x *Expander) Findings() []scenefile.Finding {
	x.Sync()
	var findings []scenefile.Finding
	for _, in := range x.inOrder() {
		id := x.world.ID(in.entity)
		if in.err != nil {
			findings = append(findings, scenefile.Finding{Entity: id, Message: x.problemOf(in).Error()})
		}
		if in.template == nil {
			continue
		}
		for i, reason := range in.template.Orphans(in.overrides) {
			if reason != nil {
				message := fmt.Sprintf("override %d of %q has no effect: %v", i+1, x.world.Name(in.entity), reason)
				findings = append(findings, scenefile.Finding{Entity: id, Message: message, Warning: true})
			}
		}
	}
	return findings
}

// InstanceOf returns the instance that e is, or is a member of, or zero.
func InstanceOf(w *engine.World, e ecs.Entity) ecs.Entity {
	if member := w.Members.Get(e); member != nil {
		instance, _ := w.Find(member.Instance)
		return instance
	}
	if w.Prefabs.Has(e) {
		return e
	}
	return 0
}
