package app

import "github.com/diorama-editor/diorama/internal/ui/kit"

func (s *session) addPrefabs() {}

func (s *session) addPrefabsPanels(*kit.Host) {}
