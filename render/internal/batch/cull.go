package batch

import (
	"cmp"
	"math"
	"math/bits"
	"slices"

	"github.com/diorama-editor/diorama/assets"
)

const (
	// An occluder has a radius of at least occluderPixels, and all of a picture's
	// have about occluderTriangles at most.
	occluderPixels    = 16
	occluderTriangles = 250_000
	// In a batch of more than manyInstances, those of at most fewTriangles cost
	// less to draw than to test one by one.
	manyInstances, fewTriangles = 4096, 32
)

// culler is one call of Cull, and the memory that the next one uses again.
type culler struct {
	Query
	scene *Scene
	list  *List
	// distance is that of the present batch.
	distance  float32
	occluders []uint64
	// byTier holds the runs of the present batch, and used lists the tiers that have some.
	byTier [][]run
	used   []int
}

// Cull lists the draws that a query finds. The cost follows the batches, the
// pages in the frustum, and the instances of the pages that are partly seen.
func (s *Scene) Cull(q *Query, list *List) {
	list.reset()
	c := &s.culler
	c.Query, c.scene, c.list = *q, s, list
	if q.Only != 0 {
		if p := s.placeOf(q.Only.Index()); p.batch != nil && len(p.batch.Parts) > 0 {
			c.addSlot(&p.batch.summary, p.slot, partly)
			c.listRuns(&p.batch.summary)
		}
	} else if q.Layer == Everything || s.marks[q.Layer].count > 0 {
		c.addBatches()
	}
	slices.SortStableFunc(list.Blended, func(a, b Draw) int { return cmp.Compare(b.Distance, a.Distance) })
	n := &list.Culling
	n.Outside = s.instances - n.Hidden - n.Full - n.Simplified - n.Specks
	c.Query, c.list = Query{}, nil
}

// addBatches goes through memory in order, which matters with thousands of
// batches. Only occluders are taken the nearest first, as there is a limit to them.
func (c *culler) addBatches() {
	s := c.scene
	c.occluders = c.occluders[:0]
	for i := range s.summaries {
		all := &s.summaries[i]
		if c.Layer != Everything && !s.Batches[i].marked[c.Layer] || all.box.in(&c.Frustum) == outside {
			continue
		}
		if c.Purpose != ForOcclusion {
			c.addBatch(i)
		} else if near, _ := c.Lens.pixelRange(&all.box); all.box.half.Len() >= occluderPixels*near {
			c.occluders = append(c.occluders, uint64(math.Float32bits(float32(near)))<<32|uint64(i))
		}
	}
	slices.Sort(c.occluders)
	for _, key := range c.occluders {
		if c.list.Triangles < occluderTriangles && !s.Batches[uint32(key)].Posed {
			c.addBatch(int(uint32(key)))
		}
	}
}

func (c *culler) addBatch(index int) {
	b := &c.scene.summaries[index]
	if c.Purpose == ForShadow && b.noShadows {
		return
	}
	if c.distance = c.distanceOf(&b.box); b.lone {
		c.addInstance(b, 0, &b.box, b.scale, b.version)
	} else {
		for i := range b.batch.pages {
			c.addPage(b, i)
		}
	}
	c.listRuns(b)
}

// distanceOf goes by a box's far side, which puts floors and walls after what stands before them.
func (c *culler) distanceOf(bounds *box) float32 {
	if c.Purpose == ForShadow {
		return 0
	}
	return float32(bounds.centre.Sub(c.Lens.Eye).Len() + bounds.half.Len())
}

func (c *culler) addPage(b *summary, index int) {
	p, word := &b.batch.pages[index], b.batch.present(index)
	if c.Layer != Everything {
		word &= p.marks[c.Layer]
	}
	if word == 0 {
		return
	}
	overlap := p.box.in(&c.Frustum)
	if overlap == outside {
		return
	}
	near, far := c.Lens.pixelRange(&p.box)
	near, far = near/p.largest, far/p.smallest
	tier := c.tierAt(b, near)
	if c.drops(&p.box, b.radius/near) {
		c.countHidden(b, tier, bits.OnesCount64(word))
		return
	}
	// The GPU culls specks one by one.
	alike := tier == c.tierAt(b, far) && !splits(b, near) && c.Purpose != ForOcclusion
	cheap := c.Depths == nil && c.Receivers == nil && c.Reach == 0 || len(b.batch.Instances) > manyInstances && b.tier(tier).triangles <= fewTriangles
	if alike && (tier == b.last() || overlap == inside && cheap && c.Layer == Everything) {
		c.cover(&p.box, p.version)
		for word != 0 {
			c.addRun(tier, takeRun(&word, index))
		}
		return
	}
	for ; word != 0; word &= word - 1 {
		c.addSlot(b, index*pageSize+bits.TrailingZeros64(word), overlap)
	}
}

func (c *culler) addSlot(b *summary, slot int, overlap overlap) {
	if c.Reach > 0 && b.rigid && b.batch.Instances[slot].isBeyond(&c.Lens.Eye, c.Reach, b.batch.extent) {
		return
	}
	if bounds, scale := b.batch.instanceBox(slot); bounds.isFinite() && (overlap == inside || bounds.in(&c.Frustum) != outside) {
		c.addInstance(b, slot, &bounds, scale, b.batch.pages[slot/pageSize].version)
	}
}

