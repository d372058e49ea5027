package sim

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/engine/sim/internal/collide"
	"github.com/diorama-editor/diorama/engine/sim/internal/vec"
)

const (
	maxBodyHalf = 50 // metres
	minBodyHalf = 0.005
)

func (s *Sim) admitTree(top ecs.Entity) {
	for e := range s.world.Subtree(top) {
		s.admit(e)
	}
}

// admit brings e's running data in step with its components, keeping whatever
// state they do not decide. Its parent must have been admitted.
func (s *Sim) admit(e ecs.Entity) {
	w := s.world
	if e == w.Root() {
		return
	}
	s.noteModel(e)
	parent := w.Parent(e)
	toggle := s.authored.toggles.Get(e)
	off := toggle != nil && !toggle.Enabled || w.Disabled.Has(parent)
	if off {
		w.Disabled.Set(e, engine.Disabled{})
	} else {
		w.Disabled.Remove(e)
	}
	above := s.bodies.Get(parent)
	isCarried := !off && (above != nil && above.Flags&FlagMoves != 0 || s.carried.Has(parent) || s.riders[parent])

	kind, hasBody := s.classify(e)
	row := s.bodies.Row(e)
	if row >= 0 && (off || !hasBody || s.bodies.Values()[row].Kind != kind) {
		s.tiers.release(row)
		row = -1
	}
	if hasBody && !off {
		row = s.admitBody(e, row, kind, isCarried)
	}
	moves := row >= 0 && s.bodies.Values()[row].Flags&FlagMoves != 0
	hasVolume := s.level.admitShapes(e, !off && !moves && !isCarried, !off)
	if wanted := detectionOf(s.authored.triggers.Get(e)); hasVolume && wanted > s.tiers.detected {
		s.tiers.detected, s.tiers.stale = wanted, true
	}
	s.inventory.admitBag(e)
	s.spawners.admitSpawner(e, off)

	if isCarried && (row >= 0 || hasVolume) || moves && hasVolume {
		s.carried.Set(e, carried{*w.Matrix(e)})
	} else {
		s.carried.Remove(e)
	}
	if isCarried && w.FirstChild(e) != 0 {
		s.riders[e] = true
	} else if len(s.riders) > 0 {
		delete(s.riders, e)
	}
	for piece := range w.PiecesOf(e) {
		s.level.admitPiece(piece.Index())
	}
}

func (s *Sim) classify(e ecs.Entity) (kind Kind, hasBody bool) {
	switch a := &s.authored; {
	case a.characters.Has(e) || a.behaviors.Has(e):
		return KindCharacter, true
	case a.projectiles.Has(e):
		return KindProjectile, true
	case a.items.Has(e):
		return KindItem, true
	case a.containers.Has(e) || a.merchants.Has(e):
		return KindContainer, true
	case a.harvestables.Has(e):
		return KindHarvestable, true
	case s.world.RigidBodies.Has(e) && !a.statics.Has(e):
		return KindRigid, true
	case a.areas.Has(e):
		return KindArea, true
	}
	return 0, false
}

// admitBody returns the row of e's body, or -1 when it cannot have one.
func (s *Sim) admitBody(e ecs.Entity, row int, kind Kind, isCarried bool) int {
	m := s.world.Matrix(e)
	c := s.collider(e)
	shape := boxShape(bodyBox(s.world, s.library, e, kind), m, s.origin)
	if !(shape.Center.Len() < maxDistance) {
		s.warn(e, "is over 1,000 km from the start of play, so it is not simulated")
		if row >= 0 {
			s.tiers.release(row)
		}
		return -1
	}
	fresh := row < 0
	if fresh {
		row = s.addBody(e, kind)
	} else {
		s.tiers.unlist(row)
	}
	b := &s.bodies.Values()[row]
	b.Layers, b.Mask = uint16(c.Layers), uint16(c.Mask)
	b.set(flagNested, s.world.Parent(e) != s.world.Root())
	b.set(flagCarried, isCarried)
	displaced := s.place(e, row, &shape, fresh)
	s.configure(e, b, fresh, displaced)
	if b.Flags&FlagMoves != 0 && c.Shape == "mesh" {
		s.warn(e, "moves, so its mesh collider acts as a box")
	}
	if tier := s.tiers.tierOf(b); tier != b.Tier || fresh || displaced {
		if fresh {
			b.Tier = tier
		}
		s.tiers.setTier(row, tier)
	}
	s.tiers.list(row)
	return row
}

