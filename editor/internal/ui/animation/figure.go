package animation

import (
	"math"
	"path"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/editor/internal/preview"
	"github.com/diorama-editor/diorama/editor/internal/ui/kit"
	"github.com/diorama-editor/diorama/geom"
	"github.com/diorama-editor/diorama/internal/anim/humanoid"
)

// figureView is how far the user has zoomed and moved one skeleton of the bone map.
type figureView struct {
	zoom float64 // as a power of two
	pan  imgui.Vec2
}

// flatten returns the bones of a rig as seen from the front, or for an animal from the side. Other nodes are left out.
func flatten(rig *humanoid.Rig) (points map[int]mgl64.Vec3, box geom.Box) {
	turn, points, box := rig.Frame.Conjugate(), map[int]mgl64.Vec3{}, geom.EmptyBox()
	for node, at := range rig.Rest.At {
		_, hasRole := rig.Role(node)
		holder := rig.Method != humanoid.NotHumanoid && rig.Holds(node, rig.Nodes[humanoid.Hips])
		if hasRole || rig.Body[node] && !holder {
			points[node], box = at, box.Extend(at)
		}
	}
	if size := box.Size(); rig.Method == humanoid.NotHumanoid && size[2] > size[0] {
		turn = geom.EulerToQuat(mgl64.Vec3{15, 70, 0})
	} else if rig.Method == humanoid.NotHumanoid {
		turn = mgl64.QuatIdent()
	} else {
		turn = geom.EulerToQuat(mgl64.Vec3{20, 0, 0}).Mul(turn) // from a little above, which parts the fingers
	}
	box = geom.EmptyBox()
	for node, at := range points {
		points[node] = turn.Rotate(at)
		box = box.Extend(points[node])
	}
	return points, box
}

// drawFigure draws one skeleton. A click on a joint selects its pair or, when one is selected, gives it that joint.
func (p *BoneMapPanel) drawFigure(h half, view *figureView, size imgui.Vec2) {
	origin, pointer := imgui.CursorScreenPos(), imgui.MousePos()
	clicked := imgui.InvisibleButtonV("figure", size, imgui.ButtonFlagsMouseButtonLeft|imgui.ButtonFlagsMouseButtonRight|imgui.ButtonFlagsMouseButtonMiddle)
	clicked = clicked && imgui.IsMouseReleased(imgui.MouseButtonLeft)
	hovered, caption := imgui.IsItemHovered(), 2*imgui.FontSize()+kit.Px(8)
	centre := origin.Add(kit.V(size.X/2, (size.Y+caption)/2))
	view.steer(pointer.Sub(centre))
	kit.Fill(origin, origin.Add(size), kit.ColorSunken)
	imgui.PushClipRect(origin, origin.Add(size), true)
	defer imgui.PopClipRect()

	points, box := flatten(h.rig)
	scale := min(float64(size.X-kit.Px(24))/max(box.Size()[0], 1e-9), float64(size.Y-caption-kit.Px(16))/max(box.Size()[1], 1e-9)) * math.Exp2(view.zoom)
	screen := func(node int) imgui.Vec2 {
		at := points[node].Sub(box.Center()).Mul(scale)
		return centre.Add(view.pan).Add(kit.V(float32(at[0]), float32(-at[1])))
	}
	color := func(node int) kit.Color {
		if pair, ok := p.pairOf(h, node); ok {
			return p.colorOf(pair)
		}
		return kit.ColorFaint
	}
	list, nodes, nearest, reach := imgui.WindowDrawList(), h.rig.Model.Nodes, assets.None, float64(kit.Px(9))
	for node := range nodes {
		if _, shown := points[node]; !shown {
			continue
		}
		if _, joined := points[nodes[node].Parent]; joined {
			list.AddLineV(screen(nodes[node].Parent), screen(node), color(nodes[node].Parent).Alpha(0.7), 1.5*kit.Scale())
		}
		if d := screen(node).Sub(pointer); hovered && math.Hypot(float64(d.X), float64(d.Y)) <= reach {
			nearest, reach = node, math.Hypot(float64(d.X), float64(d.Y))
		}
	}
	for node := range nodes {
		if _, shown := points[node]; shown {
			radius := kit.Px(3)
			if color(node) == kit.ColorWarning || node == nearest {
				radius = kit.Px(5)
			}
			list.AddCircleFilled(screen(node), radius, color(node).U32())
		}
	}
	kit.DrawText(origin.Add(kit.V(kit.Px(6), kit.Px(4))), kit.ColorText, kit.Fit(path.Base(h.rig.Model.Name), size.X-kit.Px(12)))
	kit.DrawText(origin.Add(kit.V(kit.Px(6), kit.Px(4)+imgui.FontSize())), kit.ColorDim, kit.Fit(preview.MethodNames[h.rig.Method], size.X-kit.Px(12)))
	p.pointAt(h, nearest, clicked)
}

// steer zooms the last item with the wheel, about a point, and moves it with the right or middle button.
func (v *figureView) steer(about imgui.Vec2) {
	if wheel := imgui.CurrentIO().MouseWheel(); wheel != 0 && imgui.IsItemHovered() {
		zoom := min(max(v.zoom+float64(wheel)/2, 0), 5)
		v.pan, v.zoom = about.Add(v.pan.Sub(about).Mul(float32(math.Exp2(zoom-v.zoom)))), zoom
	}
	if imgui.IsItemActive() && !imgui.IsMouseDown(imgui.MouseButtonLeft) {
		v.pan = v.pan.Add(imgui.CurrentIO().MouseDelta())
	}
	if v.zoom == 0 {
		v.pan = imgui.Vec2{}
	}
}

func (p *BoneMapPanel) pointAt(h half, node int, clicked bool) {
	if node == assets.None {
		if clicked {
			p.part = ""
		}
		return
	}
	name := h.rig.Model.Nodes[node].Name
	pair, paired := p.pairOf(h, node)
	switch {
	case p.part != "" && p.part != pair.Part && p.editable(h):
		if kit.ShowTooltip(name + "\nClick to use it for " + p.part + "."); clicked {
			p.correct(h, p.part, name)
			p.part = ""
		}
	case paired:
		if kit.ShowTooltip(name + "\n" + pair.Part); clicked {
			p.part = pair.Part
		}
	default:
		kit.ShowTooltip(name)
	}
}
