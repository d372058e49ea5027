package batch

import (
	"cmp"
	"math"
	"slices"
	"sort"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/assets"
)

// alphaOf says in which order a surface is drawn. Glass and water go with what is
// blended, and what is marked as blended but is solid all over goes with the opaque.
func alphaOf(m *assets.Material, s *assets.Surface) assets.AlphaMode {
	switch img := m.ColorMap.Image; {
	case m.Transmits() > 0:
		return assets.AlphaBlend
	case m.Alpha == assets.AlphaBlend && m.Color[3] >= 1 && s.Colors == nil && (img == nil || img.Opaque):
		return assets.AlphaOpaque
	}
	return m.Alpha
}

// Faded reports whether each instance has an alpha of its own, below 1.
func (b *Batch) Faded() bool { return b.paintsInstances() && b.material.Color.A < 255 }

func (d *Draw) transmits() bool { return d.Batch.Materials[d.Part.Material].Transmits() > 0 }

// LayerGlass orders Blended for surfaces that show a copy of the picture behind them. It
// appends to starts the draws before which to make that copy: once, and up to most times
// in all where glass lies in front of something else that is see-through.
// toClip takes a place in the world to x, y and w.
func (l *List) LayerGlass(starts []int, most int, eye mgl64.Vec3, toClip [3]mgl64.Vec4) []int {
	if !slices.ContainsFunc(l.Blended, func(d Draw) bool { return d.transmits() }) {
		return starts
	}
	for i := range l.Blended {
		switch d := &l.Blended[i]; {
		case d.Level == Speck || !d.transmits():
		case d.Batch.Materials[d.Part.Material].Extensions.Water:
			// A lake's centre says nothing of what is above it, and it hides nothing that is drawn later.
			d.Distance += 1e6
		default:
			// Glass hides what is drawn after it, so a bottle has to follow all that is inside.
			bounds := l.boxOf(d)
			d.Distance = float32(bounds.centre.Sub(eye).Len() - bounds.half.Len())
		}
	}
	slices.SortStableFunc(l.Blended, func(a, b Draw) int { return cmp.Compare(b.Distance, a.Distance) })

	// From the front, so that the nearest layers get the copies.
	var glass tiles
	first, farthest := len(starts), -1
	for i := len(l.Blended) - 1; i >= 0; i-- {
		d := &l.Blended[i]
		var covered tiles
		if d.Level != Speck && len(starts)-first < most-1 {
			covered = tilesOf(l.boxOf(d), &toClip)
		}
		if glass.overlap(&covered) {
			starts, glass, farthest = append(starts, farthest), tiles{}, -1
		}
		if d.transmits() {
			glass.add(&covered)
			farthest = i
		}
	}
	if farthest >= 0 {
		starts = append(starts, farthest)
	}
	slices.Reverse(starts[first:])
	return starts
}

// boxOf encloses a draw of one instance.
func (l *List) boxOf(d *Draw) box {
	r := &l.Runs[sort.Search(len(l.Runs), func(i int) bool { return l.Runs[i].First > d.First })-1]
	return d.Batch.Instances[r.Slot+d.First-r.First].transform(&d.Part.box)
}

// tiles has a bit for each of 64 by 64 parts of the picture.
type tiles [64]uint64

func tilesOf(b box, toClip *[3]mgl64.Vec4) (t tiles) {
	low, high := [2]float64{1, 1}, [2]float64{-1, -1}
	for corner := range 8 {
		at := b.centre.Vec4(1)
		for axis := range 3 {
			at[axis] += b.half[axis] * float64(corner>>axis&1*2-1)
		}
		w := toClip[2].Dot(at)
		if !(w > 0) {
			low, high = [2]float64{-1, -1}, [2]float64{1, 1}
			break
		}
		for axis := range 2 {
			v := toClip[axis].Dot(at) / w
			low[axis], high[axis] = min(low[axis], v), max(high[axis], v)
		}
	}
	tile := func(v float64) int { return min(max(int((mgl64.Clamp(v, -1, 1)+1)*32), 0), 63) }
	columns := uint64(math.MaxUint64) << tile(low[0]) & (math.MaxUint64 >> (63 - tile(high[0])))
	for row := tile(low[1]); row <= tile(high[1]); row++ {
		t[row] = columns
	}
	return t
}

func (t *tiles) add(other *tiles) {
	for row := range t {
		t[row] |= other[row]
	}
}

func (t *tiles) overlap(other *tiles) bool {
	for row := range t {
		if t[row]&other[row] != 0 {
			return true
		}
	}
	return false
}
