// Package inspector is the panel that edits the selection's components, or the scene's
// settings when nothing is selected. Its widgets come from the components' schemas.
package inspector

import (
	"fmt"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/editor/internal/core"
	"github.com/diorama-editor/diorama/editor/internal/ui/kit"
	"github.com/diorama-editor/diorama/editor/internal/ui/look"
	"github.com/diorama-editor/diorama/engine"
)

// Title names the panel.
const Title = "Inspector"

// Panel is the Inspector panel.
type Panel struct {
	editor *core.Editor
	host   *kit.Host

	// What is being shown, set at the start of each frame. The active entity is the last owner.
	doc    *core.Document
	world  *engine.World
	owners []ecs.Entity

	comparison comparison
	drag       *drag
	color      colorPicker
	picker     picker
	browsed    browsed
	materials  materials
	// afterwards is an edit that must wait until the frame has stopped reading the selection's components.
	afterwards func()
}

// New returns the panel.
func New(ed *core.Editor, host *kit.Host) *Panel {
	p := &Panel{editor: ed, host: host}
	host.PickAsset, host.ListAssets = p.pickAsset, p.listAssets
	host.EditMaterial = p.showMaterial
	return p
}

// Title implements kit.Panel.
func (p *Panel) Title() string { return Title }

// Place implements kit.Panel.
func (p *Panel) Place() kit.Place { return kit.Right }

// Options implements kit.Optioned.
func (p *Panel) Options() kit.PanelOptions {
	return kit.PanelOptions{Icon: kit.IconSettings, SceneKeys: true}
}

func (p *Panel) active() ecs.Entity { return p.owners[len(p.owners)-1] }

func (p *Panel) showsScene() bool { return p.active() == p.world.Root() }

// Draw implements kit.Panel.
func (p *Panel) Draw() {
	p.doc = p.editor.Active()
	p.world, p.owners = p.doc.World(), p.doc.Selection().Entities()
	if len(p.owners) == 0 {
		p.owners = []ecs.Entity{p.world.Root()}
	}
	defer p.runAfterwards()
	if p.drawLoneMaterial() {
		return
	}
	if p.comparison.update(p.doc, p.owners) {
		p.host.Redraw()
	}
	summary := p.comparison.shown
	p.drawTitle(summary.mixedName)
	imgui.SetCursorPosX(0)
	imgui.PushStyleVarVec2(imgui.StyleVarWindowPadding, kit.V(kit.Px(8), kit.Px(2)))
	// The scene's settings keep a scroll position of their own.
	visible := imgui.BeginChildStrV(fmt.Sprint("components", p.showsScene()), kit.V(imgui.WindowWidth(), 0), imgui.ChildFlagsAlwaysUseWindowPadding, 0)
	imgui.PopStyleVar()
	if visible {
		p.drawProblems()
		p.drawBody(summary)
	}
	imgui.EndChild()
}

// drawProblems says why what the active entity generates is missing.
func (p *Panel) drawProblems() {
	for e, problem := range p.world.GeneratorProblems() {
		if e == p.active() {
			kit.Banner(kit.IconWarning, kit.ColorWarning, problem.Error())
		}
	}
}

func (p *Panel) runAfterwards() {
	if do := p.afterwards; do != nil {
		p.afterwards = nil
		do()
		p.host.Redraw()
	}
}

// do runs an action at the end of the panel's frame.
func (p *Panel) do(action string, args ...string) {
	p.afterwards = func() { p.editor.Do(action, args...) }
}

func (p *Panel) drawTitle(mixedName bool) {
	w, e := p.world, p.active()
	badge, name, hint := look.Entity(w, e), w.Name(e), "Name"
	switch {
	case p.showsScene():
		badge, hint = look.Badge{Icon: kit.IconScene, Color: kit.ColorAccent}, "Name of the scene"
	case mixedName:
		name, hint = "", kit.Count(len(p.owners), "entity", "entities")
	}
	imgui.PushStyleVarY(imgui.StyleVarFramePadding, kit.Px(6))
	side := imgui.FrameHeight()
	kit.PushFont(kit.Heading)
	kit.DrawIcon(imgui.CursorScreenPos().Add(kit.V(side/2, side/2)), badge.Color, badge.Icon)
	imgui.PopFont()
	imgui.Dummy(kit.V(side, side))
	p.mark("name", "")
	if !p.showsScene() {
		kit.Tooltip(core.PathOf(w, e) + "\n" + w.ID(e).String())
	}
	imgui.SameLineV(0, kit.Px(4))
	imgui.SetNextItemWidth(max(imgui.ContentRegionAvail().X-side-kit.Px(4), 1))
	kit.PushFont(kit.Bold)
	imgui.PushIDInt(int32(p.doc.Selection().Version()))
	typed, renamed := kit.TextField("name", hint, name)
	imgui.PopID()
	imgui.PopFont()
	if renamed {
		p.rename(typed)
	}
	imgui.SameLineV(0, kit.Px(4))
	if kit.IconButton(kit.IconMore, "More") {
		imgui.OpenPopupStr("entity")
	}
	imgui.PopStyleVar()
	kit.Menu("entity", func() {
		if kit.MenuItem(kit.IconPaste, "Paste Component", true) {
			p.do("paste-component")
		}
		if !p.showsScene() && kit.MenuItem(kit.IconCopy, "Copy Id", true) {
			p.editor.Clipboard.SetText(w.ID(e).String())
		}
		p.markerMenus("name", "")
	})
}

