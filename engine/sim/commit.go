package sim

import (
	"slices"

	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/engine/sim/internal/vec"
)

// timer switches an entity on or off later.
type timer struct {
	due    uint32
	entity ecs.Entity
	enable bool
}

// commit makes every change that the tick's workers asked for.
func (s *Sim) commit() {
	s.level.changed = false
	s.applyEdits()
	s.fireTriggers()
	s.actForPlayer()
	for _, set := range s.lanes {
		for i := range set {
			s.execute(set[i].commands)
			set[i].commands = set[i].commands[:0]
		}
	}
	slices.SortFunc(s.bus.commands, compareCommands)
	s.execute(s.bus.commands)
	s.bus.commands = s.bus.commands[:0]
	s.expireKnockbacks()
	s.runTimers()
	for _, e := range s.doomed {
		s.destroy(e)
	}
	s.doomed = s.doomed[:0]
	s.runSpawners()
	s.showBags()
	s.derive()
	s.forgetEdits()
}

func (s *Sim) execute(commands []command) {
	for i := range commands {
		switch c := &commands[i]; c.op {
		case opDamage:
			s.damage(c.source, c.target, c.amount, c.vector)
		case opShoot:
			s.shoot(c.source, c.vector)
		case opAlert:
			s.alert(c.source, c.target, c.amount)
		case opSend:
			s.deliver(c.target, Message{MessageKind(c.serial), c.source})
		case opBehave:
			s.setBehavior(c.source, behaviorType(c.serial), c.target)
		case opTeleport:
			s.teleport(c.target, c.vector)
		case opEnable:
			s.setEnabled(c.target, c.serial != 0)
		case opDestroy:
			s.doomed = append(s.doomed, c.target)
		case opPath:
			s.requestPath(pathRequest{c.source, c.serial, c.casual})
		case opFall:
			s.fellOut(c.source)
		case opWarn:
			s.report(c.source, c.problem)
		}
	}
}

func (s *Sim) setBehavior(e ecs.Entity, kind behaviorType, target ecs.Entity) {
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

func (s *Sim) runTimers() {
	for i := 0; i < len(s.timers); {
		t := s.timers[i]
		if t.due > s.now {
			i++
			continue
		}
		s.timers[i] = s.timers[len(s.timers)-1]
		s.timers = s.timers[:len(s.timers)-1]
		if b := s.bodies.Get(t.entity); t.enable || b != nil && b.Flags&FlagDead != 0 { // unless it was revived
			s.setEnabled(t.entity, t.enable)
		}
	}
}

// teleport puts a moving body's feet at a point.
func (s *Sim) teleport(e ecs.Entity, feet vec.V) {
	row := s.bodies.Row(e)
	if row < 0 || s.bodies.Values()[row].Flags&FlagMoves == 0 || !(feet.Len() < maxDistance) {
		return
	}
	s.unlist(row)
	b := &s.bodies.Values()[row]
	b.Position, b.Velocity[1] = feet.Up(b.Half[1]).Array(), 0
	b.set(FlagGrounded, false)
	if b.Kind == KindCharacter {
		s.agents.Values()[b.Data].halt()
	}
	if b.Flags&FlagPlayer != 0 {
		s.tiersDue = s.now
	}
	s.setTier(row, s.tierOf(b))
	s.list(row)
	s.showPlace(uint32(row), &parentCache{})
}

func (s *Sim) fellOut(e ecs.Entity) {
	b := s.bodies.Get(e)
	switch {
	case b == nil:
	case b.Flags&FlagPlayer != 0:
		s.notify(e, "You fell")
		s.teleport(e, s.minds.Values()[b.Data].home)
	default:
		s.warn(e, "fell out of the level and died")
		s.authored.characters.Mut(e).Health = 0
		s.die(e, b, 0)
	}
}
