package tools_test

import (
	"strings"
	"testing"

	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/editor/internal/core"
	"github.com/diorama-editor/diorama/editor/internal/tools"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/render/view"
)

func TestClicks(t *testing.T) {
	h := open(t, put("torus", "Ring", 0, 2, 0), put("cube", "Near", 2, 1, 0), put("cube", "Far", 2, -1, 0), put("light", "Lamp", -2, 0, 0), "view top; select --none")
	h.Click(h.Pixel(vec{})) // through the hole
	h.WantSelected()
	h.MoveTo(h.Pixel(vec{0.4, 0, 0}))
	if h.Frame.Editor.Hovered != h.Entity("Ring") {
		t.Error("the ring is not highlighted")
	}
	for _, want := range []string{"Near", "Far", "Near"} {
		h.Click(h.Pixel(vec{2, 0, 0})) // the second and third land on the gizmo
		h.WantSelected(want)
	}
	h.In.Shift = true
	h.Click(h.Pixel(vec{-2, 0, 0}).Add(pixel{6, 6}))
	h.WantSelected("Near", "Lamp")
	h.In.Shift, h.In.Ctrl = false, true
	h.Click(h.Pixel(vec{2.3, 0, 0.3}))
	h.WantSelected("Lamp")
	h.In.Ctrl = false
	h.Click(pixel{50, 600})
	h.WantSelected()
}

func TestBoxSelection(t *testing.T) {
	h := open(t, floor, put("cube", "A", -2, 2, 0), put("sphere", "B", 0, 2, 0), put("camera", "C", 2, 2, 0), "view top; tool select")
	a, b := h.Pixel(vec{-3, 0, -1}), h.Pixel(vec{0.2, 0, 1})
	h.Drag(a, b, tools.Left)
	h.WantSelected("A")
	h.Drag(b, a, tools.Left)
	h.WantSelected("Floor", "A", "B")
	h.In.Ctrl = true
	h.Drag(a, b, tools.Left)
	h.WantSelected("Floor", "B")
	h.In.Ctrl, h.In.Shift = false, true
	h.Drag(h.Pixel(vec{1, 0, -1}), h.Pixel(vec{3, 0, 1}), tools.Left)
	h.WantSelected("Floor", "B", "C")
	h.In.Shift = false
	// The corner of the sphere's bounds is not the sphere.
	h.Drag(h.Pixel(vec{0.7, 0, 0.7}), h.Pixel(vec{0.42, 0, 0.42}), tools.Left)
	h.WantSelected("Floor")
	h.Want("view 6 8 10 0 2 0; select-box 0.2 0.2 0.8 0.8", "3")
}

func TestPrefabIsPickedWholeUntilEntered(t *testing.T) {
	h := open(t)
	h.Write("crate.scene.yaml", "diorama: 1\nentities:\n  - name: Lid\n    components: {mesh: {primitive: cube}}\n")
	h.Write("stack.scene.yaml", "diorama: 1\nentities:\n  - name: Inner\n    components: {prefab: {source: crate.scene.yaml}}\n")
	h.Run("sync; create stack.scene.yaml Outer; select --none")
	at := h.Pixel(vec{-0.3, -0.3, 0.5})
	h.Click(at)
	h.WantSelected("Outer")
	for _, want := range []string{"Inner", "Lid"} {
		h.In.DoubleClick, h.In.Buttons = true, tools.Left
		h.Tick()
		h.Release()
		h.WantSelected(want)
	}
	h.Click(pixel{20, 600})
	h.Click(at)
	h.WantSelected("Outer")
}

func TestHideLockAndIsolate(t *testing.T) {
	h := open(t, put("cube", "Low", 0, 0, 0), put("empty", "Group", 5, 0, 0), put("cube", "High", 0, 2, 0), "parent Group; view top; save")
	hit := func(want ...string) {
		t.Helper()
		h.Run("pick 0.5 0.5")
		h.WantSelected(want...)
	}
	hit("High")
	h.Run("hide Group")
	hit("Low")
	if h.Tick(); len(h.Frame.Editor.Hidden.Entities) != 1 {
		t.Errorf("the frame hides %v", h.Frame.Editor.Hidden)
	}
	h.Run("undo")
	hit("High")

	h.Run("lock Group")
	hit("Low")
	h.Run("select High")
	if _, shown := tools.ShownGizmo(h.V); shown {
		t.Error("a locked entity has a gizmo")
	}
	h.Refuse("drop", "locked")
	if h.Run("unlock --all"); ecs.StoreOf[engine.EditorFlags](h.Doc.World().ECS).Len() != 0 {
		t.Error("the component stayed")
	}

	h.Want("select Low; isolate", "1")
	hit("Low")
	h.Run("create sphere New")
	if h.Tick(); len(h.Frame.Editor.Isolated.Entities) == 0 || !h.V.Visible(h.Entity("New")) {
		t.Error("a new entity cannot be seen in isolation")
	}
	h.Want("isolate", "0")
	hit("High")
}

func TestRelatedSelections(t *testing.T) {
	h := open(t, "create empty P; create cube A; parent P; create sphere B; parent P; create cube C; select P")
	h.Refuse("select-parent", "no parent")
	h.Refuse("select-same", "no model")
	h.Run("select-children")
	h.WantSelected("A", "B")
	h.Run("select-parent")
	h.WantSelected("P")
	h.Run("select A; select-same")
	h.WantSelected("C", "A")
}

func TestExtensions(t *testing.T) {
	h := open(t, "create cube A; select --none")
	capture, camera := false, view.DefaultCamera()
	h.Extend(tools.Extension{
		Decorate: func(_ *core.Document, f *view.Frame) { f.Overlay.Label(vec{}, "bone", tools.AccentColor) },
		Click:    func(_ *core.Document, c tools.Click) bool { return c.Pixel == h.Pixel(vec{}) },
		Capture:  func(*core.Document, *tools.Input) (view.Camera, bool) { return camera, capture },
	})
	h.Click(h.Pixel(vec{}))
	h.WantSelected()
	capture = true
	h.Click(pixel{505, 350})
	if h.WantSelected(); h.Frame.Camera != camera || !h.V.WantsKeys() || len(h.Frame.Overlay.Labels) != 1 {
		t.Errorf("the frame is %+v", h.Frame)
	}
}

func TestEveryActionIsDocumentedAndRefusesNonsense(t *testing.T) {
	basic := core.New(core.Options{})
	h := open(t, "create cube A; create cube B; create cube C; select --all")
	keys := map[string]string{}
	for _, c := range h.Editor().Commands() {
		for _, key := range c.Keys {
			if other, taken := keys[key]; taken {
				t.Errorf("%s is both %s and %s", key, other, c.Title)
			}
			keys[key] = c.Title
		}
	}
	for _, action := range h.Editor().Actions() {
		if basic.Action(action.Name) != nil {
			continue
		}
		if !strings.HasSuffix(action.Help, ".") {
			t.Errorf("%s has the help %q", action.Name, action.Help)
		}
		for _, nonsense := range []string{"? ? ? ? ? ? ?", "NaN NaN NaN", "1e999 1"} {
			h.Refuse(action.Name+" "+nonsense, "")
		}
	}
}
