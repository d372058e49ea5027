package tools

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"

	"github.com/zeebo/xxh3"

	"github.com/diorama-editor/diorama/internal/base/atomicfile"
)

const memoryVersion = 1

type settingsFile struct {
	Version int            `json:"version"`
	Options map[string]any `json:"options"`
}

// viewFile is what is remembered of a scene, outside its file.
type viewFile struct {
	Version   int            `json:"version"`
	Scene     string         `json:"scene"`
	View      Rig            `json:"view"`
	Bookmarks map[string]Rig `json:"bookmarks,omitempty"`
}

func (t *Tools) settingsPath() string { return filepath.Join(t.options.ConfigDir, "viewport.json") }

func (t *Tools) loadSettings() {
	var file settingsFile
	if t.options.ConfigDir != "" && t.read(t.settingsPath(), &file) {
		for name, o := range t.Settings.Options() {
			if value, ok := file.Options[name]; ok {
				if err := o.set(fmt.Sprint(value)); err != nil {
					t.editor.Log.Warn("%s: %s: %v", t.settingsPath(), name, err)
				}
			}
		}
	}
	t.saved = t.Settings
}

func (t *Tools) saveSettings() {
	if t.options.ConfigDir != "" && t.saved != t.Settings {
		t.saved = t.Settings
		t.write(t.settingsPath(), settingsFile{memoryVersion, t.Settings.values()})
	}
}

func (t *Tools) read(path string, into any) bool {
	data, err := os.ReadFile(path)
	if err == nil {
		err = json.Unmarshal(data, into)
	}
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		t.editor.Log.Warn("%s is ignored: %v", path, err)
	}
	return err == nil
}

func (t *Tools) write(path string, value any) {
	data, err := json.MarshalIndent(value, "", "  ")
	if err == nil {
		err = os.MkdirAll(filepath.Dir(path), 0o700)
	}
	if err == nil {
		err = atomicfile.WriteFile(path, append(data, '\n'))
	}
	if err != nil {
		t.editor.Log.Detail("The viewport's state cannot be remembered: %v", err)
	}
}

func (v *Viewport) memoryPath() string {
	if v.tools.options.StateDir == "" || v.doc.Path() == "" {
		return ""
	}
	return filepath.Join(v.tools.options.StateDir, "views", fmt.Sprintf("%016x.json", xxh3.HashString(v.doc.Path())))
}

// recall restores the view of the last time that the scene was open.
func (v *Viewport) recall() bool {
	var file viewFile
	if path := v.memoryPath(); path == "" || !v.tools.read(path, &file) || !file.View.valid() {
		return false
	}
	maps.DeleteFunc(file.Bookmarks, func(_ string, r Rig) bool { return !r.valid() })
	maps.Copy(v.bookmarks, file.Bookmarks)
	v.rig, v.remembered = file.View, file
	return true
}

// Remember stores the settings, the view and the bookmarks, where they have changed.
func (v *Viewport) Remember() {
	v.tools.saveSettings()
	old, path := v.remembered, v.memoryPath()
	same := old.Scene == v.doc.Path() && old.View == v.rig && maps.Equal(old.Bookmarks, v.bookmarks)
	if path != "" && !same && !v.settling {
		v.remembered = viewFile{memoryVersion, v.doc.Path(), v.rig, maps.Clone(v.bookmarks)}
		v.tools.write(path, v.remembered)
	}
}
