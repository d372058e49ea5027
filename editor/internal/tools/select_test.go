package tools

import (
	"strings"
	"testing"

	"github.com/diorama-editor/diorama/editor/internal/core"
	"github.com/diorama-editor/diorama/render/view"
)

func TestClicks(t *testing.T) {
	d := newDesk(t, put("torus", "Ring", 0, 2, 0), put("cube", "Near", 2, 1, 0), put("cube", "Far", 2, -1, 0), put("light", "Lamp", -2, 0, 0), "view top; select --none")
	d.click(d.pixel(vec{})) // through the hole
	d.wantSelected()
	d.moveTo(d.pixel(vec{0.4, 0, 0}))
	if d.frame.Editor.Hovered != d.entity("Ring") {
		t.Error("the ring is not highlighted")
	}
	for _, want := range []string{"Near", "Far", "Near"} {
		d.click(d.pixel(vec{2, 0, 0})) // the second and third land on the gizmo
		d.wantSelected(want)
	}
	d.in.Shift = true
	d.click(d.pixel(vec{-2, 0, 0}).Add(pixel{6, 6}))
	d.wantSelected("Near", "Lamp")
	d.in.Shift, d.in.Ctrl = false, true
	d.click(d.pixel(vec{2.3, 0, 0.3}))
	d.wantSelected("Lamp")
	d.in.Ctrl = false
	d.click(pixel{50, 600})
	d.wantSelected()
}

func TestBoxSelection(t *testing.T) {
	d := newDesk(t, floor, put("cube", "A", -2, 2, 0), put("sphere", "B", 0, 2, 0), put("camera", "C", 2, 2, 0), "view top; tool select")
	a, b := d.pixel(vec{-3, 0, -1}), d.pixel(vec{0.2, 0, 1})
	d.drag(a, b, Left)
	d.wantSelected("A")
	d.drag(b, a, Left)
	d.wantSelected("Floor", "A", "B")
	d.in.Ctrl = true
	d.drag(a, b, Left)
	d.wantSelected("Floor", "B")
	d.in.Ctrl, d.in.Shift = false, true
	d.drag(d.pixel(vec{1, 0, -1}), d.pixel(vec{3, 0, 1}), Left)
	d.wantSelected("Floor", "B", "C")
	d.in.Shift = false
	// The corner of the sphere's bounds is not the sphere.
	d.drag(d.pixel(vec{0.7, 0, 0.7}), d.pixel(vec{0.42, 0, 0.42}), Left)
	d.wantSelected("Floor")
	d.want("view 6 8 10 0 2 0; select-box 0.2 0.2 0.8 0.8", "3")
}

func TestPrefabIsPickedWholeUntilEntered(t *testing.T) {
	d := newDesk(t)
	d.write("crate.scene.yaml", "diorama: 1\nentities:\n  - name: Lid\n    components: {mesh: {primitive: cube}}\n")
	d.write("stack.scene.yaml", "diorama: 1\nentities:\n  - name: Inner\n    components: {prefab: {source: crate.scene.yaml}}\n")
	d.run("sync; create stack.scene.yaml Outer; select --none")
	at := d.pixel(vec{-0.3, -0.3, 0.5})
	d.click(at)
	d.wantSelected("Outer")
	for _, want := range []string{"Inner", "Lid"} {
		d.in.DoubleClick, d.in.Buttons = true, Left
		d.tick()
		d.release()
		d.wantSelected(want)
	}
	d.click(pixel{20, 600})
	d.click(at)
	d.wantSelected("Outer")
}

func TestHideLockAndIsolate(t *testing.T) {
	d := newDesk(t, put("cube", "Low", 0, 0, 0), put("empty", "Group", 5, 0, 0), put("cube", "High", 0, 2, 0), "parent Group; view top; save")
	hit := func(want ...string) {
		t.Helper()
		d.run("pick 0.5 0.5")
		d.wantSelected(want...)
	}
	hit("High")
	d.run("hide Group")
	hit("Low")
	if d.tick(); len(d.frame.Editor.Hidden.Entities) != 1 {
		t.Errorf("the frame hides %v", d.frame.Editor.Hidden)
	}
	d.run("undo")
	hit("High")

	d.run("lock Group")
	hit("Low")
	d.run("select High")
	if _, _, shown := d.v.Gizmo(); shown {
		t.Error("a locked entity has a gizmo")
	}
	d.refuse("drop", "locked")
	if d.run("unlock --all"); flagStore(d.doc.World()).Len() != 0 {
		t.Error("the component stayed")
	}

	d.want("select Low; isolate", "1")
	hit("Low")
	d.run("create sphere New")
	if d.tick(); len(d.frame.Editor.Isolated.Entities) == 0 || !d.v.currentFlags().visible(d.entity("New")) {
		t.Error("a new entity cannot be seen in isolation")
	}
	d.want("isolate", "0")
	hit("High")
}

func TestRelatedSelections(t *testing.T) {
	d := newDesk(t, "create empty P; create cube A; parent P; create sphere B; parent P; create cube C; select P")
	d.refuse("select-parent", "no parent")
	d.refuse("select-same", "no model")
	d.run("select-children")
	d.wantSelected("A", "B")
	d.run("select-parent")
	d.wantSelected("P")
	d.run("select A; select-same")
	d.wantSelected("C", "A")
}

func TestExtensions(t *testing.T) {
	d := newDesk(t, "create cube A; select --none")
	capture, camera := false, view.DefaultCamera()
	d.Extend(Extension{
		Decorate: func(_ *core.Document, f *view.Frame) { f.Overlay.Label(vec{}, "bone", textColor) },
		Click:    func(_ *core.Document, c Click) bool { return c.Pixel == d.pixel(vec{}) },
		Capture:  func(*core.Document, *Input) (view.Camera, bool) { return camera, capture },
	})
	d.click(d.pixel(vec{}))
	d.wantSelected()
	capture = true
	d.click(pixel{505, 350})
	if d.wantSelected(); d.frame.Camera != camera || !d.v.WantsKeys() || len(d.frame.Overlay.Labels) != 1 {
		t.Errorf("the frame is %+v", d.frame)
	}
}

func TestEveryActionIsDocumentedAndRefusesNonsense(t *testing.T) {
	basic := core.New(core.Options{})
	d := newDesk(t, "create cube A; create cube B; create cube C; select --all")
	keys := map[string]string{}
	for _, c := range d.editor.Commands() {
		for _, key := range c.Keys {
			if other, taken := keys[key]; taken {
				t.Errorf("%s is both %s and %s", key, other, c.Title)
			}
			keys[key] = c.Title
		}
	}
	for _, action := range d.editor.Actions() {
		if basic.Action(action.Name) != nil {
			continue
		}
		if !strings.HasSuffix(action.Help, ".") {
			t.Errorf("%s has the help %q", action.Name, action.Help)
		}
		for _, nonsense := range []string{"? ? ? ? ? ? ?", "NaN NaN NaN", "1e999 1"} {
			d.refuse(action.Name+" "+nonsense, "")
		}
	}
}
