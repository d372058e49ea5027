package tools

import (
	"math"
	"path"
	"strings"

	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/editor/internal/core"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/internal/asset/catalog"
)

// assetDrop is an asset that is being dragged over the viewport. It is already
// in the scene, in an edit that is taken back unless it is dropped.
type assetDrop struct {
	path   string
	tx     *core.Tx
	entity ecs.Entity // the new one, or the one that wears a material
	yaw    float64
	err    error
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

// Accepts reports whether a file can be dragged into a viewport.
func Accepts(file string) bool {
	return core.IsModel(file) || core.IsScene(file) || paintField(file) != ""
}

// DragOver says, before an Update, that an asset is held over the viewport: a
// model or scene then shows on the surface under the pointer, and a material or
// image on the mesh there.
func (v *Viewport) DragOver(file string) {
	if v.drop != nil && v.drop.path != file {
		v.DragAway()
	}
	if v.drop == nil && v.captured == nil {
		v.finishGesture()
		v.drop, v.settling = &assetDrop{path: file}, false
	}
}

// DragAway takes the dragged asset out of the scene again.
func (v *Viewport) DragAway() {
	if v.drop != nil && v.drop.tx != nil {
		v.drop.tx.Rollback()
	}
	v.drop = nil
}

// Drop leaves the dragged asset where it shows.
func (v *Viewport) Drop() {
	if d := v.drop; d != nil && d.err == nil && d.tx != nil {
		d.err = d.tx.Commit()
	}
	if v.drop != nil {
		v.tools.editor.Log.Error(v.drop.err)
	}
	v.drop = nil
}

func (v *Viewport) followDrop() {
	d := v.drop
	if d.tx == nil {
		d.tx = v.doc.Begin("Add " + path.Base(d.path))
	}
	switch {
	case d.err != nil:
		v.readout(d.err.Error())
		return
	case v.in.cancelled() || d.tx.Ended():
	case paintField(d.path) != "":
		d.err = v.paint(d)
	default:
		d.err = v.carry(d)
	}
	if d.err != nil || v.in.cancelled() {
		d.tx.Rollback()
	}
}

func (v *Viewport) carry(d *assetDrop) (err error) {
	if d.entity == 0 {
		if d.entity, err = d.tx.Create(d.path, ""); err != nil {
			return err
		}
		d.tx.SetName("Create " + d.tx.World().Name(d.entity))
		v.doc.Selection().Set(d.entity)
	}
	if v.in.Wheel[1] != 0 {
		d.yaw += math.Copysign(90, v.in.Wheel[1])
	}
	if v.in.Pressed.Has(Key('T') | Key('R')) {
		d.yaw += 90
	}
	d.yaw = 180 - math.Mod(540-d.yaw, 360)
	v.screen.Hint = "The wheel or T turns it · Ctrl inverts snapping · Escape cancels"
	d.tx.Refresh()
	return v.standOn(d.tx, d.entity, v.tidy(v.spotAt(v.in.Pointer, v.apart(d.entity))), d.yaw)
}

func (v *Viewport) paint(d *assetDrop) error {
	v.screen.Hint = "Drop it on a mesh"
	hit, _ := v.index().Cast(v.lens().Ray(v.in.Pointer), v.currentFlags().selectable)
	if hit.Entity == d.entity {
		return nil
	}
	d.tx.Rewind()
	if d.entity = hit.Entity; d.entity == 0 {
		return nil
	}
	ref, err := v.doc.UseAsset(d.path)
	if err != nil {
		return err
	}
	d.tx.SetName("Paint " + d.tx.World().Name(d.entity))
	material := engine.SchemaOf[engine.Material](d.tx.World().Registry)
	// A material asset would hide the texture.
	if err := d.tx.Set(d.entity, material.Field("asset"), material.Field("asset").Default); err != nil {
		return err
	}
	return d.tx.Set(d.entity, material.Field(paintField(d.path)), engine.AssetValue(ref))
}
