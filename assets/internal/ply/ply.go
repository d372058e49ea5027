// Package ply reads Stanford PLY files, ASCII and binary in both byte orders. Lengths are taken as metres, with Y up.
package ply

import (
	"context"
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/diorama-editor/diorama/internal/asset/imported"
)

// Read converts a PLY file to a scene of one node, called stem.
func Read(ctx context.Context, stem string, data []byte) (*imported.Scene, error) {
	return imported.Read(ctx, len(data), func(budget *imported.Budget) *imported.Scene {
		r := reader{Budget: budget, Scene: &imported.Scene{}}
		r.header, r.body = parseHeader(data)
		for i := range r.elements {
			switch r.element = &r.elements[i]; {
			case len(r.element.properties) == 0:
			case r.element.name == "vertex" && r.coordinates == nil:
				r.readVertices()
			default:
				r.readFaces()
			}
		}
		r.build(stem)
		return r.Scene
	})
}

type reader struct {
	*imported.Budget
	*imported.Scene
	header
	*body

	polygons    imported.Polygons
	coordinates []float64
	// The attributes of the vertices. Those of faces go straight into the polygons.
	normals []mgl32.Vec3
	uvs     []mgl32.Vec2
	colors  []mgl32.Vec4
	runs    []imported.Run
}

// The places of a row's numbers.
const (
	position, normal, uv, color, texture, ignored = 0, 3, 6, 8, 11, 12
)

var places = map[string]int{
	"x": position, "y": position + 1, "z": position + 2,
	"nx": normal, "ny": normal + 1, "nz": normal + 2, "normal_x": normal, "normal_y": normal + 1, "normal_z": normal + 2,
	"s": uv, "t": uv + 1, "u": uv, "v": uv + 1, "texture_u": uv, "texture_v": uv + 1, "texture_s": uv, "texture_t": uv + 1, "tx": uv, "ty": uv + 1,
	"red": color, "green": color + 1, "blue": color + 2, "r": color, "g": color + 1, "b": color + 2,
	"diffuse_red": color, "diffuse_green": color + 1, "diffuse_blue": color + 2, "texnumber": texture,
}

// row is one element's single numbers.
type row struct {
	numbers [ignored + 1]float64
	has     [ignored + 1]bool
	places  []int // for each property
	full    float64
}

func newRow(e *element) *row {
	w := &row{full: 1}
	for _, p := range e.properties {
		place, known := places[p.name]
		if !known || p.count != noScalar {
			place = ignored
		} else if place == color {
			w.full = p.item.full()
		}
		w.places, w.has[place] = append(w.places, place), true
	}
	return w
}

func (w *row) color() mgl32.Vec4 {
	c := w.numbers[color:]
	return mgl32.Vec4{imported.Linear(c[0] / w.full), imported.Linear(c[1] / w.full), imported.Linear(c[2] / w.full), 1}
}

func (r *reader) readVertices() {
	e, w := r.element, newRow(r.element)
	if !w.has[position] || !w.has[position+1] {
		imported.Fail("its vertices have no x and y")
	}
	r.coordinates = imported.Make[float64](r.Budget, 3*e.count)
	if w.has[normal] {
		r.normals = imported.Make[mgl32.Vec3](r.Budget, e.count)
	}
	if w.has[uv] {
		r.uvs = imported.Make[mgl32.Vec2](r.Budget, e.count)
	}
	if w.has[color] {
		r.colors = imported.Make[mgl32.Vec4](r.Budget, e.count)
	}
	var list []float64
	for r.index = 0; r.index < e.count; r.index++ {
		for k, place := range w.places {
			if p := &e.properties[k]; p.count == noScalar {
				w.numbers[place] = r.next(p.item)
			} else {
				list = r.values(r.Budget, p, list)
			}
		}
		copy(r.coordinates[3*r.index:], w.numbers[position:normal])
		if n := w.numbers[normal:]; r.normals != nil {
			r.normals[r.index] = mgl32.Vec3{float32(n[0]), float32(n[1]), float32(n[2])}
		}
		if r.uvs != nil {
			r.uvs[r.index] = mgl32.Vec2{float32(w.numbers[uv]), float32(1 - w.numbers[uv+1])}
		}
		if r.colors != nil {
			r.colors[r.index] = w.color()
		}
	}
}

