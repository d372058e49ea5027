// Package materialfile reads and edits *.material.yaml files.
package materialfile

import (
	"slices"

	"github.com/google/uuid"

	"github.com/diorama-editor/diorama/internal/base/yamltext"
)

const (
	version = 1
	maxSize = 1 << 20
)

// Ref names an image, as in a scene.
type Ref struct {
	Path string
	ID   uuid.UUID
}

// Color is sRGB with alpha.
type Color [4]uint8

// File is the content of a material file.
type File struct {
	Color, Emissive                          Color
	Metallic, Roughness, EmissiveStrength    float64
	NormalScale, OcclusionStrength           float64
	AlphaCutoff, Rotation                    float64
	Unlit, DoubleSided                       bool
	Alpha, Filter, Wrap, UVSet               string
	Tiling, Offset                           [2]float64
	Texture, NormalMap                       Ref
	MetalRoughMap, OcclusionMap, EmissiveMap Ref
	Scroll                                   [2]float64
	WorldTiling                              bool
	Extensions
}

// Default returns the material of an empty file. It equals a new material component.
func Default() File {
	return File{
		Color: Color{255, 255, 255, 255}, Emissive: Color{0, 0, 0, 255}, Roughness: 0.6, EmissiveStrength: 1,
		NormalScale: 1, OcclusionStrength: 1, AlphaCutoff: 0.5,
		Alpha: "auto", Filter: "linear", Wrap: "repeat", UVSet: "first", Tiling: [2]float64{1, 1},
		Extensions: defaultExtensions,
	}
}

// Field is one key of the file.
type Field struct {
	Key, Doc string
	// Value points into the File: at a Color, float64, bool, string, [2]float64 or Ref.
	Value    any
	Min, Max float64
	Options  []string
	Unit     string
	// Section heads this field and those after it in the inspector.
	Section string
	// Needs is the key of a field without which this one has no effect: one that is at its default is off.
	Needs string
}

// Fields describes f's keys, in the order in which they are written.
func (f *File) Fields() []Field {
	const large = 1e6
	return append([]Field{
		{Key: "color", Value: &f.Color, Doc: "Base colour, with alpha."},
		{Key: "texture", Value: &f.Texture, Doc: "An image multiplied with the colour."},
		{Key: "metallic", Value: &f.Metallic, Max: 1, Doc: "0 for paint, wood or stone, 1 for bare metal."},
		{Key: "roughness", Value: &f.Roughness, Max: 1, Doc: "0 for a mirror, 1 for a matte surface."},
		{Key: "metal_rough_map", Value: &f.MetalRoughMap, Doc: "Multiplies roughness by its green and metallic by its blue."},
		{Key: "normal_map", Value: &f.NormalMap, Doc: "Tangent-space normals, with green pointing up."},
		{Key: "normal_scale", Value: &f.NormalScale, Min: -large, Max: large, Needs: "normal_map", Doc: "The strength of the normal map."},
		{Key: "occlusion_map", Value: &f.OcclusionMap, Doc: "Its red darkens indirect light."},
		{Key: "occlusion_strength", Value: &f.OcclusionStrength, Max: 1, Needs: "occlusion_map", Doc: "The strength of the occlusion map."},
		{Key: "emissive", Value: &f.Emissive, Doc: "Light that the surface gives off."},
		{Key: "emissive_strength", Value: &f.EmissiveStrength, Max: large, Doc: "Multiplies the emissive colour."},
		{Key: "emissive_map", Value: &f.EmissiveMap, Doc: "An image multiplied with the emissive colour."},
		{Key: "unlit", Value: &f.Unlit, Doc: "Shows the colour as typed, without lighting."},
		{Key: "double_sided", Value: &f.DoubleSided, Doc: "Draws the back of each face too."},
		{Key: "alpha", Value: &f.Alpha, Options: []string{"auto", "opaque", "mask", "blend"}, Doc: "Auto blends a see-through colour and masks a texture with holes."},
		{Key: "alpha_cutoff", Value: &f.AlphaCutoff, Max: 1, Doc: "A masked surface is hidden where its alpha is below this."},
		{Key: "tiling", Value: &f.Tiling, Min: -large, Max: large, Doc: "How often the images repeat along U and V."},
		{Key: "offset", Value: &f.Offset, Min: -large, Max: large, Doc: "Shifts the images along U and V."},
		{Key: "rotation", Value: &f.Rotation, Min: -large, Max: large, Unit: "deg", Doc: "Turns the UVs, in degrees."},
		{Key: "filter", Value: &f.Filter, Options: []string{"linear", "nearest"}, Doc: "Nearest keeps pixel art sharp."},
		{Key: "wrap", Value: &f.Wrap, Options: []string{"repeat", "clamp", "mirror"}, Doc: "What the images show beyond their edges."},
		{Key: "uv_set", Value: &f.UVSet, Options: []string{"first", "second"}, Doc: "Which of the mesh's UVs the images use."},
		{Key: "world_tiling", Value: &f.WorldTiling, Doc: "Lays the images out in the world instead of by UVs, so that tiling counts repeats a metre at any scale."},
		{Key: "scroll", Value: &f.Scroll, Min: -1000, Max: 1000, Unit: "1/s", Doc: "Moves the images along U and V, in repeats a second."},
	}, f.fields()...)
}

