//go:build unix

package catalog

import (
	"os"
	"syscall"
	"testing"
	"time"

	"github.com/diorama-editor/diorama/internal/asset/vfs"
	"github.com/diorama-editor/diorama/internal/test/assettest"
)

// listening returns a catalog that has been scanned, and a function that waits until it reports a change.
func listening(t *testing.T, dir *assettest.Dir, watch bool) (*Catalog, func()) {
	changed := make(chan struct{}, 1000)
	c := New(vfs.Disk(dir.Root), Options{Watch: watch, OnChange: func([]string) { changed <- struct{}{} }})
	t.Cleanup(c.Close)
	c.Index()
	return c, func() {
		t.Helper()
		select {
		case <-changed:
		case <-time.After(time.Minute):
			t.Fatal("no change was reported")
		}
	}
}

func TestAChangeToALinksTargetIsNoticed(t *testing.T) {
	dir, elsewhere := assettest.NewDir(t), assettest.NewDir(t)
	elsewhere.WriteText("rock.obj", "v")
	if err := os.Symlink(elsewhere.Path("rock.obj"), dir.Path("rock.obj")); err != nil {
		t.Fatal(err)
	}
	c, await := listening(t, dir, true)
	elsewhere.WriteText("rock.obj", "v v")
	for c.Index().Entries[0].Stamp.Size != 3 {
		await()
	}
}

func TestADiskThatGivesNoEventsIsLookedAtOnRequest(t *testing.T) {
	dir := assettest.NewDir(t)
	c, await := listening(t, dir, false)
	dir.WriteText("rock.obj", "v")
	for c.RefreshInBackground(); paths(c.Index().Entries) != "rock.obj"; {
		await()
	}
}

func TestAMetaFollowsTheUmask(t *testing.T) {
	defer syscall.Umask(syscall.Umask(0o007))
	dir, c := projectWith(t, "rock.obj", "v")
	identify(t, c, "rock.obj")
	if info, err := os.Stat(dir.Path("rock.obj.meta")); err != nil || info.Mode().Perm() != 0o660 {
		t.Errorf("the .meta is %v, %v", info, err)
	}
}
