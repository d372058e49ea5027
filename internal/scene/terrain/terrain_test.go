package terrain

import (
	"bytes"
	"image"
	"image/color"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"
	"github.com/google/uuid"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/engine/anim"
	"github.com/diorama-editor/diorama/geom"
)

type land struct {
	testing.TB
	w       *engine.World
	library *assets.Library
	e       ecs.Entity
}

func newLand(t testing.TB, size, spacing float64) land {
	r := engine.NewRegistry()
	if err := Register(r); err != nil {
		t.Fatal(err)
	}
	l := land{TB: t, w: engine.NewWorld(r), library: assets.NewLibrary(fstest.MapFS{"land/a.terrain": {Data: []byte(Header)}}, assets.Options{})}
	t.Cleanup(l.library.Close)
	l.e, _ = l.w.Spawn(uuid.New(), "Land", 0)
	l.w.Add(l.e, r.Lookup("terrain"))
	l.change(func(c *Terrain) { c.Size, c.Spacing, c.Tiles = size, spacing, assets.Ref{Path: "land/a.terrain"} })
	return l
}

func (l land) change(do func(*Terrain)) {
	do(ecs.StoreOf[Terrain](l.w.ECS).Mut(l.e))
	l.w.Generate(l.library)
}

func (l land) field() *Field { return FieldOf(l.w, l.e) }

func (l land) brush(x, z, radius float64) *Brush {
	return &Brush{Field: l.field(), Matrix: *l.w.Matrix(l.e), Centre: mgl64.Vec3{x, 0, z}, Radius: radius}
}

func (l land) apply(edit Edit) {
	for key, tile := range edit {
		l.library.SetOverlay("land/"+key.Name(), tile.Content(nil))
	}
	l.w.Generate(l.library)
}

func (l land) problem() string {
	for _, err := range l.w.GeneratorProblems() {
		return err.Error()
	}
	return ""
}

func (l land) plants() (places []mgl64.Vec3) {
	for e := range l.w.DrawnBy(l.e) {
		if l.w.Pieces.Get(e).Shape == nil {
			places = append(places, l.w.Matrix(e).Translation())
		}
	}
	return places
}

func TestBrushesShapeTheExactMesh(t *testing.T) {
	l := newLand(t, 64, 0.5)
	l.apply(l.brush(3, -1, 8).Raise(2))
	top, count := mgl64.Vec3{}, 0
	for e := range l.w.Drawn() {
		model := l.w.Geometry(e, nil)
		if d, _ := l.w.Drawing(e); d.Bounds(nil).Max.Sub(model.Bounds.Max).Len() > 1e-5 {
			t.Errorf("a tile's bounds are %v, and its triangles' %v", d.Bounds(nil), model.Bounds)
		}
		for triangle := range anim.Triangles(model, nil) {
			if count++; triangle[0][1] > top[1] {
				top = triangle[0]
			}
		}
	}
	if top != (mgl64.Vec3{3, 2, -1}) || count != 2*128*128 || l.field().HeightAt(11, -1) != 0 {
		t.Errorf("the top is %v among %d triangles", top, count)
	}
	if at, ok := l.field().Cast(geom.Ray{Origin: mgl64.Vec3{3, 42, 79}, Direction: mgl64.Vec3{0, -1, -2}}); !ok || at.Sub(top).Len() > 1e-3 {
		t.Errorf("a ray at the top lands at %v", at)
	}
	l.apply(l.brush(3, -1, 8).Smooth(1))
	if height := l.field().HeightAt(3, -1); height >= 2 || height < 1 {
		t.Errorf("smoothing leaves the top at %v", height)
	}
	l.apply(l.brush(3, -1, 8).Flatten(0.5, 1))
	l.apply(l.brush(-20, 20, 8).Roughen(1))
	if low, high := l.field().Range(); l.field().HeightAt(3, -1) != 0.5 || low >= 0 || low < -1 || high > 2 {
		t.Errorf("flattened to %v, in a range from %v to %v", l.field().HeightAt(3, -1), low, high)
	}
	l.apply(l.brush(0, 0, 4).Paint(3, 1))
	l.apply(l.brush(0, 0, 4).Paint(1, 0.5))
	if w := weightsOf(l.field().sampler(Paint).at(0, 0)); math.Abs(w[1]-0.5)+math.Abs(w[3]-0.5)+w[0]+w[2] > 0.02 {
		t.Errorf("the layers weigh %v", w)
	}
}

