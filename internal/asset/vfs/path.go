package vfs

import (
	"errors"
	"io/fs"
	"strings"
)

// ErrEscapes is the cause given for a path that leaves its root.
var ErrEscapes = errors.New("the path leads outside the project")

// IsAbs reports whether a slash-separated name is absolute on any system.
func IsAbs(name string) bool {
	return strings.HasPrefix(name, "/") || hasDrive(name)
}

func hasDrive(name string) bool {
	return len(name) >= 2 && name[1] == ':' && 'a' <= name[0]|0x20 && name[0]|0x20 <= 'z' &&
		(len(name) == 2 || name[2] == '/')
}

// Clean normalises a relative path as a person might type it, and refuses one that
// is absolute or climbs out of its root.
func Clean(name string) (string, error) {
	clean := Slash(name)
	if IsAbs(clean) || clean == ".." || strings.HasPrefix(clean, "../") {
		return "", ErrEscapes
	}
	if !fs.ValidPath(clean) || strings.ContainsRune(clean, 0) {
		return "", errors.New("the path is not valid text")
	}
	return clean, nil
}

// Under returns name relative to dir, and whether it is dir or lies in it.
func Under(dir, name string) (string, bool) {
	switch {
	case name == dir:
		return ".", true
	case dir == ".":
		return name, !IsAbs(name)
	}
	return strings.CutPrefix(name, strings.TrimSuffix(dir, "/")+"/")
}
