package ui

import (
	"fmt"
	"slices"
	"time"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/diorama-editor/diorama/editor/internal/core"
	"github.com/diorama-editor/diorama/editor/internal/ui/kit"
)

// recovery offers the journals that a killed editor left.
type recovery struct {
	editor *core.Editor
	host   *kit.Host
	recent *recentScenes

	shared   []*core.Document // those that another editor had open at the last look
	nextLook float64          // in the interface's time
}

const lookInterval = 2 * time.Second

// watch follows a scene that another editor has open. That one may be hung or
// still dying, and its edits can be offered only once it has gone.
func (r *recovery) watch(d *core.Document) {
	if r.editor.HasOtherEditor(d) {
		r.shared = append(r.shared, d)
	}
}

func (r *recovery) tick() {
	if len(r.shared) == 0 {
		return
	}
	r.host.RedrawIn(lookInterval)
	if imgui.Time() < r.nextLook {
		return
	}
	r.nextLook = imgui.Time() + lookInterval.Seconds()
	r.shared = slices.DeleteFunc(r.shared, func(d *core.Document) bool {
		switch {
		case !slices.Contains(r.editor.Documents(), d):
		case r.editor.HasOtherEditor(d):
			return false
		case d == r.editor.Active() && d.History().Len() == 0 && !d.Playing():
			r.ask(r.unsaved(d.Path()))
		case len(r.unsaved(d.Path())) > 0: // a question would interrupt work
			r.editor.Log.Warn("The other editor of %s did not close properly, and left unsaved edits. See File › Recover Unsaved Work.", d.Title())
		}
		return true
	})
}

func (r *recovery) unsaved(path string) []core.Recovery {
	return slices.DeleteFunc(r.editor.Recoveries(path), func(journal core.Recovery) bool { return journal.Unsaved == 0 })
}

// offer asks about the unsaved edits that a killed editor left of the scene at path.
// At startup it also tells of those of other scenes, or asks about them if no scene was named.
func (r *recovery) offer(path string, startup bool) {
	if path == "" && !startup {
		return
	}
	own := r.unsaved(path)
	r.ask(own)
	if !startup || path == "" {
		return
	}
	if others := len(r.unsaved("")) - len(own); others > 0 {
		r.editor.Log.Warn("%s unsaved edits from an editor that did not close properly. See File › Recover Unsaved Work.",
			kit.Count(others, "other scene has", "other scenes have"))
	}
}

// ask goes through the journals one by one, until the user puts the rest off.
func (r *recovery) ask(journals []core.Recovery) {
	if len(journals) == 0 {
		return
	}
	journal, rest := journals[0], journals[1:]
	text := fmt.Sprintf("Diorama did not close properly on %s, with %s not yet saved. Recovering brings the scene back with its undo history.",
		journal.Time.Format("2 January at 15:04"), kit.Count(journal.Unsaved, "edit", "edits"))
	if journal.Unsaved == 0 {
		text = fmt.Sprintf("Diorama did not close properly on %s. Every edit was saved; recovering brings back the undo history.",
			journal.Time.Format("2 January at 15:04"))
	}
	question := kit.Question{Title: "Recover " + journal.Title() + "?", Text: text, Answers: []kit.Answer{
		{Label: "Recover", Do: func() {
			d, err := r.editor.Recover(journal)
			if r.editor.Log.Error(err); err == nil {
				r.recent.remember(d)
				r.editor.Log.Info("Recovered %s.", d.Title())
			}
			r.ask(rest)
		}},
		{Label: "Discard the Edits", Danger: true, Do: func() {
			r.editor.Log.Error(r.editor.Discard(journal))
			r.ask(rest)
		}},
		{Label: "Not Now"},
	}}
	if journal.Path == "" {
		question.Title = "Recover an untitled scene?"
	} else {
		question.Details = []string{shortPath(journal.Path)}
	}
	r.host.Ask(question)
}

func (r *recovery) offerAny() {
	journals := r.editor.Recoveries("")
	if len(journals) == 0 {
		r.editor.Log.Info("There is nothing to recover.")
	}
	r.ask(journals)
}
