package viewport

import (
	"slices"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/diorama-editor/diorama/editor/internal/core"
	"github.com/diorama-editor/diorama/editor/internal/tools"
	"github.com/diorama-editor/diorama/editor/internal/ui/keys"
	"github.com/diorama-editor/diorama/editor/internal/ui/kit"
	"github.com/diorama-editor/diorama/engine"
)

// drawControls draws the buttons that float over the picture.
func (p *Panel) drawControls(v *tools.Viewport, c canvas) {
	doc, origin, size := v.Doc, c.origin, c.size
	imgui.PushStyleVarVec2(imgui.StyleVarItemSpacing, kit.V(kit.Px(6), kit.Px(6)))
	defer imgui.PopStyleVar()
	imgui.SetCursorScreenPos(origin.Add(kit.V(kit.Px(8), kit.Px(8))))
	imgui.BeginGroup()
	name := v.Name()
	if e := v.Through(); e != 0 {
		name = kit.Fit(doc.World().Name(e), kit.Px(160))
	}
	floatingMenu("view", kit.IconCamera.Label(name), "Direction, projection, cameras and bookmarks", func() { p.drawViewMenu(v) })
	if v.Main() {
		imgui.SameLine()
		floatingMenu("shading", kit.IconSphere.Label(tools.ModeTitle(p.tools.Settings.Mode)), "Shading, quality and what shows", p.drawShadingMenu)
		imgui.SameLine()
		spacing := kit.FormatNumber(engine.Setting[engine.Grid](doc.World()).Spacing) + " m"
		floatingMenu("grid", kit.IconGrid.Label(spacing), "The scene's grid", func() { p.drawGridForm(doc) })
	}
	p.drawStates(doc, v)
	imgui.EndGroup()
	p.drawNavigation(v, origin, size)
}

// drawStates names each state that changes what shows or what a click does, as a button that leaves it.
func (p *Panel) drawStates(doc *core.Document, v *tools.Viewport) {
	state := func(id string, icon kit.Icon, text, tooltip string) bool {
		imgui.SameLine()
		return floatingButton(id, icon.Label(text)+"  "+kit.IconClose.String(), tooltip, kit.ColorPrimary)
	}
	if v.Through() != 0 && state("through", kit.IconEye, "Looking through", "Back to the editor's camera") {
		p.editor.Do("look-through", "--none")
	}
	if !v.Main() {
		return
	}
	if turn := p.tools.Settings.ArrayTurn; turn != 0 && state("turn", kit.IconRotate, "Rows turn "+kit.FormatNumber(turn)+"°", "Array and Extend turn each copy. Make them straight again") {
		p.editor.Do("option", "array-turn", "0")
	}
	if n := v.Isolated(); n > 0 && state("isolated", kit.IconEye, kit.Thousands(n)+" isolated", "Show everything again") {
		p.editor.Do("isolate")
	}
	if n := v.Hidden(); n > 0 && state("hidden", kit.IconEyeClosed, kit.Thousands(n)+" hidden", "Show all") {
		p.editor.Do("show", "--all")
	}
	if e := v.Entered(); e != 0 && state("entered", kit.IconPrefab, "Inside "+kit.Fit(doc.World().Name(e), kit.Px(120)), "Clicks select this prefab's members. Leave it") {
		p.editor.Do("enter", "--none")
	}
}

func floatingButton(id, label, tooltip string, fill kit.Color) bool {
	at, size := imgui.CursorScreenPos(), kit.V(kit.TextWidth(label)+kit.Px(18), imgui.FrameHeight())
	clicked := imgui.InvisibleButton(id, size)
	if imgui.IsItemHovered() && fill == kit.ColorBackdrop {
		fill = kit.ColorControl
	}
	imgui.WindowDrawList().AddRectFilledV(at, at.Add(size), fill.Alpha(0.82), kit.Px(5), 0)
	kit.DrawText(whole(at.Add(kit.V(kit.Px(9), (size.Y-imgui.FontSize())/2))), kit.ColorText, label)
	kit.Tooltip(tooltip)
	return clicked
}

func floatingMenu(id, label, tooltip string, content func()) {
	popupBelow(id, floatingButton(id, label, tooltip, kit.ColorBackdrop), content)
}

// popupBelow shows content under the last item, from when that is clicked.
func popupBelow(id string, clicked bool, content func()) {
	if clicked {
		imgui.OpenPopupStr(id)
	}
	imgui.SetNextWindowPos(kit.V(imgui.ItemRectMin().X, imgui.ItemRectMax().Y+kit.Px(4)))
	if kit.BeginPopup(id) {
		content()
		imgui.EndPopup()
	}
}

// drawNavigation puts buttons under the view cube that are dragged to pan and
// zoom, for a pointer with one button and no wheel.
func (p *Panel) drawNavigation(v *tools.Viewport, origin, size imgui.Vec2) {
	side, center := imgui.FrameHeight(), tools.CubeCenter(wide(size), float64(kit.Scale()))
	at := whole(origin.Add(kit.V(float32(center[0])-1.5*side, 2*float32(center[1])+kit.Px(2))))
	if size.Y < at.Y-origin.Y+side || size.X < 4*side {
		return
	}
	canvas{list: imgui.WindowDrawList()}.plate(at, at.Add(kit.V(3*side, side)))
	button := func(i float32, icon kit.Icon, tooltip string) (clicked, dragged bool) {
		imgui.SetCursorScreenPos(at.Add(kit.V(i*side, 0)))
		clicked = kit.IconButton(icon, tooltip)
		return clicked, imgui.IsItemActive() && !imgui.IsItemActivated() && imgui.CurrentIO().MouseDelta() != imgui.Vec2{}
	}
	moved := wide(imgui.CurrentIO().MouseDelta())
	if _, dragged := button(0, kit.IconMove, "Drag to pan. Drag the cube to orbit"); dragged {
		v.Pan(moved)
	}
	if _, dragged := button(1, kit.IconSearch, "Drag to zoom"); dragged {
		v.Zoom((moved[0] - moved[1]) / float64(kit.Px(25)))
	}
	if clicked, _ := button(2, kit.IconFrame, "Frame the selection"); clicked {
		p.editor.Do("frame")
	}
}

