package engine

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/diorama-editor/diorama/ecs"
)

// Schema describes one authored component. It must not change once a
// [Registry] holds it.
type Schema struct {
	Name   string // as in scene files and scripts
	Doc    string
	Fields []*Field
	Former []string // earlier names, which are still read

	// Setting marks a component of the scene itself, held by [World.Root].
	Setting bool
	// Hidden marks bookkeeping that is undone and copied like a component but
	// has its own form in the file and the inspector.
	Hidden bool

	index     int
	newColumn func(*ecs.World) (column, error)
	renamed   func(r *Registry, name string) // set for one that gives way to a game's
	bind      func(declared *Schema) error   // set for a game's struct that has no declaration yet
}

// Index is the schema's position in [Registry.All].
func (s *Schema) Index() int { return s.index }

// Field returns the field with that name or former name, or nil.
func (s *Schema) Field(name string) *Field { return findField(s.Fields, name) }

// Field describes one value of a component, of a struct in it, or of a list.
type Field struct {
	Name    string
	Doc     string
	Unit    string // such as "m" or "deg"
	Kind    Kind
	Default Value
	Former  []string // earlier names, which are still read

	// Min and Max bound a number, or each element of a vector. When both are
	// zero in a declaration they become infinite.
	Min, Max  float64
	Options   []string // of an enum
	AssetType string   // of an asset: "model", "image", "material", "scene" or "" for any
	Hint      string   // what a string names, such as "clip" or "bone", so that it can be picked
	Elem      *Field   // of a list
	Fields    []*Field // of a struct
	// Valid, if set, says why a value that is otherwise right cannot be held.
	Valid func(Value) error

	schema *Schema
	index  int
	access accessor
}

// Schema returns the component that the field belongs to.
func (f *Field) Schema() *Schema { return f.schema }

// Index is the field's position in its schema or struct.
func (f *Field) Index() int { return f.index }

// Path returns "component.field".
func (f *Field) Path() string { return f.schema.Name + "." + f.Name }

// Field returns the struct's field with that name or former name, or nil.
func (f *Field) Field(name string) *Field { return findField(f.Fields, name) }

func findField(fields []*Field, name string) *Field {
	for _, f := range fields {
		if f.Name == name {
			return f
		}
	}
	for _, f := range fields {
		if slices.Contains(f.Former, name) {
			return f
		}
	}
	return nil
}

// Holds reports whether the field, or anything nested in it, is of that kind.
func (f *Field) Holds(kind Kind) bool {
	return f.Kind == kind || f.Elem != nil && f.Elem.Holds(kind) ||
		slices.ContainsFunc(f.Fields, func(member *Field) bool { return member.Holds(kind) })
}

// maxExactInt is the largest whole number that a Value holds exactly.
const maxExactInt = 1 << 53

// Check says why the field cannot hold v, or returns nil.
func (f *Field) Check(v Value) error {
	if err := f.checkForm(v); err != nil || f.Valid == nil {
		return err
	}
	return f.Valid(v)
}

func (f *Field) checkForm(v Value) error {
	if v.Kind != f.Kind {
		return fmt.Errorf("expected %s, found %s", f.Kind, v.Kind)
	}
	switch f.Kind {
	case KindInt:
		if n := v.Num[0]; n != math.Trunc(n) || math.Abs(n) > maxExactInt {
			return fmt.Errorf("%v is not a whole number of at most 15 digits", n)
		}
		return f.checkNumbers(v.Num[:1])
	case KindFloat:
		return f.checkNumbers(v.Num[:1])
	case KindVec2:
		return f.checkNumbers(v.Num[:2])
	case KindVec3:
		return f.checkNumbers(v.Num[:])
	case KindString, KindAsset, KindYAML:
		if !utf8.ValidString(v.Text) {
			return errors.New("the text is not valid UTF-8")
		}
	case KindEnum:
		if !slices.Contains(f.Options, v.Text) {
			return fmt.Errorf("%q is not one of %s", v.Text, strings.Join(f.Options, ", "))
		}
	case KindList:
		for i, item := range v.List {
			if err := f.Elem.Check(item); err != nil {
				return fmt.Errorf("item %d: %w", i+1, err)
			}
		}
	case KindStruct:
		if len(v.List) != len(f.Fields) {
			return fmt.Errorf("expected %d fields, found %d", len(f.Fields), len(v.List))
		}
		for i, member := range f.Fields {
			if err := member.Check(v.List[i]); err != nil {
				return fmt.Errorf("%s: %w", member.Name, err)
			}
		}
	}
	return nil
}

