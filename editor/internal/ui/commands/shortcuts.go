package commands

import (
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/diorama-editor/diorama/editor/internal/core"
	"github.com/diorama-editor/diorama/editor/internal/ui/keys"
)

// Focus is what the keyboard is being used for in this frame.
type Focus struct {
	// OverScene is set while the pointer is over a panel in which keys act on the scene.
	OverScene bool
	// Taken is set while a panel uses plain keys for itself.
	Taken bool
}

// Redirect has the shortcut of the command with that script line run do instead, in this frame.
func (s *Set) Redirect(line string, do func()) { s.redirected[line] = do }

// HandleKeys runs the command whose shortcut was pressed. Call it after the panels are drawn.
func (s *Set) HandleKeys(focus Focus) {
	defer clear(s.redirected)
	chord, repeated := keys.Pressed()
	if chord == 0 || imgui.InternalTopMostPopupModal().CData != nil {
		return
	}
	typing := imgui.CurrentIO().WantTextInput()
	busy := focus.Taken || typing || imgui.IsAnyItemActive() || imgui.IsPopupOpenStrV("", imgui.PopupFlagsAnyPopup)
	if busy && !chord.IsCommand() {
		return
	}
	for _, c := range s.all {
		// A field that was entered but not changed has nothing of its own to undo.
		stepsHistory := c.line == "undo" || c.line == "redo"
		fieldsOwn := typing && chord.EditsText() && (!stepsHistory || imgui.CurrentContext().ActiveIdHasBeenEditedBefore())
		outOfScope := c.Action.Scope == core.OverScene && (busy || !focus.OverScene)
		if slices.Contains(c.Chords, chord) && !fieldsOwn && !outOfScope && (!repeated || stepsHistory) &&
			(s.Enabled(c) || typing && !stepsHistory) {
			if do := s.redirected[c.line]; do != nil {
				s.Later(do)
			} else {
				s.Run(c)
			}
			return
		}
	}
}

// leaveTextField ends typing, so that the field commits when it is next drawn. It reports whether there was any.
func leaveTextField() bool {
	active := imgui.InternalActiveID()
	if active == 0 || imgui.InternalInputTextState(active).CData == nil {
		return false
	}
	imgui.InternalClearActiveID()
	return true
}
