package core

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/diorama-editor/diorama/internal/base/atomicfile"
	"github.com/diorama-editor/diorama/internal/scene/project"
	"github.com/diorama-editor/diorama/internal/scene/scenefile"
)

// ErrUntitled is Save's answer for a scene that needs Save As.
var ErrUntitled = errors.New("the scene has no file yet; give it one with: save PATH")

// Save writes the scene and the material and prefab files that were edited with
// it. Changes on disk are merged first. A failure leaves the old file and the
// unsaved edits.
func (d *Document) Save() error {
	d.finishOpenEdit()
	if d.path == "" {
		return ErrUntitled
	}
	if err := d.applyDisk(); err != nil {
		return fmt.Errorf("%w. Mend it, save under another name, or replace it with: save --force", err)
	}
	if err := d.mergePending(); err != nil {
		return err
	}
	return d.write(origin{d.path, d.root}, d.disk.stamp != stamp{})
}

// Overwrite saves over whatever is on disk. Ask first.
func (d *Document) Overwrite() error {
	d.finishOpenEdit()
	if d.path == "" {
		return ErrUntitled
	}
	return d.write(origin{d.path, d.root}, false)
}

// SaveAs writes the scene to path, replacing any file there, and makes that its
// file. Moving to another project takes the assets along.
func (d *Document) SaveAs(path string) error {
	d.finishOpenEdit()
	if sameFile(path, d.path) {
		return d.Save()
	}
	path, err := filepath.Abs(path)
	if err != nil {
		return err
	}
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		return fmt.Errorf("%s is a folder; name a file in it, such as %s", path, project.MainScene)
	}
	if !IsScene(path) {
		return fmt.Errorf("%s: the name of a scene ends in %s", path, SceneSuffix)
	}
	if d.editor.Find(path) != nil {
		return fmt.Errorf("%s is open in another tab; close that first", path)
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return fmt.Errorf("cannot write %s: %w", path, err)
	}
	to := origin{path, project.Find(path)}
	if to.Root != d.root {
		if err := d.relocate(to.Root); err != nil {
			return err
		}
	}
	return d.write(to, false)
}

func (d *Document) relocate(root string) error {
	if d.Playing() {
		return errors.New("stop playing before saving the scene into another project")
	}
	if d.IsTemplate() {
		if err := copyTemplate(d.root, root); err != nil {
			return err
		}
	}
	relocate := d.editor.Hooks.Relocate
	if relocate == nil {
		return nil
	}
	defer func(was bool) { d.editor.scripted = was }(d.editor.scripted)
	d.editor.scripted = false
	return d.Edit("Copy assets into the project", func(tx *Tx) error { return relocate(tx, root) })
}

// copyTemplate copies a project without its main scene and never replaces a file.
func copyTemplate(from, to string) error {
	source := os.DirFS(from)
	return fs.WalkDir(source, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || name == project.MainScene {
			return err
		}
		target := filepath.Join(to, filepath.FromSlash(name))
		if _, err := os.Lstat(target); err == nil {
			return nil
		}
		data, err := fs.ReadFile(source, name)
		if err != nil {
			return err
		}
		return writeWithFolders(target, data)
	})
}

func writeWithFolders(path string, data []byte) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	return atomicfile.WriteFile(path, data)
}

// write saves to a place. diskIsSeen allows leaving alone a file that would not change.
func (d *Document) write(to origin, diskIsSeen bool) error {
	text, err := d.text.Text()
	if err != nil {
		return err
	}
	if err := d.writePending(to.Root); err != nil {
		return err
	}
	if !diskIsSeen || !text.Equal(d.disk.seen) {
		if stamp := stampOf(to.Path); diskIsSeen && stamp != d.disk.stamp {
			return fmt.Errorf("%s changed while it was being saved; save again to merge that", to.Path)
		}
		if err := atomicfile.WriteFile(to.Path, text...); err != nil {
			return fmt.Errorf("%w. The old file and your edits are as they were", err)
		}
	}
	d.disk.stamp, d.disk.problem = stampOf(to.Path), nil
	if err := d.markSaved(to, text); err != nil {
		return err
	}
	d.watchDisk()
	d.journal.recordSave(d, to, text)
	return nil
}

// markSaved notes that the file at a place holds text, and moves the document there.
func (d *Document) markSaved(to origin, text scenefile.Text) error {
	d.dropPending()
	d.disk.seen = text
	d.saved, d.differs = d.authored.history.State(), false
	if to.Path == d.path {
		return nil
	}
	if to.Root != d.root || d.path == "" {
		library, err := d.editor.openLibrary(to)
		if err != nil {
			return err
		}
		d.library.Close()
		d.library = library
	}
	d.path, d.root, d.model = to.Path, to.Root, ""
	if old := d.authored.expander; old != nil {
		old.Close()
		d.authored.expander = d.newExpander(d.authored.world)
	}
	d.authored.refresh()
	return nil
}

func fileActions() []Action {
	return []Action{{
		Name: "save", Usage: "[PATH | --force]",
		Help: "Saves the scene, first merging any change on disk. With PATH, Save As; --force replaces a file that cannot be merged.",
		Run:  runSave,
	}, {
		Name: "sync", Title: "Look for Changes on Disk", Menu: "File",
		Help: "Returns once every change on disk so far has been imported and applied.",
		Run:  func(d *Document, _ Args) (any, error) { return nil, d.Sync() },
	}, {
		Name: "reopen", Title: "Reopen Scene", Menu: "File",
		Help:    "Opens the saved scene afresh, with diorama.yaml as it is now and an empty history.",
		Enabled: func(d *Document) bool { return d.path != "" },
		Run:     func(d *Document, _ Args) (any, error) { return nil, d.reopen() },
	}, {
		Name: "status", Help: "Counts entities and the selection, and tells whether there are unsaved edits and the mode.",
		Run: runStatus,
	}, {
		Name: "help", Usage: "[COMMAND]", Help: "Lists the commands, or describes one.",
		Run: runHelp,
	}}
}

func runSave(d *Document, args Args) (any, error) {
	switch {
	case len(args.Words) == 0:
		return nil, d.Save()
	case len(args.Words) == 1 && args.Words[0] == "--force":
		return nil, d.Overwrite()
	case len(args.Words) == 1 && !strings.HasPrefix(args.Words[0], "--"):
		return nil, d.SaveAs(args.Words[0])
	}
	return nil, args.Usage()
}

// Status is the result of the status command.
type Status struct {
	Entities int    `json:"entities"`
	Selected int    `json:"selected"`
	Dirty    bool   `json:"dirty"`
	Mode     string `json:"mode"`
}

func runStatus(d *Document, _ Args) (any, error) {
	status := Status{Entities: d.World().Len(), Selected: d.Selection().Len(), Dirty: d.Dirty(), Mode: "edit"}
	if d.Playing() {
		status.Mode = "play"
	}
	return status, nil
}

func runHelp(d *Document, args Args) (any, error) {
	if err := args.Count(0, 1); err != nil {
		return nil, err
	}
	if len(args.Words) == 1 {
		action, err := d.editor.lookup(args.Words[0])
		if err != nil {
			return nil, err
		}
		return strings.TrimSpace(action.Name+" "+action.Usage) + ": " + action.Help, nil
	}
	var lines []string
	for _, action := range d.editor.actions {
		lines = append(lines, strings.TrimSpace(action.Name+" "+action.Usage))
	}
	return lines, nil
}
