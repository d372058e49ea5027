package tools

import (
	"slices"
	"strings"

	"github.com/diorama-editor/diorama/editor/internal/core"
	"github.com/diorama-editor/diorama/render/view"
)

// Settings are the user's choices for the tools. They belong to no scene.
type Settings struct {
	Space string // world or local
	Pivot string // active, center or individual

	Snap                           bool
	SnapTo                         string // steps, grid, vertex or surface
	MoveStep, AngleStep, ScaleStep float64
	AlignToSurface                 bool

	Mode, Quality string
	Motion        string
	Views         string // one, two or four
	Grid, Icons   bool
	CameraInset   bool
	Stats         bool
	Trackpad      bool
	FlySpeed      float64
	// ArrayTurn is how far array and extend turn each copy from the last, in degrees.
	ArrayTurn float64
}

func defaultSettings() Settings {
	return Settings{
		Space: "world", Pivot: "active", SnapTo: "grid", MoveStep: 1, AngleStep: 15, ScaleStep: 0.1,
		Mode: view.Lit.String(), Quality: view.Auto.String(), Grid: true, Icons: true, FlySpeed: 1,
		Motion: "auto", Views: "one", CameraInset: true,
	}
}

func (s *Settings) options() []Option {
	return []Option{
		{Name: "space", Choice: &s.Space, Choices: []string{"world", "local"}},
		{Name: "pivot", Choice: &s.Pivot, Choices: []string{"active", "center", "individual"}},
		{Name: "snap", Label: "Snap", Switch: &s.Snap},
		{Name: "snap-to", Choice: &s.SnapTo, Choices: []string{"steps", "grid", "vertex", "surface"}},
		{Name: "move-step", Label: "Move", Help: "[ and ] halve and double it", Unit: "m", Number: &s.MoveStep, Min: 0.0001, Max: 10000},
		{Name: "angle-step", Label: "Rotate", Unit: "°", Number: &s.AngleStep, Min: 0.01, Max: 180},
		{Name: "scale-step", Label: "Scale", Number: &s.ScaleStep, Min: 0.001, Max: 100},
		s.alignOption(),
		{Name: "array-turn", Label: "Turn", Help: "Array and Extend turn each copy this far from the last", Unit: "°", Number: &s.ArrayTurn, Min: -180, Max: 180},
		{Name: "mode", Choice: &s.Mode, Choices: view.ModeNames},
		{Name: "quality", Label: "Quality", Help: "Auto suits the graphics device", Choice: &s.Quality, Choices: view.QualityNames},
		{Name: "motion", Label: "Motion", Help: "When water, scrolling textures and flicker move. Auto spares a software driver", Choice: &s.Motion, Choices: motions},
		{Name: "views", Label: "Views", Help: "The further views are orthographic", Choice: &s.Views, Choices: layouts},
		{Name: "grid", Label: "Grid", Switch: &s.Grid},
		{Name: "icons", Label: "Icons", Help: "For lights, cameras and empty entities", Switch: &s.Icons},
		{Name: "camera-inset", Label: "Camera Inset", Help: "Shows what the selected camera sees", Switch: &s.CameraInset},
		{Name: "stats", Label: "Stats", Help: "The renderer's figures", Switch: &s.Stats},
		{Name: "trackpad", Label: "Trackpad", Help: "Scrolling orbits, and zooms with Ctrl", Switch: &s.Trackpad},
		{Name: "fly-speed", Label: "Fly Speed", Help: "The wheel also sets it in flight", Unit: "×", Number: &s.FlySpeed, Min: 0.01, Max: 100},
	}
}

func (s *Settings) alignOption() Option {
	return Option{Name: "align-to-surface", Label: "Align", Help: "Tilts what is placed to the surface under it", Switch: &s.AlignToSurface}
}

func (t *Tools) settingActions() []core.Action {
	option := func(title, menu, name, value string, keys ...string) core.Preset {
		p := core.Preset{Title: title, Menu: menu, Args: []string{name, value}, Keys: keys}
		o, _ := t.Option(name)
		if o.Switch != nil {
			p.Checked = func(*core.Document) bool { return *o.Switch }
		} else if slices.Contains(o.Choices, value) {
			p.Checked = func(*core.Document) bool { return *o.Choice == value }
		}
		return p
	}
	presets := []core.Preset{
		option("Switch World and Local Axes", "Tools", "space", "next", "X"),
		option("Pivot at the Active Entity", "Tools/Pivot", "pivot", "active"),
		option("Pivot at the Centre", "Tools/Pivot", "pivot", "center"),
		option("Pivot at Each One's Own", "Tools/Pivot", "pivot", "individual"),
		option("Next Pivot", "Tools/Pivot", "pivot", "next", "Z"),
		option("Snapping", "Tools/Snap", "snap", "next", "U"),
		option("Snap by Steps", "Tools/Snap", "snap-to", "steps"),
		option("Snap to the Grid", "Tools/Snap", "snap-to", "grid"),
		option("Snap to Vertices", "Tools/Snap", "snap-to", "vertex"),
		option("Snap to Surfaces", "Tools/Snap", "snap-to", "surface"),
		option("Align to Surfaces", "Tools/Snap", "align-to-surface", "next"),
		option("Double the Snap Step", "Tools/Snap", "move-step", "next", "]"),
		option("Halve the Snap Step", "Tools/Snap", "move-step", "previous", "["),
		option("Show Grid", "View", "grid", "next", "Shift+G"),
		option("Show Icons", "View", "icons", "next"),
		option("Show Camera Inset", "View", "camera-inset", "next"),
		option("One View", "View/Views", "views", "one"),
		option("Two Views", "View/Views", "views", "two"),
		option("Four Views", "View/Views", "views", "four"),
		option("Next Number of Views", "View/Views", "views", "next", "F4"),
		option("Show Stats", "View", "stats", "next"),
		option("Water and Flicker: Auto", "View/Motion", "motion", "auto"),
		option("Water and Flicker: Always", "View/Motion", "motion", "always"),
		option("Water and Flicker: Only in Play", "View/Motion", "motion", "play"),
		option("Trackpad Navigation", "View", "trackpad", "next"),
	}
	for _, name := range view.ModeNames {
		presets = append(presets, option(ModeTitle(name)+" Shading", "View/Shading", "mode", name))
	}
	for _, name := range view.QualityNames {
		presets = append(presets, option(capital(name)+" Quality", "View/Quality", "quality", name))
	}
	return []core.Action{{
		Name: "tool", Menu: "Tools", Scope: core.OverScene, Run: t.runTool,
		Help: "Chooses what the left button does in the viewport. Result: the tool.",
	}, {
		Name: "option", Usage: "[NAME [VALUE|next|previous]]", Scope: core.OverScene, Presets: presets, Run: t.runOption,
		Help: "Reads or changes a setting of the viewport's tools. With no name it lists them.",
	}}
}

// ModeTitle is a view mode's name in menus.
func ModeTitle(name string) string {
	return capital(strings.NewReplacer("-color", " Color", "uv", "UV").Replace(name))
}

func capital(word string) string { return strings.ToUpper(word[:1]) + word[1:] }
