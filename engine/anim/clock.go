package anim

import (
	"math"

	"github.com/diorama-editor/diorama/engine"
)

// Mode says what a clip does at its end.
type Mode uint8

// The modes.
const (
	Loop         Mode = iota // starts again
	Once                     // holds the last pose
	PingPong                 // plays there and back, for ever
	PingPongOnce             // plays there and back, and holds the first pose
)

// ModeOf returns the mode that an animator asks for.
func ModeOf(a *engine.Animator) Mode {
	switch {
	case a.PingPong && a.Loop:
		return PingPong
	case a.PingPong:
		return PingPongOnce
	case a.Loop:
		return Loop
	}
	return Once
}

// Clock is a place in a clip.
type Clock struct {
	Mode     Mode
	Duration float64
	// Elapsed runs from 0 to Duration, and on to twice that on the way back of a ping-pong.
	Elapsed float64
}

func (c *Clock) period() float64 {
	if c.Mode == PingPong || c.Mode == PingPongOnce {
		return 2 * c.Duration
	}
	return c.Duration
}

// Advance moves by a number of seconds, which may be negative. It reports
// whether moving further that way would change the time.
func (c *Clock) Advance(seconds float64) (running bool) {
	period := c.period()
	if !(period > 0) {
		c.Elapsed = 0
		return false
	}
	if math.IsNaN(seconds) || math.IsInf(seconds, 0) {
		return false
	}
	c.Elapsed += seconds
	if c.Mode == Once || c.Mode == PingPongOnce {
		c.Elapsed = min(max(c.Elapsed, 0), period)
		return seconds > 0 && c.Elapsed < period || seconds < 0 && c.Elapsed > 0
	}
	if c.Elapsed < 0 || c.Elapsed >= period {
		if c.Elapsed = math.Mod(c.Elapsed, period); c.Elapsed < 0 {
			c.Elapsed += period
		}
	}
	return seconds != 0
}

// Time is the time to sample, from 0 to Duration.
func (c *Clock) Time() float64 { return min(c.Elapsed, 2*c.Duration-c.Elapsed) }
