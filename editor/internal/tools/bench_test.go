package tools

import (
	"encoding/binary"
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/google/uuid"

	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/gizmo"
)

// field fills a desk with n turned cubes at constant density, and looks across them.
func field(b *testing.B, n int) *desk {
	d := newDesk(b)
	w, r, side := d.doc.World(), rand.New(rand.NewPCG(1, 2)), 2*math.Sqrt(float64(n))
	w.Grow(n)
	for i := range n {
		var id uuid.UUID
		binary.BigEndian.PutUint64(id[8:], uint64(i+1))
		e, err := w.Spawn(id, "Cube", 0)
		d.must(err)
		w.Meshes.Set(e, engine.Mesh{Primitive: "cube"})
		w.Transforms.Set(e, engine.Transform{
			Position: vec{(r.Float64() - 0.5) * side, r.Float64(), (r.Float64() - 0.5) * side}, Rotation: vec{0, r.Float64() * 360, 0}, Scale: one,
		})
	}
	d.run("view 10 18 20 0 0 0; pick 0.5 0.5")
	d.tick()
	return d
}

// atSizes runs a benchmark on a small and a large world, and reports the large
// one's time as a multiple of the small one's.
func atSizes(b *testing.B, small, large int, run func(*testing.B, *desk)) {
	var base float64
	for _, n := range []int{small, large} {
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			run(b, field(b, n))
			if each := float64(b.Elapsed()) / float64(b.N); n == small {
				base = each
			} else if base > 0 {
				b.ReportMetric(each/base, fmt.Sprintf("x-of-%d", small))
			}
		})
	}
}

func anywhere(d *desk) func() pixel {
	r := rand.New(rand.NewPCG(3, 4))
	return func() pixel { return pixel{r.Float64() * d.in.Size[0], r.Float64() * d.in.Size[1]} }
}

func BenchmarkPick(b *testing.B) {
	atSizes(b, 1000, 1000000, func(b *testing.B, d *desk) {
		for next := anywhere(d); b.Loop(); {
			d.v.click(next(), false)
		}
	})
}

// BenchmarkPickAfterEdit includes bringing the index up to date.
func BenchmarkPickAfterEdit(b *testing.B) {
	atSizes(b, 1000, 1000000, func(b *testing.B, d *desk) {
		w := d.doc.World()
		for next, e := anywhere(d), w.LastChild(w.Root()); b.Loop(); {
			p := next()
			w.Transforms.Mut(e).Position = vec{p[0] / 50, 0, p[1] / 50}
			d.doc.Refresh()
			d.v.click(p, false)
		}
	})
}

// BenchmarkGizmoStep is a whole frame of the viewport in which one entity is dragged further.
func BenchmarkGizmoStep(b *testing.B) {
	atSizes(b, 1000, 1000000, func(b *testing.B, d *desk) {
		d.run("create cube A")
		grip := d.grab(gizmo.X)
		for i := 0; b.Loop(); i++ {
			d.moveTo(grip.Add(pixel{float64(5 + i%200), 0}))
		}
		if d.release(); d.transform("A").Position[0] == 0 {
			b.Fatal("it did not move")
		}
	})
}

// BenchmarkBoxSelect selects everything, so linear growth is a ratio of 10.
func BenchmarkBoxSelect(b *testing.B) {
	atSizes(b, 100000, 1000000, func(b *testing.B, d *desk) {
		d.run("frame --all")
		for b.Loop() {
			d.doc.Selection().Set()
			d.drag(pixel{1, 1}, d.in.Size, Left)
		}
		if got := d.doc.Selection().Len(); got != d.doc.World().Len() {
			b.Fatalf("%d are selected", got)
		}
	})
}

// BenchmarkFirstPick includes building the index.
func BenchmarkFirstPick(b *testing.B) {
	atSizes(b, 100000, 1000000, func(b *testing.B, d *desk) {
		for b.Loop() {
			d.v.index().Close()
			d.v.click(d.v.lens().middle(), false)
		}
	})
}
