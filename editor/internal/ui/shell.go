// Package ui is the shell of the editor's window: menus, tabs, toolbar, docked panels,
// status bar, dialogs and notices. It builds ImGui frames and knows of no window or GPU.
package ui

import (
	"time"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/diorama-editor/diorama/editor/internal/core"
	"github.com/diorama-editor/diorama/editor/internal/ui/commands"
	"github.com/diorama-editor/diorama/editor/internal/ui/console"
	"github.com/diorama-editor/diorama/editor/internal/ui/hierarchy"
	"github.com/diorama-editor/diorama/editor/internal/ui/history"
	"github.com/diorama-editor/diorama/editor/internal/ui/inspector"
	"github.com/diorama-editor/diorama/editor/internal/ui/kit"
	"github.com/diorama-editor/diorama/editor/internal/ui/prefs"
)

// Loader makes a document on another goroutine.
type Loader func(core.Progress) (*core.Document, error)

// Sample is a built-in scene.
type Sample struct {
	Name, Title, Summary string
	Load                 Loader
}

// Options is what the shell is given from outside.
type Options struct {
	Store   prefs.Store
	Samples []Sample
	// About is shown in the About box, a line each.
	About []string
}

// Shell is everything in the window.
type Shell struct {
	editor   *core.Editor
	host     *kit.Host
	options  Options
	commands *commands.Set

	dock      dock
	dialogs   dialogs
	notices   notices
	palette   commands.Palette
	sheet     commands.Sheet
	console   *console.Panel
	hierarchy *hierarchy.Panel

	recent      *recentScenes
	tabs        *tabBar
	saver       *saver
	recovery    *recovery
	bars        *bars
	welcome     *welcomePage
	preferences *preferences
	*opener

	// importDir is where the last import came from.
	importDir string
	done      bool
}

// NewShell adds the shell's own panels and actions. Every other panel and action must be there already.
func NewShell(ed *core.Editor, host *kit.Host, options Options) *Shell {
	s := &Shell{editor: ed, host: host, options: options, commands: commands.NewSet(ed, options.Store)}
	s.console = console.New(ed, host)
	s.hierarchy = hierarchy.New(ed, host, s.commands)
	s.palette = commands.Palette{Set: s.commands, Compose: s.console.Compose, Script: func(line string) {
		s.commands.Later(func() { s.console.Run(line) })
	}}
	s.sheet = commands.Sheet{Set: s.commands, Gestures: fixedGestures}
	s.addParts()
	ed.Clipboard = systemClipboard{}

	// The inspector is drawn first, so that a field commits before a click elsewhere changes the selection.
	panels := append([]kit.Panel{inspector.New(ed, host), s.hierarchy}, host.Panels...)
	s.dock.init(append(panels, s.console, history.New(ed)), options.Store.Layout(), ed.Log)
	s.registerActions()
	stored, err := options.Store.Preferences()
	s.preferences.scale, s.preferences.forgetTabs = stored.Scale, stored.ForgetTabs
	for _, problem := range []error{err, s.commands.Load(stored.Keys)} {
		if problem != nil {
			ed.Log.Warn("%v", problem)
		}
	}
	for _, p := range s.dock.panels {
		if c := s.commands.Find(core.JoinWords([]string{"panel", p.Title()})); c != nil {
			c.Icon = p.Icon
		}
	}
	return s
}

func (s *Shell) addParts() {
	ed, host, store := s.editor, s.host, s.options.Store
	s.recent = &recentScenes{editor: ed, store: store, paths: store.Recent()}
	s.tabs = &tabBar{editor: ed, commands: s.commands}
	s.saver = &saver{editor: ed, host: host, recent: s.recent, tabs: s.tabs}
	s.tabs.close = s.saver.close
	s.recovery = &recovery{editor: ed, host: host, recent: s.recent}
	s.opener = &opener{editor: ed, host: host, store: store, recent: s.recent, tabs: s.tabs, recovery: s.recovery}
	s.welcome = &welcomePage{commands: s.commands, store: store, recent: s.recent, tabs: s.tabs, opener: s.opener, samples: s.options.Samples}
	s.preferences = &preferences{editor: ed, host: host, commands: s.commands, store: store}
	s.bars = &bars{editor: ed, host: host, commands: s.commands, console: s.console, tabs: s.tabs, saver: s.saver, drawRecentMenu: func() {
		s.recent.drawMenu(func(path string) { s.commands.Later(func() { s.Open(path) }) })
	}}
}

type systemClipboard struct{}

func (systemClipboard) Text() string        { return imgui.ClipboardText() }
func (systemClipboard) SetText(text string) { imgui.SetClipboardText(text) }

// Prepare runs before each of ImGui's frames, with the display's scale.
func (s *Shell) Prepare(displayScale float32) {
	scale := displayScale * float32(s.preferences.scale)
	if scale != kit.Scale() {
		kit.ApplyTheme(scale)
	}
	s.dock.prepare(scale)
	s.finishOpening()
}

// Never is the delay that Draw returns when only an event calls for another frame.
const Never = time.Duration(1<<63 - 1)

// Draw builds a frame, and returns how soon the next is wanted.
func (s *Shell) Draw() time.Duration {
	if s.tabs.welcome != s.editor.Active() {
		s.tabs.welcome = nil
	}
	s.dock.tick()
	s.recovery.tick()
	s.bars.draw()
	overScene := s.dock.draw(s.editor, s.tabs.showsScene())
	if !s.tabs.showsScene() {
		s.welcome.draw()
	} else if s.dock.warmingUp() {
		s.host.Redraw()
	}
	s.drawProgress()
	s.palette.Draw()
	s.sheet.Draw()
	s.preferences.draw()
	s.notices.draw(s.editor.Log, s.host, s.dock.center)
	s.dialogs.draw(s.recent.places)

	requests := s.host.TakeRequests()
	s.commands.HandleKeys(commands.Focus{OverScene: overScene, Taken: requests.KeysTaken})
	ran := s.commands.Flush()
	s.rememberTabs()
	s.dialogs.add(requests)
	for _, title := range requests.Show {
		s.dock.show(title)
		s.tabs.welcome = nil
	}
	switch {
	case ran || len(requests.Show)+len(requests.Files)+len(requests.Questions) > 0:
		return 0
	case requests.Redraw:
		return requests.RedrawIn
	}
	return Never
}

// Title is the window's title.
func (s *Shell) Title() string {
	d := s.editor.Active()
	switch {
	case d == nil:
		return "Diorama"
	case d.Dirty():
		return kit.OneLine(d.Title()) + "* - Diorama"
	}
	return kit.OneLine(d.Title()) + " - Diorama"
}

// Done reports that the user has quit, or gives the reason why the first scene could not be opened.
func (s *Shell) Done() (bool, error) { return s.done || s.startupError != nil, s.startupError }

// Layout describes the panels for the next launch.
func (s *Shell) Layout() prefs.Layout { return s.dock.layout() }
