// Package hierarchy is the panel that shows a scene's entities as a tree.
// A frame costs the rows that can be seen, however large the scene.
package hierarchy

import (
	"math"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/google/uuid"

	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/editor/internal/core"
	"github.com/diorama-editor/diorama/editor/internal/ui/commands"
	"github.com/diorama-editor/diorama/editor/internal/ui/kit"
)

// Title names the panel.
const Title = "Hierarchy"

// Panel is the Hierarchy panel.
type Panel struct {
	editor   *core.Editor
	host     *kit.Host
	commands *commands.Set

	focusSearch bool
	openMenu    string
}

// view is the panel's state for one document.
type view struct {
	unfolded map[uuid.UUID]bool
	// authored and running are apart, so that stopping play does not rebuild the scene's rows.
	authored, running *tree
	query             string
	search            *search
	scroll            scroll

	selectionVersion uint64
	// anchor is where a range starts.
	anchor ecs.Entity
	rename rename
}

// New returns the panel.
func New(ed *core.Editor, host *kit.Host, set *commands.Set) *Panel {
	return &Panel{editor: ed, host: host, commands: set}
}

// Title implements kit.Panel.
func (p *Panel) Title() string { return Title }

// Place implements kit.Panel.
func (p *Panel) Place() kit.Place { return kit.Left }

// Options implements kit.Optioned.
func (p *Panel) Options() kit.PanelOptions {
	return kit.PanelOptions{Icon: kit.IconTree, SceneKeys: true}
}

// Find shows the panel and puts the keyboard in its search box.
func (p *Panel) Find() {
	p.focusSearch = true
	p.host.Show(Title)
}

// Rename shows the panel and starts editing the active entity's name.
func (p *Panel) Rename(d *core.Document) {
	v := core.StateOf[view](d)
	v.rename, v.selectionVersion = rename{entity: d.Selection().Active(), starting: true}, math.MaxUint64
	p.host.Show(Title)
}

// frame is what drawing one frame of one document needs.
type frame struct {
	step float32 // the width of one level of the tree
	*Panel
	*view
	doc  *core.Document
	tree *tree
	// rows are the tree's or the search's.
	rows *rowList
}

func (p *Panel) newFrame(d *core.Document) frame {
	v := core.StateOf[view](d)
	if v.authored == nil || v.authored.world != d.AuthoredWorld() {
		v.unfolded = map[uuid.UUID]bool{}
		v.authored = newTree(d.AuthoredWorld(), v.unfolded)
	}
	if v.running != nil && v.running.world != d.World() {
		if v.running.folded {
			v.authored.rebuild()
		}
		v.running = nil
	}
	f := frame{Panel: p, view: v, doc: d, tree: v.authored}
	if d.Playing() {
		if v.running == nil {
			v.running = newTree(d.World(), v.unfolded)
		}
		f.tree = v.running
	}
	f.tree.update()
	f.tree.followModels(d.Library())
	f.rows = &f.tree.rowList
	return f
}

// Draw implements kit.Panel.
func (p *Panel) Draw() {
	f := p.newFrame(p.editor.Active())
	f.drawSearch()
	f.drawSceneRow()
	imgui.SetCursorPos(kit.V(kit.Px(4), imgui.CursorPosY()))
	size := imgui.ContentRegionAvail().Add(kit.V(kit.Px(5), kit.Px(4)))
	size = kit.V(max(size.X, 1), max(size.Y-kit.Px(4), 1))
	if imgui.BeginChildStrV("rows", size, 0, imgui.WindowFlagsNoScrollbar|imgui.WindowFlagsNoScrollWithMouse) {
		f.drawRows()
	}
	imgui.EndChild()
	f.drawMenus()
}

func (f *frame) drawSearch() {
	if f.focusSearch {
		imgui.SetKeyboardFocusHere()
		f.focusSearch = false
	}
	changed := kit.SearchBox("Search", &f.query, -imgui.FrameHeight()-kit.Px(6))
	if !imgui.IsItemActive() {
		kit.Tooltip("Finds entities by name. A component's name, or c: and its start, finds those that have it.")
	}
	imgui.SameLine()
	if kit.IconButton(kit.IconPlus, "Create an entity") {
		f.openMenu = createMenu
	}
	if f.search != nil && (changed || f.search.world != f.doc.World()) {
		f.search.close()
		f.search = nil
	}
	if changed {
		f.scroll.top = 0
	}
	if strings.TrimSpace(f.query) == "" {
		if changed {
			f.selectionVersion = math.MaxUint64 // shows what was picked among the results
		}
		return
	}
	if f.search == nil {
		f.search = newSearch(f.doc.World(), f.query)
	}
	if f.search.update() {
		f.host.Redraw()
	}
	f.rows = &f.search.rowList
	if imgui.IsWindowHoveredV(imgui.HoveredFlagsChildWindows) {
		f.commands.Redirect("select --all", f.selectMatches)
	}
}

func (f *frame) selectMatches() {
	if f.search == nil {
		return
	}
	for busy := true; busy; {
		busy = f.search.update()
	}
	f.selectRange(0, max(f.rows.len-1, 0), false)
}

