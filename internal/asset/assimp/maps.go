package assimp

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"image"
	"image/png"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/internal/asset/images"
)

// separateMaps are the grey images that glTF's material holds as channels of other images.
type separateMaps struct{ Opacity, Roughness, Metallic assets.Texture }

// merger packs separate maps. It runs in the parent, which alone can read image files.
type merger struct {
	read        func(string) ([]byte, error)
	merged      map[mergeKey]*assets.Image
	translucent map[*assets.Image]bool
	warnings    []string
}

type mergeKey struct {
	kind          string
	first, second *assets.Image
}

func mergeMaps(m *assets.Model, maps []separateMaps, read func(string) ([]byte, error)) (warnings []string) {
	g := merger{read: read, merged: map[mergeKey]*assets.Image{}, translucent: map[*assets.Image]bool{}}
	for i, s := range maps {
		material := &m.Materials[i]
		if s.Opacity.Image != nil {
			g.opacity(material, s.Opacity)
		}
		merged := g.merge(mergeKey{"metal-rough", s.Roughness.Image, s.Metallic.Image}, func(rough, metal []uint8, _ bool) [4]uint8 {
			return [4]uint8{0xff, rough[1], metal[2], 0xff}
		})
		if merged == nil {
			continue
		}
		material.MetalRoughMap = cmp.Or(s.Roughness, s.Metallic)
		material.MetalRoughMap.Image = merged
		if s.Roughness.Image != nil {
			material.Roughness = 1
		}
		if s.Metallic.Image != nil {
			material.Metallic = 1
		}
	}
	return g.warnings
}

func (g *merger) opacity(m *assets.Material, opacity assets.Texture) {
	m.Alpha = max(m.Alpha, assets.AlphaMask)
	if m.ColorMap.Image != nil && m.ColorMap.Image.Name == opacity.Image.Name {
		return
	}
	pixels, partial := 0, 0
	merged := g.merge(mergeKey{"colour and opacity", m.ColorMap.Image, opacity.Image}, func(color, mask []uint8, maskIsGrey bool) [4]uint8 {
		alpha := mask[3]
		if maskIsGrey {
			alpha = mask[0]
		}
		if pixels++; 16 < alpha && alpha < 240 {
			partial++
		}
		return [4]uint8{color[0], color[1], color[2], alpha}
	})
	if merged == nil {
		return
	}
	m.ColorMap = cmp.Or(m.ColorMap, opacity)
	m.ColorMap.Image = merged
	// A cut-out is partly clear only along its edges.
	if g.translucent[merged] = g.translucent[merged] || 4*partial > pixels; g.translucent[merged] {
		m.Alpha = assets.AlphaBlend
	}
}

// merge combines two images pixel by pixel, an absent one as white. It returns nil if there is none or one cannot be read.
func (g *merger) merge(key mergeKey, pixel func(first, second []uint8, secondIsOpaque bool) [4]uint8) *assets.Image {
	if img, known := g.merged[key]; known || key.first == nil && key.second == nil {
		return img
	}
	g.merged[key] = nil
	first, second := g.decode(key.first), g.decode(key.second)
	if first == nil || second == nil {
		return nil
	}
	larger := first
	if len(second.Pix) > len(first.Pix) {
		larger = second
	}
	out := image.NewNRGBA(image.Rect(0, 0, larger.Width, larger.Height))
	sample := func(p *images.Picture, x, y int) []uint8 {
		return p.Pix[4*(y*p.Height/larger.Height*p.Width+x*p.Width/larger.Width):]
	}
	for y := range larger.Height {
		for x := range larger.Width {
			*(*[4]uint8)(out.Pix[out.PixOffset(x, y):]) = pixel(sample(first, x, y), sample(second, x, y), second.Opaque)
		}
	}
	var encoded bytes.Buffer
	if err := (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&encoded, out); err != nil {
		g.warnings = append(g.warnings, err.Error())
		return nil
	}
	g.merged[key] = &assets.Image{Name: key.kind, Source: encoded.Bytes()}
	return g.merged[key]
}

func (g *merger) decode(img *assets.Image) *images.Picture {
	if img == nil {
		return &images.Picture{Width: 1, Height: 1, Pix: []uint8{0xff, 0xff, 0xff, 0xff}, Opaque: true}
	}
	data := img.Source
	if data == nil {
		var err error
		if data, err = g.read(img.Name); err != nil {
			g.warnings = append(g.warnings, err.Error())
			return nil
		}
	}
	p, err := images.Decode(data)
	if err != nil || p.Pix == nil {
		g.warnings = append(g.warnings, fmt.Sprintf("%s: %v", img.Name, cmp.Or(err, errors.New("an HDR image cannot be a material's texture"))))
		return nil
	}
	return p
}
