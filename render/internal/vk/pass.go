package vk

// #include "loader.h"
import "C"

import (
	goimage "image"
	"unsafe"

	"github.com/diorama-editor/diorama/render/internal/resource"
)

// Load says what a target holds when a pass begins.
type Load uint8

// The ways to begin a target.
const (
	Keep Load = iota
	Clear
	Ignore
)

// Attachment is a target of a pass. One with a zero Image is left out.
type Attachment struct {
	Image Image
	Load  Load
	Clear [4]float32 // for depth, the first
	// Resolve, when set, gets the average of the samples.
	Resolve Image
	// Temporary is set when nothing reads the image after the pass.
	Temporary bool
}

func (f *Frame) attachment(a Attachment, access resource.Access) C.VkRenderingAttachmentInfo {
	info := C.VkRenderingAttachmentInfo{
		sType: C.VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO, imageView: f.device.images.Get(a.Image).view, imageLayout: scopes[access].layout,
		loadOp: [...]C.VkAttachmentLoadOp{Keep: C.VK_ATTACHMENT_LOAD_OP_LOAD, Clear: C.VK_ATTACHMENT_LOAD_OP_CLEAR, Ignore: C.VK_ATTACHMENT_LOAD_OP_DONT_CARE}[a.Load],
	}
	copy(info.clearValue[:], Bytes(a.Clear[:]))
	if a.Temporary {
		info.storeOp = C.VK_ATTACHMENT_STORE_OP_DONT_CARE
	}
	if resolve := f.device.images.Get(a.Resolve); resolve != nil {
		info.resolveMode, info.resolveImageView, info.resolveImageLayout = C.VK_RESOLVE_MODE_AVERAGE_BIT, resolve.view, info.imageLayout
	}
	return info
}

// BeginPass starts drawing to the whole of some targets of one size.
func (f *Frame) BeginPass(depth Attachment, colors ...Attachment) {
	a := f.device.arena.reset()
	info := put(a, C.VkRenderingInfo{sType: C.VK_STRUCTURE_TYPE_RENDERING_INFO, layerCount: 1})
	attachments, sized := array[C.VkRenderingAttachmentInfo](a, len(colors))[:0], depth.Image
	for _, color := range colors {
		if !color.Image.IsZero() {
			attachments, sized = append(attachments, f.attachment(color, resource.ColorTarget)), color.Image
		}
	}
	info.colorAttachmentCount, info.pColorAttachments = C.uint32_t(len(attachments)), unsafe.SliceData(attachments)
	if !depth.Image.IsZero() {
		info.pDepthAttachment = put(a, f.attachment(depth, resource.DepthTarget))
	}
	spec := f.device.Spec(sized)
	area := goimage.Rect(0, 0, spec.Width, spec.Height)
	info.renderArea = rectangle(area)
	C.vkCmdBeginRendering(f.commands, info)
	f.Viewport(area)
}

// EndPass ends the pass.
func (f *Frame) EndPass() { C.vkCmdEndRendering(f.commands) }

func rectangle(r goimage.Rectangle) C.VkRect2D {
	return C.VkRect2D{C.VkOffset2D{C.int32_t(r.Min.X), C.int32_t(r.Min.Y)}, C.VkExtent2D{C.uint32_t(r.Dx()), C.uint32_t(r.Dy())}}
}

// Viewport maps clip space, with y down, to a part of the targets.
func (f *Frame) Viewport(r goimage.Rectangle) {
	C.vkCmdSetViewport(f.commands, 0, 1, put(f.device.arena.reset(), C.VkViewport{
		x: C.float(r.Min.X), y: C.float(r.Min.Y), width: C.float(r.Dx()), height: C.float(r.Dy()), maxDepth: 1,
	}))
	f.Scissor(r)
}

// Scissor limits drawing to a part of the targets.
func (f *Frame) Scissor(r goimage.Rectangle) {
	C.vkCmdSetScissor(f.commands, 0, 1, put(f.device.arena.reset(), rectangle(r)))
}

// ClearDepth sets a part of the pass's depth target.
func (f *Frame) ClearDepth(r goimage.Rectangle, depth float32) {
	f.clear(r, C.VK_IMAGE_ASPECT_DEPTH_BIT, [4]float32{depth})
}

