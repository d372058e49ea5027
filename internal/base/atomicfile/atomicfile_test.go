//go:build unix

package atomicfile

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

func oldFile(t *testing.T, mode os.FileMode) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "a.scene.yaml")
	if err := errors.Join(os.WriteFile(path, []byte("old"), mode), os.Chmod(path, mode)); err != nil {
		t.Fatal(err)
	}
	return path
}

func wantContent(t *testing.T, path, want string) {
	t.Helper()
	if got, err := os.ReadFile(path); err != nil || string(got) != want {
		t.Fatalf("%s holds %q (%v), want %q", path, got, err, want)
	}
}

func TestKeepsPermissionsAndSymlinks(t *testing.T) {
	target := oldFile(t, 0o640)
	link := filepath.Join(t.TempDir(), "link.scene.yaml")
	if err := errors.Join(os.Symlink(target, link), WriteFile(link, []byte("new"))); err != nil {
		t.Fatal(err)
	}
	wantContent(t, target, "new")
	if _, err := os.Readlink(link); err != nil {
		t.Errorf("the link was replaced: %v", err)
	}
	if info, _ := os.Stat(target); info.Mode().Perm() != 0o640 {
		t.Errorf("mode is %v", info.Mode())
	}
}

func TestFullDiskLeavesTheOldFileAndNoLitter(t *testing.T) {
	path := oldFile(t, 0o644)
	err := Write(path, func(w io.Writer) error {
		_, _ = w.Write([]byte("half"))
		wantContent(t, path, "old") // what a kill at this moment would leave
		return syscall.ENOSPC
	})
	if !errors.Is(err, syscall.ENOSPC) || !strings.Contains(err.Error(), path) {
		t.Fatalf("error is %v", err)
	}
	wantContent(t, path, "old")
	if entries, _ := os.ReadDir(filepath.Dir(path)); len(entries) != 1 {
		t.Errorf("the folder holds %v", entries)
	}
}

func TestRefusesAReadOnlyFile(t *testing.T) {
	path := oldFile(t, 0o444)
	if err := WriteFile(path, []byte("new")); err == nil || !strings.Contains(err.Error(), "read-only") {
		t.Fatalf("error is %v", err)
	}
	wantContent(t, path, "old")
}
