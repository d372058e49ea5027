// Package project finds, reads and creates a project: a folder with a diorama.yaml.
package project

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"slices"

	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/internal/base/yamltext"
	"github.com/diorama-editor/diorama/internal/scene/scenefile"
)

// FileName marks a project's root.
const FileName = "diorama.yaml"

// Version is the newest format of diorama.yaml that this build reads.
const Version = 1

const maxSize = 4 << 20

// Project is what diorama.yaml says.
type Project struct {
	// Text is the file as UTF-8, for sim.ParseCatalog. It is empty without a file.
	Text []byte
	// Declared holds the game's own components and settings.
	Declared []*engine.Schema
	Warnings scenefile.Problems
}

// Find returns the absolute root for a scene or a folder: the nearest folder, from there upward,
// that holds diorama.yaml, else the scene's own folder.
func Find(path string) string {
	start, err := filepath.Abs(path)
	if err != nil {
		start = filepath.Clean(path)
	}
	if info, err := os.Stat(start); err != nil || !info.IsDir() {
		start = filepath.Dir(start)
	}
	for dir := start; ; dir = filepath.Dir(dir) {
		if info, err := os.Stat(filepath.Join(dir, FileName)); err == nil && !info.IsDir() {
			return dir
		}
		if dir == filepath.Dir(dir) {
			return start
		}
	}
}

// Load reads the diorama.yaml at the top of fsys, if there is one, and declares its components in r.
// A faulty file gives a [scenefile.Problems] and may leave some of them declared.
func Load(fsys fs.FS, r *engine.Registry) (*Project, error) {
	if fsys == nil {
		return &Project{}, nil
	}
	file, err := fsys.Open(FileName)
	if errors.Is(err, fs.ErrNotExist) {
		return &Project{}, nil
	} else if err != nil {
		return nil, err
	}
	data, err := io.ReadAll(io.LimitReader(file, maxSize+1))
	if err = errors.Join(err, file.Close()); err != nil {
		return nil, err
	}
	return Parse(FileName, data, r)
}

// FileBeside returns the path of the diorama.yaml that belongs to a scene or folder, whether or not
// there is one. It is relative where the given path is, as suits a message.
func FileBeside(path string) string {
	file := filepath.Join(Find(path), FileName)
	if here, err := os.Getwd(); err == nil && !filepath.IsAbs(path) {
		if relative, err := filepath.Rel(here, file); err == nil {
			return relative
		}
	}
	return file
}

// Read is [Load] for the path of a diorama.yaml, which need not exist.
func Read(path string, r *engine.Registry) (*Project, error) {
	data, err := scenefile.ReadFile(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	return Parse(path, data, r)
}

// Parse is [Load] for a file that has been read.
func Parse(name string, data []byte, r *engine.Registry) (*Project, error) {
	p := parser{registry: r, probe: engine.NewRegistry()}
	if len(data) > maxSize {
		p.faults.Add(0, "the file is larger than the limit of %d MiB", maxSize>>20)
	} else if err := p.file(data); err != nil {
		p.faults.AddError(err)
	}
	if p.faults != nil {
		return nil, p.faults.Locate(name, p.text)
	}
	return &Project{Text: []byte(p.text), Declared: p.declared, Warnings: p.warnings.Locate(name, p.text)}, nil
}

type parser struct {
	registry         *engine.Registry
	probe            *engine.Registry // where single fields are tried out
	text             string
	declared         []*engine.Schema
	faults, warnings scenefile.Faults
}

func (p *parser) file(data []byte) (err error) {
	if p.text, _, err = yamltext.Decode(data); err != nil {
		return err
	}
	doc, err := yamltext.Parse(p.text, yamltext.TextStart(p.text), len(p.text))
	if err != nil {
		if at := scenefile.ConflictMarker(p.text); at >= 0 {
			return &yamltext.Error{Offset: at, Message: "unresolved merge conflict; keep one side and remove git's markers"}
		}
		return err
	}
	if n := doc.Root.Get("diorama"); n != nil {
		version, ok := n.Number()
		if !ok || version < 1 || version != math.Trunc(version) {
			return &yamltext.Error{Offset: n.Start, Message: fmt.Sprintf("diorama: expected a format version such as %d, found %s", Version, scenefile.Describe(n))}
		}
		if version > Version {
			return &yamltext.Error{Offset: n.Start, Message: fmt.Sprintf(
				"the project has format version %s, which is newer than this build's %d; update Diorama to open it", n.Text, Version)}
		}
	}
	if !p.mapping(doc.Root, "the project's settings") {
		return nil
	}
	p.warnOthers(doc.Root, "diorama", "name", "components", "settings", "items")
	p.schemas(doc.Root.Get("components"), false)
	p.schemas(doc.Root.Get("settings"), true)
	return nil
}

// mapping reports whether n is a mapping or empty.
func (p *parser) mapping(n *yamltext.Node, of string) bool {
	ok := n.IsNull() || n.Kind == yamltext.Map
	if !ok {
		p.faults.Add(n.Start, "expected a mapping of %s, found %s", of, scenefile.Describe(n))
	}
	return ok
}

func (p *parser) warnOthers(n *yamltext.Node, known ...string) {
	for entry := range n.Children() {
		if !slices.Contains(known, entry.Key) {
			p.warnings.Add(entry.KeyStart, "unknown key %s is ignored%s", yamltext.Quoted(entry.Key), scenefile.Suggest(entry.Key, known))
		}
	}
}
