package engine

import (
	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/assets"
)

// Material is the surface of an entity's mesh or model.
type Material struct {
	Color            Color      `doc:"Base colour. Alpha below 1 makes the surface see-through."`
	Metallic         float64    `min:"0" max:"1" doc:"0 for paint, wood or stone, 1 for bare metal."`
	Roughness        float64    `min:"0" max:"1" doc:"0 for a mirror, 1 for a matte surface."`
	Finish           Finish     `enum:"plain,glass,frosted_glass,solid_glass,water,lacquer,velvet,brushed,pearl" doc:"A ready-made kind of surface. Save the material as an asset to adjust it."`
	Emissive         Color      `doc:"Light that the surface gives off."`
	EmissiveStrength float64    `min:"0" max:"10000" doc:"Multiplies the emissive colour. Above 1 it glows when the environment has bloom."`
	Unlit            bool       `doc:"Shows the colour as typed, without lighting."`
	Texture          assets.Ref `asset:"image" doc:"An image multiplied with the colour. Its transparent parts are cut out."`
	NormalMap        assets.Ref `asset:"image" doc:"A tangent-space normal map, green up."`
	Tiling           mgl64.Vec2 `doc:"How many times the images repeat."`
	Scroll           mgl64.Vec2 `unit:"1/s" min:"-1000" max:"1000" doc:"Moves the images along U and V, in repeats a second."`
	WorldTiling      bool       `doc:"Lays the images out in the world instead of by UVs, so that tiling counts repeats a metre at any scale."`
	Grid             bool       `doc:"Draws metre squares that keep their size in the world, for blocking out."`
	DoubleSided      bool       `doc:"Draws the backs of faces too."`
	Tint             bool       `doc:"Keeps a model's own materials, multiplied by the colour, instead of replacing them."`
	Asset            assets.Ref `asset:"material" doc:"A material file, used instead of the other fields."`
}

func registerMaterial(r *Registry) error {
	defaults := Material{Color: RGB(0xffffff), Roughness: 0.6, Finish: PlainFinish, Emissive: RGB(0), EmissiveStrength: 1, Tiling: mgl64.Vec2{1, 1}}
	return Register(r, "material", defaults, "The surface of the entity's mesh or model.")
}

// missingColor marks a surface whose material or texture cannot be loaded.
var missingColor = mgl32.Vec4{1, 0, 1, 1}

// SurfaceMaterial returns what a surface whose model gives it the material own
// is drawn with. A slot of that name wins over the entity's material component,
// which may be nil. An asset that fails to load shows as magenta.
func SurfaceMaterial(own assets.Material, component *Material, slots []MaterialSlot, library *assets.Library) assets.Material {
	for _, slot := range slots {
		if slot.Slot == own.Name && !slot.Asset.IsZero() {
			return loadMaterial(slot.Asset, own, library)
		}
	}
	if component == nil {
		return own
	}
	if !component.Asset.IsZero() {
		return loadMaterial(component.Asset, own, library)
	}
	return component.apply(own, library)
}

func loadMaterial(ref assets.Ref, meanwhile assets.Material, library *assets.Library) assets.Material {
	handle := library.Material(ref)
	if loaded := handle.Get(); loaded != nil {
		return *loaded
	}
	if handle.Err() == nil {
		return meanwhile
	}
	missing := assets.DefaultMaterial()
	missing.Color = missingColor
	return missing
}

func (m *Material) apply(own assets.Material, library *assets.Library) assets.Material {
	result := own
	if !m.Tint {
		result = assets.DefaultMaterial()
		result.Color, result.Metallic, result.Roughness = mgl32.Vec4{1, 1, 1, 1}, float32(m.Metallic), float32(m.Roughness)
	}
	for i, channel := range m.Color.Linear() {
		result.Color[i] *= channel
	}
	if emissive := mgl32.Vec4(m.Emissive.Linear()).Vec3().Mul(float32(m.EmissiveStrength)); emissive != (mgl32.Vec3{}) {
		result.Emissive, result.EmissiveMap = emissive, assets.Texture{}
	}
	result.Unlit, result.DoubleSided = result.Unlit || m.Unlit, result.DoubleSided || m.DoubleSided
	m.Finish.apply(&result)
	result.Scroll, result.WorldTiling = mgl32.Vec2{float32(m.Scroll[0]), float32(m.Scroll[1])}, m.WorldTiling
	load := func(ref assets.Ref, texture *assets.Texture) {
		if ref.IsZero() {
			return
		}
		if handle := library.Image(ref); handle.Get() != nil {
			*texture = assets.NewTexture(handle.Get())
			texture.Scale = mgl32.Vec2{float32(m.Tiling[0]), float32(m.Tiling[1])}
		} else if handle.Err() != nil {
			result.Color = missingColor
		}
	}
	load(m.Texture, &result.ColorMap)
	load(m.NormalMap, &result.NormalMap)
	if m.Color.A < 255 {
		result.Alpha = assets.AlphaBlend
	} else if image := result.ColorMap.Image; !m.Texture.IsZero() && image != nil && !image.Opaque {
		result.Alpha, result.AlphaCutoff = assets.AlphaMask, 0.5
	}
	return result
}
