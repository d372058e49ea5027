package sim

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/engine/sim/internal/broad"
	"github.com/diorama-editor/diorama/engine/sim/internal/collide"
	"github.com/diorama-editor/diorama/engine/sim/internal/vec"
)

const (
	maxSpeed      = 1000
	terminalSpeed = 200
	friction      = 0.6
	rigidStep     = 0.03
	personalSpace = 0.1 // that NPCs keep between them
	// maxNeighbours bounds the work for a body in a heap of any size.
	maxNeighbours = 96
	// lookInterval is the ticks between looks of an NPC that has no neighbour.
	lookInterval   = 3
	clearanceRange = 2
	fallLimit      = 100 // metres below the lowest static body
)

// movementSystem moves bodies through the level and past each other.
type movementSystem struct {
	*shared
	level     *level
	crowd     *crowd
	tiers     *tierSystem
	poses     *poseSystem
	paths     *pathSystem
	behaviors *behaviorSystem
	control   *playerSystem
}

// move advances the active bodies. Each is written by one worker, which sees
// the others only through the snapshot and through fields that do not change.
func (s *movementSystem) move(l *lane, lo, hi int) {
	bodies, entities := s.bodies.Values(), s.bodies.Entities()
	probe := s.level.probe(&l.probe)
	for _, row := range s.tiers.active[lo:hi] {
		b := &bodies[row]
		if b.Flags&FlagMoves == 0 {
			continue
		}
		b.Previous = b.Position
		switch b.Kind {
		case KindCharacter:
			s.moveCharacter(l, probe, entities[row], row, b)
		case KindProjectile:
			s.moveShot(l, probe, entities[row], b)
		default:
			s.moveRigid(probe, entities[row], row, b)
		}
	}
}

func (s *movementSystem) moveCharacter(l *lane, probe *collide.Probe, e ecs.Entity, row uint32, b *Body) {
	a := &s.agents.Values()[b.Data]
	var wish vec.V
	switch {
	case b.Flags&FlagDead != 0:
	case b.Flags&FlagPlayer != 0:
		wish = s.control.steer(a)
	default:
		wish = s.paths.steer(e, b, a, dt)
	}
	moving := wish != vec.V{}
	if look := s.control.input.Facing; b.Flags&(FlagPlayer|FlagDead) == FlagPlayer && look != (mgl64.Vec2{}) {
		a.facing = vec.V{X: float32(look[0]), Z: float32(look[1])}.Yaw()
	} else if moving {
		a.facing = wish.QuickYaw()
	}
	if b.Flags&FlagPlayer != 0 {
		s.control.jump(b, a)
	}
	if turn := turnBetween(b.Yaw, a.facing); vec.Abs(turn) > 1e-3 {
		b.Yaw = turnBetween(0, b.Yaw+vec.Clamp(turn, -turnRate*dt, turnRate*dt))
		b.Flags |= flagMoved
	}
	if a.exert(moving) {
		b.Flags |= flagPosed
	}
	s.poses.choosePose(b, a, moving)

	velocity := wish
	if b.Flags&flagKnocked != 0 {
		velocity = velocity.Add(s.knockbacks.Get(e).at(s.now))
	}
	m := collide.Mover{
		Footprint: collide.Circle(b.Position[0], b.Position[2], b.Half[0]),
		Step:      float32(s.settings.StepHeight), Floor: s.level.floor,
	}
	velocity.Y = b.Velocity[1]
	s.advance(probe, &m, row, b, a.mass, velocity, &a.footing)
	// What walls and neighbours let it do is its velocity.
	walked := b.at().Sub(vec.Of(b.Previous)).Sub(a.footing.carried)
	b.Velocity[0], b.Velocity[2] = walked.X/dt, walked.Z/dt
	if m.Grounded && (a.footing.carried != vec.V{} || a.footing.turned != 0) {
		s.followGround(b, a)
	}
	if a.clips != nil && a.clips.blends {
		a.followSpeed(b, moving)
	}
	if b.Flags&(FlagGrounded|FlagDead) == 0 && b.Position[1] < min(s.level.lowest, 0)-fallLimit {
		l.post(command{op: opFall, source: e})
	}
}

