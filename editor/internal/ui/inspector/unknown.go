package inspector

import (
	"slices"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/diorama-editor/diorama/editor/internal/core"
	"github.com/diorama-editor/diorama/editor/internal/ui/kit"
	"github.com/diorama-editor/diorama/editor/internal/ui/look"
	"github.com/diorama-editor/diorama/engine"
)

const unknownHelp = "This build has no schema for it, so it is kept and saved as it is. Declare it in diorama.yaml to edit it."

func (p *Panel) unknownEntries() []engine.UnknownEntry {
	if unknown := p.world.Unknowns.Get(p.active()); unknown != nil {
		return unknown.Entries
	}
	return nil
}

// drawUnknownFields lists what the file says of a known component, or with "" of the entity itself, beyond its schema.
func (p *Panel) drawUnknownFields(component string) {
	for i, entry := range p.unknownEntries() {
		if entry.Component != component || entry.Field == "" {
			continue
		}
		imgui.PushIDInt(int32(i))
		kit.PropertyIn(kit.ColorWarning, entry.Field, unknownHelp)
		imgui.OpenPopupOnItemClickV("unknown", imgui.PopupFlagsMouseButtonRight)
		imgui.AlignTextToFramePadding()
		drawYAML(entry.Value)
		kit.Menu("unknown", func() { p.drawUnknownMenu(i, entry) })
		imgui.PopID()
	}
}

func (p *Panel) drawUnknownComponents() {
	badge := look.Badge{Icon: kit.IconHelp, Color: kit.ColorWarning}
	for i, entry := range p.unknownEntries() {
		if entry.Field != "" {
			continue
		}
		imgui.PushIDStr("unknown " + kit.Label(entry.Component))
		if header(badge, entry.Component, unknownHelp, func() {}, func() { p.drawUnknownMenu(i, entry) }) {
			imgui.IndentV(kit.Px(6))
			drawYAML(entry.Value)
			kit.Styled(kit.Small, kit.ColorFaint, "Unknown here, and kept as it is.")
			imgui.UnindentV(kit.Px(6))
		}
		imgui.PopID()
	}
	if slices.ContainsFunc(p.unknownEntries(), func(entry engine.UnknownEntry) bool { return entry.Component == "" }) &&
		kit.Header(badge.Icon, badge.Color, "Other Keys") {
		p.drawUnknownFields("")
	}
}

func drawYAML(value engine.RawYAML) {
	const longest = 2000
	text := strings.TrimSpace(string(value))
	if len(text) > longest {
		text = strings.ToValidUTF8(text[:longest], "") + "…"
	}
	kit.PushFont(kit.Mono)
	kit.Wrapped(kit.ColorDim, text)
	imgui.PopFont()
}

func (p *Panel) drawUnknownMenu(index int, entry engine.UnknownEntry) {
	if kit.MenuItem(kit.IconCopy, "Copy as YAML", true) {
		p.editor.Clipboard.SetText(string(entry.Value))
	}
	if !kit.MenuItem(kit.IconTrash, "Remove", true) {
		return
	}
	d, e, entries := p.doc, p.active(), engine.SchemaOf[engine.Unknown](p.world.Registry).Fields[0]
	kept := slices.Delete(slices.Clone(p.world.Get(e, entries).List), index, index+1)
	p.afterwards = func() {
		p.editor.Log.Error(d.Edit("Remove "+strings.Trim(entry.Component+"."+entry.Field, "."), func(tx *core.Tx) error {
			return tx.Set(e, entries, engine.ListValue(kept...))
		}))
	}
}
