package bvh

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/geom"
)

func TestAPackedTreeFindsWhatASearchOfEveryBoxDoes(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	point := func(reach float64) (p mgl64.Vec3) {
		for i := range p {
			p[i] = float64(float32((random.Float64()*2 - 1) * reach))
		}
		return p
	}
	for _, count := range []int{0, 1, 2, 9, 700} {
		builder, boxes := NewBuilder(count), make([]geom.Box, count)
		for i := range boxes {
			at := point(10)
			boxes[i] = geom.EmptyBox().Extend(at).Extend(at.Add(point(3)))
			builder.Add(uint32(i), boxes[i])
		}
		packed := builder.BuildForRays().Pack()
		for i := range 100 {
			ray, around := geom.Ray{Origin: point(10), Direction: point(1)}, geom.EmptyBox().Extend(point(10)).Extend(point(10))
			if i%4 == 0 {
				ray.Direction[i%3] = 0
			}
			var r Ray
			o, d := ray.Origin, ray.Direction
			r.Aim(float32(o[0]), float32(o[1]), float32(o[2]), float32(d[0]), float32(d[1]), float32(d[2]))
			var crossed, touched, wantCrossed, wantTouched []uint32
			packed.Cast(&r, 1e9, func(id uint32, limit float32) float32 { crossed = append(crossed, id); return limit })
			packed.Overlapping(around, 0, func(id uint32, _ geom.Box, _ bool) bool { touched = append(touched, id); return true })
			for id, box := range boxes {
				if _, ok := ray.IntersectBox(box); ok {
					wantCrossed = append(wantCrossed, uint32(id))
				}
				if box.Overlaps(around) {
					wantTouched = append(wantTouched, uint32(id))
				}
			}
			slices.Sort(crossed)
			slices.Sort(touched)
			if !slices.Equal(crossed, wantCrossed) || !slices.Equal(touched, wantTouched) {
				t.Fatalf("of %d boxes, crossed %v and touched %v, want %v and %v", count, crossed, touched, wantCrossed, wantTouched)
			}
			for n := range packed.nodes {
				var quick, plain [width]float32
				if enter(&packed.nodes[n], &r, 5, &quick) != enterEach(&packed.nodes[n], &r, 5, &plain) || quick != plain {
					t.Fatalf("the two box tests differ: %v and %v", quick, plain)
				}
			}
		}
	}
}
