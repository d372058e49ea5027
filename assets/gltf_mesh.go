package assets

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"unsafe"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/diorama-editor/diorama/assets/internal/gltf"
	"github.com/diorama-editor/diorama/internal/asset/influence"
)

type accessorUse struct {
	index int
	unit  bool
}

type accessorData struct {
	values []float32
	width  int
}

// shared decodes an accessor once, however many primitives or channels use it. The result must not change.
func (g *gltfImport) shared(index int, unit bool, widths ...int) ([]float32, int, error) {
	use := accessorUse{index, unit}
	if known, ok := g.floats[use]; ok && slices.Contains(widths, known.width) {
		return known.values, known.width, nil
	}
	values, width, err := g.Floats(index, unit, widths...)
	g.floats[use] = accessorData{values, width}
	return values, width, err
}

func accessorUses(file *gltf.File) map[int]int {
	uses := map[int]int{}
	for _, mesh := range file.Meshes {
		for _, p := range mesh.Primitives {
			for _, attributes := range append([]map[string]gltf.Index{p.Attributes}, p.Targets...) {
				for _, accessor := range attributes {
					uses[accessor.Value]++
				}
			}
		}
	}
	return uses
}

// vertexData decodes an accessor for one attribute. The numbers of one that nothing else reads
// are the caller's own, and those of a shared one are let go after their last use.
func (g *gltfImport) vertexData(index int, unit bool, widths ...int) (values []float32, width int, own bool, err error) {
	g.uses[index]--
	use := accessorUse{index, unit}
	if _, shared := g.floats[use]; !shared && g.uses[index] <= 0 {
		values, width, err = g.Floats(index, unit, widths...)
		return values, width, true, err
	}
	if values, width, err = g.shared(index, unit, widths...); g.uses[index] <= 0 {
		delete(g.floats, use)
	}
	return values, width, false, err
}

// vertexAttribute matches the attributes that a surface holds.
var vertexAttribute = regexp.MustCompile(`^(POSITION|NORMAL|TANGENT|TEXCOORD_[01]|COLOR_0|(JOINTS|WEIGHTS)_\d+)$`)

func (g *gltfImport) mesh(source *gltf.Mesh) (Mesh, error) {
	mesh := Mesh{Name: source.Name, Extras: g.extras(source.Extras)}
	names := source.TargetNames()
	for i := range source.Primitives {
		p := &source.Primitives[i]
		if p.Mode.Set && p.Mode.Value < gltf.Triangles {
			g.model.warn("mesh %q has points or lines, which are not drawn", source.Name)
			g.model.omit("points and lines")
			continue
		}
		if !p.Attributes["POSITION"].Set {
			continue
		}
		g.omitExtras(p.Extras, "primitives")
		for _, name := range slices.Sorted(maps.Keys(p.Attributes)) {
			if !vertexAttribute.MatchString(name) {
				g.model.omit("the vertex attribute %.50s", name)
			}
		}
		s, err := g.surface(source.Name, p)
		if err != nil {
			return mesh, fmt.Errorf("primitive %d: %w", i, err)
		}
		mesh.Surfaces = append(mesh.Surfaces, s)
		for t := len(mesh.Targets); t < len(s.Targets); t++ {
			if mesh.Targets = append(mesh.Targets, ""); t < len(names) {
				mesh.Targets[t] = names[t]
			}
		}
	}
	return mesh, nil
}

// vertexReader reads the attributes of the vertices that a primitive uses. It keeps the first error.
type vertexReader struct {
	*gltfImport
	count  int
	used   []uint32
	copies int // the vertices that the surface will have in the end
	err    error
}

// attribute returns nil for an attribute that is absent.
func attribute[V mgl32.Vec2 | mgl32.Vec3 | mgl32.Vec4](r *vertexReader, from map[string]gltf.Index, name string, unit bool, widths ...int) []V {
	if !from[name].Set || r.err != nil {
		return nil
	}
	var zero V
	values, width, own, err := r.vertexData(from[name].Value, unit, widths...)
	if err == nil && len(values)/width < r.count {
		err = fmt.Errorf("it has %d values for %d vertices", len(values)/width, r.count)
	}
	if err == nil {
		err = r.Spend(4 * len(zero) * r.copies)
	}
	if err != nil {
		r.err = fmt.Errorf("%s: %w", name, err)
		return nil
	}
	if own && width == len(zero) && len(values) == width*len(r.used) {
		return unsafe.Slice((*V)(unsafe.Pointer(unsafe.SliceData(values))), len(r.used))
	}
	out := make([]V, len(r.used))
	flat := components(out)
	for i, v := range r.used {
		element := flat[i*len(zero) : (i+1)*len(zero)]
		element[len(zero)-1] = 1 // the alpha of an RGB colour
		copy(element, values[int(v)*width:(int(v)+1)*width])
	}
	return out
}

// components returns the numbers of a list of vectors, sharing its memory.
func components[V mgl32.Vec2 | mgl32.Vec3 | mgl32.Vec4](list []V) []float32 {
	var zero V
	return unsafe.Slice((*float32)(unsafe.Pointer(unsafe.SliceData(list))), len(list)*len(zero))
}

