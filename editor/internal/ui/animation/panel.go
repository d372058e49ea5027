// Package animation is the Animation panel, which has two views. One previews a model's clips, with its
// bones, events and morph targets. The other, the sheet, edits a timeline. It is also the Bone Map panel.
package animation

import (
	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/editor/internal/core"
	"github.com/diorama-editor/diorama/editor/internal/keying"
	"github.com/diorama-editor/diorama/editor/internal/preview"
	"github.com/diorama-editor/diorama/editor/internal/tools"
	"github.com/diorama-editor/diorama/editor/internal/ui/kit"
	"github.com/diorama-editor/diorama/engine/anim"
)

// Title is the panel's name.
const Title = "Animation"

// Panel shows and steers the active document's preview.
type Panel struct {
	editor *core.Editor
	host   *kit.Host

	// These are of the frame being drawn.
	doc     *core.Document
	preview *preview.Preview
	*state
}

// state is what the panel remembers for one document.
type state struct {
	showsClips   bool
	selection    [2]uint64 // the selection and the subject that chose the view
	sheet        sheet
	ticks        int
	clipQuery    string
	morphQuery   string
	morphsApart  bool
	events       eventLane
	shownClip    int // the row that the list last scrolled to, plus two
	detailedBone int // the bone that last brought its tab forward, plus one
	tree         tree
	axis         timeAxis
	curves       bool
	plotted      assets.Property
	lastPlot     *preview.Plot
	grip         grip
}

// New returns the panel.
func New(ed *core.Editor, host *kit.Host) *Panel {
	host.AddPanel(NewBoneMap(ed, host))
	return &Panel{editor: ed, host: host}
}

// Add gives a window the Animation and Bone Map panels, and lets clips be dropped on characters in the viewport.
func Add(host *kit.Host, ed *core.Editor, t *tools.Tools) {
	panel := New(ed, host)
	host.AddPanel(panel)
	host.Sections = append(host.Sections, kit.Section{Component: "model", Draw: panel.DrawShortcut}, kit.Section{Component: "timeline", Draw: panel.drawTimelineShortcut})
	t.AddDropTarget(tools.DropTarget{
		Hint:    "Drop clips on a character",
		Accepts: func(file string) bool { return preview.IsClips(ed.Active(), file) },
		Takes:   func(d *core.Document, _ string, e ecs.Entity) bool { return preview.RigOf(d, e) == e },
		Apply:   func(tx *core.Tx, file string, e ecs.Entity) error { return preview.AddClips(tx, e, file) },
	})
}

// Title implements [kit.Panel].
func (p *Panel) Title() string { return Title }

// Place implements [kit.Panel].
func (p *Panel) Place() kit.Place { return kit.Bottom }

// Options implements [kit.Optioned].
func (p *Panel) Options() kit.PanelOptions { return kit.PanelOptions{Icon: kit.IconAnimation} }

// Tick brings the panel forward for a document that was opened on an animated model.
func (p *Panel) Tick() {
	d := p.editor.Active()
	if p.doc != d { // let go of a document that may have been closed
		p.doc, p.preview, p.state = nil, nil, nil
	}
	if d == nil {
		return
	}
	p.chooseView(d)
	// A new window's docking takes a few frames to settle, and forgets an earlier request.
	const settling = 4
	if s := core.StateOf[state](d); s.ticks < settling {
		if s.ticks++; d.Model() != "" && preview.Of(d).Rig() != nil {
			s.showsClips = true
			p.host.Show(Title)
			p.host.Redraw()
		}
	}
}

// chooseView turns to the clips when a model is selected that no timeline drives, and otherwise to the timeline.
func (p *Panel) chooseView(d *core.Document) {
	s, v, session, active := core.StateOf[state](d), preview.Of(d), keying.Of(d), d.Selection().Active()
	// A model becomes the subject once it has loaded, which may be after it was selected.
	if now := [2]uint64{d.Selection().Version(), uint64(v.Subject())}; now != s.selection && active != 0 && !d.Playing() {
		s.selection = now
		switch {
		case session.Active() || session.Timeline() != nil:
			s.showsClips = false
		case v.Subject() == active:
			s.showsClips = true
		case !v.Active() && v.Bone() == assets.None: // another entity may be selected to attach it to a bone
			s.showsClips = false
		}
	}
}

// DrawShortcut leads from the inspector's view of an animated model to the panel.
func (p *Panel) DrawShortcut() {
	d := p.editor.Active()
	v := preview.Of(d)
	if d.Playing() || v.Subject() != d.Selection().Active() || v.Rig() == nil {
		return
	}
	label := "Preview Rig"
	if n := len(v.Clips().Clips); n > 0 {
		label = "Preview " + kit.Count(n, "Clip", "Clips")
	}
	if imgui.ButtonV(kit.IconAnimation.Label(label), kit.V(-1, 0)) {
		core.StateOf[state](d).showsClips = true
		if p.host.Show(Title); len(v.Clips().Clips) > 0 {
			p.do("play")
		}
	}
}

