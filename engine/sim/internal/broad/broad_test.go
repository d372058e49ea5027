package broad

import (
	"math/rand/v2"
	"testing"

	"github.com/diorama-editor/diorama/engine/sim/internal/vec"
)

func TestNearAgreesWithBruteForce(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	var g Grid
	for _, n := range []int{0, 1, 50, 3000, 7} {
		point := func() vec.V { return vec.V{X: rng.Float32()*200 - 100, Z: rng.Float32()*200 - 100} }
		entries := make([]Entry, n)
		g.Reset(n)
		for i := range entries {
			entries[i] = Entry{Position: point(), Radius: rng.Float32() * 2.2, Row: uint32(i)}
			g.Put(i, entries[i])
		}
		g.Sort()
		for range 200 {
			at, radius := point(), float32(rng.ExpFloat64()*15)
			seen := make([]int, n)
			c := g.Near(at, radius)
			for run := c.Next(); run != nil; run = c.Next() {
				for _, e := range run {
					seen[e.Row]++
				}
			}
			for i, e := range entries {
				touches := e.Position.Sub(at).FlatLen() <= radius+e.Radius
				if seen[i] > 1 || touches && seen[i] == 0 {
					t.Fatalf("entry %d of %d was yielded %d times; touches: %v", i, n, seen[i], touches)
				}
			}
		}
	}
}
