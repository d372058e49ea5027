package bounce

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/geom"
)

const (
	// maxLight keeps every sum of light finite, and within what a half float holds.
	maxLight = 3e4
	// far is beyond everything that is traced.
	far = 1e9
)

// vec is a point, a direction or a colour. Unlike an array, a struct stays in registers.
type vec struct{ x, y, z float32 }

func vecOf(v mgl32.Vec3) vec   { return vec{v[0], v[1], v[2]} }
func narrow(v mgl64.Vec3) vec  { return vec{float32(v[0]), float32(v[1]), float32(v[2])} }
func splat(v float32) vec      { return vec{v, v, v} }
func (a vec) wide() mgl64.Vec3 { return mgl64.Vec3{float64(a.x), float64(a.y), float64(a.z)} }

func (a vec) add(b vec) vec        { return vec{a.x + b.x, a.y + b.y, a.z + b.z} }
func (a vec) sub(b vec) vec        { return vec{a.x - b.x, a.y - b.y, a.z - b.z} }
func (a vec) times(b vec) vec      { return vec{a.x * b.x, a.y * b.y, a.z * b.z} }
func (a vec) scale(k float32) vec  { return vec{a.x * k, a.y * k, a.z * k} }
func (a vec) dot(b vec) float32    { return a.x*b.x + a.y*b.y + a.z*b.z }
func (a vec) cross(b vec) vec      { return vec{a.y*b.z - a.z*b.y, a.z*b.x - a.x*b.z, a.x*b.y - a.y*b.x} }
func (a vec) length() float32      { return sqrt(a.dot(a)) }
func (a vec) unit() vec            { return a.scale(1 / sqrt(a.dot(a)+1e-36)) }
func (a vec) abs() vec             { return vec{abs(a.x), abs(a.y), abs(a.z)} }
func (a vec) sum() float32         { return a.x + a.y + a.z }
func (a vec) largest() float32     { return max(a.x, a.y, a.z) }
func (a vec) array() [3]float32    { return [3]float32{a.x, a.y, a.z} }
func (a vec) floor() point         { return point{floor(a.x), floor(a.y), floor(a.z)} }
func (a vec) within(k float32) vec { return vec{within(a.x, k), within(a.y, k), within(a.z, k)} }

// plus is a + b·k.
func (a vec) plus(b vec, k float32) vec { return vec{a.x + b.x*k, a.y + b.y*k, a.z + b.z*k} }

// face numbers the axis direction that is nearest to a: +X, -X, +Y, -Y, +Z, -Z.
func (a vec) face() int {
	switch size := a.abs(); {
	case size.x > size.y && size.x > size.z:
		return signBit(a.x)
	case size.y >= size.z:
		return 2 + signBit(a.y)
	}
	return 4 + signBit(a.z)
}

var faceDirections = [6]vec{{x: 1}, {x: -1}, {y: 1}, {y: -1}, {z: 1}, {z: -1}}

func signBit(v float32) int   { return int(math.Float32bits(v) >> 31) }
func abs(v float32) float32   { return math.Float32frombits(math.Float32bits(v) &^ (1 << 31)) }
func sqrt(v float32) float32  { return float32(math.Sqrt(float64(v))) }
func floor(v float32) int32   { return int32(math.Floor(float64(v))) }
func fract(v float32) float32 { return v - float32(math.Floor(float64(v))) }

// within clamps v between zero and a limit. NaN becomes zero.
func within(v, limit float32) float32 {
	switch {
	case v > limit:
		return limit
	case v > 0:
		return v
	}
	return 0
}

// point is a place on a lattice.
type point struct{ x, y, z int32 }

func (p point) add(q point) point { return point{p.x + q.x, p.y + q.y, p.z + q.z} }
func (p point) up(bits int) point { return point{p.x << bits, p.y << bits, p.z << bits} }
func (p point) down(bits int) point {
	return point{p.x >> (bits & 31), p.y >> (bits & 31), p.z >> (bits & 31)}
}
func (p point) vec() vec { return vec{float32(p.x), float32(p.y), float32(p.z)} }

// corner is one of the eight of a unit cube.
func corner(i int) point { return point{int32(i & 1), int32(i >> 1 & 1), int32(i >> 2 & 1)} }

func (p point) hash() uint32 {
	return mix(uint32(p.x)*0x8da6b343 ^ uint32(p.y)*0xd8163841 ^ uint32(p.z)*0xcb1ab31f)
}

func mix(h uint32) uint32 {
	h = (h ^ h>>16) * 0x7feb352d
	h = (h ^ h>>15) * 0x846ca68b
	return h ^ h>>16
}

// spread returns point i of a sequence that fills the unit square evenly from any start.
func spread(seed uint32, i int) (u, v float32) {
	const stepU, stepV = 3242174889, 2447445414 // 2³² over the plastic number, and over its square
	return float32((seed+uint32(i)*stepU)>>8) / (1 << 24), float32((seed*0x9e3779b1+uint32(i)*stepV)>>8) / (1 << 24)
}

// cube is the light on surfaces that face each of the six axis directions.
type cube [6]vec

// facing is the light on a surface of any normal.
func (c *cube) facing(n vec) vec {
	return c[signBit(n.x)].scale(n.x*n.x).plus(c[2+signBit(n.y)], n.y*n.y).plus(c[4+signBit(n.z)], n.z*n.z)
}

// shine adds the light that a surface would get if it faced a direction.
func (c *cube) shine(from, light vec) {
	for axis, share := range from.array() {
		face := &c[2*axis+signBit(share)]
		*face = face.plus(light, abs(share))
	}
}

func grown(b geom.Box, margin float64) geom.Box {
	by := mgl64.Vec3{margin, margin, margin}
	return geom.Box{Min: b.Min.Sub(by), Max: b.Max.Add(by)}
}

func around(p vec, radius float32) geom.Box {
	return grown(geom.Box{Min: p.wide(), Max: p.wide()}, float64(radius))
}

func nearestIn(b geom.Box, p mgl64.Vec3) mgl64.Vec3 {
	for i := range p {
		p[i] = mgl64.Clamp(p[i], b.Min[i], b.Max[i])
	}
	return p
}

func distanceTo(b geom.Box, p vec) float32 { return narrow(nearestIn(b, p.wide())).sub(p).length() }
