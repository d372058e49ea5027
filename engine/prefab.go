package engine

import (
	"github.com/google/uuid"

	"github.com/diorama-editor/diorama/assets"
)

// Prefab places another scene's root entities as an entity's children. On a
// [Member], it only names the source of a nested instance.
type Prefab struct {
	Source    assets.Ref `asset:"scene" doc:"The scene to place."`
	Overrides []Override `doc:"How this instance differs from its source."`
}

// Override is one difference between a prefab instance and its source.
type Override struct {
	Entity  uuid.UUID `doc:"The entity's id in the source."`
	Field   string    `doc:"name or component.field; with added or removed, a component."`
	Value   RawYAML   `doc:"The field's value in this instance."`
	Added   bool      `doc:"The instance adds the component."`
	Removed bool      `doc:"The instance removes the component or, with no field, the entity."`
}

// Member marks an entity that a prefab instance brought in. Members are
// derived from the source and the overrides, and are not written to the file.
type Member struct {
	Instance uuid.UUID // the instance that the file holds
	Source   uuid.UUID // the entity's id in that instance's source
	// Missing marks an empty stand-in for an entity that the source has lost,
	// which stays to hold the children that the scene added to it.
	Missing bool
}

func registerPrefab(r *Registry) error {
	return Register(r, "prefab", Prefab{}, "Places another scene's root entities as this entity's children.")
}