// menuItems lists the commands of an action whose arguments start with the given ones.
func (p *Panel) menuItems(name string, prefix ...string) {
	doc := p.editor.Active()
	for _, c := range p.editor.Commands() {
		if c.Action.Name != name || !strings.HasPrefix(core.JoinWords(c.Args)+" ", strings.Join(append(prefix, ""), " ")) {
			continue
		}
		if imgui.MenuItemBoolV(c.Title, "", c.Checked != nil && c.Checked(doc), c.Enabled(doc)) {
			p.editor.Do(name, c.Args...)
		}
	}
}

func (p *Panel) drawViewMenu(v *tools.Viewport) {
	p.menuItems("view")
	imgui.Separator()
	p.menuItems("frame")
	p.menuItems("look-through")
	p.menuItems("align-to-view")
	imgui.Separator()
	p.menuItems("option", "views")
	p.menuItems("maximize")
	p.menuItems("option", "trackpad")
	imgui.SeparatorText("Bookmarks")
	for _, name := range v.Bookmarks() {
		imgui.PushIDStr(name)
		if kit.IconButton(kit.IconTrash, "Delete this bookmark") {
			p.editor.Do("bookmark", "delete", name)
		}
		imgui.SameLine()
		imgui.AlignTextToFramePadding()
		if imgui.MenuItemBool(kit.Label(kit.Fit(name, kit.Px(200)))) {
			p.editor.Do("bookmark", "go", name)
		}
		imgui.PopID()
	}
	imgui.SetNextItemWidth(kit.Px(220))
	if imgui.InputTextWithHint("##bookmark", "Name this view, then Enter", &p.bookmark, imgui.InputTextFlagsEnterReturnsTrue, nil) && strings.TrimSpace(p.bookmark) != "" {
		p.editor.Do("bookmark", "save", strings.TrimSpace(p.bookmark))
		p.bookmark = ""
	}
}

func (p *Panel) drawShadingMenu() {
	p.menuItems("option", "mode")
	imgui.Separator()
	p.menuItems("option", "quality")
	imgui.Separator()
	p.menuItems("option", "motion")
	imgui.Separator()
	for _, name := range []string{"grid", "icons", "camera-inset", "stats"} {
		p.menuItems("option", name)
	}
}

// formWidth gives a popup's rows their width.
func formWidth() {
	imgui.Dummy(kit.V(kit.Px(270), 0))
	imgui.SetCursorPosY(imgui.CursorStartPos().Y)
}

func (p *Panel) drawGridForm(doc *core.Document) {
	formWidth()
	w := doc.World()
	for _, f := range engine.SchemaOf[engine.Grid](w.Registry).Fields {
		kit.Property(kit.Title(f.Name), f.Doc)
		value := w.Get(w.Root(), f)
		if f.Kind == engine.KindEnum {
			if index := slices.Index(f.Options, value.Text); kit.Combo(f.Name, &index, f.Options) {
				p.editor.Do("grid", f.Name, f.Options[index])
			}
			continue
		}
		style := kit.NumberStyle{Min: f.Min, Max: f.Max, Unit: f.Unit, Integer: f.Kind == engine.KindInt}
		p.editor.Log.Error(p.grid.follow(doc, f, kit.NumberField(f.Name, value.Float(), style)))
	}
	imgui.Separator()
	p.menuItems("grid", "height")
	p.menuItems("option", "grid")
}

// gridEdit makes one step of a drag of one of the grid's numbers.
type gridEdit struct {
	tx    *core.Tx
	start engine.Value
}

func (g *gridEdit) follow(doc *core.Document, f *engine.Field, edit kit.NumberEdit) error {
	if edit.Err != nil || edit.Phase == kit.Untouched {
		return edit.Err
	}
	w := doc.World()
	if g.tx == nil || g.tx.Ended() {
		g.tx, g.start = doc.Begin("Change Grid"), w.Get(w.Root(), f)
	}
	if edit.Phase == kit.Cancelled {
		g.tx.Rollback()
		return nil
	}
	value := g.start
	value.Num[0] = edit.Apply(g.start.Float())
	if err := g.tx.Set(w.Root(), f, value); err != nil {
		g.tx.Rollback()
		return err
	}
	if edit.Phase == kit.Committed {
		return g.tx.Commit()
	}
	return nil
}

// drawFooter says what the pointer does, or else what it is over.
func (p *Panel) drawFooter(c canvas, v *tools.Viewport, hint string) {
	doc := v.Doc
	switch e := v.Hovered(); {
	case hint != "":
		hint = keys.Labelled(hint)
	case e != 0:
		hint = doc.World().Name(e)
	case doc.World().Len() == 0:
		hint = "Drag a model in from Assets, or use the Create menu"
	}
	if hint == "" {
		return
	}
	kit.PushFont(kit.Small)
	defer imgui.PopFont()
	pad := kit.V(kit.Px(8), kit.Px(4))
	hint = kit.FitSentence(hint, c.size.X-4*pad.X)
	at := whole(c.origin.Add(kit.V(2*pad.X, c.size.Y-imgui.FontSize()-pad.X-pad.Y)))
	c.plate(at.Sub(pad), at.Add(kit.V(kit.TextWidth(hint), imgui.FontSize())).Add(pad))
	c.list.AddTextVec2(at, kit.ColorText.U32(), hint)
}
