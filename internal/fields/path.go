// Package fields names the parts of components, and reads and writes their plain values as YAML.
package fields

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/diorama-editor/diorama/engine"
)

// Path is "component.field" with any steps into the value: an element of a
// vector, a position in a list, or a member of a struct.
type Path struct {
	Field *engine.Field
	Steps []int
	Leaf  *engine.Field // describes the value at the end of the steps
}

// Component finds a component or setting by name. Its error lists those that there are.
func Component(r *engine.Registry, name string) (*engine.Schema, error) {
	if s := r.Lookup(name); s != nil {
		return s, nil
	}
	var names []string
	for _, s := range r.All() {
		if !s.Hidden {
			names = append(names, s.Name)
		}
	}
	return nil, fmt.Errorf("there is no component %q; there are %s", name, strings.Join(names, ", "))
}

func errNoField(owner, name string, fields []*engine.Field) error {
	var names []string
	for _, f := range fields {
		names = append(names, f.Name)
	}
	return fmt.Errorf("%s has no field %q; it has %s", owner, name, strings.Join(names, ", "))
}

// ParsePath reads a path such as "transform.position.y".
func ParsePath(r *engine.Registry, text string) (Path, error) {
	parts := strings.Split(text, ".")
	if len(parts) < 2 {
		return Path{}, fmt.Errorf("%q is not a field; write name or component.field", text)
	}
	s, err := Component(r, parts[0])
	if err != nil {
		return Path{}, err
	}
	f := s.Field(parts[1])
	if f == nil {
		return Path{}, errNoField(s.Name, parts[1], s.Fields)
	}
	path := Path{Field: f, Leaf: f}
	for i, part := range parts[2:] {
		if err := path.descend(strings.Join(parts[:i+2], "."), part); err != nil {
			return Path{}, err
		}
	}
	return path, nil
}

var axes = [...]string{"x", "y", "z"}

func (p *Path) descend(owner, part string) error {
	var step int
	leaf := p.Leaf
	switch leaf.Kind {
	case engine.KindVec2, engine.KindVec3:
		axes := axes[:Elements(leaf.Kind)]
		if step = slices.Index(axes, part); step < 0 {
			return fmt.Errorf("%s has no element %q; it has %s", owner, part, strings.Join(axes, ", "))
		}
		p.Leaf = &engine.Field{Name: part, Kind: engine.KindFloat, Unit: leaf.Unit, Min: leaf.Min, Max: leaf.Max, Default: engine.FloatValue(leaf.Default.Num[step])}
	case engine.KindList:
		position, err := strconv.ParseUint(part, 10, 31)
		if err != nil {
			return fmt.Errorf("%s is a list; name an item by its position, from 0", owner)
		}
		step, p.Leaf = int(position), leaf.Elem
	case engine.KindStruct:
		if p.Leaf = leaf.Field(part); p.Leaf == nil {
			return errNoField(owner, part, leaf.Fields)
		}
		step = p.Leaf.Index()
	default:
		return fmt.Errorf("%s is a %s and has no part %q", owner, leaf.Kind, part)
	}
	p.Steps = append(p.Steps, step)
	return nil
}

// String spells the path with today's names.
func (p Path) String() string {
	text, f := p.Field.Path(), p.Field
	for _, step := range p.Steps {
		switch f.Kind {
		case engine.KindList:
			text, f = text+"."+strconv.Itoa(step), f.Elem
		case engine.KindStruct:
			text, f = text+"."+f.Fields[step].Name, f.Fields[step]
		default:
			text += "." + axes[step]
		}
	}
	return text
}

func errNoItem(step int, v engine.Value) error {
	return fmt.Errorf("there is no item %d in a list of %d", step, len(v.List))
}

// Part returns what the steps lead to in a value of the field.
func (p Path) Part(v engine.Value) (engine.Value, error) {
	for _, step := range p.Steps {
		switch {
		case Elements(v.Kind) > 0:
			v = engine.FloatValue(v.Num[step])
		case step < len(v.List):
			v = v.List[step]
		default:
			return v, errNoItem(step, v)
		}
	}
	return v, nil
}

// With returns a copy of a value of the field that has another part at the end of the steps.
func (p Path) With(v, part engine.Value) (engine.Value, error) { return with(v, p.Steps, part) }

func with(v engine.Value, steps []int, part engine.Value) (_ engine.Value, err error) {
	switch {
	case len(steps) == 0:
		return part, nil
	case Elements(v.Kind) > 0:
		v.Num[steps[0]] = part.Float()
	case steps[0] < len(v.List):
		v.List = slices.Clone(v.List)
		v.List[steps[0]], err = with(v.List[steps[0]], steps[1:], part)
	default:
		err = errNoItem(steps[0], v)
	}
	return v, err
}

// Elements is the length of a kind of vector, and zero for other kinds.
func Elements(kind engine.Kind) int {
	switch kind {
	case engine.KindVec2:
		return 2
	case engine.KindVec3:
		return 3
	}
	return 0
}
