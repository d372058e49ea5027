package ui

import (
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/diorama-editor/diorama/editor/internal/ui/filedialog"
	"github.com/diorama-editor/diorama/editor/internal/ui/kit"
)

// dialogs shows file dialogs and questions, one at a time. Those that are
// done are deleted, not sliced off, since their callbacks hold documents.
type dialogs struct {
	files     []kit.FileRequest
	questions []kit.Question
	picker    *filedialog.Dialog
	asking    bool
}

func (d *dialogs) add(requests kit.Requests) {
	d.files, d.questions = append(d.files, requests.Files...), append(d.questions, requests.Questions...)
}

func (d *dialogs) busy() bool { return d.picker != nil || len(d.files)+len(d.questions) > 0 }

func (d *dialogs) draw(places func() []filedialog.Place) {
	// Opening a dialog would close one that a panel has open.
	free := imgui.InternalTopMostPopupModal().CData == nil
	switch {
	case d.picker != nil:
		if !d.picker.Draw() {
			d.picker = nil
		}
	case d.asking || free && len(d.questions) > 0:
		answer, answered := drawQuestion(d.questions[0])
		if d.asking = !answered; answered {
			if d.questions = slices.Delete(d.questions, 0, 1); answer.Do != nil {
				answer.Do()
			}
		}
	case free && len(d.files) > 0:
		request, starts := d.files[0], places()
		if request.Dir == "" && len(starts) > 0 {
			request.Dir = starts[0].Path
		}
		d.picker, d.files = filedialog.New(request, starts), slices.Delete(d.files, 0, 1)
		d.picker.Draw()
	}
}

func drawQuestion(q kit.Question) (chosen kit.Answer, answered bool) {
	if len(q.Answers) == 0 {
		q.Answers = []kit.Answer{{Label: "OK"}}
	}
	if !kit.BeginModal("question", q.Title, kit.V(kit.Px(520), 0)) {
		return chosen, false
	}
	kit.Wrapped(kit.ColorDim, q.Text)
	if len(q.Details) > 0 {
		imgui.Spacing()
		if kit.BeginList("details", kit.V(0, float32(min(len(q.Details), 8))*kit.RowHeight()+kit.Px(8))) {
			kit.Rows(len(q.Details), kit.RowHeight(), func(row int) {
				imgui.PushIDInt(int32(row))
				kit.ListRow(0, 0, q.Details[row], "", false)
				imgui.PopID()
			})
		}
		kit.EndList()
	}
	imgui.Dummy(kit.V(0, kit.Px(10)))
	pick := drawAnswers(q.Answers)
	enter := imgui.IsKeyPressedBoolV(imgui.KeyEnter, false) || imgui.IsKeyPressedBoolV(imgui.KeyKeypadEnter, false)
	switch {
	case kit.Dismissed():
		pick = len(q.Answers) - 1
	case enter && !imgui.IsWindowAppearing() && !q.Answers[0].Danger:
		pick = 0
	}
	kit.EndModal(pick >= 0)
	if pick < 0 {
		return chosen, false
	}
	return q.Answers[pick], true
}

// drawAnswers lays the buttons out from the right, the first answer rightmost, and returns the one pressed or -1.
func drawAnswers(answers []kit.Answer) (pick int) {
	pick = -1
	imgui.PushStyleVarY(imgui.StyleVarFramePadding, kit.Px(6))
	defer imgui.PopStyleVar()
	at := imgui.CursorPos().Add(kit.V(imgui.ContentRegionAvail().X, 0))
	for i, answer := range answers {
		width := max(kit.TextWidth(answer.Label)+kit.Px(28), kit.Px(96))
		at.X -= width
		imgui.SetCursorPos(at)
		at.X -= kit.Px(8)
		fill := kit.ColorHover
		if answer.Danger {
			fill = kit.ColorDanger
		} else if i == 0 {
			fill = kit.ColorPrimary
		}
		if kit.FilledButton(kit.Label(answer.Label), fill, width) {
			pick = i
		}
	}
	return pick
}
