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
	"github.com/diorama-editor/diorama/gizmo"
)

// maxCycle bounds how deep clicking again reaches.
const maxCycle = 32

// lastClick lets the next click in the same place go on from this one.
type lastClick struct {
	pixel     mgl64.Vec2
	lens      lens
	selection uint64
	leaf      ecs.Entity // what was under the pointer, which may be a member of what got selected
}

// under lists what is at a pixel, nearest first, with icons before surfaces.
func (v *Viewport) under(pixel mgl64.Vec2, count int) (found []ecs.Entity) {
	found = v.iconsAt(pixel)
	for _, hit := range v.index().CastAll(v.lens().Ray(pixel), v.currentFlags().selectable, count) {
		found = append(found, hit.Entity)
	}
	return found
}

// owner returns what a click on e selects: the outermost prefab instance around it that has not been entered.
func (v *Viewport) owner(e ecs.Entity) ecs.Entity {
	w, owner := v.doc.World(), e
	for w.Members.Has(e) {
		if e = w.Parent(e); w.Prefabs.Has(e) {
			if v.isEntered(e) {
				break
			}
			owner = e
		}
	}
	return owner
}

func (v *Viewport) isEntered(instance ecs.Entity) bool {
	entered := v.Entered()
	return entered != 0 && v.doc.World().Contains(instance, entered)
}

// Entered returns the prefab instance whose members clicks select, or zero.
func (v *Viewport) Entered() ecs.Entity {
	if e, ok := v.doc.World().Find(v.entered); ok && v.entered != uuid.Nil {
		return e
	}
	return 0
}

// hover finds what a click would select.
func (v *Viewport) hover() {
	if !v.pointing() || v.in.Buttons != 0 || v.doc.Playing() || !v.index().Ready() {
		return
	}
	if found := v.under(v.in.Pointer, 1); len(found) > 0 {
		v.hovered = v.owner(found[0])
	}
}

// Hovered returns the entity that a click would select, or zero.
func (v *Viewport) Hovered() ecs.Entity { return v.hovered }

// clickedBefore reports whether the last click was here, and nothing has changed since.
func (v *Viewport) clickedBefore(pixel mgl64.Vec2) bool {
	last := &v.lastClick
	return last.lens == v.lens() && last.selection == v.doc.Selection().Version() && last.pixel.Sub(pixel).Len() <= clickSlop*v.in.Scale
}

func (v *Viewport) click(pixel mgl64.Vec2, double bool) {
	in, w, selection := &v.in, v.doc.World(), v.doc.Selection()
	for _, e := range v.tools.extensions {
		if e.Click != nil && e.Click(v.doc, Click{v.Camera(), in.Size, pixel, in.Scale}) {
			return
		}
	}
	last, leaves := v.lastClick, v.under(pixel, maxCycle)
	again := v.clickedBefore(pixel) && slices.Contains(leaves, last.leaf) && !in.Shift && !in.Ctrl
	var leaf ecs.Entity
	switch {
	case again && double && v.owner(last.leaf) != last.leaf:
		leaf, v.entered = last.leaf, w.ID(v.owner(last.leaf))
	case again:
		leaf = v.nextLeaf(leaves, last.leaf)
	case len(leaves) > 0:
		leaf = leaves[0]
	}
	v.leaveInstancesWithout(leaf)
	switch e := v.owner(leaf); {
	case in.Ctrl:
		selection.Toggle(e)
	case in.Shift:
		selection.Add(e)
	default:
		selection.Set(e)
	}
	v.lastClick = lastClick{pixel, v.lens(), selection.Version(), leaf}
}

// nextLeaf returns the first of the leaves that belongs to the owner after that of last.
func (v *Viewport) nextLeaf(leaves []ecs.Entity, last ecs.Entity) ecs.Entity {
	var owners, firsts []ecs.Entity
	for _, leaf := range leaves {
		if owner := v.owner(leaf); !slices.Contains(owners, owner) {
			owners, firsts = append(owners, owner), append(firsts, leaf)
		}
	}
	return firsts[(slices.Index(owners, v.owner(last))+1)%len(firsts)]
}

func (v *Viewport) leaveInstancesWithout(leaf ecs.Entity) {
	w, e := v.doc.World(), v.Entered()
	for e != 0 && (!w.Prefabs.Has(e) || !w.Contains(e, leaf)) {
		e = w.Parent(e)
	}
	v.entered = w.ID(e)
}

