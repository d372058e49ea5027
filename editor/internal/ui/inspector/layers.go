package inspector

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/diorama-editor/diorama/editor/internal/ui/kit"
	"github.com/diorama-editor/diorama/engine"
)

// isLayerSet reports whether a whole number stands for a set of collision layers.
func isLayerSet(f *engine.Field) bool {
	return f.Schema() != nil && (f.Path() == "collider.layers" || f.Path() == "collider.mask")
}

func layerName(names []string, i int) string { return cmp.Or(names[i], fmt.Sprint("Layer ", i+1)) }

func describeLayers(names []string, set int) string {
	var on, off []string
	for i := range names {
		if set&(1<<i) != 0 {
			on = append(on, layerName(names, i))
		} else {
			off = append(off, layerName(names, i))
		}
	}
	switch {
	case len(on) == 0:
		return "None"
	case len(off) == 0:
		return "All"
	case len(off) < len(on):
		return "All but " + strings.Join(off, ", ")
	}
	return strings.Join(on, ", ")
}

// drawLayers lists the layers as tick boxes, each beside a field that names it for the whole project.
// A tick changes that one layer of each selected entity.
func (p *Panel) drawLayers(f *engine.Field, v engine.Value, m mixed) (c change) {
	names := p.doc.Project().Layers
	set := int(v.Num[0])
	preview := describeLayers(names[:], set)
	if m != 0 {
		preview = kit.Mixed
	}
	imgui.SetNextWindowSizeConstraints(kit.V(kit.Px(220), 0), kit.V(kit.Px(400), imgui.CurrentIO().DisplaySize().Y*0.8))
	if !kit.BeginCombo("layers", preview) {
		return c
	}
	defer imgui.EndCombo()
	all := 1<<len(names) - 1
	switchTo := func(layers int, on bool) change {
		return change{phase: kit.Committed, apply: func(start engine.Value) engine.Value {
			set := int(start.Num[0]) &^ layers
			if on {
				set |= layers
			}
			start.Num[0] = float64(set)
			return start
		}}
	}
	if imgui.Button("All") {
		c = switchTo(all, true)
	}
	if imgui.SameLine(); imgui.Button("None") {
		c = switchTo(all, false)
	}
	differing := 0
	for i := 0; m != 0 && i < len(p.owners); i++ {
		differing |= int(p.world.Get(p.owners[i], f).Num[0]) ^ set
	}
	for i, name := range names {
		imgui.PushIDInt(int32(i))
		on := set&^differing&(1<<i) != 0
		imgui.PushItemFlag(imgui.ItemFlags(imgui.ItemFlagsMixedValue), differing&(1<<i) != 0)
		if imgui.Checkbox("##on", &on) {
			c = switchTo(1<<i, on)
		}
		imgui.PopItemFlag()
		imgui.SameLine()
		imgui.SetNextItemWidth(kit.Px(190))
		if typed, renamed := kit.TextField("name", fmt.Sprint("Layer ", i+1), name); renamed {
			p.do("name-layer", strconv.Itoa(i+1), typed)
		}
		kit.Tooltip("Type to name this layer for the whole project")
		imgui.PopID()
	}
	return c
}
