package viewport

import (
	"encoding/binary"
	"errors"
	"math"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"unsafe"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/editor/internal/core"
	"github.com/diorama-editor/diorama/editor/internal/tools"
	"github.com/diorama-editor/diorama/editor/internal/tools/toolstest"
	"github.com/diorama-editor/diorama/editor/internal/ui/kit"
	"github.com/diorama-editor/diorama/editor/internal/ui/kit/kittest"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/gizmo"
	"github.com/diorama-editor/diorama/internal/base/shape2d"
	"github.com/diorama-editor/diorama/render/view"
)

// recorder is a surface that only notes what it was asked to draw, and where.
type recorder struct {
	frame  view.Frame
	origin imgui.Vec2
	err    error
	again  bool
	stats  view.Stats
}

func (r *recorder) Draw(f *view.Frame) (uint64, bool, error) {
	r.frame, r.origin = *f, imgui.ItemRectMin()
	return 1, r.again, r.err
}
func (r *recorder) Stats() view.Stats { return r.stats }
func (r *recorder) Close()            {}

// bar is a panel that holds the tool bar and an asset to drag.
type bar struct {
	*Panel
	asset string
}

func (b bar) Title() string             { return "Bar" }
func (b bar) Options() kit.PanelOptions { return kit.PanelOptions{} }

func (b bar) Draw() {
	imgui.Button("Crate")
	kit.DragAsset(b.asset, kit.IconModel, "crate")
	b.drawToolbar()
}

type window struct {
	*kittest.Harness
	t       *testing.T
	tools   *tools.Tools
	doc     *core.Document
	surface *recorder
}

func open(t *testing.T, script ...string) *window {
	ed := core.New(core.Options{})
	w := &window{Harness: kittest.New(t), t: t, tools: tools.New(ed, tools.Options{}), surface: &recorder{}}
	dir := t.TempDir()
	for _, name := range []string{"a.scene.yaml", "crate.scene.yaml"} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte("diorama: 1\nentities: []\n"), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	var err error
	if w.doc, err = ed.Open(filepath.Join(dir, "a.scene.yaml")); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = ed.CloseAll() })
	for _, line := range append(script, "view 4 4 8 0 0 0") {
		if _, err := ed.Exec(line); err != nil {
			t.Fatal(err)
		}
	}
	p := Add(w.Host, w.tools, func() view.Surface { return w.surface })
	w.Show(bar{p, "crate.scene.yaml"}, p)
	return w
}

func (w *window) onScreen(pixel mgl64.Vec2) imgui.Vec2 {
	return canvas{origin: w.surface.origin}.at(pixel)
}

func (w *window) middle() imgui.Vec2 {
	return w.onScreen(mgl64.Vec2{float64(w.surface.frame.Width) / 2, float64(w.surface.frame.Height) / 2})
}

func (w *window) grip(h gizmo.Handle) imgui.Vec2 {
	pixel, _ := toolstest.Grip(w.tools.View(w.doc), h)
	return w.onScreen(pixel)
}

func (w *window) wantPosition(want mgl64.Vec3) {
	w.t.Helper()
	if got := w.doc.World().Transforms.Get(w.doc.Selection().Active()).Position; got != want || w.doc.Editing() {
		w.t.Errorf("it is at %v, want %v; an edit is open: %v", got, want, w.doc.Editing())
	}
}

func TestClickDragTypeAndCancel(t *testing.T) {
	const name = "100%s a##b"
	w := open(t, "create cube '"+name+"'", "select --none")
	w.MoveTo(w.middle())
	w.Expect(name)
	w.ClickAt(w.middle())

	w.Hold(w.grip(gizmo.X), w.middle().Add(kit.V(150, 0)))
	w.Type("2,5")
	w.Expect("X [2.5|] m")
	w.Button(imgui.MouseButtonLeft, false)
	w.wantPosition(mgl64.Vec3{2.5, 0, 0})

	for _, cancel := range []func(){func() { w.Press(imgui.KeyEscape) }, w.LoseFocus} {
		w.Hold(w.grip(gizmo.Y), w.middle())
		cancel()
		w.Button(imgui.MouseButtonLeft, false)
		w.wantPosition(mgl64.Vec3{2.5, 0, 0})
	}
}

func TestGizmoIsDrawnWhereItIsGrabbed(t *testing.T) {
	w := open(t, "create cube A")
	green, found := packed(shape2d.AxisColor(1)), 0
	for _, list := range imgui.CurrentDrawData().CommandLists() {
		address, size := list.GetVertexBuffer()
		stride, position, _, colour := imgui.VertexBufferLayout()
		for vertex := range slices.Chunk(unsafe.Slice((*byte)(address), size), stride) {
			at := *(*imgui.Vec2)(unsafe.Pointer(&vertex[position]))
			if binary.NativeEndian.Uint32(vertex[colour:]) == green && math.Abs(float64(at.X-w.middle().X)) < 8 && at.Y < w.middle().Y-70 {
				found++
			}
		}
	}
	if found < 3 {
		t.Errorf("the Y arrow's head has %d vertices above the entity", found)
	}
}

