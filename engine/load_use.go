package engine

import "github.com/diorama-editor/diorama/assets"

// UseAssets asks for every asset that the world uses, without waiting. The next
// [assets.Library.Evict] therefore spares them.
func (w *World) UseAssets(library *assets.Library) {
	r := requests{library: library, kinds: ^AssetKinds(0), seen: map[request]bool{}}
	r.world(w)
}
