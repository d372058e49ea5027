package tools_test

import (
	"math"
	"slices"
	"strconv"
	"testing"

	"github.com/diorama-editor/diorama/editor/internal/tools"
)

func TestDropToFloor(t *testing.T) {
	for name, c := range map[string]struct {
		script string
		want   float64
	}{
		"onto the grid":        {"grid height -2;" + put("cube", "A", 0, 5, 0), -1.5},
		"out of the floor":     {floor + ";" + put("cube", "A", 0, 1, 0), 1.5},
		"on its edge":          {floor + ";" + put("cube", "A", 0, 5, 0) + "; rotate z 45", 1 + math.Sqrt2/2},
		"a slab on a spike":    {put("cone", "Spike", 1.3, 0.5, 0.7) + ";" + put("cube", "A", 0, 5, 0) + "; scale 4 1 4", 1.5},
		"a plank across a bar": {"create cube Bar; scale 0.1 4 9; move 1 0 0;" + put("cube", "A", 0, 5, 0) + "; scale 9 1 0.1", 2.5},
		"past a touching wall": {floor + "; create cube Wall; scale 1 6 1; move 1 0 0;" + put("cube", "A", 0, 9, 0), 1.5},
		"not onto the hidden":  {floor + "; hide;" + put("cube", "A", 0, 5, 0), 0.5},
		"under a table":        {floor + ";" + put("cube", "Top", 0, 4, 0) + ";" + put("cube", "A", 0, 2.5, 0), 1.5},
		"with no mesh":         {floor + ";" + put("empty", "A", 0, 5, 0), 1},
		"in a stack":           {put("cube", "A", 0, 9, 0) + ";" + put("cube", "B", 0.2, 5, 0) + "; select A B", 1.5},
	} {
		h := open(t, c.script)
		h.WantSteps(1, func() { h.Run("drop") })
		h.WantNear(name, h.Transform("A").Position, vec{0, c.want, 0}, 2e-4)
	}
}

func TestAlignDistributeAndArray(t *testing.T) {
	h := open(t, put("cube", "A", 0, 0, 0), put("cube", "C", 10, 3, 0), "scale 3", put("cube", "B", 1, 7, 0))
	h.Refuse("align y min", "two or more")
	h.Run("select A B C; align y min; distribute x")
	h.WantAt("A", vec{0, 2, 0})
	h.WantAt("B", vec{5, 2, 0})
	h.Run("distribute x --gaps")
	h.WantAt("B", vec{4.5, 2, 0})
	h.WantAt("C", vec{10, 3, 0})

	h.WantSteps(1, func() { h.Want("select C; array 2 -z", "3") })
	h.WantAt("C 3", vec{10, 3, -6})
	h.Want("array 3 0 0.1 0", "12")
	h.WantAt(h.Doc.World().Name(h.Doc.Selection().Active()), vec{10, 3.3, -6})
	h.Refuse("array 1000000 x", "more than")
	h.Refuse("array 0 x", "at least 1")

	h.Run("select A; extend forward; extend forward; nudge right; move 0.2 0.7 0; snap-to-grid")
	h.WantAt("A 3", vec{1, 3, -2})
}

func TestMenuPutsThingsOnTheSurfaceInView(t *testing.T) {
	h := open(t, floor, "view 9 7 2 3 1 2")
	h.WantSteps(1, func() { h.Editor().Do("create", "sphere", "A") })
	h.WantAt("A", vec{3, 1.5, 2})
	h.Editor().Do("create", "camera", "C")
	h.WantAt("C", vec{9, 7, 2})
	h.Run("view 50 1 0 50 5 -1")
	if h.Editor().Do("create", "cube", "Sky"); !h.V.Lens().Shows(h.Transform("Sky").Position) {
		t.Errorf("with only sky in view it is at %v", h.Transform("Sky").Position)
	}
	h.Run("create cube Scripted")
	h.WantAt("Scripted", vec{})
}

