package sculpt

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"github.com/google/uuid"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/editor/internal/core"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/internal/asset/catalog"
	"github.com/diorama-editor/diorama/internal/scene/project"
	"github.com/diorama-editor/diorama/internal/scene/scenefile"
	"github.com/diorama-editor/diorama/internal/scene/terrain"
)

// conflictField names the place of a conflict within a tile.
const conflictField = "strokes"

func tileKind() core.FileKind {
	return core.FileKind{
		Suffix: terrain.TileSuffix, Decode: terrain.Decode, Encode: terrain.Encode, FixedLayout: true, Held: heldConflicts,
		Locate: func(header, written string) string { return path.Join(path.Dir(header), path.Base(written)) },
		Merge: func(_ *core.Document, _ string, base, ours, theirs []byte) (merged []byte, listed []core.FileConflict, err error) {
			merged, conflicts, err := terrain.Merge(base, ours, theirs)
			for _, c := range conflicts {
				listed = append(listed, listConflict(assets.Ref{}, c))
			}
			return merged, listed, err
		},
		Resolve: func(_ *core.Document, _ string, content []byte, c core.FileConflict, side scenefile.Side) ([]byte, error) {
			return terrain.Resolve(content, conflictOf(c), unquote(c.Value(side)))
		},
		Summary: func(c core.FileConflict, side scenefile.Side) string {
			key, _ := terrain.ParseName(path.Base(c.File.Path))
			return conflictOf(c).Describe(key.Sheet, unquote(c.Value(side)))
		},
	}
}

func listConflict(file assets.Ref, c terrain.Conflict) core.FileConflict {
	return core.FileConflict{File: file, Field: conflictField, Base: `"` + c.Base + `"`, Ours: `"` + c.Ours + `"`, Theirs: `"` + c.Theirs + `"`}
}

func conflictOf(c core.FileConflict) terrain.Conflict {
	return terrain.Conflict{Base: unquote(c.Base), Ours: unquote(c.Ours), Theirs: unquote(c.Theirs)}
}

func unquote(word string) string { return strings.Trim(word, `"'`) }

func terrains(w *engine.World) []ecs.Entity {
	return w.With(engine.SchemaOf[terrain.Terrain](w.Registry))
}

func tileRef(w *engine.World, e ecs.Entity, key terrain.Key) assets.Ref {
	return assets.Ref{Path: path.Join(terrain.FieldOf(w, e).Folder(), key.Name()), ID: terrain.Of(w, e).Tiles.ID}
}

func heldConflicts(d *core.Document) (all []core.FileConflict) {
	w := d.AuthoredWorld()
	for _, e := range terrains(w) {
		f := terrain.FieldOf(w, e)
		if f == nil || len(f.Conflicts()) == 0 {
			continue
		}
		for _, key := range slices.SortedFunc(maps.Keys(f.Conflicts()), terrain.CompareKeys) {
			for _, c := range f.Conflicts()[key] {
				if listed := listConflict(tileRef(w, e, key), c); !slices.Contains(all, listed) {
					all = append(all, listed)
				}
			}
		}
	}
	return all
}

// write puts an edit of e's terrain into its tiles, and brings the terrain up to date.
func write(tx *core.Tx, e ecs.Entity, edit terrain.Edit) error {
	if len(edit) == 0 {
		return nil
	}
	w := tx.World()
	if err := terrain.FieldOf(w, e).Unreadable(); err != nil {
		return err
	}
	if terrain.Of(w, e).Tiles.IsZero() || isShared(w, e) {
		if err := separate(tx, e, tx.Document().Path()); err != nil {
			return err
		}
	}
	return writeTiles(tx, e, edit)
}

func writeTiles(tx *core.Tx, e ecs.Entity, edit terrain.Edit) error {
	for key, tile := range edit {
		if err := tx.EditFile(tileRef(tx.World(), e, key), func(old []byte) ([]byte, error) { return tile.Content(old), nil }); err != nil {
			return err
		}
	}
	tx.Refresh()
	return nil
}

// isShared reports whether a change of e's tiles would change another terrain: a
// duplicate, or the prefab that it comes from.
func isShared(w *engine.World, e ecs.Entity) bool {
	folder := terrain.FieldOf(w, e).Folder()
	if w.Members.Has(e) && terrain.Of(w, e).Tiles.ID != headerID(w.ID(e), folder) {
		return true
	}
	return slices.ContainsFunc(terrains(w), func(other ecs.Entity) bool { return other != e && terrain.FieldOf(w, other).Folder() == folder })
}

