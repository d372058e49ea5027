package app

import (
	"path/filepath"

	"github.com/diorama-editor/diorama/internal/editor"
	"github.com/diorama-editor/diorama/internal/render"
	"github.com/diorama-editor/diorama/internal/render/vk"
	"github.com/diorama-editor/diorama/internal/ui/kit"
)

type renderArea struct {
	renderer *render.Renderer
	host     *kit.Host // nil without a window
}

type renderCommands struct {
	Render renderCommand `cmd:"" help:"Render a scene or a model to an image, without a window."`
	Doctor doctorCommand `cmd:"" help:"Report on Vulkan, the display and the importer, with the fix for each problem."`
}

// openRenderer gives the session its renderer, which presents to window unless
// that is nil, and closes with the session.
func (s *session) openRenderer(window *vk.Window, wake func()) (*render.Renderer, error) {
	log := s.editor.Log
	renderer, err := render.New(render.Options{
		GPU: s.flags.GPU, Shaders: s.flags.Shaders, Window: window, Wake: wake,
		Warn: func(message string) { log.Add(editor.LevelWarning, message) },
		Info: func(message string) { log.Add(editor.LevelInfo, message) },
	})
	if err != nil {
		return nil, err
	}
	s.render.renderer = renderer
	s.onClose(renderer.Close)
	return renderer, nil
}

// renderer returns the session's renderer. Without a window it is opened on
// first use, so that only what draws needs Vulkan.
func (s *session) renderer() (*render.Renderer, error) {
	if s.render.renderer != nil {
		return s.render.renderer, nil
	}
	return s.openRenderer(nil, nil)
}

func (s *session) addRender() {
	s.editor.Register(editor.Action{
		Name: "render", Usage: "OUT.png [FLAGS]", Title: "Render Image…", Menu: "File",
		Help: "Renders the open scene to an image. It takes the picture flags of the command line's render, such as --size and --camera, and --view for the viewport's camera.",
		Run:  s.runRenderAction,
	})
}

func (s *session) addRenderPanels(host *kit.Host) { s.render.host = host }

// askWhereToRender renders what the viewport sees to a file that the user picks.
func (s *session) askWhereToRender(d *editor.Document) {
	s.render.host.ChooseFile(kit.FileRequest{
		Title: "Render Image", Mode: kit.SaveFile, Button: "Render", Dir: filepath.Dir(d.Path()), Name: d.Title() + ".png", Suffixes: []string{".png", ".jpg"},
		Done: func(path string) {
			if s.editor.Do("render", path, "--view", "--size", "1920x1080") {
				s.editor.Log.Info("Rendered %s.", path)
			}
		},
	})
}