func (f *Field) checkNumbers(numbers []float64) error {
	for _, n := range numbers {
		switch {
		case math.IsNaN(n) || math.IsInf(n, 0):
			return fmt.Errorf("%v is not a finite number", n)
		case n < f.Min:
			return fmt.Errorf("%v is below the minimum, %v", n, f.Min)
		case n > f.Max:
			return fmt.Errorf("%v is above the maximum, %v", n, f.Max)
		}
	}
	return nil
}

// adopt ties a field to its schema, fills in what a declaration may leave out
// and checks the rest.
func (f *Field) adopt(s *Schema, index int) error {
	f.schema, f.index = s, index
	if f.Min == 0 && f.Max == 0 {
		f.Min, f.Max = math.Inf(-1), math.Inf(1)
	}
	switch {
	case f.Kind < KindBool || f.Kind > KindYAML:
		return errors.New("it has no type")
	case f.Min > f.Max:
		return fmt.Errorf("the minimum, %v, is above the maximum, %v", f.Min, f.Max)
	case f.Kind == KindEnum && len(f.Options) == 0:
		return errors.New("an enum needs options")
	case f.Kind == KindList && f.Elem == nil:
		return errors.New("a list needs the type of its items")
	}
	if f.Elem != nil {
		if err := f.Elem.adopt(s, 0); err != nil {
			return err
		}
	}
	if err := adoptFields(s, f.Fields); err != nil {
		return err
	}
	if f.Default.Kind == 0 {
		f.Default = f.plainDefault()
	}
	if err := f.Check(f.Default); err != nil {
		return fmt.Errorf("default: %w", err)
	}
	return nil
}

func adoptFields(s *Schema, fields []*Field) error {
	seen := map[string]bool{}
	for i, f := range fields {
		for _, name := range append([]string{f.Name}, f.Former...) {
			if err := checkName(name); err != nil {
				return fmt.Errorf("field %w", err)
			}
			if seen[name] {
				return fmt.Errorf("two fields are named %q", name)
			}
			seen[name] = true
		}
		if err := f.adopt(s, i); err != nil {
			return fmt.Errorf("field %s: %w", f.Name, err)
		}
	}
	return nil
}

// plainDefault is the valid value nearest to zero.
func (f *Field) plainDefault() Value {
	v := Value{Kind: f.Kind}
	nearest := min(max(0, f.Min), f.Max)
	switch f.Kind {
	case KindInt, KindFloat:
		v.Num[0] = nearest
	case KindVec2:
		v.Num = [3]float64{nearest, nearest}
	case KindVec3:
		v.Num = [3]float64{nearest, nearest, nearest}
	case KindColor:
		v = ColorValue(RGB(0xffffff))
	case KindEnum:
		v.Text = f.Options[0]
	case KindStruct:
		for _, member := range f.Fields {
			v.List = append(v.List, member.Default)
		}
	}
	return v
}

// checkName keeps names usable as plain YAML keys and in "component.field".
func checkName(name string) error {
	for i, c := range name {
		letter := c == '_' || 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z'
		if !letter && (i == 0 || c < '0' || c > '9') {
			return fmt.Errorf("name %q must be letters, digits and _, and not start with a digit", name)
		}
	}
	if name == "" {
		return errors.New("name is missing")
	}
	return nil
}
