package player

import (
	"github.com/diorama-editor/diorama/engine/anim"
	"github.com/diorama-editor/diorama/engine/input"
	"github.com/diorama-editor/diorama/geom"
	"github.com/diorama-editor/diorama/render/view"
	"github.com/diorama-editor/diorama/scenes"
)

// stage is how a running scene is steered and seen.
type stage struct {
	scene *scenes.Scene
	game  *scenes.Game
	// bounds is what is framed in a scene without a camera.
	bounds *geom.Box
}

func newStage(scene *scenes.Scene, game *scenes.Game) stage { return stage{scene: scene, game: game} }

func (s *stage) resume(*stage)               {}
func (s *stage) wantsPointer() bool          { return false }
func (s *stage) steer(*input.State, float64) {}
func (s *stage) drawHUD(*Canvas)             {}

// pose readies a frame to be drawn. Call restore before the next tick.
func (s *stage) pose(frame *view.Frame, camera *view.Camera) (restore func()) {
	w := s.scene.World
	frame.World, frame.Library = w, s.scene.Library
	if camera != nil {
		frame.Camera = *camera
	} else if lens := anim.CutCamera(w); lens != 0 {
		frame.Camera = view.FromEntity(w, lens)
	} else if w.Cameras.Len() > 0 {
		frame.Camera = view.FromEntity(w, w.Cameras.Entities()[0])
	} else {
		frame.Camera = view.DefaultCamera().Framing(s.everything(), float64(frame.Width)/float64(frame.Height))
	}
	return func() {}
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
