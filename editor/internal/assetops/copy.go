package assetops

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/internal/asset/catalog"
	"github.com/diorama-editor/diorama/internal/asset/vfs"
	"github.com/diorama-editor/diorama/internal/base/atomicfile"
	"github.com/diorama-editor/diorama/internal/scene/project"
	"github.com/diorama-editor/diorama/internal/scene/terrain"
)

var homeFolders = map[catalog.Type]string{
	catalog.Model: "models", catalog.Image: "textures", catalog.Material: "materials", catalog.Scene: "prefabs",
}

func isTerrain(name string) bool { return strings.HasSuffix(name, terrain.HeaderSuffix) }

// homeOf is the folder for a file's type, or "" for one that is no asset.
func homeOf(name string) string {
	if isTerrain(name) {
		return "terrain"
	}
	return homeFolders[catalog.TypeOf(name)]
}

// copier brings assets into a project with all that they need. It replaces a file only when told to,
// and uses one that is already there with the same content. Any goroutine may run it.
type copier struct {
	options  assets.Options
	registry *engine.Registry
	target   *catalog.Catalog
	// folder takes the place of the folder for each type.
	folder string
	// keepPaths puts a project's files where they were in that project.
	keepPaths bool
	// reading hears of each library that imports a file, so that it can be cancelled.
	reading    func(*assets.Library)
	onRevision onRevision
	// inBulk is set while the files come from a folder or an archive.
	inBulk bool

	// before lists the project as the import found it. A new list for each file would take quadratic time.
	before    *catalog.Index
	brought   map[string]bool // the assets that this import has put in the project or found there
	revised   []string        // the assets about which the user is to be asked
	undecided []string        // the paths, as given, that wait for the answer
	replaced  []string
	copied    map[string]assets.Ref // by the source's disk path
	warnings  []string
}

// bundle is an asset's file and those that it names by relative path, keyed by their paths below a common folder.
type bundle struct {
	main  string
	files map[string][]byte
	// sources holds where each file came from.
	sources map[string]string
}

// bring copies the asset that ref means in from, unless it lies in the project, and returns its reference there.
func (c *copier) bring(from *catalog.Catalog, ref assets.Ref) (assets.Ref, error) {
	name, _, err := from.Resolve(ref.Path, ref.ID)
	if err != nil {
		return ref, err
	}
	source := from.DiskPath(name)
	if known, ok := c.copied[source]; ok {
		return known, nil
	}
	if c.copied == nil {
		c.copied, c.brought = map[string]assets.Ref{}, map[string]bool{}
	}
	c.copied[source] = ref // a prefab that contains itself ends here
	inside, ok := vfs.Disk(c.target.Root()).Within(vfs.Slash(source))
	if !ok {
		if inside, err = c.copy(from, name); err != nil {
			delete(c.copied, source)
			return ref, err
		}
	}
	c.brought[inside] = true
	id, err := c.target.Identify(inside, ref.ID)
	c.copied[source] = assets.Ref{Path: inside, ID: id}
	return c.copied[source], err
}

// redirectFrom brings along what a file refers to. What cannot be brought keeps its reference.
func (c *copier) redirectFrom(from *catalog.Catalog, failure *error) redirect {
	return func(ref assets.Ref) assets.Ref {
		if _, _, err := from.Resolve(ref.Path, ref.ID); err != nil {
			c.warnings = append(c.warnings, fmt.Sprintf("%v; its reference is kept as it is", err))
			return ref
		}
		brought, err := c.bring(from, ref)
		*failure = cmp.Or(*failure, err)
		return brought
	}
}

func (c *copier) copy(from *catalog.Catalog, name string) (string, error) {
	if homeOf(name) == "" {
		return "", errNotAnAsset(name)
	}
	b, err := c.gather(from, name)
	if err != nil {
		return "", err
	}
	folder, err := c.settleRevision(b, c.chooseFolder(name, b))
	if err != nil {
		return "", err
	}
	var written []string
	for file, data := range b.files {
		to := path.Join(folder, file)
		if c.target.IsFile(to) {
			continue
		}
		if err := writeNew(c.target.DiskPath(to), data); err != nil {
			for _, done := range written {
				_ = os.Remove(c.target.DiskPath(done))
			}
			return "", err
		}
		written = append(written, to)
	}
	for file, source := range b.sources {
		to := path.Join(folder, file)
		if meta, _ := from.Meta(source); meta.Settings != (catalog.Settings{}) && slices.Contains(written, to) {
			_, err := c.target.Identify(to, meta.ID)
			if err = cmp.Or(err, c.target.SetSettings(to, meta.Settings)); err != nil {
				return "", err
			}
		}
	}
	if len(written) > 0 {
		c.target.Refresh(written...)
	}
	return path.Join(folder, b.main), nil
}

