package engine_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/engine"
)

func newTick(t testing.TB, entities, workers int) (*engine.World, *engine.WorldTick) {
	w := engine.NewWorld(engine.NewRegistry())
	tick := engine.NewWorldTick(w, workers)
	t.Cleanup(func() { _ = tick.Close() })
	w.Grow(entities)
	for range entities {
		if _, err := tick.Spawn("thing", 0); err != nil {
			t.Fatal(err)
		}
	}
	return w, tick
}

func runTicks(t testing.TB, tick *engine.WorldTick, count int) {
	t.Helper()
	err := tick.Commit()
	for range count {
		err = errors.Join(err, tick.Tick(engine.FixedStep))
	}
	if err != nil {
		t.Fatal(err)
	}
}

func wantTickError(t *testing.T, err error, text string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), text) {
		t.Errorf("error %v, want one with %s", err, text)
	}
}

func idleSystem(name string, reads, writes engine.Resource) engine.System {
	system := engine.System{Name: name, Run: func(*engine.Context) {}}
	if reads != nil {
		system.Reads = []engine.Resource{reads}
	}
	if writes != nil {
		system.Writes = []engine.Resource{writes}
	}
	return system
}

func waveNames(tick *engine.WorldTick) string {
	var waves []string
	for _, wave := range tick.Waves() {
		var names []string
		for _, system := range wave {
			names = append(names, system.Name)
		}
		waves = append(waves, strings.Join(names, " "))
	}
	return strings.Join(waves, " | ")
}

func TestCommitNamesWhatIsWrong(t *testing.T) {
	w, tick := newTick(t, 0, 2)
	draw := tick.Register(idleSystem("draw", w.Transforms, nil))
	move := tick.Register(idleSystem("move", nil, w.Transforms))
	steer := tick.Register(idleSystem("steer", nil, w.Transforms))
	wantTickError(t, tick.Tick(1), `before Commit has sorted the systems ["draw", "move", "steer"]`)
	wantTickError(t, tick.Commit(), `system "move" writes engine.Transform and system "draw" reads it`)
	wantTickError(t, tick.Commit(), `systems "move" and "steer" both write engine.Transform`)

	tick.OrderBefore(steer, move)
	tick.OrderBefore(move, draw)
	tick.Register(idleSystem("sound", engine.Shared("mixer"), nil))
	alone := idleSystem("spawn", nil, nil)
	alone.Exclusive = true
	tick.Register(alone)
	tick.Barrier()
	tick.Register(idleSystem("mix", w.Transforms, engine.Shared("mixer")))
	runTicks(t, tick, 1)
	if got := waveNames(tick); got != "steer sound | spawn | move | draw | mix" {
		t.Errorf("waves: %s", got)
	}

	tick.OrderBefore(draw, steer)
	wantTickError(t, tick.Tick(1), "before Commit")
	wantTickError(t, tick.Commit(), `cycle: "draw" before "steer" before "move" before "draw"`)
	tick.OrderBefore(draw, 99)
	wantTickError(t, tick.Commit(), "no system has the id 99")
}

func TestRandomOrdersAreKept(t *testing.T) {
	for seed := range uint64(30) {
		random := rand.New(rand.NewPCG(seed, 1))
		_, tick := newTick(t, 0, 3)
		const count = 12
		var clock atomic.Int64
		var started, ended [count]int64
		ids := make([]engine.SystemID, count)
		for _, i := range random.Perm(count) {
			ids[i] = tick.Register(engine.System{Run: func(*engine.Context) { started[i], ended[i] = clock.Add(1), clock.Add(1) }})
		}
		var edges [][2]int
		for range random.IntN(25) {
			if a, b := random.IntN(count), random.IntN(count); a < b {
				edges = append(edges, [2]int{a, b})
				tick.OrderBefore(ids[a], ids[b])
			}
		}
		runTicks(t, tick, 1)
		for _, edge := range edges {
			if ended[edge[0]] > started[edge[1]] {
				t.Errorf("seed %d: system %d started before %d ended", seed, edge[1], edge[0])
			}
		}
		if clock.Load() != 2*count {
			t.Errorf("seed %d: %d systems ran", seed, clock.Load()/2)
		}
	}
}

func TestSystemsAndBatchesRunAtOnce(t *testing.T) {
	_, tick := newTick(t, 0, 4)
	// Nobody passes until two batches of each of two systems have arrived.
	var arrived sync.WaitGroup
	var busy [4]atomic.Bool
	arrived.Add(4)
	for range 2 {
		tick.Register(engine.System{Run: func(c *engine.Context) {
			c.Batches(2, 1, func(b engine.Batch) {
				if busy[b.Worker].Swap(true) {
					t.Errorf("two batches have worker %d", b.Worker)
				}
				arrived.Done()
				arrived.Wait()
			})
		}})
	}
	runTicks(t, tick, 1)
}

type fuel struct{ Left int }

