package desktop

import (
	"time"
)

const (
	// settleFrames follow an event: ImGui takes a few frames to open a popup and size it.
	settleFrames = 3
	// hoverDelay is when to look again after input, for a tooltip.
	hoverDelay = 450 * time.Millisecond
	// repeatInterval paces key repeat and scrolling while something is held.
	repeatInterval = 30 * time.Millisecond
	// The shortest frames: one that was shown may already have waited for the display.
	shortestShown, shortestUnshown = time.Second / 144, time.Second / 60
)

// pacer decides how long to sleep between frames. An idle editor sleeps until an event.
type pacer struct {
	started time.Time
	settle  int
	hoverAt time.Time
	// continuous is set while frames follow each other at once, so that their spacing is time that passed in the scene.
	continuous bool
}

// begin returns the time since the last frame, and the seconds by which to advance the scene.
func (p *pacer) begin(now time.Time, input bool) (elapsed time.Duration, step float64) {
	if !p.started.IsZero() {
		elapsed = now.Sub(p.started)
	}
	p.started = now
	switch {
	case input:
		p.settle, p.hoverAt = settleFrames, now.Add(hoverDelay)
	case !p.hoverAt.IsZero() && !now.Before(p.hoverAt):
		p.settle, p.hoverAt = settleFrames, time.Time{}
	case p.settle == 0 && !p.continuous:
		p.settle = settleFrames // woken from outside
	}
	if !p.continuous {
		return elapsed, min(elapsed, shortestUnshown).Seconds()
	}
	return elapsed, min(elapsed, time.Second/2).Seconds()
}

// end returns how long to sleep, given how soon the frame asked for another.
func (p *pacer) end(now time.Time, wanted time.Duration, shown, held bool) time.Duration {
	if wanted == 0 {
		p.settle = max(p.settle, 2)
	}
	p.continuous = wanted == 0
	if p.settle = max(p.settle-1, 0); p.settle > 0 {
		shortest := shortestUnshown
		if shown || !p.continuous {
			shortest = shortestShown
		}
		return max(shortest-now.Sub(p.started), 0)
	}
	if held {
		wanted = min(wanted, repeatInterval)
	}
	if !p.hoverAt.IsZero() {
		wanted = min(wanted, max(p.hoverAt.Sub(now), 0))
	}
	return wanted
}
