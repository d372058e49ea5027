package sim

import (
	"slices"

	"github.com/google/uuid"

	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/engine/sim/internal/vec"
)

const (
	thinkInterval = 8 // ticks, at priority 0
	inboxSize     = 4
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

// plan is a behaviour's configuration.
type plan struct {
	kind                    behaviorType
	pause                   uint32
	radius, distance, sight float32
	target                  uuid.UUID
	waypoints               []uuid.UUID
}

// mind is a behaviour's state.
type mind struct {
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
	target   ecs.Entity // the plan's, as last found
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
func (s *Sim) deliver(to ecs.Entity, message Message) {
	row := s.minds.Row(to)
	if row < 0 {
		return
	}
	m := &s.minds.Values()[row]
	if m.unread == inboxSize {
		m.unread = uint8(copy(m.inbox[:], m.inbox[1:]))
	}
	m.inbox[m.unread] = message
	m.unread++
	s.agents.Values()[row].thinkAt = 0
}

func (s *Sim) configureBehavior(e ecs.Entity, b *Body, fresh, displaced bool) {
	a, p, m := &s.agents.Values()[b.Data], &s.plans.Values()[b.Data], &s.minds.Values()[b.Data]
	was := *p
	*p = plan{}
	if c := s.authored.behaviors.Get(e); c != nil && b.Flags&FlagPlayer == 0 {
		*p = plan{
			kind:  behaviorType(max(slices.Index(behaviorNames[:], c.Type), 0)),
			pause: ticks(c.Pause), radius: float32(c.Radius), distance: float32(c.Distance), sight: float32(c.Sight),
			target: c.Target, waypoints: c.Waypoints,
		}
	}
	switch {
	case fresh:
		*m = mind{random: s.randomFor(e)}
		// A crowd's thoughts are spread over ticks, in runs that share cache lines.
		a.thinkAt = s.now + b.Data/32%a.interval
	case p.kind != was.kind || p.target != was.target:
		*m = mind{random: m.random}
		a.halt()
		a.thinkAt, displaced = 0, true
	default:
		a.thinkAt = min(a.thinkAt, s.now+b.Data/32%a.interval)
	}
	if displaced {
		m.home, m.homeYaw = b.feet(), b.Yaw
	}
}
