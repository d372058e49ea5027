package render

import (
	"math"
	"slices"
	"unsafe"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/render/internal/batch"
	"github.com/diorama-editor/diorama/render/internal/vk"
)

const (
	instanceSize   = int(unsafe.Sizeof(batch.Instance{}))
	instanceTexels = instanceSize / texelSize
	partTexels     = int(unsafe.Sizeof(partRecord{})) / texelSize
)

// sceneBuffers is the GPU's copy of a scene's instances, poses and parts. It
// takes only what changed.
type sceneBuffers struct {
	content *content
	arena   arena
	batches []*batchData // by the batch's Index
	// kinds holds the features of every part that there has been.
	kinds map[features]bool
	// unloaded lists the meshes that may not be on the GPU yet.
	unloaded []*mesh
	// uploaded is the scene's version plus one.
	uploaded uint64
	texels   []batch.Texel
}

type batchData struct {
	// parts has one for each of the batch's, and then one for its Whole.
	parts                     []partData
	instances, poses, records span
	batch                     *batch.Batch
	revision                  int
	// jobs has each slot's first deform job in the present submission, plus one.
	jobs []int32
}

// partData is what drawing a part takes.
type partData struct {
	features            features
	cullBack, clockwise bool
	mesh                *mesh
	material            *material
}

// partRecord is a part as instances.glsl reads it.
type partRecord struct {
	node [3]batch.Texel
	// Each of the first three is -1 when it does not apply.
	matrixTexel, deformedIndex, middleTexel, index int32
	centre, half                                   mgl32.Vec4
	points                                         [4]struct {
		uv    [2]uint16
		color [4]uint8
	}
}

// follow takes up the scene's batches, their meshes and their materials, after
// its Layout has changed. Without a scene it lets all go.
func (s *sceneBuffers) follow(scene *batch.Scene) {
	s.uploaded = 0
	for i, data := range s.batches {
		if data != nil && (scene == nil || len(data.batch.Instances) == 0) {
			s.releaseParts(data)
			s.free(data)
			s.batches[i] = nil
		}
	}
	s.unloaded = slices.DeleteFunc(s.unloaded, func(m *mesh) bool { return m.pool != nil || m.users == 0 })
	if scene == nil {
		return
	}
	for _, b := range scene.Batches {
		for b.Index >= len(s.batches) {
			s.batches = append(s.batches, nil)
		}
		if s.batches[b.Index] == nil {
			s.batches[b.Index] = &batchData{batch: b}
		}
		if data := s.batches[b.Index]; data.revision != b.Revision {
			s.releaseParts(data)
			s.arena.give(s.content.device, &data.records)
			s.listParts(data)
		}
	}
}

func (s *sceneBuffers) listParts(data *batchData) {
	b := data.batch
	if data.revision = b.Revision; len(b.Parts) == 0 {
		return
	}
	data.parts = make([]partData, len(b.Parts)+1)
	for i := range data.parts {
		part, d := partOf(b, i), &data.parts[i]
		key := materialKey{b.Materials[part.Material], b.Layers}
		if b.Layers != nil {
			key.Material = assets.Material{Color: mgl32.Vec4{1, 1, 1, 1}}
		}
		d.material = s.content.useMaterial(key)
		d.features, d.cullBack, d.clockwise = featuresOf(b, part, d.material), !key.DoubleSided, b.Mirrored != part.Flipped
		if part != &b.Whole {
			d.mesh, s.kinds[d.features] = s.content.useMesh(meshKey{part.Surface, part.Chain, part.Deformed()}), true
			if d.mesh.pool == nil && d.mesh.users == 1 {
				s.unloaded = append(s.unloaded, d.mesh)
			}
		}
	}
}

func partOf(b *batch.Batch, index int) *batch.Part {
	if index == len(b.Parts) {
		return &b.Whole
	}
	return &b.Parts[index]
}

func (s *sceneBuffers) releaseParts(data *batchData) {
	for _, part := range data.parts {
		if part.material.users--; part.mesh != nil {
			part.mesh.users--
		}
	}
	data.parts = nil
}

func (s *sceneBuffers) free(data *batchData) {
	for _, held := range []*span{&data.instances, &data.poses, &data.records} {
		s.arena.give(s.content.device, held)
	}
}

