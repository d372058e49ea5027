// Package fbxtest writes FBX 7.4 files for tests. Their lengths are centimetres unless their settings say otherwise.
package fbxtest

import (
	"fmt"
	"math"
	"strings"
)

// Second is a second in ticks.
const Second = 46186158000

// File is a file that is being built. Objects are known by their ids, and the root's is 0.
type File struct {
	Settings             []string // made by [Property]
	objects, connections strings.Builder
	last                 int
}

// Property returns a property of one number or three.
func Property(name string, numbers ...float64) string {
	kind := "Number"
	if len(numbers) == 3 {
		kind = "Vector3D"
	}
	return fmt.Sprintf("P: %q, %q, \"\", \"A\",%s\n", name, kind, list(numbers))
}

// Properties returns the element that holds an object's properties.
func Properties(properties ...string) string {
	return "Properties70: {\n" + strings.Join(properties, "") + "}\n"
}

// Array returns an element that holds numbers.
func Array[T int | float64](name string, numbers ...T) string {
	return fmt.Sprintf("%s: *%d {\na: %s\n}\n", name, len(numbers), list(numbers))
}

func list[T int | float64](numbers []T) string {
	return strings.ReplaceAll(strings.Trim(fmt.Sprint(numbers), "[]"), " ", ",")
}

// Add adds an object and connects it to a target.
func (f *File) Add(class, name, kind string, target int, property string, elements ...string) int {
	f.last++
	fmt.Fprintf(&f.objects, "%s: %d, \"%s::%s\", %q {\n%s}\n", class, f.last, class, name, kind, strings.Join(elements, ""))
	f.Connect(f.last, target, property)
	return f.last
}

// Connect connects an object to another, or to one of its properties.
func (f *File) Connect(source, target int, property string) {
	if property == "" {
		fmt.Fprintf(&f.connections, "C: \"OO\",%d,%d\n", source, target)
	} else {
		fmt.Fprintf(&f.connections, "C: \"OP\",%d,%d,%q\n", source, target, property)
	}
}

// Model adds a node.
func (f *File) Model(name, kind string, parent int, properties ...string) int {
	return f.Add("Model", name, kind, parent, "", "Version: 232\n", Properties(properties...))
}

// Mesh gives a model polygons, in each of which the last index is complemented.
func (f *File) Mesh(model int, coordinates []float64, polygons []int, layers ...string) int {
	return f.Add("Geometry", "", "Mesh", model, "", Array("Vertices", coordinates...), Array("PolygonVertexIndex", polygons...), strings.Join(layers, ""))
}

// Triangle gives a model a triangle that reaches 100 along X and 200 along Y.
func (f *File) Triangle(model int, layers ...string) int {
	return f.Mesh(model, []float64{0, 0, 0, 100, 0, 0, 0, 200, 0}, []int{0, 1, ^2}, layers...)
}

// Layer returns a layer of a mesh, such as "Normal" or "UV".
func Layer(kind, mapping, reference string, arrays ...string) string {
	return fmt.Sprintf("LayerElement%[1]s: 0 {\nMappingInformationType: %q\nReferenceInformationType: %q\n%s}\n"+
		"Layer: 0 {\nLayerElement: {\nType: \"LayerElement%[1]s\"\nTypedIndex: 0\n}\n}\n", kind, mapping, reference, strings.Join(arrays, ""))
}

// Skin gives a mesh a skin of a type such as "Linear".
func (f *File) Skin(mesh int, method string) int {
	return f.Add("Deformer", "", "Skin", mesh, "", fmt.Sprintf("SkinningType: %q\n", method))
}

// Bind gives a bone, which was bound at the mesh's origin, a weight on each of the points.
func (f *File) Bind(skin, bone int, weight float64, points ...int) {
	identity := []float64{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1}
	weights := make([]float64, len(points))
	for i := range weights {
		weights[i] = weight
	}
	f.Connect(bone, f.Add("Deformer", "", "Cluster", skin, "",
		Array("Indexes", points...), Array("Weights", weights...), Array("Transform", identity...), Array("TransformLink", identity...)), "")
}

// Take adds a take between two seconds, and returns it and its base layer.
func (f *File) Take(name string, start, end int) (take, layer int) {
	const time = "P: %q, \"KTime\", \"Time\", \"\",%d\n"
	f.last++
	take = f.last
	fmt.Fprintf(&f.objects, "AnimationStack: %d, \"AnimStack::%s\", \"\" {\n%s}\n", take, name,
		Properties(fmt.Sprintf(time, "LocalStart", start*Second), fmt.Sprintf(time, "LocalStop", end*Second)))
	return take, f.Add("AnimationLayer", "Base", "", take, "")
}

