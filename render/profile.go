package render

import "github.com/diorama-editor/diorama/render/internal/vk"

// profile is how the renderer suits a kind of device. It is chosen when the device
// opens, and nothing else asks what kind that is. What a device can do is in vk.Limits.
type profile struct {
	// adaptive makes the Auto quality lower the resolution while the view changes,
	// and average jittered pictures at rest in place of MSAA.
	adaptive bool
	// relaysUniforms hands the lighting to the pixels as flat varyings. See varyings.glsl.
	relaysUniforms bool
	// partialRedraw draws the interface again only where it has changed.
	partialRedraw bool
	// slowBlocks is set where compressed textures are slower to sample than plain ones, and BC7 slowest.
	slowBlocks bool
	// unsimplifiedTriangles is as many as a viewport draws while their levels of detail are being made.
	unsimplifiedTriangles int
}

var (
	gpuProfile      = profile{unsimplifiedTriangles: 200_000_000}
	softwareProfile = profile{adaptive: true, relaysUniforms: true, partialRedraw: true, slowBlocks: true, unsimplifiedTriangles: 3_000_000}
)

func profileOf(kind vk.Kind) profile {
	if kind == vk.Software {
		return softwareProfile
	}
	return gpuProfile
}
