package core

import (
	"fmt"
	"slices"

	"github.com/diorama-editor/diorama/undo"
)

// pushStep records a finished edit: in the journal first, so that no edit is
// acknowledged that a crash could lose.
func (d *Document) pushStep(tx *Tx) error {
	step := undo.Step{Name: tx.name, Change: tx.back, Before: tx.selected, After: tx.stage.selection.snapshot()}
	if cap(step.Change) > 2*len(step.Change) {
		step.Change = slices.Clone(step.Change)
	}
	if tx.stage == d.authored {
		if err := d.journal.recordStep(d, step, tx.forward); err != nil {
			return err
		}
	}
	tx.stage.history.Push(step)
	return nil
}

// Undo takes back the last step and restores the selection that it began with.
func (d *Document) Undo() error {
	d.finishOpenEdit()
	if d.History().Position() == 0 {
		return undo.ErrNothingToUndo
	}
	if err := d.recordCrossing(recordUndo); err != nil {
		return err
	}
	return d.undo(d.stage())
}

// Redo repeats the last step that was undone.
func (d *Document) Redo() error {
	d.finishOpenEdit()
	if d.History().Position() == d.History().Len() {
		return undo.ErrNothingToRedo
	}
	if err := d.recordCrossing(recordRedo); err != nil {
		return err
	}
	return d.redo(d.stage())
}

// Jump undoes or redoes until that many steps are done.
func (d *Document) Jump(position int) (err error) {
	d.finishOpenEdit()
	history := d.History()
	if position < 0 || position > history.Len() {
		return fmt.Errorf("there is no step %d; the history has %d", position, history.Len())
	}
	for err == nil && history.Position() > position {
		err = d.Undo()
	}
	for err == nil && history.Position() < position {
		err = d.Redo()
	}
	return err
}

func (d *Document) recordCrossing(kind byte) error {
	if d.Playing() {
		return nil
	}
	return d.journal.record(d, kind)
}

func (d *Document) undo(s *stage) error {
	step, err := s.history.Undo(d.swapper(s))
	if err == nil {
		s.selection.restore(step.Before)
	}
	return err
}

func (d *Document) redo(s *stage) error {
	step, err := s.history.Redo(d.swapper(s))
	if err == nil {
		s.selection.restore(step.After)
	}
	return err
}

func (d *Document) swapper(s *stage) undo.Swap {
	return func(change []byte) ([]byte, error) {
		a := applier{doc: d, stage: s, back: make([]byte, 0, len(change))}
		err := a.reverse(change)
		s.refresh()
		return a.back, err
	}
}

func historyActions() []Action {
	return []Action{{
		Name: "undo", Title: "Undo", Menu: "Edit", Keys: []string{"Ctrl+Z"},
		Help:    "Takes back the last step and restores the selection that it began with.",
		Enabled: func(d *Document) bool { return d.History().Position() > 0 || d.Editing() },
		Run:     func(d *Document, _ Args) (any, error) { return nil, d.Undo() },
	}, {
		Name: "redo", Title: "Redo", Menu: "Edit", Keys: []string{"Ctrl+Y", "Ctrl+Shift+Z"},
		Help:    "Repeats the last step that was undone.",
		Enabled: func(d *Document) bool { return d.History().Position() < d.History().Len() },
		Run:     func(d *Document, _ Args) (any, error) { return nil, d.Redo() },
	}, {
		Name: "history", Usage: "[POSITION]",
		Help: "Lists the steps, or undoes or redoes until POSITION of them are done.",
		Run:  runHistory,
	}}
}

func runHistory(d *Document, args Args) (any, error) {
	if len(args.Words) > 0 {
		position, err := args.Float(0)
		if err != nil || len(args.Words) > 1 || position != float64(int(position)) {
			return nil, args.Usage()
		}
		return nil, d.Jump(int(position))
	}
	result := struct {
		Steps    []string `json:"steps"`
		Position int      `json:"position"`
	}{make([]string, d.History().Len()), d.History().Position()}
	for i := range result.Steps {
		result.Steps[i] = d.History().Name(i)
	}
	return result, nil
}