// The flags of keys.
const (
	Stepped     = 0x2
	SteppedNext = 0x102
	Linear      = 0x4
	Cubic       = 0x408
	Weighted    = 0x3000408
	Auto        = 0x6108
	TCB         = 0x208
)

// Key is one key of a curve. Data is its slope and the next key's, or its tension, continuity and bias.
type Key struct {
	Seconds, Value float64
	Flags          int
	Data           [3]float32
	Weights        [2]float64
}

// Curve returns the elements of a curve.
func Curve(keys ...Key) string {
	var times, flags, data, counts []int
	var values []float64
	for i, k := range keys {
		times, values = append(times, int(math.Round(k.Seconds*Second))), append(values, k.Value)
		if i > 0 && k.Flags == keys[i-1].Flags && k.Data == keys[i-1].Data && k.Weights == keys[i-1].Weights {
			counts[len(counts)-1]++
			continue
		}
		bits := func(v float32) int { return int(int32(math.Float32bits(v))) }
		third := bits(k.Data[2])
		if k.Flags == Weighted {
			third = int(k.Weights[0]*9999) | int(k.Weights[1]*9999)<<16
		}
		flags, data, counts = append(flags, k.Flags), append(data, bits(k.Data[0]), bits(k.Data[1]), third, 0), append(counts, 1)
	}
	return Array("KeyTime", times...) + Array("KeyValueFloat", values...) +
		Array("KeyAttrFlags", flags...) + Array("KeyAttrDataFloat", data...) + Array("KeyAttrRefCount", counts...)
}

// Ramp returns a curve that runs straight from 0 to a value between two times.
func Ramp(from, to, value float64) string {
	return Curve(Key{Seconds: from, Flags: Linear}, Key{Seconds: to, Value: value, Flags: Linear})
}

// Animate gives the X, Y and Z of a property curves in a layer. An empty one is left out.
func (f *File) Animate(layer, object int, property string, curves ...string) {
	node := f.Add("AnimationCurveNode", "", "", layer, "")
	f.Connect(node, object, property)
	for axis, curve := range curves {
		if curve != "" {
			f.Add("AnimationCurve", "", "", node, "d|"+"XYZ"[axis:axis+1], curve)
		}
	}
}

// Text returns the file in its ASCII form.
func (f *File) Text() []byte {
	return fmt.Appendf(nil, "; FBX 7.4.0 project file\nFBXHeaderExtension: {\nFBXHeaderVersion: 1003\nFBXVersion: 7400\n}\n"+
		"GlobalSettings: {\nVersion: 1000\n%s}\nObjects: {\n%s}\nConnections: {\n%s}\n", Properties(f.Settings...), &f.objects, &f.connections)
}

// Character returns a sheet of side by side quads with normals and UVs, skinned to a chain of bones that a baked take bends.
func Character(side, bones, frames int) *File {
	var coordinates, normals, uvs []float64
	var polygons []int
	rows := make([][]int, bones)
	for i := range (side + 1) * (side + 1) {
		u, v := float64(i%(side+1))/float64(side), float64(i/(side+1))/float64(side)
		coordinates = append(coordinates, 100*u, 200*v, 5*math.Sin(9*u+7*v))
		slope := math.Cos(9*u + 7*v)
		normals, uvs = append(normals, -0.45*slope, -0.175*slope, 1), append(uvs, u, v)
		bone := int(v * float64(bones-2))
		rows[bone], rows[bone+1] = append(rows[bone], i), append(rows[bone+1], i)
	}
	for i := range side * side {
		at := i + i/side
		polygons = append(polygons, at, at+1, at+side+2, ^(at + side + 1))
	}
	f := &File{}
	skin := f.Skin(f.Mesh(f.Model("Body", "Mesh", 0), coordinates, polygons,
		Layer("Normal", "ByVertice", "Direct", Array("Normals", normals...)), Layer("UV", "ByVertice", "Direct", Array("UV", uvs...))), "Linear")
	_, layer := f.Take("Bend", 0, frames/30)
	bone := 0
	for i, points := range rows {
		bone = f.Model(fmt.Sprint("Bone", i), "LimbNode", bone)
		f.Bind(skin, bone, 0.5, points...)
		var curves [3]string
		for axis := range curves {
			keys := make([]Key, frames+1)
			for frame := range keys {
				keys[frame] = Key{Seconds: float64(frame) / 30, Value: 9 * math.Sin(float64(frame*(axis+2))/17+float64(i)), Flags: Linear}
			}
			curves[axis] = Curve(keys...)
		}
		f.Animate(layer, bone, "Lcl Rotation", curves[:]...)
	}
	return f
}
