package basis

import (
	"errors"
	"io"
)

var errCode = errors.New("its Huffman coding is damaged")

// reader reads each byte from its lowest bit up. After an error it gives zeros.
type reader struct {
	data   []byte
	buffer uint64
	held   int
	err    error
}

func (r *reader) fail(err error) {
	if r.err == nil {
		r.err = err
	}
}

func (r *reader) bits(n int) int {
	for ; r.held < n; r.held += 8 {
		if len(r.data) == 0 {
			r.fail(io.ErrUnexpectedEOF)
			return 0
		}
		r.buffer, r.data = r.buffer|uint64(r.data[0])<<r.held, r.data[1:]
	}
	v := r.buffer & (1<<n - 1)
	r.buffer, r.held = r.buffer>>n, r.held-n
	return int(v)
}

// chunks reads a number in pieces of size bits, each followed by a bit that says whether more come.
func (r *reader) chunks(size int) (v int) {
	for shift := 0; shift < 32; shift += size {
		if v |= r.bits(size) << shift; r.bits(1) == 0 {
			break
		}
	}
	return v
}

const longestCode = 16

// code is a canonical Huffman code, as in Deflate.
type code struct {
	counts  [longestCode + 1]int // of each length
	symbols []uint16             // by length and then by value
}

func newCode(lengths []uint8) *code {
	c := &code{}
	for length := uint8(1); length <= longestCode; length++ {
		for symbol, l := range lengths {
			if l == length {
				c.counts[length]++
				c.symbols = append(c.symbols, uint16(symbol))
			}
		}
	}
	return c
}

func (r *reader) symbol(c *code) int {
	rank, passed := 0, 0 // among the codes of the length reached
	for _, count := range c.counts[1:] {
		if rank = rank<<1 | r.bits(1); rank < count {
			return int(c.symbols[passed+rank])
		}
		rank, passed = rank-count, passed+count
	}
	r.fail(errCode)
	return 0
}

// code reads a table, whose code lengths are themselves coded.
func (r *reader) code() *code {
	order := [...]int{17, 18, 19, 20, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15, 16}
	runs := [...]struct{ bits, least int }{{3, 3}, {7, 11}, {2, 3}, {7, 7}} // two of zeros, then two of the last length
	total := r.bits(14)
	if total == 0 {
		return &code{}
	}
	var outerLengths [len(order)]uint8
	for _, symbol := range order[:min(r.bits(5), len(order))] {
		outerLengths[symbol] = uint8(r.bits(3))
	}
	outer, lengths := newCode(outerLengths[:]), make([]uint8, 0, total)
	for len(lengths) < total && r.err == nil {
		symbol := r.symbol(outer)
		if symbol <= longestCode {
			lengths = append(lengths, uint8(symbol))
			continue
		}
		run, length := runs[symbol-17], uint8(0)
		if symbol >= 19 && len(lengths) > 0 {
			length = lengths[len(lengths)-1]
		}
		for range run.least + r.bits(run.bits) {
			lengths = append(lengths, length)
		}
	}
	if len(lengths) != total {
		r.fail(errCode)
	}
	return newCode(lengths)
}
