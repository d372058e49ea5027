package blockout

import (
	"errors"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/editor/internal/core"
	"github.com/diorama-editor/diorama/editor/internal/tools"
	"github.com/diorama-editor/diorama/geom"
	"github.com/diorama-editor/diorama/internal/base/shape2d"
	"github.com/diorama-editor/diorama/internal/scene/block"
)

const (
	// sill is how near to the floor, in metres, an opening is taken to be a door.
	sill = 0.2
	// maxLayers bounds the blocks, one against the next, that a cut passes through.
	maxLayers = 4
)

// cutTool draws a door, window or stairwell on a block.
type cutTool struct {
	tools.Base
	shape string
}

func (t *cutTool) Pick(v *tools.Viewport) tools.Drag {
	v.Screen.Hint = "Drag on a block to cut a door, window or stairwell · A click on an opening's edge selects it · Ctrl inverts snapping"
	if !v.Pointing() || v.In.Alt || overHandle(v) {
		return nil
	}
	f, ok := faceOn(v, v.Lens().Ray(v.In.Pointer))
	if !ok {
		return nil
	}
	s, pressed := f.sheet(), v.Pressed()
	start := s.local(startAt(v, f.Hit).Point)
	start[s.across] = 0
	s.Affine = s.Mul(geom.EulerTRS(start, vec{}, vec{1, 1, 1}))
	v.Claim()
	if v.Dot(s.Translation(), 3.5, shape2d.HotColor()); !pressed {
		return nil
	}
	return &cutDrag{rectangle: rectangle{sheet: s}, v: v, face: f, shape: t.shape, layers: layersBehind(v, f), from: v.In.Pointer}
}

// layer is one block that a cut passes through, between two depths behind the sheet.
type layer struct {
	block, cut ecs.Entity
	near, far  float64
}

// layersBehind finds how thick a face's wall is, and then that of each block which lies against it.
func layersBehind(v *tools.Viewport, f face) (layers []layer) {
	inward, origin := f.Normal.Mul(-1), f.Point
	for len(layers) < maxLayers {
		toLocal, _ := f.matrix.Inverse()
		_, thickness, ok := f.mesh.Cast(geom.Ray{Origin: f.Point, Direction: inward}.Transform(&toLocal), false)
		if !ok {
			break
		}
		if walls := block.Of(v.Doc.World(), f.Entity).Hollow; walls > 0 { // near an edge, the ray runs along the floor or another wall
			thickness = min(thickness, walls/toLocal.Vector(inward).Len())
		}
		near := f.Point.Sub(origin).Dot(inward)
		layers = append(layers, layer{block: f.Entity, near: near, far: near + thickness})
		f, ok = faceOn(v, geom.Ray{Origin: f.Point.Add(inward.Mul(thickness - 2*touching)), Direction: inward})
		if !ok || f.Distance > 4*touching || slices.ContainsFunc(layers, func(l layer) bool { return l.block == f.Entity }) {
			break
		}
	}
	return layers
}

type cutDrag struct {
	rectangle
	v      *tools.Viewport
	face   face
	shape  string
	layers []layer
	from   mgl64.Vec2
	tx     *core.Tx
}

func (g *cutDrag) Update() bool {
	v := g.v
	if g.tx != nil && g.tx.Ended() {
		return false
	}
	var cut []ecs.Entity
	for _, l := range g.layers {
		cut = append(cut, l.block)
	}
	g.follow(v, apartFrom(v, cut...))
	dragged := g.tx != nil || g.typed != "" || v.In.Pointer.Sub(g.from).Len() >= 4*v.In.Scale
	box := g.opening()
	if size := box.Size(); dragged && min(size[g.axes()[0]], size[g.axes()[1]]) >= block.MinSize {
		if err := g.apply(box); err != nil {
			v.Doc.Editor().Log.Error(err)
			g.Cancel()
			return false
		}
	}
	showBox(v, box, &g.Affine)
	v.Screen.Hint = "Type two lengths and Enter · Ctrl inverts snapping · Escape cancels"
	if !g.done(&v.In) {
		return true
	}
	if g.Finish(); !dragged {
		e := g.face.Entity
		if cut := cutAt(v.Doc.World(), e, g.face.local); cut != 0 {
			e = cut
		}
		selectOnly(v, e)
	}
	return false
}

// opening is the rectangle that was drawn. On a wall, one that comes near the floor starts on it.
func (g *cutDrag) opening() geom.Box {
	box, b := g.box(), block.Of(g.v.Doc.World(), g.face.Entity)
	if g.across != 2 || g.shape == block.Cylinder || g.face.matrix.Axis(1).Normalize().Dot(g.Axis(1)) < 0.9999 {
		return box
	}
	if floor := g.local(g.face.matrix.Point(vec{0, b.Hollow, 0}))[1]; box.Min[1] < floor+sill {
		if typed := g.typed.length(1, math.Inf(1)); !math.IsInf(typed, 0) {
			box.Max[1] = floor + math.Abs(typed)
		}
		box.Min[1], box.Max[1] = floor, max(box.Max[1], floor)
	}
	return box
}

func (g *cutDrag) apply(box geom.Box) (err error) {
	if g.tx == nil {
		g.tx = g.v.Doc.Begin("Cut " + g.v.Doc.World().Name(g.face.Entity))
	}
	var made []ecs.Entity
	for i := range g.layers {
		l := &g.layers[i]
		b, matrix := g.cutThrough(box, l)
		if l.cut == 0 {
			if l.cut, err = spawn(g.tx, &b, l.block); err != nil {
				return err
			}
		}
		made, err = append(made, l.cut), errors.Join(err, place(g.tx, l.cut, &b, matrix))
	}
	g.v.Doc.Selection().Set(made...)
	return err
}

func (g *cutDrag) cutThrough(box geom.Box, l *layer) (block.Block, geom.Affine) {
	b, bulge := block.Default(), 0.0
	if g.face.Curve != nil { // a curved wall leaves the sheet on both sides
		bulge = box.Size()[0] / 2
	}
	box.Min[g.across], box.Max[g.across] = -max(l.far, l.near+block.MinSize)-bulge, -l.near+bulge
	b.Shape, b.Cut, b.Size = g.shape, true, box.Size()
	origin, turn := vec{box.Center()[0], box.Min[1], box.Center()[2]}, vec{}
	if g.shape == block.Arch {
		b.Thickness = 0
	}
	// A cylinder's axis and an arch's passage go through the sheet.
	if g.shape == block.Cylinder && g.across == 2 || g.shape == block.Arch && g.across == 1 {
		origin, turn = vec{box.Center()[0], box.Center()[1], box.Min[2]}, vec{90, 0, 0}
		b.Size[1], b.Size[2] = b.Size[2], b.Size[1]
	}
	return b, g.Mul(geom.EulerTRS(origin, turn, vec{1, 1, 1}))
}

func (g *cutDrag) Finish() {
	if g.tx != nil {
		g.v.Doc.Editor().Log.Error(g.tx.Commit())
	}
}

func (g *cutDrag) Cancel() {
	if g.tx != nil {
		g.tx.Rollback()
	}
}
