package game

import (
	"time"

	"github.com/diorama-editor/diorama/engine"
)

const (
	// A frame catches up on at most MaxCatchUp ticks, and stops sooner when they take longer
	// than frameBudget. The game then runs slowly, and the window stays responsive.
	MaxCatchUp  = 15
	frameBudget = 30 * time.Millisecond
)

// PaceForWindow sets the clock of a game that has just started and that a window's frames will advance.
func (g *Game) PaceForWindow() error {
	g.Loop.MaxSteps, g.Loop.Budget = MaxCatchUp, frameBudget
	// Starting half a tick ahead keeps a frame of one tick, give or take, at one tick.
	_, err := g.Loop.Advance(engine.FixedStep / 2)
	return err
}