// ClearColor sets a part of the pass's first colour target.
func (f *Frame) ClearColor(r goimage.Rectangle, color [4]float32) {
	f.clear(r, C.VK_IMAGE_ASPECT_COLOR_BIT, color)
}

func (f *Frame) clear(r goimage.Rectangle, aspect C.VkImageAspectFlags, to [4]float32) {
	a := f.device.arena.reset()
	value := put(a, C.VkClearAttachment{aspectMask: aspect})
	copy(value.clearValue[:], Bytes(to[:]))
	C.vkCmdClearAttachments(f.commands, 1, value, 1, put(a, C.VkClearRect{rect: rectangle(r), layerCount: 1}))
}

// Use selects the pipeline of the following dispatches, or of the following
// draws, which then show both faces.
func (f *Frame) Use(h Pipeline) {
	if f.err != nil {
		return
	}
	p := f.device.pipelines.Get(h)
	f.pipeline = p
	C.vkCmdBindPipeline(f.commands, p.layout.bindPoint, p.handle)
	if p.layout.bindPoint == C.VK_PIPELINE_BIND_POINT_GRAPHICS {
		f.Faces(false, false)
	}
}

// Faces says whether back faces are dropped, and whether front faces wind
// clockwise on the screen, as those of a mirrored mesh do.
func (f *Frame) Faces(cullBack, clockwise bool) {
	cull, front := C.VkCullModeFlags(C.VK_CULL_MODE_NONE), C.VkFrontFace(C.VK_FRONT_FACE_COUNTER_CLOCKWISE)
	if cullBack {
		cull = C.VK_CULL_MODE_BACK_BIT
	}
	if clockwise {
		front = C.VK_FRONT_FACE_CLOCKWISE
	}
	C.vkCmdSetCullMode(f.commands, cull)
	C.vkCmdSetFrontFace(f.commands, front)
}

// Push sets the push constants.
func (f *Frame) Push(data []byte) {
	if f.err == nil {
		C.vkCmdPushConstants(f.commands, f.pipeline.layout.handle, f.pipeline.layout.stages, 0, C.uint32_t(len(data)), unsafe.Pointer(put(f.device.arena.reset(), data...)))
	}
}

// Vertices binds vertex streams from the given one on.
func (f *Frame) Vertices(first int, streams ...Slice) {
	if f.err != nil {
		return
	}
	a := f.device.arena.reset()
	buffers, offsets := array[C.VkBuffer](a, len(streams)), array[C.VkDeviceSize](a, len(streams))
	for i, stream := range streams {
		buffers[i], offsets[i] = f.device.buffers.Get(stream.Buffer).handle, C.VkDeviceSize(stream.Offset)
	}
	C.vkCmdBindVertexBuffers(f.commands, C.uint32_t(first), C.uint32_t(len(streams)), &buffers[0], &offsets[0])
}

// Indices binds indices of 2 or 4 bytes each.
func (f *Frame) Indices(indices Slice, size int) {
	if f.err != nil {
		return
	}
	kind := C.VkIndexType(C.VK_INDEX_TYPE_UINT32)
	if size == 2 {
		kind = C.VK_INDEX_TYPE_UINT16
	}
	C.vkCmdBindIndexBuffer(f.commands, f.device.buffers.Get(indices.Buffer).handle, C.VkDeviceSize(indices.Offset), kind)
}

// Draw draws vertices without indices.
func (f *Frame) Draw(vertices, instances int) {
	if f.err == nil {
		C.vkCmdDraw(f.commands, C.uint32_t(vertices), C.uint32_t(instances), 0, 0)
	}
}

// DrawIndexed draws a range of indices for a range of instances.
func (f *Frame) DrawIndexed(firstIndex, indices, baseVertex, firstInstance, instances int) {
	if f.err == nil {
		C.vkCmdDrawIndexed(f.commands, C.uint32_t(indices), C.uint32_t(instances), C.uint32_t(firstIndex), C.int32_t(baseVertex), C.uint32_t(firstInstance))
	}
}
