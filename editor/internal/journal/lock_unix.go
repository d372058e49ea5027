//go:build unix

package journal

import (
	"errors"
	"os"
	"time"

	"golang.org/x/sys/unix"
)

// lock holds the file until it is closed or the process ends.
func lock(file *os.File, wait bool) error {
	if wait {
		return unix.Flock(int(file.Fd()), unix.LOCK_EX)
	}
	// Another process's isLocked holds the file for an instant.
	for range 5 {
		if err := unix.Flock(int(file.Fd()), unix.LOCK_EX|unix.LOCK_NB); !errors.Is(err, unix.EWOULDBLOCK) {
			return err
		}
		time.Sleep(2 * time.Millisecond)
	}
	return ErrInUse
}

func isLocked(file *os.File) bool {
	if unix.Flock(int(file.Fd()), unix.LOCK_SH|unix.LOCK_NB) != nil {
		return true
	}
	_ = unix.Flock(int(file.Fd()), unix.LOCK_UN) // closing the file does it too
	return false
}
