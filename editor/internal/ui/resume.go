package ui

import (
	"os"
	"path/filepath"
	"slices"

	"github.com/diorama-editor/diorama/editor/internal/ui/prefs"
)

// Resume opens the scenes that were open when the editor last ended, and reports whether there were any.
func (s *Shell) Resume() bool { return !s.preferences.forgetTabs && s.resume() }

func (o *opener) resume() bool {
	tabs := o.store.Tabs()
	for _, path := range tabs.Scenes {
		if _, err := os.Stat(path); err == nil {
			o.startOpening(filepath.Base(path), o.loader(path)).resumed = true
			o.resuming = &tabs
		}
	}
	return o.resuming != nil
}

// finishResuming runs when the last of those scenes has loaded, or failed to.
func (o *opener) finishResuming() {
	if d := o.editor.Find(o.resuming.Active); d != nil {
		o.tabs.switchTo(d)
	}
	o.resuming = nil
	o.recovery.offer("", true)
}

// rememberTabs stores the tabs as they change, so that a crash does not lose them either.
func (o *opener) rememberTabs() {
	var tabs prefs.Tabs
	for _, d := range o.editor.Documents() {
		if d.Path() != "" {
			tabs.Scenes = append(tabs.Scenes, d.Path())
		}
		if d == o.editor.Active() {
			tabs.Active = d.Path()
		}
	}
	if o.resuming != nil || tabs.Active == o.stored.Active && slices.Equal(tabs.Scenes, o.stored.Scenes) {
		return
	}
	o.stored = tabs
	if err := o.store.SaveTabs(tabs); err != nil {
		o.editor.Log.Detail("The open scenes cannot be stored: %v", err)
	}
}
