package catalog

import (
	"io/fs"
	"syscall"
)

// changeTime shows a write that kept the size and restored the modification time.
func changeTime(info fs.FileInfo) int64 {
	if stat, ok := info.Sys().(*syscall.Stat_t); ok {
		return stat.Ctim.Nano()
	}
	return 0
}
