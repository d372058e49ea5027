package view

import (
	"fmt"
	"slices"
	"strings"
)

// Mode is a way to show surfaces.
type Mode uint8

// The view modes.
const (
	Lit Mode = iota
	Unlit
	Wireframe
	Normals
	Levels   // colours each surface by its level of detail
	Indirect // shows on white surfaces only the light of the sky and what has bounced
	// These show one value of each material, without light.
	BaseColor
	Roughness
	Metallic
	UVs
)

// ModeNames are the names of the modes, in order.
var ModeNames = []string{"lit", "unlit", "wireframe", "normals", "levels", "indirect", "base-color", "roughness", "metallic", "uv"}

func (m Mode) String() string { return ModeNames[m] }

// ParseMode is the inverse of Mode.String.
func ParseMode(name string) (Mode, error) { return parseName[Mode]("view mode", name, ModeNames) }

// Quality is a preset that trades the picture against speed.
type Quality uint8

// The presets. Auto is High on a GPU. On a software driver it lowers the resolution
// while the view changes, and draws a full picture once the view rests.
const (
	Auto Quality = iota
	Low
	Medium
	High
	Ultra
)

// QualityNames are the names of the presets, in order.
var QualityNames = []string{"auto", "low", "medium", "high", "ultra"}

func (q Quality) String() string { return QualityNames[q] }

// ParseQuality is the inverse of Quality.String.
func ParseQuality(name string) (Quality, error) {
	return parseName[Quality]("quality", name, QualityNames)
}

func parseName[T ~uint8](what, name string, names []string) (T, error) {
	index := slices.Index(names, strings.ToLower(name))
	if index < 0 {
		return 0, fmt.Errorf("unknown %s %q; choose from %s", what, name, strings.Join(names, ", "))
	}
	return T(index), nil
}
