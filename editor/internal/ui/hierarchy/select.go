package hierarchy

import (
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/diorama-editor/diorama/ecs"
)

// pick selects e: alone, as the end of a range, or toggled.
func (f *frame) pick(e ecs.Entity, toAnchor, add bool) {
	selection := f.doc.Selection()
	from, to := -1, f.rows.find(e.Index())
	if f.doc.World().IDs.Has(f.anchor) {
		from = f.rows.find(f.anchor.Index())
	}
	switch {
	case toAnchor && from >= 0 && to >= 0:
		f.selectRange(from, to, add)
		return
	case add:
		selection.Toggle(e)
	default:
		selection.Set(e)
	}
	f.anchor, f.selectionVersion = e, selection.Version()
}

// selectRange selects the rows from one position to another, whose entity becomes active.
func (f *frame) selectRange(from, to int, add bool) {
	var entities []ecs.Entity
	for position, r := range f.rows.from(min(from, to)) {
		if position > max(from, to) {
			break
		}
		if r.node == 0 {
			entities = append(entities, r.entity)
		}
	}
	if from > to {
		slices.Reverse(entities)
	}
	if add {
		f.doc.Selection().Add(entities...)
	} else {
		f.doc.Selection().Set(entities...)
	}
	f.selectionVersion = f.doc.Selection().Version()
}

// handleKeys walks the rows with the arrow keys while the panel has the focus.
func (f *frame) handleKeys() {
	io := imgui.CurrentIO()
	if f.rows.len == 0 || io.WantTextInput() || io.KeyCtrl() || io.KeyAlt() || imgui.IsAnyItemActive() ||
		!imgui.IsWindowFocusedV(imgui.FocusedFlagsRootAndChildWindows|imgui.FocusedFlagsNoPopupHierarchy) {
		return
	}
	w, active := f.doc.World(), f.doc.Selection().Active()
	page := max(int(f.scroll.visible)-1, 1)
	pressed := func(key imgui.Key) bool { return imgui.IsKeyPressedBool(key) }
	foldable := active != 0 && f.canFold(active)
	step := 0
	switch {
	case pressed(imgui.KeyUpArrow):
		step = -1
	case pressed(imgui.KeyDownArrow):
		step = 1
	case pressed(imgui.KeyPageUp):
		step = -page
	case pressed(imgui.KeyPageDown):
		step = page
	case pressed(imgui.KeyHome):
		step = -f.rows.len
	case pressed(imgui.KeyEnd):
		step = f.rows.len
	case pressed(imgui.KeyRightArrow):
		if foldable && f.tree.isOpen(active) && !io.KeyShift() {
			step = 1
		} else if foldable {
			f.tree.unfold(active, true, io.KeyShift())
		}
	case pressed(imgui.KeyLeftArrow):
		if foldable && f.tree.isOpen(active) {
			f.tree.unfold(active, false, io.KeyShift())
		} else if parent := w.Parent(active); parent != 0 && f.rows.has(parent.Index()) {
			f.goTo(f.rows.find(parent.Index()), false)
		}
	default:
		return
	}
	f.host.TakeKeys()
	if step != 0 {
		position := -1
		if active != 0 {
			position = f.rows.find(active.Index())
		}
		// A model's nodes cannot be selected, and are passed over.
		position = min(max(position+step, 0), f.rows.len-1)
		if own := f.rows.find(f.rows.at(position).entity.Index()); own != position {
			if position = own + 1 + f.tree.countNodes(own); step < 0 || position == f.rows.len {
				position = own
			}
		}
		f.goTo(position, io.KeyShift())
	}
}

func (f *frame) goTo(position int, toAnchor bool) {
	f.pick(f.rows.at(position).entity, toAnchor, false)
	f.scroll.show(position)
}
