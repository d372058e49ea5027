package block

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/google/uuid"

	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/geom"
	"github.com/diorama-editor/diorama/internal/scene/solid"
)

var shapes = Shapes()

var letterL = []mgl64.Vec2{{0, 0}, {4, 0}, {4, 2}, {2, 2}, {2, 4}, {0, 4}}

func sized(shape string, x, y, z float64) *Block {
	b := Default()
	b.Shape, b.Size, b.Outline = shape, mgl64.Vec3{x, y, z}, letterL
	return &b
}

func at(b *Block, x, y, z float64) cut {
	return cut{b, geom.TRS(mgl64.Vec3{x, y, z}, mgl64.QuatIdent(), mgl64.Vec3{1, 1, 1})}
}

type facts struct {
	volume, thinnest float64
	triangles, open  int
	folded           float64 // the area of triangles that look against their face
}

func factsOf(mesh solid.Mesh) facts {
	f, balance := facts{thinnest: math.Inf(1)}, map[[2]int]int{}
	for _, patch := range mesh.Patches {
		for _, t := range patch.Triangles {
			a, b, c := mesh.Points[t[0]], mesh.Points[t[1]], mesh.Points[t[2]]
			normal := b.Sub(a).Cross(c.Sub(a))
			f.triangles++
			f.volume += a.Dot(normal) / 6
			f.folded += max(-normal.Dot(patch.Plane.Normal), 0) / 2
			f.thinnest = min(f.thinnest, normal.Len()/max(b.Sub(a).Len(), c.Sub(b).Len(), a.Sub(c).Len()))
			for i, from := range t {
				balance[[2]int{from, t[(i+1)%3]}]++
				balance[[2]int{t[(i+1)%3], from}]--
			}
		}
	}
	for _, n := range balance {
		f.open += max(n, 0)
	}
	return f
}

// inside counts the surface's turns round a point.
func inside(mesh solid.Mesh, p mgl64.Vec3) bool {
	angle := 0.0
	for _, patch := range mesh.Patches {
		for _, t := range patch.Triangles {
			a, b, c := geom.Unit(mesh.Points[t[0]].Sub(p)), geom.Unit(mesh.Points[t[1]].Sub(p)), geom.Unit(mesh.Points[t[2]].Sub(p))
			angle += 2 * math.Atan2(a.Dot(b.Cross(c)), 1+a.Dot(b)+b.Dot(c)+c.Dot(a))
		}
	}
	return angle > 2*math.Pi
}

func TestVolumesAndTriangles(t *testing.T) {
	hollow := func(b *Block) *Block { b.Hollow = 0.25; return b }
	wall := sized(Box, 4, 3, 0.2)
	for _, c := range []struct {
		name      string
		block     *Block
		cuts      []cut
		volume    float64
		triangles int
	}{
		{"box", sized(Box, 2, 3, 4), nil, 24, 12},
		{"wedge", sized(Wedge, 2, 3, 4), nil, 12, 8},
		{"cylinder", sized(Cylinder, 2, 1, 2), nil, 12 * math.Sin(math.Pi/12), 92},
		{"stairs", sized(Stairs, 1, 3, 4), nil, 12 * 16.0 / 30, 124},
		{"prism", sized(Prism, 4, 1, 4), nil, 12, 20},
		{"room", hollow(sized(Box, 4, 3, 4)), nil, 48 - 3.5*2.5*3.5, 24},
		{"L-shaped room", hollow(sized(Prism, 4, 3, 4)), nil, 36 - (3.5*3.5-4)*2.5, 40},
		{"walls too thick for a room", hollow(sized(Box, 0.5, 3, 4)), nil, 6, 12},
		{"door flush with three faces", wall, []cut{at(sized(Box, 1, 2, 0.2), 0, 0, 0)}, 2, 28},
		{"window", wall, []cut{at(sized(Box, 1, 1, 1), 0, 1, 0)}, 2.2, 32},
		{"windows that touch", wall, []cut{at(sized(Box, 1, 1, 1), -0.5, 1, 0), at(sized(Box, 1, 1, 1), 0.5, 1, 0)}, 2, 32},
		{"a hair short of through", wall, []cut{at(sized(Box, 1, 1, 0.1996), 0, 1, 0)}, 2.2, 32},
		{"a cut that only touches", wall, []cut{at(sized(Box, 1, 1, 1), 0, 1, 0.6)}, 2.4, 12},
		{"all cut away", wall, []cut{at(wall, 0, 0, 0)}, 0, 0},
	} {
		f := factsOf(c.block.surface(c.cuts))
		if math.Abs(f.volume-c.volume) > 1e-9 || f.triangles != c.triangles || f.open > 0 || f.folded > 0 {
			t.Errorf("%s: %+v, want the volume %v in %d triangles", c.name, f, c.volume, c.triangles)
		}
	}
}