func errNotAnAsset(name string) error {
	known := slices.Concat(catalog.Model.Extensions(), catalog.Image.Extensions(), catalog.Material.Extensions(), catalog.Scene.Extensions())
	return fmt.Errorf("%s cannot be imported. %s The known types are %s", name, catalog.WhyUnread(name), strings.Join(known, ", "))
}

func writeNew(file string, data []byte) error {
	if err := os.MkdirAll(filepath.Dir(file), 0o777); err != nil {
		return err
	}
	return atomicfile.WriteFile(file, data)
}

func (c *copier) gather(from *catalog.Catalog, name string) (*bundle, error) {
	needs, err := needsOf(from, name, c.options, c.reading)
	if errors.Is(err, assets.ErrCanceled) || err != nil && !c.keepPaths {
		return nil, err // a broken file is not imported, but saving a scene must not fail over one
	}
	root := path.Dir(name)
	for _, need := range needs {
		for _, ok := vfs.Under(root, need); !ok && root != path.Dir(root); _, ok = vfs.Under(root, need) {
			root = path.Dir(root)
		}
	}
	b := &bundle{files: map[string][]byte{}, sources: map[string]string{}}
	b.main, _ = vfs.Under(root, name)
	for _, source := range append(needs, name) {
		file, _ := vfs.Under(root, source)
		if b.files[file], _, err = from.Read(source); err != nil {
			return nil, err
		}
		b.sources[file] = source
	}
	if t := catalog.TypeOf(name); t != catalog.Material && t != catalog.Scene {
		return b, nil
	}
	if vfs.IsAbs(name) {
		// Its references are relative to its own project.
		from = catalog.New(vfs.Disk(project.Find(from.DiskPath(name))), catalog.Options{Outside: true})
	}
	var failure error
	data, err := redirectFile(name, b.files[b.main], c.registry, c.redirectFrom(from, &failure))
	if err == nil {
		b.files[b.main] = data
	} else if !c.keepPaths {
		return nil, err
	}
	return b, failure
}

// needsOf imports a model or an image to learn whether it loads and which files it reads.
func needsOf(files *catalog.Catalog, name string, options assets.Options, reading func(*assets.Library)) ([]string, error) {
	if isTerrain(name) {
		return terrain.Files(files, name)
	}
	if t := catalog.TypeOf(name); t != catalog.Model && t != catalog.Image {
		return nil, nil
	}
	library := sideLibrary(files, options)
	defer library.Close()
	request(library, assets.Ref{Path: name})
	if reading != nil {
		reading(library)
	}
	library.Wait()
	result := library.Imports()[0]
	return slices.DeleteFunc(slices.Clone(result.Needs), func(need string) bool { return !files.IsFile(need) }), result.Err
}

// chooseFolder returns the first folder where no file of the bundle would clash with a different one.
func (c *copier) chooseFolder(name string, b *bundle) string {
	home := cmp.Or(c.folder, homeOf(name))
	root := path.Clean(strings.TrimSuffix(name, b.main))
	var choices []string
	if c.keepPaths && !vfs.IsAbs(name) {
		choices = append(choices, root)
	}
	// Models of one pack share their textures, so they share a folder named like the pack's.
	if pack := path.Base(root); (len(b.files) > 1 || isTerrain(name)) && checkName(pack) == nil {
		choices = append(choices, path.Join(home, pack))
	} else {
		choices = append(choices, home)
	}
	stem := strings.TrimLeft(catalog.Stem(name), ".~ ")
	choices = append(choices, path.Join(home, stem))
	for n := 2; ; n++ {
		if at := slices.IndexFunc(choices, func(folder string) bool { return c.fits(folder, b) }); at >= 0 {
			return choices[at]
		}
		choices = []string{path.Join(home, fmt.Sprintf("%s %d", stem, n))}
	}
}

func (c *copier) fits(folder string, b *bundle) bool {
	// Every tile of a folder belongs to its terrain, so two different ones cannot share it.
	if header := path.Join(folder, b.main); isTerrain(header) && c.target.IsFile(header) {
		tiles, err := terrain.Files(c.target, header)
		if err != nil || len(tiles) != len(b.files)-1 || slices.ContainsFunc(tiles, func(tile string) bool { return b.files[path.Base(tile)] == nil }) {
			return false
		}
	}
	for file, data := range b.files {
		there, _, err := c.target.Read(path.Join(folder, file))
		if err == nil && !bytes.Equal(there, data) {
			return false
		}
		if info, statErr := c.target.Stat(path.Join(folder, file)); statErr == nil && info.IsDir() {
			return false
		}
	}
	return true
}