// Every edge inside the terrain must be run both ways, at exactly the same points.
func TestLevelsOfDetailLeaveNoCracks(t *testing.T) {
	for seed := range uint64(4) {
		r := rand.New(rand.NewPCG(seed, 0))
		size := [...]float64{1024, 202, 2, 4096}[seed]
		l := newLand(t, size, 1)
		l.apply(l.brush(0, 0, 150).Roughen(40))
		for range 2 {
			l.w.SetViewpoint(0, engine.Viewpoint{Eye: mgl64.Vec3{r.Float64()*200 - 100, 5, r.Float64()*200 - 100}, Scale: 50})
			l.apply(l.brush(r.Float64()*100, 0, 9).Raise(5))
		}
		balance, area, levels := map[[2]mgl32.Vec3]int{}, 0.0, map[int]bool{}
		for e := range l.w.Pictured() {
			s := l.w.Geometry(e, nil).Meshes[0].Surfaces[0]
			levels[int(s.Bounds.Size()[0])] = true
			for corners := range slices.Chunk(s.Indices, 3) {
				a, b, c := s.Positions[corners[0]], s.Positions[corners[1]], s.Positions[corners[2]]
				area += math.Abs(float64(b.Sub(a).Cross(c.Sub(a))[1])) / 2
				for _, edge := range [3][2]mgl32.Vec3{{a, b}, {b, c}, {c, a}} {
					if back := [2]mgl32.Vec3{edge[1], edge[0]}; balance[back] > 0 {
						delete(balance, back)
					} else {
						balance[edge]++
					}
				}
			}
		}
		for edge := range balance {
			if middle := edge[0].Add(edge[1]); max(middle[0], -middle[0], middle[2], -middle[2]) != float32(size) {
				t.Fatalf("size %v: a crack at %v", size, edge)
			}
		}
		if area != size*size || size > 1000 && len(levels) < 3 {
			t.Errorf("size %v: %d sizes of patch cover %v m²", size, len(levels), area)
		}
	}
}

func TestAStrokeRebuildsOnlyWhatItTouches(t *testing.T) {
	l := newLand(t, 4096, 1)
	l.w.SetViewpoint(0, engine.Viewpoint{Eye: mgl64.Vec3{0, 10, 0}, Scale: 900})
	l.w.Generate(l.library)
	if pictured := len(slices.Collect(l.w.Pictured())); pictured > maxPatches+20 {
		t.Errorf("%d patches are pictured", pictured)
	}
	tracker, changed := l.w.Pieces.Track(), 0
	tracker.Drain(func(uint32) {})
	l.apply(l.brush(16, 16, 5).Raise(1))
	if tracker.Drain(func(uint32) { changed++ }); changed != 2 {
		t.Errorf("%d pieces changed, want a tile and a patch", changed)
	}
}

func TestPlantsFollowTheirDensityTheGroundAndTheirFilters(t *testing.T) {
	l := newLand(t, 64, 0.5)
	l.change(func(c *Terrain) {
		c.Plants = make([]Plant, 6)
		c.Plants[5] = Plant{Source: assets.Ref{Path: "tree.glb"}, Spacing: 1, MaxSlope: 90, MinHeight: -9, MaxHeight: 9, MinScale: 1, MaxScale: 1}
		for i := range 5 {
			c.Plants[i].Spacing = 1
		}
	})
	brush := l.brush(0, 0, 10)
	brush.Core = 1
	l.apply(brush.Plant(5, 1, 1))
	all := l.plants()
	l.apply(brush.Plant(5, 0.5, 1))
	half := l.plants()
	if len(all) < 290 || len(all) > 340 || len(half) < 125 || len(half) > 190 || slices.ContainsFunc(half, func(p mgl64.Vec3) bool { return !slices.Contains(all, p) }) {
		t.Fatalf("%d plants, of which %d stay at half the density", len(all), len(half))
	}
	l.apply(l.brush(0, 0, 10).Raise(6))
	if raised := l.plants(); len(raised) != len(half) || slices.ContainsFunc(raised, func(p mgl64.Vec3) bool { return p[1] != l.field().HeightAt(p[0], p[2]) }) {
		t.Error("the plants do not follow the ground")
	}
	l.change(func(c *Terrain) { c.Plants[5].MaxSlope, c.Plants[5].MinHeight = 25, 1 })
	if top := l.plants(); len(top) == 0 || slices.ContainsFunc(top, func(p mgl64.Vec3) bool { return p[1] < 5 }) {
		t.Errorf("the filters leave %v, and not just the hilltop", top)
	}
	if l.change(func(c *Terrain) { c.Spacing, c.Plants[5].Spacing = 4, 0.1 }); !strings.Contains(l.problem(), "too fine") {
		t.Errorf("a tiny spacing gives %q", l.problem())
	}
}

func fileOf(t *testing.T, tile *Tile) []byte {
	file, err := Encode(tile.Content(nil))
	if err != nil {
		t.Fatal(err)
	}
	return file
}

