package render

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/render/internal/vk"
)

// materialKey is a material, and for a layered surface the four that it blends.
type materialKey struct {
	assets.Material
	layers *[4]assets.Material
}

// material is what draws bind. It is made when first drawn, and changes only
// when the GPU's copy of one of its images does.
type material struct {
	// furtherSet holds the layers or the extensions, if there are any.
	set, furtherSet vk.Set
	lobes           features
	// checked is the count of images that had arrived when the sets were last known to be good.
	checked                     uint64
	anisotropy                  uint8
	maps                        []materialMap
	uniforms, extensionUniforms vk.Slice
	users                       int
	materialKey
}

// ownMaps is the number of images in the first set.
const ownMaps = 5

type materialMap struct {
	slot    int // among the images that the sets bind
	key     textureKey
	sampler assets.Sampler
	image   vk.Image
}

// materialUniforms mirrors Material in material.glsl, and Layers in layers.glsl.
type materialUniforms struct {
	color                                               mgl32.Vec4
	emissive                                            mgl32.Vec3
	cutoff                                              float32
	metallic, roughness, normalScale, occlusionStrength float32
	transforms                                          [5][2]mgl32.Vec4
	scroll                                              mgl32.Vec2
	_                                                   [10]float32

	layers struct {
		colors                                   [4]mgl32.Vec4
		metallic, roughness, normalScale, mapped [4]float32
		transforms                               [4][2]mgl32.Vec4
	}
}

// uniformsSize is the size of each half of materialUniforms, and the coarsest
// alignment that a device may ask for.
const uniformsSize = 256

// materialCache is the part of content that holds materials.
type materialCache struct {
	materials     map[materialKey]*material
	spareUniforms []vk.Slice
}

func (c *content) useMaterial(key materialKey) *material {
	key.Material = key.Limited()
	key.Name = ""
	m := c.materials[key]
	if m == nil {
		m = newMaterial(key)
		c.materials[key] = m
	}
	m.users++
	return m
}

func newMaterial(key materialKey) *material {
	m := &material{materialKey: key, lobes: lobesOf(&key.Material)}
	if m.listMaps(); m.lobes != 0 {
		m.listExtensionMaps()
	}
	if img := m.ColorMap.Image; img != nil && !img.Opaque && m.Alpha != assets.AlphaOpaque {
		alpha := &m.maps[0].key.alpha
		if alpha.Weighs = true; m.Alpha == assets.AlphaMask {
			alpha.Cuts, alpha.Cutoff = true, uint8(math.Ceil(255*float64(mgl32.Clamp(m.AlphaCutoff/max(m.Color[3], 1e-6), 0, 1))))
		}
	}
	return m
}

func (m *material) listMaps() {
	add := func(slot, meaning int, use *assets.Texture) {
		if use.Image != nil {
			m.maps = append(m.maps, materialMap{slot: slot, key: keyOfMap(meaning, use.Image), sampler: use.Sampler})
		}
	}
	if m.layers == nil {
		for slot, use := range m.Maps() {
			add(slot, slot, use)
		}
		return
	}
	for i := range m.layers {
		add(2*i, 0, &m.layers[i].ColorMap)
		add(2*i+1, 2, &m.layers[i].NormalMap)
	}
}

func (m *material) isCurrent(c *content, anisotropy uint8) bool {
	return m.set != vk.Set{} && m.checked == c.shown && m.anisotropy == anisotropy
}

// prepareMaterial makes a material's sets current, or fails the frame.
func (g *gpu) prepareMaterial(f *vk.Frame, m *material, anisotropy uint8) {
	c := &g.content
	stale := m.set == vk.Set{} || m.anisotropy != anisotropy && len(m.maps) > 0
	for i := range m.maps {
		use := &m.maps[i]
		if image := c.texture(f, use.key); image != use.image {
			use.image, stale = image, true
		}
	}
	if m.checked, m.anisotropy = c.shown, anisotropy; !stale {
		return
	}
	if m.uniforms.Buffer.IsZero() {
		c.uploadMaterial(f, m)
	}
	if f.Fail(nil) {
		c.freeMaterial(m)
		return
	}
	images := slices.Repeat([]vk.Binding{{Image: c.noImage}}, ownMaps+extensionMaps)
	for _, use := range m.maps {
		images[use.slot] = vk.Binding{Image: use.image, Sampler: samplerOf(use.sampler, anisotropy)}
	}
	newSet := func(layout layoutKind, index int, data vk.Slice, offset, size int, images []vk.Binding) vk.Set {
		data.Offset, data.Size = data.Offset+offset, size
		return f.NewKeptSet(g.pipelines.layouts[layout], index, append([]vk.Binding{{Data: data}}, images...)...)
	}
	c.freeSets(m)
	m.set = newSet(sceneLayout, materialSet, m.uniforms, 0, uniformsSize, images[:ownMaps])
	if m.layers != nil {
		m.furtherSet = newSet(sceneLayout, layerSet, m.uniforms, uniformsSize, uniformsSize, images[ownMaps:2*len(m.layers)])
	} else if m.lobes != 0 {
		m.furtherSet = newSet(extendedLayout, extensionSet, m.extensionUniforms, 0, 2*uniformsSize, images[ownMaps:])
	}
	if f.Fail(nil) {
		c.freeMaterial(m)
	}
}

