package core

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"

	"github.com/google/uuid"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/internal/scene/project"
	"github.com/diorama-editor/diorama/internal/scene/scenefile"
)

var modelExtensions = []string{".glb", ".gltf", ".fbx", ".obj", ".dae", ".stl", ".ply"}

// IsModel reports whether path has the extension of a model file.
func IsModel(path string) bool {
	return slices.Contains(modelExtensions, strings.ToLower(filepath.Ext(path)))
}

// IsScene reports whether path has the extension of a YAML file.
func IsScene(path string) bool {
	extension := strings.ToLower(filepath.Ext(path))
	return extension == ".yaml" || extension == ".yml"
}

// Progress hears how far a long load has come, on the loading goroutine.
type Progress func(done, total int)

// Load reads a scene, a project folder's main scene, or a model into an
// untitled scene. Any goroutine may call it; [Editor.Show] then adds the
// document, or [Editor.Close] drops it.
func (ed *Editor) Load(path string, progress Progress) (*Document, error) {
	path, err := SceneAt(path)
	if err != nil {
		return nil, err
	}
	if _, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%s: no such file or folder; check the path, or make a project with: diorama new DIR", path)
	}
	if IsModel(path) {
		return ed.loadModel(path)
	}
	stamp := stampOf(path)
	text, err := scenefile.ReadFile(path)
	if err != nil {
		return nil, err
	}
	absolute, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	d, err := ed.start(origin{Path: absolute, Root: project.Find(absolute)}, path, text, progress)
	if err != nil {
		return nil, err
	}
	d.disk.stamp = stamp
	for _, problems := range []scenefile.Problems{d.project.Warnings, d.text.Warnings()} {
		if len(problems) > 0 {
			ed.Log.Warn("%v", problems)
		}
	}
	if ed.hasOtherEditor(d) {
		ed.Log.Warn("%s is also open in another editor. Each keeps its own journal, and saving merges the other's saves.", path)
	}
	if count := d.Conflicts(); count > 0 {
		ed.Log.Warn("%s has %s from a merge to decide.", path, plural(count, "conflict"))
	}
	return d, nil
}

// SceneAt returns the main scene of a project's folder, and any other path as it is.
func SceneAt(dir string) (string, error) {
	if info, err := os.Stat(dir); err != nil || !info.IsDir() {
		return dir, nil
	}
	main := filepath.Join(dir, project.MainScene)
	if _, err := os.Stat(main); err == nil {
		return main, nil
	}
	for _, pattern := range []string{"*" + SceneSuffix, "scenes/" + project.MainScene, "scenes/*" + SceneSuffix, "*/*" + SceneSuffix} {
		if found, _ := fs.Glob(os.DirFS(dir), pattern); len(found) > 0 {
			return filepath.Join(dir, filepath.FromSlash(found[0])), nil
		}
	}
	return "", fmt.Errorf("%s: the folder holds no *%s; make a project there with: diorama new %s", dir, SceneSuffix, JoinWords([]string{dir}))
}

// loadModel fails for a broken model, so that the current scene stays.
func (ed *Editor) loadModel(path string) (*Document, error) {
	absolute, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	w, name := engine.NewWorld(ed.options.Registry), assetName(path)
	w.SetName(w.Root(), name)
	e, err := w.Spawn(ed.options.NewID(), name, 0)
	if err != nil {
		return nil, err
	}
	// The id is the one that a library gives a file outside any project.
	ref := assets.Ref{Path: filepath.ToSlash(absolute)}
	ref.ID = uuid.NewSHA1(uuid.NameSpaceURL, []byte(ref.Path))
	w.Models.Set(e, engine.Model{Asset: ref})
	text, err := scenefile.New(w).Bytes()
	if err != nil {
		return nil, err
	}
	d, err := ed.start(origin{}, path, text, nil)
	if err != nil {
		return nil, err
	}
	d.model = absolute
	if _, err := d.waitForModel(ref); err != nil {
		return nil, errors.Join(err, ed.drop(d))
	}
	return d, nil
}

func (d *Document) waitForModel(ref assets.Ref) (*assets.Model, error) {
	handle := d.library.Model(ref)
	if d.library.Wait(); handle.Get() == nil {
		return nil, handle.Err()
	}
	return handle.Get(), nil
}

// assetName is a file's name without its folder and extensions.
func assetName(path string) string {
	name := filepath.Base(filepath.FromSlash(path))
	for IsModel(name) || IsScene(name) || filepath.Ext(name) == ".scene" {
		name = strings.TrimSuffix(name, filepath.Ext(name))
	}
	return strings.ToValidUTF8(name, "\uFFFD")
}

