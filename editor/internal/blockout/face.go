package blockout

import (
	"errors"
	"math"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/editor/internal/core"
	"github.com/diorama-editor/diorama/editor/internal/tools"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/geom"
	"github.com/diorama-editor/diorama/gizmo"
	"github.com/diorama-editor/diorama/internal/base/shape2d"
	"github.com/diorama-editor/diorama/internal/scene/block"
	"github.com/diorama-editor/diorama/internal/scene/pick"
	"github.com/diorama-editor/diorama/internal/scene/solid"
)

// face is the face of a block that a ray has met.
type face struct {
	pick.Hit
	solid.Patch
	mesh   solid.Mesh
	matrix geom.Affine // the block's
	local  vec         // the point, in the block's space
}

// lastSurface keeps the surface of the block that was last pointed at.
type lastSurface struct {
	shape *engine.Shape
	mesh  solid.Mesh
}

// faceOn returns the face of a block that a ray meets first, unless something else is in front.
func faceOn(v *tools.Viewport, ray geom.Ray) (f face, ok bool) {
	w := v.Doc.World()
	if f.Hit, ok = v.Index().Cast(ray, v.Visible); !ok || !visibleBlocks(v)(f.Entity) || !w.Pieces.Has(f.Drawn) {
		return f, false
	}
	last := core.StateOf[lastSurface](v.Doc)
	if shape := w.Pieces.Get(f.Drawn).Shape; shape != last.shape {
		*last = lastSurface{shape, block.Surface(w, f.Entity)}
	}
	f.mesh, f.matrix = last.mesh, *w.Matrix(f.Entity)
	toLocal, ok := f.matrix.Inverse()
	if !ok {
		return f, false
	}
	local := ray.Transform(&toLocal)
	patch, distance, ok := f.mesh.Cast(local, true)
	f.Patch, f.local = patch, local.At(distance)
	// The mesh's own numbers are exact, and the picked ones float32.
	if ok {
		f.Point, f.Normal = f.matrix.Point(f.local), normalBy(&toLocal, patch.Plane.Normal)
	}
	return f, ok
}

// normalBy takes a normal out of the space that inverse leads into.
func normalBy(inverse *geom.Affine, n vec) vec {
	return geom.Unit(vec{inverse.Axis(0).Dot(n), inverse.Axis(1).Dot(n), inverse.Axis(2).Dot(n)})
}

func (f *face) highlight(v *tools.Viewport) {
	for _, patch := range f.mesh.Patches {
		if patch.Face != f.Face && (f.Curve == nil || patch.Name != f.Name) {
			continue
		}
		for _, t := range patch.Triangles {
			a, b, c := f.matrix.Point(f.mesh.Points[t[0]]), f.matrix.Point(f.mesh.Points[t[1]]), f.matrix.Point(f.mesh.Points[t[2]])
			v.Overlay.Triangle(a, b, c, shape2d.Faded(shape2d.HotColor(), 0.18))
		}
	}
}

// faceTool pushes, extrudes and paints the faces of any block.
type faceTool struct {
	tools.Base
	material string
}

func (t *faceTool) Pick(v *tools.Viewport) tools.Drag {
	v.Screen.Hint = "Drag a block's face to resize it · With Shift, it extrudes a new block · A click selects, or paints the chosen material"
	if !v.Pointing() || v.In.Alt {
		return nil
	}
	f, ok := faceOn(v, v.Lens().Ray(v.In.Pointer))
	if !ok {
		return nil
	}
	pressed := v.Pressed()
	v.Claim()
	f.highlight(v)
	if v.Readout(f.Name); !pressed {
		return nil
	}
	rail, ok := v.Rail(f.Point, f.Normal)
	if !ok {
		return nil
	}
	g := &faceDrag{face: f, v: v, rail: rail, changing: f.Entity}
	edit := tools.Edit{Name: "Resize " + v.Doc.World().Name(f.Entity), Typed: rail, Show: g.show, Click: func() { t.click(v, &f) }}
	if v.In.Shift {
		edit.Name, edit.Begin, edit.Apply = "Extrude "+v.Doc.World().Name(f.Entity), g.beginExtruding, g.extrude
	} else {
		edit.Apply = g.pusher()
	}
	return v.BeginEdit(edit)
}

func (t *faceTool) click(v *tools.Viewport, f *face) {
	if selectOnly(v, f.Entity); t.material != "" {
		v.Doc.Editor().Do("face-material", f.Name, t.material)
	}
}

type faceDrag struct {
	face
	v        *tools.Viewport
	rail     *gizmo.Drag
	changing ecs.Entity // the block whose size shows
	distance float64
	problem  error // why the block does not follow the pointer now
}

// pulled returns how far the face has been dragged outward, in metres of the world.
func (g *faceDrag) pulled() float64 {
	v := g.v
	snap := v.Steps()
	if snap.Move == 0 {
		snap.Move = stepAt(v, g.Point)
	}
	g.distance = g.rail.Update(v.In.Pointer, false, snap).Offset.Dot(g.Normal)
	if corner, ok := v.VertexAt(v.In.Pointer, cornerGrip, apartFrom(v, g.Entity, g.changing)); ok && !g.rail.Typing() {
		g.distance = corner.Sub(g.Point).Dot(g.Normal)
	}
	return g.distance
}