// takeUniforms returns room for materialUniforms, or fails the frame.
func (c *content) takeUniforms(f *vk.Frame) (taken vk.Slice) {
	if len(c.spareUniforms) == 0 {
		const count = 128
		buffer, err := c.device.NewBuffer(count*2*uniformsSize, vk.OnDevice)
		if err != nil {
			f.Fail(err)
			return taken
		}
		for i := range count {
			c.spareUniforms = append(c.spareUniforms, vk.Slice{Buffer: buffer, Offset: i * 2 * uniformsSize})
		}
	}
	last := len(c.spareUniforms) - 1
	taken, c.spareUniforms = c.spareUniforms[last], c.spareUniforms[:last]
	return taken
}

func (c *content) uploadMaterial(f *vk.Frame, m *material) {
	if m.uniforms = c.takeUniforms(f); f.Fail(nil) {
		return
	}
	u := materialUniforms{
		scroll: m.Scroll, color: m.Color, cutoff: m.AlphaCutoff, metallic: m.Metallic, roughness: m.Roughness,
		normalScale: m.NormalScale, occlusionStrength: m.OcclusionStrength, emissive: m.Emissive,
	}
	if m.Alpha == assets.AlphaBlend {
		u.cutoff = 0.6
	}
	for slot, use := range m.Maps() {
		u.transforms[slot] = transformOf(use)
	}
	for i := 0; m.layers != nil && i < len(m.layers); i++ {
		layer, l := &m.layers[i], &u.layers
		l.colors[i], l.metallic[i], l.roughness[i] = layer.Color, layer.Metallic, layer.Roughness
		if layer.NormalMap.Image != nil {
			l.normalScale[i], l.transforms[i] = layer.NormalScale, transformOf(&layer.NormalMap)
		}
		if layer.ColorMap.Image != nil {
			l.mapped[i], l.transforms[i] = 1, transformOf(&layer.ColorMap)
		}
	}
	upload(f, m.uniforms.Buffer, m.uniforms.Offset, vk.BytesOf(&u))
	if m.lobes != 0 {
		if m.extensionUniforms = c.takeUniforms(f); !f.Fail(nil) {
			upload(f, m.extensionUniforms.Buffer, m.extensionUniforms.Offset, vk.BytesOf(extensionUniformsOf(m.Extensions)))
		}
	}
}

func transformOf(use *assets.Texture) [2]mgl32.Vec4 {
	t := use.Transform()
	return [2]mgl32.Vec4{t.Row(0).Vec4(float32(use.UVSet)), t.Row(1).Vec4(0)}
}

func (c *content) freeSets(m *material) {
	c.device.FreeSet(m.set)
	c.device.FreeSet(m.furtherSet)
	m.set, m.furtherSet = vk.Set{}, vk.Set{}
}

func (c *content) freeMaterial(m *material) {
	c.freeSets(m)
	for _, held := range []*vk.Slice{&m.uniforms, &m.extensionUniforms} {
		if !held.Buffer.IsZero() {
			c.spareUniforms, *held = append(c.spareUniforms, *held), vk.Slice{}
		}
	}
}

func samplerOf(s assets.Sampler, anisotropy uint8) vk.Sampler {
	wraps := [...]vk.Wrap{assets.WrapRepeat: vk.Repeat, assets.WrapClamp: vk.Clamp, assets.WrapMirror: vk.Mirror}
	sampler := vk.Sampler{WrapU: wraps[s.WrapU], WrapV: wraps[s.WrapV], NearestMag: s.NearestMag, NearestMin: s.NearestMin, NoLevels: s.NoMipmaps}
	// Anisotropy would override a nearest filter on some devices.
	if !s.NearestMag && !s.NearestMin && !s.NoMipmaps {
		sampler.Anisotropy = anisotropy
	}
	return sampler
}
