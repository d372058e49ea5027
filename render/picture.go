package render

import (
	"math"
	"slices"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/internal/scene/bounce"
	"github.com/diorama-editor/diorama/render/internal/batch"
	"github.com/diorama-editor/diorama/render/internal/graph"
	"github.com/diorama-editor/diorama/render/internal/lighting"
	"github.com/diorama-editor/diorama/render/internal/resource"
	"github.com/diorama-editor/diorama/render/internal/vk"
	"github.com/diorama-editor/diorama/render/view"
)

// picture draws a subject through the render graph. Each pass lies in a file of
// its own; this one orders them, and holds what they share.
type picture struct {
	subject
	lines    view.Lines
	indirect *bounce.Field // may be nil
	quality  quality
	aspect   float64
	// fullPixels is the size of the picture when it is not reduced.
	fullPixels int
	// jitter shifts the scene, in clip space. The picture is averaged with as many earlier ones as given.
	jitter  mgl64.Vec2
	earlier int
	// A blocking picture waits for its pipelines. The others leave the last result
	// in place while one compiles, and set waitsForPipelines.
	blocking, waitsForPipelines bool

	gpu     *gpu
	buffers sceneBuffers
	tables  drawTables
	field   fieldBuffers
	targets
	// complete is set while the result holds a picture.
	complete bool

	lights    lights
	occluders occluderPass
	shadows   shadowPass
	surfaces  scenePass
	outlines  outlinePass

	// The rest lasts for one picture.
	f                     *vk.Frame
	projection, unshifted lighting.Projection
	relayed               relayedUniforms
	stats                 view.Stats
	// passes is filled in with the GPU's times after stats has been read.
	// Until then those of earlierPasses stand in.
	passes, earlierPasses *[]view.PassStats
	waited                time.Duration
}

func newPicture(g *gpu) *picture {
	p := &picture{gpu: g, buffers: sceneBuffers{content: &g.content, kinds: map[features]bool{}}, passes: new([]view.PassStats), earlierPasses: new([]view.PassStats)}
	p.tables.sorter.groupOf = map[drawState]int{}
	return p
}

func (p *picture) free() {
	device := p.gpu.Device
	p.buffers.follow(nil)
	p.tables.free(device)
	p.field.free(device)
	p.targets.free(device)
	for _, buffer := range []vk.Buffer{p.lights.lampBuffer.buffer, p.lights.clusterBuffer.buffer, p.occluders.readback} {
		device.FreeBuffer(buffer)
	}
	device.FreeImage(p.shadows.sun.image)
	device.FreeImage(p.shadows.lamps.image)
}

// shownImage is the last finished picture, or zero when there is none.
func (p *picture) shownImage() vk.Image {
	if !p.complete {
		return p.previous
	}
	return p.result
}

// draw submits the picture. Without redraw only its outlines are drawn anew.
func (p *picture) draw(start time.Time, redraw bool) (err error) {
	kept, keptPasses := p.stats, p.passes
	p.stats = view.Stats{Width: p.width, Height: p.height, Samples: p.quality.samples * (p.earlier + 1), Instances: p.scene.Instances()}
	p.passes, p.waited, p.waitsForPipelines = new([]view.PassStats), 0, false
	p.unshifted = lighting.CameraProjection(p.camera, p.aspect)
	p.projection = p.unshifted
	p.projection.X, p.projection.Y = p.unshifted.X.Add(p.unshifted.W.Mul(p.jitter[0])), p.unshifted.Y.Add(p.unshifted.W.Mul(p.jitter[1]))
	if redraw {
		err = p.occluders.search(p)
	}
	if err == nil {
		err = p.submit(func() { p.addPasses(redraw) })
	}
	if err != nil || p.waitsForPipelines && redraw {
		p.complete = p.complete && err == nil
		p.shadows.forget()
	}
	p.stats.CPU = time.Since(start) - p.waited
	p.stats.Prepare = p.stats.CPU
	for _, pass := range *p.passes {
		p.stats.Prepare -= pass.CPU
	}
	if redraw {
		p.freeIdle(p.gpu.Device)
		p.earlierPasses = keptPasses
	} else {
		p.stats, p.passes = kept, keptPasses
	}
	return err
}

