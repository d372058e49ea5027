// Package samples holds the projects that come with the editor.
package samples

import (
	"bytes"
	"embed"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/diorama-editor/diorama/internal/base/atomicfile"
	"github.com/diorama-editor/diorama/internal/scene/project"
)

//go:generate go run ./generate courtyard

//go:embed courtyard
var courtyard embed.FS

// The samples.
const (
	Courtyard = "Courtyard"
	Crowd     = "Crowd"
)

// Names lists the samples. The first is the one that the editor starts with.
func Names() []string { return []string{Courtyard, Crowd} }

// Write makes dir hold a sample's files, replacing any that differ, and returns
// the path of its main scene.
func Write(name, dir string) (scene string, err error) {
	switch {
	case strings.EqualFold(name, Courtyard):
		err = fs.WalkDir(courtyard, "courtyard", func(path string, entry fs.DirEntry, err error) error {
			if err != nil || entry.IsDir() {
				return err
			}
			data, err := courtyard.ReadFile(path)
			if err != nil {
				return err
			}
			return writeIfChanged(filepath.Join(dir, filepath.FromSlash(strings.TrimPrefix(path, "courtyard/"))), data)
		})
	case strings.EqualFold(name, Crowd):
		err = writeIfChanged(filepath.Join(dir, project.MainScene), crowdScene(crowdSize))
	default:
		err = fmt.Errorf("there is no sample %q; there are %s", name, strings.Join(Names(), " and "))
	}
	if err != nil {
		return "", err
	}
	return filepath.Join(dir, project.MainScene), project.Init(dir)
}

func writeIfChanged(path string, data []byte) error {
	if old, err := os.ReadFile(path); err == nil && bytes.Equal(old, data) {
		return nil
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	return atomicfile.WriteFile(path, data)
}
