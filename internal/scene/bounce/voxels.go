package bounce

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"
)

const (
	// gridSide spans a brick and one more cell all around, which is as far as its probes reach.
	gridSide = brickVoxels + 2*cellVoxels
	// reachSide spans the eight cells around one probe.
	reachSide = 2 * cellVoxels
)

// voxels is the geometry around one brick, as rows of bits along X.
type voxels struct {
	// solid marks every voxel that a triangle touches, so that seams thinner than one are closed.
	solid [gridSide * gridSide]uint64
	// fronts marks, for each axis direction, the voxels where a surface faces that way.
	fronts [6][gridSide * gridSide]uint64
	glossy bool
}

func (g *voxels) fill(s *scene, key brickKey) {
	*g = voxels{}
	size := float64(key.voxel())
	box := grown(key.box(), cellVoxels*size)
	s.facets(box, size/2, func(f *facet) bool {
		if g.glossy = g.glossy || f.material.glossy; f.material.opacity != transparent {
			for i := range f.corners {
				f.corners[i] = f.corners[i].Sub(box.Min).Mul(1 / size)
			}
			g.add(f)
		}
		return true
	})
}

func (g *voxels) add(f *facet) {
	layers := make([]*[gridSide * gridSide]uint64, 0, 7)
	if f.material.sealing {
		layers = append(layers, &g.solid)
	}
	for face, direction := range faceDirections {
		if along := f.normal.dot(direction); along > 0.3 || along < -0.3 && (f.material.twoSided || f.small) {
			layers = append(layers, &g.fronts[face])
		}
	}
	a, b, c := f.corners[0], f.corners[1], f.corners[2]
	var low, high [3]int
	thin := 0
	for i := range 3 {
		least, most := min(a[i], b[i], c[i]), max(a[i], b[i], c[i])
		if !(most >= 0 && least < gridSide) {
			return
		}
		if low[i], high[i] = int(max(least, 0)), int(min(most, gridSide-1)); most-least < 1 {
			thin++
		}
	}
	mark := func(low, high [3]int) {
		row := uint64(2)<<high[0] - 1<<low[0]
		for z := low[2]; z <= high[2]; z++ {
			for y := low[1]; y <= high[1]; y++ {
				for _, layer := range layers {
					layer[z*gridSide+y] |= row
				}
			}
		}
	}
	if f.small || thin >= 2 {
		mark(low, high)
		return
	}

	// Walk the columns along the axis that the triangle faces most.
	n := b.Sub(a).Cross(c.Sub(a))
	w := narrow(n.Normalize()).face() / 2
	if n[w] == 0 {
		return
	}
	u, v := (w+1)%3, (w+2)%3
	var edges [3]mgl64.Vec3 // each is positive in the columns that reach its inner side
	for i, from := range f.corners {
		along := f.corners[(i+1)%3].Sub(from).Mul(math.Copysign(1, n[w]))
		edges[i] = mgl64.Vec3{-along[v], along[u], along[v]*from[u] - along[u]*from[v] + max(-along[v], 0) + max(along[u], 0)}
	}
	slopeU, slopeV := -n[u]/n[w], -n[v]/n[w]
	depth, rise := a[w]-slopeU*a[u]-slopeV*a[v]+min(slopeU, 0)+min(slopeV, 0), math.Abs(slopeU)+math.Abs(slopeV)
	for j := low[v]; j <= high[v]; j++ {
		for i := low[u]; i <= high[u]; i++ {
			x, y := float64(i), float64(j)
			if edges[0][0]*x+edges[0][1]*y+edges[0][2] < 0 || edges[1][0]*x+edges[1][1]*y+edges[1][2] < 0 || edges[2][0]*x+edges[2][1]*y+edges[2][2] < 0 {
				continue
			}
			near := depth + slopeU*x + slopeV*y
			var from, to [3]int
			from[u], to[u], from[v], to[v] = i, i, j, j
			if from[w], to[w] = max(int(math.Floor(near)), low[w]), min(int(math.Floor(near+rise)), high[w]); from[w] <= to[w] {
				mark(from, to)
			}
		}
	}
}

// region is a set of the voxels around one probe, as rows of bits along X.
type region [reachSide * reachSide]uint16

func (r *region) has(p point) bool { return r[p.z*reachSide+p.y]>>p.x&1 != 0 }

// cut takes a probe's part of a layer, and reports whether any of it is set.
func (r *region) cut(layer *[gridSide * gridSide]uint64, probe point) bool {
	var all uint16
	first := probe.up(cellBits)
	for z := range int32(reachSide) {
		for y, row := range layer[(first.z+z)*gridSide+first.y:][:reachSide] {
			bits := uint16(row >> (first.x & 63))
			r[int(z)*reachSide+y], all = bits, all|bits
		}
	}
	return all != 0
}

// beside is row i of the set of voxels whose neighbour in an axis direction is in r.
func (r *region) beside(face, i int) uint16 {
	switch y := i % reachSide; {
	case face == 0:
		return r[i] >> 1
	case face == 1:
		return r[i] << 1
	case face == 2 && y < reachSide-1:
		return r[i+1]
	case face == 3 && y > 0:
		return r[i-1]
	case face == 4 && i+reachSide < len(r):
		return r[i+reachSide]
	case face == 5 && i >= reachSide:
		return r[i-reachSide]
	}
	return 0
}