// Field returns the field with this key.
func (f *File) Field(key string) (Field, bool) {
	fields := f.Fields()
	at := slices.IndexFunc(fields, func(field Field) bool { return field.Key == key })
	if at < 0 {
		return Field{}, false
	}
	return fields[at], true
}

// Refs returns the images that the material names.
func (f *File) Refs() []*Ref {
	var refs []*Ref
	for _, field := range f.Fields() {
		if ref, ok := field.Value.(*Ref); ok && *ref != (Ref{}) {
			refs = append(refs, ref)
		}
	}
	return refs
}

// Open reads the text of a material, and Parse its meaning.
func Open(name string, data []byte) (*yamltext.File, error) {
	return yamltext.Open(name, data, maxSize)
}

// Parse reads a material. Its errors and warnings start with name, line and column.
func Parse(name string, data []byte) (f File, warnings []string, err error) {
	f, unknown, err := Inspect(name, data)
	if err != nil {
		return f, nil, err
	}
	file, _ := Open(name, data) // Inspect has opened it
	for _, warning := range append(unknown, file.Unresolved()...) {
		warnings = append(warnings, warning.Error())
	}
	return f, warnings, nil
}

// Inspect is [Parse] with only the unknown fields for warnings.
func Inspect(name string, data []byte) (f File, unknown []yamltext.Problem, err error) {
	file, err := Open(name, data)
	if err != nil {
		return f, nil, err
	}
	if file.Root.IsNull() {
		return f, nil, file.Problem(0, "the file is empty")
	}
	if err := file.CheckVersion(version); err != nil {
		return f, nil, err
	}
	f = Default()
	for entry := range file.Root.Children() {
		if field, known := f.Field(entry.Key); known {
			if err := field.decode(entry); err != nil {
				return f, nil, file.Problem(entry.Start, "%v", err)
			}
		} else if entry.Key != "diorama" && entry.Key != "name" && entry.Key != "conflicts" {
			unknown = append(unknown, file.Problem(entry.KeyStart, "unknown field %q", entry.Key))
		}
	}
	return f, unknown, nil
}

// MergeRules are those of a material.
func MergeRules() yamltext.MergeRules {
	return yamltext.MergeRules{
		Decide: func(path []string, base, ours, theirs *yamltext.Node) (*yamltext.Node, bool) {
			if len(path) != 1 {
				return nil, false
			}
			// A side may only have spelled the value in another way.
			b, known := meaning(path[0], base)
			o, _ := meaning(path[0], ours)
			t, _ := meaning(path[0], theirs)
			if known && b == o {
				return theirs, true
			}
			return ours, known && (b == t || o == t)
		},
		Check: func(data []byte) error {
			_, _, err := Parse("", data)
			return err
		},
	}
}

// meaning returns the default material with one key set.
func meaning(key string, value *yamltext.Node) (f File, known bool) {
	f = Default()
	field, known := f.Field(key)
	return f, known && (value == nil || field.decode(value) == nil)
}
