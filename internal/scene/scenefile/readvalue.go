package scenefile

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/google/uuid"

	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/internal/base/suggest"
	"github.com/diorama-editor/diorama/internal/base/yamltext"
)

type node = yamltext.Node

// ParseValue reads YAML as a value that the field can hold.
func ParseValue(f *engine.Field, text string) (engine.Value, error) {
	doc, err := yamltext.Parse(text, 0, len(text))
	if err != nil {
		return engine.Value{}, err
	}
	if doc.Root.IsNull() && f.Kind <= engine.KindColor {
		return engine.Value{}, expected(f, doc.Root)
	}
	return ReadValue(f, text, doc.Root)
}

// ReadValue reads a node of the text src as a value that the field can hold. Its error is a *yamltext.Error.
func ReadValue(f *engine.Field, src string, n *yamltext.Node) (engine.Value, error) {
	var v engine.Value
	err := (&valueReader{src: src}).read(&v, f, n)
	return v, err
}

// reference is an asset, an entity or another thing that a file names.
type reference struct {
	offset int
	field  *engine.Field
	value  engine.Value
}

type valueReader struct {
	src string
	// When thorough, it also collects what only `check` needs.
	thorough   bool
	references []reference
	warnings   Faults
}

func faultAt(n *node, format string, args ...any) error {
	return &yamltext.Error{Offset: n.Start, Message: fmt.Sprintf(format, args...)}
}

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

func expected(f *engine.Field, n *node) error {
	form := kindForms[f.Kind]
	if f.Kind == engine.KindEnum {
		form = "one of " + strings.Join(f.Options, ", ")
	}
	return faultAt(n, "expected %s, found %s", form, yamltext.Describe(n))
}

func (r *valueReader) read(v *engine.Value, f *engine.Field, n *node) error {
	if n.IsNull() {
		*v = nullValue(f)
		if f.Kind == engine.KindColor && hashStartsComment(r.src, n) {
			return faultAt(n, "YAML reads a # as the start of a comment; put the colour in quotes")
		}
		if f.Valid != nil && f.Valid(*v) != nil {
			*v = f.Default
		}
		return nil
	}
	*v = engine.Value{Kind: f.Kind}
	switch f.Kind {
	case engine.KindList:
		if err := r.list(v, f, n); err != nil || f.Valid == nil {
			return err
		}
	case engine.KindStruct:
		return r.members(v, f, n)
	case engine.KindVec2, engine.KindVec3:
		if err := readVector(v, f, n); err != nil {
			return err
		}
	case engine.KindAsset:
		if err := r.asset(v, f, n); err != nil {
			return err
		}
	case engine.KindYAML:
		v.Text = yamltext.Inline(n)
	default:
		if n.Kind != yamltext.Scalar || !readScalar(v, f, n) {
			return expected(f, n)
		}
	}
	if err := f.Check(*v); err != nil {
		return faultAt(n, "%v", err)
	}
	if r.thorough && (f.Kind == engine.KindAsset || f.Kind == engine.KindEntity || f.Hint != "") {
		r.references = append(r.references, reference{n.Start, f, *v})
	}
	return nil
}

// nullValue is empty where a kind has an empty value, and else the default.
func nullValue(f *engine.Field) engine.Value {
	switch f.Kind {
	case engine.KindString, engine.KindAsset, engine.KindEntity, engine.KindList, engine.KindYAML:
		return engine.Value{Kind: f.Kind}
	}
	return f.Default
}

func hashStartsComment(src string, n *node) bool {
	if n.Text != "" || n.End > len(src) {
		return false
	}
	word, _, _ := strings.Cut(strings.TrimSpace(src[n.End:yamltext.LineEnd(src, n.End)]), " ")
	_, err := engine.ParseColor(word)
	return err == nil
}

func readScalar(v *engine.Value, f *engine.Field, n *node) (ok bool) {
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
		v.ID, ok = readID(n)
	case engine.KindString:
		// A copy, or the world would keep the whole file in memory.
		v.Text, ok = strings.Clone(n.Text), true
	}
	return ok
}

