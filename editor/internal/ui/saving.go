package ui

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/diorama-editor/diorama/editor/internal/core"
	"github.com/diorama-editor/diorama/editor/internal/ui/kit"
	"github.com/diorama-editor/diorama/internal/scene/project"
)

// saver saves and closes documents, asking the user whatever that needs.
type saver struct {
	editor *core.Editor
	host   *kit.Host
	recent *recentScenes
	tabs   *tabBar
}

// save saves d, asking for a file if it has none, and then calls then, which may be nil.
func (s *saver) save(d *core.Document, then func()) {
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

func (s *saver) saved(d *core.Document, err error, then func()) {
	if err != nil {
		s.editor.Log.Detail("%v", err)
		s.host.Ask(kit.Question{Title: "Cannot save " + d.Title(), Text: head(err.Error()), Answers: []kit.Answer{
			{Label: "Save Elsewhere…", Do: func() { s.saveAs(d, then) }}, {Label: "Cancel"},
		}})
		return
	}
	s.editor.Log.Info("Saved %s.", filepath.Base(d.Path()))
	s.recent.remember(d)
	if then != nil {
		then()
	}
}

func (s *saver) askToOverwrite(d *core.Document, reason error, then func()) {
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

func (s *saver) saveAs(d *core.Document, then func()) {
	write := func(path string) {
		if s.tabs.isOpen(d) {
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
			Title: "Choose a Folder for the Project", Mode: kit.ChooseFolder, Button: "Save", Dir: s.recent.projectsDir(), Name: "my-game",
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
func (s *saver) saveEach(documents []*core.Document, then func()) {
	i := slices.IndexFunc(documents, (*core.Document).Dirty)
	if i < 0 {
		then()
		return
	}
	if documents[i].Path() == "" {
		s.tabs.switchTo(documents[i])
	}
	s.save(documents[i], func() { s.saveEach(documents[i+1:], then) })
}

// askToLose runs then once the unsaved edits of the documents are saved or given up.
func (s *saver) askToLose(documents []*core.Document, then func()) {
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

func (s *saver) close(d *core.Document) {
	s.askToLose([]*core.Document{d}, func() {
		if s.tabs.isOpen(d) {
			s.editor.Log.Error(s.editor.Close(d))
		}
	})
}
