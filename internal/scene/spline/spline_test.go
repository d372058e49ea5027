package spline_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/google/uuid"

	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/engine/anim"
	"github.com/diorama-editor/diorama/geom"
	"github.com/diorama-editor/diorama/internal/scene/scenefile"
	"github.com/diorama-editor/diorama/internal/scene/spline"
	"github.com/diorama-editor/diorama/internal/test/assettest"
	"github.com/diorama-editor/diorama/scenes"
)

type vec = mgl64.Vec3

// level loads entities as a game does. The last of them is the spline.
func level(t testing.TB, entities string) (*scenes.Scene, ecs.Entity, error) {
	files := fstest.MapFS{
		"a.scene.yaml":    {Data: []byte("diorama: 1\nentities:\n" + entities)},
		"tri.glb":         {Data: assettest.Triangle(2)},
		"post.scene.yaml": {Data: []byte("diorama: 1\nentities:\n  - components: {mesh: {primitive: cube}}\n  - components: {mesh: {primitive: cone}}\n")},
	}
	s, err := scenes.Load(files, "a.scene.yaml", scenes.Options{})
	if err != nil {
		return nil, 0, err
	}
	t.Cleanup(func() { _ = s.Close() })
	return s, s.World.LastChild(s.World.Root()), nil
}

func load(t testing.TB, before, fields string) (*scenes.Scene, ecs.Entity) {
	t.Helper()
	s, e, err := level(t, before+"  - components: {spline: {"+fields+"}}\n")
	if err != nil {
		t.Fatal(err)
	}
	return s, e
}

func matrices(w *engine.World, e ecs.Entity) (all []*geom.Affine) {
	for piece := range w.PiecesOf(e) {
		all = append(all, w.Matrix(piece))
	}
	return all
}

func wantNear(t *testing.T, what string, got, want vec) {
	t.Helper()
	if !(got.Sub(want).Len() < 1e-4) {
		t.Errorf("%s is %v, want %v", what, got, want)
	}
}

func TestACopyAtTheStartAndThenEverySpacing(t *testing.T) {
	const square = "points: [[0,0,0],[4,0,0],[4,0,4],[0,0,4]], straight: true, closed: true"
	for fields, want := range map[string]int{
		"points: [[0,0,0],[10,0,0]], spacing: 2": 6, "points: [[0,0,0],[1,0,0],[9.9,0,0]], spacing: 2": 5, "points: [[0,0,0],[0.3,0,0]], spacing: 0.1": 4,
		square + ", spacing: 2": 8, square + ", spacing: 100": 1, "points: [[1,1,1],[1,1,1]]": 1, "points: []": 0, "points: [[0,0,0],[0,6,0]], closed: true": 4,
	} {
		s, e := load(t, "", "repeat: tri.glb, "+fields)
		if got := len(matrices(s.World, e)); got != want {
			t.Errorf("%s makes %d copies, want %d", fields, got, want)
		}
	}
	s, e := load(t, "", "repeat: post.scene.yaml, spacing: 5, points: [[0,0,0],[0,3,4]]")
	all := matrices(s.World, e)
	wantNear(t, "the last of two copies of two parts", all[3].Translation(), vec{0, 3, 4})
	wantNear(t, "its X", all[3].Axis(0), vec{0, 0, 1})
	wantNear(t, "its Y", all[3].Axis(1), vec{0, 1, 0})
}

func TestJoinedCopiesMeet(t *testing.T) {
	s, e := load(t, "", "repeat: tri.glb, align: joined, closed: true, points: [[0,0,0],[8,1,0],[9,2,7],[0,0,5]]")
	all := matrices(s.World, e)
	if want := math.Round(s.World.Curve(e).Length() / 2); len(all) != int(want) {
		t.Fatalf("%d copies, want %v", len(all), want)
	}
	for i, m := range all {
		wantNear(t, "the end of a copy", m.Point(vec{2, 0, 0}), all[(i+1)%len(all)].Translation())
		wantNear(t, "its Y", m.Axis(1), vec{0, 1, 0})
	}
}

