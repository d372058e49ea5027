package meshopt

import (
	"encoding/binary"
	"fmt"
	"math/bits"
)

const (
	groupSize    = 16
	maxBlockSize = 256
)

// The bits of each delta in a group, by the group's two header bits.
var (
	version0Widths = [4]int{0, 2, 4, 8}
	version1Widths = [2][4]int{{0, 1, 2, 4}, {1, 2, 4, 8}}
)

// The control modes of version 1 that have no group headers.
const (
	controlZeros   = 2
	controlLiteral = 3
)

func decodeAttributes(out, data []byte, stride int) error {
	if data[0]&^1 != 0xa0 {
		return fmt.Errorf("the header %#x is not that of attributes in version 0 or 1", data[0])
	}
	version1 := data[0] == 0xa1
	tailSize, padded := stride, 32
	if version1 {
		tailSize, padded = stride+stride/4, 24
	}
	if padded = max(padded, tailSize); len(data) < 1+padded {
		return errShort
	}
	tail := data[len(data)-tailSize:]
	previous, modes := tail[:stride], make([]byte, stride/4)
	copy(modes, tail[stride:])
	s := stream{data: data[1 : len(data)-padded]}
	blockSize := min(8192/stride&^(groupSize-1), maxBlockSize)
	var planes [4][maxBlockSize]byte // the deltas of each byte of one channel
	for len(out) > 0 && !s.dry {
		count := min(len(out)/stride, blockSize)
		var controls []byte
		if version1 {
			controls = s.take(stride / 4)
		}
		for channel, mode := range modes {
			for b := range planes {
				if !version1 {
					s.groups(&planes[b], count, &version0Widths)
					continue
				}
				switch control := controls[channel] >> (2 * b) & 3; control {
				case controlZeros:
					clear(planes[b][:])
				case controlLiteral:
					copy(planes[b][:], s.take(count))
				default:
					s.groups(&planes[b], count, &version1Widths[control])
				}
			}
			if err := accumulate(out[4*channel:], stride, count, previous[4*channel:], &planes, mode); err != nil {
				return err
			}
		}
		previous, out = out[(count-1)*stride:], out[count*stride:]
	}
	return s.end()
}

// groups reads the deltas of one byte of count elements.
func (s *stream) groups(deltas *[maxBlockSize]byte, count int, widths *[4]int) {
	groups := (count + groupSize - 1) / groupSize
	headers := s.take((groups + 3) / 4)
	for g := range groups {
		group := deltas[g*groupSize:][:groupSize]
		width := widths[headers[g/4]>>(g%4*2)&3]
		packed := s.take(groupSize * width / 8)
		if width == 0 || width == 8 {
			clear(group[copy(group, packed):])
			continue
		}
		escape := byte(1)<<width - 1
		for i := range group {
			shift := i * width % 8
			if width > 1 {
				shift = 8 - width - shift
			}
			if group[i] = packed[i*width/8] >> shift & escape; group[i] == escape {
				group[i] = s.byte()
			}
		}
	}
}

// accumulate turns the deltas of a four-byte channel into its values.
func accumulate(out []byte, stride, count int, previous []byte, planes *[4][maxBlockSize]byte, mode byte) error {
	le := binary.LittleEndian
	switch {
	case mode == 0:
		for b := range planes {
			value := previous[b]
			for i, delta := range planes[b][:count] {
				value += unzigzag(delta)
				out[i*stride+b] = value
			}
		}
	case mode == 1:
		for b := 0; b < 4; b += 2 {
			value := le.Uint16(previous[b:])
			for i := range count {
				value += unzigzag(uint16(planes[b][i]) | uint16(planes[b+1][i])<<8)
				le.PutUint16(out[i*stride+b:], value)
			}
		}
	case mode&15 == 2:
		value := le.Uint32(previous)
		for i := range count {
			value ^= bits.RotateLeft32(le.Uint32([]byte{planes[0][i], planes[1][i], planes[2][i], planes[3][i]}), -int(mode>>4))
			le.PutUint32(out[i*stride:], value)
		}
	default:
		return fmt.Errorf("the channel mode %#x is unknown", mode)
	}
	return nil
}
