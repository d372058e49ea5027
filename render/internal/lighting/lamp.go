package lighting

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"
)

// Lamp is a point or spot light.
type Lamp struct {
	ID       uint64 // the same from frame to frame
	Position mgl64.Vec3
	Axis     mgl64.Vec3 // of a spot light; zero for a point light
	// Inner and Outer are a spot light's angles from its axis, in radians.
	Inner, Outer float64
	Range        float64
	Light        mgl32.Vec3 // linear
	Shadows      bool
	// Importance ranks the lamps of a view. FirstTile is in the shadow atlas, or -1.
	Importance float64
	FirstTile  int
}

// IsSpot reports whether the lamp shines in a cone.
func (l *Lamp) IsSpot() bool { return l.Axis != mgl64.Vec3{} }

// Sphere encloses all that the lamp lights.
func (l *Lamp) Sphere() (centre mgl64.Vec3, radius float64) {
	if !l.IsSpot() {
		return l.Position, l.Range
	}
	sin, cos := math.Sincos(l.Outer)
	if sin > cos {
		return l.Position.Add(l.Axis.Mul(l.Range * cos)), l.Range * sin
	}
	radius = l.Range / (2 * cos)
	return l.Position.Add(l.Axis.Mul(radius)), radius
}

// Tiles is the number of shadow maps that the lamp needs.
func (l *Lamp) Tiles() int {
	if l.IsSpot() {
		return 1
	}
	return 6
}

// Lens is the tangent of half the angle of a shadow map of the lamp, and the
// terms a and b of its depth, a + b / distance.
func (l *Lamp) Lens(resolution int) (tangent, a, b float64) {
	const widest = 80 * math.Pi / 180
	tangent = 1
	if l.IsSpot() {
		tangent = math.Tan(min(l.Outer, widest))
	}
	// A border of three texels keeps the filter inside the tile.
	tangent *= float64(resolution) / float64(resolution-6)
	near := min(0.08, l.Range/50)
	a = l.Range / (l.Range - near)
	return tangent, a, -a * near
}

// Projection is the view of one of the lamp's shadow maps.
func (l *Lamp) Projection(tile, resolution int) Projection {
	forward := l.Axis
	if !l.IsSpot() {
		forward[tile/2] = float64(1 - tile%2*2)
	}
	right, down := basis(forward)
	tangent, a, b := l.Lens(resolution)
	return Projection{l.Position, right.Mul(1 / tangent).Vec4(0), down.Mul(1 / tangent).Vec4(0), forward.Mul(a).Vec4(b), forward.Vec4(0)}
}

// TileBounds encloses all the points that may read one of the lamp's shadow maps.
func (l *Lamp) TileBounds(tile int) (centre, half mgl64.Vec3) {
	centre, radius := l.Sphere()
	half = mgl64.Vec3{radius, radius, radius}
	if !l.IsSpot() {
		// A point is lifted off its surface before it picks its map, hence the margin.
		centre[tile/2] += float64(1-tile%2*2) * radius / 2
		half[tile/2] = radius * 0.55
	}
	return centre, half
}
