package blockout

import (
	"errors"
	"math"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/editor/internal/core"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/geom"
	"github.com/diorama-editor/diorama/internal/scene/block"
)

// touching is the gap, in metres, below which two faces meet.
const touching = 1e-3

// side is one of the six sides of a block's box.
type side struct {
	axis int
	sign float64
}

var sideNames = map[string]side{"left": {0, -1}, "right": {0, 1}, "bottom": {1, -1}, "top": {1, 1}, "back": {2, -1}, "front": {2, 1}}

// sideFacing returns the side that looks most nearly along a direction.
func sideFacing(direction vec) (s side) {
	for axis, n := range direction {
		if math.Abs(n) >= math.Abs(direction[s.axis]) {
			s = side{axis, math.Copysign(1, n)}
		}
	}
	return s
}

func (s side) normal() (n vec) {
	n[s.axis] = s.sign
	return n
}

// of returns how far a box reaches towards the side.
func (s side) of(box geom.Box) float64 { return max(s.sign*box.Min[s.axis], s.sign*box.Max[s.axis]) }

func (s side) opposite() side { return side{s.axis, -s.sign} }

func rounded(v vec) vec { return vec{core.Round(v[0]), core.Round(v[1]), core.Round(v[2])} }

// write sets the fields of e's block that tools change.
func write(tx *core.Tx, e ecs.Entity, b *block.Block) error {
	w := tx.World()
	corners := make([]engine.Value, len(b.Outline))
	for i, p := range b.Outline {
		corners[i] = engine.Vec2Value(mgl64.Vec2{core.Round(p[0]), core.Round(p[1])})
	}
	return errors.Join(
		tx.Set(e, field(w, "shape"), engine.EnumValue(b.Shape)), tx.Set(e, field(w, "size"), engine.Vec3Value(rounded(b.Size))),
		tx.Set(e, field(w, "cut"), engine.BoolValue(b.Cut)), tx.Set(e, field(w, "hollow"), engine.FloatValue(b.Hollow)),
		tx.Set(e, field(w, "thickness"), engine.FloatValue(b.Thickness)), tx.Set(e, field(w, "outline"), engine.ListValue(corners...)),
	)
}

// place writes a block and puts it where a matrix says in the world.
func place(tx *core.Tx, e ecs.Entity, b *block.Block, matrix geom.Affine) error {
	parent := tx.World().ParentMatrix(e)
	toParent, ok := parent.Inverse()
	if !ok {
		return errors.New("its parent is scaled flat")
	}
	t, _ := core.TransformOf(toParent.Mul(matrix), engine.IdentityTransform())
	return errors.Join(write(tx, e, b), tx.SetTransform(e, t))
}

// spawn adds a block's entity, named after its shape. Those that are drawn get a grid, which shows their size.
func spawn(tx *core.Tx, b *block.Block, parent ecs.Entity) (ecs.Entity, error) {
	name := strings.ToUpper(b.Shape[:1]) + b.Shape[1:]
	switch {
	case b.Cut:
		name = "Cut"
	case b.Hollow > 0:
		name = "Room"
	case b.Shape == block.Box:
		name = "Block"
	}
	e, err := tx.Spawn(tx.UniqueName(name), parent)
	if err != nil || b.Cut {
		return e, err
	}
	material := engine.SchemaOf[engine.Material](tx.World().Registry)
	return e, errors.Join(
		write(tx, e, b),
		tx.Set(e, material.Field("color"), engine.ColorValue(engine.RGB(0xcccccc))), tx.Set(e, material.Field("grid"), engine.BoolValue(true)),
	)
}

// original is a block as it was when a drag began, which each frame starts from.
type original struct {
	entity    ecs.Entity
	block     *block.Block // nil for a child that is no cut
	transform engine.Transform
	children  []original
}

func originalOf(w *engine.World, e ecs.Entity) original {
	o := original{entity: e, transform: *w.Transforms.Get(e), block: new(*block.Of(w, e))}
	o.block.Outline = slices.Clone(o.block.Outline)
	for child := range w.Children(e) {
		if b := block.Of(w, child); b != nil && b.Cut {
			o.children = append(o.children, originalOf(w, child))
		} else {
			o.children = append(o.children, original{entity: child, transform: *w.Transforms.Get(child)})
		}
	}
	return o
}

// shifted is the transform after a move in the parent's space.
func (o original) shifted(by vec) engine.Transform {
	t := o.transform
	t.Position = core.Settle(t.Position.Add(by), t.Position)
	return t
}

