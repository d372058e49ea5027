package inspectops

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/editor/internal/core"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/internal/base/yamltext"
	"github.com/diorama-editor/diorama/internal/scene/scenefile"
)

const maxClipboard = 16 << 20

var errNoComponent = errors.New("the clipboard holds no component; copy one from its menu in the inspector")

func runCopy(d *core.Document, args core.Args) (any, error) {
	if err := args.Count(1, 1); err != nil {
		return nil, err
	}
	w, e := d.World(), d.Selection().Active()
	s := w.Registry.Lookup(args.Words[0])
	switch {
	case s == nil:
		return nil, fmt.Errorf("there is no component named %q", args.Words[0])
	case s.Setting:
		e = w.Root()
	case e == 0:
		return nil, core.ErrNoSelection
	case !w.Has(e, s):
		return nil, fmt.Errorf("%q has no %s component", w.Name(e), s.Name)
	}
	var text strings.Builder
	text.WriteString(s.Name + ":\n")
	for _, f := range s.Fields {
		fmt.Fprintf(&text, "  %s: %s\n", f.Name, scenefile.FormatValue(f, w.Get(e, f)))
	}
	d.Editor().Clipboard.SetText(text.String())
	return text.String(), nil
}

// component is one that was read from the clipboard. Fields that the text leaves out have their defaults.
type component struct {
	schema *engine.Schema
	values []engine.Value
}

func parseComponents(text string, r *engine.Registry) ([]component, error) {
	if len(text) > maxClipboard {
		return nil, errNoComponent
	}
	document, err := yamltext.Parse(text, yamltext.TextStart(text), len(text))
	if err != nil {
		return nil, errNoComponent
	}
	var components []component
	for node := range document.Root.Children() {
		c := component{schema: r.Lookup(node.Key)}
		if c.schema == nil || !node.IsNull() && node.Kind != yamltext.Map {
			return nil, errNoComponent
		}
		for _, f := range c.schema.Fields {
			c.values = append(c.values, f.Default)
		}
		for entry := range node.Children() {
			f := c.schema.Field(entry.Key)
			if f == nil {
				return nil, fmt.Errorf("the clipboard cannot be pasted: %s has no field %q", c.schema.Name, entry.Key)
			}
			if c.values[f.Index()], err = scenefile.ParseValue(f, yamltext.Inline(entry)); err != nil {
				return nil, fmt.Errorf("the clipboard cannot be pasted: %s: %w", f.Path(), err)
			}
		}
		components = append(components, c)
	}
	if len(components) == 0 {
		return nil, errNoComponent
	}
	return components, nil
}

func runPaste(d *core.Document, _ core.Args) (any, error) {
	components, err := parseComponents(d.Editor().Clipboard.Text(), d.World().Registry)
	if err != nil {
		return nil, err
	}
	return nil, d.Edit("Paste "+components[0].schema.Name, func(tx *core.Tx) error {
		for _, c := range components {
			owners, err := selected(d)
			if c.schema.Setting {
				owners, err = []ecs.Entity{d.World().Root()}, nil
			}
			if err != nil {
				return err
			}
			for _, e := range slices.Clone(owners) {
				if err := c.giveTo(tx, e); err != nil {
					return err
				}
			}
		}
		return nil
	})
}

func componentOf(w *engine.World, e ecs.Entity, s *engine.Schema) component {
	c := component{schema: s}
	for _, f := range s.Fields {
		c.values = append(c.values, w.Get(e, f))
	}
	return c
}

func (c component) giveTo(tx *core.Tx, e ecs.Entity) error {
	if err := tx.Add(e, c.schema); err != nil {
		return err
	}
	for i, f := range c.schema.Fields {
		if err := tx.Set(e, f, c.values[i]); err != nil {
			return err
		}
	}
	return nil
}
