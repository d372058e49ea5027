package app

import (
	"github.com/diorama-editor/diorama/internal/editor"
	"github.com/diorama-editor/diorama/internal/render"
	"github.com/diorama-editor/diorama/internal/render/vk"
)

type renderArea struct{ renderer *render.Renderer }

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
		Name: "render", Usage: "OUT.png [FLAGS]",
		Help: "Renders the open scene to an image. It takes the picture flags of the command line's render, such as --size and --camera.",
		Run:  s.runRenderAction,
	})
}
