package ecs_test

import (
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/diorama-editor/diorama/ecs"
)

func wantPanic(t *testing.T, text string, fn func()) {
	t.Helper()
	defer func() {
		t.Helper()
		if got := fmt.Sprint(recover()); !strings.Contains(got, text) {
			t.Errorf("panic %q, want one with %q", got, text)
		}
	}()
	fn()
}

func drain(tracker *ecs.Tracker) (slots []uint32) {
	tracker.Drain(func(slot uint32) { slots = append(slots, slot) })
	return slots
}

func TestTheLimitOnComponentTypes(t *testing.T) {
	w := ecs.NewWorld()
	e := w.Create()
	for i := range ecs.MaxComponents {
		must(ecs.RegisterNamed[int](w, fmt.Sprint(i))).Set(e, i)
	}
	if _, err := ecs.Register[Position](w); err == nil || !strings.Contains(err.Error(), "Position: a world holds at most 256") {
		t.Errorf("error %v", err)
	}
	if _, err := ecs.RegisterNamed[string](w, "7"); err == nil {
		t.Error("one name was registered with two types")
	}
	first, last := ecs.StoreNamed[int](w, "0"), ecs.StoreNamed[int](w, "255")
	if ecs.NewQuery1(ecs.Read(first), ecs.Without(last)).Matches(e) || ecs.NewQuery2(ecs.Read(first), ecs.Read(last)).Len() != 1 {
		t.Error("queries ignore the last mask word")
	}
	if !w.Mask(e).Intersects(ecs.MaskOf(last)) {
		t.Error("the mask lacks the last component")
	}
	w.Destroy(e)
	for _, c := range w.Components() {
		if c.Len() != 0 {
			t.Errorf("component %s outlived its entity", c.Name())
		}
	}
}

func TestStructuralChangesAreCaught(t *testing.T) {
	w, positions, velocities := movingWorld(3, false)
	frozen, e := must(ecs.Register[Frozen](w)), w.EntityAt(0)
	commands := ecs.NewCommands(w)
	commands.Spawn()
	query := ecs.NewQuery2(ecs.Read(positions), ecs.Read(velocities))
	for _, change := range []func(){
		func() { w.Create() },
		func() { w.Destroy(e) },
		func() { frozen.Set(e, Frozen{}) },
		func() { positions.Remove(e) },
		commands.Flush,
	} {
		for range query.All() {
			wantPanic(t, "during an iteration", change)
			break
		}
		for range positions.All() {
			wantPanic(t, "during an iteration", change)
		}
		wantPanic(t, "during a parallel wave", func() {
			w.Parallel(func() {
				for range query.All() {
					change()
				}
			})
		})
		w.EndIterations()
	}
	commands.Flush()
	if w.Len() != 4 || positions.Len() != 3 || frozen.Len() != 0 {
		t.Errorf("a refused change took effect: %d entities", w.Len())
	}
}

func TestStoresOfAnotherWorldAreRefused(t *testing.T) {
	w, positions, _ := movingWorld(1, false)
	clone := w.Clone()
	wantPanic(t, "different worlds", func() { ecs.NewQuery2(ecs.Read(positions), ecs.Read(ecs.StoreOf[Velocity](clone))) })
	wantPanic(t, "named twice", func() { ecs.NewQuery1(ecs.Read(positions), ecs.Without(positions)) })
	wantPanic(t, "another world", func() { ecs.NewCommands(clone).Remove(positions, 1) })
}

func TestAGroupOfThreeHoldsWhatHasAllThree(t *testing.T) {
	w, positions, velocities := movingWorld(5, true)
	tags := must(ecs.Register[string](w))
	g := must(ecs.NewGroup3(ecs.Read(positions), ecs.Read(velocities), ecs.Read(tags)))
	e := w.EntityAt(3)
	tags.Set(e, "ice")
	if at, _, names := g.Columns(); !slices.Equal(names, []string{"ice"}) || at[0] != *positions.Get(e) {
		t.Errorf("columns hold %v and %v", at, names)
	}
}