// passStats lists the last picture's passes. On a GPU that picture is never done while the view keeps changing.
func (p *picture) passStats() []view.PassStats {
	passes := slices.Clone(*p.passes)
	for i := range passes {
		for _, earlier := range *p.earlierPasses {
			if passes[i].GPU == 0 && earlier.Name == passes[i].Name {
				passes[i].GPU = earlier.GPU
			}
		}
	}
	return passes
}

// addPasses culls for every pass first, since the compute passes serve them all.
func (p *picture) addPasses(redraw bool) {
	if redraw {
		p.surfaces.cull(p)
		p.lights.gather(p)
		p.shadows.cull(p)
		p.lights.upload(p)
		p.field.upload(p, p.indirect)
		p.occluders.weigh(&p.surfaces.visible.List)
		lens := p.lens()
		p.scene.NoteSizes(&lens, p.shadows.appendLists([]*batch.List{&p.surfaces.visible.List})...)
	}
	p.outlines.cull(p)
	p.tables.addPasses(p)

	toned := p.keep("toned", &p.toned, p.targetSpec(vk.SRGBA8, 1))
	if redraw {
		in := sceneInputs{sunShadows: p.shadows.sun.add(p, "sun shadows"), lampShadows: p.shadows.lamps.add(p, "lamp shadows"), occlusion: addAmbientOcclusion(p)}
		light, resolved := p.surfaces.add(p, in)
		addToneMap(p, light, addBloom(p, resolved), toned)
	}
	p.outlines.add(p, toned)
}

// submit records and submits the passes that declare adds to the graph.
func (p *picture) submit(declare func()) (err error) {
	start, busy := time.Now(), p.gpu.Busy()
	if p.f, err = p.gpu.Begin(); err != nil {
		return err
	}
	if busy {
		p.waited += time.Since(start)
	}
	p.reset()
	p.tables.reset()
	if p.buffers.upload(p.f, p.scene); !p.f.Fail(nil) {
		declare()
		p.run()
	}
	p.stats.Uploaded += p.f.Uploaded()
	return p.f.Submit()
}

// wait returns when the GPU has done all that was submitted.
func (p *picture) wait() error {
	start := time.Now()
	err := p.gpu.Wait()
	p.waited += time.Since(start)
	return err
}

func (p *picture) run() {
	f := p.f
	plan, err := p.graph.Plan()
	if f.Fail(err) {
		return
	}
	if p.lend(f, p.gpu.Device, plan.Targets); f.Fail(nil) {
		return
	}
	// The passes of one name are reported as one.
	passes := p.passes
	named := func(name string) *view.PassStats {
		if !slices.ContainsFunc(*passes, func(pass view.PassStats) bool { return pass.Name == name }) {
			*passes = append(*passes, view.PassStats{Name: name})
		}
		return &(*passes)[slices.IndexFunc(*passes, func(pass view.PassStats) bool { return pass.Name == name })]
	}
	if p.timed {
		f.Time(func(timings []vk.Timing) {
			for _, timing := range timings {
				named(timing.Name).GPU += timing.Time
			}
		})
	}
	for i, step := range plan.Steps {
		start := time.Now()
		if i == 0 || step.Name != plan.Steps[i-1].Name {
			f.Mark(step.Name)
		}
		for _, barrier := range step.Barriers {
			if image := p.images[barrier.Resource]; image.IsZero() {
				f.BufferBarrier(barrier.From, barrier.To)
			} else {
				f.Barrier(image, barrier.To, barrier.Discard)
			}
		}
		step.Run()
		named(step.Name).CPU += time.Since(start)
	}
	if !p.result.IsZero() {
		f.Barrier(p.result, resource.Sampled, false)
	}
}

// addMeshPass declares a pass that draws commands of the tables.
func (p *picture) addMeshPass(name string, run func(), uses ...graph.Use) {
	p.graph.Pass(name, run, append(uses, p.tables.inputs...)...)
}

// use selects a pipeline, and reports whether to go on and draw with it. Once
// one is missing the picture will not be shown, and the rest are only asked for.
func (p *picture) use(v variant) bool {
	if !p.blocking && !p.gpu.pipelines.request(v) {
		p.waitsForPipelines = true
	}
	if !p.waitsForPipelines {
		p.gpu.pipelines.use(p.f, v)
	}
	return !p.waitsForPipelines && !p.f.Fail(nil)
}

