package vfs

import (
	"io/fs"
	"os"
	"path"
	"strings"
	"testing"
	"testing/fstest"

	"pgregory.net/rapid"

	"github.com/diorama-editor/diorama/internal/test/assettest"
	"github.com/diorama-editor/diorama/internal/test/proptest"
)

func TestLongestPrefixThenPriority(t *testing.T) {
	dir := assettest.NewDir(t)
	for _, name := range []string{"a.txt", "b.txt", "packs/one/a.txt", "packs/one/c.txt"} {
		dir.WriteText(name, "disk")
	}
	var v FS
	var memory Memory
	memory.Set("a.txt", []byte("memory"))
	memory.Set("packs/one/a.txt", []byte("memory"))
	v.Mount(".", 5, &memory)
	v.Mount("packs/one", 0, fstest.MapFS{"a.txt": {Data: []byte("pack")}})
	v.Mount("deep/two", 0, fstest.MapFS{"d.txt": {Data: []byte("pack")}})
	v.Mount(".", 0, Disk(dir.Root))
	want := map[string]string{"a.txt": "memory", "b.txt": "disk", "packs/one/a.txt": "pack", "packs/one/c.txt": "disk", "deep/two/d.txt": "pack"}
	for name, from := range want {
		if got, err := fs.ReadFile(&v, name); string(got) != from {
			t.Errorf("%s comes from %q (%v), want %s", name, got, err, from)
		}
		if err := fstest.TestFS(&v, name); err != nil {
			t.Fatal(err)
		}
	}
}

func TestACleanPathNeverLeavesItsRoot(t *testing.T) {
	proptest.Check(t, func(t *rapid.T) {
		written := strings.Join(rapid.SliceOf(rapid.SampledFrom([]string{"..", ".", "/", `\`, "a", "C:", "\x00", "\xff"})).Draw(t, "parts"), "")
		if name, err := Clean(written); err == nil && (!fs.ValidPath(name) || IsAbs(name) || !strings.HasPrefix(path.Join("/root/x", name), "/root/x")) {
			t.Fatalf("%q became %q", written, name)
		}
	})
}

func TestALinkCannotDisguiseAFile(t *testing.T) {
	dir := assettest.NewDir(t)
	dir.WriteText("elsewhere/notes.txt", "x")
	dir.WriteText("elsewhere/shared.bin", "x")
	dir.WriteText("project/store/0f3a", "x")
	for target, allowed := range map[string]bool{"../elsewhere/notes.txt": false, "../elsewhere/shared.bin": true, "store/0f3a": true} {
		dir.Remove("project/a.bin")
		if err := os.Symlink(target, dir.Path("project/a.bin")); err != nil {
			t.Fatal(err)
		}
		if _, err := fs.ReadFile(Disk(dir.Path("project")), "a.bin"); (err == nil) != allowed {
			t.Errorf("a link to %s gives %v", target, err)
		}
	}
}
