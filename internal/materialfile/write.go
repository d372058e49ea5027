package materialfile

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"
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

// Update returns the text of a file changed to mean f. Only the lines of fields that differ
// change, so comments, order and line ends stay.
func Update(name string, data []byte, f File) ([]byte, error) {
	current, _, err := Parse(name, data)
	if err != nil {
		return nil, err
	}
	for _, field := range f.Fields() {
		if old, _ := current.Field(field.Key); old.String() == field.String() {
			continue
		}
		if err := mustField(&current, field.Key).Parse(field.String()); err != nil {
			return nil, err
		}
		patched := patchLine(data, field)
		if got, _, err := Parse(name, patched); err != nil || got != current {
			// Flow style or anchors: the text has to be written anew.
			if patched, err = rewrite(data, field); err != nil {
				return nil, fmt.Errorf("%s: %w", name, err)
			}
		}
		data = patched
	}
	return data, nil
}

func mustField(f *File, key string) Field {
	field, _ := f.Field(key)
	return field
}

// patchLine replaces the lines of one key in a block mapping, or adds a line.
func patchLine(data []byte, field Field) []byte {
	root, err := parseRoot(data)
	if err != nil || len(root.Content) == 0 {
		return nil
	}
	newline := "\n"
	if bytes.Contains(data, []byte("\r\n")) {
		newline = "\r\n"
	}
	text, hasBOM := strings.CutPrefix(string(data), "\ufeff")
	lines := strings.Split(text, newline)
	line := strings.Repeat(" ", root.Content[0].Column-1) + field.Key + ": " + field.String()
	from := lastLine(root)
	to := from
	for pair := range slices.Chunk(root.Content, 2) {
		if pair[0].Value == field.Key {
			from, to = pair[0].Line-1, lastLine(pair[1])
			if comment := pair[0].LineComment + pair[1].LineComment; comment != "" && from < len(lines) {
				before, _, _ := strings.Cut(lines[from], comment)
				line += " " + strings.TrimPrefix(before[len(strings.TrimRight(before, " \t")):], " ") + comment
			}
		}
	}
	if from > to || to > len(lines) {
		return nil
	}
	text = strings.Join(slices.Replace(lines, from, to, line), newline)
	if hasBOM {
		text = "\ufeff" + text
	}
	return []byte(text)
}

func lastLine(n *yaml.Node) int {
	if len(n.Content) == 0 {
		return n.Line
	}
	return lastLine(n.Content[len(n.Content)-1])
}

// rewrite writes the file in block style with its aliases expanded and one field changed.
func rewrite(data []byte, field Field) ([]byte, error) {
	root, err := parseRoot(data)
	if err != nil {
		return nil, err
	}
	var values map[string]any
	var value any
	if err := root.Decode(&values); err != nil {
		return nil, err
	}
	if err := yaml.Unmarshal([]byte(field.String()), &value); err != nil {
		return nil, err
	}
	values[field.Key] = value
	return yaml.Marshal(values)
}
