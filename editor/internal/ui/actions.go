package ui

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/diorama-editor/diorama/editor/internal/core"
	"github.com/diorama-editor/diorama/editor/internal/ui/commands"
	"github.com/diorama-editor/diorama/editor/internal/ui/kit"
)

var fixedGestures = []commands.Gesture{
	{Does: "Orbit", How: "Middle drag, Alt+drag, Ctrl+right drag, or drag the view cube"},
	{Does: "Pan", How: "Shift+middle drag, Alt+Shift+drag, or Shift+scroll"},
	{Does: "Zoom to the pointer", How: "Scroll"},
	{Does: "Fly", How: "Hold the right button with W A S D, Q down, E up; Shift is faster"},
	{Does: "Select", How: "Click or drag a box; Shift adds, Ctrl toggles; click again for what is behind"},
	{Does: "Select inside a prefab", How: "Double-click it"},
	{Does: "While dragging the gizmo", How: "Type a number; Shift for fine motion, Ctrl inverts snapping, Escape cancels"},
	{Does: "Duplicate by dragging", How: "Alt+drag the gizmo"},
	{Does: "Change a number", How: "Drag it; Shift for fine steps, Escape to cancel"},
	{Does: "Type a number", How: "Click it; takes arithmetic, and += or *= to change the old value"},
	{Does: "Reset or copy a field", How: "Right-click its label"},
	{Does: "Select a range in the hierarchy", How: "Shift+click, or Shift with the arrow keys"},
	{Does: "Fold or unfold a whole branch", How: "Shift+click its arrow"},
}

// needsScene is the Enabled of the shell's actions that do nothing on the welcome page.
func needsScene(*core.Document) bool { return true }

// handle registers an action of the window. Unlike the editor's own, it can run with no scene open.
func (s *Shell) handle(action core.Action, run func(argument string) error) {
	s.commands.Handlers[action.Name] = func(args []string) { s.editor.Log.Error(run(strings.Join(args, " "))) }
	action.Run = func(_ *core.Document, args core.Args) (any, error) {
		return nil, run(strings.Join(args.Words, " "))
	}
	s.editor.Register(action)
}

func (s *Shell) registerActions() {
	add := func(action core.Action, run func()) {
		s.handle(action, func(string) error { run(); return nil })
	}
	withScene := func(action core.Action, run func(*core.Document)) {
		if action.Enabled == nil {
			action.Enabled = needsScene
		}
		s.handle(action, func(string) error {
			if s.editor.Active() == nil {
				return errors.New("no scene is open")
			}
			run(s.editor.Active())
			return nil
		})
	}
	type action = core.Action
	key := func(chords ...string) []string { return chords }
	add(action{Name: "new-scene", Title: "New Scene", Menu: "File", Keys: key("Ctrl+N"), Help: "Opens an empty, untitled scene."}, s.newScene)
	add(action{Name: "new-project", Title: "New Project…", Menu: "File", Help: "Makes a project with a starter scene in a folder that you choose."}, s.newProject)
	add(action{Name: "open-dialog", Title: "Open…", Menu: "File", Keys: key("Ctrl+O"), Help: "Opens a scene or a model in a new tab."}, s.chooseToOpen)
	withScene(action{Name: "save-scene", Title: "Save", Menu: "File", Keys: key("Ctrl+S"), Help: "Saves the scene, asking for a file if it has none."},
		func(d *core.Document) { s.saver.save(d, nil) })
	withScene(action{Name: "save-as", Title: "Save As…", Menu: "File", Keys: key("Ctrl+Shift+S"), Help: "Saves the scene under another name."},
		func(d *core.Document) { s.saver.saveAs(d, nil) })
	withScene(action{Name: "save-all", Title: "Save All", Menu: "File", Keys: key("Ctrl+Alt+S"), Help: "Saves every open scene that has unsaved edits."},
		func(*core.Document) { s.saver.saveEach(slices.Clone(s.editor.Documents()), func() {}) })
	withScene(action{Name: "import-dialog", Title: "Import…", Menu: "File", Keys: key("Ctrl+Shift+I"),
		Help: "Copies a model or an image into the project, and places a model in the scene."}, func(*core.Document) { s.chooseToImport() })
	add(action{Name: "recover", Title: "Recover Unsaved Work…", Menu: "File", Help: "Offers the edits that a killed editor left."}, s.recovery.offerAny)
	withScene(action{Name: "close", Title: "Close Scene", Menu: "File", Keys: key("Ctrl+W"), Help: "Closes the scene's tab, asking about unsaved edits."},
		func(d *core.Document) { s.commands.Later(func() { s.saver.close(d) }) })
	add(action{Name: "quit", Title: "Quit", Menu: "File", Keys: key("Ctrl+Q"), Help: "Ends the editor, asking about unsaved edits."}, s.Quit)
	withScene(action{Name: "rename-inline", Title: "Rename", Menu: "Edit", Keys: key("F2"), Enabled: core.HasSelection,
		Help: "Edits the active entity's name in the hierarchy."}, s.hierarchy.Rename)
	withScene(action{Name: "find", Title: "Find in Hierarchy", Menu: "Select", Keys: key("Ctrl+F"),
		Help: "Searches the hierarchy by name, or by component with c:NAME."}, func(*core.Document) { s.hierarchy.Find() })
	add(action{Name: "reset-layout", Title: "Reset Layout", Menu: "Window", Help: "Puts the panels back where they started."},
		func() { s.dock.reset, s.dock.maximized = true, false })
	withScene(action{Name: "maximize", Title: "Maximise Viewport", Menu: "Window", Keys: key("F11", "Shift+Space"),
		Help: "Gives the viewport the whole window; again, it brings the panels back.", Checked: func(*core.Document) bool { return s.dock.maximized }},
		func(*core.Document) { s.dock.maximized = !s.dock.maximized })
	add(action{Name: "preferences", Title: "Preferences…", Menu: "Edit", Keys: key("Ctrl+,"), Help: "Shows the settings of the interface and the viewport."},
		func() { s.preferences.open = true })
	add(action{Name: "palette", Title: "Command Palette…", Menu: "Help", Keys: key("Ctrl+P"), Help: "Finds and runs any command."}, s.palette.Open)
	add(action{Name: "shortcuts", Title: "Keyboard Shortcuts…", Menu: "Help", Keys: key("F1"), Help: "Lists and changes the shortcuts."}, s.sheet.Open)
	add(action{Name: "welcome", Title: "Welcome", Menu: "Help", Help: "Shows the recent projects and the samples."},
		func() { s.tabs.welcome = s.editor.Active() })
	add(action{Name: "about", Title: "About Diorama", Menu: "Help", Help: "Shows the version and the graphics device."}, func() {
		s.host.Ask(kit.Question{Title: "Diorama", Text: tagline, Details: s.options.About})
	})
	s.handle(action{Name: "open", Usage: "PATH", Help: "Opens a scene, a project's folder or a model in a new tab."}, func(path string) error {
		if path == "" {
			return errors.New("usage: open PATH")
		}
		s.Open(path)
		return nil
	})
	s.handle(action{Name: "tab", Usage: "next | previous", Menu: "Window", Enabled: needsScene, Help: "Shows another open scene.",
		Presets: []core.Preset{
			{Title: "Next Scene", Args: []string{"next"}, Keys: key("Ctrl+Tab")},
			{Title: "Previous Scene", Args: []string{"previous"}, Keys: key("Ctrl+Shift+Tab")},
		}}, s.tabs.cycle)
	s.registerSamples()
	s.registerPanels()
	s.registerScales()
}

