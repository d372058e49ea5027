package sim

import (
	"cmp"
	"slices"

	"github.com/google/uuid"

	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/engine/sim/internal/vec"
)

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
)

func (k EventKind) String() string {
	return [...]string{"enter", "exit", "text", "damage", "death", "gain"}[k]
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

func (s *Sim) notify(from ecs.Entity, text string) {
	s.events = append(s.events, Event{Kind: EventText, Entity: from, Other: s.player, Text: text})
}

// detection is who sets off a trigger. Each value includes those before it.
type detection uint8

const (
	detectsNobody detection = iota
	detectsPlayer
	detectsCharacters
	detectsBodies
)

// detectionOf takes nil for a collider that is a trigger and no more.
func detectionOf(t *Trigger) detection {
	switch {
	case t == nil || t.Detects == "player":
		return detectsPlayer
	case t.Detects == "characters":
		return detectsCharacters
	}
	return detectsBodies
}

func (d detection) includes(b *Body) bool {
	switch {
	case b.Flags&FlagPlayer != 0:
		return d >= detectsPlayer
	case b.Kind == KindCharacter:
		return d >= detectsCharacters
	}
	return d == detectsBodies && b.Flags&FlagMoves != 0 && b.Kind != KindProjectile
}

// contact is a visitor inside a trigger.
type contact struct {
	trigger, visitor ecs.Entity
	tag              string
	silent           bool // the trigger had already fired its once
}

func compareContacts(a, b contact) int {
	return cmp.Or(cmp.Compare(a.trigger, b.trigger), cmp.Compare(a.visitor, b.visitor))
}

// contacts holds those of this tick and the last, sorted.
type contacts struct{ current, previous, arrivals []contact }

func (s *Sim) detect(l *lane, lo, hi int) {
	l.probe.World = s.level.volumes
	for _, row := range s.lists.detectors[lo:hi] {
		b, visitor := &s.bodies.Values()[row], s.bodies.Entities()[row]
		f, from := b.footprint(), vec.Of(b.Previous)
		// A fast body is tried along its way, or it could jump a thin trigger.
		way := b.at().Sub(from)
		samples := 1 + int(min(way.Len()/(2*min(b.Half[0], b.Half[1], b.Half[2])), 64))
		l.shapes = l.shapes[:0]
		for i := 1; i <= samples; i++ {
			at := from.Add(way.Scale(float32(i) / float32(samples)))
			f.X, f.Z = at.X, at.Z
			l.shapes = l.probe.Touching(l.shapes, f, at.Y-b.Half[1], at.Y+b.Half[1], b.filter())
		}
		for _, shape := range l.shapes {
			trigger := ecs.Entity(shape.Owner)
			if detectionOf(s.authored.triggers.Get(trigger)).includes(b) && !s.world.Contains(visitor, trigger) {
				l.contacts = append(l.contacts, contact{trigger: trigger, visitor: visitor})
			}
		}
	}
}

// fireTriggers turns the difference between two ticks' contacts into events.
func (s *Sim) fireTriggers() {
	c := &s.contacts
	c.previous, c.current = c.current, c.previous[:0]
	for i := range s.lanes[triggerLanes] {
		l := &s.lanes[triggerLanes][i]
		c.current, l.contacts = append(c.current, l.contacts...), l.contacts[:0]
	}
	slices.SortFunc(c.current, compareContacts)
	for _, old := range c.previous {
		if i, stays := slices.BinarySearchFunc(c.current, old, compareContacts); stays {
			c.current[i] = old
		} else if !old.silent {
			s.events = append(s.events, Event{Kind: EventExit, Entity: old.trigger, Other: old.visitor, Text: old.tag})
		}
	}
	for i := range c.current {
		if _, stays := slices.BinarySearchFunc(c.previous, c.current[i], compareContacts); !stays {
			s.enter(&c.current[i])
		}
	}
	for _, arrival := range c.arrivals {
		if i, found := slices.BinarySearchFunc(c.current, arrival, compareContacts); !found {
			c.current = slices.Insert(c.current, i, arrival)
		}
	}
	c.arrivals = c.arrivals[:0]
}

func (s *Sim) enter(c *contact) {
	var t Trigger
	if authored := s.authored.triggers.Get(c.trigger); authored != nil {
		t = *authored
	}
	v := s.volumes.Get(c.trigger)
	if c.tag, c.silent = t.Tag, v == nil || t.Once && v.fired; c.silent {
		return
	}
	v.fired = true
	s.events = append(s.events, Event{Kind: EventEnter, Entity: c.trigger, Other: c.visitor, Text: t.Tag})
	if t.Text != "" && c.visitor == s.player {
		s.notify(c.trigger, t.Text)
	}
	if t.Action == "" || t.Action == "none" {
		return
	}
	target, found := s.world.Find(t.Target)
	switch {
	case !found || t.Target == uuid.Nil:
		s.warn(c.trigger, "has no target to %s, so it does nothing", t.Action)
	case t.Action == "teleport":
		s.world.UpdateTransforms()
		s.teleport(c.visitor, s.level.grid.Drop(s.local(s.world.Matrix(target).Translation())))
		s.arriveQuietly(c.visitor)
	default:
		s.setEnabled(target, t.Action == "enable")
	}
}

// arriveQuietly notes a teleport, so that a pad at the far end does not send the
// visitor straight back.
func (s *Sim) arriveQuietly(visitor ecs.Entity) {
	b := s.bodies.Get(visitor)
	if b == nil {
		return
	}
	probe := &s.level.probe
	probe.World = s.level.volumes
	for _, shape := range probe.Touching(nil, b.footprint(), b.feet().Y, b.Position[1]+b.Half[1], b.filter()) {
		if t := s.authored.triggers.Get(ecs.Entity(shape.Owner)); t != nil && t.Action == "teleport" {
			s.contacts.arrivals = append(s.contacts.arrivals, contact{trigger: ecs.Entity(shape.Owner), visitor: visitor, silent: true})
		}
	}
}
