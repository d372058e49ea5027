package inspector

import (
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/editor/internal/core"
	"github.com/diorama-editor/diorama/editor/internal/inspectops"
	"github.com/diorama-editor/diorama/editor/internal/ui/kit"
)

// propertyList holds the rows for the model that was shown last. A row without a name heads an owner's properties.
type propertyList struct {
	model *assets.Model
	rows  []inspectops.Property
}

// drawProperties shows the custom properties in the active entity's model file.
func (p *Panel) drawProperties() {
	list := core.StateOf[propertyList](p.doc)
	if model := p.world.Geometry(p.active(), p.doc.Library()); model != list.model {
		if *list = (propertyList{model: model}); model == nil {
			return
		}
		for _, property := range inspectops.Properties(model) {
			if len(list.rows) == 0 || list.rows[len(list.rows)-1].Owner != property.Owner {
				list.rows = append(list.rows, inspectops.Property{Owner: property.Owner})
			}
			list.rows = append(list.rows, property)
		}
	}
	if len(list.rows) == 0 {
		return
	}
	open := imgui.TreeNodeExStrV("Custom properties", imgui.TreeNodeFlagsDefaultOpen|imgui.TreeNodeFlagsNoTreePushOnOpen|imgui.TreeNodeFlagsSpanAvailWidth)
	kit.Tooltip("From the model's file. Unpacking the model gives each part the components that its properties are named after.")
	if !open {
		return
	}
	kit.Rows(len(list.rows), imgui.FrameHeightWithSpacing(), func(i int) {
		const longest = 500
		row := list.rows[i]
		imgui.PushIDInt(int32(i))
		defer imgui.PopID()
		if row.Value == nil {
			imgui.AlignTextToFramePadding()
			kit.Styled(kit.Bold, kit.ColorDim, kit.Fit(row.Owner, imgui.ContentRegionAvail().X))
			return
		}
		text := row.Text()
		text = strings.Join(strings.Fields(strings.ToValidUTF8(text[:min(len(text), longest)], "")), " ")
		kit.PropertyIn(kit.ColorDim, row.Name, "")
		imgui.AlignTextToFramePadding()
		kit.Text(kit.Fit(text, imgui.ContentRegionAvail().X))
		kit.Tooltip(text)
	})
}
