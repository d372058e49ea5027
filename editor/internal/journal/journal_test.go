package journal

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func replayAll(t *testing.T, path string) (*Journal, []string) {
	t.Helper()
	j, err := Open(path)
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
	j, err := Create(t.TempDir(), "scene")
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
	j, err := Create(t.TempDir(), "scene")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = j.Discard() })
	if _, err := Open(j.Path()); !errors.Is(err, ErrInUse) {
		t.Errorf("error is %v", err)
	}
	if inUse, err := Skim(j.Path(), nil, nil); !inUse || err != nil {
		t.Errorf("in use: %v, %v", inUse, err)
	}
}

func TestANewerJournalIsRefused(t *testing.T) {
	path := filepath.Join(t.TempDir(), "a.journal")
	if err := os.WriteFile(path, []byte(magicPrefix+"3\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	if _, err := Skim(path, nil, nil); err == nil || !strings.Contains(err.Error(), "newer") {
		t.Errorf("error is %v", err)
	}
}
