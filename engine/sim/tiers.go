package sim

import (
	"slices"

	"github.com/diorama-editor/diorama/ecs"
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

// tierSystem keeps the row of every body in exactly one tier's list.
type tierSystem struct {
	*shared
	poses *poseSystem

	focus   vec.V
	focused bool
	due     uint32 // the tick of the next refresh

	active, background []uint32
	// Hibernated bodies do not move, so they are filed by region and a refresh
	// looks only at those near the player.
	hibernated map[region]*[]uint32
	counts     [bodyKinds][tierCount]int
	total      int
	renumbered bool         // rows have changed hands since the crowd was sorted
	unsettled  []ecs.Entity // became active and must be put on the ground
	detected   detection    // the most that any trigger looks out for

	// Derived from active whenever stale is set.
	stale                       bool
	colliding, detectors, areas []uint32
	npcs                        []npc

	changing []uint32
}

// npc is an active NPC's rows.
type npc struct{ body, agent uint32 }

func (s *tierSystem) of(b *Body) *[]uint32 {
	switch b.Tier {
	case Active:
		s.stale = true
		return &s.active
	case Background:
		return &s.background
	}
	key := regionOf(b.at())
	list := s.hibernated[key]
	if list == nil {
		list = new([]uint32)
		s.hibernated[key] = list
	}
	return list
}

// near visits the lists of the hibernated bodies that may be within a radius,
// in no lasting order.
func (s *tierSystem) near(at vec.V, radius float32, visit func([]uint32)) {
	reach := vec.V{X: radius, Z: radius}
	lo, hi := regionOf(at.Sub(reach)), regionOf(at.Add(reach))
	if int64(hi[0]-lo[0]+1)*int64(hi[1]-lo[1]+1) > int64(len(s.hibernated)) {
		for _, list := range s.hibernated {
			visit(*list)
		}
		return
	}
	for z := lo[1]; z <= hi[1]; z++ {
		for x := lo[0]; x <= hi[0]; x++ {
			if list := s.hibernated[region{x, z}]; list != nil {
				visit(*list)
			}
		}
	}
}

func (s *tierSystem) list(row int) {
	b := &s.bodies.Values()[row]
	list := s.of(b)
	s.anchors.Values()[row].place = uint32(len(*list))
	*list = append(*list, uint32(row))
	s.counts[b.Kind][b.Tier]++
	s.total++
}

func (s *tierSystem) unlist(row int) {
	b, anchors := &s.bodies.Values()[row], s.anchors.Values()
	list := s.of(b)
	place, last := anchors[row].place, (*list)[len(*list)-1]
	(*list)[place], anchors[last].place = last, place
	*list = (*list)[:len(*list)-1]
	s.counts[b.Kind][b.Tier]--
	s.total--
}

// release takes away the body in a row, keeping the lists right.
func (s *tierSystem) release(row int) {
	s.unlist(row)
	if last := s.bodies.Len() - 1; last != row {
		(*s.of(&s.bodies.Values()[last]))[s.anchors.Values()[last].place] = uint32(row)
	}
	s.renumbered = true
	s.removeBody(s.bodies.Entities()[row])
}

// relist rebuilds every index after entities were destroyed by other code.
func (s *tierSystem) relist() {
	s.renumber()
	s.renumbered = true
	s.active, s.background, s.total, s.stale = s.active[:0], s.background[:0], 0, true
	clear(s.counts[:])
	for _, list := range s.hibernated {
		*list = (*list)[:0]
	}
	for row := range s.bodies.Len() {
		s.list(row)
	}
}

// tierAt is the tier of a body that is not the player.
func (s *tierSystem) tierAt(p vec.V) Tier {
	switch d := float64(p.Sub(s.focus).FlatLenSq()); {
	case !s.focused || d <= s.settings.ActiveRadius*s.settings.ActiveRadius:
		return Active
	case d <= s.settings.BackgroundRadius*s.settings.BackgroundRadius:
		return Background
	}
	return Hibernated
}

func (s *tierSystem) tierOf(b *Body) Tier {
	if b.Flags&FlagPlayer != 0 {
		return Active
	}
	return s.tierAt(b.at())
}

// findFocus puts the tiers' centre on the player, else on a camera.
func (s *tierSystem) findFocus() {
	if b := s.bodies.Get(s.player); b != nil {
		s.focus, s.focused = b.at(), true
	} else if camera := s.camera(); camera != 0 {
		s.focus, s.focused = s.local(s.world.Matrix(camera).Translation()), true
	} else {
		s.focused = false
	}
}

func (s *tierSystem) refresh() {
	s.findFocus()
	s.due = s.now + tierInterval
	bodies := s.bodies.Values()
	s.changing = s.changing[:0]
	check := func(rows []uint32) {
		for _, row := range rows {
			if b := &bodies[row]; s.tierOf(b) != b.Tier {
				s.changing = append(s.changing, row)
			}
		}
	}
	check(s.active)
	check(s.background)
	reach := vec.Inf
	if s.focused {
		reach = float32(max(s.settings.ActiveRadius, s.settings.BackgroundRadius))
	}
	s.near(s.focus, reach, check)
	slices.Sort(s.changing)
	for _, row := range s.changing {
		s.unlist(int(row))
		s.setTier(int(row), s.tierOf(&bodies[row]))
		s.list(int(row))
	}
	if s.stale {
		// Row order is memory order, which the systems' prefetching depends on.
		slices.Sort(s.active)
		for i, row := range s.active {
			s.anchors.Values()[row].place = uint32(i)
		}
	}
	s.routes.Grow(max(s.counts[KindCharacter][Active]-s.routes.Len(), 0))
}

// setTier changes the tier of a body that is outside the lists.
func (s *tierSystem) setTier(row int, tier Tier) {
	b, e := &s.bodies.Values()[row], s.bodies.Entities()[row]
	was := b.Tier
	b.Tier, b.Previous = tier, b.Position
	switch {
	case tier == Active:
		s.unsettled = append(s.unsettled, e)
	case was == Active && b.Kind == KindProjectile:
		s.toDestroy = append(s.toDestroy, e)
	}
	if b.Kind == KindCharacter {
		a := &s.agents.Values()[b.Data]
		if tier == Hibernated {
			a.halt()
			s.routes.Remove(e)
		}
		if tier == Active || was == Active {
			s.poses.showPose(b, a)
		}
	}
}

// derive rebuilds the lists that follow from the active one.
func (s *tierSystem) derive() {
	bodies := s.bodies.Values()
	if !s.stale {
		return
	}
	s.stale = false
	s.colliding, s.detectors, s.areas, s.npcs = s.colliding[:0], s.detectors[:0], s.areas[:0], s.npcs[:0]
	for _, row := range s.active {
		b := &bodies[row]
		if b.Flags&FlagSolid != 0 {
			s.colliding = append(s.colliding, row)
		}
		if b.Flags&flagArea != 0 {
			s.areas = append(s.areas, row)
		}
		if b.Flags&FlagDead == 0 && s.detected.includes(b) {
			s.detectors = append(s.detectors, row)
		}
		if b.Kind == KindCharacter && b.Flags&(FlagDead|FlagPlayer) == 0 {
			s.npcs = append(s.npcs, npc{row, b.Data})
		}
	}
}

// backgroundShare is the part of the background list that moves in this tick.
func (s *tierSystem) backgroundShare() []uint32 {
	list, turn := s.background, int(s.now%backgroundTicks)
	return list[len(list)*turn/backgroundTicks : len(list)*(turn+1)/backgroundTicks]
}