// readID gives uuid.Nil for an empty value.
func readID(n *node) (uuid.UUID, bool) {
	if n.IsNull() || n.Kind == yamltext.Scalar && n.Text == "" {
		return uuid.Nil, true
	}
	id, err := uuid.Parse(n.Text)
	return id, err == nil
}

func vectorLen(f *engine.Field) int {
	if f.Kind == engine.KindVec2 {
		return 2
	}
	return 3
}

func readVector(v *engine.Value, f *engine.Field, n *node) error {
	if n.Kind != yamltext.Seq || n.Len() != vectorLen(f) {
		return expected(f, n)
	}
	for i, item := 0, n.First; item != nil; i, item = i+1, item.Next {
		var ok bool
		if v.Num[i], ok = item.Number(); !ok {
			return faultAt(item, "expected a number, found %s", yamltext.Describe(item))
		}
	}
	return nil
}

func (r *valueReader) asset(v *engine.Value, f *engine.Field, n *node) error {
	path, id := n, n.Get("id")
	if n.Kind == yamltext.Map {
		if path = n.Get("path"); path == nil && id == nil && n.First != nil {
			return expected(f, n)
		}
	}
	if !path.IsNull() {
		if path.Kind != yamltext.Scalar {
			return expected(f, path)
		}
		v.Text = strings.Clone(path.Text)
	}
	var ok bool
	if v.ID, ok = readID(id); !ok {
		return faultAt(id, "expected the asset's id (a UUID), found %s", yamltext.Describe(id))
	}
	return nil
}

func (r *valueReader) list(v *engine.Value, f *engine.Field, n *node) error {
	if n.Kind != yamltext.Seq {
		return expected(f, n)
	}
	v.List = slices.Grow(v.List, n.Len())
	for item := range n.Children() {
		v.List = append(v.List, engine.Value{})
		if err := r.read(&v.List[len(v.List)-1], f.Elem, item); err != nil {
			return within(fmt.Sprintf("item %d", len(v.List)), err)
		}
	}
	return nil
}

func (r *valueReader) members(v *engine.Value, f *engine.Field, n *node) error {
	if n.Kind != yamltext.Map {
		return expected(f, n)
	}
	if n.Len() > len(f.Fields)+maxUnknown {
		return faultAt(n, "this is beyond the limit of %d unknown keys", maxUnknown)
	}
	v.List = make([]engine.Value, len(f.Fields))
	for i, member := range f.Fields {
		v.List[i] = member.Default
	}
	for entry := range n.Children() {
		member := f.Field(entry.Key)
		if member == nil {
			r.warnUnknown(entry, "field", fieldNames(f.Fields))
			continue
		}
		if err := checkFormer(n, entry, member.Name, member.Former); err != nil {
			return err
		}
		if err := r.read(&v.List[member.Index()], member, entry); err != nil {
			return within(entry.Key, err)
		}
	}
	return nil
}

// checkFormer refuses an entry under a former name where the mapping has it under another name too.
func checkFormer(parent, entry *node, name string, former []string) error {
	if entry.Key == name {
		return nil
	}
	for other := range parent.Children() {
		if other != entry && (other.Key == name || slices.Contains(former, other.Key)) {
			return &yamltext.Error{Offset: entry.KeyStart, Message: fmt.Sprintf("%s and %s are two names for one thing; keep one", entry.Key, other.Key)}
		}
	}
	return nil
}

// within puts a name before a located error's message.
func within(name string, err error) error {
	if located := (*yamltext.Error)(nil); errors.As(err, &located) {
		located.Message = name + ": " + located.Message
	}
	return err
}

func (r *valueReader) warnUnknown(entry *node, what string, known func() []string) {
	if r.thorough && len(r.warnings) < maxProblems {
		r.warnings.Add(entry.KeyStart, "unknown %s %s is kept as it is%s", what, yamltext.Quoted(entry.Key), suggest.Hint(entry.Key, known()))
	}
}

func fieldNames(fields []*engine.Field) func() []string {
	return func() (names []string) {
		for _, f := range fields {
			names = append(names, f.Name)
		}
		return names
	}
}
