package texture

import (
	"math"
	"sync"
)

// curve converts between bytes and the values that are averaged, from 0 to 65535.
type curve struct {
	decode [256]uint32
	encode [1 << 16]uint8
}

func newCurve(toLight func(float64) float64) *curve {
	c := &curve{}
	next := 0
	for i := range c.decode {
		c.decode[i] = uint32(math.Round(65535 * toLight(float64(i)/255)))
		for end := min(65535*toLight((float64(i)+0.5)/255), 65535); float64(next) <= end; next++ {
			c.encode[next] = uint8(i)
		}
	}
	return c
}

var (
	linearCurve = sync.OnceValue(func() *curve { return newCurve(func(v float64) float64 { return v }) })
	srgbCurve   = sync.OnceValue(func() *curve {
		return newCurve(func(v float64) float64 {
			if v <= 0.04045 {
				return v / 12.92
			}
			return math.Pow((v+0.055)/1.055, 2.4)
		})
	})
)

// mipmaps returns the uncompressed levels of a layout.
func mipmaps(pix []byte, width, height int, layout Layout) *Texture {
	layout.Encoding = RGBA8
	t := &Texture{Layout: layout}
	c := linearCurve()
	if layout.SRGB {
		c = srgbCurve()
	}
	if layout.Alpha.Weighs {
		levels := weightedMipmaps(pix, width, height, layout.Alpha, c)
		t.Data = levels[len(levels)-layout.Levels():]
		return t
	}
	for at := (Layout{Width: width, Height: height}); ; at, pix = at.Level(1), halve(pix, at.Width, at.Height, c) {
		if at.Levels() <= layout.Levels() {
			t.Data = append(t.Data, pix)
		}
		if at.Levels() == 1 {
			return t
		}
	}
}

// halve averages the texels that each texel of the next level covers.
func halve(pix []byte, width, height int, c *curve) []byte {
	if width%2 != 0 || height%2 != 0 {
		return halveOdd(pix, width, height, c)
	}
	out := make([]byte, len(pix)/4)
	for y := range height / 2 {
		top, bottom, row := pix[8*y*width:][:4*width], pix[(8*y+4)*width:][:4*width], out[2*y*width:][:2*width]
		for x := range width / 2 {
			a, b, texel := (*[8]byte)(top[8*x:]), (*[8]byte)(bottom[8*x:]), (*[4]byte)(row[4*x:])
			for k := range 3 {
				texel[k] = c.encode[uint16((c.decode[a[k]]+c.decode[a[k+4]]+c.decode[b[k]]+c.decode[b[k+4]]+2)/4)]
			}
			// Ties go up and down in turn, or alpha would creep up level by level.
			texel[3] = uint8((int(a[3]) + int(a[7]) + int(b[3]) + int(b[7]) + 1 + (x+y)&1) / 4)
		}
	}
	return out
}

const whole = 1 << 8

// covers returns how much, out of whole, a texel of the next level takes of each of three along a side.
func covers(at, size int) [3]uint32 {
	switch {
	case size == 1:
		return [3]uint32{whole}
	case size%2 == 0:
		return [3]uint32{whole / 2, whole / 2}
	}
	first, last := uint32(whole*(size/2-at)/size), uint32(whole*(at+1)/size)
	return [3]uint32{first, whole - first - last, last}
}

// halveOdd is for sides that do not divide, where a texel covers parts of three.
func halveOdd(pix []byte, width, height int, c *curve) []byte {
	newWidth, newHeight := max(width/2, 1), max(height/2, 1)
	out := make([]byte, 0, 4*newWidth*newHeight)
	for y := range newHeight {
		rows := covers(y, height)
		for x := range newWidth {
			var r, g, b, a uint32
			for i, across := range covers(x, width) {
				for k, down := range rows {
					if weight := across * down; weight > 0 {
						p := (*[4]byte)(pix[4*((2*y+k)*width+2*x+i):])
						r, g, b, a = r+weight*c.decode[p[0]], g+weight*c.decode[p[1]], b+weight*c.decode[p[2]], a+weight*uint32(p[3])
					}
				}
			}
			const half = whole * whole / 2
			out = append(out, c.encode[(r+half)>>16], c.encode[(g+half)>>16], c.encode[(b+half)>>16], uint8((a+half)>>16))
		}
	}
	return out
}
