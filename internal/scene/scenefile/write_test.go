package scenefile

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/uuid"
	"golang.org/x/text/encoding/unicode"
	"gopkg.in/yaml.v3"

	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/engine"
)

const courtyard = `# The first level.
diorama: 1  # format
name: Courtyard
entities:
  # The way in.
  - id: @1
    name: Gate
    components:
      transform:
        position: [0, 1.50, -4]  # by the wall
        scale: [2, 3, 0.5]
      mesh:
        primitive: ramp
        bevel: 0.1
      hinge: {angle: 90}

  - id: @2
    name: 'Guard'
    parent: @1
    layer: npc
    components:
      crate:
        mass: 0.123456789
        loot:
          - item: coin  # shiny
            count: 3

  # Lights

  - id: @3
    name: Sun
    components:
      light:
        range: 7
# The end.
`

func edited(text string, pairs ...string) string {
	for i := 0; i < len(pairs); i += 2 {
		if !strings.Contains(text, pairs[i]) {
			panic("the text lacks " + pairs[i])
		}
		text = strings.Replace(text, pairs[i], pairs[i+1], 1)
	}
	return text
}

func (s scene) spawn(id, name string, parent, after ecs.Entity) {
	e, err := s.Spawn(uuid.MustParse(ids(id)), name, 0)
	if err == nil {
		err = s.Place(e, parent, after)
	}
	if err != nil {
		s.Fatalf("%v", err)
	}
}

func (s scene) move(name string, parent, after ecs.Entity) {
	if err := s.Place(s.named(name), parent, after); err != nil {
		s.Fatalf("%v", err)
	}
}

func TestAnEditChangesOnlyItsLines(t *testing.T) {
	const sun = "\n  # Lights\n\n  - id: @3\n    name: Sun\n    components:\n      light:\n        range: 7\n"
	for name, c := range map[string]struct {
		edit func(scene)
		want []string
	}{
		"nothing":              {func(s scene) {}, nil},
		"same value":           {func(s scene) { s.set("Gate", "transform.position", "[0, 1.5, -4]") }, nil},
		"one element":          {func(s scene) { s.set("Gate", "transform.position", "[8, 1.5, -4]") }, []string{"[0, 1.50", "[8, 1.50"}},
		"new field":            {func(s scene) { s.set("Gate", "transform.rotation", "[0, 90, 0]") }, []string{"wall\n", "wall\n        rotation: [0, 90, 0]\n"}},
		"default":              {func(s scene) { s.set("Gate", "transform.scale", "[1, 1, 1]") }, []string{"        scale: [2, 3, 0.5]\n", ""}},
		"default with comment": {func(s scene) { s.set("Gate", "transform.position", "[0, 0, 0]") }, []string{"1.50, -4", "0, 0"}},
		"missing parent keys": {
			func(s scene) { s.set("Sun", "transform.position", "[1, 2, 3]") },
			[]string{"      light:", "      transform:\n        position: [1, 2, 3]\n      light:"},
		},
		"rename":      {func(s scene) { s.SetName(s.named("Guard"), "no") }, []string{"'Guard'", "'no'"}},
		"scene name":  {func(s scene) { s.SetName(s.Root(), "Yard") }, []string{"Courtyard", "Yard"}},
		"former name": {func(s scene) { s.set("Guard", "crate.weight", "2") }, []string{"0.123456789", "2"}},
		"list item": {
			func(s scene) { s.set("Guard", "crate.loot", "[{item: coin, count: 3}, {item: key}]") },
			[]string{"count: 3\n", "count: 3\n          - item: key\n"},
		},
		"remove component": {
			func(s scene) { s.Remove(s.named("Gate"), s.Registry.Lookup("mesh")) },
			[]string{"      mesh:\n        primitive: ramp\n        bevel: 0.1\n", ""},
		},
		"reparent": {func(s scene) { s.move("Guard", 0, s.named("Gate")) }, []string{"    parent: @1\n", ""}},
		"delete":   {func(s scene) { s.Despawn(s.named("Sun")) }, []string{sun, "\n  # Lights\n\n"}},
		"reorder":  {func(s scene) { s.move("Sun", 0, 0) }, []string{sun, "", "entities:\n", "entities:\n" + sun}},
		"create after the previous sibling's subtree": {
			func(s scene) { s.spawn("@4", "Well", 0, s.named("Gate")) },
			[]string{"count: 3\n", "count: 3\n  - id: @4\n    name: Well\n"},
		},
		"create a first child": {
			func(s scene) { s.spawn("@4", "Ray", s.named("Sun"), 0) },
			[]string{"range: 7\n", "range: 7\n  - id: @4\n    name: Ray\n    parent: @3\n"},
		},
	} {
		for spelling, markChanged := range map[string]func(string) string{
			"plain":        func(s string) string { return s },
			"BOM and CRLF": func(s string) string { return "\ufeff" + strings.ReplaceAll(s, "\n", "\r\n") },
			"CR":           func(s string) string { return strings.ReplaceAll(s, "\n", "\r") },
			"marked":       func(s string) string { return "%YAML 1.1\n---\n" + s + "...\n" },
			"aliased":      func(s string) string { return "a: &a 1\nb: *a\n" + s },
			"UTF-16": func(s string) string {
				s, _ = unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(ids(s))
				return s
			},
		} {
			t.Run(name+"/"+spelling, func(t *testing.T) {
				s := open(t, markChanged(courtyard))
				c.edit(s)
				s.wantText(markChanged(edited(courtyard, c.want...)))
			})
		}
	}
}

