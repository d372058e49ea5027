package animation

import (
	"fmt"
	"math"
	"strconv"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/diorama-editor/diorama/editor/internal/ui/kit"
)

// transport is the buttons, the time field and the keys that run a clip or a timeline.
type transport struct {
	// do runs a command that has the words toggle, stop, step and time.
	do                   func(words ...string)
	playing, empty       bool
	time, duration, rate float64
	latest               float64 // that the time can be
	stopHint             string
}

func (t transport) draw() {
	side := imgui.FrameHeight()
	imgui.BeginDisabledV(t.empty)
	if kit.IconButton(kit.IconStepBack, "Previous frame (,)") {
		t.do("step", "-1")
	}
	next(1, side)
	icon := kit.IconPlay
	if t.playing {
		icon = kit.IconPause
	}
	if kit.IconToggle(icon, "Play or pause (Space)", t.playing) {
		t.do("toggle")
	}
	next(1, side)
	if kit.IconButton(kit.IconStep, "Next frame (.)") {
		t.do("step", "1")
	}
	imgui.EndDisabled()
	next(1, side)
	if kit.IconButton(kit.IconStop, t.stopHint+" (Shift+Space)") {
		t.do("stop")
	}
	nextField(70)
	seconds := math.Round(t.time*1000) / 1000
	if kit.Number("time", &seconds, kit.NumberStyle{Max: t.latest, Step: 0.005, Unit: "s"}) {
		t.do("time", number(seconds))
	}
	kit.Tooltip(fmt.Sprintf("Time. This is frame %.0f of %.0f, at %g a second.", t.time*t.rate, t.duration*t.rate, t.rate))
}

// keys gives the panel the transport keys while the pointer is over it, and reports whether it is.
func (t transport) keys(host *kit.Host) bool {
	if !imgui.IsWindowHoveredV(imgui.HoveredFlagsChildWindows|imgui.HoveredFlagsNoPopupHierarchy) || imgui.CurrentIO().WantTextInput() || imgui.IsAnyItemActive() {
		return false
	}
	host.TakeKeys()
	switch {
	case imgui.IsKeyPressedBoolV(imgui.KeySpace, false) && imgui.CurrentIO().KeyShift():
		t.do("stop")
	case imgui.IsKeyPressedBoolV(imgui.KeySpace, false):
		t.do("toggle")
	case imgui.IsKeyPressedBool(imgui.KeyComma), imgui.IsKeyPressedBool(imgui.KeyLeftArrow):
		t.do("step", "-1")
	case imgui.IsKeyPressedBool(imgui.KeyPeriod), imgui.IsKeyPressedBool(imgui.KeyRightArrow):
		t.do("step", "1")
	}
	return true
}

// next stays on the line when an item of that width fits there.
func next(gap, width float32) {
	if imgui.SameLineV(0, kit.Px(gap)); imgui.ContentRegionAvail().X < width {
		imgui.NewLine()
	}
}

func nextField(width float32) {
	next(4, kit.Px(width))
	imgui.SetNextItemWidth(kit.Px(width))
}

func number(v float64) string { return strconv.FormatFloat(v, 'g', -1, 64) }
