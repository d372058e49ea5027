package gizmo_test

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/geom"
	"github.com/diorama-editor/diorama/gizmo"
)

// frontView looks down -Z without perspective, at 100 pixels a metre, with the origin at pixel (0, 0).
type frontView struct{}

func (frontView) Ray(p mgl64.Vec2) geom.Ray {
	return geom.Ray{Origin: mgl64.Vec3{p[0] / 100, -p[1] / 100, 10}, Direction: mgl64.Vec3{0, 0, -1}}
}

func (frontView) Project(p mgl64.Vec3) (mgl64.Vec2, bool) {
	return mgl64.Vec2{p[0] * 100, -p[1] * 100}, true
}
func (frontView) PixelSize(mgl64.Vec3) float64 { return 0.01 }
func (frontView) Orientation() mgl64.Quat      { return mgl64.QuatIdent() }

// The pointer presses the X arrow and moves 140 pixels to the right, with snapping to half metres.
func Example() {
	g := gizmo.Gizmo{Mode: gizmo.Move, Rotation: mgl64.QuatIdent(), UIScale: 1}
	press := mgl64.Vec2{60, 0}
	drag, ok := g.Begin(frontView{}, g.Hit(frontView{}, press), press)
	if !ok {
		return
	}
	change := drag.Update(mgl64.Vec2{200, 25}, false, gizmo.Snap{Move: 0.5})
	fmt.Println(change.Offset, drag.Readout())
	// Output: [1.5 0 0] X 1.5 m
}
