package tools

import (
	"slices"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/google/uuid"

	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/internal/base/shape2d"
)

// maxCycle bounds how deep clicking again reaches.
const maxCycle = 32

// lastClick lets the next click in the same place go on from this one.
type lastClick struct {
	pixel     mgl64.Vec2
	lens      Lens
	selection uint64
	leaf      ecs.Entity // what was under the pointer, which may be a member of what got selected
}

// under lists what is at a pixel: icons, then surfaces from the nearest, then icons behind surfaces.
func (v *Viewport) under(pixel mgl64.Vec2, count int) []ecs.Entity {
	found, behind := iconsAt(v, pixel)
	for _, hit := range v.Index().CastAll(v.Lens().Ray(pixel), v.currentFlags().selectable, count) {
		found = append(found, hit.Entity)
	}
	return append(found, behind...)
}

// owner returns what a click on e selects: the outermost prefab instance around it that has not been entered.
func (s *Scene) owner(e ecs.Entity) ecs.Entity {
	w, owner := s.Doc.World(), e
	for w.Members.Has(e) {
		if e = w.Parent(e); w.Prefabs.Has(e) {
			if s.isEntered(e) {
				break
			}
			owner = e
		}
	}
	return owner
}

func (s *Scene) isEntered(instance ecs.Entity) bool {
	entered := s.Entered()
	return entered != 0 && s.Doc.World().Contains(instance, entered)
}

// Entered returns the prefab instance whose members clicks select, or zero.
func (s *Scene) Entered() ecs.Entity {
	if e, ok := s.Doc.World().Find(s.entered); ok && s.entered != uuid.Nil {
		return e
	}
	return 0
}

// selectTool ends the chain. It selects by a click or a box, and draws the icons that can be clicked.
type selectTool struct {
	hovered ecs.Entity
	last    lastClick
	icons   iconCache
}

func (t *selectTool) Pick(v *Viewport) Drag {
	switch {
	case !v.Pointing():
	case v.In.Clicked == Left:
		return &marquee{v: v, from: v.In.Pointer, double: v.In.DoubleClick}
	case v.In.Buttons == 0 && !v.Doc.Playing() && v.Index().Ready():
		if found := v.under(v.In.Pointer, 1); len(found) > 0 {
			t.hovered = v.owner(found[0])
		}
	}
	return nil
}

func (t *selectTool) Draw(v *Viewport) {
	if v.tools.Settings.Icons && !v.Doc.Playing() {
		v.Screen.Icons = styledIcons(v, v.Screen.Icons)
	}
	drawSelectedHelpers(v)
}

func (t *selectTool) Cancel(v *Viewport) bool {
	inside := v.entered != uuid.Nil
	v.entered = uuid.Nil
	return inside
}

// Hovered returns the entity that a click would select, or zero.
func (v *Viewport) Hovered() ecs.Entity { return v.selecting.hovered }

// clickedBefore reports whether the last click was here, and nothing has changed since.
func (t *selectTool) clickedBefore(v *Viewport, pixel mgl64.Vec2) bool {
	last := &t.last
	return last.lens == v.Lens() && last.selection == v.Doc.Selection().Version() && last.pixel.Sub(pixel).Len() <= clickSlop*v.In.Scale
}

func (t *selectTool) click(v *Viewport, pixel mgl64.Vec2, double bool) {
	in, w, selection := &v.In, v.Doc.World(), v.Doc.Selection()
	for _, e := range v.tools.extensions {
		if e.Click != nil && e.Click(v.Doc, Click{v.Camera(), in.Size, pixel, in.Scale}) {
			return
		}
	}
	last, leaves := t.last, v.under(pixel, maxCycle)
	again := t.clickedBefore(v, pixel) && slices.Contains(leaves, last.leaf) && !in.Shift && !in.Ctrl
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
	t.last = lastClick{pixel, v.Lens(), selection.Version(), leaf}
}

// nextLeaf returns the first of the leaves that belongs to the owner after that of last.
func (s *Scene) nextLeaf(leaves []ecs.Entity, last ecs.Entity) ecs.Entity {
	var owners, firsts []ecs.Entity
	for _, leaf := range leaves {
		if owner := s.owner(leaf); !slices.Contains(owners, owner) {
			owners, firsts = append(owners, owner), append(firsts, leaf)
		}
	}
	return firsts[(slices.Index(owners, s.owner(last))+1)%len(firsts)]
}

func (s *Scene) leaveInstancesWithout(leaf ecs.Entity) {
	w, e := s.Doc.World(), s.Entered()
	for e != 0 && (!w.Prefabs.Has(e) || !w.Contains(e, leaf)) {
		e = w.Parent(e)
	}
	s.entered = w.ID(e)
}

// inBox returns what a click would select of everything in a rectangle.
func inBox(v *Viewport, a, b mgl64.Vec2, whole bool) []ecs.Entity {
	volume, flags := v.Lens().volume(a, b), v.currentFlags()
	found := v.Index().Within(&volume, whole, flags.selectable)
	if v.tools.Settings.Icons {
		v.Index().Markers(&volume, func(e ecs.Entity) bool {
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
	noEdit
	v              *Viewport
	from           mgl64.Vec2
	double, opened bool
}

func (g *marquee) Update() bool {
	v, in := g.v, &g.v.In
	g.opened = g.opened || in.Pointer.Sub(g.from).Len() > clickSlop*in.Scale
	whole := in.Pointer[0] >= g.from[0]
	switch held, selection := in.Buttons&Left != 0, v.Doc.Selection(); {
	case held && g.opened:
		ink := AccentColor
		if v.Screen.Hint = "Selects what is wholly inside · drag leftward for what it touches"; !whole {
			ink, v.Screen.Hint = colliderColor, "Selects what it touches · drag rightward for what is wholly inside"
		}
		v.Screen.Hint += " · Shift adds · Ctrl removes"
		v.Screen.Add(shape2d.Rect(g.from, in.Pointer, 0, shape2d.Faded(ink, 0.16)), shape2d.Rect(g.from, in.Pointer, in.Scale, ink))
	case held:
	case !g.opened:
		v.selecting.click(v, g.from, g.double)
	case in.Ctrl:
		selection.Remove(inBox(v, g.from, in.Pointer, whole)...)
	case in.Shift:
		selection.Add(inBox(v, g.from, in.Pointer, whole)...)
	default:
		selection.Set(inBox(v, g.from, in.Pointer, whole)...)
	}
	return in.Buttons&Left != 0
}
