package draco

import (
	"encoding/binary"
	"math"
)

// maxCount keeps three times any count within an int32.
const maxCount = 1 << 28

// reader reads bytes from the front of data.
type reader struct{ data []byte }

func (r *reader) need(n int) {
	if n > len(r.data) {
		fail("the data is cut short")
	}
}

func (r *reader) take(n int) []byte {
	r.need(n)
	taken := r.data[:n]
	r.data = r.data[n:]
	return taken
}

func (r *reader) byte() byte { return r.take(1)[0] }

func (r *reader) uint(size int) uint32 { return littleEndian(r.take(size)) }

func (r *reader) float() float32 { return math.Float32frombits(r.uint(4)) }

func littleEndian(data []byte) (v uint32) {
	for i, b := range data {
		v |= uint32(b) << (8 * i)
	}
	return v
}

func (r *reader) varint() uint32 {
	v, size := binary.Uvarint(r.data)
	if size <= 0 || v > math.MaxUint32 {
		fail("a number is cut short or too large")
	}
	r.data = r.data[size:]
	return uint32(v)
}

func (r *reader) count() int {
	n := r.varint()
	if n > maxCount {
		fail("a count of %d is beyond the limit of %d", n, maxCount)
	}
	return int(n)
}

// bitReader reads each byte from its lowest bit up.
type bitReader struct {
	data []byte
	at   int
}

func (r *bitReader) bits(n int) uint32 {
	first, shift := r.at/8, r.at%8
	if r.at += n; r.size() > len(r.data) {
		fail("the data is cut short")
	}
	var v uint64
	for i, b := range r.data[first:r.size()] {
		v |= uint64(b) << (8 * i)
	}
	return uint32(v >> shift & (1<<n - 1))
}

// size is the number of bytes begun.
func (r *bitReader) size() int { return (r.at + 7) / 8 }
