package animation

import (
	"fmt"
	"math"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/editor/internal/preview"
	"github.com/diorama-editor/diorama/editor/internal/ui/kit"
)

var axisColors = [3]kit.Color{kit.ColorX, kit.ColorY, kit.ColorZ}

func (p *Panel) drawDetails() {
	if p.preview.Rig() == nil || !imgui.BeginTabBar("details") {
		return
	}
	defer imgui.EndTabBar()
	tab := func(name string, front bool, draw func()) {
		flags := imgui.TabItemFlagsNone
		if front {
			flags = imgui.TabItemFlagsSetSelected
		}
		imgui.PushStyleColorU32(imgui.ColTabSelected, kit.ColorControl.U32())
		open := imgui.BeginTabItemV(name, nil, flags)
		if imgui.PopStyleColor(); open {
			if imgui.BeginChildStr(name) {
				draw()
			}
			imgui.EndChild()
			imgui.EndTabItem()
		}
	}
	bone := p.preview.Bone()
	tab("Clip", false, p.drawClip)
	tab("Import", false, p.drawImport)
	tab("Bone", bone != assets.None && bone+1 != p.detailedBone, p.drawBone)
	if len(p.preview.Rig().Morphs) > 0 {
		tab("Morphs", false, p.drawMorphs)
	}
	p.detailedBone = bone + 1
}

// slider follows the pointer at once, which suits judging a blend by eye. Ctrl+click types a number.
func slider(id string, value *float64, least, most float32) bool {
	shown := float32(*value)
	if !imgui.SliderFloatV("##"+id, &shown, least, most, "%.2f", 0) || math.IsNaN(float64(shown)) || math.IsInf(float64(shown), 0) {
		return false
	}
	*value = float64(shown)
	return true
}

func (p *Panel) drawBone() {
	v, bone := p.preview, p.preview.Bone()
	if bone == assets.None {
		kit.Wrapped(kit.ColorFaint, "Select a bone in the tree, or a joint in the viewport.")
		return
	}
	name := v.Rig().Model.Nodes[bone].Name
	kit.Styled(kit.Bold, kit.ColorWarning, kit.Fit(name, imgui.ContentRegionAvail().X-kit.Px(12)))
	local := v.Local(bone)
	showVector("Position", "%.3f", wide(local.Position))
	showVector("Rotation", "%.1f°", preview.Degrees(local.Rotation, mgl64.Vec3{}))
	showVector("Scale", "%.3f", wide(local.Scale))
	imgui.Checkbox("Weights", &v.Weights)
	kit.Tooltip("Colours the mesh by how much this bone moves it.")
	next(10, kit.Px(70))
	imgui.Checkbox("Path", &v.Path)
	kit.Tooltip("Draws where the bone goes during the clip, with a dot for each frame.")

	entities := v.Attachable()
	label := "Attach Selection"
	if len(entities) == 1 {
		label = "Attach " + p.doc.World().Name(entities[0])
	}
	imgui.BeginDisabledV(len(entities) == 0)
	if imgui.ButtonV(kit.Label(kit.Fit(label, imgui.ContentRegionAvail().X-kit.Px(16)))+"##attach", kit.V(-1, 0)) {
		p.editor.Do("attach")
	}
	imgui.EndDisabled()
	kit.Tooltip("Select another entity, such as a sword, and put it on " + name + ". This is saved with the scene.")
}

func wide(v mgl32.Vec3) mgl64.Vec3 { return mgl64.Vec3{float64(v[0]), float64(v[1]), float64(v[2])} }

func showVector(label, format string, v mgl64.Vec3) {
	at, width := imgui.CursorScreenPos(), imgui.ContentRegionAvail().X
	kit.Dim(label)
	kit.Tooltip("Relative to the parent bone.")
	first := kit.Px(56)
	for axis, value := range v {
		text := fmt.Sprintf(format, value)
		if strings.Trim(text, "-0.°") == "" {
			text = strings.TrimPrefix(text, "-")
		}
		right := first + (width-first)*float32(axis+1)/3
		kit.DrawText(at.Add(kit.V(right-kit.TextWidth(text), 0)), axisColors[axis], text)
	}
}
