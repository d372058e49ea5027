package hierarchy

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/google/uuid"

	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/engine"
)

func wantedRows(t *tree, parent ecs.Entity, depth int32, rows []row) []row {
	for e := range t.world.Children(parent) {
		rows = append(rows, row{entity: e, depth: depth})
		if t.unfolded[t.world.ID(e)] {
			rows = wantedRows(t, e, depth+1, rows)
		}
	}
	return rows
}

func TestRowsFollowRandomEdits(t *testing.T) {
	for _, size := range []int{0, 30, 5000} {
		random := rand.New(rand.NewPCG(1, uint64(size)))
		w := engine.NewWorld(engine.NewRegistry())
		pick := func() ecs.Entity { return w.IDs.Entities()[random.IntN(w.IDs.Len())] }
		spawn := func(parent ecs.Entity) {
			if _, err := w.Spawn(uuid.New(), "", parent); err != nil {
				t.Fatal(err)
			}
		}
		for range size {
			spawn(0)
		}
		rows := newTree(w, map[uuid.UUID]bool{})
		for step := range 600 {
			for range random.IntN(6) {
				switch random.IntN(5) {
				case 0, 1:
					spawn(pick())
				case 2:
					w.Despawn(pick())
				default:
					after := pick()
					_ = w.Place(pick(), w.Parent(after), []ecs.Entity{0, after}[random.IntN(2)]) // cycles are refused
				}
			}
			rows.update()
			if e := pick(); random.IntN(3) > 0 {
				rows.unfold(e, random.IntN(4) > 0, random.IntN(4) == 0)
			} else if rows.reveal(e); e != w.Root() && rows.at(rows.find(e.Index())).entity != e {
				t.Fatalf("size %d, step %d: a revealed entity has no row", size, step)
			}
			var got []row
			for _, r := range rows.from(0) {
				got = append(got, r)
			}
			if want := wantedRows(rows, w.Root(), 0, nil); !slices.Equal(got, want) || rows.len != len(want) {
				t.Fatalf("size %d, step %d: got %d rows, want %d, or in another order", size, step, len(got), len(want))
			}
		}
	}
}
