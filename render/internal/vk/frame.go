package vk

// #include "loader.h"
import "C"

import (
	"errors"
	"fmt"
	"math"
	"time"
	"unsafe"

	"github.com/diorama-editor/diorama/render/internal/resource"
)

const (
	// A picture of the editor takes two submissions, scene and interface, so
	// this keeps two pictures in flight.
	framesInFlight = 4
	stagingSize    = 16 << 20
	maxTimestamps  = 64
)

// Frame records one submission. Its methods return no errors: the first
// failure stops further drawing and is returned by Submit.
type Frame struct {
	device *Device
	pool   C.VkCommandPool
	// Uploads run before all other commands, so they may be asked for in a pass.
	uploads, commands C.VkCommandBuffer
	fence             C.VkFence
	queries           C.VkQueryPool
	descriptors       descriptorPools

	recording, inFlight bool
	presents            bool
	err                 error
	ringMark            int
	uploaded            int
	garbage             []garbage
	pipeline            *pipeline
	marks               []string
	onTimes             func([]Timing)
	timings             []Timing
}

// garbage is a resource that waits for a fence.
type garbage interface{ destroy(*Device) }

// Timing is the GPU's time for a marked part of a frame.
type Timing struct {
	Name string
	Time time.Duration
}

// retire hands a resource to the newest frame. Fences signal in order, so when
// that frame is done no other can be using it.
func (d *Device) retire(g garbage) {
	f := &d.frames[d.current]
	f.garbage = append(f.garbage, g)
}

func (d *Device) openFrames() (err error) {
	for i := range d.frames {
		if err := d.frames[i].create(d); err != nil {
			return err
		}
	}
	d.ring.Size = stagingSize
	d.staging, err = d.NewBuffer(stagingSize, ToDevice)
	return err
}

func (f *Frame) create(d *Device) (err error) {
	f.device = d
	a := d.arena.reset()
	pool, fence, queries := put[C.VkCommandPool](a, nil), put[C.VkFence](a, nil), put[C.VkQueryPool](a, nil)
	err = errors.Join(
		check("vkCreateCommandPool", C.vkCreateCommandPool(d.handle, put(a, C.VkCommandPoolCreateInfo{
			sType: C.VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO, flags: C.VK_COMMAND_POOL_CREATE_TRANSIENT_BIT, queueFamilyIndex: C.uint32_t(d.Adapter.index),
		}), nil, pool)),
		check("vkCreateFence", C.vkCreateFence(d.handle, put(a, C.VkFenceCreateInfo{sType: C.VK_STRUCTURE_TYPE_FENCE_CREATE_INFO}), nil, fence)),
		check("vkCreateQueryPool", C.vkCreateQueryPool(d.handle, put(a, C.VkQueryPoolCreateInfo{
			sType: C.VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO, queryType: C.VK_QUERY_TYPE_TIMESTAMP, queryCount: maxTimestamps,
		}), nil, queries)))
	f.pool, f.fence, f.queries = *pool, *fence, *queries
	if err != nil {
		return err
	}
	buffers := array[C.VkCommandBuffer](a, 2)
	err = check("vkAllocateCommandBuffers", C.vkAllocateCommandBuffers(d.handle, put(a, C.VkCommandBufferAllocateInfo{
		sType: C.VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO, commandPool: f.pool, commandBufferCount: 2,
	}), &buffers[0]))
	f.uploads, f.commands = buffers[0], buffers[1]
	return err
}

func (d *Device) newSemaphore() (C.VkSemaphore, error) {
	semaphore := put[C.VkSemaphore](&d.arena, nil)
	info := put(&d.arena, C.VkSemaphoreCreateInfo{sType: C.VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO})
	err := check("vkCreateSemaphore", C.vkCreateSemaphore(d.handle, info, nil, semaphore))
	return *semaphore, err
}

func (d *Device) closeFrames() {
	for i := range d.frames {
		f := &d.frames[i]
		f.descriptors.destroy(d)
		C.vkDestroyCommandPool(d.handle, f.pool, nil)
		C.vkDestroyFence(d.handle, f.fence, nil)
		C.vkDestroyQueryPool(d.handle, f.queries, nil)
	}
	for i := range d.frames {
		for _, g := range d.frames[i].garbage {
			g.destroy(d)
		}
	}
}

// Begin starts a frame, after waiting for the oldest one in flight.
func (d *Device) Begin() (*Frame, error) {
	if d.frames[d.current].recording && d.lost == nil {
		// A panic cut it short, and was recovered. What it believed of images and buffers no longer holds.
		d.lost = fmt.Errorf("a frame was left unfinished: %w", ErrDeviceLost)
	}
	if err := d.collect(1); err != nil {
		return nil, err
	}
	d.current = (d.current + 1) % framesInFlight
	f := &d.frames[d.current]
	begin := put(d.arena.reset(), C.VkCommandBufferBeginInfo{
		sType: C.VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO, flags: C.VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT,
	})
	if err := errors.Join(
		check("vkResetCommandPool", C.vkResetCommandPool(d.handle, f.pool, 0)),
		check("vkBeginCommandBuffer", C.vkBeginCommandBuffer(f.uploads, begin)),
		check("vkBeginCommandBuffer", C.vkBeginCommandBuffer(f.commands, begin)),
	); err != nil {
		return nil, err
	}
	f.descriptors.reset(d)
	f.recording, f.presents, f.err, f.uploaded, f.marks, f.onTimes = true, false, nil, 0, f.marks[:0], nil
	return f, nil
}

