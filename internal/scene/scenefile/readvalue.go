package scenefile

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/internal/base/suggest"
	"github.com/diorama-editor/diorama/internal/base/yamltext"
	"github.com/diorama-editor/diorama/internal/fields"
)

type node = yamltext.Node

// ParseValue reads YAML as a value that the field can hold.
func ParseValue(f *engine.Field, text string) (engine.Value, error) {
	doc, err := yamltext.Parse(text, 0, len(text))
	if err != nil {
		return engine.Value{}, err
	}
	if doc.Root.IsNull() && f.Kind <= engine.KindColor {
		return engine.Value{}, fields.Expected(f, doc.Root)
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

// readID gives uuid.Nil for an empty value.
func readID(n *node) (engine.UUID, bool) { return fields.ReadID(n) }

func faultAt(n *node, format string, args ...any) error {
	return &yamltext.Error{Offset: n.Start, Message: fmt.Sprintf(format, args...)}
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
	case engine.KindAsset:
		if err := r.asset(v, f, n); err != nil {
			return err
		}
	case engine.KindYAML:
		v.Text = yamltext.Inline(n)
	default:
		if err := fields.Read(v, f, n); err != nil {
			return err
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

func (r *valueReader) asset(v *engine.Value, f *engine.Field, n *node) error {
	path, id := n, n.Get("id")
	if n.Kind == yamltext.Map {
		if path = n.Get("path"); path == nil && id == nil && n.First != nil {
			return fields.Expected(f, n)
		}
	}
	if !path.IsNull() {
		if path.Kind != yamltext.Scalar {
			return fields.Expected(f, path)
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
		return fields.Expected(f, n)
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
		return fields.Expected(f, n)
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

func fieldNames(list []*engine.Field) func() []string {
	return func() (names []string) {
		for _, f := range list {
			names = append(names, f.Name)
		}
		return names
	}
}
