package scenefile

import (
	"errors"
	"runtime"
	"slices"
	"strings"
	"sync"

	"github.com/google/uuid"

	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/internal/base/yamltext"
)

const (
	// batchSize keeps a batch in the processor's cache between reading and spawning.
	batchSize  = 512
	sampleSize = 8 * batchSize
)

// loader fills a world from a text.
type loader struct {
	Options
	migrations []migration
	thorough   bool // collect references and warnings
	textOnly   bool // find the entities' ids and leave the world as it is

	*File
	// Faults stop the file from opening, tolerated ones only fail a check, and notes are a check's warnings.
	faults, tolerated, notes Faults
	references               []reference
	unplaced                 []unplaced
	ids                      *idDeriver // made for the first entity that has no id
	lastParent               struct {
		id     uuid.UUID
		entity ecs.Entity
	}
}

// unplaced is an entity whose parent had not been read before it.
type unplaced struct {
	entity ecs.Entity
	parent uuid.UUID
	offset int
}

func (l *loader) open(name string, data []byte, w *engine.World) (*File, error) {
	if len(data) > MaxSize {
		return nil, tooLarge(name)
	}
	text, encoding, err := yamltext.Decode(data)
	l.File = &File{name: name, world: w, layout: &layout{text: text, encoding: encoding}}
	if err == nil {
		err = l.load()
	}
	if err != nil {
		if reason := explainUnreadable(l.layout.text); reason != nil {
			err = reason
		}
		l.faults = nil
		l.faults.AddError(err)
	}
	if l.faults != nil {
		if yamltext.ConflictMarker(l.layout.text) >= 0 {
			l.faults = nil
			l.faults.AddError(explainUnreadable(l.layout.text))
		}
		return nil, l.faults.Locate(name, l.layout.text)
	}
	l.warnings, l.watcher = l.tolerated.Locate(name, l.layout.text), w.Watch()
	return l.File, nil
}

func (l *loader) load() error {
	if err := l.readLayout(); err != nil {
		return err
	}
	l.records = make([]record, 0, l.layout.count())
	err := l.readEntities()
	if needsWhole(err) {
		// The entities so far were complete, so they mean the same in the whole text.
		if err = l.layout.parseWhole(err); err == nil {
			err = l.readEntities()
		}
	}
	if err != nil {
		return err
	}
	// Only now is it certain which lines belong to the scene itself.
	if !l.textOnly {
		reader := l.newReader()
		var scene entity
		reader.scene(&scene, l.layout.doc.Root)
		l.world.SetName(l.world.Root(), scene.name)
		scene.applyTo(l.world, l.world.Root())
		l.collect(&reader)
	}
	if len(l.faults) < maxProblems {
		l.placeRest()
	}
	return nil
}

func needsWhole(err error) bool {
	var located *yamltext.Error
	return errors.Is(err, errNeedsWhole) || errors.As(err, &located) && located.Incomplete
}

// readLayout finds the entities and brings the text up to the newest version.
func (l *loader) readLayout() error {
	for {
		if err := l.layout.parse(); err != nil {
			return err
		}
		root := l.layout.doc.Root
		version, err := readVersion(root, len(l.migrations)+1)
		if err != nil {
			return err
		}
		if list := root.Get(keyEntities); !list.IsNull() && list.Kind != yamltext.Seq {
			return faultAt(list, "entities: expected a list whose items begin with \"- \", found %s", yamltext.Describe(list))
		}
		if version > len(l.migrations) {
			return nil
		}
		text, err := l.layout.migrate(l.migrations[version-1], version+1)
		if needsWhole(err) {
			if err = l.layout.parseWhole(err); err == nil {
				text, err = l.layout.migrate(l.migrations[version-1], version+1)
			}
		}
		if err != nil {
			return err
		}
		l.layout = &layout{text: text, encoding: l.layout.encoding}
	}
}

func (l *loader) newReader() entityReader {
	return entityReader{valueReader: valueReader{src: l.layout.text, thorough: l.thorough}, registry: l.world.Registry}
}

func (l *loader) collect(r *entityReader) {
	l.faults.merge(r.faults)
	l.notes.merge(r.warnings)
	l.references = append(l.references, r.references...)
	r.faults, r.warnings, r.references, r.assignments = nil, nil, nil, r.assignments[:0]
}

// batch is a run of entities that have been read but are not in the world yet.
type batch struct {
	entityReader
	scanner  yamltext.Scanner
	entities []entity
	err      error // of the entity after the last
	done     chan struct{}
}

func (b *batch) fill(l *layout, from, to int) {
	b.entities = slices.Grow(b.entities[:0], to-from)
	for i := from; i < to; i++ {
		var item *node
		if item, _, b.err = l.item(i, &b.scanner); b.err != nil {
			break
		}
		b.entities = b.entities[:len(b.entities)+1]
		b.entity(&b.entities[i-from], item)
	}
	b.done <- struct{}{}
}

