package images

import (
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/klauspost/compress/zstd"

	"github.com/diorama-editor/diorama/internal/asset/images/basis"
	"github.com/diorama-editor/diorama/internal/asset/images/bcn"
)

// ktxHeader ends with the place of the largest level.
type ktxHeader struct {
	_                                                                  [12]byte
	Format, TypeSize, Width, Height, Depth, Layers, Faces, Levels      uint32
	Supercompression                                                   uint32
	DescriptorOffset, DescriptorLength, MetadataOffset, MetadataLength uint32
	GlobalOffset, GlobalLength                                         uint64
	LevelOffset, LevelLength                                           uint64
}

// The supercompression schemes.
const (
	ktxPlain = iota
	ktxBasisLZ
	ktxZstd
	ktxZlib
)

// The colour models of a data format descriptor, and the channels that say what an image of each holds.
const (
	modelETC1S = 163
	modelUASTC = 166

	etc1sGreen = 4 // of the second slice
	uastcRRRG  = 5
	uastcRG    = 6
)

func ktxSize(data []byte) (width, height int, err error) {
	var h ktxHeader
	_, err = readHeader(data, &h)
	return int(h.Width), max(int(h.Height), 1), err
}

// sections cuts parts out of a file, and remembers whether one lay outside it.
type sections struct{ err error }

func (s *sections) cut(data []byte, offset, length uint64) []byte {
	if offset > uint64(len(data)) || length > uint64(len(data))-offset {
		s.err = io.ErrUnexpectedEOF
		return nil
	}
	return data[offset : offset+length]
}

type ktxFile struct {
	ktxHeader
	width, height       int
	level, global, keys []byte
	model               byte
	channels            []byte // of each sample
}

// decodeKTX reads the largest level of the first layer.
func decodeKTX(data []byte) (*Picture, error) {
	const samplesAt, sampleSize = 28, 16
	var f ktxFile
	if _, err := readHeader(data, &f.ktxHeader); err != nil {
		return nil, err
	}
	if f.Faces > 1 || f.Depth > 1 {
		return nil, errCubeMap
	}
	var s sections
	f.width, f.height = int(f.Width), max(int(f.Height), 1)
	f.level, f.global = s.cut(data, f.LevelOffset, f.LevelLength), s.cut(data, f.GlobalOffset, f.GlobalLength)
	f.keys = s.cut(data, uint64(f.MetadataOffset), uint64(f.MetadataLength))
	descriptor := s.cut(data, uint64(f.DescriptorOffset), uint64(f.DescriptorLength))
	if s.err != nil || len(descriptor) < samplesAt+sampleSize {
		return nil, io.ErrUnexpectedEOF
	}
	f.model = descriptor[12]
	for at := samplesAt; at+sampleSize <= len(descriptor); at += sampleSize {
		f.channels = append(f.channels, descriptor[at+3]&15)
	}
	decode := f.texels
	if f.Supercompression == ktxBasisLZ && f.model == modelETC1S {
		decode = f.etc1s
	}
	p, err := decode()
	if err != nil {
		return nil, err
	}
	if strings.HasSuffix(f.metadata("KTXorientation"), "u") {
		flipRows(p.Pix, 4*p.Width)
		flipRows(p.HDR, 3*p.Width)
	}
	if swizzle := f.metadata("KTXswizzle"); len(swizzle) == 4 && swizzle != "rgba" && swizzle != "rg01" {
		p.each(func(in [4]uint8) (out [4]uint8) {
			for c := range out {
				out[c] = [...]uint8{0, in[0], in[1], in[2], in[3], 255}[1+strings.IndexByte("rgba1", swizzle[c])]
			}
			return out
		})
	}
	return p, nil
}

func flipRows[T any](values []T, length int) {
	slices.Reverse(values)
	for row := range slices.Chunk(values, length) {
		slices.Reverse(row)
	}
}

