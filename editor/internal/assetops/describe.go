package assetops

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strconv"

	"github.com/google/uuid"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/editor/internal/core"
	"github.com/diorama-editor/diorama/internal/asset/catalog"
)

// Description is the result of the asset command.
type Description struct {
	Path     string         `json:"path"`
	Type     string         `json:"type"`
	ID       *uuid.UUID     `json:"id"`
	Settings map[string]any `json:"settings"`
	Needs    []string       `json:"needs"`
	Error    string         `json:"error,omitempty"`
	Warnings []string       `json:"warnings"`
}

func (o *Ops) describe(d *core.Document, written string) (Description, error) {
	ref := assets.Ref{Path: written}
	if id, err := uuid.Parse(written); err == nil {
		ref = assets.Ref{ID: id}
	}
	name, _, err := d.Library().Resolve(ref)
	if err != nil {
		return Description{}, err
	}
	meta, _ := Files(d).Meta(name) // the import warns of a faulty one
	t := catalog.TypeOf(name)
	out := Description{Path: name, Type: t.String(), Settings: map[string]any{}, Needs: []string{}, Warnings: []string{}}
	if meta.ID != uuid.Nil {
		out.ID = &meta.ID
	}
	library := o.SideLibrary(Files(d))
	defer library.Close()
	request(library, assets.Ref{Path: name})
	switch t {
	case catalog.Model:
		out.Settings = map[string]any{"scale": cmp.Or(meta.Scale, 1), "up_axis": cmp.Or(meta.UpAxis, catalog.UpAxes()[0]), "collider": cmp.Or(meta.Collider, catalog.Colliders()[0])}
	case catalog.Image:
		out.Settings["color_space"] = cmp.Or(meta.ColorSpace, catalog.ColorSpaces()[0])
	}
	library.Wait()
	for _, state := range library.Imports() {
		out.Needs, out.Warnings = append(out.Needs, state.Needs...), append(out.Warnings, state.Warnings...)
		if state.Err != nil {
			out.Error = state.Err.Error()
		}
	}
	return out, nil
}

func list(d *core.Document, args core.Args) (any, error) {
	types := []catalog.Type{catalog.Model, catalog.Image, catalog.Material, catalog.Scene}
	if len(args.Words) > 0 {
		if types = slices.DeleteFunc(types, func(t catalog.Type) bool { return t.String() != args.Words[0] }); len(types) == 0 || len(args.Words) > 1 {
			return nil, args.Usage()
		}
	}
	paths := []string{}
	for _, e := range Files(d).Fresh().Entries {
		if slices.Contains(types, e.Type) {
			paths = append(paths, e.Path)
		}
	}
	return paths, nil
}

func setImportSetting(d *core.Document, written, key, value string) error {
	if err := Editable(d); err != nil {
		return err
	}
	name, _, err := d.Library().Resolve(assets.Ref{Path: written})
	if err != nil {
		return err
	}
	meta, err := Files(d).Meta(name)
	if err != nil {
		return err
	}
	switch t := catalog.TypeOf(name); {
	case t == catalog.Model && key == "scale":
		if meta.Scale, err = strconv.ParseFloat(value, 64); err != nil || meta.Scale == 0 {
			return fmt.Errorf("scale must be a number above 0, not %q", value)
		}
	case t == catalog.Model && key == "up_axis":
		meta.UpAxis = value
	case t == catalog.Model && key == "collider":
		meta.Collider = value
	case t == catalog.Image && key == "color_space":
		meta.ColorSpace = value
	default:
		return fmt.Errorf("%s has no setting %q: a model has scale, up_axis and collider, an image has color_space", name, key)
	}
	return d.Edit("Set "+key+" of "+path.Base(name), func(tx *core.Tx) error {
		return EditSettings(tx, name, func(s *catalog.Settings) error {
			*s = meta.Settings
			return nil
		})
	})
}

// EditSettings changes the import settings of an asset as part of a step. The .meta
// is written, and the asset imported again, when the step is committed or undone.
func EditSettings(tx *core.Tx, asset string, change func(*catalog.Settings) error) error {
	if err := Editable(tx.Document()); err != nil {
		return err
	}
	ref, err := tx.Document().Library().Identify(asset)
	if err != nil {
		return err
	}
	name := core.MetaOf(ref).Path
	return tx.EditFile(core.MetaOf(ref), func(text []byte) ([]byte, error) {
		meta, err := catalog.ParseMeta(name, text)
		if err = cmp.Or(err, change(&meta.Settings)); err != nil {
			return nil, err
		}
		// Reading it back checks the settings and spells their defaults.
		if meta, err = catalog.ParseMeta(name, meta.Encode(text)); err != nil {
			return nil, err
		}
		return meta.Encode(text), nil
	})
}
