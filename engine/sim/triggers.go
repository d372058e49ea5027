package sim

import (
	"cmp"
	"slices"

	"github.com/google/uuid"

	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/engine/sim/internal/collide"
	"github.com/diorama-editor/diorama/engine/sim/internal/vec"
)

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

// delayedExit is an exit_action that waits for its tick.
type delayedExit struct {
	contact
	due uint32
}

// triggerSystem finds who is inside which trigger, and performs the triggers' actions.
type triggerSystem struct {
	*shared
	level *level
	tiers *tierSystem

	// The contacts of this tick and of the last are sorted.
	current, previous, arrivals []contact
	exits                       []contact
	delayed                     []delayedExit
	inReach                     []*collide.Shape
	// paces holds the authored speed of each animator that an action has changed.
	paces map[ecs.Entity]float64
}

func (s *triggerSystem) detect(l *lane, lo, hi int) {
	s.level.zoneProbe(&l.probe)
	for _, row := range s.tiers.detectors[lo:hi] {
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

// fire turns the difference between two ticks' contacts into events.
func (s *triggerSystem) fire() {
	s.previous, s.current = s.current, s.previous[:0]
	for i := range s.lanes[triggerLanes] {
		l := &s.lanes[triggerLanes][i]
		s.current, l.contacts = append(s.current, l.contacts...), l.contacts[:0]
	}
	slices.SortFunc(s.current, compareContacts)
	for _, old := range s.previous {
		if i, stays := slices.BinarySearchFunc(s.current, old, compareContacts); stays {
			s.current[i] = old
		} else if !old.silent {
			s.events = append(s.events, Event{Kind: EventExit, Entity: old.trigger, Other: old.visitor, Text: old.tag})
			s.exits = append(s.exits, old)
		}
	}
	for i, gone := range s.exits {
		s.exit(gone, i+1 < len(s.exits) && s.exits[i+1].trigger == gone.trigger)
	}
	s.exits = s.exits[:0]
	s.performExits()
	for i := range s.current {
		if _, stays := slices.BinarySearchFunc(s.previous, s.current[i], compareContacts); !stays {
			s.enter(&s.current[i])
		}
	}
	for _, arrival := range s.arrivals {
		if i, found := slices.BinarySearchFunc(s.current, arrival, compareContacts); !found {
			s.current = slices.Insert(s.current, i, arrival)
		}
	}
	s.arrivals = s.arrivals[:0]
}

func (s *triggerSystem) enter(c *contact) {
	var t Trigger
	if authored := s.authored.triggers.Get(c.trigger); authored != nil {
		t = *authored
	}
	v := s.volumes.Get(c.trigger)
	if c.tag, c.silent = t.Tag, v == nil || t.Once && v.fired; c.silent {
		return
	}
	v.fired = true
	s.delayed = slices.DeleteFunc(s.delayed, func(exit delayedExit) bool { return exit.trigger == c.trigger })
	s.events = append(s.events, Event{Kind: EventEnter, Entity: c.trigger, Other: c.visitor, Text: t.Tag})
	if t.Text != "" && c.visitor == s.player {
		s.notify(c.trigger, t.Text)
	}
	s.perform(t.Action, &t, c.trigger, c.visitor)
}

// exit waits for the last visitor, so that a door does not shut on the next in line.
// A trigger that was itself switched off has not been left.
func (s *triggerSystem) exit(gone contact, othersFollow bool) {
	authored := s.authored.triggers.Get(gone.trigger)
	if authored == nil || !s.volumes.Has(gone.trigger) {
		return
	}
	t, occupied := *authored, othersFollow
	first, _ := slices.BinarySearchFunc(s.current, contact{trigger: gone.trigger}, compareContacts)
	for _, c := range s.current[first:] {
		if c.trigger != gone.trigger || occupied {
			break
		}
		occupied = !c.silent && !t.Once
	}
	if !occupied || t.ExitAction == "teleport" {
		s.delayed = append(s.delayed, delayedExit{gone, s.now + ticks(t.ExitDelay)})
	}
}

func (s *triggerSystem) performExits() {
	s.delayed = slices.DeleteFunc(s.delayed, func(exit delayedExit) bool {
		if t := s.authored.triggers.Get(exit.trigger); exit.due <= s.now && t != nil {
			s.perform(t.ExitAction, new(*t), exit.trigger, exit.visitor)
		}
		return exit.due <= s.now
	})
}

// usable returns the nearest trigger with a use_action that the player is in, or has in reach and in sight.
func (s *triggerSystem) usable(player *Body) (found ecs.Entity) {
	reach, at, nearest := player.footprint(), player.at(), vec.Inf
	reach.HalfX, reach.HalfZ = reach.HalfX+interactGap, reach.HalfZ+interactGap
	height := player.Half[1] + 0.5
	s.inReach = s.level.zoneProbe(&s.level.scratch).Touching(s.inReach[:0], reach, at.Y-height, at.Y+height, player.filter())
	for _, shape := range s.inReach {
		e := ecs.Entity(shape.Owner)
		t := s.authored.triggers.Get(e)
		if t == nil || isNone(t.UseAction) || t.Once && s.volumes.Get(e).used || s.world.Contains(s.player, e) {
			continue
		}
		point := shape.Nearest(at)
		free, wall := s.level.probe(&s.level.scratch).Cast(at, point, player.filter())
		distance := point.Sub(at).Len()
		inSight := wall == nil || (1-free)*distance < 2*touchMargin || s.world.Contains(e, ecs.Entity(wall.Owner))
		if inSight && distance < nearest {
			found, nearest = e, distance
		}
	}
	return found
}

func (s *triggerSystem) use(e ecs.Entity) {
	t := *s.authored.triggers.Get(e)
	s.volumes.Get(e).used = true
	s.events = append(s.events, Event{Kind: EventUse, Entity: e, Other: s.player, Text: t.Tag})
	s.perform(t.UseAction, &t, e, s.player)
}

func isNone(action string) bool { return action == "" || action == "none" }

func (s *triggerSystem) perform(action string, t *Trigger, trigger, visitor ecs.Entity) {
	target, found := s.world.Find(t.Target)
	animates := action != "teleport" && action != "enable" && action != "disable"
	if t.Target == uuid.Nil {
		target, found = trigger, animates
	}
	switch {
	case isNone(action):
	case !found:
		s.warn(trigger, "has no target to %s, so it does nothing", action)
	case animates:
		s.animate(action, trigger, target, t.Clip)
	case action == "teleport":
		s.world.UpdateTransforms()
		s.changes.teleport(visitor, s.level.grid.Drop(s.local(s.world.Matrix(target).Translation())))
		s.arriveQuietly(visitor)
	default:
		s.changes.setEnabled(target, action == "enable")
	}
}

// arriveQuietly notes a teleport, so that a pad at the far end does not send the
// visitor straight back.
func (s *triggerSystem) arriveQuietly(visitor ecs.Entity) {
	b := s.bodies.Get(visitor)
	if b == nil {
		return
	}
	probe := s.level.zoneProbe(&s.level.scratch)
	for _, shape := range probe.Touching(nil, b.footprint(), b.feet().Y, b.Position[1]+b.Half[1], b.filter()) {
		if t := s.authored.triggers.Get(ecs.Entity(shape.Owner)); t != nil && t.Action == "teleport" {
			s.arrivals = append(s.arrivals, contact{trigger: ecs.Entity(shape.Owner), visitor: visitor, silent: true})
		}
	}
}
