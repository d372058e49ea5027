package tools

import (
	"math"
	"slices"
	"strconv"
	"testing"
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
		d := newDesk(t, c.script)
		d.wantSteps(1, func() { d.run("drop") })
		d.wantNear(name, d.transform("A").Position, vec{0, c.want, 0}, 2e-4)
	}
}

func TestAlignDistributeAndArray(t *testing.T) {
	d := newDesk(t, put("cube", "A", 0, 0, 0), put("cube", "C", 10, 3, 0), "scale 3", put("cube", "B", 1, 7, 0))
	d.refuse("align y min", "two or more")
	d.run("select A B C; align y min; distribute x")
	d.wantAt("A", vec{0, 2, 0})
	d.wantAt("B", vec{5, 2, 0})
	d.run("distribute x --gaps")
	d.wantAt("B", vec{4.5, 2, 0})
	d.wantAt("C", vec{10, 3, 0})

	d.wantSteps(1, func() { d.want("select C; array 2 -z", "3") })
	d.wantAt("C 3", vec{10, 3, -6})
	d.want("array 3 0 0.1 0", "12")
	d.wantAt(d.doc.World().Name(d.doc.Selection().Active()), vec{10, 3.3, -6})
	d.refuse("array 1000000 x", "more than")
	d.refuse("array 0 x", "at least 1")

	d.run("select A; extend forward; extend forward; nudge right; move 0.2 0.7 0; snap-to-grid")
	d.wantAt("A 3", vec{1, 3, -2})
}

func TestMenuPutsThingsOnTheSurfaceInView(t *testing.T) {
	d := newDesk(t, floor, "view 9 7 2 3 1 2")
	d.wantSteps(1, func() { d.editor.Do("create", "sphere", "A") })
	d.wantAt("A", vec{3, 1.5, 2})
	d.editor.Do("create", "camera", "C")
	d.wantAt("C", vec{9, 7, 2})
	d.run("view 50 1 0 50 5 -1")
	if d.editor.Do("create", "cube", "Sky"); !d.v.lens().shows(d.transform("Sky").Position) {
		t.Errorf("with only sky in view it is at %v", d.transform("Sky").Position)
	}
	d.run("create cube Scripted")
	d.wantAt("Scripted", vec{})
}

func TestDraggingAssetsIn(t *testing.T) {
	d := newDesk(t, floor, "move 0 0.05 0; option snap on")
	d.write("crate.scene.yaml", "diorama: 1\nentities:\n  - name: Lid\n    components: {mesh: {primitive: cube}}\n")
	d.write("red.material.yaml", "color: \"#ff0000\"\n")
	d.run("sync")
	hold := func(file string, over vec) {
		d.v.DragOver(file)
		d.moveTo(d.pixel(over))
	}
	d.wantSteps(0, func() {
		hold("crate.scene.yaml", vec{2.2, 1, 0.9})
		d.wantAt("crate", vec{2, 1.5, 1})
		d.v.DragAway()
	})
	d.wantSelected("Floor")
	d.wantSteps(1, func() {
		hold("crate.scene.yaml", vec{2, 1, 1})
		d.in.Wheel = pixel{0, -1}
		hold("crate.scene.yaml", vec{-3, 1, 1})
		d.v.Drop()
	})
	d.wantAt("crate", vec{-3, 1.5, 1})
	d.want("get transform.rotation", "[0,-90,0]")

	d.run(put("cube", "Passed", 0, 1.5, 3))
	d.wantSteps(1, func() {
		hold("red.material.yaml", vec{0, 2, 3})
		hold("red.material.yaml", vec{3, 1, 1})
		d.v.Drop()
	})
	if w := d.doc.World(); w.Materials.Len() != 1 || w.Materials.Get(d.entity("Floor")).Asset.Path != "red.material.yaml" {
		t.Errorf("the materials are %v", w.Materials.Values())
	}
	d.wantSteps(0, func() {
		hold("missing.glb", vec{})
		hold("missing.glb", vec{})
		d.wantCaption("missing.glb")
		d.v.Drop()
	})
}

func TestScatterBrush(t *testing.T) {
	d := newDesk(t, floor, put("cube", "Rock", 30, 0, 0), "tool brush")
	d.wantSteps(1, func() { d.drag(d.pixel(vec{-3, 1, 0}), d.pixel(vec{3, 1, 0}), Left) })
	w := d.doc.World()
	rocks := slices.Collect(w.Children(d.entity("Scatter")))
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
	d.in.Shift = true
	d.wantSteps(1, func() { d.click(d.pixel(vec{-3, 1, 0})) })
	if left := w.ChildCount(d.entity("Scatter")); left == 0 || left == len(rocks) {
		t.Errorf("erasing left %d of %d", left, len(rocks))
	}

	d.want("undo; undo; scatter 20 6 0 1 0 --seed 4", "20")
	first := d.transform("Rock 9")
	if d.run("undo; scatter 20 6 0 1 0 --seed 4"); d.transform(w.Name(slices.Collect(w.Children(d.entity("Scatter")))[7])) != first {
		t.Error("one seed gave two results")
	}
	if n, _ := strconv.Atoi(d.run("scatter 100000 1 0 1 8")); n < 1 || n > 9 {
		t.Errorf("%d rocks fitted in a circle of 1 m", n)
	}
}

func TestRuler(t *testing.T) {
	d := newDesk(t, "create cube A; scale 3 4 1; tool ruler")
	d.wantSteps(0, func() {
		d.drag(d.pixel(vec{-1.5, -2, 0.5}).Add(pixel{3, -3}), d.pixel(vec{1.5, 2, 0.5}).Add(pixel{-3, 3}), Left)
	})
	d.wantCaption("5 m   (X 3 m, Y 4 m)")
	d.want(put("cube", "B", 0, 0, 2)+"; select A B; measure", `{"distance":2,"offset":[0,0,2]}`)
}

func TestGridIsSavedAndUndone(t *testing.T) {
	d := newDesk(t, put("cube", "A", 0, 0, 3), "grid spacing 4 plane xy height selection; grid major 5; undo; save")
	d.restart()
	d.want("grid", `{"height":3,"major":10,"plane":"xy","spacing":4}`)
	d.refuse("grid major 2 spacing 0", "spacing")
	d.want("select A; grid-material; get material.grid", "true")
	if d.run("grid-material"); d.doc.World().Materials.Len() != 0 {
		t.Error("an empty material stayed")
	}
}
