package app

import (
	"github.com/diorama-editor/diorama/internal/editor/preview"
	"github.com/diorama-editor/diorama/internal/ui/animation"
	"github.com/diorama-editor/diorama/internal/ui/kit"
)

type animArea struct{}

type exportCommands struct{}

func (s *session) addAnim() { preview.Register(s.editor) }

func (s *session) addAnimPanels(host *kit.Host) {
	host.AddPanel(animation.New(s.editor, host))
}
