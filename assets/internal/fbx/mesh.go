package fbx

import (
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/geom"
	"github.com/diorama-editor/diorama/internal/asset/imported"
)

// meshKey is what the instances of one mesh have in common.
type meshKey struct {
	geometry  *object
	place     geom.Affine
	materials string
}

type mesh struct {
	index    int
	origin   mgl64.Vec3 // what its vertices are relative to
	size     float64    // of its bounds
	channels []*blendChannel
	targets  int
	skin     *skin
}

// geometry is a mesh that is being read.
type geometry struct {
	*object
	imported.Polygons
	title string
	// place is the model's geometric transform, which moves its vertices but not its children.
	place, inverse geom.Affine
	uvSets         [2]string
	shapeEntries   []int32 // for each point, one more than its entry in the shape that is being read
}

func (r *reader) readMeshes() {
	for _, n := range r.nodes {
		source := n.object // before version 7 a model holds its geometry itself
		if found := linked(n.sources, "Geometry", "Mesh"); len(found) > 0 {
			source = found[0]
		} else if n.child("Vertices") == absent {
			continue
		}
		var zero mgl64.Vec3
		place := geom.TRS(n.vector("GeometricTranslation", zero), orderXYZ.quat(n.vector("GeometricRotation", zero)), n.vector("GeometricScaling", ones))
		var slots []byte
		for _, material := range linked(n.sources, "Material", "") {
			slots = fmt.Append(slots, material.at, " ")
		}
		key := meshKey{source, place, string(slots)}
		m, known := r.meshes[key]
		if !known {
			m = r.readMesh(n, source, place)
			r.meshes[key] = m
		}
		if n.mesh = m; m == nil {
			continue
		}
		out := &r.Nodes[n.index]
		out.Mesh, n.shift = m.index, m.origin
		weights := imported.Make[float64](r.Budget, m.targets)
		for _, channel := range m.channels {
			channel.weigh(channel.rest, weights)
		}
		for _, weight := range weights {
			out.Weights = append(out.Weights, float32(weight))
		}
		if m.skin != nil {
			out.Skin = r.skinIndex(m.skin, n)
		}
	}
}

// readMesh returns nil for geometry without triangles.
func (r *reader) readMesh(n *node, source *object, place geom.Affine) *mesh {
	g := &geometry{object: source, title: n.title(), place: place}
	g.inverse, _ = place.Inverse()
	m := &mesh{index: len(r.Meshes)}
	r.readPoints(n, g, m)
	r.readPolygons(g)
	r.readLayers(g)
	runs := r.materialRuns(n, g)
	surfaces := g.Surfaces(r.Budget, runs)
	if len(surfaces) == 0 {
		return nil
	}
	for _, s := range surfaces {
		for i := 0; place.Determinant() < 0 && i < len(s.Indices); i += 3 {
			s.Indices[i+1], s.Indices[i+2] = s.Indices[i+2], s.Indices[i+1]
		}
	}
	out := imported.Mesh{Name: n.label, Surfaces: surfaces}
	m.channels = r.readBlendShapes(n, g, &out)
	m.targets, m.skin = len(out.Targets), r.readSkin(g, surfaces)
	r.Meshes = append(r.Meshes, out)
	return m
}

func (r *reader) readPoints(n *node, g *geometry, m *mesh) {
	e := g.child("Vertices")
	coordinates := array[float64](r.file, e)
	box := geom.EmptyBox()
	for rest := coordinates; len(rest) >= 3; rest = rest[3:] {
		p := g.place.Point(mgl64.Vec3(rest)).Mul(r.space.length)
		if !(largest(p) <= math.MaxFloat32) {
			r.failAt(e.at, "mesh %q has a vertex position that is NaN or infinite", g.title)
		}
		*(*mgl64.Vec3)(rest), box = p, box.Extend(p)
	}
	m.size = box.Max.Sub(box.Min).Len()
	// Inverse bind matrices rest on the origins of the mesh and of its bones.
	if len(linked(g.sources, "Deformer", "Skin")) == 0 && len(linked(n.targets, "Deformer", "Cluster")) == 0 {
		m.origin = imported.Origin(coordinates)
		if n.parent == nil && len(linked(g.targets, "Model", "")) <= 1 {
			m.origin = r.roundedOrigin(n, m.origin)
		}
	}
	g.Points = imported.Relative(r.Budget, coordinates, m.origin)
}

// roundedOrigin moves a far root's origin to where float32 holds its position exactly, so that neighbours still meet.
func (r *reader) roundedOrigin(n *node, origin mgl64.Vec3) mgl64.Vec3 {
	position := n.world.Point(origin)
	inverse, ok := n.world.Inverse()
	if !ok || position.Len() < imported.Far {
		return origin
	}
	rounded := imported.Narrow(position)
	return inverse.Point(mgl64.Vec3{float64(rounded[0]), float64(rounded[1]), float64(rounded[2])})
}

// readPolygons decodes the list of corners, in which the last of each polygon is complemented.
func (r *reader) readPolygons(g *geometry) {
	e := g.child("PolygonVertexIndex")
	g.Corners = array[int32](r.file, e)
	start, lines := 0, false
	for i, point := range g.Corners {
		if point < 0 || i == len(g.Corners)-1 {
			g.Corners[i] = max(point, ^point)
			g.Ends = imported.Append(r.Budget, g.Ends, int32(i+1))
			start, lines = i+1, lines || i-start < 2
		}
		if int(g.Corners[i]) >= len(g.Points) {
			r.failAt(e.at, "mesh %q: vertex index %d is out of range: there are %d vertices", g.title, g.Corners[i], len(g.Points))
		}
	}
	if lines {
		r.Warn("mesh %q has points or lines, which are not drawn", g.title)
	}
}

// normal carries a normal through the geometric transform.
func (g *geometry) normal(n mgl64.Vec3) mgl32.Vec3 {
	n = mgl64.Vec3{g.inverse.Axis(0).Dot(n), g.inverse.Axis(1).Dot(n), g.inverse.Axis(2).Dot(n)}
	if length := n.Len(); length > 0 {
		n = n.Mul(1 / length)
	}
	return imported.Narrow(n)
}

// materialRuns groups the polygons by the material that the model gives their slot.
func (r *reader) materialRuns(n *node, g *geometry) (runs []imported.Run) {
	slots := linked(n.sources, "Material", "")
	ofPolygon := r.perPolygon(g, g.child("LayerElementMaterial"), "Materials")
	textures := r.polygonTextures(n, g)
	var last materialKey
	for polygon := range g.Ends {
		key := materialKey{uvSets: g.uvSets, textures: textures(polygon)}
		if slot := int(ofPolygon(polygon)); slot >= 0 && slot < len(slots) {
			key.source = slots[slot]
		} else if len(slots) > 0 {
			key.source = slots[0]
		}
		if polygon == 0 || key != last {
			runs, last = imported.Append(r.Budget, runs, imported.Run{Material: r.material(key), Start: polygon}), key
		}
		runs[len(runs)-1].End = polygon + 1
	}
	return runs
}
