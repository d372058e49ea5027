package exr

import "math/bits"

// piz numbers the 16-bit words that occur, and Huffman-codes a Haar wavelet transform of those numbers.
func (c *chunk) piz(data []byte) error {
	in := cursor{data: data}
	first, last := in.uint(2), in.uint(2)
	words := []uint16{0}
	for i, mask := range in.take(max(last-first+1, 0)) {
		for ; mask != 0; mask &= mask - 1 {
			if word := 8*(first+i) + bits.TrailingZeros8(mask); word > 0 {
				words = append(words, uint16(word))
			}
		}
	}
	numbers, err := unhuffman(in.take(in.int32()), c.size()/2)
	if err != nil {
		return err
	}
	undo := unpairWrapped
	if len(words) <= 1<<14 {
		undo = unpair
	}
	for i := range c.channels {
		ch := &c.channels[i]
		step := ch.size() / 2
		plane := numbers[:c.columns*c.rows*step]
		if numbers = numbers[len(plane):]; ch.targets == nil {
			continue
		}
		for part := range step {
			unwavelet(plane[part:], c.columns, c.rows, step, undo)
		}
		for y := range c.rows {
			for x := range c.columns {
				var sample uint32
				for part, number := range plane[(y*c.columns+x)*step:][:step] {
					if int(number) < len(words) {
						sample |= uint32(words[number]) << (16 * part)
					}
				}
				c.put(ch, x, y, ch.value(sample))
			}
		}
	}
	return nil
}

// unpair turns a mean and a difference back into two numbers of at most 14 bits.
func unpair(mean, difference uint16) (a, b uint16) {
	a = mean + difference&1 + uint16(int16(difference)>>1)
	return a, a - difference
}

func unpairWrapped(mean, difference uint16) (a, b uint16) {
	b = mean - difference>>1
	return difference + b - 0x8000, b
}

// unwavelet works from the coarsest level to the finest, on every step-th number.
func unwavelet(v []uint16, columns, rows, step int, undo func(mean, difference uint16) (a, b uint16)) {
	pair := func(i, j int) { v[i], v[j] = undo(v[i], v[j]) }
	for half := 1 << bits.Len(uint(min(columns, rows))) / 4; half > 0; half /= 2 {
		right, down := half*step, half*step*columns
		for y := 0; y+half <= rows; y += 2 * half {
			for x := 0; x+half <= columns; x += 2 * half {
				at := (y*columns + x) * step
				switch wide, tall := x+2*half <= columns, y+2*half <= rows; {
				case wide && tall:
					pair(at, at+down)
					pair(at+right, at+right+down)
					pair(at, at+right)
					pair(at+down, at+down+right)
				case tall:
					pair(at, at+down)
				case wide:
					pair(at, at+right)
				}
			}
		}
	}
}
