package animation

import (
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strconv"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/diorama-editor/diorama/editor/internal/core"
	"github.com/diorama-editor/diorama/editor/internal/preview"
	"github.com/diorama-editor/diorama/editor/internal/ui/kit"
	"github.com/diorama-editor/diorama/engine/anim"
	"github.com/diorama-editor/diorama/internal/asset/catalog"
)

func clipTitle(c anim.NamedClip) string {
	if _, err := strconv.Atoi(c.Name); err == nil && c.Clip().Name == "" {
		return "Clip " + c.Name
	}
	return c.Name
}

func (p *Panel) drawClips() {
	v, set := p.preview, p.preview.Clips()
	kit.SearchBox("Search "+kit.Count(len(set.Clips), "clip", "clips"), &p.clipQuery, -imgui.FrameHeight()-kit.Px(2))
	imgui.SameLineV(0, kit.Px(2))
	if source := v.Source(); !source.IsZero() {
		if kit.IconToggle(kit.IconLink, "The clips are from "+path.Base(source.String())+". Click for the model's own.", true) {
			p.do("from")
			return
		}
	} else if kit.IconButton(kit.IconPlus, "Add clips from other files. You can also drop a file or a folder on the list.") {
		imgui.OpenPopupStr("sources")
	}
	kit.Menu("sources", p.drawSourcesMenu)
	if kit.BeginList("clips", kit.V(0, 0)) {
		switch {
		case len(set.Clips) > 0:
			p.drawClipRows(set)
		case set.Loading:
			kit.Dim("Loading…")
		case set.Err != nil:
			kit.Wrapped(kit.ColorError, set.Err.Error())
		default:
			kit.Wrapped(kit.ColorFaint, path.Base(v.Rig().Model.Name)+" has no clips. Drop an animation file or a folder of them here.")
		}
	}
	kit.EndList()
	if dragged, ok := kit.DraggedAsset(); ok && (core.IsModel(dragged) || catalog.TypeOf(dragged) == catalog.Unknown) {
		if _, dropped := kit.DropTarget(true); dropped {
			p.addClips(dragged)
		}
	}
}

func (p *Panel) drawSourcesMenu() {
	doc, dir := p.doc, p.doc.Root()
	if doc.Model() != "" {
		dir = filepath.Dir(doc.Model())
	}
	// inProject spells a path as the project does, when it is inside it.
	inProject := func(file string) string {
		if relative, err := filepath.Rel(doc.Root(), file); doc.Root() != "" && err == nil && filepath.IsLocal(relative) {
			return filepath.ToSlash(relative)
		}
		return file
	}
	add := func(files ...string) {
		for i := range files {
			files[i] = inProject(files[i])
		}
		p.addClips(files...)
	}
	if kit.MenuItem(kit.IconFile, "Add Files of Clips…", true) {
		p.host.ChooseFile(kit.FileRequest{Title: "Add Clips", Button: "Add", Dir: dir, Suffixes: catalog.Model.Extensions(), DoneMany: add})
	}
	if kit.MenuItem(kit.IconFolder, "Add a Folder of Clips…", true) {
		p.host.ChooseFile(kit.FileRequest{Title: "Add Clips", Button: "Add", Mode: kit.ChooseFolder, Dir: dir, Done: func(folder string) { add(folder) }})
	}
	if kit.MenuItem(kit.IconLink, "Only Preview Another File…", true) {
		p.host.ChooseFile(kit.FileRequest{Title: "Play Clips From", Dir: dir, Suffixes: catalog.Model.Extensions(), Done: func(file string) {
			if file = inProject(file); filepath.IsAbs(file) && doc.Path() != "" {
				// A saved scene reads only its project, so the file is imported first.
				ref, err := doc.UseAsset(file)
				if p.editor.Log.Error(err); err != nil {
					return
				}
				file = ref.Path
			}
			p.do("from", filepath.ToSlash(file))
		}})
	}
	imgui.Separator()
	if kit.MenuItem(kit.IconPerson, "Blend Idle, Walk and Run by Speed", true) {
		p.editor.Do("blend-gaits")
	}
}

