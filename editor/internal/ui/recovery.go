package ui

import (
	"fmt"
	"slices"

	"github.com/diorama-editor/diorama/editor/internal/core"
	"github.com/diorama-editor/diorama/editor/internal/ui/kit"
)

// offerRecovery asks about the unsaved edits that a killed editor left of the scene at path.
// At startup it also tells of those of other scenes, or asks about them if no scene was named.
func (s *Shell) offerRecovery(path string, startup bool) {
	unsaved := func(path string) []core.Recovery {
		return slices.DeleteFunc(s.editor.Recoveries(path), func(r core.Recovery) bool { return r.Unsaved == 0 })
	}
	if path == "" && !startup {
		return
	}
	own := unsaved(path)
	s.askToRecover(own)
	if !startup || path == "" {
		return
	}
	if others := len(unsaved("")) - len(own); others > 0 {
		s.editor.Log.Warn("%s unsaved edits from an editor that did not close properly. See File › Recover Unsaved Work.",
			kit.Count(others, "other scene has", "other scenes have"))
	}
}

// askToRecover goes through the journals one by one, until the user puts the rest off.
func (s *Shell) askToRecover(journals []core.Recovery) {
	if len(journals) == 0 {
		return
	}
	r, rest := journals[0], journals[1:]
	text := fmt.Sprintf("Diorama did not close properly on %s, with %s not yet saved. Recovering brings the scene back with its undo history.",
		r.Time.Format("2 January at 15:04"), kit.Count(r.Unsaved, "edit", "edits"))
	if r.Unsaved == 0 {
		text = fmt.Sprintf("Diorama did not close properly on %s. Every edit was saved; recovering brings back the undo history.",
			r.Time.Format("2 January at 15:04"))
	}
	question := kit.Question{Title: "Recover " + r.Title() + "?", Text: text, Answers: []kit.Answer{
		{Label: "Recover", Do: func() {
			d, err := s.editor.Recover(r)
			if s.editor.Log.Error(err); err == nil {
				s.remember(d)
				s.editor.Log.Info("Recovered %s.", d.Title())
			}
			s.askToRecover(rest)
		}},
		{Label: "Discard the Edits", Danger: true, Do: func() {
			s.editor.Log.Error(s.editor.Discard(r))
			s.askToRecover(rest)
		}},
		{Label: "Not Now"},
	}}
	if r.Path == "" {
		question.Title = "Recover an untitled scene?"
	} else {
		question.Details = []string{shortPath(r.Path)}
	}
	s.host.Ask(question)
}

func (s *Shell) recoverAny() {
	journals := s.editor.Recoveries("")
	if len(journals) == 0 {
		s.editor.Log.Info("There is nothing to recover.")
	}
	s.askToRecover(journals)
}
