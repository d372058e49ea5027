package blockout

import (
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/editor/internal/core"
	"github.com/diorama-editor/diorama/editor/internal/tools"
	"github.com/diorama-editor/diorama/geom"
	"github.com/diorama-editor/diorama/internal/base/shape2d"
	"github.com/diorama-editor/diorama/internal/scene/block"
)

// maxOutlined bounds the selected entities whose cuts are drawn.
const maxOutlined = 32

var sizeNames = [3]string{"width", "height", "depth"}

// handlesOf gives a block a dot on each side, and a prism one on each corner and between corners.
func handlesOf(v *tools.Viewport, e ecs.Entity) (handles []tools.Handle) {
	w := v.Doc.World()
	b := block.Of(w, e)
	if b == nil {
		return nil
	}
	matrix, size := *w.Matrix(e), b.Size
	var before *original // taken when a drag first needs it
	for i := range 6 {
		s := side{i / 2, float64(i%2*2 - 1)}
		scale := matrix.Axis(s.axis).Len()
		if scale == 0 || b.Shape == block.Prism && s.axis != 1 {
			continue
		}
		handles = append(handles, tools.Handle{
			At: matrix.Point(b.Bounds().Center().Add(s.normal().Mul(size[s.axis] / 2))), Direction: geom.Unit(matrix.Vector(s.normal())),
			Color: shape2d.AxisColor(s.axis), Name: sizeNames[s.axis], Unit: " m", Min: block.MinSize, Max: block.MaxSize,
			Value: func(slid float64) float64 { return size[s.axis] + slid/scale },
			Set: func(tx *core.Tx, size float64) error {
				if before == nil {
					before = new(originalOf(w, e))
				}
				return before.resize(tx, s, size, vec{})
			},
		})
	}
	if b.Shape != block.Prism {
		return handles
	}
	corners := b.Corners()
	top := func(p mgl64.Vec2) vec { return matrix.Point(vec{p[0], size[1], p[1]}) }
	for i, corner := range corners {
		middle := corner.Add(corners[(i+1)%len(corners)]).Mul(0.5)
		handles = append(handles, tools.Handle{
			At: top(corner), Color: tools.SelectedColor, Name: "Drag the corner; onto its neighbour removes it",
			Begin: func() tools.Drag { return dragCorner(v, e, corners, i) },
		}, tools.Handle{
			At: top(middle), Color: shape2d.Faded(tools.SelectedColor, 0.5), Name: "Drag to add a corner",
			Begin: func() tools.Drag { return dragCorner(v, e, slices.Insert(slices.Clone(corners), i+1, middle), i+1) },
		})
	}
	return handles
}

// overHandle reports whether the pointer is on a handle of the selected block, which then has it.
func overHandle(v *tools.Viewport) bool {
	return v.Doc.Selection().Len() == 1 && slices.ContainsFunc(handlesOf(v, v.Doc.Selection().Active()), func(h tools.Handle) bool {
		pixel, ok := v.Lens().Project(h.At)
		return ok && pixel.Sub(v.In.Pointer).Len() < 8*v.In.Scale
	})
}

// dragCorner moves one corner of an outline on the prism's top.
func dragCorner(v *tools.Viewport, e ecs.Entity, corners []mgl64.Vec2, index int) tools.Drag {
	w := v.Doc.World()
	o, matrix := originalOf(w, e), *w.Matrix(e)
	toLocal, _ := matrix.Inverse()
	top := func(p mgl64.Vec2) vec { return matrix.Point(vec{p[0], o.block.Size[1], p[1]}) }
	x, y, start := geom.Unit(matrix.Axis(0)), geom.Unit(matrix.Axis(1)), top(corners[index])
	z := x.Cross(y)
	move := rectangle{sheet: sheet{geom.Affine(slices.Concat(x[:], y[:], z[:], start[:])), 1}}
	neighbours := [2]mgl64.Vec2{corners[(index+1)%len(corners)], corners[(index+len(corners)-1)%len(corners)]}
	var problem error
	apply := func(tx *core.Tx) error {
		move.follow(v, apartFrom(v, e))
		at, moved := toLocal.Point(move.Point(move.corner)), slices.Clone(corners)
		moved[index] = mgl64.Vec2{at[0], at[2]}
		for _, neighbour := range neighbours {
			if pixel, ok := v.Lens().Project(top(neighbour)); ok && len(moved) == len(corners) && pixel.Sub(v.In.Pointer).Len() < cornerGrip*v.In.Scale {
				moved = slices.Delete(moved, index, index+1)
			}
		}
		if _, problem = fitOutline(new(block.Block), moved); problem != nil {
			return nil // it stays as it last could be
		}
		return o.reshape(tx, moved)
	}
	show := func() {
		at := move.Point(move.corner)
		v.Dot(at, 5, shape2d.HotColor())
		for _, neighbour := range neighbours {
			v.Overlay.TopLines.Line(at, top(neighbour), shape2d.HotColor())
			v.Label(geom.Lerp(at, top(neighbour), 0.5), tools.Metres(at.Sub(top(neighbour)).Len()))
		}
		if problem != nil {
			v.Readout(problem.Error())
		}
		v.Screen.Hint = "Type how far along X and Z · Shift ignores corners · Ctrl inverts snapping · Escape cancels"
	}
	return v.BeginEdit(tools.Edit{Name: "Move Corner of " + w.Name(e), Apply: apply, Show: show})
}

// outlineTool draws the cuts that are selected, or whose block is, since they have no mesh.
type outlineTool struct{ tools.Base }

func (outlineTool) Draw(v *tools.Viewport) {
	w, selected := v.Doc.World(), v.Doc.Selection().Entities()
	outline := func(e ecs.Entity, opacity float64) {
		if b := block.Of(w, e); b != nil && b.Cut {
			for _, edge := range b.Edges() {
				v.Overlay.TopLines.Line(w.Matrix(e).Point(edge[0]), w.Matrix(e).Point(edge[1]), shape2d.Faded(tools.SelectedColor, opacity))
			}
		}
	}
	for _, e := range selected[:min(len(selected), maxOutlined)] {
		if outline(e, 1); block.Of(w, e) != nil {
			for child := range w.Children(e) {
				outline(child, 0.3)
			}
		}
	}
}
