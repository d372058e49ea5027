package bounce

import "math"

const (
	levels    = 9
	tableSide = 32
	tableSize = tableSide * tableSide * tableSide
	// tableReach is how many bricks of each level can be found on each side of the centre.
	tableReach = tableSide/2 - 1
	levelBits  = 4
	// TableWords is how many [Field.Table] returns.
	TableWords = levels * tableSize

	// surfaceBias is how many voxels from a surface its light is looked up, which clears the solid ones.
	surfaceBias = 1.5
	// lookups is how often a point that no probe reaches is moved towards the viewer.
	lookups = 4
	// From coarseLevel up, a place that no probe reaches takes light from all, since it may be a whole street.
	coarseLevel = 2
)

// table finds the finest brick at a point. For each level it has a window of entries
// around the centre, which wraps. An entry is a brick's number above its level, and zero where there is none.
// This file and probes.glsl look light up in the same way.
type table struct {
	entries []uint32
	centre  vec
}

func tableIndex(level int, brick point) int {
	return level*tableSize + int(brick.z&31<<10|brick.y&31<<5|brick.x&31)
}

// fill takes bricks in the order of [brickKey.compare]. It leaves out those whose number is zero.
func (t *table) fill(centre point, top, count int, brickAt func(i int) (key brickKey, number uint32)) {
	if t.centre = centre.vec(); t.entries == nil {
		t.entries = make([]uint32, TableWords)
	}
	clear(t.entries[top*tableSize:])
	next := 0
	for level := top; level >= 0; level-- {
		low := centre.down(brickBits + level).add(point{-tableReach, -tableReach, -tableReach})
		for i := int32(0); i < tableSize && level < top; i++ {
			at := low.add(point{i & 31, i >> 5 & 31, i >> 10})
			t.entries[tableIndex(level, at)] = t.entries[tableIndex(level+1, at.down(1))]
		}
		for ; next < count; next++ {
			key, number := brickAt(next)
			if key.level != level {
				break
			}
			if number != 0 && uint32((key.at.x-low.x)|(key.at.y-low.y)|(key.at.z-low.z)) < tableSide {
				t.entries[tableIndex(level, key.at)] = number<<levelBits | uint32(level)
			}
		}
	}
}

func (t *table) entry(p vec) uint32 {
	// The exponent of the distance says which window is the first to hold the point.
	away := p.sub(t.centre).abs()
	level := max(int(max(math.Float32bits(away.x*(1.0/(tableReach*brickVoxels))), math.Float32bits(away.y*(1.0/(tableReach*brickVoxels))),
		math.Float32bits(away.z*(1.0/(tableReach*brickVoxels))))>>23)-126, 0)
	if level >= levels {
		return 0
	}
	return t.entries[tableIndex(level, p.floor().down(brickBits+level))]
}

// place is where the light of a surface is looked up.
type place struct {
	at    vec
	brick int // its number, or zero outside all bricks
	level int
	mask  uint8
}

// find takes a point of a surface, its normal, and a point that sees it.
func (t *table) find(p, normal, viewer vec, masksOf func(brick int) []uint32) (found place) {
	entry := t.entry(p)
	if entry == 0 {
		return found
	}
	voxel := float32(int(1) << (entry % (1 << levelBits)))
	// A coarse voxel's bias could take a walker's chin under the ground, so it is tried second.
	if found = t.placeAt(p.plus(normal, surfaceBias*min(voxel, 2)), masksOf); found.mask != 0 {
		return found
	}
	toViewer := viewer.sub(p)
	p = p.plus(normal, surfaceBias*voxel)
	for try := 1; try < lookups && found.mask == 0 && found.brick != 0; try++ {
		found = t.placeAt(p.plus(toViewer, min(float32(try*try)*voxel/(toViewer.length()+1e-6), 1)), masksOf)
	}
	if found.mask == 0 && found.level >= coarseLevel {
		found.mask = math.MaxUint8
	}
	return found
}

func (t *table) placeAt(p vec, masksOf func(brick int) []uint32) place {
	entry := t.entry(p)
	found := place{at: p, brick: int(entry >> levelBits), level: int(entry % (1 << levelBits))}
	if entry != 0 {
		found.mask = maskAt(masksOf(found.brick), p.floor().down(found.level))
	}
	return found
}

// cell is the place's among those of its brick.
func (p *place) cell() point {
	cell := p.at.floor().down(p.level + cellBits)
	return point{cell.x & 3, cell.y & 3, cell.z & 3}
}

// weights are those of the cell's corners for a surface, and do not add up to one.
func (p *place) weights(normal vec) (weights [8]float32) {
	scaled := p.at.scale(1 / float32(int(cellVoxels)<<p.level))
	f := splat(0.001).plus(scaled.sub(scaled.floor().vec()), 0.998)
	for c := range weights {
		if p.mask>>c&1 != 0 {
			offset := corner(c).vec().sub(f)
			near := splat(1).sub(offset.abs())
			// A probe behind the surface sees another side of things.
			weights[c] = near.x * near.y * near.z * (0.002 + within(1+3*offset.dot(normal), 1))
		}
	}
	return weights
}
