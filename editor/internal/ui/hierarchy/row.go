package hierarchy

import (
	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/editor/internal/core"
	"github.com/diorama-editor/diorama/editor/internal/ui/kit"
	"github.com/diorama-editor/diorama/editor/internal/ui/look"
	"github.com/diorama-editor/diorama/engine"
)

// Widths in a row, at 100%.
const (
	indent      = 16
	leastIndent = 7
	arrowWidth  = 18
	iconWidth   = 22
	toggleWidth = 21
)

// part is a stretch of a row that does something of its own when clicked.
type part int

const (
	onName part = iota
	onArrow
	onIcon
	onLock
	onEye
)

// rowLayout is where the parts of a row begin.
type rowLayout struct {
	at                           imgui.Vec2
	arrow, icon, name, lock, eye float32
	end, step                    float32
}

func (f *frame) partAt(l rowLayout, e ecs.Entity, x float32) part {
	switch {
	case x >= l.eye:
		return onEye
	case x >= l.lock:
		return onLock
	case x >= l.icon && x < l.name:
		return onIcon
	case x >= l.arrow && x < l.icon && f.canFold(e):
		return onArrow
	}
	return onName
}

func (f *frame) canFold(e ecs.Entity) bool {
	return f.search == nil && (f.doc.World().FirstChild(e) != 0 || f.tree.modelOf(e) != nil)
}

func (f *frame) layOut(depth int32, at imgui.Vec2, width float32) rowLayout {
	l := rowLayout{at: at, step: f.step, arrow: at.X + float32(max(depth, 0))*f.step, end: at.X + width}
	l.icon = l.arrow + kit.Px(arrowWidth)
	l.name, l.eye = l.icon+kit.Px(iconWidth), l.end-kit.Px(toggleWidth+2)
	l.lock = l.eye - kit.Px(toggleWidth)
	return l
}

func (f *frame) drawRow(r row, at imgui.Vec2, width float32) {
	if r.node != 0 {
		f.drawNodeRow(r, at, width)
		return
	}
	w, e, depth := f.doc.World(), r.entity, r.depth
	l := f.layOut(depth, at, width)
	badge := look.Entity(w, e)

	imgui.PushIDInt(int32(e.Index()))
	defer imgui.PopID()
	imgui.SetCursorScreenPos(at)
	if f.rename.entity == e {
		imgui.SetNextItemAllowOverlap()
	}
	// Selecting waits for the release, so that dragging an entity to the inspector leaves that as it is.
	released := imgui.InvisibleButton("row", kit.V(width, kit.RowHeight()))
	hovered := imgui.IsItemHovered()
	f.click(e, f.partAt(l, e, imgui.MousePos().X), released, hovered)
	if imgui.IsItemActive() {
		kit.DragEntity(w.ID(e), badge.Icon, f.dragCaption(e))
	}
	f.paint(e, l, badge, depth, hovered)
	if imgui.InternalIsDragDropActive() && w.IDs.Has(e) {
		f.dropOnRow(e, l)
	}
	if f.rename.entity == e {
		imgui.SetCursorScreenPos(kit.V(l.name-kit.Px(7), at.Y))
		f.drawRename(max(l.end-l.name+kit.Px(5), kit.Px(40)))
	}
}

func (f *frame) dragCaption(e ecs.Entity) string {
	if selection := f.doc.Selection(); selection.Has(e) && selection.Len() > 1 {
		return kit.Count(selection.Len(), "entity", "entities")
	}
	return look.Name(f.doc.World(), e)
}

func (f *frame) click(e ecs.Entity, on part, released, hovered bool) {
	io, selection := imgui.CurrentIO(), f.doc.Selection()
	double := hovered && imgui.IsMouseDoubleClicked(imgui.MouseButtonLeft) && selection.Active() == e && !io.KeyCtrl() && !io.KeyShift()
	switch {
	case hovered && imgui.IsMouseReleased(imgui.MouseButtonRight):
		if !selection.Has(e) {
			f.pick(e, false, false)
		}
		f.openMenu = entityMenu
	case double && on == onIcon:
		f.commands.RunLine("frame")
	case double && on == onName:
		imgui.InternalClearActiveID()
		f.rename = rename{entity: e, starting: true}
	case !released || imgui.InternalIsDragDropActive():
	case on == onArrow:
		f.tree.unfold(e, !f.tree.isOpen(e), io.KeyShift())
	case on == onEye:
		f.toggle(e, f.flags(e).Hidden, "hide", "show")
	case on == onLock:
		f.toggle(e, f.flags(e).Locked, "lock", "unlock")
	default:
		f.pick(e, io.KeyShift(), io.KeyCtrl())
	}
}

func (f *frame) flags(e ecs.Entity) engine.EditorFlags {
	if flags := ecs.StoreOf[engine.EditorFlags](f.doc.World().ECS).Get(e); flags != nil {
		return *flags
	}
	return engine.EditorFlags{}
}

// isHidden also looks at the nearest ancestors, whose hiding e inherits.
func (f *frame) isHidden(e ecs.Entity) bool {
	const nearest = 32
	for range nearest {
		if e == 0 || f.flags(e).Hidden {
			break
		}
		e = f.doc.World().Parent(e)
	}
	return f.flags(e).Hidden
}

