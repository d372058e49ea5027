package pick

import (
	"cmp"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/geom"
)

// Hit is where a ray meets a surface that faces it.
type Hit struct {
	Entity   ecs.Entity
	Distance float64
	Point    mgl64.Vec3
	Normal   mgl64.Vec3 // of the triangle, on the ray's side
	// Drawn is the entity itself, or the one of its pieces that was hit.
	Drawn ecs.Entity
}

// Cast returns the nearest hit. Like the eye, the ray passes through the back
// of a single-sided triangle.
func (x *Index) Cast(ray geom.Ray, accept Filter) (nearest Hit, ok bool) {
	x.tree().Cast(ray, math.Inf(1), func(id uint32, limit float64) float64 {
		if hit, found := x.castAt(x.world.ECS.EntityAt(id), ray, limit, accept); found {
			nearest, ok = hit, true
			return hit.Distance
		}
		return limit
	})
	return nearest, ok
}

// CastAll returns the first hit on each of the nearest entities, at most count, nearest first.
func (x *Index) CastAll(ray geom.Ray, accept Filter, count int) (hits []Hit) {
	x.tree().Cast(ray, math.Inf(1), func(id uint32, limit float64) float64 {
		if hit, found := x.castAt(x.world.ECS.EntityAt(id), ray, limit, accept); found {
			if same := slices.IndexFunc(hits, func(h Hit) bool { return h.Entity == hit.Entity }); same >= 0 {
				if hits[same].Distance <= hit.Distance {
					return limit
				}
				hits = slices.Delete(hits, same, same+1)
			}
			at, _ := slices.BinarySearchFunc(hits, hit.Distance, func(h Hit, d float64) int { return cmp.Or(cmp.Compare(h.Distance, d), -1) })
			if hits = slices.Insert(hits, at, hit); len(hits) >= count {
				hits = hits[:count]
				return hits[count-1].Distance
			}
		}
		return limit
	})
	return hits
}

func (x *Index) castAt(e ecs.Entity, ray geom.Ray, limit float64, accept Filter) (Hit, bool) {
	owner := x.world.Owner(e)
	if !accept(owner) {
		return Hit{}, false
	}
	s, ok := x.solid(e)
	if !ok {
		return Hit{}, false
	}
	var normal mgl64.Vec3
	try := func(ray geom.Ray, t *triangle, doubleSided bool) {
		if d, ok := ray.IntersectTriangle(t[0], t[1], t[2]); ok && d < limit {
			if n := t.normal(); n.Dot(ray.Direction) < 0 {
				limit, normal = d, n
			} else if doubleSided {
				limit, normal = d, n.Mul(-1)
			}
		}
	}
	if toLocal, ok := s.matrix.Inverse(); ok {
		local := ray.Transform(&toLocal)
		s.tree.Cast(local, limit, func(id uint32, _ float64) float64 {
			for _, f := range s.cluster(id) {
				t := f.triangle()
				try(local, &t, f.doubleSided || s.doubleSided)
			}
			return limit
		})
		normal = mgl64.Vec3{toLocal.Axis(0).Dot(normal), toLocal.Axis(1).Dot(normal), toLocal.Axis(2).Dot(normal)}
	} else {
		normal = s.castFlattened(ray, &limit)
	}
	return Hit{owner, limit, ray.At(limit), geom.Unit(normal), e}, normal != (mgl64.Vec3{})
}

// castFlattened serves an entity with a scale of zero, into whose space no ray can be taken.
func (s solid) castFlattened(ray geom.Ray, limit *float64) (normal mgl64.Vec3) {
	s.triangles(&geom.Frustum{}, func(t *triangle, _ bool) bool {
		if d, ok := ray.IntersectTriangle(t[0], t[1], t[2]); ok && d < *limit {
			*limit, normal = d, t.normal().Mul(-t.normal().Dot(ray.Direction))
		}
		return true
	})
	return normal
}

// Within returns the entities whose triangles touch f or, with whole, lie all inside it.
func (x *Index) Within(f *geom.Frustum, whole bool, accept Filter) (found []ecs.Entity) {
	w, met := x.world, map[ecs.Entity]int{} // by owner of pieces
	x.tree().Within(f, func(id uint32, inside bool) bool {
		e := w.ECS.EntityAt(id)
		owner := w.Owner(e)
		if !whole && met[owner] > 0 || !accept(owner) || w.Disabled.Has(e) || !inside && !x.meets(e, f, whole) {
			return true
		}
		if !hasPieces(w, owner) {
			found = append(found, owner)
		} else if met[owner]++; met[owner] == 1 {
			found = append(found, owner)
		}
		return true
	})
	if !whole || len(met) == 0 {
		return found
	}
	return slices.DeleteFunc(found, func(e ecs.Entity) bool { return met[e] > 0 && met[e] < len(slices.Collect(w.DrawnBy(e))) })
}

func hasPieces(w *engine.World, e ecs.Entity) bool {
	for range w.PiecesOf(e) {
		return true
	}
	return false
}

func (x *Index) meets(e ecs.Entity, f *geom.Frustum, whole bool) bool {
	s, ok := x.solid(e)
	if !ok {
		return false
	}
	meets := whole
	if whole {
		// It is whole unless a vertex lies behind one of the planes.
		for _, p := range f {
			if p.Normal == (mgl64.Vec3{}) || !meets {
				continue
			}
			s.triangles(&geom.Frustum{{Normal: p.Normal.Mul(-1), Offset: -p.Offset}}, func(t *triangle, _ bool) bool {
				meets = min(p.Distance(t[0]), p.Distance(t[1]), p.Distance(t[2])) >= 0
				return meets
			})
		}
		return meets
	}
	s.triangles(f, func(t *triangle, _ bool) bool {
		meets = t.clip(f).count > 0
		return !meets
	})
	return meets
}

// Vertices visits the vertices of e and its pieces that lie in f, most of them several times.
func (x *Index) Vertices(e ecs.Entity, f *geom.Frustum, visit func(mgl64.Vec3)) {
	x.followLibrary()
	for drawn := range x.world.DrawnBy(e) {
		if drawn == e || f.OverlapsBox(x.drawnBounds(drawn)) {
			x.drawnVertices(drawn, f, visit)
		}
	}
}

func (x *Index) drawnVertices(e ecs.Entity, f *geom.Frustum, visit func(mgl64.Vec3)) {
	if s, ok := x.solid(e); ok {
		s.triangles(f, func(t *triangle, _ bool) bool {
			for _, p := range t {
				if f.Contains(p) {
					visit(p)
				}
			}
			return true
		})
	}
}

// NearestVertex returns the vertex nearest to a point, if one is within reach.
func (x *Index) NearestVertex(point mgl64.Vec3, reach float64, accept Filter) (nearest mgl64.Vec3, ok bool) {
	var around geom.Frustum
	for i := range around {
		around[i].Normal[i/2] = float64(1 - i%2*2)
		around[i].Offset = reach - around[i].Normal.Dot(point)
	}
	x.tree().Within(&around, func(id uint32, _ bool) bool {
		if e := x.world.ECS.EntityAt(id); accept(x.world.Owner(e)) {
			x.drawnVertices(e, &around, func(p mgl64.Vec3) {
				if d := p.Sub(point).Len(); d <= reach {
					nearest, reach, ok = p, d, true
				}
			})
		}
		return true
	})
	return nearest, ok
}
