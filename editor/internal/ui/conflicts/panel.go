// Package conflicts is the panel in which the user decides what a merge could not.
package conflicts

import (
	"path"
	"strconv"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/diorama-editor/diorama/editor/internal/core"
	"github.com/diorama-editor/diorama/editor/internal/merges"
	"github.com/diorama-editor/diorama/editor/internal/ui/kit"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/internal/scene/scenefile"
)

const title = "Conflicts"

// columns holds each side that can be chosen, with where it starts as a share of the row.
var columns = []struct {
	side     scenefile.Side
	heading  string
	from, to float32
}{
	{scenefile.Ours, "Ours (in place)", 0.34, 0.58},
	{scenefile.Theirs, "Theirs", 0.58, 0.82},
	{scenefile.Base, "Before both", 0.82, 1},
}

const fieldColumn = 0.18

type panel struct {
	host   *kit.Host
	editor *core.Editor
	// choice waits for the end of the frame, since it changes the list being drawn.
	choice []string
	// framesToAsk outlasts the making of a new window's layout, which closes the panel.
	framesToAsk int
}

// shownCount is how many conflicts a document had when the panel last looked.
type shownCount int

// Add gives a window the panel, which opens by itself when conflicts appear, and a notice in the status bar.
func Add(host *kit.Host, ed *core.Editor) {
	p := &panel{host: host, editor: ed}
	host.AddPanel(p)
	host.Status = append(host.Status, p.drawStatus)
}

func (p *panel) Title() string    { return title }
func (p *panel) Place() kit.Place { return kit.Bottom }
func (p *panel) Options() kit.PanelOptions {
	return kit.PanelOptions{Icon: kit.IconMerge, Closed: true}
}

func (p *panel) Tick() {
	d := p.editor.Active()
	if d == nil {
		return
	}
	shown := core.StateOf[shownCount](d)
	if len(d.AllConflicts()) > int(*shown) {
		p.framesToAsk = 5
	}
	if p.framesToAsk > 0 {
		p.framesToAsk--
		p.host.Show(title)
	}
	*shown = shownCount(len(d.AllConflicts()))
}

func (p *panel) drawStatus() {
	count := len(p.editor.Active().AllConflicts())
	if count == 0 {
		return
	}
	kit.Colored(kit.ColorWarning, kit.IconMerge.Label(kit.Count(count, "conflict", "conflicts")))
	kit.Tooltip("Left by a merge. Click to decide.")
	if imgui.IsItemClicked() {
		p.host.Show(title)
	}
}

func (p *panel) Draw() {
	p.framesToAsk = 0
	d := p.editor.Active()
	all := d.AllConflicts()
	if len(all) == 0 {
		kit.Placeholder(kit.IconCheck, "No merge conflicts. When both sides of a merge change one thing, you choose here.")
		return
	}
	imgui.BeginDisabledV(d.Playing())
	p.drawToolbar(len(all))
	if kit.BeginList("rows", kit.V(0, 0)) {
		width := imgui.ContentRegionAvail().X - imgui.FrameHeightWithSpacing()
		drawHeadings(width)
		kit.Rows(len(all), imgui.FrameHeightWithSpacing(), func(row int) { p.drawRow(d, all[row], row, width) })
	}
	kit.EndList()
	imgui.EndDisabled()
	if p.choice != nil {
		p.editor.Do(merges.ResolveAction, p.choice...)
		p.choice = nil
		p.host.Redraw()
	}
}

func (p *panel) drawToolbar(count int) {
	if imgui.Button("Keep All Ours") {
		p.choice = []string{string(scenefile.Ours)}
	}
	imgui.SameLine()
	if imgui.Button("Take All Theirs") {
		p.choice = []string{string(scenefile.Theirs)}
	}
	imgui.SameLine()
	kit.Colored(kit.ColorWarning, kit.Count(count, "conflict.", "conflicts."))
	imgui.SameLine()
	kit.Dim("Click the value to keep, then save.")
}

func drawHeadings(width float32) {
	imgui.AlignTextToFramePadding()
	kit.Dim(" Entity or file")
	imgui.SameLineV(width*fieldColumn, 0)
	kit.Dim("Field")
	for _, column := range columns {
		imgui.SameLineV(width*column.from+imgui.CurrentStyle().FramePadding().X, 0)
		kit.Dim(column.heading)
	}
}

func (p *panel) drawRow(d *core.Document, c engine.Conflict, row int, width float32) {
	imgui.PushIDInt(int32(row))
	defer imgui.PopID()
	w, gap, number := d.AuthoredWorld(), kit.Px(6), strconv.Itoa(row+1)
	subject, field := scenefile.Subject(w, c), c.Field
	e, exists := w.Find(c.Entity)
	if other, inFile := d.FileConflictOf(c); inFile {
		subject, field, exists = path.Base(other.File.Path), other.Field, false
	}
	imgui.AlignTextToFramePadding()
	if name := " " + kit.Fit(subject, width*fieldColumn-2*gap); !exists || e == w.Root() {
		kit.Dim(name)
		kit.Tooltip(subject)
	} else {
		kit.Colored(kit.ColorAccent, name)
		kit.Tooltip("Select " + subject)
		if imgui.IsItemClicked() {
			d.Selection().Set(e)
		}
	}
	imgui.SameLineV(width*fieldColumn, 0)
	kit.Text(kit.Fit(field, width*(columns[0].from-fieldColumn)-gap))
	kit.Tooltip(c.Field)

	imgui.PushStyleVarVec2(imgui.StyleVarButtonTextAlign, kit.V(0, 0.5))
	for _, column := range columns {
		imgui.SameLineV(width*column.from, 0)
		room, summary := width*(column.to-column.from)-gap, d.ConflictSummary(c, column.side)
		label := kit.Label(kit.Fit(summary, room-2*imgui.CurrentStyle().FramePadding().X))
		if imgui.ButtonV(label+"##"+string(column.side), kit.V(max(room, 1), 0)) {
			p.choice = []string{string(column.side), number}
		}
		kit.Tooltip(summary)
	}
	imgui.PopStyleVar()
	imgui.SameLineV(width, 0)
	if kit.IconButton(kit.IconCheck, "Keep what the scene has now, such as a value that you set yourself") {
		p.choice = []string{string(scenefile.Current), number}
	}
}
