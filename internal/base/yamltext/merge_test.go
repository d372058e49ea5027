package yamltext

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/diorama-editor/diorama/internal/test/proptest"
)

type failer interface{ Fatal(...any) }

func open(t failer, text string) *File {
	f, err := Open("f", []byte(text), 1<<20)
	if err != nil {
		t.Fatal(err)
	}
	return f
}

func merged(t failer, base, ours, theirs string, rules MergeRules) (string, []Conflict) {
	data, conflicts := Merge(open(t, base), open(t, ours), open(t, theirs), rules)
	return string(data), conflicts
}

func TestMergeKeepsBothSidesChanges(t *testing.T) {
	for name, c := range map[string][4]string{
		"neighbouring lines": {"a: 1\nb: 1\n", "a: 2\nb: 1\n", "a: 1\nb: 2\n", "a: 2\nb: 2\n"},
		"our layout":         {"a: 1\n", "\ufeffa:   1 # one\r\nb: 2\r\n", "a: 3\nc: 4\n", "\ufeffa:   3 # one\r\nb: 2\r\nc: 4\r\n"},
		"their comment":      {"a: 1\nb: 1\n", "a: 2\nb: 1\n", "a: 1\n# why\nb: 1\n", "a: 2\n# why\nb: 1\n"},
		"both add a map":     {"", "m:\n  x: 1\n", "m:\n  z: 2\n", "m:\n  x: 1\n  z: 2\n"},
		"named items": {
			"items:\n  - {name: a}\n  - {name: b}\n", "items:\n  - {name: a, x: 1}\n  - {name: b}\n", "items:\n  - {name: a, z: 2}\n  - {name: c}\n",
			"items:\n  - {name: a, x: 1, z: 2}\n  - {name: c}\n",
		},
		"one number in two spellings": {"a: 1\n", "a: 2.0\n", "a: 2\n", "a: 2.0\n"},
	} {
		if got, conflicts := merged(t, c[0], c[1], c[2], MergeRules{}); got != c[3] || conflicts != nil {
			t.Errorf("%s: got %q with %d conflicts", name, got, len(conflicts))
		}
	}
}

func TestAConflictCanBeResolvedEitherWay(t *testing.T) {
	const base, ours, theirs = "items:\n  - {name: a, x: 1}\nt: {path: p, id: i}\n", "items:\n  - {name: a, x: 2}\nt: {path: q, id: i}\n", "items: []\nt: {path: p, id: j}\n"
	text, conflicts := merged(t, base, ours, theirs, MergeRules{})
	if problems := open(t, text).Unresolved(); len(conflicts) != 2 || !strings.HasPrefix(problems[0].Error(), "f:5:5: unresolved merge conflict in items.a") {
		t.Fatalf("%s has the problems %v", text, problems)
	}
	for want, side := range map[string]func(Conflict) *Node{
		ours: func(c Conflict) *Node { return c.Ours }, theirs: func(c Conflict) *Node { return c.Theirs }, base: func(c Conflict) *Node { return c.Base },
	} {
		f := open(t, text)
		for _, c := range f.Conflicts() {
			f = open(t, string(f.Rewrite(f.Resolve(c, side(c)))))
		}
		if f.Text != want {
			t.Errorf("got %q, want %q", f.Text, want)
		}
	}
}

func TestChangesThatAreInvalidTogetherConflict(t *testing.T) {
	check := func(data []byte) error {
		if f := open(t, string(data)).Root.Get("f"); f.Get("min").Text > f.Get("default").Text {
			return errors.New("below the minimum")
		}
		return nil
	}
	text, conflicts := merged(t, "f: {min: 0, default: 9}\n", "f: {min: 5, default: 9}\n", "f: {min: 0, default: 2}\ng: 1\n", MergeRules{Check: check})
	if len(conflicts) != 1 || conflicts[0].Field() != "f" || !strings.HasPrefix(text, "f: {min: 5, default: 9}\ng: 1\n") {
		t.Errorf("got %s", text)
	}
}

func TestACrissCrossMergeConflictsWhereTheSidesDecidedDifferently(t *testing.T) {
	virtualBase, _ := merged(t, "x: 0\n", "x: 1\n", "x: 2\n", MergeRules{})
	for ours := range 4 {
		for theirs := range 4 {
			text, conflicts := merged(t, virtualBase, fmt.Sprintf("x: %d\n", ours), fmt.Sprintf("x: %d\n", theirs), MergeRules{})
			if (conflicts != nil) != (ours != theirs) || !strings.HasPrefix(text, fmt.Sprint("x: ", ours)) {
				t.Errorf("%d with %d gives %s", ours, theirs, text)
			}
		}
	}
}

func TestNoChangeIsLostWithoutAConflict(t *testing.T) {
	paths := [][]string{{"a"}, {"b"}, {"m", "x"}, {"m", "y"}, {"m", "n", "z"}}
	proptest.Check(t, func(t *rapid.T) {
		edit := func(f *File) *File {
			for range rapid.IntRange(0, 4).Draw(t, "edits") {
				value := rapid.SampledFrom([]*Node{Word("1"), Word("2"), String("no"), String("a: #b"), Fragment("[1, 2]")}).Draw(t, "value")
				f = open(t, string(f.Rewrite(With(f.Root, value, rapid.SampledFrom(paths).Draw(t, "path")...))))
			}
			return f
		}
		base := edit(open(t, rapid.SampledFrom([]string{"", "# note", "{a: 0}", "a: &v 0\nb: *v\n", "m:\n    x: 0 # why\r\n"}).Draw(t, "start")))
		ours, theirs := edit(base), edit(base)
		data, conflicts := Merge(base, ours, theirs, MergeRules{})
		result, disputed := open(t, string(data)), 0
		for _, path := range paths {
			want, agreed := OneSided(At(base.Root, path...), At(ours.Root, path...), At(theirs.Root, path...))
			if !agreed {
				disputed++
			}
			if !Same(At(result.Root, path...), want) {
				t.Fatalf("%v is wrong in %s", path, data)
			}
		}
		if len(conflicts) != disputed || len(result.Conflicts()) != disputed {
			t.Fatalf("%d values are disputed in %s", disputed, data)
		}
	})
}

func TestWhatOtherProgramsWriteIsRead(t *testing.T) {
	for text, want := range map[string]string{
		"%YAML 1.2\n---\na: x\nb: 1\n":                 "x",
		"# note\n%YAML 1.2\r\n---\r\na: x\r\nb: 1\r\n": "x",
		`{"a": "\ud83d\ude00 \uD83D\uDE01", "b": 1}`:   "😀 😁",
		`{"a": "\\ud83d\\ude00\ud83d\ude00", "b": 1}`:  `\ud83d\ude00😀`,
		`{a: '\ud83d\ude00', b: 1, c: "\t"}`:           `\ud83d\ude00`,
	} {
		f := open(t, text)
		if got := f.Root.Get("a").Text; got != want {
			t.Errorf("%s reads as %q", text, got)
		}
		if got := string(f.Rewrite(With(f.Root, Word("7"), "b"))); got != strings.NewReplacer("b: 1", "b: 7", `"b": 1`, `"b": 7`).Replace(text) {
			t.Errorf("an edit gives %s", got)
		}
	}
}
