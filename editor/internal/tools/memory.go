package tools

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"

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
	SideViews []Rig          `json:"side_views,omitempty"`
	Bookmarks map[string]Rig `json:"bookmarks,omitempty"`
}

func (t *Tools) settingsPath() string { return filepath.Join(t.folders.ConfigDir, "viewport.json") }

func (t *Tools) readOptions() {
	var file settingsFile
	if t.stored = map[string]any{}; t.folders.ConfigDir != "" && t.read(t.settingsPath(), &file) {
		maps.Copy(t.stored, file.Options)
	}
}

// addOptions gives each option the value that it was last left with.
func (t *Tools) addOptions(options []Option) {
	for _, o := range options {
		if _, known := t.Option(o.Name); known {
			continue // two modes share it
		}
		if value, ok := t.stored[o.Name]; ok {
			if err := o.set(fmt.Sprint(value)); err != nil {
				t.editor.Log.Warn("%s: %s: %v", t.settingsPath(), o.Name, err)
			}
		}
		t.options, t.stored[o.Name] = append(t.options, o), o.value()
	}
}

// OptionsChanged reports whether an option has changed since they were last remembered.
func (t *Tools) OptionsChanged() bool {
	return slices.ContainsFunc(t.options, func(o Option) bool { return t.stored[o.Name] != o.value() })
}

// RememberOptions stores the options, if any has changed.
func (t *Tools) RememberOptions() {
	if !t.OptionsChanged() {
		return
	}
	if maps.Copy(t.stored, t.optionValues()); t.folders.ConfigDir != "" {
		t.write(t.settingsPath(), settingsFile{memoryVersion, t.stored})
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

func (s *Scene) memoryPath() string {
	if s.tools.folders.StateDir == "" || s.Doc.Path() == "" {
		return ""
	}
	return filepath.Join(s.tools.folders.StateDir, "views", fmt.Sprintf("%016x.json", xxh3.HashString(s.Doc.Path())))
}

// recall restores the view of the last time that the scene was open.
func (s *Scene) recall() bool {
	var file viewFile
	if path := s.memoryPath(); path == "" || !s.tools.read(path, &file) || !file.View.valid() {
		return false
	}
	maps.DeleteFunc(file.Bookmarks, func(_ string, r Rig) bool { return !r.valid() })
	maps.Copy(s.bookmarks, file.Bookmarks)
	s.views[0].rig, s.remembered = file.View, file
	for _, r := range file.SideViews[:min(len(file.SideViews), len(sideViews))] {
		if r.valid() {
			s.addView(r)
		}
	}
	return true
}

// Remember stores the settings, the view and the bookmarks, where they have changed.
func (s *Scene) Remember() {
	s.tools.RememberOptions()
	now := viewFile{Version: memoryVersion, Scene: s.Doc.Path(), View: s.views[0].rig, Bookmarks: maps.Clone(s.bookmarks)}
	for _, v := range s.views[1:] {
		now.SideViews = append(now.SideViews, v.rig)
	}
	old, path := s.remembered, s.memoryPath()
	same := old.Scene == now.Scene && old.View == now.View && slices.Equal(old.SideViews, now.SideViews) && maps.Equal(old.Bookmarks, now.Bookmarks)
	if path != "" && !same && !s.views[0].settling {
		s.remembered = now
		s.tools.write(path, now)
	}
}
