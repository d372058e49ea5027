package materialfile

import (
	"fmt"
	"slices"
	"strings"

	"github.com/diorama-editor/diorama/internal/base/yamltext"
)

// Format returns the text of a new file, which leaves out the defaults.
func Format(f File) []byte {
	out := fmt.Appendf(nil, "diorama: %d\n", version)
	defaults := Default()
	for _, field := range f.Fields() {
		if usual, _ := defaults.Field(field.Key); field.String() != usual.String() {
			out = fmt.Appendf(out, "%s: %s\n", field.Key, field)
		}
	}
	return out
}

// Update returns the text of a file changed to mean f. Only the values of fields that differ
// change, so comments, order and line ends stay.
func Update(name string, data []byte, f File) ([]byte, error) {
	current, _, err := Parse(name, data)
	if err != nil {
		return nil, err
	}
	changed := slices.DeleteFunc(f.Fields(), func(field Field) bool {
		old, _ := current.Field(field.Key)
		return old.String() == field.String()
	})
	if len(changed) == 0 {
		return data, nil
	}
	patched, err := patch(data, changed)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	if got, _, err := Parse(name, patched); err != nil {
		return nil, err
	} else if got != f {
		return nil, fmt.Errorf("%s is spelled in a way that cannot be edited; write each field on a line of its own", name)
	}
	return patched, nil
}

func patch(data []byte, changed []Field) ([]byte, error) {
	text, encoding, err := yamltext.Decode(data)
	if err != nil {
		return nil, err
	}
	doc, err := yamltext.Parse(text, yamltext.TextStart(text), len(text))
	if err != nil {
		return nil, err
	}
	want := yamltext.NewMap(false).Replacing(doc.Root)
	for entry := range doc.Root.Children() {
		if i := slices.IndexFunc(changed, func(field Field) bool { return field.Key == entry.Key }); i >= 0 {
			want.Add(entry.Key, yamltext.Fragment(changed[i].String()))
		} else {
			want.Add(entry.Key, entry)
		}
	}
	for _, field := range changed {
		if doc.Root.Get(field.Key) == nil {
			want.Add(field.Key, yamltext.Fragment(field.String()))
		}
	}

	p := yamltext.Patcher{Source: text, Style: yamltext.DefaultStyle}
	if strings.Contains(text, "\r\n") {
		p.Style.EOL = "\r\n"
	}
	p.Patch(nil, doc.Root, want.Node)
	p.Sort()
	p.ExpandAliases(doc.Aliases, func(int) bool { return false })
	var out []byte
	p.Apply(0, len(text), func(run string) { out = append(out, encoding.Encode(run)...) })
	return out, nil
}
