package tools

import (
	"errors"
	"slices"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/google/uuid"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/editor/internal/core"
	"github.com/diorama-editor/diorama/engine"
)

// pixelArg reads two words as fractions of the viewport's width and height.
func pixelArg(v *Viewport, args core.Args, i int) (mgl64.Vec2, error) {
	x, xErr := args.Float(i)
	y, yErr := args.Float(i + 1)
	if xErr != nil || yErr != nil || min(x, y) < 0 || max(x, y) > 1 {
		return mgl64.Vec2{}, errors.Join(errors.New("a place in the view is two numbers from 0 to 1, counted from its top left"), args.Usage())
	}
	v.glide.remaining = 0
	return mgl64.Vec2{x * v.In.Size[0], y * v.In.Size[1]}, nil
}

func runPick(v *Viewport, args core.Args) (any, error) {
	pixel, err := pixelArg(v, args, 0)
	if err != nil || len(args.Words) > 2 {
		return nil, errors.Join(err, args.Count(0, 2))
	}
	v.Doc.Selection().Set()
	found := v.under(pixel, 1)
	if len(found) == 0 {
		return nil, nil
	}
	v.Doc.Selection().Set(v.owner(found[0]))
	return v.Doc.World().ID(v.owner(found[0])), nil
}

func runSelectBox(v *Viewport, args core.Args) (any, error) {
	if len(args.Words) != 4 && (len(args.Words) != 5 || args.Words[4] != "--touching") {
		return nil, args.Usage()
	}
	a, err := pixelArg(v, args, 0)
	if err != nil {
		return nil, err
	}
	b, err := pixelArg(v, args, 2)
	if err != nil {
		return nil, err
	}
	v.Doc.Selection().Set(inBox(v, a, b, len(args.Words) == 4)...)
	return v.Doc.Selection().Len(), nil
}

func runEnter(v *Viewport, args core.Args) (any, error) {
	w, active := v.Doc.World(), v.Doc.Selection().Active()
	switch {
	case args.Rest == "--none":
		v.entered = uuid.Nil
	case args.Rest != "":
		return nil, args.Usage()
	case !w.Prefabs.Has(active):
		return nil, errors.New("select a prefab instance first")
	default:
		v.entered = w.ID(active)
	}
	return nil, nil
}

// likeness is what entities must share to count as the same asset.
type likeness struct {
	kind, part string
	asset      assets.Ref
}

func likenessOf(d *core.Document, resolved map[assets.Ref]assets.Ref, e ecs.Entity) likeness {
	// One file can be named by its id, its path or both.
	file := func(ref assets.Ref) assets.Ref {
		if _, known := resolved[ref]; !known {
			resolved[ref] = ref
			if path, _, err := d.Library().Resolve(ref); err == nil {
				resolved[ref] = assets.Ref{Path: path}
			}
		}
		return resolved[ref]
	}
	switch w := d.World(); {
	case w.Prefabs.Has(e):
		return likeness{asset: file(w.Prefabs.Get(e).Source)}
	case w.Models.Has(e):
		return likeness{asset: file(w.Models.Get(e).Asset)}
	case w.Meshes.Has(e) && w.Meshes.Get(e).Asset.IsZero():
		return likeness{kind: w.Meshes.Get(e).Primitive}
	case w.Meshes.Has(e):
		return likeness{asset: file(w.Meshes.Get(e).Asset), part: w.Meshes.Get(e).Part}
	case w.Lights.Has(e):
		return likeness{kind: string(w.Lights.Get(e).Type)}
	}
	return likeness{}
}

func sameAsset(d *core.Document) (found []ecs.Entity) {
	resolved, wanted := map[assets.Ref]assets.Ref{}, map[likeness]bool{}
	for _, e := range d.Selection().Entities() {
		wanted[likenessOf(d, resolved, e)] = true
	}
	delete(wanted, likeness{})
	for e := range d.World().Descendants(d.World().Root()) {
		if wanted[likenessOf(d, resolved, e)] {
			found = append(found, e)
		}
	}
	if len(found) == 0 {
		return nil
	}
	return append(found, d.Selection().Active())
}

func related(relatives func(*engine.World, ecs.Entity, []ecs.Entity) []ecs.Entity) func(*core.Document) []ecs.Entity {
	return func(d *core.Document) (found []ecs.Entity) {
		for _, e := range d.Selection().Entities() {
			found = relatives(d.World(), e, found)
		}
		return found
	}
}

// reselect returns the action that replaces the selection with what follows from it.
func reselect(find func(*core.Document) []ecs.Entity, none string) func(*core.Document, core.Args) (any, error) {
	return func(d *core.Document, _ core.Args) (any, error) {
		if d.Selection().Len() == 0 {
			return nil, core.ErrNoSelection
		}
		found := find(d)
		if len(found) == 0 {
			return nil, errors.New(none)
		}
		d.Selection().Set(found...)
		return d.Selection().Len(), nil
	}
}

func (t *Tools) selectActions() []core.Action {
	children := related(func(w *engine.World, e ecs.Entity, found []ecs.Entity) []ecs.Entity {
		return slices.AppendSeq(found, w.Children(e))
	})
	parents := related(func(w *engine.World, e ecs.Entity, found []ecs.Entity) []ecs.Entity {
		if w.Parent(e) == w.Root() {
			return found
		}
		return append(found, w.Parent(e))
	})
	return []core.Action{{
		Name: "select-children", Title: "Select Children", Menu: "Select", Keys: []string{"Alt+Down"}, Scope: core.OverScene, Enabled: core.HasSelection,
		Help: "Selects the children of the selected entities. Result: how many.", Run: reselect(children, "the selection has no children"),
	}, {
		Name: "select-parent", Title: "Select Parent", Menu: "Select", Keys: []string{"Alt+Up"}, Scope: core.OverScene, Enabled: core.HasSelection,
		Help: "Selects the parents of the selected entities. Result: how many.", Run: reselect(parents, "the selection has no parent"),
	}, {
		Name: "select-same", Title: "Select Same Asset", Menu: "Select", Keys: []string{"Shift+A"}, Scope: core.OverScene, Enabled: core.HasSelection,
		Help: "Selects everything with the same model, prefab, primitive or type of light as the selection. Result: how many.",
		Run:  reselect(sameAsset, "the selection has no model, prefab, mesh or light"),
	}, {
		Name: "enter", Usage: "[--none]", Title: "Enter Prefab", Menu: "Select", Run: t.Run(runEnter),
		Enabled: func(d *core.Document) bool { return d.World().Prefabs.Has(d.Selection().Active()) },
		Help:    "Makes clicks select the members of the active prefab instance, as a double-click does.",
	}, {
		Name: "pick", Usage: "X Y", Run: t.Run(runPick),
		Help: "Selects what a click would, at a place from 0 to 1 across and down the view. Result: its id, or null.",
	}, {
		Name: "select-box", Usage: "X Y X Y [--touching]", Run: t.Run(runSelectBox),
		Help: "Selects what is wholly inside a rectangle of the view, or touches it. Result: how many.",
	}}
}
