package sculpt_test

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/editor/internal/merges"
	"github.com/diorama-editor/diorama/editor/internal/sculpt"
	"github.com/diorama-editor/diorama/editor/internal/tools"
	"github.com/diorama-editor/diorama/editor/internal/tools/toolstest"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/internal/scene/terrain"
)

type harness struct{ *toolstest.Harness }

func start(t testing.TB) harness {
	h := harness{toolstest.New(t, sculpt.Install, func(t *tools.Tools) { t.Editor().Register(merges.Actions()...) })}
	h.Run("create terrain Hill")
	return h
}

func (h harness) height(name string, x, z float64) float64 {
	return terrain.FieldOf(h.Doc.World(), h.Entity(name)).HeightAt(x, z)
}

func (h harness) wantHeight(name string, x, z, want float64) {
	h.T.Helper()
	if got := h.height(name, x, z); math.Abs(got-want) > 1e-9 {
		h.T.Errorf("%s is %v high at %v, %v, want %v", name, got, x, z, want)
	}
}

const tile = "terrain/a-hill-tiles/height_0_0.tile"

func (h harness) read(name string) string {
	data, err := os.ReadFile(filepath.Join(h.Dir, name))
	h.Must(err)
	return string(data)
}

func TestSculptingIsUndoneSavedAndInWorldMetres(t *testing.T) {
	h := start(t)
	h.Run("move 100 5 0; set transform.scale [2, 2, 2]; sculpt raise 120 20 8 3")
	h.wantHeight("Hill", 10, 10, 1.5)
	h.wantHeight("Hill", 14, 10, 0)
	h.Run("sculpt flatten 120 20 8 6; save; undo")
	h.wantHeight("Hill", 10, 10, 1.5)
	h.Run("undo")
	h.wantHeight("Hill", 10, 10, 0)
	h.Run("redo; redo")
	h.Restart()
	h.wantHeight("Hill", 11, 10, 0.5)
	h.Run("select Hill")
	h.Refuse("sculpt raise 0 0 8 1", "misses")
	h.Refuse("sculpt raise 100 0 0 1", "covers nothing")
	h.Refuse("sculpt raise 100 0 1 1e9", "beyond the limit")
	h.Refuse("sculpt dig 100 0 1 1", "usage")
	h.Refuse("paint lava 100 0 1 1", "no layer")
	h.Refuse("set terrain.size 0", "below the minimum")
}

func TestAStrokeIsOneStepAndEscapeTakesItBack(t *testing.T) {
	h := start(t)
	h.Run("tool terrain; option terrain-radius 2")
	from, to := h.Pixel(mgl64.Vec3{-3, 0, 0}), h.Pixel(mgl64.Vec3{3, 0, 0})
	h.WantSteps(0, func() {
		h.Press(from, tools.Left)
		h.In.Escape = true
		h.Tick()
		h.Release()
	})
	h.Want("get terrain.tiles", "null")
	h.WantSteps(1, func() { h.Drag(from, to, tools.Left) })
	for x := -3.0; x <= 3; x++ {
		if h.height("Hill", x, 0) <= 0 {
			t.Errorf("the stroke has a gap at %v", x)
		}
	}
}

func TestCopiesOfATerrainAreSculptedApart(t *testing.T) {
	h := start(t)
	h.Run("sculpt raise 9 9 4 1; duplicate; set name Copy; select Hill; sculpt raise 9 9 4 1; save")
	h.wantHeight("Copy", 9, 9, 1)
	h.wantHeight("Hill", 9, 9, 2)

	h.Run("sculpt raise 9 9 4 1", "save "+filepath.Join(h.Dir, "b.scene.yaml"), "sculpt raise 9 9 4 1; select Copy; sculpt lower 9 9 4 5; save")
	h.wantHeight("Hill", 9, 9, 4)
	h.Restart()
	h.wantHeight("Copy", 9, 9, 1)
	h.wantHeight("Hill", 9, 9, 2)

	h.Run("create b.scene.yaml B; select B/Hill; sculpt raise 9 9 4 1; sculpt raise 9 9 4 1; save")
	h.wantHeight("B/Hill", 9, 9, 6)
	h.Run("delete; create b.scene.yaml C")
	h.wantHeight("C/Hill", 9, 9, 4)
}

