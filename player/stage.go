package player

import (
	"cmp"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/geom"
	"github.com/diorama-editor/diorama/internal/gameview"
	"github.com/diorama-editor/diorama/internal/scene/game"
	"github.com/diorama-editor/diorama/render/view"
	"github.com/diorama-editor/diorama/scenes"
)

// stage is how a running scene is steered and seen.
type stage struct {
	*gameview.View
	scene *scenes.Scene
	game  *game.Game
	// start is where the scene puts its player.
	start mgl64.Vec3
	// bounds is what is framed in a scene without a camera.
	bounds *geom.Box
}

func newStage(scene *scenes.Scene, g *scenes.Game) (stage, error) {
	s := stage{scene: scene, game: &game.Game{Tick: g.Tick, Loop: g.Loop, Sim: g.Sim, Animation: g.Animation}}
	s.View = gameview.New(s.game, scene.World)
	_, s.start = s.player()
	return s, s.game.PaceForWindow()
}

// player returns the player and where it stands, or zero.
func (s *stage) player() (e ecs.Entity, feet mgl64.Vec3) {
	if s.game.Sim == nil {
		return 0, feet
	}
	e = s.game.Sim.Player()
	b := s.game.Sim.Body(e)
	if b == nil {
		return 0, feet
	}
	return e, s.game.Sim.Origin().Add(mgl64.Vec3{float64(b.Position[0]), float64(b.Position[1] - b.Half[1]), float64(b.Position[2])})
}

// resume puts the player and the view where they were before the scene was reloaded, unless its start was moved.
func (s *stage) resume(former *stage) {
	player, _ := s.player()
	if was, feet := former.player(); player != 0 && was != 0 && s.start.Sub(former.start).Len() < 0.01 {
		s.game.Sim.Bus().Teleport(player, feet)
		s.Resume(former.View)
	}
}

// aim fills in all of a frame but its size and quality.
func (s *stage) aim(frame *view.Frame, instead *view.Camera) {
	frame.World, frame.Library = s.scene.World, s.scene.Library
	frame.Time = s.Seconds()
	if !s.Paused {
		frame.Time += s.game.Loop.Alpha() * engine.FixedStep
	}
	camera, ok := s.Camera()
	if !ok {
		camera = camera.Framing(s.everything(), float64(frame.Width)/float64(frame.Height))
	}
	frame.Camera = *cmp.Or(instead, &camera)
}

// everything encloses what the scene drew when this was first asked, so that the view holds still.
func (s *stage) everything() geom.Box {
	if s.bounds == nil {
		w, all := s.scene.World, geom.EmptyBox()
		for e := range w.Drawn() {
			d, _ := w.Drawing(e)
			if box := d.Bounds(s.scene.Library); !box.IsEmpty() && !w.Disabled.Has(e) {
				all = all.Union(box.Transform(w.Matrix(e)))
			}
		}
		s.bounds = &all
	}
	return *s.bounds
}
