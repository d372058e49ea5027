package assets

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/diorama-editor/diorama/internal/asset/materialfile"
)

// Extensions is what Khronos's KHR_materials extensions add to a [Material], and water.
// Start from [DefaultExtensions]. Those of a loaded material are shared: change a copy.
type Extensions struct {
	IOR float32 // 0 stands for an infinite index, as in glTF

	Specular         float32
	SpecularColor    mgl32.Vec3
	SpecularMap      Texture // in alpha
	SpecularColorMap Texture // sRGB

	Clearcoat, ClearcoatRoughness, ClearcoatNormalScale float32
	ClearcoatMap                                        Texture // in red
	ClearcoatRoughnessMap                               Texture // in green
	ClearcoatNormalMap                                  Texture

	SheenColor        mgl32.Vec3
	SheenRoughness    float32
	SheenColorMap     Texture // sRGB
	SheenRoughnessMap Texture // in alpha

	Transmission    float32
	TransmissionMap Texture // in red

	// Thickness is in the mesh's own units, and zero for a thin wall. White light turns
	// AttenuationColor in AttenuationDistance metres; a distance of zero absorbs nothing.
	Thickness, AttenuationDistance float32
	AttenuationColor               mgl32.Vec3
	ThicknessMap                   Texture // in green

	Iridescence, IridescenceIOR                      float32
	IridescenceMinThickness, IridescenceMaxThickness float32 // nanometres
	IridescenceMap                                   Texture // in red
	IridescenceThicknessMap                          Texture // in green

	Anisotropy, AnisotropyRotation float32 // the rotation is in radians
	AnisotropyMap                  Texture // the direction in red and green, the strength in blue

	// Water replaces the index of refraction, the transmission, the volume and the roughness.
	Water      bool
	WaterColor mgl32.Vec3 // where it is deep
	// WaterClarity is how many metres one sees into it, and Foam the depth up to which it foams.
	WaterClarity, Foam               float32
	Ripples, RippleSize, RippleSpeed float32
}

// DefaultExtensions returns the values that change nothing about a material.
func DefaultExtensions() Extensions {
	white := mgl32.Vec3{1, 1, 1}
	return Extensions{
		IOR: 1.5, Specular: 1, SpecularColor: white, ClearcoatNormalScale: 1, AttenuationColor: white,
		IridescenceIOR: 1.3, IridescenceMinThickness: 100, IridescenceMaxThickness: 400,
		WaterColor: linearColor(materialfile.Default().WaterColor).Vec3(), WaterClarity: 2, Foam: 0.1, Ripples: 0.5, RippleSize: 2, RippleSpeed: 1,
	}
}

// Parameter is one number, colour or map of [Extensions]. One of Number, Color and Map points to it.
type Parameter struct {
	// Key is its field in a material file. Extension and Member name it in glTF, if glTF has it.
	Key, Extension, Member string

	Number   *float32
	Color    *mgl32.Vec3
	Map      *Texture
	Min, Max float32
}

