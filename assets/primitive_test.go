package assets

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"
)

func TestPrimitivesAreClosedAndFaceOutwards(t *testing.T) {
	volumes := map[string]float64{
		"cube": 1, "sphere": math.Pi / 6, "plane": 0, "cylinder": math.Pi / 4, "cone": math.Pi / 12,
		"capsule": math.Pi/6 + math.Pi/4, "torus": 2 * math.Pi * math.Pi * 0.375 * 0.125 * 0.125, "ramp": 0.5, "stairs": 0.6,
	}
	heights := map[string]float64{"plane": 0, "capsule": 2, "torus": 0.25}
	for _, name := range PrimitiveNames() {
		m := Primitive(name)
		s := &m.Meshes[0].Surfaces[0]
		volume := 0.0
		for i := 0; i < len(s.Indices); i += 3 {
			a, b, c := s.Positions[s.Indices[i]], s.Positions[s.Indices[i+1]], s.Positions[s.Indices[i+2]]
			volume += float64(a.Dot(b.Cross(c))) / 6
			if faceNormal(a, b, c).Dot(s.Normals[s.Indices[i]]) < 0.9 {
				t.Fatalf("%s: triangle %d faces away from its normal", name, i/3)
			}
		}
		if want := volumes[name]; math.Abs(volume-want) > 0.04*want {
			t.Errorf("%s has volume %g, want %g", name, volume, want)
		}
		height, ok := heights[name]
		if !ok {
			height = 1
		}
		if want := (mgl64.Vec3{0.5, height / 2, 0.5}); m.Bounds.Max != want || m.Bounds.Min != want.Mul(-1) {
			t.Errorf("%s has bounds %v", name, m.Bounds)
		}
	}
	if got := Primitive("cube").Triangles(); got != 12 {
		t.Errorf("the cube has %d triangles", got)
	}
}

func TestTangentsPointRightAndBitangentsUpTheImage(t *testing.T) {
	for _, tangent := range Primitive("plane").Meshes[0].Surfaces[0].Tangents {
		if !tangent.ApproxEqual(mgl32.Vec4{1, 0, 0, 1}) {
			t.Fatalf("tangent %v", tangent)
		}
	}
}
