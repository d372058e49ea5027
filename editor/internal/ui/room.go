package ui

import (
	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/diorama-editor/diorama/editor/internal/ui/kit"
)

// centerRoom keeps the viewport usable in a small window. ImGui leaves the side
// panels their sizes and takes everything from the middle; this narrows them
// instead, and gives their sizes back when the window grows.
type centerRoom struct {
	size imgui.Vec2 // of the window when it last acted
	// sides has, for each node around the middle, the length that the user chose and the one that it was given.
	sides map[imgui.ID]struct{ chosen, given float32 }
}

func (r *centerRoom) keep(size imgui.Vec2) {
	center := imgui.InternalDockBuilderGetCentralNode(dockID)
	if size == r.size || center.CData == nil || center.ParentNode().CData == nil {
		return
	}
	if r.size = size; r.sides == nil {
		r.sides = map[imgui.ID]struct{ chosen, given float32 }{}
	}
	r.fit(center, imgui.AxisX, size.X-min(kit.Px(640), size.X*0.52))
	r.fit(center, imgui.AxisY, size.Y-min(kit.Px(420), size.Y*0.66))
}

// fit scales the nodes on both sides of the middle, along one axis, to share a length at most.
func (r *centerRoom) fit(center *imgui.DockNode, axis imgui.Axis, length float32) {
	along := func(size *imgui.Vec2) *float32 { return [...]*float32{&size.X, &size.Y}[axis] }
	var nodes []*imgui.DockNode
	total := float32(0)
	for node := center; node.ParentNode().CData != nil; node = node.ParentNode() {
		for _, other := range node.ParentNode().ChildNodes() {
			if other.ID() == node.ID() || node.ParentNode().SplitAxis() != axis || !other.IsVisible() {
				continue
			}
			size, side := other.SizeRef(), r.sides[other.ID()]
			if *along(&size) != side.given {
				side.chosen = *along(&size)
			}
			r.sides[other.ID()], nodes, total = side, append(nodes, other), total+side.chosen
		}
	}
	for _, node := range nodes {
		size, side := node.SizeRef(), r.sides[node.ID()]
		side.given = max(float32(int(side.chosen*min(1, length/max(total, 1)))), 1)
		*along(&size), r.sides[node.ID()] = side.given, side
		node.SetSizeRef(size)
	}
}
