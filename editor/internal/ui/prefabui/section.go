package prefabui

import (
	"fmt"
	"path"
	"strconv"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/diorama-editor/diorama/editor/internal/prefabs"
	"github.com/diorama-editor/diorama/editor/internal/ui/kit"
)

// visibleRows is how many changes show before the list scrolls.
const visibleRows = 8

// drawMember says which instance the active entity belongs to. It keeps one
// height, so that making an override does not move the fields under the pointer.
func (u *ui) drawMember() {
	s, d := u.summary(), u.editor.Active()
	if s == nil || s.instance == d.Selection().Active() {
		return
	}
	w := d.World()
	member, relation := w.Members.Get(d.Selection().Active()), "Part of "
	if member == nil {
		relation = "Added to "
	}
	missing := member != nil && member.Missing
	side, right := imgui.FrameHeight(), imgui.CursorPosX()+imgui.ContentRegionAvail().X
	label := kit.IconPrefab.Label(kit.Label(kit.Fit(relation+w.Name(s.instance), imgui.ContentRegionAvail().X-5*side)))
	imgui.PushStyleColorVec4(imgui.ColText, kit.ColorPrefab.Vec4())
	selectInstance := imgui.Button(label + "##instance")
	imgui.PopStyleColor()
	kit.Tooltip("Select the instance of " + s.source)

	imgui.SameLine()
	imgui.SetCursorPosX(right - 3*side)
	imgui.BeginDisabledV(len(s.own) == 0)
	count := kit.Count(len(s.own), "override", "overrides")
	apply := kit.IconButton(kit.IconCheck, "Apply "+count+" to the prefab")
	imgui.SameLineV(0, 0)
	revert := kit.IconButton(kit.IconReset, "Revert "+count)
	imgui.EndDisabled()
	imgui.SameLineV(0, 0)
	open := kit.IconButton(kit.IconEdit, "Open the prefab")
	if missing {
		kit.Banner(kit.IconWarning, kit.ColorWarning, path.Base(s.source)+" no longer has this entity. It stays to hold the children added to it.")
	}
	switch {
	case selectInstance:
		d.Selection().Set(s.instance)
	case apply:
		u.editor.Do("apply")
	case revert:
		u.editor.Do("revert")
	case open:
		u.open()
	}
}

// drawInstance lists an instance's changes under its prefab component.
func (u *ui) drawInstance() {
	s, d := u.summary(), u.editor.Active()
	if s == nil || s.source == "" {
		return
	}
	if s.problem != nil {
		kit.Banner(kit.IconError, kit.ColorError, s.problem.Error())
	}
	if s.instance != d.Selection().Active() {
		return
	}
	several := d.Selection().Len() > 1
	switch buttonRow([]string{"Open", "Unpack", "Apply All", "Revert All"}, true, true, several || len(s.all) > s.orphans, several || len(s.all) > 0) {
	case "Open":
		u.open()
	case "Unpack":
		u.editor.Do("unpack-prefab")
	case "Apply All":
		u.editor.Do("apply")
	case "Revert All":
		u.editor.Do("revert")
	}
	if several {
		return
	}
	if len(s.all) == 0 {
		kit.Styled(kit.Small, kit.ColorFaint, "No overrides. Edit a member to make one.")
		return
	}
	u.drawChanges(s.all)
	if s.orphans > 0 {
		kit.Banner(kit.IconWarning, kit.ColorWarning, kit.Count(s.orphans, "override no longer applies.", "overrides no longer apply.")+" Orphans are kept in case the source changes back.")
		if imgui.Button("Remove Orphans") {
			u.editor.Do("revert", "--orphans")
		}
	}
}

// buttonRow fills a line with buttons of one width, and returns the label of the one clicked.
func buttonRow(labels []string, enabled ...bool) (clicked string) {
	gap := kit.Px(4)
	width := max((imgui.ContentRegionAvail().X+gap)/float32(len(labels))-gap, 1)
	imgui.PushStyleVarX(imgui.StyleVarFramePadding, 0)
	defer imgui.PopStyleVar()
	for i, label := range labels {
		if i > 0 {
			imgui.SameLineV(0, gap)
		}
		imgui.BeginDisabledV(!enabled[i])
		if imgui.ButtonV(label, kit.V(width, 0)) {
			clicked = label
		}
		imgui.EndDisabled()
	}
	return clicked
}

func (u *ui) drawChanges(changes []prefabs.Change) {
	height := imgui.FrameHeight()
	if kit.BeginList("overrides", kit.V(0, float32(min(len(changes), visibleRows))*height+kit.Px(10))) {
		imgui.PushStyleVarVec2(imgui.StyleVarItemSpacing, kit.V(0, 0))
		kit.Rows(len(changes), height, func(row int) {
			imgui.PushIDInt(int32(row))
			u.drawChange(changes[row], height)
			imgui.PopID()
		})
		imgui.PopStyleVar()
	}
	kit.EndList()
}

func (u *ui) drawChange(c prefabs.Change, side float32) {
	icon, ink, details := describe(c)
	at, width := imgui.CursorScreenPos(), max(imgui.ContentRegionAvail().X-2*side, 1)
	d := u.editor.Active()
	if imgui.SelectableBoolV("##row", false, 0, kit.V(width, side)) {
		if e, ok := d.World().Find(c.Entity); ok {
			d.Selection().Set(e)
		}
	}
	kit.Tooltip(strings.TrimSpace(fmt.Sprintf("%s\n%s\n%s", c.Name, details, c.Orphan)))
	kit.DrawIcon(at.Add(kit.V(side/2, side/2)), ink, icon)
	room, name := width-side, c.Name
	name = kit.Fit(name, max(room*0.4, room-kit.TextWidth(details)-kit.Px(8)))
	text, used := at.Add(kit.V(side, (side-imgui.TextLineHeight())/2)), kit.TextWidth(name)+kit.Px(8)
	kit.DrawText(text, kit.ColorText, name)
	kit.DrawText(text.Add(kit.V(used, 0)), kit.ColorDim, kit.Fit(details, room-used))

	imgui.SameLine()
	imgui.BeginDisabledV(c.Orphan != "")
	if kit.IconButton(kit.IconCheck, "Apply to the prefab") {
		u.editor.Do("apply", strconv.Itoa(c.Number))
	}
	imgui.EndDisabled()
	imgui.SameLine()
	if kit.IconButton(kit.IconReset, "Revert") {
		u.editor.Do("revert", strconv.Itoa(c.Number))
	}
}

func describe(c prefabs.Change) (icon kit.Icon, ink kit.Color, details string) {
	icon, ink, details = kit.IconEdit, kit.ColorPrefab, c.Field+": "+c.Value
	switch c.Kind {
	case prefabs.Added:
		icon, ink, details = kit.IconPlus, kit.ColorSuccess, strings.TrimSpace(c.Field+" added")
	case prefabs.Removed:
		icon, ink, details = kit.IconMinus, kit.ColorError, strings.TrimSpace(c.Field+" removed")
	}
	if c.Orphan != "" {
		icon, ink = kit.IconWarning, kit.ColorWarning
	}
	return icon, ink, details
}
