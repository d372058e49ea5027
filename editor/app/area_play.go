package app

import "github.com/diorama-editor/diorama/internal/ui/kit"

type playArea struct{}

func (s *session) addPlay() {}

func (s *session) addPlayPanels(*kit.Host) {}
