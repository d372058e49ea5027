package tools

import (
	"math"
	"strings"
	"testing"

	"github.com/diorama-editor/diorama/gizmo"
)

func TestDragIsOneStepAndKeepsAMirror(t *testing.T) {
	d := newDesk(t, "create cube A; set transform.scale [-1, 1, 1]")
	d.wantSteps(1, func() {
		grip := d.grab(gizmo.X)
		for i := range 50 {
			d.moveTo(grip.Add(pixel{float64(2 * i), 0}))
		}
		d.wantCaption("X ")
		d.release()
	})
	d.run("save")
	d.restart()
	got := d.transform("A")
	if got.Scale != (vec{-1, 1, 1}) || got.Rotation != (vec{}) || got.Position[0] < 1 || got.Position[1] != 0 || got.Position[2] != 0 {
		t.Errorf("the transform is %v", got)
	}
}

func TestCancelledDragLeavesNothing(t *testing.T) {
	for name, cancel := range map[string]func(*Input){
		"escape":     func(in *Input) { in.Escape = true },
		"focus lost": func(in *Input) { in.FocusLost = true },
	} {
		t.Run(name, func(t *testing.T) {
			d := newDesk(t, put("cube", "A", 0.1, 0, 0))
			d.wantSteps(0, func() {
				d.in.Alt = true
				grip := d.grab(gizmo.X)
				d.moveTo(grip.Add(pixel{80, 0}))
				cancel(&d.in)
				d.tick()
				d.in.Alt = false
				d.moveTo(grip.Add(pixel{120, 0}))
				d.release()
			})
			d.wantSelected("A")
			d.wantAt("A", vec{0.1, 0, 0})
			d.wantSteps(1, func() { d.enter(gizmo.Y, "2") })
			if d.wantAt("A", vec{0.1, 2, 0}); d.doc.World().Len() != 1 {
				t.Error("the copy is still there")
			}
		})
	}
}

func TestDragFarFromTheOrigin(t *testing.T) {
	d := newDesk(t, put("cube", "A", 100000, 0, 0), "frame")
	grip := d.grab(gizmo.X)
	last := 100000.0
	for i := 2; i < 120; i++ {
		d.moveTo(grip.Add(pixel{float64(i), 0}))
		x := d.transform("A").Position[0]
		if !(x > last) {
			t.Fatalf("pixel %d moved it from %v to %v", i, last, x)
		}
		last = x
	}
	for range 100 {
		d.tick()
	}
	d.release()
	d.wantAt("A", vec{last, 0, 0})
	d.run("select --none")
	d.click(d.pixel(vec{last, 0, 0}))
	d.wantSelected("A")
}

func TestSteepAndPastTheHorizon(t *testing.T) {
	for _, projection := range []string{"perspective", "orthographic"} {
		d := newDesk(t, "create cube A; view 3 4 10 0 0 0; view "+projection)
		grip := d.grab(gizmo.ZX)
		d.moveTo(grip.Sub(pixel{0, 5000}))
		d.release()
		if p := d.transform("A").Position; p[1] != 0 || !(p.Len() > 20 && p.Len() < 1000) {
			t.Errorf("%s: the plane drag ended at %v", projection, p)
		}
	}
}

func TestGizmoLandsUnderThePointerAtAnyScale(t *testing.T) {
	for _, scale := range []float64{1.25, 1.5, 2} {
		d := newDesk(t, put("cube", "A", 2, 0, 0), "select --none")
		d.in.Scale, d.in.Size = scale, d.in.Size.Mul(scale)
		d.tick()
		d.click(d.pixel(vec{2, 0, 0}))
		d.wantSelected("A")
		from := d.grab(gizmo.Center)
		d.moveTo(from.Add(pixel{-200, 90}))
		d.release()
		if off := d.pixel(d.transform("A").Position).Sub(d.in.Pointer).Len(); off > 1 {
			t.Errorf("at %v it ended %v pixels from the pointer", scale, off)
		}
	}
}

func TestPivotsAndSpaces(t *testing.T) {
	const pair = "create cube A; move 2 0 0; create cube B; move 4 0 0; create cube Child; parent B; select Child A B; tool rotate"
	for pivot, want := range map[string][2]vec{"active": {{4, 0, 2}, {4, 0, 0}}, "center": {{2, 0, 0}, {2, 0, -2}}, "individual": {{2, 0, 0}, {4, 0, 0}}} {
		d := newDesk(t, pair, "option pivot "+pivot)
		d.enter(gizmo.Y, "90")
		d.wantAt("A", want[0])
		d.wantAt("B", want[1])
		d.wantAt("Child", vec{-4, 0, 0}) // only roots are transformed
		d.want("select A; get transform.rotation", "[0,90,0]")
	}

	d := newDesk(t, "create cube A; set transform.rotation [0, 90, 0]; option space local")
	d.enter(gizmo.X, "3")
	d.wantAt("A", vec{0, 0, -3})
	d.run("create cube B; select A B; option pivot individual")
	d.enter(gizmo.X, "1")
	d.wantAt("A", vec{0, 0, -4})
	d.wantAt("B", vec{1, 0, 0})

	// Scaling along B's X stretches A along the axis that points the same way.
	d.run("option pivot active; tool scale")
	d.enter(gizmo.X, "2")
	d.want("select A; get transform.scale", "[1,1,2]")
	d.wantAt("A", vec{-1, 0, -4})
}