func TestNewLinesFollowTheFilesIndentation(t *testing.T) {
	const wide = "diorama: 1\nentities:\n    -   id: @1\n        name: A\n        components:\n            mesh: {}"
	s := open(t, wide)
	s.set("A", "mesh.primitive", "cone")
	s.spawn("@2", "B", 0, s.named("A"))
	s.set("B", "crate.label", "x")
	s.wantText(edited(wide, " {}", "\n                primitive: cone\n    -   id: @2\n        name: B\n        components:\n            crate:\n                label: x\n"))
}

func TestEmptyLists(t *testing.T) {
	const one = "entities:\n  - id: @1\n    name: A\n"
	for text, want := range map[string]string{
		"diorama: 1":                       "diorama: 1\n" + one,
		"diorama: 1\n":                     "diorama: 1\n" + one,
		"diorama: 1\nentities:":            "diorama: 1\n" + one,
		"diorama: 1\nentities: []\nz: 1\n": "diorama: 1\n" + one + "z: 1\n",
		"diorama: 1\nentities: null\n":     "diorama: 1\n" + one,
		`{"diorama": 1, "entities": []}`:   `{"diorama": 1, "entities": [{id: @1, name: A}]}`,
	} {
		s := open(t, text)
		s.wantText(text)
		s.spawn("@1", "A", 0, 0)
		s.wantText(want)
	}
	s := open(t, "diorama: 1\n"+one)
	s.Despawn(s.named("A"))
	s.wantText("diorama: 1\nentities: []\n")
}

func TestEditingAnAnchorExpandsItsAliases(t *testing.T) {
	const text = `diorama: 1
entities:
  - id: @1
    name: A
    components:
      transform: &place
        position: [1, 2, 3]
      mesh: &shape {primitive: cone}
  - id: @2
    name: B
    components:
      transform: *place
      mesh: *shape
  - id: @3
    name: C
    components:
      transform:
        <<: *place
        scale: [2, 2, 2]
`
	s := open(t, text)
	s.set("A", "transform.position", "[9, 2, 3]")
	s.wantText(edited(text, "[1, 2, 3]", "[9, 2, 3]", "*place", "{position: [1, 2, 3]}", "*place", "{position: [1, 2, 3]}"))
	s.set("A", "transform.position", "[1, 2, 3]")
	s.wantText(text)
	s.set("C", "transform.position", "[0, 0, 0]")
	s.set("B", "mesh.primitive", "torus")
	s.wantText(edited(text, "[2, 2, 2]\n", "[2, 2, 2]\n        position: [0, 0, 0]\n", " *shape", "\n        primitive: torus"))
	s.Despawn(s.named("A"))
	if saved := s.saved(); !strings.Contains(saved, "<<: {position: [1, 2, 3]}") {
		t.Errorf("the alias was not expanded:\n%s", saved)
	}
}

