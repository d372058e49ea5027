package journal

import (
	"errors"
	"os"

	"golang.org/x/sys/windows"
)

// Windows' locks keep readers out, so lock a byte far beyond any content.
func farByte() *windows.Overlapped { return &windows.Overlapped{OffsetHigh: 1 << 30} }

// lock holds the file until it is closed or the process ends.
func lock(file *os.File, wait bool) error {
	flags := uint32(windows.LOCKFILE_EXCLUSIVE_LOCK)
	if !wait {
		flags |= windows.LOCKFILE_FAIL_IMMEDIATELY
	}
	err := windows.LockFileEx(windows.Handle(file.Fd()), flags, 0, 1, 0, farByte())
	if errors.Is(err, windows.ERROR_LOCK_VIOLATION) {
		return ErrInUse
	}
	return err
}

func isLocked(file *os.File) bool {
	if lock(file, false) != nil {
		return true
	}
	_ = windows.UnlockFileEx(windows.Handle(file.Fd()), 0, 1, 0, farByte()) // closing the file does it too
	return false
}
