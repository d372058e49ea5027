package animation

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/diorama-editor/diorama/editor/internal/preview"
	"github.com/diorama-editor/diorama/editor/internal/ui/kit"
	"github.com/diorama-editor/diorama/engine/anim"
	"github.com/diorama-editor/diorama/internal/asset/catalog"
)

// drawClip is the Clip tab: what is wrong with the chosen clip, and how an animator is to play it.
func (p *Panel) drawClip() {
	v := p.preview
	p.drawNotes()
	clip, index := v.Clip()
	if v.ShowsAnimator() {
		p.drawAnimator()
		return
	}
	if clip == nil {
		kit.Wrapped(kit.ColorFaint, "Choose a clip to play it on "+p.doc.World().Name(v.Subject())+".")
		return
	}
	set := v.Clips()
	kit.Styled(kit.Bold, kit.ColorText, kit.Fit(clipTitle(set.Clips[index]), imgui.ContentRegionAvail().X-kit.Px(12)))
	kit.Dim(fmt.Sprintf("%.3f s, %.0f frames, %s", clip.Duration, v.Duration()*v.FrameRate(), kit.Count(len(clip.Tracks), "track", "tracks")))

	kit.Property("Blend", "A second clip, played in step with this one.")
	options, chosen := []string{"None"}, 0
	for _, c := range set.Clips {
		options = append(options, clipTitle(c))
	}
	other, otherIndex := v.Other()
	if other != nil {
		chosen = otherIndex + 1
	}
	if kit.Combo("blend", &chosen, options) {
		if chosen == 0 {
			p.do("blend")
		} else {
			p.do("blend", set.Clips[chosen-1].Name, "0.5")
		}
	}
	if other != nil {
		kit.Property("Share", "0 is only this clip, and 1 only the second.")
		slider("share", &v.Mix, 0, 1)
	}
	if imgui.ButtonV("Use in Animator", kit.V(-1, 0)) {
		p.editor.Do("use-clip")
	}
	kit.Tooltip("Saves the clip, speed, mode, range and blend in the entity's animator, for play mode and games.")
	if file := set.Clips[index].Model; file.Whole() != v.Rig().Model.Whole() {
		if imgui.ButtonV(kit.IconBone.Label("Bone Map"), kit.V(-1, 0)) {
			p.host.Show(BoneMapTitle)
		}
		kit.Tooltip("Shows which bone of " + path.Base(file.Name) + " moves which of this model.")
	}
}

// drawAnimator steers the preview of the animator's own blend.
func (p *Panel) drawAnimator() {
	v := p.preview
	a, _ := v.Animator()
	kit.Styled(kit.Bold, kit.ColorText, "Animator")
	if a.Blend.IsZero() || a.Clip != "" {
		kit.Wrapped(kit.ColorFaint, "Its layers play over its clip. Change them in the inspector.")
		return
	}
	var (
		names     []string
		low, high float64
	)
	for member := range a.Blend.All() {
		at := member.At
		if a.BySpeed && at == 0 {
			at = v.GroundSpeed(member.Clip)
		}
		names, low, high = append(names, fmt.Sprintf("%s at %.3g", member.Clip, at)), min(low, at), max(high, at)
	}
	if a.BySpeed {
		high *= 1.25
		kit.Property("Speed", "The parameter, in m/s. A character sets it to its own speed.")
	} else {
		kit.Property("Parameter", "The place in the blend.")
	}
	slider("parameter", &v.Parameter, float32(low), float32(high))
	kit.Wrapped(kit.ColorDim, strings.Join(names, ", "))
	if imgui.ButtonV("Use in Animator", kit.V(-1, 0)) {
		p.editor.Do("use-clip")
	}
	kit.Tooltip("Saves the parameter, speed and mode in the entity's animator.")
}