func TestTilesMergeByPlace(t *testing.T) {
	l, key := newLand(t, 128, 1), Key{}
	stroke := func(x, z, amount float64) *Tile { return l.brush(x, z, 5).Raise(amount)[key] }
	ours, elsewhere, same := stroke(10, 10, 1), stroke(30, 10, 2), stroke(13, 10, -3)
	if lines := bytes.Count(fileOf(t, ours), []byte("\n")); lines != 10 || fileOf(t, &blank) != nil {
		t.Errorf("a stroke 9 rows wide makes %d lines", lines)
	}
	file, conflicts, err := MergeFiles(nil, fileOf(t, ours), bytes.ReplaceAll(fileOf(t, elsewhere), []byte("\n"), []byte("\r\n")))
	merged, _, _ := parse(file)
	if err != nil || conflicts != 0 || metres(merged[sampleIndex(10, 10)]) != 1 || metres(merged[sampleIndex(30, 10)]) != 2 {
		t.Fatalf("strokes on one row give %d conflicts, %v", conflicts, err)
	}

	file, conflicts, err = MergeFiles(nil, file, fileOf(t, same))
	l.library.SetOverlay("land/"+key.Name(), file)
	l.w.Generate(l.library)
	if err != nil || conflicts != 1 || !strings.Contains(l.problem(), "height_0_0.tile: a merge has left a conflict") || l.field().HeightAt(10, 10) != 1 {
		t.Fatalf("strokes on one place give %d conflicts, %v, %q", conflicts, err, l.problem())
	}
	c := l.field().Conflicts()[key][0]
	content, err := Resolve(file, c, c.Theirs)
	l.library.SetOverlay("land/"+key.Name(), content)
	l.w.Generate(l.library)
	if f := l.field(); err != nil || l.problem() != "" || f.HeightAt(13, 10) != -3 || f.HeightAt(7, 10) != 0 || f.HeightAt(30, 10) != 2 {
		t.Errorf("choosing theirs gives %v, %q and the heights %v, %v, %v", err, l.problem(), f.HeightAt(13, 10), f.HeightAt(7, 10), f.HeightAt(30, 10))
	}
	if got := c.Describe(Heights, c.Theirs); got != "69 points, lowered up to 3 m" {
		t.Errorf("theirs reads %q", got)
	}
}

func TestABadTileIsNamedAndKeepsItsLastSamples(t *testing.T) {
	l := newLand(t, 64, 1)
	l.apply(l.brush(9, 9, 3).Raise(1))
	for text, want := range map[string]string{
		"hello":                                 "line 1: it does not start with",
		firstLine + "\n64 AA":                   "line 2: \"64\" is not the number",
		firstLine + "\n\n3 AA":                  "line 3: row 3 does not hold",
		firstLine + "\n<<<<<<< HEAD":            "line 2: it has git's conflict markers",
		firstLine + "\n" + conflictPrefix + "x": "line 2: it is not a conflict",
	} {
		l.library.SetOverlay("land/height_0_0.tile", []byte(text))
		if l.w.Generate(l.library); !strings.Contains(l.problem(), "land/height_0_0.tile: "+want) || l.field().HeightAt(9, 9) != 1 {
			t.Errorf("%q gives %q", text, l.problem())
		}
	}
}

func TestAHeightmapComesBackExactly(t *testing.T) {
	heights := image.NewGray16(image.Rect(0, 0, 129, 129))
	for x, z := range (span{0, 0, 128, 128}).all() {
		heights.SetGray16(x, z, color.Gray16{Y: uint16(x*500 + z*7)})
	}
	l := newLand(t, 64, 0.5)
	l.apply(l.field().Import(heights, -5, 20))
	if got := l.field().HeightAt(32, -32); math.Abs(got-(-5+25*64000.0/65535)) > 1e-4 {
		t.Errorf("the top right corner is at %v", got)
	}
	for _, name := range []string{"a.png", "a.R16"} {
		var file bytes.Buffer
		if err := l.field().WriteHeightmap(&file, IsRaw(name), -5, 20); err != nil {
			t.Fatal(err)
		}
		if back, err := ReadHeightmap(name, file.Bytes()); err != nil || !bytes.Equal(back.Pix, heights.Pix) {
			t.Errorf("%s differs: %v", name, err)
		}
		if _, err := ReadHeightmap(name, file.Bytes()[:file.Len()-30]); err == nil {
			t.Errorf("%s is read though it is cut short", name)
		}
	}
}

func FuzzTile(f *testing.F) {
	var tile Tile
	tile[70] = 12345
	file, _, _ := MergeFiles(nil, tile.file(nil), (&Tile{70: 1}).file(nil))
	f.Add(file)
	f.Fuzz(func(t *testing.T, file []byte) {
		content, err := Decode(file)
		if err != nil || bytes.HasPrefix(file, []byte(magic)) {
			return
		}
		again, _ := Encode(content)
		if back, err := Decode(again); err != nil || !bytes.Equal(back, content) {
			t.Fatal("it does not come back:", err)
		}
	})
}
