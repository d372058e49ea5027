package vk

// #include "loader.h"
import "C"

import "unsafe"

// Slot is a kind of shader input.
type Slot uint32

// The kinds of shader input.
const (
	Uniforms Slot = C.VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER
	Storage  Slot = C.VK_DESCRIPTOR_TYPE_STORAGE_BUFFER
	Texels   Slot = C.VK_DESCRIPTOR_TYPE_UNIFORM_TEXEL_BUFFER
	Texture  Slot = C.VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER
)

const (
	// pushSize is the least that a device may offer.
	pushSize       = 128
	setsPerPool    = 256
	maxSlotsOfKind = 12 // in one set
)

// Layout lists the inputs of pipelines, by set and binding. It lives as long as
// its device.
type Layout struct {
	handle C.VkPipelineLayout
	sets   []C.VkDescriptorSetLayout
	slots  [][]Slot

	stages    C.VkShaderStageFlags
	bindPoint C.VkPipelineBindPoint
	// kept holds the sets that outlive frames, and spare those that were freed.
	kept  descriptorPools
	spare [][]C.VkDescriptorSet
}

// NewLayout makes a layout for draws, with the given sets and 128 bytes of push constants.
func (d *Device) NewLayout(sets ...[]Slot) (*Layout, error) {
	return d.newLayout(C.VK_PIPELINE_BIND_POINT_GRAPHICS, C.VK_SHADER_STAGE_VERTEX_BIT|C.VK_SHADER_STAGE_FRAGMENT_BIT, sets)
}

// NewComputeLayout is NewLayout for dispatches.
func (d *Device) NewComputeLayout(sets ...[]Slot) (*Layout, error) {
	return d.newLayout(C.VK_PIPELINE_BIND_POINT_COMPUTE, C.VK_SHADER_STAGE_COMPUTE_BIT, sets)
}

func (d *Device) newLayout(bindPoint C.VkPipelineBindPoint, stages C.VkShaderStageFlags, sets [][]Slot) (*Layout, error) {
	a := d.arena.reset()
	layout := &Layout{slots: sets, stages: stages, bindPoint: bindPoint, spare: make([][]C.VkDescriptorSet, len(sets))}
	d.layouts = append(d.layouts, layout)
	for _, slots := range sets {
		bindings := array[C.VkDescriptorSetLayoutBinding](a, len(slots))
		for i, slot := range slots {
			bindings[i] = C.VkDescriptorSetLayoutBinding{binding: C.uint32_t(i), descriptorType: C.VkDescriptorType(slot), descriptorCount: 1, stageFlags: stages}
			if slot == Texture {
				bindings[i].stageFlags &^= C.VK_SHADER_STAGE_VERTEX_BIT
			}
		}
		set := put[C.VkDescriptorSetLayout](a, nil)
		if err := check("vkCreateDescriptorSetLayout", C.vkCreateDescriptorSetLayout(d.handle, put(a, C.VkDescriptorSetLayoutCreateInfo{
			sType: C.VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO, bindingCount: C.uint32_t(len(slots)), pBindings: unsafe.SliceData(bindings),
		}), nil, set)); err != nil {
			return nil, err
		}
		layout.sets = append(layout.sets, *set)
	}
	handle := put[C.VkPipelineLayout](a, nil)
	err := check("vkCreatePipelineLayout", C.vkCreatePipelineLayout(d.handle, put(a, C.VkPipelineLayoutCreateInfo{
		sType: C.VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO, setLayoutCount: C.uint32_t(len(sets)), pSetLayouts: put(a, layout.sets...),
		pushConstantRangeCount: 1, pPushConstantRanges: put(a, C.VkPushConstantRange{stageFlags: stages, size: pushSize}),
	}), nil, handle))
	layout.handle = *handle
	return layout, err
}

func (l *Layout) destroy(d *Device) {
	l.kept.destroy(d)
	C.vkDestroyPipelineLayout(d.handle, l.handle, nil)
	for _, set := range l.sets {
		C.vkDestroyDescriptorSetLayout(d.handle, set, nil)
	}
}

// Binding is the value of a Slot: Data for Uniforms and Storage, Data.Buffer for Texels,
// and Image with Sampler for a Texture.
type Binding struct {
	Data    Slice
	Image   Image
	Sampler Sampler
}

// Set is a group of bindings.
type Set struct {
	handle C.VkDescriptorSet
	layout *Layout
	index  int
}

// NewSet fills one of a layout's sets for this frame alone, so it cannot outlive
// a resource that it names.
func (f *Frame) NewSet(layout *Layout, index int, bindings ...Binding) Set {
	return f.fillSet(&f.descriptors, layout, index, bindings)
}

