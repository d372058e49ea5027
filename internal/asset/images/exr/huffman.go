package exr

// bitReader reads each byte from its highest bit down, and zeros beyond the end.
type bitReader struct {
	data   []byte
	buffer uint64 // in its highest bits
	held   int
	used   int
}

// peek takes an n of at most 56.
func (r *bitReader) peek(n int) int {
	if r.held < n {
		for ; r.held <= 56; r.held += 8 {
			if len(r.data) > 0 {
				r.buffer, r.data = r.buffer|uint64(r.data[0])<<(56-r.held), r.data[1:]
			}
		}
	}
	return int(r.buffer >> (64 - n))
}

func (r *bitReader) skip(n int) { r.buffer, r.held, r.used = r.buffer<<n, r.held-n, r.used+n }

func (r *bitReader) read(n int) int {
	v := r.peek(n)
	r.skip(n)
	return v
}

const (
	longestCode = 58
	quickBits   = 12
)

// code is a canonical Huffman code in which the longest codes have the lowest numbers.
type code struct {
	first   [longestCode + 1]int
	symbols [longestCode + 1][]int32
	quick   [1 << quickBits]struct{ symbol, length int32 } // by the bits that begin with a short code
}

// readCode reads the lengths of the symbols from low to high.
func readCode(r *bitReader, low, high int) (*code, error) {
	const shortRun, longRun = 59, 63
	c := &code{}
	for symbol := low; symbol <= high; symbol++ {
		switch length := r.read(6); {
		case length == longRun:
			symbol += r.read(8) + 5
		case length >= shortRun:
			symbol += length - shortRun + 1
		case length > 0:
			c.symbols[length] = append(c.symbols[length], int32(symbol))
		}
	}
	for length, next := longestCode, 0; length > 0; length-- {
		end := next + len(c.symbols[length])
		if c.first[length], next = next, end/2; end > 1<<length {
			return nil, errDamaged
		}
	}
	for length := 1; length <= quickBits; length++ {
		for i, symbol := range c.symbols[length] {
			entries := c.quick[(c.first[length]+i)<<(quickBits-length):][:1<<(quickBits-length)]
			for e := range entries {
				entries[e].symbol, entries[e].length = symbol, int32(length)
			}
		}
	}
	return c, nil
}

// symbol returns -1 for bits that are no code.
func (c *code) symbol(r *bitReader) int {
	if entry := c.quick[r.peek(quickBits)]; entry.length > 0 {
		r.skip(int(entry.length))
		return int(entry.symbol)
	}
	bits := r.read(quickBits)
	for length := quickBits + 1; length <= longestCode; length++ {
		bits = bits<<1 | r.read(1)
		if i := bits - c.first[length]; i >= 0 && i < len(c.symbols[length]) {
			return int(c.symbols[length][i])
		}
	}
	return -1
}

// unhuffman decodes count numbers. The highest symbol stands for a run of the last number.
func unhuffman(data []byte, count int) ([]uint16, error) {
	const densest = 256
	if count == 0 {
		return nil, nil
	}
	in := cursor{data: data}
	low, high, _, size, _ := in.uint(4), in.uint(4), in.uint(4), in.uint(4), in.uint(4)
	if in.err != nil || high > 1<<16 || count > densest*len(data) {
		return nil, errDamaged
	}
	r := bitReader{data: in.data}
	c, err := readCode(&r, low, high)
	if in.take((r.used + 7) / 8); err != nil || in.err != nil || size > 8*len(in.data) {
		return nil, errDamaged
	}
	r = bitReader{data: in.data}
	out := make([]uint16, 0, count)
	for len(out) < count {
		switch symbol := c.symbol(&r); {
		case symbol < 0 || r.used > size || symbol == high && len(out) == 0:
			return nil, errDamaged
		case symbol == high:
			for range min(r.read(8), count-len(out)) {
				out = append(out, out[len(out)-1])
			}
		default:
			out = append(out, uint16(symbol))
		}
	}
	return out, nil
}
