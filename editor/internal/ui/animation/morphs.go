package animation

import (
	"fmt"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/diorama-editor/diorama/editor/internal/preview"
	"github.com/diorama-editor/diorama/editor/internal/ui/kit"
)

// morphRow is one slider: the places in the rig's morphs that it moves. Without any it is the heading of a mesh.
type morphRow struct {
	label   string
	members []int
}

// morphRows lists the targets under the names of their meshes. With together, those that several meshes have come first, once.
func morphRows(morphs []preview.Morph, query string, together bool) (rows []morphRow, shared bool) {
	byName := map[string][]int{}
	for i, morph := range morphs {
		byName[morph.Target] = append(byName[morph.Target], i)
		shared = shared || len(byName[morph.Target]) > 1
	}
	heading := ""
	for _, joined := range []bool{true, false} {
		for i, morph := range morphs {
			row, mesh := morphRow{morph.Target, []int{i}}, morph.Node
			if namesakes := byName[morph.Target]; joined != (together && len(namesakes) > 1) || joined && namesakes[0] != i {
				continue
			} else if joined {
				row.members, mesh = namesakes, "Several meshes"
			}
			if !kit.Matches(morph.String(), query) {
				continue
			}
			if mesh != heading {
				heading, rows = mesh, append(rows, morphRow{label: mesh})
			}
			rows = append(rows, row)
		}
	}
	return rows, shared
}

func (p *Panel) drawMorphs() {
	morphs, query := p.preview.Rig().Morphs, ""
	if len(morphs) > 8 {
		kit.SearchBox("Search targets", &p.morphQuery, 0)
		query = p.morphQuery
	}
	rows, shared := morphRows(morphs, query, !p.morphsApart)
	if together := !p.morphsApart; shared {
		imgui.Checkbox("Move namesakes together", &together)
		kit.Tooltip("One slider moves the targets of one name on every mesh, such as a smile on the face, the teeth and the beard.")
		p.morphsApart = !together
	}
	kit.Rows(len(rows), imgui.FrameHeightWithSpacing(), func(i int) {
		if len(rows[i].members) == 0 {
			imgui.AlignTextToFramePadding()
			kit.Styled(kit.Bold, kit.ColorText, kit.Fit(rows[i].label, imgui.ContentRegionAvail().X-kit.Px(12)))
		} else {
			p.drawMorph(rows[i])
		}
	})
}

func (p *Panel) drawMorph(row morphRow) {
	v, morphs := p.preview, p.preview.Rig().Morphs
	imgui.PushIDInt(int32(row.members[0]))
	defer imgui.PopID()
	weight, held := v.Weight(row.members[0])
	meshes := morphs[row.members[0]].Node
	for _, i := range row.members[1:] {
		meshes += ", " + morphs[i].Node
	}
	kit.Property(row.label, fmt.Sprintf("On %s. Moving the slider holds the weight, whatever the clip says.", meshes))
	imgui.SetNextItemWidth(-imgui.FrameHeight() - kit.Px(2))
	value := float64(weight)
	moved := slider("weight", &value, 0, 1)
	imgui.SameLineV(0, kit.Px(2))
	imgui.BeginDisabledV(!held)
	released := kit.IconButton(kit.IconReset, "Follow the clip again")
	imgui.EndDisabled()
	for _, i := range row.members {
		if moved {
			v.SetWeight(morphs[i], float32(value))
		} else if released {
			v.ReleaseWeight(morphs[i])
		}
	}
}
