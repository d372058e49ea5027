package ui

import "github.com/diorama-editor/diorama/internal/asset/catalog"

// LookAtDisk has every open project scanned again. The window calls it on getting the focus, since a
// network disk sends no events for what other programs did meanwhile.
func (s *Shell) LookAtDisk() {
	for _, d := range s.editor.Documents() {
		catalog.Of(d.Library().FS()).RefreshInBackground()
	}
}
