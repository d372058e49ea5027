package tools_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/diorama-editor/diorama/editor/internal/tools"
	"github.com/diorama-editor/diorama/editor/internal/tools/toolstest"
)

func wantStill(h *toolstest.Harness, point vec, move func()) {
	h.T.Helper()
	before, eye := h.Pixel(point), h.V.Camera()
	if move(); h.Pixel(point).Sub(before).Len() > 0.01 || eye == h.V.Camera() {
		h.T.Errorf("%v went from %v to %v on the screen, as the camera went from %v to %v", point, before, h.Pixel(point), eye, h.V.Camera())
	}
}

func TestOrbitZoomAndPanHoldTheirPoint(t *testing.T) {
	for _, projection := range []string{"perspective", "orthographic"} {
		h := open(t, put("cube", "A", 2, 1, 0), "view "+projection)
		from, to, corner := pixel{100, 500}, pixel{160, 520}, vec{2.2, 1.2, 0.5}
		wantStill(h, corner, func() {
			h.In.Wheel = pixel{0, 2}
			h.MoveTo(h.Pixel(corner))
		})
		want := h.Pixel(corner).Add(pixel{-30, 20})
		h.In.Shift = true
		h.Drag(h.Pixel(corner), want, tools.Middle)
		if h.In.Shift = false; h.Pixel(corner).Sub(want).Len() > 0.01 {
			t.Errorf("%s: panning left the point at %v, want %v", projection, h.Pixel(corner), want)
		}
		wantStill(h, vec{2, 1, 0}, func() { h.Drag(from, to, tools.Middle) })

		// With neither a middle button nor Alt.
		h.In.Ctrl = true
		wantStill(h, vec{2, 1, 0}, func() { h.Drag(from, to, tools.Right) })
		h.In.Ctrl = false
		cube := tools.CubeCenter(h.In.Size, 1)
		wantStill(h, vec{2, 1, 0}, func() { h.Drag(cube, cube.Add(pixel{-60, 10}), tools.Left) })
		h.Settings.Trackpad = true
		wantStill(h, vec{2, 1, 0}, func() {
			h.In.Wheel = pixel{0.2, 0.5}
			h.Tick()
		})
	}
}

func TestFlyingStopsWhenFocusIsLost(t *testing.T) {
	h := open(t)
	start := h.V.Camera()
	h.In.Held = tools.Key('W')
	h.Tick()
	if h.V.Camera() != start || h.V.WantsKeys() {
		t.Fatal("W flies without the right button")
	}
	h.Press(pixel{300, 300}, tools.Right)
	for range 30 {
		h.Tick()
	}
	moved := h.V.Camera().Position.Sub(start.Position)
	if h.WantNear("the course", moved.Normalize(), start.Forward(), 1e-9); !h.V.Busy() || !h.V.WantsKeys() {
		t.Error("flying asks for neither frames nor keys")
	}
	stopped := h.V.Camera()
	h.In.FocusLost = true
	h.Tick()
	h.In.Buttons = 0 // the key's release went to another window
	h.Tick()
	if h.V.Camera() != stopped || h.V.Busy() {
		t.Error("the camera flies on")
	}
}

func TestViewCubeGivesOrthographicAxisViews(t *testing.T) {
	h := open(t)
	h.Click(tools.CubePixel(h.V, vec{1, 0, 0}))
	if h.V.Name() != "Right" || h.Frame.Editor.GridPlane != "yz" || !h.Frame.Camera.Orthographic {
		t.Errorf("the view is %s with the grid %q", h.V.Name(), h.Frame.Editor.GridPlane)
	}
	h.Click(tools.CubePixel(h.V, vec{1, 0.9, 0}))
	h.WantNear("from the edge", h.Frame.Camera.Forward(), vec{-1, -1, 0}.Normalize(), 1e-9)
	h.Run("view top")
	if h.Drag(pixel{100, 500}, pixel{120, 450}, tools.Middle); h.V.Name() != "Perspective" {
		t.Errorf("after orbiting the view is %s", h.V.Name())
	}
}

