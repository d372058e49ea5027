package images

import (
	"encoding/binary"
	"io"
	"math"
	"math/bits"

	"github.com/diorama-editor/diorama/internal/asset/images/bcn"
	"github.com/diorama-editor/diorama/internal/asset/images/exr"
)

// texelFormat is one of the ways in which GPUs, and so DDS and KTX files, store an image.
type texelFormat struct {
	side, size int // a square of side texels takes size bytes
	decode     func(width, height int, data []byte) *Picture
}

func (f texelFormat) length(width, height int) int {
	return (width + f.side - 1) / f.side * ((height + f.side - 1) / f.side) * f.size
}

func (f texelFormat) picture(width, height int, data []byte) (*Picture, error) {
	if len(data) < f.length(width, height) {
		return nil, io.ErrUnexpectedEOF
	}
	return f.decode(width, height, data), nil
}

// fromBlocks assembles a picture of 4 x 4 blocks, which next gives row by row.
func fromBlocks(width, height int, next func(*bcn.Texels) error) (*Picture, error) {
	p := &Picture{Width: width, Height: height, Pix: make([]uint8, 4*width*height)}
	var block bcn.Texels
	for top := 0; top < height; top += 4 {
		for left := 0; left < width; left += 4 {
			if err := next(&block); err != nil {
				return nil, err
			}
			for y := range min(4, height-top) {
				row := p.Pix[4*((top+y)*width+left):]
				for x := range min(4, width-left) {
					*(*[4]uint8)(row[4*x:]) = block[4*y+x]
				}
			}
		}
	}
	return p, nil
}

func blocks(size int, decode func([]byte, *bcn.Texels)) texelFormat {
	return texelFormat{4, size, func(width, height int, data []byte) *Picture {
		p, _ := fromBlocks(width, height, func(out *bcn.Texels) error {
			decode(data[:size], out)
			data = data[size:]
			return nil
		})
		return p
	}}
}

// then returns a format whose every pixel is passed through change.
func (f texelFormat) then(change func([4]uint8) [4]uint8) texelFormat {
	return texelFormat{f.side, f.size, func(width, height int, data []byte) *Picture {
		return f.decode(width, height, data).each(change)
	}}
}

func (p *Picture) each(change func([4]uint8) [4]uint8) *Picture {
	for rest := p.Pix; len(rest) > 0; rest = rest[4:] {
		*(*[4]uint8)(rest) = change([4]uint8(rest))
	}
	return p
}

func grey(c [4]uint8) [4]uint8   { return [4]uint8{c[0], c[0], c[0], 255} }
func opaque(c [4]uint8) [4]uint8 { return [4]uint8{c[0], c[1], c[2], 255} }

// normal completes an image of two channels, which is how normal maps are compressed.
func normal(c [4]uint8) [4]uint8 {
	x, y := float64(c[0])/127.5-1, float64(c[1])/127.5-1
	return [4]uint8{c[0], c[1], uint8(math.Sqrt(max(1-x*x-y*y, 0))*127.5 + 128), 255}
}

func bc4(signed bool) texelFormat {
	return blocks(8, func(block []byte, out *bcn.Texels) { bcn.BC4(block, out, signed) }).then(grey)
}

func bc5(signed bool) texelFormat {
	return blocks(16, func(block []byte, out *bcn.Texels) { bcn.BC5(block, out, signed) }).then(normal)
}

func bc6h(signed bool) texelFormat {
	return texelFormat{4, 16, func(width, height int, data []byte) *Picture {
		p := &Picture{Width: width, Height: height, HDR: make([]float32, 3*width*height)}
		var block [16][3]uint16
		for top := 0; top < height; top += 4 {
			for left := 0; left < width; left, data = left+4, data[16:] {
				bcn.BC6H(data, &block, signed)
				for i, texel := range block {
					for c := 0; c < 3 && left+i%4 < width && top+i/4 < height; c++ {
						p.HDR[3*((top+i/4)*width+left+i%4)+c] = exr.Half(texel[c])
					}
				}
			}
		}
		return p
	}}
}

