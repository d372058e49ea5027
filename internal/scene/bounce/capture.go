package bounce

import (
	"cmp"
	"math"
	"slices"

	"github.com/diorama-editor/diorama/geom"
)

const (
	// MaxCaptures bounds the pictures of surroundings that shiny things reflect.
	MaxCaptures = 24
	// Up to fewCaptures are twice as sharp.
	fewCaptures = 6
	// captureReach is how far a capture serves, and is stale after a change.
	captureReach = 160
)

// capture is a place from which the surroundings are pictured.
type capture struct {
	position vec
	// owner is the shiny thing that it stands in, and looks out of. A room's has none.
	owner     *instance
	stale     bool
	published *Capture
}

// updateCaptures does a step of the work on the captures, and reports whether there was any.
func (s *solver) updateCaptures() bool {
	if !s.capturesPlaced {
		s.placeCaptures()
		s.capturesPlaced = true
		return true
	}
	side := 128
	if len(s.captures) <= fewCaptures {
		side = 256
	}
	var next *capture
	for _, c := range s.captures {
		c.stale = c.stale || c.published == nil || int(c.published.Side) != side || !s.touched.IsEmpty() && distanceTo(s.touched, c.position) < captureReach
		if c.stale && (next == nil || c.position.sub(s.focus.vec()).length() < next.position.sub(s.focus.vec()).length()) {
			next = c
		}
	}
	if s.touched = geom.EmptyBox(); next != nil {
		s.show()
		next.published, next.stale = s.photograph(next, side), false
	}
	return next != nil
}

// placeCaptures puts one inside each shiny thing near the focus, and one in each further
// room that has anything shiny. It then gives each probe there the nearest that it sees.
func (s *solver) placeCaptures() {
	old := s.captures
	s.captures = nil
	for _, p := range s.probes {
		p.capture = 0
	}
	var wanting []*probe
	s.listing++
	for _, b := range s.bricks {
		for _, p := range b.probes {
			if p.live && p.listed != s.listing && (b.glossy || s.setting.glossyMovers) {
				p.listed, wanting = s.listing, append(wanting, p)
			}
		}
	}
	add := func(position vec, owner *instance) {
		same := func(c *capture) bool { return c.position == position && c.owner == owner }
		if i := slices.IndexFunc(old, same); i >= 0 {
			s.captures = append(s.captures, old[i])
		} else if !slices.ContainsFunc(s.captures, func(c *capture) bool { return c.position.sub(position).length() < cellVoxels }) {
			s.captures = append(s.captures, &capture{position: position, owner: owner})
		}
	}
	for _, in := range s.shinyThings() {
		if at := narrow(in.box(s.space).Center()); len(s.captures) < MaxCaptures/2 && !s.isBuried(at, in) {
			add(at, in)
		}
	}
	for _, p := range s.besideShine(wanting) {
		if len(s.captures) == MaxCaptures {
			break
		}
		if s.captureFor(p) == 0 {
			at := s.middleOfRoom(p.position)
			if !slices.ContainsFunc(s.captures, func(c *capture) bool {
				return c.position.sub(at).length() < 4*cellVoxels && s.sees(c.position, at, c.owner)
			}) {
				add(at, nil)
			}
		}
	}
	s.parallel(len(wanting), 64, func(_ *worker, i int) { wanting[i].capture = s.captureFor(wanting[i]) })
	// Those behind furniture borrow from their neighbours.
	for range 3 {
		for _, p := range wanting {
			for side := 0; p.capture == 0 && p.tracing != nil && side < len(p.neighbours); side++ {
				if other := p.neighbours[side]; other != nil {
					p.capture = other.capture
				}
			}
		}
	}
}

// shinyThings lists the glossy instances that are neither large nor flat, nearest first.
func (s *solver) shinyThings() (things []*instance) {
	s.tree.Overlapping(around(s.focus.vec(), 4*captureReach), 1, func(id uint32, box geom.Box, small bool) bool {
		size := narrow(box.Size())
		if in := s.instances[id]; !small && in.look.glossy && size.largest() < 8*cellVoxels && min(size.x, size.y, size.z) > size.largest()/6 {
			things = append(things, in)
		}
		return len(things) < 4096
	})
	slices.SortStableFunc(things, func(a, b *instance) int {
		return cmp.Compare(a.position.sub(s.focus.vec()).length(), b.position.sub(s.focus.vec()).length())
	})
	return things
}

