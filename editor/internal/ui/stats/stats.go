// Package stats shows what the renderer's last picture cost.
package stats

import (
	"fmt"
	"time"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/diorama-editor/diorama/editor/internal/ui/kit"
	"github.com/diorama-editor/diorama/render/view"
)

// row is a label and two columns of figures.
type row struct {
	label, middle, right string
	color                kit.Color
}

// Draw draws the figures at the cursor. They take no input and no room in the layout.
// The counts stand beside the costs when the panel is too low for one to stand under the other.
func Draw(s view.Stats) {
	costs, counts := costsOf(s), countsOf(s)
	at, gap := imgui.CursorScreenPos(), kit.Px(4)
	size := drawTable(at, kit.Px(230), costs)
	if bottom := imgui.WindowPos().Y + imgui.WindowHeight(); at.Y+size.Y+gap+heightOf(counts) <= bottom {
		drawTable(at.Add(kit.V(0, size.Y+gap)), kit.Px(230), counts)
	} else {
		drawTable(at.Add(kit.V(size.X+gap, 0)), kit.Px(210), counts)
	}
}

const padding = 8

func heightOf(rows []row) float32 {
	return imgui.TextLineHeight()*float32(len(rows)) + 2*kit.Px(padding)
}

func drawTable(at imgui.Vec2, width float32, rows []row) (size imgui.Vec2) {
	size = kit.V(width+2*kit.Px(padding), heightOf(rows))
	kit.Fill(at, at.Add(size), kit.ColorBackdrop)
	at = at.Add(kit.V(kit.Px(padding), kit.Px(padding)))
	for _, r := range rows {
		kit.DrawText(at, kit.ColorDim, kit.Fit(r.label, width))
		kit.DrawText(kit.V(at.X+width-kit.Px(62)-kit.TextWidth(r.middle), at.Y), r.color, r.middle)
		kit.DrawText(kit.V(at.X+width-kit.TextWidth(r.right), at.Y), r.color, r.right)
		at.Y += imgui.TextLineHeight()
	}
	return size
}

func figure(label, value string) row { return row{label: label, right: value, color: kit.ColorText} }

func costsOf(s view.Stats) []row {
	ms := func(d time.Duration) string { return fmt.Sprintf("%.2f", d.Seconds()*1000) }
	picture := "Picture"
	if s.Reduced {
		picture = "Reduced"
	}
	rows := []row{
		{label: s.Device},
		figure(picture, fmt.Sprintf("%d × %d, %s", s.Width, s.Height, kit.Count(s.Samples, "sample", "samples"))),
		{"", "CPU ms", "GPU ms", kit.ColorFaint},
		{"prepare", ms(s.Prepare), "", kit.ColorText},
	}
	cpu, gpu := s.Prepare, time.Duration(0)
	for _, pass := range s.Passes {
		rows = append(rows, row{pass.Name, ms(pass.CPU), ms(pass.GPU), kit.ColorText})
		cpu, gpu = cpu+pass.CPU, gpu+pass.GPU
	}
	rows = append(rows,
		row{"Total", ms(cpu), ms(gpu), kit.ColorAccent},
		figure("Uploaded", size(s.Uploaded)),
		figure("GPU memory", size(s.MemoryUsed)+" of "+size(s.MemoryReserved)),
		figure("Pictures drawn", kit.Thousands(s.Pictures)),
	)
	if s.Settling {
		rows = append(rows, figure("Indirect light", "settling"))
	}
	return rows
}

func countsOf(s view.Stats) []row {
	count := func(label string, n int) row { return figure(label, kit.Thousands(n)) }
	return []row{
		count("Instances", s.Instances),
		count("  out of view", s.Culling.Outside),
		count("  behind something", s.Culling.Hidden),
		count("  in full detail", s.Culling.Full),
		count("  simplified", s.Culling.Simplified),
		count("  as specks", s.Culling.Specks),
		count("Pieces behind something", s.Culling.HiddenPieces),
		count("Lights in view", s.Lights),
		count("Lights behind something", s.HiddenLamps),
		count("Shadow maps drawn", s.ShadowMaps),
		count("Shadows out of sight", s.HiddenCasters),
		count("Draws", s.Draws),
		count("Triangles", s.Triangles),
	}
}

func size(bytes int) string {
	switch {
	case bytes < 1<<10:
		return fmt.Sprintf("%d B", bytes)
	case bytes < 1<<20:
		return fmt.Sprintf("%d KiB", bytes>>10)
	}
	return fmt.Sprintf("%d MiB", bytes>>20)
}
