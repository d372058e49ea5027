package undo

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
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

func replayAll(t *testing.T, path string) (*Journal, []string) {
	t.Helper()
	j, err := OpenJournal(path)
	if err != nil {
		t.Fatal(err)
	}
	var records []string
	if err := j.Replay(func(_ byte, payload []byte) error {
		records = append(records, string(payload))
		return nil
	}); err != nil {
		t.Fatal(err)
	}
	return j, records
}

func TestADamagedTailIsDropped(t *testing.T) {
	j, err := CreateJournal(t.TempDir(), "scene")
	if err != nil {
		t.Fatal(err)
	}
	large := strings.Repeat("x", 2*smallRecord)
	j.AppendInBackground(1, []byte(large))
	if err := errors.Join(j.Append(2, []byte("a"), []byte("b")), j.Append(2, []byte("torn")), j.Close()); err != nil {
		t.Fatal(err)
	}
	data, _ := os.ReadFile(j.Path())
	data[len(data)-1] ^= 1
	if err := os.WriteFile(j.Path(), data, 0o600); err != nil {
		t.Fatal(err)
	}
	j, _ = replayAll(t, j.Path())
	if err := errors.Join(j.Append(2, []byte("c")), j.Close()); err != nil {
		t.Fatal(err)
	}
	j, records := replayAll(t, j.Path())
	if !slices.Equal(records, []string{large, "ab", "c"}) {
		t.Errorf("%d records came back", len(records))
	}
	if err := j.Discard(); err != nil {
		t.Fatal(err)
	}
}

func TestARunningEditorsJournalCannotBeTaken(t *testing.T) {
	j, err := CreateJournal(t.TempDir(), "scene")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = j.Discard() })
	if _, err := OpenJournal(j.Path()); !errors.Is(err, ErrInUse) {
		t.Errorf("error is %v", err)
	}
	if inUse, err := Skim(j.Path(), nil, nil); !inUse || err != nil {
		t.Errorf("in use: %v, %v", inUse, err)
	}
}

func TestANewerJournalIsRefused(t *testing.T) {
	path := filepath.Join(t.TempDir(), "a.journal")
	if err := os.WriteFile(path, []byte(magicPrefix+"2\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	if _, err := Skim(path, nil, nil); err == nil || !strings.Contains(err.Error(), "newer") {
		t.Errorf("error is %v", err)
	}
}
