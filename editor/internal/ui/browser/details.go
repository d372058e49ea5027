package browser

import (
	"cmp"
	"fmt"
	"path"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/diorama-editor/diorama/editor/internal/assetops"
	"github.com/diorama-editor/diorama/editor/internal/ui/kit"
	"github.com/diorama-editor/diorama/internal/asset/catalog"
	"github.com/diorama-editor/diorama/internal/asset/vfs"
)

// usesOf is the outcome of a search for the uses of one asset.
type usesOf struct {
	asset string
	uses  []assetops.Use
	found bool
	shown bool // it has been scrolled to
}

func (p *Panel) findUses(name string) {
	at := p.place
	at.uses = usesOf{asset: name}
	p.ops.FindUses(p.doc, name, func(uses []assetops.Use) {
		if at.uses.asset == name {
			at.uses = usesOf{asset: name, uses: assetops.FromOutside(uses, name), found: true}
		}
	})
}

func byteCount(size int64) string {
	switch {
	case size >= 1e6:
		return fmt.Sprintf("%.1f MB", float64(size)/1e6)
	case size >= 1e3:
		return fmt.Sprintf("%d kB", size/1e3)
	}
	return fmt.Sprintf("%d B", size)
}

func (p *Panel) drawDetails() {
	index, name := p.listing.key.index, p.active()
	if name == "" || index == nil {
		kit.Dim(kit.Count(len(p.listing.items), "item", "items"))
		kit.Wrapped(kit.ColorFaint, "Drag an asset into the viewport, onto an entity or onto a field. Right-click it for more.")
		return
	}
	e, inProject := index.Find(name)
	if !inProject {
		e = catalog.Entry{Path: name, Type: catalog.TypeOf(name), Stamp: assetops.Files(p.doc).StampOf(name)}
	}
	imgui.PushIDStr(name)
	defer imgui.PopID()
	kit.Styled(kit.Bold, kit.ColorText, kit.Fit(path.Base(name), imgui.ContentRegionAvail().X))
	kit.Tooltip(name)
	summary := kit.Title(e.Type.String()) + ", " + byteCount(e.Stamp.Size)
	if e.Type == catalog.Folder {
		summary = "Folder, " + kit.Count(len(index.Below(name)), "item", "items")
	}
	if len(p.selected) > 1 {
		summary += fmt.Sprintf(" (1 of %d selected)", len(p.selected))
	}
	kit.Dim(summary)
	if vfs.IsAbs(name) {
		kit.Wrapped(kit.ColorFaint, "Outside any project. Saving the scene copies it in.")
	}
	if e.Type == catalog.Unknown {
		kit.Wrapped(kit.ColorDim, catalog.WhyUnread(name))
	}
	if hasPreview(e) {
		p.drawAsset(e, index.Meta(name).Settings)
	}
	p.drawUses(name)
}

func (p *Panel) drawAsset(e catalog.Entry, settings catalog.Settings) {
	shown := p.previews.get(p.doc, e.Path)
	if shown.Error != "" {
		kit.Banner(kit.IconError, kit.ColorError, shown.Error)
	}
	for _, warning := range shown.Warnings {
		kit.Banner(kit.IconWarning, kit.ColorWarning, warning)
	}
	if !shown.made {
		kit.Dim("Importing…")
	}
	for _, fact := range shown.Facts {
		left := imgui.CursorPosX()
		kit.Dim(fact.Name)
		imgui.SameLineV(left+kit.Px(76), 0)
		kit.Text(fact.Value)
	}
	if p.editable(e.Path) {
		p.drawSettings(e, settings)
	}
	if len(shown.Needs) > 0 && kit.Header(kit.IconLink, kit.ColorDim, "Needs") {
		for _, need := range shown.Needs {
			if p.fileRow(need, path.Base(need), "") && !vfs.IsAbs(need) {
				p.Reveal(need)
			}
		}
	}
}

func (p *Panel) fileRow(name, text, details string) bool {
	imgui.PushIDStr(name + text + details)
	defer imgui.PopID()
	icon, color := kit.FileIcon(name)
	clicked := kit.ListRow(icon, color, text, details, false)
	kit.Tooltip(name)
	return clicked
}

func (p *Panel) drawSettings(e catalog.Entry, settings catalog.Settings) {
	choose := func(label, tooltip, key, value string, options []string) {
		kit.Property(label, tooltip)
		if at := max(0, slices.Index(options, value)); kit.Combo(key, &at, options) {
			p.editor.Do("import-setting", e.Path, key, options[at])
		}
	}
	switch e.Type {
	case catalog.Model:
		kit.Property("Scale", "Multiplies the model's size on import: 0.01 for one in centimetres.")
		saved := cmp.Or(settings.Scale, 1)
		// Each change imports the model again, so a drag applies only at its end.
		switch edit := kit.NumberField("scale", cmp.Or(p.scale, saved), kit.NumberStyle{}); edit.Phase {
		case kit.Dragging:
			p.scale = max(edit.Apply(saved), 0.001)
		case kit.Committed:
			p.editor.Do("import-setting", e.Path, "scale", kit.FormatNumber(cmp.Or(p.scale, edit.Apply(saved))))
			p.scale = 0
		case kit.Cancelled:
			p.scale = 0
		default:
			p.editor.Log.Error(edit.Err)
		}
		choose("Up axis", "The axis of the model that should point up: z for most STL and PLY files.", "up_axis", settings.UpAxis, catalog.UpAxes())
		choose("Collider", "Makes the model solid in play wherever its entity has no collider of its own. Mesh follows the triangles; box is quicker.", "collider", settings.Collider, catalog.Colliders())
	case catalog.Image:
		choose("Colours", "Auto is sRGB for colour maps and linear for the others.", "color_space", settings.ColorSpace, catalog.ColorSpaces())
	}
}

func (p *Panel) drawUses(name string) {
	imgui.Spacing()
	if imgui.Button(kit.IconSearch.Label("Find Uses")) {
		p.findUses(name)
	}
	u := &p.uses
	if u.asset != name {
		return
	}
	if !u.shown {
		imgui.SetScrollHereYV(0)
		u.shown = u.found
	}
	switch {
	case !u.found:
		kit.Dim("Searching…")
	case len(u.uses) == 0:
		kit.Dim("Nothing in the project uses it.")
	}
	for _, use := range u.uses {
		title, details := path.Base(cmp.Or(use.File, p.doc.Title())), use.Entity
		if use.Count > 1 {
			details += fmt.Sprintf(" +%d", use.Count-1)
		}
		imgui.PushIDStr(use.Asset)
		clicked := p.fileRow(use.File, title, details)
		if imgui.PopID(); clicked && use.File == p.doc.ProjectPath() {
			p.selectUses(use.Asset)
		} else if clicked {
			p.Reveal(use.File)
		}
	}
}
