package sim

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/engine/sim/internal/collide"
	"github.com/diorama-editor/diorama/engine/sim/internal/vec"
)

const (
	pickUpGap   = 0.4
	interactGap = 1.3
	// searchMargin allows for the size of what is looked for.
	searchMargin = 4
	strikeArc    = 0.3 // the cosine of how far to the side a swing hits
	aimArc       = 0.9 // and of how far a shot bends towards an enemy
	// graceTicks is how long before landing, or after stepping off an edge, a jump still counts.
	graceTicks = 6
)

// Input is what the player is told to do. Move, Facing and Sprint last until they
// are changed; the rest happens once.
type Input struct {
	Move     mgl64.Vec2 // along world X and Z, at most 1 long
	Sprint   bool
	Attack   bool
	Interact bool
	// Slot, counted from 1, is bought from the merchant at hand, or else used.
	Slot int
	Jump bool
	// Facing, unless zero, is the way that the player faces, along world X and Z. Otherwise it faces where it walks.
	Facing mgl64.Vec2
}

// Verb is what the player can do to something at hand.
type Verb uint8

// The verbs.
const (
	VerbNone Verb = iota
	VerbLoot
	VerbUnlock // the player has the key
	VerbLocked // and has not
	VerbHarvest
	VerbTrade
	VerbRevive // the player is dead
	VerbUse    // a trigger has a use_action
)

// playerSystem turns input into what the player does.
type playerSystem struct {
	*shared
	level     *level
	crowd     *crowd
	tiers     *tierSystem
	inventory *inventorySystem
	triggers  *triggerSystem

	input   Input
	verb    Verb
	object  ecs.Entity
	tooFull ecs.Entity // the item that the player was last told does not fit
	// A jump is wanted, and there is ground to jump from, until these ticks.
	wantsJump, canJump uint32
}

// SetInput steers the player from the next tick on. A one-off action that no
// tick has yet seen is kept.
func (s *Sim) SetInput(in Input) {
	old := &s.control.input
	in.Attack, in.Interact, in.Jump = in.Attack || old.Attack, in.Interact || old.Interact, in.Jump || old.Jump
	if in.Slot <= 0 {
		in.Slot = old.Slot
	}
	if length := in.Move.Len(); length > 1 {
		in.Move = in.Move.Mul(1 / length)
	}
	if !(in.Move.Len() > 1e-6) {
		in.Move = mgl64.Vec2{}
	}
	if length := in.Facing.Len(); length > 1e-6 && length < math.MaxFloat32 {
		in.Facing = in.Facing.Mul(1 / length)
	} else {
		in.Facing = mgl64.Vec2{}
	}
	*old = in
}

// Player returns the player's entity, or zero.
func (s *Sim) Player() ecs.Entity { return s.livePlayer() }

// AtHand returns what [Input.Interact] would do, and to what.
func (s *Sim) AtHand() (Verb, ecs.Entity) { return s.control.verb, s.control.object }

func (s *playerSystem) assignPlayer(e ecs.Entity, b *Body, wanted bool) {
	switch other := s.livePlayer(); {
	case wanted && other != 0 && other != e:
		s.warn(e, "is a second player, so it acts as an NPC")
		wanted = false
	case wanted && other == 0:
		s.player, s.tiers.due = e, s.now
	case !wanted && other == e:
		s.player = 0
	}
	b.set(FlagPlayer, wanted)
}

func (s *playerSystem) steer(a *agent) vec.V {
	a.sprint = s.input.Sprint
	return vec.V{X: float32(s.input.Move[0]), Z: float32(s.input.Move[1])}.Scale(a.pace())
}

// jump runs before the player moves.
func (s *playerSystem) jump(b *Body, a *agent) {
	if s.input.Jump {
		s.wantsJump = s.now + graceTicks
	}
	if b.Flags&FlagGrounded != 0 {
		s.canJump, a.footing.jumping = s.now+graceTicks, false
	}
	height := s.authored.characters.Get(s.player).JumpHeight
	if s.now < min(s.wantsJump, s.canJump) && height > 0 && b.Flags&FlagDead == 0 {
		b.Velocity[1] = float32(math.Sqrt(2*s.settings.Gravity*height)) + max(a.footing.carried.Y, 0)/dt
		s.wantsJump, s.canJump, a.footing.jumping = 0, 0, true
	}
}

func (s *playerSystem) act() {
	in := s.input
	s.input = Input{Move: in.Move, Facing: in.Facing, Sprint: in.Sprint}
	s.verb, s.object = VerbNone, 0
	if s.livePlayer() == 0 {
		return
	}
	b := s.bodies.Get(s.player)
	if b.Flags&FlagDead != 0 {
		s.verb, s.object = VerbRevive, s.player
	} else {
		s.lookAround(b)
		if in.Attack {
			s.playerStrike(b)
		}
		if in.Slot > 0 && s.verb == VerbTrade {
			s.inventory.buy(s.object, in.Slot-1)
		} else if in.Slot > 0 {
			s.inventory.use(in.Slot - 1)
		}
	}
	if in.Interact {
		s.interact(s.verb, s.object)
	}
}

// gap is the free space between a character and a body, or Inf when one is
// well above the other.
func gap(character, other *Body) float32 {
	if vec.Abs(character.Position[1]-other.Position[1]) > character.Half[1]+other.Half[1]+0.5 {
		return vec.Inf
	}
	own, theirs := character.footprint(), other.footprint()
	_, _, depth := own.Against(&theirs)
	return -depth
}

