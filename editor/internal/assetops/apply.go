package assetops

import (
	"fmt"
	"path"

	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/editor/internal/core"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/internal/asset/catalog"
)

// IsSky reports whether an image is meant to light a scene.
func IsSky(d *core.Document, name string) bool { return Files(d).IsSky(name) }

// apply puts a material or an image on the selection, or makes an HDR image the sky.
func apply(d *core.Document, written string) error {
	w, t := d.World(), catalog.TypeOf(written)
	material, targets := w.Registry.Lookup("material"), d.Selection().Entities()
	field := material.Field("texture")
	switch {
	case IsSky(d, written):
		field, targets = w.Registry.Lookup("environment").Field("map"), []ecs.Entity{w.Root()}
	case t != catalog.Material && t != catalog.Image:
		return fmt.Errorf("%s is neither a material nor an image", written)
	case len(targets) == 0:
		return core.ErrNoSelection
	case t == catalog.Material:
		field = material.Field("asset")
	}
	ref, err := d.UseAsset(written)
	if err != nil {
		return err
	}
	return d.Edit("Apply "+path.Base(ref.Path), func(tx *core.Tx) error {
		for _, e := range targets {
			// A material file would hide the texture.
			if field == material.Field("texture") {
				if err := tx.Set(e, material.Field("asset"), engine.Value{Kind: engine.KindAsset}); err != nil {
					return err
				}
			}
			if err := tx.Set(e, field, engine.AssetValue(ref)); err != nil {
				return err
			}
		}
		return nil
	})
}
