package assets

import (
	"encoding/json"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/internal/test/assettest"
)

// document builds a glTF file. Its first accessor is a triangle's positions.
type document struct {
	buffer           []byte
	views, accessors []string
}

func newDocument() *document {
	d := &document{}
	d.add("VEC3", []float32{0, 0, 0, 1, 0, 0, 0, 1, 0}, "")
	return d
}

func (d *document) view(data []byte, extra string) int {
	d.views = append(d.views, fmt.Sprintf(`{"buffer":0,"byteOffset":%d,"byteLength":%d%s}`, len(d.buffer), len(data), extra))
	d.buffer = append(append(d.buffer, data...), make([]byte, -len(data)&3)...)
	return len(d.views) - 1
}

func (d *document) add(kind string, values any, extra string) {
	types := map[string][2]int{"[]int8": {5120, 1}, "[]uint8": {5121, 1}, "[]int16": {5122, 2}, "[]uint16": {5123, 2}, "[]uint32": {5125, 4}, "[]float32": {5126, 4}}
	component, data := types[fmt.Sprintf("%T", values)], assettest.Bytes(values)
	count := len(data) / component[1] / map[string]int{"SCALAR": 1, "VEC2": 2, "VEC3": 3, "VEC4": 4, "MAT4": 16}[kind]
	d.accessors = append(d.accessors, fmt.Sprintf(`{"bufferView":%d,"componentType":%d,"count":%d,"type":%q%s}`, d.view(data, ""), component[0], count, kind, extra))
}

// glb lets the members of body replace those of a file with one node and one mesh.
func (d *document) glb(primitive, body string) []byte {
	members := map[string]json.RawMessage{}
	for _, text := range []string{fmt.Sprintf(`"asset":{"version":"2.0"},"nodes":[{"mesh":0}],"meshes":[{"name":"Body","primitives":[{%s}]}],
		"accessors":[%s],"bufferViews":[%s],"buffers":[{"byteLength":%d}]`,
		primitive, strings.Join(d.accessors, ","), strings.Join(d.views, ","), len(d.buffer)), body} {
		if err := json.Unmarshal([]byte("{"+text+"}"), &members); err != nil {
			panic(err)
		}
	}
	text, _ := json.Marshal(members)
	return assettest.GLB(string(text), d.buffer)
}

const plainTriangle = `"attributes":{"POSITION":0}`

func tryModel(data []byte) (*Model, error) {
	l := NewLibrary(fstest.MapFS{"m.glb": {Data: data}}, Options{})
	defer l.Close()
	h := l.Model(Ref{Path: "m.glb"})
	l.Wait()
	return h.Get(), h.Err()
}

func mustModel(t *testing.T, data []byte) (*Model, *Surface) {
	t.Helper()
	m, err := tryModel(data)
	if err != nil {
		t.Fatal(err)
	}
	return m, &m.Meshes[0].Surfaces[0]
}

func wantWarning(t *testing.T, warnings []string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(strings.Join(warnings, "\n"), part) {
			t.Errorf("no warning holds %q: %q", part, warnings)
		}
	}
}

func wantEqual[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s is %v, want %v", what, got, want)
	}
}