// inBox returns what a click would select of everything in a rectangle.
func (v *Viewport) inBox(a, b mgl64.Vec2, whole bool) []ecs.Entity {
	volume, flags := v.lens().volume(a, b), v.currentFlags()
	found := v.index().Within(&volume, whole, flags.selectable)
	if v.tools.Settings.Icons {
		v.index().Markers(&volume, func(e ecs.Entity) bool {
			if _, shown := v.iconKind(e); shown && flags.selectable(e) {
				found = append(found, e)
			}
			return true
		})
	}
	// In the order of their slots the result does not depend on the tree, and is quicker to go through.
	slices.SortFunc(found, func(a, b ecs.Entity) int { return int(a.Index()) - int(b.Index()) })
	for i, e := range found {
		found[i] = v.owner(e)
	}
	return found
}

// marquee is a click, or once the pointer has moved, a box.
type marquee struct {
	v              *Viewport
	from           mgl64.Vec2
	double, opened bool
}

func (g *marquee) update() bool {
	v, in := g.v, &g.v.in
	if in.cancelled() {
		return false
	}
	g.opened = g.opened || in.Pointer.Sub(g.from).Len() > clickSlop*in.Scale
	whole := in.Pointer[0] >= g.from[0]
	switch held, selection := in.Buttons&Left != 0, v.doc.Selection(); {
	case held && g.opened:
		ink := accentColor
		if v.screen.Hint = "Selects what is wholly inside · drag leftward for what it touches"; !whole {
			ink, v.screen.Hint = colliderColor, "Selects what it touches · drag rightward for what is wholly inside"
		}
		v.screen.Hint += " · Shift adds · Ctrl removes"
		v.screen.add(gizmo.Rect(g.from, in.Pointer, 0, gizmo.Faded(ink, 0.16)), gizmo.Rect(g.from, in.Pointer, in.Scale, ink))
	case held:
	case !g.opened:
		v.click(g.from, g.double)
	case in.Ctrl:
		selection.Remove(v.inBox(g.from, in.Pointer, whole)...)
	case in.Shift:
		selection.Add(v.inBox(g.from, in.Pointer, whole)...)
	default:
		selection.Set(v.inBox(g.from, in.Pointer, whole)...)
	}
	return in.Buttons&Left != 0
}

func (*marquee) finish() {}

// pixelArg reads two words as fractions of the viewport's width and height.
func (v *Viewport) pixelArg(args core.Args, i int) (mgl64.Vec2, error) {
	x, xErr := args.Float(i)
	y, yErr := args.Float(i + 1)
	if xErr != nil || yErr != nil || min(x, y) < 0 || max(x, y) > 1 {
		return mgl64.Vec2{}, errors.Join(errors.New("a place in the view is two numbers from 0 to 1, counted from its top left"), args.Usage())
	}
	v.glide.remaining = 0
	return mgl64.Vec2{x * v.in.Size[0], y * v.in.Size[1]}, nil
}

func (v *Viewport) runPick(args core.Args) (any, error) {
	pixel, err := v.pixelArg(args, 0)
	if err != nil || len(args.Words) > 2 {
		return nil, errors.Join(err, args.Count(0, 2))
	}
	v.doc.Selection().Set()
	found := v.under(pixel, 1)
	if len(found) == 0 {
		return nil, nil
	}
	v.doc.Selection().Set(v.owner(found[0]))
	return v.doc.World().ID(v.owner(found[0])), nil
}

func (v *Viewport) runSelectBox(args core.Args) (any, error) {
	if len(args.Words) != 4 && (len(args.Words) != 5 || args.Words[4] != "--touching") {
		return nil, args.Usage()
	}
	a, err := v.pixelArg(args, 0)
	if err != nil {
		return nil, err
	}
	b, err := v.pixelArg(args, 2)
	if err != nil {
		return nil, err
	}
	v.doc.Selection().Set(v.inBox(a, b, len(args.Words) == 4)...)
	return v.doc.Selection().Len(), nil
}

func (v *Viewport) runEnter(args core.Args) (any, error) {
	w, active := v.doc.World(), v.doc.Selection().Active()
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
		Name: "enter", Usage: "[--none]", Title: "Enter Prefab", Menu: "Select", Run: t.run((*Viewport).runEnter),
		Enabled: func(d *core.Document) bool { return d.World().Prefabs.Has(d.Selection().Active()) },
		Help:    "Makes clicks select the members of the active prefab instance, as a double-click does.",
	}, {
		Name: "pick", Usage: "X Y", Run: t.run((*Viewport).runPick),
		Help: "Selects what a click would, at a place from 0 to 1 across and down the view. Result: its id, or null.",
	}, {
		Name: "select-box", Usage: "X Y X Y [--touching]", Run: t.run((*Viewport).runSelectBox),
		Help: "Selects what is wholly inside a rectangle of the view, or touches it. Result: how many.",
	}}
}
