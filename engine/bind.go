package engine

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"unsafe"

	"github.com/diorama-editor/diorama/ecs"
)

// isBuiltIn reports whether a struct is one of Diorama's own components, which a project may not declare.
func isBuiltIn(t reflect.Type) bool {
	enginePath := reflect.TypeFor[Registry]().PkgPath()
	internal := strings.TrimSuffix(enginePath, "engine") + "internal/"
	return (strings.HasPrefix(t.PkgPath(), enginePath) || strings.HasPrefix(t.PkgPath(), internal)) && !strings.HasSuffix(t.PkgPath(), "_test")
}

// replace puts a declaration in the place of the struct's own schema, which clones of the registry go on using.
func (r *Registry) replace(registered, declared *Schema) error {
	for _, name := range declared.Former {
		if err := checkName(name); err != nil {
			return fmt.Errorf("component %w", err)
		}
		if r.freeName(name); r.byName[name] != nil {
			return fmt.Errorf("there is already a component named %s", name)
		}
	}
	if err := adoptFields(declared, declared.Fields); err != nil {
		return fmt.Errorf("component %s: %w", declared.Name, err)
	}
	if err := registered.bind(declared); err != nil {
		return err
	}
	declared.index, r.schemas[registered.index] = registered.index, declared
	for _, name := range append([]string{declared.Name}, declared.Former...) {
		r.byName[name] = declared
	}
	for t, s := range r.byType {
		if s == registered {
			r.byType[t] = declared
		}
	}
	return nil
}

// bindStruct makes a declaration read and write T. The declaration decides what a scene file means,
// since an editor that does not know T writes those files.
func bindStruct[T any](declared, registered *Schema, defaults T) error {
	var zero T
	err := bindFields(declared.Fields, registered.Fields, "", unsafe.Pointer(&zero))
	if declared.Setting != registered.Setting {
		err = errors.New("one is a setting of the scene and the other a component; settings go with engine.RegisterSetting")
	}
	if err != nil {
		return fmt.Errorf("%s disagrees with the Go type %v: %w", declared.Name, reflect.TypeFor[T](), err)
	}
	for _, f := range declared.Fields {
		f.access.write(unsafe.Pointer(&defaults), f.Default)
	}
	declared.Doc = cmp.Or(declared.Doc, registered.Doc)
	declared.newColumn = func(w *ecs.World) (column, error) { return newStructColumn(w, declared, defaults) }
	return nil
}

// bindFields pairs fields by name. zero points to a zero value of their struct, or is nil within a list.
func bindFields(declared, inGo []*Field, prefix string, zero unsafe.Pointer) error {
	paired := map[*Field]bool{}
	for _, member := range inGo {
		f := findField(declared, member.Name)
		if f == nil || paired[f] {
			return fmt.Errorf("its field %s%s is not declared; declare it, or tag it `yaml:\"-\"`", prefix, member.Name)
		}
		paired[f] = true
		if err := bindField(f, member, prefix+f.Name, zero); err != nil {
			return err
		}
	}
	for _, f := range declared {
		if !paired[f] {
			return fmt.Errorf("it lacks the declared field %s%s; add an exported field of type %s", prefix, f.Name, goTypeFor(f))
		}
	}
	return nil
}

func bindField(f, inGo *Field, path string, zero unsafe.Pointer) error {
	switch {
	case f.Kind != inGo.Kind && (f.Kind != KindEnum || inGo.Kind != KindString):
		return fmt.Errorf("field %s is declared as %s, but is %v in Go; make it %s", path, f.Kind, describeGo(inGo), goTypeFor(f))
	case inGo.Kind == KindEnum && !slices.Equal(slices.Sorted(slices.Values(f.Options)), slices.Sorted(slices.Values(inGo.Options))):
		return fmt.Errorf("field %s is declared with the options %s, but has %s in Go", path, strings.Join(f.Options, ", "), strings.Join(inGo.Options, ", "))
	case inGo.AssetType != "" && f.AssetType != "" && f.AssetType != inGo.AssetType:
		return fmt.Errorf("field %s is declared with the asset type %s, but has %s in Go", path, f.AssetType, inGo.AssetType)
	case zero != nil && f.Kind != KindStruct && !inGo.Default.Equal(inGo.access.read(zero)) && !sameDefault(f, inGo):
		return fmt.Errorf("field %s has one default in the declaration and another in Go; make them equal, or leave it zero in Go", path)
	}
	// A value has to fit both, and a small Go type has a range without saying so.
	f.Min, f.Max = max(f.Min, inGo.Min), min(f.Max, inGo.Max)
	f.Doc, f.Unit, f.AssetType, f.Hint = cmp.Or(f.Doc, inGo.Doc), cmp.Or(f.Unit, inGo.Unit), cmp.Or(f.AssetType, inGo.AssetType), inGo.Hint
	f.access = inGo.access
	f.access.field = f
	if zero != nil {
		zero = unsafe.Add(zero, inGo.access.offset)
	}
	err := bindFields(f.Fields, inGo.Fields, path+".", zero)
	if f.Elem != nil {
		err = bindField(f.Elem, inGo.Elem, path+"[]", nil)
	}
	if err != nil {
		return err
	}
	if err := f.Check(f.Default); err != nil {
		return fmt.Errorf("the declared default of %s does not fit: %w", path, err)
	}
	return nil
}

func sameDefault(f, inGo *Field) bool {
	if f.Kind == KindEnum {
		return f.Default.Text == inGo.Default.Text
	}
	return f.Default.Equal(inGo.Default)
}

func describeGo(f *Field) string {
	if f.Kind == KindEnum {
		return "an enum"
	}
	return f.access.goType.String()
}

// goTypeFor names the usual Go type for a declared field.
func goTypeFor(f *Field) string {
	for t, kind := range specialKinds {
		if kind == f.Kind {
			return t.String()
		}
	}
	switch f.Kind {
	case KindFloat:
		return "float64"
	case KindEnum:
		return "string"
	case KindList:
		return "[]" + goTypeFor(f.Elem)
	}
	return f.Kind.String()
}
