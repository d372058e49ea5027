package render

import (
	"errors"
	"math"
	"slices"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/render/internal/batch"
	"github.com/diorama-editor/diorama/render/internal/vk"
	"github.com/diorama-editor/diorama/render/view"
)

// Viewport is a picture of a world that is kept until something in it changes.
type Viewport struct {
	renderer *Renderer
	texture  TextureID
	scene    *batch.Scene
	// picture holds all that the viewport has on the GPU.
	picture *picture

	shown   subject
	lines   view.Lines
	err     error
	layout  uint64
	changed time.Time
	// reduced is set while the picture has less quality and resolution, because the view is changing.
	reduced bool
	// jittered counts the pictures in the average so far, while more are to come.
	jittered   int
	resolution dynamicResolution
	// lowMemory is set once the GPU has run out of memory.
	lowMemory bool
	pictures  int
	// waiting is set while the picture is out of date for want of pipelines or
	// levels of detail, and awaited counts the jobs that had ended by then.
	// sceneStale is set if more than its outlines are.
	waiting, sceneStale bool
	awaited             uint64
	// preloading is set while meshes that are out of view go to the GPU.
	preloading bool
	// textures is the version of the images that the picture shows.
	textures uint64
	indirect indirectLight
}

var _ view.Surface = (*Viewport)(nil)

// subject is all that decides the picture, but for lines and outlines.
type subject struct {
	camera            view.Camera
	width, height     int
	scale, time       float64
	mode              view.Mode
	preset            view.Quality
	msaa              int
	showGrid          bool
	grid              engine.Grid
	gridFacesView     bool
	environment       engine.Environment
	skyImage          *assets.Image
	heatMap           view.HeatMap
	timed, fullDetail bool
	scene             *batch.Scene
	version           uint64
	epoch             uint64
}

// NewViewport returns an empty viewport.
func (r *Renderer) NewViewport() *Viewport {
	v := &Viewport{renderer: r, texture: TextureID(r.textures.Add(&uiTexture{}).Bits())}
	r.viewports = append(r.viewports, v)
	return v
}

// Close frees the viewport and stops following its world.
func (v *Viewport) Close() {
	r := v.renderer
	r.viewports = slices.DeleteFunc(r.viewports, func(other *Viewport) bool { return other == v })
	v.dropPicture()
	v.dropScene()
	r.FreeTexture(v.texture)
	r.sweep()
}

func (v *Viewport) dropPicture() {
	if v.picture != nil && v.picture.gpu == v.renderer.gpu {
		v.picture.free()
	}
	v.picture = nil
}

func (v *Viewport) dropScene() {
	if v.scene != nil {
		v.scene.World.SetViewpoint(v, engine.Viewpoint{})
		v.scene.Close()
	}
	v.indirect.close()
	v.scene, v.shown = nil, subject{}
}

// sweep frees the assets on the GPU that no viewport shows.
func (r *Renderer) sweep() {
	if r.gpu == nil {
		return
	}
	for _, v := range r.viewports {
		if v.scene != nil {
			r.gpu.content.keepSky(v.shown.skyImage)
		}
	}
	r.gpu.content.sweep()
}

// Draw implements [view.Surface]. After an error it tries again only when the
// frame changes.
func (v *Viewport) Draw(frame *view.Frame) (texture uint64, again bool, err error) {
	if frame.Width <= 0 || frame.Height <= 0 {
		return uint64(v.texture), false, nil
	}
	err = v.renderer.attempt(func() error { return v.update(frame, interactive) })
	if errors.Is(err, vk.ErrOutOfMemory) && !v.lowMemory && v.renderer.gpu != nil {
		v.lowMemory = true
		v.renderer.options.Warn("the GPU ran out of memory; the viewport now draws at low quality")
		v.dropPicture()
		_ = v.renderer.gpu.Wait() // frees what was dropped; a lost device shows again below
		return v.Draw(frame)
	}
	// The times of a picture's passes are known only once it is done.
	again = err == nil && (v.reduced || v.jittered > 0 || v.waiting || v.preloading || frame.Timed && v.picture.gpu.Busy())
	again = again || err == nil && frame.Editor.Clock != view.StoppedClock && v.followsClock(frame)
	return uint64(v.texture), again, err
}

