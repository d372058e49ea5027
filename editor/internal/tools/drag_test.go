package tools_test

import (
	"math"
	"strings"
	"testing"

	"github.com/diorama-editor/diorama/editor/internal/tools"
	"github.com/diorama-editor/diorama/editor/internal/tools/toolstest"
	"github.com/diorama-editor/diorama/gizmo"
)

func TestDragIsOneStepAndKeepsAMirror(t *testing.T) {
	h := open(t, "create cube A; set transform.scale [-1, 1, 1]")
	h.WantSteps(1, func() {
		grip := h.Grab(gizmo.X)
		for i := range 50 {
			h.MoveTo(grip.Add(pixel{float64(2 * i), 0}))
		}
		h.WantCaption("X ")
		h.Release()
	})
	h.Run("save")
	h.Restart()
	got := h.Transform("A")
	if got.Scale != (vec{-1, 1, 1}) || got.Rotation != (vec{}) || got.Position[0] < 1 || got.Position[1] != 0 || got.Position[2] != 0 {
		t.Errorf("the transform is %v", got)
	}
}

func TestCancelledDragLeavesNothing(t *testing.T) {
	for name, cancel := range map[string]func(*tools.Input){
		"escape":     func(in *tools.Input) { in.Escape = true },
		"focus lost": func(in *tools.Input) { in.FocusLost = true },
	} {
		t.Run(name, func(t *testing.T) {
			h := open(t, put("cube", "A", 0.1, 0, 0))
			h.WantSteps(0, func() {
				h.In.Alt = true
				grip := h.Grab(gizmo.X)
				h.MoveTo(grip.Add(pixel{80, 0}))
				cancel(&h.In)
				h.Tick()
				h.In.Alt = false
				h.MoveTo(grip.Add(pixel{120, 0}))
				h.Release()
			})
			h.WantSelected("A")
			h.WantAt("A", vec{0.1, 0, 0})
			h.WantSteps(1, func() { h.Enter(gizmo.Y, "2") })
			if h.WantAt("A", vec{0.1, 2, 0}); h.Doc.World().Len() != 1 {
				t.Error("the copy is still there")
			}
		})
	}
}

func TestDragFarFromTheOrigin(t *testing.T) {
	h := open(t, put("cube", "A", 100000, 0, 0), "frame")
	grip := h.Grab(gizmo.X)
	last := 100000.0
	for i := 2; i < 120; i++ {
		h.MoveTo(grip.Add(pixel{float64(i), 0}))
		x := h.Transform("A").Position[0]
		if !(x > last) {
			t.Fatalf("pixel %d moved it from %v to %v", i, last, x)
		}
		last = x
	}
	for range 100 {
		h.Tick()
	}
	h.Release()
	h.WantAt("A", vec{last, 0, 0})
	h.Run("select --none")
	h.Click(h.Pixel(vec{last, 0, 0}))
	h.WantSelected("A")
}

func TestSteepAndPastTheHorizon(t *testing.T) {
	for _, projection := range []string{"perspective", "orthographic"} {
		h := open(t, "create cube A; view 3 4 10 0 0 0; view "+projection)
		grip := h.Grab(gizmo.ZX)
		h.MoveTo(grip.Sub(pixel{0, 5000}))
		h.Release()
		if p := h.Transform("A").Position; p[1] != 0 || !(p.Len() > 20 && p.Len() < 1000) {
			t.Errorf("%s: the plane drag ended at %v", projection, p)
		}
	}
}

func TestGizmoLandsUnderThePointerAtAnyScale(t *testing.T) {
	for _, scale := range []float64{1.25, 1.5, 2} {
		h := open(t, put("cube", "A", 2, 0, 0), "select --none")
		h.In.Scale, h.In.Size = scale, h.In.Size.Mul(scale)
		h.Tick()
		h.Click(h.Pixel(vec{2, 0, 0}))
		h.WantSelected("A")
		from := h.Grab(gizmo.Center)
		h.MoveTo(from.Add(pixel{-200, 90}))
		h.Release()
		if off := h.Pixel(h.Transform("A").Position).Sub(h.In.Pointer).Len(); off > 1 {
			t.Errorf("at %v it ended %v pixels from the pointer", scale, off)
		}
	}
}

