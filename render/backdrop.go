package render

import (
	"slices"

	"github.com/diorama-editor/diorama/render/internal/graph"
	"github.com/diorama-editor/diorama/render/internal/resource"
	"github.com/diorama-editor/diorama/render/internal/vk"
)

// distancePrograms are for depth with one sample a pixel, and with more.
var distancePrograms = [2]*program{imageProgram("distance.frag"), imageProgram("distance_msaa.frag")}

// backdrop is a copy of the picture so far, which a layer of glass and water shows through itself.
type backdrop struct{ light, distances graph.Resource }

// addBackdrop declares the passes that make the backdrop for some commands.
func addBackdrop(p *picture, commands span, perPixel, depth graph.Resource) (b backdrop) {
	spec := vk.ImageSpec{Width: p.width, Height: p.height, Format: vk.Half4, Levels: vk.AllLevels(p.width, p.height)}
	if p.quality.reduced {
		spec.Levels = min(spec.Levels, 2) // each is a pass of its own, and only rough glass reads them
	}
	b.light = p.borrow("backdrop", spec)
	p.graph.Pass("backdrop", func() { p.f.CopyWithMipmaps(p.images[perPixel], p.images[b.light]) },
		graph.Update(perPixel, resource.CopySource), graph.Write(b.light, resource.CopyTarget))
	if p.tables.featuresIn(commands)&(hasVolume|isWater) != 0 {
		b.distances = p.borrow("backdrop distances", p.targetSpec(vk.Float, 1))
		unproject := p.unprojection()
		p.addFill("backdrop", imageVariant(distancePrograms[min(p.quality.samples-1, 1)], vk.Float, vk.Replace), unproject[:], nearest, b.distances, depth, depth)
	}
	return b
}

func (b backdrop) newSet(p *picture) vk.Set {
	bindings := []vk.Binding{{Image: p.gpu.content.noImage}, {Image: p.gpu.content.noImage, Sampler: nearest}}
	for i, image := range []graph.Resource{b.light, b.distances} {
		if image != 0 {
			bindings[i].Image = p.images[image]
		}
	}
	return p.newSet(extendedLayout, backdropSet, bindings...)
}

// featuresIn are those that any of some commands has.
func (t *drawTables) featuresIn(commands span) (all features) {
	for i := range commands.count {
		all |= t.parts[commands.start+i].features
	}
	return all
}

// layers splits a list's blended commands where each backdrop is made. The first span has none.
func (l *drawList) layers() []span {
	bounds := slices.Concat([]int{l.blended.start}, l.backdrops, []int{l.blended.start + l.blended.count})
	layers := make([]span, len(bounds)-1)
	for i := range layers {
		layers[i] = span{bounds[i], bounds[i+1] - bounds[i]}
	}
	return layers
}
