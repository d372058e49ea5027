package animation

import (
	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/diorama-editor/diorama/editor/internal/ui/kit"
)

func (p *Panel) drawTimeline() {
	origin, room := imgui.CursorScreenPos(), imgui.ContentRegionAvail()
	head, names := imgui.FrameHeight(), float32(int(min(max(room.X*0.3, kit.Px(110)), kit.Px(230))))
	if room.X < names+kit.Px(60) || room.Y < head+kit.Px(4) {
		return
	}
	names = kit.Column(imgui.IDStr("names"), names+kit.Px(5), origin, room) - kit.Px(5)
	if room.Y > 3*head {
		room.Y -= head
		defer p.drawEvents(area{origin.Add(kit.V(0, room.Y)), origin.Add(kit.V(room.X, room.Y+head))}, names)
	}
	ruler := area{origin.Add(kit.V(names+kit.Px(4), 0)), origin.Add(kit.V(room.X, head))}
	body := area{kit.V(ruler.min.X, ruler.max.Y), origin.Add(room)}
	kit.Fill(origin, body.max, kit.ColorSunken)
	kit.Fill(ruler.min, ruler.max, kit.ColorRaised)
	kit.SearchBox("Bones", &p.tree.query, names)
	imgui.SetCursorScreenPos(origin.Add(kit.V(0, head)))
	lanes := p.drawTree(kit.V(names, room.Y-head))

	p.axis.left, p.axis.width = ruler.min.X+kit.Px(10), ruler.max.X-ruler.min.X-kit.Px(20)
	p.axis.fit(p.preview.Duration())
	imgui.SetCursorScreenPos(ruler.min)
	if p.curves {
		imgui.SetNextItemAllowOverlap() // for the buttons that choose the curves
	}
	imgui.InvisibleButtonV("timeline", body.max.Sub(ruler.min), imgui.ButtonFlagsMouseButtonLeft|imgui.ButtonFlagsMouseButtonRight|imgui.ButtonFlagsMouseButtonMiddle)
	clip, _ := p.preview.Clip()
	if clip != nil {
		p.steer(ruler)
	}

	imgui.PushClipRect(ruler.min, body.max, true)
	defer imgui.PopClipRect()
	p.axis.drawRuler(ruler, body, p.preview.FrameRate())
	if clip == nil {
		return
	}
	imgui.PushClipRect(body.min, body.max, true)
	if p.curves {
		p.drawCurves(body)
	} else {
		p.drawKeys(clip, lanes, body, imgui.IsItemHovered() && p.grip == gripNone)
	}
	imgui.PopClipRect()
	p.drawRange(ruler, body)
	if p.preview.Active() {
		p.axis.drawPlayhead(ruler, body, p.preview.Time(), p.preview.FrameRate())
	}
}

// steer handles the pointer on the timeline, which must be the last item.
func (p *Panel) steer(ruler area) {
	v, at := p.preview, imgui.MousePos()
	from, to := v.Range()
	over := gripTime
	// The range's handles are in the lower half of the ruler, under the playhead's cap.
	if at.Y > (ruler.min.Y+ruler.max.Y)/2 && at.Y < ruler.max.Y {
		if dx := at.X - p.axis.x(from); dx > -kit.Px(6) && dx < kit.Px(9) {
			over = gripFrom
		} else if dx := at.X - p.axis.x(to); dx > -kit.Px(9) && dx < kit.Px(6) {
			over = gripTo
		}
	}
	if imgui.IsItemHovered() {
		p.axis.scroll()
		if over != gripTime && p.grip == gripNone {
			imgui.SetMouseCursor(imgui.MouseCursorResizeEW)
			kit.Tooltip("Drag to set the loop range. Double-click for the whole clip.")
		} else if at.Y < ruler.max.Y && p.grip == gripNone {
			kit.Tooltip(rulerHint)
		}
	}
	switch {
	case !imgui.IsItemActive():
		p.grip = gripNone
	case !imgui.IsItemActivated():
	case !imgui.IsMouseDown(imgui.MouseButtonLeft):
		p.grip = gripView
	case over != gripTime && imgui.IsMouseDoubleClicked(imgui.MouseButtonLeft):
		v.SetRange(0, 0)
	default:
		p.grip = over
	}

	seconds, frame := p.pointerTime(), 1/v.FrameRate()
	switch p.grip {
	case gripTime:
		p.editor.Log.Error(v.Seek(seconds))
	case gripFrom:
		v.SetRange(min(seconds, to-frame), to)
	case gripTo:
		v.SetRange(from, max(seconds, from+frame))
	case gripView:
		p.axis.pan()
	}
}

func (p *Panel) drawRange(ruler, body area) {
	from, to := p.preview.Range()
	list, left, right, size := imgui.WindowDrawList(), p.axis.x(from), p.axis.x(to), kit.Px(9)
	if from > 0 {
		list.AddRectFilled(body.min, kit.V(left, body.max.Y), kit.ColorBackdrop.Alpha(0.7))
	}
	if to < p.preview.Duration() {
		list.AddRectFilled(kit.V(right, body.min.Y), body.max, kit.ColorBackdrop.Alpha(0.7))
	}
	y, color := ruler.max.Y, kit.ColorSuccess.U32()
	list.AddRectFilled(kit.V(left, y-kit.Px(2)), kit.V(right, y), kit.ColorSuccess.Alpha(0.6))
	list.AddTriangleFilled(kit.V(left, y-size), kit.V(left+size, y), kit.V(left, y), color)
	list.AddTriangleFilled(kit.V(right+1, y-size), kit.V(right+1, y), kit.V(right+1-size, y), color)
}
