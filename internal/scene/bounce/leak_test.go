package bounce

import (
	"testing"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/geom"
)

// expectDark checks the inside of a room that its studio's parent places.
func (s *studio) expectDark(light reader, low, high v3, most float32) {
	s.Helper()
	place, worst, where := s.Matrix(s.parent), float32(0), v3{}
	if place == nil {
		place = s.Matrix(s.spawn(v3{}))
		s.Generate(s.library)
	}
	inside(low, high, func(p, normal v3) {
		if got := light.seen(place.Point(p), place.Vector(normal), place.Point(low.Add(high).Mul(0.5))).largest(); !(got <= worst) {
			worst, where = got, p
		}
	})
	if !(worst <= most) {
		s.Errorf("the room has light of %g at %v, want at most %g", worst, where, most)
	}
}

func sunnyStudio(t *testing.T, at, degrees v3) *studio {
	s := newStudio(t)
	s.shape("plane", at, v3{100, 1, 100}, 0xcccccc)
	s.lamp(engine.DirectionalLight, v3{}, v3{-40, 30, 0}, 5)
	s.parent, s.eye = s.spawn(at), at
	s.Transforms.Mut(s.parent).Rotation = degrees
	return s
}

func TestNoLightEntersASealedRoom(t *testing.T) {
	low, high := v3{0, 0, 0}, v3{3.1, 2.4, 2.3}
	for name, c := range map[string]struct {
		at, degrees v3
		thickness   float64
		distance    float64
	}{
		"square":                  {thickness: 0.2},
		"turned":                  {at: v3{0.13, 0.31, 0.07}, degrees: v3{0, 37, 0}, thickness: 0.2},
		"tilted":                  {at: v3{0, 3, 0}, degrees: v3{20, 45, 35}, thickness: 0.2},
		"with thin walls":         {at: v3{0.2, 0.1, 0.4}, thickness: 0.02},
		"far from the origin":     {at: v3{1e7, 0, -3e6}, degrees: v3{0, 10, 0}, thickness: 0.2},
		"from thirty metres away": {degrees: v3{0, 10, 0}, thickness: 0.2, distance: 30},
	} {
		t.Run(name, func(t *testing.T) {
			s := sunnyStudio(t, c.at, c.degrees)
			s.eye[0] += c.distance
			// The ground runs on under the walls, where the room stands on it.
			if floor := s.room(low, high, c.thickness, 0xeeeeee)[3]; c.degrees[0] == 0 {
				s.Despawn(floor)
			}
			s.expectDark(s.solve(), low, high, 1e-3)
		})
	}
}

func TestALampLightsOnlyItsOwnSideOfAWall(t *testing.T) {
	s := sunnyStudio(t, v3{}, v3{})
	s.room(v3{-3, 0, 0}, v3{3, 2.5, 3}, 0.2, 0xcccccc)
	s.box(v3{-0.2, 0, 0}, v3{0, 2.5, 3}, 0xcccccc)
	s.lamp(engine.PointLight, v3{-0.6, 0.5, 1}, v3{}, 5)
	light := s.solve()
	if s.expectDark(light, v3{}, v3{3, 2.5, 3}, 1e-3); light.at(v3{-0.25, 0, 1}, up).x < 1 {
		t.Error("the lamp's own side is dark")
	}
}

func TestTheSeamsOfAKitLetNothingThrough(t *testing.T) {
	const gap = 0.002
	s := sunnyStudio(t, v3{}, v3{})
	for i := range 3 {
		from, to := float64(i)+gap/2, float64(i+1)-gap/2
		for _, side := range []float64{-0.2, 3} {
			s.box(v3{from, 0, side}, v3{to, 2.5, side + 0.2}, 0xcccccc)
			s.box(v3{side, 0, float64(i%2)*3.2 - 0.2}, v3{side + 0.2, 2.5, float64(i%2) * 3.2}, 0xcccccc)
			s.box(v3{side, 0, from}, v3{side + 0.2, 2.5, to}, 0xcccccc)
		}
		s.box(v3{from, 2.5, -0.2}, v3{to, 2.7, 3.2}, 0xcccccc)
	}
	s.expectDark(s.solve(), v3{}, v3{3, 2.5, 3}, 1e-3)
}

func TestGeneratedPiecesKeepLightOutToo(t *testing.T) {
	s := sunnyStudio(t, v3{}, v3{})
	for _, slab := range s.room(v3{}, v3{3, 2, 2}, 0.2, 0xcccccc) {
		s.Meshes.Remove(slab)
		s.SetPieces(slab, "slab", 0, engine.Piece{Drawing: &engine.Drawing{Shape: engine.NewShape(assets.Primitive("cube"))}, Local: geom.Identity()})
	}
	s.expectDark(s.solve(), v3{}, v3{3, 2, 2}, 1e-3)
}
