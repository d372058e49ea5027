package batch

import (
	"cmp"
	"slices"

	"github.com/diorama-editor/diorama/geom"
)

const (
	// An instance with a radius of more than splitPixels is culled, and gets its levels,
	// part by part, and such a part chunk by chunk. A whole level may be one model, or one mesh.
	splitPixels = 128
	// groupSize is the number of parts that are culled as one.
	groupSize = 32
)

// partGroup is some parts of a model that lie together.
type partGroup struct {
	box   box
	parts []*Part
	// largest is the greatest radius among them.
	largest float64
}

func splits(b *summary, pixel float64) bool {
	return b.divisible && b.radius > splitPixels*pixel
}

// groupParts halves a list of parts across its longest side until each half is a group.
func groupParts(groups []partGroup, parts []*Part) []partGroup {
	all, centres, largest := geom.EmptyBox(), geom.EmptyBox(), 0.0
	for _, p := range parts {
		p.box.addTo(&all)
		(&box{centre: p.box.centre}).addTo(&centres)
		largest = max(largest, p.radius)
	}
	if len(parts) <= groupSize {
		slices.SortFunc(parts, func(a, b *Part) int { return a.Index - b.Index })
		return append(groups, partGroup{boxOf(all), parts, largest})
	}
	size := centres.Size()
	axis := max(slices.Index(size[:], slices.Max(size[:])), 0)
	slices.SortFunc(parts, func(a, b *Part) int { return cmp.Compare(a.box.centre[axis], b.box.centre[axis]) })
	return groupParts(groupParts(groups, parts[:len(parts)/2]), parts[len(parts)/2:])
}

func (b *Batch) partGroups() []partGroup {
	if b.groups == nil {
		parts := make([]*Part, len(b.Parts))
		for i := range parts {
			parts[i] = &b.Parts[i]
		}
		b.groups = groupParts(nil, parts)
	}
	return b.groups
}

// splitter culls the pieces of one instance.
type splitter struct {
	*culler
	of          *summary
	slot, first int
	simplified  bool
}

func (c *culler) addParts(b *summary, slot int) {
	s := splitter{culler: c, of: b, slot: slot, first: c.list.addRun(b, run{slot, 1})}
	whole := c.distance
	for i, groups := 0, b.batch.partGroups(); i < len(groups); i++ {
		s.addGroup(&groups[i], len(groups) > 1)
	}
	if c.distance = whole; s.simplified {
		c.list.Culling.Simplified++
	} else {
		c.list.Culling.Full++
	}
}

// place returns the world's box for one of the model's, and the length that a pixel spans there in the model's units.
func (s *splitter) place(local *box) (bounds box, pixel float64, inView bool) {
	instance := &s.of.batch.Instances[s.slot]
	if bounds = instance.transform(local); bounds.in(&s.Frustum) == outside {
		return bounds, 0, false
	}
	pixel, _ = s.Lens.pixelRange(&bounds)
	return bounds, pixel / float64(instance.Scale), true
}

func (s *splitter) addGroup(g *partGroup, tested bool) {
	if tested {
		bounds, pixel, inView := s.place(&g.box)
		if !inView {
			return
		}
		if s.drops(&bounds, g.largest/pixel) {
			for _, part := range g.parts {
				it, _ := part.itemAt(pixel)
				s.countHiddenPiece(it)
			}
			return
		}
	}
	for _, part := range g.parts {
		s.addPart(part)
	}
}

func (s *splitter) addPart(part *Part) {
	bounds, pixel, inView := s.place(&part.box)
	if !inView {
		return
	}
	it, drawn := part.item(Full, 1), true
	if !s.FullDetail {
		it, drawn = part.itemAt(pixel)
	}
	switch {
	case !drawn:
	case part.isChunked(it.level) && part.radius > splitPixels*pixel:
		for i := range part.chunks {
			if bounds, pixel, inView := s.place(&part.chunks[i]); inView {
				if it := part.chunkAt(i, pixel); it.triangles > 0 {
					s.addPiece(it, &bounds, part.chunks[i].half.Len()/pixel)
				}
			}
		}
	default:
		s.addPiece(it, &bounds, part.radius/pixel)
	}
}

// addPiece lists a part or a chunk, with a radius in pixels, unless it can be left out.
func (s *splitter) addPiece(it item, bounds *box, radius float64) {
	switch {
	case s.drops(bounds, radius):
		s.countHiddenPiece(it)
	case s.Purpose != ForOcclusion || occludes(radius, int(it.triangles)):
		s.list.Stamp = mix(s.list.Stamp, uint64(it.index)<<32|uint64(it.firstIndex))
		s.distance, s.simplified = s.distanceOf(bounds), s.simplified || it.isSimplified()
		s.addItem(s.of, it, s.first, []run{{s.slot, 1}}, 1)
	}
}

func (s *splitter) countHiddenPiece(it item) {
	if s.Purpose != ForOcclusion {
		s.list.HiddenTriangles += int(it.triangles)
		s.list.Culling.HiddenPieces++
	}
}
