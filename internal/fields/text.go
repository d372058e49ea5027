package fields

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/google/uuid"

	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/internal/base/yamltext"
)

var kindForms = map[engine.Kind]string{
	engine.KindBool:   "true or false",
	engine.KindInt:    "a whole number",
	engine.KindFloat:  "a number",
	engine.KindVec2:   "two numbers, as in [1, 2]",
	engine.KindVec3:   "three numbers, as in [1, 2, 3]",
	engine.KindColor:  `a colour in quotes, as in "#cc331a"`,
	engine.KindString: "text",
	engine.KindAsset:  "a path, or {path: ..., id: ...}",
	engine.KindEntity: "an entity's id (a UUID)",
	engine.KindList:   "a list",
	engine.KindStruct: "a mapping",
}

// Expected is the *yamltext.Error for a node that is no value of the field.
func Expected(f *engine.Field, n *yamltext.Node) error {
	form := kindForms[f.Kind]
	if f.Kind == engine.KindEnum {
		form = "one of " + strings.Join(f.Options, ", ")
	}
	return &yamltext.Error{Offset: n.Start, Message: fmt.Sprintf("expected %s, found %s", form, yamltext.Describe(n))}
}

// Read reads a scalar or a vector into v, whose Kind is the field's. It leaves the field's
// range unchecked. Its error is a *yamltext.Error.
func Read(v *engine.Value, f *engine.Field, n *yamltext.Node) error {
	if Elements(f.Kind) > 0 {
		return readVector(v, f, n)
	}
	if n.Kind != yamltext.Scalar || !readScalar(v, f, n) {
		return Expected(f, n)
	}
	return nil
}

func readScalar(v *engine.Value, f *engine.Field, n *yamltext.Node) (ok bool) {
	switch f.Kind {
	case engine.KindBool:
		b, ok := n.Bool()
		*v = engine.BoolValue(b)
		return ok
	case engine.KindInt, engine.KindFloat:
		v.Num[0], ok = n.Number()
	case engine.KindColor:
		// A short number such as 255 is more likely a mistake than a colour.
		c, err := engine.ParseColor(n.Text)
		*v, ok = engine.ColorValue(c), err == nil && (len(n.Text) >= len("rrggbb") || strings.HasPrefix(n.Text, "#"))
	case engine.KindEnum:
		i := slices.Index(f.Options, n.Text)
		if i < 0 {
			i = slices.IndexFunc(f.Options, func(option string) bool { return strings.EqualFold(option, n.Text) })
		}
		if i >= 0 {
			v.Text, ok = f.Options[i], true
		}
	case engine.KindEntity:
		v.ID, ok = ReadID(n)
	case engine.KindString:
		// A copy, or the world would keep the whole file in memory.
		v.Text, ok = strings.Clone(n.Text), true
	}
	return ok
}

// ReadID gives uuid.Nil for an empty value.
func ReadID(n *yamltext.Node) (uuid.UUID, bool) {
	if n.IsNull() || n.Kind == yamltext.Scalar && n.Text == "" {
		return uuid.Nil, true
	}
	id, err := uuid.Parse(n.Text)
	return id, err == nil
}

func readVector(v *engine.Value, f *engine.Field, n *yamltext.Node) error {
	if n.Kind != yamltext.Seq || n.Len() != Elements(f.Kind) {
		return Expected(f, n)
	}
	for i, item := 0, n.First; item != nil; i, item = i+1, item.Next {
		var ok bool
		if v.Num[i], ok = item.Number(); !ok {
			return &yamltext.Error{Offset: item.Start, Message: "expected a number, found " + yamltext.Describe(item)}
		}
	}
	return nil
}

// Node spells a switch, a number, a vector, a colour, a choice or a text.
func Node(v engine.Value) *yamltext.Node {
	switch v.Kind {
	case engine.KindBool:
		return yamltext.Word(strconv.FormatBool(v.Bool()))
	case engine.KindInt:
		return yamltext.Word(strconv.FormatInt(v.Int(), 10))
	case engine.KindFloat:
		return yamltext.Float(v.Float())
	case engine.KindVec2, engine.KindVec3:
		out := yamltext.NewSeq(true)
		for _, x := range v.Num[:Elements(v.Kind)] {
			out.Add("", yamltext.Float(x))
		}
		return out.Node
	case engine.KindColor:
		return yamltext.String(v.Color().String())
	}
	return yamltext.String(v.Text)
}
