package vk

// #include "loader.h"
import "C"

import (
	"errors"
	"fmt"
	"slices"
	"unsafe"

	"github.com/diorama-editor/diorama/render/internal/resource"
)

const blockSize = 32 << 20

// Placement says who reads and writes a piece of memory.
type Placement uint8

// The placements of memory.
const (
	OnDevice Placement = iota // the GPU alone
	ToDevice                  // written by the CPU
	ToHost                    // read by the CPU
)

const hostMemory = C.VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | C.VK_MEMORY_PROPERTY_HOST_COHERENT_BIT

// memoryChoices lists, for each placement, the properties to look for, best first.
var memoryChoices = [...][]C.VkMemoryPropertyFlags{
	OnDevice: {C.VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT, 0},
	ToDevice: {hostMemory},
	ToHost:   {hostMemory | C.VK_MEMORY_PROPERTY_HOST_CACHED_BIT, hostMemory},
}

// allocator cuts resources out of large blocks, as drivers allow few allocations.
type allocator struct {
	device     *Device
	properties C.VkPhysicalDeviceMemoryProperties
	blocks     []*block
	limit      int
}

// blockClass keeps images and buffers in separate blocks, which satisfies
// bufferImageGranularity without padding.
type blockClass struct {
	memoryType int
	images     bool
	mapped     bool
}

type block struct {
	blockClass
	handle C.VkDeviceMemory
	size   int
	heap   *resource.Heap
	bytes  []byte
}

type allocation struct {
	block        *block
	offset, size int
}

func (m *allocator) open(d *Device) {
	properties := put(&d.arena, C.VkPhysicalDeviceMemoryProperties{})
	C.vkGetPhysicalDeviceMemoryProperties(d.Adapter.handle, properties)
	m.device, m.properties = d, *properties
}

// textureBudget leaves room for meshes, targets and other programs: half of a GPU's own memory,
// and less of memory that is shared with the CPU.
func (m *allocator) textureBudget() int {
	largest := 0
	for _, heap := range m.properties.memoryHeaps[:m.properties.memoryHeapCount] {
		if heap.flags&C.VK_MEMORY_HEAP_DEVICE_LOCAL_BIT != 0 {
			largest = max(largest, int(heap.size))
		}
	}
	switch m.device.Adapter.Kind {
	case Software:
		return min(largest/2, 1<<30)
	case Discrete:
		return largest / 2
	}
	return min(largest/2, 2<<30)
}

// allocate tries each fitting memory type in turn, so that a full GPU spills
// into system memory before it fails.
func (m *allocator) allocate(need *C.VkMemoryRequirements, placement Placement, forImage bool) (allocation, error) {
	const unusual = C.VK_MEMORY_PROPERTY_PROTECTED_BIT | C.VK_MEMORY_PROPERTY_LAZILY_ALLOCATED_BIT | C.VK_MEMORY_PROPERTY_DEVICE_COHERENT_BIT_AMD
	if m.limit > 0 && m.device.Memory().Used+int(need.size) > m.limit {
		return allocation{}, ErrOutOfMemory
	}
	err := fmt.Errorf("no memory type fits: %w", ErrOutOfMemory)
	for _, wanted := range memoryChoices[placement] {
		for index := range int(m.properties.memoryTypeCount) {
			flags := m.properties.memoryTypes[index].propertyFlags
			if need.memoryTypeBits>>index&1 == 0 || flags&wanted != wanted || flags&unusual != 0 {
				continue
			}
			var found allocation
			found, err = m.allocateIn(blockClass{index, forImage, placement != OnDevice}, int(need.size), int(need.alignment))
			if !errors.Is(err, ErrOutOfMemory) {
				return found, err
			}
		}
	}
	return allocation{}, err
}

func (m *allocator) allocateIn(class blockClass, size, alignment int) (allocation, error) {
	for _, b := range m.blocks {
		if b.blockClass == class {
			if offset, ok := b.heap.Take(size, alignment); ok {
				return allocation{b, offset, size}, nil
			}
		}
	}
	b := &block{blockClass: class, size: blockSize}
	if size > blockSize/2 {
		b.size = size
	}
	d := m.device
	handle := put[C.VkDeviceMemory](&d.arena, nil)
	info := put(&d.arena, C.VkMemoryAllocateInfo{
		sType: C.VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, allocationSize: C.VkDeviceSize(b.size), memoryTypeIndex: C.uint32_t(class.memoryType),
	})
	if err := check("vkAllocateMemory", C.vkAllocateMemory(d.handle, info, nil, handle)); err != nil {
		return allocation{}, err
	}
	b.handle, b.heap = *handle, resource.NewHeap(b.size)
	if class.mapped {
		address := put[unsafe.Pointer](&d.arena, nil)
		if err := check("vkMapMemory", C.vkMapMemory(d.handle, b.handle, 0, C.VK_WHOLE_SIZE, 0, address)); err != nil {
			C.vkFreeMemory(d.handle, b.handle, nil)
			return allocation{}, err
		}
		b.bytes = unsafe.Slice((*byte)(*address), b.size)
	}
	m.blocks = append(m.blocks, b)
	offset, _ := b.heap.Take(size, alignment)
	return allocation{b, offset, size}, nil
}

// free returns an allocation. A block that falls empty goes back to the driver,
// unless it is the last ordinary one of its class.
func (m *allocator) free(a allocation) {
	b := a.block
	if b == nil {
		return
	}
	b.heap.Give(a.offset, a.size)
	hasSibling := func(other *block) bool { return other != b && other.blockClass == b.blockClass }
	if b.heap.Used() == 0 && (b.size != blockSize || slices.ContainsFunc(m.blocks, hasSibling)) {
		C.vkFreeMemory(m.device.handle, b.handle, nil)
		m.blocks = slices.DeleteFunc(m.blocks, func(other *block) bool { return other == b })
	}
}

func (m *allocator) close() {
	for _, b := range m.blocks {
		C.vkFreeMemory(m.device.handle, b.handle, nil)
	}
	m.blocks = nil
}

// Memory is a device's use of memory.
type Memory struct {
	Used     int // bytes in resources
	Reserved int // bytes taken from the driver
	Buffers  int
	Images   int
}

// Memory reports the present use of memory.
func (d *Device) Memory() Memory {
	memory := Memory{Buffers: d.buffers.Len(), Images: d.images.Len()}
	for _, b := range d.memory.blocks {
		memory.Used += b.heap.Used()
		memory.Reserved += b.size
	}
	return memory
}

// LimitMemory makes allocations fail with ErrOutOfMemory beyond a total of
// bytes. Zero lifts the limit.
func (d *Device) LimitMemory(bytes int) { d.memory.limit = bytes }
