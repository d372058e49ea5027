package geom_test

import (
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/geom"
)

// Escape analysis differs across a package's border, so this test stands outside.
func TestMultiplyingDoesNotAllocate(t *testing.T) {
	var wide mgl64.Vec3
	var narrow mgl32.Vec3
	allocations := testing.AllocsPerRun(1, func() {
		a := geom.TRS(mgl64.Vec3{1, 2, 3}, geom.EulerToQuat(mgl64.Vec3{0, 90, 0}), mgl64.Vec3{2, 2, 2})
		b := a.To32()
		a.SetMul(&a, &a)
		b.SetMul(&b, &b)
		a, b = a.Mul(geom.Identity()), b.Mul(geom.Identity32())
		wide, narrow = a.Point(mgl64.Vec3{1, 1, 1}), b.Point(mgl32.Vec3{1, 1, 1})
	})
	if allocations != 0 || !wide.ApproxEqual(mgl64.Vec3{3, 10, -3}) || narrow != (mgl32.Vec3{3, 10, -3}) {
		t.Errorf("%v allocations gave %v and %v", allocations, wide, narrow)
	}
}
