package app

import (
	"github.com/diorama-editor/diorama/internal/editor/play"
	"github.com/diorama-editor/diorama/internal/prefab"
	"github.com/diorama-editor/diorama/internal/ui/kit"
	"github.com/diorama-editor/diorama/internal/ui/systems"
)

type playArea struct{ mode *play.Mode }

func (s *session) addPlay() {
	s.play.mode = play.Install(s.editor, play.Options{Systems: s.options.Systems, Prefab: prefab.Load})
}

func (s *session) addPlayPanels(host *kit.Host) { systems.Add(host, s.tools.Tools, s.play.mode) }
