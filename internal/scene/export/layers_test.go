package export_test

import (
	"bytes"
	"testing"
	"testing/fstest"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/diorama-editor/diorama/internal/scene/export"
	"github.com/diorama-editor/diorama/scenes"
)

func TestAnExportedTerrainHasItsLayersColourAndNotTheirWeights(t *testing.T) {
	source := fstest.MapFS{"main.scene.yaml": sceneOf(`terrain: {size: 4, layers: [{color: "#00ff00", roughness: 0.25}]}`)}
	scene := must(scenes.Load(source, "main.scene.yaml", scenes.Options{}))
	defer func() { must(0, scene.Close()) }()
	var out bytes.Buffer
	must(export.WriteScene(&out, scene.World, scene.Library))
	m := modelIn(t, fstest.MapFS{"out.glb": {Data: out.Bytes()}}, "out.glb")
	surface := m.Meshes[0].Surfaces[0]
	if material := m.Materials[surface.Material]; surface.Colors[0] != (mgl32.Vec4{0, 1, 0, 1}) || material.Roughness != 0.25 {
		t.Errorf("the ground has the colour %v and the roughness %v", surface.Colors[0], material.Roughness)
	}
}
