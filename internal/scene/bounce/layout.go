package bounce

import (
	"cmp"
	"container/heap"
	"math"
	"slices"

	"github.com/diorama-editor/diorama/geom"
)

const (
	// maxBricks bounds memory and time, however large the world is.
	maxBricks = 1600
	// maxRemoteness is how many of its own sides a brick may lie from the focus.
	maxRemoteness = 12
)

// topLevel is the finest at which a brick is as large as the world.
func topLevel(bounds geom.Box) (level int) {
	for level < levels-1 && float32(int(brickVoxels)<<level) < narrow(bounds.Size()).largest() {
		level++
	}
	return level
}

// isShaped reports whether light could vary quickly in a brick. It cannot where there is
// nothing, or only one flat sheet or slab, and there a coarser brick serves as well.
func (s *scene) isShaped(key brickKey) bool {
	const mostFacets = 4096
	var up vec
	box, count := key.reach(), 0
	lowestTop, highestTop, highestBottom := math.Inf(1), math.Inf(-1), math.Inf(-1)
	flat := s.facets(box, 0.25, func(f *facet) bool {
		if count++; count == 1 {
			up = f.normal
		}
		height, along := f.corners[0].Sub(box.Center()).Dot(f.normal.wide()), f.normal.dot(up)
		if along > 0 {
			lowestTop, highestTop = min(lowestTop, height), max(highestTop, height)
		} else {
			highestBottom = max(highestBottom, -height)
		}
		return abs(along) > 0.9 && count < mostFacets && !f.material.glossy
	})
	return !flat || highestTop-lowestTop > float64(key.cell()) || highestBottom > lowestTop+float64(key.voxel())
}

// isLampLit reports whether a lamp's pool of light would be lost in a coarser brick.
func (s *solver) isLampLit(key brickKey) bool {
	return key.level > 0 && !s.lamps.tree.Overlapping(key.box(), 0, func(_ uint32, lit geom.Box, _ bool) bool {
		return float64(key.cell()) < lit.Size()[0]/32 || !around(narrow(lit.Center()), float32(lit.Size()[0]/4)).Overlaps(key.box())
	}) && !s.isEmpty(key.reach())
}

type candidate struct {
	brickKey
	remoteness float32
}

// candidates is a heap with the brick on top that looks largest from the focus.
type candidates []candidate

func (c candidates) Len() int      { return len(c) }
func (c candidates) Swap(i, j int) { c[i], c[j] = c[j], c[i] }
func (c candidates) Less(i, j int) bool {
	return cmp.Or(cmp.Compare(c[i].remoteness, c[j].remoteness), c[i].compare(c[j].brickKey)) < 0
}
func (c *candidates) Push(x any) { *c = append(*c, x.(candidate)) }
func (c *candidates) Pop() any {
	last := (*c)[len(*c)-1]
	*c = (*c)[:len(*c)-1]
	return last
}

// choose lists the bricks that the focus needs, in order. They are complete if no other focus would need more.
func (s *solver) choose() (keys []brickKey, complete bool) {
	if s.bounds.IsEmpty() {
		return nil, true
	}
	if len(s.shaped) > 64*maxBricks {
		clear(s.shaped)
	}
	var waiting candidates
	complete = true
	offer := func(key brickKey) {
		if remoteness := distanceTo(key.box(), s.focus.vec()) / (key.voxel() * brickVoxels); remoteness <= maxRemoteness {
			heap.Push(&waiting, candidate{key, remoteness})
		} else {
			complete = false
		}
	}
	const side = 2*maxRemoteness + 1
	first := s.focus.down(brickBits + s.top).add(point{-maxRemoteness, -maxRemoteness, -maxRemoteness})
	for i := range int32(side * side * side) {
		key := brickKey{s.top, first.add(point{i % side, i / side % side, i / (side * side)})}
		// Half a brick more holds those who stand or jump on things.
		if !s.isEmpty(grown(key.box(), float64(2*key.cell()))) {
			offer(key)
		}
	}
	for len(waiting) > 0 && len(keys) < maxBricks {
		key := heap.Pop(&waiting).(candidate).brickKey
		keys = append(keys, key)
		for i := 0; i < 8 && key.level > 0; i++ {
			child := brickKey{key.level - 1, key.at.up(1).add(corner(i))}
			shaped, known := s.shaped[child]
			if !known {
				shaped = s.isShaped(child)
				s.shaped[child] = shaped
			}
			if shaped || s.isLampLit(child) {
				offer(child)
			}
		}
	}
	slices.SortFunc(keys, brickKey.compare)
	return keys, complete && len(waiting) == 0 && s.top < levels-1
}

// arrange brings the bricks and their probes up to date with the geometry and the focus.
func (s *solver) arrange() {
	keys, complete := s.choose()
	old := s.brickAt
	s.bricks, s.brickAt, s.complete = make([]*brick, len(keys)), make(map[brickKey]*brick, len(keys)), complete
	var built []*brick
	var altered []brickKey
	for i, key := range keys {
		b := old[key]
		if b == nil || b.stale {
			fresh := &brick{brickKey: key}
			if b != nil {
				fresh.published = b.published
			} else if coarse := old[key.parent()]; coarse != nil {
				coarse.doubt() // it saw these surroundings in less detail
			}
			b, built, altered = fresh, append(built, fresh), append(altered, key)
		}
		s.bricks[i], s.brickAt[key] = b, b
	}
	for key := range old {
		if s.brickAt[key] == nil {
			altered = append(altered, key)
		}
	}
	sites := make([]*[brickProbes]site, len(built))
	s.parallel(len(built), 1, func(w *worker, i int) { sites[i] = w.survey.build(&s.scene, built[i]) })
	if s.stopped() {
		return
	}
	for i, b := range built {
		for j, at := range sites[i] {
			b.probes[j] = s.probeAt(brickKey{b.level, b.at.up(2).add(probePlace(j))}, at)
		}
	}
	s.table.fill(s.focus, s.top, len(s.bricks), func(i int) (brickKey, uint32) { return s.bricks[i].brickKey, uint32(i + 1) })
	if len(altered) == 0 {
		return
	}
	s.markUnwired(altered)
	s.wire()
	s.placePatches()
	s.capturesPlaced, s.isShown = false, false
}

// markUnwired marks the bricks that share probes with some others, or inherit from them.
func (s *solver) markUnwired(altered []brickKey) {
	for _, key := range altered {
		for i := range int32(27) {
			if b := s.brickAt[brickKey{key.level, key.at.add(point{i%3 - 1, i/3%3 - 1, i/9 - 1})}]; b != nil {
				b.unwired = true
			}
		}
		for i := range 8 {
			if b := s.brickAt[brickKey{key.level - 1, key.at.up(1).add(corner(i))}]; b != nil {
				b.unwired = true
			}
		}
	}
}

// doubt has a brick's probes traced again.
func (b *brick) doubt() {
	for _, p := range b.probes {
		if p.tracing != nil {
			p.quality = min(p.quality, rough)
		}
	}
}

func (s *solver) masksOf(number int) []uint32 { return s.bricks[number-1].masks }
