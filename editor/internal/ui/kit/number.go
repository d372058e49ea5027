package kit

import (
	"math"
	"strconv"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"
)

// Mixed is shown in place of a value that differs across the selection.
const Mixed = "—"

// NumberStyle describes a number field. The zero value is an unbounded float.
type NumberStyle struct {
	// Min and Max bound dragging when Min < Max; either may be infinite. A finite range is drawn as a bar.
	Min, Max float64
	// Step is the change for one pixel of dragging. Zero picks one from the range or the value.
	Step    float64
	Integer bool
	Unit    string
	// Stripe marks the field's left edge, as the axis colours do. Zero draws none.
	Stripe Color
	Mixed  bool
}

// Phase is how far an edit has come.
type Phase int

// A drag is Dragging whenever its value moves and then Committed or Cancelled. Typing is Committed at once.
const (
	Untouched Phase = iota
	Dragging
	Committed
	Cancelled
)

// NumberEdit is what the user did to a number field in this frame.
type NumberEdit struct {
	Phase Phase
	// Apply gives the new value from the one before the edit began, so it serves each of several
	// mixed values. It is set when Dragging or Committed.
	Apply func(start float64) float64
	// Err says why typed text was refused.
	Err error
}

// Number is a [NumberField] that writes to a variable, kept within the style's range. It reports a change.
func Number(id string, value *float64, style NumberStyle) bool {
	edit := NumberField(id, *value, style)
	imgui.PushIDStr(id)
	defer imgui.PopID()
	old := *value
	switch edit.Phase {
	case Untouched:
		return false
	case Cancelled:
		*value = loadFloat("start")
	default:
		*value = style.clamp(edit.Apply(loadFloat("start")))
	}
	return *value != old
}

// NumberField shows a number that can be dragged (Shift for fine steps, Escape to cancel)
// or clicked and typed into, with arithmetic as in [ParseNumber].
func NumberField(id string, value float64, style NumberStyle) NumberEdit {
	at, size := imgui.CursorScreenPos(), V(max(imgui.CalcItemWidth(), 1), imgui.FrameHeight())
	imgui.PushIDStr(id)
	defer imgui.PopID()
	imgui.BeginGroup()
	defer imgui.EndGroup()

	// The text input is always there, so that Tab reaches it. Until it is active a button lies over it.
	typing := imgui.InternalActiveID() == imgui.IDStr("##text")
	var edit NumberEdit
	hot := false
	if !typing {
		imgui.InvisibleButton("drag", size)
		if hot = imgui.IsItemHovered() || imgui.IsItemActive(); hot {
			imgui.SetMouseCursor(imgui.MouseCursorResizeEW)
		}
		edit = dragNumber(value, style)
		imgui.SetCursorScreenPos(at)
		imgui.PushStyleColorU32(imgui.ColText, 0)
	}
	exact := FormatNumber(value)
	if style.Mixed {
		exact = ""
	}
	imgui.SetNextItemWidth(size.X)
	text, entered := TextField("text", "", exact)
	if typing {
		imgui.WindowDrawList().AddRectV(at, at.Add(size), ColorAccent.U32(), Px(4), 0, 1)
	} else {
		imgui.PopStyleColor()
		paintNumber(at, size, value, style, hot)
	}
	if entered && strings.TrimSpace(text) != "" {
		storeFloat("start", value)
		if edit.Apply, edit.Err = ParseNumber(text, style.Unit); edit.Err == nil {
			edit.Phase = Committed
		}
	}
	return edit
}

