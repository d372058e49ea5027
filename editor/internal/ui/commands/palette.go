package commands

import (
	"cmp"
	"slices"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/diorama-editor/diorama/editor/internal/core"
	"github.com/diorama-editor/diorama/editor/internal/ui/kit"
	"github.com/diorama-editor/diorama/internal/base/suggest"
)

const (
	paletteID   = "command palette"
	paletteRows = 13
)

// Palette finds and runs any command by a few letters of its name.
type Palette struct {
	Set *Set
	// Script runs a script line, and Compose starts one for the user to finish.
	Script, Compose func(line string)

	opening bool
	query   string
	found   []choice
	row     int
	used    []string // the latest first
}

type choice struct {
	icon           kit.Icon
	title, group   string
	line           string // the script line that does the same, or its command
	shortcut, help string
	enabled        bool
	run            func()
}

// Open shows the palette on the next frame.
func (p *Palette) Open() { p.opening = true }

func (p *Palette) choices() []choice {
	var choices []choice
	for _, c := range p.Set.all {
		choices = append(choices, choice{iconOf(c), c.Title, strings.ReplaceAll(c.Menu, "/", " › "), c.line, c.Shortcut(),
			c.Action.Help, p.Set.Enabled(c), func() { p.Set.Run(c) }})
	}
	for _, action := range p.Set.editor.Actions() {
		c := choice{kit.IconTerminal, action.Name, "Script", action.Name, "", action.Help, p.Set.editor.Active() != nil, func() { p.Script(action.Name) }}
		if action.Usage != "" {
			c.title, c.run = action.Name+" "+action.Usage, func() { p.Compose(action.Name + " ") }
		}
		if action.Usage != "" || action.Title == "" {
			choices = append(choices, c)
		}
	}
	return choices
}

func (p *Palette) search() {
	p.row, p.found = 0, p.choices()
	query := strings.TrimSpace(p.query)
	if query == "" {
		slices.SortStableFunc(p.found, func(a, b choice) int {
			return cmp.Compare(uint(slices.Index(p.used, a.title)), uint(slices.Index(p.used, b.title))) // -1 sorts last
		})
		return
	}
	p.found = rank(p.found, query)
	// Words after a script command's name are its arguments, unless they spell a command's title.
	name, rest, _ := core.CutWord(query)
	if action := p.Set.editor.Action(name); action != nil && action.Usage != "" && rest != "" {
		typed := choice{kit.IconTerminal, query, "Run as a script line", query, "", action.Help, true, func() { p.Script(query) }}
		// A usage goes first only while its placeholders are being typed, as in "move X Y".
		hasPlaceholder := strings.ToLower(rest) != rest
		place := slices.IndexFunc(p.found, func(c choice) bool {
			if c.icon == kit.IconTerminal {
				return !hasPlaceholder || !strings.HasPrefix(c.title, query)
			}
			return !kit.Matches(c.group+" "+c.title, query)
		})
		if place < 0 {
			place = len(p.found)
		}
		p.found = slices.Insert(p.found, place, typed)
	}
}

// rank keeps the choices that match, the closest first: by title or script line, then with the menu's name too.
func rank(choices []choice, query string) []choice {
	type ranked struct {
		choice
		class int
	}
	var found []ranked
	for _, c := range choices {
		match := suggest.Rate(query, strings.TrimRight(c.title, ".…"))
		class := 2 * int(match)
		if inMenu := suggest.Rate(query, c.group+" "+c.title); inMenu < match {
			match, class = inMenu, 2*int(max(inMenu, suggest.Words))+1
		}
		// A script line counts for less than a title, which is what the list shows.
		if byLine := suggest.Rate(query, c.line); byLine <= suggest.Start && 2*int(byLine)+3 < class {
			match, class = byLine, 2*int(byLine)+3
		}
		if c.icon == kit.IconTerminal || !c.enabled {
			class += 5
		}
		if match != suggest.None {
			found = append(found, ranked{c, class})
		}
	}
	slices.SortStableFunc(found, func(a, b ranked) int { return cmp.Or(a.class-b.class, len(a.title)-len(b.title)) })
	choices = choices[:0]
	for _, r := range found {
		choices = append(choices, r.choice)
	}
	return choices
}

