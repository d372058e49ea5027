package core

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/diorama-editor/diorama/internal/base/suggest"
)

// Scope is where an action's keys work.
type Scope uint8

// The scopes.
const (
	Anywhere  Scope = iota
	OverScene       // over the viewport or the hierarchy, and not while typing
)

// Action is one thing that the user can do. Scripts reach it by Name; menus,
// keys and the palette reach it through its Title and Presets.
type Action struct {
	Name  string // the script command
	Usage string // its arguments, such as "X Y Z"
	Help  string // one sentence

	// Title offers the action, with no arguments, in the palette.
	Title string
	// Menu also puts it in a menu, such as "Edit" or "Create/Primitive".
	Menu string
	// Keys are its default shortcuts, such as "Ctrl+Shift+Z".
	Keys  []string
	Scope Scope
	// Presets offer it with fixed arguments.
	Presets []Preset

	// Raw leaves Args.Words empty, for an action that takes the line as typed.
	Raw bool
	// Enabled greys the action out. Run must still give the reason itself.
	Enabled func(*Document) bool
	// Checked makes it a switch in menus.
	Checked func(*Document) bool
	// Run returns a result that encodes as JSON, or nil.
	Run func(*Document, Args) (any, error)
}

// Preset is an action with fixed arguments. An empty Menu is the action's.
type Preset struct {
	Title, Menu string
	Args        []string
	Keys        []string
	Checked     func(*Document) bool
}

// Command is one entry of a menu or the palette.
type Command struct {
	Preset
	Action *Action
}

// Line is the script line that does the same, which also identifies the command.
func (c Command) Line() string { return JoinWords(append([]string{c.Action.Name}, c.Args...)) }

// Enabled reports whether the command can run on d now.
func (c Command) Enabled(d *Document) bool {
	return d != nil && (c.Action.Enabled == nil || c.Action.Enabled(d))
}

// Register adds actions. A name that is taken is a programming error.
func (ed *Editor) Register(actions ...Action) {
	for _, action := range actions {
		if ed.byName[action.Name] != nil {
			panic("editor: two actions are named " + action.Name)
		}
		ed.actions = append(ed.actions, &action)
		ed.byName[action.Name] = &action
	}
}

// Actions returns every action in the order of registration.
func (ed *Editor) Actions() []*Action { return ed.actions }

// Action returns the action with that name, or nil.
func (ed *Editor) Action(name string) *Action { return ed.byName[name] }

// Commands lists what menus, keys and the palette offer.
func (ed *Editor) Commands() []Command {
	var commands []Command
	for _, action := range ed.actions {
		if action.Title != "" {
			own := Preset{Title: action.Title, Menu: action.Menu, Keys: action.Keys, Checked: action.Checked}
			commands = append(commands, Command{own, action})
		}
		for _, preset := range action.Presets {
			if preset.Menu == "" {
				preset.Menu = action.Menu
			}
			commands = append(commands, Command{preset, action})
		}
	}
	return commands
}

// IsBlank reports whether a script line is empty or a comment.
func IsBlank(line string) bool {
	line = strings.TrimSpace(line)
	return line == "" || line[0] == '#'
}

// Exec runs one script line on the active document.
func (ed *Editor) Exec(line string) (any, error) {
	if IsBlank(line) {
		return nil, nil
	}
	name, rest, err := CutWord(line)
	if err != nil {
		return nil, err
	}
	action, err := ed.lookup(name)
	if err != nil {
		return nil, err
	}
	args := Args{Rest: rest, action: action}
	if !action.Raw {
		if args.Words, err = SplitWords(rest); err != nil {
			return nil, err
		}
	}
	defer func(was bool) { ed.scripted = was }(ed.scripted)
	ed.scripted = true
	return ed.run(action, args)
}

// Call runs an action on the active document as a menu does.
func (ed *Editor) Call(name string, words ...string) (any, error) {
	action, err := ed.lookup(name)
	if err != nil {
		return nil, err
	}
	args := Args{Rest: JoinWords(words), action: action}
	if !action.Raw {
		args.Words = words
	}
	return ed.run(action, args)
}

// Do is Call for a button: a failure becomes a notice. It reports success.
func (ed *Editor) Do(name string, words ...string) bool {
	_, err := ed.Call(name, words...)
	ed.Log.Error(err)
	return err == nil
}

func (ed *Editor) lookup(name string) (*Action, error) {
	if action := ed.byName[name]; action != nil {
		return action, nil
	}
	var names []string
	for _, action := range ed.actions {
		names = append(names, action.Name)
	}
	return nil, fmt.Errorf("unknown command %q%s", name, cmp.Or(suggest.Hint(name, names), "; help lists them"))
}

func (ed *Editor) run(action *Action, args Args) (any, error) {
	switch {
	case ed.active == nil:
		return nil, errors.New("no scene is open")
	case ed.scripted && action.Usage == "" && args.Rest != "":
		return nil, args.Usage()
	}
	ed.active.Refresh()
	return action.Run(ed.active, args)
}
