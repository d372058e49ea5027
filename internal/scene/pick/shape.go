package pick

import (
	"iter"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/engine/anim"
	"github.com/diorama-editor/diorama/geom"
	"github.com/diorama-editor/diorama/internal/scene/pick/bvh"
)

const (
	// clusterSize triangles in a row share a leaf; neighbours in a file are mostly neighbours in space.
	clusterSize = 4
	// maxPosed bounds the characters whose posed triangles are kept.
	maxPosed = 64
	// maxGeneratedFaces bounds the triangles that are kept of shapes, which come and go with edits.
	maxGeneratedFaces = 1 << 20
)

// triangle runs counter-clockwise seen from its front.
type triangle [3]mgl64.Vec3

// normal is twice the triangle's area long.
func (t *triangle) normal() mgl64.Vec3 { return t[1].Sub(t[0]).Cross(t[2].Sub(t[0])) }

type face struct {
	corners     [3]mgl32.Vec3
	doubleSided bool
}

func (f *face) triangle() (t triangle) {
	for i, p := range f.corners {
		t[i] = mgl64.Vec3{float64(p[0]), float64(p[1]), float64(p[2])}
	}
	return t
}

// shape is a model's triangles in one pose, in the model's space.
type shape struct {
	faces []face
	tree  *bvh.Tree
}

func newShape(model *assets.Model, pose *engine.Skinning) *shape {
	s := &shape{faces: make([]face, 0, model.Triangles())}
	for t := range anim.Triangles(model, pose) {
		var f face
		for i, p := range t {
			f.corners[i] = mgl32.Vec3{float32(p[0]), float32(p[1]), float32(p[2])}
		}
		s.faces = append(s.faces, f)
	}
	s.orient(model, pose)
	builder := bvh.NewBuilder(len(s.faces)/clusterSize + 1)
	for id := uint32(0); int(id)*clusterSize < len(s.faces); id++ {
		box := geom.EmptyBox()
		for _, f := range s.cluster(id) {
			t := f.triangle()
			box = box.Extend(t[0]).Extend(t[1]).Extend(t[2])
		}
		builder.Add(id, box)
	}
	s.tree = builder.Build()
	return s
}

// orient marks double-sided faces and turns round those of mirrored nodes, so
// that a face's front is the side that is drawn.
func (s *shape) orient(model *assets.Model, pose *engine.Skinning) {
	rest := s.faces
	for n, node := range model.Nodes {
		if node.Mesh == assets.None {
			continue
		}
		matrix := node.Rest.To64()
		if pose != nil {
			matrix = pose.Nodes[n].To64()
		}
		for _, surface := range model.Meshes[node.Mesh].Surfaces {
			count := len(surface.Indices) / 3
			for i := range rest[:count] {
				f := &rest[i]
				// Any joint may mirror a skinned face, so either side can be the one that shows.
				f.doubleSided = node.Skin != assets.None || surface.Material != assets.None && model.Materials[surface.Material].DoubleSided
				if matrix.Determinant() < 0 {
					f.corners[1], f.corners[2] = f.corners[2], f.corners[1]
				}
			}
			rest = rest[count:]
		}
	}
}

func (s *shape) cluster(id uint32) []face {
	first := int(id) * clusterSize
	return s.faces[first:min(first+clusterSize, len(s.faces))]
}

// solid is a shape placed in the world.
type solid struct {
	*shape
	matrix      *geom.Affine
	doubleSided bool // by the entity's own material
}

// solid returns what one entity or piece draws.
func (x *Index) solid(e ecs.Entity) (solid, bool) {
	d, ok := x.world.Drawing(e)
	if !ok || x.world.Disabled.Has(e) {
		return solid{}, false
	}
	doubleSided := d.Material != nil && d.Material.DoubleSided
	if d.Shape != nil {
		return solid{x.generatedShape(d.Shape), x.world.Matrix(e), doubleSided}, true
	}
	model, pose := d.Model(x.library), x.pose(e, &d)
	if model == nil {
		return solid{}, false
	}
	if pose == nil {
		if x.resting[model] == nil {
			x.resting[model] = newShape(model, nil)
		}
		return solid{x.resting[model], x.world.Matrix(e), doubleSided}, true
	}
	if version := x.world.Skinnings.Version(); version != x.poseVersion || len(x.posed) > maxPosed {
		x.poseVersion = version
		clear(x.posed)
	}
	if x.posed[e] == nil {
		x.posed[e] = newShape(model, pose)
	}
	return solid{x.posed[e], x.world.Matrix(e), doubleSided}, true
}

func (x *Index) generatedShape(generated *engine.Shape) *shape {
	s := x.generated[generated]
	if s == nil {
		s = newShape(generated.Model(), nil)
		if x.generatedFaces += len(s.faces); x.generatedFaces > maxGeneratedFaces {
			clear(x.generated)
			x.generatedFaces = len(s.faces)
		}
		x.generated[generated] = s
	}
	return s
}

// solidsOf yields what e and its pieces draw.
func (x *Index) solidsOf(e ecs.Entity) iter.Seq[solid] {
	return func(yield func(solid) bool) {
		for drawn := range x.world.DrawnBy(e) {
			if s, ok := x.solid(drawn); ok && !yield(s) {
				return
			}
		}
	}
}

// triangles visits in world space those that may touch f, until visit returns false.
func (s solid) triangles(f *geom.Frustum, visit func(t *triangle, doubleSided bool) bool) {
	var local geom.Frustum
	for i, p := range f {
		normal := mgl64.Vec3{p.Normal.Dot(s.matrix.Axis(0)), p.Normal.Dot(s.matrix.Axis(1)), p.Normal.Dot(s.matrix.Axis(2))}
		local[i] = geom.Plane{Normal: normal, Offset: p.Distance(s.matrix.Translation())}
	}
	mirrored := s.matrix.Determinant() < 0
	var t triangle
	s.tree.Within(&local, func(id uint32, _ bool) bool {
		for _, f := range s.cluster(id) {
			t = f.triangle()
			if t = (triangle{s.matrix.Point(t[0]), s.matrix.Point(t[1]), s.matrix.Point(t[2])}); mirrored {
				t[1], t[2] = t[2], t[1]
			}
			if !visit(&t, f.doubleSided || s.doubleSided) {
				return false
			}
		}
		return true
	})
}

// polygon is a triangle that up to six planes have cut.
type polygon struct {
	points [12]mgl64.Vec3
	count  int
}

// clip returns the part of t that lies in f.
func (t *triangle) clip(f *geom.Frustum) polygon {
	p := polygon{points: [12]mgl64.Vec3{t[0], t[1], t[2]}, count: 3}
	for _, plane := range f {
		var kept polygon
		for i := 0; i < p.count && kept.count+2 <= len(kept.points); i++ {
			a, b := p.points[i], p.points[(i+1)%p.count]
			da, db := plane.Distance(a), plane.Distance(b)
			if da >= 0 {
				kept.points[kept.count] = a
				kept.count++
			}
			if (da >= 0) != (db >= 0) {
				kept.points[kept.count] = a.Add(b.Sub(a).Mul(da / (da - db)))
				kept.count++
			}
		}
		if p = kept; p.count == 0 {
			break
		}
	}
	return p
}
