package export

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"iter"
	"maps"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/google/uuid"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/internal/asset/catalog"
	"github.com/diorama-editor/diorama/internal/asset/materialfile"
	"github.com/diorama-editor/diorama/internal/asset/vfs"
	"github.com/diorama-editor/diorama/internal/base/yamltext"
	"github.com/diorama-editor/diorama/internal/scene/project"
	"github.com/diorama-editor/diorama/internal/scene/scenefile"
	"github.com/diorama-editor/diorama/internal/scene/terrain"
)

// Baked counts what [Bake] packed.
type Baked struct {
	Scenes, Models, Files int
	Unused                int // models, images and materials that were left out
	Warnings              []string
}

// BakeOptions are the choices of [Bake].
type BakeOptions struct {
	All     bool   // also pack the assets that no scene uses
	Comment string // of the zip
}

// Bake packs a project as a zip that a game can load without cgo: its scenes and what they use.
// Each model becomes a GLB with its import settings applied.
// The same project gives the same bytes.
//
// It declares the project's components in registry. It fails when a scene
// cannot be read, has merge conflicts, or uses a file that is missing or broken.
func Bake(out io.Writer, library *assets.Library, options assets.Options, registry *engine.Registry, choices BakeOptions) (Baked, error) {
	files := catalog.Of(library.FS())
	b := baker{
		archive: zip.NewWriter(out), library: library, options: options, files: files, index: files.Index(), registry: registry,
		renamed: map[string]string{}, users: map[string]string{}, textures: newSharedTextures(), wanted: map[string]bool{}, packed: map[string]bool{},
	}
	if b.index.Truncated {
		return Baked{}, fmt.Errorf("the folder holds more than %d files; is it the project's?", catalog.MaxEntries)
	}
	scenes := b.index.OfType(catalog.Scene)
	if len(scenes) == 0 {
		return Baked{}, errors.New("it holds no *.scene.yaml; make a project with: diorama new DIR")
	}
	declared, err := project.Load(library.FS(), registry)
	if err != nil {
		return Baked{}, err
	}
	b.wantMentioned(engine.YAMLValue(string(declared.Text)))
	b.nameModels()
	var errs []error
	for _, name := range scenes {
		errs = append(errs, b.scene(name))
	}
	for _, name := range slices.Sorted(maps.Keys(b.wanted)) {
		if strings.HasSuffix(name, terrain.HeaderSuffix) {
			errs = append(errs, b.wantTiles(name))
		}
	}
	if err := errors.Join(errs...); err != nil {
		return Baked{}, err
	}
	for _, e := range b.index.Entries {
		if e.Type == catalog.Material && (choices.All || b.wanted[e.Path]) {
			b.wantTextures(e.Path)
		}
	}
	for _, e := range b.index.Entries {
		if !b.wanted[e.Path] && (e.Type == catalog.Model || e.Type == catalog.Image || e.Type == catalog.Material) {
			if choices.All {
				b.wanted[e.Path] = true
			} else {
				b.Unused++
			}
		}
	}
	if files.IsFile(project.FileName) {
		b.wanted[project.FileName] = true
	}
	var models []string
	for _, name := range slices.Sorted(maps.Keys(b.wanted)) {
		if catalog.TypeOf(name) == catalog.Model {
			models = append(models, name)
		} else if !b.packed[name] {
			errs = append(errs, b.copy(name))
		}
	}
	errs = append(errs, b.models(models), b.archive.SetComment(choices.Comment), b.archive.Close())
	return b.Baked, errors.Join(errs...)
}

type baker struct {
	Baked
	archive  *zip.Writer
	library  *assets.Library
	options  assets.Options
	files    *catalog.Catalog
	index    *catalog.Index
	registry *engine.Registry
	renamed  map[string]string // the GLB of each model in another format
	users    map[string]string // a scene that refers to each file
	wanted   map[string]bool
	packed   map[string]bool
	textures sharedTextures
}

