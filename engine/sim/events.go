package sim

import "github.com/diorama-editor/diorama/ecs"

// EventKind says what an [Event] reports.
type EventKind uint8

// The kinds of event.
const (
	EventEnter  EventKind = iota // Other entered the trigger Entity, whose tag is Text
	EventExit                    // Other left it, died, or was switched off or destroyed
	EventText                    // Text is for the player, from Entity
	EventDamage                  // Entity lost Amount of health to Other; healing is negative
	EventDeath                   // Entity was killed by Other, which may be zero
	EventGain                    // Entity got Amount of the item named Text from Other
	EventUse                     // Other, the player, used the trigger Entity, whose tag is Text
)

func (k EventKind) String() string {
	return [...]string{"enter", "exit", "text", "damage", "death", "gain", "use"}[k]
}

// Event is something that happened in a tick.
type Event struct {
	Kind          EventKind
	Entity, Other ecs.Entity
	Text          string
	Amount        float64
}

// Events lists what happened in the last tick. The slice is good until the next.
func (s *Sim) Events() []Event { return s.events }
