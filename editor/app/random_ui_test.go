package app

import (
	"flag"
	"io"
	"math/rand/v2"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/diorama-editor/diorama/editor/internal/core"
	"github.com/diorama-editor/diorama/editor/internal/ui"
	"github.com/diorama-editor/diorama/editor/internal/ui/keys"
	"github.com/diorama-editor/diorama/editor/internal/ui/kit"
	"github.com/diorama-editor/diorama/editor/internal/ui/kit/kittest"
	"github.com/diorama-editor/diorama/editor/internal/ui/prefs"
	"github.com/diorama-editor/diorama/internal/samples"
	"github.com/diorama-editor/diorama/render/view"
)

var (
	randomActions = flag.Int("ui.actions", 1000, "how many random actions TestRandomActionsThroughTheUI takes")
	randomSeed    = flag.Uint64("ui.seed", 1, "their seed")
)

// thriftySurface draws small pictures, and only when allowed, since pixels are most of the cost without a GPU.
type thriftySurface struct {
	view.Surface
	allowed *bool
	texture uint64
}

func (s *thriftySurface) Draw(frame *view.Frame) (_ uint64, _ bool, err error) {
	if *s.allowed {
		small := *frame
		small.Width, small.Height = frame.Width/8+1, frame.Height/8+1
		s.texture, _, err = s.Surface.Draw(&small)
	}
	return s.texture, false, err
}

// monkey uses the whole interface at random. It answers file dialogs itself, with files in its own folder.
type monkey struct {
	*kittest.Harness
	*rand.Rand
	t       *testing.T
	session *session
	shell   *ui.Shell
	surface view.Surface // the main view's
	drawing bool
	dir     string
	serial  uint64
	faults  map[string]bool
	worked  map[string]int // how often each gesture had an effect
}

func newMonkey(t *testing.T) *monkey {
	dir := t.TempDir()
	for _, name := range []string{"HOME", "XDG_CONFIG_HOME", "XDG_STATE_HOME", "XDG_CACHE_HOME", "XDG_DATA_HOME", "PATH"} {
		t.Setenv(name, filepath.Join(dir, "home"))
	}
	t.Setenv("DIORAMA_VALIDATE", "1")
	t.Chdir(dir)
	m := &monkey{Harness: kittest.New(t), Rand: rand.New(rand.NewPCG(*randomSeed, 0)), t: t, dir: dir, faults: map[string]bool{}, worked: map[string]int{}}
	s, err := (&invocation{stdout: io.Discard, stderr: io.Discard}).newSession(forWindow, nil)
	if err != nil {
		t.Fatal(err)
	}
	renderer, err := s.renderer()
	if err != nil {
		t.Fatal(err)
	}
	m.session = s
	s.addPanels(m.Host, func() view.Surface {
		surface := &thriftySurface{Surface: renderer.NewViewport(), allowed: &m.drawing}
		if m.surface == nil {
			m.surface = surface
		}
		return surface
	})
	m.shell = ui.NewShell(s.editor, m.Host, ui.Options{Store: prefs.Store{ConfigDir: dir, StateDir: dir}})
	m.Before = func() {
		s.editor.Update(1.0 / 60)
		m.shell.Prepare(1)
	}
	m.Draw = func() {
		m.shell.Draw()
		m.drawing = false
	}
	m.Settle()
	return m
}

func (m *monkey) open() {
	m.shell.Open(filepath.Join(m.dir, "game"))
	for m.Settle(); m.shell.Opening(); m.Frame() {
		time.Sleep(time.Millisecond)
	}
}

func choose[T any](m *monkey, items ...T) T { return items[m.IntN(len(items))] }

