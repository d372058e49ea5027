package inspector

import (
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/editor/internal/core"
	"github.com/diorama-editor/diorama/editor/internal/inspectops"
	"github.com/diorama-editor/diorama/editor/internal/ui/kit"
	"github.com/diorama-editor/diorama/engine"
)

// materials is the state of editing material files.
type materials struct {
	fields []*engine.Field

	// read holds the files that were shown since the library last changed.
	read    map[assets.Ref]readMaterial
	library *assets.Library
	version uint64

	// lone is a file shown by itself, until the selection of that document changes.
	lone          string
	loneDocument  *core.Document
	loneSelection uint64
}

type readMaterial struct {
	*inspectops.Material
	err error
}

func (m *materials) get(d *core.Document, ref assets.Ref) (*inspectops.Material, error) {
	if library := d.Library(); m.library != library || m.version != library.Version() {
		m.read, m.library, m.version = map[assets.Ref]readMaterial{}, library, library.Version()
	}
	file, known := m.read[ref]
	if !known {
		file.Material, file.err = inspectops.ReadMaterial(d, ref)
		m.read[ref] = file
	}
	return file.Material, file.err
}

func (p *Panel) showMaterial(file string) {
	if d := p.editor.Active(); d != nil {
		p.doc, p.materials.lone, p.materials.loneDocument, p.materials.loneSelection = d, file, d, d.Selection().Version()
		p.host.Show(Title)
	}
}

// drawLoneMaterial reports whether a material file takes the place of the selection.
func (p *Panel) drawLoneMaterial() bool {
	m := &p.materials
	if m.loneDocument != p.doc || m.loneSelection != p.doc.Selection().Version() {
		m.loneDocument = nil
		return false
	}
	if kit.IconButton(kit.IconLeft, "Back to the selection") {
		m.loneDocument = nil
	}
	imgui.SameLine()
	imgui.AlignTextToFramePadding()
	kit.Colored(kit.ColorError, kit.IconMaterial.String())
	imgui.SameLine()
	kit.Styled(kit.Bold, kit.ColorText, kit.Fit(path.Base(m.lone), imgui.ContentRegionAvail().X-kit.Px(8)))
	imgui.Separator()
	if imgui.BeginChildStr("material") {
		imgui.PushStyleVarY(imgui.StyleVarItemSpacing, kit.Px(4))
		p.drawMaterialFile(assets.Ref{Path: m.lone})
		imgui.PopStyleVar()
	}
	imgui.EndChild()
	return true
}

// drawMaterialFile edits a material file's fields. The scene shows each change at once.
func (p *Panel) drawMaterialFile(ref assets.Ref) {
	file, err := p.materials.get(p.doc, ref)
	if err != nil {
		kit.Banner(kit.IconError, kit.ColorError, err.Error())
		return
	}
	note := "Shared by all that use this file."
	if slices.Contains(p.doc.PendingFiles(), file.Path) {
		note = "Changed. The file is written when the scene is saved."
	}
	imgui.SetCursorPosX(imgui.CursorPosX() + kit.Px(6))
	kit.Styled(kit.Small, kit.ColorFaint, kit.Fit(note, imgui.ContentRegionAvail().X))
	if p.materials.fields == nil {
		p.materials.fields = inspectops.MaterialFields()
	}
	imgui.PushIDStr(kit.Label(file.Path))
	defer imgui.PopID()
	imgui.BeginDisabledV(p.doc.Playing())
	defer imgui.EndDisabled()
	// The fields are in the order of the file's keys.
	for i, key := range file.Fields() {
		f := p.materials.fields[i]
		if key.Section != "" {
			imgui.SeparatorText(key.Section)
		}
		if p.materials.applies(file, f.Name, key.Needs) {
			c := p.drawRow(fieldRow{field: f, label: materialLabel(f.Name, key.Needs), value: file.Get(f)})
			p.perform(c, func() binding { return bindMaterial(*file, f) })
		}
	}
}

// materialLabel indents a field under the one that it needs, in place of the word that they share.
func materialLabel(key, needs string) string {
	indent := ""
	if word, _, _ := strings.Cut(needs, "_"); word != "" {
		key, indent = strings.TrimPrefix(key, word+"_"), "   "
	}
	return indent + strings.Replace(kit.Title(key), "Ior", "IOR", 1)
}

// applies leaves out the fields that have no effect, given the others.
func (all *materials) applies(m *inspectops.Material, name, needs string) bool {
	if i := slices.IndexFunc(all.fields, func(f *engine.Field) bool { return f.Name == needs }); i >= 0 {
		return !m.Get(all.fields[i]).Equal(all.fields[i].Default)
	}
	switch name {
	case "metallic", "roughness", "metal_rough_map", "ior", "transmission":
		return !m.Water
	case "alpha_cutoff":
		return m.Alpha == "mask" || m.Alpha == "auto" && m.Texture.Path != ""
	case "tiling", "offset", "rotation", "filter", "wrap", "uv_set", "world_tiling", "scroll":
		return len(m.Refs()) > 0
	}
	return true
}

// bindMaterial edits a copy, so that every frame of a drag starts from the file's original text.
func bindMaterial(file inspectops.Material, f *engine.Field) binding {
	start := file.Get(f)
	return binding{
		step: "Set " + f.Name + " of " + path.Base(file.Path), owners: 1,
		read: func(int) engine.Value { return start },
		write: func(tx *core.Tx, _ int, v engine.Value) error {
			if v.Equal(start) {
				tx.Rewind()
				return nil
			}
			if err := file.Set(f, v); err != nil {
				return err
			}
			return file.Write(tx)
		},
	}
}

