package batch

import (
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/render/view"
)

// The GPU's tables follow Layout, and are looked up for every batch.
func TestABatchWhoseModelIsStillLoadingChangesTheLayout(t *testing.T) {
	s, _ := field(t, 1, 1)
	s.Sync(view.Set{}, view.Set{})
	before, e := s.Layout, spawn(s.World, 0, "cube", mgl64.Vec3{})
	s.World.Meshes.Set(e, engine.Mesh{Asset: assets.Ref{Path: "late.glb"}})
	if s.Sync(view.Set{}, view.Set{}); len(s.Batches) != 2 || s.Layout == before {
		t.Errorf("there are %d batches, and the layout went from %d to %d", len(s.Batches), before, s.Layout)
	}
}
