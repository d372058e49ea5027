package editor

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/zeebo/xxh3"

	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/engine"
)

// nameIndex tells in constant time whether a name is taken. It is built when
// first asked, and holds hashes: a collision only skips a free name.
type nameIndex struct {
	tracker *ecs.Tracker
	byIndex []uint64
	counts  map[uint64]int32
	// next remembers where each run of numbers ends, until a name is freed.
	next map[string]int
}

func (n *nameIndex) update(w *engine.World) {
	if n.tracker == nil {
		n.tracker, n.counts, n.next = w.Names.Track(), make(map[uint64]int32, w.Len()), map[string]int{}
	}
	if missing := w.ECS.Slots() + 1 - len(n.byIndex); missing > 0 {
		n.byIndex = append(n.byIndex, make([]uint64, missing)...)
	}
	n.tracker.Drain(func(index uint32) {
		if old := n.byIndex[index]; old != 0 {
			if n.counts[old]--; n.counts[old] == 0 {
				delete(n.counts, old)
			}
			clear(n.next)
		}
		n.byIndex[index] = 0
		if e := w.ECS.EntityAt(index); e != w.Root() && w.Names.Has(e) {
			n.byIndex[index] = xxh3.HashString(w.Name(e))
			n.counts[n.byIndex[index]]++
		}
	})
}

func (n *nameIndex) taken(name string) bool { return n.counts[xxh3.HashString(name)] > 0 }

// UniqueName returns name if no entity has it, else "name 2", "name 3" and so on.
func (tx *Tx) UniqueName(name string) string {
	names := &tx.stage.names
	if names.update(tx.stage.world); !names.taken(name) {
		return name
	}
	if name == "" {
		name = "Entity"
	}
	if space := strings.LastIndexByte(name, ' '); space > 0 {
		if _, err := strconv.ParseUint(name[space+1:], 10, 32); err == nil {
			name = name[:space]
		}
	}
	for number := max(2, names.next[name]); ; number++ {
		if numbered := name + " " + strconv.Itoa(number); !names.taken(numbered) {
			names.next[name] = number
			return numbered
		}
	}
}

// StepName names a step after what it acts on: "Move Gate", "Move 3 entities".
func StepName(verb string, w *engine.World, entities []ecs.Entity) string {
	if len(entities) == 1 {
		return strings.TrimSpace(verb + " " + w.Name(entities[0]))
	}
	return fmt.Sprintf("%s %d entities", verb, len(entities))
}

func describeNames(first string, count int) string {
	if count == 1 {
		return strconv.Quote(first)
	}
	return fmt.Sprintf("Each of %q and %d more", first, count-1)
}

func plural(count int, noun string) string {
	if count != 1 {
		noun += "s"
	}
	return strconv.Itoa(count) + " " + noun
}