func TestEveryShapeFillsItsSize(t *testing.T) {
	for _, shape := range shapes {
		for _, size := range []mgl64.Vec3{{2, 3, 4}, {6, 1, 0.5}, {MinSize, MinSize, MinSize}, {MaxSize, MaxSize, MinSize}} {
			b := sized(shape, size[0], size[1], size[2])
			mesh := b.surface(nil)
			box, f := b.model(mesh, mgl64.Vec3{1, 1, 1}).Bounds, factsOf(mesh)
			if box.Size().Sub(size).Len() > 1e-5*size.Len() || box.Min[1] != 0 || math.Hypot(box.Center()[0], box.Center()[2]) > 1e-6 || f.open > 0 || f.volume <= 0 {
				t.Errorf("%s of %v: bounds %v, %+v", shape, size, box, f)
			}
		}
	}
	for _, shape := range []string{Stairs, Wedge} {
		if mesh := sized(shape, 1, 3, 4).surface(nil); !inside(mesh, mgl64.Vec3{0, 2.5, -1.9}) || inside(mesh, mgl64.Vec3{0, 2.5, 1.9}) {
			t.Errorf("a %s does not rise towards -Z", shape)
		}
	}
}

// Boxes on a coarse grid are coplanar and touch in every way. A nudge below the tolerance must change nothing.
func TestCutsOnAGridLeaveNoSlivers(t *testing.T) {
	for seed := range uint64(300) {
		r := rand.New(rand.NewPCG(seed, 1))
		nudge := func() float64 { return float64(seed%2) * (r.Float64() - 0.5) * 2e-4 }
		b, gone := sized(Box, 4, 4, 4), map[[3]int]bool{}
		var cuts []cut
		for range 1 + r.IntN(8) {
			low, size := [3]int{r.IntN(5) - 1, r.IntN(5) - 1, r.IntN(5) - 1}, [3]int{1 + r.IntN(3), 1 + r.IntN(3), 1 + r.IntN(3)}
			box := sized(Box, float64(size[0])+nudge(), float64(size[1])+nudge(), float64(size[2])+nudge())
			cuts = append(cuts, at(box, float64(low[0]-2)+float64(size[0])/2+nudge(), float64(low[1])+nudge(), float64(low[2]-2)+float64(size[2])/2+nudge()))
			for i := range 64 {
				cell, in := [3]int{i % 4, i / 4 % 4, i / 16}, true
				for axis, c := range cell {
					in = in && c >= low[axis] && c < low[axis]+size[axis]
				}
				if in {
					gone[cell] = true
				}
			}
		}
		f := factsOf(b.surface(cuts))
		if f.open > 0 || f.folded > 0 || f.thinnest < 0.1 || math.Abs(f.volume-float64(64-len(gone))) > 0.02 {
			t.Errorf("seed %d: %+v, want the volume %d", seed, f, 64-len(gone))
		}
	}
}

func TestAnyCutsLeaveTheRightClosedSolid(t *testing.T) {
	for seed := range uint64(100) {
		r := rand.New(rand.NewPCG(seed, 2))
		number := func(low, high float64) float64 {
			if n := low + r.Float64()*(high-low); seed%2 == 0 {
				return n
			}
			return low + math.Round(r.Float64()*(high-low)*2)/2
		}
		b := sized(shapes[r.IntN(6)], number(2, 5), number(2, 5), number(2, 5))
		b.Hollow = float64(r.IntN(2)) * 0.25
		var cuts []cut
		for range 1 + r.IntN(4) {
			angles := mgl64.Vec3{float64(r.IntN(2)) * number(0, 4) * 90, number(0, 4) * 90, 0}
			place := geom.EulerTRS(mgl64.Vec3{number(-2, 2), number(0, 2), number(-2, 2)}, angles, mgl64.Vec3{float64(1 - 2*r.IntN(2)), 1, 1})
			cuts = append(cuts, cut{sized(shapes[r.IntN(6)], number(0.5, 3), number(0.5, 3), number(0.5, 3)), place})
		}
		mesh, whole := b.surface(cuts), b.surface(nil)
		if f := factsOf(mesh); f.open > 0 || f.folded > 1e-3 || f.thinnest < 1e-7 {
			t.Errorf("seed %d: %+v", seed, f)
		}
		wrong, volumes := 0, make([]solid.Mesh, len(cuts))
		for i, c := range cuts {
			volumes[i] = c.surface(nil)
		}
		for range 40 {
			p := mgl64.Vec3{(r.Float64() - 0.5) * b.Size[0], r.Float64() * b.Size[1], (r.Float64() - 0.5) * b.Size[2]}
			want := inside(whole, p)
			for i, c := range cuts {
				toCut, _ := c.matrix.Inverse()
				want = want && !inside(volumes[i], toCut.Point(p))
			}
			if inside(mesh, p) != want {
				wrong++
			}
		}
		if wrong > 1 { // one may lie within the tolerance of a face
			t.Errorf("seed %d: %d points are on the wrong side", seed, wrong)
		}
	}
}