// volume is that of a closed surface whose triangles face outward.
func volume(s *scenes.Scene, e ecs.Entity) (total float64, open vec) {
	for piece := range s.World.PiecesOf(e) {
		for t := range anim.Triangles(s.World.Pieces.Get(piece).Shape.Model(), nil) {
			m := s.World.Matrix(piece)
			a, b, c := m.Point(t[0]), m.Point(t[1]), m.Point(t[2])
			total, open = total+a.Dot(b.Cross(c))/6, open.Add(b.Sub(a).Cross(c.Sub(a)))
		}
	}
	return total, open
}

func TestSweepsAreClosedAndFaceOutward(t *testing.T) {
	const corner = "straight: true, points: [[1,0,0],[6,0,0],[6,0,5]], "
	for fields, want := range map[string]float64{
		corner + "profile: wall, width: 1":                                                                 20,
		corner + "profile: tube, width: 2":                                                                 30,
		corner + "profile: custom, outline: [[-1,0],[0,2],[1,0],[0,1]]":                                    10,
		"straight: true, closed: true, profile: wall, width: 1, points: [[0,0,0],[4,0,0],[4,0,4],[0,0,4]]": 32,
		"profile: tube, width: 2, points: [[0,0,0],[0,5,0]]":                                               15,
		"profile: road, points: [[0,0,0],[0,0,0]]":                                                         0,
	} {
		got, open := volume(load(t, "", fields))
		if math.Abs(got-want) > 1e-3 || open.Len() > 1e-3 {
			t.Errorf("%s encloses %v, want %v, and is open by %v", fields, got, want, open)
		}
	}
}

func TestAnyPointsGiveAFiniteCurveThroughThem(t *testing.T) {
	s, e := load(t, "", "repeat: tri.glb")
	splines, random := ecs.StoreOf[spline.Spline](s.World.ECS), rand.New(rand.NewPCG(1, 2))
	for range 300 {
		c := splines.Mut(e)
		c.Points = make([]vec, 1+random.IntN(6))
		for i := range c.Points { // few values, so that points repeat, stack and turn back
			c.Points[i] = vec{float64(random.IntN(3)), float64(random.IntN(2)), float64(random.IntN(2))}
		}
		c.Closed, c.Straight, c.Ground = random.IntN(2) == 0, random.IntN(2) == 0, random.IntN(4) == 0
		c.Profile = []string{spline.Road, spline.Wall, spline.Tube, spline.Custom}[random.IntN(4)]
		c.Align = []string{spline.Upright, spline.Tilted, spline.Fixed, spline.Joined}[random.IntN(4)]
		s.World.Generate(s.Library)
		for _, p := range c.Points {
			if !slices.Contains(s.World.Curve(e).Points(), p) {
				t.Fatalf("%+v misses %v", c, p)
			}
		}
		for piece := range s.World.PiecesOf(e) {
			if size := s.World.Pieces.Get(piece).Bounds(s.Library).Transform(s.World.Matrix(piece)).Size().Len(); !(size < 40) {
				t.Fatalf("%+v has a piece of size %v", c, size)
			}
		}
	}
}

const hill = `  - name: Floor
    components: {transform: {position: [0, -0.5, 0], scale: [40, 1, 40]}, mesh: {primitive: cube}}
  - name: Bridge
    components: {transform: {position: [-8, 4, 0], scale: [2, 1, 9]}, mesh: {primitive: cube}}
  - name: Hill
    components: {transform: {scale: [12, 6, 12]}, mesh: {primitive: cone}}
`

