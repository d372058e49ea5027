// Package projectcheck validates scenes against the project that they are in.
package projectcheck

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/engine/sim"
	"github.com/diorama-editor/diorama/internal/asset/catalog"
	"github.com/diorama-editor/diorama/internal/scene/prefab"
	"github.com/diorama-editor/diorama/internal/scene/project"
	"github.com/diorama-editor/diorama/internal/scene/scenefile"
)

// Checker reads each project once, however many of its scenes it checks. It writes nothing there.
type Checker struct {
	// Registry holds the components that every project has.
	Registry *engine.Registry
	Assets   assets.Options
	// Report receives each problem and warning.
	Report func(err error, warning bool)

	projects map[string]*openProject
	seen     map[string]bool
}

type openProject struct {
	root     string
	registry *engine.Registry
	library  *assets.Library
	items    *sim.Catalog // nil when they cannot be read
	used     []string     // the assets of the scene being checked
}

// Close releases the projects.
func (c *Checker) Close() {
	for _, p := range c.projects {
		if p != nil {
			p.library.Close()
		}
	}
}

// Check takes a scene, a material, a .meta, a diorama.yaml, or a folder to search for them.
func (c *Checker) Check(path string) {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		c.reportUnreadable(path, err)
	case info.IsDir():
		c.checkFolder(path)
	case filepath.Base(path) == project.FileName:
		c.project(path)
	case catalog.TypeOf(path) == catalog.Material:
		c.checkMaterial(path)
	case isMeta(path):
		c.checkMeta(path)
	default:
		c.checkScene(path)
	}
}

func (c *Checker) reportUnreadable(path string, err error) {
	if pathErr := (*fs.PathError)(nil); errors.As(err, &pathErr) {
		err = scenefile.Problem{File: path, Line: 1, Column: 1, Message: pathErr.Err.Error()}
	}
	c.report(err, false)
}

func (c *Checker) report(err error, warning bool) {
	var problems scenefile.Problems
	if !errors.As(err, &problems) {
		c.Report(err, warning)
	}
	for _, problem := range problems {
		c.Report(problem, warning)
	}
}

func (c *Checker) checkFolder(dir string) {
	found := false
	// The function never fails, so neither does the walk.
	_ = fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		path := filepath.Join(dir, filepath.FromSlash(name))
		switch {
		case err != nil:
			c.reportUnreadable(path, err)
		case name != "." && (strings.HasPrefix(entry.Name(), ".") || entry.Name() == "node_modules"):
			if entry.IsDir() {
				return fs.SkipDir
			}
		case !entry.IsDir() && (entry.Name() == project.FileName || catalog.TypeOf(name) == catalog.Scene):
			found = true
			c.Check(path)
		case !entry.IsDir() && !catalog.Ignored(entry.Name()) && (isMeta(name) || catalog.TypeOf(name) == catalog.Material):
			c.Check(path)
		}
		return nil
	})
	if !found {
		c.Report(scenefile.Problem{File: dir, Line: 1, Column: 1, Message: "the folder holds no *.scene.yaml"}, false)
	}
}

// project returns nil for a project that cannot be read, having said why.
func (c *Checker) project(path string) *openProject {
	root := project.Find(path)
	p, known := c.projects[root]
	if known {
		return p
	}
	if c.projects == nil {
		c.projects = map[string]*openProject{}
	}
	c.projects[root] = nil
	p = &openProject{root: root, registry: c.Registry.Clone()}
	name := project.FileBeside(path)
	declared, err := project.Read(name, p.registry)
	if err == nil {
		p.library, err = assets.OpenLibrary(root, c.Assets)
	}
	if err != nil {
		c.reportUnreadable(name, err)
		return nil
	}
	c.report(declared.Warnings, true)
	c.report(declared.Conflicts, false)
	if p.items, err = sim.ParseCatalog(declared.Text); err != nil {
		c.Report(errors.New(strings.Replace(err.Error(), project.FileName, name, 1)), false)
	}
	c.projects[root] = p
	return p
}

func (c *Checker) firstSight(path string) bool {
	absolute, _ := filepath.Abs(path)
	if c.seen[absolute] {
		return false
	}
	if c.seen == nil {
		c.seen = map[string]bool{}
	}
	c.seen[absolute] = true
	return true
}

func (c *Checker) checkScene(path string) {
	if !c.firstSight(path) {
		return
	}
	absolute, _ := filepath.Abs(path)
	p := c.project(path)
	if p == nil {
		return
	}
	data, err := scenefile.ReadFile(path)
	if err != nil {
		c.reportUnreadable(path, err)
		return
	}
	w := engine.NewWorld(p.registry)
	// The root is a folder above the scene, so there is such a path.
	inProject, _ := filepath.Rel(p.root, absolute)
	expander := prefab.NewExpander(w, p.library, filepath.ToSlash(inProject))
	defer expander.Close()
	expand := func() []scenefile.Finding {
		return slices.Concat(expander.Findings(), p.checkClips(w), p.checkGenerated(w), p.checkTimelines(w))
	}
	report := scenefile.Check(scenefile.Source{Name: path, Data: data}, w, scenefile.Checks{Expand: expand, Asset: p.checkAsset, Name: p.checkItem})
	c.report(report.Problems, false)
	c.report(report.Warnings, true)
	for _, name := range p.used {
		// As the folder's own files are named, so that one is not reported twice in two spellings.
		file := filepath.Join(filepath.Dir(project.FileBeside(path)), filepath.FromSlash(name))
		if c.checkMeta(file + catalog.MetaSuffix); catalog.TypeOf(name) == catalog.Material {
			c.checkMaterial(file)
		}
	}
	p.used = nil
}

func (p *openProject) checkItem(f *engine.Field, name string) string {
	if f.Hint != "item" || name == "" || p.items == nil || p.items.Lookup(name) != nil {
		return ""
	}
	return fmt.Sprintf("%s declares no item %q", project.FileName, name)
}

// checkGenerated reports the blocks, terrains and splines that cannot be built as they are written.
func (p *openProject) checkGenerated(w *engine.World) (findings []scenefile.Finding) {
	w.Generate(p.library)
	for e, err := range w.GeneratorProblems() {
		if instance := prefab.InstanceOf(w, e); instance != 0 {
			e = instance
		}
		findings = append(findings, scenefile.Finding{Entity: w.ID(e), Message: fmt.Sprintf("%q: %v", w.Name(e), err)})
	}
	return findings
}

// checkAsset also imports the asset, since a file that is there but broken fails a game just the same.
func (p *openProject) checkAsset(f *engine.Field, ref assets.Ref) (string, error) {
	path, note, err := p.library.Resolve(ref)
	if err != nil {
		return "", err
	}
	p.used = append(p.used, path)
	kind := catalog.TypeOf(path)
	if f.AssetType != "" && kind.String() != f.AssetType {
		return "", fmt.Errorf("%s is not a file of the type %s", path, f.AssetType)
	}
	var handle interface{ Err() error }
	switch kind {
	case catalog.Model:
		handle = p.library.Model(ref)
	case catalog.Image:
		handle = p.library.Image(ref)
	case catalog.Material:
		handle = p.library.Material(ref)
	default:
		return note, nil
	}
	p.library.Wait()
	return note, handle.Err()
}
