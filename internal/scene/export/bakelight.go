package export

import (
	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/internal/asset/catalog"
	"github.com/diorama-editor/diorama/internal/scene/bounce"
	"github.com/diorama-editor/diorama/internal/scene/prefab"
)

// light packs a scene's indirect light, so that a game has it from its first frame.
func (b *baker) light(scene string) error {
	library := assets.NewLibrary(b.library.FS(), b.options)
	defer library.Close()
	w, err := prefab.Load(library, b.registry, assets.Ref{Path: scene})
	if err != nil {
		return err
	}
	if name, data := bounce.Bake(w, library, b.options.CacheDir); !b.packed[name] {
		return b.add(name, data, catalog.Meta{})
	}
	return nil
}