func TestOutsideStrokesMergeAndUndoLeavesThem(t *testing.T) {
	h := start(t)
	h.Run("sculpt raise 25 25 3 1; save; sculpt raise 20 5 3 2; sculpt raise 6 5 3 -2; save")
	theirs := h.read(tile)
	h.Run("undo; undo; save; sculpt raise 10 15 3 3; sculpt raise 5 5 3 4")
	h.Write(tile, theirs)
	h.Run("sync")
	h.wantHeight("Hill", 20, 5, 2)
	h.wantHeight("Hill", 10, 15, 3)
	h.wantHeight("Hill", 5, 5, 4)
	if listed := h.Run("conflicts"); !strings.Contains(listed, "height_0_0.tile") {
		t.Fatalf("the conflicts are %s", listed)
	}
	h.Run("resolve theirs")
	h.wantHeight("Hill", 6, 5, -2)
	h.Run("undo; undo; undo; undo")
	h.wantHeight("Hill", 10, 15, 0)
	h.wantHeight("Hill", 20, 5, 2)
}

func TestAConflictThatGitLeftIsChosenInTheEditor(t *testing.T) {
	h := start(t)
	h.Run("sculpt raise 5 5 3 1; save")
	theirs := h.read(tile)
	h.Run("sculpt raise 5 5 3 1; save")
	merged, _, err := terrain.MergeFiles(nil, []byte(h.read(tile)), []byte(theirs))
	h.Must(err)
	h.Write(tile, string(merged))
	h.Run("sync; resolve theirs; save")
	if h.read(tile) != theirs {
		t.Error("choosing theirs does not give their file")
	}
	if h.Run("undo"); len(h.Doc.AllConflicts()) != 1 {
		t.Error("undo does not bring the conflict back")
	}
}

func TestPlantsStayLinkedToTheirPrefab(t *testing.T) {
	h := start(t)
	bush := "diorama: 1\nentities:\n  - {name: Bush, components: {mesh: {primitive: %s}}}\n"
	h.Write("bush.scene.yaml", fmt.Sprintf(bush, "cone"))
	count := func(primitive string) int {
		w := h.Doc.World()
		return len(slices.DeleteFunc(slices.Clone(w.Pieces.Values()), func(p engine.Piece) bool { return p.Mesh.Primitive != primitive }))
	}
	h.Run("sync; plant bush.scene.yaml 0 0 10 1; plant bush.scene.yaml 20 0 10 1")
	cones := count("cone")
	h.Write("bush.scene.yaml", fmt.Sprintf(bush, "sphere"))
	if h.Run("sync"); cones < 60 || count("sphere") != cones || len(terrain.Of(h.Doc.World(), h.Entity("Hill")).Plants) != 1 {
		t.Errorf("%d cones became %d spheres", cones, count("sphere"))
	}
}

func TestHeightmapsGoOutAndComeBack(t *testing.T) {
	h := start(t)
	file := filepath.Join(h.Dir, "hill.png")
	h.Want("sculpt raise 5 -9 8 4; export-heightmap "+file, `{"black":0,"white":4}`)
	h.Run("create terrain Other; set terrain.spacing 4; import-heightmap hill.png 0 8")
	h.wantHeight("Other", 5, -9, 8)
	h.Want("get terrain.spacing", "0.5")
	h.Refuse("import-heightmap a.scene.yaml", "not a PNG")
	h.Refuse("import-heightmap hill.png 1 1", "same height")
}

// BenchmarkStroke is a drag of 20 frames over rough ground, with its levels of detail and its undo step.
func BenchmarkStroke(b *testing.B) {
	for _, size := range []int{256, 4096} {
		b.Run(fmt.Sprint(size+1), func(b *testing.B) {
			h := start(b)
			h.Run(fmt.Sprintf("set terrain.spacing 1; set terrain.size %d; sculpt noise 0 0 %d 4; save", size, size))
			h.Run("tool terrain; option terrain-radius 16; view 0 60 90 0 0 0")
			h.Doc.World().SetViewpoint(b, engine.Viewpoint{Eye: h.V.Camera().Position, Scale: 600})
			h.Tick()
			from, to := h.Pixel(mgl64.Vec3{-40, 0, 0}), h.Pixel(mgl64.Vec3{40, 0, 10})
			for b.Loop() {
				h.In.Shift = !h.In.Shift
				h.Press(from, tools.Left)
				for frame := range 20 {
					h.MoveTo(from.Add(to.Sub(from).Mul(float64(frame+1) / 20)))
				}
				h.Release()
			}
		})
	}
}
