package catalog

import (
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"slices"

	"gopkg.in/yaml.v3"
)

// ClipSettings are the import settings of one clip, which is known by the name that they are listed under.
type ClipSettings struct {
	// Take is the clip of the file that it is made from, by name or number. Empty is the one of the same name.
	Take string `yaml:"take,omitempty"`
	// From and To, in seconds, make it a new clip that is cut from the take. Without them it is the take itself.
	From float64 `yaml:"from,omitempty"`
	To   float64 `yaml:"to,omitempty"`
	// Loop, when true, makes the last pose meet the first. When false, the clip plays once.
	Loop       *bool  `yaml:"loop,omitempty"`
	RootMotion string `yaml:"root_motion,omitempty"`
	// Events gives each event's times, in seconds from the clip's start.
	Events map[string][]float64 `yaml:"events,omitempty"`
	// Former holds earlier names, which still find the clip.
	Former []string `yaml:"former_names,omitempty"`
}

// IsCut reports whether the clip is a part of its take.
func (c *ClipSettings) IsCut() bool { return c.From != 0 || c.To != 0 }

// RootMotions lists the values of ClipSettings.RootMotion; the first is the default.
func RootMotions() []string { return []string{"mesh", "in_place", "entity"} }

func (c *ClipSettings) check() error {
	times := slices.Concat(slices.Collect(maps.Values(c.Events))...)
	for _, seconds := range append(times, c.From, c.To) {
		if math.IsNaN(seconds) || math.Abs(seconds) > 1e9 {
			return fmt.Errorf("%g is not a time", seconds)
		}
	}
	return normalizeChoice("root_motion", &c.RootMotion, RootMotions())
}

// Table is a mapping by name that can be compared with ==, as settings are to see whether they have changed.
type Table[T any] struct{ encoded, fault string }

// TableOf returns the table of some entries.
func TableOf[T any](entries map[string]T) Table[T] {
	if len(entries) == 0 {
		return Table[T]{}
	}
	encoded, err := json.Marshal(entries)
	if err != nil {
		return Table[T]{fault: "a time is not a number"}
	}
	return Table[T]{encoded: string(encoded)}
}

// Entries returns a new map, which is never nil.
func (t Table[T]) Entries() map[string]T {
	entries := map[string]T{}
	_ = json.Unmarshal([]byte(t.encoded), &entries) // only an empty table has no JSON
	return entries
}

// IsZero reports whether the table is empty.
func (t Table[T]) IsZero() bool { return t == Table[T]{} }

// MarshalYAML implements yaml.Marshaler.
func (t Table[T]) MarshalYAML() (any, error) { return t.Entries(), nil }

// UnmarshalYAML implements yaml.Unmarshaler. What is wrong inside an entry is kept for normalize to report.
func (t *Table[T]) UnmarshalYAML(node *yaml.Node) error {
	var nodes map[string]yaml.Node
	if err := node.Decode(&nodes); err != nil {
		return err
	}
	entries := map[string]T{}
	for _, name := range slices.Sorted(maps.Keys(nodes)) {
		var entry T
		if new(nodes[name]).Decode(&entry) != nil {
			*t = Table[T]{fault: fmt.Sprintf("%q has a value of the wrong type", name)}
			return nil
		}
		entries[name] = entry
	}
	*t = TableOf(entries)
	return nil
}

func (s *Settings) normalizeClips() error {
	if s.Bones.fault != "" {
		return fmt.Errorf("bones: %s", s.Bones.fault)
	}
	if s.Clips.fault != "" {
		return fmt.Errorf("clips: %s", s.Clips.fault)
	}
	clips := s.Clips.Entries()
	for _, name := range slices.Sorted(maps.Keys(clips)) {
		clip := clips[name]
		if err := clip.check(); err != nil {
			return fmt.Errorf("clip %q: %w", name, err)
		}
		clips[name] = clip
	}
	s.Clips = TableOf(clips)
	return nil
}

// Unbaked returns the settings that a model file cannot hold, and that must therefore stay beside
// one which was written with s applied.
func (s Settings) Unbaked() Settings {
	clips := s.Clips.Entries()
	for name, clip := range clips {
		clip.Take, clip.From, clip.To = "", 0, 0
		clips[name] = clip
	}
	return Settings{Clips: TableOf(clips), Bones: s.Bones, Collider: s.Collider}
}
