package sim

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

func TestBagAgreesWithCounting(t *testing.T) {
	items := []*Item{{Name: "oak", Stack: 5, Resource: "wood"}, {Name: "pine", Stack: 3, Resource: "wood"}, {Name: "key", Stack: 1, Resource: "key"}}
	rng := rand.New(rand.NewPCG(3, 4))
	b, counts := NewBag(6), map[*Item]int{}
	b.totals = map[string]int{}
	for range 5000 {
		before := slices.Clone(b.slots)
		b.ClearDirty()
		item, n := items[rng.IntN(3)], rng.IntN(9)-1
		switch rng.IntN(3) {
		case 0:
			if b.Add(item, n) {
				counts[item] += n
			} else if !slices.Equal(before, b.slots) {
				t.Fatal("a failed add changed the bag")
			}
		case 1:
			if removed := b.Remove(item, n); removed != (n > 0 && counts[item] >= n) {
				t.Fatalf("removing %d of %d: %v", n, counts[item], removed)
			} else if removed {
				counts[item] -= n
			}
		case 2:
			if i, j := rng.IntN(7), rng.IntN(6); b.Swap(i, j) && (b.slots[i] != before[j] || b.slots[j] != before[i]) {
				t.Fatal("a swap did more than exchange")
			}
		}
		if b.Dirty() == slices.Equal(before, b.slots) {
			t.Fatalf("dirty is %v after %v became %v", b.Dirty(), before, b.slots)
		}
		for _, s := range b.slots {
			if s.Item != nil && (s.Count < 1 || s.Count > s.Item.Stack) {
				t.Fatalf("a slot holds %d of %s", s.Count, s.Item.Name)
			}
		}
		if wood := counts[items[0]] + counts[items[1]]; b.Count(item) != counts[item] || b.Total("wood") != wood || b.totals["wood"] != wood {
			t.Fatalf("totals %v and slots %v for counts %v", b.totals, b.slots, counts)
		}
	}
	var buffer [4]Stack
	if n := b.Read(3, buffer[:]); !slices.Equal(buffer[:n], b.slots[3:]) {
		t.Errorf("Read gave %v", buffer[:n])
	}
}

func TestParseCatalog(t *testing.T) {
	for _, text := range []string{
		"items:\n  - {name: coin, stack: 50}\n  - gem\n",
		"\ufeffitems:\r\n  coin: {stack: 50, icon: mine}\r\n  gem:\r\n",
	} {
		c, err := ParseCatalog([]byte(text))
		if err != nil || c.Lookup("coin").Stack != 50 || c.Lookup("gem").Stack != defaultStack {
			t.Errorf("%q gave %+v, %v", text, c, err)
		}
	}
	for text, want := range map[string]string{
		"items: 3":                           "diorama.yaml:1:8: items must be a list",
		"items:\n- {name: a, stack: x}":      "2:20: stack must be a whole number",
		"items:\n- {name: a, stack: 0}":      "at least 1",
		"items:\n- {name: a}\n- {name: a}":   `3:3: item "a" is declared twice`,
		"items:\n- {stack: 2}":               "needs a name",
		"items:\n- {name: a, heals: .nan}\n": "finite",
	} {
		if _, err := ParseCatalog([]byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gave %v, want %q", text, err, want)
		}
	}
}