// followsClock reports whether a change of the time alone is worth a new picture.
func (v *Viewport) followsClock(frame *view.Frame) bool {
	return v.picture.isAnimated() && (frame.Editor.Clock != view.SparingClock || !v.picture.gpu.profile.adaptive)
}

// Stats implements [view.Surface].
func (v *Viewport) Stats() view.Stats {
	if v.picture == nil || v.picture.gpu != v.renderer.gpu {
		return view.Stats{}
	}
	g := v.picture.gpu
	g.Busy() // collects the times of finished frames
	stats, memory := v.picture.stats, g.Memory()
	stats.Passes = v.picture.passStats()
	stats.Device, stats.Reduced, stats.Pictures = g.Adapter.Name, v.reduced, v.pictures
	stats.Settling = v.indirect.settling
	stats.MemoryUsed, stats.MemoryReserved = memory.Used, memory.Reserved
	return stats
}

// purpose says how much of the last picture may be used again.
type purpose uint8

const (
	interactive purpose = iota // as much as possible, and a reduced picture will do
	final                      // as much as possible
	fromScratch                // nothing that was drawn
)

// update brings the picture up to date.
func (v *Viewport) update(frame *view.Frame, why purpose) error {
	start := time.Now()
	if v.picture == nil || v.picture.gpu != v.renderer.gpu {
		v.picture, v.shown, v.layout = newPicture(v.renderer.gpu), subject{}, math.MaxUint64
	}
	p := v.picture
	v.preloading = false
	v.follow(frame)
	fullDetail, tooHeavy := v.takeLevels(frame, why)
	outlinesChanged := v.mark(&frame.Editor)
	next := v.subjectOf(frame, fullDetail)
	var lines view.Lines
	if frame.Overlay != nil {
		lines = frame.Overlay.Lines
	}
	changed := next != v.shown || !slices.Equal(lines, v.lines)
	skyChanged := next.skyImage != v.shown.skyImage
	v.lowMemory = v.lowMemory && (next.preset == v.shown.preset || v.shown.scene == nil)
	v.shown, v.lines = next, append(v.lines[:0], lines...)
	if skyChanged || v.layout != v.scene.Layout {
		v.layout = v.scene.Layout
		p.buffers.follow(v.scene)
		v.renderer.sweep()
	}
	arrived, err := v.takeTextures(why)
	if err == nil && why == interactive && v.renderer.levels.Pending() == 0 {
		// Any sooner, a mesh would go up again with its levels.
		v.preloading, err = p.buffers.preload()
	}
	if err != nil {
		v.shown = subject{}
		return err
	}
	changed = changed || arrived
	// The clock alone redraws only a picture in which something moves with it.
	if now := within(frame.Time, 0, 1e9); now != next.time && (changed || why != interactive || v.followsClock(frame)) {
		changed, v.shown.time = changed || p.isAnimated(), now
	}
	jobs := p.gpu.pipelines.urgent.Version() + v.renderer.levels.Version()
	retry := v.waiting && (jobs != v.awaited || outlinesChanged)
	changed = changed || retry && v.sceneStale && v.reduced
	rested := !v.waiting && (v.reduced && time.Since(v.changed) > restDelay || v.jittered > 0)
	// New light alone is no reason for a reduced picture, and one that is reduced will be drawn again anyway.
	relit := v.takeIndirect(frame, why) && !v.reduced
	redraw := changed || relit || rested || retry && v.sceneStale || why == fromScratch || v.err != nil && why != interactive
	if v.awaited = jobs; tooHeavy {
		v.waiting, v.sceneStale, v.reduced, v.jittered = true, true, p.gpu.profile.adaptive && next.preset == view.Auto, 0
		return nil
	}
	if !redraw && (!outlinesChanged && !retry || v.err != nil) {
		return v.err
	}
	if redraw {
		v.reduced = why == interactive && changed && next.preset == view.Auto && p.gpu.profile.adaptive
		if changed || relit {
			v.jittered = 0
		}
		v.configure(why)
	}
	v.draw(start, redraw)
	if t := v.renderer.texture(v.texture); t != nil && why == interactive {
		t.owner, t.image = p.gpu, p.shownImage()
		v.renderer.changed(t)
	}
	return v.err
}

