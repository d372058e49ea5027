package terrain

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/geom"
)

// patch is a square of the ground as a mesh, with a vertex at every 1<<level samples.
type patch struct {
	x, z, cells, level int // x and z are its first sample
	// coarser says for the sides towards -X, +X, -Z and +Z that the neighbour there has
	// half the vertices. The patch then leaves out the same ones, so that there is no crack.
	coarser [4]bool
}

func (p patch) span() span { return span{p.x, p.z, p.x + p.cells<<p.level, p.z + p.cells<<p.level} }

// inputs is the samples that the patch's vertices and normals depend on.
func (p patch) inputs() span { return p.span().grown(1 << p.level) }

// model builds the patch, cut off at the terrain's edge. Its vertex colours are the layers' weights.
func (f *Field) model(p patch) *assets.Model {
	heights, paint, step := f.sampler(Heights), f.sampler(Paint), 1<<p.level
	side := p.cells + 1
	count := side * side
	s := assets.Surface{
		Material: assets.None, Indices: make([]uint32, 0, 6*p.cells*p.cells), Positions: make([]mgl32.Vec3, count), Normals: make([]mgl32.Vec3, count),
		Tangents: make([]mgl32.Vec4, count), UVs: [2][]mgl32.Vec2{make([]mgl32.Vec2, count)}, Colors: make([]mgl32.Vec4, count),
	}
	for v := range count {
		x, z := f.clamp(p.x+v%side*step), f.clamp(p.z+v/side*step)
		rise := func(dx, dz int) float32 {
			run := f.clamp(x+dx) - f.clamp(x-dx) + f.clamp(z+dz) - f.clamp(z-dz)
			return float32((metres(heights.at(x+dx, z+dz)) - metres(heights.at(x-dx, z-dz))) / (float64(run) * f.spacing))
		}
		at, alongX := mgl32.Vec2{float32(float64(x) * f.spacing), float32(float64(z) * f.spacing)}, rise(step, 0)
		s.Positions[v], s.UVs[0][v] = mgl32.Vec3{at[0], float32(metres(heights.at(x, z))), at[1]}, at
		s.Normals[v], s.Tangents[v] = mgl32.Vec3{-alongX, 1, -rise(0, step)}.Normalize(), mgl32.Vec3{1, alongX, 0}.Normalize().Vec4(1)
		for layer, weight := range weightsOf(paint.at(x, z)) {
			s.Colors[v][layer] = float32(weight)
		}
	}
	vertex := func(i, j int) uint32 {
		if i == 0 && p.coarser[0] || i == p.cells && p.coarser[1] {
			j &^= 1
		}
		if j == 0 && p.coarser[2] || j == p.cells && p.coarser[3] {
			i &^= 1
		}
		return uint32(j*side + i)
	}
	triangle := func(a, b, c uint32) {
		u, v := s.Positions[b].Sub(s.Positions[a]), s.Positions[c].Sub(s.Positions[a])
		if u != (mgl32.Vec3{}) && v != (mgl32.Vec3{}) && u != v {
			s.Indices = append(s.Indices, a, b, c)
		}
	}
	for i, j := range (span{0, 0, p.cells - 1, p.cells - 1}).all() {
		triangle(vertex(i, j), vertex(i, j+1), vertex(i+1, j+1))
		triangle(vertex(i, j), vertex(i+1, j+1), vertex(i+1, j))
	}
	return assets.NewModel("terrain", nil, s)
}

// weightsOf gives each layer's share of a sample of paint.
func weightsOf(sample uint32) (weights [MaxLayers]float64) {
	sum := 0.0
	for layer := 1; layer < MaxLayers; layer++ {
		weights[layer] = float64(uint8(sample >> (8 * (layer - 1))))
		sum += weights[layer]
	}
	weights[0] = max(255-sum, 0)
	for layer := range weights {
		weights[layer] /= max(sum, 255)
	}
	return weights
}

// bounds encloses some samples.
func (f *Field) bounds(s span) geom.Box {
	heights, low, high := f.sampler(Heights), int32(math.MaxInt32), int32(math.MinInt32)
	if s = s.within(f.span()); len(f.tiles) == 0 {
		low, high = 0, 0
	} else {
		for x, z := range s.all() {
			height := int32(heights.at(x, z))
			low, high = min(low, height), max(high, height)
		}
	}
	return geom.Box{
		Min: mgl64.Vec3{float64(s.x0) * f.spacing, metres(uint32(low)), float64(s.z0) * f.spacing},
		Max: mgl64.Vec3{float64(s.x1) * f.spacing, metres(uint32(high)), float64(s.z1) * f.spacing},
	}
}
