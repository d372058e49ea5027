package flipbook

import (
	"cmp"
	"image"
	"image/color"
	"slices"
)

// Colours are counted in cells of cellBits a channel.
const (
	cellBits  = 6
	cellCount = 1 << (3 * cellBits)
)

func cellOf(r, g, b uint8) int {
	const drop = 8 - cellBits
	return int(r>>drop)<<(2*cellBits) | int(g>>drop)<<cellBits | int(b>>drop)
}

// cluster is a number of pixels and the sum of their colours.
type cluster struct {
	pixels float64
	sum    [3]float64
}

func (c *cluster) add(other cluster) {
	c.pixels += other.pixels
	for i := range c.sum {
		c.sum[i] += other.sum[i]
	}
}

func (c cluster) mean(channel int) float64 { return c.sum[channel] / c.pixels }

// histogram counts the colours of every frame, so that one palette serves them all and nothing flickers.
type histogram []cluster

func (h histogram) count(frame *image.NRGBA) {
	bounds := frame.Bounds()
	for y := bounds.Min.Y; y < bounds.Max.Y; y++ {
		for p := range slices.Chunk(frame.Pix[frame.PixOffset(bounds.Min.X, y):][:4*bounds.Dx()], 4) {
			h[cellOf(p[0], p[1], p[2])].add(cluster{1, [3]float64{float64(p[0]), float64(p[1]), float64(p[2])}})
		}
	}
}

// group is a set of cells, with the channel along which they differ most.
type group struct {
	cells   []cluster
	total   cluster
	channel int
	spread  float64
}

func newGroup(cells []cluster) group {
	g := group{cells: cells}
	for _, c := range cells {
		g.total.add(c)
	}
	for channel := range 3 {
		var spread float64
		for _, c := range cells {
			d := c.mean(channel) - g.total.mean(channel)
			spread += c.pixels * d * d
		}
		if spread > g.spread && len(cells) > 1 {
			g.channel, g.spread = channel, spread
		}
	}
	return g
}

// palette splits the most varied group of colours at its mean until there are size groups.
func (h histogram) palette(size int) color.Palette {
	groups := []group{newGroup(slices.DeleteFunc(slices.Clone(h), func(c cluster) bool { return c.pixels == 0 }))}
	for len(groups) < size {
		slices.SortFunc(groups, func(a, b group) int { return cmp.Compare(b.spread, a.spread) })
		g := groups[0]
		if g.spread == 0 {
			break
		}
		slices.SortFunc(g.cells, func(a, b cluster) int { return cmp.Compare(a.mean(g.channel), b.mean(g.channel)) })
		cut := max(1, slices.IndexFunc(g.cells, func(c cluster) bool { return c.mean(g.channel) > g.total.mean(g.channel) }))
		groups[0] = newGroup(g.cells[:cut])
		groups = append(groups, newGroup(g.cells[cut:]))
	}
	palette := make(color.Palette, len(groups))
	for i, g := range groups {
		palette[i] = color.RGBA{uint8(g.total.mean(0) + 0.5), uint8(g.total.mean(1) + 0.5), uint8(g.total.mean(2) + 0.5), 255}
	}
	return palette
}

// matcher finds the palette entry nearest to a colour, once for each cell.
type matcher struct {
	palette color.Palette
	known   []uint8 // the index plus one
}

func (m *matcher) index(r, g, b uint8) uint8 {
	cell := cellOf(r, g, b)
	if m.known[cell] == 0 {
		m.known[cell] = uint8(m.palette.Index(color.RGBA{r, g, b, 255})) + 1
	}
	return m.known[cell] - 1
}
