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
	draft   bool
	// jittered counts the pictures in the average so far, while more are to come.
	jittered int
	pacer    pacer
	// frugal is set once the GPU has run out of memory.
	frugal   bool
	pictures int
}

var _ view.Surface = (*Viewport)(nil)

// subject is all that decides the picture, but for lines and outlines.
type subject struct {
	camera        view.Camera
	width, height int
	scale         float64
	mode          view.Mode
	preset        view.Quality
	msaa          int
	showGrid      bool
	grid          engine.Grid
	gridFacesView bool
	environment   engine.Environment
	skyImage      *assets.Image
	heatMap       view.HeatMap
	timed         bool
	scene         *batch.Scene
	version       uint64
	epoch         uint64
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
	v.scene, v.shown, v.layout = nil, subject{}, math.MaxUint64
}

// sweep frees the assets on the GPU that no viewport shows.
func (r *Renderer) sweep() {
	if r.gpu == nil {
		return
	}
	for _, v := range r.viewports {
		if v.scene != nil {
			for _, b := range v.scene.Batches {
				r.gpu.content.keep(b)
			}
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
	if errors.Is(err, vk.ErrOutOfMemory) && !v.frugal && v.renderer.gpu != nil {
		v.frugal = true
		v.renderer.options.Warn("the GPU ran out of memory; the viewport now draws at low quality")
		v.dropPicture()
		_ = v.renderer.gpu.Wait() // frees what was dropped; a lost device shows again below
		return v.Draw(frame)
	}
	// The times of a picture's passes are known only once it is done.
	again = err == nil && (v.draft || v.jittered > 0 || frame.Timed && v.picture.gpu.Busy())
	return uint64(v.texture), again, err
}

// Stats implements [view.Surface].
func (v *Viewport) Stats() view.Stats {
	if v.picture == nil || v.picture.gpu != v.renderer.gpu {
		return view.Stats{}
	}
	g := v.picture.gpu
	g.Busy() // collects the times of finished frames
	stats, memory := v.picture.stats, g.Memory()
	stats.Passes = slices.Clone(stats.Passes)
	stats.Device, stats.Draft, stats.Pictures = g.Adapter.Name, v.draft, v.pictures
	stats.MemoryUsed, stats.MemoryReserved = memory.Used, memory.Reserved
	return stats
}

// purpose says how much of the last picture may be used again.
type purpose uint8

const (
	interactive purpose = iota // as much as possible, and drafts will do
	final                      // as much as possible
	fromScratch                // nothing that was drawn
)

// update brings the picture up to date.
func (v *Viewport) update(frame *view.Frame, why purpose) error {
	start := time.Now()
	if v.picture == nil || v.picture.gpu != v.renderer.gpu {
		v.picture, v.shown = newPicture(v.renderer.gpu), subject{}
	}
	outlinesChanged := v.follow(frame)
	next := v.subjectOf(frame)
	var lines view.Lines
	if frame.Overlay != nil {
		lines = frame.Overlay.Lines
	}
	changed := next != v.shown || !slices.Equal(lines, v.lines)
	skyChanged := next.skyImage != v.shown.skyImage
	v.frugal = v.frugal && (next.preset == v.shown.preset || v.shown.scene == nil)
	v.shown, v.lines = next, append(v.lines[:0], lines...)
	if skyChanged || v.layout != v.scene.Layout {
		v.layout = v.scene.Layout
		v.picture.stage.prune(false)
		v.renderer.sweep()
	}
	rested := v.draft && time.Since(v.changed) > restDelay || v.jittered > 0
	redraw := changed || rested || why == fromScratch || v.err != nil && why != interactive
	if !redraw && (!outlinesChanged || v.err != nil) {
		return v.err
	}
	p := v.picture
	if redraw {
		v.draft = why == interactive && changed && next.preset == view.Auto && p.gpu.Adapter.Kind == vk.Software
		if changed {
			v.jittered = 0
		}
		v.configure(why)
		v.pictures++
	}
	v.err = p.draw(start, redraw)
	if v.err != nil {
		v.draft, v.jittered = false, 0
	} else if v.draft && redraw {
		// The driver runs on this CPU, so waiting for it loses nothing.
		v.err = p.gpu.Wait()
		v.pacer.observe(time.Since(start))
		v.changed = time.Now()
	}
	if t := v.renderer.texture(v.texture); t != nil && why == interactive {
		t.owner, t.image = p.gpu, p.shownImage()
		v.renderer.changed(t)
	}
	return v.err
}

// follow catches up with the frame's world, and reports whether outlines changed.
func (v *Viewport) follow(frame *view.Frame) (outlinesChanged bool) {
	if v.scene == nil || v.scene.World != frame.World || v.scene.Library != frame.Library {
		v.dropScene()
		v.picture.stage.prune(true)
		v.picture.forgetShadows()
		v.scene = batch.New(frame.World, frame.Library)
	}
	frame.World.SetViewpoint(v, viewpointOf(frame))
	v.scene.Sync(frame.Editor.Hidden, frame.Editor.Isolated)
	markOne := func(layer batch.Layer, e ecs.Entity) bool {
		if e == 0 {
			return v.scene.Mark(layer, view.Set{})
		}
		return v.scene.Mark(layer, view.Set{Entities: []ecs.Entity{e}, Version: uint64(e)})
	}
	markOne(batch.Weighted, frame.Editor.HeatMap.Entity)
	selected, active, hovered := v.scene.Mark(batch.Selected, frame.Editor.Selected), markOne(batch.Active, frame.Editor.Active), markOne(batch.Hovered, frame.Editor.Hovered)
	return selected || active || hovered
}

func viewpointOf(frame *view.Frame) engine.Viewpoint {
	c := usable(frame.Camera)
	return engine.Viewpoint{Eye: c.Position, Scale: float64(frame.Height) / (2 * c.HalfHeight(1)), Orthographic: c.Orthographic}
}

func (v *Viewport) subjectOf(frame *view.Frame) subject {
	s := subject{
		camera: usable(frame.Camera), width: frame.Width, height: frame.Height, scale: max(frame.Scale, 1),
		mode: frame.Mode, preset: frame.Quality, msaa: frame.MSAA, showGrid: frame.Editor.Grid, heatMap: frame.Editor.HeatMap, timed: frame.Timed,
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
	p.subject, p.lines = v.shown, v.lines
	p.jitter, p.earlier = mgl64.Vec2{}, 0
	shrink := 1.0
	switch {
	case v.frugal:
		p.quality, p.msaa = presets[view.Low], 0
	case v.draft:
		p.quality, p.msaa, shrink = softwareDraft, 0, v.pacer.scale()
	case p.preset != view.Auto:
		p.quality = presets[p.preset]
	case p.gpu.Adapter.Kind == vk.Software && (why != interactive || p.msaa > 0):
		p.quality = softwareRest
		p.quality.samples = len(jitters)
	case p.gpu.Adapter.Kind == vk.Software:
		p.quality, p.earlier = softwareRest, v.jittered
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
	if why == fromScratch {
		p.forgetShadows()
	}
}
