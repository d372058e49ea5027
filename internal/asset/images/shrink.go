package images

// Sampled returns an 8-bit picture with no side longer than side. It averages a few
// samples of each part of the picture, so its cost does not grow with the picture.
func (p *Picture) Sampled(side int) *Picture {
	const samples = 3
	longest := max(p.Width, p.Height, side)
	out := &Picture{Width: max(1, p.Width*side/longest), Height: max(1, p.Height*side/longest), Opaque: p.Opaque}
	out.Pix = make([]uint8, 0, 4*out.Width*out.Height)
	columns := make([]int, out.Width*samples)
	for i := range columns {
		columns[i] = (2*i + 1) * p.Width / (2 * len(columns))
	}
	for y := range out.Height {
		var rows [samples][]uint8
		for i := range rows {
			rows[i] = p.Pix[4*p.Width*((2*(y*samples+i)+1)*p.Height/(2*out.Height*samples)):]
		}
		for x := range out.Width {
			var sum [4]int
			for _, row := range rows {
				for _, column := range columns[x*samples:][:samples] {
					for c := range sum {
						sum[c] += int(row[4*column+c])
					}
				}
			}
			for _, value := range sum {
				out.Pix = append(out.Pix, uint8((value+samples*samples/2)/(samples*samples)))
			}
		}
	}
	return out
}
