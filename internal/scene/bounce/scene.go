package bounce

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/geom"
	"github.com/diorama-editor/diorama/internal/scene/pick/bvh"
)

const (
	// lift is how far a ray starts from the surface that it leaves.
	lift = 0.06
	// caulk is added to each end of a large thing, which closes the hairline seams of a kit.
	caulk = 0.04
)

// space relates the solver's coordinates to the world's.
type space struct {
	origin mgl64.Vec3
	voxel  float64 // metres
}

func (s space) point(world mgl64.Vec3) mgl64.Vec3 { return world.Sub(s.origin).Mul(1 / s.voxel) }

// instance is a placement in the solver's space.
type instance struct {
	*placement
	mesh     *mesh
	toLocal  [3]vec // rows, for directions and for points less position
	position vec
	// emitter is set when its glow is sampled on purpose, so that rays that hit it must not count it again.
	emitter *emitter
}

// newInstance returns nil for something that has no area, or no finite place.
func newInstance(p *placement, in space) *instance {
	toSpace := p.toSpace(in)
	inverse, ok := toSpace.Inverse()
	box := p.look.bounds.Transform(&toSpace)
	if !ok || box.IsEmpty() || !(box.Min.Len()+box.Max.Len() < far) {
		return nil
	}
	i := &instance{placement: p, mesh: p.look.mesh, position: narrow(toSpace.Translation())}
	for row := range i.toLocal {
		if i.toLocal[row] = narrow(mgl64.Vec3{inverse[row], inverse[3+row], inverse[6+row]}); !(i.toLocal[row].abs().sum() < far) {
			return nil
		}
	}
	return i
}

// toSpace adds the caulk. It also gives a little thickness to something that is scaled flat, so that it has an inverse.
func (p *placement) toSpace(in space) geom.Affine {
	m := p.matrix
	for axis := range 3 {
		if m.Axis(axis).Len() < 1e-9 {
			normal := geom.Unit(m.Axis((axis + 1) % 3).Cross(m.Axis((axis + 2) % 3))).Mul(1e-4)
			copy(m[3*axis:], normal[:])
		}
	}
	at := in.point(m.Translation())
	for i := range m {
		m[i] /= in.voxel
	}
	for axis, size := range p.look.bounds.Size() {
		if length := size * m.Axis(axis).Len(); length > cellVoxels {
			more := m.Axis(axis).Mul(2 * caulk / length)
			at = at.Sub(more.Mul(p.look.bounds.Center()[axis]))
			more = more.Add(m.Axis(axis))
			copy(m[3*axis:], more[:])
		}
	}
	copy(m[9:], at[:])
	return m
}

func (i *instance) box(in space) geom.Box {
	m := i.toSpace(in)
	return i.look.bounds.Transform(&m)
}

func (i *instance) local(v vec) vec {
	return vec{i.toLocal[0].dot(v), i.toLocal[1].dot(v), i.toLocal[2].dot(v)}
}

func (i *instance) materialOf(t *triangle) *material {
	return &i.look.materials[min(i.mesh.parts[t.part].material, len(i.look.materials)-1)]
}

// normalOf is on the front of a triangle, even in a mirrored instance.
func (i *instance) normalOf(t *triangle) vec {
	n := t.u.cross(t.v)
	n = n.scale(1 / n.abs().sum())
	return i.toLocal[0].scale(n.x).plus(i.toLocal[1], n.y).plus(i.toLocal[2], n.z).unit()
}

// scene answers where rays hit. It is safe for concurrent queries.
type scene struct {
	space
	instances []*instance // with gaps
	tree      *bvh.Packed
}

// rayKind says what stops a ray.
type rayKind uint8

const (
	nearestFace  rayKind = iota // the front or the back of a triangle
	nearestFront                // what an eye would see
	anyFace
	// These are for rays towards a light, and are stopped by what its shadow map holds.
	anyCaster
	anyCasterFacingLamp
)

type hit struct {
	instance       *instance // nil for a miss
	triangle       *triangle
	distance, u, v float32
	behind         bool
}

// back reports whether the ray met a side that is not drawn.
func (h *hit) back() bool { return h.behind && !h.instance.materialOf(h.triangle).twoSided }

// normal is on the ray's side.
func (h *hit) normal() vec {
	if h.behind {
		return h.instance.normalOf(h.triangle).scale(-1)
	}
	return h.instance.normalOf(h.triangle)
}

// surface returns the share of light that the spot throws back, and the light that it gives off.
func (h *hit) surface() (albedo, glow vec) {
	in := h.instance
	m, where := in.materialOf(h.triangle), in.mesh.spot(h.triangle, h.u, h.v)
	color, glow := in.look.baseColor(m, &where).times(in.tint), m.emission(&where)
	if m.unlit {
		return vec{}, glow.add(color)
	}
	return splat(m.coat).plus(color, 1-m.coat).within(maxAlbedo), glow
}

