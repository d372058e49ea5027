package inspector

import (
	"fmt"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/diorama-editor/diorama/editor/internal/ui/kit"
	"github.com/diorama-editor/diorama/editor/internal/ui/look"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/internal/scene/scenefile"
)

// header draws a component's bar with a menu at its end, and reports whether it is unfolded.
func header(badge look.Badge, title, help string, afterBar, menu func()) bool {
	open := kit.Header(badge.Icon, badge.Color, title)
	kit.Tooltip(help)
	afterBar()
	imgui.OpenPopupOnItemClickV("menu", imgui.PopupFlagsMouseButtonRight)
	imgui.SameLine()
	imgui.SetCursorScreenPos(kit.V(imgui.ItemRectMax().X-imgui.FrameHeight()-kit.Px(2), imgui.ItemRectMin().Y+kit.Px(1)))
	if kit.IconButton(kit.IconMore, "More") {
		imgui.OpenPopupStr("menu")
	}
	kit.Menu("menu", menu)
	imgui.Dummy(kit.V(0, 0))
	return open
}

func (p *Panel) drawComponent(c shared) {
	s := c.schema
	imgui.PushIDStr(s.Name)
	defer imgui.PopID()
	if !header(look.Component(s), kit.Title(s.Name), s.Doc, func() { p.mark(s.Name, "") }, func() { p.drawComponentMenu(s) }) {
		return
	}
	// A field that is being typed must not carry its text over to another selection.
	imgui.PushIDInt(int32(p.doc.Selection().Version()))
	defer imgui.PopID()
	for _, f := range orderFields(s) {
		switch {
		case !p.applies(c, f):
		case f.Path() == "model.materials" && p.drawSlots(c, f):
		default:
			row := fieldRow{field: f, label: kit.Title(f.Name), value: p.world.Shown(p.active(), f), mixed: c.mixed[f.Index()], component: s.Name}
			p.perform(p.drawRow(row), func() binding { return bindField(p.world, p.owners, f) })
		}
	}
	if len(p.owners) == 1 {
		p.drawUnknownFields(s.Name)
	}
	if s.Name == "material" {
		p.drawMaterialExtras(c)
	}
	if (s.Name == "model" || s.Name == "mesh") && len(p.owners) == 1 {
		p.drawProperties()
	}
	p.drawSections(s.Name)
	imgui.Dummy(kit.V(0, kit.Px(2)))
}

// orderFields puts a material's file first, since it replaces the other fields.
func orderFields(s *engine.Schema) []*engine.Field {
	if s.Name != "material" {
		return s.Fields
	}
	asset := s.Field("asset")
	return append([]*engine.Field{asset}, slices.DeleteFunc(slices.Clone(s.Fields), func(f *engine.Field) bool { return f == asset })...)
}

// applies leaves out the fields of built-in components that have no effect, given their other fields.
func (p *Panel) applies(c shared, f *engine.Field) bool {
	// may reports whether any selected entity could have a value that passes the test.
	may := func(name string, test func(engine.Value) bool) bool {
		other := c.schema.Field(name)
		return other == nil || c.mixed[other.Index()] != 0 || test(p.world.Get(p.active(), other))
	}
	is := func(texts ...string) func(engine.Value) bool {
		return func(v engine.Value) bool { return slices.Contains(texts, v.Text) }
	}
	isSet := func(v engine.Value) bool { return !v.Asset().IsZero() }
	isUnset := func(v engine.Value) bool { return !isSet(v) }
	switch f.Path() {
	case "prefab.overrides", "timeline.tracks":
		return false
	case "mesh.primitive":
		return may("asset", isUnset)
	case "mesh.part":
		return may("asset", isSet)
	case "mesh.variant", "model.variant":
		model := p.world.Geometry(p.active(), p.doc.Library())
		return model != nil && len(model.Variants) > 0 || may("variant", func(v engine.Value) bool { return v.Text != "" })
	case "material.metallic":
		return may("asset", isUnset) && may("finish", func(v engine.Value) bool { return !is("glass", "frosted_glass", "solid_glass", "water")(v) })
	case "material.roughness":
		return may("asset", isUnset) && may("finish", func(v engine.Value) bool { return !is("glass", "solid_glass", "water")(v) })
	case "light.flicker_speed":
		return may("flicker", func(v engine.Value) bool { return v.Float() > 0 })
	case "camera.fov", "camera.height", "camera.width":
		return may("orthographic", func(v engine.Value) bool { return v.Bool() == (f.Name != "fov") })
	case "block.step":
		return may("shape", is("stairs"))
	case "block.sides":
		return may("shape", is("cylinder", "arch"))
	case "block.thickness":
		return may("shape", is("arch"))
	case "block.outline":
		return may("shape", is("prism"))
	case "block.hollow", "block.faces":
		return may("cut", func(v engine.Value) bool { return !v.Bool() })
	case "spline.align", "spline.turn":
		return may("repeat", isSet)
	case "spline.spacing":
		return may("repeat", isSet) && may("align", is("upright", "tilted", "fixed"))
	case "spline.width":
		return may("profile", is("road", "wall", "tube"))
	case "spline.height":
		return may("profile", is("road", "wall"))
	case "spline.outline":
		return may("profile", is("custom"))
	case "trigger.exit_delay":
		return may("exit_action", func(v engine.Value) bool { return v.Text != "none" })
	case "trigger.prompt":
		return may("use_action", func(v engine.Value) bool { return v.Text != "none" })
	case "light.range":
		return may("type", is("point", "spot"))
	case "light.angle", "light.softness":
		return may("type", is("spot"))
	case "environment.rotation", "environment.blur":
		return may("map", isSet)
	case "environment.sky_color", "environment.horizon_color", "environment.ground_color":
		return may("map", isUnset)
	case "environment.background_color":
		return may("background", is("color"))
	}
	return c.schema.Name != "material" || f.Name == "asset" || may("asset", isUnset)
}

