package obj

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/diorama-editor/diorama/internal/asset/imported"
)

// build makes the scene of what was read.
func (r *reader) build(l *library) {
	p := &r.polygons
	if points := len(r.coordinates) / 3; r.highest[0].index > points {
		imported.Fail("line %d: vertex index %d is out of range: there are %d vertices", r.highest[0].line, r.highest[0].index, points)
	}
	origin := imported.Origin(r.coordinates)
	p.Points, r.coordinates = imported.Relative(r.Budget, r.coordinates, origin), nil
	finishLayer(r, &p.UVs[0], 1)
	finishLayer(r, &p.Normals, 2)
	r.finishColors()
	if r.smoothing != nil || p.Normals.Values != nil && slices.Contains(p.Normals.Index, imported.None) {
		r.smoothing = imported.Pad(r.Budget, r.smoothing, len(p.Ends), 0)
		p.Smooth(r.Budget, func(polygon int, _ int32) int32 { return r.smoothing[polygon] })
	}

	indices := map[string]int{} // the scene's material for each name
	for _, g := range r.groups {
		surfaces := p.Surfaces(r.Budget, g.runs)
		for i := range surfaces {
			name := l.last
			if slot := surfaces[i].Material; slot != imported.None {
				name = r.slotNames[slot]
			}
			if _, known := indices[name]; !known {
				indices[name] = r.addMaterial(name, l.materials)
			}
			surfaces[i].Material = indices[name]
		}
		r.AddRoot(g.name, imported.Narrow(origin), surfaces)
	}
	if len(r.Meshes) == 0 {
		imported.Fail("it holds no triangles")
	}
	r.SettleMaterials()
}

func (r *reader) addMaterial(name string, library map[string]*imported.Material) int {
	if name == "" || name == "DefaultMaterial" && library[name] == nil {
		return imported.None
	}
	m := library[name]
	if m == nil {
		if m = newMaterial(name); len(library) > 0 && name != "None" && name != "(null)" {
			r.Warn("the material %q is in none of its libraries", m.Name)
		}
	}
	r.Materials = append(r.Materials, *m)
	return len(r.Materials) - 1
}

// finishLayer gives every corner an index that is in range, or None.
func finishLayer[T comparable](r *reader, layer *imported.Layer[T], kind int) {
	if highest := r.highest[kind]; highest.index > len(layer.Values) {
		r.Warn("line %d: %s index %d is out of range: there are %d; such corners get defaults", highest.line, indexNouns[kind], highest.index, len(layer.Values))
		for corner, index := range layer.Index {
			if int(index) >= len(layer.Values) {
				layer.Index[corner] = imported.None
			}
		}
	}
	if layer.Index == nil || layer.Values == nil {
		*layer = imported.Layer[T]{}
		return
	}
	layer.Index = imported.Pad(r.Budget, layer.Index, len(r.polygons.Corners), imported.None)
}

// finishColors takes colours that run up to 255 as well as those that run up to 1.
func (r *reader) finishColors() {
	if r.colors == nil {
		return
	}
	full := 1.0
	if slices.ContainsFunc(r.colors, func(c mgl32.Vec4) bool { return max(c[0], c[1], c[2]) >= 2 }) {
		full = 255
	}
	for i := range r.colors {
		for k, v := range r.colors[i][:3] {
			r.colors[i][k] = imported.Linear(float64(v) / full)
		}
	}
	r.polygons.Colors = imported.Layer[mgl32.Vec4]{Values: imported.Pad(r.Budget, r.colors, len(r.polygons.Points), white), Index: r.polygons.Corners}
}
