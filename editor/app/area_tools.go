package app

import (
	"github.com/diorama-editor/diorama/internal/editor/tools"
	"github.com/diorama-editor/diorama/internal/ui/kit"
	"github.com/diorama-editor/diorama/internal/ui/stats"
	"github.com/diorama-editor/diorama/internal/ui/viewport"
	"github.com/diorama-editor/diorama/internal/userdirs"
)

type toolsArea struct{ *tools.Tools }

func (s *session) addTools() {
	var options tools.Options
	if s.purpose == forWindow {
		options = tools.Options{ConfigDir: userdirs.Config(), StateDir: userdirs.State()}
	}
	s.tools.Tools = tools.New(s.editor, options)
}

func (s *session) addToolsPanels(host *kit.Host) {
	surface := s.render.renderer.NewViewport()
	s.onClose(surface.Close)
	viewport.Add(host, s.tools.Tools, surface).Stats = stats.Draw
}
