package prefabs_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

// TestRandomEditing checks that members are always what the file would give, that
// unpacking changes nothing visible, and that undo, redo and recovery retrace it all.
func TestRandomEditing(t *testing.T) {
	for seed := range uint64(25) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			b, random := openTown(t), rand.New(rand.NewPCG(seed, 7))
			states := []string{b.describe(true)}
			for step := range 25 {
				selection, line := b.randomEdit(random, step)
				b.run(selection)
				looks := b.describe(false)
				_, err := b.Exec(line)
				t.Log(selection, "; ", line, err)
				if err != nil {
					b.same("after a refusal", states[len(states)-1], b.describe(true))
					continue
				}
				if strings.HasPrefix(line, "unpack") && !strings.Contains(looks, "(missing)") {
					b.same("unpacked,", looks, b.describe(false))
				}
				states = append(states, b.describe(true))
			}
			final := states[len(states)-1]
			b.must(b.Abandon())
			b.start()
			_, err := b.Recover(b.Recoveries(b.path("town"))[0])
			b.must(err)
			b.same("recovered,", final, b.describe(true))

			b.run("save")
			if !strings.Contains(final, "(missing)") {
				again := *b
				again.open("town")
				b.same("reopened,", final, again.describe(true))
			}
			for _, want := range slices.Backward(states[:len(states)-1]) {
				b.run("undo")
				b.same("undone,", want, b.describe(true))
			}
			b.run("save")
			b.same("undone and saved,", withIDs(town+street+lamp), b.read("town")+b.read("street")+b.read("lamp"))
			for _, want := range states[1:] {
				b.run("redo")
				b.same("redone,", want, b.describe(true))
			}
		})
	}
}

func (b *bench) randomEdit(random *rand.Rand, step int) (selection, line string) {
	w := b.Active().World()
	entities := slices.Collect(w.Descendants(w.Root()))
	if len(entities) == 0 {
		return "select --none", "create street.scene.yaml"
	}
	pick := func() string { return w.ID(entities[random.IntN(len(entities))]).String() }
	if selection = "select " + pick(); random.IntN(4) == 0 {
		selection += " " + pick()
	}
	lines := []string{
		fmt.Sprint("set name N", step), fmt.Sprint("set transform.position.x ", step), fmt.Sprint("set light.range ", step),
		"add light", "remove light", "add switch", "set switch.opens " + pick(), "set switch.opens " + pick(),
		"delete", "duplicate", "create cube", "create lamp.scene.yaml", "parent " + pick(), "parent " + pick(), "parent " + pick(),
		"reorder first", "revert", "revert 1", "apply", "apply", "apply 1", "make-prefab", "unpack-prefab", "unpack-prefab --completely",
	}
	return selection, lines[random.IntN(len(lines))]
}