// followGround turns a character with what carries it. An NPC's home goes along too, or it would walk off.
func (s *movementSystem) followGround(b *Body, a *agent) {
	f := &a.footing
	b.Yaw, a.facing = turnBetween(0, b.Yaw+f.turned), turnBetween(0, a.facing+f.turned)
	b.Flags |= flagMoved
	if m := &s.blackboards.Values()[b.Data]; b.Flags&FlagPlayer == 0 && m.home.Add(f.carried).Sub(b.feet()).FlatLen() <= homeRadius {
		m.home = m.home.Add(f.carried)
	}
}

func (s *movementSystem) moveRigid(probe *collide.Probe, e ecs.Entity, row uint32, b *Body) {
	velocity := vec.Of(b.Velocity)
	if speed := velocity.FlatLen(); b.Flags&FlagGrounded != 0 && speed > 0 {
		kept := max(speed-friction*float32(s.settings.Gravity)*dt, 0) / speed
		velocity.X, velocity.Z = velocity.X*kept, velocity.Z*kept
	}
	m := collide.Mover{Footprint: b.footprint(), Step: rigidStep, Floor: -vec.Inf}
	if b.Kind == KindItem {
		m.Floor = s.level.floor
	}
	if b.Flags&FlagGrounded != 0 && velocity.FlatLenSq() > 0 {
		m.Step += velocity.FlatLen() * dt * s.level.maxSlope
	}
	body := s.physics.Get(e)
	before := b.Velocity
	s.advance(probe, &m, row, b, body.mass, velocity, &body.footing)
	wall := vec.V{X: m.WallX, Z: m.WallZ}.Unit()
	velocity = velocity.Sub(wall.Scale(min(velocity.Dot(wall), 0)))
	b.Velocity[0], b.Velocity[2] = velocity.X, velocity.Z
	if b.Velocity != before {
		b.Flags |= flagPosed
	}
}

// advance applies gravity, neighbours and the level to a body that wants a
// velocity. It writes the body's position and vertical velocity, and keeps its footing.
func (s *movementSystem) advance(probe *collide.Probe, m *collide.Mover, row uint32, b *Body, mass float32, velocity vec.V, f *footing) {
	m.Feet, m.Height = b.Position[1]-b.Half[1], 2*b.Half[1]
	m.Filter, m.Grounded, m.Slope = b.filter(), b.Flags&FlagGrounded != 0, f.slope
	delta := velocity.Scale(dt)
	falls := b.Flags&FlagGravity != 0
	if falls {
		before := velocity.Y
		velocity.Y = vec.Clamp(before-float32(s.settings.Gravity)*dt, -terminalSpeed, maxSpeed)
		delta.Y = (before + velocity.Y) / 2 * dt
	}
	floor := m.Floor
	turn := row/32 + s.now // in runs of rows, which the branch predictor can follow
	alone := b.Kind == KindCharacter && b.Flags&(FlagPlayer|flagCrowded|flagKnocked|flagRestless) == 0
	if b.Flags&FlagSolid != 0 && (!alone || turn%lookInterval == 0) {
		delta = s.separate(m, row, b, mass, delta)
	}
	disturbed := s.nearMover(m, f, delta)
	if disturbed && (m.Grounded || f.ground != 0) {
		s.ride(probe, m, f)
	} else if disturbed {
		delta = delta.Add(f.carried.Flat())
	}
	if b.Flags&flagRestless == 0 && !s.level.changed && !disturbed && m.Floor == floor && (m.Grounded && delta.Y <= 0 || delta.Y == 0) {
		if delta.X == 0 && delta.Z == 0 {
			b.Velocity[1] = 0
			return
		}
		if f.free -= delta.FlatLen(); f.free > 0 {
			b.Position[0], b.Position[2] = m.X+delta.X, m.Z+delta.Z
			b.Flags |= flagMoved
			return
		}
	}
	if f.squeezed = f.squeezed && disturbed; f.squeezed {
		probe.Moving, f.carried = nil, vec.V{}
	}
	probe.Move(m, delta)
	probe.Moving = s.level.moving
	// Where the last look found no room, such as on rough ground, looking is rare.
	wasFree := f.free > -delta.FlatLen()+1e-4
	if f.free = 0; b.Kind == KindCharacter && m.Grounded && m.Floor == floor && !disturbed && (wasFree || turn%8 == 0) {
		if room := probe.Clearance(m, clearanceRange); room > 3*delta.FlatLen() {
			f.free = room
		}
	}
	if f.slope, f.ground = m.Slope, 0; m.Under != nil {
		f.ground = ecs.Entity(m.Under.Owner)
	}
	if f.jumping && velocity.Y > 0 {
		m.Grounded = false // rising ground does not end a jump
	}
	if m.Grounded || m.HitCeiling {
		velocity.Y = 0
	}
	b.Velocity[1] = velocity.Y
	b.Position = vec.V{X: m.X, Y: m.Feet + b.Half[1], Z: m.Z}.Array()
	b.set(FlagGrounded, m.Grounded && falls)
	// What stands on another body must notice when that goes.
	b.set(flagRestless, m.Floor != floor || m.WallX != 0 || m.WallZ != 0)
	if b.Position != b.Previous {
		b.Flags |= flagMoved
	}
}

