package sim

import (
	"slices"
	"sync"
	"sync/atomic"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/engine/sim/internal/broad"
	"github.com/diorama-editor/diorama/engine/sim/internal/nav"
	"github.com/diorama-editor/diorama/engine/sim/internal/vec"
)

// Ticks counts the ticks so far.
func (s *Sim) Ticks() int { return int(s.now) }

// Origin is the point of the world that bodies' positions are relative to.
func (s *Sim) Origin() mgl64.Vec3 { return s.origin }

// Body returns e's hot record for reading, or nil when e is stale or has none.
// It is good until the next tick or [Sim.Sync].
func (s *Sim) Body(e ecs.Entity) *Body { return s.bodies.Get(e) }

// Bodies returns every hot record and its entity, row by row, for reading in
// batches. The index lists hold rows of these. Destroying a body other than
// through the [Bus] leaves the lists wrong until the next tick or [Sim.Sync].
func (s *Sim) Bodies() ([]Body, []ecs.Entity) { return s.bodies.Values(), s.bodies.Entities() }

// ActiveRows lists the bodies of the active tier.
func (s *Sim) ActiveRows() []uint32 { return s.tiers.active }

// BackgroundRows lists the bodies of the background tier.
func (s *Sim) BackgroundRows() []uint32 { return s.tiers.background }

// CollidingRows lists the active bodies that are solid.
func (s *Sim) CollidingRows() []uint32 { return s.tiers.colliding }

// DetectorRows lists the active bodies that some trigger looks out for.
func (s *Sim) DetectorRows() []uint32 { return s.tiers.detectors }

// OfKind lists the entities of a kind, in the order of [Body.Data].
func (s *Sim) OfKind(k Kind) []ecs.Entity { return s.byKind[k].Entities() }

// Count is the number of bodies of a kind in a tier.
func (s *Sim) Count(k Kind, t Tier) int {
	if k >= bodyKinds {
		return 0
	}
	return s.tiers.counts[k][t]
}

// Focus is the centre of the tiers as of their last refresh. With neither a
// player nor a camera there is none, and everything is active.
func (s *Sim) Focus() (mgl64.Vec3, bool) { return s.global(s.tiers.focus), s.tiers.focused }

// awakeIndex files the active and background bodies for Within. It is built by
// the first query after a tick, so a game that makes none pays nothing.
type awakeIndex struct {
	mu      sync.Mutex
	current atomic.Bool
	bodies  int
	grid    broad.Grid
}

func (s *Sim) indexAwake() {
	s.awake.mu.Lock()
	defer s.awake.mu.Unlock()
	if s.awake.current.Load() && s.awake.bodies == s.bodies.Len() {
		return
	}
	if s.bodies.Len() != s.tiers.total {
		s.tiers.relist()
	}
	grid, n := &s.awake.grid, 0
	grid.Reset(len(s.tiers.active) + len(s.tiers.background))
	for _, rows := range [...][]uint32{s.tiers.active, s.tiers.background} {
		for _, row := range rows {
			grid.Put(n, broad.Entry{Position: s.bodies.Values()[row].at(), Row: row})
			n++
		}
	}
	grid.Sort()
	s.awake.bodies = s.bodies.Len()
	s.awake.current.Store(true)
}

// Within appends the entities of any tier whose body is of one of the kinds and
// has its centre within a radius on the ground plane, in a repeatable order.
// Many goroutines may call it at once.
func (s *Sim) Within(out []ecs.Entity, center mgl64.Vec3, radius float64, kinds Kinds) []ecs.Entity {
	if !(radius >= 0) {
		return out
	}
	s.indexAwake()
	at, limit, first := s.local(center), float32(radius*radius), len(out)
	check := func(row uint32) {
		if b := &s.bodies.Values()[row]; kinds&(1<<b.Kind) != 0 && b.at().Sub(at).FlatLenSq() <= limit {
			out = append(out, s.bodies.Entities()[row])
		}
	}
	cursor := s.awake.grid.Near(at, float32(radius))
	for run := cursor.Next(); run != nil; run = cursor.Next() {
		for i := range run {
			check(run[i].Row)
		}
	}
	s.tiers.near(at, float32(radius), func(rows []uint32) {
		for _, row := range rows {
			check(row)
		}
	})
	slices.Sort(out[first:])
	return out
}

// Status describes a running character.
type Status struct {
	Behavior, State string
	Target          ecs.Entity // whom it is after or running from, or zero
	MaxHealth       float64
	MaxStamina      float64
	Knockback       mgl64.Vec3 // its present velocity from being hit
	Unread          int        // messages
}

// Status reports false when e is not a running character.
func (s *Sim) Status(e ecs.Entity) (Status, bool) {
	row := s.agents.Row(e)
	if row < 0 {
		return Status{}, false
	}
	a, p, m := &s.agents.Values()[row], &s.behaviorConfigs.Values()[row], &s.blackboards.Values()[row]
	status := Status{
		Behavior: behaviorNames[p.kind], State: stateNames[m.state], Target: m.target,
		MaxHealth: float64(a.maxHealth), MaxStamina: float64(a.maxStamina), Unread: int(m.unread),
	}
	if m.enemy != 0 {
		status.Target = m.enemy
	}
	if k := s.knockbacks.Get(e); k != nil {
		status.Knockback = widen(k.at(s.now))
	}
	if b := s.bodies.Get(e); b.Flags&FlagDead != 0 {
		status.State = "dead"
	} else if p.kind == noBehavior && a.pose != standing {
		status.State = stateNames[roaming]
	}
	return status, true
}

// Path appends the points of the ground that a character has yet to pass.
func (s *Sim) Path(out []mgl64.Vec3, e ecs.Entity) []mgl64.Vec3 {
	a := s.agents.Get(e)
	if a == nil || a.travel == still {
		return out
	}
	out = append(out, s.global(a.next))
	if r := s.routes.Get(e); a.travel == routed && r != nil && int(a.leg) < r.path.Len {
		for _, p := range r.path.Points[a.leg+1 : r.path.Len] {
			out = append(out, s.global(p))
		}
		if r.path.Outcome == nav.Complete {
			out = append(out, s.global(a.goal))
		}
	}
	return out
}

// NavCells visits the middle of each walkable cell within a square, and says
// whether it is at an edge of the walkable area.
func (s *Sim) NavCells(center mgl64.Vec3, half float64, visit func(at mgl64.Vec3, edge bool)) {
	s.level.grid.Visit(s.local(center), float32(half), func(at vec.V, edge bool) { visit(s.global(at), edge) })
}

// Camera returns the scene's primary camera, else its first, else zero.
func (s *Sim) Camera() ecs.Entity { return s.camera() }
