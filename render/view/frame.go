package view

import (
	"image"
	"time"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/engine"
)

// Frame is everything that goes into one picture.
type Frame struct {
	World   *engine.World // drawing it brings its matrices up to date
	Library *assets.Library
	Camera  Camera
	// Time is the clock, in seconds, by which water ripples, textures scroll and lights flicker.
	Time float64

	Width, Height int
	// Scale is the number of pixels to a unit of the interface, which widens
	// lines and outlines. Zero means one.
	Scale   float64
	Mode    Mode
	Quality Quality
	MSAA    int // samples a pixel; zero leaves it to Quality

	// FullDetail draws every triangle in the frustum: no levels of detail and no
	// occlusion culling.
	FullDetail bool

	Overlay *Overlay // may be nil

	// Timed measures each pass for Stats, at a small cost.
	Timed bool

	Editor EditorOptions
}

// EditorOptions is what only an editor adds to a picture. A game leaves it zero.
type EditorOptions struct {
	Grid bool
	// GridPlane, one of xz, xy and yz, replaces the scene's own for a view along an axis.
	GridPlane string

	// These get an outline.
	Selected        Set
	Active, Hovered ecs.Entity

	// Hidden entities are not drawn and cast no light. When Isolated is not
	// empty, only its meshes are drawn, under the scene's lights.
	Hidden, Isolated Set

	HeatMap HeatMap
	Clock   Clock
}

// Clock says how a frame's Time will go on, and so whether a [Surface] asks to be drawn again for it.
type Clock uint8

// The ways of a clock.
const (
	// StoppedClock asks for nothing. Each Time that is given is still shown.
	StoppedClock Clock = iota
	// RunningClock asks for the next frame while anything in view moves with the time.
	RunningClock
	// SparingClock is RunningClock on a GPU. A software driver takes a new Time only along with another change.
	SparingClock
)

// Set is some entities together with their descendants. Version has to change
// whenever Entities does.
type Set struct {
	Entities []ecs.Entity
	Version  uint64
}

// HeatMap colours an entity's skinned surfaces by their weights for one joint.
// The zero value shows nothing.
type HeatMap struct {
	Entity      ecs.Entity
	Skin, Joint int // an index in the model's Skins, and one in that skin's Joints
}

// Imager draws without a window.
type Imager interface {
	Image(*Frame) (*image.NRGBA, error)
}

// Surface is a picture that stays on the GPU, for the interface to show.
type Surface interface {
	// Draw brings the picture up to date, which costs next to nothing when
	// nothing changed, and returns its texture. The texture may have fewer pixels
	// than asked for, and is to be stretched. With again, a better picture will
	// follow if Draw is called in the coming frames.
	Draw(*Frame) (texture uint64, again bool, err error)
	Stats() Stats
	Close()
}

// Stats describes the last picture that a Surface drew.
type Stats struct {
	Device        string
	Width, Height int
	Samples       int
	// Reduced is set for the quick picture of a view that is changing.
	Reduced bool

	// Settling is set while indirect light is being worked out in the background.
	Settling bool

	Prepare time.Duration // on the CPU, to follow the world and to cull
	Passes  []PassStats
	// CPU is all the time taken to prepare, record and submit, without waits for the GPU.
	CPU time.Duration

	Culling Culling
	// HiddenLamps light nothing that can be seen. The shadows of HiddenCasters fall on nothing that can.
	HiddenLamps, HiddenCasters int

	Instances, Draws, Triangles int // Draws and Triangles are of all passes
	Lights, ShadowMaps          int // in view, and drawn anew
	Uploaded                    int // bytes
	MemoryUsed, MemoryReserved  int // bytes on the GPU
	Pictures                    int // drawn since the surface was made
}

// Culling counts the instances by what became of them in a picture.
type Culling struct {
	// These are not drawn: they are out of view, or behind something.
	Outside, Hidden int
	// These are drawn: with all their triangles, with fewer, or as one quad of a pixel or two.
	Full, Simplified, Specks int
	// HiddenPieces are parts and chunks of the large ones among those, which are behind something.
	HiddenPieces int
}

// PassStats is the cost of one pass. GPU is known only for a Timed frame, and a
// little after it.
type PassStats struct {
	Name     string
	CPU, GPU time.Duration
}
