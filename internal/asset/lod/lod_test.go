package lod

import (
	"context"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"sync/atomic"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/diorama-editor/diorama/assets"
)

// build checks what holds for every chain.
func build(t *testing.T, s *assets.Surface) (*Chain, *assets.Surface) {
	t.Helper()
	chain := Build(t.Context(), s)
	all := chain.Extend(s)
	before := Level{Indices: append(slices.Clone(s.Indices), 0), Error: -1}
	for i, level := range chain.Levels {
		if len(level.Indices) == 0 || len(level.Indices) >= len(before.Indices) || !(level.Error > before.Error) || int(slices.Max(level.Indices)) >= len(all.Positions) {
			t.Fatalf("level %d has %d indices and error %g, after %d and %g", i, len(level.Indices), level.Error, len(before.Indices), before.Error)
		}
		before = level
	}
	for axis := range 3 {
		byAxis := func(a, b mgl32.Vec3) int { return int(math.Copysign(1, float64(a[axis]-b[axis]))) }
		if slices.MinFunc(all.Positions, byAxis)[axis] != slices.MinFunc(s.Positions, byAxis)[axis] || slices.MaxFunc(all.Positions, byAxis)[axis] != slices.MaxFunc(s.Positions, byAxis)[axis] {
			t.Fatal("an added vertex lies outside the bounds")
		}
	}
	for _, n := range all.Normals {
		if !(abs(n.Len()-1) < 1e-3) {
			t.Fatalf("a normal is %v", n)
		}
	}
	if len(chain.Levels) > MaxLevels {
		t.Fatalf("%d levels", len(chain.Levels))
	}
	return chain, all
}

func (c *Chain) within(error float32) (level Level) {
	for _, l := range c.Levels {
		if l.Error <= error {
			level = l
		}
	}
	return level
}

func hemispheres(centre mgl32.Vec3) mgl32.Vec2 {
	if centre[1] > 0 {
		return mgl32.Vec2{0.25, 0.5}
	}
	return mgl32.Vec2{0.75, 0.5}
}

func TestErrorsAreHonestDownToAHandful(t *testing.T) {
	for name, s := range map[string]*assets.Surface{
		"ball": ball(24, 0), "rock": ball(36, 0.15), "faceted": faceted(ball(20, 0.1), hemispheres),
		"hills": sheet(24, func(u, v float64) mgl32.Vec3 { return v3(500*u, 500*v, 30*math.Sin(9*u)*math.Cos(7*v)) }),
		"spike": sheet(30, func(u, v float64) mgl32.Vec3 { return v3(u, v, math.Exp(-3000*((u-0.5)*(u-0.5)+(v-0.5)*(v-0.5)))) }),
		"ring": sheet(24, func(u, v float64) mgl32.Vec3 {
			return v3(math.Cos(2*math.Pi*u), math.Sin(2*math.Pi*u), 0).Mul(float32(2 - v))
		}),
	} {
		chain, all := build(t, s)
		full := facetsOf(s, s.Indices)
		for i, level := range chain.Levels {
			coarse := facetsOf(all, level.Indices)
			if apart := max(farthest(full, coarse), farthest(coarse, full)); apart > 1.5*level.Error+1e-4*s.Positions[len(s.Positions)-1].Len() {
				t.Errorf("%s: level %d lies %g from the full surface and claims %g", name, i, apart, level.Error)
			}
		}
		if last := chain.Levels[len(chain.Levels)-1]; len(last.Indices) > 3*12 {
			t.Errorf("%s ends with %d triangles", name, len(last.Indices)/3)
		}
	}
}

func TestABallNeedsFewTriangles(t *testing.T) {
	chain, _ := build(t, ball(60, 0))
	// Equal triangles inside a unit ball need about 4.8/error of themselves.
	if got := len(chain.within(0.02).Indices) / 3; got == 0 || got > 1000 {
		t.Errorf("%d triangles for an error of 0.02", got)
	}
}

func TestAPlaneKeepsItsOutlineAndTextureForNothing(t *testing.T) {
	chain, all := build(t, plane(30))
	level := chain.within(1e-4)
	if area := areaOf(facetsOf(all, level.Indices)); len(level.Indices) > 3*16 || abs(area-1) > 1e-4 {
		t.Errorf("%d triangles of area %g", len(level.Indices)/3, area)
	}
	for _, v := range level.Indices {
		if all.UVs[0][v] != all.Positions[v].Vec2() {
			t.Errorf("the vertex at %v has the UV %v", all.Positions[v], all.UVs[0][v])
		}
	}
}