// dragNumber follows the button that was just submitted. A click without movement starts typing.
func dragNumber(value float64, style NumberStyle) NumberEdit {
	storage, moved := imgui.StateStorage(), imgui.IDStr("moved")
	active, released := imgui.IsItemActive(), imgui.IsItemDeactivated()
	if imgui.IsItemActivated() {
		storage.SetBool(moved, false)
		storeFloat("start", value)
		storeFloat("offset", 0)
	}
	if !active && !released {
		return NumberEdit{}
	}
	dragged := storage.Bool(moved)
	if FocusLost() || imgui.IsKeyPressedBool(imgui.KeyEscape) || imgui.IsMouseClickedBool(imgui.MouseButtonRight) {
		imgui.InternalClearActiveID()
		storage.SetBool(moved, false)
		if dragged {
			return NumberEdit{Phase: Cancelled}
		}
		return NumberEdit{}
	}
	if released && !dragged {
		if imgui.IsMouseReleased(imgui.MouseButtonLeft) {
			imgui.SetKeyboardFocusHere()
		}
		return NumberEdit{}
	}

	io := imgui.CurrentIO()
	start, offset := loadFloat("start"), loadFloat("offset")
	step, pixels := style.step(start), io.MouseDelta().X
	phase := Dragging
	switch {
	case released:
		phase = Committed
		storage.SetBool(moved, false)
	case !dragged && imgui.IsMouseDragging(imgui.MouseButtonLeft):
		storage.SetBool(moved, true)
		pixels = imgui.MouseDragDelta().X
	case !dragged || pixels == 0:
		return NumberEdit{}
	}
	grain := math.Pow(10, math.Floor(math.Log10(step)))
	if phase == Dragging {
		if io.KeyShift() {
			step, grain = step/10, grain/10
		}
		offset += float64(pixels/Scale()) * step
		if !style.Mixed {
			offset = style.clamp(start+offset) - start // turning back at a limit responds at once
		}
		storeFloat("offset", offset)
		storeFloat("grain", grain)
	}
	grain = loadFloat("grain")
	return NumberEdit{Phase: phase, Apply: func(start float64) float64 {
		return style.clamp(tidy(math.Round((start+offset)/grain) * grain))
	}}
}

func (s NumberStyle) hasBar() bool {
	return s.Min < s.Max && s.Max-s.Min <= 360
}

func (s NumberStyle) step(value float64) float64 {
	switch {
	case s.Step > 0:
		return s.Step
	case s.hasBar():
		return (s.Max - s.Min) / 200
	case s.Integer:
		return max(0.2, math.Abs(value)/200)
	}
	return max(0.01, math.Abs(value)/200)
}

func (s NumberStyle) clamp(v float64) float64 {
	if s.Integer {
		v = math.Round(v)
	}
	if s.Min < s.Max {
		v = min(max(v, s.Min), s.Max)
	}
	return v
}

func paintNumber(at, size imgui.Vec2, value float64, style NumberStyle, hot bool) {
	list := imgui.WindowDrawList()
	if hot {
		list.AddRectV(at, at.Add(size), ColorHover.U32(), Px(4), 0, 1)
	}
	if style.hasBar() && !style.Mixed && value > style.Min {
		share := float32(min((value-style.Min)/(style.Max-style.Min), 1))
		list.AddRectFilledV(at, at.Add(V(max(size.X*share, Px(4)), size.Y)), imgui.ColorU32U32(ColorAccent.Alpha(0.24)), Px(4), 0)
	}
	if style.Stripe != 0 {
		list.AddRectFilledV(at.Add(V(0, Px(4))), at.Add(V(Px(2), size.Y-Px(4))), imgui.ColorU32U32(style.Stripe.U32()), 1, 0)
	}
	pad := imgui.CurrentStyle().FramePadding()
	room := size.X - pad.X - Px(2)
	if style.Mixed {
		DrawText(at.Add(pad), ColorFaint, Mixed)
		return
	}
	text := FormatNumber(value)
	for digits := 6; digits > 0 && TextWidth(text) > room; digits-- {
		text = strconv.FormatFloat(value, 'g', digits, 64)
	}
	DrawText(at.Add(pad), ColorText, text)
	if unit := TextWidth(style.Unit); style.Unit != "" && TextWidth(text)+unit+Px(8) < room {
		DrawText(at.Add(V(size.X-unit-Px(6), pad.Y)), ColorFaint, style.Unit)
	}
}

// FormatNumber writes the shortest text that reads back as v.
func FormatNumber(v float64) string {
	if a := math.Abs(v); a != 0 && (a < 1e-5 || a >= 1e15) {
		return strconv.FormatFloat(v, 'g', -1, 64)
	}
	return strconv.FormatFloat(v+0, 'f', -1, 64)
}

// ImGui's per-window storage holds 32 bits a key, so a float64 takes two.
func storeFloat(name string, v float64) {
	bits := math.Float64bits(v)
	imgui.StateStorage().SetInt(imgui.IDStr(name), int32(bits))
	imgui.StateStorage().SetInt(imgui.IDStr(name+" high"), int32(bits>>32))
}

func loadFloat(name string) float64 {
	low, high := imgui.StateStorage().Int(imgui.IDStr(name)), imgui.StateStorage().Int(imgui.IDStr(name+" high"))
	return math.Float64frombits(uint64(uint32(high))<<32 | uint64(uint32(low)))
}