// resize moves one side so that the block has a size along that axis, and then the
// whole block by carry. Its children stay where they are in the world, but cuts
// that open on that side go with it, and those that pass right through go on doing so.
func (o original) resize(tx *core.Tx, s side, size float64, carry vec) error {
	b, box := *o.block, o.block.Bounds()
	b.Size[s.axis] = size
	growth := size - o.block.Size[s.axis]
	shift := s.normal().Mul(growth / 2) // of the origin
	if s.axis == 1 {
		shift[1] = min(s.sign, 0) * growth
	}
	matrix := o.transform.Matrix()
	err := errors.Join(tx.Set(o.entity, field(tx.World(), "size"), engine.Vec3Value(rounded(b.Size))), tx.SetTransform(o.entity, o.shifted(matrix.Vector(shift).Add(carry))))
	for _, child := range o.children {
		back, inParent := shift.Mul(-1), child.transform.Matrix()
		if child.block != nil {
			reach := child.block.Bounds().Transform(&inParent)
			opens, through := s.of(reach) >= s.of(box)-touching, s.opposite().of(reach) >= s.opposite().of(box)-touching
			toChild, _ := inParent.Inverse()
			along := toChild.Vector(s.normal())
			if own := sideFacing(along); opens && through && math.Abs(along[own.axis]) > 0.9999*along.Len() {
				err = errors.Join(err, child.resize(tx, own, max(child.block.Size[own.axis]+growth*along.Len(), block.MinSize), back))
				continue
			}
			if opens && !through {
				back = back.Add(s.normal().Mul(growth))
			}
		}
		err = errors.Join(err, tx.SetTransform(child.entity, child.shifted(back)))
	}
	return err
}

// reshape gives a prism other corners, in its own space, and leaves its children where they are.
func (o original) reshape(tx *core.Tx, corners []mgl64.Vec2) error {
	b := *o.block
	middle, err := fitOutline(&b, corners)
	if err != nil {
		return err
	}
	matrix := o.transform.Matrix()
	err = errors.Join(write(tx, o.entity, &b), tx.SetTransform(o.entity, o.shifted(matrix.Vector(middle))))
	for _, child := range o.children {
		err = errors.Join(err, tx.SetTransform(child.entity, child.shifted(middle.Mul(-1))))
	}
	return err
}

// fitOutline gives a block an outline and the size that leaves it unstretched, and returns where its origin then belongs.
func fitOutline(b *block.Block, corners []mgl64.Vec2) (middle vec, err error) {
	if err := block.CheckOutline(corners); err != nil {
		return middle, err
	}
	low, high := block.Extent(corners)
	if b.Size[0], b.Size[2] = high[0]-low[0], high[1]-low[1]; min(b.Size[0], b.Size[2]) < block.MinSize || max(b.Size[0], b.Size[2]) > block.MaxSize {
		return middle, errors.New("a block is from 0.01 m to 10 km across")
	}
	centre := low.Add(high).Mul(0.5)
	b.Outline = nil
	for _, p := range corners {
		b.Outline = append(b.Outline, p.Sub(centre))
	}
	return vec{centre[0], 0, centre[1]}, nil
}

// pushSide returns a prism's corners with one side moved along its normal. Its ends slide along the neighbouring sides.
func pushSide(corners []mgl64.Vec2, index int, normal mgl64.Vec2, distance float64) []mgl64.Vec2 {
	count, moved := len(corners), slices.Clone(corners)
	for _, pair := range [2][2]int{{index, index + count - 1}, {index + 1, index + 2}} {
		corner := corners[pair[0]%count]
		direction := corner.Sub(corners[pair[1]%count]).Normalize()
		if math.Abs(direction.Dot(normal)) < 0.2 {
			direction = normal
		}
		moved[pair[0]%count] = corner.Add(direction.Mul(distance / direction.Dot(normal)))
	}
	return moved
}

// setFaceMaterial gives a face a material file, or takes its own away for an empty path.
func setFaceMaterial(tx *core.Tx, e ecs.Entity, face, path string) error {
	faces := field(tx.World(), "faces")
	list := slices.DeleteFunc(slices.Clone(tx.World().Get(e, faces).List), func(entry engine.Value) bool { return entry.List[0].Text == face })
	if path != "" {
		ref, err := tx.Document().UseAsset(path)
		if err != nil {
			return err
		}
		list = append(list, engine.StructValue(engine.StringValue(face), engine.AssetValue(ref)))
	}
	return tx.Set(e, faces, engine.ListValue(list...))
}