func TestFlyKeysFollowTheirPosition(t *testing.T) {
	w := open(t)
	w.MoveTo(w.middle())
	w.Button(imgui.MouseButtonRight, true)
	start := w.surface.frame.Camera
	// On AZERTY the key labelled W is where Z is on a US keyboard.
	w.Host.SetHeld(imgui.KeyZ, true)
	imgui.CurrentIO().AddKeyEvent(imgui.KeyW, true)
	if w.Frames(5); w.surface.frame.Camera != start {
		t.Error("the key labelled W flies")
	}
	w.Host.SetHeld(imgui.KeyW, true)
	if w.Frames(5); start.Depth(w.surface.frame.Camera.Position) <= 0 {
		t.Error("the key in W's place does not fly")
	}
}

func TestControlsDoNotClickThrough(t *testing.T) {
	w := open(t, "create cube A")
	w.Click("Lit")
	w.Click("Wireframe Shading")
	w.Click("Perspective")
	w.Click("Top View")
	w.Click(kit.IconRotate.String())
	if f := w.surface.frame; f.Mode != view.Wireframe || !f.Camera.Orthographic || w.tools.Mode().Name != "rotate" || w.doc.Selection().Len() != 1 {
		t.Errorf("the tool is %s and the frame %+v", w.tools.Mode().Name, f)
	}

	steps := w.doc.History().Len()
	w.Click(kit.IconGrid.String())
	field := w.After("Height")[0].Center()
	w.Drag(field, field.Add(kit.V(60, 0)))
	if engine.Setting[engine.Grid](w.doc.World()).Height <= 0 || w.doc.History().Len() != steps+1 {
		t.Errorf("dragging the grid's height made %d steps", w.doc.History().Len()-steps)
	}
}

func TestAssetDroppedWithinOneFrameLands(t *testing.T) {
	w := open(t)
	from := w.Find("Crate")
	w.Hold(from, from.Add(kit.V(0, 200)))
	imgui.CurrentIO().AddMousePosEvent(w.middle().X, w.middle().Y)
	imgui.CurrentIO().AddMouseButtonEvent(int32(imgui.MouseButtonLeft), false)
	if w.Settle(); w.doc.World().Len() != 1 || w.doc.History().Len() != 1 {
		t.Fatalf("%d entities were made in %d steps", w.doc.World().Len(), w.doc.History().Len())
	}
	w.wantPosition(mgl64.Vec3{})
}

func TestRendererFailureIsShownAndLoggedOnce(t *testing.T) {
	w := open(t)
	w.surface.err = errors.New("out of GPU memory")
	w.Frames(5)
	w.Expect("out of GPU memory")
	if entries := w.tools.Editor().Log.Since(0); len(entries) != 1 {
		t.Errorf("the log is %v", entries)
	}
}

func TestTheStripShowsTheModesOptions(t *testing.T) {
	w := open(t, "create cube A", "tool brush")
	w.ClickAt(w.After("Radius")[0].Center())
	w.Enter("5")
	w.Click("Spacing")
	if radius, _ := w.tools.Option("brush-radius"); *radius.Number != 5 || w.doc.World().Len() != 1 {
		t.Errorf("the radius is %v, and the scene has %d entities", *radius.Number, w.doc.World().Len())
	}
}

func TestFourViewsAndTheCameraInset(t *testing.T) {
	w := open(t, "create camera Eye", "move 0 1 7")
	if f := w.surface.frame; f.Camera.Position != (mgl64.Vec3{0, 1, 7}) || f.Editor.Grid {
		t.Errorf("the last picture is not the inset: %+v", f)
	}
	w.ClickAt(w.Find("Eye").Add(kit.V(20, 40)))
	w.Expect("Looking through")
	w.Click("Looking through")
	w.Click("Perspective")
	w.Click("Four Views")
	if f := w.surface.frame; !f.Camera.Orthographic || f.Width > 320 || f.Height > 400 {
		t.Errorf("the last of four pictures is %+v", f)
	}
}

func TestAViewSaysSoUntilItHasItsFirstPicture(t *testing.T) {
	w := open(t)
	w.surface.again = true
	w.Frame()
	w.Expect("Preparing the view")
	w.surface.stats.Pictures = 1
	if w.Frame(); w.Sees("Preparing the view") {
		t.Error("the note stays over the picture")
	}
}
