// Package desktop puts the shell in a real window and runs its frames.
package desktop

import (
	"time"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/diorama-editor/diorama/editor/internal/core"
	"github.com/diorama-editor/diorama/editor/internal/ui"
	"github.com/diorama-editor/diorama/editor/internal/ui/keys"
	"github.com/diorama-editor/diorama/editor/internal/ui/kit"
	"github.com/diorama-editor/diorama/editor/internal/ui/prefs"
	"github.com/diorama-editor/diorama/editor/internal/ui/window"
	"github.com/diorama-editor/diorama/internal/base/sysfonts"
	"github.com/diorama-editor/diorama/render"
)

// Desktop is a window with its ImGui context. It belongs to the main thread.
type Desktop struct {
	Host *kit.Host

	store       prefs.Store
	window      *window.Window
	context     *kit.Context
	presenter   presenter
	pace        pacer
	lastProblem string
}

// Open makes the window, still hidden. Attach a renderer before running it.
func Open(store prefs.Store) (*Desktop, error) {
	fonts := make(chan [][]byte, 1)
	go func() { fonts <- sysfonts.Read() }()
	layout := store.Layout()
	w, err := window.Open(window.Geometry{Width: layout.Width, Height: layout.Height, Maximized: layout.Maximized})
	if err != nil {
		return nil, err
	}
	d := &Desktop{store: store, window: w, context: kit.NewContext(<-fonts)}
	d.Host = &kit.Host{Textures: &d.presenter}
	return d, nil
}

// Attach has open make the renderer that draws the window. Close that before the desktop.
func (d *Desktop) Attach(open func(surface *render.Window, wake func()) (*render.Renderer, error)) error {
	surface, err := d.window.Surface()
	if err == nil {
		d.presenter.renderer, err = open(surface, d.Wake)
	}
	return err
}

// Wake asks for a frame, from any goroutine.
func (d *Desktop) Wake() { d.window.Wake() }

// Close closes the window.
func (d *Desktop) Close() {
	d.context.Close()
	d.window.Close()
}

// Run shows the window until the user quits.
func (d *Desktop) Run(shell *ui.Shell, ed *core.Editor) error {
	d.window.OnDrop, d.window.OnClose = shell.Drop, shell.Quit
	d.window.OnFocus = shell.LookAtDisk
	d.window.OnStall = func() { d.frame(shell, ed, true, true) }
	d.window.Show(d.Host)
	for wait := time.Duration(0); ; {
		input, exposed := d.window.Wait(wait)
		wait = d.frame(shell, ed, input, exposed)
		if done, err := shell.Done(); done {
			d.saveLayout(shell, ed)
			return err
		}
	}
}

// frame updates the editor and draws it. It returns how long to wait for the next.
func (d *Desktop) frame(shell *ui.Shell, ed *core.Editor, input, exposed bool) time.Duration {
	elapsed, step := d.pace.begin(time.Now(), input)
	busy := ed.Update(step)
	width, height := d.window.Size()
	if width == 0 || height == 0 {
		return window.Forever
	}
	next := d.build(shell, width, height, elapsed)
	if done, _ := shell.Done(); done {
		return 0
	}
	d.window.Update(shell.Title())
	shown, err := d.presenter.present(width, height, exposed)
	if err != nil && err.Error() != d.lastProblem {
		d.lastProblem = err.Error()
		ed.Log.Error(err)
	}
	if io := imgui.CurrentIO(); io.WantSaveIniSettings() {
		d.saveLayout(shell, ed)
		io.SetWantSaveIniSettings(false)
	}
	if busy {
		next = 0
	}
	if shown {
		// The wait for the display comes before the next input is read, or drags would trail the pointer.
		d.presenter.renderer.AwaitWindow()
	}
	return d.pace.end(time.Now(), next, shown, imgui.IsAnyMouseDown() || keys.AnyDown())
}

// build makes frames until ImGui has taken all the queued input, of which it takes one click or key a frame.
// Only the last is shown, so a slow display does not fall behind the hands.
func (d *Desktop) build(shell *ui.Shell, width, height int, elapsed time.Duration) time.Duration {
	const maxFrames = 200
	io := imgui.CurrentIO()
	for frame := 1; ; frame++ {
		shell.Prepare(d.window.Scale())
		io.SetDisplaySize(kit.V(float32(width), float32(height)))
		io.SetDeltaTime(float32(max(elapsed, time.Millisecond).Seconds()))
		imgui.NewFrame()
		next := shell.Draw()
		imgui.Render()
		d.presenter.serveAtlas()
		if !hasQueuedInput() {
			return next
		}
		if frame == maxFrames {
			return 0
		}
		elapsed = 0
	}
}

func (d *Desktop) saveLayout(shell *ui.Shell, ed *core.Editor) {
	layout, geometry := shell.Layout(), d.window.Geometry()
	layout.Width, layout.Height, layout.Maximized = geometry.Width, geometry.Height, geometry.Maximized
	if err := d.store.SaveLayout(layout); err != nil {
		ed.Log.Detail("The layout cannot be stored: %v", err)
	}
}

// Hide takes the window off the screen, for the moments that closing takes.
func (d *Desktop) Hide() { d.window.Hide() }
