package render

import (
	"math"
	"slices"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/render/internal/batch"
	"github.com/diorama-editor/diorama/render/internal/graph"
	"github.com/diorama-editor/diorama/render/internal/lighting"
	"github.com/diorama-editor/diorama/render/internal/resource"
	"github.com/diorama-editor/diorama/render/internal/vk"
	"github.com/diorama-editor/diorama/render/view"
)

// picture draws a subject through the render graph, and owns the images and
// buffers that this takes.
type picture struct {
	subject
	lines   view.Lines
	quality quality
	aspect  float64
	// fullPixels is the size of the picture when it is no draft.
	fullPixels int
	relaying   bool
	// jitter shifts the scene, in clip space. The picture is averaged with as many earlier ones as given.
	jitter  mgl64.Vec2
	earlier int

	gpu   *gpu
	stage stage
	// plain is the scene alone, so that a new outline does not draw it again.
	plain, result vk.Image
	complete      bool
	transients    []transient
	lights        lights
	sun, lamps    atlas

	// The rest lasts for one frame.
	f                     *vk.Frame
	number                int
	graph                 graph.Graph[vk.ImageSpec]
	images                []vk.Image // by graph.Image
	projection, unshifted lighting.Projection
	relayed               relayedUniforms
	visible               batch.List
	marked                [batch.Everything]batch.List
	stats                 view.Stats
}

// transient is an image that passes borrow.
type transient struct {
	spec  vk.ImageSpec
	image vk.Image
	used  int // in the picture of this number
}

func newPicture(g *gpu) *picture {
	return &picture{gpu: g, stage: stage{device: g.Device, batches: map[*batch.Batch]*batchData{}}}
}

func (p *picture) free() {
	p.stage.prune(true)
	p.lights.free(p.gpu.Device)
	for _, t := range p.transients {
		p.gpu.FreeImage(t.image)
	}
	for _, image := range []vk.Image{p.plain, p.result, p.sun.image, p.lamps.image} {
		p.gpu.FreeImage(image)
	}
}

// shownImage is the finished picture, or zero when there is none.
func (p *picture) shownImage() vk.Image {
	if !p.complete {
		return vk.Image{}
	}
	return p.result
}

// draw submits the picture. Without redraw only its outlines are drawn anew.
func (p *picture) draw(start time.Time, redraw bool) (err error) {
	prepared := time.Since(start)
	if p.f, err = p.gpu.Begin(); err != nil {
		return err
	}
	start = time.Now() // waiting for a free frame is not work
	p.number++
	kept := p.stats
	p.stats = view.Stats{Width: p.width, Height: p.height, Samples: p.quality.samples * (p.earlier + 1), Instances: p.scene.Instances()}
	p.graph.Reset()
	p.images = append(p.images[:0], vk.Image{})
	p.stage.upload(p.f, p.scene)

	plain := p.keep("plain", &p.plain, p.targetSpec(vk.SRGBA8, 1))
	p.unshifted = lighting.CameraProjection(p.camera, p.aspect)
	p.projection = p.unshifted
	p.projection.X, p.projection.Y = p.unshifted.X.Add(p.unshifted.W.Mul(p.jitter[0])), p.unshifted.Y.Add(p.unshifted.W.Mul(p.jitter[1]))
	if redraw && p.earlier > 0 {
		another := p.borrow("another", p.targetSpec(vk.SRGBA8, 1))
		p.addScene(another)
		p.addFill("average", imageVariant(blendProgram, vk.SRGBA8, vk.Over), []float32{1 / float32(p.earlier+1)}, nearest, plain, another, another)
	} else if redraw {
		p.addScene(plain)
	}
	p.addOutlines(plain, p.keep("result", &p.result, p.targetSpec(vk.RGBA8, 1)))
	p.stats.Prepare = prepared + time.Since(start)
	p.run(redraw)
	p.stats.Uploaded = p.f.Uploaded()
	if !redraw {
		p.stats = kept
	}
	err = p.f.Submit()
	if p.complete = err == nil; !p.complete {
		p.forgetShadows()
	}
	return err
}

// targetSpec describes a target with the picture's size divided by shrink.
func (p *picture) targetSpec(format vk.Format, shrink int) vk.ImageSpec {
	return vk.ImageSpec{Width: (p.width + shrink - 1) / shrink, Height: (p.height + shrink - 1) / shrink, Format: format, Target: true}
}

// keep declares an image that outlives the frame, and makes it anew if it differs from spec.
func (p *picture) keep(name string, image *vk.Image, spec vk.ImageSpec) graph.Image {
	if p.gpu.Spec(*image) != spec {
		p.gpu.FreeImage(*image)
		var err error
		*image, err = p.gpu.NewImage(spec)
		p.f.Fail(err)
	}
	p.images = append(p.images, *image)
	return p.graph.Import(name)
}