// Wait returns when every submitted frame is done.
func (d *Device) Wait() error { return d.collect(framesInFlight) }

// Busy reports whether a submitted frame is still being drawn.
func (d *Device) Busy() bool { return d.collect(0) == nil && d.frames[d.current].inFlight }

// collect waits for the oldest frames, as many as given, and takes back what
// these and any other finished frames held.
func (d *Device) collect(waitFor int) error {
	for age := 0; age < framesInFlight && d.lost == nil; age++ {
		f := &d.frames[(d.current+1+age)%framesInFlight]
		if f.recording {
			break
		}
		if f.inFlight {
			fence := put(d.arena.reset(), f.fence)
			status := C.vkGetFenceStatus(d.handle, f.fence)
			if age < waitFor {
				status = C.vkWaitForFences(d.handle, 1, fence, C.VK_TRUE, math.MaxUint64)
			} else if status == C.VK_NOT_READY {
				break
			}
			if d.lost = errors.Join(check("vkWaitForFences", status), check("vkResetFences", C.vkResetFences(d.handle, 1, fence))); d.lost != nil {
				break
			}
			f.inFlight = false
			d.ring.Release(f.ringMark)
			f.reportTimes()
		}
		for _, g := range f.garbage {
			g.destroy(d)
		}
		clear(f.garbage)
		f.garbage = f.garbage[:0]
	}
	d.reportMessages()
	return d.lost
}

// Fail records an error, unless it is nil, and reports whether the frame has
// failed. Uploads and barriers still run, so that images are left in the state
// that the device believes them to be in.
func (f *Frame) Fail(err error) bool {
	if f.err == nil {
		f.err = err
	}
	return f.err != nil
}

// Submit sends the frame to the GPU, and presents the image that it acquired.
func (f *Frame) Submit() error {
	d := f.device
	a := d.arena.reset()
	f.Mark("")
	if f.uploaded > 0 {
		f.memoryBarrier(f.uploads, transferWrite, everyRead)
	}
	if f.presents {
		f.Barrier(d.swapchain.images[d.swapchain.index], resource.Presented, false)
	}
	info := put(a, C.VkSubmitInfo{sType: C.VK_STRUCTURE_TYPE_SUBMIT_INFO, commandBufferCount: 2, pCommandBuffers: put(a, f.uploads, f.commands)})
	if f.presents {
		info.signalSemaphoreCount, info.pSignalSemaphores = 1, put(a, d.swapchain.drawn[d.swapchain.index])
	}
	f.recording, f.ringMark = false, d.ring.Mark()
	err := errors.Join(check("vkEndCommandBuffer", C.vkEndCommandBuffer(f.uploads)), check("vkEndCommandBuffer", C.vkEndCommandBuffer(f.commands)))
	if err == nil {
		err = check("vkQueueSubmit", C.vkQueueSubmit(d.queue, 1, info, f.fence))
	}
	if err != nil {
		// Uploads and layout changes that never ran cannot be told from those that did.
		d.lost = err
		return err
	}
	f.inFlight = true
	if f.presents {
		f.Fail(d.present())
	}
	d.reportMessages()
	return f.err
}

// Time asks for the GPU's time between the frame's marks. report is called
// from a later Begin, Wait or Busy, and must not keep the slice.
func (f *Frame) Time(report func([]Timing)) {
	if f.device.Adapter.timestampBits > 0 {
		f.onTimes = report
		C.vkCmdResetQueryPool(f.commands, f.queries, 0, maxTimestamps)
	}
}

// Mark starts a named part of a timed frame.
func (f *Frame) Mark(name string) {
	if f.onTimes != nil && len(f.marks) < maxTimestamps {
		C.vkCmdWriteTimestamp(f.commands, C.VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT, f.queries, C.uint32_t(len(f.marks)))
		f.marks = append(f.marks, name)
	}
}

func (f *Frame) reportTimes() {
	if f.onTimes == nil {
		return
	}
	d := f.device
	ticks := array[uint64](&d.arena, len(f.marks))
	if C.vkGetQueryPoolResults(d.handle, f.queries, 0, C.uint32_t(len(ticks)), C.size_t(8*len(ticks)), unsafe.Pointer(&ticks[0]), 8, C.VK_QUERY_RESULT_64_BIT) != C.VK_SUCCESS {
		return
	}
	valid := uint64(1)<<d.Adapter.timestampBits - 1
	f.timings = f.timings[:0]
	for i, name := range f.marks[:len(f.marks)-1] {
		elapsed := float64((ticks[i+1]-ticks[i])&valid) * float64(d.Adapter.properties.limits.timestampPeriod)
		f.timings = append(f.timings, Timing{name, time.Duration(elapsed)})
	}
	f.onTimes(f.timings)
}
