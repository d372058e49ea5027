package ui

import (
	"fmt"
	"regexp"
	"runtime/debug"
	"slices"
	"strconv"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/diorama-editor/diorama/editor/internal/core"
	"github.com/diorama-editor/diorama/editor/internal/ui/kit"
	"github.com/diorama-editor/diorama/editor/internal/ui/prefs"
)

const dockID imgui.ID = 0xD10A

// dockedPanel is a panel with the state of its window.
type dockedPanel struct {
	kit.Panel
	kit.PanelOptions
	open, raise bool
	// fault is the panic that stopped the panel from being drawn.
	fault string
}

// label is the tab's text and, after ###, the id that the layout stores.
func (p *dockedPanel) label() string { return p.Icon.Label(p.Title()) + "  ###" + p.Title() }

// dock arranges the panels.
type dock struct {
	panels []*dockedPanel
	log    *core.Log
	// saved is a layout that has yet to be loaded.
	saved string
	scale float32
	reset bool
	// maximized shows the central panel alone, and leaves the layout as it is.
	maximized bool
	room      centerRoom
	// frames counts those in which the panels were drawn.
	frames int
	// center is the middle of the layout, where notices go.
	center imgui.Rect
}

func (d *dock) init(panels []kit.Panel, saved prefs.Layout, log *core.Log) {
	d.log = log
	// A layout that lacks a panel would leave it floating.
	usable := saved.Docking != "" && saved.Scale > 0
	for _, panel := range panels {
		p := &dockedPanel{Panel: panel}
		if optioned, ok := panel.(kit.Optioned); ok {
			p.PanelOptions = optioned.Options()
		}
		open, known := saved.Panels[p.Title()]
		p.open, usable = open || p.Place() == kit.Center, usable && known
		d.panels = append(d.panels, p)
	}
	if d.reset = !usable; usable {
		d.saved, d.scale = saved.Docking, saved.Scale
	}
}

var storedSize = regexp.MustCompile(`SizeRef=(\d+),(\d+)`)

// prepare loads the saved layout, and keeps the panels' sizes in proportion to the scale.
func (d *dock) prepare(scale float32) {
	if d.saved == "" && d.scale != 0 && d.scale != scale && !d.reset {
		d.saved = imgui.SaveIniSettingsToMemory()
	}
	if d.saved != "" {
		scaled := func(digits string) int {
			n, _ := strconv.Atoi(digits) // the pattern allows only digits
			return int(min(max(float32(n)*scale/d.scale+0.5, 1), 30000))
		}
		imgui.LoadIniSettingsFromMemory(storedSize.ReplaceAllStringFunc(d.saved, func(text string) string {
			size := storedSize.FindStringSubmatch(text)
			return fmt.Sprintf("SizeRef=%d,%d", scaled(size[1]), scaled(size[2]))
		}))
	}
	d.saved, d.scale = "", scale
}

func (d *dock) layout() prefs.Layout {
	layout := prefs.Layout{Panels: map[string]bool{}, Scale: d.scale}
	if d.reset {
		return layout
	}
	for _, p := range d.panels {
		layout.Panels[p.Title()] = p.open
	}
	layout.Docking = imgui.SaveIniSettingsToMemory()
	return layout
}

func (d *dock) find(title string) *dockedPanel {
	if i := slices.IndexFunc(d.panels, func(p *dockedPanel) bool { return p.Title() == title }); i >= 0 {
		return d.panels[i]
	}
	return nil
}

func (d *dock) show(title string) {
	if p := d.find(title); p != nil {
		p.open, p.raise = true, true
		d.maximized = d.maximized && p.Place() == kit.Center
	}
}