// headerID is derived, so that two branches which first sculpt the same terrain make the same files.
func headerID(entity uuid.UUID, folder string) uuid.UUID {
	return uuid.NewSHA1(entity, []byte(path.Base(folder)))
}

// separate gives a terrain a folder of its own, beside a scene, with a copy of its tiles.
func separate(tx *core.Tx, e ecs.Entity, scene string) error {
	w := tx.World()
	if len(terrain.FieldOf(w, e).Conflicts()) > 0 {
		return fmt.Errorf("%q has merge conflicts in its tiles; resolve those first", w.Name(e))
	}
	tiles, folder := terrain.FieldOf(w, e).Tiles(), freeFolder(tx.Document(), scene, w.Name(e))
	header := assets.Ref{Path: path.Join(folder, "tiles"+terrain.HeaderSuffix), ID: headerID(w.ID(e), folder)}
	meta := catalog.Meta{ID: header.ID, Path: header.Path, Hash: catalog.HashOf([]byte(terrain.Header)), Size: int64(len(terrain.Header))}
	if err := errors.Join(tx.WriteFile(header.Path, []byte(terrain.Header)), tx.WriteFile(header.Path+catalog.MetaSuffix, meta.Encode(nil))); err != nil {
		return err
	}
	for key, tile := range tiles {
		ref := assets.Ref{Path: path.Join(folder, key.Name()), ID: header.ID}
		if err := tx.EditFile(ref, func([]byte) ([]byte, error) { return tile.Content(nil), nil }); err != nil {
			return err
		}
	}
	err := tx.Set(e, field(w, "tiles"), engine.AssetValue(header))
	tx.Refresh()
	return err
}

// freeFolder names a new folder after the scene and the entity.
func freeFolder(d *core.Document, scene, entity string) string {
	parent, name := "terrain", entity
	if inProject, err := filepath.Rel(d.Root(), scene); scene != "" && err == nil && filepath.IsLocal(inProject) {
		inProject = filepath.ToSlash(inProject)
		parent, name = path.Join(path.Dir(inProject), parent), catalog.Stem(inProject)+" "+entity
	}
	words := strings.FieldsFunc(strings.ToLower(name), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	letters := []rune(strings.Join(append(words, "tiles"), "-"))
	base, files := path.Join(parent, string(letters[:min(len(letters), 60)])), catalog.Of(d.Library().FS())
	for folder, n := base, 2; ; folder, n = fmt.Sprintf("%s-%d", base, n), n+1 {
		if _, err := files.Stat(folder); err != nil {
			return folder
		}
	}
}

// checkNamesakes refuses to save unsaved tiles into a folder that another project already has,
// where they would become part of that project's terrain.
func checkNamesakes(d *core.Document, root string) error {
	for _, name := range d.PendingFiles() {
		if _, err := os.Stat(filepath.Join(root, path.Dir(name))); err == nil && strings.HasSuffix(name, terrain.TileSuffix) {
			return fmt.Errorf("%s has unsaved strokes here, and %s holds another folder of that name; save the scene in its own project first, or choose another project", path.Dir(name), root)
		}
	}
	return nil
}

// separateScene gives a scene that is saved under another name tiles of its own,
// and leaves the old scene's as they were saved. Into another project, all files are copied anyway.
func separateScene(tx *core.Tx, scene string) error {
	d, w := tx.Document(), tx.World()
	if root := project.Find(scene); root != d.Root() {
		return checkNamesakes(d, root)
	}
	if !d.InProject() || d.Path() == "" {
		return nil
	}
	for _, e := range slices.Clone(terrains(w)) {
		header, f := terrain.Of(w, e).Tiles, terrain.FieldOf(w, e)
		if f.Folder() == "" || w.Members.Has(e) && header.ID != headerID(w.ID(e), f.Folder()) {
			continue
		}
		if saved, err := d.ReadSaved(header); err != nil || saved == nil {
			continue // the old scene has never had them
		}
		folder := f.Folder()
		if err := errors.Join(f.Unreadable(), separate(tx, e, scene), revertTiles(tx, folder, header.ID)); err != nil {
			return err
		}
	}
	return nil
}

func revertTiles(tx *core.Tx, folder string, id uuid.UUID) error {
	d := tx.Document()
	for _, name := range d.PendingFiles() {
		if ref := (assets.Ref{Path: name, ID: id}); path.Dir(name) == folder && strings.HasSuffix(name, terrain.TileSuffix) {
			if err := tx.EditFile(ref, func([]byte) ([]byte, error) { return d.ReadSaved(ref) }); err != nil {
				return err
			}
		}
	}
	return nil
}
