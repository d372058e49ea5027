package tools

import (
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/google/uuid"

	"github.com/diorama-editor/diorama/geom"
)

const (
	degreesPerPixel = 0.3
	lookPerPixel    = 0.18
	zoomPerNotch    = 0.85
	pixelsPerNotch  = 40
	// clickSlop is how many pixels the pointer may move in what is still a click.
	clickSlop = 4
)

var flyKeys = Key('W') | Key('A') | Key('S') | Key('D') | Key('Q') | Key('E') | KeyUp | KeyDown | KeyLeft | KeyRight

// navigationTool orbits, pans and flies. It takes a press whoever has claimed the pointer.
type navigationTool struct{ Base }

func (navigationTool) Cancel(v *Viewport) bool {
	looking := v.Through() != 0
	v.through = uuid.Nil
	return looking
}

func (navigationTool) Pick(v *Viewport) Drag {
	in := &v.In
	orbits := in.Clicked == Middle || in.Clicked == Left && in.Alt || in.Clicked == Right && in.Ctrl
	if !orbits && in.Clicked != Right {
		return nil
	}
	v.takeCamera()
	in.Moved = mgl64.Vec2{}
	switch {
	case orbits && !in.Shift:
		return &turn{v: v, button: in.Clicked, pivot: v.orbitPivot()}
	case orbits || v.rig.Orthographic: // there is no depth to fly into
		v.rig = v.rig.focus(v.depthPoint(in.Pointer))
		return &slide{v: v, button: in.Clicked}
	}
	return &flight{v: v, speed: mgl64.Clamp(v.rig.Distance*0.6, min(3, v.rig.Distance*3), 1e5)}
}

// turn orbits. Begun on the view cube, it is a click on that until the pointer moves.
type turn struct {
	noEdit
	v      *Viewport
	button Buttons
	pivot  mgl64.Vec3
	from   mgl64.Vec2
	toEye  mgl64.Vec3
}

func (g *turn) Update() bool {
	in := &g.v.In
	held := in.Buttons&g.button != 0
	if g.toEye != (mgl64.Vec3{}) && in.Pointer.Sub(g.from).Len() <= clickSlop*in.Scale {
		if !held {
			g.v.viewFrom(g.toEye)
		}
		return held
	}
	g.toEye = mgl64.Vec3{}
	g.v.orbit(g.pivot, in.Moved)
	return held
}

// slide pans.
type slide struct {
	noEdit
	v      *Viewport
	button Buttons
}

func (g *slide) Update() bool {
	g.v.Pan(g.v.In.Moved)
	return g.v.In.Buttons&g.button != 0
}

// flight looks with the pointer and moves with the keys.
type flight struct {
	noEdit
	v     *Viewport
	speed float64 // metres a second, to suit the scale of what was in view
}

func (g *flight) Update() bool {
	v, in, s := g.v, &g.v.In, &g.v.tools.Settings
	if in.Buttons&Right == 0 {
		return false
	}
	s.FlySpeed = mgl64.Clamp(s.FlySpeed*math.Pow(1.25, in.Wheel[1]), 0.01, 100)
	if look := in.Moved.Mul(-lookPerPixel / in.Scale); look != (mgl64.Vec2{}) {
		v.rig = v.rig.orbit(v.rig.eye(), look[0], look[1])
	}
	if in.Held.Has(flyKeys) {
		v.Redraw()
	}
	// The time before a key went down was spent standing still.
	held := in.Held &^ in.Pressed
	course := v.rig.rotation().Rotate(mgl64.Vec3{held.Axis(Key('A')|KeyLeft, Key('D')|KeyRight), 0, held.Axis(Key('W')|KeyUp, Key('S')|KeyDown)})
	course[1] += held.Axis(Key('Q'), Key('E'))
	speed := g.speed * s.FlySpeed
	if in.Shift {
		speed *= 4
	}
	v.rig.Target = v.rig.Target.Add(geom.Unit(course).Mul(speed * min(in.Seconds, 0.25)))
	v.Screen.Hint = fmt.Sprintf("W A S D fly · Q E down, up · Shift faster · wheel sets the speed: %.3g m/s", speed)
	return true
}