func (p *Panel) rename(name string) {
	step := "Rename the scene"
	if !p.showsScene() {
		step = core.StepName("Rename", p.world, p.owners)
	}
	p.editor.Log.Error(p.doc.Edit(step, func(tx *core.Tx) error {
		for _, e := range p.owners {
			if err := tx.Rename(e, name); err != nil {
				return err
			}
		}
		return nil
	}))
}

func (p *Panel) drawBody(s *summary) {
	imgui.PushStyleVarY(imgui.StyleVarItemSpacing, kit.Px(4))
	defer imgui.PopStyleVar()
	switch {
	case p.doc.Playing():
		kit.Banner(kit.IconPlay, kit.ColorSuccess, "Live values. Edits last until you stop.")
	case p.showsScene():
		kit.Styled(kit.Small, kit.ColorFaint, kit.Fit("Scene settings. Select an entity to edit its components.", imgui.ContentRegionAvail().X))
	}
	if p.comparison.next == s {
		kit.Styled(kit.Small, kit.ColorFaint, fmt.Sprintf("Comparing the selection: %d%%", s.compared*100/len(p.owners)))
	}
	if !p.showsScene() {
		p.drawSections("")
	}
	for _, component := range s.components {
		if p.world.Has(p.active(), component.schema) {
			p.drawComponent(component)
		}
	}
	if len(p.owners) == 1 {
		p.drawUnknownComponents()
	}
	if len(s.partial) > 0 {
		text := "Not on every selected entity:"
		for _, schema := range s.partial {
			text += " " + kit.Title(schema.Name) + ","
		}
		kit.Wrapped(kit.ColorFaint, text[:len(text)-1])
	}
	if !p.showsScene() {
		p.drawAddComponent(s)
	}
}

func (p *Panel) drawSections(component string) {
	for i, section := range p.host.Sections {
		if section.Component == component {
			imgui.PushIDInt(int32(i))
			section.Draw()
			imgui.PopID()
		}
	}
}

func (p *Panel) drawAddComponent(s *summary) {
	imgui.Spacing()
	width := min(kit.Px(200), imgui.ContentRegionAvail().X)
	imgui.SetCursorPosX(imgui.CursorPosX() + float32(int((imgui.ContentRegionAvail().X-width)/2)))
	imgui.PushStyleVarY(imgui.StyleVarFramePadding, kit.Px(6))
	clicked := imgui.ButtonV(kit.IconPlus.Label("Add Component"), kit.V(max(width, 1), 0))
	imgui.PopStyleVar()
	name, chosen := p.picker.draw(clicked, p.host, func(query string) (options []option) {
		for _, schema := range p.world.Registry.All() {
			onAll := slices.ContainsFunc(s.components, func(c shared) bool { return c.schema == schema })
			if title := kit.Title(schema.Name); !schema.Hidden && !schema.Setting && !onAll && kit.Matches(title+" "+schema.Name, query) {
				options = append(options, option{Badge: look.Component(schema), title: title, help: schema.Doc, value: schema.Name})
			}
		}
		return options
	})
	if chosen {
		p.do("add", name)
	}
	imgui.Spacing()
}

// mark puts a stripe beside the last item when another package, such as prefabs, marks that row.
func (p *Panel) mark(component, field string) (marked bool) {
	if p.showsScene() || !slices.ContainsFunc(p.host.Markers, func(m kit.Marker) bool { return m.Marked(component, field) }) {
		return false
	}
	x, top, bottom := imgui.WindowPos().X+kit.Px(4), imgui.ItemRectMin().Y, imgui.ItemRectMax().Y
	imgui.WindowDrawList().AddRectFilledV(kit.V(x, top+kit.Px(2)), kit.V(x+kit.Px(3), bottom-kit.Px(2)), kit.ColorPrefab.U32(), 1, 0)
	return true
}

func (p *Panel) markerMenus(component, field string) {
	if p.showsScene() {
		return
	}
	for _, marker := range p.host.Markers {
		marker.Menu(component, field)
	}
}
