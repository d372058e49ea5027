package animation

import (
	"fmt"
	"math"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/editor/internal/ui/kit"
	"github.com/diorama-editor/diorama/engine/anim"
)

var (
	propertyNames      = []string{assets.Position: "Position", assets.Rotation: "Rotation", assets.Scale: "Scale", assets.Weights: "Morphs"}
	propertyColors     = []kit.Color{assets.Position: kit.ColorPrefab, assets.Rotation: kit.ColorWarning, assets.Scale: kit.ColorViolet, assets.Weights: kit.ColorSuccess}
	interpolationNames = []string{assets.Linear: "linear", assets.Step: "step", assets.CubicSpline: "cubic spline"}
)

// drawKeys gives each track of a node a strip of its row, with a mark for each key.
func (p *Panel) drawKeys(clip *anim.Clip, lanes []lane, body area, hovered bool) {
	for _, l := range lanes {
		if l.node == p.preview.Bone() {
			imgui.WindowDrawList().AddRectFilled(kit.V(body.min.X, l.top), kit.V(body.max.X, l.top+rowHeight()), kit.ColorSelection.Alpha(0.55))
		}
		line(kit.V(body.min.X, l.top+rowHeight()-1), kit.V(body.max.X, l.top+rowHeight()-1), kit.ColorPanel.U32())
		var tracks []*assets.Track
		for i := range clip.Tracks {
			if clip.Tracks[i].Node == l.node {
				tracks = append(tracks, &clip.Tracks[i])
			}
		}
		slices.SortStableFunc(tracks, func(a, b *assets.Track) int { return int(a.Property) - int(b.Property) })
		strip := (rowHeight() - kit.Px(3)) / float32(len(tracks))
		for i, track := range tracks {
			top := l.top + kit.Px(1) + strip*float32(i)
			p.drawTrack(track, float32(int(top+strip/2))+0.5, min(strip/2, kit.Px(4)))
			if y := imgui.MousePos().Y; hovered && y >= max(top, body.min.Y) && y < top+strip {
				kit.Tooltip(fmt.Sprintf("%s: %s, %s, %s", p.preview.Rig().Model.Nodes[l.node].Name, propertyNames[track.Property],
					kit.Count(len(track.Times), "key", "keys"), interpolationNames[track.Interpolation]))
			}
		}
	}
}

func (p *Panel) drawTrack(track *assets.Track, y, radius float32) {
	a, color := &p.axis, propertyColors[track.Property]
	for from := float32(a.time(a.left - kit.Px(10))); ; {
		key, _ := slices.BinarySearch(track.Times, from)
		if key == len(track.Times) {
			return
		}
		x := a.x(float64(track.Times[key])) + 0.5
		if x > a.left+a.width+kit.Px(10) {
			return
		}
		drawMark(track.Interpolation, kit.V(x, y), radius, color)
		// Keys that would land on this mark are skipped, so a long take costs no more than a short one.
		if from = float32(a.time(x + 2)); from <= track.Times[key] {
			from = math.Nextafter32(track.Times[key], math.MaxFloat32)
		}
	}
}
