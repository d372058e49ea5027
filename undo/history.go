// Package undo is a history of edits for undo and redo, bounded by memory.
//
// A step is data, not a closure, so it can be measured, stored and replayed. The
// package does not look inside one. The program supplies a [Swap], which applies
// a change and returns the change that reverses it; undo and redo are then the
// same operation in opposite directions.
package undo

import "errors"

// Errors for the two ends of a history.
var (
	ErrNothingToUndo = errors.New("nothing to undo")
	ErrNothingToRedo = errors.New("nothing to redo")
)

// Step is one edit.
type Step struct {
	Name string
	// Change takes the document to the other side of the step. Applying it
	// yields the change that leads back, which then replaces it.
	Change []byte
	// Before and After are what to restore on either side of the step without
	// being an edit itself, such as the selection.
	Before, After []byte

	state State
}

// stepOverhead stands for a step's fixed cost, so that tiny steps are bounded too.
const stepOverhead = 128

func (s *Step) size() int {
	return stepOverhead + len(s.Name) + len(s.Change) + len(s.Before) + len(s.After)
}

// State identifies a point in a history. A new step never reuses the state of
// one that it replaced.
type State uint64

// History is a line of steps and a position on it.
type History struct {
	steps    []Step
	position int
	size     int
	limit    int
	oldest   State // before the first step that is still held
	newest   State
}

// NewHistory returns a history that forgets its oldest steps beyond limit
// bytes. The newest step is kept whatever its size.
func NewHistory(limit int) *History { return &History{limit: limit} }

// Len counts the steps, done and undone.
func (h *History) Len() int { return len(h.steps) }

// Position counts the steps that are done.
func (h *History) Position() int { return h.position }

// Name returns the name of step i.
func (h *History) Name(i int) string { return h.steps[i].Name }

// Step returns step i, counted from the oldest. Do not change its bytes.
func (h *History) Step(i int) Step { return h.steps[i] }

// Size is the memory that the steps take, in bytes.
func (h *History) Size() int { return h.size }

// State identifies the present position.
func (h *History) State() State { return h.StateAt(h.position) }

// StateAt identifies the point at which that many steps are done.
func (h *History) StateAt(position int) State {
	if position == 0 {
		return h.oldest
	}
	return h.steps[position-1].state
}

// Push adds a step that was just done, and drops those that were undone. A step
// with no change leaves the state as it is.
func (h *History) Push(step Step) {
	step.state = h.State()
	if len(step.Change) > 0 {
		h.newest++
		step.state = h.newest
	}
	for i := h.position; i < len(h.steps); i++ {
		h.size -= h.steps[i].size()
		h.steps[i] = Step{}
	}
	h.steps = append(h.steps[:h.position], step)
	h.size += step.size()
	for h.size > h.limit && len(h.steps) > 1 {
		h.size -= h.steps[0].size()
		h.oldest = h.steps[0].state
		h.steps[0] = Step{}
		h.steps = h.steps[1:]
	}
	h.position = len(h.steps)
}

// Swap applies a change and returns the change that reverses it. When it
// fails it must leave the document as it was.
type Swap func(change []byte) ([]byte, error)

// Undo reverses the last step that is done, and returns it.
func (h *History) Undo(swap Swap) (Step, error) {
	if h.position == 0 {
		return Step{}, ErrNothingToUndo
	}
	return h.cross(h.position-1, -1, swap)
}

// Redo repeats the first step that is undone, and returns it.
func (h *History) Redo(swap Swap) (Step, error) {
	if h.position == len(h.steps) {
		return Step{}, ErrNothingToRedo
	}
	return h.cross(h.position, 1, swap)
}

func (h *History) cross(index, direction int, swap Swap) (Step, error) {
	step := &h.steps[index]
	back, err := swap(step.Change)
	if err != nil {
		return Step{}, err
	}
	h.size += len(back) - len(step.Change)
	step.Change = back
	h.position += direction
	return *step, nil
}
