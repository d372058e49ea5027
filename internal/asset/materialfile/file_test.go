package materialfile

import (
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/diorama-editor/diorama/internal/test/proptest"
)

var spellings = []string{
	"diorama: 1\ncolor: \"#cc331a\"\nroughness: 0.25   # worn\ntexture: art/a.png\n",
	"\ufeff---\r\n# brick\r\ncolor: 'CC331A'\r\ntexture:\r\n    path: art/a.png\r\nroughness: 2.5e-1",
	"{texture: {path: art/a.png}, roughness: .25, color: \"#cc331aff\"}",
	"name: &r 0.25\nroughness: *r\ncolor: cc331a\n<<: {texture: art/a.png}\nnormal_map: ~\n",
}

func TestEverySpellingReadsTheSameAndCanBeEdited(t *testing.T) {
	want := Default()
	want.Color, want.Roughness, want.Texture = Color{0xcc, 0x33, 0x1a, 0xff}, 0.25, Ref{Path: "art/a.png"}
	proptest.Check(t, func(t *rapid.T) {
		text := []byte(rapid.SampledFrom(spellings).Draw(t, "text"))
		if got, warnings, err := Parse("m", text); got != want || warnings != nil {
			t.Fatalf("read %+v, %q, %v", got, warnings, err)
		}
		edited := want
		edited.Texture = Ref{rapid.String().Draw(t, "path"), [16]byte{rapid.Byte().Draw(t, "id")}}
		edited.Roughness, edited.Tiling[1] = rapid.Float64Range(0, 1).Draw(t, "roughness"), rapid.Float64Range(-9, 9).Draw(t, "tiling")
		updated, err := Update("m", text, edited)
		for _, text := range [][]byte{updated, Format(edited)} {
			if got, _, _ := Parse("m", text); got != edited {
				t.Fatalf("%q (%v) reads as %+v", text, err, got)
			}
		}
	})
}

func TestAnEditChangesOneLine(t *testing.T) {
	for i, want := range []string{
		strings.Replace(spellings[0], "0.25", "0.5", 1), strings.Replace(spellings[1], "2.5e-1", "0.5", 1),
		strings.Replace(spellings[2], ".25", "0.5", 1), strings.Replace(spellings[3], "*r", "0.5", 1),
	} {
		f, _, _ := Parse("m", []byte(spellings[i]))
		f.Roughness = 0.5
		if got, err := Update("m", []byte(spellings[i]), f); string(got) != want {
			t.Errorf("got %q, %v", got, err)
		}
	}
}

func TestErrorsNameThePlace(t *testing.T) {
	for text, want := range map[string]string{
		"":                                "m:1:1: the file is empty",
		"- a":                             "m:1:1: expected",
		"unlit: true\ncolor: #fff":        "m:2:7: color has no value; a colour needs quotes",
		"roughness: .nan":                 "m:1:12: roughness must be a number from 0 to 1",
		"alpha: glass":                    "m:1:8: alpha must be one of",
		"diorama: 2":                      "m:1:10: the file has format version 2, which is newer",
		`diorama: "1"`:                    "m:1:10: diorama: expected a format version such as 1, found the quoted text",
		"diorama:\u00a01\nroughness: 1\n": "m:1:9: a no-break space",
		"diorama: 1\nroughness:\u00a01\n": "a no-break space",
		"```yaml\ndiorama: 1\n```\n":      "m:1:1: this is a Markdown code fence",
		"diorama: 1\n\troughness: 1\n":    "indented with a tab",
		`roughness: "0.5"`:                "not the quoted text",
		"unlit: true\n<<<<<<< HEAD":       "m:2:1: unresolved merge conflict",
		"unlit: true\nunlit: false":       "m:2:1: duplicate key",
		"unlit: true\ntiling: [1, 2":      "m:2:9: this bracket is not closed",
	} {
		if _, _, err := Parse("m", []byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %v, want %s", text, err, want)
		}
	}
	if _, warnings, _ := Parse("m", []byte("colour: red")); len(warnings) != 1 {
		t.Errorf("an unknown field gives %q", warnings)
	}
}

func FuzzUpdate(f *testing.F) {
	for _, text := range spellings {
		f.Add([]byte(text))
	}
	f.Fuzz(func(t *testing.T, text []byte) {
		want, _, err := Parse("m", text)
		if err != nil {
			return
		}
		want.Roughness, want.Texture = 0.125, Ref{Path: "b c.png"}
		if updated, err := Update("m", text, want); err == nil {
			if got, _, err := Parse("m", updated); got != want {
				t.Fatalf("%q reads as %+v, %v", updated, got, err)
			}
		}
	})
}
