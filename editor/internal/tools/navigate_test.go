package tools

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func (d *desk) wantStill(point vec, move func()) {
	d.t.Helper()
	before, eye := d.pixel(point), d.v.Camera()
	if move(); d.pixel(point).Sub(before).Len() > 0.01 || eye == d.v.Camera() {
		d.t.Errorf("%v went from %v to %v on the screen, as the camera went from %v to %v", point, before, d.pixel(point), eye, d.v.Camera())
	}
}

func TestOrbitZoomAndPanHoldTheirPoint(t *testing.T) {
	for _, projection := range []string{"perspective", "orthographic"} {
		d := newDesk(t, put("cube", "A", 2, 1, 0), "view "+projection)
		from, to, corner := pixel{100, 500}, pixel{160, 520}, vec{2.2, 1.2, 0.5}
		d.wantStill(corner, func() {
			d.in.Wheel = pixel{0, 2}
			d.moveTo(d.pixel(corner))
		})
		want := d.pixel(corner).Add(pixel{-30, 20})
		d.in.Shift = true
		d.drag(d.pixel(corner), want, Middle)
		if d.in.Shift = false; d.pixel(corner).Sub(want).Len() > 0.01 {
			t.Errorf("%s: panning left the point at %v, want %v", projection, d.pixel(corner), want)
		}
		d.wantStill(vec{2, 1, 0}, func() { d.drag(from, to, Middle) })

		// With neither a middle button nor Alt.
		d.in.Ctrl = true
		d.wantStill(vec{2, 1, 0}, func() { d.drag(from, to, Right) })
		d.in.Ctrl = false
		cube := CubeCenter(d.in.Size, 1)
		d.wantStill(vec{2, 1, 0}, func() { d.drag(cube, cube.Add(pixel{-60, 10}), Left) })
		d.Settings.Trackpad = true
		d.wantStill(vec{2, 1, 0}, func() {
			d.in.Wheel = pixel{0.2, 0.5}
			d.tick()
		})
	}
}

func TestFlyingStopsWhenFocusIsLost(t *testing.T) {
	d := newDesk(t)
	start := d.v.Camera()
	d.in.Held = Key('W')
	d.tick()
	if d.v.Camera() != start || d.v.WantsKeys() {
		t.Fatal("W flies without the right button")
	}
	d.press(pixel{300, 300}, Right)
	for range 30 {
		d.tick()
	}
	moved := d.v.Camera().Position.Sub(start.Position)
	if d.wantNear("the course", moved.Normalize(), start.Forward(), 1e-9); !d.v.Busy() || !d.v.WantsKeys() {
		t.Error("flying asks for neither frames nor keys")
	}
	stopped := d.v.Camera()
	d.in.FocusLost = true
	d.tick()
	d.in.Buttons = 0 // the key's release went to another window
	d.tick()
	if d.v.Camera() != stopped || d.v.Busy() {
		t.Error("the camera flies on")
	}
}

func TestViewCubeGivesOrthographicAxisViews(t *testing.T) {
	d := newDesk(t)
	d.click(d.v.cube().pixel(vec{1, 0, 0}))
	if d.v.Name() != "Right" || d.frame.Editor.GridPlane != "yz" || !d.frame.Camera.Orthographic {
		t.Errorf("the view is %s with the grid %q", d.v.Name(), d.frame.Editor.GridPlane)
	}
	d.click(d.v.cube().pixel(vec{1, 0.9, 0}))
	d.wantNear("from the edge", d.frame.Camera.Forward(), vec{-1, -1, 0}.Normalize(), 1e-9)
	d.run("view top")
	if d.drag(pixel{100, 500}, pixel{120, 450}, Middle); d.v.Name() != "Perspective" {
		t.Errorf("after orbiting the view is %s", d.v.Name())
	}
}

func TestFramingGlidesAndFitsAnyScale(t *testing.T) {
	for _, scale := range []string{"0.001", "1", "5000"} {
		d := newDesk(t, put("cube", "A", 40, 0, 0), "scale "+scale+"; frame")
		box, widest := d.v.selectionBounds(), 0.0
		for i := range 8 {
			depth := d.frame.Camera.Depth(box.Corner(i))
			if !d.v.lens().shows(box.Corner(i)) || depth < d.frame.Camera.Near || depth > d.frame.Camera.Far {
				t.Errorf("scale %s: corner %d is out of view", scale, i)
			}
			widest = max(widest, d.pixel(box.Corner(i)).Sub(d.v.lens().middle()).Len())
		}
		if widest < 200 {
			t.Errorf("scale %s: it spans only %v pixels", scale, 2*widest)
		}
	}
	from, to := defaultRig(), defaultRig()
	from.Yaw, to.Yaw, to.Target = 170, -170, vec{8, 0, 0}
	if half := (glide{from, glideSeconds / 2}).at(to); half.Target != (vec{7, 0, 0}) || half.Yaw != 187.5 {
		t.Errorf("half way it is at %v", half)
	}
}

func TestViewIsRememberedOutsideTheScene(t *testing.T) {
	d := newDesk(t, "create cube A; save; view 1 2 3 4 5 6; bookmark save gate; view 9 9 9 0 1 0; option move-step 0.25")
	want := d.run("view")
	if d.doc.Dirty() {
		t.Error("moving the camera changed the scene")
	}
	d.restart()
	d.want("view", want)
	d.want("option move-step", "0.25")
	d.run("bookmark go gate")
	d.wantNear("the eye", d.v.Camera().Position, vec{1, 2, 3}, 1e-9)
	d.refuse("bookmark go tower", "no bookmark")

	d.must(d.editor.CloseAll())
	files, _ := filepath.Glob(filepath.Join(d.dir, ".state", "views", "*"))
	d.must(os.WriteFile(files[0], []byte(`{"view": {"distance": -1}}`), 0o644))
	d.write(".config/viewport.json", `{"options": {"move-step": 0, "pivot": "center"}}`)
	d.restart()
	d.want("option move-step", "1")
	d.want("option pivot", `"center"`)
	if !d.v.lens().shows(vec{0.5, 0.5, 0.5}) || !strings.Contains(d.editor.Log.Since(0)[0].Text, "move-step") {
		t.Error("damaged files were not set aside")
	}
}

func TestCameras(t *testing.T) {
	d := newDesk(t)
	d.refuse("look-through", "no camera")
	d.run("create empty Rig; move 1 2 3; rotate y 40; create camera C; parent Rig; align-to-view")
	want := d.v.Camera()
	d.run("view top; look-through")
	d.tick()
	d.wantNear("the eye", d.frame.Camera.Position, want.Position, 1e-5)
	d.wantNear("its top", d.frame.Camera.Up(), want.Up(), 1e-5)
	if d.frame.Camera.FOV != want.FOV || d.frame.Camera.Orthographic {
		t.Errorf("the lens is %+v", d.frame.Camera)
	}
	d.wantSteps(0, func() { d.drag(pixel{100, 500}, pixel{101, 500}, Right) })
	if d.wantNear("the eye after leaving", d.frame.Camera.Position, want.Position, 1e-5); d.v.Through() != 0 {
		t.Error("navigating did not leave the camera")
	}
}

func TestViewportOfNoSize(t *testing.T) {
	d := newDesk(t, "create cube A")
	d.in.Size, d.in.Wheel = pixel{300, 0}, pixel{0, 1}
	d.drag(pixel{}, pixel{9, 9}, Middle)
	if d.run("frame"); !d.v.rig.valid() {
		t.Errorf("the camera is %+v", d.v.rig)
	}
}
