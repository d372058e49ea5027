package ecs

import (
	"iter"
	"slices"
)

// Store holds one component type for a world, densely and in no lasting order.
// Pointers and slices that it returns are good until its next structural
// change, or that of a store in the same group.
type Store[T any] struct {
	sparseSet
	values []T
}

// Get returns e's value for reading, or nil when e lacks one or is not alive.
func (s *Store[T]) Get(e Entity) *T {
	if row := s.Row(e); row >= 0 {
		return &s.values[row]
	}
	return nil
}

// Mut is like Get, and records the value as changed so that it may be written.
func (s *Store[T]) Mut(e Entity) *T {
	row := s.Row(e)
	if row < 0 {
		return nil
	}
	s.markChanged(e)
	return &s.values[row]
}

// Set replaces e's value or adds one, which is a structural change. It does
// nothing and reports false when e is not alive.
func (s *Store[T]) Set(e Entity, value T) bool {
	if row := s.Row(e); row >= 0 {
		s.values[row] = value
		s.markChanged(e)
		return true
	}
	if !s.world.Alive(e) {
		return false
	}
	s.world.checkStructural("add ", s.name)
	s.push(e)
	s.values = append(s.values, value)
	s.markChanged(e)
	if s.group != nil {
		s.group.admit(e)
	}
	return true
}

// Remove takes the component from e and reports whether e had it.
func (s *Store[T]) Remove(e Entity) bool {
	row := s.Row(e)
	if row < 0 {
		return false
	}
	s.world.checkStructural("remove ", s.name)
	if s.group != nil {
		row = s.group.release(e, row)
	}
	last := len(s.values) - 1
	s.values[row] = s.values[last]
	clear(s.values[last:])
	s.values = s.values[:last]
	s.pop(row)
	s.markChanged(e)
	return true
}

// Values lists the values for reading, in the order of Entities.
func (s *Store[T]) Values() []T { return s.values }

// MutValues is like Values, and records every value as changed.
func (s *Store[T]) MutValues() []T {
	s.markAllChanged(s.entities)
	return s.values
}

// MarkChanged records as changed a value that was written in place through
// Values, for a loop that writes few of the rows that it reads.
func (s *Store[T]) MarkChanged(row int) { s.markChanged(s.entities[row]) }

// All visits every entity with its value, for reading. A structural change
// during the loop panics.
func (s *Store[T]) All() iter.Seq2[Entity, *T] {
	return func(yield func(Entity, *T) bool) {
		s.world.iterations.Add(1)
		defer s.world.iterations.Add(-1)
		for row, e := range s.entities {
			if !yield(e, &s.values[row]) {
				return
			}
		}
	}
}

// Grow makes room for n more values. It is a structural change.
func (s *Store[T]) Grow(n int) {
	s.world.checkStructural("grow ", s.name)
	s.entities = slices.Grow(s.entities, n)
	s.values = slices.Grow(s.values, n)
}

func (s *Store[T]) swapRows(a, b int) {
	if a != b {
		s.values[a], s.values[b] = s.values[b], s.values[a]
		s.swapEntities(a, b)
	}
}

type cloner[T any] interface{ Clone() T }

func (s *Store[T]) cloneInto(w *World) Component {
	c := &Store[T]{values: slices.Clone(s.values)}
	c.copyFrom(&s.sparseSet, w)
	var zero T
	if _, ok := any(&zero).(cloner[T]); ok {
		for i := range c.values {
			c.values[i] = any(&s.values[i]).(cloner[T]).Clone()
		}
	} else if _, ok := any(zero).(cloner[T]); ok { // T is itself a pointer
		for i := range c.values {
			c.values[i] = any(s.values[i]).(cloner[T]).Clone()
		}
	}
	return c
}
