package engine

import "math"

// LightType is the shape of a light.
type LightType string

// The types of light.
const (
	DirectionalLight LightType = "directional"
	PointLight       LightType = "point"
	SpotLight        LightType = "spot"
)

// Light shines from an entity, along its -Z when it has a direction.
type Light struct {
	Type         LightType `enum:"directional,point,spot" doc:"Like the sun, a bulb or a torch."`
	Color        Color     `doc:"The colour of the light."`
	Intensity    float64   `min:"0" doc:"Brightness. At 1 a white surface shows about white: anywhere under a sun, and 3 m from a point or spot light."`
	Range        float64   `unit:"m" min:"0" doc:"How far a point or spot light reaches. 0 is as far as its light can be seen."`
	Angle        float64   `unit:"deg" min:"1" max:"179" doc:"The full width of a spot light's cone."`
	Softness     float64   `min:"0" max:"1" doc:"The share of a spot light's cone over which it fades."`
	Shadows      bool      `doc:"Whether the light casts shadows."`
	Flicker      float64   `min:"0" max:"1" doc:"How much the light wavers, as a flame does. 0 is steady."`
	FlickerSpeed float64   `unit:"1/s" min:"0" max:"100" doc:"About how often a second it wavers."`
}

// Photometric returns the light's intensity in glTF's units, for a viewer that
// shows a white surface under π lux as white: lux for a directional light, and
// candela for the others.
func (l *Light) Photometric() float64 {
	const referenceDistance = 3
	if l.Type == DirectionalLight {
		return l.Intensity * math.Pi
	}
	return l.Intensity * math.Pi * referenceDistance * referenceDistance
}

func registerLight(r *Registry) error {
	defaults := Light{Type: PointLight, Color: RGB(0xffffff), Intensity: 1, Range: 10, Angle: 60, Softness: 0.25, Shadows: true, FlickerSpeed: 6}
	return Register(r, "light", defaults, "Shines from the entity, along its -Z when it has a direction.")
}