func (g *faceDrag) show() {
	v, w := g.v, g.v.Doc.World()
	if b := block.Of(w, g.changing); b != nil {
		w.UpdateTransforms()
		showBox(v, b.Bounds(), w.Matrix(g.changing))
	}
	if v.Readout(tools.Metres(g.distance)); g.problem != nil {
		v.Readout(g.problem.Error())
	}
	v.Screen.Hint = "Type a distance · Point at a corner to match it · Ctrl inverts snapping · Escape cancels"
}

// pusher returns the edit that moves the face: a side of the block, of its outline, or of the cut that made it.
func (g *faceDrag) pusher() func(*core.Tx) error {
	w, outward := g.v.Doc.World(), 1.0
	if cut := cutAt(w, g.Entity, g.local); g.Name == block.CutFace && cut != 0 {
		g.changing, outward = cut, -1
	} else if block.IsInner(g.Name) {
		outward = -1
	}
	o, matrix := originalOf(w, g.changing), *w.Matrix(g.changing)
	toLocal, _ := matrix.Inverse()
	normal := normalBy(&matrix, g.Normal.Mul(outward))
	perMetre := toLocal.Vector(g.Normal).Dot(normal)
	if corners := o.block.Corners(); o.block.Shape == block.Prism && g.changing == g.Entity {
		for i := range corners {
			if block.SideName(i) == strings.TrimPrefix(g.Name, "inner ") {
				return func(tx *core.Tx) error {
					moved := pushSide(corners, i, mgl64.Vec2{normal[0], normal[2]}, g.pulled()*perMetre)
					if _, g.problem = fitOutline(new(block.Block), moved); g.problem != nil {
						return nil
					}
					return o.reshape(tx, moved)
				}
			}
		}
	}
	s := sideFacing(normal)
	return func(tx *core.Tx) error {
		return o.resize(tx, s, mgl64.Clamp(o.block.Size[s.axis]+g.pulled()*perMetre, block.MinSize, block.MaxSize), vec{})
	}
}

// cutAt returns the cut of a block whose box holds a point of that block, or zero.
func cutAt(w *engine.World, e ecs.Entity, p vec) ecs.Entity {
	for child := range w.Children(e) {
		if b := block.Of(w, child); b != nil && b.Cut {
			matrix := w.Transforms.Get(child).Matrix()
			toCut, _ := matrix.Inverse()
			at, slack := toCut.Point(p), vec{touching, touching, touching}
			if b.Bounds().Overlaps(geom.Box{Min: at.Sub(slack), Max: at.Add(slack)}) {
				return child
			}
		}
	}
	return 0
}

// beginExtruding adds the new block beside the old one, with its material.
func (g *faceDrag) beginExtruding(tx *core.Tx) (err error) {
	w := tx.World()
	b, _ := g.extruded(1)
	if g.changing, err = spawn(tx, &b, w.Parent(g.Entity)); err != nil {
		return err
	}
	material := engine.SchemaOf[engine.Material](w.Registry)
	if !w.Has(g.Entity, material) {
		err = tx.Remove(g.changing, material)
	} else {
		for _, f := range material.Fields {
			err = errors.Join(err, tx.Set(g.changing, f, w.Get(g.Entity, f)))
		}
	}
	g.v.Doc.Selection().Set(g.changing)
	return errors.Join(err, tx.Set(g.changing, field(w, "sides"), w.Get(g.Entity, field(w, "sides"))))
}

func (g *faceDrag) extrude(tx *core.Tx) error {
	b, matrix := g.extruded(mgl64.Clamp(g.pulled(), block.MinSize, block.MaxSize))
	return place(tx, g.changing, &b, matrix)
}

// extruded returns the block that stands on the face. On the top or bottom of an
// upright block it is another storey of the same, and elsewhere a box.
func (g *faceDrag) extruded(distance float64) (block.Block, geom.Affine) {
	source := block.Of(g.v.Doc.World(), g.Entity)
	if isUpright(source.Shape) && (g.Name == "top" || g.Name == "bottom") {
		b := *source
		b.Outline, b.Size[1] = slices.Clone(b.Outline), max(distance/g.matrix.Axis(1).Len(), block.MinSize)
		offset := vec{0, source.Size[1], 0}
		if g.Name == "bottom" {
			offset[1] = -b.Size[1]
		}
		return b, g.matrix.Mul(geom.EulerTRS(offset, vec{}, vec{1, 1, 1}))
	}
	s, box := g.sheet(), geom.EmptyBox()
	for _, t := range g.Triangles {
		for _, point := range t {
			box = box.Extend(s.local(g.matrix.Point(g.mesh.Points[point])))
		}
	}
	box.Min[s.across], box.Max[s.across] = 0, distance
	b := block.Default()
	for axis, size := range box.Size() {
		b.Size[axis] = max(size, block.MinSize)
	}
	return b, s.Mul(geom.EulerTRS(vec{box.Center()[0], box.Min[1], box.Center()[2]}, vec{}, vec{1, 1, 1}))
}

// sheet returns the face's own plane, however it leans, with its normal looking out.
func (f *face) sheet() sheet {
	n, right := f.Normal, geom.Unit(up.Cross(f.Normal))
	axes, across := [3]vec{right, n.Cross(right), n}, 2
	if math.Abs(n[1]) > 0.999 {
		right = geom.Unit(f.matrix.Axis(0))
		if math.Abs(right.Dot(n)) > 0.5 {
			right = geom.Unit(f.matrix.Axis(1))
		}
		axes, across = [3]vec{right, n, right.Cross(n)}, 1
	}
	return sheet{geom.Affine(slices.Concat(axes[0][:], axes[1][:], axes[2][:], f.Point[:])), across}
}
