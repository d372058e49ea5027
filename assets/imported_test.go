package assets_test

import (
	"fmt"
	"math"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/engine/anim"
	"github.com/diorama-editor/diorama/geom"
	"github.com/diorama-editor/diorama/internal/test/assettest"
	"github.com/diorama-editor/diorama/internal/test/fbxtest"
)

const (
	plyHeader = "element vertex 3\nproperty float x\nproperty float y\nproperty float z\nelement face 1\nproperty list uchar int vertex_indices\nend_header\n"
	plyText   = "ply\nformat ascii 1.0\n" + plyHeader + "0 0 0\n1 0 0\n0 2 0\n3 0 1 2\n"
	stlText   = "solid\nfacet normal 0 0 0\nouter loop\nvertex 0 0 0\nvertex 1 0 0\nvertex 0 2 0\nendloop\nendfacet\nendsolid\n"
	objText   = "v 0 0 0\nv 1 0 0\nv 0 2 0\nvt 0 0\nvt 1 0\nvt 0 1\nusemtl Leaf\nf 1/1 2/2 3/3"
)

// load takes a model's name and content, and then those of the files beside it.
func load(cache string, files ...string) (*assets.Model, error) {
	folder := fstest.MapFS{}
	for i := 0; i < len(files); i += 2 {
		folder[files[i]] = &fstest.MapFile{Data: []byte(files[i+1])}
	}
	l := assets.NewLibrary(folder, assets.Options{CacheDir: cache})
	defer l.Close()
	h := l.Model(assets.Ref{Path: files[0]})
	l.Wait()
	return h.Get(), h.Err()
}