func TestAStoreHasOneGroup(t *testing.T) {
	w, positions, velocities := movingWorld(5, true)
	frozen, tags := must(ecs.Register[Frozen](w)), must(ecs.Register[string](w))
	g := must(ecs.NewGroup4(ecs.Read(positions), ecs.Read(velocities), ecs.Read(frozen), ecs.Write(tags)))
	if _, err := ecs.NewGroup3(ecs.Read(positions), ecs.Read(velocities), ecs.Read(frozen)); err == nil {
		t.Error("two groups own one store")
	}
	tags.Set(w.EntityAt(1), "warm")
	tags.Set(w.EntityAt(3), "ice")
	frozen.Set(w.EntityAt(3), Frozen{})
	if _, _, _, names := g.Columns(); !slices.Equal(names, []string{"ice"}) {
		t.Errorf("columns hold %v", names)
	}
}

func TestOnlyWritesAreTracked(t *testing.T) {
	w, positions, velocities := movingWorld(4, false)
	velocities.Remove(w.EntityAt(2))
	query := ecs.NewQuery2(ecs.Write(positions), ecs.Read(velocities))
	group := must(ecs.NewGroup2(ecs.Write(positions), ecs.Read(velocities)))
	written, read := positions.Track(), velocities.Track()
	drain(written)
	drain(read)
	for _, pass := range []func(){func() { moveQuery(query) }, func() { moveColumns(group.Columns()) }} {
		before, unchanged := positions.Version(), velocities.Version()
		pass()
		if got := drain(written); !slices.Equal(got, []uint32{0, 1, 3}) || positions.Version() <= before {
			t.Errorf("written slots %v", got)
		}
		if read.Changed() || velocities.Version() != unchanged {
			t.Error("reading counted as a change")
		}
		if allocs := testing.AllocsPerRun(5, pass); allocs != 0 {
			t.Errorf("a pass allocates %v times", allocs)
		}
	}
	written.Close()
	positions.MutValues()
	if written.Changed() {
		t.Error("a closed tracker still tracks")
	}
}

func TestChangesMadeDuringADrainAreNotLost(t *testing.T) {
	w, positions, _ := movingWorld(300_000, false)
	tracker := positions.Track()
	drain(tracker)
	positions.Mut(w.EntityAt(5000))
	var got []uint32
	tracker.Drain(func(slot uint32) {
		if slot != 5000 {
			got = append(got, slot)
			return
		}
		for _, other := range []uint32{1, 5001, 299_999} {
			positions.Mut(w.EntityAt(other))
		}
	})
	got = append(got, drain(tracker)...)
	if slices.Sort(got); !slices.Equal(got, []uint32{1, 5001, 299_999}) {
		t.Errorf("reported %v", got)
	}
}

func TestParallelWritersAreAllTracked(t *testing.T) {
	const n, workers = 10_000, 4
	w, positions, _ := movingWorld(n, false)
	tracker := positions.Track()
	drain(tracker)
	w.Parallel(func() {
		var group sync.WaitGroup
		for first := range uint32(workers) {
			group.Go(func() {
				for slot := first; slot < n; slot += workers {
					positions.Mut(w.EntityAt(slot)).X++
				}
			})
		}
		group.Wait()
	})
	if got := len(drain(tracker)); got != n {
		t.Errorf("%d slots reported, want %d", got, n)
	}
}

type path struct{ points []int }

func (p path) Clone() path { return path{slices.Clone(p.points)} }

func TestCloneCopiesDeeplyWhereATypeAsks(t *testing.T) {
	w := ecs.NewWorld()
	paths, e := must(ecs.Register[path](w)), w.Create()
	paths.Set(e, path{[]int{1}})
	ecs.StoreOf[path](w.Clone()).Mut(e).points[0] = 2
	if paths.Get(e).points[0] != 1 {
		t.Error("the clone shares a slice with the original")
	}
}

func TestCommandsReuseTheirMemory(t *testing.T) {
	w, positions, _ := movingWorld(1, false)
	commands := ecs.NewCommands(w)
	allocs := testing.AllocsPerRun(10, func() {
		e := commands.Spawn()
		ecs.Add(commands, positions, e, Position{})
		commands.Destroy(e)
		commands.Flush()
	})
	if allocs != 0 || w.Len() != 1 {
		t.Errorf("%v allocations, %d entities", allocs, w.Len())
	}
}

func TestMarkChangedReportsAWriteInPlace(t *testing.T) {
	_, positions, _ := movingWorld(5, false)
	tracker := positions.Track()
	tracker.Drain(func(uint32) {})
	positions.MarkChanged(2)
	var changed []uint32
	tracker.Drain(func(slot uint32) { changed = append(changed, slot) })
	if !slices.Equal(changed, []uint32{positions.Entities()[2].Index()}) {
		t.Errorf("slots %v changed", changed)
	}
}