func TestPivotsAndSpaces(t *testing.T) {
	const pair = "create cube A; move 2 0 0; create cube B; move 4 0 0; create cube Child; parent B; select Child A B; tool rotate"
	for pivot, want := range map[string][2]vec{"active": {{4, 0, 2}, {4, 0, 0}}, "center": {{2, 0, 0}, {2, 0, -2}}, "individual": {{2, 0, 0}, {4, 0, 0}}} {
		h := open(t, pair, "option pivot "+pivot)
		h.Enter(gizmo.Y, "90")
		h.WantAt("A", want[0])
		h.WantAt("B", want[1])
		h.WantAt("Child", vec{-4, 0, 0}) // only roots are transformed
		h.Want("select A; get transform.rotation", "[0,90,0]")
	}

	h := open(t, "create cube A; set transform.rotation [0, 90, 0]; option space local")
	h.Enter(gizmo.X, "3")
	h.WantAt("A", vec{0, 0, -3})
	h.Run("create cube B; select A B; option pivot individual")
	h.Enter(gizmo.X, "1")
	h.WantAt("A", vec{0, 0, -4})
	h.WantAt("B", vec{1, 0, 0})

	// Scaling along B's X stretches A along the axis that points the same way.
	h.Run("option pivot active; tool scale")
	h.Enter(gizmo.X, "2")
	h.Want("select A; get transform.scale", "[1,1,2]")
	h.WantAt("A", vec{-1, 0, -4})
}

func TestTurningUnderAMirroredParentFollowsTheRing(t *testing.T) {
	h := open(t, "create empty P; create cube A; parent P; select P; set transform.scale [-2, 2, 2]; select A")
	before := h.Doc.World().Matrix(h.Entity("A")).Axis(2)
	h.Run("rotate y 90")
	h.WantNear("its Z", h.Doc.World().Matrix(h.Entity("A")).Axis(2), vec{before[2], 0, 0}, 1e-9)
	h.Want("get transform.scale", "[1,1,1]")
	h.Want("rotate y 90; rotate y 90; rotate y 90; get transform.rotation", "[0,0,0]")
	h.Want("set transform.rotation [0, 450, 0]; rotate y -10; get transform.rotation", "[0,460,0]")
	h.Run("select P; set transform.scale [0, 1, 1]; select A")
	h.Refuse("rotate y 5", "scale is zero")
}

func TestAltDragDuplicatesInOneStep(t *testing.T) {
	h := open(t, "create cube A")
	h.In.Alt = true
	h.WantSteps(1, func() { h.Enter(gizmo.Z, "-2") })
	h.WantSelected("A 2")
	h.WantAt("A", vec{})
	h.WantAt("A 2", vec{0, 0, -2})
	h.Run("undo")
	h.WantSelected("A")
}

func TestStepsAndGridWithCtrlInverting(t *testing.T) {
	for _, c := range []struct {
		options string
		ctrl    bool
		want    float64
	}{{"option snap on", false, 2}, {"option snap on; option snap-to steps", false, 2.3}, {"option snap off", true, 2}, {"option snap on", true, 2.1}} {
		h := open(t, put("cube", "A", 0.3, 0, 0), "view front", c.options)
		grip := h.Grab(gizmo.X)
		h.In.Ctrl = c.ctrl
		h.MoveTo(grip.Add(h.Pixel(vec{1.8, 0, 0}).Sub(h.Pixel(vec{}))))
		h.Release()
		h.WantAt("A", vec{c.want, 0, 0})
	}
}