// separate adds the pushes of neighbours to a body's motion, and raises its floor
// to the top of any that it stands on.
func (s *movementSystem) separate(m *collide.Mover, row uint32, b *Body, mass float32, delta vec.V) vec.V {
	at, radius, half := b.at(), b.radius(), b.Half[1]
	isCharacter := b.Kind == KindCharacter
	travel := delta.FlatLen()
	var push vec.V
	cursor, seen := s.crowd.Near(at, radius+personalSpace+travel), 0
	for run := cursor.Next(); run != nil && seen < maxNeighbours; run = cursor.Next() {
		run = run[:min(len(run), maxNeighbours)]
		for i := range run {
			other := &run[i]
			dx, dz := at.X-other.Position.X, at.Z-other.Position.Z
			reach := radius + other.Radius + personalSpace + travel
			if dx*dx+dz*dz >= reach*reach || other.Row == row || Flags(other.Flags)&FlagSolid == 0 ||
				b.Layers&other.Mask == 0 || other.Layers&b.Mask == 0 {
				continue
			}
			seen++
			if !isCharacter || Kind(other.Kind) != KindCharacter {
				push = push.Add(s.contact(m, row, mass, other, delta))
			} else if vec.Abs(at.Y-other.Position.Y) < half+other.HalfHeight {
				push = push.Add(repulsion(row, b, other, delta))
			}
		}
	}
	b.set(flagCrowded, seen > 0)
	if length := push.FlatLen(); length > radius/2+travel {
		push = push.Scale((radius/2 + travel) / length)
	}
	return delta.Add(push)
}

// repulsion is the push that keeps one character off another.
func repulsion(row uint32, b *Body, other *broad.Entry, delta vec.V) vec.V {
	away := b.at().Sub(other.Position).Flat()
	distance := away.FlatLen()
	overlap := b.Half[0] + other.Radius + personalSpace - distance
	if overlap <= 1e-3 {
		return vec.V{}
	}
	if distance < 1e-4 { // on one spot: each takes a direction of its own
		return vec.Heading(float32(row) * 2.4).Scale(overlap / 4)
	}
	away = away.Scale(1 / distance)
	push := away.Scale(overlap * 0.4)
	if closing := -delta.Dot(away); closing > 0 {
		push = push.Add(away.Scale(closing * min(overlap/personalSpace, 1) * 0.8))
		if b.Flags&FlagPlayer == 0 { // step round it, on the side already favoured
			side := vec.V{X: away.Z, Z: -away.X}
			if side.Dot(delta) < -0.1*closing {
				side = side.Scale(-1)
			}
			push = push.Add(side.Scale(closing * 0.7))
		}
	}
	return push
}

// contact is the push on a mover from a neighbour when either is a box.
func (s *movementSystem) contact(m *collide.Mover, row uint32, mass float32, other *broad.Entry, delta vec.V) vec.V {
	shape := collide.Circle(other.Position.X, other.Position.Z, other.Radius)
	var otherMass float32
	if body := &s.bodies.Values()[other.Row]; Kind(other.Kind) == KindCharacter {
		otherMass = s.agents.Values()[body.Data].mass
	} else { // a box keeps its size and yaw while it moves
		heading := vec.Heading(body.Yaw)
		shape.HalfX, shape.HalfZ, shape.Cos, shape.Sin, shape.Round = body.Half[0], body.Half[2], heading.Z, heading.X, false
		otherMass = s.physics.Get(s.bodies.Entities()[other.Row]).mass
	}
	moved := m.Footprint
	moved.X, moved.Z = m.X+delta.X, m.Z+delta.Z
	nx, nz, depth := moved.Against(&shape)
	top, bottom := other.Position.Y+other.HalfHeight, other.Position.Y-other.HalfHeight
	sunk, risen := top-m.Feet, m.Feet+m.Height-bottom
	switch {
	case depth <= 2e-3:
	case sunk < risen && sunk <= max(m.Step, min(depth, m.Height/2)):
		m.Floor = max(m.Floor, top)
	case risen > max(rigidStep, min(depth, other.HalfHeight)) && (Kind(other.Kind) != KindCharacter || risen > float32(s.settings.StepHeight)):
		if m.X == shape.X && m.Z == shape.Z && row < other.Row {
			nx, nz = -nx, -nz
		}
		share := otherMass / (mass + otherMass)
		m.WallX, m.WallZ = m.WallX+nx*depth, m.WallZ+nz*depth
		return vec.V{X: nx, Z: nz}.Scale(depth * share)
	}
	return vec.V{}
}

