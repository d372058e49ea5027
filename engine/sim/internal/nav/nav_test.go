package nav

import (
	"testing"

	"github.com/diorama-editor/diorama/engine/sim/internal/collide"
	"github.com/diorama-editor/diorama/engine/sim/internal/vec"
)

func at(x, y, z float32) vec.V { return vec.V{X: x, Y: y, Z: z} }

func box(center, half vec.V) *collide.Shape {
	return &collide.Shape{Center: center, Axes: [3]vec.V{{X: half.X}, {Y: half.Y}, {Z: half.Z}}, Filter: collide.Everything}
}

func level(shapes ...*collide.Shape) *Grid {
	w := collide.NewWorld()
	for _, s := range shapes {
		w.Add(s)
	}
	return NewGrid(w, Config{Cell: 0.5, Radius: 0.4, Height: 1.8, Step: 0.55, MaxSlope: 1.2, Filter: collide.Everything})
}

func find(t *testing.T, g *Grid, from, to vec.V) *Path {
	t.Helper()
	var s Search
	s.Start(g, from, to, 0, MaxNodes)
	for done := false; !done; {
		_, done = s.Run(10)
	}
	p := new(Path)
	s.Result(p)
	for _, next := range p.Points[:p.Len] {
		if end, ok := g.Walk(from, next); !ok || end != next {
			t.Fatalf("the leg from %v to %v cannot be walked", from, next)
		}
		from = next
	}
	return p
}

func TestPathRoundAWallIsSmoothed(t *testing.T) {
	g := level(box(at(0, 1, 0), at(0.01, 1, 6)))
	if _, ok := g.Walk(at(-5, 0, 0), at(5, 0, 0)); ok {
		t.Fatal("a line crosses the wall")
	}
	if p := find(t, g, at(-5, 0, 0), at(5, 0, 0)); p.Outcome != Complete || p.Len < 2 || p.Len > 4 {
		t.Errorf("outcome %v with waypoints %v", p.Outcome, p.Points[:p.Len])
	}
}

func TestWalledGoalIsUnreachableUntilAWallGoes(t *testing.T) {
	gate := box(at(3, 1, 0), at(0.2, 1, 3))
	g := level(gate, box(at(-3, 1, 0), at(0.2, 1, 3)), box(at(0, 1, 3), at(3, 1, 0.2)), box(at(0, 1, -3), at(3, 1, 0.2)))
	p := find(t, g, at(10, 0, 0), at(1, 0, 0))
	if p.Outcome != Unreachable || p.Points[p.Len-1].Sub(at(3.7, 0, 0)).Len() > 0.6 {
		t.Errorf("outcome %v with waypoints %v", p.Outcome, p.Points[:p.Len])
	}
	g.world.Remove(gate)
	g.Invalidate(gate.Bounds())
	if p := find(t, g, at(10, 0, 0), at(1, 0, 0)); p.Outcome != Complete {
		t.Errorf("outcome %v with the gate open", p.Outcome)
	}
}

func TestUpperFloorIsReachedByTheStairs(t *testing.T) {
	shapes := []*collide.Shape{box(at(0, 2.9, 0), at(5, 0.1, 5))}
	for i := range 10 {
		shapes = append(shapes, box(at(5.15+0.3*float32(i), 0, 0), at(0.15, 3-0.3*float32(i), 1)))
	}
	p := find(t, level(shapes...), at(0, 0, 0), at(0, 3, 0))
	if p.Outcome != Complete || p.Points[p.Len-1].Y != 3 {
		t.Errorf("outcome %v with waypoints %v", p.Outcome, p.Points[:p.Len])
	}
	if p := find(t, level(box(at(0, 0, 0), at(5, 1.5, 5))), at(-9, 0, 0), at(0, 1.5, 0)); p.Outcome != Unreachable {
		t.Errorf("a ledge was climbed: %v", p.Points[:p.Len])
	}
}

func TestLongPathIsCutShort(t *testing.T) {
	shapes := []*collide.Shape{box(at(40, 1, 5), at(50, 1, 0.2)), box(at(40, 1, -5), at(50, 1, 0.2)), box(at(-5, 1, 0), at(0.2, 1, 5))}
	for i := range 40 {
		shapes = append(shapes, box(at(float32(i)*2, 1, float32(i%2*4-2)), at(0.1, 1, 3.5)))
	}
	if p := find(t, level(shapes...), at(-2, 0, 0), at(82, 0, 0)); p.Outcome != Truncated || p.Len != MaxWaypoints {
		t.Errorf("outcome %v with %d waypoints", p.Outcome, p.Len)
	}
}
