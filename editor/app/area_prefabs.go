package app

import (
	"github.com/diorama-editor/diorama/internal/editor/prefabs"
	"github.com/diorama-editor/diorama/internal/ui/kit"
)

func (s *session) addPrefabs() { prefabs.Install(s.editor) }

func (s *session) addPrefabsPanels(*kit.Host) {}