// open reports whether no wall, other than e's own shape, parts two bodies.
func (s *playerSystem) open(from, to *Body, e ecs.Entity) bool {
	_, hit := s.level.probe(&s.level.scratch).Cast(from.at().Up(from.Half[1]/2), to.at().Up(to.Half[1]/2), from.filter())
	return hit == nil || s.world.Contains(e, ecs.Entity(hit.Owner))
}

// lookAround picks up what the player touches and finds what is at hand.
func (s *playerSystem) lookAround(b *Body) {
	nearest := float32(interactGap)
	for _, row := range s.crowd.nearby(b.at(), b.Half[0]+interactGap+searchMargin, AllKinds) {
		other, e := &s.bodies.Values()[row], s.bodies.Entities()[row]
		if other.Kind == KindItem {
			if gap(b, other) <= pickUpGap && s.open(b, other, e) {
				s.pickUp(e, &s.drops.Values()[other.Data])
			}
		} else if verb := s.verbFor(e, other); verb != VerbNone {
			if d := gap(b, other); d < nearest && s.open(b, other, e) {
				nearest, s.verb, s.object = d, verb, e
			}
		}
	}
	if s.verb == VerbNone {
		if s.object = s.triggers.usable(b); s.object != 0 {
			s.verb = VerbUse
		}
	}
}

func (s *playerSystem) pickUp(e ecs.Entity, d *drop) {
	if s.inventory.give(d.item, d.count, e) {
		s.toDestroy = append(s.toDestroy, e)
	} else if s.tooFull != e {
		s.tooFull = e
		s.notify(e, inventoryFull)
	}
}

func (s *playerSystem) verbFor(e ecs.Entity, b *Body) Verb {
	dead := b.Flags&FlagDead != 0
	switch {
	case b.Flags&FlagPlayer != 0:
	case b.Kind == KindHarvestable:
		return VerbHarvest
	case !dead && s.authored.merchants.Has(e):
		return VerbTrade
	case b.Kind == KindContainer && s.chests.Values()[b.Data].lock > 0:
		if s.bag(s.player).keyLevel() < s.chests.Values()[b.Data].lock {
			return VerbLocked
		}
		return VerbUnlock
	case (dead || b.Kind == KindContainer) && s.bags.Has(e) && !s.bag(e).empty():
		return VerbLoot
	}
	return VerbNone
}

func (s *playerSystem) interact(verb Verb, e ecs.Entity) {
	switch verb {
	case VerbLocked:
		s.notify(e, "It is locked")
	case VerbUnlock:
		s.chests.Get(e).lock, s.authored.containers.Mut(e).Lock = 0, 0
		s.inventory.loot(e)
	case VerbLoot:
		s.inventory.loot(e)
	case VerbHarvest:
		crop := *s.crops.Get(e)
		if !s.inventory.give(crop.item, crop.yield, e) {
			s.notify(e, inventoryFull)
			return
		}
		if s.changes.setEnabled(e, false); crop.respawn > 0 {
			s.timers = append(s.timers, timer{due: s.now + crop.respawn, entity: e, enable: true})
		}
	case VerbUse:
		s.triggers.use(e)
	case VerbRevive:
		s.authored.characters.Mut(e).Health = float64(max(s.agents.Get(e).maxHealth, 1))
		s.world.UpdateTransforms()
		s.changes.admit(e)
		s.changes.teleport(e, s.blackboards.Get(e).home)
	}
}

// playerStrike hits everything in a swing's arc, or shoots at what is best in line.
func (s *playerSystem) playerStrike(b *Body) {
	a := &s.agents.Values()[b.Data]
	if s.now < a.readyAt {
		return
	}
	l, forward := &s.lanes[playerLanes][0], vec.Heading(b.Yaw)
	aim, bestLine := forward, float32(aimArc)
	for _, row := range s.crowd.nearby(b.at(), b.Half[0]+a.weapon.reach+searchMargin, AllKinds) {
		other, e := &s.bodies.Values()[row], s.bodies.Entities()[row]
		ally := other.Kind == KindCharacter && s.agents.Values()[other.Data].faction == a.faction
		toward := other.at().Sub(b.at())
		line := toward.Flat().Unit().Dot(forward)
		if other.Flags&FlagSolid == 0 || ally || line < strikeArc {
			continue
		}
		if a.weapon.ranged {
			if line > bestLine && other.Kind == KindCharacter && s.open(b, other, e) {
				aim, bestLine = toward, line
			}
		} else if gap(b, other) <= a.weapon.reach && s.open(b, other, e) {
			s.strike(l, s.player, a, e, toward)
		}
	}
	s.strike(l, s.player, a, 0, aim)
}

// Cast returns how much of the way between two points is free of colliders,
// from 0 to 1, and the first that is in the way. A follow camera uses it to
// stay out of walls. Call it on the ticking goroutine.
func (s *Sim) Cast(from, to mgl64.Vec3) (fraction float64, hit ecs.Entity) {
	free, shape := s.level.probe(&s.level.scratch).Cast(s.local(from), s.local(to), collide.Everything)
	if shape != nil {
		hit = ecs.Entity(shape.Owner)
	}
	return float64(free), hit
}
