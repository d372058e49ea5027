package prefab

import (
	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/internal/scene/scenefile"
)

// Merging returns a merge of scenes that knows which members of a project's prefabs are inside which.
func Merging(library *assets.Library, registry *engine.Registry) scenefile.Merging {
	return scenefile.Merging{Registry: registry, Source: func(ref assets.Ref) *engine.World {
		w, _ := Load(library, registry, ref) // a prefab that cannot be read must not stop a merge
		return w
	}}
}
