// Package stats shows what the renderer's last picture cost.
package stats

import (
	"fmt"
	"slices"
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
func Draw(s view.Stats) {
	rows := rowsOf(s)
	line, padding := imgui.TextLineHeightWithSpacing(), kit.Px(8)
	width, column := kit.Px(250), kit.Px(62)
	at := imgui.CursorScreenPos()
	kit.Fill(at, at.Add(kit.V(width+2*padding, line*float32(len(rows)+1)+2*padding)), kit.ColorBackdrop)
	at = at.Add(kit.V(padding, padding))
	kit.DrawText(at, kit.ColorFaint, kit.Fit(s.Device, width))
	for _, r := range rows {
		at.Y += line
		kit.DrawText(at, kit.ColorDim, r.label)
		kit.DrawText(kit.V(at.X+width-column-kit.TextWidth(r.middle), at.Y), r.color, r.middle)
		kit.DrawText(kit.V(at.X+width-kit.TextWidth(r.right), at.Y), r.color, r.right)
	}
}

func rowsOf(s view.Stats) []row {
	ms := func(d time.Duration) string { return fmt.Sprintf("%.2f", d.Seconds()*1000) }
	figure := func(label, value string) row { return row{label: label, right: value, color: kit.ColorText} }
	picture := "Picture"
	if s.Reduced {
		picture = "Reduced"
	}
	rows := []row{
		figure(picture, fmt.Sprintf("%d × %d, %s", s.Width, s.Height, kit.Count(s.Samples, "sample", "samples"))),
		{"", "CPU ms", "GPU ms", kit.ColorFaint},
		{"prepare", ms(s.Prepare), "", kit.ColorText},
	}
	if s.Settling {
		rows = slices.Insert(rows, 1, figure("Indirect light", "settling"))
	}
	cpu, gpu := s.Prepare, time.Duration(0)
	for _, pass := range s.Passes {
		rows = append(rows, row{pass.Name, ms(pass.CPU), ms(pass.GPU), kit.ColorText})
		cpu, gpu = cpu+pass.CPU, gpu+pass.GPU
	}
	return append(rows,
		row{"Total", ms(cpu), ms(gpu), kit.ColorAccent},
		figure("Instances", kit.Thousands(s.Instances)),
		figure("  out of view", kit.Thousands(s.Culling.Outside)),
		figure("  behind something", kit.Thousands(s.Culling.Hidden)),
		figure("  in full detail", kit.Thousands(s.Culling.Full)),
		figure("  simplified", kit.Thousands(s.Culling.Simplified)),
		figure("  as specks", kit.Thousands(s.Culling.Specks)),
		figure("Pieces behind something", kit.Thousands(s.Culling.HiddenPieces)),
		figure("Draws", kit.Thousands(s.Draws)),
		figure("Triangles", kit.Thousands(s.Triangles)),
		figure("Lights in view", kit.Thousands(s.Lights)),
		figure("Lights behind something", kit.Thousands(s.HiddenLamps)),
		figure("Shadow maps drawn", kit.Thousands(s.ShadowMaps)),
		figure("Casters of unseen shadows", kit.Thousands(s.HiddenCasters)),
		figure("Uploaded", size(s.Uploaded)),
		figure("GPU memory", size(s.MemoryUsed)+" of "+size(s.MemoryReserved)),
		figure("Pictures drawn", kit.Thousands(s.Pictures)),
	)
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
