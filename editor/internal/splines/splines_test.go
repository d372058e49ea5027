package splines

import (
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/editor/internal/tools"
	"github.com/diorama-editor/diorama/editor/internal/tools/toolstest"
)

type vec = mgl64.Vec3

const post = `diorama: 1
entities:
  - name: Rail
    components:
      transform: {position: [0, 0.5, 0], scale: [2, 1, 0.1]}
      mesh: {primitive: cube}
`

func open(t *testing.T, script ...string) *toolstest.Harness {
	h := toolstest.New(t, Install)
	h.Write("fence.scene.yaml", post)
	h.Run("sync; option snap on")
	h.Run(script...)
	h.Tick()
	return h
}

func clickAt(h *toolstest.Harness, points ...vec) {
	for _, p := range points {
		h.Click(h.Pixel(p))
	}
}

func TestLayingEditingAndClosingWithThePointer(t *testing.T) {
	h := open(t, "create cube Stage; set transform.scale [2, 2, 2]; move 3 0 -3; tool spline")
	h.WantSteps(3, func() { clickAt(h, vec{-3, 0, 0}, vec{0, 0, 2}, vec{3, 1, -3}) })
	h.WantAt("Spline", vec{-3, 0, 0})
	h.Want("get spline.points", "[[0,0,0],[3,0,2],[6,1,-3]]")

	h.Run("undo")
	clickAt(h, vec{3, 0, 0}, vec{5, 0, 0})
	h.In.Text = []rune{'\b'}
	h.Tick()
	h.Want("get spline.points", "[[0,0,0],[3,0,2],[6,0,0]]")
	clickAt(h, vec{-3, 0, 0})
	h.Want("get spline.closed", "true")

	h.WantSteps(1, func() { h.Drag(h.Pixel(vec{0, 0, 2}), h.Pixel(vec{1, 0, 3}), tools.Left) })
	h.WantSteps(0, func() {
		h.Press(h.Pixel(vec{1, 0, 3}), tools.Left)
		h.MoveTo(h.Pixel(vec{}))
		h.In.Escape = true
		h.Release()
	})
	h.In.Shift = true
	h.Press(h.Pixel(vec{3, 0, 0}), tools.Left)
	h.In.Text, h.In.Shift = []rune("1.5"), false
	h.Release()
	h.Want("get spline.points", "[[0,0,0],[4,0,3],[6,1.5,0]]")

	h.Run("set spline.straight true")
	h.Drag(h.Pixel(vec{-1, 0, 1.5}), h.Pixel(vec{-2, 0, 3}), tools.Left)
	h.Want("get spline.points", "[[0,0,0],[1,0,3],[4,0,3],[6,1.5,0]]")
	h.In.Delete = true
	if h.Tick(); !h.V.WantsKeys() {
		t.Error("Delete would also delete the entity")
	}
	h.Want("get spline.points", "[[0,0,0],[4,0,3],[6,1.5,0]]")
}

func TestTheStripFollowsAndChangesTheActiveSpline(t *testing.T) {
	h := open(t, "tool spline; option spline-repeat fence.scene.yaml")
	clickAt(h, vec{-3, 0, 0}, vec{3, 0, 0})
	h.Want("get name", `"fence"`)
	if got := h.Doc.World().Pieces.Len(); got != 3 {
		t.Errorf("6 m took %d rails of 2 m", got)
	}
	h.WantSteps(1, func() {
		h.Run("option spline-profile road")
		h.Tick()
	})
	h.Want("get spline.profile", `"road"`)
	h.Run("undo")
	h.Tick()
	h.Want("option spline-profile", `"none"`)
}

func TestRoutesAreClickedAndTheirPointsDraggedBesideTheGizmo(t *testing.T) {
	h := open(t, "spline -4 0 0 4 0 0; select --none")
	clickAt(h, vec{1, 0, 0})
	h.WantSelected("Spline")
	h.Drag(h.Pixel(vec{4, 0, 0}), h.Pixel(vec{3, 0, 2}), tools.Left)
	h.Want("get spline.points", "[[0,0,0],[7,0,2]]")
}

func TestCommands(t *testing.T) {
	h := open(t, "spline 1 0 0 5 0 0")
	h.Refuse("spline-close", "three points")
	h.Want("spline-point add 5 0 3; spline-point insert 0 0 0 0; spline-point move 1 2 0 0; spline-point delete 1", "3")
	h.Want("set spline.straight true; spline-close; spline-reverse; get spline.points", "[[4,0,3],[4,0,0],[-1,0,0]]")
	h.Want("spline-close; spline-length", "8")
	for line, reason := range map[string]string{
		"spline 1 2 3": "usage", "spline-point move 3 0 0 0": "no point 3", "spline-point add 0 0 1e9": "above the maximum", "spline-unpack": "repeats nothing",
		"set spline.spacing 0.0001": "0.01", "set spline.outline [[0,0],[1,1],[1,0],[0,1]]": "cross", "set spline.repeat {path: a.png}": "model or a scene",
	} {
		h.Refuse(line, reason)
	}
	h.Want("set spline.repeat fence.scene.yaml; set spline.spacing 4; spline-unpack", "3")
	h.WantAt("Spline/fence 2", vec{3, 0, 0})
	if w := h.Doc.World(); w.Pieces.Len() != 0 || w.Len() != 7 {
		t.Errorf("%d pieces and %d entities are left", w.Pieces.Len(), w.Len())
	}
}

func TestSplinesInPrefabsTakeOverrides(t *testing.T) {
	h := open(t, "spline 0 0 0 4 0 0; set spline.repeat fence.scene.yaml; set name Row; make-prefab Row; save; duplicate; move 0 0 5")
	h.Run("select 'Row 2/Row'; spline-point add 8 0 5")
	if got := h.Doc.World().Pieces.Len(); got != 3+5 {
		t.Errorf("the two instances draw %d copies", got)
	}
}
