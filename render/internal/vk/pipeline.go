package vk

// #include "loader.h"
import "C"

import (
	"unsafe"

	"github.com/diorama-editor/diorama/render/internal/resource"
)

// Pipeline is a handle to a graphics or a compute pipeline.
type Pipeline = resource.Handle[pipeline]

type pipeline struct {
	handle C.VkPipeline
	layout *Layout
}

// Blend says how a fragment is combined with its target.
type Blend uint8

// The blend modes.
const (
	Replace Blend = iota
	Over          // with premultiplied alpha
	Add
	// Cover is Over for colour, and only takes away from the target's alpha.
	Cover
)

// DepthMode says how a pipeline uses the depth target. Views store depth
// reversed, with the nearest greatest, as that suits floating point.
type DepthMode uint8

// The depth modes.
const (
	NoDepth DepthMode = iota
	TestDepth
	WriteDepth
	ShadowDepth // not reversed
)

// Targets describes the attachments of a pass. Unused formats are zero.
type Targets struct {
	Color   Format
	Depth   Format
	Samples int
}

// State is the fixed-function part of a pipeline.
type State struct {
	Targets
	Blend     Blend
	Depth     DepthMode
	Wireframe bool
}

// Stream is a vertex buffer's layout. Its attributes are packed in order, and
// take the next locations.
type Stream struct {
	Attributes  []Format
	PerInstance bool
	// Absent gives every vertex the buffer's first bytes, for a variant of a
	// shader that declares the attributes but does not read them.
	Absent bool
}

// PipelineSpec describes a pipeline.
type PipelineSpec struct {
	State
	Layout *Layout
	// The shaders, as SPIR-V. A depth-only pipeline needs no Fragment, and one
	// with Compute needs nothing else.
	Vertex, Fragment, Compute []byte
	// Features is the value of specialization constants 0 and 1, the low half first.
	Features uint64
	Streams  []Stream
}

// Compiled is a pipeline that its device does not hold yet.
type Compiled struct{ pipeline *pipeline }

// Compile compiles a pipeline, which may take tens of milliseconds. Unlike the
// device's other methods, it may be called on any goroutine until Close.
func (d *Device) Compile(spec PipelineSpec) (Compiled, error) {
	a := &arena{}
	defer a.free()
	constants := put(a, C.VkSpecializationInfo{
		mapEntryCount: 2, pMapEntries: put(a, C.VkSpecializationMapEntry{size: 4}, C.VkSpecializationMapEntry{constantID: 1, offset: 4, size: 4}),
		dataSize: 8, pData: unsafe.Pointer(put(a, uint32(spec.Features), uint32(spec.Features>>32))),
	})
	stages := array[C.VkPipelineShaderStageCreateInfo](a, 3)[:0]
	for i, code := range [][]byte{spec.Vertex, spec.Fragment, spec.Compute} {
		if code == nil {
			continue
		}
		module := put[C.VkShaderModule](a, nil)
		if err := check("vkCreateShaderModule", C.vkCreateShaderModule(d.handle, put(a, C.VkShaderModuleCreateInfo{
			sType: C.VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO, codeSize: C.size_t(len(code)), pCode: (*C.uint32_t)(unsafe.Pointer(put(a, code...))),
		}), nil, module)); err != nil {
			return Compiled{}, err
		}
		defer C.vkDestroyShaderModule(d.handle, *module, nil)
		stages = append(stages, C.VkPipelineShaderStageCreateInfo{
			sType:  C.VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
			stage:  [...]C.VkShaderStageFlagBits{C.VK_SHADER_STAGE_VERTEX_BIT, C.VK_SHADER_STAGE_FRAGMENT_BIT, C.VK_SHADER_STAGE_COMPUTE_BIT}[i],
			module: *module, pName: a.text("main"), pSpecializationInfo: constants,
		})
	}
	handle := put[C.VkPipeline](a, nil)
	var err error
	if spec.Compute != nil {
		info := put(a, C.VkComputePipelineCreateInfo{sType: C.VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO, stage: stages[0], layout: spec.Layout.handle})
		err = check("vkCreateComputePipelines", C.vkCreateComputePipelines(d.handle, d.cache, 1, info, nil, handle))
	} else {
		info := put(a, C.VkGraphicsPipelineCreateInfo{
			sType: C.VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO, stageCount: C.uint32_t(len(stages)), pStages: &stages[0],
			layout: spec.Layout.handle, pVertexInputState: vertexInput(a, spec.Streams),
		})
		spec.describeRaster(a, info)
		spec.describeTargets(a, info)
		err = check("vkCreateGraphicsPipelines", C.vkCreateGraphicsPipelines(d.handle, d.cache, 1, info, nil, handle))
	}
	if err != nil {
		return Compiled{}, err
	}
	return Compiled{&pipeline{*handle, spec.Layout}}, nil
}

// AddPipeline makes a compiled pipeline the device's own.
func (d *Device) AddPipeline(c Compiled) Pipeline { return d.pipelines.Add(c.pipeline) }

