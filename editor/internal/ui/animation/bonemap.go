package animation

import (
	"path"
	"slices"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/editor/internal/core"
	"github.com/diorama-editor/diorama/editor/internal/preview"
	"github.com/diorama-editor/diorama/editor/internal/ui/kit"
	"github.com/diorama-editor/diorama/internal/anim/humanoid"
)

// BoneMapTitle is the name of the Bone Map panel.
const BoneMapTitle = "Bone Map"

// BoneMapPanel shows the skeleton of the previewed clip beside the model's, and corrects their pairs.
type BoneMapPanel struct {
	editor *core.Editor
	host   *kit.Host

	// These are of the frame being drawn.
	bones *preview.BoneMap
	*boneMapState
}

// boneMapState is what the panel remembers for one document.
type boneMapState struct {
	part, revealed string // the selected pair, and the one that the list last scrolled to
	byRole         bool
	query          string
	views          [2]figureView
}

// NewBoneMap returns the panel.
func NewBoneMap(ed *core.Editor, host *kit.Host) *BoneMapPanel {
	return &BoneMapPanel{editor: ed, host: host}
}

// Tick lets go of the last frame's document, which may have been closed.
func (p *BoneMapPanel) Tick() { p.bones, p.boneMapState = nil, nil }

// Title implements [kit.Panel].
func (p *BoneMapPanel) Title() string { return BoneMapTitle }

// Place implements [kit.Panel].
func (p *BoneMapPanel) Place() kit.Place { return kit.Bottom }

// Options implements [kit.Optioned].
func (p *BoneMapPanel) Options() kit.PanelOptions {
	return kit.PanelOptions{Icon: kit.IconBone, Closed: true}
}

// half is one of the two rigs of a bone map.
type half struct {
	rig    *humanoid.Rig
	source bool
}

func (h half) node(pair preview.Pair) int {
	if h.source {
		return pair.Source
	}
	return pair.Target
}

// Draw implements [kit.Panel].
func (p *BoneMapPanel) Draw() {
	d := p.editor.Active()
	v := preview.Of(d)
	if d.Playing() || v.Rig() == nil {
		kit.Placeholder(kit.IconBone, "Select a character, outside play mode, to see how clips from other files find its bones.")
		return
	}
	p.boneMapState = core.StateOf[boneMapState](d)
	p.bones = v.BoneMap(p.byRole)
	halves, room := []half{{p.bones.Source, true}, {p.bones.Target, false}}, imgui.ContentRegionAvail()
	if p.bones.Source == nil {
		halves = halves[1:]
	}
	size := kit.V(max(min(room.X*0.27, room.Y*1.3), 1), max(room.Y, 1))
	for i, h := range halves {
		imgui.PushIDInt(int32(i))
		p.drawFigure(h, &p.views[i], size)
		imgui.PopID()
		imgui.SameLineV(0, kit.Px(6))
	}
	if imgui.BeginChildStr("pairs") {
		p.drawPairs(halves)
	}
	imgui.EndChild()
}

func (p *BoneMapPanel) correct(h half, words ...string) {
	if h.source {
		words = append([]string{"--source"}, words...)
	}
	p.editor.Do("bone-map", words...)
	p.host.Redraw()
}

// editable reports whether a half has a choice to make. Rigs that are paired by name choose only the target's bones.
func (p *BoneMapPanel) editable(h half) bool { return p.bones.ByRole || !h.source }

func (p *BoneMapPanel) drawPairs(halves []half) {
	if len(p.bones.Problems) > 0 {
		kit.Banner(kit.IconWarning, kit.ColorWarning, strings.Join(p.bones.Problems, "\n"))
	}
	if !p.bones.ByRole || p.byRole {
		imgui.Checkbox("Pair as humanoids", &p.byRole)
		kit.Tooltip("Neither rig was recognised as a humanoid. Give each its arms and legs to pair them as such.")
	}
	if !imgui.BeginTableV("pairs", int32(1+len(halves)), imgui.TableFlagsScrollY|imgui.TableFlagsResizable, kit.V(0, 0), 0) {
		return
	}
	defer imgui.EndTable()
	imgui.TableSetupScrollFreeze(0, 1)
	imgui.TableNextColumn()
	imgui.AlignTextToFramePadding()
	kit.Dim("Part")
	for i, h := range halves {
		imgui.TableNextColumn()
		imgui.PushIDInt(int32(i))
		if len(h.rig.Model.BoneMap) > 0 {
			if kit.IconButton(kit.IconReset, "Forget the corrections to "+path.Base(h.rig.Model.Name)) {
				p.correct(h, "--reset")
			}
			imgui.SameLine()
		}
		imgui.PopID()
		imgui.AlignTextToFramePadding()
		kit.Dim(kit.Fit(path.Base(h.rig.Model.Name), imgui.ContentRegionAvail().X))
	}
	for i, pair := range p.bones.Pairs {
		imgui.PushIDInt(int32(i))
		p.drawPair(pair, halves)
		imgui.PopID()
	}
	p.revealed = p.part
}

