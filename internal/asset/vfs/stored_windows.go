package vfs

import "path/filepath"

// storedPath returns a file's path as the disk spells it, or "".
func storedPath(file string) string {
	stored, _ := filepath.EvalSymlinks(file)
	return stored
}
