// Package game starts a world running. Play in the editor and a game's own program both begin
// here, so that a level behaves alike in them.
package game

import (
	"fmt"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/engine/anim"
	"github.com/diorama-editor/diorama/engine/input"
	"github.com/diorama-editor/diorama/engine/sim"
	"github.com/diorama-editor/diorama/internal/scene/prefab"
)

// Options is what a game adds to a world. Every field is optional.
type Options struct {
	Items *sim.Catalog
	// Systems adds the game's own, which run after the simulation's and before animation's.
	Systems func(*engine.WorldTick, *engine.World) error
	// NoRules leaves the simulation out, and Game.Sim nil.
	NoRules bool
	Workers int
	Warn    func(message string)
}

// Game is a running world. The zero value has not started.
type Game struct {
	Tick      *engine.WorldTick
	Loop      *engine.Loop
	Sim       *sim.Sim
	Animation *anim.Driver
}

// Start installs the systems. Close the game afterwards, also if this fails or panics.
func (g *Game) Start(w *engine.World, library *assets.Library, o Options) (err error) {
	g.Tick = engine.NewWorldTick(w, o.Workers)
	if err := input.Install(g.Tick, w); err != nil {
		return err
	}
	anim.InstallTimelines(g.Tick, w) // before the simulation, so that a lift and its rider move in one tick
	if !o.NoRules {
		g.Sim, err = sim.New(w, library, sim.Options{
			Items: o.Items, Warn: o.Warn,
			Instantiate: func(ref assets.Ref) (*engine.World, error) { return prefab.Load(library, w.Registry, ref) },
		})
		if err != nil {
			return err
		}
		g.Sim.Install(g.Tick)
	}
	if o.Systems != nil {
		if err := o.Systems(g.Tick, w); err != nil {
			return fmt.Errorf("the game's systems: %w", err)
		}
	}
	g.Animation = anim.Install(g.Tick, w, library)
	g.Animation.Warn = o.Warn
	if err := g.Tick.Commit(); err != nil {
		return err
	}
	g.Loop = engine.NewLoop(g.Tick)
	return nil
}

// Close releases whatever Start got as far as making.
func (g *Game) Close() (err error) {
	if g.Loop != nil {
		g.Loop.Close()
	}
	if g.Tick != nil {
		err = g.Tick.Close()
	}
	if g.Animation != nil {
		g.Animation.Close()
	}
	return err
}
