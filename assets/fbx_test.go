package assets_test

import (
	"encoding/base64"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/engine/anim"
	"github.com/diorama-editor/diorama/geom"
	"github.com/diorama-editor/diorama/internal/test/assettest"
	"github.com/diorama-editor/diorama/internal/test/fbxtest"
)

type key = fbxtest.Key

var property = fbxtest.Property

// loadFBX loads both forms of a file, which must agree.
func loadFBX(t *testing.T, f *fbxtest.File, beside ...string) *assets.Model {
	t.Helper()
	text, binary := mustLoad(t, append([]string{"a.fbx", string(f.Text())}, beside...)...), mustLoad(t, append([]string{"a.fbx", string(f.Binary())}, beside...)...)
	wantBox(t, "the binary file", binary.Bounds.Extend(mgl64.Vec3{}), text.Bounds.Extend(mgl64.Vec3{}).Min, text.Bounds.Extend(mgl64.Vec3{}).Max)
	wantPrinted(t, fmt.Sprint(nodeNames(text), " ", text.Clips), nodeNames(binary), binary.Clips)
	return binary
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

func matrixAt(t *testing.T, m *assets.Model, node string, seconds float64) geom.Affine {
	pose, err := anim.PoseModel(m, 0, seconds)
	if err != nil {
		t.Fatal(err)
	}
	return pose.Nodes[m.Node(node)].To64()
}

func TestPivotsAreFoldedAwayAndStillAnimate(t *testing.T) {
	f := &fbxtest.File{}
	door := f.Model("Door", "Mesh", 0, property("RotationPivot", 100, 0, 0), property("GeometricTranslation", 0, 0, 50))
	f.Triangle(door)
	f.Model("Handle", "Null", door, property("Lcl Translation", 10, 0, 0))
	f.Take("Empty", 0, 5)
	_, layer := f.Take("Open", 1, 5)
	f.Animate(layer, door, "Lcl Rotation", "", "", fbxtest.Ramp(1, 2, 90))
	m := loadFBX(t, f)
	wantPrinted(t, "[Door Handle] [1 1 1] [0.1 0 0] 1 Open 1", nodeNames(m), m.Nodes[0].Scale, m.Nodes[1].Position, len(m.Clips), m.Clips[0].Name, m.Clips[0].Duration)
	wantBox(t, "the rest pose", m.Bounds, mgl64.Vec3{0, 0, 0.5}, mgl64.Vec3{1, 2, 0.5})
	wantBox(t, "half way", posed(t, m, 0.5), mgl64.Vec3{-1.1213, -0.7071, 0.5}, mgl64.Vec3{1, 0.7071, 0.5})
}

func TestRotationOrdersAndPreRotation(t *testing.T) {
	for _, c := range []struct {
		property  string
		low, high mgl64.Vec3
	}{
		{"", mgl64.Vec3{0, 0, -1}, mgl64.Vec3{2, 0, 0}},
		{property("RotationOrder", 5), mgl64.Vec3{}, mgl64.Vec3{0, 1, 2}},
		{property("PreRotation", 0, -90, 0), mgl64.Vec3{}, mgl64.Vec3{1, 0, 2}},
		{property("PostRotation", 90, 0, 0), mgl64.Vec3{0, 0, -1}, mgl64.Vec3{0, 2, 0}},
	} {
		f := &fbxtest.File{}
		f.Triangle(f.Model("T", "Mesh", 0, property("Lcl Rotation", 90, 90, 0), c.property))
		wantBox(t, c.property, loadFBX(t, f).Bounds, c.low, c.high)
	}
}

func TestTheThreeKindsOfScaleInheritance(t *testing.T) {
	// The child is turned so that its X lies along the parent's Y, while the parent's X grows to 3.
	for kind, want := range []geom.Box{
		{Min: mgl64.Vec3{1, 0, 0}, Max: mgl64.Vec3{3, 3, 0}},
		{Min: mgl64.Vec3{-3, 0, 0}, Max: mgl64.Vec3{3, 1, 0}},
		{Min: mgl64.Vec3{1, 0, 0}, Max: mgl64.Vec3{3, 1, 0}},
	} {
		f := &fbxtest.File{}
		parent := f.Model("Parent", "Null", 0)
		f.Triangle(f.Model("Child", "Mesh", parent, property("InheritType", float64(kind)), property("Lcl Translation", 100, 0, 0), property("Lcl Rotation", 0, 0, 90)))
		_, layer := f.Take("Grow", 0, 1)
		f.Animate(layer, parent, "Lcl Scaling", fbxtest.Curve(key{Value: 1}, key{Seconds: 1, Value: 5}))
		wantBox(t, fmt.Sprint("kind ", kind), posed(t, loadFBX(t, f), 0.5), want.Min, want.Max)
	}
}

func TestEveryLayerMappingReachesItsCorners(t *testing.T) {
	uvs := fbxtest.Array("UV", 0, 1, 1, 1, 2, 1, 3, 1, 4, 1, 5, 1)
	for layer, want := range map[string]string{
		fbxtest.Layer("UV", "ByPolygonVertex", "Direct", uvs):                                                    "[0 1 2 3 4 5]",
		fbxtest.Layer("UV", "ByPolygonVertex", "IndexToDirect", uvs, fbxtest.Array("UVIndex", 5, 4, 3, 2, 1, 0)): "[5 4 3 2 1 0]",
		fbxtest.Layer("UV", "ByVertice", "Direct", uvs):                                                          "[0 1 2 2 1 3]",
		fbxtest.Layer("UV", "ByControlPoint", "IndexToDirect", uvs, fbxtest.Array("UVIndex", 1, 2, 3, 4)):        "[1 2 3 3 2 4]",
		fbxtest.Layer("UV", "ByPolygon", "Direct", uvs):                                                          "[0 0 0 1 1 1]",
		fbxtest.Layer("UV", "AllSame", "IndexToDirect", uvs, fbxtest.Array("UVIndex", 4)):                        "[4 4 4 4 4 4]",
	} {
		f := &fbxtest.File{}
		f.Mesh(f.Model("T", "Mesh", 0), []float64{0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0}, []int{0, 1, ^2, 2, 1, ^3}, layer)
		s := loadFBX(t, f).Meshes[0].Surfaces[0]
		var got []float32
		for _, v := range s.Indices {
			got = append(got, s.UVs[0][v][0])
		}
		wantPrinted(t, want, got)
	}
}

func TestInstancesShareAMesh(t *testing.T) {
	f := &fbxtest.File{}
	mesh := f.Triangle(f.Model("A", "Mesh", 0))
	f.Connect(mesh, f.Model("A", "Mesh", 0, property("Lcl Translation", 0, 0, 100)), "")
	m := loadFBX(t, f)
	wantPrinted(t, "[A A.001] 1 2", nodeNames(m), len(m.Meshes), m.Triangles())
}

func TestASkinMovesItsVerticesAndLeavesTheRest(t *testing.T) {
	f := &fbxtest.File{}
	skin, bone := f.Skin(f.Triangle(f.Model("Body", "Mesh", 0)), "Linear"), f.Model("Bone", "LimbNode", 0)
	f.Bind(skin, bone, 0.5, 2)
	_, layer := f.Take("Up", 0, 1)
	f.Animate(layer, bone, "Lcl Translation", "", fbxtest.Ramp(0, 1, 300))
	wantBox(t, "the last pose", posed(t, loadFBX(t, f), 1), mgl64.Vec3{}, mgl64.Vec3{1, 5, 0})
}

func TestDualQuaternionsKeepATwistedLimbsVolume(t *testing.T) {
	for method, reach := range map[string]float64{"Linear": 0.5, "DualQuaternion": 1} {
		f := &fbxtest.File{}
		skin := f.Skin(f.Triangle(f.Model("Body", "Mesh", 0)), method)
		for _, degrees := range []float64{-60, 60} {
			f.Bind(skin, f.Model("Bone", "LimbNode", 0, property("Lcl Rotation", 0, degrees, 0), property("Lcl Scaling", 1, 2, 1), property("Lcl Translation", 0, 0, 100)), 0.5, 0, 1, 2)
		}
		wantBox(t, method, loadFBX(t, f).Bounds, mgl64.Vec3{0, 0, 1}, mgl64.Vec3{reach, 4, 1})
	}
}

func TestBlendShapesHaveRestWeightsAndInBetweens(t *testing.T) {
	f := &fbxtest.File{}
	deformer := f.Add("Deformer", "", "BlendShape", f.Triangle(f.Model("Face", "Mesh", 0)), "")
	slider := f.Add("Deformer", "Smile", "BlendShapeChannel", deformer, "", fbxtest.Properties(property("DeformPercent", 25)), fbxtest.Array("FullWeights", 50, 100))
	f.Add("Geometry", "Half", "Shape", slider, "", fbxtest.Array("Indexes", 1), fbxtest.Array("Vertices", 0, 0, 100))
	f.Add("Geometry", "Full", "Shape", slider, "", fbxtest.Array("Indexes", 1), fbxtest.Array("Vertices", 100, 0, 0))
	_, layer := f.Take("Smile", 0, 1)
	f.Animate(layer, slider, "DeformPercent", fbxtest.Ramp(0, 1, 100))
	m := loadFBX(t, f)
	wantBox(t, "the rest pose", m.Bounds, mgl64.Vec3{}, mgl64.Vec3{1, 2, 0.5})
	wantBox(t, "the in-between", posed(t, m, 0.5), mgl64.Vec3{}, mgl64.Vec3{1, 2, 1})
	wantBox(t, "past it", posed(t, m, 0.75), mgl64.Vec3{}, mgl64.Vec3{1.5, 2, 0.5})
}

func TestCurvesPlayWithinTheStatedError(t *testing.T) {
	after := func(kind string, count int) string {
		return fbxtest.Ramp(0, 1, 100) + fmt.Sprintf("Post-Extrapolation: {\nType: %q\nRepetition: %d\n}\n", kind, count)
	}
	twoKeys := func(first key) string { return fbxtest.Curve(first, key{Seconds: 4, Value: 100, Flags: first.Flags}) }
	for name, c := range map[string]struct {
		curve string
		want  func(seconds float64) float64
	}{
		"cubic":        {twoKeys(key{Flags: fbxtest.Cubic, Data: [3]float32{0, 75}}), func(s float64) float64 { return s * s * s / 64 }},
		"automatic":    {twoKeys(key{Flags: fbxtest.Auto}), func(s float64) float64 { return s / 4 * s / 4 * (3 - s/2) }},
		"TCB":          {twoKeys(key{Flags: fbxtest.TCB}), func(s float64) float64 { return s / 4 }},
		"stepped":      {twoKeys(key{Flags: fbxtest.Stepped}), func(s float64) float64 { return math.Floor(s / 4) }},
		"stepped next": {twoKeys(key{Flags: fbxtest.SteppedNext}), func(s float64) float64 { return math.Ceil(s / 4) }},
		// With handles of no length and of the whole span, the time is the cube of the parameter.
		"weighted": {twoKeys(key{Flags: fbxtest.Weighted, Weights: [2]float64{0, 1}}), func(s float64) float64 {
			p := math.Cbrt(s / 4)
			return p * p * (3 - 2*p)
		}},
		"repeat":       {after("R", -1), func(s float64) float64 { return max(math.Mod(s, 1), 1-math.Ceil(math.Abs(s-1))) }},
		"mirror":       {after("M", -1), func(s float64) float64 { return 1 - math.Abs(math.Mod(s, 2)-1) }},
		"offset twice": {after("A", 2), func(s float64) float64 { return min(s, 3) }},
		"slope":        {after("K", -1), func(s float64) float64 { return s }},
	} {
		f := &fbxtest.File{}
		_, layer := f.Take("Take", 0, 4)
		f.Animate(layer, f.Model("A", "Null", 0), "Lcl Translation", c.curve)
		m := loadFBX(t, f)
		for frame := range 97 {
			seconds := float64(frame) / 24
			if got := matrixAt(t, m, "A", seconds); math.Abs(got[9]-c.want(seconds)) > 2e-5 {
				t.Errorf("%s is %g at %g s, want %g", name, got[9], seconds, c.want(seconds))
				break
			}
		}
	}
}

func TestWholeTurnsStayAndStraightKeysGo(t *testing.T) {
	f := &fbxtest.File{}
	_, layer := f.Take("Take", 0, 4)
	wheel, baked := f.Model("Wheel", "Null", 0), make([]key, 121)
	for i := range baked {
		baked[i] = key{Seconds: float64(i) / 30, Value: float64(i)}
	}
	f.Animate(layer, wheel, "Lcl Rotation", "", "", fbxtest.Ramp(0, 4, 1440))
	f.Animate(layer, f.Model("Cart", "Null", 0), "Lcl Translation", fbxtest.Curve(baked...))
	f.Animate(layer, f.Model("Wraps", "Null", 0), "Lcl Rotation", "", "", fbxtest.Curve(key{Value: 179}, key{Seconds: 1.0 / 30, Value: -179}))
	m := loadFBX(t, f)
	if turned, wrapped := matrixAt(t, m, "Wheel", 2.5), matrixAt(t, m, "Wraps", 1.0/60); turned[0] > -0.9999 || wrapped[0] > -0.9999 {
		t.Errorf("the wheel's X is %v, and that of the bone whose angle wraps %v", turned.Axis(0), wrapped.Axis(0))
	}
	wantPrinted(t, "[0 4]", m.Clips[0].Tracks[3].Times)
}

func TestLayersStack(t *testing.T) {
	for _, c := range []struct {
		properties string
		want       float64
	}{
		{"", 4}, {property("Weight", 50), 2.5}, {property("Mute", 1), 1},
		{property("BlendMode", 1), 3}, {property("BlendMode", 2) + property("Weight", 25), 1.5},
	} {
		f := &fbxtest.File{}
		take, base := f.Take("Take", 0, 1)
		node := f.Model("A", "Null", 0)
		f.Animate(base, node, "Lcl Translation", fbxtest.Ramp(0, 1, 100))
		f.Animate(f.Add("AnimationLayer", "Over", "", take, "", fbxtest.Properties(c.properties)), node, "Lcl Translation", fbxtest.Ramp(0, 1, 300))
		if got := matrixAt(t, loadFBX(t, f), "A", 1); math.Abs(got[9]-c.want) > 1e-5 {
			t.Errorf("%s gives %g, want %g", c.properties, got[9], c.want)
		}
	}
}

func TestVersion6(t *testing.T) {
	m := mustLoad(t, "a.fbx", `; FBX 6.1.0 project file
FBXHeaderExtension: { FBXVersion: 6100 }
Objects: {
	Model: "Model::T", "Mesh" {
		Properties60: { Property: "Tall", "Number", "A+",50 }
		Vertices: 0,0,0,100,0,0
			,0,200,0
		PolygonVertexIndex: 0,1,-3
		Shape: "Tall" { Indexes: 2 Vertices: 0,200,0 }
	}
	Model: "Model::Producer Top", "Camera" { }
}
Connections: { Connect: "OO", "Model::T", "Model::Scene" Connect: "OO", "Model::Producer Top", "Model::Scene" }
Takes: { Take: "Slide" { LocalTime: 0,92372316000
	Model: "Model::T" {
		Channel: "Transform" { Channel: "T" { Channel: "Z" { Key: 0,0,U,s,0,0,n,46186158000,100,C,s,92372316000,500,L } } }
		Channel: "Tall" { Key: 0,0,L,46186158000,100,L }
	}
} }`)
	wantPrinted(t, "[T] Slide 2", nodeNames(m), m.Clips[0].Name, m.Clips[0].Duration)
	wantBox(t, "the rest pose", m.Bounds, mgl64.Vec3{}, mgl64.Vec3{1, 3, 0})
	wantBox(t, "the curve", posed(t, m, 0.25), mgl64.Vec3{0, 0, 0.15625}, mgl64.Vec3{1, 2.5, 0.15625})
	wantBox(t, "the step", posed(t, m, 1.99), mgl64.Vec3{0, 0, 1}, mgl64.Vec3{1, 4, 1})
}

func TestAnAnimationWithoutAMeshKeepsItsBones(t *testing.T) {
	f := &fbxtest.File{}
	_, layer := f.Take("Walk", 0, 1)
	f.Animate(layer, f.Model("mixamorig:Hips", "LimbNode", 0), "Lcl Translation", fbxtest.Ramp(0, 1, 300))
	m := loadFBX(t, f)
	wantPrinted(t, "0 mixamorig:Hips", m.Triangles(), m.Nodes[m.Clips[0].Tracks[0].Node].Name)
}

func TestTexturesAreEmbeddedOrFoundByName(t *testing.T) {
	f := &fbxtest.File{}
	model := f.Model("T", "Mesh", 0)
	f.Triangle(model)
	material := f.Add("Material", "Wall", "", model, "")
	f.Add("Texture", "", "", material, "DiffuseColor", `RelativeFilename: "D:\art\brick.png"`+"\n")
	f.Add("Video", "", "Clip", f.Add("Texture", "", "", material, "EmissiveColor"), "",
		"Filename: \"glow.png\"\nContent: , \""+base64.StdEncoding.EncodeToString(assettest.PNG(9))+"\"\n")
	m := mustLoad(t, "a.fbx", string(f.Text()), "Brick.png", string(assettest.PNG(5)))
	got := m.Materials[0]
	wantPrinted(t, `Wall 5 9 [D:\art\brick.png was found by name at Brick.png]`, got.Name, got.ColorMap.Image.Pix[0], got.EmissiveMap.Image.Pix[0], m.Warnings)
}

func TestCamerasAndLightsPointDownTheirZ(t *testing.T) {
	f := &fbxtest.File{}
	f.Add("NodeAttribute", "", "Camera", f.Model("Eye", "Camera", 0), "", fbxtest.Properties(property("FieldOfView", 40)))
	f.Add("NodeAttribute", "", "Light", f.Model("Lamp", "Light", 0), "", fbxtest.Properties(property("LightType", 2), property("OuterAngle", 60)))
	m := loadFBX(t, f)
	if eye, lamp := m.Nodes[0].Rest, m.Nodes[1].Rest; eye[6] > -0.999 || lamp[7] < 0.999 {
		t.Errorf("the camera is %v and the light %v", eye, lamp)
	}
	wantPrinted(t, "40 true 30", m.Cameras[0].FOV, m.Lights[0].Type == assets.SpotLight, m.Lights[0].OuterAngle)
}

func TestWhatIsLeftOutOfAnFBXIsNamed(t *testing.T) {
	f := &fbxtest.File{}
	node := f.Model("Hull", "NurbsSurface", 0)
	f.Add("Constraint", "Aim", "Aim", 0, "")
	_, layer := f.Take("Blink", 0, 1)
	f.Animate(layer, node, "Visibility", fbxtest.Ramp(0, 1, 1))
	warnings := loadFBX(t, f).Warnings
	for _, name := range []string{`"Hull" is a curve or a NURBS surface`, `constraint "Aim"`, `"Visibility" on "Hull"`} {
		if !slices.ContainsFunc(warnings, func(w string) bool { return strings.Contains(w, name) }) {
			t.Errorf("%s is not in %q", name, warnings)
		}
	}
}

// BenchmarkCachedFBX reports how many times faster a load from the cache is than a first import.
func BenchmarkCachedFBX(b *testing.B) {
	for _, side := range []int{10, 200} {
		b.Run(fmt.Sprint(2*side*side, "-triangles"), func(b *testing.B) {
			file := string(fbxtest.Character(side, 20, 60).Binary())
			var spent [2]time.Duration
			for b.Loop() {
				cache := b.TempDir()
				for i := range spent {
					start := time.Now()
					if _, err := load(cache, "a.fbx", file); err != nil {
						b.Fatal(err)
					}
					spent[i] += time.Since(start)
				}
			}
			b.ReportMetric(spent[0].Seconds()*1000/float64(b.N), "first-ms")
			b.ReportMetric(spent[1].Seconds()*1000/float64(b.N), "cached-ms")
			b.ReportMetric(float64(spent[0])/float64(spent[1]), "first/cached")
		})
	}
}
