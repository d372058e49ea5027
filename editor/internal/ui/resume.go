package ui

import (
	"os"
	"path/filepath"
	"slices"

	"github.com/diorama-editor/diorama/editor/internal/ui/prefs"
)

// Resume opens the scenes that were open when the editor last ended, and reports whether there were any.
func (s *Shell) Resume() bool {
	tabs := s.options.Store.Tabs()
	if s.forgetTabs {
		return false
	}
	for _, path := range tabs.Scenes {
		if _, err := os.Stat(path); err == nil {
			s.startOpening(filepath.Base(path), s.loader(path)).resumed = true
			s.resuming = &tabs
		}
	}
	return s.resuming != nil
}

// finishResuming runs when the last of those scenes has loaded, or failed to.
func (s *Shell) finishResuming() {
	if d := s.editor.Find(s.resuming.Active); d != nil {
		s.switchTo(d)
	}
	s.resuming = nil
	s.offerRecovery("", true)
}

// rememberTabs stores the tabs as they change, so that a crash does not lose them either.
func (s *Shell) rememberTabs() {
	var tabs prefs.Tabs
	for _, d := range s.editor.Documents() {
		if d.Path() != "" {
			tabs.Scenes = append(tabs.Scenes, d.Path())
		}
		if d == s.editor.Active() {
			tabs.Active = d.Path()
		}
	}
	if s.resuming != nil || tabs.Active == s.tabs.Active && slices.Equal(tabs.Scenes, s.tabs.Scenes) {
		return
	}
	s.tabs = tabs
	if err := s.options.Store.SaveTabs(tabs); err != nil {
		s.editor.Log.Detail("The open scenes cannot be stored: %v", err)
	}
}
