package engine

import "github.com/diorama-editor/diorama/assets"

// Material is the surface of an entity's mesh or model.
type Material struct {
	Color     Color      `doc:"Base colour. Alpha below 1 makes the surface see-through."`
	Metallic  float64    `min:"0" max:"1" doc:"0 for paint, wood or stone, 1 for bare metal."`
	Roughness float64    `min:"0" max:"1" doc:"0 for a mirror, 1 for a matte surface."`
	Emissive  Color      `doc:"Light that the surface gives off."`
	Unlit     bool       `doc:"Shows the colour as typed, without lighting."`
	Texture   assets.Ref `asset:"image" doc:"An image multiplied with the colour."`
	Asset     assets.Ref `asset:"material" doc:"A material file, used instead of the other fields."`
}

func registerMaterial(r *Registry) error {
	defaults := Material{Color: RGB(0xffffff), Roughness: 0.6, Emissive: RGB(0)}
	return Register(r, "material", defaults, "The surface of the entity's mesh or model.")
}