// build makes the default layout.
func (d *dock) build() {
	size := imgui.MainViewport().WorkSize()
	size = kit.V(max(size.X, 320), max(size.Y, 240))
	imgui.InternalDockBuilderRemoveNode(dockID)
	imgui.InternalDockBuilderAddNodeV(dockID, imgui.DockNodeFlags(imgui.DockNodeFlagsDockSpace))
	imgui.InternalDockBuilderSetNodeSize(dockID, size)
	split := func(node imgui.ID, side imgui.Dir, share float32) (part, rest imgui.ID) {
		imgui.InternalDockBuilderSplitNode(node, side, share, &part, &rest)
		return part, rest
	}
	rightWidth, leftWidth := min(kit.Px(364), size.X*0.285), min(kit.Px(270), size.X*0.2)
	right, center := split(dockID, imgui.DirRight, rightWidth/size.X)
	left, center := split(center, imgui.DirLeft, leftWidth/(size.X-rightWidth))
	bottom, center := split(center, imgui.DirDown, min(kit.Px(250)/size.Y, 0.32))
	leftBottom, left := split(left, imgui.DirDown, 0.4)
	nodes := map[kit.Place]imgui.ID{kit.Center: center, kit.Left: left, kit.Right: right, kit.Bottom: bottom, kit.LeftBottom: leftBottom}
	taken := map[kit.Place]int{}
	for _, p := range d.panels {
		imgui.InternalDockBuilderDockWindow(p.label(), nodes[p.Place()])
		// A panel that was asked for before there was a layout stays in front.
		asked := slices.ContainsFunc(d.panels, func(other *dockedPanel) bool { return other.raise && other.Place() == p.Place() })
		if p.open = !p.Closed || p.raise; p.open {
			taken[p.Place()]++
			p.raise = p.raise || !asked
		}
	}
	if taken[kit.Center] == 1 {
		node := imgui.InternalDockBuilderGetNode(center)
		node.InternalSetLocalFlags(node.LocalFlags() | imgui.DockNodeFlags(imgui.DockNodeFlagsNoTabBar|imgui.DockNodeFlagsNoDockingOverMe))
	}
	imgui.InternalDockBuilderFinish(dockID)
}

func (d *dock) tick() {
	for _, p := range d.panels {
		if ticker, ok := p.Panel.(kit.Ticker); ok && p.fault == "" {
			d.guard(p, ticker.Tick)
		}
	}
}

// draw reports whether the pointer is over a panel in which keys act on the scene.
func (d *dock) draw(ed *core.Editor, visible bool) (overScene bool) {
	screen := imgui.MainViewport()
	d.center = imgui.Rect{Min: screen.WorkPos(), Max: screen.WorkPos().Add(screen.WorkSize())}
	flags := imgui.DockNodeFlagsNone
	alone := d.maximized && !d.reset
	if !visible || alone {
		flags = imgui.DockNodeFlagsKeepAliveOnly
	} else if d.reset && imgui.FrameCount() > 1 { // the bars' heights are known after one frame
		d.build()
		d.room = centerRoom{}
		d.reset = false
	}
	if d.reset {
		return false
	}
	d.room.keep(screen.WorkSize())
	// The gaps between panels show the backdrop.
	imgui.PushStyleColorU32(imgui.ColWindowBg, kit.ColorBackdrop.U32())
	imgui.PushStyleColorU32(imgui.ColBorder, kit.ColorBackdrop.U32())
	imgui.PushStyleVarVec2(imgui.StyleVarFramePadding, kit.V(kit.Px(10), kit.Px(6)))
	imgui.DockSpaceOverViewportV(dockID, screen, flags, &imgui.WindowClass{})
	imgui.PopStyleVar()
	imgui.PopStyleColorV(2)
	if !visible {
		return false
	}
	if node := imgui.InternalDockBuilderGetCentralNode(dockID); node.CData != nil && !alone {
		d.center = imgui.Rect{Min: node.Pos(), Max: node.Pos().Add(node.Size())}
	}
	d.frames++
	for _, p := range d.panels {
		if p.open && ed.Active() != nil && (!alone || p.Place() == kit.Center) {
			overScene = d.drawPanel(p) && p.SceneKeys || overScene
		}
	}
	return overScene
}