func (p *Panel) addClips(paths ...string) {
	subject := p.preview.Subject()
	p.editor.Log.Error(p.doc.Edit("Add Clips", func(tx *core.Tx) error { return preview.AddClips(tx, subject, paths...) }))
}

// animatorRow stands for the animator's blend and layers among the places of the clips.
const animatorRow = -1

func (p *Panel) drawClipRows(set *anim.ClipSet) {
	var listed []int
	if _, composed := p.preview.Animator(); composed && p.clipQuery == "" {
		listed = append(listed, animatorRow)
	}
	for i, c := range set.Clips {
		if kit.Matches(clipTitle(c), p.clipQuery) {
			listed = append(listed, i)
		}
	}
	if len(listed) == 0 {
		kit.Wrapped(kit.ColorFaint, "No clip matches.")
		return
	}
	clip, chosen := p.preview.Clip()
	if p.preview.ShowsAnimator() {
		chosen = animatorRow
	} else if clip == nil {
		chosen = len(set.Clips)
	}
	row := slices.Index(listed, chosen)
	if row >= 0 && p.shownClip != chosen+2 && !imgui.IsWindowAppearing() {
		p.shownClip = chosen + 2
		kit.RevealRow(row)
	}
	if imgui.IsWindowFocused() {
		if to, moved := kit.ArrowKeys(row, len(listed)); moved {
			p.play(set, listed[to])
		}
	}
	kit.Rows(len(listed), kit.RowHeight(), func(row int) {
		imgui.PushIDInt(int32(listed[row]))
		defer imgui.PopID()
		if listed[row] != animatorRow {
			p.drawClipRow(set, listed[row], listed[row] == chosen)
			return
		}
		if kit.ListRow(kit.IconMerge, kit.ColorAccent, "Animator", "", chosen == animatorRow) {
			p.play(set, animatorRow)
		}
		kit.Tooltip("The entity's blend and layers, as they play in a game")
	})
}

func (p *Panel) drawClipRow(set *anim.ClipSet, i int, selected bool) {
	c := set.Clips[i]
	title, length := clipTitle(c), fmt.Sprintf("%.2f s", c.Clip().Duration)
	icon, color, details := kit.Icon(0), kit.ColorDim, length
	switch {
	case c.Clip().Problem != "":
		icon, color = kit.IconWarning, kit.ColorWarning
	case c.Clip().Setting != "" && c.Clip().Take != c.Index:
		icon = kit.IconCut
	case p.preview.IsSource(c.Model):
		icon = kit.IconLink
	}
	if kit.TextWidth(icon.Label(title+length))+kit.Px(32) > imgui.ContentRegionAvail().X {
		details = ""
	}
	if kit.ListRow(icon, color, title, details, selected) {
		p.play(set, i)
	}
	kit.Tooltip(fmt.Sprintf("%s\n%s, %s, in %s", title, length, kit.Count(len(c.Clip().Tracks), "track", "tracks"), c.Model.Name))
	if !kit.BeginContextMenu("clip") {
		return
	}
	defer imgui.EndPopup()
	for _, item := range []struct {
		icon         kit.Icon
		text, action string
	}{{kit.IconCheck, "Use in Animator", "use-clip"}, {kit.IconList, "Use as Layer", "use-layer"}} {
		if kit.MenuItem(item.icon, item.text, true) {
			if !selected {
				p.play(set, i)
			}
			p.editor.Do(item.action)
		}
	}
	if current, _ := p.preview.Clip(); kit.MenuItem(kit.IconMerge, "Blend In", current != nil) {
		p.do("blend", c.Name, "0.5")
	}
	if p.preview.IsSource(c.Model) && kit.MenuItem(kit.IconTrash, "Remove "+kit.Label(path.Base(c.Model.Name)), true) {
		p.editor.Log.Error(p.preview.RemoveSource(c.Model))
	}
}

// play shows a clip. One that was paused to be looked at leaves the next paused too.
func (p *Panel) play(set *anim.ClipSet, index int) {
	stopped := !p.preview.Active() || p.preview.Time() >= p.preview.Duration()
	if index == animatorRow {
		p.do("animator")
	} else {
		p.do("clip", set.Clips[index].Name)
	}
	if stopped {
		p.do("play")
	}
}
