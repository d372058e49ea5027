package scenefile

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/google/uuid"

	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/internal/base/yamltext"
)

var awkwardTexts = []string{"", "A", "no", "a: b", "# x", "two\nlines", "宝箱", "it's", "1e3", "- a"}

func randomValue(rng *rand.Rand, f *engine.Field) engine.Value {
	v := engine.Value{Kind: f.Kind}
	switch f.Kind {
	case engine.KindBool, engine.KindInt, engine.KindColor:
		v.Num[0] = float64(rng.IntN(2))
	case engine.KindFloat:
		v.Num[0] = float64(rng.IntN(9)) / 4
	case engine.KindVec2, engine.KindVec3:
		v = f.Default
		v.Num[rng.IntN(2)] = rng.NormFloat64()
	case engine.KindEnum:
		v.Text = f.Options[rng.IntN(len(f.Options))]
	case engine.KindString:
		v.Text = awkwardTexts[rng.IntN(len(awkwardTexts))]
	case engine.KindAsset, engine.KindEntity:
		if v.ID[0] = byte(rng.IntN(2)); f.Kind == engine.KindAsset {
			v.Text = "models/a b.glb"
		}
	case engine.KindYAML:
		v.Text = []string{"", "1", "[1, 2]", "{a: [b, {c: d}]}"}[rng.IntN(4)]
	case engine.KindList:
		for range rng.IntN(4) {
			v.List = append(v.List, randomValue(rng, f.Elem))
		}
	case engine.KindStruct:
		for _, member := range f.Fields {
			v.List = append(v.List, randomValue(rng, member))
		}
	}
	if rng.IntN(5) == 0 || f.Check(v) != nil {
		return f.Default
	}
	return v
}

func (s scene) editAtRandom(rng *rand.Rand) {
	all := slices.Collect(s.Subtree(s.Root()))
	pick := func() ecs.Entity { return all[rng.IntN(len(all))] }
	e := pick()
	place := func(e ecs.Entity) {
		parent := pick()
		spots := append(slices.Collect(s.Children(parent)), 0)
		_ = s.Place(e, parent, spots[rng.IntN(len(spots))]) // a cycle is refused, which is fine
	}
	names := []string{"transform", "light", "mesh", "crate", "prefab"}
	if e == s.Root() {
		names = []string{"environment"}
	}
	schema := s.Registry.Lookup(names[rng.IntN(len(names))])
	switch rng.IntN(10) {
	case 0:
		s.SetName(e, awkwardTexts[rng.IntN(len(awkwardTexts))])
	case 1:
		s.Despawn(e)
	case 2:
		child, _ := s.Spawn(uuid.MustParse(fmt.Sprintf("%08x-0000-4000-8000-000000000000", rng.Uint32())), "New", 0)
		place(child)
	case 3:
		place(e)
	case 4:
		if e != s.Root() {
			s.Remove(e, schema)
		}
	default:
		f := schema.Fields[rng.IntN(len(schema.Fields))]
		s.Set(e, f, randomValue(rng, f))
	}
}

// become makes the world equal to another, as undoing does.
func (s scene) become(other scene) {
	for e := range s.Children(s.Root()) {
		s.Despawn(e)
	}
	for o := range other.Subtree(other.Root()) {
		e := s.Root()
		if o != other.Root() {
			parent, _ := s.Find(other.ID(other.Parent(o)))
			e, _ = s.Spawn(other.ID(o), "", parent)
		}
		if err := assign(directly{s.World}, s.World, e, other.canonical(o)); err != nil {
			s.Fatalf("%v", err)
		}
	}
}

func (s scene) rewroteAnEntity() bool {
	for i, p := range s.patches {
		if !s.layout.whole && len(p.edits) > 0 && p.edits[0].Start == s.layout.dash(i) {
			return true
		}
	}
	return false
}

func allTexts() []string {
	texts := []string{courtyard, village, strings.ReplaceAll(courtyard, "\n", "\r\n"), "diorama: 1\nentities:\n- name: A\n- name: A\n- {name: B}"}
	for _, name := range slices.Sorted(maps.Keys(spellings)) {
		texts = append(texts, spellings[name])
	}
	return texts
}

func TestRandomEditsSaveRightAndUndoToTheOriginalBytes(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for _, text := range allTexts() {
		text = "# keep me\n" + text
		for range 15 {
			s := open(t, text)
			for range 4 {
				s.editAtRandom(rng)
				s.editAtRandom(rng)
				s.editAtRandom(rng)
				if saved := s.saved(); !strings.Contains(saved, "# keep me") || s.rewroteAnEntity() {
					t.Fatalf("the patcher gave up on\n%s\nand wrote\n%s", ids(text), saved)
				}
			}
			// Edits of edited text reach spellings that the samples lack.
			next := s.saved()
			s.become(open(t, text))
			s.wantText(text)
			text = next
		}
	}
}

func TestRandomMergesOpenAndResolve(t *testing.T) {
	rng := rand.New(rand.NewPCG(2, 2))
	branch := func(text string, edits int) string {
		s := open(t, text)
		for range edits {
			s.editAtRandom(rng)
		}
		return s.saved()
	}
	texts := allTexts()
	for round := range 200 {
		base := branch(texts[round%len(texts)], 12)
		ours, theirs := branch(base, 4), branch(base, 4)

		// Where we only added a comment, the result is their scene.
		if merged, conflicts := merge(t, base, "# ours\n"+base, theirs); conflicts > 0 || open(t, merged).dump() != open(t, theirs).dump() {
			t.Fatalf("base\n%s\ntheirs\n%s\nmerged\n%s", base, theirs, merged)
		}
		merged, conflicts := merge(t, base, ours, theirs)
		for _, side := range []Side{Ours, Theirs} {
			s := open(t, merged)
			if len(Conflicts(s.World)) != conflicts {
				t.Fatalf("%d conflicts in\n%s", conflicts, merged)
			}
			if err := Resolve(directly{s.World}, s.World, Conflicts(s.World), side); err != nil || open(t, s.saved()).Unresolved() != nil {
				t.Fatalf("choosing %s: %v\nbase\n%s\nours\n%s\ntheirs\n%s\nmerged\n%s", side, err, base, ours, theirs, merged)
			}
		}
	}
}

// FuzzScene holds reading entity by entity to reading the whole text, and saving to reading.
func FuzzScene(f *testing.F) {
	for i, text := range allTexts() {
		f.Add(ids(text), uint64(i))
	}
	registry := testRegistry()
	f.Fuzz(func(t *testing.T, text string, seed uint64) {
		w := engine.NewWorld(registry)
		file, err := Open("s", []byte(text), w, Options{})
		if err != nil || strings.Contains(text, "@") {
			return
		}
		whole := layout{text: file.layout.text}
		if err := whole.parseWhole(nil); err != nil || whole.count() != w.Len() {
			t.Fatalf("%d entities, but the whole text has %d: %v", w.Len(), whole.count(), err)
		}
		for i, want := range whole.items {
			if got, _, _ := file.layout.item(i, new(yamltext.Scanner)); !yamltext.Equal(got, want) {
				t.Fatalf("entity %d reads as %s, and in the whole text as %s", i, inline(got), inline(want))
			}
		}
		s := scene{t, file, w}
		s.wantText(text)
		if len(file.missingParents) > 0 {
			return
		}
		rng := rand.New(rand.NewPCG(seed, 0))
		for range 4 {
			s.editAtRandom(rng)
			s.saved()
		}
	})
}