// flood sets r to the voxels that are connected to a seed without crossing a solid one.
func (r *region) flood(seed point, solid *region) {
	*r = region{}
	r[seed.z*reachSide+seed.y] = 1 << seed.x
	grow := func(i int, from uint16) bool {
		free := ^solid[i]
		row := (r[i] | from) & free
		for last := uint16(0); row != last; {
			last, row = row, (row|row<<1|row>>1|((row+free)^free))&free
		}
		old := r[i]
		r[i] = row
		return row != old
	}
	for grew := true; grew; {
		grew = false
		for i := range r {
			grew = grow(i, r.beside(3, i)|r.beside(5, i)) || grew
		}
		for i := len(r) - 1; i >= 0; i-- {
			grew = grow(i, r.beside(2, i)|r.beside(4, i)) || grew
		}
	}
}

// depth counts the voxels of a region that follow one in a direction. open is set if they reach the region's edge.
func (r *region) depth(from, step point) (count int, open bool) {
	for p := from.add(step); uint32(p.x|p.y|p.z) < reachSide; p = p.add(step) {
		if !r.has(p) {
			return count, false
		}
		count++
	}
	return count, true
}

// towardsWalls moves a probe up to the floor, ceiling or walls that it serves, but not into their bumps.
// Light that grazes a surface is quite different a little way above it.
func (r *region) towardsWalls(probe point) point {
	const across = 5
	for _, axis := range [3]int{1, 0, 2} {
		u, v := faceDirections[(axis+1)%3*2], faceDirections[(axis+2)%3*2]
		var moves []point
		for _, direction := range faceDirections[2*axis:][:2] {
			own, open := r.depth(probe, direction.floor())
			if open {
				continue
			}
			depths, tried := make([]int, 0, across*across), 0
			for i := range across * across {
				from := probe.vec().times(direction.abs()).plus(u, float32(2+i%across*3)).plus(v, float32(2+i/across*3)).floor()
				if r.has(from) {
					tried++
					if depth, open := r.depth(from, direction.floor()); !open {
						depths = append(depths, depth)
					}
				}
			}
			if slices.Sort(depths); 10*len(depths) > 7*tried {
				moves = append(moves, direction.scale(float32(min(own, depths[len(depths)/4]))).floor())
			}
		}
		if len(moves) == 1 {
			probe = probe.add(moves[0])
		}
	}
	return probe
}

// site is where a probe stands.
type site struct {
	position vec
	moved    vec  // towards its walls
	live     bool // it is not inside anything
	serves   bool // it is connected to the front of a surface
}

var middle = point{cellVoxels, cellVoxels, cellVoxels}

// detours are the places that a probe may move to when its own is solid, nearest first.
var detours = func() (places []point) {
	for i := range int32(7 * 7 * 7) {
		places = append(places, middle.add(point{i%7 - 3, i/7%7 - 3, i/49 - 3}))
	}
	slices.SortStableFunc(places, func(a, b point) int {
		da, db := a.vec().sub(middle.vec()), b.vec().sub(middle.vec())
		return int(da.dot(da) - db.dot(db))
	})
	return places
}()

// survey places one of a brick's probes, and finds the voxels that may take its light.
// Since it looks all around the probe, and not at one cell, the light has no seams between cells.
func (g *voxels) survey(s *scene, key brickKey, probe point, reach *region) (at site) {
	centreOf := func(voxel point) vec {
		return key.at.up(brickBits).add(probe.up(cellBits)).add(voxel).vec().add(splat(0.5 - cellVoxels)).scale(key.voxel())
	}
	var solid, before region
	var fronts [6]region
	hasSolid, hasFront := solid.cut(&g.solid, probe), false
	for face := range fronts {
		if fronts[face].cut(&g.fronts[face], probe) {
			hasFront = true
			for i := range before {
				before[i] |= fronts[face].beside(face^1, i) &^ solid[i]
			}
		}
	}
	seed := middle
	if at.position = centreOf(seed); solid.has(seed) {
		found := slices.IndexFunc(detours, before.has)
		if found < 0 {
			return at
		}
		seed = detours[found]
		at.position = centreOf(seed)
	}
	if hasFront && s.isBuried(at.position, nil) {
		return at
	}
	if at.live = true; !hasSolid {
		for i := range reach {
			reach[i] = math.MaxUint16
		}
		at.serves = hasFront
		return at
	}
	var free region
	free.flood(seed, &solid)
	at.moved = centreOf(free.towardsWalls(seed)).sub(at.position)
	at.position = at.position.add(at.moved)
	// A solid voxel belongs with the space that its surface faces, unless it has two sides.
	for i := range reach {
		var facing, twoSided uint16
		for face := range fronts {
			if row := fronts[face][i]; row != 0 {
				facing, twoSided = facing|row&free.beside(face, i), twoSided|row&fronts[face^1][i]
			}
		}
		reach[i], at.serves = free[i]|facing&solid[i]&^twoSided, at.serves || facing != 0
	}
	return at
}
