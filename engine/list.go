package engine

import (
	"iter"
	"slices"
	"unique"
)

// List is a list that never changes and can be compared with ==, which compares
// the items. A component that holds one stays comparable, and a crowd with the
// same items shares one copy. The zero value is empty.
type List[T comparable] struct{ first unique.Handle[link[T]] }

type link[T comparable] struct {
	item T
	rest List[T]
}

// ListOf returns a list of the items.
func ListOf[T comparable](items ...T) (list List[T]) {
	for _, item := range slices.Backward(items) {
		list = List[T]{unique.Make(link[T]{item, list})}
	}
	return list
}

// IsZero reports whether the list is empty.
func (l List[T]) IsZero() bool { return l == List[T]{} }

// All visits the items in order.
func (l List[T]) All() iter.Seq[T] {
	return func(yield func(T) bool) {
		for rest := l; !rest.IsZero(); {
			first := rest.first.Value()
			if !yield(first.item) {
				return
			}
			rest = first.rest
		}
	}
}

// frozenList lets the schema read and write a [List] of any type as a slice.
type frozenList interface {
	slice() any
	setSlice(any)
}

func (l *List[T]) slice() any         { return slices.Collect(l.All()) }
func (l *List[T]) setSlice(items any) { *l = ListOf(items.([]T)...) }
