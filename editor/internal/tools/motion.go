package tools

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/render/view"
)

// motions are the choices of when water, scrolling textures and flickering lights move.
var motions = []string{"auto", "always", "play"}

// runClock gives the frame its time.
func (v *Viewport) runClock() {
	motion := v.tools.Settings.Motion
	if motion == "play" && !v.Doc.Playing() {
		return
	}
	v.clock += v.In.Seconds
	v.frame.Time, v.frame.Editor.Clock = v.clock, view.SparingClock
	if motion == "always" || v.Doc.Playing() || len(v.Doc.Selection().Entities()) == 1 && v.activeMoves() {
		v.frame.Editor.Clock = view.RunningClock
	}
}

// activeMoves reports whether the active entity ripples, scrolls or flickers, which whoever adjusts it has to see.
func (v *Viewport) activeMoves() bool {
	w, e := v.Doc.World(), v.Doc.Selection().Active()
	if light := w.Lights.Get(e); light != nil && light.Flicker > 0 {
		return true
	}
	moves := func(component *engine.Material) bool {
		m := engine.SurfaceMaterial(assets.Material{}, component, nil, v.Doc.Library())
		return m.Scroll != mgl32.Vec2{} || m.Extensions != nil && m.Extensions.Water
	}
	d, _ := w.Drawing(e)
	return moves(w.Materials.Get(e)) || slices.ContainsFunc(d.Slots, func(slot engine.MaterialSlot) bool { return moves(&engine.Material{Asset: slot.Asset}) })
}
