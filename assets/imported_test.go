package assets_test

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/engine/anim"
	"github.com/diorama-editor/diorama/geom"
	"github.com/diorama-editor/diorama/internal/test/assettest"
)

func load(name string, files fstest.MapFS, cache string) (*assets.Model, error) {
	l := assets.NewLibrary(files, assets.Options{CacheDir: cache})
	defer l.Close()
	h := l.Model(assets.Ref{Path: name})
	l.Wait()
	return h.Get(), h.Err()
}

func mustLoad(t *testing.T, name string, data []byte) *assets.Model {
	t.Helper()
	m, err := load(name, fstest.MapFS{name: {Data: data}}, "")
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func wantBox(t *testing.T, what string, got geom.Box, low, high mgl64.Vec3) {
	t.Helper()
	if got.Min.Sub(low).Len() > 1e-3 || got.Max.Sub(high).Len() > 1e-3 {
		t.Errorf("%s spans %v, want %v to %v", what, got, low, high)
	}
}

func posed(t *testing.T, m *assets.Model, seconds float64) geom.Box {
	pose, err := anim.PoseModel(m, 0, seconds)
	if err != nil {
		t.Fatal(err)
	}
	box := geom.EmptyBox()
	for corners := range anim.Triangles(m, pose) {
		box = box.Extend(corners[0]).Extend(corners[1]).Extend(corners[2])
	}
	return box
}

const meshUnderRoot = "C: \"OO\",1,0\nC: \"OO\",10,1\n"

func TestEveryFormatGivesMetresWithYUp(t *testing.T) {
	corners := []float32{0, 0, 0, 1, 0, 0, 0, 2, 0}
	zUp := `P: "UpAxis", "int", "Integer", "",2` + "\n" + `P: "FrontAxis", "int", "Integer", "",1` + "\n" + `P: "FrontAxisSign", "int", "Integer", "",-1`
	for name, data := range map[string][]byte{
		"a.fbx":      fbx("", fbxTriangle+fbxModel(1, "T", "Mesh"), meshUnderRoot),
		"z-up.FBX":   fbx(zUp, fbxTriangle+fbxModel(1, "T", "Mesh", property("Lcl Rotation", 90, 0, 0)), meshUnderRoot),
		"metres.fbx": fbx(`P: "UnitScaleFactor", "double", "Number", "",100`, fbxTriangle+fbxModel(1, "T", "Mesh", property("Lcl Scaling", 0.01, 0.01, 0.01)), meshUnderRoot),
		"a.obj":      []byte("\ufeff" + strings.ReplaceAll(objText, "\n", "\r\n")),
		"text.stl":   []byte(stlText),
		"binary.stl": assettest.Bytes([]byte("solid"), make([]byte, 75), uint32(1), []float32{0, 0, 1}, corners, uint16(0)),
		"text.ply":   []byte(plyText),
		"binary.ply": assettest.Bytes([]byte("ply\nformat binary_little_endian 1.0\n"+plyHeader), corners, uint8(3), []int32{0, 1, 2}),
	} {
		m := mustLoad(t, name, data)
		wantBox(t, name, m.Bounds, mgl64.Vec3{}, mgl64.Vec3{1, 2, 0})
		n := m.Nodes[len(m.Nodes)-1]
		if normal := n.Rest.Vector(m.Meshes[0].Surfaces[0].Normals[0]).Normalize(); m.Triangles() != 1 || normal[2] < 0.99 {
			t.Errorf("%s has %d triangles that face %v", name, m.Triangles(), normal)
		}
	}
}

func TestPivotsAreFoldedAwayAndStillAnimate(t *testing.T) {
	take, links := fbxTake(1, "Lcl Rotation", "d|Z", 90)
	m := mustLoad(t, "a.fbx", fbx("", fbxTriangle+take+
		fbxModel(1, "Door", "Mesh", property("RotationPivot", 100, 0, 0), property("GeometricTranslation", 0, 0, 50))+
		fbxModel(2, "Handle", "Null", property("Lcl Translation", 10, 0, 0)), meshUnderRoot+links+`C: "OO",2,1`))
	if got := fmt.Sprint(len(m.Nodes), m.Nodes[0].Name, m.Nodes[0].Scale, m.Nodes[1].Position, m.Clips[0].Duration); got != "2Door[1 1 1] [0.1 0 0] 1" {
		t.Errorf("got %s", got)
	}
	wantBox(t, "the rest pose", m.Bounds, mgl64.Vec3{0, 0, 0.5}, mgl64.Vec3{1, 2, 0.5})
	wantBox(t, "half way", posed(t, m, 0.5), mgl64.Vec3{-1.1213, -0.7071, 0.5}, mgl64.Vec3{1, 0.7071, 0.5})
}

func TestASkinMovesItsVerticesAndLeavesTheRest(t *testing.T) {
	take, links := fbxTake(2, "Lcl Translation", "d|Y", 300)
	const identity = "*16 {\na: 1,0,0,0,0,1,0,0,0,0,1,0,0,0,0,1\n}\n"
	skin := `Deformer: 20, "Deformer::", "Skin" {
}
Deformer: 21, "SubDeformer::", "Cluster" {
Indexes: *1 {
a: 2
}
Weights: *1 {
a: 0.5
}
Transform: ` + identity + "TransformLink: " + identity + "}\n"
	m := mustLoad(t, "a.fbx", fbx("", fbxTriangle+take+skin+fbxModel(1, "Body", "Mesh")+fbxModel(2, "Bone", "LimbNode"),
		meshUnderRoot+links+"C: \"OO\",2,0\nC: \"OO\",20,10\nC: \"OO\",21,20\nC: \"OO\",2,21"))
	wantBox(t, "the last pose", posed(t, m, 1), mgl64.Vec3{}, mgl64.Vec3{1, 5, 0})
}

func TestAnAnimationWithoutAMeshKeepsItsBones(t *testing.T) {
	take, links := fbxTake(2, "Lcl Translation", "d|Y", 300)
	m := mustLoad(t, "a.fbx", fbx("", take+fbxModel(2, "Hips", "LimbNode"), links+`C: "OO",2,0`))
	if m.Triangles() != 0 || m.Nodes[m.Clips[0].Tracks[0].Node].Name != "Hips" {
		t.Errorf("got %+v", m)
	}
}

func TestATextureOnTheArtistsDriveIsFoundByName(t *testing.T) {
	m, err := load("a.fbx", fstest.MapFS{"Brick.png": {Data: assettest.PNG(5)}, "a.fbx": {Data: fbx("", fbxTriangle+fbxModel(1, "T", "Mesh")+
		"Material: 30, \"Material::Wall\", \"\" {\nShadingModel: \"lambert\"\n}\n"+
		"Texture: 31, \"Texture::\", \"\" {\nRelativeFilename: \"D:\\art\\brick.png\"\n}\n", meshUnderRoot+"C: \"OO\",30,1\nC: \"OP\",31,30,\"DiffuseColor\"")}}, "")
	if err != nil {
		t.Fatal(err)
	}
	if got := m.Materials[0]; got.Name != "Wall" || got.ColorMap.Image == nil || len(m.Warnings) != 1 || !strings.Contains(m.Warnings[0], "found by name") {
		t.Errorf("got %+v with %q", got, m.Warnings)
	}
}

func TestMaterialLibrariesAndSeparateMaps(t *testing.T) {
	m, err := load("a.obj", fstest.MapFS{
		"a.obj":         {Data: []byte("mtllib gone.mtl my plants.mtl\n" + objText)},
		"my plants.mtl": {Data: []byte("newmtl Leaf\nKd 0.1 0.1 0.1\nmap_Kd leaf.png\nmap_d mask.png\nmap_Pm metal.png")},
		"leaf.png":      {Data: assettest.PNG(5)}, "mask.png": {Data: assettest.PNG(77)}, "metal.png": {Data: assettest.PNG(0)},
	}, "")
	if err != nil {
		t.Fatal(err)
	}
	leaf := m.Materials[0]
	got := fmt.Sprint(leaf.Color, leaf.Alpha, [4]byte(leaf.ColorMap.Image.Pix), [4]byte(leaf.MetalRoughMap.Image.Pix), m.Meshes[0].Surfaces[0].UVs[0], m.Warnings)
	if want := "[1 1 1 1] 2 [5 7 200 77] [255 255 200 255] [[0 1] [1 1] [0 0]] [material library gone.mtl: file does not exist]"; got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestOnlyASheetIsDrawnFromBothSides(t *testing.T) {
	const tent = "v -0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nv 0 0 0\nf 1 3 2\nf 5 2 4\nf 2 3 4\n"
	if open := mustLoad(t, "a.obj", []byte(tent)); len(open.Materials) != 1 || !open.Materials[0].DoubleSided {
		t.Errorf("an open mesh has %+v", open.Materials)
	}
	if closed := mustLoad(t, "a.obj", []byte(tent+"f 1 4 3\n")); len(closed.Materials) != 0 {
		t.Errorf("a closed mesh has %+v", closed.Materials)
	}
}

func TestBadFilesAreRefusedWithTheCause(t *testing.T) {
	whole := fbxGrid(2)
	for _, c := range []struct{ name, data, cause string }{
		{"old.fbx", "Kaydara FBX Binary  \x00\x1a\x00\x88\x13\x00\x00", "version 5.0"},
		{"cut.fbx", string(whole[:len(whole)/2]), "truncated"},
		{"junk.fbx", "hello", "not an FBX"},
		{"junk.obj", "this is not a model at all\n", "no triangles"},
		{"index.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 9\n", "out of range"},
		{"cut.stl", stlText[:60], "truncated"},
		{"cut.ply", plyText[:len(plyText)-14], "truncated"},
		{"huge.ply", strings.Replace(plyText, "vertex 3", "vertex 2000000000", 1), "2000000001 elements"},
		{"index.ply", strings.Replace(plyText, "3 0 1 2", "3 0 1 9", 1), "out of range"},
	} {
		_, err := load(c.name, fstest.MapFS{c.name: {Data: []byte(c.data)}}, "")
		if err == nil || !strings.HasPrefix(err.Error(), c.name+": ") || !strings.Contains(err.Error(), c.cause) {
			t.Errorf("%s gives %v, want %q", c.name, err, c.cause)
		}
	}
}