// Draw implements [kit.Panel].
func (p *Panel) Draw() {
	p.doc = p.editor.Active()
	p.preview, p.state = preview.Of(p.doc), core.StateOf[state](p.doc)
	if p.doc.Playing() {
		kit.Placeholder(kit.IconPlay, "The scene is playing. Stop it to preview clips and edit timelines.")
		return
	}
	imgui.BeginGroup()
	if kit.IconToggle(kit.IconClock, "Timeline: key the fields of entities", !p.showsClips) {
		p.showsClips = false
	}
	if kit.IconToggle(kit.IconPerson, "Clips: preview a model's own animation", p.showsClips) {
		p.showsClips = true
	}
	imgui.EndGroup()
	imgui.SameLineV(0, kit.Px(8))
	switch {
	case !imgui.BeginChildStrV("view", kit.V(0, 0), 0, imgui.WindowFlagsNoScrollbar|imgui.WindowFlagsNoScrollWithMouse):
	case !p.showsClips:
		p.sheet.draw(p.editor, p.host)
	case p.preview.Rig() == nil:
		p.drawEmpty()
	default:
		p.drawClipView()
	}
	imgui.EndChild()
}

func (p *Panel) drawClipView() {
	p.transport().keys(p.host)
	imgui.PushStyleVarVec2(imgui.StyleVarCellPadding, kit.V(kit.Px(5), 0))
	defer imgui.PopStyleVar()
	height := max(imgui.ContentRegionAvail().Y, 1)
	if !imgui.BeginTableV("columns", 3, imgui.TableFlagsResizable|imgui.TableFlagsNoBordersInBodyUntilResize, kit.V(0, 0), 0) {
		return
	}
	defer imgui.EndTable()
	columns := []struct {
		name  string
		share float32
		draw  func()
	}{{"clips", 0.2, p.drawClips}, {"timeline", 0.53, p.drawMiddle}, {"details", 0.27, p.drawDetails}}
	for _, c := range columns {
		imgui.TableSetupColumnV(c.name, imgui.TableColumnFlagsWidthStretch, c.share, 0)
	}
	for _, c := range columns {
		imgui.TableNextColumn()
		if imgui.BeginChildStrV(c.name, kit.V(0, height), 0, imgui.WindowFlagsNoScrollbar|imgui.WindowFlagsNoScrollWithMouse) && p.preview.Rig() != nil {
			c.draw()
		}
		imgui.EndChild()
	}
}

func (p *Panel) drawEmpty() {
	if problem := p.preview.Problem(); problem != nil {
		kit.Banner(kit.IconError, kit.ColorError, problem.Error())
	}
	if p.doc.World().Animators.Len() > 0 {
		on := p.preview.AnimatesScene()
		if imgui.Checkbox("Animate the whole scene", &on) {
			p.editor.Do("preview-scene")
		}
	}
	kit.Placeholder(kit.IconAnimation, "Select a model with clips, bones or morph targets to preview it.")
}

func (p *Panel) do(words ...string) {
	p.editor.Do("preview", words...)
	p.host.Redraw()
}

func (p *Panel) transport() transport {
	v := p.preview
	return transport{
		do: p.do, playing: v.Playing(), empty: len(v.Clips().Clips) == 0, stopHint: "Stop and return to the rest pose",
		time: v.Time(), duration: v.Duration(), latest: v.Duration(), rate: v.FrameRate(),
	}
}

func (p *Panel) drawMiddle() {
	p.drawTransport()
	p.drawTimeline()
}

func (p *Panel) drawTransport() {
	v, side := p.preview, imgui.FrameHeight()
	p.transport().draw()
	nextField(54)
	kit.Number("speed", &v.Speed, kit.NumberStyle{Step: 0.01, Unit: "×"})
	kit.Tooltip("Speed. Below zero the clip plays backwards.")
	nextField(100)
	if mode := int(v.Mode); kit.Combo("mode", &mode, []string{"Loop", "Once", "Ping-pong"}) {
		v.Mode = anim.Mode(mode)
	}

	next(8, 5*side)
	for i, toggle := range []struct {
		icon    kit.Icon
		tooltip string
		on      *bool
	}{
		{kit.IconPivot, "Play in place: remove the root's travel", &v.InPlace},
		{kit.IconBone, "Show the skeleton", &v.Bones},
		{kit.IconFlag, "Show the names of the bones", &v.Names},
		{kit.IconChart, "Show the selected bone's curves instead of the keys", &p.curves},
	} {
		if i > 0 {
			next(1, side)
		}
		if kit.IconToggle(toggle.icon, toggle.tooltip, *toggle.on) {
			*toggle.on = !*toggle.on
		}
	}
	if p.doc.World().Animators.Len() > 0 {
		next(1, side)
		if kit.IconToggle(kit.IconScene, "Animate the whole scene", v.AnimatesScene()) {
			p.editor.Do("preview-scene")
		}
	}
}
