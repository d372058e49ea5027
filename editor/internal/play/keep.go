package play

import (
	"errors"
	"fmt"
	"strconv"

	"github.com/diorama-editor/diorama/editor/internal/core"
)

func keepActions() []core.Action {
	return []core.Action{{
		Name: "play-changes",
		Help: "Lists the edits of the present or the last time in play that the scene does not have.",
		Run: func(d *core.Document, _ core.Args) (any, error) {
			return append([]core.PlayChange{}, d.PlayChanges()...), nil
		},
	}, {
		Name: "keep-changes", Usage: "[NUMBER | ENTITY | FIELD]...",
		Help: "Stops play and makes its edits in the scene, as one undo step: all of them, or those of play-changes with these numbers from 1, entities or fields. Result: how many.",
		Run:  runKeep,
	}}
}

func runKeep(d *core.Document, args core.Args) (any, error) {
	all := d.PlayChanges()
	if len(all) == 0 {
		return nil, errors.New("no edit from play is left to keep")
	}
	chosen := make([]bool, len(all))
	for _, word := range args.Words {
		number, err := strconv.Atoi(word)
		found := err == nil && number >= 1 && number <= len(all)
		if found {
			chosen[number-1] = true
			continue
		}
		for i, c := range all {
			if word == c.Entity || word == c.Change || word == c.ID.String() {
				chosen[i], found = true, true
			}
		}
		if !found {
			return nil, fmt.Errorf("%q is none of the %d edits from play; play-changes lists them", word, len(all))
		}
	}
	var kept []core.PlayChange
	for i, c := range all {
		if chosen[i] || len(args.Words) == 0 {
			kept = append(kept, c)
		}
	}
	Of(d).stop()
	return len(kept), d.KeepPlayChanges(kept)
}
