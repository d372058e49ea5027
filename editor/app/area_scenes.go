package app

import "github.com/diorama-editor/diorama/internal/ui/kit"

type sceneCommands struct{}

func (s *session) addScenes() {}

func (s *session) addScenesPanels(*kit.Host) {}
