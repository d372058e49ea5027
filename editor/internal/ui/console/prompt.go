package console

import (
	"slices"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/diorama-editor/diorama/editor/internal/ui/kit"
)

// prompt is the state of the command line.
type prompt struct {
	input   string
	past    []string
	recall  int // how far back in past the line is from
	focus   bool
	toEnd   bool
	suggest string
}

// Compose shows the console with the start of a command typed.
func (p *Panel) Compose(start string) {
	p.input, p.focus, p.toEnd = start, true, true
	p.host.Show(Title)
}

func (p *Panel) drawPrompt() {
	if p.focus {
		imgui.SetKeyboardFocusHere()
		p.focus = false
	}
	kit.PushFont(kit.Mono)
	defer imgui.PopFont()
	imgui.SetNextItemWidth(-1)
	const flags = imgui.InputTextFlagsEnterReturnsTrue | imgui.InputTextFlagsCallbackHistory |
		imgui.InputTextFlagsCallbackCompletion | imgui.InputTextFlagsCallbackAlways
	if imgui.InputTextWithHint("##command", "Type a script command. Tab completes; help lists them.", &p.input, flags, p.onKey) {
		if command := strings.TrimSpace(p.input); command != "" {
			p.past = append(slices.DeleteFunc(p.past, func(old string) bool { return old == command }), command)
			p.Run(command)
		}
		p.input, p.recall, p.focus, p.suggest = "", 0, true, ""
	}
	hint := p.suggest
	if name, _, _ := strings.Cut(p.input, " "); hint == "" && p.editor.Action(name) != nil {
		hint = name + " " + p.editor.Action(name).Usage
	}
	if room := imgui.ItemRectSize().X - kit.TextWidth(p.input) - kit.Px(48); hint != "" && room > kit.Px(60) {
		hint = kit.Fit(hint, room)
		kit.DrawText(kit.V(imgui.ItemRectMax().X-kit.TextWidth(hint)-kit.Px(8), imgui.ItemRectMin().Y+kit.Px(4)), kit.ColorFaint, hint)
	}
}

func (p *Panel) onKey(data imgui.InputTextCallbackData) int {
	replace := func(text string) {
		data.DeleteChars(0, data.BufTextLen())
		data.InsertChars(0, text)
	}
	switch data.EventFlag() {
	case imgui.InputTextFlagsCallbackHistory:
		if data.EventKey() == imgui.KeyUpArrow {
			p.recall = min(p.recall+1, len(p.past))
		} else {
			p.recall = max(p.recall-1, 0)
		}
		replace(append(slices.Clip(p.past), "")[len(p.past)-p.recall])
	case imgui.InputTextFlagsCallbackCompletion:
		replace(p.complete(data.Buf()))
	case imgui.InputTextFlagsCallbackAlways:
		if p.toEnd {
			data.SetCursorPos(data.BufTextLen())
			data.ClearSelection()
			p.toEnd = false
		}
		if data.Buf() != p.input {
			p.suggest = ""
		}
	}
	return 0
}

// complete extends the last word as far as the commands, or the components and fields, agree.
func (p *Panel) complete(text string) string {
	start := strings.LastIndexByte(text, ' ') + 1
	var words []string
	if start == 0 {
		for _, action := range p.editor.Actions() {
			words = append(words, action.Name)
		}
	} else {
		wantsField := strings.HasPrefix(text, "set ") || strings.HasPrefix(text, "get ")
		for _, s := range p.editor.Active().World().Registry.All() {
			if !wantsField && !s.Hidden && !s.Setting {
				words = append(words, s.Name)
			}
			for _, f := range s.Fields {
				if wantsField && !s.Hidden {
					words = append(words, f.Path())
				}
			}
		}
	}
	words = slices.DeleteFunc(words, func(word string) bool { return !strings.HasPrefix(word, text[start:]) })
	switch slices.Sort(words); len(words) {
	case 0:
		return text
	case 1:
		return text[:start] + words[0] + " "
	}
	shared := words[0]
	for !strings.HasPrefix(words[len(words)-1], shared) {
		shared = shared[:len(shared)-1]
	}
	p.suggest, p.input = strings.Join(words, "  "), text[:start]+shared
	return p.input
}
