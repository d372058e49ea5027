// Package browser is the Assets panel: the project's folders and files with thumbnails,
// and the details, import settings and problems of each.
package browser

import (
	"fmt"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/diorama-editor/diorama/editor/internal/assetops"
	"github.com/diorama-editor/diorama/editor/internal/core"
	"github.com/diorama-editor/diorama/editor/internal/thumbnail"
	"github.com/diorama-editor/diorama/editor/internal/ui/kit"
	"github.com/diorama-editor/diorama/internal/asset/catalog"
)

// Title names the panel.
const Title = "Assets"

// Panel is the asset browser.
type Panel struct {
	host     *kit.Host
	editor   *core.Editor
	ops      *assetops.Ops
	previews *previews
	asList   bool

	// These are of the active document.
	doc *core.Document
	*place

	prompt *prompt
	scale  float64 // while it is being dragged
}

// place is where the user is in one document's project.
type place struct {
	folder   string
	query    string
	filter   int // into filters
	problems bool
	selected []string // the last is the one described
	reveal   bool     // scroll to it
	expanded map[string]bool

	listing listing
	uses    usesOf
}

var filters = []struct {
	title string
	only  catalog.Type
}{{"All types", catalog.Unknown}, {"Models", catalog.Model}, {"Images", catalog.Image}, {"Materials", catalog.Material}, {"Scenes", catalog.Scene}}

// New returns the panel, and gives the host's asset pickers its thumbnails.
func New(host *kit.Host, ed *core.Editor, ops *assetops.Ops, maker *thumbnail.Maker) *Panel {
	p := &Panel{host: host, editor: ed, ops: ops, previews: newPreviews(host, maker)}
	host.Thumbnail = func(name string) imgui.TextureID {
		if ed.Active() == nil {
			return 0
		}
		return p.previews.get(ed.Active(), name).texture
	}
	host.Status = append(host.Status, p.drawStatus)
	return p
}

// Title implements [kit.Panel].
func (p *Panel) Title() string { return Title }

// Place implements [kit.Panel].
func (p *Panel) Place() kit.Place { return kit.Bottom }

// Options implements [kit.Optioned].
func (p *Panel) Options() kit.PanelOptions { return kit.PanelOptions{Icon: kit.IconFolder} }

// Tick implements [kit.Ticker].
func (p *Panel) Tick() {
	if p.doc = p.editor.Active(); p.doc == nil {
		return
	}
	if p.place = core.StateOf[place](p.doc); p.folder == "" {
		p.folder, p.expanded = ".", map[string]bool{".": true}
	}
	if imported := assetops.TakeImported(p.doc); imported != "" {
		p.Reveal(imported)
	}
	for _, offer := range assetops.TakeOffers(p.doc) {
		p.askReplace(offer)
	}
	p.previews.tick(p.doc)
}

// Reveal goes to an asset's folder and selects it.
func (p *Panel) Reveal(name string) {
	if p.place == nil {
		return
	}
	p.open(path.Dir(name))
	p.filter, p.selected, p.reveal = 0, []string{name}, true
}

func (p *Panel) open(folder string) {
	p.folder, p.query, p.problems, p.selected = folder, "", false, nil
	for ; folder != path.Dir(folder); folder = path.Dir(folder) {
		p.expanded[path.Dir(folder)] = true
	}
	p.host.Redraw()
}

func (p *Panel) active() string {
	if len(p.selected) == 0 {
		return ""
	}
	return p.selected[len(p.selected)-1]
}

// Draw implements [kit.Panel].
func (p *Panel) Draw() {
	if p.doc != p.editor.Active() {
		p.Tick() // another panel has switched tabs during this frame
	}
	p.refreshListing()
	p.drawToolbar()
	p.drawPrompt()
	if p.problems {
		p.drawProblems()
		return
	}
	room, gap := imgui.ContentRegionAvail().X, kit.Px(6)
	detailsWidth := float32(0)
	if room > kit.Px(520) {
		detailsWidth = min(kit.Px(320), max(kit.Px(210), room*0.24))
	}
	if len(p.listing.folders) > 1 && room > kit.Px(700) {
		p.drawTree(min(kit.Px(240), room*0.19))
		imgui.SameLineV(0, gap)
	}
	if detailsWidth == 0 {
		p.drawItems(0)
		return
	}
	p.drawItems(-detailsWidth - gap)
	imgui.SameLineV(0, gap)
	if imgui.BeginChildStrV("details", kit.V(0, 0), 0, 0) {
		p.drawDetails()
	}
	imgui.EndChild()
}

