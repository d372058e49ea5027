package imported

import (
	"math"
	"strings"

	"github.com/go-gl/mathgl/mgl32"
)

// Alpha says what a material's alpha does.
type Alpha uint8

// The modes, in the order of assets.AlphaMode.
const (
	Opaque Alpha = iota
	Mask
	Blend
)

// Material is a metallic-roughness material in which a map takes the place of its factor.
type Material struct {
	Name                string
	Color               mgl32.Vec4
	Emissive            mgl32.Vec3
	Metallic, Roughness float32
	NormalScale         float32
	Alpha               Alpha
	AlphaCutoff         float32
	DoubleSided, Unlit  bool

	// These are as in assets.Extensions, but an IOR of zero is the default.
	IOR, Transmission              float32
	Clearcoat, ClearcoatRoughness  float32
	SheenColor                     mgl32.Vec3
	SheenRoughness                 float32
	Anisotropy, AnisotropyRotation float32

	ColorMap, NormalMap, OcclusionMap, EmissiveMap Map
	// These are grey images, which [Packer.Pack] moves into the channels of ColorMap and MetalRoughMap.
	OpacityMap, RoughnessMap, MetallicMap Map
	MetalRoughMap                         Map
}

// NewMaterial returns a plain light grey material.
func NewMaterial(name string) Material {
	const grey = 0.6038274 // #cccccc
	return Material{Name: name, Color: mgl32.Vec4{grey, grey, grey, 1}, Roughness: 0.8, NormalScale: 1, AlphaCutoff: 0.5}
}

// SetOpacity makes the material see-through for a value below 1.
func (m *Material) SetOpacity(opacity float64) {
	// Exporters disagree about which end is clear, and nobody models the invisible.
	if opacity > 0 && opacity < 0.999 {
		m.Color[3], m.Alpha = float32(opacity), Blend
	}
}

// SetShininess inverts the way that Blender writes a roughness as a Phong exponent of up to largest.
func (m *Material) SetShininess(exponent, largest float64) {
	if exponent > 0 {
		m.Roughness = float32(max(0.15, 1-math.Sqrt(exponent/largest)))
	}
}

// Image is an embedded image file, or with nil Data the path of one as the model writes it.
type Image struct {
	Name string
	Data []byte
}

// Map is one use of an image. The zero value is no map.
type Map struct {
	Image          *Image
	UVSet          int
	ClampU, ClampV bool
	// A UV, with V up, is scaled, turned counter-clockwise by Rotation radians, then offset.
	Offset, Scale mgl32.Vec2
	Rotation      float32

	// Of a grey map: the channel that holds it, as 'r', 'g', 'b' or 'a' if the file says, and whether it holds 1 minus the value.
	Channel  byte
	Inverted bool
}

// NewMap returns a map that shows img untransformed.
func NewMap(img *Image) Map { return Map{Image: img, Scale: mgl32.Vec2{1, 1}} }

// IfNamed returns m if its file's name holds word, and otherwise no map. Exporters put PBR maps into
// the slots of older materials, where only the name tells them from what the slot was meant for.
func (m Map) IfNamed(word string) Map {
	if m.Image == nil || !strings.Contains(strings.ToLower(m.Image.Name), word) {
		return Map{}
	}
	return m
}

// Invert returns the map of 1 minus m.
func (m Map) Invert() Map {
	if m.Image != nil {
		m.Inverted = !m.Inverted
	}
	return m
}
