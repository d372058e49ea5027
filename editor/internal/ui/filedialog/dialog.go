// Package filedialog is the editor's dialog for opening and saving files and choosing folders.
package filedialog

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/diorama-editor/diorama/editor/internal/ui/kit"
)

// Place is a shortcut in the dialog's side bar.
type Place struct {
	Icon       kit.Icon
	Name, Path string
}

// Dialog is one showing of the dialog.
type Dialog struct {
	request kit.FileRequest
	places  []Place

	dir        string
	back       []string
	entries    []entry
	shown      []*entry
	filter     string
	showHidden bool

	name       string
	selected   int // in shown, or -1
	marked     int // how many entries are chosen together; the name field is then empty
	reveal     bool
	focusName  bool
	generation int32  // changes the name field's id, which makes it take a new text while it has the keyboard
	replacing  string // the existing file that saving would overwrite
	newFolder  string
	problem    error

	chosen []string
	closed bool
}

// New prepares a dialog. The side bar has the given places and then the user's usual folders.
func New(request kit.FileRequest, places []Place) *Dialog {
	d := &Dialog{request: request, name: request.Name, focusName: true}
	if home, err := os.UserHomeDir(); err == nil {
		places = append(places, Place{kit.IconHome, "Home", home})
		for _, name := range []string{"Desktop", "Documents", "Downloads"} {
			places = append(places, Place{kit.IconFolder, name, filepath.Join(home, name)})
		}
	}
	places = append(places, Place{kit.IconTerminal, "Working folder", nearestDir(".")})
	for _, place := range places {
		if isDir(place.Path) && !slices.ContainsFunc(d.places, func(p Place) bool { return p.Path == place.Path }) {
			d.places = append(d.places, place)
		}
	}
	d.places = append(d.places, roots()...)
	d.dir = nearestDir(cmp.Or(request.Dir, "."))
	d.read()
	return d
}

func (d *Dialog) read() {
	d.entries, d.problem = list(d.dir, d.request.Suffixes, d.showHidden)
	d.applyFilter()
}

func (d *Dialog) applyFilter() {
	d.unmark()
	d.shown, d.selected = d.shown[:0], -1
	for i := range d.entries {
		if e := &d.entries[i]; kit.Matches(e.name, d.filter) && (e.isDir || d.request.Mode != kit.ChooseFolder) {
			d.shown = append(d.shown, e)
		}
	}
}

func (d *Dialog) enter(dir string) {
	if _, err := list(dir, nil, false); err != nil {
		d.problem = err
		return
	}
	if dir != d.dir {
		d.back = append(d.back, d.dir)
	}
	d.show(dir)
}

func (d *Dialog) show(dir string) {
	d.dir, d.filter, d.replacing, d.reveal = dir, "", "", true
	if d.request.Mode == kit.SaveFile {
		d.setName(d.name)
	} else {
		d.setName("")
	}
	d.read()
}

func (d *Dialog) setName(name string) {
	d.name, d.focusName, d.replacing = name, true, ""
	d.generation++
}

func (d *Dialog) selectRow(row int) {
	d.unmark()
	d.selected, d.problem = row, nil
	if e := d.shown[row]; !e.isDir || d.request.Mode != kit.SaveFile {
		d.setName(e.name)
	}
}

// activate is a double click or Enter on a row.
func (d *Dialog) activate(row int) {
	if e := d.shown[row]; e.isDir {
		d.enter(filepath.Join(d.dir, e.name))
	} else {
		d.name = e.name
		d.accept()
	}
}

// accept acts on the name field: it enters a folder, finishes, or says what is wrong.
func (d *Dialog) accept() {
	typed := strings.TrimSpace(d.name)
	path := resolve(d.dir, typed)
	_, err := os.Stat(path)
	switch mode := d.request.Mode; {
	case d.marked > 0:
		d.finish(d.markedPaths()...)
	case mode == kit.ChooseFolder && (isDir(path) || errors.Is(err, os.ErrNotExist) && isDir(filepath.Dir(path))):
		d.finish(path)
	case mode == kit.ChooseFolder:
		d.problem = fmt.Errorf("%s is not a folder, and cannot be made", path)
	case typed == "":
		d.problem = errors.New("choose a file, or type its name")
	case isDir(path):
		d.name = d.request.Name
		d.enter(path)
	case mode == kit.OpenFile && err != nil:
		d.problem = explain(path, err)
	case mode == kit.OpenFile:
		d.finish(path)
	default:
		d.save(withSuffix(path, d.request.Suffixes))
	}
	d.focusName = true
}

func (d *Dialog) save(path string) {
	info, err := os.Stat(path)
	switch {
	case err != nil && !errors.Is(err, os.ErrNotExist):
		d.problem = explain(path, err)
	case err == nil && info.IsDir():
		d.problem = fmt.Errorf("%s is a folder", path)
	case err == nil && d.replacing != path:
		d.replacing, d.problem = path, nil
	default:
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			d.problem = explain(filepath.Dir(path), err)
			return
		}
		d.finish(path)
	}
}

func (d *Dialog) makeFolder() {
	path := resolve(d.dir, strings.TrimSpace(d.newFolder))
	if err := os.MkdirAll(path, 0o777); err != nil {
		d.problem = explain(path, err)
		return
	}
	d.enter(path)
}

func (d *Dialog) finish(paths ...string) { d.chosen, d.closed = paths, true }
