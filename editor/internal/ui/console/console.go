// Package console is the panel that shows the log and takes script commands.
package console

import (
	"encoding/json"
	"slices"
	"strings"
	"time"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/diorama-editor/diorama/editor/internal/core"
	"github.com/diorama-editor/diorama/editor/internal/ui/kit"
)

// Title names the panel.
const Title = "Console"

const (
	maxLines = 5000
	maxRows  = 12 // for one line; the last is shortened to fit
	minWidth = 16
)

type line struct {
	time  time.Time
	level core.Level
	text  string
	// typed marks the echo of a command, and continued a message's lines after the first.
	typed, continued bool
}

// Panel is the console.
type Panel struct {
	editor *core.Editor
	host   *kit.Host

	serial uint64
	lines  []line
	counts [core.LevelError + 1]int
	hidden [core.LevelError + 1]bool
	query  string
	shown  []int  // into lines; nil when out of date
	rows   []line // those lines, wrapped; nil when out of date
	width  int    // of a row, in characters
	follow bool

	prompt
}

// New returns the panel.
func New(ed *core.Editor, host *kit.Host) *Panel { return &Panel{editor: ed, host: host} }

// Title implements kit.Panel.
func (p *Panel) Title() string { return Title }

// Place implements kit.Panel.
func (p *Panel) Place() kit.Place { return kit.Bottom }

// Options implements kit.Optioned.
func (p *Panel) Options() kit.PanelOptions { return kit.PanelOptions{Icon: kit.IconTerminal} }

// Problems counts the warnings and errors since the console was last cleared.
func (p *Panel) Problems() (warnings, errors int) {
	return p.counts[core.LevelWarning], p.counts[core.LevelError]
}

// Tick takes in the log's new entries.
func (p *Panel) Tick() {
	for _, entry := range p.editor.Log.Since(p.serial) {
		p.serial = entry.Serial
		p.counts[entry.Level]++
		p.add(line{time: entry.Time, level: entry.Level, text: entry.Text})
	}
}

func (p *Panel) add(message line) {
	for text := range strings.Lines(message.text) {
		message.text = strings.TrimRight(text, "\r\n")
		p.lines = append(p.lines, message)
		message.continued = true
	}
	if extra := len(p.lines) - maxLines; extra > 0 {
		p.lines = slices.Delete(p.lines, 0, extra+maxLines/4)
	}
	p.shown = nil
}

// Run runs a script line and shows its result.
func (p *Panel) Run(command string) {
	p.Tick()
	p.add(line{time: time.Now(), level: core.LevelInfo, text: command, typed: true})
	p.follow = true
	result, err := p.editor.Exec(command)
	p.editor.Log.Error(err)
	p.Tick()
	if err == nil && result != nil {
		p.add(line{time: time.Now(), level: core.LevelInfo, text: describe(result), continued: true})
	}
}

func describe(result any) string {
	switch result := result.(type) {
	case string:
		return result
	case []string:
		return strings.Join(result, "\n")
	}
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(result); err != nil {
		return err.Error()
	}
	const fitsOnALine = 140
	if text.Len() > fitsOnALine {
		text.Reset()
		encoder.SetIndent("", "  ")
		_ = encoder.Encode(result) // it was encoded a moment ago
	}
	return text.String()
}

// LevelStyle is the icon and colour of a level's messages.
func LevelStyle(level core.Level) (kit.Icon, kit.Color) {
	switch level {
	case core.LevelError:
		return kit.IconError, kit.ColorError
	case core.LevelWarning:
		return kit.IconWarning, kit.ColorWarning
	case core.LevelInfo:
		return kit.IconInfo, kit.ColorAccent
	}
	return kit.IconList, kit.ColorFaint
}

// Draw implements kit.Panel.
func (p *Panel) Draw() {
	p.drawFilters()
	if p.shown == nil {
		p.shown, p.rows = []int{}, nil
		for i, l := range p.lines {
			if !p.hidden[l.level] && (p.query == "" || kit.Matches(l.text, p.query)) {
				p.shown = append(p.shown, i)
			}
		}
	}
	if kit.BeginList("lines", kit.V(0, -imgui.FrameHeightWithSpacing())) {
		p.drawLines()
	}
	kit.EndList()
	p.drawPrompt()
}