func TestNoTriangleMixesTheSidesOfASeam(t *testing.T) {
	chain, all := build(t, faceted(ball(30, 0), hemispheres))
	for i, level := range chain.Levels {
		for triangle := range slices.Chunk(level.Indices, 3) {
			a, b, c := triangle[0], triangle[1], triangle[2]
			if all.UVs[0][a] != all.UVs[0][b] || all.UVs[0][a] != all.UVs[0][c] {
				t.Fatalf("level %d has a triangle of two colours", i)
			}
			centre := all.Positions[a].Add(all.Positions[b]).Add(all.Positions[c]).Mul(1.0 / 3)
			if abs(centre[1]) > 1.5*level.Error && all.UVs[0][a] != hemispheres(centre) {
				t.Fatalf("level %d has the wrong colour at %v, with an error of %g", i, centre, level.Error)
			}
			if face := all.Positions[b].Sub(all.Positions[a]).Cross(all.Positions[c].Sub(all.Positions[a])); face.Dot(all.Normals[a]) < 0.99*face.Len() {
				t.Fatalf("level %d is no longer flat shaded", i)
			}
		}
	}
}

func TestWhatMovesAFlatSheetKeepsItsVertices(t *testing.T) {
	bend := func(p mgl32.Vec3) float32 { return min(max((p[0]-0.4)*5, 0), 1) }
	skinned, morphed := plane(20), plane(20)
	morphed.Targets = make([]assets.MorphTarget, 7)
	for _, p := range skinned.Positions {
		skinned.Joints, skinned.Weights = append(skinned.Joints, [4]uint16{0, 1}), append(skinned.Weights, [4]float32{1 - bend(p), bend(p)})
		morphed.Targets[5].Positions = append(morphed.Targets[5].Positions, mgl32.Vec3{0, 0, bend(p) / 4})
	}
	for name, s := range map[string]*assets.Surface{"skinned": skinned, "morphed": morphed} {
		chain, all := build(t, s)
		level := chain.within(0.01)
		posed := *all
		posed.Positions = slices.Clone(all.Positions)
		for v := range posed.Positions {
			if all.Joints != nil {
				posed.Positions[v][2] += all.Weights[v][1] / 4
			} else {
				posed.Positions[v][2] += all.Targets[5].Positions[v][2]
			}
		}
		if apart := farthest(facetsOf(&posed, s.Indices), facetsOf(&posed, level.Indices)); len(level.Indices) > len(s.Indices)/10 || apart > 0.015 {
			t.Errorf("%s: %d triangles lie %g from the full surface when posed", name, len(level.Indices)/3, apart)
		}
	}
}

func TestFoliageGetsCheapAndStaysDense(t *testing.T) {
	s := crown(3000, 0.04)
	chain, all := build(t, s)
	full := facetsOf(s, s.Indices)
	for i, level := range chain.Levels {
		coarse := facetsOf(all, level.Indices)
		if share := areaOf(coarse) / areaOf(full); share < 0.8 || share > 1.05 {
			t.Errorf("level %d has %g of the leaves' area", i, share)
		}
		if apart := farthest(full, coarse); apart > 2.5*level.Error {
			t.Errorf("level %d lies %g from a leaf and claims %g", i, apart, level.Error)
		}
	}
	if got := len(chain.within(0.2).Indices) / 3; got == 0 || got > 800 || len(chain.Levels[len(chain.Levels)-1].Indices) > 3*12 {
		t.Errorf("%d triangles at a tenth of the crown's width", got)
	}
}

