package sim

import "github.com/diorama-editor/diorama/ecs"

// Stack is what one slot holds. An empty slot has no Item.
type Stack struct {
	Item  *Item
	Count int
}

// Bag is a running inventory: a fixed number of ordered slots. Change it on
// the ticking goroutine only.
type Bag struct {
	slots  []Stack
	totals map[string]int // the world's, when the bag is tracked
	dirty  bool
	// The first change since the bag was last shown adds it to changes.
	changes *[]*Bag
	queued  bool
	owner   ecs.Entity
}

// NewBag returns an empty bag.
func NewBag(slots int) *Bag { return &Bag{slots: make([]Stack, max(slots, 0))} }

// Len is the number of slots.
func (b *Bag) Len() int { return len(b.slots) }

// Read copies slots into a buffer, from the given one on, and returns how many.
func (b *Bag) Read(from int, into []Stack) int {
	if from < 0 || from > len(b.slots) {
		return 0
	}
	return copy(into, b.slots[from:])
}

// Count is how many of an item the bag holds.
func (b *Bag) Count(item *Item) (n int) {
	for _, s := range b.slots {
		if s.Item == item {
			n += s.Count
		}
	}
	return n
}

// Total is how many items of a resource the bag holds.
func (b *Bag) Total(resource string) (n int) {
	for _, s := range b.slots {
		if s.Item != nil && s.Item.Resource == resource {
			n += s.Count
		}
	}
	return n
}

// Room is how many more of an item would fit.
func (b *Bag) Room(item *Item) (n int) {
	for _, s := range b.slots {
		if item != nil && (s.Item == item || s.Item == nil) {
			n += item.Stack - s.Count
		}
	}
	return n
}

// Add tops up the item's stacks, then fills empty slots, in slot order. When
// not all fit, it adds none and returns false.
func (b *Bag) Add(item *Item, count int) bool {
	if count <= 0 || b.Room(item) < count {
		return false
	}
	b.changed(item, count)
	for _, holding := range [2]*Item{item, nil} {
		for i := range b.slots {
			if s := &b.slots[i]; s.Item == holding && count > 0 {
				n := min(count, item.Stack-s.Count)
				*s = Stack{item, s.Count + n}
				count -= n
			}
		}
	}
	return true
}

// Remove takes items from the last slots first. When there are too few, it
// takes none and returns false.
func (b *Bag) Remove(item *Item, count int) bool {
	if count <= 0 || b.Count(item) < count {
		return false
	}
	b.changed(item, -count)
	for i := len(b.slots) - 1; count > 0; i-- {
		if s := &b.slots[i]; s.Item == item {
			n := min(count, s.Count)
			if s.Count -= n; s.Count == 0 {
				s.Item = nil
			}
			count -= n
		}
	}
	return true
}

// Swap exchanges two slots and never merges them. It returns false when
// either does not exist.
func (b *Bag) Swap(i, j int) bool {
	if min(i, j) < 0 || max(i, j) >= len(b.slots) {
		return false
	}
	if b.slots[i] != b.slots[j] {
		b.slots[i], b.slots[j] = b.slots[j], b.slots[i]
		b.touch()
	}
	return true
}

// Dirty reports whether a slot has changed since the last ClearDirty.
func (b *Bag) Dirty() bool { return b.dirty }

// ClearDirty marks the contents as seen.
func (b *Bag) ClearDirty() { b.dirty = false }

func (b *Bag) touch() {
	b.dirty = true
	if b.changes != nil && !b.queued {
		b.queued, *b.changes = true, append(*b.changes, b)
	}
}

func (b *Bag) empty() bool {
	for _, s := range b.slots {
		if s.Item != nil {
			return false
		}
	}
	return true
}

func (b *Bag) changed(item *Item, by int) {
	b.touch()
	if b.totals != nil {
		b.totals[item.Resource] += by
	}
}

// untrack takes the bag's contents out of the world's totals.
func (b *Bag) untrack() {
	for _, s := range b.slots {
		if s.Item != nil && b.totals != nil {
			b.totals[s.Item.Resource] -= s.Count
		}
	}
	b.totals = nil
}

// keyLevel is the highest lock that the bag's items open.
func (b *Bag) keyLevel() (level int) {
	for _, s := range b.slots {
		if s.Item != nil {
			level = max(level, s.Item.Key)
		}
	}
	return level
}
