package export

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"math"
	"path"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/diorama-editor/diorama/assets"
)

func (b *builder) material(m assets.Material) int {
	return intern(b.materials, &b.doc.Materials, m, func() material {
		out := material{Name: m.Name, DoubleSided: m.DoubleSided}
		for i, c := range m.Color {
			out.PBR.Color[i] = unit(c)
		}
		out.PBR.Metallic, out.PBR.Roughness = unit(m.Metallic), unit(m.Roughness)
		out.PBR.ColorMap, out.EmissiveMap = b.texture(&m.ColorMap, true), b.texture(&m.EmissiveMap, true)
		out.PBR.MetalRoughMap = b.texture(&m.MetalRoughMap, false)
		if out.NormalMap = b.texture(&m.NormalMap, false); out.NormalMap != nil {
			out.NormalMap.Scale = &m.NormalScale
		}
		if out.OcclusionMap = b.texture(&m.OcclusionMap, false); out.OcclusionMap != nil {
			out.OcclusionMap.Strength = new(unit(m.OcclusionStrength))
		}
		switch m.Alpha {
		case assets.AlphaMask:
			out.AlphaMode, out.AlphaCutoff = "MASK", new(max(m.AlphaCutoff, 0))
		case assets.AlphaBlend:
			out.AlphaMode = "BLEND"
		}
		strength := max(1, m.Emissive[0], m.Emissive[1], m.Emissive[2])
		for i, c := range m.Emissive {
			out.Emissive[i] = unit(c / strength)
		}
		if m.Unlit {
			b.use("KHR_materials_unlit")
			out.Extensions.Unlit = &struct{}{}
		} else if strength > 1 {
			b.use("KHR_materials_emissive_strength")
			out.Extensions.Emissive.Strength = strength
		}
		return out
	})
}

func (b *builder) texture(t *assets.Texture, colour bool) *textureUse {
	if t.Image == nil {
		return nil
	}
	use := &textureUse{TexCoord: t.UVSet, Index: internValue(b.textures, &b.doc.Textures, texture{
		Sampler: internValue(b.samplers, &b.doc.Samplers, samplerOf(t.Sampler)),
		Source:  b.image(t.Image, colour),
	})}
	if t.Offset != (mgl32.Vec2{}) || t.Rotation != 0 || t.Scale != (mgl32.Vec2{1, 1}) {
		b.use("KHR_texture_transform")
		use.Extensions.Transform = &textureTransform{t.Offset, t.Rotation, t.Scale}
	}
	return use
}

func samplerOf(s assets.Sampler) sampler {
	wraps := [...]int{assets.WrapRepeat: repeat, assets.WrapClamp: clampToEdge, assets.WrapMirror: mirroredRepeat}
	out := sampler{linear, linearMipmapLinear, wraps[s.WrapU], wraps[s.WrapV]}
	if s.NearestMag {
		out.MagFilter = nearest
	}
	switch {
	case s.NearestMin && s.NoMipmaps:
		out.MinFilter = nearest
	case s.NearestMin:
		out.MinFilter = nearestMipmapNearest
	case s.NoMipmaps:
		out.MinFilter = linear
	}
	return out
}

// imageKey tells the uses of an image apart when glTF needs other numbers for
// them: its colour maps are always sRGB and the rest always linear.
type imageKey struct {
	image            *assets.Image
	encode, straight bool // to sRGB, and from it
}

func (b *builder) image(img *assets.Image, colour bool) int {
	srgb := img.HDR == nil && img.SRGB(colour)
	key := imageKey{img, colour && !srgb, !colour && srgb}
	return intern(b.images, &b.doc.Images, key, func() picture {
		out := picture{MimeType: "image/png"}
		if img.Name != "" {
			out.Name = strings.TrimSuffix(path.Base(img.Name), path.Ext(img.Name))
		}
		data, unchanged := img.Source, !key.encode && !key.straight
		switch {
		case unchanged && bytes.HasPrefix(data, []byte("\x89PNG")):
		case unchanged && bytes.HasPrefix(data, []byte("\xff\xd8\xff")):
			out.MimeType = "image/jpeg"
		default:
			var file bytes.Buffer
			if err := png.Encode(&file, key.pixels()); err != nil {
				b.fail(fmt.Errorf("%s: %w", img.Name, err))
			}
			data = file.Bytes()
		}
		out.BufferView = b.view(data, 0)
		return out
	})
}

func (k imageKey) pixels() *image.NRGBA {
	convert := func(c float64) uint8 {
		switch {
		case k.encode && c <= 0.0031308:
			c *= 12.92
		case k.encode:
			c = 1.055*math.Pow(c, 1/2.4) - 0.055
		case k.straight && c <= 0.04045:
			c /= 12.92
		case k.straight:
			c = math.Pow((c+0.055)/1.055, 2.4)
		}
		return uint8(unit(float32(c))*255 + 0.5)
	}
	var table [256]uint8
	for i := range table {
		table[i] = convert(float64(i) / 255)
	}
	out := image.NewNRGBA(image.Rect(0, 0, k.image.Width, k.image.Height))
	for i := range out.Pix {
		switch hdr, alpha := k.image.HDR != nil, i%4 == 3; {
		case hdr && alpha:
			out.Pix[i] = 255
		case hdr:
			out.Pix[i] = convert(float64(k.image.HDR[i/4*3+i%4]))
		case alpha:
			out.Pix[i] = k.image.Pix[i]
		default:
			out.Pix[i] = table[k.image.Pix[i]]
		}
	}
	return out
}
