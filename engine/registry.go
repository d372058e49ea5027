package engine

import (
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"unsafe"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/ecs"
)

// maxSchemas leaves some of the ECS's component types for derived data.
const maxSchemas = 200

// Registry is the set of components that scenes may hold. Fill it before
// making a [World] from it.
type Registry struct {
	schemas []*Schema
	byName  map[string]*Schema
	byType  map[reflect.Type]*Schema

	generators []func(*World, *assets.Library) Generator
}

// NewRegistry returns a registry with this package's components.
func NewRegistry() *Registry {
	r := &Registry{byName: map[string]*Schema{}, byType: map[reflect.Type]*Schema{}}
	for _, register := range []func(*Registry) error{
		registerTransform, registerGeometry, registerMaterial, registerLight, registerCamera,
		registerAnimation, registerTimeline, registerPrefab, registerRigidBody, registerEnvironment, registerGrid,
		registerBookkeeping,
	} {
		if err := register(r); err != nil {
			panic(err)
		}
	}
	return r
}

// Register adds the struct T as a component. A new component starts as
// defaults, and fields that equal it are left out of files.
//
// Exported fields may be bools, integers, floats, strings, mgl64.Vec2,
// mgl64.Vec3, [Color], assets.Ref, uuid.UUID (a reference to an entity),
// [RawYAML], and slices and structs of those. These tags describe a field:
//
//	yaml:"max_speed"  its name (default: the Go name in snake case); "-" leaves it out
//	doc:"..."         its tooltip and reference text
//	unit:"m/s"        its unit
//	min:"0" max:"1"   its range
//	enum:"a,b,c"      makes a string a choice
//	asset:"model"     what an assets.Ref may point to: model, image, material or scene
//	hint:"clip"       what a string names, so that the inspector can offer a list
//	former:"a,b"      earlier names, which are still read
//	default:"1"       the default of a number, bool, string or colour in a list's items
//
// Where diorama.yaml declares a component of the same name, T must have its fields, with
// the same types. The defaults and the rest then come from the declaration, so T needs no tags.
func Register[T any](r *Registry, name string, defaults T, doc string) error {
	return register(r, &Schema{Name: name, Doc: doc}, defaults)
}

// RegisterSetting adds the struct T as a setting of the whole scene. Every
// world's root holds one.
func RegisterSetting[T any](r *Registry, name string, defaults T, doc string) error {
	return register(r, &Schema{Name: name, Doc: doc, Setting: true}, defaults)
}

func register[T any](r *Registry, s *Schema, defaults T) error {
	t := reflect.TypeFor[T]()
	if t.Kind() != reflect.Struct {
		return fmt.Errorf("component %s: %v is not a struct", s.Name, t)
	}
	if other := r.byType[t]; other != nil {
		return fmt.Errorf("component %s: %v is already registered as %s", s.Name, t, other.Name)
	}
	if err := describeComponent(s, defaults); err != nil {
		return fmt.Errorf("component %s: %w", s.Name, err)
	}
	if !isBuiltIn(t) {
		s.bind = func(declared *Schema) error { return bindStruct(declared, s, defaults) }
	}
	if givesWay(s.Name, t) {
		// Clones of the registry share s, so it is replaced and not changed.
		s.renamed = func(r *Registry, name string) {
			other := &Schema{Name: name, Doc: s.Doc, Setting: s.Setting, index: s.index}
			if err := errors.Join(describeComponent(other, defaults), adoptFields(other, other.Fields)); err != nil {
				panic(err) // they passed under the old name
			}
			r.schemas[s.index], r.byName[name], r.byType[t] = other, other, other
		}
	}
	if err := r.add(s); err != nil {
		return err
	}
	r.byType[t] = s
	return nil
}

func describeComponent[T any](s *Schema, defaults T) (err error) {
	if s.Fields, err = describeStruct(reflect.TypeFor[T](), 0); err != nil {
		return err
	}
	for _, f := range s.Fields {
		setDefault(f, f.access.read(unsafe.Pointer(&defaults)))
	}
	s.newColumn = func(w *ecs.World) (column, error) { return newStructColumn(w, s, defaults) }
	return nil
}

func setDefault(f *Field, v Value) {
	f.Default = v
	for i, member := range f.Fields {
		setDefault(member, v.List[i])
	}
}

// Declare adds a component that has no Go type. Read it with [World.Get].
// A field without a default gets the valid value nearest to zero.
//
// If the game has registered a struct under that name, the declaration describes that
// struct from now on. It fails, naming the field, where the two disagree.
func (r *Registry) Declare(s *Schema) error {
	if registered := r.byName[s.Name]; registered != nil && registered.bind != nil {
		return r.replace(registered, s)
	}
	s.newColumn = func(w *ecs.World) (column, error) { return newDeclaredColumn(w, s) }
	return r.add(s)
}

func (r *Registry) add(s *Schema) error {
	if len(r.schemas) == maxSchemas {
		return fmt.Errorf("component %s: there can be at most %d components", s.Name, maxSchemas)
	}
	names := append([]string{s.Name}, s.Former...)
	if s.Hidden {
		names = nil // users' files may use these words for components of their own
	}
	for _, name := range names {
		if err := checkName(name); err != nil {
			return fmt.Errorf("component %w", err)
		}
		if r.freeName(name); r.byName[name] != nil {
			return fmt.Errorf("there is already a component named %s", name)
		}
	}
	if err := adoptFields(s, s.Fields); err != nil {
		return fmt.Errorf("component %s: %w", s.Name, err)
	}
	s.index = len(r.schemas)
	r.schemas = append(r.schemas, s)
	for _, name := range names {
		r.byName[name] = s
	}
	return nil
}

// Lookup returns the component or setting with that name or former name, or
// nil. Hidden ones are found by [SchemaOf].
func (r *Registry) Lookup(name string) *Schema { return r.byName[name] }

// All returns every schema in the order of registration. Do not change the slice.
func (r *Registry) All() []*Schema { return r.schemas }

// SchemaOf returns the schema registered for T, or nil.
func SchemaOf[T any](r *Registry) *Schema { return r.byType[reflect.TypeFor[T]()] }

// Clone returns a registry with the same components, to which more can be added.
func (r *Registry) Clone() *Registry {
	return &Registry{
		schemas: slices.Clone(r.schemas), byName: maps.Clone(r.byName), byType: maps.Clone(r.byType),
		generators: slices.Clone(r.generators),
	}
}