// toggle runs one of two actions on e, or on the whole selection when e is part of it.
func (f *frame) toggle(e ecs.Entity, isOn bool, turnOn, turnOff string) {
	action, args := turnOn, []string{f.doc.World().ID(e).String()}
	if isOn {
		action = turnOff
	}
	if f.doc.Selection().Has(e) {
		args = nil
	}
	f.commands.Later(func() { f.editor.Do(action, args...) })
}

func (f *frame) paint(e ecs.Entity, l rowLayout, badge look.Badge, depth int32, hovered bool) {
	w, selection, list := f.doc.World(), f.doc.Selection(), imgui.WindowDrawList()
	corner, middle := kit.V(l.end, l.at.Y+kit.RowHeight()), l.at.Y+kit.RowHeight()/2
	switch {
	case e == selection.Active():
		kit.Fill(l.at, corner, kit.ColorSelection)
	case selection.Has(e):
		list.AddRectFilledV(l.at, corner, kit.ColorSelection.Alpha(0.55), kit.Px(4), 0)
	case hovered:
		kit.Fill(l.at, corner, kit.ColorRaised)
	}
	paintBranches(l, depth, f.canFold(e), f.tree.isOpen(e))

	ink := kit.ColorText
	switch {
	case f.isHidden(e) || w.Disabled.Has(e):
		ink, badge.Color = kit.ColorFaint, kit.ColorFaint
	case w.Members.Has(e) || w.Prefabs.Has(e):
		ink = kit.ColorPrefab
	}
	kit.DrawIcon(kit.V(l.icon+kit.Px(9), middle), badge.Color, badge.Icon)
	if f.rename.entity == e {
		return
	}
	end, tooltip := f.paintToggles(e, l, hovered)
	name := look.Name(w, e)
	shown, top := kit.Fit(name, end-l.name), middle-imgui.FontSize()/2
	kit.DrawText(kit.V(l.name, top), ink, shown)
	if x := l.name + kit.TextWidth(shown) + kit.Px(10); f.search != nil && w.Parent(e) != w.Root() && end-x > kit.Px(30) {
		kit.DrawText(kit.V(x, top), kit.ColorFaint, kit.Fit("in "+look.Name(w, w.Parent(e)), end-x))
	}
	if tooltip == "" && shown != name {
		tooltip = name[:min(len(name), 1000)]
	}
	kit.Tooltip(tooltip)
}

// paintBranches draws the lines down from a row's ancestors, and its arrow if it can be unfolded.
func paintBranches(l rowLayout, depth int32, branch, open bool) {
	for level := range depth {
		x := l.at.X + float32(level)*l.step + kit.Px(9)
		imgui.WindowDrawList().AddRectFilled(kit.V(x, l.at.Y), kit.V(x+1, l.at.Y+kit.RowHeight()), kit.ColorBorder.U32())
	}
	if arrow := kit.IconRight; branch {
		if open {
			arrow = kit.IconDown
		}
		kit.DrawIcon(kit.V(l.arrow+kit.Px(10), l.at.Y+kit.RowHeight()/2), kit.ColorDim, arrow)
	}
}

// paintToggles draws the eye and the padlock. It returns where the name must end, and what to say of the one under the pointer.
func (f *frame) paintToggles(e ecs.Entity, l rowLayout, hovered bool) (end float32, tooltip string) {
	end = l.end - kit.Px(4)
	toggle := func(which part, x float32, on bool, onIcon, offIcon kit.Icon, help string) {
		color, icon := kit.ColorFaint, offIcon
		if on {
			color, icon = kit.ColorDim, onIcon
		}
		if hovered && f.partAt(l, e, imgui.MousePos().X) == which {
			color, tooltip = kit.ColorText, help
		}
		if on || hovered {
			kit.DrawIcon(kit.V(x+kit.Px(toggleWidth)/2, l.at.Y+kit.RowHeight()/2), color, icon)
			end = min(end, x)
		}
	}
	toggle(onEye, l.eye, f.flags(e).Hidden, kit.IconEyeClosed, kit.IconEye, "Hide or show in the viewport")
	toggle(onLock, l.lock, f.flags(e).Locked, kit.IconLock, kit.IconUnlock, "Lock against clicks in the viewport")
	return end, tooltip
}

// rename is a name being edited in its row.
type rename struct {
	entity         ecs.Entity
	starting, seen bool
}

func (f *frame) drawRename(width float32) {
	r, w := &f.rename, f.doc.World()
	r.seen = true
	if r.starting {
		imgui.SetKeyboardFocusHere()
	}
	imgui.SetNextItemWidth(width)
	name, changed := kit.TextField("name", "", w.Name(r.entity))
	imgui.WindowDrawList().AddRectV(imgui.ItemRectMin(), imgui.ItemRectMax(), kit.ColorAccent.U32(), kit.Px(4), 0, 1)
	switch e := r.entity; {
	case imgui.IsItemActive():
		r.starting = false
	case r.starting:
		f.host.Redraw()
	default:
		if *r = (rename{}); changed {
			step := core.StepName("Rename", w, []ecs.Entity{e})
			f.editor.Log.Error(f.doc.Edit(step, func(tx *core.Tx) error { return tx.Rename(e, name) }))
		}
	}
}

// endIfUnseen gives up when the row has been scrolled away or is gone.
func (r *rename) endIfUnseen() {
	if !r.seen && !r.starting {
		*r = rename{}
	}
	r.starting, r.seen = r.starting && r.seen, false
}
