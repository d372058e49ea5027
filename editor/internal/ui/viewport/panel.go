// Package viewport is the panel that shows the scene. It hands the pointer and
// the keys to the tools, and draws what they and the renderer make of them.
package viewport

import (
	"time"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/editor/internal/core"
	"github.com/diorama-editor/diorama/editor/internal/tools"
	"github.com/diorama-editor/diorama/editor/internal/ui/kit"
	"github.com/diorama-editor/diorama/render/view"
)

// rememberAfter is how long the camera rests before its place is written to disk.
const rememberAfter = time.Second

// Panel shows the active document.
type Panel struct {
	// Stats draws the renderer's figures at the cursor. It may be nil.
	Stats func(view.Stats)

	host    *kit.Host
	tools   *tools.Tools
	editor  *core.Editor
	surface view.Surface

	shown   *tools.Viewport
	pointer mgl64.Vec2
	failure string // the renderer's last, so that it is logged once
	rest    restTimer
	array   arrayForm
	grid    gridEdit
	// bookmark is the name being typed for a new one.
	bookmark string
}

// Add puts the viewport and its tool bar items into a window.
func Add(host *kit.Host, t *tools.Tools, surface view.Surface) *Panel {
	p := &Panel{host: host, tools: t, editor: t.Editor(), surface: surface, array: arrayForm{count: 3}}
	host.AddPanel(p)
	host.Toolbar = append(host.Toolbar, p.drawToolbar)
	return p
}

// Title implements kit.Panel.
func (p *Panel) Title() string { return "Viewport" }

// Place implements kit.Panel.
func (p *Panel) Place() kit.Place { return kit.Center }

// Options implements kit.Optioned.
func (p *Panel) Options() kit.PanelOptions {
	return kit.PanelOptions{Icon: kit.IconScene, Bare: true, SceneKeys: true}
}

// Draw implements kit.Panel.
func (p *Panel) Draw() {
	doc, origin, size := p.editor.Active(), imgui.CursorScreenPos(), imgui.ContentRegionAvail()
	if doc == nil || size.X < 2 || size.Y < 2 {
		return
	}
	v := p.tools.View(doc)
	if p.shown != nil && p.shown != v {
		p.shown.Leave()
	}
	p.shown = v

	// The controls come first, so that they have first claim on the pointer, but are drawn on top.
	list := imgui.WindowDrawList()
	list.ChannelsSplit(2)
	list.ChannelsSetCurrent(1)
	if !v.Captured() {
		p.drawControls(doc, v, origin, size)
	}
	if p.tools.Settings.Stats && p.Stats != nil {
		imgui.SetCursorScreenPos(origin.Add(kit.V(kit.Px(8), kit.Px(80))))
		p.Stats(p.surface.Stats())
	}
	list.ChannelsSetCurrent(0)
	defer list.ChannelsMerge()

	imgui.SetCursorScreenPos(origin)
	imgui.InvisibleButtonV("scene", size, imgui.ButtonFlagsMouseButtonLeft|imgui.ButtonFlagsMouseButtonRight|imgui.ButtonFlagsMouseButtonMiddle)
	in := p.readInput(origin, size)
	over, dropped := p.followDrag(v)
	in.Over = in.Over || over
	frame, screen := v.Update(in)
	if dropped {
		v.Drop()
	}
	c := canvas{list, origin, size}
	p.drawPicture(c, frame)
	c.overlay(frame.Overlay, frame.Camera)
	c.screen(screen)
	p.drawFooter(c, doc, v, screen.Hint)
	p.schedule(v, frame.Camera)
}

func (p *Panel) followDrag(v *tools.Viewport) (over, dropped bool) {
	if path, ok := kit.DraggedAsset(); ok && tools.Accepts(path) {
		if over, dropped = kit.DropTarget(false); over {
			v.DragOver(path)
			return over, dropped
		}
	}
	v.DragAway()
	return false, false
}

func (p *Panel) drawPicture(c canvas, frame *view.Frame) {
	texture, again, err := p.surface.Draw(frame)
	if err != nil {
		if err.Error() != p.failure {
			p.editor.Log.Error(err)
		}
		p.failure = err.Error()
		imgui.SetCursorScreenPos(c.origin)
		kit.Placeholder(kit.IconError, "The scene cannot be drawn. It can still be edited and saved.\n"+p.failure)
		imgui.Dummy(kit.V(0, 0))
		return
	}
	if p.failure = ""; again {
		p.host.Redraw()
	}
	c.list.AddImage(kit.TextureRef(imgui.TextureID(texture)), c.origin, c.origin.Add(c.size))
}

// restTimer notices when the camera and the settings have stopped changing.
type restTimer struct {
	camera   view.Camera
	settings tools.Settings
	since    float64 // ImGui's clock
	pending  bool
}

func (p *Panel) schedule(v *tools.Viewport, camera view.Camera) {
	if v.WantsKeys() {
		p.host.TakeKeys()
	}
	if v.Busy() {
		p.host.Redraw()
	}
	if camera != p.rest.camera || p.tools.Settings != p.rest.settings {
		p.rest = restTimer{camera, p.tools.Settings, imgui.Time(), true}
	}
	switch {
	case !p.rest.pending:
	case imgui.Time()-p.rest.since < rememberAfter.Seconds()/2:
		p.host.RedrawIn(rememberAfter)
	default:
		p.rest.pending = false
		v.Remember()
	}
}
