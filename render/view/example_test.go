package view_test

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/geom"
	"github.com/diorama-editor/diorama/render/view"
)

func ExampleCamera_Framing() {
	house := geom.Box{Min: mgl64.Vec3{10, 0, 10}, Max: mgl64.Vec3{18, 6, 22}}
	camera := view.DefaultCamera().Framing(house, 1280.0/720)
	pixel, _ := camera.Project(house.Center(), mgl64.Vec2{1280, 720})
	fmt.Printf("%.0f\n", pixel)
	// Output: [640 360]
}
