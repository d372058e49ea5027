package desktop

import (
	"testing"
	"time"

	"github.com/diorama-editor/diorama/editor/internal/ui"
)

func TestInputIsFollowedByAFewFramesAndThenSleep(t *testing.T) {
	var p pacer
	start := time.Unix(1000, 0)
	now, frames := start, 0
	for wait := time.Duration(0); wait != ui.Never; wait = p.end(now, ui.Never, true, false) {
		now = now.Add(wait)
		p.begin(now, frames == 0)
		if frames++; frames > 2*settleFrames {
			t.Fatal("the editor does not come to rest")
		}
	}
	if now.Sub(start) < hoverDelay {
		t.Error("no frame was drawn for a tooltip")
	}
}

func TestSleepIsNotTimeInTheScene(t *testing.T) {
	var p pacer
	now := time.Unix(1000, 0)
	p.begin(now, true)
	p.end(now, ui.Never, true, false)
	now = now.Add(time.Hour)
	if _, step := p.begin(now, true); step > 0.02 {
		t.Errorf("an animation started after an hour's rest would jump by %v s", step)
	}
	if wait := p.end(now, 0, false, false); wait <= 0 {
		t.Error("frames that show nothing new would spin")
	}
	if _, step := p.begin(now.Add(100*time.Millisecond), false); step != 0.1 {
		t.Errorf("a slow frame of an animation advanced it by %v s, want 0.1", step)
	}
}
