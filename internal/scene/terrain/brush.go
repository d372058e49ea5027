package terrain

import (
	"cmp"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/geom"
)

// Edit is the tiles that an edit changes, as they are afterwards.
type Edit map[Key]*Tile

func (e Edit) set(f *Field, sheet Sheet, x, z int, sample uint32) {
	key := Key{sheet, x >> tileBits, z >> tileBits}
	tile := e[key]
	if tile == nil {
		tile = new(*cmp.Or(f.tiles[key], &blank))
		e[key] = tile
	}
	tile[sampleIndex(x, z)] = sample
}

// Brush is a circle in the world, seen from above the terrain. Its effect is whole
// in the middle and fades to nothing at the rim. Its lengths are in metres of the world.
type Brush struct {
	Field  *Field
	Matrix geom.Affine // the terrain's
	Centre mgl64.Vec3  // in the terrain's space
	Radius float64
	// Core is the part of the radius, from 0 up to 1, in which the effect is whole.
	Core float64
}

// Touches reports whether any of the terrain is under the brush.
func (b *Brush) Touches() bool {
	beyond := func(axis int) float64 {
		return max(math.Abs(b.Centre[axis])-b.Field.Reach(), 0) * b.Matrix.Axis(axis).Len()
	}
	return math.Hypot(beyond(0), beyond(2)) < b.Radius
}

// dab changes each sample under the brush, given how strong the brush is there.
func (b *Brush) dab(sheet Sheet, change func(x, z int, sample uint32, strength float64) uint32) Edit {
	f, edit := b.Field, Edit{}
	// One cell along each axis, in radii.
	cellX, cellZ := f.spacing*b.Matrix.Axis(0).Len()/b.Radius, f.spacing*b.Matrix.Axis(2).Len()/b.Radius
	centreX, centreZ := b.Centre[0]/f.spacing, b.Centre[2]/f.spacing
	index := func(n float64) int { return int(mgl64.Clamp(n, -2*MaxHeights, 2*MaxHeights)) }
	// The nearest sample takes the whole effect, so that the middle rises by just what is asked.
	nearestX, nearestZ := index(math.Round(centreX)), index(math.Round(centreZ))
	reach := span{index(centreX - 1/cellX), index(centreZ - 1/cellZ), index(centreX + 1/cellX), index(centreZ + 1/cellZ)}
	samples := f.sampler(sheet)
	for x, z := range reach.grown(1).within(f.span()).all() {
		strength := 1.0
		if distance := math.Hypot((float64(x)-centreX)*cellX, (float64(z)-centreZ)*cellZ); distance > b.Core && (x != nearestX || z != nearestZ) {
			t := 1 - (distance-b.Core)/(1-b.Core)
			if strength = t * t * (3 - 2*t); !(t > 0) {
				continue
			}
		}
		old := samples.at(x, z)
		if sample := change(x, z, old, strength); sample != old {
			edit.set(f, sheet, x, z, sample)
		}
	}
	return edit
}

func (b *Brush) sculpt(height func(x, z int, height, strength float64) float64) Edit {
	return b.dab(Heights, func(x, z int, sample uint32, strength float64) uint32 {
		return heightSample(height(x, z, metres(sample), strength))
	})
}

// Raise lifts the middle by an amount, which may be negative.
func (b *Brush) Raise(amount float64) Edit {
	amount /= b.Matrix.Axis(1).Len()
	return b.sculpt(func(_, _ int, height, strength float64) float64 { return height + amount*strength })
}

// Flatten takes the ground a share, from 0 to 1, of the way to a height in the terrain's space.
func (b *Brush) Flatten(level, share float64) Edit {
	return b.sculpt(func(_, _ int, height, strength float64) float64 { return height + (level-height)*share*strength })
}

// Smooth takes each height a share, from 0 to 1, of the way to the mean of those round it. A wider brush looks further.
func (b *Brush) Smooth(share float64) Edit {
	heights := b.Field.sampler(Heights)
	far := int(mgl64.Clamp(b.Radius/b.Matrix.Axis(0).Len()/b.Field.spacing/4, 1, 64))
	offsets := [5]int{-far, -(far + 1) / 2, 0, (far + 1) / 2, far}
	return b.sculpt(func(x, z int, height, strength float64) float64 {
		sum := 0.0
		for _, dz := range offsets {
			for _, dx := range offsets {
				sum += metres(heights.at(x+dx, z+dz))
			}
		}
		return height + (sum/25-height)*share*strength
	})
}

// Roughen adds bumps and dips of up to an amount, which are a third of the radius wide and less.
func (b *Brush) Roughen(amount float64) Edit {
	amount /= b.Matrix.Axis(1).Len()
	width := max(b.Radius/b.Matrix.Axis(0).Len()/b.Field.spacing/3, 4)
	return b.sculpt(func(x, z int, height, strength float64) float64 {
		u, v := float64(x)/width, float64(z)/width
		return height + amount*strength*(4*noise(u, v)+2*noise(2*u+17, 2*v+31)+noise(4*u+53, 4*v+7))/7
	})
}

// scramble gives each point of a lattice a number of its own, from 0 up to 1.
func scramble(x, z int, salt uint64) float64 {
	n := uint64(x)*0x9e3779b97f4a7c15 ^ uint64(z)*0xbf58476d1ce4e5b9 ^ salt
	n = (n ^ n>>31) * 0x94d049bb133111eb
	return float64((n^n>>29)*0xd6e8feb86659fd93>>11) / (1 << 53)
}

// noise is smooth, from -1 to 1, and changes over about one unit.
func noise(u, v float64) float64 {
	x, z := int(math.Floor(u)), int(math.Floor(v))
	ease := func(t float64) float64 { return t * t * (3 - 2*t) }
	mix := func(a, b, t float64) float64 { return a + (b-a)*ease(t) }
	row := func(z int) float64 { return mix(scramble(x, z, 0), scramble(x+1, z, 0), u-float64(x)) }
	return 2*mix(row(z), row(z+1), v-float64(z)) - 1
}

// towards takes a byte a share of the way to a goal. It rounds up or down by chance,
// which is the same for the same sample, so that many faint dabs still add up.
func towards(from uint8, goal, share, chance float64) uint8 {
	return uint8(mgl64.Clamp(math.Floor(float64(from)+(goal-float64(from))*share+chance), 0, 255))
}

// Paint takes the ground a share, from 0 to 1, of the way to being all of one layer.
func (b *Brush) Paint(layer int, share float64) Edit {
	salt := math.Float64bits(share + b.Centre[0])
	return b.dab(Paint, func(x, z int, old uint32, strength float64) (sample uint32) {
		for other := 1; other < MaxLayers; other++ {
			shift, goal := 8*(other-1), 0.0
			if other == layer {
				goal = 255
			}
			sample |= uint32(towards(uint8(old>>shift), goal, share*strength, scramble(x, z, salt))) << shift
		}
		return sample
	})
}

// Plant takes a plant's density a share of the way to a density. Both are from 0 to 1.
func (b *Brush) Plant(index int, density, share float64) Edit {
	sheet, shift := plantSample(index)
	salt := math.Float64bits(share + b.Centre[0])
	return b.dab(sheet, func(x, z int, old uint32, strength float64) uint32 {
		return old&^(0xff<<shift) | uint32(towards(uint8(old>>shift), 255*density, share*strength, scramble(x, z, salt)))<<shift
	})
}
