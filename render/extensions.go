package render

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/diorama-editor/diorama/assets"
)

const extensionMaps = 12

// extensionUniforms mirrors Extensions in extension_maps.glsl. It is as large as materialUniforms.
type extensionUniforms struct {
	specular, sheen, absorptionAndIOR, water            mgl32.Vec4
	transmission, thickness                             float32
	clearcoat, clearcoatRoughness, clearcoatNormalScale float32
	iridescence, filmIOR, filmMin, filmMax              float32
	anisotropy, anisotropyRotation                      float32
	foam, ripples, rippleSize, rippleSpeed, _           float32
	transforms                                          [extensionMaps][2]mgl32.Vec4
}

func extensionUniformsOf(x *assets.Extensions) *extensionUniforms {
	ior := max(x.IOR, 1)
	if x.IOR == 0 {
		ior = 1e6
	}
	var absorption mgl32.Vec3
	for i := 0; x.AttenuationDistance > 0 && i < len(absorption); i++ {
		absorption[i] = -float32(math.Log(max(float64(x.AttenuationColor[i]), 1e-9))) / max(x.AttenuationDistance, 1e-9)
	}
	u := &extensionUniforms{
		specular: x.SpecularColor.Vec4(x.Specular), sheen: x.SheenColor.Vec4(x.SheenRoughness), absorptionAndIOR: absorption.Vec4(ior),
		water: x.WaterColor.Vec4(x.WaterClarity), transmission: x.Transmission, thickness: x.Thickness,
		clearcoat: x.Clearcoat, clearcoatRoughness: x.ClearcoatRoughness, clearcoatNormalScale: x.ClearcoatNormalScale,
		iridescence: x.Iridescence, filmIOR: x.IridescenceIOR, filmMin: x.IridescenceMinThickness, filmMax: x.IridescenceMaxThickness,
		anisotropy: x.Anisotropy, anisotropyRotation: x.AnisotropyRotation,
		foam: x.Foam, ripples: x.Ripples, rippleSize: x.RippleSize, rippleSpeed: x.RippleSpeed,
	}
	for i, use := range x.Maps() {
		u.transforms[i] = transformOf(use)
	}
	return u
}

// lobesOf has a bit for each extension that changes how a material looks.
func lobesOf(m *assets.Material) features {
	x := m.Extensions
	if x == nil || m.Unlit {
		return 0
	}
	tinted := x.Specular != 1 || x.SpecularColor != mgl32.Vec3{1, 1, 1} || x.SpecularMap.Image != nil || x.SpecularColorMap.Image != nil
	transmits := m.Transmits()
	return hasSpecular.when(tinted || x.IOR != 1.5) | hasClearcoat.when(x.Clearcoat > 0) | hasSheen.when(x.SheenColor != mgl32.Vec3{}) |
		hasIridescence.when(x.Iridescence > 0) | hasAnisotropy.when(x.Anisotropy > 0) |
		hasTransmission.when(transmits > 0) | hasVolume.when(transmits > 0 && x.Thickness > 0 && !x.Water) | isWater.when(x.Water) |
		isClear.when(transmits >= 0.5) | isAnimated.when(x.Water && x.Ripples > 0 && x.RippleSpeed > 0)
}

// listExtensionMaps lists those of the maps whose lobe is drawn.
func (m *material) listExtensionMaps() {
	const color, data, normal = 0, 1, 2 // slots of the same meaning, for keyOfMap
	uses := [extensionMaps]struct {
		lobe    features
		meaning int
	}{
		{hasSpecular, data}, {hasSpecular, color}, {hasClearcoat, data}, {hasClearcoat, data}, {hasClearcoat, normal}, {hasSheen, color},
		{hasSheen, data}, {hasTransmission, data}, {hasVolume, data}, {hasIridescence, data}, {hasIridescence, data}, {hasAnisotropy, data},
	}
	for i, use := range m.Extensions.Maps() {
		if use.Image != nil && m.lobes&uses[i].lobe != 0 {
			m.maps = append(m.maps, materialMap{slot: ownMaps + i, key: keyOfMap(uses[i].meaning, use.Image), sampler: use.Sampler})
		}
	}
}
