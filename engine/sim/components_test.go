package sim

import (
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/google/uuid"

	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/engine"
)

func TestColliderBoxFitsUnlessGiven(t *testing.T) {
	r := engine.NewRegistry()
	if err := Register(r); err != nil {
		t.Fatal(err)
	}
	w := engine.NewWorld(r)
	e, _ := w.Spawn(uuid.New(), "Group", 0)
	child, _ := w.Spawn(uuid.New(), "Cube", e)
	w.Meshes.Set(child, engine.Mesh{Primitive: "cube"})
	w.Transforms.Mut(child).Position = mgl64.Vec3{2, 3, 0}
	w.UpdateTransforms()
	ecs.StoreOf[Collider](w.ECS).Set(e, Collider{Size: mgl64.Vec3{4, 0, 0}, Center: mgl64.Vec3{1, 1, 0}})
	if box := ColliderBox(w, nil, e); box.Size() != (mgl64.Vec3{4, 1, 1}) || box.Center() != (mgl64.Vec3{1, 4, 0}) {
		t.Errorf("the box is %v", box)
	}
}