func TestInterleavedQuantizedAndSparseAccessors(t *testing.T) {
	d := &document{}
	interleaved := d.view(assettest.Bytes(
		[]int16{0, 0, 0, 0}, []int8{0, 0, 127, 0}, []uint8{255, 0, 51, 0}, []uint16{0, 65535},
		[]int16{-4, 0, 0, 0}, []int8{0, -128, 0, 0}, []uint8{0, 0, 0, 0}, []uint16{0, 0},
		[]int16{0, 4, 0, 0}, []int8{0, 0, 127, 0}, []uint8{0, 0, 0, 0}, []uint16{0, 0},
	), `,"byteStride":20`)
	places, values := d.view([]byte{2}, ""), d.view(assettest.Bytes([]int16{0, 9, 0}), "")
	d.accessors = []string{
		fmt.Sprintf(`{"bufferView":%d,"componentType":5122,"count":3.0,"type":"VEC3",
			"sparse":{"count":1,"indices":{"bufferView":%d,"componentType":5121},"values":{"bufferView":%d}}}`, interleaved, places, values),
		`{"bufferView":0,"byteOffset":8,"componentType":5120,"normalized":true,"count":3,"type":"VEC3"}`,
		`{"bufferView":0,"byteOffset":12,"componentType":5121,"normalized":true,"count":3,"type":"VEC3"}`,
		`{"bufferView":0,"byteOffset":16,"componentType":5123,"normalized":true,"count":3,"type":"VEC2"}`,
		`{"componentType":5126,"count":3,"type":"VEC2"}`,
	}
	_, s := mustModel(t, d.glb(`"attributes":{"POSITION":0,"NORMAL":1,"COLOR_0":2,"TEXCOORD_1":3,"TEXCOORD_0":4}`, `"extensionsRequired":["KHR_mesh_quantization"]`))
	wantEqual(t, "positions", [3]mgl32.Vec3(s.Positions), [3]mgl32.Vec3{{}, {-4, 0, 0}, {0, 9, 0}})
	wantEqual(t, "normal", s.Normals[1], mgl32.Vec3{0, -1, 0})
	wantEqual(t, "colour", s.Colors[0], mgl32.Vec4{1, 0, 0.2, 1})
	wantEqual(t, "UVs", [2]mgl32.Vec2{s.UVs[0][0], s.UVs[1][0]}, [2]mgl32.Vec2{{}, {0, 1}})
	wantEqual(t, "tangents", len(s.Tangents), 3)
}

func TestStripsAndFansKeepTheirWindingAndAreShadedFlat(t *testing.T) {
	for mode, order := range map[int][]uint8{5: {0, 1, 3, 2}, 6: {0, 1, 2, 3}} {
		d := &document{}
		d.add("VEC3", []float32{0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 1, 0, 99, 99, 99}, "")
		d.add("SCALAR", order, "")
		m, s := mustModel(t, d.glb(fmt.Sprintf(`%s,"indices":1,"mode":%d`, plainTriangle, mode), ""))
		wantEqual(t, "triangles", m.Triangles(), 2)
		wantEqual(t, "bounds without the unused vertex", m.Bounds.Max, mgl64.Vec3{1, 1, 0})
		wantEqual(t, "normals", [6]mgl32.Vec3(s.Normals), [6]mgl32.Vec3(slices.Repeat([]mgl32.Vec3{{0, 0, 1}}, 6)))
	}
}

func TestNodesAreSortedNamedAndLimitedToTheScene(t *testing.T) {
	m, _ := mustModel(t, newDocument().glb(plainTriangle, `"scene":1,"scenes":[{"nodes":[3]},{"nodes":[2]}],"nodes":[
		{"name":"A","mesh":0,"translation":[1,0,0],"camera":0},{"name":"A","extensions":{"KHR_lights_punctual":{"light":0}}},
		{"children":[1,0],"matrix":[-2,0,0,0, 0,2,0,0, 0,0,2,0, 0,5,0,1]},{"mesh":0}],
		"cameras":[{"type":"perspective","perspective":{"yfov":1.5707963,"znear":0.1}}],
		"extensions":{"KHR_lights_punctual":{"lights":[{"type":"spot","intensity":3}]}}`))
	var names []string
	for _, n := range m.Nodes {
		names = append(names, n.Name)
	}
	wantEqual(t, "names", strings.Join(names, ","), "Node 2,A,A.001,Node 3")
	wantEqual(t, "triangles", m.Triangles(), 1)
	wantEqual(t, "bounds", [2]mgl64.Vec3{m.Bounds.Min, m.Bounds.Max}, [2]mgl64.Vec3{{-4, 5, 0}, {-2, 7, 0}})
	wantEqual(t, "field of view", math.Round(float64(m.Cameras[m.Nodes[2].Camera].FOV)), 90)
	wantEqual(t, "light", m.Lights[m.Nodes[1].Light], Light{Type: SpotLight, Color: mgl32.Vec3{1, 1, 1}, Intensity: 3, OuterAngle: 45})
	wantEqual(t, "part", m.Part("A.001").Bounds.Max, mgl64.Vec3{1, 1, 0})
	wantEqual(t, "part without a mesh", m.Part("A"), nil)
}

