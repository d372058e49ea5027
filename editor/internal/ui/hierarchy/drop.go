package hierarchy

import (
	"errors"
	"fmt"
	"path"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/editor/internal/core"
	"github.com/diorama-editor/diorama/editor/internal/preview"
	"github.com/diorama-editor/diorama/editor/internal/ui/kit"
	"github.com/diorama-editor/diorama/engine"
)

// spot is a place in the hierarchy: under parent, following after, or first when that is zero.
type spot struct{ parent, after ecs.Entity }

// dropOnRow takes a drop before the row, after it or into it, by where the pointer is.
func (f *frame) dropOnRow(e ecs.Entity, l rowLayout) {
	w := f.doc.World()
	share := (imgui.MousePos().Y - l.at.Y) / kit.RowHeight()
	asset, isAsset := kit.DraggedAsset()
	below := kit.V(l.icon, l.at.Y+kit.RowHeight())
	switch {
	case f.search != nil || isAsset && surfaceField(asset) != "" || share > 0.25 && share < 0.75:
		f.acceptDrop(spot{e, w.LastChild(e)}, imgui.Vec2{})
	case share <= 0.25:
		f.acceptDrop(spot{w.Parent(e), w.PrevSibling(e)}, kit.V(l.icon, l.at.Y))
	case f.tree.isUnfolded(e):
		f.acceptDrop(spot{e, 0}, below.Add(kit.V(kit.Px(indent), 0)))
	default:
		f.acceptDrop(spot{w.Parent(e), e}, below)
	}
}

// acceptDrop makes the last item a target. It marks the place with a line from a point, or with a frame when that is zero.
func (f *frame) acceptDrop(to spot, line imgui.Vec2) {
	id, isEntity := kit.DraggedEntity()
	asset, isAsset := kit.DraggedAsset()
	if !isEntity && !isAsset {
		return
	}
	over, dropped := kit.DropTarget(line == imgui.Vec2{})
	if over && isAsset && core.IsModel(asset) {
		f.doc.Library().Model(assets.Ref{Path: asset}) // what a drop does depends on whether it holds a mesh
	}
	if over && line != (imgui.Vec2{}) {
		list := imgui.ForegroundDrawListViewportPtr()
		list.AddRectFilled(line.Sub(kit.V(0, kit.Px(1))), kit.V(imgui.ItemRectMax().X, line.Y+kit.Px(1)), kit.ColorAccent.U32())
		list.AddCircleFilled(line, kit.Px(3), kit.ColorAccent.U32())
	}
	if !dropped {
		return
	}
	d := f.doc
	f.commands.Later(func() {
		if d != f.editor.Active() {
			return
		}
		if isAsset {
			f.editor.Log.Error(dropAsset(d, asset, to))
		} else if e, ok := d.World().Find(id); ok {
			f.editor.Log.Error(dropEntity(d, e, to))
			f.selectionVersion = 0
		}
	})
}

// dropEntity moves e, or the whole selection when e is part of it.
func dropEntity(d *core.Document, e ecs.Entity, to spot) error {
	w, selection := d.World(), d.Selection()
	if to.parent == e {
		return nil // let go where it was picked up
	}
	moving, isMoving := []ecs.Entity{e}, func(other ecs.Entity) bool { return other == e }
	if selection.Has(e) {
		moving, isMoving = selection.RootsInOrder(), selection.Has
	}
	for to.after != 0 && isMoving(to.after) {
		to.after = w.PrevSibling(to.after)
	}
	verb := "Reparent"
	if w.Parent(e) == to.parent {
		verb = "Reorder"
	}
	return d.Edit(core.StepName(verb, w, moving), func(tx *core.Tx) error {
		if !selection.Has(e) {
			selection.Set(e)
		}
		return tx.Reparent(moving, to.parent, to.after)
	})
}

// surfaceField is the field of the material component that takes an asset, or "" for an asset that becomes an entity.
func surfaceField(asset string) string {
	switch {
	case kit.HasSuffix(asset, kit.Suffixes("material")):
		return "asset"
	case kit.HasSuffix(asset, kit.Suffixes("image")):
		return "texture"
	}
	return ""
}

func dropAsset(d *core.Document, asset string, to spot) error {
	w, name := d.World(), path.Base(asset)
	field := surfaceField(asset)
	if field == "" && to.parent != w.Root() && preview.RigOf(d, to.parent) != 0 && preview.IsClips(d, asset) {
		return d.Edit("Add Clips", func(tx *core.Tx) error { return preview.AddClips(tx, to.parent, asset) })
	}
	if field == "" {
		return d.Edit("Create "+name, func(tx *core.Tx) error {
			e, err := tx.Create(asset, "")
			if err != nil {
				return err
			}
			d.Selection().Set(e)
			return tx.Place(e, to.parent, to.after)
		})
	}
	if to.parent == w.Root() {
		return fmt.Errorf("drop %s on the entity that should wear it", name)
	}
	return d.Edit("Apply "+name, func(tx *core.Tx) error {
		ref, err := d.UseAsset(asset)
		if err != nil {
			return err
		}
		material := w.Registry.Lookup("material")
		if field == "texture" { // a material file would hide the texture
			err = tx.Set(to.parent, material.Field("asset"), engine.Value{Kind: engine.KindAsset})
		}
		return errors.Join(err, tx.Set(to.parent, material.Field(field), engine.AssetValue(ref)))
	})
}