func TestDerivedIDsAreWrittenAfterAnEdit(t *testing.T) {
	const text = "diorama: 1\nentities:\n  - name: A\n  - name: A\n  - {name: B}\n"
	s := open(t, text)
	s.wantText(text)
	// These are part of the format.
	first, second, third := s.ID(s.named("A")), s.ID(s.NextSibling(s.named("A"))), s.ID(s.named("B"))
	if first.String() != "ecef551c-17c5-548f-bc98-066401c2e0af" || first == second {
		t.Errorf("the derived ids are %s and %s", first, second)
	}
	s.SetName(s.named("B"), "C")
	s.wantText(fmt.Sprintf("diorama: 1\nentities:\n  - id: %s\n    name: A\n  - id: %s\n    name: A\n  - {id: %s, name: C}\n", first, second, third))
	s.SetName(s.named("C"), "B")
	s.wantText(text)
}

func TestACopyWithoutIDMayStandBeforeItsOriginal(t *testing.T) {
	const original = "- id: ecef551c-17c5-548f-bc98-066401c2e0af\n  name: A\n"
	s := open(t, "diorama: 1\nentities:\n- name: A\n"+original)
	s.SetName(s.Root(), "Edited")
	s.wantText("diorama: 1\nname: Edited\nentities:\n- id: b5fc157f-6425-5454-bbe0-9d18865c6032\n  name: A\n" + original)
}

func TestTextStaysTextAndNumbersStayExact(t *testing.T) {
	names := []string{"no", "null", "~", "1e3", "a: b", "# x", "", " a ", "y", "010", "a\nb", "100%s", "宝箱", "- a", "[a]", "2024-01-01", "\u2028", "<<", "*a", `"'\`}
	w := engine.NewWorld(testRegistry())
	s := scene{t, New(w), w}
	for _, name := range names {
		e, _ := w.Spawn(uuid.New(), name, 0)
		w.Transforms.Mut(e).Position = [3]float64{0.1, 1e-7, 1e20}
	}
	text := s.saved()
	var read struct{ Entities []struct{ Name any } }
	if err := yaml.Unmarshal([]byte(text), &read); err != nil {
		t.Fatal(err)
	}
	for i, e := range read.Entities {
		if e.Name != names[i] && names[i] != "" {
			t.Errorf("%q became %#v", names[i], e.Name)
		}
	}
	if !strings.Contains(text, "[0.1, 1.0e-07, 1.0e+20]") || !strings.Contains(text, `"no"`) {
		t.Errorf("a YAML 1.1 parser would misread:\n%s", text)
	}
	for range 10 {
		again := open(t, text)
		again.Rebase(again.File)
		again.wantText(text)
	}
}

func TestDeleteSaveUndoSaveGivesTheOriginal(t *testing.T) {
	s := open(t, courtyard)
	s.Despawn(s.named("Sun"))
	s.saved()
	s.spawn("@3", "Sun", 0, s.named("Gate"))
	s.set("Sun", "light.range", "7")
	s.wantText(courtyard)
}

func TestEncodeCarriesUnknownData(t *testing.T) {
	s := open(t, courtyard)
	copied := open(t, string(Encode(s.World, []ecs.Entity{s.named("Gate"), s.named("Sun")})))
	copied.SetName(copied.Root(), "Courtyard")
	if copied.dump() != s.dump() {
		t.Errorf("got\n%s\nwant\n%s", copied.dump(), s.dump())
	}
}
