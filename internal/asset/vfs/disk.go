package vfs

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
	"syscall"
)

// Disk is the folder with this absolute path. The empty Disk is the whole machine:
// its names are absolute paths without the leading slash.
//
// It opens only folders and regular files, so that reading never hangs on a pipe or a device.
// It follows a link to a file only where the link does not disguise it: the target
// has the same extension or lies in the link's own folder.
type Disk string

// Path returns the operating system's path for name.
func (d Disk) Path(name string) string {
	switch {
	case d == "" && onWindows && hasDrive(name):
		return Native(name)
	case d == "":
		return Native(path.Join("/", name))
	}
	return filepath.Join(string(d)+string(filepath.Separator), filepath.FromSlash(name))
}

// Stat implements [fs.StatFS].
func (d Disk) Stat(name string) (fs.FileInfo, error) {
	info, err := d.stat(name)
	if err != nil {
		return nil, pathError("stat", name, err)
	}
	return info, nil
}

func (d Disk) stat(name string) (fs.FileInfo, error) {
	if !fs.ValidPath(name) || onWindows && strings.Contains(name, `\`) {
		return nil, fs.ErrInvalid
	}
	file := d.Path(name)
	info, err := os.Lstat(file)
	if err == nil && info.Mode()&fs.ModeSymlink != 0 {
		if info, err = os.Stat(file); err == nil && !info.IsDir() && disguised(file) {
			return nil, errors.New("it links to a file of another type in another folder")
		}
	}
	if err == nil && !info.IsDir() && !info.Mode().IsRegular() {
		return nil, errors.New("it is not a regular file")
	}
	return info, err
}

func disguised(link string) bool {
	target, err := filepath.EvalSymlinks(link)
	home, homeErr := filepath.EvalSymlinks(filepath.Dir(link))
	if err != nil || homeErr != nil {
		return true
	}
	_, near := Under(filepath.ToSlash(home), filepath.ToSlash(target))
	return !near && !strings.EqualFold(filepath.Ext(link), filepath.Ext(target))
}

// Open implements [fs.FS].
func (d Disk) Open(name string) (fs.File, error) {
	if _, err := d.stat(name); err != nil {
		return nil, pathError("open", name, err)
	}
	file, err := os.Open(d.Path(name))
	if err != nil {
		return nil, pathError("open", name, err)
	}
	return file, nil
}

func pathError(op, name string, err error) error {
	if inner, ok := errors.AsType[*fs.PathError](err); ok {
		err = inner.Err
	}
	if errors.Is(err, syscall.ENOTDIR) {
		err = fs.ErrNotExist
	}
	return &fs.PathError{Op: op, Path: name, Err: err}
}
