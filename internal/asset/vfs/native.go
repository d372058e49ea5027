package vfs

import (
	"path"
	"path/filepath"
	"strings"
)

// sharePrefix stands for the two backslashes that begin a path on a Windows network
// share. Two slashes would become one wherever such a name is cleaned or joined.
const sharePrefix = "/UNC/"

const onWindows = filepath.Separator == '\\'

// Slash returns name cleaned, with backslashes read as separators. It is how a
// path of the operating system becomes a name, and [Native] is the way back.
func Slash(name string) string { return slash(name, onWindows) }

func slash(name string, windows bool) string {
	name = strings.ReplaceAll(name, `\`, "/")
	if !windows {
		return path.Clean(name)
	}
	if long, ok := strings.CutPrefix(name, "//?/"); ok && hasDrive(long) {
		name = long
	} else if ok {
		name = "/" + long
	} else if share, ok := strings.CutPrefix(name, "//"); ok {
		name = sharePrefix + share
	}
	if hasDrive(name) {
		name = strings.ToUpper(name[:1]) + name[1:]
	}
	return path.Clean(name)
}

// Native returns the operating system's path for an absolute name.
func Native(name string) string { return filepath.FromSlash(native(name, onWindows)) }

func native(name string, windows bool) string {
	switch share, isShare := strings.CutPrefix(name, sharePrefix); {
	case windows && isShare:
		return "//" + share
	case windows && len(name) == 2 && hasDrive(name):
		return name + "/" // without it, the drive's working folder is meant
	}
	return name
}

// Within returns an absolute name relative to the folder, and whether it lies there.
func (d Disk) Within(name string) (string, bool) {
	root := filepath.ToSlash(string(d))
	if onWindows {
		if root = Slash(root); len(name) >= len(root) && strings.EqualFold(name[:len(root)], root) {
			root = name[:len(root)]
		}
	}
	rest, inside := Under(root, name)
	return rest, inside && d != ""
}

// Spelling returns an existing file's name in the letter case that it has on the
// disk. On Windows and macOS a name in any other case finds the file too.
func (d Disk) Spelling(name string) string { return withCaseOf(storedPath(d.Path(name)), name) }

// withCaseOf respells as much of name's end as is also the end of stored. A link leads elsewhere.
func withCaseOf(stored, name string) string {
	if stored == "" {
		return name
	}
	parts, theirs := strings.Split(name, "/"), strings.Split(filepath.ToSlash(stored), "/")
	for i, j := len(parts)-1, len(theirs)-1; i >= 0 && j >= 0 && strings.EqualFold(parts[i], theirs[j]); i, j = i-1, j-1 {
		parts[i] = theirs[j]
	}
	return strings.Join(parts, "/")
}
