package materialfile

import (
	"encoding/hex"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/google/uuid"

	"github.com/diorama-editor/diorama/internal/base/yamltext"
)

// Parse sets the field from text as a person types it: YAML, but literal for a colour or a path.
func (f Field) Parse(text string) error {
	node := yamltext.String(text)
	_, isColor := f.Value.(*Color)
	_, isRef := f.Value.(*Ref)
	if !isColor && !isRef || strings.IndexAny(text, `"'{`) == 0 {
		document, err := yamltext.Parse(text, 0, len(text))
		if err != nil || document.Root.Start == document.Root.End {
			return fmt.Errorf("%s: %q is not a value", f.Key, text)
		}
		node = document.Root
	}
	return f.decode(node)
}

func (f Field) decode(node *yamltext.Node) error {
	if node.IsNull() {
		if _, ok := f.Value.(*Color); ok && node.Text == "" {
			return fmt.Errorf(`%s has no value; a colour needs quotes, as in "#cc331a"`, f.Key)
		}
		return nil
	}
	inRange := func(v float64) bool { return f.Min <= v && v <= f.Max }
	expected := ""
	switch value := f.Value.(type) {
	case *Color:
		if !value.parse(node.Text) {
			expected = `a colour such as "#cc331a"`
		}
	case *float64:
		if node.Decode(value) != nil || !inRange(*value) {
			expected = fmt.Sprintf("a number from %s to %s", number(f.Min), number(f.Max))
		}
	case *[2]float64:
		if node.Decode(value) != nil || !inRange(value[0]) || !inRange(value[1]) {
			expected = "two numbers, such as [2, 2]"
		}
	case *bool:
		if node.Decode(value) != nil {
			expected = "true or false"
		}
	case *string:
		if *value = strings.ToLower(node.Text); !slices.Contains(f.Options, *value) {
			expected = "one of " + strings.Join(f.Options, ", ")
		}
	case *Ref:
		if value.decode(node) != nil {
			expected = "an image's path, or {path: ..., id: ...}"
		}
	}
	if expected != "" {
		return fmt.Errorf("%s must be %s, not %s", f.Key, expected, yamltext.Describe(node))
	}
	return nil
}

func (c *Color) parse(text string) bool {
	digits := strings.TrimPrefix(text, "#")
	if len(digits) == 3 || len(digits) == 4 {
		long := ""
		for _, digit := range digits {
			long += string(digit) + string(digit)
		}
		digits = long
	}
	if len(digits) == 6 {
		digits += "ff"
	}
	channels, err := hex.DecodeString(digits)
	if err != nil || len(channels) != len(c) {
		return false
	}
	*c = Color(channels)
	return true
}

func (r *Ref) decode(node *yamltext.Node) error {
	*r = Ref{}
	switch node.Kind {
	case yamltext.Scalar:
		r.Path = node.Text
		return nil
	case yamltext.Map:
		return node.Decode(r)
	}
	return errors.New("not a reference")
}

func number(v float64) string { return strconv.FormatFloat(v, 'f', -1, 64) }

// String returns the field's value as one line of YAML.
func (f Field) String() string {
	switch value := f.Value.(type) {
	case *Color:
		if value[3] == 0xff {
			return fmt.Sprintf(`"#%x"`, value[:3])
		}
		return fmt.Sprintf(`"#%x"`, value[:])
	case *float64:
		return number(*value)
	case *[2]float64:
		return fmt.Sprintf("[%s, %s]", number(value[0]), number(value[1]))
	case *bool:
		return strconv.FormatBool(*value)
	case *Ref:
		if value.ID == uuid.Nil {
			return quote(value.Path)
		}
		return fmt.Sprintf("{path: %s, id: %s}", quote(value.Path), value.ID)
	}
	return *f.Value.(*string)
}

var plainPath = regexp.MustCompile(`^[A-Za-z_][\w./-]*\.[A-Za-z]+$`)

func quote(path string) string {
	if plainPath.MatchString(path) {
		return path
	}
	return strconv.Quote(path)
}
