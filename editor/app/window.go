package app

import (
	"errors"
	"fmt"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"strings"

	"github.com/diorama-editor/diorama/editor/internal/core"
	"github.com/diorama-editor/diorama/editor/internal/ui"
	"github.com/diorama-editor/diorama/editor/internal/ui/desktop"
	"github.com/diorama-editor/diorama/editor/internal/ui/prefs"
	"github.com/diorama-editor/diorama/internal/base/platform"
	"github.com/diorama-editor/diorama/internal/base/userdirs"
	"github.com/diorama-editor/diorama/internal/samples"
)

type editCommand struct {
	Path string `arg:"" optional:"" help:"A scene, a project folder or a model."`
}

func (c *editCommand) Run(in *invocation) (err error) {
	in.unheard = platform.LeaveOwnConsole()
	screen, s, shell, err := in.openWindow()
	if err != nil {
		return err
	}
	defer func() {
		if fault := recover(); fault != nil {
			err = errors.Join(fmt.Errorf("%s\ndiorama stopped because of a fault of its own: %v\n"+
				"Your edits are safe: start it again and it offers to recover them", debug.Stack(), fault), s.editor.Abandon())
		}
	}()
	title, load := sampleNames()[0], s.samples()[0].Load
	if c.Path != "" {
		title = filepath.Base(c.Path)
		load = func(progress core.Progress) (*core.Document, error) { return s.editor.Load(c.Path, progress) }
	}
	if c.Path != "" || !shell.Resume() {
		err = shell.Start(title, load)
	}
	if err == nil {
		err = screen.Run(shell, s.editor)
	}
	screen.Hide()
	shell.Close()
	s.close()
	screen.Close()
	return err
}

// openWindow wires a session into a window that is still hidden.
func (in *invocation) openWindow() (*desktop.Desktop, *session, *ui.Shell, error) {
	store := prefs.Store{ConfigDir: userdirs.Config(), StateDir: userdirs.State()}
	screen, err := desktop.Open(store)
	if err != nil {
		return nil, nil, nil, err
	}
	s, err := in.newSession(forWindow, screen.Wake)
	if err == nil {
		if err = screen.Attach(s.openRenderer); err != nil {
			s.close()
		}
	}
	if err != nil {
		screen.Close()
		return nil, nil, nil, err
	}
	s.editor.Log.Echo(func(entry core.Entry) {
		if entry.Level >= core.LevelWarning {
			s.printEntry(entry)
		} else if strings.HasPrefix(entry.Text, "goroutine ") { // a fault's stack, which the window may not live to show
			fmt.Fprintln(s.stderr, entry.Text)
		}
	})
	s.addPanels(screen.Host, screen.NewSurface)
	shell := ui.NewShell(s.editor, screen.Host, ui.Options{Store: store, Samples: s.samples(), About: []string{
		"Version " + programVersion() + ", built with " + runtime.Version(),
		"Preferences in " + store.ConfigDir, "Journals and layout in " + store.StateDir,
	}})
	return screen, s, shell, nil
}

func (s *session) samples() (list []ui.Sample) {
	summaries := map[string]string{
		samples.Courtyard: "A small level with prefabs, lights and a game to play",
		samples.Crowd:     "100,000 characters, to see how a large scene edits",
	}
	for _, name := range sampleNames() {
		list = append(list, ui.Sample{Name: strings.ToLower(name), Title: name + " Sample", Summary: summaries[name],
			Load: func(progress core.Progress) (*core.Document, error) { return loadSample(s.editor, name, progress) },
		})
	}
	return list
}
