// Package projectops is the editing of diorama.yaml: a project's own components,
// its items and the names of its collision layers.
package projectops

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/editor/internal/core"
	"github.com/diorama-editor/diorama/engine/sim"
	"github.com/diorama-editor/diorama/internal/base/yamltext"
	"github.com/diorama-editor/diorama/internal/scene/jsonvalue"
	"github.com/diorama-editor/diorama/internal/scene/project"
)

// The keys at the top of the file.
const (
	Components = "components"
	Settings   = "settings"
	Items      = "items"
	Layers     = "layers"
)

// Actions returns the actions to register.
func Actions() []core.Action {
	return []core.Action{{
		Name: "project-get", Usage: "[KEY]", Run: runGet,
		Help: "Reads diorama.yaml with its unsaved edits, or the part that a KEY such as items.potion.price names.",
	}, {
		Name: "project-set", Usage: "KEY VALUE", Raw: true, Run: runSet,
		Help: "Writes VALUE, as YAML, at a KEY of diorama.yaml such as components.door.fields.speed. It applies at once, and the next save writes the file.",
	}, {
		Name: "project-remove", Usage: "KEY", Run: runRemove,
		Help: "Takes a KEY out of diorama.yaml. Scenes keep their values for a component that is no longer declared.",
	}, {
		Name: "project-rename", Usage: "KEY NAME", Run: runRename,
		Help: "Renames a component, a field or an item. A component or field goes on reading its former name.",
	}, {
		Name: "name-layer", Usage: "NUMBER [NAME]", Run: runNameLayer,
		Help: "Names the collision layer with that number, from 1 to 16, or takes its name away.",
	}}
}

// Read returns the document's diorama.yaml, with its unsaved edits.
func Read(d *core.Document) (*yamltext.File, error) {
	text, err := d.ReadFile(assets.Ref{Path: project.FileName})
	if err != nil {
		return nil, err
	}
	return project.Open(project.FileName, text)
}

// edit makes one step of a change to the file's mapping, unless that leaves it faulty.
func edit(d *core.Document, step string, change func(root *yamltext.Node) (*yamltext.Node, error)) error {
	return d.Edit(step, func(tx *core.Tx) error {
		return tx.EditFile(assets.Ref{Path: project.FileName}, func(text []byte) ([]byte, error) {
			if text == nil {
				text = fmt.Appendf(nil, "diorama: %d\n", project.Version)
			}
			file, err := project.Open(project.FileName, text)
			if err != nil {
				return nil, err
			}
			root, err := change(file.Root)
			if err != nil {
				return nil, err
			}
			changed := file.Rewrite(root)
			if _, err := sim.ParseCatalog(changed); err != nil && !yamltext.Same(root.Get(Items), file.Root.Get(Items)) {
				return nil, err
			}
			return changed, d.CheckProject(changed)
		})
	})
}

// Set puts value at a path of keys, or with nil removes what is there.
func Set(d *core.Document, value *yamltext.Node, path ...string) error {
	verb := "Set "
	if value == nil {
		verb = "Remove "
	}
	return edit(d, verb+strings.Join(path, "."), func(root *yamltext.Node) (*yamltext.Node, error) {
		root = spelledOut(root, path)
		if value == nil && yamltext.At(root, path...) == nil {
			return nil, fmt.Errorf("%s has no %s", project.FileName, strings.Join(path, "."))
		}
		if len(path) == 2 && path[0] == Items && value != nil && root.Get(Items) != nil && root.Get(Items).Kind == yamltext.Seq {
			value = yamltext.With(value, yamltext.String(path[1]), "name")
		}
		if root = yamltext.With(root, value, path...); value == nil && len(path) > 1 && root.Get(path[0]).First == nil {
			root = yamltext.With(root, nil, path[0])
		}
		return root, nil
	})
}

// spelledOut replaces the short forms that a path passes through: a field that is
// only its type's name, and an item that is only its own.
func spelledOut(root *yamltext.Node, path []string) *yamltext.Node {
	if items := root.Get(Items); path[0] == Items && items != nil && items.Kind == yamltext.Seq && len(path) > 1 {
		return yamltext.With(root, items.MapChildren(func(item *yamltext.Node) *yamltext.Node { return asMapping(item, "name") }), Items)
	}
	for end := 4; end < len(path) && (path[0] == Components || path[0] == Settings); end++ {
		if field := yamltext.At(root, path[:end]...); field != nil && (path[end-2] == "fields" || path[end-1] == "of") {
			root = yamltext.With(root, asMapping(field, "type"), path[:end]...)
		}
	}
	return root
}

func asMapping(n *yamltext.Node, key string) *yamltext.Node {
	if n.Kind != yamltext.Scalar {
		return n
	}
	mapping := yamltext.NewMap(true)
	mapping.Add(key, n)
	return mapping.Node
}

