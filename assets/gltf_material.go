package assets

import (
	"cmp"
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/diorama-editor/diorama/assets/internal/gltf"
)

func (g *gltfImport) material(source *gltf.Material) (Material, error) {
	drawn, err := source.Drawn()
	if err != nil {
		return Material{}, err
	}
	white := [4]float32{1, 1, 1, 1}
	m := Material{
		Name:              source.Name,
		Color:             gltf.Or(source.PBR.BaseColorFactor, white),
		Metallic:          gltf.Or(source.PBR.MetallicFactor, 1),
		Roughness:         gltf.Or(source.PBR.RoughnessFactor, 1),
		Emissive:          mgl32.Vec3(source.EmissiveFactor).Mul(gltf.Or(drawn.Emissive.EmissiveStrength, 1)),
		NormalScale:       gltf.Or(source.NormalTexture.Scale, 1),
		OcclusionStrength: gltf.Or(source.OcclusionTexture.Strength, 1),
		Alpha:             map[string]AlphaMode{"MASK": AlphaMask, "BLEND": AlphaBlend}[source.AlphaMode],
		AlphaCutoff:       gltf.Or(source.AlphaCutoff, 0.5),
		DoubleSided:       source.DoubleSided,
		Unlit:             drawn.Unlit != nil,
	}
	uses := [...]gltf.TextureUse{
		source.PBR.BaseColorTexture, source.PBR.MetallicRoughnessTexture,
		source.NormalTexture, source.OcclusionTexture, source.EmissiveTexture,
	}
	if glossy := drawn.Glossy; glossy != nil && !uses[0].Index.Set && source.PBR.BaseColorFactor == nil {
		m.Color, m.Metallic, uses[0] = gltf.Or(glossy.DiffuseFactor, white), 0, glossy.DiffuseTexture
		if m.Roughness = 1 - gltf.Or(glossy.GlossinessFactor, 1); glossy.GlossinessMap.Index.Set {
			m.Roughness = max(m.Roughness, 0.5)
		}
		g.model.warn("specular-glossiness materials are approximated")
	}
	if m.Extensions, m.Kept, err = g.materialExtensions(source); err != nil {
		return m, err
	}
	for i, texture := range m.Maps() {
		if *texture, err = g.texture(&uses[i]); err != nil {
			return m, err
		}
	}
	return m, nil
}

// materialOf returns the index of a primitive's material. The specification's default comes after the file's own.
func (g *gltfImport) materialOf(p *gltf.Primitive) (int, error) {
	if p.Material.Set {
		_, err := gltf.At(g.Materials, p.Material.Value, "material")
		return p.Material.Value, err
	}
	if len(g.model.Materials) > len(g.Materials) {
		return len(g.Materials), nil
	}
	fallback, err := g.material(&gltf.Material{Name: "Default"})
	g.model.Materials = append(g.model.Materials, fallback)
	return len(g.Materials), err
}

func (g *gltfImport) texture(use *gltf.TextureUse) (Texture, error) {
	if !use.Index.Set {
		return Texture{}, nil
	}
	source, err := gltf.At(g.Textures, use.Index.Value, "texture")
	if err != nil {
		return Texture{}, err
	}
	image := source.Image()
	if !image.Set {
		g.model.warn("texture %d has no image in a supported format", use.Index.Value)
		return Texture{}, nil
	}
	transform := use.Extensions.Transform
	t := Texture{
		UVSet:  cmp.Or(transform.TexCoord, gltf.Index{Value: int(use.TexCoord)}).Value,
		Offset: transform.Offset, Scale: gltf.Or(transform.Scale, [2]float32{1, 1}), Rotation: transform.Rotation,
	}
	if t.Image, err = g.image(image.Value); err != nil {
		return t, err
	}
	if source.Sampler.Set {
		s, err := gltf.At(g.Samplers, source.Sampler.Value, "sampler")
		if err != nil {
			return t, err
		}
		wraps := map[gltf.Int]Wrap{gltf.ClampToEdge: WrapClamp, gltf.MirroredRepeat: WrapMirror}
		t.Sampler = Sampler{
			WrapU: wraps[s.WrapS], WrapV: wraps[s.WrapT],
			NearestMag: s.MagFilter == gltf.Nearest,
			NearestMin: s.MinFilter == gltf.Nearest || s.MinFilter == gltf.NearestMipmapNearest || s.MinFilter == gltf.NearestMipmapLinear,
			NoMipmaps:  s.MinFilter == gltf.Nearest || s.MinFilter == gltf.Linear,
		}
	}
	return t, nil
}

// image returns an image that is not decoded yet.
func (g *gltfImport) image(index int) (*Image, error) {
	source, err := gltf.At(g.Images, index, "image")
	if err != nil || g.images[index] != nil {
		return g.images[index], err
	}
	data, inline, err := gltf.DataURI(source.URI)
	if source.BufferView.Set {
		inline = true
		data, _, err = g.View(source.BufferView.Value)
	}
	if err != nil {
		return nil, fmt.Errorf("image %d: %w", index, err)
	}
	img := &Image{Name: source.URI}
	if inline || source.URI == "" {
		// The copy lets go of the buffer around the image.
		img = &Image{Name: cmp.Or(source.Name, fmt.Sprint("image ", index)), Source: append([]byte{}, data...)}
	}
	g.images[index] = img
	return img, g.Spend(len(data))
}
