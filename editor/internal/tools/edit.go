package tools

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/editor/internal/core"
	"github.com/diorama-editor/diorama/geom"
	"github.com/diorama-editor/diorama/gizmo"
)

// Edit describes a drag that is one undo step. The step opens when the pointer
// moves, is kept by a release or Enter, and is taken back by Escape or an error.
type Edit struct {
	Name string
	// Immediate opens the step at the press, as a brush needs.
	Immediate bool
	// Typed, unless it is nil, takes the numbers that are typed during the drag.
	Typed *gizmo.Drag
	// Begin runs once in the open step, and Apply on every frame from then on.
	Begin, Apply func(*core.Tx) error
	// Show draws the drag on each of its frames.
	Show func()
	// Click runs when the button is released before the step has opened.
	Click func()
}

// BeginEdit returns the drag that carries an edit out. Only Apply is required.
func (v *Viewport) BeginEdit(e Edit) Drag { return &editDrag{Edit: e, v: v, from: v.In.Pointer} }

// Rail begins to slide a point along a line, from where the pointer is.
func (v *Viewport) Rail(at, direction mgl64.Vec3) (*gizmo.Drag, bool) {
	rail := gizmo.Gizmo{Origin: at, Rotation: geom.RotationBetween(mgl64.Vec3{1, 0, 0}, direction), UIScale: v.In.Scale}
	return rail.Begin(v.Lens(), gizmo.X, v.In.Pointer)
}

type editDrag struct {
	Edit
	v    *Viewport
	from mgl64.Vec2
	tx   *core.Tx
}

func (g *editDrag) Update() bool {
	in := &g.v.In
	if g.tx != nil && g.tx.Ended() {
		return false
	}
	if err := g.step(); err != nil {
		g.v.tools.editor.Log.Error(err)
		g.Cancel()
		return false
	}
	if in.Buttons&Left == 0 || in.Enter {
		if g.Finish(); g.tx == nil && g.Click != nil {
			g.Click()
		}
		return false
	}
	if g.Show != nil {
		g.Show()
	}
	return true
}

func (g *editDrag) step() error {
	in, typing := &g.v.In, false
	if g.Typed != nil {
		for _, r := range in.Text {
			g.Typed.Type(r)
		}
		typing = g.Typed.Typing()
	}
	if g.tx == nil {
		if !g.Immediate && !typing && in.Pointer.Sub(g.from).Len() < 2*in.Scale {
			return nil
		}
		if g.tx = g.v.Doc.Begin(g.Name); g.Begin != nil {
			if err := g.Begin(g.tx); err != nil {
				return err
			}
		}
	}
	return g.Apply(g.tx)
}

func (g *editDrag) Finish() {
	if g.tx != nil {
		g.v.tools.editor.Log.Error(g.tx.Commit())
	}
}

func (g *editDrag) Cancel() {
	if g.tx != nil {
		g.tx.Rollback()
	}
}
