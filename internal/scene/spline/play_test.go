package spline_test

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/diorama-editor/diorama/engine"
)

const yard = `  - name: Floor
    components: {transform: {position: [0, -1, 0]}, block: {size: [60, 1, 60]}}
  - name: Guard
    components:
      transform: {position: [%v, 0, %v]}
      character: {speed: 2}
      behavior: {type: %s, target: 00000000-0000-4000-8000-000000000001, pause: 1}
`

// walk plays a scene for some seconds, and returns where its second entity was at each tick.
func walk(t *testing.T, entities string, seconds int) (trail []vec, curve *engine.Curve) {
	s, last, err := level(t, entities)
	if err != nil {
		t.Fatal(err)
	}
	guard := s.World.NextSibling(s.World.FirstChild(s.World.Root()))
	game, err := s.Start()
	if err != nil {
		t.Fatal(err)
	}
	for range 60 * seconds {
		if err := game.Step(1); err != nil {
			t.Fatal(err)
		}
		trail = append(trail, s.World.Matrix(guard).Translation())
	}
	return trail, s.World.Curve(last)
}

func TestAPatrolWalksTheCurveWithoutStopping(t *testing.T) {
	const route = "  - id: 00000000-0000-4000-8000-000000000001\n    components: {spline: {closed: %v, points: [[5,0,0],[0,0,5],[-5,0,0],[0,0,-5]]}}\n"
	for _, closed := range []bool{true, false} {
		trail, curve := walk(t, fmt.Sprintf(yard, 0, 5, "patrol")+fmt.Sprintf(route, closed), 26)
		walked, rested := 0.0, 0
		for i, at := range trail[1:] {
			if !slices.ContainsFunc(curve.Points(), func(p vec) bool { return p.Sub(at).Len() < 0.4 }) {
				t.Fatalf("closed %v: at tick %d it has left the curve, at %v", closed, i, at)
			}
			step := at.Sub(trail[i]).Len()
			if walked += step; step < 1e-4 {
				rested++
			}
		}
		// It passes the start of the loop once, and each end of the open curve once.
		if rests := map[bool]int{true: 1, false: 2}[closed]; walked < 42 || rested < 55*rests || rested > 80*rests {
			t.Errorf("closed %v: it walked %.1f m and rested for %d ticks", closed, walked, rested)
		}
	}
}

func TestWallsAreWalkedRoundAndRoadsCarry(t *testing.T) {
	const goal = "  - id: 00000000-0000-4000-8000-000000000001\n    components: {transform: {position: %s}}\n"
	for _, fence := range []string{"profile: wall", "repeat: post.scene.yaml, align: joined"} {
		trail, _ := walk(t, fmt.Sprintf(yard, 0, -4, "chase")+fmt.Sprintf(goal, "[0, 0, 4]")+
			"  - components: {spline: {points: [[-5,0.3,0],[0,0.3,1],[5,0.3,0]], "+fence+"}}\n", 12)
		if end := trail[len(trail)-1]; end[2] < 3 || !slices.ContainsFunc(trail, func(p vec) bool { return math.Abs(p[0]) > 5 }) {
			t.Errorf("%s: it did not go round, and is at %v", fence, end)
		}
	}
	trail, _ := walk(t, fmt.Sprintf(yard, -2, 0, "chase")+fmt.Sprintf(goal, "[12, 3.1, 6]")+
		"  - components: {spline: {profile: road, points: [[0,0,0],[8,1.5,0],[12,3,5],[12,3,7]]}}\n", 14)
	if end := trail[len(trail)-1]; end[1] < 2.9 {
		t.Errorf("it did not walk up the road, and is at %v", end)
	}
}
