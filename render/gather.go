package render

import (
	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/render/internal/graph"
	"github.com/diorama-editor/diorama/render/internal/resource"
	"github.com/diorama-editor/diorama/render/internal/vk"
	"github.com/diorama-editor/diorama/render/view"
)

var (
	gatherProgram = &program{shader: "gather.comp", layout: gatherLayout}
	specksProgram = &program{shader: "specks.comp", layout: specksLayout}
)

const (
	// recordTexels is the size of what gather.comp and specks.comp write for each thing.
	recordTexels = 4
	groupSize    = 64
	// One dispatch makes at most this many things, which keeps its work groups and
	// its output within what every device offers.
	dispatchSize = 1 << 20
)

// gatherUniforms mirrors Gather in instances.glsl.
type gatherUniforms struct {
	toClip                                      mgl32.Mat4
	viewer, target, eyeHigh, eyeLow             mgl32.Vec4
	first, end, firstBound, runCount, drawCount int32
	_                                           [3]int32
}

// addPasses uploads the tables, once all lists are added, and declares the compute passes.
func (t *drawTables) addPasses(p *picture) {
	f, device := p.f, p.gpu.Device
	before := f.Uploaded()
	t.runBuffer.fill(f, device, vk.Uint4, vk.Bytes(t.runs))
	t.drawBuffer.fill(f, device, vk.Uint4, vk.Bytes(t.draws))
	t.speckDrawBuffer.fill(f, device, vk.Uint4, vk.Bytes(t.speckDraws))
	t.commandBuffer.fill(f, device, vk.Uint, vk.Bytes(t.commands))
	t.recordBuffer.reserve(f, device, t.records*recordTexels, vk.Uint4)
	t.speckBuffer.reserve(f, device, t.specks*recordTexels, vk.Uint4)
	t.deform.upload(p)
	p.stats.Uploaded -= f.Uploaded() - before // these say what to draw, and are no change to the scene

	compute := func(name string, needed bool, run func(*picture)) {
		if needed {
			made := p.importBuffer(name)
			p.graph.Pass(name, func() { run(p) }, graph.Write(made, resource.Computed))
			t.inputs = append(t.inputs, graph.Update(made, resource.DrawInput))
		}
	}
	compute("deform", t.deform.vertices > 0, t.deform.run)
	compute("instances", t.records > 0, t.gatherRecords)
	compute("specks", t.specks > 0, t.gatherSpecks)
}

func (t *drawTables) gatherRecords(p *picture) {
	if p.use(variant{program: gatherProgram, features: showsLevels.when(p.mode == view.Levels)}) {
		u := gatherUniforms{drawCount: int32(len(t.draws))}
		t.dispatch(p, gatherLayout, &u, span{0, t.records}, &t.drawBuffer, &t.recordBuffer, texelsOr(t.deform.jobBuffer.buffer, p.gpu.content.noWords))
	}
}

func specksVariant(p *picture) variant {
	return variant{program: specksProgram, features: showsLevels.when(p.mode == view.Levels)}
}

func (t *drawTables) gatherSpecks(p *picture) {
	if !p.use(specksVariant(p)) {
		return
	}
	commands := vk.Binding{Data: vk.Slice{Buffer: t.commandBuffer.buffer, Size: len(t.commands) * vk.DrawCommandSize}}
	for _, v := range t.speckViews {
		relative := v.projection.From(p.camera.Position)
		u := gatherUniforms{
			toClip: relative.Matrix(), viewer: narrow(v.projection.Origin.Sub(p.camera.Position), 1),
			target: mgl32.Vec4{float32(v.width), float32(v.height), float32(v.samples)}, drawCount: int32(len(t.speckDraws)),
		}
		if relative.W.Vec3() == (mgl64.Vec3{}) {
			u.viewer = narrow(relative.Y.Vec3().Cross(relative.X.Vec3()).Normalize(), 0)
		}
		t.dispatch(p, specksLayout, &u, v.specks, &t.speckDrawBuffer, &t.speckBuffer, commands)
	}
}

func (t *drawTables) dispatch(p *picture, layout layoutKind, u *gatherUniforms, made span, draws, output *scratchBuffer, last vk.Binding) {
	u.eyeHigh, u.runCount = narrow(p.camera.Position, 0), int32(len(t.runs))
	for axis, exact := range p.camera.Position {
		u.eyeLow[axis] = float32(exact - float64(u.eyeHigh[axis]))
	}
	const size = recordTexels * texelSize
	whole := func(buffer vk.Buffer) vk.Binding { return vk.Binding{Data: vk.Slice{Buffer: buffer}} }
	for first := made.start; first < made.start+made.count; first += dispatchSize {
		// A speck is written anywhere among those of its command.
		end := min(first+dispatchSize, made.start+made.count)
		low, high := max(first-specksPerCommand, 0)&^(groupSize-1), min(end+specksPerCommand, made.start+made.count)
		u.first, u.end, u.firstBound = int32(first), int32(end), int32(low)
		if first > 0 {
			p.f.BufferBarrier(resource.Computed, resource.Computed)
		}
		p.f.Bind(p.newSet(layout, 0, vk.Binding{Data: p.f.Stage(vk.BytesOf(u))}, whole(p.buffers.arena.buffer), whole(t.runBuffer.buffer), whole(draws.buffer),
			vk.Binding{Data: vk.Slice{Buffer: output.buffer, Offset: low * size, Size: (high - low) * size}}, last))
		p.f.Dispatch((end-first+groupSize-1)/groupSize, 1)
	}
}
