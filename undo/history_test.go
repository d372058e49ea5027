package undo

import (
	"errors"
	"testing"
)

func TestHistoryIsBoundedByBytes(t *testing.T) {
	h := NewHistory(10 * (stepOverhead + 100))
	start := h.State()
	for range 25 {
		h.Push(Step{Change: make([]byte, 100)})
	}
	if h.Len() != 10 {
		t.Fatalf("%d steps are held", h.Len())
	}
	if h.StateAt(0) == start {
		t.Error("the oldest state left is taken for the first")
	}
	if h.Push(Step{Change: make([]byte, 1<<20)}); h.Len() != 1 {
		t.Errorf("%d steps are held beside one over the limit", h.Len())
	}
}

func TestAReplacedStepHasANewState(t *testing.T) {
	h := NewHistory(1 << 20)
	h.Push(Step{Change: []byte("saved")})
	saved := h.State()
	if _, err := h.Undo(func(change []byte) ([]byte, error) { return change, nil }); err != nil {
		t.Fatal(err)
	}
	if h.Push(Step{Change: []byte("other")}); h.State() == saved {
		t.Error("the state was reused")
	}
	if _, err := h.Redo(nil); !errors.Is(err, ErrNothingToRedo) {
		t.Errorf("redo gives %v", err)
	}
}
