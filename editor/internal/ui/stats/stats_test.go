package stats

import (
	"testing"
	"time"

	"github.com/diorama-editor/diorama/editor/internal/ui/kit"
	"github.com/diorama-editor/diorama/editor/internal/ui/kit/kittest"
	"github.com/diorama-editor/diorama/render/view"
)

type panel struct{ view.Stats }

func (panel) Title() string        { return "Viewport" }
func (panel) Place() (p kit.Place) { return p }
func (p panel) Draw()              { Draw(p.Stats) }

func TestShowsPassesTotalsAndMemory(t *testing.T) {
	h := kittest.New(t)
	h.Show(panel{view.Stats{
		Device: "100%s GPU", Prepare: time.Millisecond, Triangles: 1_200_000, MemoryUsed: 3 << 20, MemoryReserved: 32 << 20,
		Culling: view.Culling{Outside: 4321, Hidden: 26_864},
		Passes:  []view.PassStats{{Name: "sun shadows", GPU: 2 * time.Millisecond}, {Name: "scene", CPU: 250 * time.Microsecond, GPU: 5 * time.Millisecond}},
	}})
	h.Expect("100%s GPU", "sun shadows", "1.25", "7.00", "1,200,000", "3 MiB of 32 MiB", "4,321", "26,864")
}
