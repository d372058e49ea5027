// Package gitsetup offers to install the merge driver in a clone that lacks a working one.
package gitsetup

import (
	"errors"
	"sync"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/diorama-editor/diorama/editor/internal/core"
	"github.com/diorama-editor/diorama/editor/internal/ui/kit"
	"github.com/diorama-editor/diorama/internal/scene/project"
)

// Action is the command that mends a clone.
const Action = "install-merge-driver"

type offer struct {
	host   *kit.Host
	editor *core.Editor

	mu sync.Mutex
	// problems has an entry for each project that has been looked at, which is nil where all is well.
	problems map[string]error
}

// Add gives the status bar a button for as long as the active project's clone needs mending.
func Add(host *kit.Host, ed *core.Editor) {
	o := &offer{host: host, editor: ed, problems: map[string]error{}}
	host.Status = append(host.Status, o.draw)
}

// problem asks git about a project once, in the background.
func (o *offer) problem(root string) error {
	o.mu.Lock()
	defer o.mu.Unlock()
	problem, asked := o.problems[root]
	if !asked {
		o.problems[root] = nil
		go func() {
			if err := project.CheckMergeDriver(root); err != nil && !errors.Is(err, project.ErrNoRepository) {
				o.mu.Lock()
				o.problems[root] = err
				o.mu.Unlock()
				o.editor.Wake()
			}
		}()
	}
	return problem
}

func (o *offer) draw() {
	d := o.editor.Active()
	if d.Path() == "" || d.IsTemplate() {
		return
	}
	problem := o.problem(d.Root())
	if problem == nil {
		return
	}
	if kit.FlatButton(kit.IconMerge.Label("Set up git merging"), kit.ColorWarning) {
		o.ask(d.Root(), problem)
	}
	kit.Tooltip(problem.Error())
	imgui.SameLine()
}

func (o *offer) ask(root string, problem error) {
	o.host.Ask(kit.Question{
		Title: "Set up git merging?",
		Text: "Diorama can merge two people's changes to a scene field by field, but " + problem.Error() + ".\n\n" +
			"Setting it up changes this clone's git configuration, and may add lines to .gitattributes for you to commit.",
		Answers: []kit.Answer{{Label: "Set Up", Do: func() {
			o.editor.Do(Action)
			o.mu.Lock()
			defer o.mu.Unlock()
			delete(o.problems, root)
		}}, {Label: "Not Now"}},
	})
}
