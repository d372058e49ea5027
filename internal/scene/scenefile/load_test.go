package scenefile

import (
	"errors"
	"fmt"
	"io/fs"
	"strings"
	"testing"

	"github.com/google/uuid"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/internal/base/yamltext"
)

const pair = `diorama: 1
entities:
  - id: @1
    name: A
    components:
      transform:
        position: [1, 2, 3]
      light:
        color: "#ff0000"
        shadows: false
  - id: @2
    name: B
    parent: @1
    components:
      transform:
        position: [1, 2, 3]
`

// spellings all hold the data of pair.
var spellings = map[string]string{
	"plain":                    pair,
	"no final break":           strings.TrimSuffix(pair, "\n"),
	"trailing spaces":          strings.ReplaceAll(pair, "\n", " \t\n"),
	"document marks":           "--- # scene\n" + pair + "...\n",
	"empty document":           pair + "---\n",
	"unindented list":          strings.ReplaceAll(pair, "\n  ", "\n"),
	"indented top":             " " + strings.ReplaceAll(pair, "\n", "\n "),
	"other numbers":            edited(pair, "[1, 2, 3]", "[1.0, +2, 0x3]", "false", "no\n        type: Point", "#ff0000", "#F00"),
	"tags and blocks":          edited(pair, "name: A", "name: !!str A", "name: B", "name: >-\n      B", "[1, 2, 3]", "\n        - 1\n        - 2\n        - 3"),
	"anchors":                  edited(pair, "id: @1", "id: &a @1", "parent: @1", "parent: *a", "transform:", "transform: &t", "transform:\n        position: [1, 2, 3]", "transform:\n        <<: *t"),
	"a serializer's own tags":  "--- !Scene\n" + edited(pair, "entities:", "entities: !List", "- id: @1", "- !Entity\n    id: @1", "transform:", "transform: !Transform", "[1, 2, 3]", "!Vec3 [1, 2, 3]"),
	"anchored list":            edited(pair, "entities:", "entities: &all"),
	"a quote over a dash line": edited(pair, "name: A", "name: A\n    x: \"\n  - id: no\""),
	"child first, keys reversed": `entities:
-
  components: {transform: {position: [1, 2, 3]}}
  parent: "@1"
  name: 'B'
  id: @2
- {components: {light: {shadows: off, color: '#ff0000'},
   transform: {position: [1, 2, 3,]}}, name: A, id: @1}
diorama: 1
`,
	"JSON": `{
	"diorama": 1,
	"entities": [
		{"id": "@1", "name": "A", "components": {"transform": {"position": [1,2,3]}, "light": {"color":"#ff0000", "shadows":false}}},
		{"id": "@2", "name": "B", "parent": "@1", "components": {"transform": {"position": [1,2,3]}}}
	]
}`,
}

func TestEverySpellingLoadsTheSameAndSavesUnchanged(t *testing.T) {
	want := open(t, pair).dump()
	for name, text := range spellings {
		t.Run(name, func(t *testing.T) {
			s := open(t, text)
			s.wantText(text)
			s.set("A", "light.color", `"#00ff00"`)
			before, after := strings.Split(ids(text), "\n"), strings.Split(s.saved(), "\n")
			differing := len(after) - len(before)
			for i := range min(len(before), len(after)) {
				if before[i] != after[i] {
					differing++
				}
			}
			if differing != 1 {
				t.Errorf("one edit gave\n%s", s.saved())
			}
			s = open(t, text)
			if s.Unknowns.Remove(s.named("A")); s.dump() != want {
				t.Errorf("got\n%s\nwant\n%s", s.dump(), want)
			}
		})
	}
}

func TestSiblingsKeepTheFilesOrderAroundTheirParent(t *testing.T) {
	s := open(t, "diorama: 1\nentities:\n- {name: a, parent: @1}\n- {name: b, parent: @1}\n- {name: P, id: @1}\n- {name: c, parent: @1}\n- name: Q\n")
	got := ""
	for e := range s.Descendants(s.Root()) {
		got += s.Name(e)
	}
	if got != "PabcQ" || s.Last() != s.named("Q") {
		t.Errorf("the order is %s", got)
	}
}

func openError(text string) error {
	_, err := Open("s", []byte(ids(text)), engine.NewWorld(testRegistry()), Options{})
	return err
}

