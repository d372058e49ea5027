package sim

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/engine/sim/internal/vec"
)

const (
	knockbackTicks = 24
	maxKnockback   = 50 // m/s
	corpseTicks    = 3 * tickRate
	shotSpeed      = 20
	shotSize       = 0.2
)

// combatSystem deals damage, knockback and death, by blows, projectiles and area effects.
type combatSystem struct {
	*shared
	crowd     *crowd
	tiers     *tierSystem
	poses     *poseSystem
	behaviors *behaviorSystem
	spawners  *spawnSystem
}

// knockback is a push that fades to nothing. Few bodies have one at a time.
type knockback struct {
	velocity vec.V
	ends     uint32
}

func (k *knockback) at(now uint32) vec.V {
	return k.velocity.Scale(float32(max(k.ends, now)-now) / knockbackTicks)
}

// shot is a projectile's data.
type shot struct {
	owner             ecs.Entity
	faction           uint16
	damage, knockback float32
	left              uint32 // ticks
}

// pulse is an area effect's data.
type pulse struct {
	radius, damage      float32
	interval, wait, age uint32
	lifetime            uint32
}

// strike makes an agent attack in a direction. A melee attack hits the victim.
func (s *shared) strike(l *lane, e ecs.Entity, a *agent, victim ecs.Entity, direction vec.V) {
	a.readyAt, a.strikeEnds = s.now+a.weapon.cooldown, s.now+a.strikeTicks()
	if a.weapon.ranged {
		l.post(command{op: opShoot, source: e, vector: direction})
	} else if victim != 0 {
		l.post(command{op: opDamage, source: e, target: victim, amount: a.weapon.damage, vector: direction.Flat().Unit().Scale(a.weapon.knockback)})
	}
}

func (s *combatSystem) damage(source, target ecs.Entity, amount float32, impulse vec.V) {
	b := s.bodies.Get(target)
	if b == nil || b.Flags&FlagDead != 0 {
		return
	}
	s.knock(target, b, impulse)
	if b.Kind != KindCharacter || amount == 0 {
		return
	}
	c, a := s.authored.characters.Mut(target), &s.agents.Values()[b.Data]
	before, dealt := c.Health, float64(amount)
	if amount > 0 {
		dealt *= 100 / (100 + c.Armor)
	}
	c.Health = min(max(short(before-dealt), 0), max(float64(a.maxHealth), before))
	if c.Health != before {
		s.events = append(s.events, Event{Kind: EventDamage, Entity: target, Other: source, Amount: before - c.Health})
	}
	if c.Health == 0 {
		s.die(target, b, source)
	} else if attacker := s.agents.Get(source); amount > 0 && attacker != nil && (attacker.faction != a.faction || a.faction == 0) {
		s.behaviors.deliver(target, Message{MessageHurt, source})
	}
}

func (s *combatSystem) knock(e ecs.Entity, b *Body, impulse vec.V) {
	limit := func(v vec.V) vec.V { return v.Unit().Scale(min(v.Len(), maxKnockback)) }
	switch length := impulse.Len(); {
	case length == 0 || length > math.MaxFloat32 || b.Tier != Active:
	case b.Kind == KindCharacter:
		velocity := impulse.Flat().Scale(1 / s.agents.Values()[b.Data].mass)
		if earlier := s.knockbacks.Get(e); earlier != nil {
			velocity = velocity.Add(earlier.at(s.now + 1))
		}
		s.knockbacks.Set(e, knockback{limit(velocity), s.now + 1 + knockbackTicks})
		b.Flags |= flagKnocked
	case s.physics.Has(e):
		b.Velocity = vec.Of(b.Velocity).Add(limit(impulse.Scale(1 / s.physics.Get(e).mass))).Array()
	}
}

func (s *combatSystem) expireKnockbacks() {
	for i := s.knockbacks.Len() - 1; i >= 0; i-- {
		if e := s.knockbacks.Entities()[i]; s.knockbacks.Values()[i].ends <= s.now+1 {
			s.bodies.Get(e).set(flagKnocked, false)
			s.knockbacks.Remove(e)
		}
	}
}

// die leaves a corpse. An NPC's is switched off after a while, unless it has loot.
func (s *combatSystem) die(e ecs.Entity, b *Body, killer ecs.Entity) {
	a := &s.agents.Values()[b.Data]
	a.halt()
	a.pose = dying
	b.Flags = b.Flags&^FlagSolid | FlagDead
	s.poses.showPose(b, a)
	s.tiers.stale = true
	s.events = append(s.events, Event{Kind: EventDeath, Entity: e, Other: killer})
	if bag := s.bag(e); b.Flags&FlagPlayer == 0 && (bag == nil || bag.empty()) {
		s.timers = append(s.timers, timer{due: s.now + corpseTicks, entity: e})
	}
}