// point is on some text or icon more often than not.
func (m *monkey) point() imgui.Vec2 {
	if runs := m.Runs(); len(runs) > 0 && m.IntN(4) > 0 {
		// Popups are drawn last, and clicking beside one only closes it.
		if imgui.IsPopupOpenStrV("", imgui.PopupFlagsAnyPopup) {
			runs = runs[max(len(runs)-24, 0):]
		}
		return choose(m, runs...).Center()
	}
	size := imgui.CurrentIO().DisplaySize()
	return kit.V(m.Float32()*size.X, m.Float32()*size.Y)
}

func (m *monkey) act() {
	ed, io := m.session.editor, imgui.CurrentIO()
	modal := imgui.InternalTopMostPopupModal()
	switch n := m.IntN(100); {
	case modal.CData != nil && modal.Name() == "file dialog":
		m.Enter(filepath.Join(m.dir, "game", choose(m, "a", "b", "main.scene.yaml", "models/hero.glb", "missing/c")))
		m.Press(choose(m, imgui.KeyEnter, imgui.KeyEscape))
	case modal.CData != nil && n < 50:
		m.Press(imgui.KeyEscape)
	case io.WantTextInput() && n < 70:
		m.Type(choose(m, "1", "-2.5", "0", "1e20", "*=2", "1/0", "a##b", "100%s", "宝箱", "#80ff40", "cube", "status", "no", " "))
		m.Press(choose(m, imgui.KeyEnter, imgui.KeyEnter, imgui.KeyTab, imgui.KeyEscape))
	case len(m.faults) > 0 && n < 10 && m.Sees("Try Again"):
		m.Click("Try Again")
	case ed.Active() == nil || n < 1:
		m.open()
	case n < 7:
		m.gesture()
	case n < 45:
		m.ClickAt(m.point())
	case n < 52:
		m.MoveTo(m.point())
		m.Button(imgui.MouseButtonRight, true)
		m.Button(imgui.MouseButtonRight, false)
		m.Frame()
	case n < 66:
		from := m.point()
		m.Hold(from, choose(m, m.point(), from.Add(kit.V(m.Float32()*120-60, m.Float32()*60-30))))
		choose(m, m.Frame, m.Frame, m.Frame, m.LoseFocus, m.shortcut, func() { m.Press(imgui.KeyEscape) })()
		m.Button(imgui.MouseButtonLeft, false)
		m.Frame()
	case n < 70:
		m.MoveTo(m.point())
		m.Scroll(float32(m.IntN(11) - 5))
	case n < 86:
		m.MoveTo(io.DisplaySize().Div(2))
		m.shortcut()
	case n < 90:
		m.Press(choose(m, imgui.KeyUpArrow, imgui.KeyDownArrow, imgui.KeyLeftArrow, imgui.KeyRightArrow, imgui.KeyEnter, imgui.KeyEscape))
	case n < 99:
		m.Press(imgui.ModCtrl, imgui.KeyP)
		if imgui.InternalTopMostPopupModal().CData == nil {
			m.Enter(choose(m, ed.Commands()...).Title)
		}
	default:
		m.Resize(choose[float32](m, 700, 1280, 1600), choose[float32](m, 500, 800, 1000))
		choose(m, func() {}, func() { ed.Do("reset-layout") }, func() { ed.Do("ui-scale", "100") })()
		m.Settle()
	}
}

func (m *monkey) shortcut() {
	commands := slices.DeleteFunc(m.session.editor.Commands(), func(c core.Command) bool { return len(c.Keys) == 0 })
	chord, err := keys.Parse(choose(m, choose(m, commands...).Keys...))
	if err != nil {
		m.t.Fatal(err)
	}
	pressed := []imgui.Key{imgui.Key(chord) &^ imgui.ModMask}
	for _, modifier := range []imgui.Key{imgui.ModCtrl, imgui.ModShift, imgui.ModAlt} {
		if imgui.Key(chord)&modifier != 0 {
			pressed = slices.Insert(pressed, 0, modifier)
		}
	}
	m.Press(pressed...)
}

