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
	"github.com/diorama-editor/diorama/internal/asset/catalog"
	"github.com/diorama-editor/diorama/internal/asset/vfs"
	"github.com/diorama-editor/diorama/internal/scene/project"
	"github.com/diorama-editor/diorama/internal/scene/scenefile"
)

// IsModel reports whether path has the extension of a model file.
func IsModel(path string) bool { return catalog.TypeOf(path) == catalog.Model }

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
	path, err := ed.sceneAt(path)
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
	// A scene may have any name, but a fault in a file of another type is not one of YAML's.
	if t := catalog.TypeOf(path); err != nil && !IsScene(path) && !slices.Contains([]string{"", ".scene", ".json"}, strings.ToLower(filepath.Ext(path))) {
		if t == catalog.Unknown {
			return nil, fmt.Errorf("%s cannot be opened. %s", path, catalog.WhyUnread(path))
		}
		return nil, fmt.Errorf("%s cannot be opened: it is not a scene or a model", path)
	}
	if err != nil {
		return nil, err
	}
	d.file.stamp = stamp
	d.file.noteID()
	for _, problems := range []scenefile.Problems{d.Project().Warnings, d.authored.text.Warnings()} {
		if len(problems) > 0 {
			ed.Log.Warn("%v", problems)
		}
	}
	if ed.HasOtherEditor(d) {
		ed.Log.Warn("%s is also open in another editor. Each keeps its own journal, and saving merges the other's saves.", path)
	}
	if count := len(scenefile.Conflicts(d.authored.world)); count > 0 {
		ed.Log.Warn("%s has %s from a merge to decide.", path, plural(count, "conflict"))
	}
	return d, nil
}

// SceneAt returns the scene that a project's folder or its diorama.yaml stands
// for, and any other path as it is. That is main.scene.yaml, or else the first
// scene that is not in the folder of prefabs.
func SceneAt(path string) (string, error) {
	dir, isProject := projectAt(path)
	if !isProject {
		return path, nil
	}
	name, err := project.FirstScene(os.DirFS(dir))
	if errors.Is(err, project.ErrNoScene) {
		return "", fmt.Errorf("%s: %w; make a project there with: diorama new %s", dir, err, JoinWords([]string{dir}))
	} else if err != nil {
		return "", fmt.Errorf("%s: %w", dir, err)
	}
	return filepath.Join(dir, filepath.FromSlash(name)), nil
}

// PrefabFolder is where a prefab goes when no path is given.
const PrefabFolder = project.PrefabFolder

func projectAt(path string) (dir string, ok bool) {
	info, err := os.Stat(path)
	if err == nil && !info.IsDir() && filepath.Base(path) == project.FileName {
		return filepath.Dir(path), true
	}
	return path, err == nil && info.IsDir()
}

// sceneAt is SceneAt, and says so when a folder stands for another scene than its main one.
func (ed *Editor) sceneAt(path string) (string, error) {
	scene, err := SceneAt(path)
	if dir, isProject := projectAt(path); err == nil && isProject && scene != filepath.Join(dir, project.MainScene) {
		ed.Log.Warn("%s has no %s, so this is %s.", dir, project.MainScene, scene)
	}
	if catalog.TypeOf(scene) == catalog.Material {
		return "", fmt.Errorf("%s is a material, not a scene", scene)
	}
	return scene, err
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
	ref := assets.Ref{Path: vfs.Slash(absolute)}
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

// NewScene shows a new, empty and untitled scene. It belongs to the active scene's project, if that has one.
func (ed *Editor) NewScene() (*Document, error) {
	var from origin
	if ed.active != nil && ed.active.InProject() {
		from = origin{Root: ed.active.Root(), InProject: true}
	}
	d, err := ed.start(from, "", nil, nil)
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

// start builds a document with a new journal, which is written during the parse.
func (ed *Editor) start(from origin, name string, text []byte, progress Progress) (*Document, error) {
	projectText, _, err := readDisk(from.Root, project.FileName)
	if err != nil {
		return nil, err
	}
	d, err := ed.newDocument(from, projectText)
	if err != nil {
		return nil, err
	}
	d.journal = ed.startJournal(from, projectText, text)
	if err := d.readScene(name, text, progress); err != nil {
		return nil, errors.Join(err, ed.drop(d))
	}
	return d, nil
}

// drop releases a document that was never shown. Any goroutine may call it.
func (ed *Editor) drop(d *Document) error {
	d.release()
	return d.journal.discard()
}

// newDocument returns a document that has yet to read its scene.
func (ed *Editor) newDocument(from origin, projectText []byte) (_ *Document, err error) {
	d := &Document{editor: ed, origin: from, journal: &recorder{}, states: map[reflect.Type]any{}}
	d.file, d.settings = sceneFile{doc: d}, projectSettings{doc: d, text: projectText, latest: projectText}
	if d.library, err = ed.openLibrary(from); err != nil {
		return nil, err
	}
	d.workspace = newWorkspace(ed, from.Root, projectText)
	d.workspace.documents = []*Document{d}
	return d, nil
}

// readScene fills the document from text, which is nil for a new scene.
func (d *Document) readScene(name string, text []byte, progress Progress) (err error) {
	reader := sceneReader{name: name, projectPath: d.ProjectPath(), library: d.library, newExpander: d.editor.Hooks.NewExpander, progress: progress}
	if d.settings.Project, reader.registry, err = d.editor.parseProject(d.Root(), d.settings.text); err != nil {
		return err
	}
	if d.authored, err = reader.open(text, &d.selectionVersion); err != nil {
		return err
	}
	d.authored.doc = d
	d.file.noteReloaded(text, text, false)
	d.authored.refresh()
	return nil
}

func (ed *Editor) openLibrary(from origin) (*assets.Library, error) {
	options := ed.options.Assets
	options.Outside, options.OnChange = from.Path == "" && !from.InProject, ed.options.Wake
	return assets.OpenLibrary(from.Root, options)
}

// moveTo makes another place the document's. It writes nothing.
func (d *Document) moveTo(to origin) error {
	if to == d.origin {
		return nil
	}
	if to.Root != d.Root() || !d.InProject() {
		library, err := d.editor.openLibrary(to)
		if err != nil {
			return err
		}
		d.library.Close()
		d.library = library
		d.workspace.showIn(library)
	}
	d.origin, d.model = to, ""
	d.file.cancelReload()
	d.renewExpander()
	return nil
}

// renewExpander follows a change to what the expander was made with.
func (d *Document) renewExpander() {
	if s := d.authored; s.expander != nil {
		s.expander.Close()
		s.expander = d.editor.Hooks.NewExpander(s.world, d.library, d.ProjectPath())
	}
	d.authored.refresh()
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
