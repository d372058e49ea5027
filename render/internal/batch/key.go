package batch

import (
	"fmt"
	"math"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/geom"
)

// key is what the entities of a batch have in common. It names assets and does
// not hold them, so a reload changes batches and touches no entity.
type key struct {
	mesh engine.Mesh
	// material lacks the values that each instance carries for itself.
	material    engine.Material
	hasMaterial bool
	slots       string
	// Mirrored instances wind the other way.
	Mirrored bool
	// Posed instances each have a pose of their own.
	Posed bool
}

// describe fills in an entity's key, and reports whether it draws anything.
func (k *key) describe(w *engine.World, e ecs.Entity) bool {
	if model := w.Models.Get(e); model != nil && !model.Asset.IsZero() {
		k.mesh.Asset, k.Posed = model.Asset, w.Skinnings.Has(e)
		if len(model.Materials) > 0 {
			k.slots = fmt.Sprintf("%#v", model.Materials)
		}
	} else if mesh := w.Meshes.Get(e); mesh != nil {
		k.mesh = *mesh
	} else {
		return false
	}
	if material := w.Materials.Get(e); material != nil {
		k.material, k.hasMaterial = *material, true
		if k.paintsInstances() {
			k.material.Color, k.material.Metallic, k.material.Roughness = engine.RGB(0xffffff), 1, 1
			if material.Color.A < 255 {
				k.material.Color.A = almostOpaque
			}
		}
	}
	m := w.Matrix(e)
	k.Mirrored = m != nil && m.Determinant() < 0
	return m != nil
}

// almostOpaque is the alpha in the key of every see-through instance.
const almostOpaque = 254

// paintsInstances reports whether colour, metalness and roughness go into the
// instances, so that entities that differ only in those share a batch.
func (k *key) paintsInstances() bool {
	return k.hasMaterial && k.material.Asset.IsZero() && k.slots == ""
}

// Instance is one entity as the vertex shader reads it.
type Instance struct {
	Rows [3][4]float32
	// Low is what the translation in Rows lost by rounding. With it, positions
	// keep their precision far from the origin and never need to be rebased.
	Low        [3]float32
	Tint       [4]uint16 // linear
	MetalRough [2]uint16
}

func (in *Instance) place(m *geom.Affine) {
	for row := range 3 {
		in.Rows[row] = [4]float32{float32(m[row]), float32(m[3+row]), float32(m[6+row]), float32(m[9+row])}
		in.Low[row] = float32(m[9+row] - float64(in.Rows[row][3]))
	}
}

func (in *Instance) paint(material *engine.Material, k *key) {
	const one = math.MaxUint16
	in.Tint, in.MetalRough = [4]uint16{one, one, one, one}, [2]uint16{one, one}
	if !k.paintsInstances() {
		return
	}
	fraction := func(v float64) uint16 { return uint16(min(max(v, 0), 1)*one + 0.5) }
	for i, channel := range material.Color.Linear() {
		in.Tint[i] = fraction(float64(channel))
	}
	in.Tint[3] = fraction(float64(material.Color.A) / almostOpaque)
	if !material.Tint {
		in.MetalRough = [2]uint16{fraction(material.Metallic), fraction(material.Roughness)}
	}
}

// model is what the key draws at present: nothing while its file loads, and the
// placeholder when that failed.
func (k *key) model(library *assets.Library) (model *assets.Model, missing bool) {
	if k.mesh.Asset.IsZero() {
		return assets.Primitive(k.mesh.Primitive), false
	}
	handle := library.Model(k.mesh.Asset)
	if model = handle.Get(); model == nil && handle.Err() == nil {
		return nil, false
	}
	if model != nil && k.mesh.Part != "" {
		model = model.Part(k.mesh.Part)
	}
	if model == nil {
		return assets.Placeholder(), true
	}
	return model, false
}
