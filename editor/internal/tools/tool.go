package tools

import (
	"slices"
	"strings"

	"github.com/diorama-editor/diorama/editor/internal/core"
)

// Tool is one thing that the pointer can do in a viewport. Tools stand in a
// chain, and each is asked in turn until one begins a drag.
//
// One value serves every document and view, so a tool keeps what belongs to a
// document in [core.StateOf].
type Tool interface {
	// Pick runs on each frame without a drag. It shows what the pointer could
	// take hold of, and returns the drag that this frame's press begins, or nil.
	// [Viewport.Claim] keeps the pointer from the tools that follow.
	Pick(v *Viewport) Drag
	// Draw runs on every frame, with or without a drag.
	Draw(v *Viewport)
	// Cancel answers Escape, and reports whether there was anything to give up.
	Cancel(v *Viewport) bool
}

// Drag is something that the pointer does over several frames. It has the
// viewport's input to itself, and may go on after the button is released.
type Drag interface {
	// Update follows one frame's input, and reports whether the drag goes on.
	Update() bool
	// Finish ends it early and keeps what it has done.
	Finish()
	// Cancel ends it and takes back what it has done.
	Cancel()
}

// Base is a tool that does nothing, to embed in one that needs only some methods.
type Base struct{}

// Pick implements Tool.
func (Base) Pick(*Viewport) Drag { return nil }

// Draw implements Tool.
func (Base) Draw(*Viewport) {}

// Cancel implements Tool.
func (Base) Cancel(*Viewport) bool { return false }

// noEdit is embedded in a drag that has nothing to keep or to take back.
type noEdit struct{}

func (noEdit) Finish() {}
func (noEdit) Cancel() {}

// Mode is a tool that the user chooses, with its button, key and options.
type Mode struct {
	Name  string // for the tool command
	Title string
	Key   string
	Icon  string // the name of one of the editor's icons
	Tool  Tool
	// Handles keeps the selected entity's handles on while this mode is.
	Handles bool
	// Options show in a strip over the viewport, and the option command sets them.
	Options []Option
	// Radius names the option that sizes its brush, if it has one.
	Radius string
	// Buttons are the script lines of commands that the strip offers after the options.
	Buttons []string
}

// Add offers a mode in the tool bar, the Tools menu and the tool command.
func (t *Tools) Add(m Mode) {
	t.modes = append(t.modes, &m)
	t.addOptions(m.Options)
	action := t.editor.Action("tool")
	action.Presets = append(action.Presets, core.Preset{
		Title: m.Title, Args: []string{m.Name}, Keys: strings.Fields(m.Key),
		Checked: func(*core.Document) bool { return t.mode == &m },
	})
	var names []string
	for _, m := range t.modes {
		names = append(names, m.Name)
	}
	action.Usage = "[" + strings.Join(names, "|") + "]"
}

// AddToAllModes puts a tool in the chain before whichever mode is on.
func (t *Tools) AddToAllModes(tool Tool) { t.inAllModes = append(t.inAllModes, tool) }

// Modes lists the modes in the order of their buttons.
func (t *Tools) Modes() []*Mode { return t.modes }

// Mode returns the mode that is on.
func (t *Tools) Mode() *Mode { return t.mode }

// Use turns a mode on, and reports whether there is one of that name. The last
// mode's tool gives up whatever it had begun.
func (t *Tools) Use(name string) bool {
	i := slices.IndexFunc(t.modes, func(m *Mode) bool { return m.Name == name })
	if i < 0 {
		return false
	}
	if last := t.mode; last != t.modes[i] {
		t.mode = t.modes[i]
		for _, d := range t.editor.Documents() {
			if s := core.StateOf[Scene](d); s.Doc != nil && last != nil {
				last.Tool.Cancel(s.current)
			}
		}
	}
	return true
}

func (t *Tools) runTool(d *core.Document, args core.Args) (any, error) {
	if err := args.Count(0, 1); err != nil {
		return nil, err
	}
	if len(args.Words) == 1 {
		if t.View(d).finishDrag(); !t.Use(args.Words[0]) {
			return nil, args.Usage()
		}
	}
	return t.mode.Name, nil
}

// leaveMode is the link of the chain at which Escape goes back to the gizmo.
type leaveMode struct{ Base }

func (leaveMode) Cancel(v *Viewport) bool {
	_, isGizmo := v.tools.mode.Tool.(gizmoTool)
	return !isGizmo && v.tools.Use("move")
}

// chain lists a viewport's tools, from the one that has first claim on the pointer.
func (v *Viewport) chain() []Tool {
	t := v.tools
	chain := append([]Tool{&v.dropping, cubeTool{}}, t.inAllModes...)
	if chain = append(chain, t.mode.Tool); t.mode.Handles {
		chain = append(chain, handleTool{})
	}
	return append(chain, leaveMode{}, navigationTool{}, &v.selecting)
}
