package playui

import (
	"errors"
	"strconv"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/diorama-editor/diorama/editor/internal/core"
	"github.com/diorama-editor/diorama/editor/internal/play"
	"github.com/diorama-editor/diorama/editor/internal/ui/kit"
)

// keepDialog lets the user choose which edits from play go into the scene.
type keepDialog struct {
	doc     *core.Document // nil while it is closed
	dropped map[int]bool
}

func (u *ui) keepAction() core.Action {
	return core.Action{
		Name: "keep-changes-dialog", Title: "Keep Changes…", Menu: "Play", Keys: []string{"Shift+F8"},
		Help:    "Lists the edits made in play, to choose those that the scene gets.",
		Enabled: func(d *core.Document) bool { return len(d.PlayChanges()) > 0 },
		Run: func(d *core.Document, _ core.Args) (any, error) {
			if len(d.PlayChanges()) == 0 {
				return nil, errors.New("no edit from play is left to keep")
			}
			if r := play.Of(d); r != nil {
				r.Paused = true
			}
			u.keep = keepDialog{doc: d, dropped: map[int]bool{}}
			return nil, nil
		},
	}
}

// drawKeep offers the edits from play in the status bar, until the scene is edited again.
func (u *ui) drawKeep() {
	d := u.editor.Active()
	if d.PlayIsLatest() && len(d.PlayChanges()) > 0 {
		kit.Colored(kit.ColorWarning, kit.IconEdit.Label("Keep "+kit.Count(len(d.PlayChanges()), "change", "changes")+" from play…"))
		kit.Tooltip("Click to bring edits made in play into the scene (Shift+F8)")
		if imgui.IsItemClicked() {
			u.editor.Do("keep-changes-dialog")
		}
	}
	if u.keep.doc != nil && kit.BeginModal("keep", "Keep Changes", kit.V(kit.Px(620), 0)) {
		closing := u.keep.doc != d || u.drawKeepList(d.PlayChanges())
		if kit.EndModal(closing); closing {
			u.keep = keepDialog{}
			u.host.Redraw()
		}
	}
}

func (u *ui) drawKeepList(changes []core.PlayChange) (closing bool) {
	kit.Wrapped(kit.ColorDim, "These edits were made in play. The ticked ones become one step of the scene, which you can undo.")
	dropped, rowHeight := u.keep.dropped, imgui.FrameHeightWithSpacing()
	if kit.BeginList("changes", kit.V(0, rowHeight*(float32(min(len(changes), 12))+0.5))) {
		width := imgui.ContentRegionAvail().X
		kit.Rows(len(changes), rowHeight, func(row int) {
			c, kept := changes[row], !dropped[row]
			if imgui.Checkbox("##"+strconv.Itoa(row), &kept) {
				dropped[row] = !kept
			}
			for i, text := range []string{c.Entity, c.Change, c.Value} {
				imgui.SameLineV(width*(0.06+0.3*float32(i)), 0)
				kit.Text(kit.Fit(kit.OneLine(text), width*0.29))
			}
		})
	}
	kit.EndList()
	var chosen []string
	for row := range changes {
		if !dropped[row] {
			chosen = append(chosen, strconv.Itoa(row+1))
		}
	}
	imgui.BeginDisabledV(len(chosen) == 0)
	accepted := kit.FilledButton("Keep "+kit.Thousands(len(chosen)), kit.ColorPrimary, kit.Px(110))
	imgui.EndDisabled()
	if accepted || len(chosen) > 0 && !imgui.IsWindowAppearing() && imgui.IsKeyPressedBoolV(imgui.KeyEnter, false) {
		return u.editor.Do("keep-changes", chosen...)
	}
	if imgui.SameLine(); imgui.Button("All") {
		clear(dropped)
	}
	if imgui.SameLine(); imgui.Button("None") {
		for row := range changes {
			dropped[row] = true
		}
	}
	imgui.SameLine()
	return imgui.Button("Cancel") || kit.Dismissed()
}