func TestInstancingMakesANodeForEachInstance(t *testing.T) {
	m, _ := mustModel(t, newDocument().glb(plainTriangle, `"nodes":[{"mesh":0,"extensions":{"EXT_mesh_gpu_instancing":{"attributes":{"TRANSLATION":0}}}}]`))
	wantEqual(t, "triangles", m.Triangles(), 3)
	wantEqual(t, "bounds", m.Bounds.Max, mgl64.Vec3{2, 2, 0})
}

func TestMaterialWithExtensionsAndSampler(t *testing.T) {
	m, _ := mustModel(t, newDocument().glb(plainTriangle+`,"material":0`, fmt.Sprintf(`"materials":[{"alphaMode":"MASK","emissiveFactor":[1,0.5,0],
		"extensions":{"KHR_materials_unlit":{},"KHR_materials_emissive_strength":{"emissiveStrength":4}},
		"emissiveTexture":{"index":0,"extensions":{"KHR_texture_transform":{"offset":[1,0],"scale":[2,2],"rotation":1.5707963,"texCoord":1}}}}],
		"textures":[{"sampler":0,"extensions":{"EXT_texture_webp":{"source":0}}}],"images":[{"uri":%q}],
		"samplers":[{"magFilter":9728,"minFilter":9729,"wrapS":33071,"wrapT":33648}],"extensionsUsed":["KHR_materials_dispersion"]`, assettest.DataURI(assettest.PNG(9)))))
	got := m.Materials[0]
	wantEqual(t, "emissive", got.Emissive, mgl32.Vec3{4, 2, 0})
	wantEqual(t, "unlit and masked", got.Unlit && got.Alpha == AlphaMask && got.Metallic == 1, true)
	wantEqual(t, "sampler", got.EmissiveMap.Sampler, Sampler{WrapU: WrapClamp, WrapV: WrapMirror, NearestMag: true, NoMipmaps: true})
	wantEqual(t, "image and UV set", [2]int{int(got.EmissiveMap.Image.Pix[0]), got.EmissiveMap.UVSet}, [2]int{9, 1})
	if uv := got.EmissiveMap.Transform().Mul3x1(mgl32.Vec3{1, 0, 1}); uv.Sub(mgl32.Vec3{1, -2, 1}).Len() > 1e-5 {
		t.Errorf("U maps to %v", uv)
	}
	wantWarning(t, m.Warnings, "KHR_materials_dispersion")
}

func skinned(d *document, sets int) []byte {
	attributes := `"POSITION":0`
	for set := range sets {
		attributes += fmt.Sprintf(`,"JOINTS_%d":%d,"WEIGHTS_%[1]d":%[3]d`, set, 1+2*set, 2+2*set)
	}
	return d.glb(`"attributes":{`+attributes+`}`, `"nodes":[{"mesh":0,"skin":0},{},{},{},{},{},{},{},{}],"skins":[{"joints":[1,2,3,4,5,6,7,8]}]`)
}

func TestEightInfluencesKeepTheFourLargest(t *testing.T) {
	d := newDocument()
	d.add("VEC4", slices.Repeat([]uint8{0, 1, 2, 3}, 3), "")
	d.add("VEC4", slices.Repeat([]float32{0.05, 0.2, 0.05, 0.1}, 3), "")
	d.add("VEC4", slices.Repeat([]uint16{4, 5, 6, 7}, 3), "")
	d.add("VEC4", slices.Repeat([]float32{0.05, 0.4, 0.05, 0.1}, 3), "")
	m, s := mustModel(t, skinned(d, 2))
	wantEqual(t, "joints", s.Joints[0], [4]uint16{5, 1, 3, 7})
	if !mgl32.Vec4(s.Weights[0]).ApproxEqualThreshold(mgl32.Vec4{0.5, 0.25, 0.125, 0.125}, 1e-5) {
		t.Errorf("weights are %v", s.Weights[0])
	}
	wantWarning(t, m.Warnings, "more than four")
}

func TestUntidyWeightsAreRepaired(t *testing.T) {
	nan := float32(math.NaN())
	d := newDocument()
	d.add("VEC4", []uint8{3, 3, 200, 0, 1, 0, 0, 0, 3, 0, 0, 0}, "")
	d.add("VEC4", []float32{1, 1, 5, -1, 0, 0, 0, 0, 7, nan, 0, 0}, "")
	m, s := mustModel(t, skinned(d, 1))
	for v := range 3 {
		wantEqual(t, "joints", s.Joints[v], [4]uint16{3})
		wantEqual(t, "weights", s.Weights[v], [4]float32{1})
	}
	wantWarning(t, m.Warnings, "joint 200", "zero weights", `"Body"`)
}

