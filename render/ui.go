package render

import (
	"errors"
	"image"
	"maps"
	"slices"

	"github.com/zeebo/xxh3"

	"github.com/diorama-editor/diorama/render/internal/resource"
	"github.com/diorama-editor/diorama/render/internal/vk"
)

// TextureID names an image that the interface can draw. Zero names none.
type TextureID uint64

// UIFrame is one picture of the interface, in the shape of ImGui's draw data.
type UIFrame struct {
	Width, Height int // of the window, in pixels
	// Scale is the number of pixels to a unit of the lists' positions. Zero means one.
	Scale [2]float32
	Clear [4]float32 // sRGB, from 0 to 1
	Lists []UIList
}

// UIList is a list of triangles. Its memory is only read during Present.
type UIList struct {
	// Vertices are 20 bytes each: two floats of position, two of texture
	// coordinates, and RGBA bytes.
	Vertices []byte
	Indices  []uint16
	Commands []UICommand
}

// UICommand draws a range of a list's indices.
type UICommand struct {
	Clip                      [4]float32 // left, top, right, bottom, in the units of positions
	Texture                   TextureID
	IndexOffset, VertexOffset int
	Count                     int
}

// uiTexture keeps its pixels, so that it can be uploaded again to a new device.
type uiTexture struct {
	width, height int
	pixels        []byte // nil for a viewport's image
	uploaded      bool
	version       uint64 // the renderer's count of changes when the picture last changed
	owner         *gpu
	image         vk.Image
}

var uiProgram = &program{"ui.vert", "ui.frag", uiLayout, func(features) []vk.Stream {
	return []vk.Stream{{Attributes: []vk.Format{vk.Float2, vk.Float2, vk.RGBA8}}}
}}

// NewTexture makes a texture from a copy of packed sRGB pixels with straight
// alpha, four bytes each.
func (r *Renderer) NewTexture(width, height int, pixels []byte) TextureID {
	id := TextureID(r.textures.Add(&uiTexture{width: width, height: height, pixels: make([]byte, 4*width*height)}).Bits())
	r.UpdateTexture(id, pixels)
	return id
}

// UpdateTexture replaces all of a texture's pixels.
func (r *Renderer) UpdateTexture(id TextureID, pixels []byte) {
	if t := r.texture(id); t != nil {
		copy(t.pixels, pixels)
		t.uploaded = false
		r.changed(t)
	}
}

func (r *Renderer) changed(t *uiTexture) {
	r.changes++
	t.version = r.changes
}

// FreeTexture frees a texture. Commands that still name it draw nothing.
func (r *Renderer) FreeTexture(id TextureID) {
	if t := r.textures.Remove(resource.FromBits[uiTexture](uint64(id))); t != nil && t.owner != nil && t.owner == r.gpu {
		r.gpu.FreeImage(t.image)
	}
}

func (r *Renderer) texture(id TextureID) *uiTexture {
	return r.textures.Get(resource.FromBits[uiTexture](uint64(id)))
}

// Present draws the interface to the window. It follows the window's size, and
// does nothing while the window has no area.
func (r *Renderer) Present(ui *UIFrame) error {
	if r.options.Window == nil {
		return errors.New("the renderer was opened without a window")
	}
	if ui.Width <= 0 || ui.Height <= 0 {
		return nil
	}
	return r.attempt(func() error {
		f, err := r.gpu.Begin()
		if err != nil {
			return err
		}
		if target := f.Acquire(ui.Width, ui.Height); !target.IsZero() {
			r.drawUI(f, target, ui)
		}
		if err = f.Submit(); err == nil && r.gpu.Missed() {
			r.changes++
			r.options.Wake()
		}
		return err
	})
}

// AwaitWindow waits for the display and the GPU, so that the next [Renderer.Present] or [Renderer.Show] need not.
// Call it before reading input: the picture then shows input that is as fresh as it can be.
func (r *Renderer) AwaitWindow() {
	if r.gpu != nil && r.options.Window != nil {
		r.gpu.AwaitWindow()
	}
}

// uiDraw is a command that can be drawn.
type uiDraw struct {
	list    *UIList
	command *UICommand
	texture *uiTexture
	// area is the command's clip, or less where it is known to touch less.
	area image.Rectangle
}

