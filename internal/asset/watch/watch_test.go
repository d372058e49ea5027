package watch

import (
	"fmt"
	"os"
	"slices"
	"testing"
	"time"

	"github.com/fsnotify/fsnotify"

	"github.com/diorama-editor/diorama/internal/test/assettest"
)

const patience = 60 * time.Second

type fixture struct {
	*Watcher
	*assettest.Dir
	t       testing.TB
	reports chan []string
}

func newFixture(t testing.TB) *fixture {
	f := &fixture{Dir: assettest.NewDir(t), t: t, reports: make(chan []string, 10000)}
	f.Watcher = New(f.Root, func(paths []string) {
		if paths == nil {
			f.Add(f.Root) // as a rescan does
		}
		f.reports <- paths
	})
	t.Cleanup(f.Close)
	return f
}

// expect waits for a report of a path or one that asks for a rescan, which is all that "" takes.
func (f *fixture) expect(name string) {
	f.t.Helper()
	for deadline := time.After(patience); ; {
		select {
		case got := <-f.reports:
			if got == nil || name != "" && slices.Contains(got, f.Path(name)) {
				return
			}
		case <-deadline:
			f.t.Fatalf("%q was not reported", name)
		}
	}
}

func (f *fixture) link(target, name string) {
	if err := os.Symlink(target, f.Path(name)); err != nil {
		f.t.Fatal(err)
	}
}

func TestLostEventsAndPollingAskForARescan(t *testing.T) {
	f := newFixture(t)
	f.system.Errors <- fsnotify.ErrEventOverflow
	f.expect("")
	f.polling.Store(true)
	f.expect("")
}

func TestAFolderWithTooManyFilesToHoldOpenIsPolled(t *testing.T) {
	f := newFixture(t)
	f.held, f.heldInAll = map[string]int{}, maxHeldEntries-3
	for _, name := range []string{"few/a", "many/a", "many/b"} {
		f.WriteText(name, "x")
	}
	if f.Add(f.Path("few")); f.polling.Load() {
		t.Fatal("a folder that fits is polled")
	}
	if f.Add(f.Path("many")); !f.polling.Load() {
		t.Fatal("a folder that does not fit is not polled")
	}
}

func TestErrorsAreTakenWhileAWatchIsBeingChanged(t *testing.T) {
	f := newFixture(t)
	f.mu.Lock()
	defer f.mu.Unlock()
	for range 3 {
		select {
		case f.system.Errors <- fsnotify.ErrEventOverflow:
			time.Sleep(2 * quiet) // long enough for a batch to fall due
		case <-time.After(patience):
			t.Fatal("the watcher stopped listening")
		}
	}
}

func TestFoldersThatAreReplacedOverAndOverAreStillWatched(t *testing.T) {
	f := newFixture(t)
	f.Add(f.Root)
	for round := range 30 {
		for i := range 5 {
			folder := fmt.Sprint("models", i)
			if round > 0 {
				f.Move(folder, "aside")
				f.Remove("aside")
			}
			f.WriteText(folder+"/a.png", "")
			f.Add(f.Path(folder))
		}
	}
	f.WriteText("last.png", "")
	f.expect("last.png")
	f.WriteText("new/a.png", "")
	f.Add(f.Path("new"))
	f.WriteText("new/b.png", "")
	f.expect("new/b.png")
}

func TestAChangeIsReportedUnderEveryNameThatLeadsToIt(t *testing.T) {
	f := newFixture(t)
	f.WriteText("store/a.glb", "1")
	f.WriteText("project/keep", "")
	f.link("../store/a.glb", "project/hero.glb")
	f.link("../store", "project/kit")
	f.Add(f.Path("project"))
	f.Add(f.Path("project/kit"))
	f.AddLink(f.Path("project/hero.glb"))
	f.WriteText("store/a.glb", "2")
	f.expect("project/hero.glb")
	f.WriteText("store/b.glb", "2")
	f.expect("project/kit/b.glb")
	f.Move("store/b.glb", "store/a.glb")
	f.expect("project/hero.glb")
}
