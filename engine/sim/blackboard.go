package sim

import (
	"math"
	"slices"

	"github.com/google/uuid"

	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/engine/sim/internal/vec"
)

const (
	decisionInterval = 8 // ticks, at priority 0
	inboxSize        = 4
)

// behaviorType indexes behaviorNames.
type behaviorType uint8

const (
	noBehavior behaviorType = iota
	idle
	wander
	chase
	patrol
	flee
	follow
	guard
	attack
)

var behaviorNames = [...]string{"none", "idle", "wander", "chase", "patrol", "flee", "follow", "guard", "attack"}

// state is how far a behaviour has come.
type state uint8

const (
	resting state = iota
	roaming
	pursuing
	fleeing
	watching
	suspicious
	fighting
	returning
)

var stateNames = [...]string{"resting", "walking", "pursuing", "fleeing", "watching", "suspicious", "fighting", "returning"}

// behaviorConfig is a behaviour's configuration.
type behaviorConfig struct {
	kind                    behaviorType
	pause                   uint32
	radius, distance, sight float32
	target                  uuid.UUID
	waypoints               []uuid.UUID
}

// blackboard is a behaviour's state.
type blackboard struct {
	state    state
	unread   uint8
	waypoint uint32
	until    uint32 // the tick at which the state ends
	checked  uint32 // when it was at last
	alarm    float32
	homeYaw  float32
	home     vec.V
	last     vec.V
	random   random
	target   ecs.Entity // the behaviour's, as last found
	enemy    ecs.Entity
	inbox    [inboxSize]Message
}

// MessageKind says what a [Message] means.
type MessageKind uint8

// The kinds of message.
const (
	MessageAlert MessageKind = iota // an ally has seen an enemy
	MessageHurt                     // the receiver was hit
)

// Message tells a character about another. Guards and attackers go after the
// subject; those that idle, wander or flee run from it.
type Message struct {
	Kind    MessageKind
	Subject ecs.Entity
}

// deliver puts a message in an inbox, over the oldest when it is full.
func (s *behaviorSystem) deliver(to ecs.Entity, message Message) {
	row := s.blackboards.Row(to)
	if row < 0 {
		return
	}
	m := &s.blackboards.Values()[row]
	if m.unread == inboxSize {
		m.unread = uint8(copy(m.inbox[:], m.inbox[1:]))
	}
	m.inbox[m.unread] = message
	m.unread++
	s.agents.Values()[row].decideAt = 0
}

func (s *behaviorSystem) configureBehavior(e ecs.Entity, b *Body, fresh, displaced bool) {
	a, p, m := &s.agents.Values()[b.Data], &s.behaviorConfigs.Values()[b.Data], &s.blackboards.Values()[b.Data]
	was := *p
	*p = behaviorConfig{}
	if c := s.authored.behaviors.Get(e); c != nil && b.Flags&FlagPlayer == 0 {
		*p = behaviorConfig{
			kind:  behaviorType(max(slices.Index(behaviorNames[:], c.Type), 0)),
			pause: ticks(c.Pause), radius: float32(c.Radius), distance: float32(c.Distance), sight: float32(c.Sight),
			target: c.Target, waypoints: c.Waypoints,
		}
	}
	switch {
	case fresh:
		*m = blackboard{random: s.randomFor(e)}
		// A crowd's decisions are spread over ticks, in runs that share cache lines.
		a.decideAt = s.now + b.Data/32%a.interval
	case p.kind != was.kind || p.target != was.target:
		*m = blackboard{random: m.random}
		a.halt()
		a.decideAt, displaced = 0, true
	default:
		a.decideAt = min(a.decideAt, s.now+b.Data/32%a.interval)
	}
	if displaced {
		m.home, m.homeYaw = b.feet(), b.Yaw
	}
}

func (s *behaviorSystem) setBehavior(e ecs.Entity, kind behaviorType, target ecs.Entity) {
	b := s.bodies.Get(e)
	if b == nil || b.Kind != KindCharacter {
		return
	}
	behavior := defaultBehavior()
	if current := s.authored.behaviors.Get(e); current != nil {
		behavior = *current
	}
	behavior.Type, behavior.Target = behaviorNames[kind], s.world.ID(target)
	s.authored.behaviors.Set(e, behavior)
	s.configureBehavior(e, b, false, false)
}

func (s *behaviorSystem) faction(name string) uint16 {
	id, ok := s.factions[name]
	if !ok {
		id = uint16(min(len(s.factions), math.MaxUint16))
		s.factions[name] = id
	}
	return id
}

// hostile reports whether a guard or attacker of one faction fights another.
func hostile(own, other uint16) bool { return other != 0 && other != own }