func TestViewIsRememberedOutsideTheScene(t *testing.T) {
	h := open(t, "create cube A; save; view 1 2 3 4 5 6; bookmark save gate; view 9 9 9 0 1 0; option move-step 0.25")
	want := h.Run("view")
	if h.Doc.Dirty() {
		t.Error("moving the camera changed the scene")
	}
	h.Restart()
	h.Want("view", want)
	h.Want("option move-step", "0.25")
	h.Run("bookmark go gate")
	h.WantNear("the eye", h.V.Camera().Position, vec{1, 2, 3}, 1e-9)
	h.Refuse("bookmark go tower", "no bookmark")

	h.Must(h.Editor().CloseAll())
	files, _ := filepath.Glob(filepath.Join(h.Dir, ".state", "views", "*"))
	h.Must(os.WriteFile(files[0], []byte(`{"view": {"distance": -1}}`), 0o644))
	h.Write(".config/viewport.json", `{"options": {"move-step": 0, "pivot": "center"}}`)
	h.Restart()
	h.Want("option move-step", "1")
	h.Want("option pivot", `"center"`)
	if !h.V.Lens().Shows(vec{0.5, 0.5, 0.5}) || !strings.Contains(h.Editor().Log.Since(0)[0].Text, "move-step") {
		t.Error("damaged files were not set aside")
	}
}

func TestCameras(t *testing.T) {
	h := open(t)
	h.Refuse("look-through", "no camera")
	h.Run("create empty Rig; move 1 2 3; rotate y 40; create camera C; parent Rig; align-to-view")
	want := h.V.Camera()
	h.Run("view top; look-through")
	h.Tick()
	h.WantNear("the eye", h.Frame.Camera.Position, want.Position, 1e-5)
	h.WantNear("its top", h.Frame.Camera.Up(), want.Up(), 1e-5)
	if h.Frame.Camera.FOV != want.FOV || h.Frame.Camera.Orthographic {
		t.Errorf("the lens is %+v", h.Frame.Camera)
	}
	h.WantSteps(0, func() { h.Drag(pixel{100, 500}, pixel{101, 500}, tools.Right) })
	if h.WantNear("the eye after leaving", h.Frame.Camera.Position, want.Position, 1e-5); h.V.Through() != 0 {
		t.Error("navigating did not leave the camera")
	}
}

func TestViewportOfNoSize(t *testing.T) {
	h := open(t, "create cube A")
	h.In.Size, h.In.Wheel = pixel{300, 0}, pixel{0, 1}
	h.Drag(pixel{}, pixel{9, 9}, tools.Middle)
	if h.Run("frame"); !tools.RigIsValid(h.V) {
		t.Errorf("the camera is %+v", h.V.Camera())
	}
}

func TestFramingGlidesAndFitsAnyScale(t *testing.T) {
	for _, scale := range []string{"0.001", "1", "5000"} {
		h := open(t, put("cube", "A", 40, 0, 0), "scale "+scale+"; frame")
		box, widest := h.V.SelectionBounds(), 0.0
		for i := range 8 {
			depth := h.Frame.Camera.Depth(box.Corner(i))
			if !h.V.Lens().Shows(box.Corner(i)) || depth < h.Frame.Camera.Near || depth > h.Frame.Camera.Far {
				t.Errorf("scale %s: corner %d is out of view", scale, i)
			}
			widest = max(widest, h.Pixel(box.Corner(i)).Sub(h.V.Lens().Middle()).Len())
		}
		if widest < 200 {
			t.Errorf("scale %s: it spans only %v pixels", scale, 2*widest)
		}
	}
	from, to := tools.DefaultRig(), tools.DefaultRig()
	from.Yaw, to.Yaw, to.Target = 170, -170, vec{8, 0, 0}
	if half := tools.Gliding(from, to); half.Target != (vec{7, 0, 0}) || half.Yaw != 187.5 {
		t.Errorf("half way it is at %v", half)
	}
}
