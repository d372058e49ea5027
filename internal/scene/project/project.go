// Package project finds, reads and creates a project: a folder with a diorama.yaml.
package project

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/internal/base/suggest"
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
	// Layers names the collision layers. Index i is the layer 1<<i, and "" is one without a name.
	Layers   [LayerCount]string
	Warnings scenefile.Problems
	// Conflicts lists what merges left undecided. Ours is in place.
	Conflicts scenefile.Problems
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
// A file that is faulty or lists merge conflicts gives a [scenefile.Problems] and may leave some of them declared.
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
	p, err := Parse(FileName, data, r)
	if err == nil && p.Conflicts != nil {
		return nil, p.Conflicts
	}
	return p, err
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

// Read is [Parse] for the path of a diorama.yaml, which need not exist.
func Read(path string, r *engine.Registry) (*Project, error) {
	data, err := scenefile.ReadFile(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	return Parse(path, data, r)
}

// Open reads the text of a diorama.yaml, and Parse its meaning.
func Open(name string, data []byte) (*yamltext.File, error) {
	return yamltext.Open(name, data, maxSize)
}

// Parse is [Load] for a file that has been read, and lets conflicts pass.
func Parse(name string, data []byte, r *engine.Registry) (*Project, error) {
	p := parser{registry: r, probe: engine.NewRegistry()}
	file, err := Open(name, data)
	if err == nil {
		err = file.CheckVersion(Version)
	}
	if problem, ok := errors.AsType[yamltext.Problem](err); ok {
		return nil, scenefile.Problems{problem}
	}
	p.file(file)
	if p.faults != nil {
		return nil, p.faults.Locate(name, p.text)
	}
	return &Project{Text: []byte(p.text), Declared: p.declared, Layers: p.layers, Warnings: p.warnings.Locate(name, p.text), Conflicts: file.Unresolved()}, nil
}

type parser struct {
	registry         *engine.Registry
	probe            *engine.Registry // where single fields are tried out
	text             string
	layers           [LayerCount]string
	declared         []*engine.Schema
	faults, warnings scenefile.Faults
}

func (p *parser) file(file *yamltext.File) {
	p.text = file.Text
	p.warnOthers(file.Root, "diorama", "name", "components", "settings", "items", "layers", "conflicts")
	p.readLayers(file.Root.Get("layers"))
	p.schemas(file.Root.Get("components"), false)
	p.schemas(file.Root.Get("settings"), true)
}

// mapping reports whether n is a mapping or empty.
func (p *parser) mapping(n *yamltext.Node, of string) bool {
	ok := n.IsNull() || n.Kind == yamltext.Map
	if !ok {
		p.faults.Add(n.Start, "expected a mapping of %s, found %s", of, yamltext.Describe(n))
	}
	return ok
}

func (p *parser) warnOthers(n *yamltext.Node, known ...string) {
	for entry := range n.Children() {
		if !slices.Contains(known, entry.Key) {
			p.warnings.Add(entry.KeyStart, "unknown key %s is ignored%s", yamltext.Quoted(entry.Key), suggest.Hint(entry.Key, known))
		}
	}
}
