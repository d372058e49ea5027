package scenefile

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

const village = `# Village
diorama: 1
name: Village
entities:
  - id: @1
    name: House
    components:
      transform:
        position: [1, 0, 0]
      mesh:
        primitive: cone
  - id: @2
    name: Door
    parent: @1
    components:
      hinge:
        angle: 90
        speed: 1
  - id: @3
    name: Barn
    components:
      prefab:
        source: barn.scene.yaml
  - id: @4
    name: Well
`

const house = "  - id: @1\n    name: House\n    components:\n      transform:\n        position: [1, 0, 0]\n      mesh:\n        primitive: cone\n"
const door = "  - id: @2\n    name: Door\n    parent: @1\n    components:\n      hinge:\n        angle: 90\n        speed: 1\n"

func merge(t tester, base, ours, theirs string) (string, int) {
	t.Helper()
	source := func(name, text string) Source { return Source{name, []byte(ids(text))} }
	merged, conflicts, err := Merging{Registry: testRegistry()}.Merge(source("base", base), source("ours", ours), source("theirs", theirs))
	if err != nil {
		t.Fatalf("%v", err)
	}
	return string(merged), conflicts
}

func TestIndependentChangesMerge(t *testing.T) {
	override := func(field string) string {
		return "          - entity: @9\n            field: " + field + "\n            value: 2\n"
	}
	const source = "barn.scene.yaml\n"
	for name, c := range map[string]struct{ ours, theirs, want []string }{
		"two fields of one entity":    {ours: []string{"[1, 0, 0]", "[2, 0, 0]"}, theirs: []string{"cone", "torus"}},
		"fields of unknown component": {ours: []string{"90", "45"}, theirs: []string{"speed: 1", "speed: 3"}},
		"the scene's name":            {ours: []string{"90", "45"}, theirs: []string{"name: Village", "name: Town"}},
		"a rename and a reparent":     {ours: []string{"Door", "Hatch"}, theirs: []string{"parent: @1", "parent: @3"}},
		"a deletion":                  {ours: []string{"Well", "Pit"}, theirs: []string{door, ""}},
		"a reordering":                {ours: []string{"90", "45"}, theirs: []string{"  - id: @4\n    name: Well\n", "", "entities:\n", "entities:\n  - id: @4\n    name: Well\n"}},
		"a comment beside an edit":    {ours: []string{"[1, 0", "[2, 0"}, theirs: []string{"0, 0]", "0, 0]  # surveyed", "      mesh:", "      # roof\n      mesh:"}},
		"comments around the list":    {ours: []string{"90", "45 # ajar"}, theirs: []string{"# Village", "# Town\n", "Well\n", "Well\n# end\n"}},
		"the same change":             {[]string{"90", "45", "Well", "Pit"}, []string{"90", "45"}, []string{"90", "45", "Well", "Pit"}},
		"both add at the end": {
			[]string{"Well\n", "Well\n  - id: @5\n    name: A\n"},
			[]string{"Well\n", "Well\n\n  # new\n  - id: @6\n    name: B # bee\n"},
			[]string{"Well\n", "Well\n  - id: @5\n    name: A\n\n  # new\n  - id: @6\n    name: B # bee\n"},
		},
		"both add overrides": {
			[]string{source, source + "        overrides:\n" + override("light.range")},
			[]string{source, source + "        overrides:\n" + override("light.intensity")},
			[]string{source, source + "        overrides:\n" + override("light.range") + override("light.intensity")},
		},
	} {
		t.Run(name, func(t *testing.T) {
			if c.want == nil {
				c.want = slices.Concat(c.ours, c.theirs)
			}
			// Their line ends must not matter.
			theirs := strings.ReplaceAll(edited(village, c.theirs...), "\n", "\r\n")
			got, conflicts := merge(t, village, edited(village, c.ours...), theirs)
			if want := ids(edited(village, c.want...)); got != want || conflicts != 0 {
				t.Errorf("%d conflicts in\n%s\nwant\n%s", conflicts, got, want)
			}
		})
	}
}

