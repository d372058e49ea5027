package kit

import "github.com/AllenDang/cimgui-go/imgui"

// Face is a filled quadrilateral, clockwise, in the unit square.
type Face struct {
	Corners [4]imgui.Vec2
	Color   Color
}

// Logo is an open corner of a room with a block in it, back to front.
func Logo() []Face {
	at := func(x, y, z float32) imgui.Vec2 { return V(0.5+(x-z)*0.44, 0.48+(x+z)*0.25-y*0.46) }
	const near, far, top = 0.74, 0.26, 0.48
	return []Face{
		{[4]imgui.Vec2{at(0, 1, 1), at(0, 1, 0), at(0, 0, 0), at(0, 0, 1)}, 0x4a86e8},
		{[4]imgui.Vec2{at(0, 1, 0), at(1, 1, 0), at(1, 0, 0), at(0, 0, 0)}, 0x78b0ff},
		{[4]imgui.Vec2{at(0, 0, 0), at(1, 0, 0), at(1, 0, 1), at(0, 0, 1)}, 0x2c559e},
		{[4]imgui.Vec2{at(far, top, far), at(near, top, far), at(near, top, near), at(far, top, near)}, 0xffd88c},
		{[4]imgui.Vec2{at(far, top, near), at(near, top, near), at(near, 0, near), at(far, 0, near)}, 0xf0ac48},
		{[4]imgui.Vec2{at(near, top, near), at(near, top, far), at(near, 0, far), at(near, 0, near)}, 0xc9822a},
	}
}

// DrawLogo paints the logo into the current window.
func DrawLogo(at imgui.Vec2, side float32) {
	for _, face := range Logo() {
		c := face.Corners
		for i := range c {
			c[i] = at.Add(c[i].Mul(side))
		}
		imgui.WindowDrawList().AddQuadFilled(c[0], c[1], c[2], c[3], face.Color.U32())
	}
}
