package core

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/internal/scene/scenefile"
)

// FileConflict is one thing in a file other than the scene that both sides of a
// merge changed. Ours is in place.
type FileConflict struct {
	File  assets.Ref
	Field string
	// The values are one line of YAML each, and empty where that side has none.
	Base, Ours, Theirs string
}

// Value returns what one side has.
func (c FileConflict) Value(side scenefile.Side) string { return side.Of(c.listed()) }

// fileSeparator parts a file's path from the field in the scene's list of conflicts.
const fileSeparator = ": "

// listed returns the conflict as the scene's list holds it, where it is undone,
// journalled, saved and checked like the scene's own.
func (c FileConflict) listed() engine.Conflict {
	return engine.Conflict{
		Entity: c.File.ID, Field: c.File.Path + fileSeparator + c.Field,
		Base: engine.RawYAML(c.Base), Ours: engine.RawYAML(c.Ours), Theirs: engine.RawYAML(c.Theirs),
	}
}

// FileConflictOf reports whether a listed conflict lies in another file than the scene, and which.
func (d *Document) FileConflictOf(c engine.Conflict) (FileConflict, bool) {
	for at := range len(c.Field) {
		if field, ok := strings.CutPrefix(c.Field[at:], fileSeparator); ok && d.editor.kindOf(c.Field[:at]).Resolve != nil {
			return FileConflict{assets.Ref{Path: c.Field[:at], ID: c.Entity}, field, string(c.Base), string(c.Ours), string(c.Theirs)}, true
		}
	}
	return FileConflict{}, false
}

// AllConflicts lists what merges left undecided in the scene and in the files that it uses. Do not change the slice.
func (d *Document) AllConflicts() []engine.Conflict {
	all := slices.Clip(scenefile.Conflicts(d.authored.world))
	for _, kind := range d.editor.fileKinds {
		if kind.Held != nil {
			for _, c := range kind.Held(d) {
				all = append(all, c.listed())
			}
		}
	}
	return all
}

// Conflicts counts the merge conflicts that the scene itself lists.
func (d *Document) Conflicts() int { return len(scenefile.Conflicts(d.authored.world)) }

// ConflictSummary says in a few words what choosing a side means.
func (d *Document) ConflictSummary(c engine.Conflict, side scenefile.Side) string {
	inFile, ok := d.FileConflictOf(c)
	if !ok {
		return scenefile.Summary(d.authored.world, c, side)
	}
	if summary := d.editor.kindOf(inFile.File.Path).Summary; summary != nil {
		return summary(inFile, side)
	}
	return cmp.Or(inFile.Value(side), "Not set")
}

func (tx *Tx) listConflicts(file assets.Ref, conflicts []FileConflict) error {
	w := tx.World()
	field := engine.SchemaOf[engine.Conflicts](w.Registry).Fields[0]
	list := slices.Clone(w.Get(w.Root(), field).List)
	for _, c := range conflicts {
		c.File = file
		list = append(list, engine.StructValue(engine.EntityValue(file.ID), engine.StringValue(c.listed().Field),
			engine.YAMLValue(c.Base), engine.YAMLValue(c.Ours), engine.YAMLValue(c.Theirs)))
	}
	return tx.Set(w.Root(), field, engine.ListValue(list...))
}

// Resolve puts one side of each conflict in place, in the scene or in its file, and takes the conflicts off the list.
func (tx *Tx) Resolve(conflicts []engine.Conflict, side scenefile.Side) error {
	var own, others []engine.Conflict
	for _, c := range conflicts {
		if _, inFile := tx.doc.FileConflictOf(c); inFile {
			others = append(others, c)
		} else {
			own = append(own, c)
		}
	}
	// One choice may need another to be made first, such as a parent that has to come back.
	for waiting := slices.Clone(others); len(waiting) > 0; {
		count := len(waiting)
		var failure error
		waiting = slices.DeleteFunc(waiting, func(c engine.Conflict) bool {
			err := tx.resolveInFile(c, side)
			failure = errors.Join(failure, err)
			return err == nil
		})
		if len(waiting) == count {
			return failure
		}
	}
	w := tx.World()
	return errors.Join(scenefile.Resolve(tx, w, own, side), scenefile.Resolve(tx, w, others, scenefile.Current))
}

func (tx *Tx) resolveInFile(listed engine.Conflict, side scenefile.Side) error {
	d := tx.doc
	if side == scenefile.Current && slices.Contains(scenefile.Conflicts(tx.World()), listed) {
		return nil
	}
	c, _ := d.FileConflictOf(listed)
	return tx.EditFile(c.File, func(content []byte) ([]byte, error) {
		if content == nil {
			return nil, nil // it was deleted since, which decides everything about it
		}
		resolved, err := d.editor.kindOf(c.File.Path).Resolve(d, c.File.Path, content, c, side)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", listed.Field, err)
		}
		return resolved, nil
	})
}
