package console

import (
	"slices"
	"strings"
	"testing"
)

func TestLongLinesAreWrappedWhole(t *testing.T) {
	for text, want := range map[string][]string{
		"":                        {""},
		"just fits!":              {"just fits!"},
		"main.yaml is also open":  {"main.yaml", "is also", "open"},
		"models/größe/barrel.glb": {"models/grö", "ße/barrel.", "glb"},
		strings.Repeat("x", 500):  append(slices.Repeat([]string{"xxxxxxxxxx"}, maxRows-1), strings.Repeat("x", 390)),
	} {
		p := Panel{lines: []line{{text: text}}, shown: []int{0}}
		p.wrap(10)
		var got []string
		for i, row := range p.rows {
			if got = append(got, row.text); row.continued != (i > 0) {
				t.Errorf("row %d of %q: continued is %v", i, text, row.continued)
			}
		}
		if !slices.Equal(got, want) {
			t.Errorf("%q is wrapped as %q, want %q", text, got, want)
		}
	}
}