func (p *BoneMapPanel) drawPair(pair preview.Pair, halves []half) {
	imgui.TableNextColumn()
	title := pair.Part
	if p.bones.ByRole {
		title = kit.Title(title)
	}
	if kit.ListRow(kit.IconDot, p.colorOf(pair), title, "", pair.Part == p.part) {
		if p.revealed = pair.Part; p.part == pair.Part {
			p.part = ""
		} else {
			p.part = pair.Part
		}
	}
	kit.Tooltip("Select a part, and then click a joint in either skeleton to give it that part.")
	if pair.Part == p.part && p.revealed != p.part {
		imgui.SetScrollHereY()
	}
	for i, h := range halves {
		imgui.TableNextColumn()
		imgui.PushIDInt(int32(i))
		imgui.SetNextItemWidth(-1)
		imgui.BeginDisabledV(!p.editable(h))
		p.drawChoice(pair, h)
		imgui.EndDisabled()
		imgui.PopID()
	}
}

// drawChoice is the drop-down of the bone that plays a part in one rig.
func (p *BoneMapPanel) drawChoice(pair preview.Pair, h half) {
	nodes, shown, corrected := h.rig.Model.Nodes, "None", preview.Corrected(h.rig, pair.Part)
	if node := h.node(pair); node != assets.None {
		shown = nodes[node].Name
	}
	if corrected {
		shown = kit.IconEdit.Label(shown)
	}
	if !kit.BeginCombo("bone", kit.Fit(shown, imgui.ContentRegionAvail().X-imgui.FrameHeight()-kit.Px(10))) {
		return
	}
	defer imgui.EndCombo()
	if imgui.IsWindowAppearing() {
		p.part, p.revealed, p.query = pair.Part, pair.Part, ""
		imgui.SetKeyboardFocusHere()
	}
	kit.SearchBox("Search bones", &p.query, 0)
	choose := func(text, word string, selected bool) {
		if kit.ListRow(0, 0, text, "", selected) {
			p.correct(h, pair.Part, word)
			imgui.CloseCurrentPopup()
		}
	}
	if p.query == "" {
		choose("Automatic", "--auto", !corrected)
		choose("None", "--none", corrected && h.node(pair) == assets.None)
	}
	var listed []int
	for i := range nodes {
		if kit.Matches(nodes[i].Name, p.query) {
			listed = append(listed, i)
		}
	}
	kit.Rows(len(listed), kit.RowHeight(), func(row int) {
		imgui.PushIDInt(int32(row))
		choose(nodes[listed[row]].Name, nodes[listed[row]].Name, corrected && listed[row] == h.node(pair))
		imgui.PopID()
	})
}

// colorOf tells the sides apart, and shows which parts only one rig has.
func (p *BoneMapPanel) colorOf(pair preview.Pair) kit.Color {
	role, isRole := humanoid.ParseRole(pair.Part)
	switch {
	case pair.Part == p.part:
		return kit.ColorWarning
	case pair.Target == assets.None || pair.Source == assets.None && p.bones.Source != nil:
		return kit.ColorFaint
	case !isRole || !p.bones.ByRole || role < humanoid.Shoulder:
		return kit.ColorSuccess
	case role.Side() == humanoid.Left:
		return kit.ColorZ
	}
	return kit.ColorX
}

// pairOf returns the pair that a node of one rig is in.
func (p *BoneMapPanel) pairOf(h half, node int) (preview.Pair, bool) {
	if i := slices.IndexFunc(p.bones.Pairs, func(pair preview.Pair) bool { return h.node(pair) == node }); i >= 0 {
		return p.bones.Pairs[i], true
	}
	return preview.Pair{}, false
}
