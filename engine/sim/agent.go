package sim

import (
	"math"

	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/engine/sim/internal/vec"
)

const (
	sprintPace   = 1.7
	staminaDrain = 20 // a second
	staminaGain  = 10
	turnRate     = 12 // radians a second
)

// agent is a character's data. What each tick reads comes first.
type agent struct {
	thinkAt uint32
	travel  travel
	leg     uint8 // the route's waypoint that next holds
	sprint  bool
	winded  bool  // it ran out of stamina and has not yet recovered
	next    vec.V // the point that it walks towards
	goal    vec.V
	within  float32 // how near to the goal is near enough
	speed   float32
	mass    float32
	facing  float32 // the yaw that it turns to
	slope   float32 // of the ground under it
	free    float32 // how far it can walk on level ground without meeting anything
	faction uint16
	pose    pose
	settled bool

	stamina, maxStamina float32
	shownStamina        float32
	strikeEnds          uint32 // the tick at which its attack's clip is over

	request   uint32 // counts path requests, so that old answers are known
	readyAt   uint32 // for the next attack
	interval  uint32 // ticks between thoughts
	maxHealth float32
	weapon    weapon
	clips     *clipSet
	rig       ecs.Entity // the entity that is animated
	gait      float32    // the speed that its blend is played at, in m/s
	struck    uint32     // strikeEnds, as of the last attack that a layer played
}

type weapon struct {
	damage, reach, knockback float32
	cooldown                 uint32
	ranged                   bool
}

// travel is how an agent is getting to its goal.
type travel uint8

const (
	still    travel = iota
	straight        // nothing is in the way of next
	waiting         // for a path
	routed
)

func (a *agent) halt() {
	if a.travel == waiting {
		a.request++
	}
	a.travel, a.sprint = still, false
}

func (s *Sim) configureCharacter(e ecs.Entity, b *Body, fresh, displaced bool) {
	if !s.authored.characters.Has(e) {
		s.authored.characters.Set(e, defaultCharacter())
	}
	c, a := s.authored.characters.Get(e), &s.agents.Values()[b.Data]
	s.assignPlayer(e, b, c.Kind == "player")
	faction := c.Faction
	if faction == "" && c.Kind == "player" {
		faction = "player"
	}
	a.faction, a.speed, a.mass = s.faction(faction), float32(c.Speed), s.mass(e, c.Mass)
	if known := &s.npcFactions; c.Kind != "player" && hostile(known[0], a.faction) {
		known[0], known[1] = a.faction, known[0]
	}
	if c.Stamina != math.Round(float64(a.stamina)) {
		a.stamina = float32(min(c.Stamina, 1e6))
		a.shownStamina = a.stamina
	}
	a.maxStamina, a.maxHealth = max(a.maxStamina, a.stamina), max(a.maxHealth, float32(min(c.Health, 1e30)))
	a.interval = thinkInterval >> min(max(c.Priority, 0), 3)
	a.weapon = weapon{
		damage: float32(min(c.Damage, 1e30)), reach: float32(c.Reach), knockback: float32(min(c.Knockback, 1e12)),
		cooldown: max(ticks(c.Cooldown), 1), ranged: c.Attack == "projectile",
	}
	if c.Reach == 0 {
		if a.weapon.reach = 1; a.weapon.ranged {
			a.weapon.reach = 10
		}
	}
	if a.travel == still {
		a.facing = b.Yaw
	}
	if displaced {
		a.halt()
	}
	collider, body := s.collider(e), s.world.RigidBodies.Get(e)
	b.Flags |= FlagMoves
	b.set(FlagGravity, body == nil || body.Gravity)
	if b.set(flagRigid, body != nil); body != nil && body.Velocity != shownVelocity(b) {
		launch := limitSpeed(body.Velocity)
		b.Velocity[1] = launch.Y
		s.knock(e, b, launch.Scale(a.mass))
	}
	s.findClips(e, c, a)
	wasDead := b.Flags&FlagDead != 0
	b.set(FlagDead, c.Health <= 0 && wasDead)
	b.set(FlagSolid, !collider.Trigger && b.Flags&FlagDead == 0)
	switch {
	case c.Health <= 0 && !wasDead:
		s.die(e, b, 0)
	case c.Health > 0 && wasDead:
		a.pose = standing
	}
	s.configureBehavior(e, b, fresh, displaced)
	s.showPose(b, a)
}

func (s *Sim) faction(name string) uint16 {
	id, ok := s.factions[name]
	if !ok {
		id = uint16(min(len(s.factions), math.MaxUint16))
		s.factions[name] = id
	}
	return id
}

// hostile reports whether a guard or attacker of one faction fights another.
func hostile(own, other uint16) bool { return other != 0 && other != own }

// steer returns the velocity that an agent wants, and moves it on to its next
// waypoint.
func (s *Sim) steer(e ecs.Entity, b *Body, a *agent, seconds float32) vec.V {
	if a.travel == still {
		return vec.V{}
	}
	feet := b.feet()
	if a.travel == waiting {
		if s.collectPath(e, a, feet); a.travel == still {
			return vec.V{}
		}
	}
	toGoal := a.goal.Sub(feet)
	if toGoal.FlatLenSq() <= a.within*a.within && s.level.grid.SameFloor(toGoal.Y, 0) {
		a.halt()
		a.thinkAt = 0
		return vec.V{}
	}
	ahead := a.next.Sub(feet).Flat()
	distance := ahead.FlatLen()
	// A body wider than the grid's walker cannot get right onto a corner.
	// On stairs, turning short of one would leave it a step too low.
	near := distance <= 0.15+0.5*b.Half[0] && (a.next.Y-feet.Y < 0.1 || distance < 0.06 || b.Flags&flagRestless != 0)
	if near && a.travel == routed && s.nextLeg(e, a, feet) {
		ahead = a.next.Sub(feet).Flat()
		distance = ahead.FlatLen()
	}
	if distance < 0.02 {
		if a.travel != waiting {
			a.halt()
			a.thinkAt = 0
		}
		return vec.V{}
	}
	return ahead.Scale(vec.Clamp(a.pace()/distance, 0, 1/seconds))
}

func (a *agent) sprinting() bool { return a.sprint && !a.winded && a.stamina > 0 }

func (a *agent) pace() float32 {
	if a.sprinting() {
		return a.speed * sprintPace
	}
	return a.speed
}

// exert spends or regains stamina and reports whether its whole number changed.
func (a *agent) exert(moving bool) bool {
	before := a.stamina
	switch {
	case moving && a.sprinting():
		a.stamina = max(a.stamina-staminaDrain*dt, 0)
		a.winded = a.stamina == 0
	case a.stamina < a.maxStamina:
		a.stamina = min(a.stamina+staminaGain*dt, a.maxStamina)
		a.winded = a.winded && a.stamina < a.maxStamina/4
	default:
		return false
	}
	return int32(before+0.5) != int32(a.stamina+0.5)
}

// turnBetween is the shorter way round from one yaw to another.
func turnBetween(from, to float32) float32 {
	switch d := to - from; {
	case d > math.Pi:
		return d - 2*math.Pi
	case d < -math.Pi:
		return d + 2*math.Pi
	default:
		return d
	}
}
