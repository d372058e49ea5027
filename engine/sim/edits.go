package sim

import (
	"slices"

	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/engine"
)

// edits follows what other code, such as the inspector or a game's system,
// does to the running world.
type edits struct {
	subtree   []*ecs.Tracker // changes that reach an entity's descendants
	own       []*ecs.Tracker
	inventory *ecs.Tracker
	pieces    *ecs.Tracker // never forgotten: generators write them between ticks and within
	settings  *ecs.Tracker
	sockets   *ecs.Tracker
	// pending holds the entities to admit again; wide marks those whose
	// descendants must be too.
	pending []edit
}

type edit struct {
	entity ecs.Entity
	wide   bool
}

func (s *Sim) watchEdits() {
	w, a := s.world, &s.authored
	s.edits.subtree = []*ecs.Tracker{
		w.Transforms.Track(), w.Links.Track(), a.toggles.Track(),
		w.RigidBodies.Track(), a.characters.Track(), a.behaviors.Track(), a.projectiles.Track(),
	}
	s.edits.own = []*ecs.Tracker{
		w.Meshes.Track(), w.Models.Track(), a.colliders.Track(), a.statics.Track(), a.triggers.Track(), a.items.Track(),
		a.containers.Track(), a.merchants.Track(), a.harvestables.Track(), a.areas.Track(), a.spawners.Track(),
	}
	s.edits.inventory, s.edits.settings = a.inventories.Track(), a.settings.Track()
	s.edits.pieces, s.edits.sockets = w.Pieces.Track(), w.Sockets.Track()
	s.edits.pieces.Drain(func(uint32) {})
	s.forgetEdits()
}

// forgetEdits passes over the simulation's own writes. It follows applyEdits
// with no other code in between.
func (s *Sim) forgetEdits() {
	for _, group := range [...][]*ecs.Tracker{s.edits.subtree, s.edits.own, {s.edits.inventory, s.edits.settings, s.edits.sockets}} {
		for _, tracker := range group {
			tracker.Drain(func(uint32) {})
		}
	}
}

func (s *Sim) applyEdits() {
	e, w := &s.edits, s.world
	if s.bodies.Len() != s.tiers.total {
		s.tiers.relist()
	}
	e.settings.Drain(func(uint32) { s.applySettings() })
	e.pending = e.pending[:0]
	collect := func(slot uint32, wide bool) {
		entity := w.ECS.EntityAt(slot)
		s.level.forget(slot)
		s.inventory.forget(slot)
		if w.Links.Has(entity) {
			e.pending = append(e.pending, edit{entity, wide})
		}
	}
	for _, tracker := range e.subtree {
		tracker.Drain(func(slot uint32) { collect(slot, true) })
	}
	for _, tracker := range e.own {
		tracker.Drain(func(slot uint32) { collect(slot, false) })
	}
	// What hangs on a bone follows the clip, unless a body carries it anyway.
	e.sockets.Drain(func(slot uint32) {
		if parent := w.Parent(w.ECS.EntityAt(slot)); !s.moves(parent) && !s.riders[parent] {
			collect(slot, true)
		}
	})
	w.Generate(s.library)
	e.pieces.Drain(func(slot uint32) {
		s.level.admitPiece(slot)
		// The owner's box is fitted to its pieces, or gives way to them.
		if piece := w.ECS.EntityAt(slot); w.Pieces.Has(piece) && w.Pieces.Get(piece).Use != engine.StandIn {
			if owner := w.Owner(piece); s.bodies.Has(owner) || s.solids.Has(owner) || s.volumes.Has(owner) {
				collect(owner.Index(), false)
			}
		}
	})
	e.inventory.Drain(func(slot uint32) {
		s.inventory.dropBag(w.ECS.EntityAt(slot))
		collect(slot, false)
	})
	if s.modelsChanged() { // so boxes may fit differently
		e.pending = append(e.pending[:0], edit{w.Root(), true})
	}
	if len(e.pending) == 0 {
		return
	}
	slices.SortStableFunc(e.pending, func(a, b edit) int { return int(a.entity.Index()) - int(b.entity.Index()) })
	for i, change := range e.pending {
		switch {
		case i > 0 && e.pending[i-1].entity == change.entity: // the wide one came first
		case change.wide:
			s.admitTree(change.entity)
		default:
			s.admit(change.entity)
		}
	}
}

// carry moves the triggers and bodies that ride on something.
func (s *Sim) carry() {
	if s.carried.Len() == 0 {
		return
	}
	s.world.UpdateTransforms()
	for i := s.carried.Len() - 1; i >= 0; i-- {
		e, c := s.carried.Entities()[i], &s.carried.Values()[i]
		m := s.world.Matrix(e)
		if *m == c.matrix {
			continue
		}
		shift := narrow(m.Translation().Sub(c.matrix.Translation()))
		c.matrix = *m
		if s.volumes.Has(e) {
			s.level.admitShapes(e, false, true)
		}
		row := s.bodies.Row(e)
		if row < 0 {
			continue
		}
		switch b := &s.bodies.Values()[row]; {
		case b.Flags&FlagMoves != 0:
		case b.Tier == Hibernated:
			s.tiers.unlist(row)
			b.Position = b.at().Add(shift).Array()
			s.tiers.list(row)
		default:
			b.Previous, b.Position = b.Position, b.at().Add(shift).Array()
		}
	}
}

// Sync applies the edits made to the world since the last tick. Every tick
// does so; call it to see them take effect while no ticks run.
func (s *Sim) Sync() {
	s.applyEdits()
	s.carry()
	if s.now >= s.tiers.due {
		s.tiers.refresh()
	}
	s.movement.settle()
	s.tiers.derive()
	s.awake.current.Store(false)
	s.forgetEdits()
}
