// Package delta describes one run of bytes by what it shares with another, so
// that a small change to a large file is stored in few bytes.
//
// A delta is a series of pieces. Each is a length and that many new bytes, then
// the length and the offset of a run to copy from the base, all numbers as uvarints.
package delta

import (
	"bytes"
	"encoding/binary"
	"errors"
)

// ErrDamaged reports a delta that is cut short or was made for another base.
var ErrDamaged = errors.New("the delta does not fit its base")

const (
	minBlock  = 32
	maxBlocks = 1 << 18
	prime     = 0x100000001b3
)

// Make returns the delta that leads from base to target.
func Make(base, target []byte) []byte {
	head := commonPrefix(base, target)
	out := appendPiece(nil, nil, 0, head)
	if head == len(target) {
		return out
	}
	tail := commonSuffix(base[head:], target[head:])
	rest := target[head : len(target)-tail]
	index := indexBlocks(base, head, len(base)-tail)
	for {
		at, from, length := index.find(rest)
		if length == 0 {
			return appendPiece(out, rest, len(base)-tail, tail)
		}
		out, rest = appendPiece(out, rest[:at], from, length), rest[at+length:]
	}
}

func appendPiece(out, literal []byte, from, length int) []byte {
	out = append(binary.AppendUvarint(out, uint64(len(literal))), literal...)
	return binary.AppendUvarint(binary.AppendUvarint(out, uint64(length)), uint64(from))
}

// Apply returns the target that a delta describes. It may share base's bytes.
func Apply(base, delta []byte) ([]byte, error) {
	damaged := false
	number := func(limit int) int {
		n, size := binary.Uvarint(delta)
		if size <= 0 || n > uint64(limit) {
			damaged = true
			return 0
		}
		delta = delta[size:]
		return int(n)
	}
	var pieces [][]byte
	for len(delta) > 0 {
		n := number(len(delta))
		if damaged || n > len(delta) {
			return nil, ErrDamaged
		}
		pieces, delta = append(pieces, delta[:n]), delta[n:]
		length := number(len(base))
		from := number(len(base) - length)
		if damaged {
			return nil, ErrDamaged
		}
		pieces = append(pieces, base[from:from+length])
	}
	if len(pieces) == 2 && len(pieces[0]) == 0 && len(pieces[1]) > 0 {
		return pieces[1], nil
	}
	return append([]byte{}, bytes.Join(pieces, nil)...), nil
}

// blockIndex finds the blocks of a base by a rolling hash, as rsync does.
type blockIndex struct {
	base    []byte
	size    int
	offsets map[uint64]int
	weight  uint64 // of the byte that leaves the window
}

func indexBlocks(base []byte, start, end int) blockIndex {
	x := blockIndex{base: base, size: max(minBlock, (end-start)/maxBlocks), offsets: map[uint64]int{}, weight: 1}
	for range x.size {
		x.weight *= prime
	}
	for at := start; at+x.size <= end; at += x.size {
		x.offsets[hash(base[at:at+x.size])] = at
	}
	return x
}

func hash(block []byte) (sum uint64) {
	for _, b := range block {
		sum = sum*prime + uint64(b)
	}
	return sum
}

// find returns the first run of text that the base has too, or a length of zero.
func (x blockIndex) find(text []byte) (at, from, length int) {
	if len(text) < x.size || len(x.offsets) == 0 {
		return 0, 0, 0
	}
	for sum := hash(text[:x.size]); ; at++ {
		if from, ok := x.offsets[sum]; ok {
			if length = commonPrefix(x.base[from:], text[at:]); length >= x.size {
				before := commonSuffix(x.base[:from], text[:at])
				return at - before, from - before, length + before
			}
		}
		if at+x.size == len(text) {
			return 0, 0, 0
		}
		sum = sum*prime + uint64(text[at+x.size]) - x.weight*uint64(text[at])
	}
}

// stride is how many bytes are compared at once.
const stride = 256

func commonPrefix(a, b []byte) (n int) {
	limit := min(len(a), len(b))
	for n+stride <= limit && bytes.Equal(a[n:n+stride], b[n:n+stride]) {
		n += stride
	}
	for n < limit && a[n] == b[n] {
		n++
	}
	return n
}

func commonSuffix(a, b []byte) (n int) {
	limit := min(len(a), len(b))
	for n+stride <= limit && bytes.Equal(a[len(a)-n-stride:len(a)-n], b[len(b)-n-stride:len(b)-n]) {
		n += stride
	}
	for n < limit && a[len(a)-n-1] == b[len(b)-n-1] {
		n++
	}
	return n
}
