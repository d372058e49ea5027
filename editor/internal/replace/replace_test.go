package replace

import (
	"testing"

	"github.com/diorama-editor/diorama/editor/internal/tools"
	"github.com/diorama-editor/diorama/editor/internal/tools/toolstest"
	"github.com/diorama-editor/diorama/internal/test/assettest"
)

const house = `diorama: 1
entities:
  - name: Wall
    components:
      mesh: {primitive: cube}
`

func open(t *testing.T) *toolstest.Harness {
	h := toolstest.New(t, func(t *tools.Tools) { t.Editor().Register(Action()) })
	h.Write("tri.glb", string(assettest.Triangle(1)))
	h.Write("house.scene.yaml", house)
	h.Run("sync")
	return h
}

func TestReplaceKeepsIdentityPlaceAndChildren(t *testing.T) {
	h := open(t)
	h.Run("create light Lamp; create cube Box; set material.color '#ff0000'; add collider; move 1 2 3; select Lamp; parent Box; select Box")
	id, w := h.Run("get id"), h.Doc.World()
	h.WantSteps(1, func() { h.Want("replace tri.glb", "1") })
	box := h.Entity("Box")
	if w.Meshes.Has(box) || w.Materials.Has(box) || w.Models.Get(box).Asset.Path != "tri.glb" {
		t.Error("the cube is not the model")
	}
	h.Run("replace house.scene.yaml; create empty Sign; parent Box/Wall; select Box Box/Wall")
	h.Want("replace tri.glb", "1")
	h.Want("select Box/Sign Box/Lamp Box; get id", id)
	h.Want("get transform.position", "[1,2,3]")
	h.Want("get collider.layers", "1")
	if w.Prefabs.Has(box) || w.Len() != 3 {
		t.Errorf("%d entities are left", w.Len())
	}
	h.Run("undo; select Box/Wall/Sign")
}

func TestReplaceRefuses(t *testing.T) {
	h := open(t)
	h.Refuse("replace tri.glb", "nothing is selected")
	h.Run("create house.scene.yaml; create cube A; select A Wall")
	h.Refuse("replace missing.glb", "missing.glb")
	h.Refuse("replace notes.txt", "neither a model nor a scene")
	h.Refuse("replace house.scene.yaml", "part of a prefab")
	h.Run("select A")
	h.Refuse("replace a.scene.yaml", "itself")
	h.Want("get mesh.primitive", `"cube"`)
	h.Want("select Wall; replace tri.glb", "1")
}
