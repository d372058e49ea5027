package terrain

import (
	"iter"
	"maps"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/geom"
)

// unitsPerMetre is the precision of heights.
const unitsPerMetre = 10000

func metres(sample uint32) float64 { return float64(int32(sample)) / unitsPerMetre }

func heightSample(metres float64) uint32 {
	return uint32(int32(math.Round(mgl64.Clamp(metres, -MaxHeight, MaxHeight) * unitsPerMetre)))
}

// Field is a terrain's samples as they are now, in its entity's space.
type Field struct {
	grid
	tiles map[Key]*Tile // without the blank ones
	files tileFiles
}

// FieldOf returns e's field as of the last [engine.World.Generate], or nil.
func FieldOf(w *engine.World, e ecs.Entity) *Field {
	if store := ecs.StoreOf[*Field](w.ECS); store != nil && store.Has(e) {
		return *store.Get(e)
	}
	return nil
}

// Heights is the number of samples along a side.
func (f *Field) Heights() int { return 2*f.half + 1 }

// Tiles returns those that are not blank.
func (f *Field) Tiles() Edit { return maps.Clone(f.tiles) }

// IsPainted reports whether any layer or plant has been painted.
func (f *Field) IsPainted() bool {
	for key := range f.tiles {
		if key.Sheet != Heights {
			return true
		}
	}
	return false
}

// span is the samples from one corner to another, both included.
type span struct{ x0, z0, x1, z1 int }

func (s span) isEmpty() bool { return s.x0 > s.x1 || s.z0 > s.z1 }

func (s span) grown(by int) span { return span{s.x0 - by, s.z0 - by, s.x1 + by, s.z1 + by} }

func (s span) within(o span) span {
	return span{max(s.x0, o.x0), max(s.z0, o.z0), min(s.x1, o.x1), min(s.z1, o.z1)}
}

// coarse is the span of the squares, of 1<<bits samples a side, that s touches.
func (s span) coarse(bits int) span {
	return span{s.x0 >> bits, s.z0 >> bits, s.x1 >> bits, s.z1 >> bits}
}

func (s span) all() iter.Seq2[int, int] {
	return func(yield func(x, z int) bool) {
		for z := s.z0; z <= s.z1; z++ {
			for x := s.x0; x <= s.x1; x++ {
				if !yield(x, z) {
					return
				}
			}
		}
	}
}

func (g grid) span() span { return span{-g.half, -g.half, g.half, g.half} }

func (g grid) clamp(i int) int { return min(max(i, -g.half), g.half) }

// sampler reads one sheet, and is quick for neighbouring samples.
type sampler struct {
	grid
	tiles map[Key]*Tile
	key   Key
	tile  *Tile
}

func (f *Field) sampler(sheet Sheet) *sampler {
	return &sampler{grid: f.grid, tiles: f.tiles, key: Key{Sheet: sheet}}
}

// at gives the nearest sample for a place beyond the edge.
func (s *sampler) at(x, z int) uint32 {
	x, z = s.clamp(x), s.clamp(z)
	if s.tile == nil || x>>tileBits != s.key.X || z>>tileBits != s.key.Z {
		s.key.X, s.key.Z = x>>tileBits, z>>tileBits
		if s.tile = s.tiles[s.key]; s.tile == nil {
			s.tile = &blank
		}
	}
	return s.tile[sampleIndex(x, z)]
}

func sampleIndex(x, z int) int { return z&(tileSide-1)<<tileBits | x&(tileSide-1) }

// ground returns the height and the normal of the triangle under a point.
func (s *sampler) ground(x, z float64) (height float64, normal mgl64.Vec3) {
	limit := float64(s.half)
	x, z = mgl64.Clamp(x/s.spacing, -limit, limit), mgl64.Clamp(z/s.spacing, -limit, limit)
	i, j := min(int(math.Floor(x)), s.half-1), min(int(math.Floor(z)), s.half-1)
	x, z = x-float64(i), z-float64(j)
	near, far := metres(s.at(i, j)), metres(s.at(i+1, j+1))
	var alongX, alongZ float64
	if x > z { // cells are split from their least corner to their greatest
		alongX = metres(s.at(i+1, j)) - near
		alongZ = far - near - alongX
	} else {
		alongZ = metres(s.at(i, j+1)) - near
		alongX = far - near - alongZ
	}
	return near + alongX*x + alongZ*z, mgl64.Vec3{-alongX, s.spacing, -alongZ}.Normalize()
}

// HeightAt returns the height of the ground at a point, or at the nearest one on it.
func (f *Field) HeightAt(x, z float64) float64 {
	height, _ := f.sampler(Heights).ground(x, z)
	return height
}

// Reach is the distance from the middle to each edge.
func (g grid) Reach() float64 { return float64(g.half) * g.spacing }

// Cast returns where a ray first comes down on the ground.
func (f *Field) Cast(ray geom.Ray) (mgl64.Vec3, bool) {
	reach, heights := f.Reach(), f.sampler(Heights)
	box := geom.Box{Min: mgl64.Vec3{-reach, -MaxHeight - 1, -reach}, Max: mgl64.Vec3{reach, MaxHeight + 1, reach}}
	ray.Direction = geom.Unit(ray.Direction)
	above := func(t float64) float64 {
		p := ray.At(t)
		height, _ := heights.ground(p[0], p[2])
		return p[1] - height
	}
	from, ok := 0.0, box.Contains(ray.Origin)
	if !ok {
		from, ok = ray.IntersectBox(box)
	}
	gap := above(from)
	for level := math.Hypot(ray.Direction[0], ray.Direction[2]); ok; {
		// Half a cell at a time, and more where that is far less than a pixel.
		to := from + min(max(f.spacing/2, from/2000)/level, max(math.Abs(gap), f.spacing))
		next := above(to)
		if gap > 0 && next <= 0 {
			for range 40 {
				if middle := (from + to) / 2; above(middle) > 0 {
					from = middle
				} else {
					to = middle
				}
			}
			p := ray.At(to)
			return p, max(math.Abs(p[0]), math.Abs(p[2])) <= reach
		}
		from, gap, ok = to, next, box.Contains(ray.At(to))
	}
	return mgl64.Vec3{}, false
}

// excerpt returns a field with only the tiles of some samples, which later edits leave alone.
func (f *Field) excerpt(s span) *Field {
	part := &Field{grid: f.grid}
	for x, z := range s.coarse(tileBits).all() {
		for _, sheet := range [...]Sheet{Heights, Paint} {
			if tile := f.tiles[Key{sheet, x, z}]; tile != nil {
				if part.tiles == nil {
					part.tiles = map[Key]*Tile{}
				}
				part.tiles[Key{sheet, x, z}] = tile
			}
		}
	}
	return part
}
