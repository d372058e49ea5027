package catalog

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// Settings are an asset's import settings. The zero value changes nothing.
type Settings struct {
	Scale      float64 `yaml:"scale,omitempty"`       // multiplies a model's size
	UpAxis     string  `yaml:"up_axis,omitempty"`     // the axis of the imported model that should point up
	ColorSpace string  `yaml:"color_space,omitempty"` // of an image
	Collider   string  `yaml:"collider,omitempty"`    // the shape that a model has in play

	Clips Table[ClipSettings] `yaml:"clips,omitempty"`
	// Bones gives the node that plays a part of a humanoid, or that follows a bone of another file.
	Bones Table[string] `yaml:"bones,omitempty"`
}

// UpAxes lists the values of Settings.UpAxis; the first is the default.
func UpAxes() []string { return []string{"y", "z", "x", "-y", "-z", "-x"} }

// ColorSpaces lists the values of Settings.ColorSpace; the first is the default.
func ColorSpaces() []string { return []string{"auto", "srgb", "linear"} }

// Colliders lists the values of Settings.Collider; the first is the default.
func Colliders() []string { return []string{"none", "box", "mesh"} }

// normalize checks the settings and spells each default as the zero value.
func (s *Settings) normalize() error {
	if s.Scale != 0 && (s.Scale < 1e-6 || s.Scale > 1e6 || s.Scale != s.Scale) {
		return fmt.Errorf("scale %g is not between 0.000001 and 1000000", s.Scale)
	}
	if s.Scale == 1 {
		s.Scale = 0
	}
	return errors.Join(normalizeChoice("up_axis", &s.UpAxis, UpAxes()), normalizeChoice("color_space", &s.ColorSpace, ColorSpaces()),
		normalizeChoice("collider", &s.Collider, Colliders()), s.normalizeClips())
}

func normalizeChoice(key string, value *string, options []string) error {
	*value = strings.TrimPrefix(strings.ToLower(*value), "+")
	if *value == options[0] {
		*value = ""
	}
	if *value != "" && !slices.Contains(options, *value) {
		return fmt.Errorf("%s %q is not one of %s", key, *value, strings.Join(options, ", "))
	}
	return nil
}
