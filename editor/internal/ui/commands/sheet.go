package commands

import (
	"cmp"
	"slices"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/diorama-editor/diorama/editor/internal/core"
	"github.com/diorama-editor/diorama/editor/internal/ui/keys"
	"github.com/diorama-editor/diorama/editor/internal/ui/kit"
)

// Gesture is a fixed control of the mouse or keyboard.
type Gesture struct{ Does, How string }

// Sheet lists every shortcut and lets the user change them.
type Sheet struct {
	Set      *Set
	Gestures []Gesture

	open      bool
	query     string
	capturing *Command
}

// Open shows the sheet.
func (s *Sheet) Open() { s.open, s.query, s.capturing = true, "", nil }

// Draw shows the sheet while it is open.
func (s *Sheet) Draw() {
	if !s.open || !kit.BeginModal("key sheet", "Keyboard Shortcuts", kit.V(kit.Px(720), kit.Px(680))) {
		return
	}
	if s.capturing != nil {
		s.capture()
	} else if kit.Dismissed() {
		s.open = false
	}
	if imgui.IsWindowAppearing() {
		imgui.SetKeyboardFocusHere()
	}
	kit.SearchBox("Search commands and keys", &s.query, 0)
	if kit.BeginList("commands", kit.V(0, -imgui.FrameHeightWithSpacing()-kit.Px(6))) {
		s.drawCommands()
		s.drawGestures()
	}
	kit.EndList()
	imgui.Spacing()
	if imgui.Button("Reset All") {
		s.Set.resetAll()
	}
	imgui.SameLine()
	hint := "Click a command to change its shortcut."
	if s.capturing != nil {
		hint = "Backspace removes the shortcut. Escape keeps it."
	}
	kit.Colored(kit.ColorFaint, hint)
	imgui.SameLineV(imgui.WindowWidth()-kit.Px(114), 0)
	if kit.FilledButton("Close", kit.ColorPrimary, kit.Px(96)) {
		s.open = false
	}
	kit.EndModal(!s.open)
}

func (s *Sheet) capture() {
	switch chord, _ := keys.Pressed(); chord {
	case 0:
		return
	case keys.Chord(imgui.KeyEscape):
	case keys.Chord(imgui.KeyBackspace):
		s.Set.Bind(s.capturing)
	default:
		s.Set.Bind(s.capturing, chord)
	}
	s.capturing = nil
}

func (s *Sheet) drawCommands() {
	commands := slices.Clone(s.Set.all)
	// Commands that have a shortcut by default come first, so that the top of the sheet is the help.
	group := func(c *Command) string {
		top, _, _ := strings.Cut(c.Menu, "/")
		if len(c.defaults) == 0 {
			return "More commands"
		}
		return cmp.Or(top, "Other")
	}
	place := func(c *Command) int { return menuRank(group(c)) + 100*(1-min(len(c.defaults), 1)) }
	slices.SortStableFunc(commands, func(a, b *Command) int { return cmp.Or(place(a)-place(b), cmp.Compare(group(a), group(b))) })
	heading := ""
	for _, c := range commands {
		var chords []string
		for _, chord := range c.Chords {
			chords = append(chords, keys.Labelled(chord.String()))
		}
		if !kit.Matches(c.Menu+" "+c.Title+" "+strings.Join(chords, " "), s.query) {
			continue
		}
		if group(c) != heading {
			heading = group(c)
			drawHeading(heading)
		}
		imgui.PushIDStr(c.line)
		s.drawCommand(c, chords)
		imgui.PopID()
	}
}

func drawHeading(text string) {
	imgui.Dummy(kit.V(0, kit.Px(4)))
	imgui.SetCursorPosX(kit.Px(12))
	kit.Styled(kit.Bold, kit.ColorAccent, text)
}

func (s *Sheet) drawCommand(c *Command, chords []string) {
	title := c.Title
	if len(c.defaults) == 0 && c.Menu != "" {
		title = strings.ReplaceAll(c.Menu, "/", " › ") + " › " + title
	}
	if kit.ListRow(cmp.Or(iconOf(c), kit.IconBlank), kit.ColorDim, title, "", c == s.capturing) {
		s.capturing = c
	}
	if !imgui.IsItemVisible() {
		return
	}
	right := kit.V(imgui.ItemRectMax().X-kit.Px(6), imgui.ItemRectMin().Y)
	if c.Action.Scope == core.OverScene {
		kit.Tooltip(c.Action.Help + "\nIts keys work over the viewport and the hierarchy.")
	} else {
		kit.Tooltip(c.Action.Help)
	}
	if kit.BeginContextMenu("binding") {
		if kit.MenuItem(kit.IconReset, "Reset to Default", !slices.Equal(c.Chords, c.defaults)) {
			s.Set.Bind(c, c.defaults...)
		}
		if kit.MenuItem(kit.IconTrash, "Remove Shortcut", len(c.Chords) > 0) {
			s.Set.Bind(c)
		}
		imgui.EndPopup()
	}
	ink := kit.ColorText
	if !slices.Equal(c.Chords, c.defaults) {
		ink = kit.ColorWarning
	}
	if c == s.capturing {
		chords, ink = []string{"Press the new keys"}, kit.ColorWarning
	}
	kit.PushFont(kit.Small)
	for _, chord := range slices.Backward(chords) {
		width := kit.TextWidth(chord) + kit.Px(14)
		kit.Fill(right.Add(kit.V(-width, kit.Px(2))), right.Add(kit.V(0, kit.RowHeight())), kit.ColorControl)
		kit.DrawText(right.Add(kit.V(kit.Px(7)-width, kit.Px(5))), ink, chord)
		right.X -= width + kit.Px(6)
	}
	imgui.PopFont()
}

func (s *Sheet) drawGestures() {
	first := true
	for i, g := range s.Gestures {
		if !kit.Matches("mouse "+g.Does+" "+g.How, s.query) {
			continue
		}
		if first {
			drawHeading("Mouse and fixed keys")
		}
		first = false
		imgui.PushIDInt(int32(i))
		kit.ListRow(kit.IconBlank, kit.ColorDim, g.Does, keys.Labelled(g.How), false)
		imgui.PopID()
	}
}
