// Package merges holds the actions that list and decide the conflicts that a merge left in a
// scene, or in the prefabs, materials and settings of its project.
package merges

import (
	"errors"
	"fmt"
	"slices"
	"strconv"

	"github.com/google/uuid"

	"github.com/diorama-editor/diorama/editor/internal/core"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/internal/scene/scenefile"
)

// ResolveAction is the name of the action that decides conflicts.
const ResolveAction = "resolve"

var sides = []scenefile.Side{scenefile.Ours, scenefile.Theirs, scenefile.Base, scenefile.Current}

// Actions returns the actions to register.
func Actions() []core.Action {
	return []core.Action{
		{
			Name: "conflicts", Run: list,
			Help: "Lists the merge conflicts, each with its number, entity or file, field and the three values as YAML.",
		},
		{
			Name: ResolveAction, Usage: "ours|theirs|base|current [NUMBER...]", Run: resolve,
			Help:    "Puts one side of the numbered merge conflicts, or of all, in place. With current, the scene keeps what it has now.",
			Enabled: func(d *core.Document) bool { return len(d.AllConflicts()) > 0 && !d.Playing() },
			Presets: []core.Preset{
				{Title: "Keep Ours in All Conflicts", Args: []string{string(scenefile.Ours)}},
				{Title: "Take Theirs in All Conflicts", Args: []string{string(scenefile.Theirs)}},
			},
		},
	}
}

type listed struct {
	Number int        `json:"number"`
	Entity *uuid.UUID `json:"entity"` // null for the scene itself
	Field  string     `json:"field"`
	Base   string     `json:"base"`
	Ours   string     `json:"ours"`
	Theirs string     `json:"theirs"`
	File   string     `json:"file,omitempty"` // where that is not the scene's
}

func list(d *core.Document, _ core.Args) (any, error) {
	all := []listed{}
	for i, c := range d.AllConflicts() {
		entry := listed{i + 1, &c.Entity, c.Field, string(c.Base), string(c.Ours), string(c.Theirs), ""}
		if other, inFile := d.FileConflictOf(c); inFile {
			entry.Entity, entry.Field, entry.File = nil, other.Field, other.File.Path
		} else if c.Entity == uuid.Nil {
			entry.Entity = nil
		}
		all = append(all, entry)
	}
	return all, nil
}

func resolve(d *core.Document, args core.Args) (any, error) {
	defer d.AsAuthored()()
	if len(args.Words) == 0 || !slices.Contains(sides, scenefile.Side(args.Words[0])) {
		return nil, args.Usage()
	}
	all := d.AllConflicts()
	switch {
	case d.Playing():
		return nil, errors.New("conflicts cannot be decided in play; stop first")
	case len(all) == 0:
		return nil, errors.New("the scene has no conflicts")
	}
	var chosen []engine.Conflict
	for _, word := range args.Words[1:] {
		number, err := strconv.Atoi(word)
		if err != nil || number < 1 || number > len(all) {
			return nil, fmt.Errorf("%q is not a conflict's number, which is from 1 to %d", word, len(all))
		}
		chosen = append(chosen, all[number-1])
	}
	if chosen == nil {
		chosen = all
	}
	side := scenefile.Side(args.Words[0])
	return nil, d.Edit("Resolve with "+string(side), func(tx *core.Tx) error {
		return tx.Resolve(chosen, side)
	})
}
