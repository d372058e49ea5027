package watch

import (
	"testing"

	"github.com/diorama-editor/diorama/internal/test/assettest"
)

func TestOnWindowsOneWatchServesAllFolders(t *testing.T) {
	f := newFixture(assettest.ForWine(t))
	f.WriteText("art/rocks/a.glb", "1")
	for _, folder := range []string{".", "art", "art/rocks"} {
		f.Add(f.Path(folder))
	}
	if held := f.system.WatchList(); len(held) > 0 {
		t.Fatalf("these are held open, and keep their parents from being renamed: %v", held)
	}
	f.WriteText("art/rocks/a.glb", "2")
	f.expect("art/rocks/a.glb")
	f.Move("art", "props")
	f.expect("props")
}