// nameModels gives x.fbx the name x.glb or, where another model has a claim to that, x.fbx.glb.
func (b *baker) nameModels() {
	models, claims := b.index.OfType(catalog.Model), map[string]int{}
	plain := func(name string) string { return strings.TrimSuffix(name, path.Ext(name)) + ".glb" }
	for _, name := range models {
		claims[strings.ToLower(plain(name))]++
	}
	for _, name := range models {
		if strings.EqualFold(path.Ext(name), ".glb") {
			continue
		}
		to := plain(name)
		if claims[strings.ToLower(to)] > 1 {
			for to = name + ".glb"; claims[strings.ToLower(to)] > 0; {
				to += ".glb"
			}
			claims[strings.ToLower(to)]++
		}
		b.renamed[name] = to
	}
}

// scene packs a scene with its references pointing at the packed files.
func (b *baker) scene(name string) error {
	text, _, err := b.files.Read(name)
	if err != nil {
		return err
	}
	w := engine.NewWorld(b.registry)
	file, err := scenefile.Open(name, text, w, scenefile.Options{})
	if err != nil {
		return err
	}
	defer file.Close()
	errs := []error{file.Unresolved()}
	paths := map[assets.Ref]string{}
	redirect := func(v engine.Value) engine.Value {
		ref := v.Asset()
		if _, seen := paths[ref]; !seen && !ref.IsZero() {
			found, _, err := b.library.Resolve(ref)
			if paths[ref] = found; err != nil {
				errs = append(errs, fmt.Errorf("%s: %w", name, err))
			} else if b.users[found], b.wanted[found] = name, true; b.renamed[found] != "" {
				paths[ref] = b.renamed[found]
			}
		}
		v.Text = paths[ref]
		return v
	}
	for _, schema := range b.registry.All() {
		for _, field := range schema.Fields {
			if !field.Holds(engine.KindAsset) {
				continue
			}
			for _, e := range w.With(schema) {
				old := w.Get(e, field)
				if changed := old.Map(engine.KindAsset, redirect); !changed.Equal(old) {
					w.Set(e, field, changed)
				}
			}
		}
	}
	if err := errors.Join(errs...); err != nil {
		return err
	}
	scenefile.EachAssetField(w, false, func(_ ecs.Entity, f *engine.Field, v engine.Value) {
		if f.Holds(engine.KindYAML) {
			b.wantMentioned(v)
		}
	})
	for _, unknown := range w.Unknowns.Values() {
		for _, entry := range unknown.Entries {
			b.wantMentioned(engine.YAMLValue(string(entry.Value)))
		}
	}
	if text, err = file.Bytes(); err != nil {
		return err
	}
	if engine.Setting[engine.Environment](w).Bounce {
		if err := b.light(name); err != nil {
			return err
		}
	}
	b.Scenes++
	return b.add(name, text, b.index.Meta(name))
}

// wantMentioned packs the files that are named in text with no schema: an override, a component that
// only the game knows, or the project's file. Such a name may mean something else, so it need not exist.
func (b *baker) wantMentioned(v engine.Value) {
	scenefile.RedirectAssets(v, b.want)
	v.Map(engine.KindYAML, func(v engine.Value) engine.Value {
		if strings.Contains(v.Text, ".") {
			b.wantOtherFiles(yamltext.Fragment(v.Text))
		}
		return v
	})
}

// wantOtherFiles finds those of no type that Diorama reads, such as a game's sounds.
func (b *baker) wantOtherFiles(n *yamltext.Node) {
	for child := range n.Children() {
		b.wantOtherFiles(child)
	}
	if n == nil || path.Ext(n.Text) == "" || !fs.ValidPath(n.Text) || slices.ContainsFunc(strings.Split(n.Text, "/"), catalog.Ignored) {
		return
	}
	if !catalog.IsZip(n.Text) && b.files.IsFile(n.Text) {
		b.wanted[n.Text] = true
	}
}

// wantTiles packs the folder that a terrain's header stands for.
func (b *baker) wantTiles(header string) error {
	tiles, err := terrain.Files(b.files, header)
	for _, name := range tiles {
		b.wanted[name] = true
		err = errors.Join(err, terrain.CheckTile(b.files, name))
	}
	return err
}

func (b *baker) want(ref assets.Ref) assets.Ref {
	if found, _, err := b.library.Resolve(ref); err == nil && !vfs.IsAbs(found) {
		b.wanted[found] = true
	}
	return ref
}