func TestBadOutlinesAreRefusedWithTheReason(t *testing.T) {
	for want, corners := range map[string][]mgl64.Vec2{
		"3 to 256":     {{0, 0}, {1, 1}},
		"in a line":    {{0, 0}, {1, 0}, {2, 0}},
		"lies on side": {{0, 0}, {1, 1}, {2, 2}},
		"same place":   {{0, 0}, {1, 0}, {1, 0}, {0, 1}},
		"crosses side": {{0, 0}, {1, 1}, {1, 0}, {0, 1}},
	} {
		if err := CheckOutline(corners); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%v: %v, want %q", corners, err, want)
		}
	}
}

func newWorld(t testing.TB) (*engine.World, func(*Block, ecs.Entity) ecs.Entity) {
	r := engine.NewRegistry()
	if err := Register(r); err != nil {
		t.Fatal(err)
	}
	w := engine.NewWorld(r)
	return w, func(b *Block, parent ecs.Entity) ecs.Entity {
		e, _ := w.Spawn(uuid.New(), "", parent)
		ecs.StoreOf[Block](w.ECS).Set(e, *b)
		return e
	}
}

func drawingOf(w *engine.World, e ecs.Entity) *engine.Drawing {
	w.Generate(nil)
	for piece := range w.PiecesOf(e) {
		return w.Pieces.Get(piece).Drawing
	}
	return nil
}

func TestTheMeshFollowsItsCuts(t *testing.T) {
	w, add := newWorld(t)
	wall, other := add(sized(Box, 4, 3, 0.2), 0), add(sized(Box, 4, 3, 0.2), 0)
	door := sized(Box, 1, 2, 1)
	door.Cut = true
	hole := add(door, wall)
	want := func(step string, counts string) {
		t.Helper()
		if got := fmt.Sprint(drawingOf(w, wall).Model(nil).Triangles(), drawingOf(w, other).Model(nil).Triangles()); got != counts || drawingOf(w, hole) != nil {
			t.Errorf("%s: %s triangles, want %s", step, got, counts)
		}
	}
	want("a door", "28 12")
	w.Transforms.Mut(hole).Position[1] = 0.5
	want("raised to a window", "32 12")
	_ = w.Place(hole, other, 0)
	want("moved to the other wall", "12 32")
	w.Despawn(hole)
	want("deleted", "12 12")
	before := drawingOf(w, wall)
	if w.Transforms.Mut(wall).Rotation[1] = 33; drawingOf(w, wall) != before || before.Shape != drawingOf(w, other).Shape {
		t.Error("equal blocks do not keep one shape")
	}
}

func TestImagesKeepTheirSizeInTheWorld(t *testing.T) {
	for _, shape := range shapes {
		w, add := newWorld(t)
		b := sized(shape, 2, 3, 4)
		b.Faces = []Face{{Face: "bottom"}}
		e := add(b, 0)
		w.Transforms.Mut(e).Scale = mgl64.Vec3{3, 1, 0.5}
		model := drawingOf(w, e).Model(nil)
		if len(model.Materials) != 1 || model.Materials[0].Name != "bottom" || len(model.Meshes[0].Surfaces) != 2 {
			t.Errorf("%s: the bottom has no surface of its own", shape)
		}
		for _, s := range model.Meshes[0].Surfaces {
			for i := 0; i < len(s.Indices); i += 3 {
				d := s.Positions[s.Indices[i]].Sub(s.Positions[s.Indices[i+1]])
				metres := w.Matrix(e).Vector(mgl64.Vec3{float64(d[0]), float64(d[1]), float64(d[2])}).Len()
				if uv := s.UVs[0][s.Indices[i]].Sub(s.UVs[0][s.Indices[i+1]]).Len(); math.Abs(float64(uv)-metres) > 1e-4 {
					t.Fatalf("%s: an edge of %v m spans %v of the image", shape, metres, uv)
				}
			}
		}
	}
}

func BenchmarkCuts(b *testing.B) {
	for _, count := range []int{0, 10, 100, 1000} {
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			wall := sized(Box, 100, 100, 0.3)
			var cuts []cut
			for i := range count {
				cuts = append(cuts, at(sized(Box, 1, 1.5, 1), float64(i%32*3-48), float64(i/32*3+1), 0))
			}
			for b.Loop() {
				wall.model(wall.surface(cuts), mgl64.Vec3{1, 1, 1})
			}
		})
	}
}