// borrow declares an image for this frame alone.
func (p *picture) borrow(name string, spec vk.ImageSpec) graph.Image {
	p.images = append(p.images, vk.Image{})
	return p.graph.Transient(name, spec)
}

func (p *picture) run(redraw bool) {
	f := p.f
	plan, err := p.graph.Plan()
	if f.Fail(err) {
		return
	}
	if p.lendTransients(plan.Targets, redraw); f.Fail(nil) {
		return
	}
	var passes []view.PassStats
	if p.timed {
		f.Time(func(timings []vk.Timing) {
			for i, timing := range timings {
				passes[i].GPU = timing.Time
			}
		})
	}
	for i, step := range plan.Steps {
		start := time.Now()
		// A run of passes with one name is reported as one.
		if i == 0 || step.Name != plan.Steps[i-1].Name {
			f.Mark(step.Name)
			passes = append(passes, view.PassStats{Name: step.Name})
		}
		for _, barrier := range step.Barriers {
			f.Barrier(p.images[barrier.Image], barrier.To, barrier.Discard)
		}
		step.Run()
		passes[len(passes)-1].CPU += time.Since(start)
	}
	p.stats.Passes = passes
	f.Barrier(p.result, resource.Sampled, false)
}

// lendTransients finds an image for each of a plan's targets. A full picture
// frees those that it has no use for, so resizing holds on to nothing.
func (p *picture) lendTransients(targets []vk.ImageSpec, freeOthers bool) {
	lent := make([]vk.Image, len(targets))
	for target, spec := range targets {
		if i := slices.IndexFunc(p.transients, func(t transient) bool { return t.spec == spec && t.used != p.number }); i >= 0 {
			lent[target], p.transients[i].used = p.transients[i].image, p.number
		}
	}
	p.transients = slices.DeleteFunc(p.transients, func(t transient) bool {
		unused := freeOthers && t.used != p.number
		if unused {
			p.gpu.FreeImage(t.image)
		}
		return unused
	})
	for target, spec := range targets {
		if lent[target].IsZero() {
			var err error
			if lent[target], err = p.gpu.NewImage(spec); err != nil {
				p.f.Fail(err)
				return
			}
			p.transients = append(p.transients, transient{spec, lent[target], p.number})
		}
	}
	for image := 1; image < len(p.images); image++ {
		if target := p.graph.Target(graph.Image(image)); target >= 0 {
			p.images[image] = lent[target]
		}
	}
}

func (p *picture) newSet(layout layoutKind, index int, bindings ...vk.Binding) vk.Set {
	return p.f.NewSet(p.gpu.pipelines.layouts[layout], index, bindings...)
}

// viewUniforms mirrors View in scene.glsl.
type viewUniforms struct {
	toClip                                     mgl32.Mat4
	eyeHigh, eyeLow, right, up, forward, pixel mgl32.Vec4
	relayed                                    relayedUniforms
}

// bindView makes a projection the view of the following draws. Shaders that
// read more of the view than its projection are only used with the camera's.
func (p *picture) bindView(projection *lighting.Projection) {
	c, half := p.camera, p.camera.HalfHeight(1)
	u := viewUniforms{
		toClip: projection.Matrix(), eyeHigh: narrow(projection.Origin, 0),
		right: narrow(c.Right().Mul(half*p.aspect), 0), up: narrow(c.Up().Mul(half), 0), forward: narrow(c.Forward(), 1),
		pixel:   mgl32.Vec4{1 / float32(p.width), 1 / float32(p.height), float32(p.width), float32(p.height)},
		relayed: p.relayed,
	}
	for axis, exact := range projection.Origin {
		u.eyeLow[axis] = float32(exact - float64(u.eyeHigh[axis]))
	}
	if c.Orthographic {
		u.forward[3] = 0
	}
	p.f.Bind(p.newSet(sceneLayout, viewSet, vk.Binding{Data: p.f.Stage(vk.BytesOf(&u))}))
}

func narrow(v mgl64.Vec3, w float64) mgl32.Vec4 {
	return mgl32.Vec4{float32(v[0]), float32(v[1]), float32(v[2]), float32(w)}
}

// exposure is the factor on all light.
func (p *picture) exposure() float32 {
	if p.mode != view.Lit {
		return 1
	}
	return float32(math.Exp2(p.environment.Exposure))
}

// fill draws one triangle over the pass's target, with a program that reads images.
func (p *picture) fill(v variant, constants []float32, images ...vk.Binding) {
	p.gpu.pipelines.use(p.f, v)
	p.f.Bind(p.newSet(imagesLayout, 0, images[0], images[len(images)-1]))
	p.f.Push(vk.Bytes(constants))
	p.f.Draw(3, 1)
}

// imageVariant is a program's variant for a single colour target.
func imageVariant(prog *program, format vk.Format, blend vk.Blend) variant {
	return variant{program: prog, State: vk.State{Targets: vk.Targets{Colors: [2]vk.Format{format}}, Blend: blend}}
}