// drawMaterialExtras follows a material component's fields: its file's fields, or the offer to make a file.
func (p *Panel) drawMaterialExtras(c shared) {
	asset := c.schema.Field("asset")
	if c.mixed[asset.Index()] != 0 {
		return
	}
	label := "Save as Asset…"
	if ref := p.world.Get(p.active(), asset).Asset(); !ref.IsZero() {
		p.drawMaterialFile(ref)
		label = "Save a Copy…"
	}
	kit.Property("", "")
	imgui.BeginDisabledV(p.doc.Playing())
	if imgui.ButtonV(kit.IconSave.Label(label), kit.V(imgui.CalcItemWidth(), 0)) {
		p.askToSaveMaterial(p.world.Name(p.active()))
	}
	imgui.EndDisabled()
	kit.Tooltip("Makes a material file that other entities and scenes can share, and has the selection use it.")
}

// askToSaveMaterial runs save-material on a file of the user's choice. slot is empty or one name.
func (p *Panel) askToSaveMaterial(name string, slot ...string) {
	d := p.doc
	if d.Path() == "" {
		p.editor.Log.Warn("A material file needs a project to go into. Save the scene first.")
		return
	}
	name = strings.Map(func(r rune) rune {
		if strings.ContainsRune(`/\:*?"<>|`, r) {
			return '_'
		}
		return r
	}, kit.OneLine(name))
	p.host.ChooseFile(kit.FileRequest{
		Title: "Save Material As", Mode: kit.SaveFile, Dir: filepath.Join(d.Root(), "materials"), Name: name, Suffixes: []string{inspectops.MaterialSuffix},
		Done: func(file string) {
			if p.editor.Active() == d {
				p.editor.Do("save-material", append([]string{file}, slot...)...)
			}
		},
	})
}

// drawSlots shows a row for each of the model's own materials. It reports false when the plain list suits better.
func (p *Panel) drawSlots(c shared, f *engine.Field) bool {
	w, e := p.world, p.active()
	if c.mixed[c.schema.Field("asset").Index()] != 0 {
		return false
	}
	replaced, model := w.Models.Get(e).Materials, w.Geometry(e, p.doc.Library())
	if model == nil || w.Models.Get(e).Asset.IsZero() {
		return len(replaced) == 0
	}
	var slots []string
	for _, material := range model.Materials {
		slots = append(slots, material.Name)
	}
	own := len(slots)
	for _, slot := range replaced {
		if !slices.Contains(slots, slot.Slot) {
			slots = append(slots, slot.Slot)
		}
	}
	if len(slots) == 0 {
		return true
	}
	kit.Property("Materials", f.Doc)
	p.mark(c.schema.Name, f.Name)
	imgui.OpenPopupOnItemClickV("slots", imgui.PopupFlagsMouseButtonRight)
	imgui.AlignTextToFramePadding()
	kit.Colored(kit.ColorFaint, kit.Count(own, "slot", "slots"))
	kit.Menu("slots", func() {
		if kit.MenuItem(kit.IconReset, "Use the Model's Own", true) {
			p.do("reset", f.Path())
		}
		p.markerMenus(c.schema.Name, f.Name)
	})
	imgui.IndentV(kit.Px(10))
	kit.Rows(len(slots), imgui.FrameHeightWithSpacing(), func(i int) {
		imgui.PushIDInt(int32(i))
		p.drawSlot(f, slots[i], i >= own, c.mixed[f.Index()])
		imgui.PopID()
	})
	imgui.UnindentV(kit.Px(10))
	return true
}

func (p *Panel) drawSlot(list *engine.Field, slot string, orphan bool, m mixed) {
	var ref assets.Ref
	for _, replaced := range p.world.Models.Get(p.active()).Materials {
		if replaced.Slot == slot {
			ref = replaced.Asset
		}
	}
	if orphan {
		kit.PropertyIn(kit.ColorWarning, slot, "The model no longer has a material of this name. The choice is kept in case it comes back.")
	} else {
		kit.Property(slot, "Choose a material file to use in place of this one of the model's.")
	}
	imgui.SetNextItemWidth(max(imgui.ContentRegionAvail().X-imgui.FrameHeight()-kit.Px(2), 1))
	c := p.drawAsset(list.Elem.Field("asset"), engine.AssetValue(ref), m, "Model's own")
	if chosen := c.apply; chosen != nil {
		c.apply = func(start engine.Value) engine.Value {
			return inspectops.WithSlot(start, slot, chosen(engine.Value{}).Asset())
		}
	}
	imgui.SameLineV(0, kit.Px(2))
	switch {
	case ref.IsZero():
		if kit.IconButton(kit.IconSave, "Save this material as an asset, to edit it") {
			p.askToSaveMaterial(slot, slot)
		}
	case kit.IconButton(kit.IconEdit, "Edit this material"):
		if file, err := p.materials.get(p.doc, ref); err == nil {
			p.showMaterial(file.Path)
		} else {
			p.editor.Log.Error(err)
		}
	}
	p.perform(c, func() binding { return bindField(p.world, p.owners, list) })
}