// Rename gives the component, field or item at a path another name.
func Rename(d *core.Document, name string, path ...string) error {
	parent, old := path[:len(path)-1], path[len(path)-1]
	isItem := len(path) == 2 && path[0] == Items
	isDeclared := (path[0] == Components || path[0] == Settings) && (len(path) == 2 || len(path) > 2 && path[len(path)-2] == "fields")
	if !isItem && !isDeclared {
		return errors.New("only a component, a setting, a field or an item can be renamed")
	}
	return edit(d, "Rename "+strings.Join(path, "."), func(root *yamltext.Node) (*yamltext.Node, error) {
		root = spelledOut(root, append(slices.Clone(path), "former"))
		n, siblings := yamltext.At(root, path...), yamltext.At(root, parent...)
		switch {
		case n == nil:
			return nil, fmt.Errorf("%s has no %s", project.FileName, strings.Join(path, "."))
		case yamltext.At(siblings, name) != nil:
			return nil, fmt.Errorf("%s already has a %s", strings.Join(parent, "."), name)
		case isDeclared:
			n = yamltext.With(n, formerNames(n.Get("former"), old, name), "former")
		case siblings.Kind == yamltext.Seq || n.Get("name") != nil:
			n = yamltext.With(n, yamltext.String(name), "name")
		}
		if siblings.Kind == yamltext.Seq {
			return yamltext.With(root, n, path...), nil
		}
		renamed := yamltext.NewMap(siblings.Flow)
		for entry := range siblings.Children() {
			if entry.Key == old {
				renamed.Add(name, n)
			} else {
				renamed.Add(entry.Key, entry)
			}
		}
		return yamltext.With(root, renamed.Node, parent...), nil
	})
}

func formerNames(former *yamltext.Node, old, name string) *yamltext.Node {
	names := slices.Collect(former.Children())
	if !former.IsNull() && former.Kind == yamltext.Scalar {
		names = append(names, former)
	}
	list := yamltext.NewSeq(true)
	for _, n := range append(names, yamltext.String(old)) {
		if n.Text != name {
			list.Add("", yamltext.String(n.Text))
		}
	}
	return list.Node
}

// NameLayer names the collision layer with that number, counted from 1.
func NameLayer(d *core.Document, number int, name string) error {
	if number < 1 || number > project.LayerCount {
		return fmt.Errorf("a layer's number is from 1 to %d, not %d", project.LayerCount, number)
	}
	name = strings.TrimSpace(name)
	if at := slices.Index(d.Project().Layers[:], name); name != "" && at >= 0 && at != number-1 {
		return fmt.Errorf("layer %d is already named %s", at+1, name)
	}
	return edit(d, fmt.Sprint("Name layer ", number), func(root *yamltext.Node) (*yamltext.Node, error) {
		var value *yamltext.Node
		if name != "" {
			value = yamltext.String(name)
		}
		if root = yamltext.With(root, value, Layers, strconv.Itoa(number)); root.Get(Layers).Len() == 0 {
			root = yamltext.With(root, nil, Layers)
		}
		return root, nil
	})
}

func runGet(d *core.Document, args core.Args) (any, error) {
	file, err := Read(d)
	if err = errors.Join(args.Count(0, 1), err); err != nil {
		return nil, err
	}
	n := file.Root
	if len(args.Words) == 1 {
		path := strings.Split(args.Words[0], ".")
		if n = yamltext.At(spelledOut(n, path), path...); n == nil {
			return nil, fmt.Errorf("%s has no %s", project.FileName, args.Words[0])
		}
	}
	return jsonvalue.YAML(yamltext.Inline(n)), nil
}

func runSet(d *core.Document, args core.Args) (any, error) {
	key, text, err := core.CutWord(args.Rest)
	if err != nil || text == "" {
		return nil, args.Usage()
	}
	value, err := yamltext.Parse(text, 0, len(text))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", key, err)
	}
	path := strings.Split(key, ".")
	if !slices.Contains([]string{"name", Components, Settings, Items, Layers}, path[0]) {
		return nil, fmt.Errorf("%s: a key begins with name, components, settings, items or layers", key)
	}
	return nil, Set(d, value.Root, path...)
}

func runRemove(d *core.Document, args core.Args) (any, error) {
	if err := args.Count(1, 1); err != nil {
		return nil, err
	}
	return nil, Set(d, nil, strings.Split(args.Words[0], ".")...)
}

func runRename(d *core.Document, args core.Args) (any, error) {
	if err := args.Count(2, 2); err != nil {
		return nil, err
	}
	return nil, Rename(d, args.Words[1], strings.Split(args.Words[0], ".")...)
}

func runNameLayer(d *core.Document, args core.Args) (any, error) {
	if err := args.Count(1, 2); err != nil {
		return nil, err
	}
	number, err := strconv.Atoi(args.Words[0])
	if err != nil {
		return nil, args.Usage()
	}
	return nil, NameLayer(d, number, strings.Join(args.Words[1:], ""))
}
