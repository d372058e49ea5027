// Package block is the block component: a shape of a given size for laying out a
// level, from which other blocks can be cut. It derives each block's mesh.
package block

import (
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/geom"
)

// The shapes.
const (
	Box      = "box"
	Wedge    = "wedge"
	Cylinder = "cylinder"
	Stairs   = "stairs"
	Arch     = "arch"
	Prism    = "prism"
)

// Shapes lists the shapes.
func Shapes() []string { return []string{Box, Wedge, Cylinder, Stairs, Arch, Prism} }

// The limits of a block.
const (
	MinSize    = 0.01
	MaxSize    = 10000
	MaxCorners = 256
	MaxSteps   = 256
	MaxCuts    = 512
)

// Block is a solid shape that stands on its entity's origin, centred in X and Z.
type Block struct {
	Shape     string       `enum:"box,wedge,cylinder,stairs,arch,prism" doc:"A wedge and stairs rise towards -Z, and an arch is walked through along Z."`
	Size      mgl64.Vec3   `unit:"m" min:"0.01" max:"10000" doc:"Width, height and depth. It stands on its origin, centred in X and Z."`
	Cut       bool         `doc:"It is not drawn, and takes its volume out of its parent's block."`
	Hollow    float64      `unit:"m" min:"0" max:"10000" doc:"Makes it a room with walls, floor and ceiling this thick. 0 leaves it solid."`
	Step      float64      `unit:"m" min:"0.01" max:"10000" doc:"The most that one step of stairs rises. They have at most 256 steps."`
	Sides     int          `min:"3" max:"256" doc:"The flat sides that make a cylinder, or a whole circle of an arch's curve."`
	Thickness float64      `unit:"m" min:"0" max:"10000" doc:"The width of an arch's legs and curve. 0 fills it, which suits a cut."`
	Outline   []mgl64.Vec2 `min:"-1000000" max:"1000000" doc:"A prism's corners as X and Z, stretched to fill the size. It may not cross itself."`
	Faces     []Face       `doc:"Materials for single faces. The others use the entity's material."`
}

// Face gives one face of a block a material of its own.
type Face struct {
	Face     string     `hint:"face" doc:"The face's name, such as top, front, side 2, floor or cut."`
	Material assets.Ref `asset:"material" doc:"The material file."`
}

// Default returns what a new block starts as.
func Default() Block {
	return Block{
		Shape: Box, Size: mgl64.Vec3{1, 1, 1}, Step: 0.2, Sides: 24, Thickness: 0.25,
		Outline: []mgl64.Vec2{{-1, 1}, {1, 1}, {0, -1}},
	}
}

// Register adds the component and the generator of its meshes.
func Register(r *engine.Registry) error {
	if err := engine.Register(r, "block", Default(), "A box, wedge, cylinder, stairs, arch or prism for laying out a level. It is solid in play."); err != nil {
		return err
	}
	engine.SchemaOf[Block](r).Field("outline").Valid = func(v engine.Value) error {
		corners := make([]mgl64.Vec2, len(v.List))
		for i, item := range v.List {
			corners[i] = item.Vec2()
		}
		return CheckOutline(corners)
	}
	engine.RegisterGenerator(r, newGenerator)
	return nil
}

// Of returns e's block for reading, or nil.
func Of(w *engine.World, e ecs.Entity) *Block {
	if blocks := ecs.StoreOf[Block](w.ECS); blocks != nil {
		return blocks.Get(e)
	}
	return nil
}

// Bounds is the box that the shape fills, in the block's space.
func (b *Block) Bounds() geom.Box {
	return geom.Box{Min: mgl64.Vec3{-b.Size[0] / 2, 0, -b.Size[2] / 2}, Max: mgl64.Vec3{b.Size[0] / 2, b.Size[1], b.Size[2] / 2}}
}

// Steps is the number of steps that the block has as stairs.
func (b *Block) Steps() int { return int(mgl64.Clamp(math.Ceil(b.Size[1]/b.Step-1e-9), 1, MaxSteps)) }

// Corners returns a prism's outline as X and Z in the block's space.
func (b *Block) Corners() []mgl64.Vec2 { return fit(b.Outline, mgl64.Vec2{b.Size[0], b.Size[2]}) }

// Extent returns the least and the greatest coordinates of some points.
func Extent(points []mgl64.Vec2) (low, high mgl64.Vec2) {
	low, high = points[0], points[0]
	for _, p := range points {
		low, high = mgl64.Vec2{min(low[0], p[0]), min(low[1], p[1])}, mgl64.Vec2{max(high[0], p[0]), max(high[1], p[1])}
	}
	return low, high
}

// fit stretches points to fill a centred rectangle.
func fit(points []mgl64.Vec2, size mgl64.Vec2) []mgl64.Vec2 {
	low, high := Extent(points)
	fitted := make([]mgl64.Vec2, len(points))
	for i, p := range points {
		for axis := range 2 {
			fitted[i][axis] = ((p[axis]-low[axis])/(high[axis]-low[axis]) - 0.5) * size[axis]
		}
	}
	return fitted
}

// CheckOutline says why some corners cannot be a prism's outline, or returns nil.
func CheckOutline(corners []mgl64.Vec2) error {
	count := len(corners)
	if count < 3 || count > MaxCorners {
		return fmt.Errorf("an outline has 3 to %d corners, not %d", MaxCorners, count)
	}
	low, high := Extent(corners)
	if low[0] == high[0] || low[1] == high[1] {
		return fmt.Errorf("the outline encloses nothing: its %d corners are in a line", count)
	}
	const touching = 1e-5 // of the outline's size
	unit := fit(corners, mgl64.Vec2{1, 1})
	for i, a := range unit {
		if a.Sub(unit[(i+1)%count]).Len() < touching {
			return fmt.Errorf("corners %d and %d of the outline are at the same place", i+1, (i+1)%count+1)
		}
	}
	for i, a := range unit {
		b := unit[(i+1)%count]
		for j, p := range unit {
			if j == i || j == (i+1)%count {
				continue
			}
			if distanceToSide(p, a, b) < touching {
				return fmt.Errorf("the outline touches itself: corner %d lies on side %d", j+1, i+1)
			}
			if q := unit[(j+1)%count]; turn(a, b, p)*turn(a, b, q) < 0 && turn(p, q, a)*turn(p, q, b) < 0 && (j+1)%count != i {
				return fmt.Errorf("the outline crosses itself: side %d crosses side %d", i+1, j+1)
			}
		}
	}
	return nil
}

// turn is positive when c lies to the left of the line from a to b.
func turn(a, b, c mgl64.Vec2) float64 { return (b[0]-a[0])*(c[1]-a[1]) - (b[1]-a[1])*(c[0]-a[0]) }

func distanceToSide(p, a, b mgl64.Vec2) float64 {
	along := b.Sub(a)
	return a.Add(along.Mul(mgl64.Clamp(p.Sub(a).Dot(along)/along.Dot(along), 0, 1))).Sub(p).Len()
}