// warmingUp holds the viewport back until the other panels are on the screen, since its first picture compiles shaders.
func (d *dock) warmingUp() bool { return d.frames <= 3 }

func (d *dock) drawPanel(p *dockedPanel) (hovered bool) {
	flags, padding, open := imgui.WindowFlagsNoCollapse|imgui.WindowFlagsNoFocusOnAppearing, imgui.CurrentStyle().WindowPadding(), &p.open
	if p.Bare {
		flags, padding = flags|imgui.WindowFlagsNoScrollbar|imgui.WindowFlagsNoScrollWithMouse, kit.V(0, 0)
	}
	if p.Place() == kit.Center {
		open = nil
	}
	if p.raise {
		imgui.SetNextWindowFocus()
	}
	imgui.SetNextWindowSizeV(kit.V(kit.Px(420), kit.Px(360)), imgui.CondFirstUseEver)
	label := p.label()
	if d.maximized {
		label += " alone" // another window, so that the docked one keeps its place
		flags |= imgui.WindowFlagsNoDecoration | imgui.WindowFlagsNoMove | imgui.WindowFlagsNoDocking | imgui.WindowFlagsNoSavedSettings | imgui.WindowFlagsNoBringToFrontOnFocus
		imgui.SetNextWindowPos(d.center.Min)
		imgui.SetNextWindowSize(d.center.Max.Sub(d.center.Min))
	}
	imgui.PushStyleVarVec2(imgui.StyleVarWindowPadding, padding)
	imgui.PushStyleVarVec2(imgui.StyleVarFramePadding, kit.V(kit.Px(10), kit.Px(6)))
	visible := imgui.BeginV(label, open, flags)
	imgui.PopStyleVarV(2)
	defer imgui.End()
	if p.raise {
		selectTab()
		p.raise = imgui.IsWindowAppearing() && !visible
	}
	if p.Place() == kit.Center && d.frames == 2 {
		// A closing menu hands the focus to the last panel that had it, which must not be a hidden tab.
		imgui.InternalFocusWindowV(imgui.InternalCurrentWindow(), imgui.FocusRequestFlagsUnlessBelowModal)
	}
	switch {
	case !visible:
		return false
	case p.Place() == kit.Center && d.warmingUp():
		kit.Placeholder(p.Icon, "Preparing the view…")
	case p.fault == "":
		d.guard(p, p.Draw)
	default:
		kit.Banner(kit.IconError, kit.ColorError, "This panel stopped because of a fault in Diorama. Your scene is unharmed.\n"+p.fault)
		if imgui.Button("Try Again") {
			p.fault = ""
		}
	}
	return imgui.IsWindowHoveredV(imgui.HoveredFlagsChildWindows | imgui.HoveredFlagsNoPopupHierarchy)
}

// selectTab brings the current window's tab to the front. Focus alone does that for only one window a frame.
func selectTab() {
	window := imgui.InternalCurrentWindow()
	if node := window.DockNode(); node.CData != nil && node.TabBar().CData != nil {
		node.TabBar().SetNextSelectedTabId(window.TabId())
	}
}

// guard keeps a fault in one panel from ending the editor.
func (d *dock) guard(p *dockedPanel, run func()) {
	stacks := imgui.NewEmptyErrorRecoveryState()
	imgui.InternalErrorRecoveryStoreState(stacks)
	defer func() {
		fault := recover()
		if fault == nil {
			return
		}
		io := imgui.CurrentIO()
		io.SetConfigErrorRecoveryEnableAssert(false)
		imgui.InternalErrorRecoveryTryToRecoverState(stacks)
		io.SetConfigErrorRecoveryEnableAssert(true)
		p.fault = fmt.Sprint(fault)
		d.log.Error(fmt.Errorf("%s in the %s panel: %v", InternalFault, p.Title(), fault))
		d.log.Detail("%s", debug.Stack())
	}()
	run()
}

// InternalFault starts the message that is logged when a panel panics.
const InternalFault = "internal fault"
