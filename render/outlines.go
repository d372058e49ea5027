package render

import (
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/geom"
	"github.com/diorama-editor/diorama/render/internal/batch"
	"github.com/diorama-editor/diorama/render/internal/graph"
	"github.com/diorama-editor/diorama/render/internal/resource"
	"github.com/diorama-editor/diorama/render/internal/vk"
)

var outlineProgram = imageProgram("outline.frag")

// outlinePass turns the toned picture into the result. Outlines show through
// whatever hides their entities.
type outlinePass struct {
	// Each layer is one channel of the mask.
	layers [batch.Everything]drawList
	area   image.Rectangle
}

func (o *outlinePass) cull(p *picture) {
	q := p.query(batch.ForMask)
	q.Frustum, o.area = p.unshifted.Frustum(), image.Rectangle{}
	for q.Layer = range batch.Everything {
		list := &o.layers[q.Layer]
		p.scene.Cull(&q, &list.List)
		p.tables.add(p, list, target{&p.unshifted, p.width, p.height, 1})
		o.area = o.area.Union(pixelsOf(p, list.Bounds))
	}
}

func (o *outlinePass) add(p *picture, toned graph.Resource) {
	spec := p.targetSpec(vk.RGBA8, 1)
	if p.complete && p.gpu.Spec(p.result) != spec {
		p.previous, p.result, p.complete = p.result, vk.Image{}, false
	}
	result := p.keep("result", &p.result, spec)
	p.graph.Output(toned)
	p.graph.Output(result)
	var mask graph.Resource
	outline := imageVariant(outlineProgram, vk.RGBA8, vk.Over)
	if !o.area.Empty() {
		mask = o.addMask(p)
	}
	p.graph.Pass("copy", func() {
		// The last result stays unless all that follows can be drawn.
		if !p.waitsForPipelines && (mask == 0 || p.use(outline)) {
			p.f.Copy(p.toned, p.result)
			p.gpu.FreeImage(p.previous)
			p.previous, p.complete = vk.Image{}, true
		}
	}, graph.Update(toned, resource.CopySource), graph.Update(result, resource.CopyTarget))
	if mask == 0 {
		return
	}
	p.graph.Pass("outline", func() {
		if p.use(outline) {
			stride := float32(math.Round(p.scale))
			p.f.BeginPass(vk.Attachment{}, vk.Attachment{Image: p.result})
			p.f.Scissor(o.area)
			p.fill([]float32{stride / float32(p.width), stride / float32(p.height)}, vk.Binding{Image: p.images[mask]})
			p.f.EndPass()
		}
	}, graph.Read(mask), graph.Update(result, resource.ColorTarget))
}

func (o *outlinePass) addMask(p *picture) graph.Resource {
	mask := p.borrow("outline mask", p.targetSpec(vk.RGBA8, 1))
	p.addMeshPass("outline mask", func() {
		p.f.BeginPass(vk.Attachment{}, vk.Attachment{Image: p.images[mask], Load: vk.Clear})
		p.bindView(&p.unshifted)
		for layer := range o.layers {
			pass := meshPass{program: flatProgram, state: imageVariant(nil, vk.RGBA8, vk.Add).State}
			pass.color[layer] = 1
			pass.draw(p, o.layers[layer].draws)
		}
		p.f.EndPass()
	}, graph.Write(mask, resource.ColorTarget))
	return mask
}

// pixelsOf is the part of the picture that a box and its outline may cover.
func pixelsOf(p *picture, box geom.Box) (area image.Rectangle) {
	if box.IsEmpty() {
		return area
	}
	whole := image.Rect(0, 0, p.width, p.height)
	for i := range 8 {
		clip := p.unshifted.Clip(box.Corner(i))
		if clip[3] <= 0 {
			return whole
		}
		pixel := func(v float64, size int) int { return int((mgl64.Clamp(v/clip[3], -1, 1) + 1) / 2 * float64(size)) }
		at := image.Pt(pixel(clip[0], p.width), pixel(clip[1], p.height))
		area = area.Union(image.Rectangle{at, at}.Inset(-int(4 * p.scale)))
	}
	return area.Intersect(whole)
}
