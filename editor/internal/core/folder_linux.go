package core

import (
	"fmt"
	"os"

	"golang.org/x/sys/unix"
)

func holdFolder(path string) *os.File {
	handle, _ := os.Open(path) // without it, only a rename in place is followed
	return handle
}

func pathOfHeld(handle *os.File) string {
	if handle == nil {
		return ""
	}
	path, _ := os.Readlink(fmt.Sprintf("/proc/self/fd/%d", handle.Fd()))
	return path
}

// folderID names a folder in a way that survives renaming it, or returns "".
// The time of birth tells it from a later one that is given the same inode.
func folderID(path string) string {
	var info unix.Statx_t
	if unix.Statx(unix.AT_FDCWD, path, 0, unix.STATX_INO|unix.STATX_BTIME, &info) != nil || info.Mask&unix.STATX_BTIME == 0 {
		return ""
	}
	return fmt.Sprintf("%d-%d.%d", info.Ino, info.Btime.Sec, info.Btime.Nsec)
}
