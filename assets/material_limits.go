package assets

import "github.com/go-gl/mathgl/mgl32"

// Limited returns m with every number finite and within the range that can be drawn. NaN becomes
// zero, or the number in range that is nearest to it. It returns m unchanged if that is so already.
func (m Material) Limited() Material {
	const large, brightest = 1e6, 1e9
	limit(0, 16, &m.Color[0], &m.Color[1], &m.Color[2]) // some exporters brighten a texture this way
	limit(0, 1, &m.Color[3], &m.Metallic, &m.Roughness, &m.OcclusionStrength)
	limit(0, brightest, &m.Emissive[0], &m.Emissive[1], &m.Emissive[2])
	limit(-large, large, &m.NormalScale, &m.AlphaCutoff, &m.Scroll[0], &m.Scroll[1])
	limitTexture := func(t *Texture) {
		limit(-large, large, &t.Offset[0], &t.Offset[1], &t.Scale[0], &t.Scale[1], &t.Rotation)
	}
	for _, t := range m.Maps() {
		limitTexture(t)
	}
	if m.Extensions == nil {
		return m
	}
	x := *m.Extensions
	for _, p := range x.Parameters() {
		switch {
		case p.Number != nil:
			limit(p.Min, p.Max, p.Number)
		case p.Color != nil:
			limit(p.Min, p.Max, &p.Color[0], &p.Color[1], &p.Color[2])
		default:
			limitTexture(p.Map)
		}
	}
	if x != *m.Extensions {
		m.Extensions = &x
	}
	return m
}

func limit(low, high float32, values ...*float32) {
	for _, v := range values {
		if *v != *v {
			*v = 0
		}
		*v = mgl32.Clamp(*v, low, high)
	}
}