func TestConflictsKeepOursAndCanGoEitherWay(t *testing.T) {
	const mesh = "      mesh:\n        primitive: cone\n"
	for name, c := range map[string]struct {
		ours, theirs []string
		fields       string
	}{
		"one field":             {[]string{"[1, 0, 0]", "[2, 0, 0]"}, []string{"[1, 0, 0]", "[1, 3, 0]"}, "transform.position"},
		"edit against default":  {[]string{"[1, 0, 0]", "[2, 0, 0]"}, []string{"[1, 0, 0]", "[0, 0, 0]"}, "transform.position"},
		"name":                  {[]string{"Well", "'no'"}, []string{"Well", "'null'"}, "name"},
		"scene name":            {[]string{"name: Village", "name: A"}, []string{"name: Village", "name: B"}, "name"},
		"unknown field":         {[]string{"90", "1"}, []string{"90", "2"}, "hinge.angle"},
		"unknown key":           {[]string{"Well\n", "Well\n    tag: a\n"}, []string{"Well\n", "Well\n    tag: b\n"}, "entity.tag"},
		"remove against edit":   {[]string{mesh, ""}, []string{"cone", "torus"}, "mesh"},
		"edit against remove":   {[]string{"cone", "torus"}, []string{mesh, ""}, "mesh"},
		"delete against edit":   {[]string{door, ""}, []string{"90", "2"}, "entity"},
		"edit against delete":   {[]string{"90", "2"}, []string{door, ""}, "entity"},
		"edit against subtree":  {[]string{"cone", "torus"}, []string{house + door, ""}, "entity"},
		"child against subtree": {[]string{"90", "2"}, []string{house + door, ""}, "entity entity"},
		"two parents":           {[]string{"parent: @1", "parent: @3"}, []string{"parent: @1", "parent: @4"}, "parent"},
		"cycle":                 {[]string{"Barn\n", "Barn\n    parent: @4\n"}, []string{"Well\n", "Well\n    parent: @3\n"}, "parent"},
		"cycle and transform":   {[]string{"Barn\n", "Barn\n    parent: @1\n"}, []string{"House\n", "House\n    parent: @3\n", "[1, 0, 0]", "[5, 0, 0]"}, "parent transform.position"},
		"child of the deleted":  {[]string{"  - id: @4\n    name: Well\n", ""}, []string{"Well\n", "Well\n  - id: @5\n    parent: @4\n  - id: @6\n    parent: @5\n"}, "entity"},
		"move into the deleted": {[]string{"  - id: @4\n    name: Well\n", ""}, []string{"parent: @1", "parent: @4"}, "parent entity"},
	} {
		t.Run(name, func(t *testing.T) {
			texts := map[Side]string{Ours: edited(village, c.ours...), Theirs: edited(village, c.theirs...)}
			merged, count := merge(t, village, texts[Ours], texts[Theirs])
			if s := open(t, merged); s.dump() != open(t, texts[Ours]).dump() || s.Unresolved() == nil {
				t.Errorf("ours is not in place, or no conflict is listed:\n%s", merged)
			}
			for side, text := range texts {
				s := open(t, merged)
				var fields []string
				for _, conflict := range Conflicts(s.World) {
					fields = append(fields, conflict.Field)
				}
				if strings.Join(fields, " ") != c.fields || len(fields) != count {
					t.Fatalf("%d conflicts in\n%s", count, merged)
				}
				if err := Resolve(directly{s.World}, s.World, Conflicts(s.World), side); err != nil {
					t.Fatal(err)
				}
				if got, want := s.dump(), open(t, text).dump(); got != want || strings.Contains(s.saved(), keyConflicts) {
					t.Errorf("choosing %s gives\n%s\nwant\n%s", side, s.saved(), text)
				}
			}
			// After a criss-cross, git gives such a result as the base of the two sides that decided it.
			if !strings.Contains(name, "cycle") && !strings.Contains(name, "the deleted") {
				texts[Base] = village // elsewhere, the disputed entity is as it is in ours
			}
			for a, ours := range texts {
				for b, theirs := range texts {
					if again, count := merge(t, merged, ours, theirs); (count == 0) != (a == b) {
						t.Errorf("%s and %s meet again with %d conflicts:\n%s", a, b, count, again)
					}
				}
			}
		})
	}
}

func TestAConflictHoldsAllThreeValues(t *testing.T) {
	ours := edited(village, "[1, 0, 0]", "[2, 0, 0]")
	got, _ := merge(t, village, ours, edited(village, "[1, 0, 0]", "[3, 0, 0]"))
	want := ids(edited(ours, "entities:", "conflicts:\n  - entity: @1\n    field: transform.position\n"+
		"    base: [1, 0, 0]\n    ours: [2, 0, 0]\n    theirs: [3, 0, 0]\nentities:"))
	if got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestMergeKeepsChildrenOfPrefabMembers(t *testing.T) {
	const member = "    parent: 11111111-2222-5333-8444-555555555555\n"
	theirs := village + "  - id: @5\n    name: Hay\n" + member
	got, conflicts := merge(t, village, edited(village, "90", "45"), theirs)
	if want := ids(edited(theirs, "90", "45")); got != want || conflicts != 0 {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestAChildOfADeletedPrefabsMemberIsAConflict(t *testing.T) {
	added := village + "  - id: @5\n    name: Hay\n    parent: 11111111-2222-5333-8444-555555555555\n"
	deleted := edited(village, "  - id: @3\n    name: Barn\n    components:\n      prefab:\n        source: barn.scene.yaml\n", "")
	for ours, theirs := range map[string]string{added: deleted, deleted: added} {
		merged, conflicts := merge(t, village, ours, theirs)
		if s := open(t, merged); conflicts != 1 || s.Parent(s.named("Hay")) != s.Root() {
			t.Errorf("%d conflicts in\n%s", conflicts, merged)
		}
	}
}

func TestDiff(t *testing.T) {
	const well = "  - id: @4\n    name: Well\n"
	changed := edited(village, "[1, 0, 0]", "[1.0, 0, 0]\n        scale: [2, 2, 2] # big", "Village\nentities:\n", "Town\nentities:\n"+well,
		door, "  - id: @5\n    name: Cart\n", "barn.scene.yaml\n"+well, "barn.scene.yaml\n      light:\n")
	differences, err := Diff(Source{"a", []byte(ids(village))}, Source{"b", []byte(ids(changed))}, testRegistry())
	if err != nil {
		t.Fatal(err)
	}
	var got strings.Builder
	for _, d := range differences {
		fmt.Fprintln(&got, d)
	}
	want := ids(`~ scene name: Village -> Town
~ Well (@4): moved to be the first of its siblings
~ House (@1) transform.scale: [1, 1, 1] -> [2, 2, 2]
+ Cart (@5): {id: @5, name: Cart}
+ Barn (@3) light: {}
- House/Door (@2): {id: @2, name: Door, parent: @1, components: {hinge: {angle: 90, speed: 1}}}
`)
	if got.String() != want {
		t.Errorf("got\n%swant\n%s", &got, want)
	}
}
