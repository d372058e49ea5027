package tools

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/diorama-editor/diorama/editor/internal/core"
)

// Option is one setting of a tool. Exactly one of Switch, Number, Choice and Asset is set.
type Option struct {
	Name        string // for the option command and the settings file
	Label, Help string

	Switch   *bool
	Number   *float64
	Min, Max float64
	Unit     string
	Integer  bool
	Choice   *string
	Choices  []string
	// Asset is a path in the project, or empty. Accept says which files it can be.
	Asset  *string
	Accept func(path string) bool

	// Names, unless it is nil, gives the strip a list for a whole number from 1.
	Names func(*core.Document) []string
	// Shown, unless it is nil, says whether the option matters now.
	Shown func() bool
}

func (o Option) value() any {
	switch {
	case o.Switch != nil:
		return *o.Switch
	case o.Number != nil:
		return *o.Number
	case o.Asset != nil:
		return *o.Asset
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
		if o.Integer {
			*o.Number = math.Ceil(*o.Number)
		}
	case o.Number != nil:
		n, err := strconv.ParseFloat(text, 64)
		if err != nil || !(n >= o.Min && n <= o.Max) {
			return fmt.Errorf("%q is not a number from %v to %v", text, o.Min, o.Max)
		}
		if o.Integer && n != math.Round(n) {
			return fmt.Errorf("%q is not a whole number", text)
		}
		*o.Number = n
	case o.Asset != nil:
		if text != "" && o.Accept != nil && !o.Accept(text) {
			return fmt.Errorf("%q is not a file of the right type", text)
		}
		*o.Asset = text
	case step != 0:
		*o.Choice = o.Choices[(slices.Index(o.Choices, *o.Choice)+step+len(o.Choices))%len(o.Choices)]
	case slices.Contains(o.Choices, text):
		*o.Choice = text
	default:
		return fmt.Errorf("%q is not one of %s", text, strings.Join(o.Choices, ", "))
	}
	return nil
}

// Option returns the option of that name.
func (t *Tools) Option(name string) (Option, bool) {
	if i := slices.IndexFunc(t.options, func(o Option) bool { return o.Name == name }); i >= 0 {
		return t.options[i], true
	}
	return Option{}, false
}

func (t *Tools) optionValues() map[string]any {
	values := map[string]any{}
	for _, o := range t.options {
		values[o.Name] = o.value()
	}
	return values
}

func (t *Tools) runOption(_ *core.Document, args core.Args) (any, error) {
	if err := args.Count(0, 2); err != nil {
		return nil, err
	}
	if len(args.Words) == 0 {
		return t.optionValues(), nil
	}
	o, known := t.Option(args.Words[0])
	if !known {
		return nil, fmt.Errorf("there is no option %q; there are %s", args.Words[0], strings.Join(slices.Sorted(maps.Keys(t.optionValues())), ", "))
	}
	if len(args.Words) == 2 {
		if err := o.set(args.Words[1]); err != nil {
			return nil, fmt.Errorf("%s: %w", args.Words[0], err)
		}
	}
	return o.value(), nil
}

func (t *Tools) brushSizeAction() core.Action {
	return core.Action{
		Name: "brush-size", Usage: "larger|smaller", Menu: "Tools", Scope: core.OverScene,
		Help: "Changes the radius of the brush that is in use by a quarter. Result: the radius.",
		Presets: []core.Preset{
			{Title: "Larger Brush", Args: []string{"larger"}, Keys: []string{"Shift+]"}},
			{Title: "Smaller Brush", Args: []string{"smaller"}, Keys: []string{"Shift+["}},
		},
		Enabled: func(*core.Document) bool { return t.mode.Radius != "" },
		Run: func(_ *core.Document, args core.Args) (any, error) {
			factor, known := map[string]float64{"larger": 1.25, "smaller": 0.8}[strings.Join(args.Words, " ")]
			o, isBrush := t.Option(t.mode.Radius)
			if !known {
				return nil, args.Usage()
			} else if !isBrush {
				return nil, fmt.Errorf("the %s tool has no brush", t.mode.Name)
			}
			*o.Number = min(max(math.Round(*o.Number*factor*1000)/1000, o.Min), o.Max)
			return *o.Number, nil
		},
	}
}
