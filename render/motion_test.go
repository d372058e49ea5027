package render

import (
	"image/color"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/render/view"
)

// halves is red on the left and green on the right.
func (s *studio) halves() assets.Ref {
	return s.saveImage("halves.png", 16, 16, func(x, _ int) color.NRGBA { return rgb([]uint32{0xff0000, 0x00ff00}[x/8]) })
}

func TestTexturesScrollWithTheClock(t *testing.T) {
	s := newStudio(t)
	s.poster(s.halves()).Scroll = mgl64.Vec2{0.25, 0}
	for seconds, want := range map[float64]uint32{0: 0xff0000, 1: 0x00ff00, 3: 0xff0000, 1e6 + 1: 0x00ff00} {
		s.Time = seconds
		s.expect("near the left edge", s.shoot().at(-0.4, 0, 0), rgb(want), 0)
	}
}

func TestWorldTilingKeepsItsSizeAtAnyScaleAndAngle(t *testing.T) {
	s := newStudio(t)
	s.Camera.Orthographic, s.Camera.Height, s.Mode = true, 4, view.Unlit
	wall, material := s.shape("cube", mgl64.Vec3{}, 0xffffff)
	material.Texture, material.WorldTiling = s.halves(), true
	for _, turn := range []float64{0, 45} {
		place := s.World.Transforms.Mut(wall)
		place.Scale, place.Rotation[1] = mgl64.Vec3{7 + turn, 3, 0.01}, turn
		p, across := s.shoot(), math.Cos(mgl64.DegToRad(turn))
		for metres, want := range map[float64]uint32{0.25: 0xff0000, 0.75: 0x00ff00, 1.25: 0xff0000, -1.25: 0x00ff00} {
			s.expect("the wall", p.at(metres*across, 0, 0), rgb(want), 0)
		}
	}
}

func TestFlickerIsTheSameAtTheSameTime(t *testing.T) {
	s := newStudio(t)
	s.darken()
	s.shape("cube", mgl64.Vec3{}, 0x808080)
	s.light(engine.PointLight, mgl64.Vec3{0, 1, 3}, mgl64.Vec3{}).Flicker = 0.8
	at := func(seconds float64) uint8 {
		s.Time = seconds
		return s.shoot().at(0, 0, 0.5).G
	}
	first, low, high := at(0.4), uint8(255), uint8(0)
	for i := range 12 {
		low, high = min(low, at(float64(i)/3)), max(high, at(float64(i)/3))
	}
	if again := at(0.4); again != first || high-low < 10 {
		t.Errorf("it goes from %d to %d, and at one time is %d and %d", low, high, first, again)
	}
}

func TestAViewportRestsUnlessSomethingInViewMoves(t *testing.T) {
	for name, add := range map[string]func(*studio){
		"water":   func(s *studio) { s.made("cube", mgl64.Vec3{}, "water: true") },
		"scroll":  func(s *studio) { s.poster(s.halves()).Scroll[1] = 1 },
		"flicker": func(s *studio) { s.light(engine.PointLight, mgl64.Vec3{0, 0, -20}, mgl64.Vec3{}).Flicker = 1 },
	} {
		s := newStudio(t)
		add(s)
		v, settle := s.viewport()
		moves := func(clock view.Clock) bool {
			s.Editor.Clock = view.StoppedClock
			settle()
			before := v.Stats().Pictures
			s.Time, s.Editor.Clock = s.Time+0.1, clock
			_, again, err := v.Draw(&s.Frame)
			if drawn := v.Stats().Pictures > before; err != nil || drawn != again {
				t.Errorf("%s: drawn is %v and again %v, with the error %v", name, drawn, again, err)
			}
			return again
		}
		inView, spared := moves(view.RunningClock), moves(view.SparingClock)
		s.lookFrom(mgl64.Vec3{0, 0, 4}, mgl64.Vec3{0, 180, 0})
		if behind := moves(view.RunningClock); !inView || behind || spared == s.renderer.gpu.profile.adaptive {
			t.Errorf("%s moves in view: %v, behind the camera: %v, and with a sparing clock: %v", name, inView, behind, spared)
		}
	}
}