func (g *gltfImport) surface(meshName string, p *gltf.Primitive) (Surface, error) {
	var s Surface
	p, err := g.Decompress(p)
	if err == nil {
		s.Material, err = g.materialOf(p)
	}
	if err == nil {
		s.Variants, err = g.variants(p)
	}
	if err != nil {
		return s, err
	}
	count, err := g.Count(p.Attributes["POSITION"].Value)
	if err != nil {
		return s, fmt.Errorf("POSITION: %w", err)
	}
	r := &vertexReader{gltfImport: g, count: count}
	if s.Indices, err = g.triangles(p, r.count); err != nil {
		return s, err
	}
	if r.used, r.copies = renumber(s.Indices), len(s.Indices); p.Attributes["NORMAL"].Set {
		r.copies = len(r.used)
	}
	s.Positions = attribute[mgl32.Vec3](r, p.Attributes, "POSITION", false, 3)
	s.Normals = attribute[mgl32.Vec3](r, p.Attributes, "NORMAL", true, 3)
	s.Tangents = attribute[mgl32.Vec4](r, p.Attributes, "TANGENT", true, 3, 4)
	s.UVs[0] = attribute[mgl32.Vec2](r, p.Attributes, "TEXCOORD_0", false, 2)
	s.UVs[1] = attribute[mgl32.Vec2](r, p.Attributes, "TEXCOORD_1", false, 2)
	s.Colors = attribute[mgl32.Vec4](r, p.Attributes, "COLOR_0", true, 3, 4)
	for _, target := range p.Targets {
		s.Targets = append(s.Targets, MorphTarget{
			Positions: attribute[mgl32.Vec3](r, target, "POSITION", false, 3),
			Normals:   attribute[mgl32.Vec3](r, target, "NORMAL", true, 3),
			Tangents:  attribute[mgl32.Vec3](r, target, "TANGENT", true, 3, 4),
		})
	}
	if dropped := r.influences(&s, p.Attributes); dropped {
		g.model.warn("mesh %q has more than four joint influences on a vertex; the four largest are kept and renormalised", meshName)
	}
	// Exports and baked projects keep dual-quaternion skinning in an attribute of their own.
	for _, share := range attribute[mgl32.Vec2](r, p.Attributes, "_DUAL_QUATERNION", true, 1) {
		s.DualQuaternion = append(s.DualQuaternion, share[0])
	}
	return s, r.err
}

func (r *vertexReader) influences(s *Surface, from map[string]gltf.Index) (dropped bool) {
	for set := 0; ; set++ {
		name := fmt.Sprint("JOINTS_", set)
		weights := attribute[mgl32.Vec4](r, from, fmt.Sprint("WEIGHTS_", set), true, 4)
		joints := attribute[mgl32.Vec4](r, from, name, false, 4)
		if weights == nil || joints == nil {
			return dropped
		}
		if set == 0 {
			s.Joints, s.Weights = make([][4]uint16, len(r.used)), make([][4]float32, len(r.used))
		}
		for v := range weights {
			for k, weight := range weights[v] {
				joint := uint16(maxJoints) // out of range in every skin
				if j := joints[v][k]; j >= 0 && j < maxJoints {
					joint = uint16(j)
				}
				dropped = influence.Add(&s.Joints[v], &s.Weights[v], joint, weight) || dropped
			}
		}
	}
}

// triangles returns a primitive's indices as a list of triangles.
func (g *gltfImport) triangles(p *gltf.Primitive, vertices int) ([]uint32, error) {
	var indices []uint32
	var err error
	if p.Indices.Set {
		indices, err = g.Uints(p.Indices.Value, 1)
	} else if err = g.Spend(4 * vertices); err == nil {
		indices = make([]uint32, vertices)
		for i := range indices {
			indices[i] = uint32(i)
		}
	}
	if err == nil {
		err = checkIndices(indices, vertices)
	}
	if err != nil || !p.Mode.Set || p.Mode.Value == gltf.Triangles {
		return indices[:len(indices)/3*3], err
	}
	if p.Mode.Value > gltf.TriangleFan {
		return nil, fmt.Errorf("mode %d is not one of glTF's", p.Mode.Value)
	}
	if err := g.Spend(12 * len(indices)); err != nil {
		return nil, err
	}
	list := make([]uint32, 0, 3*len(indices))
	for i := 0; i+2 < len(indices); i++ {
		if p.Mode.Value == gltf.TriangleFan {
			list = append(list, indices[i+1], indices[i+2], indices[0])
		} else {
			list = append(list, indices[i], indices[i+1+i%2], indices[i+2-i%2])
		}
	}
	return list, nil
}

// renumber returns the vertices that indices use, in order, and rewrites indices to count among those.
func renumber(indices []uint32) []uint32 {
	if len(indices) == 0 {
		return nil
	}
	low, high := slices.Min(indices), slices.Max(indices)
	if int(high-low) > 16*len(indices) {
		// A table would be mostly empty.
		used := slices.Compact(slices.Sorted(slices.Values(indices)))
		for i, index := range indices {
			at, _ := slices.BinarySearch(used, index)
			indices[i] = uint32(at)
		}
		return used
	}
	numbers := make([]uint32, high-low+1)
	for _, index := range indices {
		numbers[index-low] = 1
	}
	used := make([]uint32, 0, min(len(numbers), len(indices)))
	for i, mark := range numbers {
		if mark != 0 {
			numbers[i], used = uint32(len(used)), append(used, low+uint32(i))
		}
	}
	for i, index := range indices {
		indices[i] = numbers[index-low]
	}
	return used
}
