package inspector

import (
	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/editor/internal/core"
	"github.com/diorama-editor/diorama/editor/internal/ui/kit"
	"github.com/diorama-editor/diorama/engine"
)

// change is what the user did to a widget in this frame. The zero value is nothing.
type change struct {
	phase kit.Phase
	// apply gives each owner's new value from the one that it had before the edit.
	apply func(start engine.Value) engine.Value
	err   error
}

// setTo is a finished change that gives every owner the same value.
func setTo(v engine.Value) change {
	return change{phase: kit.Committed, apply: func(engine.Value) engine.Value { return v }}
}

// or returns whichever of two changes is not nothing.
func (c change) or(other change) change {
	if c.phase == kit.Untouched && c.err == nil {
		return other
	}
	return c
}

// binding is where a field's values live: in the selected entities, or in a file.
type binding struct {
	step   string
	owners int
	read   func(owner int) engine.Value
	write  func(tx *core.Tx, owner int, v engine.Value) error
}

func bindField(w *engine.World, owners []ecs.Entity, f *engine.Field) binding {
	return binding{
		step: core.FieldStepName(f, w, owners), owners: len(owners),
		read:  func(i int) engine.Value { return w.Shown(owners[i], f) },
		write: func(tx *core.Tx, i int, v engine.Value) error { return tx.Set(owners[i], f, v) },
	}
}

// drag is an edit that spans frames. Each frame's values are computed from those at its start.
type drag struct {
	binding
	tx     *core.Tx
	starts []engine.Value
}

func (g *drag) apply(c change) error {
	for i, start := range g.starts {
		if err := g.write(g.tx, i, c.apply(start)); err != nil {
			return err
		}
	}
	return nil
}

// perform carries out a change. A failure is shown, and changes nothing.
func (p *Panel) perform(c change, bind func() binding) {
	p.editor.Log.Error(c.err)
	switch {
	case c.phase == kit.Untouched:
		return
	case c.phase == kit.Cancelled:
		p.cancelDrag()
		return
	case p.drag == nil:
		g := &drag{binding: bind()}
		g.tx, g.starts = p.editor.Active().Begin(g.step), make([]engine.Value, g.owners)
		for i := range g.starts {
			g.starts[i] = g.read(i)
		}
		p.drag = g
	}
	if err := p.drag.apply(c); err != nil {
		p.editor.Log.Error(err)
		p.cancelDrag()
	} else if c.phase == kit.Committed {
		p.commitDrag()
	}
	p.host.Redraw()
}

func (p *Panel) commitDrag() {
	p.editor.Log.Error(p.drag.tx.Commit())
	p.drag = nil
}

func (p *Panel) cancelDrag() {
	if p.drag != nil {
		p.drag.tx.Rollback()
		p.drag, p.color = nil, colorPicker{}
		imgui.InternalClearActiveID()
	}
}

// Tick ends a drag whose widget did not: a colour picker's, or one that was cancelled, overtaken or hidden.
func (p *Panel) Tick() {
	if p.doc != p.editor.Active() { // let go of a document that may have been closed
		p.doc, p.world, p.owners, p.comparison, p.materials = nil, nil, nil, comparison{}, materials{}
	}
	switch {
	case p.drag == nil:
	case p.drag.tx.Ended() || kit.FocusLost() || imgui.IsKeyPressedBool(imgui.KeyEscape):
		p.cancelDrag()
	case !imgui.IsAnyItemActive():
		p.commitDrag()
	}
}
