package bounce

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/zeebo/xxh3"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/engine"
)

const (
	// maxAlbedo makes light die away even between white walls.
	maxAlbedo = 0.95
	// blendCutoff is the alpha from which a see-through surface blocks light, as it does in shadow maps.
	blendCutoff = 0.6
)

// opacity says what a surface does to a ray.
type opacity uint8

const (
	solid       opacity = iota
	cutOut              // stops it where its alpha reaches the cutoff
	transparent         // lets it pass
)

// material is what light needs of an [assets.Material].
type material struct {
	color, emissive vec
	alpha, cutoff   float32
	// coat is the share of light that a dielectric reflects whatever its colour, over all directions.
	coat                  float32
	colorMap, emissiveMap texture
	opacity               opacity
	// sealing is set for a surface with so few holes that it keeps light on its own side.
	sealing                 bool
	twoSided, unlit, glossy bool
}

// texture is a small copy of a map. Without an image it is white.
type texture struct {
	*swatch
	transform mgl32.Mat3
	uvSet     int
	// averaged is set where the UVs do not say which texel shows.
	averaged bool
	clamped  bool
}

// swatch is an image's preview, with its average.
type swatch struct {
	*assets.Image
	levels *[256]float32
	mean   vec
	cover  float32
	hash   uint64
}

var srgbLevels, plainLevels = func() (srgb, plain [256]float32) {
	for i := range srgb {
		srgb[i], plain[i] = engine.Color{R: uint8(i)}.Linear()[0], float32(i)/255
	}
	return srgb, plain
}()

// swatches shares the copies of images between materials.
type swatches map[*assets.Image]*swatch

func (all swatches) texture(t *assets.Texture, averaged bool) texture {
	if t.Image == nil {
		return texture{}
	}
	if all[t.Image] == nil {
		all[t.Image] = newSwatch(t.Image.Preview())
	}
	return texture{all[t.Image], t.Transform(), t.UVSet & 1, averaged, t.Sampler.WrapU == assets.WrapClamp}
}

func newSwatch(img *assets.Image) *swatch {
	s := &swatch{Image: img, levels: &plainLevels, hash: xxh3.Hash(img.Pix)}
	if img.SRGB(true) {
		s.levels = &srgbLevels
	}
	count := img.Width * img.Height
	for i := range count {
		color, alpha := s.texel(i)
		s.mean, s.cover = s.mean.plus(color, 1/float32(count)), s.cover+alpha/float32(count)
	}
	return s
}

func (s *swatch) texel(i int) (color vec, alpha float32) {
	if s.Pix == nil {
		return vec{s.HDR[3*i], s.HDR[3*i+1], s.HDR[3*i+2]}.within(maxLight), 1
	}
	p := s.Pix[4*i:][:4]
	return vec{s.levels[p[0]], s.levels[p[1]], s.levels[p[2]]}, plainLevels[p[3]]
}

func (t *texture) at(where *spot) (color vec, alpha float32) {
	if t.swatch == nil {
		return splat(1), 1
	}
	uvs := where.surface.UVs[t.uvSet]
	if uvs == nil {
		uvs = where.surface.UVs[0]
	}
	if t.averaged || uvs == nil {
		return t.mean, t.cover
	}
	uv := mgl32.Vec3{2: 1}
	for i, vertex := range where.vertices {
		uv[0], uv[1] = uv[0]+uvs[vertex][0]*where.weights[i], uv[1]+uvs[vertex][1]*where.weights[i]
	}
	if uv = t.transform.Mul3x1(uv); !t.clamped {
		uv[0], uv[1] = fract(uv[0]), fract(uv[1])
	}
	return t.texel(int(within(uv[1], 0.999)*float32(t.Height))*t.Width + int(within(uv[0], 0.999)*float32(t.Width)))
}

func (all swatches) material(from *assets.Material) material {
	averaged := from.WorldTiling || from.Scroll != mgl32.Vec2{}
	m := material{
		color: vecOf(from.Color.Vec3()).within(1), emissive: vecOf(from.Emissive).within(maxLight), alpha: within(from.Color[3], 1),
		colorMap: all.texture(&from.ColorMap, averaged), emissiveMap: all.texture(&from.EmissiveMap, averaged),
		coat: 0.09 - 0.065*within(from.Roughness, 1), cutoff: from.AlphaCutoff, twoSided: from.DoubleSided, unlit: from.Unlit, glossy: isGlossy(from),
	}
	if from.Alpha == assets.AlphaBlend {
		m.cutoff = blendCutoff
	}
	switch {
	case from.Transmits() > 0.5 || from.Alpha != assets.AlphaOpaque && m.alpha < m.cutoff:
		m.opacity = transparent
	case from.Alpha != assets.AlphaOpaque && m.colorMap.swatch != nil && !m.colorMap.Opaque:
		m.opacity, m.sealing = cutOut, m.colorMap.cover > 0.85
	default:
		m.sealing = true
	}
	return m
}

// isGlossy reports whether a surface could show a picture of its surroundings, and not just their colour.
func isGlossy(m *assets.Material) bool {
	if x := m.Extensions; x != nil && (x.Clearcoat > 0 || x.Water) {
		return true
	}
	return !m.Unlit && (m.Roughness < 0.4 || m.Metallic > 0.3 && (m.Roughness < 0.7 || m.MetalRoughMap.Image != nil))
}

func (m *material) hash() uint64 {
	plain := *m
	var images [2]uint64
	for i, t := range []*texture{&plain.colorMap, &plain.emissiveMap} {
		if t.swatch != nil {
			images[i], t.swatch = t.hash, nil
		}
	}
	return xxh3.HashString(fmt.Sprint(plain, images))
}

// spot is a place on a triangle.
type spot struct {
	surface  *assets.Surface
	vertices [3]uint32
	weights  [3]float32
}

func (s *spot) vertexColor() mgl32.Vec4 {
	if s.surface.Colors == nil {
		return mgl32.Vec4{1, 1, 1, 1}
	}
	var sum mgl32.Vec4
	for i, vertex := range s.vertices {
		sum = sum.Add(s.surface.Colors[vertex].Mul(s.weights[i]))
	}
	return sum
}

func (m *material) emission(where *spot) vec {
	if m.emissive == (vec{}) {
		return vec{}
	}
	color, _ := m.emissiveMap.at(where)
	return m.emissive.times(color).within(maxLight)
}