// masked is a format of size bytes a texel, with red, green, blue and alpha at the given bits.
// A colour without bits is 0, and such an alpha is 1.
func masked(size int, masks ...uint64) texelFormat {
	return texelFormat{1, size, func(width, height int, data []byte) *Picture {
		p := &Picture{Width: width, Height: height, Pix: make([]uint8, 4*width*height)}
		for i := range width * height {
			var word [8]byte
			copy(word[:], data[i*size:][:size])
			texel := binary.LittleEndian.Uint64(word[:])
			p.Pix[4*i+3] = 255
			for c, mask := range masks {
				if shift := bits.TrailingZeros64(mask); mask != 0 {
					p.Pix[4*i+c] = uint8((texel&mask>>shift*255 + mask>>shift/2) / (mask >> shift))
				}
			}
		}
		return p
	}}
}

// floats is a format with a half or a float in each channel. One channel is grey.
func floats(size, channels int) texelFormat {
	return texelFormat{1, size * channels, func(width, height int, data []byte) *Picture {
		p := &Picture{Width: width, Height: height, HDR: make([]float32, 3*width*height)}
		for i := range p.HDR {
			if number := data[(i/3*channels+i%3%channels)*size:]; size == 2 {
				p.HDR[i] = exr.Half(binary.LittleEndian.Uint16(number))
			} else {
				p.HDR[i] = math.Float32frombits(binary.LittleEndian.Uint32(number))
			}
		}
		return p
	}}
}

// gpuFormats lists the formats that are read, with their numbers in Direct3D and in Vulkan.
var gpuFormats = []struct {
	dxgi, vulkan []int
	texelFormat
}{
	{[]int{60, 61}, []int{9, 15}, masked(1, 0xff).then(grey)},
	{[]int{56}, []int{70}, masked(2, 0xffff).then(grey)},
	{[]int{48, 49}, []int{16, 22}, masked(2, 0xff, 0xff00).then(normal)},
	{[]int{35}, []int{77}, masked(4, 0xffff, 0xffff0000).then(normal)},
	{nil, []int{23, 29}, masked(3, 0xff, 0xff00, 0xff0000)},
	{nil, []int{30, 36}, masked(3, 0xff0000, 0xff00, 0xff)},
	{[]int{27, 28, 29}, []int{37, 43}, masked(4, 0xff, 0xff00, 0xff0000, 0xff000000)},
	{[]int{87, 90, 91}, []int{44, 50}, masked(4, 0xff0000, 0xff00, 0xff, 0xff000000)},
	{[]int{88, 92, 93}, nil, masked(4, 0xff0000, 0xff00, 0xff)},
	{[]int{85}, []int{4}, masked(2, 0xf800, 0x7e0, 0x1f)},
	{[]int{86}, []int{8}, masked(2, 0x7c00, 0x3e0, 0x1f, 0x8000)},
	{[]int{115}, nil, masked(2, 0xf00, 0xf0, 0xf, 0xf000)},
	{[]int{24}, []int{64}, masked(4, 0x3ff, 0x3ff<<10, 0x3ff<<20, 3<<30)},
	{nil, []int{84}, masked(6, 0xffff, 0xffff<<16, 0xffff<<32)},
	{[]int{11}, []int{91}, masked(8, 0xffff, 0xffff<<16, 0xffff<<32, 0xffff<<48)},
	{[]int{54}, []int{76}, floats(2, 1)},
	{nil, []int{90}, floats(2, 3)},
	{[]int{10}, []int{97}, floats(2, 4)},
	{[]int{41}, []int{100}, floats(4, 1)},
	{[]int{6}, []int{106}, floats(4, 3)},
	{[]int{2}, []int{109}, floats(4, 4)},
	{nil, []int{131, 132}, blocks(8, bcn.BC1).then(opaque)},
	{[]int{70, 71, 72}, []int{133, 134}, blocks(8, bcn.BC1)},
	{[]int{73, 74, 75}, []int{135, 136}, blocks(16, bcn.BC2)},
	{[]int{76, 77, 78}, []int{137, 138}, blocks(16, bcn.BC3)},
	{[]int{79, 80}, []int{139}, bc4(false)},
	{[]int{81}, []int{140}, bc4(true)},
	{[]int{82, 83}, []int{141}, bc5(false)},
	{[]int{84}, []int{142}, bc5(true)},
	{[]int{94, 95}, []int{143}, bc6h(false)},
	{[]int{96}, []int{144}, bc6h(true)},
	{[]int{97, 98, 99}, []int{145, 146}, blocks(16, bcn.BC7)},
}
