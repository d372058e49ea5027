// Package batch keeps a world's meshes sorted into groups that draw the same
// model, culls them, and chooses their levels of detail. It follows the world
// through change trackers, so an edit costs what it touches. It needs no GPU.
package batch

import (
	"math"
	"slices"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/geom"
	"github.com/diorama-editor/diorama/render/view"
)

// Scene is the drawable part of one world.
type Scene struct {
	World   *engine.World
	Library *assets.Library
	Batches []*Batch
	Bounds  geom.Box
	// Triangles are those of all instances in full detail, and ModelTriangles those of one of each batch.
	Triangles, ModelTriangles int
	// Version changes with anything that changes the picture of the world, and
	// Layout when batches come, go or change their parts.
	Version, Layout uint64

	summaries    []summary // of each of Batches
	instances    int
	spareIndices []int
	waiting      []*Batch // for levels of detail
	byKey        map[key]*Batch
	recent       *Batch
	places       []place // by entity index
	dirty        []*Batch
	nextID       uint64
	sources      sources
	// placement changes when an entity gets another slot.
	placement        uint64
	hidden, isolated closure
	marks            [markLayers]closure
	culler           culler
	// sizes is by entity index, and sized lists those that are set.
	sizes []float32
	sized []uint32
}

// summary repeats what culling reads of a batch. The summaries lie together in memory,
// so that a level of thousands of different props is culled without visiting its batches.
type summary struct {
	box box
	// A divisible instance can be culled in pieces, and a rigid one has no pose.
	noShadows, lone, divisible, rigid bool
	index                             int32
	batch                             *Batch
	tiers
	radius    float64
	triangles int
	id        uint64
	// These two are of a lone instance.
	scale   float64
	version uint64
}

type place struct {
	batch *Batch
	slot  int
}

// sources are the things that a scene follows.
type sources struct {
	matrices, poses *ecs.Tracker
	// looks are the stores that decide an entity's batch.
	looks                   []*ecs.Tracker
	library, lights, levels uint64
}

// New starts following a world.
func New(w *engine.World, library *assets.Library) *Scene {
	s := &Scene{
		World: w, Library: library, Bounds: geom.EmptyBox(), byKey: map[key]*Batch{},
		sources: sources{
			matrices: w.Matrices.Track(), poses: w.Skinnings.Track(),
			looks: []*ecs.Tracker{w.Disabled.Track()},
		},
	}
	for _, store := range w.DrawingStores() {
		s.sources.looks = append(s.sources.looks, store.Track())
	}
	return s
}

// Close stops following the world.
func (s *Scene) Close() {
	for _, tracker := range append(s.sources.looks, s.sources.matrices, s.sources.poses) {
		tracker.Close()
	}
}

// Instances counts the entities that have a mesh to draw.
func (s *Scene) Instances() int { return s.instances }

// Sync applies the changes in the world and the library since the last call.
func (s *Scene) Sync(hidden, isolated view.Set) {
	w := s.World
	w.Generate(s.Library)
	s.followVisibility(hidden, isolated)
	// Moves go first, so that a new entity's instance is written only once.
	s.sources.matrices.Drain(s.move)
	for _, tracker := range s.sources.looks {
		tracker.Drain(s.update)
	}
	s.sources.poses.Drain(s.pose)
	if version := w.Lights.Version(); version != s.sources.lights {
		s.sources.lights = version
		s.Version++
	}
	if version := s.Library.Version(); version != s.sources.library {
		s.sources.library = version
		for _, b := range s.Batches {
			s.resolve(b)
		}
	}
	if len(s.dirty) > 0 {
		s.settle()
	}
}

func (s *Scene) followVisibility(hidden, isolated view.Set) {
	w := s.World
	wasIsolating := s.isolated.count > 0
	hiddenChanged, isolatedChanged := s.hidden.follow(w, hidden), s.isolated.follow(w, isolated)
	if hiddenChanged {
		s.hidden.changes(s.update)
	}
	if wasIsolating != (s.isolated.count > 0) {
		for e := range w.Pictured() {
			s.update(e.Index())
		}
	} else if isolatedChanged {
		s.isolated.changes(s.update)
	}
}

// Shines reports whether an entity's light counts.
func (s *Scene) Shines(e ecs.Entity) bool {
	return !s.hidden.has(e.Index()) && !s.World.Disabled.Has(e)
}

func (s *Scene) placeOf(index uint32) place {
	if int(index) < len(s.places) {
		return s.places[index]
	}
	return place{}
}

func (s *Scene) move(index uint32) {
	e := s.World.ECS.EntityAt(index)
	if s.World.Lights.Has(e) {
		s.Version++
	}
	p := s.placeOf(index)
	if p.batch == nil {
		return
	}
	m := s.World.Matrix(e)
	if m == nil || p.batch.entities[p.slot] != e || p.batch.Mirrored != (m.Determinant() < 0) {
		s.update(index)
		return
	}
	p.batch.Instances[p.slot].place(m)
	p.batch.disorder++
	s.touch(p.batch, p.slot, true)
}

