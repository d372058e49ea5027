package render

// features are the bits that specialise a program.
type features uint32

// The features of the scene's shaders, in the order of scene.glsl.
const (
	hasNode features = 1 << iota
	isPosed
	isSkinned
	isMorphed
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
	hasSunShadow
	hasMoreSuns
	hasLocalLights
	hasLocalShadows
	hasSoftShadows
	hasEnvironmentMap
	hasOcclusion
	hasFog
	hasGlow
	isShaded
	isEmissive
	isOrthographic
)

// The features of the other shaders.
const (
	targetIsSRGB features = 1 // ui.frag
	isLastStep   features = 1 // bloom.frag
)

// when is f if on, and else no feature.
func (f features) when(on bool) features {
	if on {
		return f
	}
	return 0
}