func TestDraggingAssetsIn(t *testing.T) {
	h := open(t, floor, "move 0 0.05 0; option snap on")
	h.Write("crate.scene.yaml", "diorama: 1\nentities:\n  - name: Lid\n    components: {mesh: {primitive: cube}}\n")
	h.Write("red.material.yaml", "color: \"#ff0000\"\n")
	h.Run("sync")
	drop := func() {
		h.In.Dropped = true
		h.Tick()
		h.In.Asset = ""
		h.Tick()
	}
	hold := func(file string, over vec) {
		h.In.Asset = file
		h.MoveTo(h.Pixel(over))
	}
	h.WantSteps(0, func() {
		hold("crate.scene.yaml", vec{2.2, 1, 0.9})
		h.WantAt("crate", vec{2, 1.5, 1})
		h.In.Asset = ""
		h.Tick()
	})
	h.WantSelected("Floor")
	h.WantSteps(1, func() {
		hold("crate.scene.yaml", vec{2, 1, 1})
		h.In.Wheel = pixel{0, -1}
		hold("crate.scene.yaml", vec{-3, 1, 1})
		drop()
	})
	h.WantAt("crate", vec{-3, 1.5, 1})
	h.Want("get transform.rotation", "[0,-90,0]")

	h.Run(put("cube", "Passed", 0, 1.5, 3))
	h.WantSteps(1, func() {
		hold("red.material.yaml", vec{0, 2, 3})
		hold("red.material.yaml", vec{3, 1, 1})
		drop()
	})
	if w := h.Doc.World(); w.Materials.Len() != 1 || w.Materials.Get(h.Entity("Floor")).Asset.Path != "red.material.yaml" {
		t.Errorf("the materials are %v", w.Materials.Values())
	}
	h.WantSteps(0, func() {
		hold("missing.glb", vec{})
		hold("missing.glb", vec{})
		h.WantCaption("missing.glb")
		drop()
	})
}

func TestScatterBrush(t *testing.T) {
	h := open(t, floor, put("cube", "Rock", 30, 0, 0), "tool brush")
	h.WantSteps(1, func() { h.Drag(h.Pixel(vec{-3, 1, 0}), h.Pixel(vec{3, 1, 0}), tools.Left) })
	w := h.Doc.World()
	rocks := slices.Collect(w.Children(h.Entity("Scatter")))
	yaws := map[float64]bool{}
	for i, e := range rocks {
		got := w.Transforms.Get(e)
		yaws[got.Rotation[1]] = true
		if s := got.Scale[1]; s < 0.8 || s > 1.2 || math.Abs(got.Position[1]-s/2-1) > 1e-3 || math.Abs(got.Position[2]) > 2 || got.Rotation[0] != 0 {
			t.Errorf("a rock has %v", *got)
		}
		for _, other := range rocks[:i] {
			if gap := w.Transforms.Get(other).Position.Sub(got.Position).Len(); gap < 1.2 {
				t.Errorf("two rocks are %v apart", gap)
			}
		}
	}
	if len(yaws) < 5 {
		t.Fatalf("%d rocks have %d yaws", len(rocks), len(yaws))
	}
	h.In.Shift = true
	h.WantSteps(1, func() { h.Click(h.Pixel(vec{-3, 1, 0})) })
	if left := w.ChildCount(h.Entity("Scatter")); left == 0 || left == len(rocks) {
		t.Errorf("erasing left %d of %d", left, len(rocks))
	}

	h.Want("undo; undo; scatter 20 6 0 1 0 --seed 4", "20")
	first := h.Transform("Rock 9")
	if h.Run("undo; scatter 20 6 0 1 0 --seed 4"); h.Transform(w.Name(slices.Collect(w.Children(h.Entity("Scatter")))[7])) != first {
		t.Error("one seed gave two results")
	}
	if n, _ := strconv.Atoi(h.Run("scatter 100000 1 0 1 8")); n < 1 || n > 9 {
		t.Errorf("%d rocks fitted in a circle of 1 m", n)
	}
}

func TestRuler(t *testing.T) {
	h := open(t, "create cube A; scale 3 4 1; tool ruler")
	h.WantSteps(0, func() {
		h.Drag(h.Pixel(vec{-1.5, -2, 0.5}).Add(pixel{3, -3}), h.Pixel(vec{1.5, 2, 0.5}).Add(pixel{-3, 3}), tools.Left)
	})
	h.WantCaption("5 m   (X 3 m, Y 4 m)")
	h.Want(put("cube", "B", 0, 0, 2)+"; select A B; measure", `{"distance":2,"offset":[0,0,2]}`)
}

func TestGridIsSavedAndUndone(t *testing.T) {
	h := open(t, put("cube", "A", 0, 0, 3), "grid spacing 4 plane xy height selection; grid major 5; undo; save")
	h.Restart()
	h.Want("grid", `{"height":3,"major":10,"plane":"xy","spacing":4}`)
	h.Refuse("grid major 2 spacing 0", "spacing")
	h.Want("select A; grid-material; get material.grid", "true")
	if h.Run("grid-material"); h.Doc.World().Materials.Len() != 0 {
		t.Error("an empty material stayed")
	}
}
