package export

import (
	"encoding/binary"
	"math"
	"slices"
	"strconv"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/diorama-editor/diorama/assets"
)

// part chooses a mesh's surfaces. glTF wants all those under a skin to have joints.
type part uint8

const (
	everything part = iota // without joints
	jointed
	jointless
)

// finish gives the material of a model's slot, which may be [assets.None].
type finish func(slot int) assets.Material

type meshKey struct {
	first     *assets.Surface // a model and its parts share their surfaces
	part      part
	materials string
}

// mesh returns nil when the part has no triangles.
func (b *builder) mesh(source *assets.Mesh, p part, paint finish) *int {
	var surfaces []*assets.Surface
	var materials []byte
	for i := range source.Surfaces {
		if s := &source.Surfaces[i]; len(s.Indices) > 0 && (p == everything || (p == jointed) == (s.Joints != nil)) {
			surfaces = append(surfaces, s)
			for _, m := range materialsOf(s, paint) {
				materials = binary.AppendUvarint(materials, uint64(b.material(m)))
			}
		}
	}
	if len(surfaces) == 0 {
		return nil
	}
	return new(intern(b.meshes, &b.doc.Meshes, meshKey{surfaces[0], p, string(materials)}, func() mesh {
		out := mesh{Name: source.Name}
		if len(source.Targets) > 0 {
			out.Extras = &extras{TargetNames: source.Targets}
		}
		out.Extras = withAuthored(out.Extras, source.Extras)
		for _, s := range surfaces {
			out.Primitives = append(out.Primitives, b.primitive(s, paint, p == jointed))
		}
		return out
	}))
}

func (b *builder) primitive(s *assets.Surface, paint finish, skinned bool) primitive {
	out := primitive{Indices: b.indices(s), Material: b.material(paint(s.Material)), Attributes: map[string]int{
		"POSITION": b.vectors(s.Positions, true),
		"NORMAL":   b.vectors(s.Normals, false),
	}}
	out.Extensions.Variants.Mappings = b.mappings(s, paint)
	// A surface must have every UV set that its material samples.
	sets := 0
	for set, uvs := range s.UVs {
		if uvs != nil {
			sets = set + 1
		}
	}
	tangents := false
	for _, m := range materialsOf(s, paint) {
		for t := range textures(&m) {
			sets = max(sets, t.UVSet+1)
		}
		tangents = tangents || m.NormalMap.Image != nil || m.Extensions != nil || m.Kept != nil && m.Kept.Extensions != nil
	}
	for set := range sets {
		data := make([]byte, 8*len(s.Positions))
		for i, uv := range s.UVs[set] {
			appendFloats(data[8*i:8*i], uv[:]...)
		}
		out.Attributes["TEXCOORD_"+strconv.Itoa(set)] = b.accessor(layout{component: float, width: 2, target: vertexData}, data)
	}
	if tangents = tangents && s.Tangents != nil; tangents {
		out.Attributes["TANGENT"] = b.tangents(s.Tangents)
	}
	if s.Colors != nil {
		out.Attributes["COLOR_0"] = b.colours(s.Colors)
	}
	if skinned {
		out.Attributes["JOINTS_0"], out.Attributes["WEIGHTS_0"] = b.influences(s)
		if s.DualQuaternion != nil {
			out.Attributes["_DUAL_QUATERNION"] = b.accessor(layout{component: float, width: 1, target: vertexData}, appendFloats(nil, s.DualQuaternion...))
		}
	}
	for _, t := range s.Targets {
		if t.Positions == nil {
			t.Positions = make([]mgl32.Vec3, len(s.Positions)) // a target cannot be empty
		}
		offsets := map[string]int{"POSITION": b.vectors(t.Positions, true)}
		if t.Normals != nil {
			offsets["NORMAL"] = b.vectors(t.Normals, false)
		}
		if t.Tangents != nil && tangents {
			offsets["TANGENT"] = b.vectors(t.Tangents, false)
		}
		out.Targets = append(out.Targets, offsets)
	}
	return out
}

func (b *builder) indices(s *assets.Surface) int {
	l := layout{component: unsignedInt, width: 1, target: indexData}
	if len(s.Positions) <= math.MaxUint16 {
		l.component = unsignedShort
	}
	var data []byte
	for _, index := range s.Indices {
		if l.component == unsignedShort {
			data = binary.LittleEndian.AppendUint16(data, uint16(index))
		} else {
			data = binary.LittleEndian.AppendUint32(data, index)
		}
	}
	return b.accessor(l, data)
}

func (b *builder) vectors(values []mgl32.Vec3, bounded bool) int {
	data := make([]byte, 0, 12*len(values))
	for _, v := range values {
		data = appendFloats(data, v[:]...)
	}
	return b.accessor(layout{component: float, width: 3, bounded: bounded, target: vertexData}, data)
}

func (b *builder) tangents(values []mgl32.Vec4) int {
	data := make([]byte, 0, 16*len(values))
	for _, v := range values {
		unit := mgl32.Vec3{1, 0, 0}
		if v.Vec3().Len() > 1e-12 {
			unit = v.Vec3().Normalize()
		}
		data = appendFloats(data, unit[0], unit[1], unit[2], float32(math.Copysign(1, float64(v[3]))))
	}
	return b.accessor(layout{component: float, width: 4, target: vertexData}, data)
}

func (b *builder) colours(values []mgl32.Vec4) int {
	data := make([]byte, 0, 8*len(values))
	for _, colour := range values {
		for _, c := range colour {
			data = binary.LittleEndian.AppendUint16(data, uint16(unit(c)*math.MaxUint16+0.5))
		}
	}
	return b.accessor(layout{component: unsignedShort, width: 4, normalized: true, target: vertexData}, data)
}

// influences writes joints and weights as glTF wants them: no joint twice, and joint 0 where the weight is 0.
func (b *builder) influences(s *assets.Surface) (joints, weights int) {
	var jointData, weightData []byte
	for v, used := range s.Joints {
		var merged [4]uint16
		var share [4]float32
		var count int
		var sum float32
		for k, weight := range s.Weights[v] {
			if weight <= 0 {
				continue
			}
			slot := slices.Index(merged[:count], used[k])
			if slot < 0 {
				slot, merged[count] = count, used[k]
				count++
			}
			share[slot] += weight
			sum += weight
		}
		for k, joint := range merged {
			jointData, weightData = binary.LittleEndian.AppendUint16(jointData, joint), appendFloats(weightData, share[k]/sum)
		}
	}
	return b.accessor(layout{component: unsignedShort, width: 4, target: vertexData}, jointData),
		b.accessor(layout{component: float, width: 4, target: vertexData}, weightData)
}

func unit(v float32) float32 { return mgl32.Clamp(v, 0, 1) }
