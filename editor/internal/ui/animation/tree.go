package animation

import (
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/google/uuid"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/editor/internal/preview"
	"github.com/diorama-editor/diorama/editor/internal/ui/kit"
	"github.com/diorama-editor/diorama/engine/anim"
)

// tree is the list of a model's nodes beside the timeline.
type tree struct {
	query    string
	folded   map[string]bool
	revealed int // the bone that was last scrolled to, plus one
}

type treeRow struct {
	node, depth int
	branch      bool
}

// lane is where a node's row is on the screen.
type lane struct {
	node int
	top  float32
}

func rowHeight() float32 { return imgui.FontSize() + kit.Px(4) }

// rows lists the bones, the animated nodes and their ancestors. A search finds any node.
func (t *tree) rows(rig *preview.Rig, clip *anim.Clip, selected int) (rows []treeRow) {
	nodes := rig.Model.Nodes
	listed, branch := slices.Clone(rig.Bones), make([]bool, len(nodes))
	for i := 0; clip != nil && i < len(clip.Tracks); i++ {
		listed[clip.Tracks[i].Node] = true
	}
	for i := len(nodes) - 1; i >= 0; i-- {
		if listed[i] = listed[i] || branch[i] || i == selected; listed[i] && nodes[i].Parent != assets.None {
			branch[nodes[i].Parent] = true
		}
	}
	depths := make([]int, len(nodes))
	for i := range nodes {
		if t.query != "" {
			listed[i], branch[i] = kit.Matches(nodes[i].Name, t.query), false
		} else if parent := nodes[i].Parent; parent != assets.None {
			depths[i], listed[i] = depths[parent]+1, listed[i] && listed[parent] && !t.folded[nodes[parent].Name]
		}
		if listed[i] {
			rows = append(rows, treeRow{i, depths[i], branch[i]})
		}
	}
	return rows
}

// drawTree returns the rows that can be seen.
func (p *Panel) drawTree(size imgui.Vec2) (lanes []lane) {
	defer imgui.EndChild()
	if !imgui.BeginChildStrV("bones", size, 0, imgui.WindowFlagsNoNavInputs) {
		return nil
	}
	t, rig, selected := &p.tree, p.preview.Rig(), p.preview.Bone()
	reveal := selected != assets.None && t.revealed != selected+1
	for node := selected; reveal && rig.Model.Nodes[node].Parent != assets.None; {
		node = rig.Model.Nodes[node].Parent
		delete(t.folded, rig.Model.Nodes[node].Name)
	}
	clip, _ := p.preview.Clip()
	rows := t.rows(rig, clip, selected)
	current := slices.IndexFunc(rows, func(r treeRow) bool { return r.node == selected })
	if top := float32(current) * rowHeight(); reveal && current >= 0 {
		imgui.SetScrollYFloat(min(max(imgui.ScrollY(), top+rowHeight()-size.Y), top))
	}
	t.revealed = selected + 1
	if imgui.IsWindowFocused() && len(rows) > 0 {
		if to, moved := kit.ArrowKeys(current, len(rows)); moved {
			p.preview.SelectBone(rows[to].node)
		}
	}
	// A deep rig is indented less, so that its names stay readable.
	deepest := 1
	for _, row := range rows {
		deepest = max(deepest, row.depth)
	}
	indent := min(kit.Px(10), size.X*0.33/float32(deepest))
	imgui.PushStyleVarY(imgui.StyleVarItemSpacing, 0)
	kit.Rows(len(rows), rowHeight(), func(i int) {
		lanes = append(lanes, lane{rows[i].node, imgui.CursorScreenPos().Y})
		p.drawTreeRow(rows[i], float32(int(indent*float32(rows[i].depth))), rows[i].node == selected)
	})
	imgui.PopStyleVar()
	return lanes
}

func (p *Panel) drawTreeRow(row treeRow, indent float32, selected bool) {
	t, rig := &p.tree, p.preview.Rig()
	name, at, size := rig.Model.Nodes[row.node].Name, imgui.CursorScreenPos(), kit.V(max(imgui.ContentRegionAvail().X, 1), rowHeight())
	imgui.PushIDInt(int32(row.node))
	clicked := imgui.InvisibleButton("bone", size)
	imgui.PopID()
	textX := indent + size.Y
	switch x := imgui.MousePos().X - at.X; {
	case clicked && row.branch && x >= indent && x < textX:
		if t.folded == nil {
			t.folded = map[string]bool{}
		}
		t.folded[name] = !t.folded[name]
	case clicked && selected:
		p.preview.SelectBone(assets.None)
	case clicked:
		p.preview.SelectBone(row.node)
	}
	if selected {
		kit.Fill(at, at.Add(size), kit.ColorSelection)
	} else if imgui.IsItemHovered() {
		kit.Fill(at, at.Add(size), kit.ColorRaised)
	}
	if arrow := kit.IconDown; row.branch {
		if t.folded[name] {
			arrow = kit.IconRight
		}
		kit.DrawIcon(at.Add(kit.V(indent+size.Y/2, size.Y/2)), kit.ColorFaint, arrow)
	}
	ink := kit.ColorText
	if !rig.Bones[row.node] && !selected {
		ink = kit.ColorFaint
	}
	shown := kit.Fit(name, size.X-textX)
	kit.DrawText(at.Add(kit.V(textX, kit.Px(2))), ink, shown)
	if shown != name {
		kit.Tooltip(name)
	}
	if id, ok := kit.DraggedEntity(); ok {
		if _, dropped := kit.DropTarget(true); dropped {
			p.attachDropped(id, name)
		}
	}
}

func (p *Panel) attachDropped(id uuid.UUID, bone string) {
	if e, ok := p.doc.World().Find(id); ok {
		p.editor.Log.Error(preview.Attach(p.doc, []ecs.Entity{e}, p.preview.Subject(), bone))
	}
}
