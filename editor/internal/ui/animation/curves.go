package animation

import (
	"math"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/editor/internal/preview"
	"github.com/diorama-editor/diorama/editor/internal/ui/kit"
)

// curvesOf returns the curves of one property, and their lowest and highest value.
func curvesOf(plot *preview.Plot, property assets.Property) (curves [][]float64, low, high float64) {
	if curves = plot.Weights; property != assets.Weights {
		curves = make([][]float64, 3)
		for _, v := range [...][]mgl64.Vec3{assets.Position: plot.Position, assets.Rotation: plot.Rotation, assets.Scale: plot.Scale}[property] {
			for axis := range curves {
				curves[axis] = append(curves[axis], v[axis])
			}
		}
	}
	low, high = math.Inf(1), math.Inf(-1)
	for _, curve := range curves {
		for _, v := range curve {
			low, high = min(low, v), max(high, v)
		}
	}
	return curves, low, high
}

func moves(curves [][]float64) bool {
	for _, curve := range curves {
		for _, v := range curve {
			if math.Abs(v-curve[0]) > 1e-4 {
				return true
			}
		}
	}
	return false
}

func (p *Panel) drawCurves(body area) {
	plot := p.preview.Plot()
	if plot == nil {
		kit.DrawText(body.min.Add(kit.V(kit.Px(18), kit.Px(10))), kit.ColorFaint, "Select a bone to see its curves.")
		return
	}
	properties := []assets.Property{assets.Rotation, assets.Position, assets.Scale}
	if len(plot.Weights) > 0 {
		properties = append(properties, assets.Weights)
	}
	if plot != p.lastPlot {
		// A new plot opens on something that moves.
		for _, property := range append([]assets.Property{p.plotted}, properties...) {
			if curves, _, _ := curvesOf(plot, property); moves(curves) {
				p.plotted = property
				break
			}
		}
		if p.lastPlot = plot; p.plotted == assets.Weights && len(plot.Weights) == 0 {
			p.plotted = assets.Rotation
		}
	}
	curves, low, high := curvesOf(plot, p.plotted)
	if math.IsInf(high-low, 0) || math.IsNaN(high-low) {
		return
	}
	values := valueAxis{top: body.min.Y + imgui.FontSize() + kit.Px(6), bottom: body.max.Y}
	values.fit(low, high, 0.08)
	values.drawGrid(body, p.axis.left)
	for c, curve := range curves {
		values.drawCurve(&p.axis, 0, p.preview.Duration(), curve, curveColors[c%len(curveColors)])
	}

	kit.PushFont(kit.Small)
	defer imgui.PopFont()
	at := body.min.Add(kit.V(kit.Px(14), kit.Px(3)))
	for _, property := range properties {
		name, ink := propertyNames[property], kit.ColorFaint
		size := kit.V(kit.TextWidth(name)+kit.Px(12), imgui.FontSize()+kit.Px(4))
		imgui.SetCursorScreenPos(at)
		if imgui.InvisibleButton(name, size) {
			p.plotted = property
		}
		if property == p.plotted || imgui.IsItemHovered() {
			ink = propertyColors[property]
			kit.Fill(at, at.Add(size), kit.ColorRaised)
		}
		kit.DrawText(at.Add(kit.V(kit.Px(6), kit.Px(2))), ink, name)
		at.X += size.X + kit.Px(2)
	}
}
