package batch

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/geom"
	"github.com/diorama-editor/diorama/render/internal/occlusion"
	"github.com/diorama-editor/diorama/render/view"
)

// Lens says how large things appear.
type Lens struct {
	Eye mgl64.Vec3
	// Scale is the pixels that a metre spans one metre away, or anywhere if Orthographic.
	Scale        float64
	Orthographic bool
}

// pixelRange is the length that a pixel spans at a box's nearest and farthest point.
func (l *Lens) pixelRange(b *box) (near, far float64) {
	if l.Orthographic {
		return 1 / l.Scale, 1 / l.Scale
	}
	for axis := range 3 {
		away := math.Abs(b.centre[axis] - l.Eye[axis])
		if gap := away - b.half[axis]; gap > 0 {
			near += gap * gap
		}
		far += (away + b.half[axis]) * (away + b.half[axis])
	}
	return math.Sqrt(near) / l.Scale, math.Sqrt(far) / l.Scale
}

// Purpose is what a list is drawn for.
type Purpose uint8

const (
	// ForPicture lists the see-through parts apart.
	ForPicture Purpose = iota
	// ForMask lists all parts alike.
	ForMask
	// ForShadow leaves out what casts no shadow.
	ForShadow
	// ForOcclusion lists only what is solid, rigid, and large in the picture for its triangles.
	ForOcclusion
)

// Query says what to cull.
type Query struct {
	Purpose Purpose
	Frustum geom.Frustum
	Lens    Lens
	// FullDetail draws every triangle of what is listed.
	FullDetail bool
	Layer      Layer
	// Only, when set, is the one entity to list.
	Only ecs.Entity
	// Depths, when set, drops what it hides. ForOcclusion it may be an earlier
	// picture's, and is not trusted with what has a radius above TrustedPixels.
	Depths        *occlusion.Pyramid
	TrustedPixels float64
	// Reach, unless zero, drops what is farther from the eye of a perspective Lens.
	Reach float64
	// Receivers, when set, drops what casts no shadow on anything in view.
	Receivers *Receivers
}

// Receivers describe where a sun's shadow can be seen. With them, a query's
// Depths are tested against a thing's shadow and not against the thing.
type Receivers struct {
	Frustum   geom.Frustum
	Direction mgl64.Vec3 // in which the light travels
	// Margin is how far filtering spreads a shadow, in metres.
	Margin float64
}

// Run is a range of a batch's instances. A list numbers the instances of its runs in order.
type Run struct {
	Batch              *Batch
	Slot, Count, First int
	// These two spare a visit to Batch. Rigid is set when it has no poses.
	BatchIndex int32
	Rigid      bool
}

// Draw is one level of one part, for a range of a list's instances.
type Draw struct {
	Batch                 *Batch
	Part                  *Part
	First, Count          int
	BatchIndex, PartIndex int32
	// Distance is roughly that from the eye. Drawing the nearer first saves shading.
	Distance float32
	// Grow widens a speck.
	Grow float32
	// Indices, unless zero, is how many of the level's to draw from FirstIndex on.
	FirstIndex, Indices uint32
	Level               Level
}

// List is what a query finds. Its memory is reused by the next Cull.
type List struct {
	Runs []Run
	// Blended holds a picture's see-through parts, from back to front.
	Draws, Blended []Draw
	Instances      int
	Triangles      int
	// Culling says what became of the scene's instances, and HiddenTriangles is
	// about what those that Depths dropped would have taken.
	Culling         view.Culling
	HiddenTriangles int
	// Bounds encloses a layer other than Everything.
	Bounds geom.Box
	// Stamp is equal for two lists of a scene and a lens that draw the same thing.
	Stamp uint64
}

func (l *List) reset() {
	clear(l.Runs)
	clear(l.Draws)
	clear(l.Blended)
	*l = List{Runs: l.Runs[:0], Draws: l.Draws[:0], Blended: l.Blended[:0], Bounds: geom.EmptyBox()}
}

// NoteSizes records how many pixels tall the posed entities of some lists appear
// through a lens, and forgets all others.
func (s *Scene) NoteSizes(lens *Lens, lists ...*List) {
	for _, index := range s.sized {
		s.sizes[index] = 0
	}
	s.sized = s.sized[:0]
	for _, list := range lists {
		for _, r := range list.Runs {
			b := r.Batch
			for slot := r.Slot; !r.Rigid && b.Posed && slot < r.Slot+r.Count; slot++ {
				index := b.entities[slot].Index()
				if int(index) >= len(s.sizes) {
					s.sizes = append(s.sizes, make([]float32, len(s.places)-len(s.sizes))...)
				}
				if s.sizes[index] == 0 {
					bounds, _ := b.instanceBox(slot)
					pixel, _ := lens.pixelRange(&bounds)
					s.sizes[index], s.sized = float32(2*max(bounds.half[0], bounds.half[1], bounds.half[2])/pixel), append(s.sized, index)
				}
			}
		}
	}
}

// Size is what the last NoteSizes recorded for an entity, or zero.
func (s *Scene) Size(e ecs.Entity) float32 {
	if int(e.Index()) < len(s.sizes) {
		return s.sizes[e.Index()]
	}
	return 0
}
