package texture

import "slices"

// Alpha says what an image's alpha means to its mipmaps.
type Alpha struct {
	// Weighs makes a texel's colour count by its alpha, so that clear texels tint nothing.
	Weighs bool
	// Cuts makes the alpha of the smaller levels the share of texels whose own is at least Cutoff.
	Cuts   bool
	Cutoff uint8
}

// Mipmaps returns all the levels of an image in a layout of its own size.
func Mipmaps(pix []byte, layout Layout) [][]byte {
	return mipmaps(pix, layout.Width, layout.Height, layout).Data
}

// weightedMipmaps returns every level of an image whose alpha weighs its colours.
func weightedMipmaps(pix []byte, width, height int, alpha Alpha, c *curve) [][]byte {
	var weights [256]uint16
	for a := range weights {
		if !alpha.Cuts {
			weights[a] = uint16(a * 257)
		} else if a >= int(alpha.Cutoff) {
			weights[a] = 0xffff
		}
	}
	// The weights are kept finer than alpha, or sparse leaves would round away.
	shares := make([]uint16, width*height)
	for i := range shares {
		shares[i] = weights[pix[4*i+3]]
	}
	size := Layout{Width: width, Height: height}
	levels, empty := [][]byte{slices.Clone(pix)}, [][]bool{make([]bool, len(shares))}
	for i, share := range shares {
		empty[0][i] = share == 0 && pix[4*i+3] == 0
	}
	for at := size; at.Levels() > 1; at = at.Level(1) {
		pix, shares = halveWeighted(pix, shares, at.Width, at.Height, c)
		holes := make([]bool, len(shares))
		for i, share := range shares {
			holes[i] = share == 0
		}
		levels, empty = append(levels, pix), append(empty, holes)
	}
	for level := len(levels) - 2; level >= 0; level-- {
		bleed(levels[level], empty[level], size.Level(level), levels[level+1])
	}
	return levels
}

func halveWeighted(pix []byte, shares []uint16, width, height int, c *curve) ([]byte, []uint16) {
	newWidth, newHeight := max(width/2, 1), max(height/2, 1)
	out, outShares := make([]byte, 0, 4*newWidth*newHeight), make([]uint16, 0, newWidth*newHeight)
	for y := range newHeight {
		rows := covers(y, height)
		for x := range newWidth {
			var r, g, b, total uint64
			for i, across := range covers(x, width) {
				for k, down := range rows {
					if area := uint64(across * down); area > 0 {
						at := (2*y+k)*width + 2*x + i
						p, weight := (*[4]byte)(pix[4*at:]), area*uint64(shares[at])
						r, g, b, total = r+weight*uint64(c.decode[p[0]]), g+weight*uint64(c.decode[p[1]]), b+weight*uint64(c.decode[p[2]]), total+weight
					}
				}
			}
			share, divisor := (total+whole*whole/2)/(whole*whole), max(total, 1)
			out, outShares = append(out, c.encode[r/divisor], c.encode[g/divisor], c.encode[b/divisor], uint8((share+128)/257)), append(outShares, uint16(share))
		}
	}
	return out, outShares
}

// bleed gives each empty texel the colour of a neighbour that is not, or else that of the
// next level there, since a filter mixes it into the edge of what shows.
func bleed(pix []byte, empty []bool, size Layout, smaller []byte) {
	half := size.Level(1)
	for y := range size.Height {
		for x := range size.Width {
			if !empty[y*size.Width+x] {
				continue
			}
			from := smaller[4*(min(y/2, half.Height-1)*half.Width+min(x/2, half.Width-1)):]
			for _, step := range [...][2]int{{-1, 0}, {1, 0}, {0, -1}, {0, 1}, {-1, -1}, {1, -1}, {-1, 1}, {1, 1}} {
				if nx, ny := x+step[0], y+step[1]; uint(nx) < uint(size.Width) && uint(ny) < uint(size.Height) && !empty[ny*size.Width+nx] {
					from = pix[4*(ny*size.Width+nx):]
					break
				}
			}
			copy(pix[4*(y*size.Width+x):], from[:3])
		}
	}
}
