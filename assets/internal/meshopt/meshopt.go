// Package meshopt decodes the buffer views of glTF's EXT_meshopt_compression and KHR_meshopt_compression.
package meshopt

import (
	"errors"
	"fmt"
)

// MaxExpansion is how many times its own size a stream can decode to.
const MaxExpansion = 1024

var (
	errShort   = errors.New("the data is cut short")
	errSurplus = errors.New("the data is longer than its count allows")
)

// Decode fills out with elements of stride bytes each. Mode and filter are spelled as in glTF.
func Decode(out, data []byte, stride int, mode, filter string) error {
	if len(data) == 0 {
		return errShort
	}
	switch mode {
	case "ATTRIBUTES":
		if stride == 0 || stride%4 != 0 || stride > 256 {
			return fmt.Errorf("a stride of %d bytes is not a multiple of 4 up to 256", stride)
		}
		if err := decodeAttributes(out, data, stride); err != nil {
			return err
		}
		return unfilter(out, stride, filter)
	case "TRIANGLES", "INDICES":
		if stride != 2 && stride != 4 {
			return fmt.Errorf("an index has 2 or 4 bytes, not %d", stride)
		}
		if mode == "INDICES" {
			return decodeIndices(out, data, stride)
		}
		return decodeTriangles(out, data, stride)
	}
	return fmt.Errorf("the mode %.20q is not ATTRIBUTES, TRIANGLES or INDICES", mode)
}

// stream hands out bytes, and zeros once it has run dry.
type stream struct {
	data []byte
	dry  bool
}

func (s *stream) take(n int) []byte {
	if n > len(s.data) {
		s.data, s.dry = nil, true
		return make([]byte, n)
	}
	taken := s.data[:n]
	s.data = s.data[n:]
	return taken
}

func (s *stream) byte() byte { return s.take(1)[0] }

func (s *stream) varint() (v uint32) {
	for shift := 0; shift < 35; shift += 7 {
		b := s.byte()
		if v |= uint32(b&0x7f) << shift; b < 0x80 {
			break
		}
	}
	return v
}

// end checks that exactly the whole stream was read.
func (s *stream) end() error {
	switch {
	case s.dry:
		return errShort
	case len(s.data) > 0:
		return errSurplus
	}
	return nil
}

func unzigzag[T uint8 | uint16 | uint32](v T) T { return v>>1 ^ -(v & 1) }
