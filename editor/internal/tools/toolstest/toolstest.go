// Package toolstest drives viewport tools with a pointer and keys, and no window.
package toolstest

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/editor/internal/core"
	"github.com/diorama-editor/diorama/editor/internal/prefabs"
	"github.com/diorama-editor/diorama/editor/internal/tools"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/gizmo"
	"github.com/diorama-editor/diorama/internal/base/shape2d"
	"github.com/diorama-editor/diorama/render/view"
	"github.com/diorama-editor/diorama/scenes"
)

type (
	vec   = mgl64.Vec3
	pixel = mgl64.Vec2
)

// Harness is an editor with one viewport.
type Harness struct {
	*tools.Tools
	T   testing.TB
	Dir string // the project
	Doc *core.Document
	V   *tools.Viewport
	// In is the input of the next frame. Frame and Screen are what the last one showed.
	In     tools.Input
	Frame  *view.Frame
	Screen *tools.Screen

	install []func(*tools.Tools)
}

// New opens an empty scene, a.scene.yaml, looking at the origin from the front right and above.
// The install functions add the tools under test.
func New(t testing.TB, install ...func(*tools.Tools)) *Harness {
	h := &Harness{T: t, Dir: t.TempDir(), install: install, In: tools.Input{Size: pixel{1000, 700}, Scale: 1, Seconds: 1.0 / 60, Over: true}}
	h.Write("a.scene.yaml", "diorama: 1\nentities: []\n")
	h.Restart()
	h.Run("view 6 6 10 0 0 0")
	h.Tick()
	return h
}

// Write puts a file in the project.
func (h *Harness) Write(name, text string) {
	h.Must(os.WriteFile(filepath.Join(h.Dir, name), []byte(text), 0o644))
}

// Restart closes the editor without saving, and opens the scene in a new one.
func (h *Harness) Restart() {
	if h.Tools != nil {
		h.Must(h.Editor().CloseAll())
	}
	ed := core.New(core.Options{Registry: scenes.NewRegistry()})
	prefabs.Install(ed)
	h.Tools = tools.New(ed, tools.Options{ConfigDir: filepath.Join(h.Dir, ".config"), StateDir: filepath.Join(h.Dir, ".state")})
	for _, install := range h.install {
		install(h.Tools)
	}
	var err error
	h.Doc, err = ed.Open(filepath.Join(h.Dir, "a.scene.yaml"))
	h.Must(err)
	h.T.Cleanup(func() { _ = ed.CloseAll() })
	h.V = h.View(h.Doc)
	h.Tick()
}

// Must ends the test at an error.
func (h *Harness) Must(err error) {
	h.T.Helper()
	if err != nil {
		h.T.Fatal(err)
	}
}

// Run executes script lines, several to a string with ";", and returns the last result as JSON.
func (h *Harness) Run(script ...string) string {
	h.T.Helper()
	var answer []byte
	for line := range strings.SplitSeq(strings.Join(script, ";"), ";") {
		result, err := h.Editor().Exec(line)
		if err != nil {
			h.T.Fatalf("%s: %v", line, err)
		}
		answer, err = json.Marshal(result)
		h.Must(err)
	}
	return string(answer)
}

// Want checks a script's last result, as JSON.
func (h *Harness) Want(script, want string) {
	h.T.Helper()
	if got := h.Run(script); got != want {
		h.T.Errorf("%s gives %s, want %s", script, got, want)
	}
}

// Refuse checks that a line fails for the reason and makes no step.
func (h *Harness) Refuse(line, reason string) {
	h.T.Helper()
	state := h.Doc.History().State()
	if _, err := h.Editor().Exec(line); err == nil || !strings.Contains(err.Error(), reason) || h.Doc.History().State() != state {
		h.T.Errorf("%s gives the error %v, want %q and no change", line, err, reason)
	}
}

// Entity finds an entity as a script does.
func (h *Harness) Entity(name string) ecs.Entity {
	h.T.Helper()
	e, err := h.Doc.Resolve(name)
	h.Must(err)
	return e
}

// Transform returns an entity's transform.
func (h *Harness) Transform(name string) engine.Transform {
	h.T.Helper()
	return *h.Doc.World().Transforms.Get(h.Entity(name))
}

