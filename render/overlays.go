package render

import (
	"image"
	"image/color"
	"math"
	"unsafe"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/geom"
	"github.com/diorama-editor/diorama/render/internal/batch"
	"github.com/diorama-editor/diorama/render/internal/graph"
	"github.com/diorama-editor/diorama/render/internal/resource"
	"github.com/diorama-editor/diorama/render/internal/vk"
)

var (
	outlineProgram = &program{"screen.vert", "outline.frag", imagesLayout, nil}
	lineProgram    = &program{"line.vert", "line.frag", sceneLayout, func(features) []vk.Stream {
		return []vk.Stream{{Attributes: []vk.Format{vk.Float4, vk.Float3, vk.RGBA8}, PerInstance: true}}
	}}
)

const (
	usualLineWidth = 1.25
	// Each layer up to Hovered is one channel of the outlines' mask.
	outlineLayers = batch.Hovered + 1
)

type lineInstance struct {
	fromWidth mgl32.Vec4
	to        mgl32.Vec3
	color     color.NRGBA
}

func (p *picture) drawLines(state vk.State, glow features) {
	if len(p.lines) == 0 {
		return
	}
	staged, bytes := p.f.Reserve(len(p.lines) * int(unsafe.Sizeof(lineInstance{})))
	if bytes == nil {
		return
	}
	for _, line := range p.lines {
		width := float64(line.Width)
		if width <= 0 {
			width = usualLineWidth
		}
		instance := lineInstance{narrow(line.From.Sub(p.camera.Position), width*p.scale), narrow(line.To.Sub(p.camera.Position), 0).Vec3(), line.Color}
		bytes = bytes[copy(bytes, vk.BytesOf(&instance)):]
	}
	p.gpu.pipelines.use(p.f, variant{lineProgram, glow, state})
	p.f.Vertices(0, staged)
	p.f.Draw(6, len(p.lines))
}

// addOutlines declares the passes that turn the plain picture into the result.
// Outlines show through whatever hides their entities.
func (p *picture) addOutlines(plain, result graph.Image) {
	p.graph.Output(plain)
	p.graph.Output(result)
	p.graph.Pass("copy", func() { p.f.Copy(p.plain, p.result) }, graph.Update(plain, resource.CopySource), graph.Write(result, resource.CopyTarget))

	var area image.Rectangle
	for layer := range outlineLayers {
		p.scene.Cull(&batch.Query{Frustum: p.unshifted.Frustum(), Layer: layer}, &p.marked[layer])
		area = area.Union(p.pixelsOf(p.marked[layer].Bounds))
	}
	mask := p.borrow("outline mask", p.targetSpec(vk.RGBA8, 1))
	p.graph.Pass("outline mask", func() {
		p.f.BeginPass(vk.Attachment{}, vk.Attachment{Image: p.images[mask], Load: vk.Clear})
		p.bindView(&p.unshifted)
		for layer := range outlineLayers {
			pass := meshPass{program: flatProgram, state: imageVariant(nil, vk.RGBA8, vk.Add).State}
			pass.color[layer] = 1
			p.drawMeshes(&pass, p.marked[layer].Draws)
		}
		p.f.EndPass()
	}, graph.Write(mask, resource.ColorTarget))
	if area.Empty() {
		return
	}
	p.graph.Pass("outline", func() {
		stride := float32(math.Round(p.scale))
		p.f.BeginPass(vk.Attachment{}, vk.Attachment{Image: p.result})
		p.f.Scissor(area)
		p.fill(imageVariant(outlineProgram, vk.RGBA8, vk.Over), []float32{stride / float32(p.width), stride / float32(p.height)}, vk.Binding{Image: p.images[mask]})
		p.f.EndPass()
	}, graph.Read(mask), graph.Update(result, resource.ColorTarget))
}

// pixelsOf is the part of the picture that a box and its outline may cover.
func (p *picture) pixelsOf(box geom.Box) (area image.Rectangle) {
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
