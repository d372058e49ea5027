package assets

import "github.com/go-gl/mathgl/mgl32"

// AlphaMode says what a material's alpha does.
type AlphaMode uint8

// The alpha modes of glTF.
const (
	AlphaOpaque AlphaMode = iota
	AlphaMask
	AlphaBlend
)

// Material is glTF's metallic-roughness material. Colours are linear, and each
// factor multiplies its map. Materials can be compared with ==.
type Material struct {
	Name                string
	Color               mgl32.Vec4
	Metallic, Roughness float32
	Emissive            mgl32.Vec3 // exceeds 1 for a strong emitter
	NormalScale         float32
	OcclusionStrength   float32
	Alpha               AlphaMode
	AlphaCutoff         float32
	DoubleSided, Unlit  bool

	ColorMap      Texture // sRGB
	MetalRoughMap Texture // roughness in green, metalness in blue
	NormalMap     Texture
	OcclusionMap  Texture // in red
	EmissiveMap   Texture // sRGB

	// Scroll moves every map, in repeats of its image a second.
	Scroll mgl32.Vec2
	// WorldTiling projects the maps from the world, in metres, in place of the mesh's UVs.
	WorldTiling bool

	Extensions *Extensions   // nil for most materials
	Kept       *KeptMaterial // nil when there is nothing more
}

// DefaultMaterial returns the light grey material of a surface that has none.
func DefaultMaterial() Material {
	return Material{
		Color:     mgl32.Vec4{0.6038274, 0.6038274, 0.6038274, 1}, // #cccccc
		Roughness: 0.5, NormalScale: 1, OcclusionStrength: 1, AlphaCutoff: 0.5,
	}
}

// Maps returns the material's textures in the order of its fields.
func (m *Material) Maps() [5]*Texture {
	return [5]*Texture{&m.ColorMap, &m.MetalRoughMap, &m.NormalMap, &m.OcclusionMap, &m.EmissiveMap}
}

// Wrap says what a texture shows outside the range 0 to 1.
type Wrap uint8

// The wrap modes of glTF.
const (
	WrapRepeat Wrap = iota
	WrapClamp
	WrapMirror
)

// Sampler says how an image is filtered. The zero value is trilinear and repeats.
type Sampler struct {
	WrapU, WrapV           Wrap
	NearestMag, NearestMin bool
	NoMipmaps              bool
}

// Texture is one use of an image by a material. The zero value is no texture.
type Texture struct {
	Image   *Image
	Sampler Sampler
	UVSet   int // 0 or 1

	// A UV is scaled, rotated counter-clockwise by Rotation radians, then offset.
	Offset, Scale mgl32.Vec2
	Rotation      float32
}

// NewTexture returns a texture that shows img untransformed.
func NewTexture(img *Image) Texture { return Texture{Image: img, Scale: mgl32.Vec2{1, 1}} }

// Transform returns the matrix that takes (u, v, 1) to the place in the image.
func (t *Texture) Transform() mgl32.Mat3 {
	// V points down, so a turn that is counter-clockwise in the image is a negative angle.
	return mgl32.Translate2D(t.Offset[0], t.Offset[1]).
		Mul3(mgl32.HomogRotate2D(-t.Rotation)).
		Mul3(mgl32.Scale2D(t.Scale[0], t.Scale[1]))
}
