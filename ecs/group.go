package ecs

import (
	"fmt"
	"slices"
)

// group keeps the entities that have all of its components in the first rows
// of each store, in the same order.
type group struct {
	stores []Component
	mask   Mask
	size   int
}

func ownStores(stores ...Component) (*group, error) {
	checkJoin(stores)
	mask := MaskOf(stores...)
	if g := stores[0].base().group; g != nil && g.mask == mask {
		return g, nil
	}
	for _, s := range stores {
		if s.base().group != nil {
			return nil, fmt.Errorf("component %s already belongs to another group; use a query", s.Name())
		}
	}
	stores[0].World().checkStructural("make a group of ", stores[0].Name())
	g := &group{stores: stores, mask: mask}
	for _, s := range stores {
		s.base().group = g
	}
	// admit swaps only with rows that this loop has passed.
	for _, e := range stores[0].Entities() {
		g.admit(e)
	}
	return g, nil
}

// checkJoin panics unless the stores are different ones of one world.
func checkJoin(stores []Component) {
	for i, s := range stores {
		if s.World() != stores[0].World() {
			panic("ecs: " + s.Name() + " and " + stores[0].Name() + " belong to different worlds")
		}
		if slices.Contains(stores[:i], s) {
			panic("ecs: component " + s.Name() + " is named twice")
		}
	}
}

// admit moves e, which is not a member, into the group if it qualifies.
func (g *group) admit(e Entity) {
	if !g.stores[0].World().Mask(e).Contains(g.mask) {
		return
	}
	for _, s := range g.stores {
		s.swapRows(s.base().Row(e), g.size)
	}
	g.size++
}

// release moves e out of the group if it is a member, and returns its new row.
func (g *group) release(e Entity, row int) int {
	if row >= g.size {
		return row
	}
	g.size--
	for _, s := range g.stores {
		s.swapRows(s.base().Row(e), g.size)
	}
	return g.size
}

func (g *group) cloneInto(w *World) {
	c := &group{mask: g.mask, size: g.size}
	for _, s := range g.stores {
		store := w.stores[s.ID()]
		store.base().group = c
		c.stores = append(c.stores, store)
	}
}

// Len is the number of entities in the group.
func (g *group) Len() int { return g.size }

// Entities lists the members in the order of the columns. The slice is read only.
func (g *group) Entities() []Entity { return g.stores[0].Entities()[:g.size:g.size] }

// Group2 owns two stores and keeps them aligned.
type Group2[A, B any] struct {
	*group
	a Access[A]
	b Access[B]
}

// NewGroup2 makes a group of two stores, or returns a view of the one that they
// already form. It fails when a store belongs to a different group.
func NewGroup2[A, B any](a Access[A], b Access[B]) (*Group2[A, B], error) {
	g, err := ownStores(a.store, b.store)
	if err != nil {
		return nil, err
	}
	return &Group2[A, B]{g, a, b}, nil
}

// Columns returns the members' values, good until the next structural change.
// Those accessed with [Write] are recorded as changed.
func (g *Group2[A, B]) Columns() ([]A, []B) {
	return g.a.column(0, g.size), g.b.column(0, g.size)
}

// Group3 owns three stores and keeps them aligned.
type Group3[A, B, C any] struct {
	*group
	a Access[A]
	b Access[B]
	c Access[C]
}

// NewGroup3 is [NewGroup2] for three stores.
func NewGroup3[A, B, C any](a Access[A], b Access[B], c Access[C]) (*Group3[A, B, C], error) {
	g, err := ownStores(a.store, b.store, c.store)
	if err != nil {
		return nil, err
	}
	return &Group3[A, B, C]{g, a, b, c}, nil
}

// Columns is like [Group2.Columns].
func (g *Group3[A, B, C]) Columns() ([]A, []B, []C) {
	return g.a.column(0, g.size), g.b.column(0, g.size), g.c.column(0, g.size)
}

// Group4 owns four stores and keeps them aligned.
type Group4[A, B, C, D any] struct {
	*group
	a Access[A]
	b Access[B]
	c Access[C]
	d Access[D]
}

// NewGroup4 is [NewGroup2] for four stores.
func NewGroup4[A, B, C, D any](a Access[A], b Access[B], c Access[C], d Access[D]) (*Group4[A, B, C, D], error) {
	g, err := ownStores(a.store, b.store, c.store, d.store)
	if err != nil {
		return nil, err
	}
	return &Group4[A, B, C, D]{g, a, b, c, d}, nil
}

// Columns is like [Group2.Columns].
func (g *Group4[A, B, C, D]) Columns() ([]A, []B, []C, []D) {
	return g.a.column(0, g.size), g.b.column(0, g.size), g.c.column(0, g.size), g.d.column(0, g.size)
}
