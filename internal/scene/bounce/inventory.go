package bounce

import (
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/zeebo/xxh3"

	"github.com/diorama-editor/diorama/geom"
)

// setting is all that light depends on but for the placements. It is replaced whole.
type setting struct {
	lamps []lamp
	sky   skySource
	// glossyMovers is set when something shiny could turn up anywhere.
	glossyMovers bool
}

// change gives an entity's placement, or nil when it has none.
type change struct {
	entity uint32
	*placement
}

// inventory is a copy of all that a world's light depends on.
type inventory struct {
	setting
	placements []*placement // by entity index
	// sum is of the placements' hashes, so their order does not matter.
	sum uint64
}

func (v *inventory) apply(changes []change, pool *pool) {
	pool.parallel(len(changes), 16, func(_ *worker, i int) {
		if p := changes[i].placement; p != nil {
			p.look.prepare()
		}
	})
	if pool.stopped() {
		return
	}
	for _, c := range changes {
		if missing := int(c.entity) + 1 - len(v.placements); missing > 0 {
			v.placements = append(v.placements, make([]*placement, missing)...)
		}
		if old := v.placements[c.entity]; old != nil {
			v.sum -= old.hash()
		}
		if v.placements[c.entity] = c.placement; c.placement != nil {
			v.sum += c.hash()
		}
	}
}

// hash is the same for worlds that are lit the same.
func (v *inventory) hash() uint64 {
	sky, image := v.sky, ""
	if sky.image != nil {
		if image, sky.image = sky.image.Hash, nil; image == "" {
			image = fmt.Sprint(xxh3.Hash(v.sky.image.Pix), xxh3.Hash(bytesOf(v.sky.image.HDR)))
		}
	}
	return xxh3.HashString(fmt.Sprint(v.sum, v.lamps, sky, image, v.glossyMovers))
}

func (v *inventory) bounds() geom.Box {
	all := geom.EmptyBox()
	for _, p := range v.placements {
		if p != nil {
			if box := p.bounds(); box.Min.Len()+box.Max.Len() < 1e15 {
				all = all.Union(box)
			}
		}
	}
	return all
}

// voxelFor is a sixteenth of a metre, which puts probes half a metre apart, and less for a small world.
func voxelFor(bounds geom.Box) float64 {
	voxel := 1.0 / 16
	for !bounds.IsEmpty() && voxel > 1.0/1024 && float64(narrow(bounds.Size()).largest()) < 80*voxel {
		voxel /= 2
	}
	return voxel
}

// spaceFor chooses coordinates that are precise around the part of a world that is nearest to an eye.
func spaceFor(bounds geom.Box, eye mgl64.Vec3) space {
	s := space{voxel: voxelFor(bounds)}
	if !bounds.IsEmpty() {
		eye = nearestIn(bounds, eye)
	}
	// The offset keeps probes and voxel faces off the round numbers where people put walls.
	step := s.voxel * (brickVoxels << (levels - 1))
	for axis, offset := range [3]float64{4.5, 3.5, 4.5} {
		s.origin[axis] = math.Round(eye[axis]/step)*step + offset*s.voxel
	}
	return s
}

// focusFor is the point around which detail is finest. It takes bounds in the space.
func (s space) focusFor(bounds geom.Box, eye mgl64.Vec3) point {
	if bounds.IsEmpty() {
		return point{}
	}
	return narrow(nearestIn(bounds, s.point(eye))).add(splat(brickVoxels / 2)).floor().down(brickBits).up(brickBits)
}

func (s space) box(world geom.Box) geom.Box {
	if world.IsEmpty() {
		return world
	}
	return geom.Box{Min: s.point(world.Min), Max: s.point(world.Max)}
}

func (s space) worldBox(box geom.Box) geom.Box {
	if box.IsEmpty() {
		return box
	}
	return geom.Box{Min: box.Min.Mul(s.voxel).Add(s.origin), Max: box.Max.Mul(s.voxel).Add(s.origin)}
}
