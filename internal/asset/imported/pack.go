package imported

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"image"
	"image/png"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/diorama-editor/diorama/internal/asset/images"
)

// maxPackedPixels bounds the images that are decoded for the packing of one model.
const maxPackedPixels = 1 << 30

// Packer moves the grey maps of materials into the channels that glTF's material has for them.
type Packer struct {
	Read     func(name string) ([]byte, error)
	Warnings []string

	packed map[packKey]packed
	pixels int
}

type packKey struct {
	kind          string
	first, second Map
}

type packed struct {
	image       *Image
	translucent bool
}

// Pack sets m's MetalRoughMap and the alpha of its ColorMap, and sets to 1 the factors that maps take
// the place of. A map that cannot be read is left out with a warning.
func (p *Packer) Pack(m *Material) {
	if m.ColorMap.Image != nil {
		m.Color = mgl32.Vec4{1, 1, 1, m.Color[3]}
	}
	if m.EmissiveMap.Image != nil {
		m.Emissive = mgl32.Vec3{1, 1, 1}
	}
	if m.OpacityMap.Image != nil {
		p.packOpacity(m)
	}
	rough, metal := m.RoughnessMap, m.MetallicMap
	result := p.combine(packKey{"metal-rough", rough, metal}, func(first, second *images.Picture) pixelFunc {
		roughness, metalness := rough.reader(1), metal.reader(2)
		return func(a, b []uint8) [4]uint8 { return [4]uint8{0xff, roughness(a), metalness(b), 0xff} }
	})
	if result.image == nil {
		return
	}
	m.MetalRoughMap = cmp.Or(rough, metal)
	m.MetalRoughMap.Image = result.image
	if rough.Image != nil {
		m.Roughness = 1
	}
	if metal.Image != nil {
		m.Metallic = 1
	}
}

func (p *Packer) packOpacity(m *Material) {
	opacity := m.OpacityMap
	m.Alpha = max(m.Alpha, Mask)
	if m.ColorMap.Image != nil && m.ColorMap.Image.Name == opacity.Image.Name {
		return
	}
	result := p.combine(packKey{"colour and opacity", m.ColorMap, opacity}, func(_, mask *images.Picture) pixelFunc {
		alpha := opacity.reader(0)
		if !mask.Opaque {
			alpha = opacity.reader(3)
		}
		return func(color, mask []uint8) [4]uint8 { return [4]uint8{color[0], color[1], color[2], alpha(mask)} }
	})
	if result.image == nil {
		return
	}
	m.ColorMap = cmp.Or(m.ColorMap, opacity)
	if m.ColorMap.Image = result.image; result.translucent {
		m.Alpha = Blend
	}
}

// reader returns the function that takes a grey map's value from a pixel.
func (m Map) reader(channel int) func(pixel []uint8) uint8 {
	if named := strings.IndexByte("rgba", m.Channel); named >= 0 {
		channel = named
	}
	if m.Inverted {
		return func(pixel []uint8) uint8 { return 0xff - pixel[channel] }
	}
	return func(pixel []uint8) uint8 { return pixel[channel] }
}

type pixelFunc func(first, second []uint8) [4]uint8

// combine joins two images pixel by pixel, an absent one as white. It gives no image if there is none or one cannot be read.
func (p *Packer) combine(key packKey, choose func(first, second *images.Picture) pixelFunc) packed {
	if result, known := p.packed[key]; known || key.first.Image == nil && key.second.Image == nil {
		return result
	}
	if p.packed == nil {
		p.packed = map[packKey]packed{}
	}
	p.packed[key] = packed{}
	first, second := p.decode(key.first.Image), p.decode(key.second.Image)
	if first == nil || second == nil {
		return packed{}
	}
	larger, pixel := first, choose(first, second)
	if len(second.Pix) > len(first.Pix) {
		larger = second
	}
	out, partial := image.NewNRGBA(image.Rect(0, 0, larger.Width, larger.Height)), 0
	sample := func(p *images.Picture, x, y int) []uint8 {
		return p.Pix[4*(y*p.Height/larger.Height*p.Width+x*p.Width/larger.Width):]
	}
	for y := range larger.Height {
		for x := range larger.Width {
			value := pixel(sample(first, x, y), sample(second, x, y))
			if *(*[4]uint8)(out.Pix[out.PixOffset(x, y):]) = value; 16 < value[3] && value[3] < 240 {
				partial++
			}
		}
	}
	var encoded bytes.Buffer
	if err := (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&encoded, out); err != nil {
		p.Warnings = append(p.Warnings, err.Error())
		return packed{}
	}
	// A cut-out is partly clear only along its edges.
	p.packed[key] = packed{&Image{Name: key.kind, Data: encoded.Bytes()}, 4*partial > larger.Width*larger.Height}
	return p.packed[key]
}

func (p *Packer) decode(img *Image) *images.Picture {
	if img == nil {
		return &images.Picture{Width: 1, Height: 1, Pix: []uint8{0xff, 0xff, 0xff, 0xff}, Opaque: true}
	}
	if p.pixels > maxPackedPixels {
		p.Warnings = append(p.Warnings, fmt.Sprintf("its separate opacity, roughness and metalness maps pass the limit of %d million pixels; the rest are left out", maxPackedPixels/1_000_000))
		return nil
	}
	data := img.Data
	if data == nil {
		var err error
		if data, err = p.Read(img.Name); err != nil {
			p.Warnings = append(p.Warnings, err.Error())
			return nil
		}
	}
	picture, err := images.Decode(data)
	if err != nil || picture.Pix == nil {
		p.Warnings = append(p.Warnings, fmt.Sprintf("%s: %v", img.Name, cmp.Or(err, errors.New("an HDR image cannot be a material's texture"))))
		return nil
	}
	p.pixels += picture.Width * picture.Height
	return picture
}