// burn runs systems that move, spawn and destroy in batches, and describes the outcome.
func burn(t *testing.T, workers int) string {
	w, tick := newTick(t, 500, workers)
	fuels, _ := ecs.Register[fuel](w.ECS)
	for e := range w.Children(w.Root()) {
		fuels.Set(e, fuel{int(e.Index() % 17)})
	}
	burning, moving := ecs.NewQuery1(ecs.Write(fuels)), ecs.NewQuery1(ecs.Write(w.Transforms))
	tick.Register(engine.System{Name: "burn", Writes: []engine.Resource{fuels}, Run: func(c *engine.Context) {
		c.Batches(burning.Len(), 16, func(b engine.Batch) {
			for e, f := range burning.Range(b.From, b.To) {
				if f.Left--; f.Left < 0 {
					b.Commands.Destroy(e)
					ecs.Add(b.Commands, fuels, b.Commands.Spawn(), fuel{b.Index})
				}
			}
		})
	}})
	tick.Register(engine.System{Name: "move", Writes: []engine.Resource{w.Transforms}, Run: func(c *engine.Context) {
		c.Batches(moving.Len(), 32, func(b engine.Batch) {
			for _, transform := range moving.Range(b.From, b.To) {
				transform.Position[0] += c.Dt * float64(b.Index)
			}
			b.Commands.Call(func() { _, _ = tick.Spawn(fmt.Sprint("spark ", b.Index), 0) })
		})
	}})
	runTicks(t, tick, 12)
	if w.ChildCount(w.Root()) != w.Len() {
		t.Errorf("%d entities, but the root has %d children", w.Len(), w.ChildCount(w.Root()))
	}
	return fmt.Sprint(fuels.Entities(), fuels.Values(), w.IDs.Values(), w.Names.Values(), w.Matrices.Values())
}

func TestResultsDoNotDependOnTheWorkers(t *testing.T) {
	want := burn(t, 1)
	for _, workers := range []int{2, 3, 8} {
		if burn(t, workers) != want {
			t.Errorf("%d workers give another world than one", workers)
		}
	}
}

func TestAPanicIsReportedWithItsSystem(t *testing.T) {
	cause := errors.New("out of fuel")
	for want, run := range map[string]func(*engine.Context){
		`system "faulty" panicked: out of fuel`: func(*engine.Context) { panic(cause) },
		`system "faulty" panicked: batch 3`: func(c *engine.Context) {
			c.Batches(8, 1, func(b engine.Batch) {
				if b.Index >= 3 {
					panic(fmt.Sprint("batch ", b.Index))
				}
			})
		},
		`"faulty" panicked: ecs: cannot create an entity during a parallel wave`: func(c *engine.Context) {
			for range ecs.NewQuery1(ecs.Read(c.World.Names)).All() {
				c.World.ECS.Create()
			}
		},
		`a command of system "faulty" panicked`: func(c *engine.Context) { c.Commands.Call(func() { panic(cause) }) },
	} {
		w, tick := newTick(t, 1, 2)
		tick.Register(engine.System{Name: "faulty", Run: func(c *engine.Context) {
			if run != nil {
				run(c)
			}
		}})
		tick.Register(engine.System{Name: "maker", Run: func(c *engine.Context) { c.Commands.Spawn() }})
		runTicks(t, tick, 0)
		before := w.ECS.Len()
		err := tick.Tick(1)
		wantTickError(t, err, want)
		if failure, ok := errors.AsType[*engine.PanicError](err); !ok || !strings.Contains(string(failure.Stack), "worldtick_test.go") {
			t.Errorf("%v has no stack", err)
		}
		run = nil
		if runTicks(t, tick, 1); w.ECS.Len() != before+1 {
			t.Errorf("after %v, %d entities were made, want 1", err, w.ECS.Len()-before)
		}
	}
}

// idleLoop has systems that look for changes and find none.
func idleLoop(t testing.TB, entities int) *engine.Loop {
	w, tick := newTick(t, entities, 2)
	for range 4 {
		changes, body := w.Transforms.Track(), func(engine.Batch) {}
		tick.Register(engine.System{Reads: []engine.Resource{w.Transforms}, Run: func(c *engine.Context) {
			changes.Drain(func(uint32) {})
			c.Batches(1, 64, body)
		}})
	}
	runTicks(t, tick, 3)
	return engine.NewLoop(tick)
}

func TestTicksDoNotAllocate(t *testing.T) {
	loop := idleLoop(t, 100)
	if allocs := testing.AllocsPerRun(20, func() { _ = loop.Step() }); allocs != 0 {
		t.Errorf("an idle tick allocates %v times", allocs)
	}
	_, tick := newTick(t, 0, 3)
	sums := make([]int, 64)
	body := func(b engine.Batch) { sums[b.Index] += b.To - b.From }
	tick.Register(engine.System{Run: func(c *engine.Context) { c.Batches(640, 10, body) }})
	runTicks(t, tick, 3)
	if allocs := testing.AllocsPerRun(20, func() { _ = tick.Tick(1) }); allocs != 0 || slices.Min(sums) != 240 || slices.Max(sums) != 240 {
		t.Errorf("a split tick allocates %v times, and its batches covered %v", allocs, sums)
	}
}

// BenchmarkIdleTick should cost the same at both sizes.
func BenchmarkIdleTick(b *testing.B) {
	for _, entities := range []int{1000, 1_000_000} {
		b.Run(fmt.Sprint(entities), func(b *testing.B) {
			loop := idleLoop(b, entities)
			b.ReportAllocs()
			for b.Loop() {
				if err := loop.Step(); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
