package engine

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/diorama-editor/diorama/assets"
)

// Finish is a ready-made kind of surface. A material file can set each of its values.
type Finish string

// The finishes.
const (
	PlainFinish        Finish = "plain"
	GlassFinish        Finish = "glass"
	FrostedGlassFinish Finish = "frosted_glass"
	SolidGlassFinish   Finish = "solid_glass"
	WaterFinish        Finish = "water"
	LacquerFinish      Finish = "lacquer"
	VelvetFinish       Finish = "velvet"
	BrushedFinish      Finish = "brushed"
	PearlFinish        Finish = "pearl"
)

// finishes are made once, so that materials with the same finish are equal.
var finishes = map[Finish]*assets.Extensions{
	GlassFinish:        extended(func(x *assets.Extensions) { x.Transmission = 1 }),
	FrostedGlassFinish: extended(func(x *assets.Extensions) { x.Transmission = 1 }),
	SolidGlassFinish:   extended(func(x *assets.Extensions) { x.Transmission, x.Thickness = 1, 1 }),
	WaterFinish:        extended(func(x *assets.Extensions) { x.Water = true }),
	LacquerFinish:      extended(func(x *assets.Extensions) { x.Clearcoat = 1 }),
	VelvetFinish: extended(func(x *assets.Extensions) {
		x.SheenColor, x.SheenRoughness, x.Specular = mgl32.Vec3{0.4, 0.4, 0.4}, 0.5, 0
	}),
	BrushedFinish: extended(func(x *assets.Extensions) { x.Anisotropy = 0.8 }),
	PearlFinish:   extended(func(x *assets.Extensions) { x.Iridescence, x.IridescenceIOR = 1, 1.8 }),
}

func extended(change func(*assets.Extensions)) *assets.Extensions {
	x := assets.DefaultExtensions()
	change(&x)
	return &x
}

func (f Finish) apply(m *assets.Material) {
	if x := finishes[f]; x != nil {
		m.Extensions = x
	}
	switch f {
	case GlassFinish, SolidGlassFinish:
		m.Metallic, m.Roughness = 0, 0
	case FrostedGlassFinish:
		m.Metallic = 0
	}
}