// Parameters lists the fields of x, but for Water.
func (x *Extensions) Parameters() []Parameter {
	const (
		ior, specular, clearcoat = "KHR_materials_ior", "KHR_materials_specular", "KHR_materials_clearcoat"
		sheen, volume            = "KHR_materials_sheen", "KHR_materials_volume"
		transmission             = "KHR_materials_transmission"
		iridescence, anisotropy  = "KHR_materials_iridescence", "KHR_materials_anisotropy"
		large                    = 1e6
	)
	return []Parameter{
		{Key: "ior", Extension: ior, Member: "ior", Number: &x.IOR, Max: large},
		{Key: "specular", Extension: specular, Member: "specularFactor", Number: &x.Specular, Max: 1},
		{Key: "specular_color", Extension: specular, Member: "specularColorFactor", Color: &x.SpecularColor, Max: large},
		{Key: "specular_map", Extension: specular, Member: "specularTexture", Map: &x.SpecularMap},
		{Key: "specular_color_map", Extension: specular, Member: "specularColorTexture", Map: &x.SpecularColorMap},
		{Key: "clearcoat", Extension: clearcoat, Member: "clearcoatFactor", Number: &x.Clearcoat, Max: 1},
		{Key: "clearcoat_roughness", Extension: clearcoat, Member: "clearcoatRoughnessFactor", Number: &x.ClearcoatRoughness, Max: 1},
		{Key: "clearcoat_normal_scale", Number: &x.ClearcoatNormalScale, Min: -large, Max: large}, // in glTF, part of the texture
		{Key: "clearcoat_map", Extension: clearcoat, Member: "clearcoatTexture", Map: &x.ClearcoatMap},
		{Key: "clearcoat_roughness_map", Extension: clearcoat, Member: "clearcoatRoughnessTexture", Map: &x.ClearcoatRoughnessMap},
		{Key: "clearcoat_normal_map", Extension: clearcoat, Member: "clearcoatNormalTexture", Map: &x.ClearcoatNormalMap},
		{Key: "sheen_color", Extension: sheen, Member: "sheenColorFactor", Color: &x.SheenColor, Max: 1},
		{Key: "sheen_roughness", Extension: sheen, Member: "sheenRoughnessFactor", Number: &x.SheenRoughness, Max: 1},
		{Key: "sheen_color_map", Extension: sheen, Member: "sheenColorTexture", Map: &x.SheenColorMap},
		{Key: "sheen_roughness_map", Extension: sheen, Member: "sheenRoughnessTexture", Map: &x.SheenRoughnessMap},
		{Key: "transmission", Extension: transmission, Member: "transmissionFactor", Number: &x.Transmission, Max: 1},
		{Key: "transmission_map", Extension: transmission, Member: "transmissionTexture", Map: &x.TransmissionMap},
		{Key: "thickness", Extension: volume, Member: "thicknessFactor", Number: &x.Thickness, Max: large},
		{Key: "attenuation_distance", Extension: volume, Member: "attenuationDistance", Number: &x.AttenuationDistance, Max: large},
		{Key: "attenuation_color", Extension: volume, Member: "attenuationColor", Color: &x.AttenuationColor, Max: 1},
		{Key: "thickness_map", Extension: volume, Member: "thicknessTexture", Map: &x.ThicknessMap},
		{Key: "iridescence", Extension: iridescence, Member: "iridescenceFactor", Number: &x.Iridescence, Max: 1},
		{Key: "iridescence_ior", Extension: iridescence, Member: "iridescenceIor", Number: &x.IridescenceIOR, Min: 1, Max: large},
		{Key: "iridescence_min_thickness", Extension: iridescence, Member: "iridescenceThicknessMinimum", Number: &x.IridescenceMinThickness, Max: large},
		{Key: "iridescence_max_thickness", Extension: iridescence, Member: "iridescenceThicknessMaximum", Number: &x.IridescenceMaxThickness, Max: large},
		{Key: "iridescence_map", Extension: iridescence, Member: "iridescenceTexture", Map: &x.IridescenceMap},
		{Key: "iridescence_thickness_map", Extension: iridescence, Member: "iridescenceThicknessTexture", Map: &x.IridescenceThicknessMap},
		{Key: "anisotropy", Extension: anisotropy, Member: "anisotropyStrength", Number: &x.Anisotropy, Max: 1},
		{Key: "anisotropy_rotation", Extension: anisotropy, Member: "anisotropyRotation", Number: &x.AnisotropyRotation, Min: -1e4, Max: 1e4},
		{Key: "anisotropy_map", Extension: anisotropy, Member: "anisotropyTexture", Map: &x.AnisotropyMap},
		{Key: "water_color", Color: &x.WaterColor, Max: 1},
		{Key: "water_clarity", Number: &x.WaterClarity, Min: 0.01, Max: 1000},
		{Key: "foam", Number: &x.Foam, Max: 100},
		{Key: "ripples", Number: &x.Ripples, Max: 2},
		{Key: "ripple_size", Number: &x.RippleSize, Min: 0.01, Max: 1000},
		{Key: "ripple_speed", Number: &x.RippleSpeed, Max: 100},
	}
}

// Maps returns the textures in the order of their fields.
func (x *Extensions) Maps() [12]*Texture {
	return [...]*Texture{
		&x.SpecularMap, &x.SpecularColorMap, &x.ClearcoatMap, &x.ClearcoatRoughnessMap, &x.ClearcoatNormalMap, &x.SheenColorMap,
		&x.SheenRoughnessMap, &x.TransmissionMap, &x.ThicknessMap, &x.IridescenceMap, &x.IridescenceThicknessMap, &x.AnisotropyMap,
	}
}

// orNil leaves a material that needs no extensions without any.
func (x *Extensions) orNil() *Extensions {
	if *x == DefaultExtensions() {
		return nil
	}
	return x
}

// Transmits returns about what share of light passes through the material as through glass or water.
func (m *Material) Transmits() float32 {
	switch x := m.Extensions; {
	case x == nil || m.Unlit:
		return 0
	case x.Water:
		return 1
	case m.MetalRoughMap.Image != nil:
		return x.Transmission // glTF's default factor is 1, whatever the map holds
	default:
		return x.Transmission * (1 - m.Metallic)
	}
}