// check fails on a fault of the editor's. Refusals are a normal part of random use.
func (m *monkey) check(action int) {
	log := m.session.editor.Log.Since(m.serial)
	for i, entry := range log {
		m.serial = entry.Serial
		if text := strings.ToLower(entry.Text); strings.Contains(text, ui.InternalFault) || strings.Contains(text, "validation") ||
			strings.Contains(text, "vuid") || strings.Contains(text, "panic") {
			if !m.faults[entry.Text] {
				m.t.Errorf("after action %d of seed %d: %s\n%s", action, *randomSeed, entry.Text, log[min(i+1, len(log)-1)].Text)
			}
			m.faults[entry.Text] = true
		}
	}
}

// tidy keeps the scenes few and small, as duplicating everything again and again would not.
func (m *monkey) tidy(all bool) {
	ed := m.session.editor
	for i, d := range ed.Documents() {
		if all || i >= 3 || d.World().Len() > 2000 {
			ed.Log.Error(ed.Close(d))
		}
	}
}

func heapInUse() uint64 {
	runtime.GC()
	runtime.GC()
	var memory runtime.MemStats
	runtime.ReadMemStats(&memory)
	return memory.HeapAlloc
}

func TestRandomActionsThroughTheUI(t *testing.T) {
	goroutines := runtime.NumGoroutine()
	m := newMonkey(t)
	for _, dir := range []string{"game", "fresh"} {
		if _, err := samples.Write(samples.Courtyard, dir); err != nil {
			t.Fatal(err)
		}
	}
	// The same scene, open by itself, must take about the same memory afterwards as before.
	measure := func() (heap uint64, gpu int) {
		m.tidy(true)
		m.session.assets.Close() // waits for a bake or an import that goes on in the background
		d, err := m.session.editor.Open("fresh")
		if err != nil {
			t.Fatal(err)
		}
		d.LoadAssets()
		m.run("set environment.bounce false") // its memory depends on how far the background has come
		m.Resize(1280, 800)
		for _, line := range [][]string{{"reset-layout"}, {"option", "quality", "auto"}, {"option", "mode", "lit"}, {"option", "views", "one"}} {
			m.session.editor.Do(line[0], line[1:]...)
		}
		for range 12 {
			m.drawing = true
			m.Frame()
		}
		defer m.tidy(true)
		return heapInUse(), m.surface.Stats().MemoryUsed
	}
	heapBefore, gpuBefore := measure()

	steps := map[string]bool{}
	for action := range *randomActions {
		m.drawing = action%16 == 0
		m.act()
		m.check(action)
		m.tidy(false)
		if action%500 == 499 {
			t.Logf("%d actions", action+1)
		}
		if d := m.session.editor.Active(); d != nil && d.History().Len() > 0 {
			steps[d.History().Name(d.History().Len()-1)] = true
		}
	}
	if len(steps) < *randomActions/100 {
		t.Errorf("only %d different edits were made", len(steps))
	}
	// A short run may miss with one gesture or another.
	t.Logf("gestures that had an effect: %v", m.worked)
	if len(m.worked) < min(*randomActions/250, len(gestures)) {
		t.Error("too few of the tools were used")
	}

	heap, gpu := measure()
	t.Logf("%d different edits; heap %d to %d kB; GPU %d to %d kB; %d thumbnails", len(steps), heapBefore>>10, heap>>10, gpuBefore>>10, gpu>>10, len(m.Images))
	if heap > heapBefore+24<<20 || gpu > 2*gpuBefore+32<<20 {
		t.Errorf("memory grew: the heap from %d to %d bytes, the GPU's from %d to %d", heapBefore, heap, gpuBefore, gpu)
	}
	m.shell.Close()
	m.session.close()
	m.check(*randomActions)
	for wait := 0; runtime.NumGoroutine() > goroutines+2; wait++ {
		if time.Sleep(50 * time.Millisecond); wait == 400 {
			stacks := make([]byte, 1<<16)
			t.Fatalf("goroutines were left running:\n%s", stacks[:runtime.Stack(stacks, true)])
		}
	}
}
