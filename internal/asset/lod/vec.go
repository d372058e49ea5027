package lod

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// vec is a struct because the compiler keeps structs in registers and arrays in memory.
type vec struct{ x, y, z float32 }

func vecOf(v mgl32.Vec3) vec      { return vec{v[0], v[1], v[2]} }
func (a vec) array() mgl32.Vec3   { return mgl32.Vec3{a.x, a.y, a.z} }
func (a vec) add(b vec) vec       { return vec{a.x + b.x, a.y + b.y, a.z + b.z} }
func (a vec) sub(b vec) vec       { return vec{a.x - b.x, a.y - b.y, a.z - b.z} }
func (a vec) scale(s float32) vec { return vec{a.x * s, a.y * s, a.z * s} }
func (a vec) dot(b vec) float32   { return a.x*b.x + a.y*b.y + a.z*b.z }
func (a vec) square() float32     { return a.x*a.x + a.y*a.y + a.z*a.z }
func (a vec) length() float32     { return sqrt(a.square()) }
func (a vec) cross(b vec) vec {
	return vec{a.y*b.z - a.z*b.y, a.z*b.x - a.x*b.z, a.x*b.y - a.y*b.x}
}

// unit leaves zero as it is.
func (a vec) unit() vec { return a.scale(1 / (a.length() + tiny)) }

const tiny = 1e-30

func sqrt(x float32) float32 { return float32(math.Sqrt(float64(x))) }
func abs(x float32) float32  { return math.Float32frombits(math.Float32bits(x) &^ (1 << 31)) }

// nearestOnSegment returns how far along the way from the origin to end the point nearest to p
// lies, from 0 to 1, and its squared distance from p.
func nearestOnSegment(p, end vec) (along, square float32) {
	if along = p.dot(end) / (end.square() + tiny); along < 0 {
		along = 0
	} else if along > 1 {
		along = 1
	}
	return along, p.sub(end.scale(along)).square()
}

// quadric is a weighted sum of squared distances to planes: d·Ad + 2b·d + c (Garland and Heckbert).
// The offset d is from the point that owns it, which is what lets float32 suffice.
type quadric struct {
	xx, yy, zz, xy, xz, yz float32
	b                      vec
	c                      float32
}

// addPlane adds a plane through the owning point.
func (q *quadric) addPlane(n vec, weight float32) {
	w := n.scale(weight)
	q.xx, q.yy, q.zz = q.xx+w.x*n.x, q.yy+w.y*n.y, q.zz+w.z*n.z
	q.xy, q.xz, q.yz = q.xy+w.x*n.y, q.xz+w.x*n.z, q.yz+w.y*n.z
}

func (q *quadric) times(d vec) vec {
	return vec{q.xx*d.x + q.xy*d.y + q.xz*d.z, q.xy*d.x + q.yy*d.y + q.yz*d.z, q.xz*d.x + q.yz*d.y + q.zz*d.z}
}

func (q *quadric) at(d vec) float32 { return q.times(d).add(q.b.scale(2)).dot(d) + q.c }

func (q *quadric) weight() float32 { return q.xx + q.yy + q.zz }

// absorb adds the quadric of another point, from which the owning point lies at offset d.
func (q *quadric) absorb(o *quadric, d vec) {
	q.xx, q.yy, q.zz, q.xy, q.xz, q.yz = q.xx+o.xx, q.yy+o.yy, q.zz+o.zz, q.xy+o.xy, q.xz+o.xz, q.yz+o.yz
	q.b, q.c = q.b.add(o.b).add(o.times(d)), q.c+o.at(d)
}
