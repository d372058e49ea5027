package sim

import (
	"cmp"
	"slices"
	"sync"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/engine/sim/internal/collide"
	"github.com/diorama-editor/diorama/engine/sim/internal/vec"
)

type op uint8

const (
	opDamage op = iota
	opShoot
	opAlert
	opSend
	opBehave
	opTeleport
	opEnable
	opDestroy
	opPath
	opFall
	opWarn
)

// command is a change that a worker may not make itself.
type command struct {
	op             op
	problem        problem
	casual         bool
	serial         uint32
	source, target ecs.Entity
	amount         float32
	vector         vec.V
}

type problem uint8

const (
	missingTarget problem = iota
	deadTarget
	ownTarget
	missingWaypoint
	unreachableGoal
)

func (s *behaviorSystem) report(e ecs.Entity, p problem) {
	switch p {
	case missingTarget:
		s.warn(e, "has no target in the running scene, so it stands still")
	case deadTarget:
		s.warn(e, "has a dead target, so it stands still")
	case ownTarget:
		s.warn(e, "is its own target, so it stands still")
	case missingWaypoint:
		s.warn(e, "lacks a waypoint: list some, or set its target to their parent")
	case unreachableGoal:
		s.warn(e, "cannot reach its goal, so it goes as near as it can")
	}
}

// lane is the scratch memory and output of one batch of a system. Batches do
// not depend on the number of workers, so neither does the order of commands.
type lane struct {
	commands []command
	contacts []contact
	probe    collide.Probe
	shapes   []*collide.Shape
	_        [64]byte // keeps neighbouring lanes off each other's cache line
}

func (l *lane) post(c command) { l.commands = append(l.commands, c) }

// Bus takes changes from a game's systems, on any goroutine, and commits them
// at the end of the tick in an order that does not depend on who came first.
type Bus struct {
	mu       sync.Mutex
	commands []command
	origin   mgl64.Vec3
}

// Bus returns the simulation's command bus.
func (s *Sim) Bus() *Bus { return &s.bus }

func (b *Bus) post(c command) {
	if c.amount != c.amount || c.vector != c.vector { // NaN
		return
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	b.commands = append(b.commands, c)
}

// Damage hurts a character, less its armour, or heals it by a negative amount.
// The impulse, in N·s, knocks back a character or a rigid body. The source may be zero.
func (b *Bus) Damage(source, target ecs.Entity, amount float64, impulse mgl64.Vec3) {
	b.post(command{op: opDamage, source: source, target: target, amount: float32(amount), vector: narrow(impulse)})
}

// Shoot fires a character's projectile in a direction.
func (b *Bus) Shoot(shooter ecs.Entity, direction mgl64.Vec3) {
	b.post(command{op: opShoot, source: shooter, vector: narrow(direction)})
}

// Send puts a message in a character's inbox.
func (b *Bus) Send(to ecs.Entity, m Message) {
	b.post(command{op: opSend, source: m.Subject, target: to, serial: uint32(m.Kind)})
}

// SetBehavior gives a character another type of behaviour, such as "flee", and
// a target, which may be zero. It reports whether there is such a type.
func (b *Bus) SetBehavior(e ecs.Entity, behavior string, target ecs.Entity) bool {
	kind := slices.Index(behaviorNames[:], behavior)
	if kind > 0 {
		b.post(command{op: opBehave, source: e, target: target, serial: uint32(kind)})
	}
	return kind > 0
}

// Teleport puts a moving body's feet at a point of the world.
func (b *Bus) Teleport(e ecs.Entity, feet mgl64.Vec3) {
	b.post(command{op: opTeleport, target: e, vector: narrow(feet.Sub(b.origin))})
}

// SetEnabled switches an entity and its descendants on or off.
func (b *Bus) SetEnabled(e ecs.Entity, on bool) {
	c := command{op: opEnable, target: e}
	if on {
		c.serial = 1
	}
	b.post(c)
}

// Destroy removes an entity and its descendants. Twice is harmless.
func (b *Bus) Destroy(e ecs.Entity) { b.post(command{op: opDestroy, target: e}) }

func compareCommands(a, b command) int {
	return cmp.Or(
		cmp.Compare(a.op, b.op), cmp.Compare(a.source, b.source), cmp.Compare(a.target, b.target),
		cmp.Compare(a.serial, b.serial), cmp.Compare(a.amount, b.amount),
		cmp.Compare(a.vector.X, b.vector.X), cmp.Compare(a.vector.Y, b.vector.Y), cmp.Compare(a.vector.Z, b.vector.Z),
	)
}