func (v *Viewport) draw(start time.Time, redraw bool) {
	p := v.picture
	v.err = p.draw(start, redraw)
	v.waiting, v.sceneStale = v.err == nil && p.waitsForPipelines, redraw
	switch {
	case v.err != nil:
		v.reduced, v.jittered = false, 0
	case v.waiting && redraw:
		v.jittered = p.earlier // which is still to be drawn
	case redraw:
		if v.pictures++; v.reduced {
			// The driver runs on this CPU, so waiting for it loses nothing.
			v.err = p.gpu.Wait()
			v.resolution.observe(time.Since(start))
			v.changed = time.Now()
		}
	}
}

// follow catches up with the frame's world.
func (v *Viewport) follow(frame *view.Frame) {
	if v.scene == nil || v.scene.World != frame.World || v.scene.Library != frame.Library {
		v.dropScene()
		v.picture.buffers.follow(nil)
		v.picture.shadows.forget()
		v.scene, v.layout = batch.New(frame.World, frame.Library), math.MaxUint64
	}
	frame.World.SetViewpoint(v, viewpointOf(frame))
	v.scene.Sync(frame.Editor.Hidden, frame.Editor.Isolated)
}

// takeLevels gives the scene the levels of detail that are ready, and waits for
// the rest unless the picture is interactive. Such a picture is too heavy when
// drawing it without them would stall the interface.
func (v *Viewport) takeLevels(frame *view.Frame, why purpose) (fullDetail, tooHeavy bool) {
	s, store := v.scene, v.renderer.levels
	// One picture of a scene that repeats little is drawn sooner than its models are simplified.
	if frame.FullDetail || why == final && frame.Mode != view.Levels && s.Triangles < 4*s.ModelTriangles+heavyScene {
		return true, false
	}
	waiting := s.TakeLevels(store)
	if waiting > 0 && why != interactive {
		store.Wait()
		waiting = s.TakeLevels(store)
	}
	return false, waiting > v.picture.gpu.profile.unsimplifiedTriangles+s.ModelTriangles
}

// takeTextures uploads some of the images that are ready, or all that the picture
// needs unless it is interactive. It reports whether any have arrived since the last picture.
func (v *Viewport) takeTextures(why purpose) (arrived bool, err error) {
	c := &v.picture.gpu.content
	if why == interactive {
		err = c.streamTextures()
	} else {
		err = c.finishTextures(v.scene, v.shown.skyImage)
	}
	if arrived = v.textures != c.shown; arrived {
		v.textures = c.shown
		v.picture.shadows.forget() // cut-outs cast theirs through their textures
	}
	return arrived, err
}

// mark reports whether outlines changed.
func (v *Viewport) mark(editor *view.EditorOptions) bool {
	markOne := func(layer batch.Layer, e ecs.Entity) bool {
		if e == 0 {
			return v.scene.Mark(layer, view.Set{})
		}
		return v.scene.Mark(layer, view.Set{Entities: []ecs.Entity{e}, Version: uint64(e)})
	}
	selected, active, hovered := v.scene.Mark(batch.Selected, editor.Selected), markOne(batch.Active, editor.Active), markOne(batch.Hovered, editor.Hovered)
	return selected || active || hovered
}

// ScreenSize is how many pixels tall a posed entity last appeared in any picture
// of its world, and zero when neither it nor its shadow showed. It is huge when
// nothing draws the world, or something draws it in full detail. It is meant for
// the animation driver, whose workers may call it at once while nothing is drawn.
func (r *Renderer) ScreenSize(w *engine.World, e ecs.Entity) float32 {
	size := float32(-1)
	for _, v := range r.viewports {
		if v.scene != nil && v.scene.World == w {
			if size = max(size, v.scene.Size(e)); v.shown.fullDetail {
				return math.MaxFloat32
			}
		}
	}
	if size < 0 {
		return math.MaxFloat32
	}
	return size
}