func TestBadInputNamesPlaceAndCause(t *testing.T) {
	bomb := "a0: &a0 [x, x, x, x, x, x, x, x, x, x]\n"
	for i := 1; i < 30; i++ {
		bomb += fmt.Sprintf("a%d: &a%d [%s]\n", i, i, strings.Repeat(fmt.Sprintf("*a%d, ", i-1), 10))
	}
	keys := ""
	for i := range maxUnknown + 1 {
		keys += fmt.Sprintf("k%d: 0\n", i)
	}
	for _, c := range []struct{ old, new, want string }{
		{pair, "", "1:1: the file is empty"},
		{pair, "\x89PNG\r\n", "1:1: invalid leading UTF-8"},
		{pair, "- a\n", "1:1: this is not a Diorama scene"},
		{pair, "diorama: 1\nentities: {a: 1}", "2:11: entities: expected a list"},
		{pair, pair + "---\ndiorama: 1\n", "17:1: a second YAML document"},
		{pair, pair + "entities: []\n", `17:1: duplicate key "entities"`},
		{pair, pair + keys, "1017:1: this is beyond the limit of 1000 unknown keys"},
		{pair, pair + bomb, "aliases expand to more than the limit"},
		{pair, pair + "a: &a [*a]\n", "17:8: the alias *a is inside its own anchor"},
		{pair, "diorama: 2\nentities: [}", "1:10: the scene has format version 2, which is newer"},
		{"diorama: 1", "diorama: 2", "1:10: the scene has format version 2, which is newer"},
		{"diorama: 1", "diorama: one", "1:10: diorama: expected a format version"},
		{"2, 3]", "2, 3", "7:19: this bracket is not closed"},
		{"2, 3]", "2]", "7:19: transform.position: expected three numbers, as in [1, 2, 3], found a list of 2"},
		{"2, 3]", "two, 3]", `7:23: transform.position: expected a number, found "two"`},
		{"2, 3]", ".nan, 3]", "7:19: transform.position: NaN is not a finite number"},
		{"2, 3]", "1e999, 3]", "7:23: transform.position: expected a number"},
		{"[1, 2, 3]", strings.Repeat("[", 100) + strings.Repeat("]", 100), "values are nested more than 64 deep"},
		{"[1, 2, 3]", strings.Repeat("[", 100000), "values are nested more than 64 deep"},
		{"[1, 2, 3]", "*there", "7:19: unknown anchor 'there'"},
		{`"#ff0000"`, "#ff0000", "9:15: light.color: YAML reads a # as the start of a comment"},
		{`"#ff0000"`, "255", "9:16: light.color: expected a colour"},
		{`"#ff0000"`, `"#ff0000`, "9:16: this quote is never closed"},
		{"shadows: false", "type: laser", `10:15: light.type: expected one of directional, point, spot, found "laser"`},
		{"shadows: false", `shadows: "false"`, "10:18: light.shadows: expected true or false, found the quoted text"},
		{"shadows: false", "color: red", `10:9: duplicate key "color"`},
		{"light:", "crate: {mass: 1, weight: 2}\n      light:", "8:15: crate.weight: mass and weight are two names"},
		{"    name: B", "\tname: B", "12:1: this line is indented with a tab"},
		{"    name: B", "   name: B", "12:4: did not find expected '-' indicator; check this line's indentation"},
		{"diorama: 1", "diorama:\u00a01", "1:9: a no-break space"},
		{"    name: B", "    \u00a0\u00a0name: B", "12:5: a no-break space"},
		{"diorama: 1", "```yaml\ndiorama: 1", "1:1: this is a Markdown code fence"},
		{"name: B", "name: a: b", "12:12: mapping values are not allowed"},
		{"name: B", "name: 宝\xe9", "invalid trailing UTF-8"},
		{"name: B", "name: [B]", "12:11: name: expected text"},
		{"id: @2", "id: @1", `11:9: duplicate id @1, which "A" has too`},
		{"id: @2", "id: 2", "11:9: id: expected a UUID"},
		{"parent: @1", "parent: A", "13:13: parent: expected the parent's id"},
		{"parent: @1", "parent: @3", "13:13: missing parent: no entity has the id @3"},
		{"parent: @1", "parent: @2", `13:13: parent cycle: "B" is inside "B"`},
		{"name: A", "name: A\n    parent: @2", `5:13: parent cycle: "A" is inside "B" is inside "A"`},
		{"    name: B\n", "<<<<<<< HEAD\n    name: B\n=======\n    name: C\n>>>>>>> other\n", "12:1: unresolved merge conflict"},
	} {
		err := openError(edited(pair, c.old, c.new))
		if problems := (Problems{}); !errors.As(err, &problems) || !strings.Contains(err.Error(), ids(c.want)) {
			t.Errorf("%.40q: got %v, want %s", c.new, err, c.want)
		}
	}
}