// readEntities parses batches on all processors while this goroutine spawns them in order.
func (l *loader) readEntities() error {
	next, total := len(l.records), l.layout.count()
	var workers sync.WaitGroup
	defer workers.Wait()
	var queue []*batch
	start := func(b *batch) {
		from, to, layout := next, min(next+batchSize, total), l.layout
		next, queue = to, append(queue, b)
		workers.Go(func() { b.fill(layout, from, to) })
	}
	for next < total && len(queue) < 4*min(runtime.GOMAXPROCS(0), 4) {
		start(&batch{entityReader: l.newReader(), done: make(chan struct{}, 1)})
	}
	if !l.textOnly {
		l.world.Grow(total - len(l.records))
	}
	for len(queue) > 0 && len(l.faults) < maxProblems {
		b := queue[0]
		queue = queue[1:]
		<-b.done
		for i := range b.entities {
			l.spawn(&b.entities[i])
		}
		if l.collect(&b.entityReader); b.err != nil {
			return b.err
		}
		if len(l.records) == sampleSize && !l.textOnly {
			l.reserve(total)
		}
		if l.Progress != nil {
			l.Progress(len(l.records), total)
		}
		if next < total {
			start(b)
		}
	}
	return nil
}

// reserve makes room for the commonest components, at the rate at which they have come so far.
func (l *loader) reserve(total int) {
	for _, store := range []interface {
		Len() int
		Grow(int)
	}{l.world.Meshes, l.world.Models, l.world.Materials, l.world.Prefabs} {
		store.Grow(min(store.Len()*(total/sampleSize+1)*9/8, total) - store.Len())
	}
}

func (l *loader) spawn(e *entity) {
	r := record{id: e.id, derived: e.id == uuid.Nil}
	if r.derived {
		if l.ids == nil {
			l.ids = newIDDeriver(l.layout)
		}
		r.id = l.ids.derive(e.parent, e.name)
	}
	if l.textOnly {
		l.records = append(l.records, r)
		return
	}
	w := l.world
	if e.parent != l.lastParent.id || l.lastParent.entity == 0 {
		l.lastParent.id = e.parent
		l.lastParent.entity, _ = w.Find(e.parent)
	}
	var err error
	if r.entity, err = w.Spawn(r.id, e.name, l.lastParent.entity); err != nil {
		if len(l.faults) < maxProblems {
			l.faults.Add(e.idAt, "duplicate id %s, which %s has too; remove this id and one is made up", r.id, label(w, r.id))
		}
		l.records = append(l.records, r)
		return
	}
	if l.lastParent.entity == 0 {
		l.unplaced = append(l.unplaced, unplaced{r.entity, e.parent, e.parentAt})
	}
	e.applyTo(w, r.entity)
	l.records = append(l.records, r)
}

// placeRest puts entities under parents that came later in the text or come from prefabs.
func (l *loader) placeRest() {
	w := l.world
	var missing []unplaced
	// These came before their parents, and so before the children that are in place.
	for _, u := range slices.Backward(l.unplaced) {
		if parent, ok := w.Find(u.parent); ok {
			l.placeFirst(u, parent)
		} else {
			missing = append(missing, u)
		}
	}
	if l.Expand != nil && l.faults == nil {
		l.Expand()
	}
	for _, u := range slices.Backward(missing) {
		parent, ok := w.Find(u.parent)
		switch {
		case ok && w.Place(u.entity, parent, w.LastChild(parent)) == nil:
		case ok:
			// A merge cannot see this coming, since it does not expand prefabs.
			l.leaveDetached(u, "parent cycle: the prefab member %s is inside its child %s, which stands at the top level")
		case l.mayBeMember(u.parent):
			l.leaveDetached(u, "missing parent: no entity or prefab member has the id %s, so %s stands at the top level")
		default:
			l.faults.Add(u.offset, "missing parent: no entity has the id %s, which %s names as its parent", u.parent, label(w, w.ID(u.entity)))
		}
	}
}

// mayBeMember spares a scene whose prefab is missing or has changed. Members have ids of version 5.
func (f *File) mayBeMember(id uuid.UUID) bool { return f.world.Prefabs.Len() > 0 && id.Version() == 5 }

// leaveDetached takes a message with places for the parent and the child.
func (l *loader) leaveDetached(u unplaced, format string) {
	id := l.world.ID(u.entity)
	l.setMissingParent(id, u.parent)
	l.tolerated.Add(u.offset, format, label(l.world, u.parent), label(l.world, id))
}

func (l *loader) placeFirst(u unplaced, parent ecs.Entity) {
	w := l.world
	if w.Place(u.entity, parent, 0) == nil {
		return
	}
	const shown = 8
	names := []string{label(w, w.ID(u.entity))}
	for e := parent; e != u.entity && len(names) < shown; e = w.Parent(e) {
		names = append(names, label(w, w.ID(e)))
	}
	if len(names) == shown {
		names[shown-1] = "..."
	}
	l.faults.Add(u.offset, "parent cycle: %s", strings.Join(append(names, names[0]), " is inside "))
}
