// Package gameview is what a person sees of a running game and how they steer it: the controls,
// the cameras and the HUD. The editor's Play and the player both use it, so a level feels alike in them.
//
// In each frame call Steer, advance the game's Loop, take the Camera, and draw between BeginDraw and its end.
package gameview

import (
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/engine/anim"
	"github.com/diorama-editor/diorama/engine/sim"
	"github.com/diorama-editor/diorama/geom"
	"github.com/diorama-editor/diorama/internal/scene/game"
	"github.com/diorama-editor/diorama/render/view"
)

// maxStride is the longest move of one tick, in metres, that is drawn as motion and not as a teleport.
const maxStride = 4

// View follows one game, which may have no simulation.
type View struct {
	// Paused shows the last tick exactly, in place of a moment between the last two.
	Paused bool

	game  *game.Game
	world *engine.World
	ticks int
	feed  feed

	rig         playerCamera
	shown       view.Camera // by the last call of Camera
	cut         ecs.Entity  // the camera that a timeline had then cut to
	skipOpening bool
	collapsed   []savedMatrix
}

type savedMatrix struct {
	entity ecs.Entity
	matrix geom.Affine
}

// New follows a game that has started. It keeps the loop's present AfterStep.
func New(g *game.Game, w *engine.World) *View {
	v := &View{game: g, world: w}
	earlier := g.Loop.AfterStep
	g.Loop.AfterStep = func(took time.Duration) {
		if v.afterTick(); earlier != nil {
			earlier(took)
		}
	}
	return v
}

func (v *View) afterTick() {
	v.ticks++
	v.skipOpening = v.skipOpening && anim.CutCamera(v.world) != 0
	loop := v.game.Loop
	for _, e := range loop.Moved() {
		if now, before := v.world.Matrix(e), loop.Previous(e); now != nil && now.Translation().Sub(before.Translation()).Len() > maxStride {
			loop.Snap(e)
		}
	}
	if v.game.Sim != nil {
		v.feed.take(v.game.Sim, v.Seconds())
	}
}

// Ticks counts those played so far.
func (v *View) Ticks() int { return v.ticks }

// Seconds is the time played so far.
func (v *View) Seconds() float64 { return float64(v.ticks) * engine.FixedStep }

// alpha is how far the picture is from the tick before the last to the last.
func (v *View) alpha() float64 {
	if v.Paused {
		return 1
	}
	return v.game.Loop.Alpha()
}

// player returns nil when there is none.
func (v *View) player() (ecs.Entity, *sim.Body) {
	if s := v.game.Sim; s != nil {
		return s.Player(), s.Body(s.Player())
	}
	return 0, nil
}

// center is where a body is drawn.
func (v *View) center(b *sim.Body) mgl64.Vec3 {
	var from, to mgl64.Vec3
	for i := range to {
		from[i], to[i] = float64(b.Previous[i]), float64(b.Position[i])
	}
	return v.game.Sim.Origin().Add(geom.Lerp(from, to, v.alpha()))
}

// BeginDraw puts the world as it is to be drawn, between its last two ticks. For a picture from the last
// [View.Camera] it also takes away a player that is in the way. Change nothing until end has been called.
func (v *View) BeginDraw(fromCamera bool) (end func()) {
	restore := func() {}
	if !v.Paused {
		restore = v.game.Loop.Interpolate()
	}
	if player, b := v.player(); fromCamera && b != nil && v.rig.inside && v.cut == 0 {
		v.collapse(player)
	}
	return func() {
		for _, saved := range v.collapsed {
			v.world.Matrices.Set(saved.entity, saved.matrix)
		}
		v.collapsed = v.collapsed[:0]
		restore()
	}
}

// collapse shrinks what a subtree draws to nothing. Hiding it would also put out the lights that it carries.
func (v *View) collapse(top ecs.Entity) {
	for e := range v.world.Subtree(top) {
		for drawn := range v.world.DrawnBy(e) {
			m := v.world.Matrices.Mut(drawn)
			v.collapsed = append(v.collapsed, savedMatrix{drawn, *m})
			for i := range m[:9] {
				m[i] *= 1e-4
			}
		}
	}
}
