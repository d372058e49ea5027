package core

import (
	"errors"
	"fmt"
	"slices"

	"github.com/diorama-editor/diorama/undo"
)

// pushStep records a finished edit: in the journal first, so that no edit is
// acknowledged that a crash could lose.
func (d *Document) pushStep(tx *Tx) error {
	forward, back := tx.forward, tx.back
	tx.changedWorld = len(forward) > 0
	// Files come first, since the members that the other operations name may come from them.
	if fileForward, fileBack := tx.files.operations(); len(fileForward) > 0 {
		forward, back = append(fileForward, forward...), append(fileBack, back...)
	}
	if len(forward) == 0 && !tx.options.scripted {
		return nil
	}
	if cap(back) > 2*len(back) {
		back = slices.Clone(back)
	}
	step := undo.Step{Name: tx.name, Change: back, Before: tx.selected, After: tx.scene.selection.snapshot()}
	if tx.scene != d.authored {
		tx.scene.history.Push(step)
		d.played.steps[tx.scene.history.State()] = forward
		return nil
	}
	if err := d.journal.recordStep(step, forward, tx.options); err != nil {
		return err
	}
	before := d.authored.history.State()
	d.authored.history.Push(step)
	tx.files.commit(d)
	d.noteStep(before, &tx.applier, forward, false)
	return nil
}

// noteStep follows a step, an undo or a redo that began at that point in history and performed change.
func (d *Document) noteStep(before undo.State, a *applier, change []byte, backwards bool) {
	file := &d.file
	if !a.changedWorld {
		// The other files know for themselves whether they are saved.
		if file.saved == before {
			file.saved = d.authored.history.State()
		}
		return
	}
	file.revision++
	if file.edits.add(change, backwards); file.edits.size > maxLogSize {
		file.cancelReload()
		file.edits = editLog{}
	}
}

// Undo takes back the last step and restores the selection that it began with.
func (d *Document) Undo() error { return d.undoOrRedo(recordUndo, recordRedo) }

// Redo repeats the last step that was undone.
func (d *Document) Redo() error { return d.undoOrRedo(recordRedo, recordUndo) }

func (d *Document) undoOrRedo(direction, opposite byte) error {
	d.prepareToEdit()
	if err := d.cross(d.scene(), direction); err != nil || d.Playing() {
		return err
	}
	defer d.workspace.settle()
	// The record follows those of the files that the step turned out to touch.
	err := d.journal.recordEdit(direction, false)
	if err != nil {
		err = errors.Join(err, d.cross(d.authored, opposite))
	}
	return err
}

// cross undoes or redoes one step, by the kind of record that stands for that.
func (d *Document) cross(s *scene, direction byte) error {
	move, before := s.history.Redo, s.history.State()
	if direction == recordUndo {
		move = s.history.Undo
	}
	a := applier{doc: d, scene: s}
	var performed []byte
	step, err := move(func(change []byte) ([]byte, error) {
		performed, a.back = change, make([]byte, 0, len(change))
		err := a.reverse(change)
		s.refresh()
		return a.back, err
	})
	if err != nil {
		return err
	}
	if s == d.authored {
		d.noteStep(before, &a, performed, true)
	}
	if direction == recordUndo {
		step.After = step.Before
	}
	s.selection.restore(step.After)
	a.logWarnings()
	return nil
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
