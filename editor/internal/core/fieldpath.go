package core

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/diorama-editor/diorama/engine"
)

// fieldPath is "component.field" with any steps into the value: an element of a
// vector, a position in a list, or a member of a struct.
type fieldPath struct {
	field *engine.Field
	steps []int
	leaf  *engine.Field // describes the value at the end of the steps
}

func lookupComponent(r *engine.Registry, name string) (*engine.Schema, error) {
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

func parseFieldPath(r *engine.Registry, text string) (fieldPath, error) {
	parts := strings.Split(text, ".")
	if len(parts) < 2 {
		return fieldPath{}, fmt.Errorf("%q is not a field; write name or component.field", text)
	}
	s, err := lookupComponent(r, parts[0])
	if err != nil {
		return fieldPath{}, err
	}
	f := s.Field(parts[1])
	if f == nil {
		return fieldPath{}, errNoField(s.Name, parts[1], s.Fields)
	}
	path := fieldPath{field: f, leaf: f}
	for i, part := range parts[2:] {
		if err := path.descend(strings.Join(parts[:i+2], "."), part); err != nil {
			return fieldPath{}, err
		}
	}
	return path, nil
}

func (p *fieldPath) descend(owner, part string) error {
	var step int
	leaf := p.leaf
	switch leaf.Kind {
	case engine.KindVec2, engine.KindVec3:
		axes := []string{"x", "y", "z"}[:numbersIn(leaf.Kind)]
		if step = slices.Index(axes, part); step < 0 {
			return fmt.Errorf("%s has no element %q; it has %s", owner, part, strings.Join(axes, ", "))
		}
		p.leaf = &engine.Field{Name: part, Kind: engine.KindFloat, Min: leaf.Min, Max: leaf.Max, Default: engine.FloatValue(leaf.Default.Num[step])}
	case engine.KindList:
		position, err := strconv.ParseUint(part, 10, 31)
		if err != nil {
			return fmt.Errorf("%s is a list; name an item by its position, from 0", owner)
		}
		step, p.leaf = int(position), leaf.Elem
	case engine.KindStruct:
		if p.leaf = leaf.Field(part); p.leaf == nil {
			return errNoField(owner, part, leaf.Fields)
		}
		step = p.leaf.Index()
	default:
		return fmt.Errorf("%s is a %s and has no part %q", owner, leaf.Kind, part)
	}
	p.steps = append(p.steps, step)
	return nil
}

func errNoItem(step int, v engine.Value) error {
	return fmt.Errorf("there is no item %d in a list of %d", step, len(v.List))
}

func partOf(v engine.Value, steps []int) (engine.Value, error) {
	for _, step := range steps {
		switch {
		case numbersIn(v.Kind) > 0:
			v = engine.FloatValue(v.Num[step])
		case step < len(v.List):
			v = v.List[step]
		default:
			return v, errNoItem(step, v)
		}
	}
	return v, nil
}

func withPart(v engine.Value, steps []int, part engine.Value) (_ engine.Value, err error) {
	switch {
	case len(steps) == 0:
		return part, nil
	case numbersIn(v.Kind) > 0:
		v.Num[steps[0]] = part.Float()
	case steps[0] < len(v.List):
		v.List = slices.Clone(v.List)
		v.List[steps[0]], err = withPart(v.List[steps[0]], steps[1:], part)
	default:
		err = errNoItem(steps[0], v)
	}
	return v, err
}
