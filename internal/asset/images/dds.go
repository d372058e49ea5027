package images

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"slices"
)

type ddsHeader struct {
	Magic, Size, Flags, Height, Width, Pitch, Depth, Levels uint32
	_                                                       [11]uint32
	FormatSize, FormatFlags                                 uint32
	FourCC                                                  [4]byte
	Bits                                                    uint32
	Masks                                                   [4]uint32
	Caps, Shape                                             uint32
	_                                                       [3]uint32
}

// readHeader fills a struct of little-endian numbers and returns what follows it.
func readHeader(data []byte, header any) ([]byte, error) {
	size, err := binary.Decode(data, binary.LittleEndian, header)
	if err != nil {
		return nil, io.ErrUnexpectedEOF
	}
	return data[size:], nil
}

func ddsSize(data []byte) (width, height int, err error) {
	var h ddsHeader
	_, err = readHeader(data, &h)
	return int(h.Width), int(h.Height), err
}

// The codes of older files, with the DXGI format that each means.
var fourCCs = map[string]int{
	"DXT1": 71, "DXT2": 74, "DXT3": 74, "DXT4": 77, "DXT5": 77, "ATI1": 80, "BC4U": 80, "BC4S": 81, "ATI2": 83, "BC5U": 83, "BC5S": 84,
	"\x24": 11, "\x6f": 54, "\x71": 10, "\x72": 41, "\x74": 2,
}

var errCubeMap = errors.New("cube maps and volumes are not supported; a sky is one equirectangular image")

// decodeDDS reads the largest level of the first layer.
func decodeDDS(data []byte) (*Picture, error) {
	const cubeOrVolume = 0x200200
	var h ddsHeader
	data, err := readHeader(data, &h)
	if err != nil {
		return nil, err
	}
	if h.Shape&cubeOrVolume != 0 {
		return nil, errCubeMap
	}
	format, data, err := h.format(data)
	if err != nil {
		return nil, err
	}
	return format.picture(int(h.Width), int(h.Height), data)
}

// format takes what follows the header, and returns the texels in it.
func (h *ddsHeader) format(rest []byte) (_ texelFormat, texels []byte, err error) {
	const hasAlpha, alphaOnly, hasFourCC, luminance = 0x1, 0x2, 0x4, 0x20000
	if h.FormatFlags&hasFourCC == 0 {
		if h.Bits%8 != 0 || h.Bits == 0 || h.Bits > 32 {
			return texelFormat{}, nil, fmt.Errorf("pixels of %d bits are not supported", h.Bits)
		}
		red, green, blue, alpha := uint64(h.Masks[0]), uint64(h.Masks[1]), uint64(h.Masks[2]), uint64(h.Masks[3])
		if h.FormatFlags&luminance != 0 || green|blue == 0 {
			green, blue = red, red
		}
		if h.FormatFlags&(hasAlpha|alphaOnly) == 0 {
			alpha = 0
		}
		return masked(int(h.Bits/8), red, green, blue, alpha), rest, nil
	}
	code := string(bytes.TrimRight(h.FourCC[:], "\x00"))
	number, name := fourCCs[code], fmt.Sprintf("%q", code)
	if code == "DX10" {
		var extension struct{ Format, Dimension, Flags, Layers, AlphaMode uint32 }
		if rest, err = readHeader(rest, &extension); err != nil {
			return texelFormat{}, nil, err
		}
		number, name = int(extension.Format), fmt.Sprint("DXGI ", extension.Format)
	}
	for _, known := range gpuFormats {
		if slices.Contains(known.dxgi, number) {
			return known.texelFormat, rest, nil
		}
	}
	return texelFormat{}, nil, fmt.Errorf("the format %s is not supported", name)
}
