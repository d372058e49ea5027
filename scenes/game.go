package scenes

import (
	"errors"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/engine/anim"
	"github.com/diorama-editor/diorama/engine/sim"
	"github.com/diorama-editor/diorama/internal/scene/game"
)

// Game is a scene that runs. It changes the scene's world; load the scene again
// to start over.
type Game struct {
	// Tick holds the systems and the actors.
	Tick *engine.WorldTick
	// Loop says where to draw entities between ticks.
	Loop *engine.Loop
	// Sim takes the player's input and reports events. It is nil with [Options.NoRules].
	Sim       *sim.Sim
	Animation *anim.Driver

	running game.Game
	world   *engine.World
	library *assets.Library
}

// Start readies the scene to be ticked. It fails if the game's systems do, or
// conflict with each other, and when it is called twice.
func (s *Scene) Start() (*Game, error) {
	if s.game != nil {
		return nil, errors.New("the scene has been started already; load it again to start over")
	}
	g := &Game{world: s.World, library: s.Library}
	s.game = g
	err := g.running.Start(s.World, s.Library, game.Options{
		Items: s.items, Systems: s.options.Systems, NoRules: s.options.NoRules,
		Workers: s.options.Workers, Warn: s.warn,
	})
	if err == nil {
		err = s.importErrors() // spawners have brought models of their own
	}
	if err != nil {
		return nil, err
	}
	g.Tick, g.Loop, g.Sim, g.Animation = g.running.Tick, g.running.Loop, g.running.Sim, g.running.Animation
	return g, nil
}

// Advance accounts for the seconds that a frame took, in ticks of
// [engine.FixedStep], and returns how many it ran. See [engine.Loop].
func (g *Game) Advance(seconds float64) (ticks int, err error) {
	g.library.Poll()
	defer g.world.Generate(g.library)
	return g.Loop.Advance(seconds)
}

// Step runs n ticks. It first waits for assets that are loading, so that the
// result does not depend on the machine's speed.
func (g *Game) Step(n int) error {
	for range n {
		if g.library.Pending() > 0 {
			g.library.Wait()
		}
		g.library.Poll()
		if err := g.Loop.Step(); err != nil {
			return err
		}
		g.world.Generate(g.library)
	}
	return nil
}

func (g *Game) close() error { return g.running.Close() }
