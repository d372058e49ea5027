package app

import "github.com/diorama-editor/diorama/internal/ui/kit"

type toolsArea struct{}

func (s *session) addTools() {}

func (s *session) addToolsPanels(*kit.Host) {}
