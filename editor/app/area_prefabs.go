package app

import (
	"github.com/diorama-editor/diorama/internal/editor/prefabs"
	"github.com/diorama-editor/diorama/internal/ui/kit"
	"github.com/diorama-editor/diorama/internal/ui/prefabui"
)

func (s *session) addPrefabs() { prefabs.Install(s.editor) }

func (s *session) addPrefabsPanels(host *kit.Host) { prefabui.Add(host, s.editor) }