func (p *picture) newSet(layout layoutKind, index int, bindings ...vk.Binding) vk.Set {
	return p.f.NewSet(p.gpu.pipelines.layouts[layout], index, bindings...)
}

func (p *picture) lens() batch.Lens {
	return batch.Lens{Eye: p.camera.Position, Scale: float64(p.height) / (2 * p.camera.HalfHeight(1)), Orthographic: p.camera.Orthographic}
}

// fineness divides the error that a level of detail may have, which is otherwise a
// pixel or a shadow map's texel. A light scene has time to spare.
func (p *picture) fineness() float64 {
	if p.preset == view.Ultra || !isHeavy(p.scene) {
		return 3
	}
	return 1
}

// query asks for all that the camera sees.
func (p *picture) query(purpose batch.Purpose) batch.Query {
	q := batch.Query{Purpose: purpose, Frustum: p.projection.Frustum(), Lens: p.lens(), FullDetail: p.fullDetail, Layer: batch.Everything}
	if !p.quality.reduced {
		q.Lens.Scale *= p.fineness()
	}
	return q
}

func (p *picture) target() target { return target{&p.projection, p.width, p.height, p.quality.samples} }

// Shaders take the time and the eye's place modulo these, so that single precision serves at any.
const (
	clockPeriod = 2000 // seconds, as in scene.glsl
	worldBlock  = 8192 // metres
)

// unprojection undoes lighting.CameraProjection for a depth, as depth.glsl says.
func (p *picture) unprojection() mgl32.Vec4 {
	c := &p.camera
	if c.Orthographic {
		return mgl32.Vec4{float32(c.Near - c.Far), float32(c.Far), 0, 1}
	}
	return mgl32.Vec4{0, float32(c.Near), float32(1 - c.Near/c.Far), float32(c.Near / c.Far)}
}

// isAnimated reports whether the last picture would have been another at another time.
func (p *picture) isAnimated() bool { return p.surfaces.animated || p.lights.flickers }

// viewUniforms mirrors View in scene.glsl.
type viewUniforms struct {
	toClip                    mgl32.Mat4
	right, up, forward, pixel mgl32.Vec4
	origin, clock             mgl32.Vec4
	relayed                   relayedUniforms
}

// bindView makes a projection the view of the following draws. Shaders that
// read more of the view than its projection are only used with the camera's.
func (p *picture) bindView(projection *lighting.Projection) {
	c, half, relative := p.camera, p.camera.HalfHeight(1), projection.From(p.camera.Position)
	u := viewUniforms{
		toClip: relative.Matrix(),
		right:  narrow(c.Right().Mul(half*p.aspect), float64(p.exposure())), up: narrow(c.Up().Mul(half), 0), forward: narrow(c.Forward(), 1),
		pixel:   mgl32.Vec4{1 / float32(p.width), 1 / float32(p.height), float32(p.width), float32(p.height)},
		clock:   mgl32.Vec4{float32(math.Mod(p.time, clockPeriod)), float32(p.earlier) / float32(len(jitters)), float32(p.quality.samples)},
		relayed: p.relayed,
	}
	for axis, at := range c.Position {
		u.origin[axis] = float32(math.Remainder(at, worldBlock))
	}
	if c.Orthographic {
		u.forward[3] = 0
	}
	none := p.gpu.content.noWords
	p.f.Bind(p.newSet(sceneLayout, viewSet, vk.Binding{Data: p.f.Stage(vk.BytesOf(&u))},
		texelsOr(p.tables.deform.output.buffer, none), texelsOr(p.tables.speckBuffer.buffer, none), texelsOr(p.gpu.content.rigs.buffer, none)))
}

func narrow(v mgl64.Vec3, w float64) mgl32.Vec4 {
	return mgl32.Vec4{float32(v[0]), float32(v[1]), float32(v[2]), float32(w)}
}

// isLit reports whether the mode shows any of the scene's light.
func (s *subject) isLit() bool { return s.mode == view.Lit || s.mode == view.Indirect }

// exposure is the factor on all light.
func (p *picture) exposure() float32 {
	if !p.isLit() {
		return 1
	}
	return float32(math.Exp2(p.environment.Exposure))
}