func TestThinBladesKeepTheirCover(t *testing.T) {
	random, s := rand.New(rand.NewPCG(6, 7)), &assets.Surface{}
	for range 600 {
		x, z, turn := random.Float64(), random.Float64(), random.Float64()*math.Pi
		blade := sheet(2, func(u, v float64) mgl32.Vec3 {
			return v3(x+0.01*u*math.Cos(turn)+0.03*v*v, 0.5*v, z+0.01*u*math.Sin(turn))
		})
		for _, index := range blade.Indices {
			s.Indices = append(s.Indices, index+uint32(len(s.Positions)))
		}
		s.Positions, s.Normals = append(s.Positions, blade.Positions...), append(s.Normals, blade.Normals...)
	}
	chain, all := build(t, s)
	level := chain.within(0.04)
	if share := areaOf(facetsOf(all, level.Indices)) / areaOf(facetsOf(s, s.Indices)); len(level.Indices) > 3*600 || share < 0.7 || share > 1.1 {
		t.Errorf("%d triangles cover %g as much", len(level.Indices)/3, share)
	}
}

func TestAShuffledMeshIsPutInCacheOrder(t *testing.T) {
	s := ball(50, 0.1)
	rand.New(rand.NewPCG(3, 4)).Shuffle(len(s.Indices)/3, func(i, j int) {
		a, b := (*[3]uint32)(s.Indices[3*i:]), (*[3]uint32)(s.Indices[3*j:])
		*a, *b = *b, *a
	})
	chain, all := build(t, s)
	for i, level := range chain.Levels[:3] {
		if each := 3 * float32(cacheMisses(level.Indices, len(all.Positions))) / float32(len(level.Indices)); each > 0.8 || i == 0 && level.Error != 0 {
			t.Errorf("level %d, with error %g, shades %g vertices a triangle", i, level.Error, each)
		}
	}
}

func TestAnySoupOfTrianglesGivesAValidChain(t *testing.T) {
	for seed := range uint64(60) {
		random := rand.New(rand.NewPCG(seed, 5))
		s, vertices, grid := &assets.Surface{}, 3+random.IntN(120), 1+random.IntN(6)
		scale := []float32{1, 1e-12, 1e18, 3e37}[seed%4]
		for range vertices {
			s.Positions = append(s.Positions, v3(float64(random.IntN(grid)), float64(random.IntN(grid)), float64(random.IntN(1+grid/3))).Mul(scale))
			s.Normals = append(s.Normals, v3(random.NormFloat64(), random.NormFloat64(), 1).Normalize())
			s.UVs[0] = append(s.UVs[0], mgl32.Vec2{random.Float32(), random.Float32()}.Mul(scale))
		}
		for range 3 * (17 + random.IntN(300)) {
			s.Indices = append(s.Indices, uint32(random.IntN(vertices)))
		}
		if chain, _ := build(t, s); !reflect.DeepEqual(chain, Build(t.Context(), s)) {
			t.Errorf("seed %d gives two chains", seed)
		}
	}
}

func TestBuildStopsWhenAsked(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if Build(ctx, ball(30, 0)) != nil {
		t.Error("it went on")
	}
}

func TestTheStoreCachesAndSurvivesDamage(t *testing.T) {
	dir := t.TempDir()
	chainOf := func() *Chain {
		var woken atomic.Bool
		store, s := NewStore(dir, func() { woken.Store(true) }), ball(20, 0.1)
		defer store.Close()
		first := store.Chain(s)
		if store.Wait(); first != nil || store.Version() != 1 || !woken.Load() {
			t.Errorf("first %v, version %d, woken %v", first, store.Version(), woken.Load())
		}
		return store.Chain(s)
	}
	built := chainOf()
	entries, _ := filepath.Glob(filepath.Join(dir, "*"))
	if len(entries) != 1 || !reflect.DeepEqual(built, chainOf()) {
		t.Fatalf("the cache holds %v, or gives another chain", entries)
	}
	if err := os.Truncate(entries[0], 100); err != nil || !reflect.DeepEqual(built, chainOf()) {
		t.Errorf("a damaged entry gives another chain (%v)", err)
	}
}

func BenchmarkBuild(b *testing.B) {
	for _, c := range []struct {
		name    string
		surface *assets.Surface
	}{{"rock10k", ball(71, 0.1)}, {"rock1M", ball(707, 0.1)}, {"faceted100k", faceted(ball(224, 0.1), hemispheres)}, {"leaves100k", crown(50_000, 0.02)}} {
		b.Run(c.name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				Build(b.Context(), c.surface)
			}
			b.ReportMetric(float64(b.N*len(c.surface.Indices)/3)/b.Elapsed().Seconds(), "triangles/s")
		})
	}
}
