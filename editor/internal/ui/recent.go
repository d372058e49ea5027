package ui

import (
	"os"
	"path/filepath"
	"strings"

	"github.com/diorama-editor/diorama/editor/internal/core"
	"github.com/diorama-editor/diorama/editor/internal/ui/filedialog"
	"github.com/diorama-editor/diorama/editor/internal/ui/kit"
	"github.com/diorama-editor/diorama/editor/internal/ui/prefs"
	"github.com/diorama-editor/diorama/internal/scene/project"
)

// recentScenes is the stored list of the scenes that were last opened or saved, the latest first.
type recentScenes struct {
	editor *core.Editor
	store  prefs.Store
	paths  []string
}

func (r *recentScenes) remember(d *core.Document) {
	if d.Path() != "" && (len(r.paths) == 0 || r.paths[0] != d.Path()) {
		r.changed(r.store.Remember(d.Path()))
	}
}

func (r *recentScenes) changed(err error) {
	if err != nil {
		r.editor.Log.Detail("The recent scenes cannot be stored: %v", err)
	}
	r.paths = r.store.Recent()
}

// projectsDir is a likely place for another project: beside the last one, or else the home folder.
func (r *recentScenes) projectsDir() string {
	if len(r.paths) > 0 {
		return filepath.Dir(project.Find(r.paths[0]))
	}
	home, _ := os.UserHomeDir() // without one the dialog starts in the working folder
	return home
}

func (r *recentScenes) drawMenu(open func(path string)) {
	for _, path := range r.paths {
		if kit.MenuItem(kit.IconScene, shortPath(path), true) {
			open(path)
		}
	}
	if kit.MenuItem(kit.IconTrash, "Clear the List", len(r.paths) > 0) {
		r.changed(r.store.SetRecent(nil))
	}
}

// places are the file dialog's shortcuts to the open project and the recent ones.
func (r *recentScenes) places() []filedialog.Place {
	var places []filedialog.Place
	if d := r.editor.Active(); d != nil && d.InProject() {
		places = append(places, filedialog.Place{Icon: kit.IconFolderOpen, Name: filepath.Base(d.Root()), Path: d.Root()})
	}
	for _, scene := range r.paths[:min(len(r.paths), 6)] {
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
