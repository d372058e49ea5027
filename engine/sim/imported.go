package sim

import (
	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/engine"
)

// ColliderOf returns an entity's collider, or else the one that its model's import settings ask for, or nil.
func ColliderOf(w *engine.World, library *assets.Library, e ecs.Entity) *Collider {
	return colliderIn(ecs.StoreOf[Collider](w.ECS), w, library, e)
}

func colliderIn(authored *ecs.Store[Collider], w *engine.World, library *assets.Library, e ecs.Entity) *Collider {
	if authored != nil && authored.Has(e) {
		return authored.Get(e)
	}
	d, _ := w.Drawing(e)
	if library == nil || d.Mesh.Asset.IsZero() {
		return nil
	}
	model := library.Model(d.Mesh.Asset).Get()
	if model == nil || model.Collider == "" {
		return nil
	}
	c := defaultCollider()
	// Only what stands still can use its triangles.
	if characters := ecs.StoreOf[Character](w.ECS); !w.RigidBodies.Has(e) && (characters == nil || !characters.Has(e)) {
		c.Shape = model.Collider
	}
	return &c
}

// givenCollider is [ColliderOf] in the simulated world.
func (s *shared) givenCollider(e ecs.Entity) *Collider {
	return colliderIn(s.authored.colliders, s.world, s.library, e)
}
