package tools

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/editor/internal/core"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/engine/sim"
	"github.com/diorama-editor/diorama/gizmo"
	"github.com/diorama-editor/diorama/internal/scene/prefab"
	"github.com/diorama-editor/diorama/render/view"
)

type (
	vec   = mgl64.Vec3
	pixel = mgl64.Vec2
)

// desk is an editor with a viewport, a pointer and keys, and no window.
type desk struct {
	*Tools
	t      testing.TB
	dir    string
	doc    *core.Document
	v      *Viewport
	in     Input
	frame  *view.Frame
	screen *Screen
}

// newDesk opens an empty scene, looking at the origin from the front right and above.
func newDesk(t testing.TB, script ...string) *desk {
	d := &desk{t: t, dir: t.TempDir(), in: Input{Size: pixel{1000, 700}, Scale: 1, Seconds: 1.0 / 60, Over: true}}
	d.write("a.scene.yaml", "diorama: 1\nentities: []\n")
	d.restart()
	d.run("view 6 6 10 0 0 0")
	d.run(script...)
	d.tick()
	return d
}

func (d *desk) write(name, text string) {
	d.must(os.WriteFile(filepath.Join(d.dir, name), []byte(text), 0o644))
}

func (d *desk) restart() {
	if d.Tools != nil {
		d.must(d.editor.CloseAll())
	}
	registry := engine.NewRegistry()
	d.must(sim.Register(registry))
	ed := core.New(core.Options{Registry: registry})
	ed.Hooks.NewExpander = func(w *engine.World, library *assets.Library, scene string) core.Expander {
		return prefab.NewExpander(w, library, scene)
	}
	d.Tools = New(ed, Options{ConfigDir: filepath.Join(d.dir, ".config"), StateDir: filepath.Join(d.dir, ".state")})
	var err error
	d.doc, err = ed.Open(filepath.Join(d.dir, "a.scene.yaml"))
	d.must(err)
	d.t.Cleanup(func() { _ = ed.CloseAll() })
	d.v = d.View(d.doc)
	d.tick()
}

func (d *desk) must(err error) {
	d.t.Helper()
	if err != nil {
		d.t.Fatal(err)
	}
}

// run executes script lines, several to a string with ";", and returns the last result as JSON.
func (d *desk) run(script ...string) string {
	d.t.Helper()
	var answer []byte
	for line := range strings.SplitSeq(strings.Join(script, ";"), ";") {
		result, err := d.editor.Exec(line)
		if err != nil {
			d.t.Fatalf("%s: %v", line, err)
		}
		answer, err = json.Marshal(result)
		d.must(err)
	}
	return string(answer)
}

func (d *desk) want(script, want string) {
	d.t.Helper()
	if got := d.run(script); got != want {
		d.t.Errorf("%s gives %s, want %s", script, got, want)
	}
}

// refuse checks that a line fails for the reason and makes no step.
func (d *desk) refuse(line, reason string) {
	d.t.Helper()
	state := d.doc.History().State()
	if _, err := d.editor.Exec(line); err == nil || !strings.Contains(err.Error(), reason) || d.doc.History().State() != state {
		d.t.Errorf("%s gives the error %v, want %q and no change", line, err, reason)
	}
}

func (d *desk) entity(name string) ecs.Entity {
	d.t.Helper()
	e, err := d.doc.Resolve(name)
	d.must(err)
	return e
}

func (d *desk) transform(name string) engine.Transform {
	d.t.Helper()
	return *d.doc.World().Transforms.Get(d.entity(name))
}

func (d *desk) wantAt(name string, want vec) {
	d.t.Helper()
	if got := d.transform(name).Position; got != want {
		d.t.Errorf("%s is at %v, want %v", name, got, want)
	}
}

func (d *desk) wantNear(what string, got, want vec, tolerance float64) {
	d.t.Helper()
	if !(got.Sub(want).Len() <= tolerance) {
		d.t.Errorf("%s is %v, want %v", what, got, want)
	}
}

func (d *desk) wantSelected(want ...string) {
	d.t.Helper()
	var got []string
	for _, e := range d.doc.Selection().Entities() {
		got = append(got, d.doc.World().Name(e))
	}
	if !slices.Equal(got, want) {
		d.t.Errorf("%q are selected, want %q", got, want)
	}
}

// wantSteps checks how many undo steps do makes.
func (d *desk) wantSteps(want int, do func()) {
	d.t.Helper()
	before := d.doc.History().Len()
	do()
	if got := d.doc.History().Len() - before; got != want || d.doc.Editing() {
		d.t.Errorf("%d steps were made, want %d; an edit is open: %v", got, want, d.doc.Editing())
	}
}

// tick runs a frame, and then forgets what lasts only one.
func (d *desk) tick() {
	d.frame, d.screen = d.v.Update(d.in)
	d.in.Wheel, d.in.Text, d.in.Escape, d.in.Enter, d.in.FocusLost, d.in.DoubleClick = pixel{}, nil, false, false, false, false
}

func (d *desk) pixel(point vec) pixel {
	d.t.Helper()
	p, ok := d.v.lens().Project(point)
	if !ok {
		d.t.Fatalf("%v is behind the camera", point)
	}
	return p
}

func (d *desk) moveTo(p pixel) {
	d.in.Pointer = p
	d.tick()
}

func (d *desk) press(p pixel, button Buttons) {
	d.moveTo(p)
	d.in.Buttons = button
	d.tick()
}

func (d *desk) release() {
	d.in.Buttons = 0
	d.tick()
}

func (d *desk) click(p pixel) {
	d.press(p, Left)
	d.release()
}

func (d *desk) drag(from, to pixel, button Buttons) {
	d.press(from, button)
	d.moveTo(from.Add(to).Mul(0.5))
	d.moveTo(to)
	d.release()
}

// grab presses a handle of the gizmo, and returns where.
func (d *desk) grab(h gizmo.Handle) pixel {
	d.t.Helper()
	d.tick()
	g, l, shown := d.v.Gizmo()
	if !shown {
		d.t.Fatal("no gizmo shows")
	}
	grip, ok := g.Grip(l, h)
	if !ok {
		d.t.Fatalf("handle %d cannot be grabbed", h)
	}
	d.press(grip, Left)
	return grip
}

// enter drags a handle by a typed number.
func (d *desk) enter(h gizmo.Handle, number string) {
	d.t.Helper()
	d.grab(h)
	d.in.Text = []rune(number)
	d.tick()
	d.release()
}

func (d *desk) wantCaption(text string) {
	d.t.Helper()
	if !slices.ContainsFunc(d.screen.Captions, func(c Caption) bool { return strings.Contains(c.Text, text) }) {
		d.t.Errorf("%q is not among the captions %v", text, d.screen.Captions)
	}
}

// put is the script that creates an entity at a place.
func put(kind, name string, x, y, z float64) string {
	return fmt.Sprintf("create %s %s; move %v %v %v", kind, name, x, y, z)
}

// floor is a slab whose top is at y = 1.
const floor = "create cube Floor; set transform.scale [20, 1, 20]; move 0 0.5 0"
