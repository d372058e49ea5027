package engine

import (
	"slices"
	"unsafe"

	"github.com/diorama-editor/diorama/ecs"
)

// column is one component's store, reached through its schema.
type column interface {
	Has(ecs.Entity) bool
	Remove(ecs.Entity) bool
	Entities() []ecs.Entity
	Track() *ecs.Tracker
	Grow(int)
	reset(ecs.Entity)
	get(ecs.Entity, *Field) Value
	set(ecs.Entity, *Field, Value)
	// unshare gives a cloned world lists of its own.
	unshare()
}

type structColumn[T any] struct {
	*ecs.Store[T]
	defaults T
	lists    []*Field
}

func newStructColumn[T any](w *ecs.World, s *Schema, defaults T) (column, error) {
	store, err := ecs.Register[T](w)
	c := &structColumn[T]{Store: store, defaults: defaults}
	for _, f := range s.Fields {
		if f.Holds(KindList) {
			c.lists = append(c.lists, f)
		}
	}
	return c, err
}

func (c *structColumn[T]) reset(e ecs.Entity) {
	c.Set(e, c.defaults)
	for _, f := range c.lists {
		c.set(e, f, f.Default)
	}
}

func (c *structColumn[T]) get(e ecs.Entity, f *Field) Value {
	component := c.Get(e)
	if component == nil {
		return f.Default
	}
	return f.access.read(unsafe.Pointer(component))
}

func (c *structColumn[T]) set(e ecs.Entity, f *Field, v Value) {
	component := c.Mut(e)
	if component == nil {
		c.reset(e)
		component = c.Mut(e)
	}
	f.access.write(unsafe.Pointer(component), v)
}

func (c *structColumn[T]) unshare() {
	for _, f := range c.lists {
		for _, e := range c.Entities() {
			c.set(e, f, c.get(e, f))
		}
	}
}

// record holds a declared component's values in field order. Nil stands for
// all defaults.
type record []Value

// Clone lets a cloned world change its records freely.
func (r record) Clone() record { return slices.Clone(r) }

type declaredColumn struct{ *ecs.Store[record] }

func newDeclaredColumn(w *ecs.World, s *Schema) (column, error) {
	store, err := ecs.RegisterNamed[record](w, s.Name)
	return declaredColumn{store}, err
}

func (c declaredColumn) reset(e ecs.Entity) { c.Set(e, nil) }

func (c declaredColumn) get(e ecs.Entity, f *Field) Value {
	if values := c.Get(e); values != nil && *values != nil {
		return (*values)[f.index]
	}
	return f.Default
}

func (c declaredColumn) set(e ecs.Entity, f *Field, v Value) {
	if !c.Has(e) {
		c.reset(e)
	}
	values := c.Mut(e)
	if *values == nil {
		*values = make(record, len(f.schema.Fields))
		for i, field := range f.schema.Fields {
			(*values)[i] = field.Default
		}
	}
	(*values)[f.index] = v
}

func (declaredColumn) unshare() {}
