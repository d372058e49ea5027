package hierarchy

import (
	"math"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/diorama-editor/diorama/editor/internal/ui/kit"
)

// scroll is a list's position, counted in rows. ImGui scrolls in float32 pixels, which a million rows outgrow.
type scroll struct {
	top     float64
	visible float64
	// grab is where the pointer holds the scrollbar's thumb.
	grab float32
}

func (s *scroll) clamp(rows int) {
	// One spare row below the last leaves somewhere to click, and to drop at the top level.
	s.top = max(min(s.top, float64(rows+1)-s.visible), 0)
}

func (s *scroll) show(position int) {
	s.top = min(max(s.top, float64(position+1)-s.visible), float64(position))
}

// center shows a row in the middle, unless it can be seen already.
func (s *scroll) center(position int) {
	if at := float64(position); at < s.top || at+1 > s.top+s.visible {
		s.top = at - math.Floor(s.visible/2)
	}
}

// drawBar handles the wheel and the scrollbar of the current window, and returns the width left for rows.
func (s *scroll) drawBar(rows int) float32 {
	at, size := imgui.WindowPos(), imgui.WindowSize()
	s.visible = float64(size.Y / kit.RowHeight())
	if imgui.IsWindowHoveredV(imgui.HoveredFlagsAllowWhenBlockedByActiveItem) {
		s.top -= 3 * float64(imgui.CurrentIO().MouseWheel())
	}
	s.clamp(rows)
	total := float64(rows + 1)
	if total <= s.visible || size.Y < kit.Px(40) {
		return size.X
	}
	width := kit.Px(11)
	thumb := max(size.Y*float32(s.visible/total), kit.Px(24))
	rowsPerPixel := (total - s.visible) / float64(max(size.Y-thumb, 1))
	corner := kit.V(at.X+size.X-width, at.Y)
	imgui.SetCursorScreenPos(corner)
	imgui.InvisibleButton("scrollbar", kit.V(width, size.Y))
	pointer := imgui.MousePos().Y - at.Y
	if imgui.IsItemActivated() {
		if s.grab = pointer - float32(s.top/rowsPerPixel); s.grab < 0 || s.grab > thumb {
			s.grab = thumb / 2
		}
	}
	ink := kit.ColorControl
	switch {
	case imgui.IsItemActive() && imgui.IsMousePosValid():
		s.top, ink = float64(pointer-s.grab)*rowsPerPixel, kit.ColorFaint
		s.clamp(rows)
	case imgui.IsItemHovered():
		ink = kit.ColorHover
	}
	from := corner.Add(kit.V(kit.Px(3), float32(s.top/rowsPerPixel)))
	kit.Fill(from, from.Add(kit.V(kit.Px(7), thumb)), ink)
	return size.X - width
}

// creep scrolls while something is dragged near the top or bottom edge, and reports whether it did.
func (s *scroll) creep() bool {
	if !imgui.IsWindowHoveredV(imgui.HoveredFlagsAllowWhenBlockedByActiveItem) {
		return false
	}
	y, edge := imgui.MousePos().Y-imgui.WindowPos().Y, kit.RowHeight()
	depth := min(y-edge, 0) + max(y-imgui.WindowHeight()+edge, 0)
	s.top += float64(depth / edge * 30 * min(imgui.CurrentIO().DeltaTime(), 0.1))
	return depth != 0
}
