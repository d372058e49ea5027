// Package reference describes a registry's components, for people and for text editors.
package reference

import (
	"bytes"
	"fmt"
	"math"
	"strings"

	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/internal/base/yamltext"
	"github.com/diorama-editor/diorama/internal/scene/scenefile"
)

const introduction = `# Components

This page is the output of ` + "`diorama schema --markdown`" + `, which in a project also lists the components
that its diorama.yaml declares. [The scene format](scene-format.md) says how each type is written.
A scene leaves out the fields that have their default.
`

// Markdown returns the reference page.
func Markdown(r *engine.Registry) []byte {
	var page bytes.Buffer
	page.WriteString(introduction)
	for _, group := range []struct {
		title, key string
		settings   bool
	}{{"Components of an entity", "components", false}, {"Settings of a scene", "settings", true}} {
		schemas := visible(r, group.settings)
		var links []string
		for _, s := range schemas {
			links = append(links, fmt.Sprintf("[%s](#%s)", s.Name, strings.ToLower(s.Name)))
		}
		fmt.Fprintf(&page, "\n## %s\n\nUnder `%s:` go %s.\n", group.title, group.key, strings.Join(links, ", "))
		for _, s := range schemas {
			fmt.Fprintf(&page, "\n### %s\n\n%s\n", s.Name, cell(s.Doc+formerly(s.Former)))
			if len(s.Fields) > 0 {
				page.WriteString("\n| field | type | default | meaning |\n| --- | --- | --- | --- |\n")
				writeRows(&page, "", s.Fields)
			}
		}
	}
	return page.Bytes()
}

func visible(r *engine.Registry, settings bool) (schemas []*engine.Schema) {
	for _, s := range r.All() {
		if !s.Hidden && s.Setting == settings {
			schemas = append(schemas, s)
		}
	}
	return schemas
}

func writeRows(page *bytes.Buffer, prefix string, fields []*engine.Field) {
	for _, f := range fields {
		shown := ""
		if text := scenefile.FormatValue(f, f.Default); text != "null" && text != `""` && text != "{}" && text != "[]" {
			shown = "`" + strings.ReplaceAll(text, "|", `\|`) + "`"
		}
		fmt.Fprintf(page, "| `%s%s` | %s | %s | %s |\n", prefix, f.Name, cell(typeOf(f)), shown, cell(f.Doc+formerly(f.Former)))
		inner, path := f, prefix+f.Name
		for ; inner.Elem != nil; inner = inner.Elem {
			path += "[]"
		}
		writeRows(page, path+".", inner.Fields)
	}
}

var markup = strings.NewReplacer("|", `\|`, "\n", " ", "<", "&lt;", "*", `\*`, "[", `\[`)

func cell(text string) string { return markup.Replace(strings.TrimSpace(text)) }

func formerly(names []string) string {
	if len(names) == 0 {
		return ""
	}
	return " Formerly " + strings.Join(names, ", ") + "."
}

// bounded tells a chosen limit from one that only comes from the size of a Go type.
func bounded(limit float64) bool { return math.Abs(limit) < math.MaxInt32 }

func typeOf(f *engine.Field) string {
	switch f.Kind {
	case engine.KindEnum:
		return "one of " + strings.Join(f.Options, ", ")
	case engine.KindList:
		return "list of " + typeOf(f.Elem)
	case engine.KindAsset:
		return strings.TrimSpace(f.AssetType + " asset")
	}
	text := f.Kind.String()
	if !isNumeric(f) {
		return text
	}
	switch least, most := yamltext.Float(f.Min).Text, yamltext.Float(f.Max).Text; {
	case bounded(f.Min) && bounded(f.Max):
		text += ", " + least + " to " + most
	case bounded(f.Min):
		text += ", at least " + least
	case bounded(f.Max):
		text += ", at most " + most
	}
	if f.Unit != "" {
		text += " (" + f.Unit + ")"
	}
	return text
}

func isNumeric(f *engine.Field) bool { return engine.KindInt <= f.Kind && f.Kind <= engine.KindVec3 }
