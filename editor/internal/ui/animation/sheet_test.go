package animation

import (
	"fmt"
	"strings"
	"testing"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/diorama-editor/diorama/editor/internal/core"
	"github.com/diorama-editor/diorama/editor/internal/keying"
	"github.com/diorama-editor/diorama/editor/internal/tools"
	"github.com/diorama-editor/diorama/editor/internal/ui/kit"
	"github.com/diorama-editor/diorama/editor/internal/ui/kit/kittest"
	"github.com/diorama-editor/diorama/engine"
)

// lampSheet shows the timeline of a lamp, after a script.
func lampSheet(t *testing.T, script string) (h *kittest.Harness, s *sheet, expect func(want string)) {
	var p *Panel
	h, _ = edit(t, func(ed *core.Editor, host *kit.Host) kit.Panel { p = New(ed, host); return p }, func(ed *core.Editor) { keying.Install(tools.New(ed, tools.Options{})) })
	for line := range strings.SplitSeq("create light 100%s##a; "+script, "; ") {
		if _, err := p.editor.Exec(line); err != nil {
			t.Fatal(err)
		}
	}
	p.showsClips = false
	h.Settle()
	return h, &p.sheet, func(want string) {
		t.Helper()
		h.Settle()
		var got []string
		for _, key := range p.sheet.session.Timeline().Tracks[0].Keys {
			got = append(got, fmt.Sprintf("%v=%s", key.Time, key.Value))
		}
		if strings.Join(got, " ") != want || p.doc.Editing() {
			t.Fatalf("the keys are %v, want %s", got, want)
		}
	}
}

func TestKeysAreEditedOnTheDopeSheet(t *testing.T) {
	h, s, expect := lampSheet(t, "key light.range 0 1; key light.range 0.5 2; key light.range 1 3")
	h.Expect("100%s##a")
	row := h.Find("Range").Y
	at := func(seconds float64) imgui.Vec2 { return kit.V(s.axis.x(seconds), row) }
	h.Drag(at(1.2).Add(kit.V(0, 80)), at(0.3))
	h.Expect("2 keys of Range")
	h.Drag(at(0.5), at(1.004))
	expect("0=1 1=2 1.5=3")
	h.Drag(at(1.5).Add(kit.V(12, 0)), at(2).Add(kit.V(12, 0)))
	expect("0=1 1=2 2=3")
	h.Hold(at(2), at(2.5))
	h.Press(imgui.KeyEscape)
	h.Button(imgui.MouseButtonLeft, false)
	expect("0=1 1=2 2=3")
	h.With(func() { h.Drag(at(1), at(1.5)) }, imgui.ModAlt)
	expect("0=1 1=2 1.5=2 2=3 2.5=3")
	h.Press(imgui.KeyDelete)
	expect("0=1 1=2 2=3")
	s.editor.Do("undo")
	s.editor.Do("undo")
	expect("0=1 1=2 2=3")
}

func TestAHandleBendsTheCurve(t *testing.T) {
	h, s, expect := lampSheet(t, "key light.range 0 0; key light.range 2 8; keyframes select 0 0")
	s.curves = true
	h.Settle()
	for _, m := range s.marks {
		if m.kind == markOut {
			h.Drag(m.at, kit.V(s.axis.x(1), s.values.y(0)))
			break
		}
	}
	expect("0=0 2=8")
	if curve := &s.bound.Channels[0].Curve; curve.Points[0].Ease != engine.EaseSmooth || curve.At(0.5).Float() > 1 {
		t.Errorf("the curve is %+v", curve.Points)
	}
}