// drawSceneRow stands for the scene itself: clicking it shows the scene's settings.
func (f *frame) drawSceneRow() {
	w := f.doc.World()
	name, note := w.Name(w.Root()), ""
	if name == "" {
		name = f.doc.Title()
	}
	if f.search != nil {
		if note = kit.Count(f.rows.len, "match", "matches"); f.search.next != 0 {
			note += "…"
		}
	}
	imgui.PushIDStr("scene")
	defer imgui.PopID()
	kit.PushFont(kit.Bold)
	imgui.SetCursorPosX(kit.Px(4))
	clicked := kit.ListRow(kit.IconScene, kit.ColorAccent, name, note, false)
	imgui.PopFont()
	if clicked {
		f.doc.Selection().Set()
	}
	kit.Tooltip("Shows the scene's settings in the inspector")
	if imgui.IsItemClickedV(imgui.MouseButtonRight) {
		f.openMenu = sceneMenu
	}
	f.acceptDrop(spot{parent: w.Root(), after: w.LastChild(w.Root())}, imgui.Vec2{})
}

func (f *frame) drawRows() {
	at, height := imgui.WindowPos(), kit.RowHeight()
	f.scroll.visible = float64(imgui.WindowHeight() / height)
	f.followSelection()
	f.handleKeys()
	if imgui.InternalIsDragDropActive() && f.scroll.creep() {
		f.host.Redraw()
	}
	width := max(f.scroll.drawBar(f.rows.len), 1)
	if f.rows.len == 0 {
		imgui.SetCursorScreenPos(at)
		if f.search == nil {
			kit.Placeholder(kit.IconCube, "The scene is empty.\nPress + or drag in a model.")
		} else if f.search.next == 0 {
			kit.Placeholder(kit.IconSearch, "No entity matches.")
		}
	}

	// The rows are copied first, because clicking one may fold others away.
	first := int(f.scroll.top)
	var shown []row
	for _, r := range f.rows.from(first) {
		if shown = append(shown, r); float64(len(shown)) > f.scroll.visible+1 {
			break
		}
	}
	y := at.Y - float32(math.Round((f.scroll.top-float64(first))*float64(height)))
	var shift int32
	f.step, shift = fitIndent(shown, width)
	for _, r := range shown {
		if f.doc.World().IDs.Has(r.entity) {
			r.depth -= shift
			f.drawRow(r, kit.V(at.X, y), width)
		}
		y += height
	}
	f.drawSpace(kit.V(at.X, y), kit.V(width, at.Y+imgui.WindowHeight()-y))
	f.rename.endIfUnseen()
}

// fitIndent narrows the levels, and then leaves out the first few, so that names deep in a hierarchy stay in sight.
func fitIndent(rows []row, width float32) (step float32, shift int32) {
	deepest := int32(0)
	for _, r := range rows {
		deepest = max(deepest, r.depth)
	}
	room := max(width-kit.Px(130), 0)
	step = min(max(float32(int(room/float32(max(deepest, 1)))), kit.Px(leastIndent)), kit.Px(indent))
	return step, max(deepest-int32(room/step), 0)
}

// drawSpace is the room below the last row.
func (f *frame) drawSpace(at, size imgui.Vec2) {
	if size.Y < 1 {
		return
	}
	imgui.SetCursorScreenPos(at)
	if imgui.InvisibleButton("space", size) {
		f.doc.Selection().Set()
	}
	if imgui.IsItemClickedV(imgui.MouseButtonRight) {
		f.openMenu = sceneMenu
	}
	w := f.doc.World()
	f.acceptDrop(spot{parent: w.Root(), after: w.LastChild(w.Root())}, at.Add(kit.V(kit.Px(20), 0)))
}

// followSelection brings into sight an entity that was selected elsewhere.
func (f *frame) followSelection() {
	selection := f.doc.Selection()
	if f.selectionVersion == selection.Version() {
		return
	}
	f.selectionVersion, f.anchor = selection.Version(), selection.Active()
	if active := selection.Active(); active != 0 && (selection.Len() < f.doc.World().Len() || f.rename.entity != 0) {
		f.tree.reveal(active)
		if position := f.rows.find(active.Index()); position >= 0 {
			f.scroll.center(position)
		}
	}
}

// The context menus.
const (
	entityMenu = "entity"
	sceneMenu  = "scene"
	createMenu = "create"
)

func (f *frame) drawMenus() {
	if f.openMenu != "" {
		imgui.OpenPopupStr(f.openMenu)
		f.openMenu = ""
	}
	submenu := func(icon kit.Icon, name string) {
		if f.commands.HasMenu(name) && kit.BeginMenu(icon, name) {
			f.commands.DrawMenu(name)
			kit.EndMenu()
		}
	}
	kit.Menu(createMenu, func() { f.commands.DrawMenu("Create") })
	kit.Menu(entityMenu, func() {
		f.commands.DrawItems("rename-inline", "duplicate", "replace-dialog", "delete")
		imgui.Separator()
		f.commands.DrawItems("cut", "copy", "paste", "paste --into")
		imgui.Separator()
		f.commands.DrawItems("group", "ungroup", "parent --none", "frame")
		imgui.Separator()
		submenu(kit.IconPlus, "Create")
		submenu(kit.IconSelect, "Select")
		submenu(kit.IconPrefab, "Prefab")
	})
	kit.Menu(sceneMenu, func() {
		submenu(kit.IconPlus, "Create")
		f.commands.DrawItems("paste")
		imgui.Separator()
		if f.search != nil && kit.MenuItem(kit.IconSelect, "Select All Matches", f.rows.len > 0) {
			f.selectMatches()
		}
		if kit.MenuItem(kit.IconDown, "Unfold All", true) {
			f.tree.unfold(f.doc.World().Root(), true, true)
		}
		if kit.MenuItem(kit.IconRight, "Fold All", true) {
			f.tree.unfold(f.doc.World().Root(), false, true)
		}
	})
}
