// Package scenefile reads, writes, checks, compares and merges scene files.
//
// An open [File] keeps the text that it was read from. Writing copies that text and patches what the
// world has changed, so comments and layout survive and a save costs little more than a copy.
package scenefile

import (
	"errors"
	"fmt"
	"io"
	"maps"
	"os"

	"github.com/google/uuid"

	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/engine"
)

// Options adjusts [Open].
type Options struct {
	// Progress is told now and then how many entities have been read.
	Progress func(done, total int)
	// Expand brings in prefab members, which entities of the file may name as parents.
	Expand func()
}

// File ties a world to the text of its scene. It is not safe for concurrent use.
type File struct {
	name    string
	world   *engine.World
	watcher *engine.Watcher
	layout  *layout
	records []record // one for each entity of the text
	// missingParents maps an entity to a parent that no prefab supplied. It stands at the root meanwhile.
	missingParents map[uuid.UUID]uuid.UUID
	warnings       Problems

	patches map[int]*patch // by record
	added   map[ecs.Entity]string
}

type record struct {
	id      uuid.UUID
	entity  ecs.Entity // when it was last checked against the text
	derived bool       // the text has no id
}

// Source is a file's name, for messages, and its content.
type Source struct {
	Name string
	Data []byte
}

// ReadFile reads a scene's bytes, and refuses a file beyond [MaxSize] without reading it.
func ReadFile(path string) ([]byte, error) {
	info, err := os.Stat(path)
	if err == nil && info.Size() > MaxSize {
		return nil, tooLarge(path)
	}
	if err != nil || info.Mode().IsRegular() {
		return os.ReadFile(path)
	}
	// A pipe has no size, and may have no end.
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	data, err := io.ReadAll(io.LimitReader(file, MaxSize+1))
	return data, errors.Join(err, file.Close())
}

func tooLarge(name string) error {
	return Problems{{File: name, Line: 1, Column: 1, Message: fmt.Sprintf("the file is larger than the limit of %d GiB", (MaxSize+1)>>30)}}
}

// Open fills an empty world from a scene's bytes, which it keeps and which must not change. Its
// error is a [Problems]; the world is then partly filled and of no use.
func Open(name string, data []byte, w *engine.World, o Options) (*File, error) {
	l := loader{Options: o, migrations: migrations[:]}
	return l.open(name, data, w)
}

// New returns the file of a world that has no text yet.
func New(w *engine.World) *File {
	l := &layout{text: fmt.Sprintf("%s: %d\n%s:\n", keyVersion, Version, keyEntities)}
	if err := l.parse(); err != nil {
		panic(err)
	}
	f := &File{world: w, watcher: w.Watch()}
	f.Rebase(&File{layout: l})
	return f
}

// Rebase adopts the text of another file as the one to patch, after a reload or a merge. Entities
// are matched by id. The other file and its world are not needed afterwards.
func (f *File) Rebase(text *File) {
	f.layout, f.missingParents, f.warnings = text.layout, maps.Clone(text.missingParents), text.warnings
	f.records = make([]record, len(text.records))
	for i, r := range text.records {
		f.records[i] = record{id: r.id, derived: r.derived}
	}
	f.patches, f.added = nil, nil
}

// Close stops following the world's changes. The file cannot be written afterwards.
func (f *File) Close() { f.watcher.Close() }

// Warnings lists what is wrong with the text but did not stop it from opening.
func (f *File) Warnings() Problems { return f.warnings }

// Unresolved returns an error that lists the merge conflicts of the opened text, or nil.
func (f *File) Unresolved() error {
	var faults Faults
	for item := range f.layout.doc.Root.Get(keyConflicts).Children() {
		id, _ := readID(item.Get("entity"))
		faults.Add(item.Start, "unresolved merge conflict in %s of %s; choose a side in the editor's Conflicts panel",
			textOf(item.Get("field")), label(f.world, id))
	}
	if faults == nil {
		return nil
	}
	return faults.Locate(f.name, f.layout.text)
}

// label names an entity in a message.
func label(w *engine.World, id uuid.UUID) string {
	if id == uuid.Nil {
		return "the scene"
	}
	if e, ok := w.Find(id); ok && w.Name(e) != "" {
		return fmt.Sprintf("%q", w.Name(e))
	}
	return id.String()
}

// parentID returns the parent that the file names for e, which is uuid.Nil for a root entity.
func (f *File) parentID(e ecs.Entity) uuid.UUID {
	if parent := f.world.Parent(e); parent != f.world.Root() {
		return f.world.ID(parent)
	}
	return f.missingParents[f.world.ID(e)]
}

// find returns the entity with that id if the file holds it, or zero.
func (f *File) find(id uuid.UUID) ecs.Entity {
	if e, ok := f.world.Find(id); ok && !f.world.Members.Has(e) {
		return e
	}
	return 0
}

// setMissingParent notes the absent parent of an entity, or with uuid.Nil that it has none.
func (f *File) setMissingParent(id, parent uuid.UUID) {
	if parent == uuid.Nil {
		delete(f.missingParents, id)
		return
	}
	if f.missingParents == nil {
		f.missingParents = map[uuid.UUID]uuid.UUID{}
	}
	f.missingParents[id] = parent
}
