// Package atomicfile replaces files so that a crash or a full disk leaves
// either the old content or the new, never a part of one.
package atomicfile

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
)

// WriteFile is [Write] for content that is already in memory, in one part or several.
func WriteFile(path string, parts ...[]byte) error { return Write(path, filling(parts)) }

// WriteCache is [WriteFile] for what can be made again. It makes the folder, and does not wait for
// the disk, so after a power cut the file may be damaged.
func WriteCache(path string, parts ...[]byte) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	return write(path, filling(parts), false)
}

func filling(parts [][]byte) func(io.Writer) error {
	return func(w io.Writer) error { return WriteParts(w, parts...) }
}

// WriteParts writes in pieces of a moderate size. In one large write Linux takes huge cache pages,
// which are slow to get in a virtual machine.
func WriteParts(w io.Writer, parts ...[]byte) error {
	for _, part := range parts {
		for piece := range slices.Chunk(part, 512<<10) {
			if _, err := w.Write(piece); err != nil {
				return err
			}
		}
	}
	return nil
}

// SyncDir makes the names in a folder durable, on the systems that can.
func SyncDir(dir string) {
	if folder, err := os.Open(dir); err == nil {
		_ = folder.Sync()
		_ = folder.Close()
	}
}

// Write replaces the file at path with what fill writes, durably. It keeps the
// file's permissions, writes through a symlink, and refuses a read-only file.
func Write(path string, fill func(io.Writer) error) error {
	if err := write(path, fill, true); err != nil {
		// The temporary file's name would only confuse.
		if pathErr, ok := errors.AsType[*fs.PathError](err); ok && filepath.Ext(pathErr.Path) == ".tmp" {
			err = pathErr.Err
		}
		return fmt.Errorf("cannot write %s: %w", path, err)
	}
	return nil
}

func write(path string, fill func(io.Writer) error, durable bool) error {
	target, err := followLinks(path)
	if err != nil {
		return err
	}
	old, err := os.Stat(target)
	switch badName := checkName(target); {
	case badName != nil:
		return badName
	case err != nil:
		old = nil
	case old.IsDir():
		return errors.New("it is a folder")
	case !old.Mode().IsRegular():
		return writeInPlace(target, fill)
	case old.Mode().Perm()&0o222 == 0:
		return errors.New("the file is read-only")
	}
	dir := filepath.Dir(target)
	temp, err := os.OpenFile(filepath.Join(dir, ".diorama-"+rand.Text()[:10]+".tmp"), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	if old != nil {
		// Some file systems have neither owners nor permissions.
		keepOwner(temp, old)
		_ = temp.Chmod(old.Mode().Perm())
	}
	if err = fill(temp); err == nil && durable {
		err = temp.Sync()
	}
	if closeErr := temp.Close(); err == nil {
		err = closeErr
	}
	if err == nil {
		err = Rename(temp.Name(), target)
	}
	if err != nil {
		_ = os.Remove(temp.Name())
		return err
	}
	if durable {
		SyncDir(dir)
	}
	return nil
}

// writeInPlace is for a device or pipe, which a rename would replace.
func writeInPlace(path string, fill func(io.Writer) error) error {
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	return errors.Join(fill(file), file.Close())
}

// followLinks also follows a link whose target does not exist yet.
func followLinks(path string) (string, error) {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return path, nil
	}
	for range 40 {
		target, err := os.Readlink(path)
		if err != nil {
			return path, nil
		}
		if !filepath.IsAbs(target) {
			dir, err := filepath.EvalSymlinks(filepath.Dir(path))
			if err != nil {
				return "", err
			}
			target = filepath.Join(dir, target)
		}
		path = target
	}
	return "", errors.New("its symbolic links form a loop")
}
