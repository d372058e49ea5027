// Package occlusion decides whether a box is hidden behind what a picture's
// depth already shows. It needs no GPU.
package occlusion

import (
	"math"
	"math/bits"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/render/internal/lighting"
)

// Tile is the side in pixels of the squares that a pyramid starts from.
const Tile = 8

// Tiles is the number of tiles that cover a length in pixels.
func Tiles(pixels int) int { return (pixels + Tile - 1) / Tile }

// Pyramid holds the farthest depth in each tile of a picture, in each square of
// four tiles, and so on. Depth is reversed: the farthest is the least.
type Pyramid struct {
	projection lighting.Projection
	// across and down are half the picture's size, in tiles.
	across, down float64
	levels       []level
}

type level struct {
	width, height int
	depths        []float32
}

// Build copies the farthest depth of each tile, row by row, of a picture of the
// given size in pixels.
func (p *Pyramid) Build(projection lighting.Projection, width, height int, tiles []float32) {
	p.projection, p.across, p.down = projection, float64(width)/(2*Tile), float64(height)/(2*Tile)
	w, h := Tiles(width), Tiles(height)
	if count := bits.Len(uint(max(w, h)-1)) + 1; count != len(p.levels) {
		p.levels = make([]level, count)
	}
	p.levels[0] = level{w, h, append(p.levels[0].depths[:0], tiles[:w*h]...)}
	for i := 1; i < len(p.levels); i++ {
		below := &p.levels[i-1]
		l := level{(below.width + 1) / 2, (below.height + 1) / 2, p.levels[i].depths[:0]}
		for y := range l.height {
			upper, lower := below.depths[2*y*below.width:], below.depths[min(2*y+1, below.height-1)*below.width:]
			for x := range l.width {
				left, right := 2*x, min(2*x+1, below.width-1)
				l.depths = append(l.depths, min(upper[left], upper[right], lower[left], lower[right]))
			}
		}
		p.levels[i] = l
	}
}

// area is a range of tiles, with both ends.
type area struct{ left, top, right, bottom int }

// Hides reports whether every sample that a box could cover holds something
// nearer. It is false when in doubt, and for a box outside the picture.
func (p *Pyramid) Hides(centre, half *mgl64.Vec3) bool {
	m := &p.projection
	x, y, z := centre[0]-m.Origin[0], centre[1]-m.Origin[1], centre[2]-m.Origin[2]
	spread := func(row *mgl64.Vec4) [8]float64 {
		middle, a, b, c := row[0]*x+row[1]*y+row[2]*z+row[3], row[0]*half[0], row[1]*half[1], row[2]*half[2]
		low, high := middle-c, middle+c
		return [8]float64{low - a - b, low + a - b, low - a + b, low + a + b, high - a - b, high + a - b, high - a + b, high + a + b}
	}
	xs, ys, zs, ws := spread(&m.X), spread(&m.Y), spread(&m.Z), spread(&m.W)
	left, top, right, bottom, nearest := math.Inf(1), math.Inf(1), math.Inf(-1), math.Inf(-1), 0.0
	for i, w := range ws {
		if !(zs[i] < w && w > 0) {
			return false // it reaches the near plane
		}
		w = 1 / w
		// Branches beat min and max, which have to mind NaN.
		u, v, depth := xs[i]*w, ys[i]*w, zs[i]*w
		if u < left {
			left = u
		}
		if u > right {
			right = u
		}
		if v < top {
			top = v
		}
		if v > bottom {
			bottom = v
		}
		if depth > nearest {
			nearest = depth
		}
	}
	if !(left < 1 && top < 1 && right > -1 && bottom > -1) {
		return false
	}
	// The margins are for the rounding of the GPU's numbers.
	const margin = 0.5 / Tile
	base := &p.levels[0]
	tile := func(clip, scale, pad float64, count int) int {
		return int(mgl64.Clamp((clip+1)*scale+pad, 0, float64(count-1)))
	}
	covered := area{
		tile(left, p.across, -margin, base.width), tile(top, p.down, -margin, base.height),
		tile(right, p.across, margin, base.width), tile(bottom, p.down, margin, base.height),
	}
	start := min(bits.Len(uint(max(covered.right-covered.left, covered.bottom-covered.top))), len(p.levels)-1)
	return p.allNearer(start, covered, float32(nearest*(1+2e-5)))
}

// allNearer looks closer only at the squares that a level leaves in doubt.
func (p *Pyramid) allNearer(index int, a area, depth float32) bool {
	l := &p.levels[index]
	for y := a.top >> index; y <= a.bottom>>index; y++ {
		for x := a.left >> index; x <= a.right>>index; x++ {
			if l.depths[y*l.width+x] > depth {
				continue
			}
			part := area{max(a.left, x<<index), max(a.top, y<<index), min(a.right, (x+1)<<index-1), min(a.bottom, (y+1)<<index-1)}
			if index == 0 || !p.allNearer(index-1, part, depth) {
				return false
			}
		}
	}
	return true
}