func (b *baker) wantTextures(material string) {
	data, _, err := b.files.Read(material)
	if err != nil {
		return // copying it reports this
	}
	file, _, err := materialfile.Parse(material, data)
	if err != nil {
		b.Warnings = append(b.Warnings, err.Error())
		return
	}
	for _, ref := range file.Refs() {
		if ref := assets.Ref(*ref); !ref.IsZero() {
			b.want(ref)
		}
	}
}

// loaded yields models a few at a time, which keeps the processors busy and the memory bounded.
func (b *baker) loaded(names []string) iter.Seq2[string, *assets.Handle[assets.Model]] {
	return func(yield func(string, *assets.Handle[assets.Model]) bool) {
		for few := range slices.Chunk(names, 8) {
			library := assets.NewLibrary(b.library.FS(), b.options)
			for _, name := range few {
				library.Model(assets.Ref{Path: name})
			}
			library.Wait()
			stopped := slices.ContainsFunc(few, func(name string) bool { return !yield(name, library.Model(assets.Ref{Path: name})) })
			if library.Close(); stopped {
				return
			}
		}
	}
}

// models loads them twice: which textures they share is known only once all have been seen.
func (b *baker) models(names []string) error {
	for _, handle := range b.loaded(names) {
		if handle.Get() != nil {
			b.textures.count(handle.Get())
		}
	}
	var errs []error
	for name, handle := range b.loaded(names) {
		switch {
		case handle.Get() != nil:
			errs = append(errs, b.model(name, handle.Get()))
		case b.users[name] != "":
			errs = append(errs, fmt.Errorf("%s: %w", b.users[name], handle.Err()))
		default:
			b.Warnings = append(b.Warnings, fmt.Sprintf("%v; it is left out", handle.Err()))
		}
	}
	return errors.Join(errs...)
}

func (b *baker) model(name string, model *assets.Model) error {
	var glb bytes.Buffer
	out := newBuilder()
	out.outside = func(key imageKey) string {
		stored, err := b.sharedTexture(key)
		if err != nil {
			out.fail(err)
		}
		return uriOf(stored, name)
	}
	if err := out.writeModel(&glb, model); err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	if model.Omitted != nil {
		b.Warnings = append(b.Warnings, omissions(model))
	}
	for _, warning := range model.Warnings {
		b.Warnings = append(b.Warnings, name+": "+warning)
	}
	meta := b.index.Meta(name)
	meta.Settings = meta.Unbaked()
	if to := b.renamed[name]; to != "" {
		// The old name still finds the file, from a prefab's overrides or a game's code.
		if meta.ID == uuid.Nil {
			meta.ID = uuid.NewSHA1(uuid.NameSpaceURL, []byte(name))
		}
		meta.Former, name = append(slices.Clone(meta.Former), name), to
	}
	b.Models++
	return b.add(name, glb.Bytes(), meta)
}

func (b *baker) copy(name string) error {
	data, err := fs.ReadFile(b.files, name)
	if err != nil {
		return err
	}
	if catalog.TypeOf(name) == catalog.Image {
		b.textures.packedFile(name, data, b.index.Meta(name).ColorSpace)
	}
	return b.add(name, data, b.index.Meta(name))
}

// add packs a file, and its identity when it has one.
func (b *baker) add(name string, data []byte, meta catalog.Meta) error {
	b.packed[name] = true
	b.Files++
	if err := b.write(name, data); err != nil || meta.ID == uuid.Nil && meta.Settings == (catalog.Settings{}) {
		return err
	}
	meta.Path, meta.Hash, meta.Size = name, catalog.HashOf(data), int64(len(data))
	return b.write(name+catalog.MetaSuffix, meta.Encode(nil))
}

func (b *baker) write(name string, data []byte) error {
	header := &zip.FileHeader{Name: name, Method: zip.Deflate, Modified: time.Date(2000, 1, 1, 0, 0, 0, 0, time.UTC)}
	header.SetMode(0o644)
	entry, err := b.archive.CreateHeader(header)
	if err == nil {
		_, err = entry.Write(data)
	}
	return err
}
