package tools

import (
	"slices"

	"github.com/go-gl/mathgl/mgl64"
)

// layouts names the ways to divide the panel, and viewCounts gives each one's views.
var (
	layouts    = []string{"one", "two", "four"}
	viewCounts = map[string]int{"one": 1, "two": 2, "four": 4}
)

// sideViews is where the eye starts in each view after the main one: top, front and right.
var sideViews = [...]mgl64.Vec3{{0, 1, 0}, {0, 0, 1}, {1, 0, 0}}

func (s *Scene) addView(r Rig) *Viewport {
	v := &Viewport{Navigator: Navigator{Scene: s, rig: r, size: mgl64.Vec2{1280, 720}, scale: 1}}
	v.In = Input{Size: v.size, Scale: v.scale}
	s.views = append(s.views, v)
	return v
}

// Views returns the viewports that show now, the main one first. One that shows
// for the first time is orthographic, and looks at what the main one does.
func (s *Scene) Views() []*Viewport {
	count := viewCounts[s.tools.Settings.Views]
	if s.views[0].Captured() {
		count = 1
	}
	for len(s.views) < count {
		r := s.views[0].rig.facing(sideViews[len(s.views)-1].Mul(-1))
		r.Orthographic = true
		s.addView(r)
	}
	if !slices.Contains(s.views[:count], s.current) {
		s.current.finishDrag()
		s.current = s.views[0]
	}
	return s.views[:count]
}

// Main reports whether this is the view that shows alone, and that a game is played in.
func (v *Viewport) Main() bool { return v == v.views[0] }

// Current reports whether keys and menus act on this view.
func (v *Viewport) Current() bool { return v == v.current }

// MakeCurrent has keys and menus act on this view, unless another is being dragged in.
func (v *Viewport) MakeCurrent() {
	if !v.Dragging() {
		v.current = v
	}
}