func animated() []byte {
	d := newDocument()
	d.add("SCALAR", []float32{2, float32(math.NaN()), 1}, "")
	d.add("SCALAR", []float32{0.5}, "")
	d.add("VEC4", []int16{0, 0, 0, 0, 0, 0, 0, 16000, 0, 0, 0, 0}, `,"normalized":true`)
	return d.glb(plainTriangle+`,"targets":[{"POSITION":0}]`, `"nodes":[{"name":"Hip","mesh":0,"weights":[1]}],"animations":[{"name":"Walk",
		"samplers":[{"input":1,"output":0,"interpolation":"STEP"},{"input":2,"output":3,"interpolation":"CUBICSPLINE"},{"input":2,"output":2}],
		"channels":[{"sampler":0,"target":{"node":0,"path":"translation"}},{"sampler":1,"target":{"node":0,"path":"rotation"}},
		{"sampler":2,"target":{"node":0,"path":"weights"}}]}]`)
}

func TestKeysAreSortedCleanedAndKeptAsAuthored(t *testing.T) {
	m, _ := mustModel(t, animated())
	clip := m.Clips[0]
	wantEqual(t, "duration", clip.Duration, 2)
	wantEqual(t, "tracks", fmt.Sprint(clip.Tracks), "[{0 0 1 [1 2] [0 1 0 0 0 0]} {0 1 2 [0.5] [0 0 0 0 0 0 0 1 0 0 0 0]} {0 3 0 [0.5] [0.5]}]")
	wantEqual(t, "morphed bounds", m.Bounds.Max, mgl64.Vec3{2, 2, 0})
	wantWarning(t, m.Warnings, `"Walk"`, `"Hip"`, "NaN", "out of order")
}

func TestBadFilesAreRefusedWithTheCause(t *testing.T) {
	with := func(body string) []byte { return newDocument().glb(plainTriangle, body) }
	indexed := newDocument()
	indexed.add("SCALAR", []uint32{0, 1, 7}, "")
	infinite := &document{}
	infinite.add("VEC3", []float32{0, 0, 0, 1, 0, 0, 0, float32(math.Inf(1)), 0}, "")
	whole := with("")
	for cause, data := range map[string][]byte{
		"is empty":                       {},
		"not a glTF":                     []byte("<html>"),
		"Git LFS":                        []byte("version https://git-lfs.github.com/spec/v1\n"),
		"truncated: it has":              whole[:len(whole)-5],
		"JSON stops at line 2":           []byte("{\n\"asset\": {"),
		`version is "1.0"`:               []byte(`{"asset":{"version":"1.0"},"nodes":{}}`),
		"ACME_mesh_scrambling":           with(`"extensionsRequired":["ACME_mesh_scrambling"]`),
		"below a cycle":                  with(`"nodes":[{"children":[1]},{"children":[0]}]`),
		"child of both":                  with(`"nodes":[{"children":[1]},{"children":[2]},{"children":[1]}]`),
		"child node 5 is out of range":   with(`"nodes":[{"children":[5]}]`),
		"mesh 3 is out of range":         with(`"nodes":[{"mesh":3}]`),
		"is -1":                          with(`"nodes":[{"mesh":-1}]`),
		"missing skeleton":               with(`"nodes":[{"mesh":0,"skin":0}]`),
		"joint node 4":                   with(`"skins":[{"joints":[4]}]`),
		"material 0 is out of range":     newDocument().glb(plainTriangle+`,"material":0`, ""),
		"vertex index 7 is out of range": indexed.glb(plainTriangle+`,"indices":1`, ""),
		"NaN or infinite":                infinite.glb(plainTriangle, ""),
		"count of 2000000000":            with(`"accessors":[{"bufferView":0,"componentType":5126,"count":2e9,"type":"VEC3"}]`),
		"more than the limit":            with(`"accessors":[{"componentType":5126,"count":2e9,"type":"VEC3"}]`),
		"buffer view 0 is out of range":  with(`"bufferViews":[{"buffer":0,"byteOffset":2147483647,"byteLength":36}]`),
		"never fetched":                  with(`"buffers":[{"uri":"https://example.invalid/a.bin","byteLength":36}]`),
		"absolute path":                  with(`"buffers":[{"uri":"/somewhere/a.bin","byteLength":36}]`),
		"outside the project":            with(`"buffers":[{"uri":"%2e%2e/a.bin","byteLength":36}]`),
		"only these types":               with(`"buffers":[{"uri":"m.glb","byteLength":36}]`),
		"too large to hold":              with(`"nodes":[{"scale":[1e30,1,1],"children":[1]},{"scale":[1e30,1,1]}]`),
	} {
		if m, err := tryModel(data); m != nil || err == nil || !strings.Contains(err.Error(), cause) || !strings.HasPrefix(err.Error(), "m.glb: ") {
			t.Errorf("want an error with %q, got %v", cause, err)
		}
	}
}

