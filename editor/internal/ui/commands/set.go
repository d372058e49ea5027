// Package commands offers the editor's actions to a person: as shortcuts, menus,
// the command palette and the sheet on which shortcuts are changed.
package commands

import (
	"errors"
	"fmt"
	"slices"

	"github.com/diorama-editor/diorama/editor/internal/core"
	"github.com/diorama-editor/diorama/editor/internal/ui/keys"
	"github.com/diorama-editor/diorama/editor/internal/ui/kit"
	"github.com/diorama-editor/diorama/editor/internal/ui/prefs"
)

// Command is an editor command with its present shortcuts.
type Command struct {
	core.Command
	Chords []keys.Chord
	// Icon replaces the one that the command has by its name.
	Icon kit.Icon

	line     string
	defaults []keys.Chord
}

// Shortcut is the first of the command's chords as text, or "".
func (c *Command) Shortcut() string {
	if len(c.Chords) == 0 {
		return ""
	}
	return keys.Labelled(c.Chords[0].String())
}

// Set is all of an editor's commands. A chosen command runs at the end of the frame,
// when no panel is in the middle of the scene.
type Set struct {
	// Handlers run in place of the actions with these names, and need no open document.
	Handlers map[string]func(args []string)

	editor *core.Editor
	store  prefs.Store
	all    []*Command
	byLine map[string]*Command
	menus  []*menu
	// redirected holds, until the keys are next handled, what some shortcuts do instead.
	redirected map[string]func()
	// ready runs at the end of this frame and waiting at the end of the next.
	ready, waiting []func()
}

// NewSet returns a set without commands; call Load when all actions are registered.
func NewSet(ed *core.Editor, store prefs.Store) *Set {
	return &Set{editor: ed, store: store, Handlers: map[string]func([]string){}, redirected: map[string]func(){}}
}

// Load collects the commands and gives them the user's shortcuts. It reports those that it cannot read.
func (s *Set) Load(custom map[string][]string) error {
	var problems error
	parse := func(line string, texts []string) (chords []keys.Chord) {
		for _, text := range texts {
			if chord, err := keys.Parse(text); err != nil {
				problems = errors.Join(problems, fmt.Errorf("the shortcut of %s: %w", line, err))
			} else {
				chords = append(chords, chord)
			}
		}
		return chords
	}
	s.all, s.byLine = nil, map[string]*Command{}
	for _, command := range s.editor.Commands() {
		c := &Command{Command: command, line: command.Line()}
		c.defaults = parse(c.line, c.Keys)
		c.Chords = c.defaults
		s.all, s.byLine[c.line] = append(s.all, c), c
	}
	for _, c := range s.all {
		if texts, ok := custom[c.line]; ok {
			s.assign(c, parse(c.line, texts))
		}
	}
	s.menus = buildMenus(s.all)
	return problems
}

// Find returns the command with that script line, or nil.
func (s *Set) Find(line string) *Command { return s.byLine[line] }

// Enabled reports whether the command can run now.
func (s *Set) Enabled(c *Command) bool {
	if d := s.editor.Active(); d != nil {
		return c.Enabled(d)
	}
	return s.Handlers[c.Action.Name] != nil && c.Action.Enabled == nil
}

func (s *Set) checked(c *Command) bool {
	return c.Checked != nil && s.editor.Active() != nil && c.Checked(s.editor.Active())
}

// Run runs a command at the end of the frame.
func (s *Set) Run(c *Command) {
	s.Later(func() {
		if handler := s.Handlers[c.Action.Name]; handler != nil {
			handler(c.Args)
		} else {
			s.editor.Do(c.Action.Name, c.Args...)
		}
	})
}

// RunLine runs the command with that script line, if there is one.
func (s *Set) RunLine(line string) {
	if c := s.Find(line); c != nil {
		s.Run(c)
	}
}

// Later runs do at the end of the frame, or of the next when a field is being typed, which is committed first.
func (s *Set) Later(do func()) {
	if leaveTextField() {
		s.waiting = append(s.waiting, do)
	} else {
		s.ready = append(s.ready, do)
	}
}

// Flush runs what is due, and reports whether another frame should follow.
func (s *Set) Flush() bool {
	due := s.ready
	s.ready, s.waiting = s.waiting, nil
	for _, do := range due {
		do()
	}
	return len(due)+len(s.ready)+len(s.waiting) > 0
}

// assign gives c the chords, and returns the commands that lost one of them.
func (s *Set) assign(c *Command, chords []keys.Chord) (losers []*Command) {
	for _, other := range s.all {
		kept := slices.DeleteFunc(slices.Clone(other.Chords), func(chord keys.Chord) bool { return slices.Contains(chords, chord) })
		if other != c && len(kept) < len(other.Chords) {
			other.Chords, losers = kept, append(losers, other)
		}
	}
	c.Chords = chords
	return losers
}

// Bind changes a command's shortcuts for good, taking them from any command that had them.
func (s *Set) Bind(c *Command, chords ...keys.Chord) {
	losers := s.assign(c, chords)
	for _, loser := range losers {
		s.editor.Log.Warn("%s now runs %s, and no longer %s", c.Shortcut(), c.Title, loser.Title)
	}
	s.editor.Log.Error(s.store.ChangePreferences(func(p *prefs.Preferences) {
		if p.Keys == nil {
			p.Keys = map[string][]string{}
		}
		for _, changed := range append(losers, c) {
			p.Keys[changed.line] = []string{}
			for _, chord := range changed.Chords {
				p.Keys[changed.line] = append(p.Keys[changed.line], chord.String())
			}
			if slices.Equal(changed.Chords, changed.defaults) {
				delete(p.Keys, changed.line)
			}
		}
	}))
}

func (s *Set) resetAll() {
	for _, c := range s.all {
		c.Chords = c.defaults
	}
	s.editor.Log.Error(s.store.ChangePreferences(func(p *prefs.Preferences) { p.Keys = nil }))
}