func (s *Scene) pose(index uint32) {
	e := s.World.ECS.EntityAt(index)
	if p := s.placeOf(index); p.batch != nil && p.batch.Posed && s.World.Skinnings.Has(e) {
		p.batch.pages[p.slot/pageSize].stalePoses |= 1 << (p.slot % pageSize)
		s.touch(p.batch, p.slot, false)
	} else {
		s.update(index)
	}
}

// update puts an entity into the batch where it belongs now, if any.
func (s *Scene) update(index uint32) {
	w, e := s.World, s.World.ECS.EntityAt(index)
	if w.Lights.Has(e) {
		s.Version++
	}
	var k key
	var target *Batch
	if s.Shines(e) && (s.isolated.count == 0 || s.isolated.has(index)) && k.describe(w, e) {
		target = s.batchFor(&k, e)
	}
	p := s.placeOf(index)
	if p.batch != target {
		s.placement++
		if p.batch != nil {
			s.remove(p)
		}
		p = place{batch: target}
		if target != nil {
			p.slot = target.grow()
		}
		if int(index) >= len(s.places) {
			s.places = append(s.places, make([]place, w.ECS.Slots()-len(s.places))...)
		}
		s.places[index] = p
	}
	if target == nil {
		return
	}
	target.entities[p.slot] = e
	target.Instances[p.slot].place(w.Matrix(e))
	target.Instances[p.slot].paint(w, e, &k)
	target.pages[p.slot/pageSize].stalePoses |= 1 << (p.slot % pageSize)
	s.touch(target, p.slot, true)
}

func (s *Scene) batchFor(k *key, e ecs.Entity) *Batch {
	// Neighbours in a file are mostly alike, and comparing is cheaper than hashing.
	if s.recent != nil && s.recent.key == *k {
		return s.recent
	}
	b := s.byKey[*k]
	if b == nil {
		s.nextID++
		b = &Batch{key: *k, id: s.nextID, Index: len(s.Batches), world: s.World}
		if last := len(s.spareIndices) - 1; last >= 0 {
			b.Index, s.spareIndices = s.spareIndices[last], s.spareIndices[:last]
		}
		d, _ := s.World.Drawing(e)
		b.slotList = slices.Clone(d.Slots)
		s.byKey[*k], s.Batches = b, append(s.Batches, b)
		s.Layout++ // also for one that has no parts until its model arrives
		s.resolve(b)
	}
	s.recent = b
	return b
}

// remove fills the slot with the batch's last instance.
func (s *Scene) remove(p place) {
	b, last := p.batch, len(p.batch.Instances)-1
	s.put(b, p.slot, &b.Instances[last], b.entities[last])
	s.touch(b, last, false)
	b.Instances, b.entities = b.Instances[:last], b.entities[:last]
}

func (s *Scene) touch(b *Batch, slot int, instance bool) {
	p := &b.pages[slot/pageSize]
	if instance {
		p.staleInstances |= 1 << (slot % pageSize)
	}
	p.touched |= 1 << (slot % pageSize)
	if !b.dirty {
		b.dirty, s.dirty = true, append(s.dirty, b)
	}
}

func (s *Scene) resolve(b *Batch) {
	if !b.resolve(s.Library) {
		return
	}
	s.revise(b)
	if s.sources.levels = 0; !b.waits {
		b.waits, s.waiting = true, append(s.waiting, b)
	}
}

// revise follows a change of a batch's parts.
func (s *Scene) revise(b *Batch) {
	s.Layout++
	b.Revision++
	for slot := 0; slot < len(b.Instances); slot += pageSize {
		p := &b.pages[slot/pageSize]
		p.stalePoses, p.touched = math.MaxUint64, math.MaxUint64
		s.touch(b, slot, false)
	}
}

// settle recomputes the bounds of what changed, and drops empty batches.
func (s *Scene) settle() {
	s.Version++
	emptied := false
	for _, b := range s.dirty {
		if len(b.Instances) > pageSize && b.disorder > sortAfter*len(b.Instances) {
			s.sortInSpace(b)
		}
		b.settle(s.Version)
		if len(b.Instances) == 0 {
			delete(s.byKey, b.key)
			emptied, s.spareIndices = true, append(s.spareIndices, b.Index)
		}
	}
	clear(s.dirty)
	s.dirty = s.dirty[:0]
	if emptied {
		s.Batches = slices.DeleteFunc(s.Batches, func(b *Batch) bool { return len(b.Instances) == 0 })
		s.waiting = slices.DeleteFunc(s.waiting, func(b *Batch) bool { return len(b.Instances) == 0 })
		s.recent = nil
		s.Layout++
	}
	s.Bounds, s.summaries, s.instances, s.Triangles, s.ModelTriangles = geom.EmptyBox(), s.summaries[:0], 0, 0, 0
	for _, b := range s.Batches {
		s.Bounds, s.summaries, s.instances = s.Bounds.Union(b.bounds), append(s.summaries, b.summary), s.instances+len(b.Instances)
		s.Triangles, s.ModelTriangles = s.Triangles+b.triangles*len(b.Instances), s.ModelTriangles+b.triangles
	}
}
