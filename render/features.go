package render

// features are the bits that specialise a program.
type features uint64

// The features of the scene's shaders, in the order of scene.glsl.
const (
	isDeformed features = 1 << iota
	isSpeck
	hasLayers
	hasColors
	hasUVs
	hasColorMap
	hasMetalRoughMap
	hasNormalMap
	hasOcclusionMap
	hasEmissiveMap
	isMasked
	isBlended
	isUnlit
	hasWorldGrid
	isDoubleSided
	showsNormals
	showsWeights
	showsLevels
	hasSunShadow
	hasMoreSuns
	hasLocalLights
	hasLocalShadows
	hasSoftShadows
	hasEnvironmentMap
	hasOcclusion
	hasFog
	isShaded
	isEmissive
	isOrthographic
	hasProbes
	hasCaptures
	showsIndirect
	scrolls
	hasWorldTiling
	isMultisampled
	showsChannel
	hasSolidParts
	drawsSolidParts
	hasSpecular
	hasClearcoat
	hasSheen
	hasTransmission
	hasVolume
	hasIridescence
	hasAnisotropy
	isWater
	// hasExtensionMap is the first of a bit for each.
	hasExtensionMap
)

// These say more of a part, and no shader reads them.
const (
	offersUVs features = hasExtensionMap << (extensionMaps + iota)
	isClear            // casts no shadow
	isAnimated

	notForShaders = offersUVs | isClear | isAnimated
)

// The features of the other shaders.
const (
	targetIsSRGB features = 1 // ui.frag
	isFirstStep  features = 1 // bloom.frag
	hasBloom     features = 1 // tonemap.glsl
)

// when is f if on, and else no feature.
func (f features) when(on bool) features {
	if on {
		return f
	}
	return 0
}
