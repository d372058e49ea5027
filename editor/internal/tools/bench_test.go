package tools_test

import (
	"encoding/binary"
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/google/uuid"

	"github.com/diorama-editor/diorama/editor/internal/tools"
	"github.com/diorama-editor/diorama/editor/internal/tools/toolstest"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/gizmo"
)

// field fills a desk with n turned cubes at constant density, and looks across them.
func field(b *testing.B, n int) *toolstest.Harness {
	h := open(b)
	w, r, side := h.Doc.World(), rand.New(rand.NewPCG(1, 2)), 2*math.Sqrt(float64(n))
	w.Grow(n)
	for i := range n {
		var id uuid.UUID
		binary.BigEndian.PutUint64(id[8:], uint64(i+1))
		e, err := w.Spawn(id, "Cube", 0)
		h.Must(err)
		w.Meshes.Set(e, engine.Mesh{Primitive: "cube"})
		w.Transforms.Set(e, engine.Transform{
			Position: vec{(r.Float64() - 0.5) * side, r.Float64(), (r.Float64() - 0.5) * side}, Rotation: vec{0, r.Float64() * 360, 0}, Scale: vec{1, 1, 1},
		})
	}
	h.Run("view 10 18 20 0 0 0; pick 0.5 0.5")
	h.Tick()
	return h
}

// atSizes runs a benchmark on a small and a large world, and reports the large
// one's time as a multiple of the small one's.
func atSizes(b *testing.B, small, large int, run func(*testing.B, *toolstest.Harness)) {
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

func anywhere(h *toolstest.Harness) func() pixel {
	r := rand.New(rand.NewPCG(3, 4))
	return func() pixel { return pixel{r.Float64() * h.In.Size[0], r.Float64() * h.In.Size[1]} }
}

func BenchmarkPick(b *testing.B) {
	atSizes(b, 1000, 1000000, func(b *testing.B, h *toolstest.Harness) {
		for next := anywhere(h); b.Loop(); {
			tools.ClickAt(h.V, next())
		}
	})
}

// BenchmarkPickAfterEdit includes bringing the index up to date.
func BenchmarkPickAfterEdit(b *testing.B) {
	atSizes(b, 1000, 1000000, func(b *testing.B, h *toolstest.Harness) {
		w := h.Doc.World()
		for next, e := anywhere(h), w.LastChild(w.Root()); b.Loop(); {
			p := next()
			w.Transforms.Mut(e).Position = vec{p[0] / 50, 0, p[1] / 50}
			h.Doc.Refresh()
			tools.ClickAt(h.V, p)
		}
	})
}

// BenchmarkGizmoStep is a whole frame of the viewport in which one entity is dragged further.
func BenchmarkGizmoStep(b *testing.B) {
	atSizes(b, 1000, 1000000, func(b *testing.B, h *toolstest.Harness) {
		h.Run("create cube A")
		grip := h.Grab(gizmo.X)
		for i := 0; b.Loop(); i++ {
			h.MoveTo(grip.Add(pixel{float64(5 + i%200), 0}))
		}
		if h.Release(); h.Transform("A").Position[0] == 0 {
			b.Fatal("it did not move")
		}
	})
}

// BenchmarkBoxSelect selects everything, so linear growth is a ratio of 10.
func BenchmarkBoxSelect(b *testing.B) {
	atSizes(b, 100000, 1000000, func(b *testing.B, h *toolstest.Harness) {
		h.Run("frame --all")
		for b.Loop() {
			h.Doc.Selection().Set()
			h.Drag(pixel{1, 1}, h.In.Size, tools.Left)
		}
		if got := h.Doc.Selection().Len(); got != h.Doc.World().Len() {
			b.Fatalf("%d are selected", got)
		}
	})
}

// BenchmarkFirstPick includes building the index.
func BenchmarkFirstPick(b *testing.B) {
	atSizes(b, 100000, 1000000, func(b *testing.B, h *toolstest.Harness) {
		for b.Loop() {
			h.V.Index().Close()
			tools.ClickAt(h.V, h.V.Lens().Middle())
		}
	})
}
