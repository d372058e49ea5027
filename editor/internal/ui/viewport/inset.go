package viewport

import (
	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/diorama-editor/diorama/editor/internal/tools"
	"github.com/diorama-editor/diorama/editor/internal/ui/kit"
)

// inset returns the corner of a view in which the selected camera's picture goes.
func (c canvas) inset() canvas {
	width := min(c.size.X*0.32, c.size.Y*0.6, kit.Px(400))
	size := whole(kit.V(max(width, 2), max(width*9/16, 2)))
	return canvas{c.list, whole(c.origin.Add(c.size).Sub(size).Sub(kit.V(kit.Px(10), kit.Px(10)))), size}
}

// offerInset takes the pointer over the inset. A click looks through its camera.
func (p *Panel) offerInset(c canvas, v *tools.Viewport) {
	c = c.inset()
	if _, shown := v.Inset(wide(c.size)); !shown {
		p.closeSurfaces(insetSurface, insetSurface+1)
		return
	}
	imgui.SetCursorScreenPos(c.origin)
	if imgui.InvisibleButton("inset", c.size) {
		p.editor.Do("look-through", v.Doc.World().ID(v.Doc.Selection().Active()).String())
	}
	kit.Tooltip("Click to look through this camera")
}

func (p *Panel) drawInset(c canvas, v *tools.Viewport) {
	c = c.inset()
	frame, shown := v.Inset(wide(c.size))
	if !shown || p.failure != "" {
		return
	}
	kit.PushFont(kit.Small)
	defer imgui.PopFont()
	edge, title := kit.V(kit.Px(3), kit.Px(3)), kit.V(0, imgui.FontSize()+kit.Px(4))
	c.plate(c.origin.Sub(edge).Sub(title), c.origin.Add(c.size).Add(edge))
	name := kit.IconCamera.Label(v.Doc.World().Name(v.Doc.Selection().Active()))
	kit.DrawText(c.origin.Sub(title).Add(kit.V(edge.X, 0)), kit.ColorText, kit.Fit(name, c.size.X-edge.X))
	p.drawPicture(c, p.surface(insetSurface), &frame)
}
