package ecs_test

import (
	"math/rand/v2"
	"testing"

	"github.com/diorama-editor/diorama/ecs"
)

const benchEntities = 1_000_000

func movingWorld(n int, shuffled bool) (*ecs.World, *ecs.Store[Position], *ecs.Store[Velocity]) {
	w := ecs.NewWorld()
	positions, velocities := must(ecs.Register[Position](w)), must(ecs.Register[Velocity](w))
	entities := w.CreateBatch(n)
	for _, e := range entities {
		positions.Set(e, Position{})
	}
	if shuffled {
		rand.New(rand.NewPCG(1, 2)).Shuffle(n, func(i, j int) { entities[i], entities[j] = entities[j], entities[i] })
	}
	for _, e := range entities {
		velocities.Set(e, Velocity{1, 2, 3})
	}
	return w, positions, velocities
}

func moveColumns(positions []Position, velocities []Velocity) {
	for i := range positions {
		p, v := &positions[i], &velocities[i]
		p.X, p.Y, p.Z = p.X+v.X, p.Y+v.Y, p.Z+v.Z
	}
}

func moveQuery(q *ecs.Query2[Position, Velocity]) {
	for _, row := range q.All() {
		p, v := row.A, row.B
		p.X, p.Y, p.Z = p.X+v.X, p.Y+v.Y, p.Z+v.Z
	}
}

// BenchmarkMove adds velocity to position. Compare group and query with slice.
func BenchmarkMove(b *testing.B) {
	b.Run("slice", func(b *testing.B) {
		positions, velocities := make([]Position, benchEntities), make([]Velocity, benchEntities)
		for i := range velocities {
			positions[i], velocities[i] = Position{}, Velocity{1, 2, 3}
		}
		b.ReportAllocs()
		for b.Loop() {
			moveColumns(positions, velocities)
		}
	})
	b.Run("group", func(b *testing.B) {
		_, positions, velocities := movingWorld(benchEntities, false)
		g := must(ecs.NewGroup2(ecs.Write(positions), ecs.Read(velocities)))
		b.ReportAllocs()
		for b.Loop() {
			moveColumns(g.Columns())
		}
	})
	b.Run("query", func(b *testing.B) {
		_, positions, velocities := movingWorld(benchEntities, false)
		q := ecs.NewQuery2(ecs.Write(positions), ecs.Read(velocities))
		moveQuery(q)
		b.ReportAllocs()
		for b.Loop() {
			moveQuery(q)
		}
	})
}

// BenchmarkQueryWorstCases runs BenchmarkMove's query where its cache helps least.
func BenchmarkQueryWorstCases(b *testing.B) {
	for _, c := range []struct {
		name                     string
		shuffled, churn, tracked bool
	}{
		{name: "stores in unrelated orders", shuffled: true},
		{name: "structural change before each pass", churn: true},
		{name: "tracked and drained", tracked: true},
	} {
		b.Run(c.name, func(b *testing.B) {
			w, positions, velocities := movingWorld(benchEntities, c.shuffled)
			q := ecs.NewQuery2(ecs.Write(positions), ecs.Read(velocities))
			var tracker *ecs.Tracker
			if c.tracked {
				tracker = positions.Track()
			}
			moveQuery(q)
			b.ReportAllocs()
			for b.Loop() {
				if c.churn {
					e := w.EntityAt(benchEntities / 2)
					velocities.Remove(e)
					velocities.Set(e, Velocity{})
				}
				moveQuery(q)
				if c.tracked {
					tracker.Drain(func(uint32) {})
				}
			}
		})
	}
}

// BenchmarkTrackOneEdit should cost the same at both sizes.
func BenchmarkTrackOneEdit(b *testing.B) {
	for _, size := range []struct {
		name string
		n    int
	}{{"1k", 1000}, {"1M", benchEntities}} {
		b.Run(size.name, func(b *testing.B) {
			w, positions, _ := movingWorld(size.n, false)
			tracker, e := positions.Track(), w.EntityAt(uint32(size.n/2))
			tracker.Drain(func(uint32) {})
			for b.Loop() {
				positions.Mut(e).X++
				tracker.Drain(func(uint32) {})
			}
		})
	}
}

func BenchmarkCreateAndDestroy(b *testing.B) {
	w, positions, velocities := movingWorld(1000, false)
	b.ReportAllocs()
	for b.Loop() {
		e := w.Create()
		positions.Set(e, Position{})
		velocities.Set(e, Velocity{})
		w.Destroy(e)
	}
}
