// Package viewport is the panel that shows the scene. It hands the pointer and
// the keys to the tools, and draws what they and the renderer make of them.
package viewport

import (
	"time"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/diorama-editor/diorama/editor/internal/core"
	"github.com/diorama-editor/diorama/editor/internal/tools"
	"github.com/diorama-editor/diorama/editor/internal/ui/kit"
	"github.com/diorama-editor/diorama/render/view"
)

// rememberAfter is how long the camera rests before its place is written to disk.
const rememberAfter = time.Second

// Panel shows the active document, in one view or several.
type Panel struct {
	// Stats draws the renderer's figures at the cursor. It may be nil.
	Stats func(view.Stats)

	host       *kit.Host
	tools      *tools.Tools
	editor     *core.Editor
	newSurface func() view.Surface
	// surfaces has one for each view, and last the camera inset's. One that does not show is nil.
	surfaces [maxViews + 1]view.Surface

	shown   *tools.Scene
	pointer imgui.Vec2 // where it last was on the screen
	failure string     // the renderer's last, so that it is logged once
	rest    restTimer
	array   arrayForm
	grid    gridEdit
	// bookmark is the name being typed for a new one.
	bookmark string
	// replacing asks for the list of what can replace the selection.
	replacing bool
}

const (
	maxViews     = 4
	insetSurface = maxViews
)

// The layers of the panel's draw list.
const (
	pictureLayer = iota
	plateLayer
	controlLayer
	layerCount
)

// Add puts the viewport and its tool bar items into a window. Close it before the renderer.
func Add(host *kit.Host, t *tools.Tools, newSurface func() view.Surface) *Panel {
	p := &Panel{host: host, tools: t, editor: t.Editor(), newSurface: newSurface, array: arrayForm{count: 3}}
	host.AddPanel(p)
	host.Toolbar = append(host.Toolbar, p.drawToolbar)
	host.Preferences = append(host.Preferences, p.drawPreferences)
	p.editor.Register(core.Action{
		Name: "replace-dialog", Title: "Replace With…", Menu: "Edit", Keys: []string{"Shift+R"}, Scope: core.OverScene, Enabled: core.HasSelection,
		Help: "Lists the project's models and scenes, to replace the selection with one.",
		Run: func(d *core.Document, _ core.Args) (any, error) {
			if p.replacing = core.HasSelection(d); !p.replacing {
				return nil, core.ErrNoSelection
			}
			return nil, nil
		},
	})
	return p
}

// Close frees the pictures.
func (p *Panel) Close() { p.closeSurfaces(0, len(p.surfaces)) }

func (p *Panel) surface(i int) view.Surface {
	if p.surfaces[i] == nil {
		p.surfaces[i] = p.newSurface()
	}
	return p.surfaces[i]
}

func (p *Panel) closeSurfaces(from, to int) {
	for i := from; i < to; i++ {
		if p.surfaces[i] != nil {
			p.surfaces[i].Close()
			p.surfaces[i] = nil
		}
	}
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
	scene := p.tools.View(doc).Scene
	if p.shown != nil && p.shown != scene {
		p.shown.Leave()
	}
	p.shown = scene
	if imgui.IsMousePosValid() {
		p.pointer = imgui.MousePos()
	}
	views := scene.Views()
	p.closeSurfaces(len(views), maxViews)

	// The controls come first, so that they have first claim on the pointer, but are drawn on top.
	all := canvas{imgui.WindowDrawList(), origin, size}
	all.list.ChannelsSplit(layerCount)
	defer all.list.ChannelsMerge()
	all.list.ChannelsSetCurrent(controlLayer)
	below := origin.Y + kit.Px(80)
	if !views[0].Captured() {
		below = max(below, p.drawStrip(all))
	}
	if p.tools.Settings.Stats && p.Stats != nil {
		imgui.SetCursorScreenPos(kit.V(origin.X+kit.Px(8), below))
		p.Stats(p.surface(0).Stats())
	}
	for i, v := range views {
		imgui.PushIDInt(int32(i))
		p.drawView(all.part(i, len(views)), v, i)
		imgui.PopID()
		if len(views) > 1 && v.Current() {
			c := all.part(i, len(views))
			c.list.AddRect(c.origin, c.origin.Add(c.size), kit.ColorAccent.Alpha(0.6))
		}
	}
	p.remember(scene)
}

// part returns the place of one of count views. Two stand side by side, and four in a square.
func (c canvas) part(i, count int) canvas {
	gap := float32(int(kit.Px(2)))
	if count > 1 {
		c.size.X = max(float32(int(c.size.X-gap)/2), 1)
		c.origin.X += float32(i%2) * (c.size.X + gap)
	}
	if count > 2 {
		c.size.Y = max(float32(int(c.size.Y-gap)/2), 1)
		c.origin.Y += float32(i/2) * (c.size.Y + gap)
	}
	return c
}

func (p *Panel) drawView(c canvas, v *tools.Viewport, index int) {
	if imgui.IsWindowHovered() && imgui.IsMouseHoveringRect(c.origin, c.origin.Add(c.size)) {
		v.MakeCurrent()
	}
	c.list.ChannelsSetCurrent(controlLayer)
	imgui.PushClipRect(c.origin, c.origin.Add(c.size), true)
	defer imgui.PopClipRect()
	if !v.Captured() {
		p.drawControls(v, c)
	}
	if v.Main() {
		p.offerInset(c, v)
	}
	c.list.ChannelsSetCurrent(pictureLayer)
	imgui.SetCursorScreenPos(c.origin)
	imgui.InvisibleButtonV("scene", c.size, imgui.ButtonFlagsMouseButtonLeft|imgui.ButtonFlagsMouseButtonRight|imgui.ButtonFlagsMouseButtonMiddle)
	frame, screen := v.Update(p.readInput(c))
	v.Drawing(func() { p.drawPicture(c, p.surface(index), frame) })
	c.overlay(frame.Overlay, frame.Camera)
	c.screen(screen)
	if v.Main() {
		p.drawInset(c, v)
	}
	if v.Current() {
		p.drawFooter(c, v, screen.Hint)
	}
	if v.WantsKeys() {
		p.host.TakeKeys()
	}
	if v.Busy() {
		p.host.Redraw()
	}
	if p.rest.cameras[index] != frame.Camera {
		p.rest.cameras[index] = frame.Camera
		p.rest.restart()
	}
}

func (p *Panel) drawPicture(c canvas, surface view.Surface, frame *view.Frame) {
	texture, again, err := surface.Draw(frame)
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
	if again && surface.Stats().Pictures == 0 {
		// A driver takes seconds over the shaders at its first start, and an empty view looks broken.
		c.centred(c.origin.Add(c.size.Div(2)), kit.ColorFaint.U32(), "Preparing the view…")
	}
}

// restTimer notices when the cameras and the options have stopped changing.
type restTimer struct {
	cameras [maxViews]view.Camera
	since   float64 // ImGui's clock
	pending bool
}

func (r *restTimer) restart() { r.since, r.pending = imgui.Time(), true }

func (p *Panel) remember(scene *tools.Scene) {
	if p.tools.OptionsChanged() && (!p.rest.pending || imgui.IsAnyItemActive()) {
		p.rest.restart()
	}
	switch {
	case !p.rest.pending:
	case imgui.Time()-p.rest.since < rememberAfter.Seconds()/2:
		p.host.RedrawIn(rememberAfter)
	default:
		p.rest.pending = false
		scene.Remember()
	}
}
