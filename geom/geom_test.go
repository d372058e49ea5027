package geom

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"
)

type vec = mgl64.Vec3

func randomVec(r *rand.Rand, size float64) vec {
	return vec{r.Float64()*2 - 1, r.Float64()*2 - 1, r.Float64()*2 - 1}.Mul(size)
}

func wantAffine(t *testing.T, got, want Affine) {
	t.Helper()
	for i := range got {
		if !(math.Abs(got[i]-want[i]) < 1e-7) {
			t.Fatalf("got %v, want %v", got, want)
		}
	}
}

func TestTransformsAgreeWithMathgl(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for range 500 {
		p, e, s := randomVec(r, 10), randomVec(r, 720), randomVec(r, 3)
		rad := e.Mul(math.Pi / 180)
		want := mgl64.Translate3D(p.Elem()).Mul4(mgl64.HomogRotate3DY(rad[1])).Mul4(mgl64.HomogRotate3DX(rad[0])).
			Mul4(mgl64.HomogRotate3DZ(rad[2])).Mul4(mgl64.Scale3D(s.Elem()))
		m := EulerTRS(p, e, s)
		wantAffine(t, m, FromMat4(want))
		wantAffine(t, TRS(p, EulerToQuat(e).Scale(3), s), m)

		other := EulerTRS(s, p, p)
		product := FromMat4(want.Mul4(other.Mat4()))
		left, right := m, other
		left.SetMul(&left, &other)
		right.SetMul(&m, &right)
		wantAffine(t, left, product)
		wantAffine(t, right, product)

		inverse, ok := m.Inverse()
		if !ok {
			t.Fatalf("%v is not singular", m)
		}
		wantAffine(t, m.Mul(inverse), Identity())

		pos, rot, scale, exact := m.Decompose()
		if !exact {
			t.Fatalf("%v has no shear", m)
		}
		wantAffine(t, TRS(pos, rot, scale), m)
		if back := QuatToEuler(EulerToQuat(e), e); back.Sub(e).Len() > 1e-6 {
			t.Fatalf("Euler %v came back as %v", e, back)
		}
	}
}

func TestQuarterTurnsAreExact(t *testing.T) {
	angles := []float64{0, 90, -90, 180, -180, 270, 450}
	for _, x := range angles {
		for _, y := range angles {
			for _, z := range angles {
				e := vec{x, y, z}
				m := EulerTRS(vec{}, e, vec{1, 1, 1})
				for _, v := range m {
					if s := fmt.Sprint(v); s != "0" && s != "1" && s != "-1" {
						t.Fatalf("%v gives %v", e, m)
					}
				}
				if back := QuatToEuler(EulerToQuat(e), e); back != e {
					t.Fatalf("%v came back as %v", e, back)
				}
				wantAffine(t, EulerTRS(vec{}, QuatToEuler(EulerToQuat(e), vec{}), vec{1, 1, 1}), m)
			}
		}
	}
	if got := QuatToEuler(EulerToQuat(vec{0, 180, 0}), vec{}); got != (vec{0, 180, 0}) {
		t.Errorf("a half turn is %v", got)
	}
}

func TestDecomposeSpecialCases(t *testing.T) {
	for _, s := range []vec{{-1, 1, 1}, {1, -2, 1}, {1, 1, -3}, {0, 0, 0}, {0, 2, 0}, {1, 0, 1}} {
		m := EulerTRS(vec{}, vec{}, s)
		if _, rot, scale, exact := m.Decompose(); scale != s || rot != mgl64.QuatIdent() || !exact {
			t.Errorf("scale %v came back as %v with rotation %v, exact %v", s, scale, rot, exact)
		}
		m = EulerTRS(vec{}, vec{10, 20, 30}, s)
		pos, rot, scale, _ := m.Decompose()
		wantAffine(t, TRS(pos, rot, scale), m)
	}
	sheared := EulerTRS(vec{}, vec{}, vec{1, 2, 3}).Mul(EulerTRS(vec{1, 1, 1}, vec{0, 45, 0}, vec{1, 1, 1}))
	pos, rot, _, exact := sheared.Decompose()
	if exact || pos != (vec{1, 2, 3}) || QuatToEuler(rot, vec{}).Sub(vec{0, 45, 0}).Len() > 1e-6 {
		t.Errorf("shear: position %v, rotation %v, exact %v", pos, rot, exact)
	}
	flat, tiny := EulerTRS(vec{}, vec{1, 2, 3}, vec{1, 0, 1}), EulerTRS(vec{}, vec{}, vec{1e-9, 1e-9, 1e-9})
	if _, ok := flat.Inverse(); ok {
		t.Error("a flat transform has an inverse")
	}
	if _, ok := tiny.Inverse(); !ok {
		t.Error("a tiny transform has no inverse")
	}
}

