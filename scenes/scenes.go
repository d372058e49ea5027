// Package scenes loads Diorama scenes into a Go game and runs them. It needs no
// cgo, window or GPU.
//
// [Load] reads a scene from any [fs.FS], with its prefabs, models and the
// project's declared components. [Scene.Start] adds the simulation, the game's
// systems and animation, in the order in which the editor's Play runs them.
package scenes

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"sync"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/engine/anim"
	"github.com/diorama-editor/diorama/engine/sim"
	"github.com/diorama-editor/diorama/internal/scene/block"
	"github.com/diorama-editor/diorama/internal/scene/prefab"
	"github.com/diorama-editor/diorama/internal/scene/project"
	"github.com/diorama-editor/diorama/internal/scene/scenefile"
	"github.com/diorama-editor/diorama/internal/scene/spline"
	"github.com/diorama-editor/diorama/internal/scene/terrain"
)

// Options adds a game to a scene. Every field is optional. Components and
// Systems are the same functions that app.Main takes.
type Options struct {
	// Components registers the game's components with [engine.Register].
	Components func(*engine.Registry) error
	// Systems adds the game's systems when the scene starts.
	Systems func(*engine.WorldTick, *engine.World) error
	// NoRules leaves out the built-in simulation: characters, behaviours, rigid bodies,
	// triggers, items and spawners. The game's systems and animation still run.
	NoRules bool
	// Assets configures the scene's library.
	Assets assets.Options
	// Workers is the number of goroutines that run systems. Zero means one for
	// each processor. It never changes a result.
	Workers int
	// Warn hears of faults that do not stop the game, such as an override that no
	// longer applies or an unknown clip. It is never called concurrently.
	Warn func(message string)
}

// Scene is a loaded scene.
type Scene struct {
	World *engine.World
	// Library holds the scene's models, and loads the project's other assets on request.
	Library *assets.Library

	options  Options
	items    *sim.Catalog
	game     *Game
	warnings sync.Mutex
}

// NewRegistry returns a registry with every standard component, the simulation's
// included. [Load] makes its own; this is for worlds that are built in code.
func NewRegistry() *engine.Registry {
	r := engine.NewRegistry()
	if err := errors.Join(sim.Register(r), block.Register(r), terrain.Register(r), spline.Register(r)); err != nil {
		panic(err) // the standard components never clash
	}
	return r
}

// Load reads the scene called name. Its project is the nearest folder of fsys,
// from the scene upward, that holds diorama.yaml, else the scene's own folder.
//
// It fails, naming the file and the place, for a faulty scene or prefab, for
// merge conflicts that are still open, and for a model that cannot be read.
// Models must be glTF or GLB, as in a project packed by `diorama bake`.
func Load(fsys fs.FS, name string, options Options) (*Scene, error) {
	name = path.Clean(name)
	text, err := readScene(fsys, name)
	if err != nil {
		return nil, err
	}
	root, inProject := findRoot(fsys, name)
	if fsys, err = fs.Sub(fsys, root); err != nil {
		return nil, err
	}
	s := &Scene{options: options}
	registry, err := s.readProject(fsys)
	if err != nil {
		return nil, err
	}
	s.World, s.Library = engine.NewWorld(registry), assets.NewLibrary(fsys, options.Assets)
	if err = s.readEntities(name, inProject, text); err == nil {
		err = s.loadModels(name)
	}
	if err != nil {
		s.Library.Close()
		return nil, err
	}
	anim.Attach(s.World, s.Library)
	return s, nil
}

func readScene(fsys fs.FS, name string) ([]byte, error) {
	switch info, err := fs.Stat(fsys, name); {
	case err != nil:
		return nil, err
	case info.IsDir():
		return nil, fmt.Errorf("%s is a folder; name a scene in it, such as %s", name, path.Join(name, project.MainScene))
	case info.Size() > scenefile.MaxSize:
		return nil, fmt.Errorf("%s: the file is larger than the limit of %d GiB", name, (scenefile.MaxSize+1)>>30)
	}
	return fs.ReadFile(fsys, name)
}

// findRoot returns the project's folder and the scene's path within it.
func findRoot(fsys fs.FS, name string) (root, inProject string) {
	for root, inProject = path.Dir(name), path.Base(name); ; root, inProject = path.Dir(root), path.Join(path.Base(root), inProject) {
		if _, err := fs.Stat(fsys, path.Join(root, project.FileName)); err == nil {
			return root, inProject
		}
		if root == path.Dir(root) {
			return path.Dir(name), path.Base(name)
		}
	}
}

func (s *Scene) readProject(fsys fs.FS) (*engine.Registry, error) {
	registry := NewRegistry()
	if s.options.Components != nil {
		if err := s.options.Components(registry); err != nil {
			return nil, err
		}
	}
	p, err := project.Load(fsys, registry)
	if err != nil {
		return nil, err
	}
	s.warnOf(p.Warnings)
	s.items, err = sim.ParseCatalog(p.Text)
	return registry, err
}

func (s *Scene) readEntities(name, inProject string, text []byte) error {
	expander := prefab.NewExpander(s.World, s.Library, inProject)
	defer expander.Close()
	file, err := scenefile.Open(name, text, s.World, scenefile.Options{Expand: expander.Sync})
	if err != nil {
		return err
	}
	defer file.Close()
	if err := file.Unresolved(); err != nil {
		return err
	}
	if err := expander.Err(); err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	s.warnOf(file.Warnings())
	for _, orphan := range expander.Findings() {
		s.warn(name + ": " + orphan.Message)
	}
	return nil
}

func (s *Scene) loadModels(name string) error {
	s.World.LoadAssets(s.Library, engine.ModelAssets)
	for _, imported := range s.Library.Imports() {
		for _, warning := range imported.Warnings {
			s.warn(imported.Path + ": " + warning)
		}
	}
	failures := []error{s.importErrors()}
	for e, err := range s.World.GeneratorProblems() {
		failures = append(failures, fmt.Errorf("%s: %q: %w", name, s.World.Name(e), err))
	}
	return errors.Join(failures...)
}

func (s *Scene) importErrors() error {
	var failures []error
	for _, imported := range s.Library.Imports() {
		failures = append(failures, imported.Err)
	}
	return errors.Join(failures...)
}

func (s *Scene) warn(message string) {
	if s.options.Warn != nil {
		s.warnings.Lock()
		defer s.warnings.Unlock()
		s.options.Warn(message)
	}
}

func (s *Scene) warnOf(problems scenefile.Problems) {
	for _, problem := range problems {
		s.warn(problem.Error())
	}
}

// Named returns the first entity, depth first, that has the name, or zero.
// It searches the whole scene, so keep the result.
func (s *Scene) Named(name string) ecs.Entity {
	for e := range s.World.Descendants(s.World.Root()) {
		if s.World.Name(e) == name {
			return e
		}
	}
	return 0
}

// Close ends the game, if it was started, and the library's background work. It
// returns any panics of the actors' OnDestroy. The world can still be read.
func (s *Scene) Close() (err error) {
	if s.game != nil {
		err = s.game.close()
	}
	s.Library.Close()
	return err
}
