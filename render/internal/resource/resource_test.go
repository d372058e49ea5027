package resource

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestStaleHandleNamesNothing(t *testing.T) {
	var pool Pool[string]
	old := pool.Add(new("old"))
	pool.Remove(old)
	fresh := pool.Add(new("new"))
	if pool.Get(old) != nil || pool.Remove(old) != nil || pool.Get(Handle[string]{}) != nil {
		t.Error("a stale or zero handle names a value")
	}
	if got := pool.Get(FromBits[string](fresh.Bits())); got == nil || *got != "new" || pool.Len() != 1 {
		t.Error("the value in the reused slot is lost")
	}
}

func overlaps(held []span, s span) bool {
	return slices.ContainsFunc(held, func(other span) bool { return s.start < other.end && other.start < s.end })
}

func TestHeapNeverOverlapsAndComesBackWhole(t *testing.T) {
	const size = 4096
	random, heap := rand.New(rand.NewPCG(1, 1)), NewHeap(size)
	var held []span
	give := func(i int) {
		heap.Give(held[i].start, held[i].end-held[i].start)
		held = slices.Delete(held, i, i+1)
	}
	for range 5000 {
		length, alignment := 1+random.IntN(300), 1<<random.IntN(8)
		offset, ok := heap.Take(length, alignment)
		if s := (span{offset, offset + length}); !ok {
			give(random.IntN(len(held)))
		} else if offset%alignment != 0 || s.end > size || overlaps(held, s) {
			t.Fatalf("got %v, aligned to %d, while holding %v", s, alignment, held)
		} else {
			held = append(held, s)
		}
	}
	for len(held) > 0 {
		give(0)
	}
	if _, ok := heap.Take(size, 1); !ok {
		t.Errorf("the emptied heap is in pieces: %v", heap.free)
	}
}

func TestRingNeverHandsOutWhatIsInFlight(t *testing.T) {
	random, ring := rand.New(rand.NewPCG(2, 2)), Ring{Size: 1024}
	var held []span
	var marks []int
	for range 5000 {
		length := 1 + random.IntN(400)
		offset, ok := ring.Take(length, 16)
		if s := (span{offset, offset + length}); !ok {
			ring.Release(marks[0])
			held, marks = held[1:], marks[1:]
		} else if offset%16 != 0 || s.end > ring.Size || overlaps(held, s) {
			t.Fatalf("got %v while %v is in flight", s, held)
		} else {
			held, marks = append(held, s), append(marks, ring.Mark())
		}
	}
}
