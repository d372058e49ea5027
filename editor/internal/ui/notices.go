package ui

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/diorama-editor/diorama/editor/internal/core"
	"github.com/diorama-editor/diorama/editor/internal/ui/console"
	"github.com/diorama-editor/diorama/editor/internal/ui/kit"
)

const maxNotices = 3

// noticeSeconds is how long a notice of each level stays.
var noticeSeconds = [...]float64{core.LevelInfo: 3, core.LevelWarning: 8, core.LevelError: 10}

type notice struct {
	core.Entry
	until float64
	times int
}

// notices shows the log's new messages for a while, in a corner of the viewport.
type notices struct {
	serial uint64
	shown  []notice
}

func (n *notices) collect(log *core.Log) {
	now := imgui.Time()
	n.shown = slices.DeleteFunc(n.shown, func(shown notice) bool { return shown.until <= now })
	for _, entry := range log.Since(n.serial) {
		if n.serial = entry.Serial; entry.Level == core.LevelDetail {
			continue
		}
		fresh := notice{entry, now + noticeSeconds[entry.Level], 1}
		if i := slices.IndexFunc(n.shown, func(shown notice) bool { return shown.Text == entry.Text }); i >= 0 {
			fresh.times += n.shown[i].times
			n.shown = slices.Delete(n.shown, i, i+1)
		}
		if n.shown = append(n.shown, fresh); len(n.shown) > maxNotices {
			n.shown = slices.Delete(n.shown, 0, 1)
		}
	}
}

func (n *notices) draw(log *core.Log, host *kit.Host, area imgui.Rect) {
	n.collect(log)
	corner := area.Max.Sub(kit.V(kit.Px(12), kit.Px(12)))
	widest := min(kit.Px(460), max(area.Max.X-area.Min.X-kit.Px(24), kit.Px(200)))
	for i := range slices.Backward(n.shown) {
		shown := &n.shown[i]
		corner.Y -= shown.draw(i, corner, widest, host) + kit.Px(6)
		host.RedrawIn(time.Duration((shown.until-imgui.Time())*float64(time.Second)) + time.Millisecond)
	}
}

// draw shows the notice with its bottom right at corner, and returns its height.
func (n *notice) draw(slot int, corner imgui.Vec2, widest float32, host *kit.Host) float32 {
	text := brief(n.Text)
	if n.times > 1 && n.Level > core.LevelInfo {
		text += " (" + strconv.Itoa(n.times) + " times)"
	}
	pad, indent := kit.Px(10), kit.Px(36)
	wrap := widest - indent - pad
	size := imgui.CalcTextSizeV(text, false, wrap).Add(kit.V(indent+pad+kit.Px(2), 2*pad))
	imgui.SetNextWindowPos(corner.Sub(size))
	imgui.SetNextWindowSize(size)
	flags := imgui.WindowFlagsNoDecoration | imgui.WindowFlagsNoMove | imgui.WindowFlagsNoSavedSettings |
		imgui.WindowFlagsNoFocusOnAppearing | imgui.WindowFlagsNoDocking | imgui.WindowFlagsNoNav
	if n.Level == core.LevelInfo {
		flags |= imgui.WindowFlagsNoInputs // good news must not get in the way of the next click
	}
	icon, ink := console.LevelStyle(n.Level)
	imgui.PushStyleColorU32(imgui.ColWindowBg, kit.ColorRaised.U32())
	imgui.PushStyleColorU32(imgui.ColBorder, ink.Alpha(0.55))
	imgui.PushStyleVarFloat(imgui.StyleVarWindowBorderSize, 1)
	imgui.BeginV("notice "+strconv.Itoa(slot), nil, flags)
	imgui.PopStyleVar()
	imgui.PopStyleColorV(2)
	defer imgui.End()
	if !imgui.IsPopupOpenStrV("", imgui.PopupFlagsAnyPopup) {
		imgui.InternalBringWindowToDisplayFront(imgui.InternalCurrentWindow())
	}
	kit.Shadow()
	kit.DrawText(imgui.WindowPos().Add(kit.V(pad+kit.Px(1), pad)), ink, icon.String())
	imgui.SetCursorPos(kit.V(indent, pad))
	imgui.PushTextWrapPosV(indent + wrap)
	kit.Text(text)
	imgui.PopTextWrapPos()
	if imgui.IsWindowHovered() {
		n.until = max(n.until, imgui.Time()+2)
		if imgui.IsMouseClickedBool(imgui.MouseButtonLeft) {
			if n.until = 0; brief(n.Text) != n.Text {
				host.Show(console.Title)
			}
		}
	}
	return size.Y
}

// brief cuts a message down to what a notice can hold. The console has all of it.
func brief(text string) string {
	const maxLines, maxBytes = 5, 500
	short := text[:min(len(text), maxBytes)]
	if lines := strings.SplitAfterN(short, "\n", maxLines+1); len(lines) > maxLines {
		short = strings.Join(lines[:maxLines], "")
	}
	if short == text {
		return text
	}
	return strings.ToValidUTF8(short, "") + "… (click for all of it)"
}
