package engine

import "github.com/diorama-editor/diorama/ecs"

// UpdateSubtree recomputes the world matrices of e and its descendants from that
// of e's parent. Parallel batches may call it for subtrees that do not overlap,
// which spares a system that moves a crowd the serial [World.UpdateTransforms].
func (w *World) UpdateSubtree(e ecs.Entity) {
	for node := e; node != 0; node = w.following(node, e) {
		w.computeMatrix(node)
	}
}

// AcceptMatrices says that every transform written since the last
// [World.UpdateTransforms] was followed by [World.UpdateSubtree], so that the
// next one need not compute them again.
func (w *World) AcceptMatrices() { w.matrices.sources[0].Drain(func(uint32) {}) }
