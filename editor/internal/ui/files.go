package ui

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/diorama-editor/diorama/editor/internal/core"
	"github.com/diorama-editor/diorama/editor/internal/ui/filedialog"
	"github.com/diorama-editor/diorama/editor/internal/ui/kit"
	"github.com/diorama-editor/diorama/internal/scene/project"
)

func (s *Shell) isOpen(d *core.Document) bool { return slices.Contains(s.editor.Documents(), d) }

func (s *Shell) newScene() {
	_, err := s.editor.NewScene()
	s.editor.Log.Error(err)
}

func (s *Shell) newProject() {
	s.host.ChooseFile(kit.FileRequest{
		Title: "New Project", Mode: kit.ChooseFolder, Button: "Create", Dir: s.projectsDir(), Name: "my-game",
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

// projectsDir is a likely place for another project: beside the last one, or else the home folder.
func (s *Shell) projectsDir() string {
	if len(s.recent) > 0 {
		return filepath.Dir(project.Find(s.recent[0]))
	}
	home, _ := os.UserHomeDir() // without one the dialog starts in the working folder
	return home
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
		case notProject == nil || !s.showsScene() || core.IsScene(path) && !kit.HasSuffix(path, kit.Suffixes("material")):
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

// save saves d, asking for a file if it has none, and then calls then, which may be nil.
func (s *Shell) save(d *core.Document, then func()) {
	err := d.Save()
	switch {
	case errors.Is(err, core.ErrUntitled):
		s.saveAs(d, then)
	case err != nil && (d.DiskProblem() != nil || strings.Contains(err.Error(), "save --force")):
		s.askToOverwrite(d, err, then)
	default:
		s.saved(d, err, then)
	}
}

func (s *Shell) saved(d *core.Document, err error, then func()) {
	if err != nil {
		s.editor.Log.Detail("%v", err)
		s.host.Ask(kit.Question{Title: "Cannot save " + d.Title(), Text: head(err.Error()), Answers: []kit.Answer{
			{Label: "Save Elsewhere…", Do: func() { s.saveAs(d, then) }}, {Label: "Cancel"},
		}})
		return
	}
	s.editor.Log.Info("Saved %s.", filepath.Base(d.Path()))
	s.remember(d)
	if then != nil {
		then()
	}
}

func (s *Shell) askToOverwrite(d *core.Document, reason error, then func()) {
	if d.DiskProblem() != nil {
		reason = d.DiskProblem()
	}
	s.host.Ask(kit.Question{
		Title: "A file on disk has changes that cannot be merged",
		Text:  head(reason.Error()) + "\n\nReplacing it loses what it holds now.",
		Answers: []kit.Answer{
			{Label: "Save As…", Do: func() { s.saveAs(d, then) }},
			{Label: "Replace", Danger: true, Do: func() { s.saved(d, d.Overwrite(), then) }},
			{Label: "Cancel"},
		},
	})
}

func (s *Shell) saveAs(d *core.Document, then func()) {
	write := func(path string) {
		if s.isOpen(d) {
			s.saved(d, d.SaveAs(path), then)
		}
	}
	request := kit.FileRequest{Title: "Save Scene As", Mode: kit.SaveFile, Suffixes: []string{core.SceneSuffix}, Name: "untitled", Done: write}
	switch {
	case d.Path() != "":
		request.Dir, request.Name = filepath.Split(d.Path())
	case d.InProject():
		request.Dir = d.Root()
	case d.IsTemplate():
		request = kit.FileRequest{
			Title: "Choose a Folder for the Project", Mode: kit.ChooseFolder, Button: "Save", Dir: s.projectsDir(), Name: "my-game",
			Done: func(dir string) {
				scene := filepath.Join(dir, project.MainScene)
				if _, err := os.Lstat(scene); err == nil {
					s.saved(d, fmt.Errorf("%s already holds a project; choose a new or empty folder", dir), then)
					return
				}
				write(scene)
			},
		}
	}
	s.host.ChooseFile(request)
}

// saveEach saves the documents that have unsaved edits, and stops at one that fails or is cancelled.
func (s *Shell) saveEach(documents []*core.Document, then func()) {
	i := slices.IndexFunc(documents, (*core.Document).Dirty)
	if i < 0 {
		then()
		return
	}
	if documents[i].Path() == "" {
		s.switchTo(documents[i])
	}
	s.save(documents[i], func() { s.saveEach(documents[i+1:], then) })
}

// askToLose runs then once the unsaved edits of the documents are saved or given up.
func (s *Shell) askToLose(documents []*core.Document, then func()) {
	dirty := slices.DeleteFunc(slices.Clone(documents), func(d *core.Document) bool { return !d.Dirty() })
	if len(dirty) == 0 {
		then()
		return
	}
	question := kit.Question{Title: "Save the changes to " + dirty[0].Title() + "?", Text: "They will be lost if you do not save them.",
		Answers: []kit.Answer{
			{Label: "Save", Do: func() { s.saveEach(dirty, then) }},
			{Label: "Don't Save", Danger: true, Do: then},
			{Label: "Cancel"},
		}}
	if len(dirty) > 1 {
		question.Title, question.Answers[0].Label = fmt.Sprintf("Save the changes to %d scenes?", len(dirty)), "Save All"
		for _, d := range dirty {
			question.Details = append(question.Details, d.Title())
		}
	}
	s.host.Ask(question)
}

func (s *Shell) close(d *core.Document) {
	s.askToLose([]*core.Document{d}, func() {
		if s.isOpen(d) {
			s.editor.Log.Error(s.editor.Close(d))
		}
	})
}

// Quit ends the editor, first asking about unsaved edits. A question that is already up has to be answered instead.
func (s *Shell) Quit() {
	s.commands.Later(func() {
		if !s.dialogs.busy() || !slices.ContainsFunc(s.editor.Documents(), (*core.Document).Dirty) {
			s.askToLose(s.editor.Documents(), func() { s.done = true })
		}
	})
}

func (s *Shell) remember(d *core.Document) {
	if d.Path() != "" && (len(s.recent) == 0 || s.recent[0] != d.Path()) {
		s.changedRecent(s.options.Store.Remember(d.Path()))
	}
}

func (s *Shell) changedRecent(err error) {
	if err != nil {
		s.editor.Log.Detail("The recent scenes cannot be stored: %v", err)
	}
	s.recent = s.options.Store.Recent()
}

func (s *Shell) drawRecentMenu() {
	for _, path := range s.recent {
		if kit.MenuItem(kit.IconScene, shortPath(path), true) {
			s.commands.Later(func() { s.Open(path) })
		}
	}
	if kit.MenuItem(kit.IconTrash, "Clear the List", len(s.recent) > 0) {
		s.changedRecent(s.options.Store.SetRecent(nil))
	}
}

// places are the file dialog's shortcuts to the open project and the recent ones.
func (s *Shell) places() []filedialog.Place {
	var places []filedialog.Place
	if d := s.editor.Active(); d != nil && d.InProject() {
		places = append(places, filedialog.Place{Icon: kit.IconFolderOpen, Name: filepath.Base(d.Root()), Path: d.Root()})
	}
	for _, scene := range s.recent[:min(len(s.recent), 6)] {
		root := project.Find(scene)
		places = append(places, filedialog.Place{Icon: kit.IconClock, Name: filepath.Base(root), Path: root})
	}
	return places
}

func shortPath(path string) string {
	if home, err := os.UserHomeDir(); err == nil && strings.HasPrefix(path, home+string(filepath.Separator)) {
		return "~" + path[len(home):]
	}
	return path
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
