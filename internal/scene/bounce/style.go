package bounce

import (
	"fmt"
	"maps"
	"slices"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/engine"
)

// styles shares looks between the entities that draw alike.
type styles struct {
	byKey    map[styleKey]*style
	recent   *style
	shapes   map[any]*shape // by *assets.Model or *engine.Shape
	swatches swatches
	// unused counts the styles that have lost their last user since the last pruning.
	unused int
}

// styleKey is the part of an [engine.Drawing] that can be compared.
type styleKey struct {
	mesh        engine.Mesh
	hidden      engine.List[string]
	shape       *engine.Shape
	layers      *[4]engine.Material
	material    engine.Material
	hasMaterial bool
	ground      bool
	slots       string
}

// style is what a key stands for with the library as it is.
type style struct {
	styleKey
	slotList []engine.MaterialSlot
	model    *assets.Model
	resolved []assets.Material
	look     *look // nil while the model loads
	skinned  bool
	users    int
}

// styleOf also returns the colour that the style leaves to each entity, so that many colours share one.
func (s *styles) styleOf(d *engine.Drawing, ground bool, library *assets.Library) (st *style, tint vec) {
	key, tint := styleKey{mesh: d.Mesh, hidden: d.Hidden, shape: d.Shape, layers: d.Layers, ground: ground}, splat(1)
	if len(d.Slots) > 0 {
		key.slots = fmt.Sprintf("%#v", d.Slots)
	}
	if d.Material != nil {
		if key.material, key.hasMaterial = *d.Material, true; d.Material.Asset.IsZero() && key.slots == "" && d.Layers == nil {
			tint, key.material.Color = linear(d.Material.Color), engine.Color{R: 255, G: 255, B: 255, A: d.Material.Color.A}
		}
	}
	if s.recent == nil || s.recent.styleKey != key {
		if s.recent = s.byKey[key]; s.recent == nil {
			s.recent = &style{styleKey: key, slotList: slices.Clone(d.Slots)}
			s.byKey[key] = s.recent
			s.resolve(s.recent, library)
		}
	}
	return s.recent, tint
}

// swap takes a user from one style and gives it to another. Either may be nil.
func (s *styles) swap(old, now *style) {
	if now != nil {
		now.users++
	}
	if old != nil {
		if old.users--; old.users == 0 {
			s.unused++
		}
	}
}

// resolve looks a style's assets up, and reports whether any has changed.
func (s *styles) resolve(st *style, library *assets.Library) bool {
	var model *assets.Model
	materials := []assets.Material{assets.DefaultMaterial()}
	if !st.ground {
		if model = (&engine.Drawing{Mesh: st.mesh, Hidden: st.hidden, Shape: st.shape}).Model(library); model == nil {
			return false
		}
		materials = append(materials, model.Materials...)
	}
	var component *engine.Material
	if st.hasMaterial {
		component = &st.material
	}
	for i, own := range materials {
		materials[i] = engine.SurfaceMaterial(own, component, st.slotList, library)
	}
	own := len(materials)
	for i := 0; st.layers != nil && i < len(st.layers); i++ {
		materials = append(materials, engine.SurfaceMaterial(assets.DefaultMaterial(), &st.layers[i], nil, library))
	}
	if st.look != nil && model == st.model && slices.Equal(materials, st.resolved) {
		return false
	}
	st.model, st.resolved, st.skinned = model, materials, model != nil && len(model.Skins) > 0
	st.look = newLook(s.shapeOf(st), materials[:own], materials[own:], st.mesh.NoShadows, s.swatches)
	return true
}

func (s *styles) shapeOf(st *style) *shape {
	var key any = st.model
	if st.ground {
		key = st.shape
	}
	if s.shapes[key] == nil {
		if model := st.model; st.ground {
			s.shapes[key] = &shape{model: st.shape.Model, bounds: (&engine.Drawing{Shape: st.shape}).Bounds(nil), ground: true}
		} else {
			s.shapes[key] = &shape{model: func() *assets.Model { return model }, bounds: model.Bounds}
		}
	}
	return s.shapes[key]
}

func (s *styles) resolveAll(library *assets.Library) (changed bool) {
	for _, st := range s.byKey {
		changed = st.users > 0 && s.resolve(st, library) || changed
	}
	s.unused += len(s.byKey) // what was replaced is to go
	return changed
}

// loading reports whether a model is still to come.
func (s *styles) loading() bool {
	for _, st := range s.byKey {
		if st.look == nil && st.users > 0 {
			return true
		}
	}
	return false
}

// prune lets go of what nothing uses, once there may be much of it.
func (s *styles) prune() {
	if s.unused <= len(s.byKey)/4 {
		return
	}
	s.unused, s.recent = 0, nil
	maps.DeleteFunc(s.byKey, func(_ styleKey, st *style) bool { return st.users == 0 })
	shapes, images := map[*shape]bool{}, map[*assets.Image]bool{}
	for _, st := range s.byKey {
		if st.look != nil {
			shapes[st.look.shape] = true
		}
		for i := range st.resolved {
			images[st.resolved[i].ColorMap.Image], images[st.resolved[i].EmissiveMap.Image] = true, true
		}
	}
	maps.DeleteFunc(s.shapes, func(_ any, one *shape) bool { return !shapes[one] })
	maps.DeleteFunc(s.swatches, func(img *assets.Image, _ *swatch) bool { return !images[img] })
}