// names lists what a mistyped query may have meant.
func (p *Palette) names() (names []string) {
	for _, c := range p.Set.all {
		names = append(names, strings.TrimRight(c.Title, ".…"))
	}
	for _, action := range p.Set.editor.Actions() {
		names = append(names, action.Name)
	}
	return names
}

// Draw shows the palette while it is open.
func (p *Palette) Draw() {
	if p.opening {
		p.opening, p.query = false, ""
		p.search()
		imgui.OpenPopupStr(paletteID)
	}
	if !imgui.IsPopupOpenStr(paletteID) {
		return
	}
	screen := imgui.CurrentIO().DisplaySize()
	imgui.SetNextWindowPosV(kit.V(screen.X/2, min(kit.Px(84), screen.Y/8)), imgui.CondAlways, kit.V(0.5, 0))
	imgui.SetNextWindowSize(kit.V(min(kit.Px(620), screen.X*0.94), 0))
	if !kit.BeginPopup(paletteID) {
		return
	}
	defer imgui.EndPopup()
	appearing := imgui.IsWindowAppearing()
	if !imgui.IsAnyItemActive() && !imgui.IsAnyMouseDown() {
		imgui.SetKeyboardFocusHere()
	}
	imgui.PushStyleVarVec2(imgui.StyleVarFramePadding, kit.V(kit.Px(10), kit.Px(8)))
	imgui.SetNextItemWidth(-1)
	before := p.query
	entered := imgui.InputTextWithHint("##query", "Type a command", &p.query, imgui.InputTextFlagsEnterReturnsTrue, nil)
	imgui.PopStyleVar()
	changed := p.query != before
	if changed {
		p.search()
	}
	if p.drawChoices(changed || appearing, screen.Y*0.6) || entered {
		p.choose()
	}
	var help string
	if len(p.found) > 0 {
		help = p.found[p.row].help
	} else {
		help = "No command matches" + cmp.Or(suggest.Hint(strings.TrimSpace(p.query), p.names()), ".")
	}
	kit.PushFont(kit.Small)
	kit.Colored(kit.ColorFaint, kit.FitSentence(help, imgui.ContentRegionAvail().X))
	imgui.PopFont()
}

func (p *Palette) drawChoices(reveal bool, maxHeight float32) (clicked bool) {
	defer imgui.EndChild()
	height := min(float32(min(max(len(p.found), 1), paletteRows))*kit.RowHeight(), maxHeight)
	if !imgui.BeginChildStrV("choices", kit.V(0, height), 0, 0) {
		return false
	}
	row, moved := kit.ArrowKeys(p.row, len(p.found))
	if p.row = row; moved || reveal {
		kit.RevealRow(p.row)
	}
	kit.Rows(len(p.found), kit.RowHeight(), func(row int) {
		c := p.found[row]
		ink := kit.ColorText
		if !c.enabled {
			ink = kit.ColorFaint
		}
		imgui.PushIDInt(int32(row))
		if kit.ListRowIn(ink, cmp.Or(c.icon, kit.IconBlank), kit.ColorDim, c.title, c.shortcut, row == p.row) {
			p.row, clicked = row, true
		}
		imgui.PopID()
		at := imgui.ItemRectMin().Add(kit.V(kit.Px(44)+kit.TextWidth(c.title), (kit.RowHeight()-imgui.FontSize())/2))
		if at.X+kit.TextWidth(c.group+c.shortcut)+kit.Px(24) < imgui.ItemRectMax().X {
			kit.DrawText(at, kit.ColorFaint, c.group)
		}
	})
	return clicked
}

// choose also runs a command that is greyed out, since its failure gives the reason.
func (p *Palette) choose() {
	if len(p.found) == 0 {
		return
	}
	c := p.found[p.row]
	p.used = append([]string{c.title}, slices.DeleteFunc(p.used, func(title string) bool { return title == c.title })...)
	imgui.CloseCurrentPopup()
	c.run()
}