func (s *Shell) registerSamples() {
	action := core.Action{Name: "open-sample", Usage: "NAME", Menu: "File/Open Sample", Help: "Opens a built-in scene."}
	var names []string
	for _, sample := range s.options.Samples {
		names = append(names, sample.Name)
		action.Presets = append(action.Presets, core.Preset{Title: sample.Title, Args: []string{sample.Name}})
	}
	s.handle(action, func(name string) error {
		i := slices.Index(names, name)
		if i < 0 {
			return fmt.Errorf("there is no sample %q; there are %s", name, strings.Join(names, ", "))
		}
		s.startOpening(s.options.Samples[i].Title, s.options.Samples[i].Load)
		return nil
	})
}

func (s *Shell) registerPanels() {
	action := core.Action{Name: "panel", Usage: "TITLE", Menu: "Window", Enabled: needsScene, Help: "Opens a panel and brings it to the front."}
	var titles []string
	for _, p := range s.dock.panels {
		if titles = append(titles, p.Title()); p.Place() != kit.Center {
			action.Presets = append(action.Presets, core.Preset{Title: p.Title(), Args: []string{p.Title()}})
		}
	}
	s.handle(action, func(title string) error {
		i := slices.IndexFunc(titles, func(known string) bool { return strings.EqualFold(known, title) })
		if i < 0 {
			return fmt.Errorf("there is no panel %q; there are %s", title, strings.Join(titles, ", "))
		}
		s.host.Show(titles[i])
		return nil
	})
}

func (s *Shell) registerScales() {
	action := core.Action{
		Name: "ui-scale", Usage: "PERCENT | larger | smaller", Menu: "Window/Interface Scale",
		Help: "Sets the size of the interface, on top of the display's own scale.",
		Presets: []core.Preset{
			{Title: "Larger Interface", Args: []string{"larger"}, Keys: []string{"Ctrl+=", "Ctrl+KeypadAdd"}},
			{Title: "Smaller Interface", Args: []string{"smaller"}, Keys: []string{"Ctrl+-", "Ctrl+KeypadSubtract"}},
		},
	}
	for _, scale := range scaleSteps {
		percent := strconv.Itoa(int(math.Round(scale * 100)))
		action.Presets = append(action.Presets, core.Preset{
			Title: percent + "%", Args: []string{percent}, Checked: func(*core.Document) bool { return s.preferences.scale == scale },
		})
	}
	s.handle(action, s.preferences.setScale)
}
