package ecs

import (
	"iter"
	"math"
)

// Query2 visits the entities that have two components. It remembers its matches
// until one of its stores changes structurally, so make it once and keep it.
// Goroutines may share it only through Range, after a call to Len.
type Query2[A, B any] struct {
	matcher
	a *Store[A]
	b *Store[B]
}

// Row2 points at the components of one entity.
type Row2[A, B any] struct {
	A *A
	B *B
}

// NewQuery2 joins two stores of one world.
func NewQuery2[A, B any](a Access[A], b Access[B], filters ...Filter) *Query2[A, B] {
	return &Query2[A, B]{newMatcher(filters, a.term(), b.term()), a.store, b.store}
}

// All visits every match, in an order that depends only on the world's history.
// Components accessed with [Write] are recorded as changed when the loop starts.
// A structural change during the loop panics.
func (q *Query2[A, B]) All() iter.Seq2[Entity, Row2[A, B]] { return q.Range(0, math.MaxInt) }

// Range is like All for the matches numbered from to to-1: one batch of a
// loop that is split between goroutines.
func (q *Query2[A, B]) Range(from, to int) iter.Seq2[Entity, Row2[A, B]] {
	return func(yield func(Entity, Row2[A, B]) bool) {
		runs := q.begin(from, to)
	loop:
		for r := range runs {
			offset, n := runs[r].clip(from, to)
			rows := &runs[r].rows
			a := q.a.values[int(rows[0])+offset:][:n]
			b := q.b.values[int(rows[1])+offset:][:n]
			for i, e := range q.a.entities[int(rows[0])+offset:][:n] {
				if !yield(e, Row2[A, B]{&a[i], &b[i]}) {
					break loop
				}
			}
		}
		q.end()
	}
}

// Query1 is [Query2] for one store.
type Query1[A any] struct {
	matcher
	a *Store[A]
}

// NewQuery1 is [NewQuery2] for one store.
func NewQuery1[A any](a Access[A], filters ...Filter) *Query1[A] {
	return &Query1[A]{newMatcher(filters, a.term()), a.store}
}

// All is like [Query2.All].
func (q *Query1[A]) All() iter.Seq2[Entity, *A] { return q.Range(0, math.MaxInt) }

// Range is like [Query2.Range].
func (q *Query1[A]) Range(from, to int) iter.Seq2[Entity, *A] {
	return func(yield func(Entity, *A) bool) {
		runs := q.begin(from, to)
	loop:
		for r := range runs {
			offset, n := runs[r].clip(from, to)
			rows := &runs[r].rows
			a := q.a.values[int(rows[0])+offset:][:n]
			for i, e := range q.a.entities[int(rows[0])+offset:][:n] {
				if !yield(e, &a[i]) {
					break loop
				}
			}
		}
		q.end()
	}
}

// Query3 is [Query2] for three stores.
type Query3[A, B, C any] struct {
	matcher
	a *Store[A]
	b *Store[B]
	c *Store[C]
}

// Row3 points at the components of one entity.
type Row3[A, B, C any] struct {
	A *A
	B *B
	C *C
}

// NewQuery3 is [NewQuery2] for three stores.
func NewQuery3[A, B, C any](a Access[A], b Access[B], c Access[C], filters ...Filter) *Query3[A, B, C] {
	return &Query3[A, B, C]{newMatcher(filters, a.term(), b.term(), c.term()), a.store, b.store, c.store}
}

// All is like [Query2.All].
func (q *Query3[A, B, C]) All() iter.Seq2[Entity, Row3[A, B, C]] { return q.Range(0, math.MaxInt) }

// Range is like [Query2.Range].
func (q *Query3[A, B, C]) Range(from, to int) iter.Seq2[Entity, Row3[A, B, C]] {
	return func(yield func(Entity, Row3[A, B, C]) bool) {
		runs := q.begin(from, to)
	loop:
		for r := range runs {
			offset, n := runs[r].clip(from, to)
			rows := &runs[r].rows
			a := q.a.values[int(rows[0])+offset:][:n]
			b := q.b.values[int(rows[1])+offset:][:n]
			c := q.c.values[int(rows[2])+offset:][:n]
			for i, e := range q.a.entities[int(rows[0])+offset:][:n] {
				if !yield(e, Row3[A, B, C]{&a[i], &b[i], &c[i]}) {
					break loop
				}
			}
		}
		q.end()
	}
}

// Query4 is [Query2] for four stores.
type Query4[A, B, C, D any] struct {
	matcher
	a *Store[A]
	b *Store[B]
	c *Store[C]
	d *Store[D]
}

// Row4 points at the components of one entity.
type Row4[A, B, C, D any] struct {
	A *A
	B *B
	C *C
	D *D
}

// NewQuery4 is [NewQuery2] for four stores.
func NewQuery4[A, B, C, D any](a Access[A], b Access[B], c Access[C], d Access[D], filters ...Filter) *Query4[A, B, C, D] {
	return &Query4[A, B, C, D]{newMatcher(filters, a.term(), b.term(), c.term(), d.term()), a.store, b.store, c.store, d.store}
}

// All is like [Query2.All].
func (q *Query4[A, B, C, D]) All() iter.Seq2[Entity, Row4[A, B, C, D]] {
	return q.Range(0, math.MaxInt)
}

// Range is like [Query2.Range].
func (q *Query4[A, B, C, D]) Range(from, to int) iter.Seq2[Entity, Row4[A, B, C, D]] {
	return func(yield func(Entity, Row4[A, B, C, D]) bool) {
		runs := q.begin(from, to)
	loop:
		for r := range runs {
			offset, n := runs[r].clip(from, to)
			rows := &runs[r].rows
			a := q.a.values[int(rows[0])+offset:][:n]
			b := q.b.values[int(rows[1])+offset:][:n]
			c := q.c.values[int(rows[2])+offset:][:n]
			d := q.d.values[int(rows[3])+offset:][:n]
			for i, e := range q.a.entities[int(rows[0])+offset:][:n] {
				if !yield(e, Row4[A, B, C, D]{&a[i], &b[i], &c[i], &d[i]}) {
					break loop
				}
			}
		}
		q.end()
	}
}
