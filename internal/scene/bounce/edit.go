package bounce

import (
	"maps"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/geom"
	"github.com/diorama-editor/diorama/internal/scene/pick/bvh"
)

var everywhere = around(vec{}, far)

// place gives an entity its instance, and returns the one that it had.
func (s *solver) place(c change) (old, now *instance) {
	if missing := int(c.entity) + 1 - len(s.slots); missing > 0 {
		s.slots = append(s.slots, make([]int32, missing)...)
	}
	if slot := s.slots[c.entity] - 1; slot >= 0 {
		old, s.instances[slot], s.slots[c.entity], s.vacant = s.instances[slot], nil, 0, append(s.vacant, slot)
		if s.growing != nil {
			s.growing.Set(uint32(slot), geom.EmptyBox())
		}
	}
	if c.placement == nil {
		return old, nil
	}
	if now = newInstance(c.placement, s.space); now == nil {
		return old, nil
	}
	if len(s.vacant) == 0 {
		s.vacant, s.instances = append(s.vacant, int32(len(s.instances))), append(s.instances, nil)
	}
	slot := s.vacant[len(s.vacant)-1]
	s.instances[slot], s.slots[c.entity], s.vacant = now, slot+1, s.vacant[:len(s.vacant)-1]
	if s.growing != nil {
		s.growing.Set(uint32(slot), now.box(s.space))
	}
	if now.look.emissive && len(s.emitters) < maxEmitters {
		if now.emitter = newEmitter(now, s.space); now.emitter != nil {
			s.emitters = append(s.emitters, now.emitter)
		}
	}
	return old, now
}

// index makes the instances ready for rays.
func (s *solver) index() {
	if s.growing == nil {
		builder := bvh.NewBuilder(len(s.instances))
		for slot, in := range s.instances {
			if in != nil {
				builder.Add(uint32(slot), in.box(s.space))
			}
		}
		s.growing = builder.BuildForRays()
	}
	s.tree, s.bounds = s.growing.Pack(), s.growing.Bounds()
	s.listEmitters()
}

// boxes is a few boxes that together hold any number.
type boxes []geom.Box

func (all *boxes) add(box geom.Box) {
	const most = 24
	if len(*all) < most {
		*all = append(*all, box)
		return
	}
	best, least := 0, 0.0
	for i, other := range *all {
		if growth := other.Union(box).Size().Len() - other.Size().Len(); i == 0 || growth < least {
			best, least = i, growth
		}
	}
	(*all)[best] = (*all)[best].Union(box)
}

func (all boxes) overlap(box geom.Box) bool { return slices.ContainsFunc(all, box.Overlaps) }

// shade reports whether any of the boxes, grown by a margin, lies in a direction from a point.
func (all boxes) shade(from, toward vec, margin float32) bool {
	return slices.ContainsFunc(all, func(box geom.Box) bool {
		_, ok := geom.Ray{Origin: from.wide(), Direction: toward.wide()}.IntersectBox(grown(box, float64(margin)))
		return ok
	})
}

// edit takes up changes, and marks what they may have made wrong.
func (s *solver) edit(changes []change, now setting) {
	// Light changes in relit, and that of emitters in reglowed.
	var moved, relit, reglowed boxes
	if len(changes) > len(s.instances)/8 {
		s.growing = nil
	}
	for _, c := range changes {
		old, now := s.place(c)
		for _, in := range []*instance{old, now} {
			if in != nil {
				if moved.add(in.box(s.space)); in.emitter != nil {
					reglowed.add(in.emitter.reach)
				}
			}
		}
	}
	if len(moved) > 0 {
		s.index()
		s.reshape(moved)
	}
	for _, e := range s.emitters {
		if moved.overlap(e.reach) {
			reglowed.add(e.reach)
		}
	}
	s.setLamps(now.lamps, moved, &relit)
	if now.sky != s.setting.sky {
		s.setSky(now.sky)
		reglowed.add(everywhere)
	}
	s.capturesPlaced = s.capturesPlaced && now.glossyMovers == s.setting.glossyMovers
	if s.setting = now; len(moved)+len(relit)+len(reglowed) == 0 {
		return
	}
	s.parallel(len(s.patches)-bins, 1024, func(_ *worker, i int) {
		p := &s.patches[bins+i]
		at := p.samples[0].position
		p.stale = p.stale || relit.overlap(around(at, p.size)) ||
			slices.ContainsFunc(s.lamps.suns, func(sun lamp) bool { return moved.shade(at, sun.axis.scale(-1), 1.5*p.size) })
	})
	s.parallel(len(s.traced), 128, func(_ *worker, i int) {
		p := s.traced[i]
		p.directStale = p.directStale || reglowed.overlap(around(p.position, 0)) ||
			slices.ContainsFunc(s.sky.spots, func(spot skySpot) bool { return moved.shade(p.position, spot.toward, p.key.cell()) })
		if p.quality == refined && slices.ContainsFunc(moved, func(box geom.Box) bool { return s.notices(p, box) }) {
			p.quality = rough
		}
	})
	for _, box := range slices.Concat(moved, relit, reglowed) {
		s.touched = s.touched.Union(box)
	}
	s.sweeps, s.edited, s.arranged = maxSweeps, true, false
}

// setLamps adds to relit the reach of the lamps that have come or gone, or whose shadows may have moved.
func (s *solver) setLamps(all []lamp, moved boxes, relit *boxes) {
	surplus := map[lamp]int{}
	for _, l := range s.lamps.all {
		surplus[l]--
	}
	for _, l := range all {
		surplus[l]++
	}
	for _, l := range slices.Concat(s.lamps.all, all) {
		switch box := l.box(s.space); {
		case l.reach == 0 && surplus[l] != 0:
			relit.add(everywhere)
		case l.reach > 0 && (surplus[l] != 0 || moved.overlap(box)):
			relit.add(box)
		}
	}
	s.lamps = newLamps(all, s.space)
}

func (s *solver) setSky(source skySource) {
	s.sky = newSky(source)
	copy(s.radiance, s.sky.bins[:])
	s.changed.add(0)
}

// reshape marks the bricks whose geometry lies partly in some boxes.
func (s *solver) reshape(changed boxes) {
	if len(changed) == 0 {
		return
	}
	maps.DeleteFunc(s.shaped, func(key brickKey, _ bool) bool { return changed.overlap(key.reach()) })
	for _, b := range s.bricks {
		b.stale = b.stale || slices.ContainsFunc(changed, func(box geom.Box) bool {
			return box.Overlaps(b.reach()) && narrow(box.Size()).largest() >= b.voxel()/2
		})
	}
}

// notices reports whether a box takes enough of a probe's view for its rays to be worth tracing again.
func (s *solver) notices(p *probe, box geom.Box) bool {
	distance := distanceTo(box, p.position)
	if distance > 8*narrow(box.Size()).largest() {
		return false
	}
	// Links are sparser than rays, so the box is made larger, but no way to a patch goes through a wall.
	wide := grown(box, float64(distance)/8+2)
	for octant := range 8 {
		for _, l := range p.octant(octant) {
			ray, limit := geom.Ray{Origin: p.position.wide(), Direction: l.weights().times(octantSigns(octant)).unit().wide()}, float32(far)
			if l.patch() >= bins {
				patch := &s.patches[l.patch()]
				limit = patch.samples[0].position.sub(p.position).length() + patch.size/2
			}
			if t, ok := ray.IntersectBox(wide); ok && float32(t) < limit && distance < limit && ray.Direction != (mgl64.Vec3{}) {
				return true
			}
		}
	}
	return distance < p.key.cell()
}