// place fits a body to its entity's box. It moves the body only if the entity
// is not where the body last put it, and reports whether it did.
func (s *Sim) place(e ecs.Entity, row int, shape *collide.Shape, fresh bool) (displaced bool) {
	b, link, m := &s.bodies.Values()[row], &s.anchors.Values()[row], s.world.Matrix(e)
	origin, yaw := s.local(m.Translation()), narrow(m.Axis(2)).Yaw()
	half, offset := upright(shape, yaw, b.Kind), shape.Center.Sub(origin)
	if b.Kind == KindCharacter {
		offset = vec.V{Y: offset.Y}
	}
	if !(max(half.X, half.Y, half.Z) <= maxBodyHalf) {
		s.warn(e, "is over 100 m across, so its body is made smaller")
	}
	b.Half = mgl32.Vec3{limitHalf(half.X), limitHalf(half.Y), limitHalf(half.Z)}

	was := link.shown.Sub(link.offset)
	displaced = fresh || origin.Sub(was).Len() > 1e-3+1e-6*origin.Len()
	if displaced || b.Flags&FlagMoves == 0 {
		b.Position = origin.Add(offset).Array()
		b.Previous = b.Position
	} else {
		b.Position = b.at().Add(offset.Sub(link.offset)).Array()
	}
	if fresh || vec.Abs(turnBetween(link.shownYaw, yaw)) > 1e-3 {
		b.Yaw = yaw
	}
	link.offset, link.shown, link.shownYaw = offset, origin.Add(offset), yaw
	link.turn = float32(math.Remainder(s.world.Transforms.Get(e).Rotation[1]-mgl64.RadToDeg(float64(yaw)), 360))
	b.Flags |= flagRestless
	return displaced
}

func limitHalf(half float32) float32 {
	if half >= minBodyHalf {
		return min(half, maxBodyHalf)
	}
	return minBodyHalf
}

// configure copies what e's components say into its kind's data.
func (s *Sim) configure(e ecs.Entity, b *Body, fresh, displaced bool) {
	a := &s.authored
	switch b.Kind {
	case KindCharacter:
		s.configureCharacter(e, b, fresh, displaced)
	case KindProjectile:
		s.combat.configureShot(e, b, fresh)
	case KindItem:
		item := a.items.Get(e)
		s.drops.Values()[b.Data] = drop{s.inventory.item(e, item.Item), item.Count}
	case KindContainer:
		if container := a.containers.Get(e); container != nil {
			s.chests.Values()[b.Data] = chest{container.Lock}
		}
	case KindHarvestable:
		h := a.harvestables.Get(e)
		s.crops.Values()[b.Data] = crop{s.inventory.item(e, h.Item), h.Yield, ticks(h.Respawn)}
	}
	if b.Kind != KindCharacter && b.Kind != KindProjectile {
		s.configureRigid(e, b)
	}
	s.combat.configureArea(e, b)
}

func (s *Sim) configureRigid(e ecs.Entity, b *Body) {
	body := s.world.RigidBodies.Get(e)
	if body == nil || s.authored.statics.Has(e) {
		b.set(FlagMoves|FlagGravity|FlagSolid, false)
		b.Velocity = mgl32.Vec3{}
		s.physics.Remove(e)
		return
	}
	c := s.givenCollider(e)
	b.Flags |= FlagMoves
	b.set(FlagGravity, body.Gravity)
	b.set(FlagSolid, c != nil && !c.Trigger && b.Kind != KindItem)
	b.Velocity = limitSpeed(body.Velocity).Array()
	s.physics.Set(e, physics{mass: s.mass(e, body.Mass)})
}

func limitSpeed(v mgl64.Vec3) vec.V {
	limit := vec.V{X: maxSpeed, Y: maxSpeed, Z: maxSpeed}
	return narrow(v).Max(limit.Scale(-1)).Min(limit)
}

func (s *Sim) mass(e ecs.Entity, authored float64) float32 {
	if authored < 1e-6 {
		s.warn(e, "has no mass, so 1 kg is used")
		return 1
	}
	return float32(min(authored, 1e12))
}

// destroy removes e and its descendants now.
func (s *Sim) destroy(e ecs.Entity) {
	if !s.world.Links.Has(e) || e == s.world.Root() {
		return
	}
	for node := range s.world.Subtree(e) {
		if row := s.bodies.Row(node); row >= 0 {
			s.tiers.release(row)
		}
		s.level.drop(node)
		s.inventory.dropBag(node)
		delete(s.riders, node)
	}
	s.despawn(e)
}

// setEnabled switches e and its descendants on or off.
func (s *Sim) setEnabled(e ecs.Entity, on bool) {
	if toggle := s.authored.toggles.Get(e); s.world.Links.Has(e) && (toggle == nil || toggle.Enabled != on) {
		s.authored.toggles.Set(e, Toggle{Enabled: on})
		s.world.UpdateTransforms()
		s.admitTree(e)
	}
}
