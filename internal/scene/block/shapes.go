package block

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/geom"
	"github.com/diorama-editor/diorama/internal/scene/solid"
)

// CutFace names every face that a cut leaves.
const CutFace = "cut"

// smoothSides is the number of sides from which a curve is shaded as one.
const smoothSides = 12

// Every shape is an outline swept along one axis. These take the outline's X and
// Y, and the sweep's Z, to the block's axes.
var (
	sweptUp     = geom.Affine{1, 0, 0, 0, 0, -1, 0, 1, 0} // the outline is X and -Z
	sweptAcross = geom.Affine{0, 0, -1, 0, 1, 0, 1, 0, 0} // the outline is -Z and Y
)

// profile collects an outline, counter-clockwise.
type profile struct{ solid.Extrusion }

// corner adds a corner, and names the side that leaves it.
func (p *profile) corner(x, y float64, side solid.Side) {
	at := mgl64.Vec2{x, y}
	if last := len(p.Outline) - 1; last >= 0 && p.Outline[last].Sub(at).Len() < 1e-9 {
		p.Sides[last] = side
		return
	}
	p.Outline, p.Sides = append(p.Outline, at), append(p.Sides, side)
}

func flat(name string) solid.Side { return solid.Side{Name: name} }

func (b *Block) extrusion() *solid.Extrusion {
	x, y, z := b.Size[0]/2, b.Size[1], b.Size[2]/2
	p := profile{solid.Extrusion{Far: y, NearCap: "bottom", FarCap: "top", Matrix: sweptUp}}
	switch b.Shape {
	case Box:
		p.corner(-x, -z, flat("front"))
		p.corner(x, -z, flat("right"))
		p.corner(x, z, flat("back"))
		p.corner(-x, z, flat("left"))
	case Cylinder:
		p.cylinder(b)
	case Prism:
		p.prism(b)
	case Arch:
		p = profile{solid.Extrusion{Near: -z, Far: z, NearCap: "back", FarCap: "front", Matrix: geom.Identity()}}
		p.arch(b)
	default:
		p = profile{solid.Extrusion{Near: -x, Far: x, NearCap: "left", FarCap: "right", Matrix: sweptAcross}}
		p.corner(-z, 0, flat("bottom"))
		p.corner(z, 0, flat("back"))
		if p.corner(z, y, flat("slope")); b.Shape == Stairs {
			p.steps(b)
		}
	}
	return &p.Extrusion
}

func (p *profile) cylinder(b *Block) {
	round := make([]mgl64.Vec2, b.Sides)
	for i := range round {
		round[i][1], round[i][0] = math.Sincos(2 * math.Pi * float64(i) / float64(b.Sides))
	}
	for _, at := range fit(round, mgl64.Vec2{b.Size[0], b.Size[2]}) {
		p.corner(at[0], at[1], solid.Side{Name: "side", Curved: b.Sides >= smoothSides})
	}
}

func (p *profile) prism(b *Block) {
	corners, area := b.Corners(), 0.0
	for i, at := range corners {
		p.Outline, p.Sides = append(p.Outline, mgl64.Vec2{at[0], -at[1]}), append(p.Sides, flat(SideName(i)))
		area -= turn(corners[0], at, corners[(i+1)%len(corners)])
	}
	if area < 0 {
		slices.Reverse(p.Outline[1:])
		slices.Reverse(p.Sides)
	}
}

// SideName names the side of a prism that leaves a corner.
func SideName(corner int) string { return fmt.Sprintf("side %d", corner+1) }

// steps walks down from the top.
func (p *profile) steps(b *Block) {
	count := float64(b.Steps())
	for step := count; step > 0; step-- {
		height := b.Size[1] * step / count
		p.corner(b.Size[2]*(step/count-0.5), height, flat("treads"))
		p.corner(b.Size[2]*((step-1)/count-0.5), height, flat("risers"))
	}
}

func (p *profile) arch(b *Block) {
	half, height := b.Size[0]/2, b.Size[1]
	rise := min(half, height)
	spring := height - rise // where the curve starts
	segments := max(b.Sides/4*2, 2)
	curve := func(name string, half, rise, direction float64) {
		for i := range segments {
			sin, cos := math.Sincos(math.Pi * float64(i) / float64(segments))
			p.corner(direction*half*cos, spring+rise*sin, solid.Side{Name: name, Curved: b.Sides >= smoothSides})
		}
	}
	p.corner(half, 0, flat("right"))
	curve("top", half, rise, 1)
	p.corner(-half, spring, flat("left"))
	p.corner(-half, 0, flat("bottom"))
	if inner := half - b.Thickness; b.Thickness >= MinSize/10 && rise-b.Thickness >= MinSize/10 {
		p.corner(-inner, 0, flat("opening"))
		curve("opening", inner, rise-b.Thickness, -1)
		p.corner(inner, spring, flat("opening"))
		p.corner(inner, 0, flat("bottom"))
	}
}

// innerName names the face of a hollow block that lies behind an outer one.
func innerName(outer string) string {
	switch outer {
	case "bottom":
		return "floor"
	case "top":
		return "ceiling"
	}
	return "inner " + outer
}

// IsInner reports whether a face is on the inside of a hollow block.
func IsInner(face string) bool {
	return face == "floor" || face == "ceiling" || strings.HasPrefix(face, "inner ")
}

// FaceNames lists the faces that e's block can have, or nothing when it has none.
func FaceNames(w *engine.World, e ecs.Entity) (names []string) {
	b := Of(w, e)
	if b == nil {
		return nil
	}
	x := b.extrusion()
	names = []string{x.FarCap, x.NearCap}
	for _, side := range x.Sides {
		if !slices.Contains(names, side.Name) {
			names = append(names, side.Name)
		}
	}
	if b.Hollow > 0 {
		for _, outer := range names {
			names = append(names, innerName(outer))
		}
	}
	return append(names, CutFace)
}

// Edges returns the lines of the shape, uncut, in the block's space.
func (b *Block) Edges() (edges [][2]mgl64.Vec3) {
	x := b.extrusion()
	for i, a := range x.Outline {
		next := x.Outline[(i+1)%len(x.Outline)]
		near, far := x.Matrix.Point(a.Vec3(x.Near)), x.Matrix.Point(a.Vec3(x.Far))
		edges = append(edges, [2]mgl64.Vec3{near, x.Matrix.Point(next.Vec3(x.Near))}, [2]mgl64.Vec3{far, x.Matrix.Point(next.Vec3(x.Far))})
		if !x.Sides[i].Curved || i%max(len(x.Outline)/4, 1) == 0 {
			edges = append(edges, [2]mgl64.Vec3{near, far})
		}
	}
	return edges
}
