package materialfile

import (
	"fmt"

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
	file, _ := Open(name, data) // Parse has opened it
	want := file.Root
	for _, field := range f.Fields() {
		if old, _ := current.Field(field.Key); old.String() != field.String() {
			want = yamltext.With(want, yamltext.Fragment(field.String()), field.Key)
		}
	}
	updated := file.Rewrite(want)
	if _, _, err := Parse(name, updated); err != nil {
		return nil, err
	}
	return updated, nil
}
