package inspector

import (
	"fmt"
	"math"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/diorama-editor/diorama/editor/internal/ui/kit"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/internal/scene/scenefile"
)

// drawValue draws the widget that fits a field, in the rest of the line.
func (p *Panel) drawValue(f *engine.Field, v engine.Value, m mixed) change {
	switch f.Kind {
	case engine.KindBool:
		return drawBool(v, m)
	case engine.KindInt, engine.KindFloat:
		if isLayerSet(f) {
			return p.drawLayers(f, v, m)
		}
		return drawNumbers(f, v, m, 1)
	case engine.KindVec2:
		return drawNumbers(f, v, m, 2)
	case engine.KindVec3:
		return drawNumbers(f, v, m, 3)
	case engine.KindColor:
		return p.color.draw(v, m)
	case engine.KindEnum:
		return drawEnum(f, v, m)
	case engine.KindString:
		return p.drawString(f, v, m)
	case engine.KindAsset:
		return p.drawAsset(f, v, m, "None")
	case engine.KindEntity:
		return p.drawEntity(v, m)
	case engine.KindList, engine.KindStruct:
		return p.drawComposite(f, v, m)
	}
	text, ok := drawText(v.Text, m)
	if !ok {
		return change{}
	}
	parsed, err := scenefile.ParseValue(f, text)
	if err != nil {
		return change{err: fmt.Errorf("%s: %w", f.Name, err)}
	}
	return setTo(parsed)
}

func drawBool(v engine.Value, m mixed) change {
	on := v.Bool() && m == 0
	imgui.PushItemFlag(imgui.ItemFlags(imgui.ItemFlagsMixedValue), m != 0)
	imgui.PushStyleVarVec2(imgui.StyleVarFramePadding, kit.V(kit.Px(2), kit.Px(2)))
	imgui.SetCursorPosY(imgui.CursorPosY() + kit.Px(2))
	clicked := imgui.Checkbox("##on", &on)
	imgui.PopStyleVar()
	imgui.PopItemFlag()
	if !clicked {
		return change{}
	}
	return setTo(engine.BoolValue(on))
}

func numberStyle(f *engine.Field) kit.NumberStyle {
	style := kit.NumberStyle{Min: f.Min, Max: f.Max, Integer: f.Kind == engine.KindInt, Unit: f.Unit}
	switch f.Unit {
	case "deg":
		style.Unit, style.Step = "°", 0.5
	case "m":
		if f.Kind == engine.KindVec3 {
			style.Step = 0.02
		}
	case "1/m":
		style.Step = 0.0005
	}
	return style
}

func drawNumbers(f *engine.Field, v engine.Value, m mixed, count int) (c change) {
	gap := kit.Px(3)
	total := imgui.CalcItemWidth()
	width := float32(int((total - gap*float32(count-1)) / float32(count)))
	for i := range count {
		style := numberStyle(f)
		style.Mixed = m&(1<<i) != 0
		if count > 1 {
			style.Stripe = []kit.Color{kit.ColorX, kit.ColorY, kit.ColorZ}[i]
		}
		if i > 0 {
			imgui.SameLineV(0, gap)
		}
		if i == count-1 {
			width = total - float32(i)*(width+gap)
		}
		imgui.SetNextItemWidth(max(width, 1))
		edit := kit.NumberField("xyz"[i:i+1], v.Num[i], style)
		if edit.Err != nil {
			c.err = fmt.Errorf("%s: %w", f.Name, edit.Err)
		} else if edit.Phase != kit.Untouched {
			c = change{phase: edit.Phase, apply: func(start engine.Value) engine.Value {
				start.Num[i] = edit.Apply(start.Num[i])
				return start
			}}
		}
	}
	return c
}

func describeRange(f *engine.Field) string {
	low, high := kit.FormatNumber(f.Min), kit.FormatNumber(f.Max)
	switch hasLow, hasHigh := !math.IsInf(f.Min, 0), !math.IsInf(f.Max, 0); {
	case hasLow && hasHigh:
		return low + " to " + high
	case hasLow:
		return low + " or more"
	case hasHigh:
		return high + " or less"
	}
	return ""
}

func drawEnum(f *engine.Field, v engine.Value, m mixed) change {
	index := slices.Index(f.Options, v.Text)
	if m != 0 {
		index = -1
	}
	if !kit.Combo("option", &index, f.Options) {
		return change{}
	}
	return setTo(engine.EnumValue(f.Options[index]))
}

func drawText(text string, m mixed) (string, bool) {
	if m != 0 {
		return kit.TextField("text", kit.Mixed, "")
	}
	return kit.TextField("text", "", text)
}

