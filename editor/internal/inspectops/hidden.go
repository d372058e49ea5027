package inspectops

import (
	"fmt"
	"slices"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/editor/internal/core"
	"github.com/diorama-editor/diorama/engine"
)

func runHideNodes(hide bool) func(*core.Document, core.Args) (any, error) {
	return func(d *core.Document, args core.Args) (any, error) {
		entities, err := selected(d)
		if err != nil {
			return nil, err
		}
		if len(args.Words) == 0 && hide {
			return nil, args.Usage()
		}
		return nil, HideNodes(d, entities, hide, args.Words...)
	}
}

// HideNodes hides or shows nodes of the entities' models, as one step. Showing no node shows them all.
func HideNodes(d *core.Document, entities []ecs.Entity, hide bool, nodes ...string) error {
	w, verb := d.World(), "Show Nodes of"
	if hide {
		verb = "Hide Nodes of"
	}
	field := engine.SchemaOf[engine.Model](w.Registry).Field("hidden")
	return d.Edit(core.StepName(verb, w, entities), func(tx *core.Tx) error {
		for _, e := range entities {
			model, err := modelOf(d, e)
			if err != nil {
				return err
			}
			hidden := slices.Clone(w.Get(e, field).List)
			if len(nodes) == 0 {
				hidden = nil
			}
			for _, node := range nodes {
				switch listed := slices.IndexFunc(hidden, engine.StringValue(node).Equal); {
				case listed < 0 && model.Node(node) == assets.None:
					return fmt.Errorf("%s has no node %q", model.Name, node)
				case listed < 0 && hide:
					hidden = append(hidden, engine.StringValue(node))
				case listed >= 0 && !hide:
					hidden = slices.Delete(hidden, listed, listed+1)
				}
			}
			if err := tx.Set(e, field, engine.ListValue(hidden...)); err != nil {
				return err
			}
		}
		return nil
	})
}