func TestVertexToVertex(t *testing.T) {
	h := open(t, put("cube", "B", 3.17, 0.4, -1.23), put("cube", "A", 0, 0, 0), "tool rotate")
	h.In.Held = tools.Key('V')
	h.Drag(h.Pixel(vec{0.5, -0.5, 0.5}).Add(pixel{4, 3}), h.Pixel(vec{2.67, 0.9, -0.73}).Add(pixel{-5, 2}), tools.Left)
	h.WantAt("A", vec{2.17, 1.4, -1.23})

	h.Run("move -0.1 0.05 0.2; snap-to-vertex")
	h.WantAt("A", vec{2.17, 1.4, -1.23})
	h.Run("move 0 9 0")
	h.Refuse("snap-to-vertex", "within 1 m")
}

func TestSurfaceSnap(t *testing.T) {
	h := open(t, floor, "create cube Wall; set transform.scale [6, 6, 1]; move 0 3 -4", put("cone", "A", 0, 4, 0), "option snap on; option snap-to surface")
	h.Grab(gizmo.Center)
	h.MoveTo(h.Pixel(vec{2, 1, 2}))
	h.WantNear("on the floor", h.Transform("A").Position, vec{2, 1.5, 2}, 1e-6)
	h.Settings.AlignToSurface = true
	h.MoveTo(h.Pixel(vec{1, 3, -3.5}))
	h.Release()
	h.WantNear("on the wall", h.Transform("A").Position, vec{1, 3, -3}, 1e-6)
	h.Want("get transform.rotation", "[90,0,0]")
	h.Want("snap-to-surface; get transform.rotation", "[0,0,0]")
	h.WantNear("below", h.Transform("A").Position, vec{1, 1.5, -3}, 1e-6)
	h.Refuse("snap-to-surface 0 1 0", "no surface")
}

func TestFieldHandles(t *testing.T) {
	near := func(h *toolstest.Harness, field string, want float64) {
		t.Helper()
		component, name, _ := strings.Cut(field, ".")
		w := h.Doc.World()
		if got := w.Get(h.Doc.Selection().Active(), w.Registry.Lookup(component).Field(name)).Float(); math.Abs(got-want) > 0.06 {
			t.Errorf("%s is %v, want %v", field, got, want)
		}
	}
	h := open(t, "create light L; set light.range 3; view front")
	h.WantSteps(1, func() { h.Drag(h.Pixel(vec{-3, 0, 0}), h.Pixel(vec{-5, 0, 0}), tools.Left) })
	near(h, "light.range", 5)
	h.Drag(h.Pixel(vec{-5, 0, 0}), h.Pixel(vec{4, 0, 0}), tools.Left)
	near(h, "light.range", 0)

	h.Run("create spot-light S; set light.range 4")
	depth := 4 * math.Cos(math.Pi/6)
	h.Drag(h.Pixel(vec{2, -depth, 0}), h.Pixel(vec{depth, -depth, 0}), tools.Left)
	near(h, "light.angle", 90)

	h.Run("create camera C; set transform.rotation [0, 90, 0]")
	h.Press(h.Pixel(vec{-tools.FrustumDepth, -tools.FrustumDepth * math.Tan(math.Pi/6), 0}), tools.Left)
	h.In.Text = []rune("35")
	h.Tick()
	h.WantCaption("fov 35°")
	h.Release()
	near(h, "camera.fov", 35)

	h.Run("create cube Box; set transform.scale [2, 1, 1]; add collider; tool select")
	h.Drag(h.Pixel(vec{1, 0, 0}), h.Pixel(vec{3, 0, 0}), tools.Left)
	h.Want("get collider.size", "[2,0,0]")
	h.Want("get collider.center", "[0.5,0,0]")
}

func TestUndoOrDeleteDuringADragEndsIt(t *testing.T) {
	for _, line := range []string{"undo", "delete", "tool scale"} {
		h := open(t, "create cube A")
		grip := h.Grab(gizmo.X)
		h.MoveTo(grip.Add(pixel{50, 0}))
		h.Run(line)
		h.WantSteps(0, func() {
			h.MoveTo(grip.Add(pixel{90, 0}))
			h.Release()
		})
	}
}
