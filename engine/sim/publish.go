package sim

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/engine/sim/internal/vec"
	"github.com/diorama-editor/diorama/geom"
)

// publishSystem writes bodies to the components that other code reads.
type publishSystem struct {
	*shared
	tiers *tierSystem
	poses *poseSystem
}

// short rounds away the noise of float32, for people who read live values.
func short(x float64) float64 { return math.RoundToEven(x*1e4)/1e4 + 0 }

func shortVec(v mgl64.Vec3) mgl64.Vec3 { return mgl64.Vec3{short(v[0]), short(v[1]), short(v[2])} }

// parentCache saves inverting one parent's matrix for each of a crowd.
type parentCache struct {
	parent  ecs.Entity
	inverse geom.Affine
}

// publish writes bodies to the components that others read. Its range covers
// the active list and then the background's share.
func (s *publishSystem) publish(_ *lane, lo, hi int) {
	active, share := s.tiers.active, s.tiers.backgroundShare()
	var cache parentCache
	for i := lo; i < hi; i++ {
		var row uint32
		if i < len(active) {
			row = active[i]
		} else {
			row = share[i-len(active)]
		}
		b := &s.bodies.Values()[row]
		if b.Flags&(flagMoved|flagCarried) == flagMoved {
			s.showPlace(row, &cache)
			s.world.UpdateSubtree(s.bodies.Entities()[row])
		}
		if b.Flags&(flagPosed|flagRigid) != 0 {
			s.showState(s.bodies.Entities()[row], b)
		}
	}
}

// publishCarried places the moving bodies whose parents have themselves moved.
func (s *publishSystem) publishCarried() {
	updated := false
	for _, e := range s.carried.Entities() {
		if row := s.bodies.Row(e); row >= 0 && s.bodies.Values()[row].Flags&(FlagMoves|flagCarried) == FlagMoves|flagCarried {
			if !updated || s.carried.Has(s.world.Parent(e)) {
				s.world.UpdateTransforms()
				updated = true
			}
			s.showPlace(uint32(row), &parentCache{})
		}
	}
}

func (s *publishSystem) showPlace(row uint32, cache *parentCache) {
	b, link, e := &s.bodies.Values()[row], &s.anchors.Values()[row], s.bodies.Entities()[row]
	b.Flags &^= flagMoved
	at := s.global(b.at().Sub(link.offset))
	if b.Flags&flagNested != 0 {
		if parent := s.world.Parent(e); parent != cache.parent {
			matrix := s.world.ParentMatrix(e)
			inverse, ok := matrix.Inverse()
			if !ok {
				return
			}
			cache.parent, cache.inverse = parent, inverse
		}
		at = cache.inverse.Point(at)
	}
	t := s.world.Transforms.Mut(e)
	t.Position, link.shown = shortVec(at), b.at()
	if b.Yaw != link.shownYaw {
		degrees := float64(b.Yaw)*(180/math.Pi) + float64(link.turn)
		t.Rotation[1], link.shownYaw = math.RoundToEven(degrees*100)/100+0, b.Yaw
	}
}

func shownVelocity(b *Body) mgl64.Vec3 { return shortVec(widen(vec.Of(b.Velocity))) }

func (s *publishSystem) showState(e ecs.Entity, b *Body) {
	b.Flags &^= flagPosed
	if body := s.world.RigidBodies.Mut(e); body != nil {
		body.Velocity = shownVelocity(b)
	}
	if b.Kind != KindCharacter {
		return
	}
	a := &s.agents.Values()[b.Data]
	s.poses.showPose(b, a)
	if a.stamina != a.shownStamina {
		a.shownStamina = a.stamina
		s.authored.characters.Mut(e).Stamina = math.Round(float64(a.stamina))
	}
}
