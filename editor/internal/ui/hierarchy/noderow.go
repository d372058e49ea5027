package hierarchy

import (
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/editor/internal/inspectops"
	"github.com/diorama-editor/diorama/editor/internal/ui/kit"
)

// drawNodeRow draws one node of an entity's model. Its eye changes model.hidden, and the rest of it selects the entity.
func (f *frame) drawNodeRow(r row, at imgui.Vec2, width float32) {
	model, component := f.tree.listed[r.entity], f.doc.World().Models.Get(r.entity)
	if model == nil || component == nil || int(r.node) > len(model.Nodes) {
		return // an earlier row of this frame has changed it
	}
	index, l := int(r.node-1), f.layOut(r.depth, at, width)
	node, names := &model.Nodes[index], slices.Collect(component.Hidden.All())
	own, hidden := slices.Contains(names, node.Name), false
	for i := index; i != assets.None && len(names) > 0 && !hidden; i = model.Nodes[i].Parent {
		hidden = slices.Contains(names, model.Nodes[i].Name)
	}

	imgui.PushIDInt(int32(r.entity.Index()))
	imgui.PushIDInt(r.node)
	imgui.SetCursorScreenPos(at)
	clicked := imgui.InvisibleButton("node", kit.V(width, kit.RowHeight()))
	imgui.PopID()
	imgui.PopID()
	hovered, x, d := imgui.IsItemHovered(), imgui.MousePos().X, f.doc
	switch {
	case !clicked:
	case x >= l.eye:
		f.commands.Later(func() { f.editor.Log.Error(inspectops.HideNodes(d, []ecs.Entity{r.entity}, !own, node.Name)) })
	case r.branch && x >= l.arrow && x < l.icon:
		f.tree.toggleNode(r)
	default:
		f.pick(r.entity, false, false)
	}

	middle := at.Y + kit.RowHeight()/2
	if hovered {
		kit.Fill(at, kit.V(l.end, at.Y+kit.RowHeight()), kit.ColorRaised)
	}
	paintBranches(l, r.depth, r.branch, r.open)
	icon, ink, end := nodeIcon(model, index), kit.ColorDim, l.end-kit.Px(4)
	if hidden {
		ink = kit.ColorFaint
	}
	kit.DrawIcon(kit.V(l.icon+kit.Px(9), middle), ink, icon)
	if own || hovered {
		eye, color := kit.IconEye, kit.ColorFaint
		if own {
			eye, color = kit.IconEyeClosed, kit.ColorDim
		}
		if end = l.eye; hovered && x >= l.eye {
			color = kit.ColorText
			kit.Tooltip("Hide or show this part of the model, also in games and exports")
		}
		kit.DrawIcon(kit.V(l.eye+kit.Px(toggleWidth)/2, middle), color, eye)
	}
	shown := kit.Fit(node.Name, end-l.name)
	if kit.DrawText(kit.V(l.name, middle-imgui.FontSize()/2), ink, shown); shown != node.Name && x < l.eye {
		kit.Tooltip(node.Name)
	}
}

func nodeIcon(model *assets.Model, index int) kit.Icon {
	switch node := &model.Nodes[index]; {
	case node.Mesh != assets.None:
		return kit.IconCube
	case node.Light != assets.None:
		return kit.IconLight
	case node.Camera != assets.None:
		return kit.IconCamera
	case slices.ContainsFunc(model.Skins, func(s assets.Skin) bool { return slices.Contains(s.Joints, index) }):
		return kit.IconBone
	}
	return kit.IconEmpty
}
