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
	source
	// material lacks the values that each instance carries for itself.
	material    engine.Material
	hasMaterial bool
	slots       string
	// Mirrored instances wind the other way.
	Mirrored bool
	// Posed instances each have a pose of their own.
	Posed bool
}

// source is the part of an [engine.Drawing] that can be compared.
type source struct {
	mesh   engine.Mesh
	hidden engine.List[string]
	shape  *engine.Shape
	layers *[4]engine.Material
	use    engine.Use
}

// describe fills in an entity's key, and reports whether it draws anything.
func (k *key) describe(w *engine.World, e ecs.Entity) bool {
	d, ok := w.Drawing(e)
	if !ok || d.Use == engine.Exact {
		return false
	}
	k.source = source{d.Mesh, d.Hidden, d.Shape, d.Layers, d.Use}
	if len(d.Slots) > 0 {
		k.slots = fmt.Sprintf("%#v", d.Slots)
	}
	if material := d.Material; material != nil {
		k.material, k.hasMaterial = *material, true
		if k.paintsInstances() {
			k.material.Color, k.material.Metallic, k.material.Roughness = engine.RGB(0xffffff), 1, 1
			if material.Color.A < 255 {
				k.material.Color.A = almostOpaque
			}
		}
	}
	m := w.Matrix(e)
	k.Posed = w.Skinnings.Has(e) && w.Models.Has(e)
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

// Instance is one entity as instances.glsl reads it.
type Instance struct {
	Rows [3][4]float32
	// Low is what the translation in Rows lost by rounding. With it, positions
	// keep their precision far from the origin and never need to be rebased.
	Low        [3]float32
	Scale      float32   // of the longest axis
	Tint       [4]uint16 // linear
	MetalRough [2]uint16
	_          uint32
}

func (in *Instance) place(m *geom.Affine) {
	for row := range 3 {
		in.Rows[row] = [4]float32{float32(m[row]), float32(m[3+row]), float32(m[6+row]), float32(m[9+row])}
		in.Low[row] = float32(m[9+row] - float64(in.Rows[row][3]))
	}
	in.Scale = float32(longestAxis(m))
}

func (in *Instance) paint(w *engine.World, e ecs.Entity, k *key) {
	const one = math.MaxUint16
	in.Tint, in.MetalRough = [4]uint16{one, one, one, one}, [2]uint16{one, one}
	if !k.paintsInstances() {
		return
	}
	d, _ := w.Drawing(e)
	material := d.Material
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
	model = (&engine.Drawing{Mesh: k.mesh, Hidden: k.hidden, Shape: k.shape}).Model(library)
	return model, model == assets.Placeholder()
}
