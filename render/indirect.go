package render

import (
	"path/filepath"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/internal/base/userdirs"
	"github.com/diorama-editor/diorama/internal/scene/bounce"
	"github.com/diorama-editor/diorama/render/internal/resource"
	"github.com/diorama-editor/diorama/render/internal/vk"
	"github.com/diorama-editor/diorama/render/view"
)

// indirectLight is a viewport's part in the work on its scene's indirect light.
type indirectLight struct {
	light    *bounce.Light
	field    *bounce.Field
	settling bool
}

func (l *indirectLight) close() {
	if l.light != nil {
		l.light.Close()
	}
	*l = indirectLight{}
}

// takeIndirect takes the indirect light so far, or unless the picture is interactive
// waits until it has settled. It reports whether the light has changed.
func (v *Viewport) takeIndirect(frame *view.Frame, why purpose) bool {
	l, last := &v.indirect, v.indirect.field
	if !engine.Setting[engine.Environment](frame.World).Bounce {
		l.close()
		return last != nil
	}
	if !v.shown.isLit() {
		l.settling = false
		return false
	}
	if l.light == nil {
		l.light = bounce.New(frame.World, frame.Library, filepath.Join(userdirs.Cache(), "imports"), v.renderer.options.Wake)
	}
	seen := bounce.View{Eye: v.shown.camera.Position, Shows: v.scene.Shows, Shines: v.scene.Shines, Visibility: v.scene.Visibility()}
	if why == interactive {
		var settled bool
		l.field, settled = l.light.Update(seen)
		l.settling = !settled
	} else {
		l.field = l.light.Solve(seen)
	}
	return l.field != last
}

// fieldBuffers is the GPU's copy of a field. It takes only the bricks that changed.
type fieldBuffers struct {
	field *bounce.Field
	// words holds the tables and then the bricks. heap shares out the latter.
	words    vk.Buffer
	heap     resource.Heap
	places   map[*bounce.Brick]span
	table    []uint32
	captures vk.Image
}

func (b *fieldBuffers) free(device *vk.Device) {
	device.FreeBuffer(b.words)
	device.FreeImage(b.captures)
	*b = fieldBuffers{}
}

func (b *fieldBuffers) features() features {
	if b.field == nil {
		return 0
	}
	return hasProbes | hasCaptures.when(len(b.field.Captures) > 0)
}

// upload takes up a field, which may be nil.
func (b *fieldBuffers) upload(p *picture, field *bounce.Field) {
	if field == b.field {
		return
	}
	if field != nil {
		b.uploadBricks(p.f, p.gpu.Device, field)
		b.uploadCaptures(p, field)
	}
	if b.field = field; field == nil || p.f.Fail(nil) {
		b.free(p.gpu.Device)
	}
}

func (b *fieldBuffers) uploadBricks(f *vk.Frame, device *vk.Device, field *bounce.Field) {
	old, needed := b.places, 0
	b.places = make(map[*bounce.Brick]span, len(field.Bricks))
	for _, brick := range field.Bricks {
		if place, held := old[brick]; held {
			b.places[brick] = place
			delete(old, brick)
		}
		needed += len(brick.Light) + len(brick.Masks)
	}
	for _, place := range old {
		b.heap.Give(place.start-bounce.TableWords, place.count)
	}
	var fresh []*bounce.Brick
	for i := 0; i < len(field.Bricks) || b.words.IsZero(); i++ {
		if !b.words.IsZero() && b.take(field.Bricks[i], &fresh) {
			continue
		}
		// Start again in a larger buffer. The spare words are read, and ignored, where there is no brick.
		size := needed + needed/2 + 1024
		device.FreeBuffer(b.words)
		var err error
		if b.words, err = device.NewTexelBuffer(bounce.TableWords+size, vk.Uint); f.Fail(err) {
			return
		}
		b.heap, fresh, i = *resource.NewHeap(size), nil, -1
		clear(b.places)
	}
	for _, brick := range fresh {
		at := 4 * b.places[brick].start
		upload(f, b.words, at, vk.Bytes(brick.Light))
		upload(f, b.words, at+4*len(brick.Light), vk.Bytes(brick.Masks))
	}
	b.table = field.Table(b.table, func(brick *bounce.Brick) int { return b.places[brick].start })
	upload(f, b.words, 0, vk.Bytes(b.table))
}

// take finds room for a brick unless it has some, and reports whether it could.
func (b *fieldBuffers) take(brick *bounce.Brick, fresh *[]*bounce.Brick) bool {
	if _, held := b.places[brick]; held {
		return true
	}
	size := len(brick.Light) + len(brick.Masks)
	start, ok := b.heap.Take(size, 1)
	if ok {
		b.places[brick], *fresh = span{bounce.TableWords + start, size}, append(*fresh, brick)
	}
	return ok
}

func (b *fieldBuffers) uploadCaptures(p *picture, field *bounce.Field) {
	if b.field != nil && slices.Equal(b.field.Captures, field.Captures) {
		return
	}
	p.gpu.FreeImage(b.captures)
	if b.captures = (vk.Image{}); len(field.Captures) == 0 {
		return
	}
	var pixels []byte
	for _, c := range field.Captures {
		pixels = append(pixels, vk.Bytes(c.Pixels)...)
	}
	side := int(field.Captures[0].Side)
	b.captures = p.gpu.content.newImage(p.f, vk.ImageSpec{Width: side + bounce.TileMargin, Height: side * len(field.Captures), Format: vk.Half4}, pixels)
}

// fieldUniforms mirrors Field in probes.glsl.
type fieldUniforms struct {
	eye, centre, atlas mgl32.Vec4
	captures           [bounce.MaxCaptures]struct{ position, low, high mgl32.Vec4 }
}

// bindings are the last of the lighting set.
func (b *fieldBuffers) bindings(p *picture) (uniforms, words, atlas vk.Binding) {
	var u fieldUniforms
	captures := p.gpu.content.noImage
	if field := b.field; field != nil {
		u.eye = narrow(p.camera.Position.Sub(field.Origin).Mul(1/field.Voxel), 1/field.Voxel)
		u.centre = mgl32.Vec4{float32(field.Centre[0]), float32(field.Centre[1]), float32(field.Centre[2]), p.exposure()}
		for i, c := range field.Captures {
			side := float32(c.Side)
			captures, u.atlas = b.captures, mgl32.Vec4{1 / (side + bounce.TileMargin), 1 / (side * float32(len(field.Captures))), side}
			one := &u.captures[i]
			one.position, one.low, one.high = mgl32.Vec3(c.Position).Vec4(0), mgl32.Vec3(c.Box[0]).Vec4(0), mgl32.Vec3(c.Box[1]).Vec4(0)
		}
	}
	return vk.Binding{Data: p.f.Stage(vk.BytesOf(&u))}, texelsOr(b.words, p.gpu.content.noWords), vk.Binding{Image: captures}
}
