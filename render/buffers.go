package render

import (
	"github.com/diorama-editor/diorama/render/internal/resource"
	"github.com/diorama-editor/diorama/render/internal/vk"
)

const (
	texelSize = 16
	// uploadChunk bounds one copy, so that a huge change needs no huge staging buffer.
	uploadChunk = 4 << 20
)

// arena is a buffer of four-word texels that many owners share, so that a shader
// reaches all their data through one binding. It grows, and keeps its contents.
type arena struct {
	buffer vk.Buffer
	heap   resource.Heap
}

// span is a range of an arena's texels.
type span struct{ start, count int }

// take reserves texels, or fails the frame.
func (a *arena) take(f *vk.Frame, device *vk.Device, count int) span {
	start, ok := a.heap.Take(count, 1)
	if !ok {
		old := a.heap.Size()
		size := max(old+count, min(old+old/2+count+1024, device.Limits.Texels))
		buffer, err := device.NewTexelBuffer(size, vk.Uint4)
		if f.Fail(err) {
			device.FreeBuffer(buffer)
			return span{}
		}
		if old > 0 {
			f.Move(a.buffer, buffer, old*texelSize)
		}
		device.FreeBuffer(a.buffer)
		a.buffer = buffer
		a.heap.Grow(size)
		start, _ = a.heap.Take(count, 1)
	}
	return span{start, count}
}

func (a *arena) give(device *vk.Device, s *span) {
	if s.count == 0 {
		return
	}
	if a.heap.Give(s.start, s.count); a.heap.Used() == 0 {
		device.FreeBuffer(a.buffer)
		*a = arena{}
	}
	*s = span{}
}

func (a *arena) write(f *vk.Frame, texel int, data []byte) {
	upload(f, a.buffer, texel*texelSize, data)
}

func upload(f *vk.Frame, buffer vk.Buffer, offset int, data []byte) {
	for ; len(data) > 0 && !f.Fail(nil); offset += uploadChunk {
		chunk := data[:min(len(data), uploadChunk)]
		f.Upload(buffer, offset, chunk)
		data = data[len(chunk):]
	}
}

// scratchBuffer is a buffer whose contents last for one submission.
type scratchBuffer struct {
	buffer   vk.Buffer
	capacity int // in texels
}

// reserve makes room for some texels of a format that never changes, or fails the frame.
func (b *scratchBuffer) reserve(f *vk.Frame, device *vk.Device, texels int, format vk.Format) {
	if texels <= b.capacity {
		return
	}
	device.FreeBuffer(b.buffer)
	*b = scratchBuffer{}
	capacity := max(texels, min(texels+texels/2, device.Limits.Texels))
	if buffer, err := device.NewTexelBuffer(capacity, format); err != nil {
		f.Fail(err)
	} else {
		*b = scratchBuffer{buffer, capacity}
	}
}

// fill uploads data as texels of one word or of four.
func (b *scratchBuffer) fill(f *vk.Frame, device *vk.Device, format vk.Format, data []byte) {
	size := texelSize
	if format == vk.Uint {
		size = 4
	}
	b.reserve(f, device, len(data)/size, format)
	upload(f, b.buffer, 0, data)
}

// texelsOr binds a texel buffer that may be absent.
func texelsOr(buffer, otherwise vk.Buffer) vk.Binding {
	if buffer.IsZero() {
		buffer = otherwise
	}
	return vk.Binding{Data: vk.Slice{Buffer: buffer}}
}