// alert tells a guard's faction about an enemy.
func (s *combatSystem) alert(guard, enemy ecs.Entity, radius float32) {
	b := s.bodies.Get(guard)
	if b == nil || b.Kind != KindCharacter {
		return
	}
	faction := s.agents.Values()[b.Data].faction
	for _, row := range s.crowd.nearby(b.at(), radius, KindsOf(KindCharacter)) {
		ally := &s.bodies.Values()[row]
		if ally != b && s.agents.Values()[ally.Data].faction == faction {
			s.behaviors.deliver(s.bodies.Entities()[row], Message{MessageAlert, enemy})
		}
	}
}

func (s *combatSystem) shoot(shooter ecs.Entity, direction vec.V) {
	b, w := s.bodies.Get(shooter), s.world
	if direction = direction.Unit(); b == nil || b.Kind != KindCharacter || b.Tier != Active || !(direction.Len() > 0.5) {
		return
	}
	a, from := s.agents.Values()[b.Data], s.global(b.at())
	e, err := w.Spawn(s.spawners.newID(), "Projectile", 0)
	if err != nil {
		return
	}
	pitch := -math.Asin(float64(vec.Clamp(direction.Y, -1, 1)))
	transform := engine.Transform{
		Position: from, Scale: mgl64.Vec3{shotSize, shotSize, shotSize},
		Rotation: mgl64.Vec3{mgl64.RadToDeg(pitch), mgl64.RadToDeg(float64(direction.Yaw())), 0},
	}
	w.Transforms.Set(e, transform)
	w.Matrices.Set(e, transform.Matrix())
	w.Meshes.Set(e, engine.Mesh{Primitive: "sphere"})
	w.Add(e, engine.SchemaOf[engine.Material](w.Registry))
	material := w.Materials.Mut(e)
	material.Color, material.Unlit = engine.Color{R: 255, G: 190, B: 70, A: 255}, true
	s.authored.projectiles.Set(e, Projectile{
		Speed: shotSpeed, Damage: float64(a.weapon.damage), Knockback: float64(a.weapon.knockback),
		Lifetime: 1.5*float64(a.weapon.reach)/shotSpeed + 0.2,
	})
	s.changes.admit(e)
	if fired := s.shots.Get(e); fired != nil {
		fired.owner, fired.faction = shooter, a.faction
	}
}

func (s *combatSystem) configureShot(e ecs.Entity, b *Body, fresh bool) {
	p, data := s.authored.projectiles.Get(e), &s.shots.Values()[b.Data]
	data.damage, data.knockback = float32(min(p.Damage, 1e30)), float32(min(p.Knockback, 1e12))
	b.Flags |= FlagMoves
	b.set(FlagGravity, p.Gravity)
	if fresh {
		data.left = ticks(p.Lifetime)
		b.Velocity = narrow(s.world.Matrix(e).Axis(2)).Unit().Scale(float32(p.Speed)).Array()
	}
}

func (s *combatSystem) configureArea(e ecs.Entity, b *Body) {
	area := s.authored.areas.Get(e)
	if b.set(flagArea, area != nil); area == nil {
		s.pulses.Remove(e)
		return
	}
	if !s.pulses.Has(e) {
		s.pulses.Set(e, pulse{})
	}
	p := s.pulses.Get(e)
	p.radius, p.damage = float32(area.Radius), float32(mgl64.Clamp(area.Damage, -1e30, 1e30))
	p.interval, p.lifetime = max(ticks(area.Interval), 1), ticks(area.Lifetime)
}

func (s *combatSystem) pulseAreas(l *lane, lo, hi int) {
	for _, row := range s.tiers.areas[lo:hi] {
		e, at := s.bodies.Entities()[row], s.bodies.Values()[row].at()
		p := s.pulses.Get(e)
		if p.age++; p.age == p.lifetime {
			l.post(command{op: opDestroy, target: e})
		}
		if p.wait > 0 {
			p.wait--
			continue
		}
		p.wait = p.interval - 1
		cursor := s.crowd.Near(at, p.radius)
		for run := cursor.Next(); run != nil; run = cursor.Next() {
			for i := range run {
				other := &run[i]
				d := other.Position.Sub(at)
				d.Y = max(vec.Abs(d.Y)-other.HalfHeight, 0)
				if Kind(other.Kind) == KindCharacter && other.Row != row && d.Len() <= p.radius {
					l.post(command{op: opDamage, source: e, target: s.bodies.Entities()[other.Row], amount: p.damage})
				}
			}
		}
	}
}
