package render

import (
	"context"
	"errors"
	"maps"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/diorama-editor/diorama/internal/base/background"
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
	extendedLayout // shares the first three sets of sceneLayout
	gridLayout
	// The rest are for compute.
	gatherLayout
	specksLayout
	deformLayout
	farthestLayout
	layoutKinds
)

func (k layoutKind) isCompute() bool { return k >= gatherLayout }

// The sets of sceneLayout.
const (
	viewSet = iota
	materialSet
	lightingSet
	layerSet
)

// The further sets of extendedLayout.
const (
	extensionSet = layerSet + iota
	backdropSet
)

var sceneSlots = [][]vk.Slot{
	viewSet:     {vk.Uniforms, vk.Texels, vk.Texels, vk.Texels},
	materialSet: {vk.Uniforms, vk.Texture, vk.Texture, vk.Texture, vk.Texture, vk.Texture},
	lightingSet: {vk.Uniforms, vk.Texels, vk.Texels, vk.Texture, vk.Texture, vk.Texture, vk.Texture, vk.Texture, vk.Uniforms, vk.Texels, vk.Texels, vk.Texture},
	layerSet:    {vk.Uniforms, vk.Texture, vk.Texture, vk.Texture},
}

var layoutSlots = [layoutKinds][][]vk.Slot{
	uiLayout:     {{vk.Texture}},
	imagesLayout: {{vk.Texture, vk.Texture}},
	sceneLayout:  sceneSlots,
	extendedLayout: append(sceneSlots[:extensionSet:extensionSet],
		append([]vk.Slot{vk.Uniforms}, slices.Repeat([]vk.Slot{vk.Texture}, extensionMaps)...), []vk.Slot{vk.Texture, vk.Texture}),
	gridLayout:     {{vk.Uniforms}},
	gatherLayout:   {{vk.Uniforms, vk.Texels, vk.Texels, vk.Texels, vk.Storage, vk.Texels}},
	specksLayout:   {{vk.Uniforms, vk.Texels, vk.Texels, vk.Texels, vk.Storage, vk.Storage}},
	deformLayout:   {{vk.Texels, vk.Texels, vk.Texels, vk.Texels, vk.Storage}},
	farthestLayout: {{vk.Texture, vk.Storage}},
}

// program is one or two shaders and the inputs that they take.
type program struct {
	// shader is a vertex shader, or with a layout for compute a compute shader.
	shader, fragment string
	layout           layoutKind
	streams          func(features) []vk.Stream
}

// variant is everything that tells one pipeline from another.
type variant struct {
	*program
	features features
	vk.State
}

// pipelines compiles each variant when it is first asked for.
type pipelines struct {
	device  *vk.Device
	layouts [layoutKinds]*vk.Layout
	code    map[string][]byte
	builds  map[variant]*build
	// A picture waits for the jobs in urgent, and may one day need those in spare.
	urgent, spare *background.Queue
	queued        atomic.Int32
}

// build is one variant on its way to a pipeline.
type build struct {
	compile  func() (vk.Compiled, error) // does the work once, on the first goroutine to call it
	done     atomic.Bool
	urgent   bool
	pipeline vk.Pipeline
}

func newPipelines(device *vk.Device, code map[string][]byte, wake func()) (p *pipelines, err error) {
	p = &pipelines{device: device, code: code, builds: map[variant]*build{}, urgent: background.NewQueue(8, wake), spare: background.NewQueue(1, nil)}
	for kind, sets := range layoutSlots {
		newLayout := device.NewLayout
		if layoutKind(kind).isCompute() {
			newLayout = device.NewComputeLayout
		}
		if p.layouts[kind], err = newLayout(sets...); err != nil {
			return nil, err
		}
	}
	return p, nil
}

// close stops compiling, and leaves all that was compiled to the device.
func (p *pipelines) close() {
	p.spare.Close()
	p.urgent.Close()
	for _, b := range p.builds {
		if b.done.Load() {
			_ = p.finish(b) // one that failed has nothing to free
		}
	}
}

func (p *pipelines) newBuild(v variant, code map[string][]byte) *build {
	shader := func(name string) []byte {
		if name == "" || code[name] != nil {
			return code[name]
		}
		return shaders.SPIRV(name)
	}
	spec := vk.PipelineSpec{
		State: v.State, Layout: p.layouts[v.layout], Features: uint64(v.features),
	}
	if v.layout.isCompute() {
		spec.Compute = shader(v.shader)
	} else {
		spec.Vertex, spec.Fragment = shader(v.shader), shader(v.fragment)
	}
	if v.streams != nil {
		spec.Streams = v.streams(v.features)
	}
	b := &build{}
	b.compile = sync.OnceValues(func() (vk.Compiled, error) {
		defer b.done.Store(true)
		return p.device.Compile(spec)
	})
	return b
}

// finish waits for a build, or runs it, and hands its pipeline to the device.
func (p *pipelines) finish(b *build) error {
	compiled, err := b.compile()
	if err == nil && b.pipeline.IsZero() {
		b.pipeline = p.device.AddPipeline(compiled)
	}
	return err
}

func (p *pipelines) buildOf(v variant) *build {
	if p.builds[v] == nil {
		p.builds[v] = p.newBuild(v, p.code)
	}
	return p.builds[v]
}

// use selects a variant for the frame's following draws, and waits for it if it has to.
func (p *pipelines) use(f *vk.Frame, v variant) {
	b := p.buildOf(v)
	if err := p.finish(b); err != nil {
		delete(p.builds, v) // so that the next picture tries again
		f.Fail(err)
	}
	f.Use(b.pipeline)
}

// request reports whether use would return at once, and else has the variant compiled.
func (p *pipelines) request(v variant) bool {
	b := p.buildOf(v)
	if b.done.Load() {
		return true
	}
	if !b.urgent {
		b.urgent = true
		p.enqueue(p.urgent, b)
	}
	return false
}

// prefetch has a variant compiled that no picture needs yet.
func (p *pipelines) prefetch(v variant) {
	if p.builds[v] == nil {
		p.enqueue(p.spare, p.buildOf(v))
	}
}

// enqueue also saves the cache whenever the work runs out, so that a crash loses none of it.
func (p *pipelines) enqueue(queue *background.Queue, b *build) {
	p.queued.Add(1)
	queue.Go(func(context.Context) {
		_, _ = b.compile() // use reports the error
		if p.queued.Add(-1) == 0 {
			p.spare.Go(func(context.Context) { p.device.SavePipelineCache() })
		}
	})
}

// reload rebuilds the pipelines that use the changed shaders, all or none, and
// counts them by shader.
func (p *pipelines) reload(changes []glsl.Change) (counts map[string]int, err error) {
	code := maps.Clone(p.code)
	for _, change := range changes {
		code[change.Name] = change.Code
	}
	counts = map[string]int{}
	rebuilt := map[variant]*build{}
	for v := range p.builds {
		for _, change := range changes {
			if change.Name == v.shader || change.Name == v.fragment {
				rebuilt[v] = p.newBuild(v, code)
				counts[change.Name]++
			}
		}
	}
	for _, b := range rebuilt {
		err = errors.Join(err, p.finish(b))
	}
	for v, b := range rebuilt {
		if err == nil {
			p.builds[v], b = b, p.builds[v]
		}
		if p.finish(b) == nil {
			p.device.FreePipeline(b.pipeline)
		}
	}
	if err == nil {
		maps.Copy(p.code, code)
	}
	return counts, err
}
