package fbx

import (
	"io"
	"math"
	"math/bits"
	"strings"

	"github.com/klauspost/compress/zlib"

	"github.com/diorama-editor/diorama/internal/asset/imported"
)

const (
	binaryMagic = "Kaydara FBX Binary  \x00"
	headerSize  = 27
	// arrayHeaderSize covers the type, the count, the encoding and the encoded size.
	arrayHeaderSize = 13
	// maxInflation is the most that deflate can expand.
	maxInflation = 1032
)

func uint32At(s string) uint32 {
	_ = s[3]
	return uint32(s[0]) | uint32(s[1])<<8 | uint32(s[2])<<16 | uint32(s[3])<<24
}

func uint64At(s string) uint64 { return uint64(uint32At(s)) | uint64(uint32At(s[4:]))<<32 }

// uint32 reads a number in the file's byte order.
func (f *file) uint32(s string) uint32 {
	if f.bigEndian {
		return bits.ReverseBytes32(uint32At(s))
	}
	return uint32At(s)
}

func (f *file) uint64(s string) uint64 {
	if f.bigEndian {
		return bits.ReverseBytes64(uint64At(s))
	}
	return uint64At(s)
}

func (f *file) parseBinary() {
	if len(f.data) < headerSize {
		f.failAt(len(f.data), "the file is truncated within its header")
	}
	f.bigEndian = f.data[22] != 0
	f.version = int(f.uint32(f.data[23:]))
	checkVersion(f.version)
	f.root.children = f.binaryElements(headerSize, len(f.data), 0)
}

// binaryElements parses the records between two offsets, up to the null record.
func (f *file) binaryElements(at, end, depth int) []element {
	if depth > maxDepth {
		f.failAt(at, "its elements nest deeper than the limit of %d", maxDepth)
	}
	width := 4
	if f.version >= 7500 {
		width = 8
	}
	first := len(f.pending)
	for at < end || depth == 0 {
		nameAt := at + 3*width + 1
		if nameAt > end {
			f.failAt(at, "the file is truncated or corrupt: a record is cut short")
		}
		next, size := uint64(f.uint32(f.data[at:])), uint64(f.uint32(f.data[at+8:]))
		if width == 8 {
			next, size = f.uint64(f.data[at:]), f.uint64(f.data[at+16:])
		}
		if next == 0 {
			break
		}
		valuesAt := nameAt + int(f.data[nameAt-1])
		if next > uint64(end) || size > next || uint64(valuesAt)+size > next {
			f.failAt(at, "the file is truncated or corrupt: a record runs past its end")
		}
		e := element{name: f.data[nameAt:valuesAt], values: f.data[valuesAt:][:size], at: at}
		if childrenAt := valuesAt + int(size); childrenAt < int(next) {
			e.children = f.binaryElements(childrenAt, int(next), depth+1)
		}
		f.pending, at = imported.Append(f.Budget, f.pending, e), int(next)
	}
	return f.adopt(first)
}

// nextBinary ends the list at an array, and at anything damaged.
func (c *cursor) nextBinary() (v value) {
	if c.rest == "" {
		return v
	}
	kind, data, size := c.rest[0], c.rest[1:], 0
	switch {
	case (kind == 'C' || kind == 'B' || kind == 'Z') && len(data) >= 1:
		if v, size = integer(int64(data[0])), 1; kind == 'C' && data[0] > 1 {
			v = value{kind: wordValue, text: data[:1]}
		}
	case kind == 'Y' && len(data) >= 2:
		short := uint16(data[0]) | uint16(data[1])<<8
		if c.file.bigEndian {
			short = bits.ReverseBytes16(short)
		}
		v, size = integer(int64(int16(short))), 2
	case kind == 'I' && len(data) >= 4:
		v, size = integer(int64(int32(c.file.uint32(data)))), 4
	case kind == 'L' && len(data) >= 8:
		v, size = integer(int64(c.file.uint64(data))), 8
	case kind == 'F' && len(data) >= 4:
		v, size = real64(float64(math.Float32frombits(c.file.uint32(data)))), 4
	case kind == 'D' && len(data) >= 8:
		v, size = real64(math.Float64frombits(c.file.uint64(data))), 8
	case (kind == 'S' || kind == 'R') && len(data) >= 4 && int64(c.file.uint32(data)) <= int64(len(data)-4):
		size = 4 + int(c.file.uint32(data))
		v = value{kind: textValue, text: data[4:size]}
	default:
		size = len(data)
	}
	c.rest = data[size:]
	return v
}

func isArrayType(kind byte) bool { return itemSize(kind) > 0 }

func itemSize(kind byte) int {
	switch kind {
	case 'b', 'c':
		return 1
	case 'i', 'f':
		return 4
	case 'l', 'd':
		return 8
	}
	return 0
}

// inflater is reused, since a take has thousands of small arrays.
type inflater struct {
	source strings.Reader
	reader io.ReadCloser
	buffer []byte
}

func (z *inflater) inflate(compressed string, out []byte) (err error) {
	if z.source.Reset(compressed); z.reader == nil {
		z.reader, err = zlib.NewReader(&z.source)
	} else {
		err = z.reader.(zlib.Resetter).Reset(&z.source, nil)
	}
	if err == nil {
		_, err = io.ReadFull(z.reader, out)
	}
	return err
}

// arrayBytes returns the items of a binary array, which are good until the next call.
func (f *file) arrayBytes(e *element) (raw string, count int) {
	if len(e.values) < arrayHeaderSize {
		f.failAt(e.at, "the array %s is truncated", e.name)
	}
	items, encoding, raw := int64(f.uint32(e.values[1:])), f.uint32(e.values[5:]), e.values[arrayHeaderSize:]
	size := items * int64(itemSize(e.values[0]))
	if encoding > 1 || encoding == 0 && size > int64(len(raw)) || size > maxInflation*int64(len(raw)) {
		f.failAt(e.at, "the array %s is corrupt: %d bytes cannot hold its %d numbers", e.name, len(raw), items)
	}
	if encoding == 0 || items == 0 {
		return raw, int(items)
	}
	z := &f.inflater
	if int64(len(z.buffer)) < size {
		z.buffer = imported.Make[byte](f.Budget, int(size))
	}
	if err := z.inflate(raw, z.buffer[:size]); err != nil {
		f.failAt(e.at, "the array %s is corrupt: %v", e.name, err)
	}
	return imported.View(z.buffer[:size]), int(items)
}

func binaryArray[T number](f *file, e *element) []T {
	raw, count := f.arrayBytes(e)
	list := imported.Make[T](f.Budget, count)
	for i := range list {
		switch e.values[0] {
		case 'd':
			list[i] = T(math.Float64frombits(f.uint64(raw[8*i:])))
		case 'i':
			list[i] = T(int32(f.uint32(raw[4*i:])))
		case 'f':
			list[i] = T(math.Float32frombits(f.uint32(raw[4*i:])))
		case 'l':
			list[i] = T(int64(f.uint64(raw[8*i:])))
		default:
			list[i] = T(raw[i])
		}
	}
	return list
}
