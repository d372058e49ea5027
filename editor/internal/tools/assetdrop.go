package tools

import (
	"errors"
	"math"
	"path"
	"slices"
	"strings"

	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/editor/internal/core"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/internal/asset/catalog"
)

// DropTarget lets a dragged file act on the entity under the pointer, instead of being placed.
type DropTarget struct {
	// Accepts reports whether it takes such a file at all, and Takes, unless it is nil, whether on this entity.
	Accepts func(file string) bool
	Takes   func(d *core.Document, file string, e ecs.Entity) bool
	// Apply shows the result at once. The edit is taken back unless the file is dropped.
	Apply func(tx *core.Tx, file string, e ecs.Entity) error
	Hint  string
}

// AddDropTarget adds a target. Of those that take a file, the last added gets it.
func (t *Tools) AddDropTarget(target DropTarget) {
	t.dropTargets = slices.Insert(t.dropTargets, 0, target)
}

// Accepts reports whether a file can be dragged into a viewport.
func (t *Tools) Accepts(file string) bool {
	return isPlaceable(file) || slices.ContainsFunc(t.dropTargets, func(target DropTarget) bool { return target.Accepts(file) })
}

func isPlaceable(file string) bool { return core.IsModel(file) || core.IsScene(file) }

// dropTool takes a file that is dragged over the viewport.
type dropTool struct {
	Base
	// ended is the file whose drag was cancelled or dropped, for as long as it is still reported.
	ended string
}

func (t *dropTool) Pick(v *Viewport) Drag {
	if v.In.Asset == "" {
		t.ended = ""
		return nil
	}
	if v.Claim(); v.In.Asset == t.ended || v.In.cancelled() {
		return nil
	}
	t.ended = ""
	return &assetDrop{tool: t, v: v, path: v.In.Asset}
}

// assetDrop is an asset that is being dragged over the viewport. It is already
// in the scene, in an edit that is taken back unless it is dropped.
type assetDrop struct {
	tool *dropTool
	v    *Viewport
	path string
	tx   *core.Tx
	// At most one of these is set: the new entity, or the one that the file acts on.
	carried, target ecs.Entity
	yaw             float64
	err             error
}

func (d *assetDrop) Update() bool {
	v := d.v
	if d.tx == nil {
		d.tx = v.Doc.Begin("Add " + path.Base(d.path))
	}
	if v.In.Asset != d.path {
		d.Finish()
		return false
	}
	if d.err == nil && !d.tx.Ended() {
		d.err = d.follow()
	}
	if d.err != nil {
		d.tx.Rollback()
		v.Readout(d.err.Error())
	}
	if v.In.Dropped {
		d.tool.ended = d.path
		v.tools.editor.Log.Error(errors.Join(d.err, d.tx.Commit()))
	}
	return !v.In.Dropped
}

// Finish takes the asset out again, since only a drop keeps it.
func (d *assetDrop) Finish() {
	if d.tx != nil {
		d.tx.Rollback()
	}
}

func (d *assetDrop) Cancel() {
	d.Finish()
	d.tool.ended = d.path
}

func (d *assetDrop) follow() error {
	v := d.v
	apart := v.Apart(d.carried)
	hit, _ := v.Index().Cast(v.Lens().Ray(v.In.Pointer), func(e ecs.Entity) bool { return v.Selectable(e) && (d.carried == 0 || apart(e)) })
	for _, target := range v.tools.dropTargets {
		if !target.Accepts(d.path) {
			continue
		}
		v.Screen.Hint = target.Hint
		if hit.Entity != 0 && hit.Entity == d.target {
			return nil
		}
		if hit.Entity != 0 && (target.Takes == nil || target.Takes(v.Doc, d.path, hit.Entity)) {
			id := v.Doc.World().ID(hit.Entity)
			d.tx.Rewind()
			d.target, _ = v.Doc.World().Find(id)
			if d.carried = 0; d.target == 0 {
				return nil // the edit had made it
			}
			return target.Apply(d.tx, d.path, d.target)
		}
	}
	if d.target != 0 {
		d.tx.Rewind()
		d.target = 0
	}
	if !isPlaceable(d.path) {
		return nil
	}
	return d.carry()
}

func (d *assetDrop) carry() (err error) {
	v := d.v
	if d.carried == 0 {
		if d.carried, err = d.tx.Create(d.path, ""); err != nil {
			return err
		}
		d.tx.SetName("Create " + d.tx.World().Name(d.carried))
		v.Doc.Selection().Set(d.carried)
	}
	if v.In.Wheel[1] != 0 {
		d.yaw += math.Copysign(90, v.In.Wheel[1])
	}
	if v.In.Pressed.Has(Key('T') | Key('R')) {
		d.yaw += 90
	}
	d.yaw = 180 - math.Mod(540-d.yaw, 360)
	v.Screen.Hint = "The wheel or T turns it · Ctrl inverts snapping · Escape cancels"
	d.tx.Refresh()
	return v.standOn(d.tx, d.carried, v.Snapped(v.SpotAt(v.In.Pointer, v.Apart(d.carried))), d.yaw)
}

// paintField names the field of a material that takes the file, or is empty.
func paintField(file string) string {
	switch {
	case catalog.TypeOf(file) == catalog.Material:
		return "asset"
	case catalog.TypeOf(file) == catalog.Image && !strings.EqualFold(path.Ext(file), ".hdr"):
		return "texture"
	}
	return ""
}

// paintTarget puts a material or an image on a mesh.
func paintTarget() DropTarget {
	return DropTarget{Hint: "Drop it on a mesh", Apply: paint, Accepts: func(file string) bool { return paintField(file) != "" }}
}

func paint(tx *core.Tx, file string, e ecs.Entity) error {
	ref, err := tx.Document().UseAsset(file)
	if err != nil {
		return err
	}
	tx.SetName("Paint " + tx.World().Name(e))
	material := engine.SchemaOf[engine.Material](tx.World().Registry)
	// A material asset would hide the texture.
	if err := tx.Set(e, material.Field("asset"), material.Field("asset").Default); err != nil {
		return err
	}
	return tx.Set(e, material.Field(paintField(file)), engine.AssetValue(ref))
}
