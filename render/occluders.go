package render

import (
	"unsafe"

	"github.com/diorama-editor/diorama/render/internal/batch"
	"github.com/diorama-editor/diorama/render/internal/graph"
	"github.com/diorama-editor/diorama/render/internal/occlusion"
	"github.com/diorama-editor/diorama/render/internal/resource"
	"github.com/diorama-editor/diorama/render/internal/vk"
	"github.com/diorama-editor/diorama/render/view"
)

// farthestPrograms are for depth with one sample a pixel, and with more.
var farthestPrograms = [2]*program{{shader: "farthest.comp", layout: farthestLayout}, {shader: "farthest_msaa.comp", layout: farthestLayout}}

// Costs are counted in triangles.
const (
	// Below heavyScene, drawing all that is in the frustum costs less than finding what is hidden.
	heavyScene = 150_000
	// callCost is for one more batch, instanceCost for one more instance, and
	// searchCost for finding the farthest depths and waiting for them.
	callCost, instanceCost, searchCost = 200, 20, 30_000
	// searchPause is the number of pictures between two searches that do not pay.
	searchPause = 8
)

// occluderPass draws the depth of what is large in the picture before all else,
// and reads back the farthest depth of each tile. Everything is then tested
// against this very picture, so no change of view or scene can hide too much.
// The scene pass starts from the same depth.
type occluderPass struct {
	list    drawList
	pyramid occlusion.Pyramid
	// found is set when the pyramid is the present picture's, or until the next one the last's.
	found    bool
	readback vk.Buffer
	tiles    int
	// pause counts the pictures that will do without, while they draw at most pauseUpTo triangles.
	pause, pauseUpTo int
}

func isHeavy(scene *batch.Scene) bool {
	return scene.Triangles+callCost*len(scene.Batches)+instanceCost*scene.Instances() > heavyScene
}

// depths is what hides things in the present picture, or nil.
func (o *occluderPass) depths() *occlusion.Pyramid {
	if !o.found {
		return nil
	}
	return &o.pyramid
}

// search submits the pass and waits for it, where that may pay.
func (o *occluderPass) search(p *picture) error {
	// What the last picture hid is unlikely to hide anything now. Leaving it out is safe in any case.
	q := p.query(batch.ForOcclusion)
	q.Depths, q.TrustedPixels = o.depths(), float64(p.height)/6
	o.found, o.pause = false, o.pause-1
	if p.fullDetail || p.mode == view.Wireframe || !isHeavy(p.scene) || o.pause >= 0 {
		return nil
	}
	if p.scene.Cull(&q, &o.list.List); len(o.list.Draws) == 0 {
		return nil
	}
	if err := p.submit(func() { o.add(p) }); err != nil || p.waitsForPipelines {
		return err
	}
	if err := p.wait(); err != nil {
		return err
	}
	tiles := unsafe.Slice((*float32)(unsafe.Pointer(&p.gpu.Mapped(o.readback)[0])), o.tiles)
	o.pyramid.Build(p.projection, p.width, p.height, tiles)
	o.found = true
	return nil
}

func occluderMeshPass(p *picture) meshPass {
	return meshPass{program: depthProgram, state: vk.State{Targets: vk.Targets{Depth: p.gpu.Limits.Depth, Samples: p.quality.samples}, Depth: vk.WriteDepth}}
}

func farthestVariant(p *picture) variant {
	return variant{program: farthestPrograms[min(p.quality.samples-1, 1)]}
}

func (o *occluderPass) add(p *picture) {
	across, down := occlusion.Tiles(p.width), occlusion.Tiles(p.height)
	if o.tiles != across*down {
		p.gpu.FreeBuffer(o.readback)
		var err error
		if o.readback, err = p.gpu.NewBuffer(4*across*down, vk.ToHost); p.f.Fail(err) {
			o.tiles = 0
			return
		}
		o.tiles = across * down
	}
	p.tables.add(p, &o.list, p.target())
	p.tables.addPasses(p)
	depth, tiles := p.keepDepth(), p.importBuffer("farthest depths")
	p.graph.Output(tiles)
	p.addMeshPass("occluders", func() {
		p.f.BeginPass(vk.Attachment{Image: p.images[depth], Load: vk.Clear})
		p.bindView(&p.projection)
		pass := occluderMeshPass(p)
		pass.draw(p, o.list.draws)
		p.f.EndPass()
	}, graph.Write(depth, resource.DepthTarget))
	p.graph.Pass("occluders", func() {
		if p.use(farthestVariant(p)) {
			p.f.Bind(p.newSet(farthestLayout, 0, vk.Binding{Image: p.images[depth], Sampler: nearest}, vk.Binding{Data: vk.Slice{Buffer: o.readback, Size: 4 * o.tiles}}))
			p.f.Dispatch((across+7)/8, (down+7)/8)
			p.f.BufferBarrier(resource.Computed, resource.HostRead)
		}
	}, graph.Read(depth), graph.Write(tiles, resource.Computed))
}

// weigh looks at what a picture drew, and pauses the search if it saved too little.
func (o *occluderPass) weigh(visible *batch.List) {
	switch {
	case o.found && visible.HiddenTriangles+instanceCost*(visible.Culling.Hidden+visible.Culling.HiddenPieces) < o.list.Triangles+searchCost:
		o.pause, o.pauseUpTo = searchPause, visible.Triangles*3/2
	case visible.Triangles > o.pauseUpTo:
		o.pause = 0
	}
}
