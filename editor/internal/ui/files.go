package ui

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/diorama-editor/diorama/editor/internal/core"
	"github.com/diorama-editor/diorama/editor/internal/ui/kit"
	"github.com/diorama-editor/diorama/internal/scene/project"
)

func (s *Shell) newScene() {
	_, err := s.editor.NewScene()
	s.editor.Log.Error(err)
}

func (s *Shell) newProject() {
	s.host.ChooseFile(kit.FileRequest{
		Title: "New Project", Mode: kit.ChooseFolder, Button: "Create", Dir: s.recent.projectsDir(), Name: "my-game",
		Done: func(dir string) {
			scene, err := project.Create(dir)
			if err != nil {
				s.host.Ask(kit.Question{Title: "Cannot create the project", Text: err.Error()})
				return
			}
			s.Open(scene)
		},
	})
}

func (s *Shell) chooseToOpen() {
	s.host.ChooseFile(kit.FileRequest{
		Title: "Open a Scene or Model", Suffixes: slices.Concat([]string{core.SceneSuffix}, kit.Suffixes("model")), Done: s.Open,
	})
}

func (s *Shell) chooseToImport() {
	s.host.ChooseFile(kit.FileRequest{
		Title: "Import", Button: "Import", Dir: s.importDir, Suffixes: slices.Concat(kit.Suffixes("model"), kit.Suffixes("image")),
		DoneMany: func(paths ...string) {
			s.importDir = filepath.Dir(paths[0])
			s.bringIn(paths...)
		},
	})
}

// Drop takes files that were dropped on the window: scenes and projects open, a lone model is placed, and the rest is imported.
func (s *Shell) Drop(paths []string) {
	var imports []string
	for _, path := range paths {
		_, notProject := os.Stat(filepath.Join(path, project.FileName))
		switch {
		case filepath.Base(path) == project.FileName:
			s.Open(filepath.Dir(path))
		case notProject == nil || !s.tabs.showsScene() || core.IsScene(path) && !kit.HasSuffix(path, kit.Suffixes("material")):
			s.Open(path)
		default:
			imports = append(imports, path)
		}
	}
	s.bringIn(imports...)
}

// bringIn imports files. It places a lone model; a whole kit would only land in a heap.
func (s *Shell) bringIn(paths ...string) {
	models := 0
	for _, path := range paths {
		if kit.HasSuffix(path, kit.Suffixes("model")) {
			models++
		}
	}
	if models == 1 {
		paths = append([]string{"--place"}, paths...)
	}
	if len(paths) > 0 {
		s.editor.Do("import", paths...)
	}
}

// Quit ends the editor, first asking about unsaved edits. A question that is already up has to be answered instead.
func (s *Shell) Quit() {
	s.commands.Later(func() {
		if !s.dialogs.busy() || !slices.ContainsFunc(s.editor.Documents(), (*core.Document).Dirty) {
			s.saver.askToLose(s.editor.Documents(), func() { s.done = true })
		}
	})
}

// head cuts a long list of problems down to what a dialog can hold.
func head(text string) string {
	const maxLines = 8
	lines := strings.Split(text, "\n")
	if len(lines) > maxLines {
		lines = append(lines[:maxLines-1], fmt.Sprintf("and %d more lines, which the console has", len(lines)-maxLines+1))
	}
	return strings.Join(lines, "\n")
}
