package assimp

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"
)

// pose is a transform as position, rotation and scale.
type pose struct {
	position mgl64.Vec3
	rotation mgl64.Quat
	scale    mgl64.Vec3
}

func identity() pose { return pose{rotation: mgl64.QuatIdent(), scale: mgl64.Vec3{1, 1, 1}} }

func times(a, b mgl64.Vec3) mgl64.Vec3 { return mgl64.Vec3{a[0] * b[0], a[1] * b[1], a[2] * b[2]} }

// then returns the pose of a child in p's parent. It is exact where p's scale is uniform.
func (p pose) then(child pose) pose {
	return pose{
		position: p.position.Add(p.rotation.Rotate(times(p.scale, child.position))),
		rotation: p.rotation.Mul(child.rotation),
		scale:    times(p.scale, child.scale),
	}
}

// space converts from the file's units and axes to metres with Y up.
type space struct {
	// file places the file's root in the model.
	file pose
	// length multiplies every length below the roots. What it leaves of the file's scale goes into the roots' own.
	length float64
}

func (s *space) convert(p pose, root bool) pose {
	if !root {
		p.position = p.position.Mul(s.length)
		return p
	}
	p = s.file.then(p)
	p.scale = p.scale.Mul(1 / s.length)
	return p
}

// chooseLength leaves the roots with a scale of 1 where it can, so that things attached to a bone keep
// their size. Maya writes centimetres; Blender writes metres under roots that are scaled by 100.
func (s *space) chooseLength(roots []pose) {
	unit, scaled := math.Abs(s.file.scale[0]), 0
	for _, root := range roots {
		if math.Abs(root.scale[0]*unit-1) < 1e-3 {
			scaled++
		}
	}
	if s.length = unit; 2*scaled >= len(roots) {
		s.length = 1
	}
}

func narrow(v mgl64.Vec3) mgl32.Vec3 { return mgl32.Vec3{float32(v[0]), float32(v[1]), float32(v[2])} }