func TestInterpolation(t *testing.T) {
	half := Slerp(EulerToQuat(vec{0, 170, 0}), EulerToQuat(vec{0, -170, 0}), 0.25)
	if got := QuatToEuler(half, vec{}); got != (vec{0, 175, 0}) {
		t.Errorf("slerp took the long way: %v", got)
	}
	q := mgl32.QuatRotate(1, mgl32.Vec3{0, 1, 0})
	if got := Slerp32(q, q.Scale(-1), 0.5); got.Sub(q).Len() > 1e-6 {
		t.Errorf("slerp of one rotation gave %v", got)
	}
	if got := Lerp(vec{1e20, 0, 0}, vec{0.1, 2, 3}, 1); got != (vec{0.1, 2, 3}) {
		t.Errorf("lerp ends at %v", got)
	}
	for _, to := range []vec{{0, -1, 0}, {0, 1, 0}, {3, 4, 5}} {
		if got := RotationBetween(vec{0, 2, 0}, to).Rotate(vec{0, 1, 0}); got.Sub(Unit(to)).Len() > 1e-12 {
			t.Errorf("turned to %v, want %v", got, to)
		}
	}
}

func TestBoxTransformIsTight(t *testing.T) {
	b, m := Box{vec{-1, 0, 2}, vec{3, 1, 5}}, EulerTRS(vec{1, 2, 3}, vec{10, 70, 200}, vec{-1, 2, 3})
	want := EmptyBox()
	for i := range 8 {
		want = want.Extend(m.Point(b.Corner(i)))
	}
	if got := b.Transform(&m); got.Min.Sub(want.Min).Len()+got.Max.Sub(want.Max).Len() > 1e-12 {
		t.Errorf("got %v, want %v", got, want)
	}
	if empty := EmptyBox().Transform(&m); !empty.IsEmpty() || empty.Union(b) != b || empty.Size() != (vec{}) {
		t.Errorf("the empty box became %v", empty)
	}
}

func TestRays(t *testing.T) {
	down, box := Ray{vec{1, 5, 0}, vec{0, -1, 0}}, Box{vec{-1, -1, -1}, vec{1, 1, 1}}
	if d, ok := down.IntersectBox(box); !ok || d != 4 {
		t.Errorf("along a face: %v %v", d, ok)
	}
	if _, ok := (Ray{vec{0, 5, 0}, vec{0, 1, 0}}).IntersectBox(box); ok {
		t.Error("hit a box behind the ray")
	}
	if d, ok := down.IntersectTriangle(vec{0, 0, 0}, vec{2, 0, 0}, vec{0, 0, 2}); !ok || d != 5 {
		t.Errorf("on an edge: %v %v", d, ok)
	}
	if _, ok := down.IntersectTriangle(vec{1, 0, 0}, vec{1, 0, 0}, vec{1, 0, 0}); ok {
		t.Error("hit a triangle with no area")
	}
	if _, ok := down.IntersectPlane(vec{}, vec{1, 0, 0}); ok {
		t.Error("hit a parallel plane")
	}
}

func TestFrustum(t *testing.T) {
	// 90° wide, reversed depth, near 1, no far end.
	f := FrustumFromMatrix(mgl64.Mat4{0: 1, 5: 1, 11: -1, 14: 1})
	for p, want := range map[vec]bool{{0, 0, -2}: true, {0, 0, -1e9}: true, {0, 0, -0.5}: false, {3, 0, -2}: false} {
		if f.Contains(p) != want {
			t.Errorf("contains %v: want %v", p, want)
		}
	}
	across := Box{vec{0, 0, -3}, vec{9, 1, -2}}
	if !f.OverlapsBox(across) || f.ContainsBox(across) || !f.ContainsBox(Box{vec{0, 0, -3}, vec{1, 1, -2}}) {
		t.Error("boxes are misjudged")
	}
}

func ExampleAffine_Decompose() {
	m := EulerTRS(mgl64.Vec3{1, 2, 3}, mgl64.Vec3{0, 90, 0}, mgl64.Vec3{2, -1, 1})
	pos, rot, scale, exact := m.Decompose()
	fmt.Println(pos, QuatToEuler(rot, mgl64.Vec3{}), scale, exact)
	// Output: [1 2 3] [0 90 0] [2 -1 1] true
}

func BenchmarkMul(b *testing.B) {
	m, out := EulerTRS(vec{1, 2, 3}, vec{10, 20, 30}, vec{1, 1, 1}), Affine{}
	for b.Loop() {
		out.SetMul(&m, &m)
	}
}
