package sim

import (
	"slices"

	"github.com/diorama-editor/diorama/engine/sim/internal/vec"
)

const (
	tierInterval    = 60 // ticks between refreshes
	backgroundTicks = 6
	regionSize      = 64 // metres
)

type region [2]int32

func regionOf(p vec.V) region {
	return region{vec.Floor(vec.Clamp(p.X, -1e9, 1e9) / regionSize), vec.Floor(vec.Clamp(p.Z, -1e9, 1e9) / regionSize)}
}

// lists holds the row of every body in exactly one tier's list.
type lists struct {
	active, background []uint32
	// Hibernated bodies do not move, so they are filed by region and a refresh
	// looks only at those near the player.
	hibernated map[region]*[]uint32
	counts     [bodyKinds][tierCount]int
	total      int

	// Derived from active whenever stale is set.
	stale                       bool
	colliding, detectors, areas []uint32
	thinkers                    []thinker

	changing []uint32
}

// thinker is an active character's rows.
type thinker struct{ body, agent uint32 }

func (l *lists) of(b *Body) *[]uint32 {
	switch b.Tier {
	case Active:
		l.stale = true
		return &l.active
	case Background:
		return &l.background
	}
	key := regionOf(b.at())
	list := l.hibernated[key]
	if list == nil {
		list = new([]uint32)
		l.hibernated[key] = list
	}
	return list
}

// near visits the lists of the hibernated bodies that may be within a radius,
// in no lasting order.
func (l *lists) near(at vec.V, radius float32, visit func([]uint32)) {
	reach := vec.V{X: radius, Z: radius}
	lo, hi := regionOf(at.Sub(reach)), regionOf(at.Add(reach))
	if int64(hi[0]-lo[0]+1)*int64(hi[1]-lo[1]+1) > int64(len(l.hibernated)) {
		for _, list := range l.hibernated {
			visit(*list)
		}
		return
	}
	for z := lo[1]; z <= hi[1]; z++ {
		for x := lo[0]; x <= hi[0]; x++ {
			if list := l.hibernated[region{x, z}]; list != nil {
				visit(*list)
			}
		}
	}
}

func (s *Sim) list(row int) {
	b := &s.bodies.Values()[row]
	list := s.lists.of(b)
	s.anchors.Values()[row].place = uint32(len(*list))
	*list = append(*list, uint32(row))
	s.lists.counts[b.Kind][b.Tier]++
	s.lists.total++
}

func (s *Sim) unlist(row int) {
	b, anchors := &s.bodies.Values()[row], s.anchors.Values()
	list := s.lists.of(b)
	place, last := anchors[row].place, (*list)[len(*list)-1]
	(*list)[place], anchors[last].place = last, place
	*list = (*list)[:len(*list)-1]
	s.lists.counts[b.Kind][b.Tier]--
	s.lists.total--
}

// release takes away the body in a row, keeping the lists right.
func (s *Sim) release(row int) {
	s.unlist(row)
	if last := s.bodies.Len() - 1; last != row {
		(*s.lists.of(&s.bodies.Values()[last]))[s.anchors.Values()[last].place] = uint32(row)
	}
	s.crowdStale = true
	s.removeBody(s.bodies.Entities()[row])
}

// relist rebuilds every index after entities were destroyed by other code.
func (s *Sim) relist() {
	s.renumber()
	s.crowdStale = true
	l := &s.lists
	l.active, l.background, l.total, l.stale = l.active[:0], l.background[:0], 0, true
	clear(l.counts[:])
	for _, list := range l.hibernated {
		*list = (*list)[:0]
	}
	for row := range s.bodies.Len() {
		s.list(row)
	}
}

// tierAt is the tier of a body that is not the player.
func (s *Sim) tierAt(p vec.V) Tier {
	switch d := float64(p.Sub(s.focus).FlatLenSq()); {
	case !s.focused || d <= s.settings.ActiveRadius*s.settings.ActiveRadius:
		return Active
	case d <= s.settings.BackgroundRadius*s.settings.BackgroundRadius:
		return Background
	}
	return Hibernated
}