// NewKeptSet fills a set that lasts until FreeSet. It must not be bound once a
// resource that it names has been freed.
func (f *Frame) NewKeptSet(layout *Layout, index int, bindings ...Binding) Set {
	return f.fillSet(&layout.kept, layout, index, bindings)
}

// FreeSet takes a kept set back once the frames that may use it are done. The
// zero Set is ignored.
func (d *Device) FreeSet(set Set) {
	if set.handle != nil {
		d.retire(set)
	}
}

func (s Set) destroy(*Device) { s.layout.spare[s.index] = append(s.layout.spare[s.index], s.handle) }

func (f *Frame) fillSet(pools *descriptorPools, layout *Layout, index int, bindings []Binding) Set {
	if f.err != nil {
		return Set{}
	}
	d := f.device
	a := d.arena.reset()
	var handle C.VkDescriptorSet
	var err error
	if spare := layout.spare[index]; pools == &layout.kept && len(spare) > 0 {
		handle, layout.spare[index] = spare[len(spare)-1], spare[:len(spare)-1]
	} else {
		handle, err = pools.allocate(d, layout.sets[index])
	}
	if f.Fail(err) {
		return Set{}
	}
	writes := array[C.VkWriteDescriptorSet](a, len(bindings))
	for i, slot := range layout.slots[index] {
		b, write := &bindings[i], &writes[i]
		*write = C.VkWriteDescriptorSet{
			sType: C.VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET, dstSet: handle, dstBinding: C.uint32_t(i), descriptorCount: 1, descriptorType: C.VkDescriptorType(slot),
		}
		switch slot {
		case Uniforms, Storage:
			write.pBufferInfo = put(a, C.VkDescriptorBufferInfo{d.buffers.Get(b.Data.Buffer).handle, C.VkDeviceSize(b.Data.Offset), C.VkDeviceSize(b.Data.Size)})
		case Texels:
			write.pTexelBufferView = put(a, d.buffers.Get(b.Data.Buffer).view)
		case Texture:
			sampler, err := d.sampler(b.Sampler)
			if f.Fail(err) {
				return Set{}
			}
			write.pImageInfo = put(a, C.VkDescriptorImageInfo{sampler: sampler, imageView: d.images.Get(b.Image).view, imageLayout: C.VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL})
		}
	}
	C.vkUpdateDescriptorSets(d.handle, C.uint32_t(len(writes)), &writes[0], 0, nil)
	return Set{handle, layout, index}
}

// Bind gives a set to the following draws or dispatches.
func (f *Frame) Bind(set Set) {
	if f.err == nil {
		C.vkCmdBindDescriptorSets(f.commands, set.layout.bindPoint, set.layout.handle, C.uint32_t(set.index), 1, put(f.device.arena.reset(), set.handle), 0, nil)
	}
}

// descriptorPools hand out sets. Each pool has room for its count of the
// largest sets, so counting sets is enough to know when one is full.
type descriptorPools struct {
	pools []C.VkDescriptorPool
	used  int
}

func (p *descriptorPools) allocate(d *Device, layout C.VkDescriptorSetLayout) (C.VkDescriptorSet, error) {
	a := &d.arena
	if p.used == len(p.pools)*setsPerPool {
		const each = setsPerPool * maxSlotsOfKind
		pool := put[C.VkDescriptorPool](a, nil)
		if err := check("vkCreateDescriptorPool", C.vkCreateDescriptorPool(d.handle, put(a, C.VkDescriptorPoolCreateInfo{
			sType: C.VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO, maxSets: setsPerPool, poolSizeCount: 4,
			pPoolSizes: put(a, C.VkDescriptorPoolSize{C.VkDescriptorType(Uniforms), each}, C.VkDescriptorPoolSize{C.VkDescriptorType(Storage), each},
				C.VkDescriptorPoolSize{C.VkDescriptorType(Texels), each}, C.VkDescriptorPoolSize{C.VkDescriptorType(Texture), each}),
		}), nil, pool)); err != nil {
			return nil, err
		}
		p.pools = append(p.pools, *pool)
	}
	set := put[C.VkDescriptorSet](a, nil)
	err := check("vkAllocateDescriptorSets", C.vkAllocateDescriptorSets(d.handle, put(a, C.VkDescriptorSetAllocateInfo{
		sType: C.VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO, descriptorPool: p.pools[p.used/setsPerPool], descriptorSetCount: 1, pSetLayouts: put(a, layout),
	}), set))
	p.used++
	return *set, err
}

func (p *descriptorPools) reset(d *Device) {
	for _, pool := range p.pools[:(p.used+setsPerPool-1)/setsPerPool] {
		C.vkResetDescriptorPool(d.handle, pool, 0)
	}
	p.used = 0
}

func (p *descriptorPools) destroy(d *Device) {
	for _, pool := range p.pools {
		C.vkDestroyDescriptorPool(d.handle, pool, nil)
	}
}
