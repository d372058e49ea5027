package imported

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/geom"
)

// Far is the distance from which float32 no longer holds a tenth of a millimetre.
const Far = 1024

// Origin returns the point that coordinates, as x, y, z, should be stored relative to. It is zero unless
// they lie far out for their size, as in a survey, and it is exact in float32.
func Origin(coordinates []float64) (origin mgl64.Vec3) {
	if len(coordinates) < 3 {
		return origin
	}
	low, high := mgl64.Vec3(coordinates), mgl64.Vec3(coordinates)
	for rest := coordinates; len(rest) >= 3; rest = rest[3:] {
		for axis, v := range rest[:3] {
			if v < low[axis] {
				low[axis] = v
			} else if v > high[axis] {
				high[axis] = v
			}
		}
	}
	centre := low.Add(high).Mul(0.5)
	const coarse = 64 * Far
	distance, size := centre.Len(), high.Sub(low).Len()
	if (distance > Far && distance > 1000*size || distance > coarse && distance > 8*size) && distance < math.MaxFloat32 {
		for axis, v := range centre {
			origin[axis] = float64(float32(math.Round(v)))
		}
	}
	return origin
}

// Centred ends the name of a node that was moved to the [Origin] of its mesh.
const Centred = " (centred)"

// KeepOrigin passes the name of a node that was moved by shift to a child, which stays where the file had it.
// Scenes that name the node then still find the file's own coordinates, also in a baked copy.
func (s *Scene) KeepOrigin(moved int, shift mgl32.Vec3) {
	if shift == (mgl32.Vec3{}) {
		return
	}
	origin := NewNode(s.Nodes[moved].Name, moved)
	origin.Position = shift.Mul(-1)
	s.Nodes[moved].Name += Centred
	s.Nodes = append(s.Nodes, origin)
}

// Relative returns coordinates as points relative to origin.
func Relative(b *Budget, coordinates []float64, origin mgl64.Vec3) []mgl32.Vec3 {
	points := Make[mgl32.Vec3](b, len(coordinates)/3)
	for i := range points {
		points[i] = Narrow(mgl64.Vec3(coordinates[3*i:]).Sub(origin))
	}
	return points
}

// Narrow rounds a vector to float32.
func Narrow(v mgl64.Vec3) mgl32.Vec3 { return mgl32.Vec3{float32(v[0]), float32(v[1]), float32(v[2])} }

func wide(v mgl32.Vec3) mgl64.Vec3 { return mgl64.Vec3{float64(v[0]), float64(v[1]), float64(v[2])} }

// Recentre makes points relative to their [Origin], and returns that. It cannot bring back
// what the file's float32 has lost, but it keeps their transforms from losing more.
func Recentre(points []mgl32.Vec3) mgl64.Vec3 {
	box := geom.EmptyBox()
	for _, p := range points {
		box = box.Extend(wide(p))
	}
	origin := Origin(append(box.Min[:], box.Max[:]...))
	if origin != (mgl64.Vec3{}) {
		for i, p := range points {
			points[i] = Narrow(wide(p).Sub(origin))
		}
	}
	return origin
}
