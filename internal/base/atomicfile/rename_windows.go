package atomicfile

import (
	"errors"
	"path/filepath"

	"golang.org/x/sys/windows"
)

func isHeld(err error) bool {
	return errors.Is(err, windows.ERROR_SHARING_VIOLATION) || errors.Is(err, windows.ERROR_ACCESS_DENIED)
}

// checkName refuses the names that would write to a device, or to a hidden stream of another file.
func checkName(path string) error {
	if !filepath.IsLocal(filepath.Base(path)) {
		return errors.New("that name is not allowed on Windows")
	}
	return nil
}