// within turns a change of one item or member into a change of the whole.
func (c change) within(index int) change {
	if inner := c.apply; inner != nil {
		c.apply = func(whole engine.Value) engine.Value {
			if index < len(whole.List) {
				whole.List = slices.Clone(whole.List)
				whole.List[index] = inner(whole.List[index])
			}
			return whole
		}
	}
	return c
}

// listPage is how many items of a list are shown at a time.
const listPage = 25

func (p *Panel) drawComposite(f *engine.Field, v engine.Value, m mixed) (c change) {
	if m != 0 {
		if imgui.ButtonV(kit.Mixed+"  Use the Active One's", kit.V(imgui.CalcItemWidth(), 0)) {
			return setTo(v)
		}
		kit.Tooltip("The selected entities differ here. This gives them all the active entity's value, which can then be edited.")
		return c
	}
	if f.Kind == engine.KindList {
		return p.drawList(f, v)
	}
	imgui.Dummy(kit.V(0, 0))
	return p.drawMembers(f, v)
}

func (p *Panel) drawMembers(f *engine.Field, v engine.Value) (c change) {
	imgui.IndentV(kit.Px(10))
	defer imgui.UnindentV(kit.Px(10))
	for i, member := range f.Fields {
		c = c.or(p.drawRow(fieldRow{field: member, label: kit.Title(member.Name), value: v.List[i]}).within(i))
	}
	return c
}

func (p *Panel) drawList(f *engine.Field, v engine.Value) (c change) {
	right := imgui.CursorPosX() + imgui.CalcItemWidth() - imgui.FrameHeight()
	imgui.AlignTextToFramePadding()
	kit.Colored(kit.ColorFaint, kit.Count(len(v.List), "item", "items"))
	pageID := imgui.IDStr("page")
	page, pages := int(imgui.StateStorage().Int(pageID)), (len(v.List)+listPage-1)/listPage
	if pages > 1 {
		imgui.SameLine()
		if kit.IconButton(kit.IconLeft, "Earlier items") {
			page--
		}
		imgui.SameLineV(0, 0)
		if kit.IconButton(kit.IconRight, "Later items") {
			page++
		}
	}
	page = max(min(page, pages-1), 0)
	first := page * listPage
	imgui.SameLine()
	imgui.SetCursorPosX(max(right, imgui.CursorPosX()))
	if kit.IconButton(kit.IconPlus, "Add an item") {
		c, page = setTo(engine.ListValue(append(slices.Clone(v.List), f.Elem.Default)...)), len(v.List)/listPage
	}
	imgui.StateStorage().SetInt(pageID, int32(page))
	imgui.IndentV(kit.Px(10))
	defer imgui.UnindentV(kit.Px(10))
	for i := first; i < min(first+listPage, len(v.List)); i++ {
		imgui.PushIDInt(int32(i))
		c = c.or(p.drawItem(f.Elem, v.List, i))
		imgui.PopID()
	}
	return c
}

func (p *Panel) drawItem(elem *engine.Field, items []engine.Value, i int) (c change) {
	swapped := func(j int) change {
		moved := slices.Clone(items)
		moved[i], moved[j] = moved[j], moved[i]
		return setTo(engine.ListValue(moved...))
	}
	kit.Property(fmt.Sprint("Item ", i+1), "Right-click to move or duplicate it.")
	imgui.OpenPopupOnItemClickV("item", imgui.PopupFlagsMouseButtonRight)
	start, room := imgui.CursorPosX(), max(imgui.ContentRegionAvail().X-imgui.FrameHeight()-kit.Px(2), 1)
	imgui.SetCursorPosX(start + room + kit.Px(2))
	if kit.IconButton(kit.IconMinus, "Remove this item") {
		c = setTo(engine.ListValue(slices.Delete(slices.Clone(items), i, i+1)...))
	}
	imgui.SameLine()
	imgui.SetCursorPosX(start)
	imgui.SetNextItemWidth(room)
	c = c.or(p.drawValue(elem, items[i], 0).within(i))
	kit.Menu("item", func() {
		if kit.MenuItem(kit.IconUp, "Move Up", i > 0) {
			c = swapped(i - 1)
		}
		if kit.MenuItem(kit.IconDown, "Move Down", i < len(items)-1) {
			c = swapped(i + 1)
		}
		if kit.MenuItem(kit.IconCopy, "Duplicate", true) {
			c = setTo(engine.ListValue(slices.Insert(slices.Clone(items), i, items[i])...))
		}
	})
	return c
}
