// Package play is the editor's play mode: it simulates a clone of a document's
// world, draws the simulation's overlays, and brings edits back to the scene.
package play

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/diorama-editor/diorama/editor/internal/core"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/engine/sim"
	"github.com/diorama-editor/diorama/internal/gameview"
	"github.com/diorama-editor/diorama/internal/scene/game"
)

var errNotPlaying = errors.New("the scene is not playing; start it with play")

// Options is what play mode is given from outside. Every field is optional.
type Options struct {
	// Systems adds a game's systems. They run after the simulation's and before
	// animation's.
	Systems func(*engine.WorldTick, *engine.World) error
	// NoRules leaves out the simulation, so that Run.Sim is nil.
	NoRules bool
}

// Mode is play mode for all of an editor's documents.
type Mode struct {
	options  Options
	overlays [overlayCount]bool
}

// Install registers play mode's actions with an editor.
func Install(ed *core.Editor, options Options) *Mode {
	m := &Mode{options: options}
	ed.Register(m.actions()...)
	ed.OnOpen(func(d *core.Document) {
		d.AddUpdater(func(dt float64) bool { return Of(d).update(dt) })
		d.OnClose(func() { Of(d).stop() })
	})
	return m
}

// Run is one document's time in play.
type Run struct {
	game.Game
	// View's Paused also stops time. Edits still take effect.
	*gameview.View
	// FreeCamera leaves the view and the keys to the editor.
	FreeCamera bool

	doc     *core.Document
	world   *engine.World
	timings timings
	onStop  []func()
}

type documentState struct{ run *Run }

// Of returns a document's run, or nil when it is not playing.
func Of(d *core.Document) *Run {
	if d == nil {
		return nil
	}
	return core.StateOf[documentState](d).run
}

// hasPlayer reports whether the simulation has someone to steer.
func (r *Run) hasPlayer() bool { return r.Sim != nil && r.Sim.Player() != 0 }

// World is the running clone.
func (r *Run) World() *engine.World { return r.world }

// start enters play mode, paused. from may be nil.
func (m *Mode) start(d *core.Document, from *startPoint) (*Run, error) {
	items, err := sim.ParseCatalog(d.Project().Text)
	if err != nil {
		return nil, err
	}
	if err := d.StartPlay(); err != nil {
		return nil, err
	}
	r := &Run{doc: d, world: d.World()}
	core.StateOf[documentState](d).run = r
	warn := func(message string) { d.Editor().Log.Warn("%s", message) }
	return r, r.guard(func() error {
		if from != nil {
			if err := from.place(d); err != nil {
				return err
			}
		}
		if err := r.Start(r.world, d.Library(), game.Options{Items: items, Systems: m.options.Systems, NoRules: m.options.NoRules, Warn: warn}); err != nil {
			return err
		}
		r.Animation.ScreenSize = d.Editor().Hooks.ScreenSizes(r.world)
		r.Loop.AfterStep = func(took time.Duration) { r.timings.record(r.Tick, took) }
		r.View = gameview.New(&r.Game, r.world)
		r.Paused = true
		return r.PaceForWindow()
	})
}

// guard runs code that a game can make fail. A failure stops play, which
// leaves the document as it was.
func (r *Run) guard(run func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v", cause)
		}
		if err == nil {
			return
		}
		if failure, ok := errors.AsType[*engine.PanicError](err); ok {
			r.doc.Editor().Log.Detail("%s", failure.Stack)
		}
		r.stop()
		err = fmt.Errorf("play stopped, and the scene is unchanged: %w", err)
	}()
	return run()
}

func (r *Run) stop() {
	if r == nil {
		return
	}
	core.StateOf[documentState](r.doc).run = nil
	r.doc.Editor().Log.Error(r.Close())
	r.doc.StopPlay()
	for _, undo := range slices.Backward(r.onStop) {
		undo()
	}
}

// OnStop has undo run when play ends, the latest first.
func (r *Run) OnStop(undo func()) { r.onStop = append(r.onStop, undo) }

func (r *Run) step() error { return r.guard(r.Loop.Step) }

func (r *Run) sync() error {
	return r.guard(func() error {
		if r.Sim != nil {
			r.Sim.Sync()
		}
		return nil
	})
}

func (r *Run) update(dt float64) (busy bool) {
	if r == nil {
		return false
	}
	log := r.doc.Editor().Log
	if r.Paused {
		log.Error(r.sync())
		return false
	}
	log.Error(r.guard(func() error {
		_, err := r.Loop.Advance(dt)
		return err
	}))
	return true
}
