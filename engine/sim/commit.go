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
	s.level.finishMotion()
	s.applyEdits()
	s.triggers.fire()
	s.control.act()
	for _, set := range s.lanes {
		for i := range set {
			s.execute(set[i].commands)
			set[i].commands = set[i].commands[:0]
		}
	}
	slices.SortFunc(s.bus.commands, compareCommands)
	s.execute(s.bus.commands)
	s.bus.commands = s.bus.commands[:0]
	s.combat.expireKnockbacks()
	s.runTimers()
	for _, e := range s.toDestroy {
		s.destroy(e)
	}
	s.toDestroy = s.toDestroy[:0]
	s.spawners.run()
	s.inventory.showBags()
	s.tiers.derive()
	s.forgetEdits()
}

func (s *Sim) execute(commands []command) {
	for i := range commands {
		switch c := &commands[i]; c.op {
		case opDamage:
			s.combat.damage(c.source, c.target, c.amount, c.vector)
		case opShoot:
			s.combat.shoot(c.source, c.vector)
		case opAlert:
			s.combat.alert(c.source, c.target, c.amount)
		case opSend:
			s.behaviors.deliver(c.target, Message{MessageKind(c.serial), c.source})
		case opBehave:
			s.behaviors.setBehavior(c.source, behaviorType(c.serial), c.target)
		case opTeleport:
			s.teleport(c.target, c.vector)
		case opEnable:
			s.setEnabled(c.target, c.serial != 0)
		case opDestroy:
			s.toDestroy = append(s.toDestroy, c.target)
		case opPath:
			s.paths.requestPath(pathRequest{c.source, c.serial, c.casual})
		case opFall:
			s.fellOut(c.source)
		case opWarn:
			s.behaviors.report(c.source, c.problem)
		}
	}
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
	s.tiers.unlist(row)
	b := &s.bodies.Values()[row]
	b.Position, b.Velocity[1] = feet.Up(b.Half[1]).Array(), 0
	b.set(FlagGrounded, false)
	if b.Kind == KindCharacter {
		a := &s.agents.Values()[b.Data]
		a.halt()
		a.footing = footing{}
	}
	if b.Flags&FlagPlayer != 0 {
		s.tiers.due = s.now
	}
	s.tiers.setTier(row, s.tiers.tierOf(b))
	s.tiers.list(row)
	s.publisher.showPlace(uint32(row), &parentCache{})
}

func (s *Sim) fellOut(e ecs.Entity) {
	b := s.bodies.Get(e)
	switch {
	case b == nil:
	case b.Flags&FlagPlayer != 0:
		s.notify(e, "You fell")
		s.teleport(e, s.blackboards.Values()[b.Data].home)
	default:
		s.warn(e, "fell out of the level and died")
		s.authored.characters.Mut(e).Health = 0
		s.combat.die(e, b, 0)
	}
}