func (p *Panel) drawComponentMenu(s *engine.Schema) {
	if kit.MenuItem(kit.IconReset, "Reset", true) {
		p.do("reset", s.Name)
	}
	if kit.MenuItem(kit.IconCopy, "Copy Component", true) {
		p.do("copy-component", s.Name)
	}
	if kit.MenuItem(kit.IconPaste, "Paste Component", true) {
		p.do("paste-component")
	}
	if s.Name == "model" && kit.MenuItem(kit.IconTree, "Unpack into Entities", true) {
		p.do("unpack-model")
	}
	p.markerMenus(s.Name, "")
	if !s.Setting && s.Name != "transform" {
		imgui.Separator()
		if kit.MenuItem(kit.IconTrash, "Remove Component", true) {
			p.do("remove", s.Name)
		}
	}
}

// fieldRow is a labelled value.
type fieldRow struct {
	field *engine.Field
	label string
	value engine.Value
	mixed mixed
	// component is set for a field of the selection's components, which other packages may mark.
	component string
	// menu adds to the label's context menu. It may be nil.
	menu func() change
}

func (p *Panel) drawRow(r fieldRow) change {
	imgui.PushIDStr(r.field.Name)
	defer imgui.PopID()
	isDefault := r.mixed == 0 && r.value.Equal(r.field.Default)
	ink := kit.ColorText
	if isDefault {
		ink = kit.ColorDim
	}
	kit.PropertyIn(ink, r.label, "")
	if imgui.IsItemHoveredV(imgui.HoveredFlagsForTooltip) {
		kit.ShowTooltip(describe(r))
	}
	if r.component != "" {
		p.mark(r.component, r.field.Name)
	}
	imgui.OpenPopupOnItemClickV("field", imgui.PopupFlagsMouseButtonRight)
	if keyer := p.host.Keyer(); keyer != nil && r.component != "" && !p.doc.Playing() && r.field.Kind < engine.KindList {
		start, room := imgui.CursorPosX(), max(imgui.ContentRegionAvail().X-kit.Px(kit.KeyButtonWidth), 1)
		imgui.SetCursorPosX(start + room)
		keyer.KeyButton(p.owners, r.field)
		imgui.SameLine()
		imgui.SetCursorPosX(start)
		imgui.SetNextItemWidth(room)
	}
	c := p.drawValue(r.field, r.value, r.mixed)
	kit.Menu("field", func() { c = c.or(p.drawFieldMenu(r, isDefault)) })
	return c
}

func (p *Panel) drawFieldMenu(r fieldRow, isDefault bool) (c change) {
	if kit.MenuItem(kit.IconReset, "Reset to Default", !isDefault) {
		c = setTo(r.field.Default)
	}
	if kit.MenuItem(kit.IconCopy, "Copy Value", true) {
		p.editor.Clipboard.SetText(scenefile.FormatValue(r.field, r.value))
	}
	if kit.MenuItem(kit.IconPaste, "Paste Value", true) {
		if v, err := scenefile.ParseValue(r.field, p.editor.Clipboard.Text()); err != nil {
			c.err = fmt.Errorf("the clipboard holds no value for %s: %w", r.label, err)
		} else {
			c = setTo(v)
		}
	}
	if r.menu != nil {
		c = c.or(r.menu())
	}
	if r.component != "" {
		p.markerMenus(r.component, r.field.Name)
	}
	return c
}

func describe(r fieldRow) string {
	f, text := r.field, r.label
	if f.Doc != "" {
		text += ": " + f.Doc
	}
	text += "\n"
	if r.component != "" {
		text += "\nIn scripts: " + f.Path()
	}
	if bounds := describeRange(f); bounds != "" {
		text += "\nRange: " + bounds
	}
	if f.Kind != engine.KindAsset && f.Kind != engine.KindEntity && f.Kind != engine.KindList {
		text += "\nDefault: " + scenefile.FormatValue(f, f.Default)
	}
	return text + "\nRight-click to reset, copy or paste."
}