// listUI returns the commands to draw, and the parts of the target to draw them in.
func (r *Renderer) listUI(f *vk.Frame, target vk.Image, ui *UIFrame, scale [2]float32) (draws []uiDraw, areas []image.Rectangle, whole bool) {
	g, spec := r.gpu, r.gpu.Spec(target)
	bounds, tracked := image.Rect(0, 0, spec.Width, spec.Height), g.profile.partialRedraw
	now := &damage{}
	if tracked {
		now.reset(bounds, xxh3.Hash(vk.Bytes(append(ui.Clear[:], scale[:]...))))
	}
	for i := range ui.Lists {
		list := &ui.Lists[i]
		for j := range list.Commands {
			command := &list.Commands[j]
			pixel := func(side int) int { return toPixel(command.Clip[side] * scale[side%2]) }
			area := image.Rectangle{image.Pt(pixel(0), pixel(1)), image.Pt(pixel(2), pixel(3))}.Intersect(bounds)
			t := r.texture(command.Texture)
			if area.Empty() || t == nil || !t.prepare(g, f) {
				continue
			}
			if tracked {
				area = now.add(list, command, scale, area, t.version+r.epoch<<40)
			}
			draws = append(draws, uiDraw{list, command, t, area})
		}
	}
	maps.DeleteFunc(g.shownUI, func(shown vk.Image, _ *damage) bool { return g.Spec(shown).Width == 0 })
	earlier := g.shownUI[target]
	if tracked {
		g.shownUI[target] = now
	}
	if earlier == nil {
		return draws, []image.Rectangle{bounds}, true
	}
	return draws, now.since(earlier), false
}

func (r *Renderer) drawUI(f *vk.Frame, target vk.Image, ui *UIFrame) {
	g, spec := r.gpu, r.gpu.Spec(target)
	scale := ui.Scale
	if scale[0] <= 0 || scale[1] <= 0 {
		scale = [2]float32{1, 1}
	}
	draws, areas, whole := r.listUI(f, target, ui, scale)
	f.Barrier(target, resource.ColorTarget, whole)
	f.BeginPass(vk.Attachment{}, vk.Attachment{Image: target})
	for _, area := range areas {
		f.ClearColor(area, ui.Clear)
	}
	var last uiDraw
	var current variant
	for _, d := range draws {
		if !slices.ContainsFunc(areas, d.area.Overlaps) {
			continue
		}
		v := imageVariant(uiProgram, spec.Format, vk.Over)
		if v.features = targetIsSRGB.when(spec.Format.IsSRGB()); d.isOpaque() {
			v.Blend = vk.Replace // which lets a software driver skip all that lies beneath
		}
		if v != current {
			g.pipelines.use(f, v)
			f.Push(vk.Bytes([]float32{2 * scale[0] / float32(spec.Width), 2 * scale[1] / float32(spec.Height), -1, -1}))
		}
		if d.list != last.list {
			f.Vertices(0, f.Stage(d.list.Vertices))
			f.Indices(f.Stage(vk.Bytes(d.list.Indices)), 2)
		}
		if d.texture != last.texture {
			f.Bind(f.NewSet(g.pipelines.layouts[uiLayout], 0, vk.Binding{Image: d.texture.image}))
		}
		last, current = d, v
		for _, area := range areas {
			if area.Overlaps(d.area) {
				f.Scissor(area.Intersect(d.area))
				f.DrawIndexed(d.command.IndexOffset, d.command.Count, d.command.VertexOffset, 0, 1)
			}
		}
	}
	f.EndPass()
	if f.Fail(nil) {
		delete(g.shownUI, target)
	}
}

// isOpaque reports whether the command shows a viewport's picture at full strength.
func (d *uiDraw) isOpaque() bool {
	vertices, indices := d.list.vertices()[d.command.VertexOffset:], d.list.Indices[d.command.IndexOffset:][:d.command.Count]
	return d.texture.pixels == nil && !slices.ContainsFunc(indices, func(i uint16) bool { return vertices[i].color[3] < 255 })
}

// prepare reports whether the texture can be drawn in this frame.
func (t *uiTexture) prepare(g *gpu, f *vk.Frame) bool {
	if t.pixels == nil {
		return t.owner == g && !t.image.IsZero()
	}
	if t.owner != g {
		created, err := g.NewImage(vk.ImageSpec{Width: t.width, Height: t.height, Format: vk.RGBA8})
		if err != nil {
			return false // the rest of the interface is worth more than one picture
		}
		t.owner, t.image, t.uploaded = g, created, false
	}
	t.uploaded = t.uploaded || f.UploadImage(t.image, t.pixels)
	return t.uploaded
}
