package core

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/google/uuid"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/internal/scene/scenefile"
)

// prefabKind is that of the scenes which a step of another scene changes.
func prefabKind(suffix string) FileKind {
	return FileKind{Suffix: suffix, Merge: mergePrefab, Resolve: resolvePrefab, Held: prefabConflicts,
		Summary: func(c FileConflict, side scenefile.Side) string {
			return scenefile.Summary(engine.NewWorld(engine.NewRegistry()), sceneConflictOf(c), side)
		}}
}

// prefabReader leaves the prefab's own instances unexpanded, as a merge does.
func prefabReader(d *Document, path string) sceneReader {
	return sceneReader{name: path, registry: d.authored.world.Registry, library: d.library}
}

func mergePrefab(d *Document, path string, base, ours, theirs []byte) ([]byte, []FileConflict, error) {
	merged, count, err := prefabReader(d, path).merge(base, ours, theirs)
	if err != nil || count == 0 {
		return merged, nil, err
	}
	// The merge lists its conflicts in the text, after any that were there.
	var conflicts []FileConflict
	merged, err = editPrefab(d, path, merged, func(tx *Tx) error {
		all := scenefile.Conflicts(tx.World())
		added := all[max(len(all)-count, 0):]
		for _, c := range added {
			conflicts = append(conflicts, fileConflictOf(tx.World(), path, c))
		}
		return scenefile.Resolve(tx, tx.World(), added, scenefile.Current)
	})
	return merged, conflicts, err
}

func resolvePrefab(d *Document, path string, content []byte, c FileConflict, side scenefile.Side) ([]byte, error) {
	return editPrefab(d, path, content, func(tx *Tx) error {
		tx.World().UpdateTransforms()
		return scenefile.Resolve(tx, tx.World(), []engine.Conflict{sceneConflictOf(c)}, side)
	})
}

// editPrefab returns a prefab's text after a change that is no step of its own.
func editPrefab(d *Document, path string, content []byte, change func(*Tx) error) ([]byte, error) {
	s, err := prefabReader(d, path).open(content, new(uint64))
	if err != nil {
		return nil, err
	}
	if err := change(&Tx{applier: applier{doc: d, scene: s}}); err != nil {
		return nil, err
	}
	return s.text.Bytes()
}

func prefabConflicts(d *Document) (held []FileConflict) {
	for path, w := range d.placed() {
		if w == nil {
			continue
		}
		for _, c := range scenefile.Conflicts(w) {
			held = append(held, fileConflictOf(w, path, c))
		}
	}
	slices.SortStableFunc(held, func(a, b FileConflict) int { return cmp.Compare(a.File.Path, b.File.Path) })
	return held
}

// fileConflictOf names the place as in "light.intensity of Bulb (ID)".
func fileConflictOf(w *engine.World, path string, c engine.Conflict) FileConflict {
	field := fmt.Sprintf("%s of %s (%s)", c.Field, scenefile.Subject(w, c), c.Entity)
	return FileConflict{assets.Ref{Path: path}, field, string(c.Base), string(c.Ours), string(c.Theirs)}
}

func sceneConflictOf(c FileConflict) engine.Conflict {
	field, _, _ := strings.Cut(c.Field, " of ")
	id, _ := uuid.Parse(strings.Trim(c.Field[strings.LastIndexByte(c.Field, ' ')+1:], "()")) // without one it concerns the scene
	return engine.Conflict{Entity: id, Field: field, Base: engine.RawYAML(c.Base), Ours: engine.RawYAML(c.Ours), Theirs: engine.RawYAML(c.Theirs)}
}
