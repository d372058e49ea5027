package app

import (
	"fmt"
	"path/filepath"
	"slices"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/editor/internal/assetops"
	"github.com/diorama-editor/diorama/editor/internal/core"
	"github.com/diorama-editor/diorama/editor/internal/play"
	"github.com/diorama-editor/diorama/editor/internal/tools"
	"github.com/diorama-editor/diorama/editor/internal/ui/kit"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/internal/asset/assimp"
	"github.com/diorama-editor/diorama/internal/base/userdirs"
	"github.com/diorama-editor/diorama/render"
	"github.com/diorama-editor/diorama/scenes"
)

// purpose is what an editor is started for.
type purpose uint8

const (
	forReading purpose = iota // writes nothing into the project and keeps no journal
	forScript
	forScriptWithoutJournal
	forWindow
)

// session is an editor with every part of the program wired into it.
type session struct {
	*invocation
	purpose purpose
	editor  *core.Editor
	closers []func()

	assets *assetops.Ops
	tools  *tools.Tools
	play   *play.Mode
	opened *render.Renderer // nil until something draws
	host   *kit.Host        // nil without a window
}

// newRegistry returns the standard components and the game's.
func (in *invocation) newRegistry() (*engine.Registry, error) {
	registry := scenes.NewRegistry()
	if in.options.Components == nil {
		return registry, nil
	}
	return registry, in.options.Components(registry)
}

// assetOptions configures a library for a purpose.
func assetOptions(p purpose) assets.Options {
	return assets.Options{
		Importers: assimp.Importers(), CacheDir: filepath.Join(userdirs.Cache(), "imports"),
		Watch: p == forWindow, Maintain: p != forReading, Pixels: assets.ReleasePixels,
	}
}

// newSession starts an editor with no document. Without a window, its warnings
// and errors go to standard error. wake may be nil.
func (in *invocation) newSession(p purpose, wake func()) (*session, error) {
	registry, err := in.newRegistry()
	if err != nil {
		return nil, err
	}
	options := core.Options{Registry: registry, Assets: assetOptions(p), Interactive: p == forWindow, Wake: wake}
	if p == forScript || p == forWindow {
		options.JournalDir = filepath.Join(userdirs.State(), "journals")
	}
	s := &session{invocation: in, purpose: p, editor: core.New(options)}
	if p != forWindow {
		s.editor.Log.Echo(s.printEntry)
	}
	s.addActions()
	return s, nil
}

func (s *session) printEntry(entry core.Entry) {
	switch entry.Level {
	case core.LevelWarning:
		fmt.Fprintln(s.stderr, "warning:", entry.Text)
	case core.LevelError:
		fmt.Fprintln(s.stderr, "error:", entry.Text)
	case core.LevelInfo:
		fmt.Fprintln(s.stderr, entry.Text)
	}
}

// openToRead opens a scene, a project folder or a model for a command that only
// looks at it, with its models loaded. Close the session afterwards.
func (in *invocation) openToRead(path string) (*session, *core.Document, error) {
	s, err := in.newSession(forReading, nil)
	if err != nil {
		return nil, nil, err
	}
	d, err := s.editor.Open(path)
	if err != nil {
		s.close()
		return nil, nil, err
	}
	d.LoadAssets()
	return s, d, nil
}

// onClose has release run after the documents are closed, in reverse order.
func (s *session) onClose(release func()) { s.closers = append(s.closers, release) }

// close ends the session by choice, which discards its journals. Do not defer
// it where edits are made: a panic must leave them to be recovered.
func (s *session) close() {
	s.editor.Log.Error(s.editor.CloseAll())
	for _, release := range slices.Backward(s.closers) {
		release()
	}
}
