package render

import (
	"slices"

	"github.com/diorama-editor/diorama/render/internal/graph"
	"github.com/diorama-editor/diorama/render/internal/resource"
	"github.com/diorama-editor/diorama/render/internal/vk"
)

// targets are a picture's images, and the graph that they are declared in.
type targets struct {
	graph graph.Graph[vk.ImageSpec]
	// images is by graph.Resource, and zero for a buffer.
	images []vk.Image
	// toned is the scene alone, so that a new outline does not draw it again.
	depth, toned, result vk.Image
	// previous is a result of another size, which shows until the present one is complete.
	previous   vk.Image
	transients []transient
}

// transient is an image that passes borrow.
type transient struct {
	spec  vk.ImageSpec
	image vk.Image
	lent  bool // in the last submission
}

func (t *targets) reset() {
	t.graph.Reset()
	t.images = append(t.images[:0], vk.Image{})
	for i := range t.transients {
		t.transients[i].lent = false
	}
}

func (t *targets) free(device *vk.Device) {
	t.reset()
	t.freeIdle(device)
	for _, image := range []vk.Image{t.depth, t.toned, t.result, t.previous} {
		device.FreeImage(image)
	}
}

// freeIdle frees what the last submission did not borrow, so that resizing holds on to nothing.
func (t *targets) freeIdle(device *vk.Device) {
	t.transients = slices.DeleteFunc(t.transients, func(idle transient) bool {
		if !idle.lent {
			device.FreeImage(idle.image)
		}
		return !idle.lent
	})
}

// borrow declares an image for this submission alone.
func (t *targets) borrow(name string, spec vk.ImageSpec) graph.Resource {
	t.images = append(t.images, vk.Image{})
	return t.graph.Transient(name, spec)
}

// importBuffer declares a buffer that passes hand on.
func (t *targets) importBuffer(name string) graph.Resource {
	t.images = append(t.images, vk.Image{})
	return t.graph.Import(name)
}

// lend finds an image for each of a plan's targets, or fails the frame.
func (t *targets) lend(f *vk.Frame, device *vk.Device, specs []vk.ImageSpec) {
	lent := make([]vk.Image, len(specs))
	for target, spec := range specs {
		i := slices.IndexFunc(t.transients, func(idle transient) bool { return idle.spec == spec && !idle.lent })
		if i < 0 {
			image, err := device.NewImage(spec)
			if f.Fail(err) {
				return
			}
			i, t.transients = len(t.transients), append(t.transients, transient{spec: spec, image: image})
		}
		lent[target], t.transients[i].lent = t.transients[i].image, true
	}
	for r := 1; r < len(t.images); r++ {
		if target := t.graph.Target(graph.Resource(r)); target >= 0 {
			t.images[r] = lent[target]
		}
	}
}

// targetSpec describes a target with the picture's size divided by shrink.
func (p *picture) targetSpec(format vk.Format, shrink int) vk.ImageSpec {
	return vk.ImageSpec{Width: (p.width + shrink - 1) / shrink, Height: (p.height + shrink - 1) / shrink, Format: format, Target: true}
}

// keep declares an image that outlives the submission, and makes it anew if it differs from spec.
func (p *picture) keep(name string, image *vk.Image, spec vk.ImageSpec) graph.Resource {
	if p.gpu.Spec(*image) != spec {
		p.gpu.FreeImage(*image)
		var err error
		*image, err = p.gpu.NewImage(spec)
		p.f.Fail(err)
	}
	p.images = append(p.images, *image)
	return p.graph.Import(name)
}

func (p *picture) keepDepth() graph.Resource {
	spec := p.targetSpec(p.gpu.Limits.Depth, 1)
	spec.Samples = p.quality.samples
	return p.keep("depth", &p.depth, spec)
}

var nearest = vk.Sampler{NearestMag: true, NearestMin: true, NearestLevel: true}

// imageProgram covers its target with one triangle, and reads two images.
func imageProgram(fragment string) *program {
	return &program{shader: "screen.vert", fragment: fragment, layout: imagesLayout}
}

// imageVariant is a program's variant for a single colour target.
func imageVariant(prog *program, format vk.Format, blend vk.Blend) variant {
	return variant{program: prog, State: vk.State{Targets: vk.Targets{Color: format}, Blend: blend}}
}

// fill draws with an image program, in a pass that has begun and after use.
func (p *picture) fill(constants []float32, images ...vk.Binding) {
	p.f.Bind(p.newSet(imagesLayout, 0, images[0], images[len(images)-1]))
	p.f.Push(vk.Bytes(constants))
	p.f.Draw(3, 1)
}

// addFill declares a pass that draws with an image program.
func (p *picture) addFill(name string, v variant, constants []float32, sampler vk.Sampler, target, first, second graph.Resource) {
	use, load := graph.Write(target, resource.ColorTarget), vk.Ignore
	if v.Blend != vk.Replace {
		use, load = graph.Update(target, resource.ColorTarget), vk.Keep
	}
	p.graph.Pass(name, func() {
		if p.use(v) {
			p.f.BeginPass(vk.Attachment{}, vk.Attachment{Image: p.images[target], Load: load})
			p.fill(constants, vk.Binding{Image: p.images[first], Sampler: sampler}, vk.Binding{Image: p.images[second], Sampler: sampler})
			p.f.EndPass()
		}
	}, graph.Read(first), graph.Read(second), use)
}
