package core

import "github.com/diorama-editor/diorama/internal/scene/scenefile"

// FollowStrays has the document look after the children that its file adds to
// prefab members which are not there: they rejoin a mended prefab, and lose their
// parent with the scene's last instance.
func (d *Document) FollowStrays() {
	var strays scenefile.Strays
	d.OnRefresh(func() { strays.Update(d.text) })
}