func mustLoad(t *testing.T, files ...string) *assets.Model {
	t.Helper()
	m, err := load("", files...)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func wantBox(t *testing.T, what string, got geom.Box, low, high mgl64.Vec3) {
	t.Helper()
	if !(got.Min.Sub(low).Len() < 1e-3 && got.Max.Sub(high).Len() < 1e-3) {
		t.Errorf("%s spans %v, want %v to %v", what, got, low, high)
	}
}

func wantPrinted(t *testing.T, want string, got ...any) {
	t.Helper()
	if text := strings.TrimSpace(fmt.Sprintln(got...)); text != want {
		t.Errorf("got  %s\nwant %s", text, want)
	}
}

func nodeNames(m *assets.Model) (names []string) {
	for _, n := range m.Nodes {
		names = append(names, n.Name)
	}
	return names
}

func TestEveryFormatGivesMetresWithYUp(t *testing.T) {
	triangle := func(property string, settings ...string) *fbxtest.File {
		f := &fbxtest.File{Settings: settings}
		f.Triangle(f.Model("T", "Mesh", 0, property))
		return f
	}
	p, corners := fbxtest.Property, []float32{0, 0, 0, 1, 0, 0, 0, 2, 0}
	for name, data := range map[string][]byte{
		"a.fbx":      triangle("").Text(),
		"crlf.fbx":   []byte("\ufeff" + strings.ReplaceAll(string(triangle("").Text()), "\n", "\r\n")),
		"binary.fbx": triangle("").Binary(),
		"big.fbx":    triangle("").BigEndian(),
		"z-up.FBX":   triangle(p("Lcl Rotation", 90, 0, 0), p("UpAxis", 2), p("FrontAxis", 1), p("FrontAxisSign", -1)).Text(),
		"metres.fbx": triangle(p("Lcl Scaling", 0.01, 0.01, 0.01), p("UnitScaleFactor", 100)).Text(),
		"a.obj":      []byte("\ufeff" + strings.ReplaceAll(objText, "\n", "\r\n")),
		"mac.obj":    []byte(strings.ReplaceAll(objText, "\n", "\r")),
		"typed.obj":  []byte("# a\\\n\tv 0 0 0 # origin\nv 1,0 0 0\nv 0 2e0 0 1\nf -3 \\\n -2 -1\n"),
		"text.stl":   []byte(stlText),
		"upper.stl":  []byte(strings.ToUpper(stlText)),
		"binary.stl": assettest.Bytes([]byte("solid"), make([]byte, 75), uint32(1), []float32{0, 0, 1}, corners, uint16(0)),
		"text.ply":   []byte(plyText),
		"crlf.ply":   []byte(strings.ReplaceAll(plyText, "\n", "\r\n")),
		"binary.ply": assettest.Bytes([]byte("ply\nformat binary_little_endian 1.0\n"+plyHeader), corners, uint8(3), []int32{0, 1, 2}),
		"big.ply":    []byte("ply\nformat binary_big_endian 1.0\n" + strings.ReplaceAll(plyHeader, "float", "uchar") + "\x00\x00\x00\x01\x00\x00\x00\x02\x00\x03\x00\x00\x00\x00\x00\x00\x00\x01\x00\x00\x00\x02"),
	} {
		m := mustLoad(t, name, string(data))
		wantBox(t, name, m.Bounds, mgl64.Vec3{}, mgl64.Vec3{1, 2, 0})
		n := m.Nodes[len(m.Nodes)-1]
		if normal := n.Rest.Vector(m.Meshes[0].Surfaces[0].Normals[0]).Normalize(); m.Triangles() != 1 || normal[2] < 0.99 {
			t.Errorf("%s has %d triangles that face %v", name, m.Triangles(), normal)
		}
	}
}

func TestASurveyKeepsItsShape(t *testing.T) {
	const a, b, c = "500000.001 5400000.002 300", "500000.011 5400000.002 300", "500000.001 5400000.022 300"
	f := &fbxtest.File{Settings: []string{fbxtest.Property("UnitScaleFactor", 100)}}
	f.Mesh(f.Model("T", "Mesh", 0), []float64{500000.001, 5400000.002, 300, 500000.011, 5400000.002, 300, 500000.001, 5400000.022, 300}, []int{0, 1, ^2})
	for name, text := range map[string]string{
		"a.obj": "v " + a + "\nv " + b + "\nv " + c + "\nf 1 2 3\n",
		"a.stl": "solid\nfacet\nouter loop\nvertex " + a + "\nvertex " + b + "\nvertex " + c + "\nendloop\nendfacet\nendsolid\n",
		"a.ply": "ply\nformat ascii 1.0\n" + strings.ReplaceAll(plyHeader, "float", "double") + a + "\n" + b + "\n" + c + "\n3 0 1 2\n",
		"a.fbx": string(f.Text()),
	} {
		m := mustLoad(t, name, text)
		for corners := range anim.Triangles(m, nil) {
			if corners[0].Sub(mgl64.Vec3{500000.001, 5400000.002, 300}).Len() > 1e-5 || corners[2].Sub(corners[1]).Sub(mgl64.Vec3{-0.01, 0.02, 0}).Len() > 1e-6 {
				t.Errorf("%s has the corners %v", name, corners)
			}
		}
		wantBox(t, name, m.Bounds, mgl64.Vec3{500000.001, 5400000.002, 300}, mgl64.Vec3{500000.011, 5400000.022, 300})
		// A scene that draws the mesh by its name in the file finds it in the file's coordinates.
		named := strings.TrimSuffix(m.Nodes[0].Name, " (centred)")
		wantBox(t, name+"'s part", m.Part(named).Bounds, m.Bounds.Min, m.Bounds.Max)
	}
}

func TestAZUpSurveyKeepsItsPlace(t *testing.T) {
	for north := 7654321; north < 7654340; north++ {
		m := mustLoad(t, "a.obj", fmt.Sprintf("v 500000 %d 300\nv 500002 %[1]d 300\nv 500000 %d 300\nf 1 2 3\n", north, north+2),
			"a.obj.meta", "diorama: 1\nid: 3c9a7e10-52d4-4f8b-b6a1-7d20e8c45f93\nup_axis: z\n")
		wantBox(t, "the tile", m.Bounds, mgl64.Vec3{500000, 300, -float64(north + 2)}, mgl64.Vec3{500002, 300, -float64(north)})
	}
}

func TestAConcavePolygonIsCutWithinItsOutline(t *testing.T) {
	const teeth = 40
	text, face := fmt.Sprintf("v 0 0 0\nv %d 0 0\n", 2*teeth), "f 1 2"
	for i := range teeth {
		x := 2 * (teeth - i)
		text += fmt.Sprintf("v %d 0 -9\nv %d 0 -9\nv %d 0 -1\nv %d 0 -1\n", x, x-1, x-1, x-2)
		face += fmt.Sprintf(" %d %d %d %d", 4*i+3, 4*i+4, 4*i+5, 4*i+6)
	}
	area := 0.0
	for c := range anim.Triangles(mustLoad(t, "comb.obj", text+face), nil) {
		area += c[1].Sub(c[0]).Cross(c[2].Sub(c[0])).Len() / 2
	}
	wantPrinted(t, fmt.Sprint(10*teeth), math.Round(area*1e3)/1e3)
}

func TestOBJNamesAreThoseThatScenesUse(t *testing.T) {
	m := mustLoad(t, "a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\no Old chair\ng Left leg\nusemtl Dark wood\nf 1 2 3\ng Seat\nf 1 2 3\ng Left leg\nf 1 2 3\n")
	wantPrinted(t, "[defaultobject Old Left leg Seat Left leg.001] Dark wood", nodeNames(m), m.Materials[0].Name)
	wantPrinted(t, "[Gear] [a]", nodeNames(mustLoad(t, "a.stl", "solid Gear 2"+stlText[5:])), nodeNames(mustLoad(t, "a.ply", plyText)))
}

func TestFacesThatNameNoMaterialTakeTheLibrarysLast(t *testing.T) {
	m := mustLoad(t, "a.obj", "mtllib a.mtl\nv 0 0 0\nv 1.0f 0 0\nv 0 1 0\nf 1 2 3\n", "a.mtl", "newmtl First\nnewmtl Scan\n")
	wantPrinted(t, "Scan [some numbers end in stray characters, which are left out]", m.Materials[0].Name, m.Warnings)
}

func TestOBJSmoothingGroups(t *testing.T) {
	const roof = "v 0 1 0\nv 0 1 1\nv 1 0 0\nv -1 0 0\ns %s\nf 1 2 3\ns %s\nf 2 1 4\n"
	for groups, vertices := range map[[2]string]int{{"1", "1"}: 4, {"1", "2"}: 6, {"off", "off"}: 6} {
		if got := len(mustLoad(t, "a.obj", fmt.Sprintf(roof, groups[0], groups[1])).Meshes[0].Surfaces[0].Positions); got != vertices {
			t.Errorf("groups %v give %d vertices", groups, got)
		}
	}
}

func TestMaterialLibrariesAndSeparateMaps(t *testing.T) {
	m := mustLoad(t, "a.obj", "mtllib gone.mtl my plants.mtl\n"+objText,
		"my plants.mtl", "newmtl Leaf\nKd 0.1 0.1 0.1\nmap_Kd leaf.png\nmap_d mask.png\nmap_Pm metal.png",
		"leaf.png", string(assettest.PNG(5)), "mask.png", string(assettest.PNG(77)), "metal.png", string(assettest.PNG(0)))
	leaf := m.Materials[0]
	wantPrinted(t, "[1 1 1 1] 2 [5 7 200 77] [255 255 200 255] [[0 1] [1 1] [0 0]] [material library gone.mtl: file does not exist]",
		leaf.Color, leaf.Alpha, [4]byte(leaf.ColorMap.Image.Pix), [4]byte(leaf.MetalRoughMap.Image.Pix), m.Meshes[0].Surfaces[0].UVs[0], m.Warnings)
}

func TestMTLValuesAndMapOptions(t *testing.T) {
	material := func(lines string) assets.Material {
		return mustLoad(t, "a.obj", "mtllib a.mtl\n"+objText, "a.mtl", "newmtl Leaf\n"+lines, "my leaf.png", string(assettest.PNG(5))).Materials[0]
	}
	m := material("Pr 1.0\nNs 900\nPm 0.5\nTr 0.9\nd 0.25\nKe 1 0 0\nPc 1\nPcr 0.125")
	wantPrinted(t, "1 0.5 0.25 [1 0 0] 1 0.125", m.Roughness, m.Metallic, m.Color[3], m.Emissive, m.Extensions.Clearcoat, m.Extensions.ClearcoatRoughness)
	m = material("Pc 0\nPcr 0.03\nmap_Kd -clamp on -o 0.5 0.25 -s 2 4 1 -mm 0 1 my leaf.png\nmap_Bump -bm 0.5 \"my leaf.png\"")
	// The UV (1, 1) goes to (2.5, 4.25), and both are stored with V down.
	wantPrinted(t, "[2.5 -3.25 1] true 0.5 true", m.ColorMap.Transform().Mul3x1(mgl32.Vec3{1, 0, 1}), m.ColorMap.Sampler.WrapV == assets.WrapClamp, m.NormalScale, m.Extensions == nil)
}

func TestAnLFSPointerInPlaceOfAnMTLIsNamed(t *testing.T) {
	m := mustLoad(t, "a.obj", "mtllib a.mtl\n"+objText, "a.mtl", "version https://git-lfs.github.com/spec/v1\n")
	wantPrinted(t, "[material library a.mtl: it is a Git LFS pointer; run git lfs pull]", m.Warnings)
}

func TestPLYColoursTexturesAndStrips(t *testing.T) {
	const head = "ply\nformat ascii 1.0\n%selement vertex 4\nproperty float x\nproperty float y\nproperty float z\nproperty uchar red\nproperty uchar green\nproperty uchar blue\n%s" +
		"end_header\n0 0 0 255 0 0\n1 0 0 255 0 0\n0 1 0 255 0 0\n1 1 0 255 0 0\n%s\n"
	m := mustLoad(t, "a.ply", fmt.Sprintf(head, "", "element tristrips 1\nproperty list int int vertex_indices\n", "5 0 1 2 3 -1"))
	s := m.Meshes[0].Surfaces[0]
	wantPrinted(t, "2 [1 0 0 1] 1 1", m.Triangles(), s.Colors[0], s.Normals[0][2], s.Normals[3][2])
	m = mustLoad(t, "a.ply", fmt.Sprintf(head, "comment TextureFile my scan.png\n",
		"element face 1\nproperty list uchar int vertex_indices\nproperty list uchar float texcoord\n", "3 0 1 2 6 0 0 1 0 0 1"), "my scan.png", string(assettest.PNG(5)))
	wantPrinted(t, "true [[0 1] [1 1] [0 0]]", m.Materials[0].ColorMap.Image != nil, m.Meshes[0].Surfaces[0].UVs[0])
}

func TestOnlyASheetIsDrawnFromBothSides(t *testing.T) {
	const tent = "v -0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nv 0 0 0\nf 1 3 2\nf 5 2 4\nf 2 3 4\n"
	if open := mustLoad(t, "a.obj", tent); len(open.Materials) != 1 || !open.Materials[0].DoubleSided {
		t.Errorf("an open mesh has %+v", open.Materials)
	}
	if closed := mustLoad(t, "a.obj", tent+"f 1 4 3\n"); len(closed.Materials) != 0 {
		t.Errorf("a closed mesh has %+v", closed.Materials)
	}
}

func TestBadFilesAreRefusedWithTheCause(t *testing.T) {
	text, binary := string(fbxtest.Character(2, 3, 30).Text()), string(fbxtest.Character(2, 3, 30).Binary())
	endless := &fbxtest.File{}
	_, layer := endless.Take("Endless", 0, 1e8)
	endless.Animate(layer, endless.Model("A", "Null", 0), "Lcl Translation", fbxtest.Ramp(0, 1e-3, 1)+"Post-Extrapolation: {\nType: R\n}\n")
	for _, c := range []struct{ name, data, cause string }{
		{"old.fbx", "Kaydara FBX Binary  \x00\x1a\x00\x88\x13\x00\x00", "version 5.0"},
		{"cut.fbx", text[:len(text)/2], "truncated"},
		{"cut-binary.fbx", binary[:len(binary)/2], "truncated"},
		{"junk.fbx", "hello", "not an FBX"},
		{"index.fbx", strings.Replace(text, "a: 0,1,4,", "a: 0,99,4,", 1), `mesh "Body": vertex index 99 is out of range`},
		{"deep.fbx", "; FBX\n" + strings.Repeat("A: {\n", 100), "line 66: its elements nest deeper"},
		{"endless.fbx", string(endless.Text()), "limit of 256 MiB"},
		{"junk.obj", "this is not a model at all\n", "no triangles"},
		{"index.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 9\n", "line 4: vertex index 9 is out of range"},
		{"nan.obj", "v 0 0 0\nv 1 nan 0\n", "line 2: a vertex position is NaN"},
		{"cut.stl", stlText[:60], "truncated"},
		{"cut-binary.stl", string(assettest.Bytes([]byte("solid"), make([]byte, 75), uint32(2), make([]byte, 60))), "truncated"},
		{"cut.ply", plyText[:len(plyText)-14], "truncated"},
		{"huge.ply", strings.Replace(plyText, "vertex 3", "vertex 2000000000", 1), "2000000001 elements"},
		{"index.ply", strings.Replace(plyText, "3 0 1 2", "3 0 1 9", 1), "face 1 of 1: vertex index 9 is out of range"},
		{"cloud.ply", strings.Replace(plyText, "face 1", "face 0", 1), "point cloud"},
		{"junk.blend", "hello", "not a Blender file"},
	} {
		_, err := load("", c.name, c.data)
		if err == nil || !strings.HasPrefix(err.Error(), c.name+": ") || !strings.Contains(err.Error(), c.cause) {
			t.Errorf("%s gives %v, want %q", c.name, err, c.cause)
		}
	}
}