// cast follows a ray up to limit times its direction, and ignores one instance, which may be nil.
func (s *scene) cast(from, direction vec, limit float32, kind rayKind, ignored *instance) (h hit) {
	var ray, localRay bvh.Ray
	var in *instance
	var origin, along vec
	meet := func(id uint32, limit float32) float32 {
		// Möller and Trumbore's test, a little generous so that no ray slips between neighbours.
		const overlap = 1e-4
		t := &in.mesh.triangles[id]
		p, offset := along.cross(t.v), origin.sub(t.corner)
		determinant := t.u.dot(p)
		q, inverse := offset.cross(t.u), 1/determinant
		u, v, distance := offset.dot(p)*inverse, along.dot(q)*inverse, t.v.dot(q)*inverse
		if !(u >= -overlap && v >= -overlap && u+v <= 1+overlap && distance > 0 && distance < limit) {
			return limit
		}
		m, behind := in.materialOf(t), determinant < 0
		if !m.twoSided && (kind == nearestFront && behind || kind == anyCasterFacingLamp && !behind) || m.opacity != solid && !in.covers(m, t, u, v) {
			return limit
		}
		if h = (hit{in, t, distance, u, v, behind}); kind >= anyFace {
			return -1
		}
		return distance
	}
	ray.Aim(from.x, from.y, from.z, direction.x, direction.y, direction.z)
	s.tree.Cast(&ray, limit, func(id uint32, limit float32) float32 {
		if in = s.instances[id]; in == ignored || kind >= anyCaster && in.look.noShadows {
			return limit
		}
		origin, along = in.local(from.sub(in.position)), in.local(direction)
		localRay.Aim(origin.x, origin.y, origin.z, along.x, along.y, along.z)
		return in.mesh.ready().tree.Cast(&localRay, limit, meet)
	})
	return h
}

func (i *instance) covers(m *material, t *triangle, u, v float32) bool {
	if m.opacity == transparent {
		return false
	}
	where := i.mesh.spot(t, u, v)
	_, alpha := m.colorMap.at(&where)
	return alpha*m.alpha >= m.cutoff
}

// sees reports whether nothing lies between two points.
func (s *scene) sees(from, to vec, ignored *instance) bool {
	return s.cast(from, to.sub(from), 1, anyFace, ignored).instance == nil
}

// seesWell is not fooled by a seam that lies along the line.
func (s *scene) seesWell(from, to vec) bool {
	aside := vec{0.43, 0.19, -0.29}
	return s.sees(from, to, nil) && s.sees(from.add(aside), to.add(aside), nil)
}

// isBuried reports whether a point lies inside something, where it sees mostly the backs of faces.
func (s *scene) isBuried(p vec, ignored *instance) bool {
	const rays, most = 16, 10
	backs := 0
	for i := 0; i < rays && backs < most && i-backs <= rays-most; i++ {
		if h := s.cast(p, binDirection(i%8*octantBins+i/8*10+1, 0.4, 0.7), far, nearestFace, ignored); h.instance != nil && h.back() {
			backs++
		}
	}
	return backs >= most
}

// isEmpty reports whether the box of no instance touches a box.
func (s *scene) isEmpty(box geom.Box) bool {
	return s.tree.Overlapping(box, 0, func(uint32, geom.Box, bool) bool { return false })
}

// facet is a triangle in the solver's space. One that is small stands for all that is in its box.
type facet struct {
	corners  [3]mgl64.Vec3
	normal   vec
	material *material
	small    bool
}

// facets visits the triangles that may touch a box, until visit returns false. It leaves
// out the instances that are less than a grain across, and lumps such triangles together.
func (s *scene) facets(box geom.Box, grain float64, visit func(*facet) bool) bool {
	var f facet
	return s.tree.Overlapping(box, float32(grain), func(id uint32, _ geom.Box, small bool) bool {
		if small {
			return true
		}
		in := s.instances[id]
		toSpace := in.toSpace(s.space)
		toLocal, _ := toSpace.Inverse()
		longest := math.Sqrt(max(toSpace.Axis(0).LenSqr(), toSpace.Axis(1).LenSqr(), toSpace.Axis(2).LenSqr()))
		return in.mesh.ready().tree.Overlapping(box.Transform(&toLocal), float32(grain/longest), func(id uint32, group geom.Box, small bool) bool {
			t := &in.mesh.triangles[id]
			if f.normal, f.material, f.small = in.normalOf(t), in.materialOf(t), small; small {
				group = group.Transform(&toSpace)
				f.corners = [3]mgl64.Vec3{group.Min, group.Max, group.Min}
			} else {
				at := toSpace.Point(t.corner.wide())
				f.corners = [3]mgl64.Vec3{at, at.Add(toSpace.Vector(t.u.wide())), at.Add(toSpace.Vector(t.v.wide()))}
			}
			return visit(&f)
		})
	})
}
