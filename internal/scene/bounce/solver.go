package bounce

import (
	"cmp"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/geom"
	"github.com/diorama-editor/diorama/internal/scene/pick/bvh"
)

const (
	// roughSweeps are enough to aim rays by, and maxSweeps for light to die away between white walls.
	roughSweeps, maxSweeps = 8, 100
	// refocusAfter is how far the eye moves before the bricks follow it.
	refocusAfter = 2 * brickVoxels
	// maxFromOrigin is as far as single precision stays good to a small part of a voxel.
	maxFromOrigin = 1 << 15
)

// solver brings a world's light to rest, one short step at a time. The same inventory and
// steps give the same light, whatever the number of processors.
type solver struct {
	*pool
	scene
	growing *bvh.Tree // what the scene's tree is packed from
	slots   []int32   // each entity's place among the instances, plus one
	vacant  []int32
	bounds  geom.Box

	setting     setting
	lamps       lamps
	sky         sky
	emitters    []*emitter
	emitterTree *bvh.Packed

	focus    point
	top      int
	complete bool
	shaped   map[brickKey]bool
	bricks   []*brick
	brickAt  map[brickKey]*brick
	table    table

	probeByKey     map[brickKey]*probe
	probes, traced []*probe
	listing        int

	patches     []patch
	radiance    []vec // of each patch
	patchesKept int
	// changed holds the regions whose radiance was set since the last sweep.
	changed regions
	// isShown is set while what the probes show is up to date.
	isShown bool

	captures []*capture
	// touched encloses the changes that the captures have not been told of.
	touched geom.Box

	// The work that is left, in the order in which step does it.
	arranged, capturesPlaced bool
	toTrace, toRefine        []*probe
	sweeps                   int
	edited                   bool

	batch []traced
	// traces counts the probes that have been traced.
	traces int
}

func newSolver(pool *pool, v *inventory, eye mgl64.Vec3) *solver {
	s := &solver{
		pool: pool, scene: scene{space: spaceFor(v.bounds(), eye)}, slots: make([]int32, len(v.placements)), touched: geom.EmptyBox(),
		shaped: map[brickKey]bool{}, probeByKey: map[brickKey]*probe{}, patches: make([]patch, bins), radiance: make([]vec, bins),
	}
	// An order that does not depend on how the world came to be decides between surfaces that coincide.
	type hashed struct {
		hash   uint64
		entity uint32
	}
	var order []hashed
	for entity, p := range v.placements {
		if p != nil {
			order = append(order, hashed{p.hash(), uint32(entity)})
		}
	}
	slices.SortFunc(order, func(a, b hashed) int { return cmp.Compare(a.hash, b.hash) })
	for _, one := range order {
		s.place(change{one.entity, v.placements[one.entity]})
	}
	s.index()
	s.setSky(v.sky)
	s.setting, s.lamps, s.focus = v.setting, newLamps(v.lamps, s.space), s.focusFor(s.bounds, eye)
	return s
}

// suits reports whether the solver's space can go on serving a viewer.
func (s *solver) suits(eye mgl64.Vec3) bool {
	return s.bounds.IsEmpty() || voxelFor(s.worldBox(s.bounds)) == s.voxel && nearestIn(s.bounds, s.point(eye)).Len() < maxFromOrigin
}

// follow moves the detail after an eye that has gone some way.
func (s *solver) follow(eye mgl64.Vec3) {
	if focus := s.focusFor(s.bounds, eye); focus.vec().sub(s.focus.vec()).length() >= refocusAfter {
		s.focus, s.arranged = focus, false
	}
}

// step does a little of the work, and reports false when there is none left.
func (s *solver) step() bool {
	switch {
	case s.stopped():
		return false
	case !s.arranged:
		s.top, s.arranged = topLevel(s.bounds), true
		s.chooseGround()
		s.arrange()
		s.enqueue()
	case len(s.toTrace) > 0:
		if s.toTrace = s.traceSome(s.toTrace, rough); len(s.toTrace) == 0 {
			s.sweeps = max(s.sweeps, roughSweeps)
			s.enqueue()
		}
	case s.sweeps > 0:
		if s.sweeps--; !s.sweep() {
			s.sweeps = 0
		}
	case len(s.toRefine) > 0:
		if s.toRefine = s.traceSome(s.toRefine, refined); len(s.toRefine) == 0 {
			s.sweeps = maxSweeps
		}
	case s.updateCaptures():
	case s.edited:
		s.edited = false
		s.doubtAim()
		s.enqueue()
	default:
		return false
	}
	return true
}

// isRough reports whether some probes have no light yet, or light is still spreading.
func (s *solver) isRough() bool { return !s.arranged || len(s.toTrace) > 0 || s.sweeps > 0 }

// enqueue lists the probes that need rays, nearest first. Coarse ones count as nearer, since finer ones inherit from them.
func (s *solver) enqueue() {
	type ranked struct {
		*probe
		distance float32
	}
	var waiting []ranked
	for _, p := range s.traced {
		if p.quality != refined {
			waiting = append(waiting, ranked{p, p.position.sub(s.focus.vec()).length() - 4*p.key.cell()})
		}
	}
	slices.SortFunc(waiting, func(a, b ranked) int {
		if a.distance != b.distance {
			return cmp.Compare(a.distance, b.distance)
		}
		return a.key.compare(b.key)
	})
	s.toTrace, s.toRefine = nil, nil
	for _, p := range waiting {
		if p.quality == untraced {
			s.toTrace = append(s.toTrace, p.probe)
		} else {
			s.toRefine = append(s.toRefine, p.probe)
		}
	}
}

// doubtAim has those probes traced again whose light now comes from elsewhere than their rays were aimed.
func (s *solver) doubtAim() {
	for _, p := range s.traced {
		var moved, all float32
		for face, light := range p.light {
			moved, all = moved+abs(light.sum()-p.guided[face]), all+light.sum()
		}
		if moved > 0.35*all+100*settledLight {
			p.quality = min(p.quality, rough)
		}
	}
}

// chooseGround gives all their triangles to the pieces of terrain near the focus, and to no others.
func (s *solver) chooseGround() {
	var swapped []geom.Box
	for _, in := range s.instances {
		if in == nil || !in.look.ground {
			continue
		}
		box := in.box(s.space)
		if near := distanceTo(box, s.focus.vec()) < 2*narrow(box.Size()).largest(); near == (in.mesh == in.look.mesh) {
			if in.mesh, swapped = in.look.mesh, append(swapped, box); near {
				in.mesh = &mesh{model: in.look.model}
			}
		}
	}
	s.reshape(swapped)
}
