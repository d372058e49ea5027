package gizmo

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/geom"
)

type (
	vec   = mgl64.Vec3
	pixel = mgl64.Vec2
)

// pinhole is a camera with a focal length of 700 pixels, whose middle is pixel (0, 0).
type pinhole struct {
	eye  vec
	turn mgl64.Quat
}

func looking(at vec, pitch, yaw, distance float64) pinhole {
	turn := geom.EulerToQuat(vec{pitch, yaw, 0})
	return pinhole{at.Add(turn.Rotate(vec{0, 0, distance})), turn}
}

func (c pinhole) Orientation() mgl64.Quat { return c.turn }
func (c pinhole) PixelSize(p vec) float64 { return -c.turn.Inverse().Rotate(p.Sub(c.eye))[2] / 700 }

func (c pinhole) Ray(p pixel) geom.Ray {
	return geom.Ray{Origin: c.eye, Direction: c.turn.Rotate(vec{p[0], -p[1], -700}.Normalize())}
}

func (c pinhole) Project(p vec) (pixel, bool) {
	local := c.turn.Inverse().Rotate(p.Sub(c.eye))
	return pixel{local[0], -local[1]}.Mul(700 / -local[2]), local[2] < 0
}

func at(mode Mode, origin vec) Gizmo { return Gizmo{mode, origin, mgl64.QuatIdent(), 1} }

// gripOf returns a pixel at which a handle can be grabbed, if it shows.
func gripOf(g Gizmo, v View, h Handle) (pixel, bool) {
	for _, p := range g.parts(v) {
		for _, s := range p.shapes {
			for _, at := range append([]pixel{s.Middle()}, s.Points...) {
				if p.handle == h && g.Hit(v, at) == h && (g.Mode != Rotate || at != s.Middle()) {
					return at, true
				}
			}
		}
	}
	return pixel{}, false
}

func grab(t *testing.T, g Gizmo, v View, h Handle) (*Drag, pixel) {
	t.Helper()
	grip, ok := gripOf(g, v, h)
	if !ok {
		t.Fatalf("handle %d of mode %d cannot be grabbed", h, g.Mode)
	}
	d, _ := g.Begin(v, h, grip)
	return d, grip
}

func shown(v View, p vec) pixel {
	out, _ := v.Project(p)
	return out
}

func TestSizeOnScreenIsConstant(t *testing.T) {
	for _, scale := range []float64{1, 1.25, 1.5, 2} {
		g := at(Move, vec{})
		g.UIScale = scale
		for _, distance := range []float64{0.01, 10, 1e5} {
			v := looking(vec{}, 0, 0, distance)
			if g.Hit(v, pixel{105 * scale, 0}) != X || g.Hit(v, pixel{125 * scale, 0}) != None {
				t.Errorf("scale %v at %v m: the arrow has another length", scale, distance)
			}
		}
	}
}

func TestHandlesFollowThePointer(t *testing.T) {
	v := looking(vec{}, -30, 40, 10)
	for h, target := range map[Handle]vec{X: {3, 0, 0}, Y: {0, -2, 0}, Z: {0, 0, -20}, ZX: {2, 0, -3}, XY: {1, 2, 0}} {
		d, _ := at(Move, vec{}).Begin(v, h, pixel{})
		if got := d.Update(shown(v, target), false, Snap{}).Offset; got.Sub(target).Len() > 2e-3 {
			t.Errorf("handle %d moved by %v, want %v", h, got, target)
		}
	}
}

func TestEndOnAxisFadesAndStaysBounded(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 3))
	for _, tilt := range []float64{0, 1e-9, 0.01, 0.5, 1} {
		v, g := looking(vec{}, tilt, 0, 10), at(Move, vec{})
		if _, ok := gripOf(g, v, Z); ok {
			t.Errorf("an axis %v° from end-on can be grabbed", tilt)
		}
		d, _ := g.Begin(v, Z, pixel{1, 1})
		for range 200 {
			o := d.Update(pixel{r.NormFloat64(), r.NormFloat64()}.Mul(2000), false, Snap{}).Offset
			if o[0] != 0 || o[1] != 0 || !(o.Len() < 500) {
				t.Fatalf("tilt %v°: moved by %v", tilt, o)
			}
		}
	}
}

