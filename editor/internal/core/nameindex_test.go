package core

import (
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"

	"github.com/google/uuid"

	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/engine"
)

func TestTheNameIndexAgreesWithASearch(t *testing.T) {
	random, w := rand.New(rand.NewPCG(1, 2)), engine.NewWorld(engine.NewRegistry())
	someName := func() string { return strconv.Itoa(random.IntN(60)) }
	var index nameIndex
	var alive []ecs.Entity
	for step := range 4000 {
		switch choice, at := random.IntN(4), random.IntN(max(1, len(alive))); {
		case choice < 2 || len(alive) == 0:
			e, _ := w.Spawn(uuid.New(), someName(), 0)
			alive = append(alive, e)
		case choice == 2:
			w.SetName(alive[at], someName())
		default:
			w.Despawn(alive[at])
			alive = slices.Delete(alive, at, at+1)
		}
		if random.IntN(3) > 0 {
			continue
		}
		index.update(w)
		name := someName()
		want := slices.DeleteFunc(slices.Sorted(slices.Values(alive)), func(e ecs.Entity) bool { return w.Name(e) != name })
		if got := slices.Sorted(index.named(name)); !slices.Equal(got, want) {
			t.Fatalf("step %d: %q names %v, want %v", step, name, got, want)
		}
	}
}
