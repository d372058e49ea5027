package collide

import (
	"math"
	"testing"

	"github.com/diorama-editor/diorama/engine/sim/internal/vec"
)

func at(x, y, z float32) vec.V { return vec.V{X: x, Y: y, Z: z} }

func box(center, half vec.V) *Shape {
	return &Shape{Center: center, Axes: [3]vec.V{{X: half.X}, {Y: half.Y}, {Z: half.Z}}, Filter: Everything}
}

// asMesh gives a box its own faces as a mesh, so that one test covers both kinds.
func asMesh(s *Shape) *Shape {
	s.Triangles = s.faces
	return s
}

func bothKinds(t *testing.T, test func(*testing.T, func(...*Shape) *Probe)) {
	for name, convert := range map[string]func(*Shape) *Shape{"boxes": func(s *Shape) *Shape { return s }, "meshes": asMesh} {
		t.Run(name, func(t *testing.T) {
			test(t, func(shapes ...*Shape) *Probe {
				w := NewWorld()
				for _, s := range append(shapes, box(at(0, -0.5, 0), at(500, 0.5, 500))) {
					w.Add(convert(s))
				}
				return &Probe{World: w, MaxSlope: 1.2}
			})
		})
	}
}

func walker(x, z float32) *Mover {
	return &Mover{Footprint: Circle(x, z, 0.4), Height: 1.8, Step: 0.55, Floor: -vec.Inf, Filter: Everything, Grounded: true}
}

func walk(p *Probe, m *Mover, dx, dz float32, steps int) {
	for range steps {
		p.Move(m, at(dx, -0.01, dz))
	}
}

func near(t *testing.T, what string, got, want float32) {
	t.Helper()
	if !(vec.Abs(got-want) < 0.02) {
		t.Errorf("%s = %v, want %v", what, got, want)
	}
}

func TestSlidesAlongAWall(t *testing.T) {
	bothKinds(t, func(t *testing.T, level func(...*Shape) *Probe) {
		m := walker(0, 0)
		walk(level(box(at(2, 1, 0), at(0.1, 1, 50))), m, 0.05, 0.05, 400)
		near(t, "x", m.X, 1.5)
		near(t, "z", m.Z, 20)
	})
}

func TestFastBodyStopsAtAThinWall(t *testing.T) {
	bothKinds(t, func(t *testing.T, level func(...*Shape) *Probe) {
		m := walker(0, 0)
		walk(level(box(at(2, 1, 0), at(0.005, 1, 50))), m, 5, 0, 3)
		near(t, "x", m.X, 1.595)
	})
}

func TestClimbsStairsButNotALedge(t *testing.T) {
	bothKinds(t, func(t *testing.T, level func(...*Shape) *Probe) {
		var shapes []*Shape
		for i := range 6 {
			shapes = append(shapes, box(at(11+float32(i)*0.4, 0, 0), at(10, 0.4*float32(i+1), 1)))
		}
		p := level(append(shapes, box(at(11, 0, 5), at(10, 0.7, 1)))...)
		m := walker(0, 0)
		walk(p, m, 0.05, 0, 100)
		near(t, "height upstairs", m.Feet, 2.4)
		walk(p, m, -0.05, 0, 100)
		near(t, "height downstairs", m.Feet, 0)
		m = walker(0, 5)
		walk(p, m, 0.05, 0, 100)
		near(t, "x at the ledge", m.X, 0.6)
	})
}

func TestSlopes(t *testing.T) {
	for degrees, climbs := range map[float64]bool{20: true, 45: true, 65: false} {
		sin, cos := math.Sincos(degrees * math.Pi / 180)
		along, up := at(float32(cos), float32(sin), 0), at(float32(-sin), float32(cos), 0)
		w := NewWorld()
		w.Add(&Shape{Center: at(1, 0, 0).Sub(up), Axes: [3]vec.V{along.Scale(20), up, {Z: 3}}, Filter: Everything})
		m := walker(0, 0)
		m.Floor = 0
		walk(&Probe{World: w, MaxSlope: 1.2}, m, 0.05, 0, 100)
		if climbs {
			near(t, "height", m.Feet, float32(4*sin/cos))
		} else if m.Feet > 0 || m.X > 1.1 {
			t.Errorf("got to x=%v, y=%v on %v degrees", m.X, m.Feet, degrees)
		}
	}
}

func TestTurnedBoxLandsAndMeetsTheCeiling(t *testing.T) {
	bothKinds(t, func(t *testing.T, level func(...*Shape) *Probe) {
		p := level(box(at(0, 1, 3), at(1, 1, 1)), box(at(0, 9, 0), at(9, 1, 9)))
		// A plank along Z: only its end is over the block.
		m := &Mover{Footprint: Footprint{HalfX: 2.5, HalfZ: 0.2, Sin: 1}, Feet: 5, Height: 1, Floor: -vec.Inf, Filter: Everything}
		p.Move(m, at(0, -40, 0))
		near(t, "feet", m.Feet, 2)
		p.Move(m, at(0, 40, 0))
		near(t, "feet under the ceiling", m.Feet, 7)
	})
}

func TestLayersCountBothWays(t *testing.T) {
	for _, c := range []struct {
		wall, body Filter
		blocked    bool
	}{{Filter{1, 2}, Filter{2, 1}, true}, {Filter{1, 1}, Filter{2, 1}, false}, {Filter{1, 2}, Filter{2, 2}, false}} {
		w := NewWorld()
		wall := box(at(2, 1, 0), at(0.1, 1, 5))
		wall.Filter = c.wall
		w.Add(wall)
		m := walker(0, 0)
		m.Filter, m.Floor = c.body, 0
		walk(&Probe{World: w}, m, 0.05, 0, 100)
		if blocked := m.X < 2; blocked != c.blocked {
			t.Errorf("%+v: blocked = %v", c, blocked)
		}
	}
}

func TestCastAndRemove(t *testing.T) {
	bothKinds(t, func(t *testing.T, level func(...*Shape) *Probe) {
		wall := box(at(41, 1, 0), at(1, 1, 5))
		p := level(wall)
		fraction, hit := p.Cast(at(0, 1, 0), at(100, 1, 1), Everything)
		if near(t, "fraction", fraction, 0.4); hit != wall {
			t.Error("the ray missed the wall")
		}
		p.World.Remove(wall)
		if _, hit = p.Cast(at(0, 1, 0), at(100, 1, 1), Everything); hit != nil {
			t.Error("the ray met a removed wall")
		}
	})
}
