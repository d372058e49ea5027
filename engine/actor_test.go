package engine_test

import (
	"strings"
	"testing"

	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/engine"
)

// diary notes each call on an actor.
type diary struct {
	name   string
	lines  *[]string
	onTick func(*engine.Actor)
}

func (d diary) note(event string)       { *d.lines = append(*d.lines, event+" "+d.name) }
func (d diary) OnCreate(*engine.Actor)  { d.note("create") }
func (d diary) OnDestroy(*engine.Actor) { d.note("destroy") }

func (d diary) OnTick(a *engine.Actor, _ float64) {
	if d.note("tick"); d.onTick != nil {
		d.onTick(a)
	}
}

func expectDiary(t *testing.T, lines *[]string, want string) {
	t.Helper()
	if got := strings.Join(*lines, ", "); got != want {
		t.Errorf("calls: %s\nwant:  %s", got, want)
	}
	*lines = nil
}

func TestTheLifeOfActors(t *testing.T) {
	w, tick := newTick(t, 1, 2)
	lines, actors, old := new([]string), tick.Actors(), w.FirstChild(w.Root())
	tick.Register(engine.System{Run: func(c *engine.Context) {
		*lines = append(*lines, "system")
		c.Commands.Call(func() { *lines = append(*lines, "flush") })
	}})
	first, _ := actors.Create("first", 0, diary{name: "first", lines: lines})
	_, _ = actors.Wrap(old, diary{name: "wrapped", lines: lines})
	_, _ = actors.Create("last", 0, diary{name: "last", lines: lines})
	_, err := actors.Wrap(first.Entity(), engine.BaseScript{})
	wantTickError(t, err, `"first" (2v1) is already an actor`)
	_, err = actors.Wrap(0, engine.BaseScript{})
	wantTickError(t, err, "does not exist")

	runTicks(t, tick, 1)
	expectDiary(t, lines, "create first, create last, system, flush, tick first, tick wrapped, tick last")
	if err := tick.Close(); err != nil || w.Len() != 1 || !w.ECS.Alive(old) || first.Alive() {
		t.Errorf("after Close: error %v, %d entities", err, w.Len())
	}
	expectDiary(t, lines, "destroy last, destroy wrapped, destroy first")
}

func TestActorsComeAndGoDuringATick(t *testing.T) {
	w, tick := newTick(t, 0, 1)
	lines, actors := new([]string), tick.Actors()
	_, _ = actors.Create("egg", 0, diary{"egg", lines, func(a *engine.Actor) {
		hen, _ := a.Actors().Create("hen", 0, diary{name: "hen", lines: lines})
		_, _ = a.Actors().Create("flea", hen.Entity(), diary{name: "flea", lines: lines})
		_ = engine.SetComponent(hen, fuel{1})
		a.Destroy()
		a.Destroy()
	}})
	lost, _ := actors.Create("lost", 0, diary{name: "lost", lines: lines})
	w.Despawn(lost.Entity())
	runTicks(t, tick, 1)
	expectDiary(t, lines, "create egg, create lost, tick egg, create hen, create flea, destroy egg, destroy lost")

	tick.Register(engine.System{Run: func(c *engine.Context) {
		for e := range ecs.StoreOf[fuel](w.ECS).All() {
			c.Commands.Destroy(e)
		}
	}})
	runTicks(t, tick, 2)
	expectDiary(t, lines, "destroy flea, destroy hen")
	if actors.Len() != 0 || w.Len() != 0 {
		t.Errorf("%d actors and %d entities are left", actors.Len(), w.Len())
	}
}

func TestAnActorsPanicNamesIt(t *testing.T) {
	_, tick := newTick(t, 0, 1)
	_, _ = tick.Actors().Create("Bomb", 0, diary{"bomb", new([]string), func(a *engine.Actor) { engine.MutComponent[fuel](a).Left++ }})
	runTicks(t, tick, 0)
	wantTickError(t, tick.Tick(1), `actor "Bomb" (engine_test.diary) panicked`)
}