func TestLimitsAreRefusedWithoutParsing(t *testing.T) {
	for want, text := range map[string]string{
		"limit of 5000000 entities": "diorama: 1\nentities:\n" + strings.Repeat("-\n", MaxEntities+1),
		"a scene above 32 MiB":      "{diorama: 1, entities: [" + strings.Repeat(" ", yamltext.MaxSize) + "]}",
		"8000000 values":            "{diorama: 1, x: [" + strings.Repeat("1,", 8_000_000) + "]}",
	} {
		if err := openError(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestAnAliasLateInALongFileLoads(t *testing.T) {
	text := "diorama: 1\nentities:\n- name: &n first\n" + strings.Repeat("- name: filler\n", 3*batchSize) + "- name: *n\n- name: last\n"
	if s := open(t, text); s.Len() != 3*batchSize+3 || s.Name(s.PrevSibling(s.named("last"))) != "first" {
		t.Errorf("%d entities", s.Len())
	}
}

func TestMigrationsRewriteOnlyWhatChanges(t *testing.T) {
	toVersion2 := migration{entity: func(item *node) *node {
		return yamltext.With(yamltext.With(item, item.Get("title"), keyName), nil, "title")
	}}
	toVersion3 := migration{scene: func(root *node) *node { return yamltext.With(root, yamltext.String("Old"), keyName) }}
	l := loader{migrations: []migration{toVersion2, toVersion3}}
	w := engine.NewWorld(testRegistry())
	f, err := l.open("s", []byte(ids("diorama: 1 # v\nname: x\nentities:\n  # one\n  - id: @1\n    title: A\n")), w)
	if err != nil {
		t.Fatal(err)
	}
	if got, _ := f.Bytes(); string(got) != ids("diorama: 3 # v\nname: Old\nentities:\n  # one\n  - id: @1\n    name: A\n") || w.Name(w.FirstChild(w.Root())) != "A" {
		t.Errorf("got\n%s", got)
	}
}

func TestCheckFollowsReferences(t *testing.T) {
	text := pair + "      crate: {owner: @7, lable: x}\n      model: {asset: gone.glb}\n      material: {texture: 'a\\b.png'}\n" +
		"conflicts:\n- {entity: @2, field: name, ours: B, theirs: C}\n"
	report := Check(Source{"s", []byte(ids(text))}, engine.NewWorld(testRegistry()), Checks{
		Asset: func(_ *engine.Field, ref assets.Ref) (string, error) {
			if ref.Path == "gone.glb" {
				return "", fs.ErrNotExist
			}
			return "backslashes", nil
		},
	})
	got := fmt.Sprintln([]Problem(report.Problems), []Problem(report.Warnings))
	for _, want := range []string{
		"[s:17:22: crate.owner: no entity has the id", "s:18:22: model.asset: file does not exist", `s:21:3: unresolved merge conflict in name of "B"`,
		`] [s:17:60: unknown field "lable" is kept as it is; did you mean label?`, "s:19:27: material.texture: backslashes]",
	} {
		if !strings.Contains(got, want) {
			t.Errorf("the report lacks %s:\n%s", want, got)
		}
	}
}

func TestAChildOfALostOrEnclosedMemberOpensButFailsCheck(t *testing.T) {
	const member = "11111111-2222-5333-8444-555555555555"
	text := ids("diorama: 1\nentities:\n- {id: @1, name: Child, parent: " + member + "}\n- {id: @2, parent: @1, components: {prefab: {}}}\n")
	for want, supplied := range map[string]bool{"3:67: missing parent": false, "3:67: parent cycle": true} {
		expand := func(w *engine.World) {
			if instance := w.Prefabs.Entities()[0]; supplied {
				e, _ := w.Spawn(uuid.MustParse(member), "Member", instance)
				w.Members.Set(e, engine.Member{Instance: w.ID(instance)})
			}
		}
		w := engine.NewWorld(testRegistry())
		f, err := Open("s", []byte(text), w, Options{Expand: func() { expand(w) }})
		if err != nil || len(f.Warnings()) != 1 {
			t.Fatal(err)
		}
		w.SetName(w.FirstChild(w.Root()), "Renamed")
		if saved, _ := f.Bytes(); string(saved) != edited(text, "Child", "Renamed") {
			t.Errorf("saved as\n%s", saved)
		}
		w = engine.NewWorld(testRegistry())
		report := Check(Source{"s", []byte(text)}, w, Checks{Expand: func() []Finding { expand(w); return nil }})
		if len(report.Problems) != 1 || !strings.Contains(report.Problems.Error(), want) {
			t.Errorf("got %v, want %s", []Problem(report.Problems), want)
		}
	}
}
