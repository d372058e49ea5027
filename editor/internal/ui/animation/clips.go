package animation

import (
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/editor/internal/core"
	"github.com/diorama-editor/diorama/editor/internal/preview"
	"github.com/diorama-editor/diorama/editor/internal/ui/kit"
)

func clipTitle(model *assets.Model, index int) string {
	if name := model.Clips[index].Name; name != "" {
		return name
	}
	return fmt.Sprintf("Clip %d", index)
}

func (p *Panel) drawClips() {
	v, model := p.preview, p.preview.Clips()
	hint := "Search clips"
	if model != nil {
		hint = "Search " + kit.Count(len(model.Clips), "clip", "clips")
	}
	kit.SearchBox(hint, &p.clipQuery, -imgui.FrameHeight()-kit.Px(2))
	imgui.SameLineV(0, kit.Px(2))
	if source := v.Source(); !source.IsZero() {
		if kit.IconToggle(kit.IconLink, "The clips are from "+path.Base(source.String())+". Click for the model's own.", true) {
			p.do("from")
			return
		}
	} else if kit.IconButton(kit.IconLink, "Play clips from another file, matching bones by name. You can also drop a model on the list.") {
		p.chooseSource()
	}
	if kit.BeginList("clips", kit.V(0, 0)) {
		switch {
		case model == nil && v.Problem() == nil:
			kit.Dim("Loading…")
		case model == nil:
			kit.Wrapped(kit.ColorError, v.Problem().Error())
		case len(model.Clips) == 0:
			kit.Wrapped(kit.ColorFaint, path.Base(model.Name)+" has no clips. Drop an animation file here.")
		default:
			p.drawClipRows(model)
		}
	}
	kit.EndList()
	if dragged, ok := kit.DraggedAsset(); ok && core.IsModel(dragged) {
		if _, dropped := kit.DropTarget(true); dropped {
			p.do("from", dragged)
		}
	}
}

func (p *Panel) drawClipRows(model *assets.Model) {
	var listed []int
	for i := range model.Clips {
		if kit.Matches(clipTitle(model, i), p.clipQuery) {
			listed = append(listed, i)
		}
	}
	if len(listed) == 0 {
		kit.Wrapped(kit.ColorFaint, "No clip matches.")
		return
	}
	clip, chosen := p.preview.Clip()
	if clip == nil {
		chosen = -1
	}
	row := slices.Index(listed, chosen)
	if row >= 0 && p.shownClip != chosen+1 && !imgui.IsWindowAppearing() {
		p.shownClip = chosen + 1
		kit.RevealRow(row)
	}
	if imgui.IsWindowFocused() {
		if to, moved := kit.ArrowKeys(row, len(listed)); moved {
			p.play(model, listed[to])
		}
	}
	kit.Rows(len(listed), kit.RowHeight(), func(row int) {
		i := listed[row]
		imgui.PushIDInt(int32(i))
		defer imgui.PopID()
		title, length := clipTitle(model, i), fmt.Sprintf("%.2f s", model.Clips[i].Duration)
		details := length
		if kit.TextWidth(title+length)+kit.Px(32) > imgui.ContentRegionAvail().X {
			details = ""
		}
		if kit.ListRow(0, 0, title, details, i == chosen) {
			p.play(model, i)
		}
		kit.Tooltip(fmt.Sprintf("%s\n%s, %s", title, length, kit.Count(len(model.Clips[i].Tracks), "track", "tracks")))
		if kit.BeginContextMenu("clip") {
			if kit.MenuItem(kit.IconCheck, "Use in Animator", true) {
				p.play(model, i)
				p.editor.Do("use-clip")
			}
			if kit.MenuItem(kit.IconMerge, "Blend In", chosen >= 0) {
				p.do("blend", preview.ClipName(model, i), "0.5")
			}
			imgui.EndPopup()
		}
	})
}

// play shows a clip. One that was paused to be looked at leaves the next paused too.
func (p *Panel) play(model *assets.Model, index int) {
	stopped := !p.preview.Active() || p.preview.Time() >= p.preview.Duration()
	if p.do("clip", preview.ClipName(model, index)); stopped {
		p.do("play")
	}
}

func (p *Panel) chooseSource() {
	doc, dir := p.doc, p.doc.Root()
	if doc.Model() != "" {
		dir = filepath.Dir(doc.Model())
	}
	p.host.ChooseFile(kit.FileRequest{
		Title: "Play Clips From", Dir: dir, Suffixes: []string{".glb", ".gltf", ".fbx", ".dae"},
		Done: func(file string) {
			relative, err := filepath.Rel(doc.Root(), file)
			switch {
			case doc.Root() != "" && err == nil && filepath.IsLocal(relative):
				file = relative
			case doc.Path() != "":
				// A saved scene reads only its project, so the file is imported first.
				ref, err := doc.UseAsset(file)
				if p.editor.Log.Error(err); err != nil {
					return
				}
				file = ref.Path
			}
			p.do("from", filepath.ToSlash(file))
		},
	})
}

// drawNotes lists what is wrong with the chosen clip.
func (p *Panel) drawNotes() {
	if problem := p.preview.Problem(); problem != nil && p.preview.Clips() != nil {
		kit.Banner(kit.IconError, kit.ColorError, problem.Error())
	}
	clip, _ := p.preview.Clip()
	if clip == nil {
		return
	}
	if n := len(clip.Unmatched); n > 0 {
		kit.Banner(kit.IconWarning, kit.ColorWarning, kit.Count(n, "bone is", "bones are")+" not in this rig: "+strings.Join(clip.Unmatched, ", "))
	}
	warnings := slices.Clone(clip.Warnings)
	for _, repair := range p.preview.Clips().Warnings {
		if strings.HasPrefix(repair, fmt.Sprintf("clip %q", clip.Name)) {
			warnings = append(warnings, repair)
		}
	}
	if len(warnings) > 0 {
		kit.Banner(kit.IconWarning, kit.ColorWarning, strings.Join(warnings, "\n"))
	}
}
