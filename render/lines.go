package render

import (
	"image/color"
	"unsafe"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/diorama-editor/diorama/render/internal/vk"
)

var lineProgram = &program{shader: "line.vert", fragment: "line.frag", layout: sceneLayout, streams: func(features) []vk.Stream {
	return []vk.Stream{{Attributes: []vk.Format{vk.Float4, vk.Float3, vk.RGBA8}, PerInstance: true}}
}}

const usualLineWidth = 1.25

type lineInstance struct {
	fromWidth mgl32.Vec4
	to        mgl32.Vec3
	color     color.NRGBA
}

func drawLines(p *picture, state vk.State) {
	if len(p.lines) == 0 || !p.use(variant{program: lineProgram, State: state}) {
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
	p.f.Vertices(0, staged)
	p.f.Draw(6, len(p.lines))
}
