package export

import (
	"encoding/json"
	"iter"
	"maps"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/diorama-editor/diorama/assets"
)

func (b *builder) material(m assets.Material) int {
	return intern(b.materials, &b.doc.Materials, m, func() material {
		out := material{Name: m.Name, DoubleSided: m.DoubleSided, Extensions: map[string]any{}}
		if kept := m.Kept; kept != nil {
			out.Extras = json.RawMessage(kept.Extras)
			for _, extension := range kept.Extensions {
				out.Extensions[extension.Name] = b.extension(extension)
			}
		}
		if m.Extensions != nil && !m.Unlit {
			b.addExtensions(out.Extensions, *m.Extensions)
			if m.Extensions.Water {
				m.Metallic, m.Roughness = 0, 0.1
			}
		}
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
			out.Extensions["KHR_materials_unlit"] = struct{}{}
		} else if strength > 1 {
			out.Extensions["KHR_materials_emissive_strength"] = map[string]float32{"emissiveStrength": strength}
		}
		for _, name := range slices.Sorted(maps.Keys(out.Extensions)) {
			b.use(name)
		}
		return out
	})
}

// textures yields a material's textures that have an image, each with whether it holds colours.
func textures(m *assets.Material) iter.Seq2[*assets.Texture, bool] {
	return func(yield func(*assets.Texture, bool) bool) {
		for _, t := range m.Maps() {
			if t.Image != nil && !yield(t, t == &m.ColorMap || t == &m.EmissiveMap) {
				return
			}
		}
		if x := m.Extensions; x != nil {
			for _, t := range x.Maps() {
				if t.Image != nil && !yield(t, t == &x.SpecularColorMap || t == &x.SheenColorMap) {
					return
				}
			}
		}
		if m.Kept == nil {
			return
		}
		for _, extension := range m.Kept.Extensions {
			for i, kept := range extension.Maps {
				if kept.Texture.Image != nil && !yield(&extension.Maps[i].Texture, holdsColours(kept.Member)) {
					return
				}
			}
		}
	}
}

// holdsColours tells by the name of an extension's member, such as "sheenColorTexture".
func holdsColours(member string) bool { return strings.HasSuffix(member, "ColorTexture") }

// addExtensions adds the parameters that differ from their defaults to a material's kept extensions.
func (b *builder) addExtensions(extensions map[string]any, x assets.Extensions) {
	if x.Water {
		// The nearest that glTF has: a pool of tinted glass, as deep as one sees into it.
		x.IOR, x.Transmission, x.Thickness, x.AttenuationDistance = 1.33, 1, x.WaterClarity, 2*x.WaterClarity
		x.AttenuationColor = x.WaterColor
	}
	defaults := assets.DefaultExtensions()
	usual := defaults.Parameters()
	for i, p := range x.Parameters() {
		var value any
		switch {
		case p.Extension == "":
			continue
		case p.Number == &x.IOR && x.IOR > 0 && x.IOR < 1:
			value = 1 // glTF allows none between
		case p.Number != nil && *p.Number != *usual[i].Number:
			value = *p.Number
		case p.Color != nil && *p.Color != *usual[i].Color:
			value = *p.Color
		case p.Map != nil && p.Map.Image != nil:
			use := b.texture(p.Map, holdsColours(p.Member))
			if value = use; p.Map == &x.ClearcoatNormalMap {
				use.Scale = &x.ClearcoatNormalScale
			}
		default:
			continue
		}
		members, ok := extensions[p.Extension].(map[string]any)
		if !ok {
			members = map[string]any{}
			extensions[p.Extension] = members
		}
		members[p.Member] = value
	}
}

// extension returns a kept extension with its textures numbered for this file.
func (b *builder) extension(source assets.MaterialExtension) map[string]any {
	var members map[string]any
	if json.Unmarshal([]byte(source.JSON), &members) != nil || members == nil {
		return map[string]any{}
	}
	for _, m := range source.Maps {
		use := b.texture(&m.Texture, holdsColours(m.Member))
		if use == nil {
			delete(members, m.Member)
			continue
		}
		if written, ok := members[m.Member].(map[string]any); ok {
			if scale, ok := written["scale"].(float64); ok {
				use.Scale = new(float32(scale))
			}
		}
		members[m.Member] = use
	}
	return members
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