func (p *Panel) drawToolbar() {
	if imgui.Button(kit.IconImport.Label("Import")) {
		p.chooseImport()
	}
	kit.Tooltip("Copies a model, an image, a material or a scene into the project, with the files that it needs.")
	imgui.SameLine()
	if kit.IconButton(kit.IconPlus, "New folder or material") {
		imgui.OpenPopupStr("new")
	}
	if kit.BeginPopup("new") {
		p.folderMenu()
		imgui.EndPopup()
	}
	imgui.SameLine()
	problems := ""
	if count := len(assetops.Problems(p.doc)); count > 0 || p.problems {
		problems = kit.IconWarning.Label(kit.Count(count, "problem", "problems"))
	}
	spacing := imgui.CurrentStyle().ItemSpacing().X
	search, filter := min(kit.Px(200), imgui.ContentRegionAvail().X*0.3), kit.Px(112)
	right := search + filter + imgui.FrameHeight() + 2*spacing
	if problems != "" {
		right += kit.TextWidth(problems) + 2*imgui.CurrentStyle().FramePadding().X + spacing
	}
	p.drawCrumbs(max(imgui.ContentRegionAvail().X-right-spacing, 1))
	imgui.SameLine()
	if problems != "" {
		imgui.PushStyleColorU32(imgui.ColText, kit.ColorWarning.U32())
		if imgui.Button(problems + "###problems") {
			p.problems = !p.problems
		}
		imgui.PopStyleColor()
		kit.Tooltip("Missing and broken assets, and what imports had to repair")
		imgui.SameLine()
	}
	searched := kit.SearchBox("Search assets", &p.query, search)
	imgui.SameLine()
	imgui.SetNextItemWidth(filter)
	var titles []string
	for _, f := range filters {
		titles = append(titles, f.title)
	}
	if kit.Combo("type", &p.filter, titles) || searched {
		p.problems = false
		p.refreshListing()
	}
	imgui.SameLine()
	if kit.IconToggle(kit.IconList, "Show as a list", p.asList) {
		p.asList, p.reveal = !p.asList, true
	}
}

// drawCrumbs shows the path of the folder as buttons, of which the first drop out when there is no room.
func (p *Panel) drawCrumbs(width float32) {
	defer imgui.EndChild()
	if !imgui.BeginChildStrV("crumbs", kit.V(width, imgui.FrameHeight()), 0, imgui.WindowFlagsNoScrollbar|imgui.WindowFlagsNoScrollWithMouse) {
		return
	}
	var folders []string
	for folder := p.folder; ; folder = path.Dir(folder) {
		width -= kit.TextWidth(p.folderName(folder)) + kit.Px(36)
		if width < 0 && len(folders) > 0 {
			break
		}
		if folders = append(folders, folder); folder == path.Dir(folder) {
			break
		}
	}
	imgui.PushStyleColorU32(imgui.ColButton, 0)
	for i, folder := range slices.Backward(folders) {
		if imgui.Button(fmt.Sprintf("%s##%d", kit.Label(p.folderName(folder)), i)) {
			p.open(folder)
		}
		if p.acceptMove(folder); i > 0 {
			imgui.SameLineV(0, 0)
			kit.Colored(kit.ColorFaint, kit.IconRight.String())
			imgui.SameLineV(0, 0)
		}
	}
	imgui.PopStyleColor()
}

func (p *Panel) folderName(folder string) string {
	switch {
	case folder != ".":
		return path.Base(folder)
	case p.doc.Path() == "":
		return p.doc.Title()
	}
	return path.Base(strings.ReplaceAll(p.doc.Root(), `\`, "/"))
}

// drawStatus shows the progress of imports in the status bar, whichever panel is in front.
func (p *Panel) drawStatus() {
	d := p.editor.Active()
	progress := core.StateOf[progress](d)
	pending := assetops.Pending(d)
	if pending == 0 {
		progress.total, progress.pending = 0, 0
		return
	}
	if progress.total == 0 {
		progress.since = time.Now()
	}
	progress.total, progress.pending = progress.total+max(0, pending-progress.pending), pending
	// Most imports end at once, and a flicker would only distract.
	if wait := 300*time.Millisecond - time.Since(progress.since); wait > 0 {
		p.host.RedrawIn(wait)
		return
	}
	kit.Colored(kit.ColorAccent, kit.IconImport.Label(fmt.Sprintf("Importing %d of %d", progress.total-pending+1, progress.total)))
	imgui.SameLine()
	if imgui.SmallButton("Cancel##imports") {
		p.editor.Do("cancel-imports")
	}
}

type progress struct {
	total, pending int
	since          time.Time
}
