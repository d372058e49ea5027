package fbx

import (
	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/internal/asset/imported"
)

func (r *reader) mapping(layer *element) string {
	return r.first(layer.child("MappingInformationType")).text
}

func (r *reader) readLayers(g *geometry) {
	g.Normals = readLayer(r, g, g.child("LayerElementNormal"), "Normals", "NormalsIndex", 3, func(v []float64) mgl32.Vec3 { return g.normal(mgl64.Vec3(v)) })
	g.Colors = readLayer(r, g, g.child("LayerElementColor"), "Colors", "ColorIndex", 4, func(v []float64) mgl32.Vec4 {
		return mgl32.Vec4{imported.Linear(v[0]), imported.Linear(v[1]), imported.Linear(v[2]), 1}
	})
	sets := 0
	for i := range g.children {
		layer := &g.children[i]
		if layer.name != "LayerElementUV" {
			continue
		}
		if sets == len(g.UVs) {
			r.Warn("mesh %q has more than two UV sets; the first two are read", g.title)
			break
		}
		g.UVs[sets] = readLayer(r, g, layer, "UV", "UVIndex", 2, func(v []float64) mgl32.Vec2 { return mgl32.Vec2{float32(v[0]), float32(1 - v[1])} })
		if g.UVs[sets].Values != nil {
			g.uvSets[sets] = r.first(layer.child("Name")).text
			sets++
		}
	}
	if g.Normals.Values == nil {
		r.smooth(g, g.child("LayerElementSmoothing"))
	}
}

// readLayer reads an attribute in any mapping, direct or indexed. A corner that it does not reach has no value.
func readLayer[T comparable](r *reader, g *geometry, e *element, valuesName, indexName string, width int, convert func([]float64) T) (layer imported.Layer[T]) {
	numbers := array[float64](r.file, e.child(valuesName))
	count := len(numbers) / width
	if count == 0 {
		return layer
	}
	var indices []int32
	if r.first(e.child("ReferenceInformationType")).text != "Direct" {
		indices = array[int32](r.file, e.child(indexName))
	}
	index := imported.Make[int32](r.Budget, len(g.Corners))
	switch mapping := r.mapping(e); mapping {
	case "ByPolygonVertex", "":
		for corner := range index {
			index[corner] = int32(corner)
		}
	case "ByVertex", "ByVertice", "ByControlPoint":
		copy(index, g.Corners)
	case "ByPolygon":
		for polygon := range g.Ends {
			for corner, end := g.Span(polygon); corner < end; corner++ {
				index[corner] = int32(polygon)
			}
		}
	case "AllSame":
	case "NoMappingInformation":
		return layer
	default:
		r.Warn("mesh %q maps its %s %.40q, which is not supported; they are left out", g.title, valuesName, mapping)
		return layer
	}
	short := false
	for corner, i := range index {
		if int(i) < len(indices) {
			i = indices[i]
		} else if len(indices) > 0 {
			i = int32(count)
		}
		if i < 0 || int(i) >= count {
			i, short = imported.None, short || i >= 0
		}
		index[corner] = i
	}
	if short {
		r.Warn("mesh %q has too few %s for its polygons; the rest get defaults", g.title, valuesName)
	}
	layer = imported.Layer[T]{Values: imported.Make[T](r.Budget, count), Index: index}
	for i := range layer.Values {
		layer.Values[i] = convert(numbers[i*width:])
	}
	return layer
}

// perPolygon reads a layer of one integer for each polygon, or one for all. Without any it gives None.
func (r *reader) perPolygon(g *geometry, layer *element, name string) func(polygon int) int32 {
	list := array[int32](r.file, layer.child(name))
	mapping := r.mapping(layer)
	return func(polygon int) int32 {
		switch {
		case len(list) == 0 || mapping == "NoMappingInformation":
			return imported.None
		case mapping == "AllSame":
			return list[0]
		case mapping == "ByPolygonVertex":
			start, _ := g.Span(polygon)
			polygon = int(start)
		}
		return list[min(polygon, len(list)-1)]
	}
}

// smooth derives normals from smoothing groups or soft edges. Without either the mesh is shaded flat.
func (r *reader) smooth(g *geometry, layer *element) {
	switch r.mapping(layer) {
	case "ByPolygon", "AllSame":
		group := r.perPolygon(g, layer, "Smoothing")
		g.Smooth(r.Budget, func(polygon int, _ int32) int32 { return group(polygon) })
	case "ByEdge":
		fan := r.softFans(g, array[int32](r.file, layer.child("Smoothing")))
		g.Smooth(r.Budget, func(_ int, corner int32) int32 { return 1 + fan(corner) })
	}
	if g.place.Determinant() < 0 {
		for i, n := range g.Normals.Values {
			g.Normals.Values[i] = n.Mul(-1)
		}
	}
}

// softFans joins the corners that meet across soft edges, and returns the function that names each one's set.
func (r *reader) softFans(g *geometry, soft []int32) func(corner int32) int32 {
	leader, next := imported.Make[int32](r.Budget, len(g.Corners)), imported.Make[int32](r.Budget, len(g.Corners))
	for polygon := range g.Ends {
		start, end := g.Span(polygon)
		for corner := start; corner < end; corner++ {
			leader[corner], next[corner] = corner, corner+1
		}
		next[end-1] = start
	}
	find := func(corner int32) int32 {
		for leader[corner] != corner {
			leader[corner] = leader[leader[corner]]
			corner = leader[corner]
		}
		return corner
	}
	// An edge is listed once, by the corner that it starts from in one of its polygons.
	r.Spend(len(soft), 32)
	edges := map[[2]int32]int32{}
	for edge, corner := range array[int32](r.file, g.child("Edges")) {
		if edge < len(soft) && soft[edge] != 0 && corner >= 0 && int(corner) < len(next) {
			edges[[2]int32{g.Corners[corner], g.Corners[next[corner]]}] = corner
		}
	}
	for corner, after := range next {
		if across, found := edges[[2]int32{g.Corners[after], g.Corners[corner]}]; found {
			leader[find(after)] = find(across)
			leader[find(int32(corner))] = find(next[across])
		}
	}
	return find
}
