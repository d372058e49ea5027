package assets_test

import (
	"fmt"
	"strings"
)

// fbx returns an ASCII FBX file. Its settings are lines of the GlobalSettings.
func fbx(settings, objects, connections string) []byte {
	return fmt.Appendf(nil, `; FBX 7.4.0 project file
FBXHeaderExtension: {
	FBXHeaderVersion: 1003
	FBXVersion: 7400
}
GlobalSettings: {
	Version: 1000
	Properties70: {
%s
	}
}
Objects: {
%s
}
Connections: {
%s
}
`, settings, objects, connections)
}

func property(name string, x, y, z float64) string {
	return fmt.Sprintf("P: %q, \"Vector3D\", \"Vector\", \"A\",%g,%g,%g\n", name, x, y, z)
}

func fbxModel(id int, name, class string, properties ...string) string {
	return fmt.Sprintf("Model: %d, \"Model::%s\", %q {\nVersion: 232\nProperties70: {\n%s}\n}\n", id, name, class, strings.Join(properties, ""))
}

// fbxTriangle is geometry 10, 100 units along X and 200 along Y.
const fbxTriangle = `Geometry: 10, "Geometry::", "Mesh" {
Vertices: *9 {
a: 0,0,0,100,0,0,0,200,0
}
PolygonVertexIndex: *3 {
a: 0,1,-3
}
LayerElementMaterial: 0 {
MappingInformationType: "AllSame"
ReferenceInformationType: "IndexToDirect"
Materials: *1 {
a: 0
}
}
Layer: 0 {
LayerElement: {
Type: "LayerElementMaterial"
TypedIndex: 0
}
}
}
`

// fbxTake animates one channel of an object from 0 to a value, between seconds 1 and 2.
func fbxTake(object int, target, channel string, value float64) (objects, connections string) {
	return fmt.Sprintf(`AnimationStack: 90, "AnimStack::Take", "" {
}
AnimationLayer: 91, "AnimLayer::Base", "" {
}
AnimationCurveNode: 92, "AnimCurveNode::", "" {
}
AnimationCurve: 93, "AnimCurve::", "" {
KeyTime: *2 {
a: 46186158000,92372316000
}
KeyValueFloat: *2 {
a: 0,%g
}
}
`, value), fmt.Sprintf("C: \"OO\",91,90\nC: \"OO\",92,91\nC: \"OP\",92,%d,%q\nC: \"OP\",93,92,%q\n", object, target, channel)
}

// fbxGrid is a mesh of side by side quads.
func fbxGrid(side int) []byte {
	var vertices, indices []string
	for i := range (side + 1) * (side + 1) {
		vertices = append(vertices, fmt.Sprintf("%d,%d,%d", i%(side+1), i*i%7, i/(side+1)))
	}
	for i := range side * side {
		at := i + i/side
		indices = append(indices, fmt.Sprintf("%d,%d,%d,%d", at, at+side+1, at+side+2, ^(at+1)))
	}
	return fbx("", fmt.Sprintf("Geometry: 10, \"Geometry::\", \"Mesh\" {\nVertices: *%d {\na: %s\n}\nPolygonVertexIndex: *%d {\na: %s\n}\n}\n",
		3*len(vertices), strings.Join(vertices, ","), 4*len(indices), strings.Join(indices, ","))+fbxModel(1, "Grid", "Mesh"), `C: "OO",1,0`+"\n"+`C: "OO",10,1`)
}

const (
	plyHeader = "element vertex 3\nproperty float x\nproperty float y\nproperty float z\nelement face 1\nproperty list uchar int vertex_indices\nend_header\n"
	plyText   = "ply\nformat ascii 1.0\n" + plyHeader + "0 0 0\n1 0 0\n0 2 0\n3 0 1 2\n"
	stlText   = "solid\nfacet normal 0 0 0\nouter loop\nvertex 0 0 0\nvertex 1 0 0\nvertex 0 2 0\nendloop\nendfacet\nendsolid\n"
	objText   = "v 0 0 0\nv 1 0 0\nv 0 2 0\nvt 0 0\nvt 1 0\nvt 0 1\nusemtl Leaf\nf 1/1 2/2 3/3"
)