func TestADeepTreeLoads(t *testing.T) {
	const depth = 50_000
	var nodes strings.Builder
	for i := range depth {
		fmt.Fprintf(&nodes, `{"name":"Link","children":[%d]},`, i+1)
	}
	m, _ := mustModel(t, newDocument().glb(plainTriangle, `"nodes":[`+nodes.String()+`{"mesh":0}]`))
	wantEqual(t, "nodes", len(m.Nodes), depth+1)
}

func fuzzSeeds() [][]byte {
	weighted := newDocument()
	weighted.add("VEC4", slices.Repeat([]uint8{0, 1, 2, 3}, 3), "")
	weighted.add("VEC4", slices.Repeat([]uint8{9, 1, 0, 0}, 3), "")
	sparse := newDocument()
	sparse.accessors = append(sparse.accessors, `{"componentType":5121,"count":4,"type":"SCALAR","sparse":{"count":1,"indices":{"bufferView":0,"componentType":5121},"values":{"bufferView":0}}}`)
	return [][]byte{
		animated(), skinned(weighted, 1), sparse.glb(`"attributes":{"POSITION":0,"NORMAL":0,"TANGENT":0},"indices":1,"mode":5`, ""),
		assettest.GLB(assettest.GLTF("", assettest.DataURI(assettest.PNG(1))), assettest.Corners(1)),
	}
}

func splitSeed(glb []byte) (text string, buffer []byte) {
	text, rest, _ := strings.Cut(string(glb[20:]), "BIN\x00")
	return text[:len(text)-4], []byte(rest)
}

// checkAnyInput wants an error or a model that keeps the promises of its types.
func checkAnyInput(t *testing.T, data []byte) {
	m, err := tryModel(data)
	if err != nil {
		if strings.Contains(err.Error(), "crashed") {
			t.Fatalf("%v in %q", err, data)
		}
		return
	}
	for _, mesh := range m.Meshes {
		for _, s := range mesh.Surfaces {
			if s.check() != nil || len(s.Normals) != len(s.Positions) || !finite(components(s.Normals)...) || !finite(components(s.Tangents)...) {
				t.Fatalf("the surface %+v came of %q", s, data)
			}
		}
	}
	for _, clip := range m.Clips {
		for _, track := range clip.Tracks {
			if !slices.IsSorted(track.Times) || !finite(track.Values...) || track.Width() == 0 {
				t.Fatalf("the track %+v came of %q", track, data)
			}
		}
	}
}

func TestAnyNumberMayBeWrong(t *testing.T) {
	for _, seed := range fuzzSeeds() {
		text, buffer := splitSeed(seed)
		for _, at := range regexp.MustCompile(`\b\d+\b`).FindAllStringIndex(text, -1) {
			for _, wrong := range []string{"0", "1", "2", "3", "6", "5120", "5126", "70000", "2147483647", "1e38", "null"} {
				checkAnyInput(t, assettest.GLB(text[:at[0]]+wrong+text[at[1]:], buffer))
			}
		}
	}
}

// FuzzGLTF varies the JSON and the buffer apart, which gets further than varying a GLB's lengths.
func FuzzGLTF(f *testing.F) {
	for _, seed := range fuzzSeeds() {
		text, buffer := splitSeed(seed)
		f.Add(text, buffer)
		f.Add("", seed)
	}
	f.Fuzz(func(t *testing.T, text string, data []byte) {
		if text != "" {
			data = assettest.GLB(text, data)
		}
		checkAnyInput(t, data)
	})
}
