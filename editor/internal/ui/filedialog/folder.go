package filedialog

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/diorama-editor/diorama/editor/internal/ui/kit"
)

type entry struct {
	name   string
	isDir  bool
	marked bool
	info   fs.FileInfo // read when the row is first shown
}

// list reads a folder: folders first, then the files that have one of the suffixes.
func list(dir string, suffixes []string, hidden bool) ([]entry, error) {
	found, err := os.ReadDir(dir)
	if err != nil {
		return nil, explain(dir, err)
	}
	var entries []entry
	for _, f := range found {
		e := entry{name: f.Name(), isDir: f.IsDir()}
		if f.Type()&fs.ModeSymlink != 0 {
			e.isDir = isDir(filepath.Join(dir, e.name))
		}
		if (hidden || e.name[0] != '.') && (e.isDir || kit.HasSuffix(e.name, suffixes)) {
			entries = append(entries, e)
		}
	}
	slices.SortStableFunc(entries, func(a, b entry) int {
		switch {
		case a.isDir == b.isDir:
			return cmp.Compare(strings.ToLower(a.name), strings.ToLower(b.name))
		case a.isDir:
			return -1
		}
		return 1
	})
	return entries, nil
}

// withSuffix completes a name for saving, so that "level" and "level.yaml" both become "level.scene.yaml".
func withSuffix(path string, suffixes []string) string {
	if kit.HasSuffix(path, suffixes) {
		return path
	}
	suffix := suffixes[0]
	last := filepath.Ext(suffix)
	return strings.TrimSuffix(strings.TrimSuffix(path, last), strings.TrimSuffix(suffix, last)) + suffix
}

// resolve turns what was typed or pasted into an absolute path.
func resolve(dir, typed string) string {
	if len(typed) > 2 && typed[0] == typed[len(typed)-1] && (typed[0] == '"' || typed[0] == '\'') {
		typed = typed[1 : len(typed)-1]
	}
	if typed == "~" || strings.HasPrefix(typed, "~/") {
		if home, err := os.UserHomeDir(); err == nil {
			return filepath.Join(home, typed[1:])
		}
	}
	if filepath.IsAbs(typed) {
		return filepath.Clean(typed)
	}
	return filepath.Join(dir, typed)
}

func isDir(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// nearestDir is the folder itself, or the closest one above it that exists.
func nearestDir(dir string) string {
	if absolute, err := filepath.Abs(dir); err == nil {
		dir = absolute
	}
	for !isDir(dir) && filepath.Dir(dir) != dir {
		dir = filepath.Dir(dir)
	}
	return dir
}

func explain(path string, err error) error {
	if pathError := (*fs.PathError)(nil); errors.As(err, &pathError) {
		err = pathError.Err
	}
	return fmt.Errorf("%s: %w", path, err)
}
