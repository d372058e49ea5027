package ecs

import (
	"fmt"
	"reflect"
)

// Component is a [Store] of any type. Queries, groups and schedulers name
// components by it.
type Component interface {
	ID() ComponentID
	Name() string
	World() *World
	Len() int
	Has(Entity) bool
	Remove(Entity) bool
	Entities() []Entity
	Version() uint64
	Track() *Tracker

	base() *sparseSet
	swapRows(a, b int)
	cloneInto(*World) Component
}

// storeKey holds either a type or a name.
type storeKey struct {
	typ  reflect.Type
	name string
}

// Register returns the world's store for T, which it creates on the first call.
// It fails when the world already has [MaxComponents] stores.
func Register[T any](w *World) (*Store[T], error) {
	typ := reflect.TypeFor[T]()
	return register[T](w, storeKey{typ: typ}, typ.String())
}

// RegisterNamed is like [Register] for a store known by name, so that several
// stores can hold one Go type. It also fails when the name has another type.
func RegisterNamed[T any](w *World, name string) (*Store[T], error) {
	return register[T](w, storeKey{name: name}, name)
}

// StoreOf returns the store that [Register] made for T, or nil.
func StoreOf[T any](w *World) *Store[T] {
	return lookup[T](w, storeKey{typ: reflect.TypeFor[T]()})
}

// StoreNamed returns the store of T that [RegisterNamed] made, or nil.
func StoreNamed[T any](w *World, name string) *Store[T] {
	return lookup[T](w, storeKey{name: name})
}

func lookup[T any](w *World, key storeKey) *Store[T] {
	id, ok := w.keys[key]
	if !ok {
		return nil
	}
	s, _ := w.stores[id].(*Store[T])
	return s
}

func register[T any](w *World, key storeKey, name string) (*Store[T], error) {
	if _, taken := w.keys[key]; taken {
		if s := lookup[T](w, key); s != nil {
			return s, nil
		}
		return nil, fmt.Errorf("cannot register component %s as %v: it has another type", name, reflect.TypeFor[T]())
	}
	if len(w.stores) == MaxComponents {
		return nil, fmt.Errorf("cannot register component %s: a world holds at most %d component types", name, MaxComponents)
	}
	w.checkStructural("register ", name)
	s := &Store[T]{}
	s.world, s.id, s.name = w, ComponentID(len(w.stores)), name
	if int(s.id)/64 == len(w.masks) {
		w.masks = append(w.masks, make([]uint64, len(w.slots), cap(w.slots)))
	}
	w.stores = append(w.stores, s)
	w.keys[key] = s.id
	return s, nil
}