// NewScene shows a new, empty and untitled scene.
func (ed *Editor) NewScene() (*Document, error) {
	d, err := ed.start(origin{}, "", nil, nil)
	if err == nil {
		ed.Show(d)
	}
	return d, err
}

// LoadTemplate is [Editor.Load] for a scene that must not be saved in place,
// such as a sample. It is untitled, and Save As copies its project along.
func (ed *Editor) LoadTemplate(path string, progress Progress) (*Document, error) {
	text, err := scenefile.ReadFile(path)
	if err != nil {
		return nil, err
	}
	return ed.start(origin{Root: project.Find(path)}, path, text, progress)
}

// IsTemplate reports whether saving will copy a whole project.
func (d *Document) IsTemplate() bool { return d.path == "" && d.root != "" }

// origin is where a document lives. Journals store it.
type origin struct {
	Path string `json:"path"`
	Root string `json:"root"`
}

// start builds a document with a new journal, which is written during the parse.
func (ed *Editor) start(from origin, name string, text []byte, progress Progress) (*Document, error) {
	journal := ed.startJournal(from, text)
	d, err := ed.build(from, name, text, progress)
	if err != nil {
		return nil, errors.Join(err, journal.discard())
	}
	d.journal = journal
	return d, nil
}

// drop releases a document that was never shown. Any goroutine may call it.
func (ed *Editor) drop(d *Document) error {
	d.release()
	return d.journal.discard()
}

// build makes a document of text, which is nil for a new scene.
func (ed *Editor) build(from origin, name string, text []byte, progress Progress) (_ *Document, err error) {
	d := &Document{editor: ed, path: from.Path, root: from.Root, states: map[reflect.Type]any{}, pending: pendingFiles{}}
	registry := ed.options.Registry.Clone()
	if d.project, err = ed.loadProject(from.Root, registry); err != nil {
		return nil, err
	}
	if d.library, err = ed.openLibrary(from); err != nil {
		return nil, err
	}
	d.authored = d.newStage(engine.NewWorld(registry))
	d.authored.expander = d.newExpander(d.authored.world)
	if text == nil {
		d.text = scenefile.New(d.authored.world)
	} else if d.text, err = parse(name, text, d.authored.world, d.authored.expander, progress); err != nil {
		d.release()
		return nil, err
	}
	d.disk.seen, d.disk.project = scenefile.Text{text}, d.project.Text
	d.authored.refresh()
	return d, nil
}

func (ed *Editor) loadProject(root string, registry *engine.Registry) (*project.Project, error) {
	path := filepath.Join(root, project.FileName)
	if _, err := os.Stat(path); root == "" || errors.Is(err, fs.ErrNotExist) {
		return project.Load(nil, registry)
	}
	text, err := scenefile.ReadFile(path)
	if err != nil {
		return nil, err
	}
	return project.Parse(path, text, registry)
}

func parse(name string, text []byte, w *engine.World, expander Expander, progress Progress) (*scenefile.File, error) {
	options := scenefile.Options{Progress: progress}
	if expander != nil {
		options.Expand = expander.Sync
	}
	return scenefile.Open(name, text, w, options)
}

func (ed *Editor) openLibrary(from origin) (*assets.Library, error) {
	options := ed.options.Assets
	options.Outside, options.OnChange = from.Path == "", ed.options.Wake
	return assets.OpenLibrary(from.Root, options)
}

func (d *Document) newExpander(w *engine.World) Expander {
	if d.editor.Hooks.NewExpander == nil {
		return nil
	}
	return d.editor.Hooks.NewExpander(w, d.library, d.ProjectPath())
}

// ProjectPath returns the scene's path within its project, with forward
// slashes, or "" while it is untitled.
func (d *Document) ProjectPath() string {
	relative, err := filepath.Rel(d.root, d.path)
	if d.path == "" || err != nil {
		return ""
	}
	return filepath.ToSlash(relative)
}

func sameFile(a, b string) bool {
	if a == "" || b == "" {
		return false
	}
	first, errA := os.Stat(a)
	second, errB := os.Stat(b)
	if errA == nil && errB == nil {
		return os.SameFile(first, second)
	}
	a, errA = filepath.Abs(a)
	b, errB = filepath.Abs(b)
	return errA == nil && errB == nil && a == b
}
