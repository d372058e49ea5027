package app

import "github.com/diorama-editor/diorama/internal/ui/kit"

type animArea struct{}

type exportCommands struct{}

func (s *session) addAnim() {}

func (s *session) addAnimPanels(*kit.Host) {}