func vertexInput(a *arena, streams []Stream) *C.VkPipelineVertexInputStateCreateInfo {
	var bindings []C.VkVertexInputBindingDescription
	var attributes []C.VkVertexInputAttributeDescription
	for index, stream := range streams {
		binding := C.VkVertexInputBindingDescription{binding: C.uint32_t(index)}
		for _, format := range stream.Attributes {
			attributes = append(attributes, C.VkVertexInputAttributeDescription{
				location: C.uint32_t(len(attributes)), binding: binding.binding, format: C.VkFormat(format), offset: binding.stride,
			})
			binding.stride += C.uint32_t(format.size())
		}
		if stream.PerInstance {
			binding.inputRate = C.VK_VERTEX_INPUT_RATE_INSTANCE
		}
		if stream.Absent {
			binding.stride = 0
		}
		bindings = append(bindings, binding)
	}
	return put(a, C.VkPipelineVertexInputStateCreateInfo{
		sType:                         C.VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO,
		vertexBindingDescriptionCount: C.uint32_t(len(bindings)), pVertexBindingDescriptions: put(a, bindings...),
		vertexAttributeDescriptionCount: C.uint32_t(len(attributes)), pVertexAttributeDescriptions: put(a, attributes...),
	})
}

func (s State) describeRaster(a *arena, info *C.VkGraphicsPipelineCreateInfo) {
	info.pInputAssemblyState = put(a, C.VkPipelineInputAssemblyStateCreateInfo{
		sType:    C.VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
		topology: C.VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST,
	})
	info.pViewportState = put(a, C.VkPipelineViewportStateCreateInfo{sType: C.VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO, viewportCount: 1, scissorCount: 1})
	raster := put(a, C.VkPipelineRasterizationStateCreateInfo{sType: C.VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO, lineWidth: 1})
	depth := put(a, C.VkPipelineDepthStencilStateCreateInfo{
		sType:           C.VK_STRUCTURE_TYPE_PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO,
		depthTestEnable: boolean(s.Depth != NoDepth), depthWriteEnable: boolean(s.Depth >= WriteDepth), depthCompareOp: C.VK_COMPARE_OP_GREATER_OR_EQUAL,
	})
	if s.Wireframe {
		raster.polygonMode = C.VK_POLYGON_MODE_LINE
	}
	if s.Depth == ShadowDepth {
		depth.depthCompareOp = C.VK_COMPARE_OP_LESS
		raster.depthBiasEnable, raster.depthBiasConstantFactor, raster.depthBiasSlopeFactor = C.VK_TRUE, 2, 1.5
	}
	info.pRasterizationState, info.pDepthStencilState = raster, depth
	info.pMultisampleState = put(a, C.VkPipelineMultisampleStateCreateInfo{
		sType: C.VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO, rasterizationSamples: C.VkSampleCountFlagBits(max(s.Samples, 1)),
	})
	dynamic := []C.VkDynamicState{C.VK_DYNAMIC_STATE_VIEWPORT, C.VK_DYNAMIC_STATE_SCISSOR, C.VK_DYNAMIC_STATE_CULL_MODE, C.VK_DYNAMIC_STATE_FRONT_FACE}
	info.pDynamicState = put(a, C.VkPipelineDynamicStateCreateInfo{
		sType: C.VK_STRUCTURE_TYPE_PIPELINE_DYNAMIC_STATE_CREATE_INFO, dynamicStateCount: C.uint32_t(len(dynamic)), pDynamicStates: put(a, dynamic...),
	})
}

func (s State) describeTargets(a *arena, info *C.VkGraphicsPipelineCreateInfo) {
	blend := C.VkPipelineColorBlendAttachmentState{
		blendEnable: boolean(s.Blend != Replace), colorWriteMask: 0xf,
		srcColorBlendFactor: C.VK_BLEND_FACTOR_ONE, srcAlphaBlendFactor: C.VK_BLEND_FACTOR_ONE, dstAlphaBlendFactor: C.VK_BLEND_FACTOR_ONE_MINUS_SRC_ALPHA,
		dstColorBlendFactor: [...]C.VkBlendFactor{
			Over: C.VK_BLEND_FACTOR_ONE_MINUS_SRC_ALPHA, Cover: C.VK_BLEND_FACTOR_ONE_MINUS_SRC_ALPHA, Add: C.VK_BLEND_FACTOR_ONE,
		}[s.Blend],
	}
	if s.Blend == Cover {
		blend.srcAlphaBlendFactor = C.VK_BLEND_FACTOR_ZERO
	}
	var formats []C.VkFormat
	if s.Color != 0 {
		formats = append(formats, C.VkFormat(s.Color))
	}
	info.pColorBlendState = put(a, C.VkPipelineColorBlendStateCreateInfo{
		sType: C.VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO, attachmentCount: C.uint32_t(len(formats)), pAttachments: put(a, blend),
	})
	info.pNext = unsafe.Pointer(put(a, C.VkPipelineRenderingCreateInfo{
		sType: C.VK_STRUCTURE_TYPE_PIPELINE_RENDERING_CREATE_INFO, colorAttachmentCount: C.uint32_t(len(formats)),
		pColorAttachmentFormats: put(a, formats...), depthAttachmentFormat: C.VkFormat(s.Targets.Depth),
	}))
}

func (p *pipeline) destroy(d *Device) { C.vkDestroyPipeline(d.handle, p.handle, nil) }

// FreePipeline destroys a pipeline once the frames that may use it are done.
func (d *Device) FreePipeline(h Pipeline) {
	if p := d.pipelines.Remove(h); p != nil {
		d.retire(p)
	}
}