// drawNotes lists what is wrong with the chosen clip.
func (p *Panel) drawNotes() {
	if problem := p.preview.Problem(); problem != nil && len(p.preview.Clips().Clips) > 0 {
		kit.Banner(kit.IconError, kit.ColorError, problem.Error())
	}
	clip, index := p.preview.Clip()
	if clip == nil {
		return
	}
	warnings := slices.Clone(clip.Warnings)
	for _, repair := range p.preview.Clips().Clips[index].Model.Warnings {
		if strings.HasPrefix(repair, fmt.Sprintf("clip %q", clip.Name)) && !strings.Contains(strings.Join(warnings, "\n"), repair) {
			warnings = append(warnings, repair)
		}
	}
	if len(warnings) > 0 {
		kit.Banner(kit.IconWarning, kit.ColorWarning, strings.Join(warnings, "\n"))
	}
	const mostNamed = 8
	if n := len(clip.Unmatched); n > 0 && len(clip.Tracks) > 0 {
		names := strings.Join(clip.Unmatched[:min(n, mostNamed)], ", ")
		if n > mostNamed {
			names += ", …"
		}
		kit.Banner(kit.IconWarning, kit.ColorWarning, kit.Count(n, "bone is", "bones are")+" not in this rig: "+names)
	}
}

func (p *Panel) editClip(words ...string) {
	p.editor.Do("clip", words...)
	p.host.Redraw()
}

// drawImport is the Import tab: the chosen clip's settings, which are kept beside its file.
func (p *Panel) drawImport() {
	v := p.preview
	clip, index := v.Clip()
	if clip == nil || v.ShowsAnimator() {
		kit.Wrapped(kit.ColorFaint, "Choose a clip to rename it, cut it, or set how it loops and travels.")
		return
	}
	s, named := v.Settings(), v.Clips().Clips[index]
	imgui.PushIDStr(s.Name)
	defer imgui.PopID()
	kit.Property("Name", "These settings are kept beside "+path.Base(s.File)+", for every scene that uses it.")
	if name, changed := kit.TextField("name", "", clipTitle(named)); changed {
		p.editClip("rename", name)
	}
	cut := s.From != 0 || s.To != 0
	if cut {
		kit.Property("Seconds", "The part of "+s.Take+" that it is cut from.")
		p.drawCutRange(s)
	}
	kit.Property("Loop", "A seamless loop makes the last pose meet the first.")
	if loop := slices.Index(preview.LoopNames, s.Loop); kit.Combo("loop", &loop, []string{"As the animator says", "Seamless", "Once"}) {
		p.editClip("loop", preview.LoopNames[loop])
	}
	kit.Property("Travel", "What the root's travel over the ground moves.")
	if motion := slices.Index(catalog.RootMotions(), s.RootMotion); kit.Combo("travel", &motion, []string{"Moves the mesh", "In place", "Moves the entity"}) {
		p.editClip("root-motion", catalog.RootMotions()[motion])
	}
	from, to := v.Range()
	width := (imgui.ContentRegionAvail().X - kit.Px(4)) / 2
	imgui.BeginDisabledV(from == 0 && to == v.Duration())
	if imgui.ButtonV(kit.IconCut.Label("Cut Range"), kit.V(width, 0)) {
		p.editClip("cut", freeName(v.Clips(), clipTitle(named)))
	}
	imgui.EndDisabled()
	kit.Tooltip("Makes a new clip of the part between the green handles on the ruler.")
	imgui.SameLineV(0, kit.Px(4))
	label, tooltip := kit.IconReset.Label("Reset"), "Forgets these settings and the events."
	if cut {
		label, tooltip = kit.IconTrash.Label("Delete"), "Deletes this cut. Its take stays."
	}
	imgui.BeginDisabledV(named.Clip().Setting == "")
	if imgui.ButtonV(label, kit.V(width, 0)) {
		p.editClip("reset")
	}
	imgui.EndDisabled()
	kit.Tooltip(tooltip)
}

// drawCutRange takes typed times, since each change reads the file again.
func (p *Panel) drawCutRange(s preview.ClipStatus) {
	width, ends := (imgui.ContentRegionAvail().X-kit.Px(4))/2, [2]string{number(s.From), number(s.From + s.Duration)}
	if s.To != 0 {
		ends[1] = number(s.To)
	}
	for i, id := range []string{"from", "to"} {
		if i > 0 {
			imgui.SameLineV(0, kit.Px(4))
		}
		imgui.SetNextItemWidth(width)
		if typed, changed := kit.TextField(id, "", ends[i]); changed {
			ends[i] = typed
			p.editClip("range", ends[0], ends[1])
		}
	}
}

func freeName(set *anim.ClipSet, stem string) string {
	for n := 2; ; n++ {
		if name := fmt.Sprint(stem, " ", n); !slices.ContainsFunc(set.Clips, func(c anim.NamedClip) bool { return c.Name == name }) {
			return name
		}
	}
}