func TestPlaneDragStopsAtTheHorizon(t *testing.T) {
	v := looking(vec{}, -20, 0, 10)
	d, grip := grab(t, at(Move, vec{}), v, ZX)
	farthest := 0.0
	for y := grip[1]; y > -1000; y-- {
		o := d.Update(pixel{grip[0], y}, false, Snap{}).Offset
		if o[1] != 0 || !(o.Len() < 500) || -o[2] < farthest-2 {
			t.Fatalf("at y = %v moved by %v, after %v m", y, o, farthest)
		}
		farthest = max(farthest, -o[2])
	}
	if farthest < 100 {
		t.Errorf("got only %v m away", farthest)
	}
}

func TestRotationCountsTurnsAndSnaps(t *testing.T) {
	for _, pitch := range []float64{-60, 60} {
		v := looking(vec{}, pitch, 0, 10)
		onRing := func(degrees float64) pixel {
			return shown(v, geom.EulerToQuat(vec{0, degrees, 0}).Rotate(vec{0, 0, 1.3}))
		}
		d, _ := at(Rotate, vec{}).Begin(v, Y, onRing(0))
		var c Change
		for degrees := 0.0; degrees <= 450; degrees += 10 {
			c = d.Update(onRing(degrees), false, Snap{Angle: 15})
		}
		if c.Angle != 450 || c.Axis != (vec{0, 1, 0}) || d.Readout() != "Y 450°" {
			t.Errorf("pitch %v: %v, shown as %q", pitch, c, d.Readout())
		}
	}
	// Edge-on, the near side of the ring follows the pointer.
	v := looking(vec{}, 0, 0, 10)
	d, _ := at(Rotate, vec{}).Begin(v, Y, pixel{})
	if c := d.Update(pixel{92, 0}, false, Snap{}); math.Abs(c.Angle-57.3) > 0.1 {
		t.Errorf("edge-on ring turned %v°", c.Angle)
	}
}

func TestSnapFineAndScale(t *testing.T) {
	origin := vec{0.3, 0, 0}
	v := looking(origin, 0, 0, 7) // 100 pixels a metre
	for _, c := range []struct {
		fine bool
		snap Snap
		want float64
	}{{false, Snap{}, 1.3}, {true, Snap{}, 0.13}, {false, Snap{Move: 1}, 1}, {false, Snap{Move: 1, Absolute: true}, 1.7}} {
		d, grip := grab(t, at(Move, origin), v, X)
		if got := d.Update(grip.Add(pixel{130, 40}), c.fine, c.snap).Offset; got.Sub(vec{c.want, 0, 0}).Len() > 1e-9 {
			t.Errorf("%+v: moved by %v", c, got)
		}
	}
	d, grip := grab(t, at(Scale, origin), v, X)
	if got := d.Update(grip.Mul(2.04), false, Snap{Scale: 0.25}).Factor; got != (vec{2, 1, 1}) {
		t.Errorf("scaled by %v", got)
	}
	if got := d.Update(grip.Mul(-5), false, Snap{}).Factor; got[0] <= 0 {
		t.Errorf("dragging through the origin scaled by %v", got)
	}
}

func TestTypedNumbers(t *testing.T) {
	v := looking(vec{}, -30, 40, 10)
	for _, c := range []struct {
		mode   Mode
		handle Handle
		keys   string
		want   Change
	}{
		{Move, X, "2,5-", Change{Offset: vec{-2.5, 0, 0}, Factor: vec{1, 1, 1}}},
		{Move, ZX, "1\t29\b", Change{Offset: vec{1, 0, 2}, Factor: vec{1, 1, 1}}},
		{Move, Y, "-.", NoChange()},
		{Rotate, Z, "9e0", Change{Axis: vec{0, 0, 1}, Angle: 90, Factor: vec{1, 1, 1}}},
		{Scale, Center, "3", Change{Factor: vec{3, 3, 3}}},
		{Scale, Y, "-1", Change{Factor: vec{1, -1, 1}}},
	} {
		d, grip := grab(t, at(c.mode, vec{}), v, c.handle)
		for _, r := range c.keys {
			d.Type(r)
		}
		if got := d.Update(grip.Add(pixel{50, 50}), false, Snap{Move: 4}); got != c.want {
			t.Errorf("%q: got %v, want %v", c.keys, got, c.want)
		}
	}
}
