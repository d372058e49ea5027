// Package spline is the spline component: a curve through some points, which can
// repeat a model, sweep a profile and keep to the ground. It derives the curve and what it draws.
package spline

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/internal/asset/catalog"
	"github.com/diorama-editor/diorama/internal/scene/block"
)

// How copies stand on the curve.
const (
	Upright = "upright"
	Tilted  = "tilted"
	Fixed   = "fixed"
	Joined  = "joined"
)

// The profiles.
const (
	None   = "none"
	Road   = "road"
	Wall   = "wall"
	Tube   = "tube"
	Custom = "custom"
)

// The limits of a spline.
const (
	MaxPoints  = 4096
	MinSpacing = 0.01
	// MaxPieces bounds the copies times what each one draws, and MaxQuads the swept surface.
	MaxPieces = 100000
	MaxQuads  = 250000
)

// Spline is a curve through points in its entity's space.
type Spline struct {
	Points   []mgl64.Vec3 `unit:"m" min:"-1000000" max:"1000000" doc:"The curve passes through them, in the entity's own space. There are at most 4,096."`
	Closed   bool         `doc:"It runs on from the last point to the first. That takes three points."`
	Straight bool         `doc:"It runs straight from point to point, with corners."`
	Ground   bool         `doc:"It follows the surfaces under it, also when they change."`
	Repeat   assets.Ref   `doc:"A model or scene to place along it. A scene's copies draw what it draws, and have none of its other components."`
	Align    string       `enum:"upright,tilted,fixed,joined" doc:"A copy's +X follows the curve, upright or tilted with the slope, or stays fixed. Joined copies lie end to end along their longer side, as a fence does, and take no spacing."`
	Spacing  float64      `unit:"m" min:"0.01" max:"1000000" doc:"There is a copy at the start and then one after each such length."`
	Turn     float64      `unit:"deg" min:"-360" max:"360" doc:"Turns each copy about its own Y."`
	Profile  string       `enum:"none,road,wall,tube,custom" doc:"The cross-section that is swept along it, in the entity's material."`
	Width    float64      `unit:"m" min:"0" max:"10000" doc:"Of the profile. 0 gives a road 4 m, a wall 0.3 m and a tube 0.2 m."`
	Height   float64      `unit:"m" min:"0" max:"10000" doc:"Of a road or a wall. 0 gives a road 0.06 m and a wall 2 m."`
	Outline  []mgl64.Vec2 `unit:"m" min:"-10000" max:"10000" doc:"A custom profile's corners, to the right of the curve and above it. It may not cross itself."`
	Solid    bool         `doc:"What it draws stops bodies and carries characters in play."`
}

// Default returns what a new spline starts as.
func Default() Spline {
	return Spline{Align: Upright, Spacing: 2, Profile: None, Solid: true, Outline: []mgl64.Vec2{{-0.5, 0}, {0.5, 0}, {0, 1}}}
}

// Register adds the component and its generator. That comes after the generators of what can be ground.
func Register(r *engine.Registry) error {
	if err := engine.Register(r, "spline", Default(), "A curve through points: a fence, a road, a wall or a patrol's route."); err != nil {
		return err
	}
	schema := engine.SchemaOf[Spline](r)
	schema.Field("points").Valid = func(v engine.Value) error {
		if len(v.List) > MaxPoints {
			return fmt.Errorf("a spline has at most %d points, not %d; divide it", MaxPoints, len(v.List))
		}
		return nil
	}
	schema.Field("repeat").Valid = func(v engine.Value) error {
		if kind := catalog.TypeOf(v.Text); v.Text != "" && kind != catalog.Model && kind != catalog.Scene {
			return fmt.Errorf("%s is not a model or a scene", v.Text)
		}
		return nil
	}
	schema.Field("outline").Valid = func(v engine.Value) error {
		corners := make([]mgl64.Vec2, len(v.List))
		for i, item := range v.List {
			corners[i] = item.Vec2()
		}
		return block.CheckOutline(corners)
	}
	engine.RegisterGenerator(r, newGenerator)
	return nil
}
