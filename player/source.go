package player

import (
	"archive/zip"
	"bytes"
	"cmp"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"

	"github.com/diorama-editor/diorama/internal/asset/catalog"
	"github.com/diorama-editor/diorama/internal/asset/vfs"
	"github.com/diorama-editor/diorama/internal/scene/project"
	"github.com/diorama-editor/diorama/internal/scene/shipped"
)

// source is the project that is played.
type source struct {
	files fs.FS
	name  string // for the window's title
	scene string // to begin with
	close func() error
}

// live reports whether the project's files can change while it is played.
func (s *source) live() bool {
	_, onDisk := s.files.(vfs.Disk)
	return onDisk
}

func openSource(o *Options) (*source, error) {
	s := &source{close: func() error { return nil }}
	where := cmp.Or(o.Path, ".")
	var err error
	if o.Files != nil {
		err = s.openIn(o.Files, path.Clean(where))
	} else {
		where = cmp.Or(o.Path, shipped.BesideProgram(), ".")
		err = s.openOnDisk(where)
	}
	if err != nil {
		return nil, err
	}
	if !s.live() {
		s.files = projectIn(s.files)
	}
	if s.scene = cmp.Or(o.Scene, s.scene); s.scene == "" {
		if s.scene, err = project.FirstScene(s.files); err != nil {
			_ = s.close() // it was only read
			return nil, fmt.Errorf("%s: %w", where, err)
		}
	}
	return s, nil
}

// projectIn enters the one folder that an embed.FS, or a zip made by hand, has round the project.
func projectIn(files fs.FS) fs.FS {
	if entries, _ := fs.ReadDir(files, "."); len(entries) == 1 {
		if _, err := fs.Stat(files, path.Join(entries[0].Name(), project.FileName)); err == nil {
			files, _ = fs.Sub(files, entries[0].Name()) // the name is valid
		}
	}
	return files
}

func (s *source) openIn(files fs.FS, where string) (err error) {
	if s.name = "Game"; !catalog.IsZip(where) {
		s.files, err = fs.Sub(files, where)
		return err
	}
	data, err := fs.ReadFile(files, where)
	if err != nil {
		return err
	}
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return fmt.Errorf("%s: %w", where, err)
	}
	s.useArchive(archive, where)
	return nil
}

func (s *source) openOnDisk(where string) error {
	absolute, err := filepath.Abs(where)
	if err != nil {
		return err
	}
	info, err := os.Stat(where)
	switch t := catalog.TypeOf(where); {
	case err != nil:
		return err
	case info.IsDir() || filepath.Base(where) == project.FileName:
		if !info.IsDir() {
			absolute = filepath.Dir(absolute)
		}
		// A folder within a project stands for a scene of its own, and otherwise for the project.
		if first, err := project.FirstScene(os.DirFS(absolute)); err == nil {
			return s.openOnDisk(filepath.Join(absolute, filepath.FromSlash(first)))
		}
	case catalog.IsZip(where):
		archive, err := zip.OpenReader(where)
		if err != nil {
			return fmt.Errorf("%s is not a baked project: %w", where, err)
		}
		s.useArchive(&archive.Reader, vfs.Slash(where))
		s.close = archive.Close
		return nil
	case t != catalog.Scene && t != catalog.Unknown:
		return fmt.Errorf("%s is not a scene, a project folder or a baked zip; place it in a scene to play it", where)
	default:
		s.scene, _ = vfs.Under(vfs.Slash(project.Find(absolute)), vfs.Slash(absolute))
	}
	root := project.Find(absolute)
	s.files, s.name = vfs.Disk(root), filepath.Base(root)
	return nil
}

func (s *source) useArchive(archive *zip.Reader, where string) {
	label, _ := shipped.LabelOf(archive)
	s.files, s.name, s.scene = archive, cmp.Or(label.Title, catalog.Stem(where)), label.Scene
}
