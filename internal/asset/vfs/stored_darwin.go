package vfs

import (
	"os"
	"runtime"
	"unsafe"

	"golang.org/x/sys/unix"
)

// storedPath returns a file's path as the disk spells it, or "".
func storedPath(file string) string {
	open, err := os.Open(file)
	if err != nil {
		return ""
	}
	defer func() { _ = open.Close() }()
	// The call takes its buffer as a number, so that has to stay where it is.
	var pin runtime.Pinner
	stored := new([unix.PathMax]byte)
	pin.Pin(stored)
	defer pin.Unpin()
	if _, err := unix.FcntlInt(open.Fd(), unix.F_GETPATH, int(uintptr(unsafe.Pointer(stored)))); err != nil {
		return ""
	}
	return unix.ByteSliceToString(stored[:])
}
