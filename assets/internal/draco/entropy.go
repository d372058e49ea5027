package draco

// ans is the state of an asymmetric numeral system, which consumes its bytes from the back.
type ans struct {
	data         []byte
	state, floor uint32
}

func (r *reader) ans(floor uint32) ans {
	data := r.take(r.count())
	if len(data) == 0 {
		fail("an entropy-coded section is empty")
	}
	size := int(data[len(data)-1]>>6) + 1
	if size > len(data) {
		fail("an entropy-coded section is cut short")
	}
	rest := len(data) - size
	return ans{data[:rest], littleEndian(data[rest:])&(1<<(8*size-2)-1) + floor, floor}
}

func (a *ans) refill() {
	for a.state < a.floor && len(a.data) > 0 {
		last := len(a.data) - 1
		a.state, a.data = a.state<<8|uint32(a.data[last]), a.data[:last]
	}
}

// flagReader decodes bits that share one probability.
type flagReader struct {
	ans
	ones uint32 // out of 256
}

func (r *reader) flagReader() flagReader {
	ones := uint32(-r.byte())
	return flagReader{r.ans(4096), ones}
}

func (f *flagReader) next() bool {
	f.refill()
	scaled, slot := f.state>>8*f.ones, f.state&255
	if slot < f.ones {
		f.state = scaled + slot
		return true
	}
	f.state -= scaled + f.ones
	return false
}

// symbolReader decodes symbols by a table of their probabilities.
type symbolReader struct {
	ans
	precision int
	starts    []uint32 // the first slot of each symbol, and the end of the last
	owners    []uint32 // the symbol of each slot
}

func (d *decoder) symbolReader(symbolBits int) *symbolReader {
	const longestRun = 64
	s := &symbolReader{precision: min(max(3*symbolBits/2, 12), 20)}
	count := d.count()
	d.need(count / longestRun)
	s.starts, s.owners = numbers[uint32](d, count+1), numbers[uint32](d, 1<<s.precision)
	total := uint32(0)
	for symbol := 0; symbol < count; {
		first, run, share := d.byte(), 1, uint32(0)
		if extra := int(first & 3); extra == 3 {
			run += int(first >> 2)
		} else {
			share = uint32(first>>2) | d.uint(extra)<<6
		}
		if symbol+run > count || int(total+share) > len(s.owners) {
			fail("a table of probabilities is damaged")
		}
		for slot := range share {
			s.owners[total+slot] = uint32(symbol)
		}
		for total += share; run > 0; run-- {
			symbol++
			s.starts[symbol] = total
		}
	}
	if int(total) != len(s.owners) {
		fail("a table of probabilities is damaged")
	}
	s.ans = d.ans(4 << s.precision)
	return s
}

func (s *symbolReader) next() uint32 {
	s.refill()
	slot := s.state & (1<<s.precision - 1)
	symbol := s.owners[slot]
	start := s.starts[symbol]
	s.state = s.state>>s.precision*(s.starts[symbol+1]-start) + slot - start
	return symbol
}

// symbols reads count numbers that belong together in groups of width.
func (d *decoder) symbols(count, width int) []uint32 {
	const tagged, raw = 0, 1
	out := numbers[uint32](d, count)
	if count == 0 {
		return out
	}
	switch scheme := d.byte(); scheme {
	case tagged:
		lengths := d.symbolReader(5)
		values := bitReader{data: d.data}
		for group := out; len(group) > 0; group = group[width:] {
			length := int(lengths.next())
			if length > 32 {
				fail("a number has %d bits", length)
			}
			for c := range width {
				group[c] = values.bits(length)
			}
		}
		d.take(values.size())
	case raw:
		s := d.symbolReader(int(d.byte()))
		for i := range out {
			out[i] = s.next()
		}
	default:
		fail("the entropy coding %d is unknown", scheme)
	}
	return out
}
