package catalog

import (
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/diorama-editor/diorama/internal/asset/vfs"
	"github.com/diorama-editor/diorama/internal/test/assettest"
)

func paths(entries []Entry) string {
	var names []string
	for _, e := range entries {
		names = append(names, e.Path)
	}
	return strings.Join(names, " ")
}

func TestAScanShowsAssetsOnceAndNothingElse(t *testing.T) {
	dir := assettest.NewDir(t)
	for _, name := range []string{"p/a/x.GLB", "p/a/x.GLB.meta", "p/a.png", "p/a0.png", "p/a.png~", "p/.git/b.png", "p/notes.txt", "shared/y.obj"} {
		dir.WriteText(name, "")
	}
	for link, target := range map[string]string{"p/kit": "../shared", "p/again": "a", "shared/loop": ".", "p/a/up": "../.."} {
		if err := os.Symlink(target, dir.Path(link)); err != nil {
			t.Fatal(err)
		}
	}
	index := New(vfs.Disk(dir.Path("p")), Options{}).Index()
	if got := paths(index.Entries); got != "a a.png a/x.GLB a0.png kit kit/y.obj" {
		t.Errorf("the entries are %s", got)
	}
	if got := fmt.Sprint(paths(index.Below("a")), index.OfType(Model)); got != "a/x.GLB[a/x.GLB kit/y.obj]" {
		t.Errorf("got %s", got)
	}
}

func TestTheWatcherFollowsNewAndMovedFolders(t *testing.T) {
	dir, changed := assettest.NewDir(t), make(chan struct{}, 1000)
	c := New(vfs.Disk(dir.Root), Options{Watch: true, OnChange: func([]string) { changed <- struct{}{} }})
	defer c.Close()
	expect := func(want string) {
		t.Helper()
		for paths(c.Index().Entries) != want {
			select {
			case <-changed:
			case <-time.After(20 * time.Second):
				t.Fatalf("the entries are %q, want %q", paths(c.Index().Entries), want)
			}
		}
	}
	expect("")
	dir.WriteText("a/b/1.png", "")
	expect("a a/b a/b/1.png")
	dir.Move("a", "c")
	expect("c c/b c/b/1.png")
	dir.Move("c/b/1.png", "c/b/2.png")
	expect("c c/b c/b/2.png")
	dir.Remove("c")
	dir.WriteText("c/b/3.png", "")
	expect("c c/b c/b/3.png")
	dir.Remove("c/b/3.png")
	expect("c c/b")
}

func TestAMetaThatCannotBeUnderstoodIsNeverRewritten(t *testing.T) {
	for text, cause := range map[string]string{
		"diorama: 9\n": "newer", "<<<<<<< HEAD\nid: 1\n": "merge conflict", "id: [\n": "a.png.meta:", "id: 12\n": `a.png.meta:1:5: id cannot be "12"`,
	} {
		dir := assettest.NewDir(t)
		dir.WriteText("a.png", "x")
		dir.WriteText("a.png.meta", text)
		c := New(vfs.Disk(dir.Root), Options{Maintain: true})
		c.Refresh()
		if err := c.SetSettings("a.png", Settings{ColorSpace: "linear"}); err == nil || !strings.Contains(err.Error(), cause) || string(dir.Read("a.png.meta")) != text {
			t.Errorf("%q gives %v", text, err)
		}
	}
}

func FuzzMeta(f *testing.F) {
	f.Add([]byte("diorama: 1\nid: 6f1c2a3e-8d54-4b0a-9c77-2e5f0a9b1d40\nformer_paths: [a]\nscale: 2\nup_axis: z\n"))
	f.Fuzz(func(t *testing.T, data []byte) {
		if meta, _ := ParseMeta("m", data); meta.normalize() != nil {
			t.Fatalf("faulty settings came through: %+v", meta)
		}
	})
}
