package project

import (
	"cmp"
	"errors"
	"math"
	"slices"
	"strings"

	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/internal/base/suggest"
	"github.com/diorama-editor/diorama/internal/base/yamltext"
	"github.com/diorama-editor/diorama/internal/scene/scenefile"
)

// maxFields bounds one component or struct, whose fields are searched one by one.
const maxFields = 256

var assetTypes = []string{"model", "image", "material", "scene"}

// Other names that people give to types.
var typeAliases = map[string]engine.Kind{
	"boolean": engine.KindBool, "integer": engine.KindInt, "number": engine.KindFloat,
	"text": engine.KindString, "colour": engine.KindColor,
}

func (p *parser) schemas(n *yamltext.Node, settings bool) {
	if !p.mapping(n, "names to declarations") {
		return
	}
	for entry := range n.Children() {
		before := len(p.faults)
		if !p.mapping(entry, "doc, former and fields") {
			continue
		}
		p.refuseOthers(entry, "; a component's fields go under \"fields:\"", "doc", "former", "fields")
		s := &engine.Schema{
			Name: entry.Key, Setting: settings, Doc: p.word(entry.Get("doc")),
			Former: p.words(entry.Get("former")), Fields: p.fields(entry.Get("fields")),
		}
		if len(p.faults) > before {
			continue
		}
		if err := p.registry.Declare(s); err != nil {
			p.faults.Add(entry.KeyStart, "%v", err)
		} else {
			p.declared = append(p.declared, s)
		}
	}
}

// refuseOthers makes a misspelt key an error, since ignoring it would change what scenes mean.
func (p *parser) refuseOthers(n *yamltext.Node, advice string, known ...string) {
	for entry := range n.Children() {
		if slices.Contains(known, entry.Key) {
			continue
		}
		hint := suggest.Hint(entry.Key, known)
		if hint == "" {
			hint = advice
		}
		p.faults.Add(entry.KeyStart, "%s has no key %s, only %s%s", n.Key, yamltext.Quoted(entry.Key), strings.Join(known, ", "), hint)
	}
}

func (p *parser) fields(n *yamltext.Node) (fields []*engine.Field) {
	if !p.mapping(n, "field names to types") {
		return nil
	}
	if n.Len() > maxFields {
		p.faults.Add(n.Start, "there can be at most %d fields", maxFields)
		return nil
	}
	for entry := range n.Children() {
		fields = append(fields, p.field(entry.Key, entry))
	}
	return fields
}

// field reads a type's name, or a mapping with a type and its details.
func (p *parser) field(name string, n *yamltext.Node) *engine.Field {
	before := len(p.faults)
	f := &engine.Field{
		Name: name, Kind: p.kind(n), Doc: p.word(n.Get("doc")), Former: p.words(n.Get("former")),
		Min: math.Inf(-1), Max: math.Inf(1),
	}
	keys := []string{"type", "default", "doc", "former"}
	switch f.Kind {
	case 0:
		return f
	case engine.KindInt, engine.KindFloat, engine.KindVec2, engine.KindVec3:
		keys = append(keys, "min", "max", "unit")
		f.Unit = p.word(n.Get("unit"))
		p.bound(n.Get("min"), &f.Min)
		p.bound(n.Get("max"), &f.Max)
	case engine.KindEnum:
		keys = append(keys, "options")
		f.Options = p.words(n.Get("options"))
	case engine.KindAsset:
		keys = append(keys, "asset")
		if f.AssetType = p.word(n.Get("asset")); f.AssetType != "" && !slices.Contains(assetTypes, f.AssetType) {
			p.faults.Add(n.Get("asset").Start, "asset: expected one of %s, found %s", strings.Join(assetTypes, ", "), yamltext.Describe(n.Get("asset")))
		}
	case engine.KindList:
		keys = append(keys, "of")
		if item := n.Get("of"); item != nil {
			f.Elem = p.field("item", item)
		} else {
			p.faults.Add(n.Start, "a list needs the type of its items, as in {type: list, of: string}")
		}
	case engine.KindStruct:
		keys = []string{"type", "doc", "former", "fields"}
		f.Fields = p.fields(n.Get("fields"))
	}
	p.refuseOthers(n, "", keys...)
	if len(p.faults) == before {
		p.complete(f, n)
	}
	return f
}

// complete has the engine check the field and fill it in, which reading its default depends on.
func (p *parser) complete(f *engine.Field, n *yamltext.Node) {
	if err := p.probe.Clone().Declare(&engine.Schema{Name: "probe", Fields: []*engine.Field{f}}); err != nil {
		p.faults.Add(n.KeyStart, "%v", cmp.Or(errors.Unwrap(err), err))
		return
	}
	if value := n.Get("default"); value != nil {
		if v, err := scenefile.ReadValue(f, p.text, value); err != nil {
			p.faults.AddError(err)
		} else {
			f.Default = v
		}
	}
}

func (p *parser) kind(n *yamltext.Node) engine.Kind {
	if n.Kind == yamltext.Map {
		if n.Get("type") == nil {
			p.faults.Add(n.Start, "%s needs a type, as in {type: float}", n.Key)
			return 0
		}
		n = n.Get("type")
	}
	var names []string
	for kind := engine.KindBool; kind <= engine.KindYAML; kind++ {
		if n.Text == kind.String() || typeAliases[n.Text] == kind {
			return kind
		}
		names = append(names, kind.String())
	}
	p.faults.Add(n.Start, "expected a type (%s), found %s", strings.Join(names, ", "), yamltext.Describe(n))
	return 0
}

func (p *parser) bound(n *yamltext.Node, into *float64) {
	if n.IsNull() {
		return
	}
	if x, ok := n.Number(); ok && !math.IsNaN(x) {
		*into = x
	} else {
		p.faults.Add(n.Start, "%s: expected a number, found %s", n.Key, yamltext.Describe(n))
	}
}

func (p *parser) word(n *yamltext.Node) string {
	if n.IsNull() {
		return ""
	}
	if n.Kind != yamltext.Scalar {
		p.faults.Add(n.Start, "expected text, found %s", yamltext.Describe(n))
	}
	return n.Text
}

// words reads a list of texts, or a single one.
func (p *parser) words(n *yamltext.Node) (words []string) {
	if n.IsNull() {
		return nil
	}
	if n.Kind != yamltext.Seq {
		return []string{p.word(n)}
	}
	for item := range n.Children() {
		words = append(words, p.word(item))
	}
	return words
}