func (p *Panel) drawFilters() {
	names := [...]string{core.LevelDetail: "details", core.LevelInfo: "messages", core.LevelWarning: "warnings", core.LevelError: "errors"}
	for level := range slices.Backward(names[:]) {
		icon, ink := LevelStyle(core.Level(level))
		fill := kit.ColorControl.Alpha(0.7)
		if p.hidden[level] {
			ink, fill = kit.ColorHover, 0
		}
		imgui.PushStyleColorU32(imgui.ColText, ink.U32())
		imgui.PushStyleColorU32(imgui.ColButton, fill)
		if imgui.Button(icon.Label(kit.Thousands(p.counts[level])) + "###" + names[level]) {
			p.hidden[level], p.shown = !p.hidden[level], nil
		}
		imgui.PopStyleColorV(2)
		kit.Tooltip("Show or hide " + names[level])
		imgui.SameLine()
	}
	if kit.SearchBox("Filter the log", &p.query, -2*(imgui.FrameHeight()+kit.Px(6))) {
		p.shown = nil
	}
	imgui.SameLine()
	if kit.IconButton(kit.IconCopy, "Copy the lines shown") {
		var text strings.Builder
		for _, i := range p.shown {
			text.WriteString(p.lines[i].text + "\n")
		}
		imgui.SetClipboardText(text.String())
	}
	imgui.SameLine()
	if kit.IconButton(kit.IconTrash, "Clear the log") {
		p.lines, p.shown = nil, nil
		clear(p.counts[:])
	}
}

// wrap breaks the shown lines into rows of at most width characters, at spaces where it can.
func (p *Panel) wrap(width int) {
	if p.rows != nil && width == p.width {
		return
	}
	p.rows, p.width = make([]line, 0, len(p.shown)), width
	for _, i := range p.shown {
		l := p.lines[i]
		for range maxRows - 1 {
			row := l
			if row.text, l.text = breakAt(l.text, width); l.text == "" {
				l = row
				break
			}
			p.rows, l.continued = append(p.rows, row), true
		}
		p.rows = append(p.rows, l)
	}
}

func breakAt(text string, width int) (row, rest string) {
	space := 0
	for i, r := range text {
		if r == ' ' {
			space = i
		}
		if width--; width < 0 && space > 0 {
			return text[:space], text[space+1:]
		} else if width < 0 {
			return text[:i], text[i:]
		}
	}
	return text, ""
}

func (p *Panel) drawLines() {
	atEnd := imgui.ScrollY() >= imgui.ScrollMaxY()
	kit.PushFont(kit.Mono)
	imgui.PushStyleVarY(imgui.StyleVarItemSpacing, 0)
	height := imgui.FontSize() + kit.Px(5)
	clock := kit.TextWidth("00:00:00 ")
	indent := clock + kit.Px(22)
	room := imgui.ContentRegionAvail().X - indent - kit.Px(8)
	p.wrap(max(int(room/kit.TextWidth("0")), minWidth))
	kit.Rows(len(p.rows), height, func(row int) {
		l := p.rows[row]
		at, width := imgui.CursorScreenPos().Add(kit.V(kit.Px(4), kit.Px(2))), imgui.ContentRegionAvail().X
		imgui.Dummy(kit.V(width, height))
		icon, ink := LevelStyle(l.level)
		if l.typed {
			icon = kit.IconRight
		}
		if !l.continued {
			kit.DrawText(at, kit.ColorFaint, l.time.Format(time.TimeOnly))
			kit.DrawText(at.Add(kit.V(clock, 0)), ink, icon.String())
		}
		if l.level == core.LevelInfo && !l.typed {
			ink = kit.ColorText
		}
		shown := kit.Fit(l.text, room)
		kit.DrawText(at.Add(kit.V(indent, 0)), ink, shown)
		if shown != l.text {
			kit.Tooltip(l.text[:min(len(l.text), 2000)])
		}
	})
	imgui.PopStyleVar()
	imgui.PopFont()
	if atEnd || p.follow {
		imgui.SetScrollHereYV(1)
		p.follow = false
	}
}
