package lighting

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/geom"
	"github.com/diorama-editor/diorama/render/view"
)

// MaxCascades is the most shadow maps that the sun can have.
const MaxCascades = 4

// endless is the End of a cascade that holds the whole scene.
const endless = 1e30

// Cascade is one of the sun's shadow maps. Its projection holds no trace of the
// camera but a whole number of texels, so shadows do not shimmer as it moves.
type Cascade struct {
	Projection
	Texel float64 // in metres
	// End is the depth in the view up to which the cascade serves.
	End float64
}

// SunShadow describes the shadows wanted of a sun.
type SunShadow struct {
	Direction mgl64.Vec3 // in which the light travels
	// Distance is how far shadows reach. A camera that is farther than this from
	// the whole scene still gets shadows on what is nearest to it.
	Distance   float64
	Count      int
	Resolution int
}

// Cascades appends the shadow maps that cover what a camera sees of a scene.
func (s SunShadow) Cascades(list []Cascade, camera view.Camera, aspect float64, scene geom.Box) []Cascade {
	near, far, ok := s.depthRange(camera, scene)
	if !ok {
		return list
	}
	sceneRadius := roundUp(scene.Size().Len() / 2)
	from := near
	for i := 1; i <= s.Count; i++ {
		t := float64(i) / float64(s.Count)
		to := near + (far-near)*t
		if !camera.Orthographic {
			// Mostly by equal ratios, which gives every cascade as many texels a pixel.
			start := max(near, far/60)
			to = 0.15*to + 0.85*start*math.Pow(far/start, t)
		}
		centre, radius := sliceSphere(camera, aspect, from, to)
		if radius >= sceneRadius {
			// One map of the whole scene is sharper than all the remaining ones.
			step := sceneRadius / 16
			for axis, v := range scene.Center() {
				centre[axis] = math.Round(v/step) * step
			}
			return append(list, s.fit(centre, sceneRadius+step, scene, endless))
		}
		list = append(list, s.fit(centre, radius, scene, to))
		from = to
	}
	return list
}

// depthRange is the part of the view that gets shadows. It moves in steps, so
// that the cascades keep their sizes while the camera moves.
func (s SunShadow) depthRange(camera view.Camera, scene geom.Box) (near, far float64, ok bool) {
	if scene.IsEmpty() || scene.Size().Len() == 0 {
		return 0, 0, false
	}
	near, far = extent(scene, camera.Forward())
	eye := camera.Position.Dot(camera.Forward())
	near, far = max(near-eye, camera.Near), min(far-eye, camera.Far)
	if far < near {
		return 0, 0, false
	}
	if camera.Orthographic {
		return near, near + roundUp(min(far-near, max(s.Distance, 4*camera.Height))+camera.Height/4), true
	}
	// The last tenth fades out, and so has to lie beyond the scene.
	return roundUp(near) / math.Sqrt2, roundUp(min(far/0.9, max(s.Distance, 4*near))), true
}

// roundUp rounds to a power of the square root of two.
func roundUp(v float64) float64 { return math.Exp2(math.Ceil(2*math.Log2(v)) / 2) }

// sliceSphere encloses the view between two depths. A sphere has the same size
// however the camera turns.
func sliceSphere(camera view.Camera, aspect, from, to float64) (centre mgl64.Vec3, radius float64) {
	diagonal := math.Hypot(1, aspect)
	a, b := camera.HalfHeight(from)*diagonal, camera.HalfHeight(to)*diagonal
	depth := min((from+to)/2+(b*b-a*a)/(2*(to-from)), to)
	return camera.Position.Add(camera.Forward().Mul(depth)), math.Hypot(b, to-depth)
}

func (s SunShadow) fit(centre mgl64.Vec3, radius float64, scene geom.Box, end float64) Cascade {
	const border = 6 // texels, for snapping and the filter
	texel := 2 * radius / float64(s.Resolution-2*border)
	half := texel * float64(s.Resolution) / 2
	right, down := basis(s.Direction)
	snap := func(axis mgl64.Vec3) mgl64.Vec3 { return axis.Mul(math.Round(centre.Dot(axis)/texel) * texel) }
	// Casters may stand anywhere between the sun and the sphere.
	first, _ := extent(scene, s.Direction)
	last := centre.Dot(s.Direction) + half
	first = min(first-border*texel, last-2*half)
	return Cascade{
		Projection: Projection{
			Origin: snap(right).Add(snap(down)).Add(s.Direction.Mul(last)),
			X:      right.Mul(1 / half).Vec4(0), Y: down.Mul(1 / half).Vec4(0), Z: s.Direction.Mul(1 / (last - first)).Vec4(1), W: mgl64.Vec4{3: 1},
		},
		Texel: texel, End: end,
	}
}