func (s *Sim) tierOf(b *Body) Tier {
	if b.Flags&FlagPlayer != 0 {
		return Active
	}
	return s.tierAt(b.at())
}

// findFocus puts the tiers' centre on the player, else on a camera.
func (s *Sim) findFocus() {
	if b := s.bodies.Get(s.player); b != nil {
		s.focus, s.focused = b.at(), true
	} else if camera := s.Camera(); camera != 0 {
		s.focus, s.focused = s.local(s.world.Matrix(camera).Translation()), true
	} else {
		s.focused = false
	}
}

func (s *Sim) refreshTiers() {
	s.findFocus()
	s.tiersDue = s.now + tierInterval
	l, bodies := &s.lists, s.bodies.Values()
	l.changing = l.changing[:0]
	check := func(rows []uint32) {
		for _, row := range rows {
			if b := &bodies[row]; s.tierOf(b) != b.Tier {
				l.changing = append(l.changing, row)
			}
		}
	}
	check(l.active)
	check(l.background)
	reach := vec.Inf
	if s.focused {
		reach = float32(max(s.settings.ActiveRadius, s.settings.BackgroundRadius))
	}
	l.near(s.focus, reach, check)
	slices.Sort(l.changing)
	for _, row := range l.changing {
		s.unlist(int(row))
		s.setTier(int(row), s.tierOf(&bodies[row]))
		s.list(int(row))
	}
	if l.stale {
		// Row order is memory order, which the systems' prefetching depends on.
		slices.Sort(l.active)
		for i, row := range l.active {
			s.anchors.Values()[row].place = uint32(i)
		}
	}
	s.routes.Grow(max(l.counts[KindCharacter][Active]-s.routes.Len(), 0))
}

// setTier changes the tier of a body that is outside the lists.
func (s *Sim) setTier(row int, tier Tier) {
	b, e := &s.bodies.Values()[row], s.bodies.Entities()[row]
	was := b.Tier
	b.Tier, b.Previous = tier, b.Position
	switch {
	case tier == Active:
		s.unsettled = append(s.unsettled, e)
	case was == Active && b.Kind == KindProjectile:
		s.doomed = append(s.doomed, e)
	}
	if b.Kind == KindCharacter {
		a := &s.agents.Values()[b.Data]
		if tier == Hibernated {
			a.halt()
			s.routes.Remove(e)
		}
		if tier == Active || was == Active {
			s.showPose(b, a)
		}
	}
}

// derive rebuilds the lists that follow from the active one.
func (s *Sim) derive() {
	l, bodies := &s.lists, s.bodies.Values()
	if !l.stale {
		return
	}
	l.stale = false
	l.colliding, l.detectors, l.areas, l.thinkers = l.colliding[:0], l.detectors[:0], l.areas[:0], l.thinkers[:0]
	for _, row := range l.active {
		b := &bodies[row]
		if b.Flags&FlagSolid != 0 {
			l.colliding = append(l.colliding, row)
		}
		if b.Flags&flagArea != 0 {
			l.areas = append(l.areas, row)
		}
		if b.Flags&FlagDead == 0 && s.detected.includes(b) {
			l.detectors = append(l.detectors, row)
		}
		if b.Kind == KindCharacter && b.Flags&(FlagDead|FlagPlayer) == 0 {
			l.thinkers = append(l.thinkers, thinker{row, b.Data})
		}
	}
}

// backgroundShare is the part of the background list that moves in this tick.
func (s *Sim) backgroundShare() []uint32 {
	list, turn := s.lists.background, int(s.now%backgroundTicks)
	return list[len(list)*turn/backgroundTicks : len(list)*(turn+1)/backgroundTicks]
}
