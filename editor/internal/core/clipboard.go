package core

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/internal/scene/scenefile"
)

// Clipboard holds copied text. The window replaces the editor's own with the system's.
type Clipboard interface {
	Text() string
	SetText(string)
}

type memoryClipboard struct{ text string }

func (c *memoryClipboard) Text() string        { return c.text }
func (c *memoryClipboard) SetText(text string) { c.text = text }

func clipboardActions() []Action {
	return []Action{{
		Name: "cut", Title: "Cut", Menu: "Edit", Keys: []string{"Ctrl+X"}, Scope: OverScene, Enabled: HasSelection,
		Help: "Copies the selection and deletes it.",
		Run: func(d *Document, _ Args) (any, error) {
			if _, err := d.copySelection(); err != nil {
				return nil, err
			}
			return nil, d.deleteSelection("Cut")
		},
	}, {
		Name: "copy", Title: "Copy", Menu: "Edit", Keys: []string{"Ctrl+C"}, Scope: OverScene, Enabled: HasSelection,
		Help: "Puts the selection with its descendants on the clipboard as YAML. Result: that text.",
		Run:  func(d *Document, _ Args) (any, error) { return d.copySelection() },
	}, {
		Name: "paste", Usage: "[--into]", Title: "Paste", Menu: "Edit", Keys: []string{"Ctrl+V"}, Scope: OverScene,
		Presets: []Preset{{Title: "Paste as Child", Args: []string{"--into"}, Keys: []string{"Ctrl+Shift+V"}}},
		Help:    "Adds and selects copies of the clipboard's entities, where they were in the world; with --into, under the active entity.",
		Run:     runPaste,
	}}
}

// copySelection writes the roots with their world transforms, since their
// parents are left behind.
func (d *Document) copySelection() (string, error) {
	defer d.AsAuthored()()
	w, roots := d.World(), d.Selection().RootsInOrder()
	if len(roots) == 0 {
		return "", ErrNoSelection
	}
	for _, e := range roots {
		if w.Parent(e) != w.Root() {
			local := *w.Transforms.Get(e)
			defer w.Transforms.Set(e, local)
			placed, _ := TransformOf(*w.Matrix(e), local)
			w.Transforms.Set(e, placed)
		}
	}
	text := string(scenefile.Encode(w, roots))
	d.editor.Clipboard.SetText(text)
	return text, nil
}

func runPaste(d *Document, args Args) (any, error) {
	into := slices.Equal(args.Words, []string{"--into"})
	text, parent := d.editor.Clipboard.Text(), d.Selection().Active()
	switch {
	case len(args.Words) > 0 && !into:
		return nil, args.Usage()
	case into && parent == 0:
		return nil, ErrNoSelection
	case !strings.Contains(text, "entities"):
		return nil, errors.New("the clipboard holds no entities")
	}
	reader := d.reader()
	reader.name = "clipboard"
	from, _, err := reader.parse([]byte(text))
	if err != nil {
		return nil, fmt.Errorf("the clipboard cannot be pasted: %w", err)
	}
	roots := slices.Collect(from.Children(from.Root()))
	if len(roots) == 0 {
		return nil, errors.New("the clipboard holds no entities")
	}
	return nil, d.Edit(StepName("Paste", from, roots), func(tx *Tx) error {
		copies, err := tx.CopyFrom(from, roots, func(ecs.Entity) ecs.Entity { return 0 })
		if d.Selection().Set(copies...); err != nil || !into {
			return err
		}
		return tx.Reparent(copies, parent, tx.World().LastChild(parent))
	})
}
