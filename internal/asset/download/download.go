// Package download unpacks the zip files in which model sites deliver models and their textures.
package download

import (
	"archive/zip"
	"errors"
	"fmt"
	"io"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/diorama-editor/diorama/internal/asset/catalog"
)

// An archive may unpack to freeBytes plus expansion times its own size, and to no more than maxBytes.
const (
	maxFiles  = 50_000
	maxBytes  = 4 << 30
	freeBytes = 256 << 20
	expansion = 100
)

// Unpack writes an archive's models, images, support files and notices into an empty folder. A zip
// within it, which is how some sites hold the artist's upload, is unpacked beside itself.
func Unpack(archive, folder string) error {
	info, err := os.Stat(archive)
	if err != nil {
		return err
	}
	root, err := os.OpenRoot(folder)
	if err != nil {
		return err
	}
	u := unpacker{root: root, limit: uint64(min(maxBytes, freeBytes+expansion*info.Size()))}
	if err := errors.Join(u.unpack(archive, ".", true), root.Close()); err != nil {
		return fmt.Errorf("%s: %w", archive, err)
	}
	return nil
}

// IsNotice reports whether a file looks like a licence or a credit, which should stay with the models.
func IsNotice(name string) bool {
	name = strings.ToLower(path.Base(name))
	ending := path.Ext(name)
	return (ending == "" || ending == ".txt" || ending == ".md") &&
		(strings.HasPrefix(name, "licen") || strings.HasPrefix(name, "credit") || strings.HasPrefix(name, "copying"))
}

type unpacker struct {
	root         *os.Root
	limit, bytes uint64
	files        int
}

func (u *unpacker) unpack(archive, into string, outermost bool) error {
	reader, err := zip.OpenReader(archive)
	if errors.Is(err, zip.ErrFormat) {
		return errors.New("it is not a zip file, or its download did not finish")
	} else if err != nil {
		return err
	}
	defer func() { _ = reader.Close() }()
	wanted, err := u.choose(reader.File, outermost)
	if err != nil {
		return err
	}
	for _, f := range wanted {
		name := path.Join(into, f.Name)
		if err = u.write(name, f); err == nil && catalog.IsZip(name) {
			err = u.unpack(filepath.Join(u.root.Name(), name), path.Dir(name), false)
		}
		if err != nil {
			return fmt.Errorf("%s: %w", f.Name, err)
		}
	}
	return nil
}

// choose judges the whole list before anything is written. Reading an entry fails beyond its declared size.
func (u *unpacker) choose(files []*zip.File, withZips bool) (wanted []*zip.File, err error) {
	const encrypted = 1
	if u.files += len(files); u.files > maxFiles {
		return nil, fmt.Errorf("it holds more than the limit of %d files", maxFiles)
	}
	for _, f := range files {
		f.Name = strings.ToValidUTF8(strings.ReplaceAll(f.Name, `\`, "/"), "_")
		if !f.Mode().IsRegular() || strings.HasSuffix(f.Name, "/") {
			continue
		}
		if !filepath.IsLocal(f.Name) || strings.Contains(f.Name, ":") {
			return nil, fmt.Errorf("its file %.200q would lie outside its folder", f.Name)
		}
		t := catalog.TypeOf(f.Name)
		if hidden(f.Name) || t != catalog.Model && t != catalog.Image && t != catalog.Support && !IsNotice(f.Name) && (!withZips || !catalog.IsZip(f.Name)) {
			continue
		}
		if f.Flags&encrypted != 0 {
			return nil, errors.New("it has a password; unpack it, and import the folder")
		}
		if u.bytes += min(f.UncompressedSize64, maxBytes+1); u.bytes > u.limit {
			return nil, fmt.Errorf("it unpacks to more than the limit of %d MiB for its size", u.limit>>20)
		}
		wanted = append(wanted, f)
	}
	return wanted, nil
}

func hidden(name string) bool {
	return slices.ContainsFunc(strings.Split(path.Clean(name), "/"), catalog.Ignored)
}

func (u *unpacker) write(name string, f *zip.File) error {
	in, err := f.Open()
	if err != nil {
		return err
	}
	defer func() { _ = in.Close() }()
	if err := u.root.MkdirAll(path.Dir(name), 0o777); err != nil {
		return err
	}
	out, err := u.root.Create(name)
	if err != nil {
		return err
	}
	_, err = io.Copy(out, in)
	return errors.Join(err, out.Close())
}
