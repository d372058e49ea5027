// Package prefs stores what the window keeps between launches: the user's preferences,
// which a person may edit, and the layout, the open scenes and the recent ones.
package prefs

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"gopkg.in/yaml.v3"

	"github.com/diorama-editor/diorama/internal/base/atomicfile"
)

const (
	version   = 1
	maxRecent = 12
	maxBytes  = 1 << 20
)

// The range of the interface's scale.
const (
	MinScale = 0.5
	MaxScale = 3.0
)

// Preferences are the user's choices.
type Preferences struct {
	// Scale multiplies the display's own scale.
	Scale float64 `yaml:"scale"`
	// ForgetTabs starts the editor on the sample, and not on the scenes that were open.
	ForgetTabs bool `yaml:"forget_tabs,omitempty"`
	// Keys replaces the shortcuts of commands, which are named by their script lines.
	Keys map[string][]string `yaml:"keys,omitempty"`
}

// Layout is how the window was left.
type Layout struct {
	Width     int  `yaml:"width"`
	Height    int  `yaml:"height"`
	Maximized bool `yaml:"maximized"`
	// Panels says, for every panel that the layout knows, whether it is open.
	Panels map[string]bool `yaml:"panels"`
	// Docking is ImGui's description of the panels, made at the scale Scale.
	Docking string  `yaml:"docking"`
	Scale   float32 `yaml:"scale"`
}

// Tabs are the scenes that were open, and the one that showed.
type Tabs struct {
	Scenes []string `yaml:"scenes"`
	Active string   `yaml:"active"`
}

type recent struct {
	Scenes []string `yaml:"scenes"`
}

// Store reads and writes the files. Each is read afresh before it is changed, so two editors can share them.
type Store struct{ ConfigDir, StateDir string }

// Preferences returns the defaults, with the reason, when the file cannot be used.
func (s Store) Preferences() (Preferences, error) {
	path := filepath.Join(s.ConfigDir, "preferences.yaml")
	p, err := read(path, Preferences{Scale: 1})
	if err == nil && !(p.Scale >= MinScale && p.Scale <= MaxScale) {
		p.Scale, err = 1, fmt.Errorf("%s: scale must be from %v to %v", path, MinScale, MaxScale)
	}
	return p, err
}

// ChangePreferences edits the file, unless it has a mistake that its owner should mend first.
func (s Store) ChangePreferences(change func(*Preferences)) error {
	p, err := s.Preferences()
	if err != nil {
		return fmt.Errorf("the change lasts only until you quit: %w", err)
	}
	change(&p)
	return write(filepath.Join(s.ConfigDir, "preferences.yaml"), p)
}

// Layout returns the zero layout when none can be read.
func (s Store) Layout() Layout {
	layout, _ := read(filepath.Join(s.StateDir, "layout.yaml"), Layout{})
	return layout
}

// SaveLayout stores the layout.
func (s Store) SaveLayout(layout Layout) error {
	return write(filepath.Join(s.StateDir, "layout.yaml"), layout)
}

// Tabs returns none when they cannot be read.
func (s Store) Tabs() Tabs {
	tabs, _ := read(filepath.Join(s.StateDir, "tabs.yaml"), Tabs{})
	return tabs
}

// SaveTabs stores the tabs.
func (s Store) SaveTabs(tabs Tabs) error { return write(filepath.Join(s.StateDir, "tabs.yaml"), tabs) }

// Recent lists scene files, the latest first.
func (s Store) Recent() []string {
	list, _ := read(filepath.Join(s.StateDir, "recent.yaml"), recent{})
	return list.Scenes
}

// Remember puts a scene first among the recent ones.
func (s Store) Remember(path string) error {
	scenes := append([]string{path}, s.recentWithout(path)...)
	return s.SetRecent(scenes[:min(len(scenes), maxRecent)])
}

// Forget drops a scene from the recent ones.
func (s Store) Forget(path string) error { return s.SetRecent(s.recentWithout(path)) }

func (s Store) recentWithout(path string) []string {
	return slices.DeleteFunc(s.Recent(), func(other string) bool { return other == path })
}

// SetRecent replaces the recent scenes.
func (s Store) SetRecent(scenes []string) error {
	return write(filepath.Join(s.StateDir, "recent.yaml"), recent{scenes})
}

type versioned[T any] struct {
	Version int `yaml:"version"`
	Content T   `yaml:",inline"`
}

func read[T any](path string, defaults T) (T, error) {
	if info, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) {
		return defaults, nil
	} else if err == nil && info.Size() > maxBytes {
		return defaults, fmt.Errorf("%s is larger than 1 MiB", path)
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return defaults, err
	}
	file := versioned[T]{Content: defaults}
	if err := yaml.Unmarshal(data, &file); err != nil {
		return defaults, fmt.Errorf("%s: %w", path, err)
	}
	if file.Version > version {
		return defaults, fmt.Errorf("%s was written by a newer Diorama", path)
	}
	return file.Content, nil
}

func write[T any](path string, content T) error {
	data, err := yaml.Marshal(versioned[T]{version, content})
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	return atomicfile.WriteFile(path, data)
}