// besideShine keeps the fine probes that may light something glossy, nearest first.
func (s *solver) besideShine(probes []*probe) (near []*probe) {
	for _, p := range probes {
		if p.tracing == nil || p.key.level > 1 || p.key.at.hash()%4 != 0 {
			continue
		}
		if s.setting.glossyMovers || !s.tree.Overlapping(around(p.position, p.key.cell()), 0, func(id uint32, box geom.Box, _ bool) bool {
			in := s.instances[id]
			return !in.look.glossy || !s.sees(p.position, narrow(nearestIn(box, p.position.wide())), in)
		}) {
			near = append(near, p)
		}
	}
	slices.SortStableFunc(near, func(a, b *probe) int {
		return cmp.Compare(a.position.sub(s.focus.vec()).length(), b.position.sub(s.focus.vec()).length())
	})
	return near
}

// captureFor returns the number, plus one, of the nearest capture that sees a probe.
func (s *solver) captureFor(p *probe) uint8 {
	var distances [MaxCaptures]float32
	for i, c := range s.captures {
		distances[i] = c.position.sub(p.position).length()
	}
	for range min(len(s.captures), 4) {
		nearest := slices.Index(distances[:], slices.Min(distances[:len(s.captures)]))
		if c := s.captures[nearest]; distances[nearest] > captureReach {
			break
		} else if s.sees(c.position, p.position, c.owner) {
			return uint8(nearest + 1)
		}
		distances[nearest] = far
	}
	return 0
}

// middleOfRoom moves a point away from the surfaces around it.
func (s *solver) middleOfRoom(p vec) vec {
	for i := range 6 {
		axis, reach := (i+1)%3, float32(12*cellVoxels)
		if axis == 1 {
			reach = 6 * cellVoxels
		}
		room := func(face int) float32 {
			if h := s.cast(p, faceDirections[face], reach, nearestFace, nil); h.instance != nil {
				return h.distance
			}
			return reach
		}
		if ahead, behind := room(2*axis), room(2*axis+1); i < 3 || max(ahead, behind) < reach {
			p = p.plus(faceDirections[2*axis], (ahead-behind)/2)
		}
	}
	return p
}

// photograph pictures all that lies around a capture, and fits a box to it.
func (s *solver) photograph(c *capture, side int) *Capture {
	picture, hits := newOctahedron(side), make([]vec, side*side)
	s.parallel(len(hits), 256, func(_ *worker, i int) {
		direction := picture.direction(i).unit()
		h := s.cast(c.position, direction, far, nearestFront, c.owner)
		if h.instance == nil {
			picture.texels[i].sky, hits[i] = 1, direction.scale(1e6)
			return
		}
		position, normal := c.position.plus(direction, h.distance), h.normal()
		albedo, glow := h.surface()
		light := s.directLight(position.plus(normal, lift), normal).add(s.shownAt(position, normal, c.position))
		picture.texels[i].light, hits[i] = glow.add(albedo.times(light)).within(maxLight), direction.scale(h.distance)
	})
	var depths [6][]float32
	for _, offset := range hits {
		if face := offset.face(); offset.unit().dot(faceDirections[face]) > 0.85 {
			depths[face] = append(depths[face], offset.dot(faceDirections[face]))
		}
	}
	out := &Capture{Position: c.position.array(), Side: int32(side), Pixels: picture.tile()}
	for face, all := range depths {
		// Most of what is nearer is furniture.
		if slices.Sort(all); len(all) > 0 {
			out.Box[face%2^1][face/2] = c.position.array()[face/2] + float32(math.Copysign(float64(all[len(all)*2/3]), 0.5-float64(face%2)))
		}
	}
	return out
}

// shownAt is the indirect light that a picture has at a spot.
func (s *solver) shownAt(position, normal, viewer vec) (sum vec) {
	found := s.table.find(position, normal, viewer, s.masksOf)
	if found.brick == 0 {
		return s.sky.bins[binOf(normal)]
	}
	total := float32(1e-20)
	for c, weight := range found.weights(normal) {
		if weight > 0 {
			sum, total = sum.plus(s.bricks[found.brick-1].probes[probeIndex(found.cell().add(corner(c)))].shown.facing(normal), weight), total+weight
		}
	}
	return sum.scale(1 / total)
}