func (f *ktxFile) metadata(key string) string {
	for rest := f.keys; len(rest) >= 4; {
		size := int(binary.LittleEndian.Uint32(rest))
		if value, found := bytes.CutPrefix(rest[4:min(4+size, len(rest))], []byte(key+"\x00")); found {
			return string(bytes.TrimRight(value, "\x00"))
		}
		rest = rest[min(4+(size+3)&^3, len(rest)):]
	}
	return ""
}

func (f *ktxFile) format() (texelFormat, error) {
	if f.Format == 0 && f.model == modelUASTC {
		switch uastc := blocks(16, basis.UASTC); f.channels[0] {
		case uastcRRRG:
			return uastc.then(func(c [4]uint8) [4]uint8 { return normal([4]uint8{c[0], c[3]}) }), nil
		case uastcRG:
			return uastc.then(normal), nil
		default:
			return uastc, nil
		}
	}
	for _, known := range gpuFormats {
		if slices.Contains(known.vulkan, int(f.Format)) {
			return known.texelFormat, nil
		}
	}
	return texelFormat{}, fmt.Errorf("the Vulkan format %d with the colour model %d is not supported; use ETC1S, UASTC, BC or plain texels", f.Format, f.model)
}

func (f *ktxFile) texels() (*Picture, error) {
	const largestWindow = 128 << 20 // what zstd's highest level asks for
	format, err := f.format()
	if err != nil {
		return nil, err
	}
	var stream io.ReadCloser
	switch f.Supercompression {
	case ktxPlain:
		return format.picture(f.width, f.height, f.level)
	case ktxZlib:
		stream, err = zlib.NewReader(bytes.NewReader(f.level))
	case ktxZstd:
		var decoder *zstd.Decoder
		if decoder, err = zstd.NewReader(bytes.NewReader(f.level), zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(largestWindow)); err == nil {
			stream = decoder.IOReadCloser()
		}
	default:
		err = fmt.Errorf("the supercompression scheme %d is not supported", f.Supercompression)
	}
	if err != nil {
		return nil, err
	}
	data, err := io.ReadAll(io.LimitReader(stream, int64(format.length(f.width, f.height))))
	if err := errors.Join(err, stream.Close()); err != nil {
		return nil, err
	}
	return format.picture(f.width, f.height, data)
}

func (f *ktxFile) etc1s() (*Picture, error) {
	var global struct {
		EndpointCount, SelectorCount           uint16
		Endpoints, Selectors, Tables, Extended uint32 // lengths
	}
	var image struct{ Flags, ColorOffset, ColorLength, AlphaOffset, AlphaLength uint32 }
	rest, err := readHeader(f.global, &global)
	if err == nil {
		_, err = readHeader(rest, &image)
	}
	if err != nil {
		return nil, err
	}
	var s sections
	at := uint64(binary.Size(image)) * uint64(min(max(f.Levels, 1), 32)) * uint64(max(f.Layers, 1))
	next := func(length uint32) []byte {
		at += uint64(length)
		return s.cut(rest, at-uint64(length), uint64(length))
	}
	endpoints, selectors, tables := next(global.Endpoints), next(global.Selectors), next(global.Tables)
	colorData := s.cut(f.level, uint64(image.ColorOffset), uint64(image.ColorLength))
	alphaData := s.cut(f.level, uint64(image.AlphaOffset), uint64(image.AlphaLength))
	if s.err != nil {
		return nil, s.err
	}
	book, err := basis.NewCodebook(int(global.EndpointCount), int(global.SelectorCount), endpoints, selectors, tables)
	if err != nil {
		return nil, err
	}
	columns := (f.width + 3) / 4
	color, alpha := book.Slice(colorData, columns), book.Slice(alphaData, columns)
	twoChannels := len(f.channels) > 1 && f.channels[1] == etc1sGreen
	var second bcn.Texels
	return fromBlocks(f.width, f.height, func(out *bcn.Texels) error {
		if err := color.Next(out); err != nil || len(alphaData) == 0 {
			return err
		}
		err := alpha.Next(&second)
		for i := range out {
			if out[i][3] = second[i][1]; twoChannels {
				out[i] = normal([4]uint8{out[i][0], out[i][3]})
			}
		}
		return err
	})
}