// upload sends what changed in a scene's batches.
func (s *sceneBuffers) upload(f *vk.Frame, scene *batch.Scene) {
	if s.uploaded == scene.Version+1 {
		return
	}
	for _, b := range scene.Batches {
		data := s.batches[b.Index]
		if len(b.Parts) == 0 {
			s.free(data)
		} else if b.Stale() || data.records.count == 0 {
			s.uploadParts(f, data)
			s.uploadInstances(f, data)
			s.uploadPoses(f, data)
		}
		if f.Fail(nil) {
			s.free(data)
			return
		}
		b.Fresh()
	}
	s.uploaded = scene.Version + 1
}

// resize makes a span fit some texels, and reports whether its contents are lost.
func (s *sceneBuffers) resize(f *vk.Frame, held *span, texels int) bool {
	if texels <= held.count && texels >= held.count/8 {
		return false
	}
	s.arena.give(s.content.device, held)
	*held = s.arena.take(f, s.content.device, texels+texels/4)
	return true
}

func (s *sceneBuffers) uploadParts(f *vk.Frame, data *batchData) {
	if data.records.count > 0 {
		return
	}
	records := make([]partRecord, len(data.parts))
	for i, likeness := range data.batch.Likenesses() {
		records[i] = recordOf(data.batch, partOf(data.batch, i), &likeness, data.parts[i].material.ColorMap.UVSet)
	}
	data.records = s.arena.take(f, s.content.device, len(records)*partTexels)
	s.arena.write(f, data.records.start, vk.Bytes(records))
}

func recordOf(b *batch.Batch, part *batch.Part, likeness *batch.Likeness, uvSet int) partRecord {
	r := partRecord{
		node: [3]batch.Texel{{0: 1}, {1: 1}, {2: 1}}, matrixTexel: -1, deformedIndex: -1, middleTexel: -1, index: int32(part.Index),
		centre: narrow(likeness.Bounds.Center(), 0), half: narrow(likeness.Bounds.Size().Mul(0.5), math.Sqrt(float64(likeness.Fill))),
	}
	switch {
	case part == &b.Whole && b.Posed:
		r.middleTexel = 0
	case part.Skinned:
	case part.Posed:
		r.matrixTexel = int32(part.MatrixTexel)
	default:
		batch.AppendRows(r.node[:0], &part.Node.Rest)
	}
	if part.Deformed() {
		r.deformedIndex = int32(part.DeformedIndex)
	}
	s := likeness.Surface
	uvs := s.UVs[0]
	if s.UVs[uvSet] != nil {
		uvs = s.UVs[uvSet]
	}
	for i, vertex := range likeness.Vertices {
		point, color := &r.points[i], mgl32.Vec4{1, 1, 1, 1}
		if uvs != nil {
			point.uv = [2]uint16{wrapped(uvs[vertex][0]), wrapped(uvs[vertex][1])}
		}
		if s.Colors != nil {
			color = s.Colors[vertex]
		}
		for channel, value := range color {
			point.color[channel] = uint8(mgl32.Clamp(value, 0, 1)*255 + 0.5)
		}
	}
	return r
}

// wrapped is a texture coordinate as a fraction of one repeat.
func wrapped(v float32) uint16 {
	if v != 1 {
		v -= float32(math.Floor(float64(v)))
	}
	return uint16(v*math.MaxUint16 + 0.5)
}

func (s *sceneBuffers) uploadInstances(f *vk.Frame, data *batchData) {
	b := data.batch
	if s.resize(f, &data.instances, len(b.Instances)*instanceTexels) {
		s.arena.write(f, data.instances.start, vk.Bytes(b.Instances))
		return
	}
	for first, count := range b.StaleInstances() {
		s.arena.write(f, data.instances.start+first*instanceTexels, vk.Bytes(b.Instances[first:first+count]))
	}
}

func (s *sceneBuffers) uploadPoses(f *vk.Frame, data *batchData) {
	b := data.batch
	if b.PoseTexels == 0 {
		return
	}
	poses := 1
	if b.Posed {
		poses = len(b.Instances)
	}
	send := func(first, count int) {
		for slot, end := first, min(first+count, poses); slot < end; slot++ {
			s.texels = b.AppendPose(s.texels, slot)
			if slot == end-1 || len(s.texels)*texelSize > uploadChunk/16 {
				s.arena.write(f, data.poses.start+first*b.PoseTexels, vk.Bytes(s.texels))
				first, s.texels = slot+1, s.texels[:0]
			}
		}
	}
	if s.resize(f, &data.poses, poses*b.PoseTexels) {
		send(0, poses)
		return
	}
	for first, count := range b.StalePoses() {
		send(first, count)
	}
}