func viewpointOf(frame *view.Frame) engine.Viewpoint {
	c := usable(frame.Camera)
	viewpoint := engine.Viewpoint{Eye: c.Position, Scale: float64(frame.Height) / (2 * c.HalfHeight(1)), Orthographic: c.Orthographic}
	if frame.FullDetail {
		viewpoint.Scale = math.Inf(1)
	}
	return viewpoint
}

func (v *Viewport) subjectOf(frame *view.Frame, fullDetail bool) subject {
	s := subject{
		camera: usable(frame.Camera), width: frame.Width, height: frame.Height, scale: max(frame.Scale, 1), time: v.shown.time,
		mode: frame.Mode, preset: frame.Quality, msaa: frame.MSAA, showGrid: frame.Editor.Grid, heatMap: frame.Editor.HeatMap, timed: frame.Timed, fullDetail: fullDetail,
		grid: *engine.Setting[engine.Grid](frame.World), environment: *engine.Setting[engine.Environment](frame.World),
		scene: v.scene, version: v.scene.Version, epoch: v.renderer.epoch,
	}
	if frame.Editor.GridPlane != "" && frame.Editor.GridPlane != s.grid.Plane {
		s.grid.Plane, s.grid.Height = frame.Editor.GridPlane, 0
	}
	s.gridFacesView = frame.Editor.GridPlane != ""
	if !s.environment.Map.IsZero() {
		s.skyImage = frame.Library.Image(s.environment.Map).Get()
	}
	return s
}

// usable replaces the numbers of a camera that would give no picture.
func usable(c view.Camera) view.Camera {
	fallback := view.DefaultCamera()
	finite := func(v float64) bool { return math.Abs(v) < math.MaxFloat32 }
	if length := c.Rotation.Len(); !finite(c.Position.Len()) || !finite(length) || length == 0 {
		c.Position, c.Rotation = fallback.Position, fallback.Rotation
	}
	if !(c.FOV > 0 && c.FOV < 180) {
		c.FOV = fallback.FOV
	}
	if !(c.Height > 0) || !finite(c.Height) {
		c.Height = fallback.Height
	}
	if !finite(c.Near) || !c.Orthographic && c.Near <= 0 {
		c.Near = fallback.Near
	}
	if !(c.Far > c.Near) {
		c.Far = c.Near + fallback.Far
	}
	c.Far = min(c.Far, 1e30)
	return c
}

// configure hands the subject to the picture, at the quality and size to draw it in.
func (v *Viewport) configure(why purpose) {
	p := v.picture
	p.subject, p.lines, p.blocking = v.shown, v.lines, why != interactive
	p.jitter, p.earlier, p.indirect = mgl64.Vec2{}, 0, v.indirect.field
	shrink := 1.0
	switch {
	case v.lowMemory:
		p.quality, p.msaa = presets[view.Low], 0
	case v.reduced:
		p.quality, p.msaa, shrink = adaptiveMoving, 0, v.resolution.scale()
	case p.preset != view.Auto:
		p.quality = presets[p.preset]
	case p.gpu.profile.adaptive && (why != interactive || p.msaa > 0):
		p.quality = adaptiveRest
		p.quality.samples = len(jitters)
	case p.gpu.profile.adaptive:
		p.quality, p.earlier = adaptiveRest, v.jittered
		p.jitter = mgl64.Vec2{2 * jitters[p.earlier][0] / float64(p.width), 2 * jitters[p.earlier][1] / float64(p.height)}
		v.jittered = (v.jittered + 1) % len(jitters)
	default:
		p.quality = presets[view.High]
	}
	if p.msaa > 0 {
		p.quality.samples = p.msaa
	}
	p.quality.samples = p.gpu.Limits.Samples(p.quality.samples)
	p.aspect, p.fullPixels = float64(p.width)/float64(p.height), p.width*p.height
	p.width, p.height = int(math.Ceil(float64(p.width)*shrink)), int(math.Ceil(float64(p.height)*shrink))
	p.scale = max(p.scale*shrink, 1)
	switch why {
	case fromScratch:
		p.shadows.forget()
	case final:
		p.occluders.pause = 0
	}
}