// WantAt checks an entity's position.
func (h *Harness) WantAt(name string, want vec) {
	h.T.Helper()
	if got := h.Transform(name).Position; got != want {
		h.T.Errorf("%s is at %v, want %v", name, got, want)
	}
}

// WantNear checks a vector.
func (h *Harness) WantNear(what string, got, want vec, tolerance float64) {
	h.T.Helper()
	if !(got.Sub(want).Len() <= tolerance) {
		h.T.Errorf("%s is %v, want %v", what, got, want)
	}
}

// WantSelected checks the selection by name.
func (h *Harness) WantSelected(want ...string) {
	h.T.Helper()
	var got []string
	for _, e := range h.Doc.Selection().Entities() {
		got = append(got, h.Doc.World().Name(e))
	}
	if !slices.Equal(got, want) {
		h.T.Errorf("%q are selected, want %q", got, want)
	}
}

// WantSteps checks how many undo steps do makes.
func (h *Harness) WantSteps(want int, do func()) {
	h.T.Helper()
	before := h.Doc.History().Len()
	do()
	if got := h.Doc.History().Len() - before; got != want || h.Doc.Editing() {
		h.T.Errorf("%d steps were made, want %d; an edit is open: %v", got, want, h.Doc.Editing())
	}
}

// Tick runs a frame, and then forgets what lasts only one.
func (h *Harness) Tick() {
	h.Frame, h.Screen = h.V.Update(h.In)
	h.In.Dropped, h.In.Delete = false, false
	h.In.Wheel, h.In.Text, h.In.Escape, h.In.Enter, h.In.FocusLost, h.In.DoubleClick = pixel{}, nil, false, false, false, false
}

// Pixel returns where a point shows.
func (h *Harness) Pixel(point vec) pixel {
	h.T.Helper()
	p, ok := h.V.Lens().Project(point)
	if !ok {
		h.T.Fatalf("%v is behind the camera", point)
	}
	return p
}

// MoveTo moves the pointer.
func (h *Harness) MoveTo(p pixel) {
	h.In.Pointer = p
	h.Tick()
}

// Press moves the pointer and presses a button.
func (h *Harness) Press(p pixel, button tools.Buttons) {
	h.MoveTo(p)
	h.In.Buttons = button
	h.Tick()
}

// Release lets go of the buttons.
func (h *Harness) Release() {
	h.In.Buttons = 0
	h.Tick()
}

// Click clicks the left button.
func (h *Harness) Click(p pixel) {
	h.Press(p, tools.Left)
	h.Release()
}

// Drag drags with a button.
func (h *Harness) Drag(from, to pixel, button tools.Buttons) {
	h.Press(from, button)
	h.MoveTo(from.Add(to).Mul(0.5))
	h.MoveTo(to)
	h.Release()
}

// Grab presses a handle of the gizmo, and returns where.
func (h *Harness) Grab(handle gizmo.Handle) pixel {
	h.T.Helper()
	h.Tick()
	grip, ok := Grip(h.V, handle)
	if !ok {
		h.T.Fatalf("handle %d cannot be grabbed", handle)
	}
	h.Press(grip, tools.Left)
	return grip
}

// Enter drags a handle by a typed number.
func (h *Harness) Enter(handle gizmo.Handle, number string) {
	h.T.Helper()
	h.Grab(handle)
	h.In.Text = []rune(number)
	h.Tick()
	h.Release()
}

// WantCaption checks that a text shows.
func (h *Harness) WantCaption(text string) {
	h.T.Helper()
	if !slices.ContainsFunc(h.Screen.Captions, func(c tools.Caption) bool { return strings.Contains(c.Text, text) }) {
		h.T.Errorf("%q is not among the captions %v", text, h.Screen.Captions)
	}
}

// Grip returns a pixel at which a handle of the gizmo can be grabbed, if it shows.
func Grip(v *tools.Viewport, handle gizmo.Handle) (pixel, bool) {
	g, shown := tools.ShownGizmo(v)
	if !shown {
		return pixel{}, false
	}
	for _, s := range slices.Backward(g.Shapes(v.Lens(), gizmo.None)) {
		candidates := s.Points
		if g.Mode != gizmo.Rotate {
			candidates = []pixel{shape2d.Shape(s).Middle()}
		}
		for _, at := range candidates {
			if g.Hit(v.Lens(), at) == handle {
				return at, true
			}
		}
	}
	return pixel{}, false
}