func TestTurningUnderAMirroredParentFollowsTheRing(t *testing.T) {
	d := newDesk(t, "create empty P; create cube A; parent P; select P; set transform.scale [-2, 2, 2]; select A")
	before := d.doc.World().Matrix(d.entity("A")).Axis(2)
	d.run("rotate y 90")
	d.wantNear("its Z", d.doc.World().Matrix(d.entity("A")).Axis(2), vec{before[2], 0, 0}, 1e-9)
	d.want("get transform.scale", "[1,1,1]")
	d.want("rotate y 90; rotate y 90; rotate y 90; get transform.rotation", "[0,0,0]")
	d.want("set transform.rotation [0, 450, 0]; rotate y -10; get transform.rotation", "[0,460,0]")
	d.run("select P; set transform.scale [0, 1, 1]; select A")
	d.refuse("rotate y 5", "scale is zero")
}

func TestAltDragDuplicatesInOneStep(t *testing.T) {
	d := newDesk(t, "create cube A")
	d.in.Alt = true
	d.wantSteps(1, func() { d.enter(gizmo.Z, "-2") })
	d.wantSelected("A 2")
	d.wantAt("A", vec{})
	d.wantAt("A 2", vec{0, 0, -2})
	d.run("undo")
	d.wantSelected("A")
}

func TestStepsAndGridWithCtrlInverting(t *testing.T) {
	for _, c := range []struct {
		options string
		ctrl    bool
		want    float64
	}{{"option snap on", false, 2}, {"option snap on; option snap-to steps", false, 2.3}, {"option snap off", true, 2}, {"option snap on", true, 2.1}} {
		d := newDesk(t, put("cube", "A", 0.3, 0, 0), "view front", c.options)
		grip := d.grab(gizmo.X)
		d.in.Ctrl = c.ctrl
		d.moveTo(grip.Add(d.pixel(vec{1.8, 0, 0}).Sub(d.pixel(vec{}))))
		d.release()
		d.wantAt("A", vec{c.want, 0, 0})
	}
}

func TestVertexToVertex(t *testing.T) {
	d := newDesk(t, put("cube", "B", 3.17, 0.4, -1.23), put("cube", "A", 0, 0, 0), "tool rotate")
	d.in.Held = vertexKey
	d.drag(d.pixel(vec{0.5, -0.5, 0.5}).Add(pixel{4, 3}), d.pixel(vec{2.67, 0.9, -0.73}).Add(pixel{-5, 2}), Left)
	d.wantAt("A", vec{2.17, 1.4, -1.23})

	d.run("move -0.1 0.05 0.2; snap-to-vertex")
	d.wantAt("A", vec{2.17, 1.4, -1.23})
	d.run("move 0 9 0")
	d.refuse("snap-to-vertex", "within 1 m")
}

func TestSurfaceSnap(t *testing.T) {
	d := newDesk(t, floor, "create cube Wall; set transform.scale [6, 6, 1]; move 0 3 -4", put("cone", "A", 0, 4, 0), "option snap on; option snap-to surface")
	d.grab(gizmo.Center)
	d.moveTo(d.pixel(vec{2, 1, 2}))
	d.wantNear("on the floor", d.transform("A").Position, vec{2, 1.5, 2}, 1e-6)
	d.Settings.AlignToSurface = true
	d.moveTo(d.pixel(vec{1, 3, -3.5}))
	d.release()
	d.wantNear("on the wall", d.transform("A").Position, vec{1, 3, -3}, 1e-6)
	d.want("get transform.rotation", "[90,0,0]")
	d.want("snap-to-surface; get transform.rotation", "[0,0,0]")
	d.wantNear("below", d.transform("A").Position, vec{1, 1.5, -3}, 1e-6)
	d.refuse("snap-to-surface 0 1 0", "no surface")
}

func TestFieldHandles(t *testing.T) {
	near := func(d *desk, field string, want float64) {
		t.Helper()
		component, name, _ := strings.Cut(field, ".")
		w := d.doc.World()
		if got := w.Get(d.doc.Selection().Active(), w.Registry.Lookup(component).Field(name)).Float(); math.Abs(got-want) > 0.06 {
			t.Errorf("%s is %v, want %v", field, got, want)
		}
	}
	d := newDesk(t, "create light L; set light.range 3; view front")
	d.wantSteps(1, func() { d.drag(d.pixel(vec{-3, 0, 0}), d.pixel(vec{-5, 0, 0}), Left) })
	near(d, "light.range", 5)
	d.drag(d.pixel(vec{-5, 0, 0}), d.pixel(vec{4, 0, 0}), Left)
	near(d, "light.range", 0)

	d.run("create spot-light S; set light.range 4")
	depth := 4 * math.Cos(math.Pi/6)
	d.drag(d.pixel(vec{2, -depth, 0}), d.pixel(vec{depth, -depth, 0}), Left)
	near(d, "light.angle", 90)

	d.run("create camera C; set transform.rotation [0, 90, 0]")
	d.press(d.pixel(vec{-frustumDepth, -frustumDepth * math.Tan(math.Pi/6), 0}), Left)
	d.in.Text = []rune("35")
	d.tick()
	d.wantCaption("fov 35°")
	d.release()
	near(d, "camera.fov", 35)

	d.run("create cube Box; set transform.scale [2, 1, 1]; add collider; tool select")
	d.drag(d.pixel(vec{1, 0, 0}), d.pixel(vec{3, 0, 0}), Left)
	d.want("get collider.size", "[2,0,0]")
	d.want("get collider.center", "[0.5,0,0]")
}

func TestUndoOrDeleteDuringADragEndsIt(t *testing.T) {
	for _, line := range []string{"undo", "delete", "tool scale"} {
		d := newDesk(t, "create cube A")
		grip := d.grab(gizmo.X)
		d.moveTo(grip.Add(pixel{50, 0}))
		d.run(line)
		d.wantSteps(0, func() {
			d.moveTo(grip.Add(pixel{90, 0}))
			d.release()
		})
	}
}
