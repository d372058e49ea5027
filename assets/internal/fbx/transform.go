package fbx

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/geom"
)

var ones = mgl64.Vec3{1, 1, 1}

// pose is a transform as position, rotation and scale.
type pose struct {
	position mgl64.Vec3
	rotation mgl64.Quat
	scale    mgl64.Vec3
}

func (p pose) matrix() geom.Affine { return geom.TRS(p.position, p.rotation, p.scale) }

func times(a, b mgl64.Vec3) mgl64.Vec3 { return mgl64.Vec3{a[0] * b[0], a[1] * b[1], a[2] * b[2]} }

// reciprocal stays finite for a scale of zero, below which nothing shows anyway.
func reciprocal(v mgl64.Vec3) mgl64.Vec3 {
	const smallest = 1e-6
	for i, x := range v {
		v[i] = 1 / math.Copysign(max(math.Abs(x), smallest), x)
	}
	return v
}

func largest(v mgl64.Vec3) float64 { return max(math.Abs(v[0]), math.Abs(v[1]), math.Abs(v[2])) }

func isUniform(scale mgl64.Vec3) bool {
	return largest(scale.Sub(ones.Mul(scale[0]))) <= 1e-4*largest(scale)
}

// rotationOrder lists the axes in the order in which they are turned about.
type rotationOrder [3]int

var (
	orderXYZ = rotationOrder{0, 1, 2}
	// rotationOrders is indexed by the RotationOrder property.
	rotationOrders = []rotationOrder{orderXYZ, {0, 2, 1}, {1, 2, 0}, {1, 0, 2}, {2, 0, 1}, {2, 1, 0}}
)

func (o rotationOrder) quat(degrees mgl64.Vec3) mgl64.Quat {
	q := mgl64.QuatIdent()
	for _, axis := range o {
		if degrees[axis] != 0 {
			var turn mgl64.Quat
			turn.V[axis], turn.W = math.Sincos(degrees[axis] * (math.Pi / 360))
			q = turn.Mul(q)
		}
	}
	return q
}

// euler is the inverse of quat.
func (o rotationOrder) euler(q mgl64.Quat) (degrees mgl64.Vec3) {
	m := geom.TRS(mgl64.Vec3{}, q, ones)
	at := func(row, column int) float64 { return m[3*column+row] }
	i, j, k := o[0], o[1], o[2]
	sign := 1.0
	if (i+1)%3 != j {
		sign = -1
	}
	cosine := math.Hypot(at(i, i), at(j, i))
	degrees[j] = math.Atan2(-sign*at(k, i), cosine)
	if cosine > 1e-9 {
		degrees[i], degrees[k] = math.Atan2(sign*at(k, j), at(k, k)), math.Atan2(sign*at(j, i), at(i, i))
	} else {
		degrees[i] = math.Atan2(-sign*at(j, k), at(j, j))
	}
	return degrees.Mul(180 / math.Pi)
}

// The animatable parts of a transform, in the order of imported.Property.
const (
	translation = iota
	rotation
	scaling
)

// channels holds a transform's translation, Euler angles and scaling.
type channels [3]mgl64.Vec3

var channelNames = [3]string{"Lcl Translation", "Lcl Rotation", "Lcl Scaling"}

// pivots is what stays fixed of a model's transform.
type pivots struct {
	order                         rotationOrder
	before, after                 mgl64.Quat // the pre-rotation, and the inverse of the post-rotation
	rotationOffset, rotationPivot mgl64.Vec3
	scalingOffset, scalingPivot   mgl64.Vec3
}

func readPivots(o *object) pivots {
	var zero mgl64.Vec3
	p := pivots{
		order: orderXYZ, before: mgl64.QuatIdent(), after: mgl64.QuatIdent(),
		rotationOffset: o.vector("RotationOffset", zero), rotationPivot: o.vector("RotationPivot", zero),
		scalingOffset: o.vector("ScalingOffset", zero), scalingPivot: o.vector("ScalingPivot", zero),
	}
	if o.number("RotationActive", 1) == 0 || o.number("RotationSpaceForLimitOnly", 0) != 0 {
		return p
	}
	if order := o.number("RotationOrder", 0); order >= 0 && order < float64(len(rotationOrders)) {
		p.order = rotationOrders[int(order)]
	}
	p.before, p.after = orderXYZ.quat(o.vector("PreRotation", zero)), orderXYZ.quat(o.vector("PostRotation", zero)).Conjugate()
	return p
}

// fold returns T · Roffset · Rpivot · Rpre · R · Rpost⁻¹ · Rpivot⁻¹ · Soffset · Spivot · S · Spivot⁻¹, which never shears.
func (p *pivots) fold(c *channels) pose {
	q := p.before.Mul(p.order.quat(c[rotation])).Mul(p.after)
	inner := p.scalingOffset.Add(p.scalingPivot).Sub(times(c[scaling], p.scalingPivot)).Sub(p.rotationPivot)
	return pose{c[translation].Add(p.rotationOffset).Add(p.rotationPivot).Add(q.Rotate(inner)), q, c[scaling]}
}

// space converts from the file's units and axes to metres with Y up.
type space struct {
	rotation mgl64.Quat
	unit     float64 // metres in one of the file's; negative where the axes are mirrored
	// length multiplies every length below the roots. What it leaves of the unit goes into the roots' own scale.
	length float64
}

func (r *reader) readSpace() {
	settings := r.settings()
	var axes geom.Affine
	for row, name := range []string{"CoordAxis", "UpAxis", "FrontAxis"} {
		if column := settings.number(name, float64(row)); column >= 0 && column < 3 {
			axes[3*int(column)+row] = math.Copysign(1, settings.number(name+"Sign", 1))
		}
	}
	handedness := axes.Determinant()
	if handedness == 0 {
		r.Warn("its axis settings contradict each other; Y is taken to be up")
		axes, handedness = geom.Identity(), 1
	}
	// A mirror is a rotation times -1, and a uniform scale composes exactly with any root.
	for i := range axes {
		axes[i] *= handedness
	}
	_, r.space.rotation, _, _ = axes.Decompose()
	centimetres := settings.number("UnitScaleFactor", 1)
	if centimetres <= 0 || math.IsNaN(centimetres) {
		centimetres = 1
	}
	r.space.unit, r.space.length = handedness*centimetres/100, centimetres/100

	// The roots keep a scale of 1 where they can, so that things attached to a bone keep their size.
	// Maya writes centimetres; Blender writes metres under roots that are scaled by 100.
	roots, scaled := 0, 0
	for _, n := range r.nodes {
		if n.parent == nil {
			if roots++; math.Abs(n.rest[scaling][0]*r.space.length-1) < 1e-3 {
				scaled++
			}
		}
	}
	if 2*scaled >= roots {
		r.space.length = 1
	}
}

func (s *space) convert(p pose, root bool) pose {
	if !root {
		p.position = p.position.Mul(s.length)
		return p
	}
	return pose{s.rotation.Rotate(p.position.Mul(s.unit)), s.rotation.Mul(p.rotation), p.scale.Mul(s.unit / s.length)}
}
