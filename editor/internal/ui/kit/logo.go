package kit

import (
	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/diorama-editor/diorama/internal/base/logo"
)

// DrawLogo paints the logo into the current window.
func DrawLogo(at imgui.Vec2, side float32) {
	for _, face := range logo.Faces() {
		var c [4]imgui.Vec2
		for i, corner := range face.Corners {
			c[i] = at.Add(V(corner[0], corner[1]).Mul(side))
		}
		imgui.WindowDrawList().AddQuadFilled(c[0], c[1], c[2], c[3], Color(face.RGB).U32())
	}
}
