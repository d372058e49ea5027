package render

import (
	"errors"
	"maps"

	"github.com/diorama-editor/diorama/render/internal/glsl"
	"github.com/diorama-editor/diorama/render/internal/vk"
	"github.com/diorama-editor/diorama/shaders"
)

// layoutKind picks one of the pipeline layouts.
type layoutKind uint8

const (
	uiLayout layoutKind = iota
	imagesLayout
	sceneLayout
	gridLayout
	layoutKinds
)

// The sets of sceneLayout.
const (
	viewSet = iota
	materialSet
	lightingSet
)

var layoutSlots = [layoutKinds][][]vk.Slot{
	uiLayout:     {{vk.Texture}},
	imagesLayout: {{vk.Texture, vk.Texture}},
	sceneLayout: {
		viewSet:     {vk.Uniforms},
		materialSet: {vk.Uniforms, vk.Texels, vk.Texture, vk.Texture, vk.Texture, vk.Texture, vk.Texture, vk.Texels},
		lightingSet: {vk.Uniforms, vk.Texels, vk.Texels, vk.Texture, vk.Texture, vk.Texture, vk.Texture, vk.Texture},
	},
	gridLayout: {{vk.Uniforms}},
}

// program is a pair of shaders and the inputs that they take.
type program struct {
	vertex, fragment string
	layout           layoutKind
	streams          func(features) []vk.Stream
}

// variant is everything that tells one pipeline from another.
type variant struct {
	*program
	features features
	vk.State
}

// pipelines builds each variant when it is first needed.
type pipelines struct {
	device  *vk.Device
	layouts [layoutKinds]*vk.Layout
	code    map[string][]byte
	built   map[variant]vk.Pipeline
}

func newPipelines(device *vk.Device, code map[string][]byte) (p *pipelines, err error) {
	p = &pipelines{device: device, code: code, built: map[variant]vk.Pipeline{}}
	for kind, sets := range layoutSlots {
		if p.layouts[kind], err = device.NewLayout(sets...); err != nil {
			return nil, err
		}
	}
	return p, nil
}

// use selects a variant for the frame's following draws.
func (p *pipelines) use(f *vk.Frame, v variant) {
	pipeline, found := p.built[v]
	if !found {
		var err error
		if pipeline, err = p.build(v, p.code); f.Fail(err) {
			return
		}
		p.built[v] = pipeline
	}
	f.Use(pipeline)
}

func (p *pipelines) build(v variant, code map[string][]byte) (vk.Pipeline, error) {
	shader := func(name string) []byte {
		if name == "" || code[name] != nil {
			return code[name]
		}
		return shaders.SPIRV(name)
	}
	spec := vk.PipelineSpec{
		State: v.State, Layout: p.layouts[v.layout], Features: uint32(v.features),
		Vertex: shader(v.vertex), Fragment: shader(v.fragment),
	}
	if v.streams != nil {
		spec.Streams = v.streams(v.features)
	}
	compiled, err := p.device.Compile(spec)
	if err != nil {
		return vk.Pipeline{}, err
	}
	return p.device.AddPipeline(compiled), nil
}

// reload rebuilds the pipelines that use the changed shaders, all or none, and
// counts them by shader.
func (p *pipelines) reload(changes []glsl.Change) (counts map[string]int, err error) {
	code := maps.Clone(p.code)
	for _, change := range changes {
		code[change.Name] = change.Code
	}
	counts = map[string]int{}
	rebuilt := map[variant]vk.Pipeline{}
	for v := range p.built {
		affected := false
		for _, change := range changes {
			if change.Name == v.vertex || change.Name == v.fragment {
				affected = true
				counts[change.Name]++
			}
		}
		if affected {
			pipeline, problem := p.build(v, code)
			rebuilt[v], err = pipeline, errors.Join(err, problem)
		}
	}
	for v, pipeline := range rebuilt {
		if err == nil {
			p.built[v], pipeline = pipeline, p.built[v]
		}
		p.device.FreePipeline(pipeline)
	}
	if err == nil {
		maps.Copy(p.code, code)
	}
	return counts, err
}
