package render

import (
	"slices"
	"unsafe"

	"github.com/diorama-editor/diorama/render/internal/batch"
	"github.com/diorama-editor/diorama/render/internal/vk"
)

const (
	instanceSize = int(unsafe.Sizeof(batch.Instance{}))
	texelSize    = int(unsafe.Sizeof(batch.Texel{}))
	// uploadChunk bounds one copy, so that a huge change needs no huge staging buffer.
	uploadChunk = 4 << 20
)

// stage is the GPU's copy of a scene's instances and poses.
type stage struct {
	device  *vk.Device
	batches map[*batch.Batch]*batchData
	texels  []batch.Texel
}

type batchData struct {
	instances, poses       vk.Buffer
	capacity, poseCapacity int // in instances, and in texels

	// sets has a set for each material, good for the picture of that number.
	sets    []vk.Set
	picture int
}

// upload sends what changed in a scene's batches.
func (s *stage) upload(f *vk.Frame, scene *batch.Scene) {
	for _, b := range scene.Batches {
		data := s.batches[b]
		if data == nil {
			data = &batchData{}
			s.batches[b] = data
		} else if !b.Stale() {
			continue
		}
		s.uploadInstances(f, b, data)
		s.uploadPoses(f, b, data)
		if f.Fail(nil) {
			s.free(b)
			return
		}
		b.Fresh()
	}
}

func (s *stage) uploadInstances(f *vk.Frame, b *batch.Batch, data *batchData) {
	send := func(first, count int) {
		for chunk := range slices.Chunk(b.Instances[first:first+count], uploadChunk/instanceSize) {
			f.Upload(data.instances, first*instanceSize, vk.Bytes(chunk))
			first += len(chunk)
		}
	}
	if count := len(b.Instances); count > data.capacity || count < data.capacity/8 {
		s.device.FreeBuffer(data.instances)
		var err error
		data.capacity = count + count/4
		if data.instances, err = s.device.NewBuffer(data.capacity*instanceSize, vk.OnDevice); !f.Fail(err) {
			send(0, count)
		}
		return
	}
	for first, count := range b.StaleInstances() {
		send(first, count)
	}
}

func (s *stage) uploadPoses(f *vk.Frame, b *batch.Batch, data *batchData) {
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
			if slot == end-1 || len(s.texels)*texelSize > uploadChunk {
				f.Upload(data.poses, first*b.PoseTexels*texelSize, vk.Bytes(s.texels))
				first, s.texels = slot+1, s.texels[:0]
			}
		}
	}
	if texels := poses * b.PoseTexels; texels > data.poseCapacity {
		s.device.FreeBuffer(data.poses)
		var err error
		data.poseCapacity = max(texels, min(texels+texels/4, s.device.Limits.Texels))
		if data.poses, err = s.device.NewTexelBuffer(data.poseCapacity, vk.Float4); !f.Fail(err) {
			send(0, poses)
		}
		return
	}
	for first, count := range b.StalePoses() {
		send(first, count)
	}
}

func (s *stage) free(b *batch.Batch) {
	s.device.FreeBuffer(s.batches[b].instances)
	s.device.FreeBuffer(s.batches[b].poses)
	delete(s.batches, b)
}

// prune frees the batches that have lost their instances, or all of them.
func (s *stage) prune(all bool) {
	for b := range s.batches {
		if all || len(b.Instances) == 0 {
			s.free(b)
		}
	}
}
