package tools

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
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

	Mode, Quality      string
	Grid, Icons        bool
	Stats              bool
	Trackpad           bool
	FlySpeed           float64
	BrushRadius        float64
	BrushSpacing       float64
	BrushYaw           float64
	BrushMin, BrushMax float64 // of the random scale
}

func defaultSettings() Settings {
	return Settings{
		Space: "world", Pivot: "active", SnapTo: "grid", MoveStep: 1, AngleStep: 15, ScaleStep: 0.1,
		Mode: view.Lit.String(), Quality: view.Auto.String(), Grid: true, Icons: true, FlySpeed: 1,
		BrushRadius: 2, BrushYaw: 360, BrushMin: 0.8, BrushMax: 1.2,
	}
}

// Option is one setting under its script name. Exactly one of Switch, Number and Choice is set.
type Option struct {
	Switch   *bool
	Number   *float64
	Min, Max float64
	Choice   *string
	Choices  []string
}

// Options lists the settings by their script names.
func (s *Settings) Options() map[string]Option {
	return map[string]Option{
		"space":            {Choice: &s.Space, Choices: []string{"world", "local"}},
		"pivot":            {Choice: &s.Pivot, Choices: []string{"active", "center", "individual"}},
		"snap":             {Switch: &s.Snap},
		"snap-to":          {Choice: &s.SnapTo, Choices: []string{"steps", "grid", "vertex", "surface"}},
		"move-step":        {Number: &s.MoveStep, Min: 0.0001, Max: 10000},
		"angle-step":       {Number: &s.AngleStep, Min: 0.01, Max: 180},
		"scale-step":       {Number: &s.ScaleStep, Min: 0.001, Max: 100},
		"align-to-surface": {Switch: &s.AlignToSurface},
		"mode":             {Choice: &s.Mode, Choices: view.ModeNames},
		"quality":          {Choice: &s.Quality, Choices: view.QualityNames},
		"grid":             {Switch: &s.Grid},
		"icons":            {Switch: &s.Icons},
		"stats":            {Switch: &s.Stats},
		"trackpad":         {Switch: &s.Trackpad},
		"fly-speed":        {Number: &s.FlySpeed, Min: 0.01, Max: 100},
		"brush-radius":     {Number: &s.BrushRadius, Min: 0.01, Max: 1000},
		"brush-spacing":    {Number: &s.BrushSpacing, Min: 0, Max: 1000},
		"brush-yaw":        {Number: &s.BrushYaw, Min: 0, Max: 360},
		"brush-min-scale":  {Number: &s.BrushMin, Min: 0.01, Max: 100},
		"brush-max-scale":  {Number: &s.BrushMax, Min: 0.01, Max: 100},
	}
}

func (o Option) value() any {
	switch {
	case o.Switch != nil:
		return *o.Switch
	case o.Number != nil:
		return *o.Number
	}
	return *o.Choice
}

// set reads a value. "next" flips a switch, takes the next choice or doubles a
// number, and "previous" goes the other way.
func (o Option) set(text string) error {
	step := map[string]int{"next": 1, "previous": -1}[text]
	switch {
	case o.Switch != nil:
		on, known := map[string]bool{"on": true, "true": true, "off": false, "false": false}[text]
		if !known && step == 0 {
			return fmt.Errorf("%q is neither on nor off", text)
		}
		*o.Switch = on || step != 0 && !*o.Switch
	case o.Number != nil && step != 0:
		*o.Number = min(max(*o.Number*map[int]float64{1: 2, -1: 0.5}[step], o.Min), o.Max)
	case o.Number != nil:
		n, err := strconv.ParseFloat(text, 64)
		if err != nil || !(n >= o.Min && n <= o.Max) {
			return fmt.Errorf("%q is not a number from %v to %v", text, o.Min, o.Max)
		}
		*o.Number = n
	case step != 0:
		*o.Choice = o.Choices[(slices.Index(o.Choices, *o.Choice)+step+len(o.Choices))%len(o.Choices)]
	case slices.Contains(o.Choices, text):
		*o.Choice = text
	default:
		return fmt.Errorf("%q is not one of %s", text, strings.Join(o.Choices, ", "))
	}
	return nil
}

func (s *Settings) values() map[string]any {
	values := map[string]any{}
	for name, o := range s.Options() {
		values[name] = o.value()
	}
	return values
}

func (t *Tools) runOption(_ *core.Document, args core.Args) (any, error) {
	if err := args.Count(0, 2); err != nil {
		return nil, err
	}
	if len(args.Words) == 0 {
		return t.Settings.values(), nil
	}
	options := t.Settings.Options()
	o, known := options[args.Words[0]]
	if !known {
		return nil, fmt.Errorf("there is no option %q; there are %s", args.Words[0], strings.Join(slices.Sorted(maps.Keys(options)), ", "))
	}
	if len(args.Words) == 2 {
		if err := o.set(args.Words[1]); err != nil {
			return nil, fmt.Errorf("%s: %w", args.Words[0], err)
		}
	}
	return o.value(), nil
}

func (t *Tools) runTool(v *core.Document, args core.Args) (any, error) {
	if err := args.Count(0, 1); err != nil {
		return nil, err
	}
	if len(args.Words) == 1 {
		tool := Tool(args.Words[0])
		if !slices.Contains([]Tool{Select, Move, Rotate, Scale, Ruler, Brush}, tool) {
			return nil, args.Usage()
		}
		t.View(v).finishGesture()
		t.Tool = tool
	}
	return t.Tool, nil
}

func (t *Tools) settingActions() []core.Action {
	tool := func(title string, tool Tool, key string) core.Preset {
		return core.Preset{Title: title, Args: []string{string(tool)}, Keys: []string{key}, Checked: func(*core.Document) bool { return t.Tool == tool }}
	}
	options := t.Settings.Options()
	option := func(title, menu, name, value string, keys ...string) core.Preset {
		p, o := core.Preset{Title: title, Menu: menu, Args: []string{name, value}, Keys: keys}, options[name]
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
		option("Show Stats", "View", "stats", "next"),
		option("Trackpad Navigation", "View", "trackpad", "next"),
	}
	for _, name := range view.ModeNames {
		presets = append(presets, option(capital(name)+" Shading", "View/Shading", "mode", name))
	}
	for _, name := range view.QualityNames {
		presets = append(presets, option(capital(name)+" Quality", "View/Quality", "quality", name))
	}
	return []core.Action{{
		Name: "tool", Usage: "[select|move|rotate|scale|ruler|brush]", Menu: "Tools", Scope: core.OverScene, Run: t.runTool,
		Help: "Chooses what the left button does in the viewport. Result: the tool.",
		Presets: []core.Preset{
			tool("Select Tool", Select, "Q"), tool("Move Tool", Move, "W"), tool("Rotate Tool", Rotate, "E"),
			tool("Scale Tool", Scale, "R"), tool("Ruler", Ruler, "M"), tool("Scatter Brush", Brush, "B"),
		},
	}, {
		Name: "option", Usage: "[NAME [VALUE|next|previous]]", Scope: core.OverScene, Presets: presets, Run: t.runOption,
		Help: "Reads or changes a setting of the viewport's tools. With no name it lists them.",
	}}
}

func capital(word string) string { return strings.ToUpper(word[:1]) + word[1:] }
