package engine

import "github.com/diorama-editor/diorama/assets"

// Background is what is seen behind a scene.
type Background string

// The backgrounds.
const (
	SkyBackground   Background = "sky"
	ColorBackground Background = "color"
)

// Environment is the scene's sky, the light that comes from it, and the effects
// on the whole picture.
type Environment struct {
	Exposure float64 `unit:"stops" min:"-16" max:"16" doc:"Brightens or darkens the whole picture."`

	Map      assets.Ref `asset:"image" doc:"An equirectangular HDR image that replaces the procedural sky."`
	Rotation float64    `unit:"deg" doc:"Turns the map about Y."`
	Blur     float64    `min:"0" max:"1" doc:"Blurs the map where it is seen as the background."`

	SkyColor     Color   `doc:"The procedural sky straight overhead."`
	HorizonColor Color   `doc:"The procedural sky at the horizon."`
	GroundColor  Color   `doc:"The procedural sky below the horizon."`
	Intensity    float64 `min:"0" max:"1000" doc:"Brightness of the sky or map, both seen and as light."`
	Ambient      float64 `min:"0" max:"1000" doc:"Scales only the light that the sky or map casts. Without bounce, lower it for an interior."`
	Bounce       bool    `doc:"Indirect light: the sky reaches only where it can see, light bounces, and shiny things reflect their room."`
	DefaultSun   bool    `doc:"Adds a sun while the scene has neither a light nor a map."`

	Background      Background `enum:"sky,color" doc:"Shows the sky or map, or one flat colour. The sky lights the scene either way."`
	BackgroundColor Color      `doc:"The flat colour of the background."`

	FogDensity float64 `unit:"1/m" min:"0" max:"10" doc:"0 is clear air; 0.01 hides half of what is 70 m away."`
	FogColor   Color   `doc:"The colour that distant things fade to."`

	Bloom           float64 `min:"0" max:"10" doc:"The glow around light too bright for the display. 0 is off and 1 is usual."`
	Occlusion       float64 `min:"0" max:"4" doc:"Ambient occlusion, which darkens creases and corners. 0 is off and 1 is usual."`
	OcclusionRadius float64 `unit:"m" min:"0.001" max:"1000" doc:"How far a surface darkens its neighbours."`
	ShadowDistance  float64 `unit:"m" min:"0.1" max:"100000" doc:"How far from the camera the sun casts shadows."`
}

func registerEnvironment(r *Registry) error {
	defaults := Environment{
		SkyColor: RGB(0x7f9fc6), HorizonColor: RGB(0xccd5de), GroundColor: RGB(0x58585a),
		Intensity: 1, Ambient: 1, DefaultSun: true,
		Background: SkyBackground, BackgroundColor: RGB(0x2b2d31), FogColor: RGB(0xccd5de),
		OcclusionRadius: 0.6, ShadowDistance: 100,
	}
	return RegisterSetting(r, "environment", defaults, "The sky, the light that comes from it, and effects on the whole picture.")
}
