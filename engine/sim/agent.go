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
	decideAt uint32
	travel   travel
	leg      uint8 // the route's waypoint that next holds
	sprint   bool
	winded   bool  // it ran out of stamina and has not yet recovered
	next     vec.V // the point that it walks towards
	goal     vec.V
	within   float32 // how near to the goal is near enough
	speed    float32
	mass     float32
	facing   float32 // the yaw that it turns to
	footing  footing
	faction  uint16
	pose     pose
	settled  bool

	stamina, maxStamina float32
	shownStamina        float32
	strikeEnds          uint32 // the tick at which its attack's clip is over

	request   uint32 // counts path requests, so that old answers are known
	readyAt   uint32 // for the next attack
	interval  uint32 // ticks between decisions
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
	s.control.assignPlayer(e, b, c.Kind == "player")
	faction := c.Faction
	if faction == "" && c.Kind == "player" {
		faction = "player"
	}
	a.faction, a.speed, a.mass = s.behaviors.faction(faction), float32(c.Speed), s.mass(e, c.Mass)
	if known := &s.behaviors.npcFactions; c.Kind != "player" && hostile(known[0], a.faction) {
		known[0], known[1] = a.faction, known[0]
	}
	if c.Stamina != math.Round(float64(a.stamina)) {
		a.stamina = float32(min(c.Stamina, 1e6))
		a.shownStamina = a.stamina
	}
	a.maxStamina, a.maxHealth = max(a.maxStamina, a.stamina), max(a.maxHealth, float32(min(c.Health, 1e30)))
	a.interval = decisionInterval >> min(max(c.Priority, 0), 3)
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
		a.footing = footing{}
	}
	collider, body := s.collider(e), s.world.RigidBodies.Get(e)
	b.Flags |= FlagMoves
	b.set(FlagGravity, body == nil || body.Gravity)
	if b.set(flagRigid, body != nil); body != nil && body.Velocity != shownVelocity(b) {
		launch := limitSpeed(body.Velocity)
		b.Velocity[1] = launch.Y
		s.combat.knock(e, b, launch.Scale(a.mass))
	}
	s.poses.findClips(e, c, a)
	wasDead := b.Flags&FlagDead != 0
	b.set(FlagDead, c.Health <= 0 && wasDead)
	b.set(FlagSolid, !collider.Trigger && b.Flags&FlagDead == 0)
	switch {
	case c.Health <= 0 && !wasDead:
		s.combat.die(e, b, 0)
	case c.Health > 0 && wasDead:
		a.pose = standing
	}
	s.behaviors.configureBehavior(e, b, fresh, displaced)
	s.poses.showPose(b, a)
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