// moveShot sweeps a projectile, so that no speed takes it through a wall.
func (s *movementSystem) moveShot(l *lane, probe *collide.Probe, e ecs.Entity, b *Body) {
	data := &s.shots.Values()[b.Data]
	if b.Flags&FlagGravity != 0 {
		b.Velocity[1] = max(b.Velocity[1]-float32(s.settings.Gravity)*dt, -terminalSpeed)
	}
	from, delta, size := b.at(), vec.Of(b.Velocity).Scale(dt), min(b.Half[0], b.Half[1], b.Half[2])
	fraction, wall := probe.Cast(from, from.Add(delta), b.filter())
	var victim ecs.Entity
	cursor := s.crowd.Near(from.Add(delta.Scale(0.5)), delta.FlatLen()/2+size)
	for run := cursor.Next(); run != nil; run = cursor.Next() {
		for i := range run {
			other := &run[i]
			if Flags(other.Flags)&FlagSolid == 0 || data.faction != 0 && other.Faction == data.faction ||
				!b.filter().Meets(collide.Filter{Layers: other.Layers, Mask: other.Mask}) {
				continue
			}
			box := collide.Circle(other.Position.X, other.Position.Z, 0.8*other.Radius+size)
			at := box.Cast(other.Position.Y-other.HalfHeight-size, other.Position.Y+other.HalfHeight+size, from, delta)
			if hit := s.bodies.Entities()[other.Row]; at < fraction && hit != data.owner {
				fraction, victim = at, hit
			}
		}
	}
	b.Position = from.Add(delta.Scale(fraction)).Array()
	b.Flags |= flagMoved
	if victim != 0 {
		l.post(command{op: opDamage, source: data.owner, target: victim, amount: data.damage, vector: delta.Unit().Scale(data.knockback)})
	}
	if data.left = max(data.left, 1) - 1; victim != 0 || wall != nil || data.left == 0 {
		l.post(command{op: opDestroy, target: e})
	}
}

// settle lifts the bodies that have just become active out of the ground.
func (s *movementSystem) settle() {
	probe, floor := s.level.probe(&s.level.scratch), s.level.floor
	for _, e := range s.tiers.unsettled {
		b := s.bodies.Get(e)
		if b == nil || b.Flags&FlagMoves == 0 || b.Kind == KindProjectile {
			continue
		}
		f, feet := b.footprint(), b.feet().Y
		probe.Column(f, b.filter())
		ground, found := probe.Ground(f, b.Position[1]+b.Half[1]/2)
		if !found {
			if y, buried := probe.GroundAbove(f, feet); buried {
				ground.Y, found = y, true
			}
		}
		if ground.Y > feet {
			b.Position[1] = ground.Y + b.Half[1]
			b.Flags |= flagMoved
		}
		b.Flags |= flagRestless
		// What it starts on carries it from the first tick.
		if f := s.footingOf(e, b); f != nil && found && ground.Y > feet-rigidStep && b.Flags&FlagGravity != 0 {
			f.ground = ecs.Entity(ground.Owner)
		}
		if b.Kind != KindCharacter || b.Flags&FlagGravity == 0 {
			continue
		}
		if a := &s.agents.Values()[b.Data]; !a.settled {
			a.settled = true
			if lowest := min(0, feet, s.level.lowest); !found && (floor == -vec.Inf || lowest < floor) {
				floor = lowest
			}
		}
	}
	s.tiers.unsettled = s.tiers.unsettled[:0]
	if floor != s.level.floor {
		s.level.floor = floor
		s.level.rebuildGrid()
	}
}
