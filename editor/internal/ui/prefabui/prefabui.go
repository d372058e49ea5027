// Package prefabui shows prefabs in the window: the inspector's list of
// overrides, its marks on overridden fields, and the dialog that makes a prefab.
package prefabui

import (
	"errors"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/editor/internal/core"
	"github.com/diorama-editor/diorama/editor/internal/prefabs"
	"github.com/diorama-editor/diorama/editor/internal/ui/kit"
)

type ui struct {
	host   *kit.Host
	editor *core.Editor
}

// Add puts prefabs into a window.
func Add(host *kit.Host, ed *core.Editor) {
	u := &ui{host, ed}
	host.Markers = append(host.Markers, u)
	host.Sections = append(host.Sections, kit.Section{Draw: u.drawMember}, kit.Section{Component: "prefab", Draw: u.drawInstance})
	u.askForPath(ed.Action("make-prefab"), prefabs.SuggestPath)
	u.askForPath(ed.Action("make-variant"), prefabs.SuggestVariantPath)
}

// askForPath has an action that makes a prefab open the file dialog when it is given no path.
func (u *ui) askForPath(action *core.Action, suggest func(*core.Document) string) {
	makeNow := action.Run
	action.Run = func(d *core.Document, args core.Args) (any, error) {
		// A project that has never been saved has no folder to choose in.
		if len(args.Words) > 0 || u.editor.Scripted() || !d.InProject() || !action.Enabled(d) {
			return makeNow(d, args)
		}
		folder, name := path.Split(suggest(d))
		// The dialog makes a folder that is not there yet, once the name is accepted.
		dir := filepath.Join(d.Root(), folder)
		if _, err := os.Stat(dir); err != nil {
			dir, name = d.Root(), folder+name
		}
		u.host.ChooseFile(kit.FileRequest{
			Title: strings.TrimRight(action.Title, "."), Mode: kit.SaveFile, Button: "Make", Dir: dir, Name: name, Suffixes: []string{core.SceneSuffix},
			Done: func(path string) { u.editor.Do(action.Name, path) },
		})
		return nil, nil
	}
}

func (u *ui) open() {
	d := u.editor.Active()
	_, err := u.editor.Call("open-prefab")
	if !errors.Is(err, prefabs.ErrUnsaved) || d.Path() == "" {
		u.editor.Log.Error(err)
		return
	}
	u.host.Ask(kit.Question{
		Title: "Save first?", Text: "The prefab has changes that are saved together with this scene.",
		Answers: []kit.Answer{{Label: "Save and Open", Do: func() {
			if u.editor.Do("save") {
				u.editor.Do("open-prefab")
			}
		}}, {Label: "Cancel"}},
	})
}

// summary is what is shown of the active entity. It is kept until something changes.
type summary struct {
	key      summaryKey
	instance ecs.Entity
	source   string
	problem  error
	// all are the instance's changes, and own those of the active entity.
	all, own []prefabs.Change
	orphans  int
}

type summaryKey struct {
	active                        ecs.Entity
	prefabs, links, names, assets uint64
}

// summary returns nil when the active entity has nothing to do with a prefab.
func (u *ui) summary() *summary {
	d := u.editor.Active()
	w, active := d.World(), d.Selection().Active()
	instance := prefabs.Owner(w, active)
	if instance == 0 || d.Playing() {
		return nil
	}
	s := core.StateOf[summary](d)
	key := summaryKey{active, w.Prefabs.Version(), w.Links.Version(), w.Names.Version(), d.Library().Version()}
	if s.key == key {
		return s
	}
	*s = summary{key: key, instance: instance, source: prefabs.Source(d, instance), problem: prefabs.Problem(d, instance), all: prefabs.Changes(d, instance)}
	for _, c := range s.all {
		if c.Entity == w.ID(active) {
			s.own = append(s.own, c)
		}
		if c.Orphan != "" {
			s.orphans++
		}
	}
	return s
}

func fieldName(component, field string) string {
	if field == "" {
		return component
	}
	return component + "." + field
}

// Marked implements kit.Marker.
func (u *ui) Marked(component, field string) bool {
	s := u.summary()
	return s != nil && slices.ContainsFunc(s.own, func(c prefabs.Change) bool {
		return c.Orphan == "" && c.Concerns(fieldName(component, field))
	})
}

// Menu implements kit.Marker.
func (u *ui) Menu(component, field string) {
	if !u.Marked(component, field) {
		return
	}
	if kit.MenuItem(kit.IconReset, "Revert to Prefab", true) {
		u.editor.Do("revert", fieldName(component, field))
	}
	if kit.MenuItem(kit.IconCheck, "Apply to Prefab", true) {
		u.editor.Do("apply", fieldName(component, field))
	}
}
