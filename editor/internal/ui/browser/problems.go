package browser

import (
	"path"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/diorama-editor/diorama/editor/internal/assetops"
	"github.com/diorama-editor/diorama/editor/internal/ui/kit"
	"github.com/diorama-editor/diorama/internal/asset/catalog"
)

func (p *Panel) drawProblems() {
	defer kit.EndList()
	if !kit.BeginList("problems", kit.V(0, 0)) {
		return
	}
	problems := assetops.Problems(p.doc)
	if len(problems) == 0 {
		kit.Placeholder(kit.IconCheck, "Every asset of the scene loads without a problem.")
	}
	kit.Rows(len(problems), imgui.FrameHeightWithSpacing(), func(row int) {
		imgui.PushIDInt(int32(row))
		p.drawProblem(problems[row])
		imgui.PopID()
	})
}

func (p *Panel) drawProblem(problem assetops.Problem) {
	size := kit.V(kit.Px(76), 0)
	switch {
	case problem.Missing && imgui.ButtonV("Relink…", size):
		p.host.ChooseFile(kit.FileRequest{
			Title: "Relink " + path.Base(problem.Path), Button: "Relink", Dir: p.doc.Root(), Suffixes: catalog.TypeOf(problem.Path).Extensions(),
			Done: func(file string) { p.editor.Do("relink", problem.Path, file) },
		})
	case !problem.Missing && imgui.ButtonV("Show", size):
		p.Reveal(problem.Path)
	}
	imgui.SameLine()
	if kit.IconButton(kit.IconSelect, "Select the entities that use it") {
		p.selectUses(problem.Path)
	}
	imgui.SameLine()
	if problem.Failed && !problem.Missing {
		if kit.IconButton(kit.IconReset, "Try again") {
			p.editor.Do("reimport", problem.Path)
		}
		imgui.SameLine()
	}
	if problem.Failed {
		kit.Colored(kit.ColorError, kit.IconError.String())
	} else {
		kit.Colored(kit.ColorWarning, kit.IconWarning.String())
	}
	imgui.SameLine()
	kit.Text(kit.Fit(problem.Text, imgui.ContentRegionAvail().X))
	kit.Tooltip(problem.Text)
}
