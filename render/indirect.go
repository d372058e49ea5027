package render

import (
	"errors"
	"path/filepath"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/diorama-editor/diorama/internal/base/userdirs"
	"github.com/diorama-editor/diorama/internal/scene/bounce"
	"github.com/diorama-editor/diorama/render/internal/resource"
	"github.com/diorama-editor/diorama/render/internal/vk"
	"github.com/diorama-editor/diorama/render/view"
)

// indirectLight is a viewport's part in the work on its scene's indirect light.
type indirectLight struct {
	light        *bounce.Light
	field        *bounce.Field
	on, settling bool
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
	if on := v.shown.environment.Bounce; on != l.on {
		l.close()
		l.on = on
		v.picture.shadows.forget() // the sun's have more casters with it
	}
	if !l.on {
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
	// words holds the tables and then the bricks' records, and quads their light.
	words, quads         vk.Buffer
	recordHeap, quadHeap *resource.Heap
	places               map[*bounce.Brick]brickPlace
	table                []uint32
	captures             vk.Image
	// reduced is set for a picture that does without the captures.
	reduced bool
}

type brickPlace struct{ record, quads int }

func (b *fieldBuffers) free(device *vk.Device) {
	device.FreeBuffer(b.quads)
	device.FreeBuffer(b.words)
	device.FreeImage(b.captures)
	*b = fieldBuffers{}
}

func (b *fieldBuffers) features() features {
	if b.field == nil {
		return 0
	}
	return hasProbes | hasCaptures.when(len(b.field.Captures) > 0 && !b.reduced)
}

// upload takes up a field, which may be nil.
func (b *fieldBuffers) upload(p *picture, field *bounce.Field) {
	if b.reduced = p.quality.reduced; field == b.field {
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
	old := b.places
	b.places = make(map[*bounce.Brick]brickPlace, len(field.Bricks))
	var fresh []*bounce.Brick
	for _, brick := range field.Bricks {
		if place, held := old[brick]; held {
			b.places[brick] = place
			delete(old, brick)
		} else {
			fresh = append(fresh, brick)
		}
	}
	for brick, place := range old {
		b.recordHeap.Give(place.record, brick.RecordWords())
		b.quadHeap.Give(place.quads, 1)
	}
	if b.words.IsZero() || !b.place(fresh) {
		if fresh = field.Bricks; f.Fail(b.grow(device, fresh)) {
			return
		}
		b.place(fresh)
	}
	var words []uint32
	for _, brick := range fresh {
		place := b.places[brick]
		words = brick.AppendRecord(words[:0], place.quads)
		upload(f, b.words, 4*(bounce.TableWords+place.record), vk.Bytes(words))
		words = brick.AppendQuads(words[:0])
		upload(f, b.quads, 4*bounce.QuadWords*place.quads, vk.Bytes(words))
	}
	b.table = field.Table(b.table, func(brick *bounce.Brick) int { return bounce.TableWords + b.places[brick].record })
	upload(f, b.words, 0, vk.Bytes(b.table))
}

// place reports whether there was room for some bricks.
func (b *fieldBuffers) place(bricks []*bounce.Brick) bool {
	for _, brick := range bricks {
		record, recordFits := b.recordHeap.Take(brick.RecordWords(), 1)
		quads, quadsFit := b.quadHeap.Take(1, 1)
		if !recordFits || !quadsFit {
			return false
		}
		b.places[brick] = brickPlace{record, quads}
	}
	return true
}

// grow replaces the buffers by empty ones that have room to spare for some bricks.
func (b *fieldBuffers) grow(device *vk.Device, bricks []*bounce.Brick) error {
	words, count := 1<<16, 64+len(bricks)*3/2
	for _, brick := range bricks {
		words += brick.RecordWords() * 3 / 2
	}
	device.FreeBuffer(b.words)
	device.FreeBuffer(b.quads)
	b.recordHeap, b.quadHeap = resource.NewHeap(words), resource.NewHeap(count)
	var wordsErr, quadsErr error
	b.words, wordsErr = device.NewTexelBuffer(bounce.TableWords+words, vk.Uint)
	b.quads, quadsErr = device.NewTexelBuffer(count*bounce.QuadWords/4, vk.Uint4)
	return errors.Join(wordsErr, quadsErr)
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
	atlas    mgl32.Vec4
	captures [bounce.MaxCaptures]struct{ position, low, high mgl32.Vec4 }
}

// bindings returns the last of the lighting set, and sets the field's part of the next bindView.
func (b *fieldBuffers) bindings(p *picture) (uniforms, words, quads, atlas vk.Binding) {
	var u fieldUniforms
	captures := p.gpu.content.noImage
	if field := b.field; field != nil {
		p.relayed.fieldEye = narrow(p.camera.Position.Sub(field.Origin).Mul(1/field.Voxel), 1/field.Voxel)
		p.relayed.fieldCentre = mgl32.Vec4{float32(field.Centre[0]), float32(field.Centre[1]), float32(field.Centre[2]), p.exposure()}
		for i, c := range field.Captures {
			side := float32(c.Side)
			captures, u.atlas = b.captures, mgl32.Vec4{1 / (side + bounce.TileMargin), 1 / (side * float32(len(field.Captures))), side}
			one := &u.captures[i]
			one.position, one.low, one.high = mgl32.Vec3(c.Position).Vec4(0), mgl32.Vec3(c.Box[0]).Vec4(0), mgl32.Vec3(c.Box[1]).Vec4(0)
		}
	}
	return vk.Binding{Data: p.f.Stage(vk.BytesOf(&u))}, texelsOr(b.words, p.gpu.content.noWords), texelsOr(b.quads, p.gpu.content.noWords), vk.Binding{Image: captures}
}