// readFaces reads faces or triangle strips, and passes over any other element.
func (r *reader) readFaces() {
	e, w := r.element, newRow(r.element)
	indices := slices.IndexFunc(e.properties, func(p property) bool {
		return p.count != noScalar && (p.name == "vertex_indices" || p.name == "vertex_index")
	})
	if e.name != "face" && e.name != "tristrips" {
		indices = imported.None
	}
	if e.name == "edge" && e.count > 0 {
		r.Warn("it has points or lines, which are not drawn")
	}
	var points, uvs, other []float64
	for r.index = 0; r.index < e.count; r.index++ {
		for k, place := range w.places {
			switch p := &e.properties[k]; {
			case p.count == noScalar:
				w.numbers[place] = r.next(p.item)
			case k == indices:
				points = r.values(r.Budget, p, points)
			case p.name == "texcoord":
				uvs = r.values(r.Budget, p, uvs)
			default:
				other = r.values(r.Budget, p, other)
			}
		}
		switch {
		case indices == imported.None:
		case e.name == "face":
			r.addPolygon(w, points, uvs)
		default:
			r.addStrips(w, points)
		}
	}
}

// addStrips takes strips that -1 separates.
func (r *reader) addStrips(w *row, points []float64) {
	for start, i := 0, 0; i < len(points); i++ {
		if points[i] < 0 {
			start = i + 1
		} else if odd := (i - start) % 2; i-start >= 2 {
			r.addPolygon(w, []float64{points[i-2+odd], points[i-1-odd], points[i]}, nil)
		}
	}
}

func (r *reader) addPolygon(w *row, points, uvs []float64) {
	p := &r.polygons
	if len(points) < 3 {
		r.Warn("it has points or lines, which are not drawn")
		return
	}
	if w.has[color] {
		p.Colors.Values = imported.Append(r.Budget, p.Colors.Values, w.color())
	}
	for k, point := range points {
		if !(point >= 0 && point < float64(r.vertices)) {
			r.fail(fmt.Sprintf("vertex index %v is out of range: there are %d vertices", point, r.vertices))
		}
		if w.has[color] {
			p.Colors.Index = r.setLast(p.Colors.Index, len(p.Colors.Values)-1)
		}
		if len(uvs) == 2*len(points) {
			p.UVs[0].Values = imported.Append(r.Budget, p.UVs[0].Values, mgl32.Vec2{float32(uvs[2*k]), float32(1 - uvs[2*k+1])})
			p.UVs[0].Index = r.setLast(p.UVs[0].Index, len(p.UVs[0].Values)-1)
		}
		p.Corners = imported.Append(r.Budget, p.Corners, int32(point))
	}
	material := imported.None
	if number := w.numbers[texture]; number >= 0 && number < float64(len(r.textures)) {
		material = int(number)
	}
	if len(r.runs) == 0 || r.runs[len(r.runs)-1].Material != material {
		r.runs = imported.Append(r.Budget, r.runs, imported.Run{Material: material, Start: len(p.Ends)})
	}
	p.Ends = imported.Append(r.Budget, p.Ends, int32(len(p.Corners)))
	r.runs[len(r.runs)-1].End = len(p.Ends)
}

// setLast gives the corner that is about to be added a value.
func (r *reader) setLast(index []int32, value int) []int32 {
	return imported.Append(r.Budget, imported.Pad(r.Budget, index, len(r.polygons.Corners), imported.None), int32(value))
}

// choose completes a layer of the faces, or else makes one of the vertices' values.
func choose[T comparable](r *reader, layer *imported.Layer[T], ofVertices []T) {
	if layer.Values == nil {
		*layer = imported.Layer[T]{Values: ofVertices, Index: r.polygons.Corners}
	}
	layer.Index = imported.Pad(r.Budget, layer.Index, len(r.polygons.Corners), imported.None)
}

func (r *reader) build(stem string) {
	p := &r.polygons
	if len(p.Ends) == 0 {
		imported.Fail("it holds no triangles; a point cloud cannot be drawn")
	}
	origin := imported.Origin(r.coordinates)
	p.Points, r.coordinates = imported.Relative(r.Budget, r.coordinates, origin), nil
	if r.colors != nil {
		p.Colors.Values = nil // scanners write both, and those of the vertices are finer
	}
	choose(r, &p.Normals, r.normals)
	choose(r, &p.UVs[0], r.uvs)
	choose(r, &p.Colors, r.colors)
	for _, name := range r.textures {
		m := imported.NewMaterial("")
		m.ColorMap = imported.NewMap(&imported.Image{Name: name})
		r.Materials = append(r.Materials, m)
	}
	r.AddRoot(stem, imported.Narrow(origin), p.Surfaces(r.Budget, r.runs))
	r.SettleMaterials()
}