func TestItKeepsToTheGroundAsThatChanges(t *testing.T) {
	s, e := load(t, hill, "ground: true, profile: road, points: [[-12,1,0],[12,1,0]]")
	w := s.World
	height := func(x float64) float64 {
		w.Generate(s.Library)
		points := w.Curve(e).Points()
		return points[slices.IndexFunc(points, func(p vec) bool { return p[0] >= x-1e-9 })][1]
	}
	wantNear(t, "the heights at the start, under the bridge and on the hill", vec{height(-12), height(-8), height(0.5)}, vec{0, 0, 2.5})
	mover, pieces := w.PrevSibling(e), w.Pieces.Version()
	w.Transforms.Mut(w.PrevSibling(mover)).Position[2] = 1
	if height(0); w.Pieces.Version() != pieces {
		t.Error("moving the bridge built the road again")
	}
	w.Transforms.Mut(mover).Position[2] = 100
	wantNear(t, "the height without the hill", vec{height(0.5)}, vec{})
	w.Transforms.Mut(mover).Position = vec{5, 0, 0}
	wantNear(t, "the height on the moved hill", vec{height(5.5)}, vec{2.5})
	ecs.StoreOf[spline.Spline](w.ECS).Remove(e)
	if w.Generate(s.Library); w.Pieces.Len() != 0 || w.Curve(e) != nil {
		t.Error("the road outlives its spline")
	}
}

func TestLimitsAreRefusedWithTheReason(t *testing.T) {
	for fields, reason := range map[string]string{
		"spacing: 0": "0.01", "spacing: 1e-9": "0.01",
		"repeat: tri.glb, spacing: 0.01, points: [[0,0,0],[1000000,0,0]]": "the most is 100000",
		"repeat: a.scene.yaml, points: [[0,0,0],[4,0,0]]":                 "repeats itself",
		"points: [" + strings.Repeat("[0,0,0],", 4097) + "]":              "at most 4096 points",
	} {
		if _, _, err := level(t, "  - components: {spline: {"+fields+"}}\n"); err == nil || !strings.Contains(err.Error(), reason) {
			t.Errorf("%.70s gives %v, want %q", fields, err, reason)
		}
	}
}

// BenchmarkDragAPoint builds a road and a fence of 200 m on the ground again, in scenes of two sizes.
func BenchmarkDragAPoint(b *testing.B) {
	for _, count := range []int{1000, 100000} {
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			s, e := load(b, strings.ReplaceAll(hill, "40", "400"), "ground: true, profile: road, repeat: tri.glb, align: joined, points: [[-100,0,0],[0,0,9],[100,0,0]]")
			w := s.World
			for i := range count {
				rock, err := w.Spawn(uuid.New(), "", w.Root())
				if err != nil {
					b.Fatal(err)
				}
				w.Meshes.Set(rock, engine.Mesh{Primitive: "cube"})
				w.Transforms.Mut(rock).Position = vec{float64(i % 300), 0, float64(20 + i/300)}
			}
			w.Generate(s.Library)
			drag := func(z float64) {
				ecs.StoreOf[spline.Spline](w.ECS).Mut(e).Points = []vec{{-100, 0, 0}, {0, 0, z}, {100, 0, 0}}
				w.Generate(s.Library)
			}
			drag(1)
			for i := 0; b.Loop(); i++ {
				drag(float64(i % 8))
			}
		})
	}
}

func TestChangesToDifferentPointsMerge(t *testing.T) {
	scene := func(xs string) scenefile.Source {
		text := "diorama: 1\nentities:\n  - id: 00000000-0000-4000-8000-000000000001\n    components:\n      spline:\n        points:\n"
		for _, x := range xs {
			text += fmt.Sprintf("          - [%c, 0, 0]\n", x)
		}
		return scenefile.Source{Name: xs, Data: []byte(text)}
	}
	for _, c := range []struct {
		ours, theirs, want string
		conflicts          int
	}{
		{"1934", "1284", "1984", 0}, {"01234", "12345", "012345", 0}, {"134", "12394", "1394", 0}, {"12345", "82345", "82345", 0},
		{"1934", "7834", "7934", 1}, {"12345", "12346", "12345", 1}, {"134", "1934", "134", 1},
	} {
		merged, conflicts, err := scenefile.Merging{Registry: scenes.NewRegistry()}.Merge(scene("1234"), scene(c.ours), scene(c.theirs))
		if err != nil || conflicts != c.conflicts || !strings.HasSuffix(string(merged), strings.TrimPrefix(string(scene(c.want).Data), "diorama: 1\n")) {
			t.Errorf("%s and %s give %d conflicts (%v) and\n%s", c.ours, c.theirs, conflicts, err, merged)
		}
	}
}