func (c *culler) addInstance(b *summary, slot int, bounds *box, scale float64, version uint64) {
	pixel, _ := c.Lens.pixelRange(bounds)
	pixel /= scale
	tier := c.tierAt(b, pixel)
	if c.drops(bounds, b.radius/pixel) {
		c.countHidden(b, tier, 1)
		return
	}
	c.cover(bounds, version)
	if splits(b, pixel) {
		c.addParts(b, slot)
	} else if c.Purpose != ForOcclusion || occludes(b.radius/pixel, b.tier(tier).triangles) {
		c.addRun(tier, run{slot, 1})
	}
}

// occludes reports whether a thing with a radius in pixels may hide more than it costs.
func occludes(radius float64, triangles int) bool { return radius*radius >= 2*float64(triangles) }

func (c *culler) tierAt(b *summary, pixel float64) int {
	if c.FullDetail {
		return 0
	}
	return b.at(pixel)
}

// drops reports whether a box in the frustum, which holds things of a radius in
// pixels, can be left out.
func (c *culler) drops(bounds *box, radius float64) bool {
	switch {
	case c.Purpose == ForOcclusion && !(radius >= occluderPixels):
		return true
	case c.Purpose == ForOcclusion && radius > c.TrustedPixels:
		return false
	case c.Reach > 0:
		near, _ := c.Lens.pixelRange(bounds)
		return near*c.Lens.Scale > c.Reach
	case c.Receivers != nil:
		shadow, seen := c.Receivers.shadowOf(bounds, &c.scene.Bounds)
		return !seen || c.Depths != nil && c.Depths.Hides(&shadow.centre, &shadow.half)
	}
	return c.Depths != nil && c.Depths.Hides(&bounds.centre, &bounds.half)
}

func (c *culler) countHidden(b *summary, tier, count int) {
	if c.Purpose != ForOcclusion {
		c.list.Culling.Hidden += count
		c.list.HiddenTriangles += count * b.tier(tier).triangles
	}
}

// cover takes note of a box that is drawn, and of its page's version.
func (c *culler) cover(bounds *box, version uint64) {
	if c.list.Stamp = mix(c.list.Stamp, version); c.Layer != Everything {
		bounds.addTo(&c.list.Bounds)
	}
}

func (c *culler) addRun(tier int, next run) {
	for tier >= len(c.byTier) {
		c.byTier = append(c.byTier, nil)
	}
	runs := c.byTier[tier]
	if len(runs) == 0 {
		c.used = append(c.used, tier)
	} else if last := &runs[len(runs)-1]; last.first+last.count == next.first {
		last.count += next.count
		return
	}
	c.byTier[tier] = append(runs, next)
}

// listRuns turns a batch's runs into draws, the nearest tier first.
func (c *culler) listRuns(b *summary) {
	list := c.list
	slices.Sort(c.used)
	for _, index := range c.used {
		runs, first, t := c.byTier[index], list.Instances, b.tier(index)
		for _, r := range runs {
			list.addRun(b, r)
		}
		count := list.Instances - first
		list.Stamp = mix(list.Stamp, uint64(index))
		switch {
		case index == b.last():
			list.Culling.Specks += count
		case t.triangles < b.triangles:
			list.Culling.Simplified += count
		default:
			list.Culling.Full += count
		}
		for _, it := range t.items {
			c.addItem(b, it, first, runs, count)
		}
		c.byTier[index] = runs[:0]
	}
	c.used = c.used[:0]
}

func (l *List) addRun(b *summary, r run) (first int) {
	first = l.Instances
	l.Runs, l.Instances = append(l.Runs, Run{b.batch, r.first, r.count, first, b.index, b.rigid}), first+r.count
	l.Stamp = mix(mix(l.Stamp, b.id), uint64(r.first)<<32|uint64(r.count))
	return first
}

func (c *culler) addItem(b *summary, it item, first int, runs []run, count int) {
	list, part := c.list, it.part
	if c.Purpose == ForOcclusion && (it.alpha != assets.AlphaOpaque || it.level == Speck || !b.rigid && part.Deformed()) {
		return
	}
	list.Triangles += count * int(it.triangles)
	d := Draw{Batch: b.batch, Part: part, First: first, Count: count, BatchIndex: b.index, PartIndex: it.index, Distance: c.distance, Level: it.level, Grow: it.grow}
	if it.isChunk {
		d.FirstIndex, d.Indices = it.firstIndex, 3*uint32(it.triangles)
	}
	switch {
	case c.Purpose != ForPicture || it.alpha != assets.AlphaBlend:
		list.Draws = append(list.Draws, d)
	case it.level == Speck:
		d.Distance = math.MaxFloat32 // too small for their order to show
		list.Blended = append(list.Blended, d)
	case it.isChunk:
		list.Blended = append(list.Blended, d)
	default:
		d.Count = 1
		for _, r := range runs {
			for slot := r.first; slot < r.first+r.count; slot++ {
				d.Distance = float32(b.batch.Instances[slot].transform(&part.box).centre.Sub(c.Lens.Eye).Len())
				list.Blended = append(list.Blended, d)
				d.First++
			}
		}
	}
}

func mix(hash, value uint64) uint64 {
	high, low := bits.Mul64(hash^value^0x2545f4914f6cdd1d, 0x9e3779b97f4a7c15)
	return high ^ low
}
