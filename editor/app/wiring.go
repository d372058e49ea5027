package app

import (
	"image"

	"github.com/diorama-editor/diorama/editor/internal/assetops"
	"github.com/diorama-editor/diorama/editor/internal/blockout"
	"github.com/diorama-editor/diorama/editor/internal/core"
	"github.com/diorama-editor/diorama/editor/internal/inspectops"
	"github.com/diorama-editor/diorama/editor/internal/keying"
	"github.com/diorama-editor/diorama/editor/internal/merges"
	"github.com/diorama-editor/diorama/editor/internal/play"
	"github.com/diorama-editor/diorama/editor/internal/prefabs"
	"github.com/diorama-editor/diorama/editor/internal/preview"
	"github.com/diorama-editor/diorama/editor/internal/projectops"
	"github.com/diorama-editor/diorama/editor/internal/replace"
	"github.com/diorama-editor/diorama/editor/internal/sculpt"
	"github.com/diorama-editor/diorama/editor/internal/splines"
	"github.com/diorama-editor/diorama/editor/internal/thumbnail"
	"github.com/diorama-editor/diorama/editor/internal/tools"
	"github.com/diorama-editor/diorama/editor/internal/ui/animation"
	"github.com/diorama-editor/diorama/editor/internal/ui/browser"
	"github.com/diorama-editor/diorama/editor/internal/ui/conflicts"
	"github.com/diorama-editor/diorama/editor/internal/ui/gitsetup"
	"github.com/diorama-editor/diorama/editor/internal/ui/kit"
	"github.com/diorama-editor/diorama/editor/internal/ui/playui"
	"github.com/diorama-editor/diorama/editor/internal/ui/prefabui"
	"github.com/diorama-editor/diorama/editor/internal/ui/projectui"
	"github.com/diorama-editor/diorama/editor/internal/ui/stats"
	"github.com/diorama-editor/diorama/editor/internal/ui/terrainui"
	"github.com/diorama-editor/diorama/editor/internal/ui/viewport"
	"github.com/diorama-editor/diorama/geom"
	"github.com/diorama-editor/diorama/internal/base/userdirs"
	"github.com/diorama-editor/diorama/render"
	"github.com/diorama-editor/diorama/render/view"
)

// addActions gives the editor every action and tool that works without a window.
func (s *session) addActions() {
	prefabs.Install(s.editor)
	s.assets = assetops.Install(s.editor, assetOptions(s.purpose))
	s.onClose(s.assets.Close)
	s.editor.Register(merges.Actions()...)
	s.editor.Register(projectops.Actions()...)
	s.editor.Register(s.mergeDriverAction())
	inspectops.Register(s.editor)
	s.editor.Register(replace.Action())

	var folders tools.Options
	if s.purpose == forWindow {
		folders = tools.Options{ConfigDir: userdirs.Config(), StateDir: userdirs.State()}
	}
	s.tools = tools.New(s.editor, folders)
	blockout.Install(s.tools)
	sculpt.Install(s.tools)
	splines.Install(s.tools)

	keying.Install(s.tools) // before the clips, whose attachments follow the poses that it makes
	preview.Register(s.editor)
	s.tools.Extend(tools.Extension{
		Decorate: func(d *core.Document, f *view.Frame) { preview.Of(d).Decorate(f) },
		Click: func(d *core.Document, c tools.Click) bool {
			return preview.Of(d).Pick(c.Camera, c.Size, c.Pixel, 9*max(c.Scale, 1))
		},
	})
	s.play = play.Install(s.editor, play.Options{Systems: s.options.Systems, NoRules: s.options.Player.NoRules})

	s.editor.Register(core.Action{
		Name: "export", Usage: "OUT.glb", Title: "Export as GLB…", Menu: "File", Run: s.runExport,
		Help: "Writes the open scene, with its unsaved edits, as one glTF 2.0 binary file.",
	}, s.bakeAction(), s.shipAction(), core.Action{
		Name: "render", Usage: "OUT.png [FLAGS]", Title: "Render Image…", Menu: "File", Run: s.runRenderAction,
		Help: "Renders the open scene to an image. It takes the picture flags of the command line's render, such as --size and --camera, and --view for the viewport's camera.",
	}, core.Action{
		Name: "inspect", Usage: "[--bones]", Help: "Describes the open scene as the command line's inspect --json does.",
		Run: runInspect,
	})
}

// addPanels gives a window its panels, after the shell's own.
func (s *session) addPanels(host *kit.Host, newSurface func() view.Surface) {
	s.host = host
	views := viewport.Add(host, s.tools, newSurface)
	views.Stats = stats.Draw
	s.onClose(views.Close)

	options := assetOptions(s.purpose)
	options.OnChange = s.editor.Wake
	maker := thumbnail.NewMaker(options, forgetfulImager{s.opened})
	s.onClose(maker.Close)
	host.AddPanel(browser.New(host, s.editor, s.assets, maker))

	animation.Add(host, s.editor, s.tools)
	s.editor.OnOpen(s.frameMotion)

	playui.Add(host, s.tools, s.play)
	conflicts.Add(host, s.editor)
	gitsetup.Add(host, s.editor)
	prefabui.Add(host, s.editor)
	projectui.Add(host, s.editor)
	terrainui.Add(host, s.editor)
	host.Choices["face"] = func() []string { return blockout.FaceNames(s.editor.Active()) }
}

// forgetfulImager draws worlds that are each drawn only once.
type forgetfulImager struct{ renderer *render.Renderer }

func (i forgetfulImager) Image(frame *view.Frame) (*image.NRGBA, error) {
	defer i.renderer.ForgetImage()
	return i.renderer.Image(frame)
}

// frameMotion fits a previewed model's whole clip into the view. The viewport by
// itself frames one moment, and nothing of a file without a mesh.
func (s *session) frameMotion(d *core.Document) {
	if p := preview.Of(d); d.Model() != "" && p.Rig() != nil {
		// Framing leaves room for the gizmo and the surroundings, which a preview does without.
		reach := p.Reach()
		inset := reach.Size().Mul(0.1)
		s.tools.View(d).Frame(geom.Box{Min: reach.Min.Add(inset), Max: reach.Max.Sub(inset)})
	}
}

// openRenderer gives the session its renderer, which presents to window unless
// that is nil, and closes with the session.
func (s *session) openRenderer(window *render.Window, wake func()) (*render.Renderer, error) {
	log := s.editor.Log
	renderer, err := render.New(render.Options{
		GPU: s.flags.GPU, Window: window, Wake: wake,
		Warn:  func(message string) { log.Add(core.LevelWarning, message) },
		Debug: render.DebugOptions{Shaders: s.flags.Shaders, Info: func(message string) { log.Add(core.LevelInfo, message) }},
	})
	if err != nil {
		return nil, err
	}
	if s.opened = renderer; window != nil {
		s.editor.Hooks.ScreenSize = renderer.ScreenSize
	}
	s.onClose(renderer.Close)
	return renderer, nil
}

// renderer returns the session's renderer. Without a window it is opened on
// first use, so that only what draws needs Vulkan.
func (s *session) renderer() (*render.Renderer, error) {
	if s.opened != nil {
		return s.opened, nil
	}
	return s.openRenderer(nil, nil)
}
