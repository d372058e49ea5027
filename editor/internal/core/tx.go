package core

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"unicode/utf8"

	"github.com/google/uuid"

	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/internal/anim/timeline"
)

var (
	errTxEnded = errors.New("the edit has already ended")
	errGone    = errors.New("the entity no longer exists")
)

// Tx is an edit in progress. Its changes show at once, and become one undo step
// at Commit. A method that fails changes nothing.
type Tx struct {
	applier
	name     string
	options  txOptions
	files    touchedFiles
	selected []byte
	forward  []byte
	ended    bool
	spawned  bool // it has made an entity, so its fields are not recorded as keys
	// inEdit is set while Document.Edit runs, so that edits within it join it.
	inEdit bool
	// latest finds a field's operation in forward, so that a drag overwrites it
	// on each frame instead of growing the step. It is nil for a one-off edit.
	latest  map[fieldOf]span
	scratch []byte
}

// txOptions says how an edit becomes a step.
type txOptions struct {
	// scripted leaves a step even if nothing changed, since a script counts its steps.
	scripted bool
	// unrefusable is for taking in what has happened elsewhere: it commits even
	// if the journal cannot be written.
	unrefusable bool
	// continued has the step recovered only together with the journal's next record.
	continued bool
}

type fieldOf struct {
	entity ecs.Entity
	field  *engine.Field
}

type span struct{ start, end int }

// Edit runs change as one step with that name. If change fails, nothing is
// changed. An Edit inside another is part of the outer one.
func (d *Document) Edit(name string, change func(*Tx) error) error {
	if d.open != nil && d.open.inEdit {
		return change(d.open)
	}
	return d.edit(d.scene(), name, txOptions{scripted: d.editor.scripted}, change)
}

func (d *Document) edit(s *scene, name string, options txOptions, change func(*Tx) error) error {
	tx := d.begin(s, name, options)
	tx.inEdit = true
	defer tx.Rollback()
	if err := change(tx); err != nil {
		return err
	}
	return tx.Commit()
}

// Begin opens an edit that spans frames, such as a drag. Setting a field again
// and again costs no more than setting it once. Any other edit, undo or save
// first commits it, so check [Tx.Ended] before going on.
func (d *Document) Begin(name string) *Tx {
	tx := d.begin(d.scene(), name, txOptions{})
	tx.latest = map[fieldOf]span{}
	return tx
}

func (d *Document) begin(s *scene, name string, options txOptions) *Tx {
	d.prepareToEdit()
	s.refresh()
	d.open = &Tx{applier: applier{doc: d, scene: s}, name: name, options: options, selected: s.selection.snapshot()}
	return d.open
}

// prepareToEdit ends any open edit, and mends a journal that would refuse the next.
func (d *Document) prepareToEdit() {
	if d.finishOpenEdit(); d.journal.broken != nil {
		d.workspace.settle()
	}
}

// Editing reports whether an edit is open.
func (d *Document) Editing() bool { return d.open != nil }

func (d *Document) finishOpenEdit() {
	if d.open != nil {
		d.editor.Log.Error(d.open.Commit())
	}
}

// Document returns the document being edited.
func (tx *Tx) Document() *Document { return tx.doc }

// World returns the world being edited.
func (tx *Tx) World() *engine.World { return tx.scene.world }

// Refresh makes prefab members and world matrices show the edit so far.
func (tx *Tx) Refresh() { tx.scene.refresh() }

// SetName changes the name that the step will have.
func (tx *Tx) SetName(name string) { tx.name = name }

// Ended reports whether the edit was committed or rolled back.
func (tx *Tx) Ended() bool { return tx.ended }

// Warn logs a warning when the edit commits.
func (tx *Tx) Warn(format string, args ...any) { tx.warn(format, args...) }

// Commit makes the edit an undo step and records it in the journal. An edit
// that changed nothing leaves no step, except in a script, which counts steps.
func (tx *Tx) Commit() error {
	if tx.ended {
		return nil
	}
	tx.scene.refresh()
	if bytes.Equal(tx.forward, tx.back) {
		tx.forward, tx.back = nil, nil
	}
	if err := tx.doc.pushStep(tx); err != nil {
		tx.Rollback()
		return err
	}
	tx.logWarnings()
	tx.end()
	return nil
}

// Rollback takes the edit back, with the selection, and leaves no step. After
// Commit it does nothing.
func (tx *Tx) Rollback() {
	if !tx.ended {
		tx.Rewind()
		tx.end()
	}
}

// Rewind takes the edit back but keeps it open.
func (tx *Tx) Rewind() {
	if tx.ended {
		return
	}
	if members := tx.doc.editor.Hooks.Members; members != nil {
		members.Forget(tx)
	}
	undoer := applier{doc: tx.doc, scene: tx.scene}
	if err := undoer.reverse(tx.back); err != nil {
		panic(err) // this process wrote it a moment ago
	}
	tx.files.rewind()
	tx.back, tx.forward, tx.warnings = tx.back[:0], tx.forward[:0], nil
	clear(tx.latest)
	tx.scene.refresh()
	tx.scene.selection.restore(tx.selected)
}

func (tx *Tx) end() {
	tx.ended, tx.doc.open = true, nil
	tx.back, tx.forward, tx.latest, tx.files = nil, nil, nil, nil
	tx.doc.workspace.settle()
}

// reserveFields saves regrowing the step when count fields are about to be set.
func (tx *Tx) reserveFields(count int) {
	const typicalSet = 68
	tx.forward, tx.back = slices.Grow(tx.forward, count*typicalSet), slices.Grow(tx.back, count*typicalSet)
}

func (tx *Tx) check(e ecs.Entity) error {
	switch {
	case tx.ended:
		return errTxEnded
	case !tx.scene.world.IDs.Has(e):
		return errGone
	}
	return nil
}

// do performs an operation that is not a plain Set.
func (tx *Tx) do(o op, e ecs.Entity) {
	if len(tx.latest) > 0 {
		tx.latest = map[fieldOf]span{}
	}
	tx.forward = o.appendTo(tx.forward)
	tx.perform(&o, e)
}

// Set writes one field, adding the component if e lacks it. Scene settings are
// fields of the world's root.
func (tx *Tx) Set(e ecs.Entity, f *engine.Field, v engine.Value) error {
	if err := tx.check(e); err != nil {
		return err
	}
	err := f.Check(v)
	if err == nil {
		err = timeline.CheckValue(tx.scene.world.Registry, f, v)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", f.Path(), err)
	}
	if err := errors.Join(tx.checkOwner(e, f.Schema()), tx.checkPrefabSource(f, v)); err != nil {
		return err
	}
	if record := tx.doc.editor.Hooks.Record; record != nil && !tx.spawned && !tx.options.unrefusable && tx.doc.ShowsPreviews() {
		if v, err = record(tx, e, f, v); err != nil {
			return err
		}
	}
	if tx.scene.isMember(e) {
		return tx.editMember(func(m MemberEditor) error { return m.Set(tx, e, f, v) })
	}
	tx.set(e, f, v)
	return nil
}

func (tx *Tx) set(e ecs.Entity, f *engine.Field, v engine.Value) {
	w := tx.scene.world
	if w.Has(e, f.Schema()) && w.Get(e, f).Equal(v) {
		return
	}
	o := op{code: opSet, id: w.ID(e), field: f, value: v}
	start := len(tx.forward)
	if earlier, ok := tx.latest[fieldOf{e, f}]; ok {
		tx.scratch = o.appendTo(tx.scratch[:0])
		if earlier.end == start { // the last operation may change its length
			tx.forward = append(tx.forward[:earlier.start], tx.scratch...)
			earlier.end = len(tx.forward)
			tx.latest[fieldOf{e, f}] = earlier
		}
		if len(tx.scratch) == earlier.end-earlier.start {
			copy(tx.forward[earlier.start:], tx.scratch)
			w.Set(e, f, v)
			return
		}
	}
	tx.forward = o.appendTo(tx.forward)
	tx.perform(&o, e)
	if tx.latest != nil {
		tx.latest[fieldOf{e, f}] = span{start, len(tx.forward)}
	}
}

func (tx *Tx) checkOwner(e ecs.Entity, s *engine.Schema) error {
	isRoot := e == tx.scene.world.Root()
	switch {
	case s.Hidden || s.Setting == isRoot:
		return nil
	case isRoot:
		return fmt.Errorf("%s belongs on an entity, not on the scene", s.Name)
	default:
		return fmt.Errorf("%s is a setting of the scene, not a component", s.Name)
	}
}

// Add gives e a component with its defaults, unless it has it.
func (tx *Tx) Add(e ecs.Entity, s *engine.Schema) error {
	if err := errors.Join(tx.check(e), tx.checkOwner(e, s)); err != nil || tx.scene.world.Has(e, s) {
		return err
	}
	if tx.scene.isMember(e) {
		return tx.editMember(func(m MemberEditor) error { return m.Add(tx, e, s) })
	}
	tx.do(op{code: opAdd, id: tx.scene.world.ID(e), schema: s}, e)
	return nil
}

// Remove takes a component from e, if it has it, with any fields of it that
// this build does not know.
func (tx *Tx) Remove(e ecs.Entity, s *engine.Schema) error {
	if err := tx.check(e); err != nil || !tx.scene.world.Has(e, s) {
		return err
	}
	if s.Setting || isTransform(s) {
		return fmt.Errorf("%s cannot be removed", s.Name)
	}
	if tx.scene.isMember(e) {
		return tx.editMember(func(m MemberEditor) error { return m.Remove(tx, e, s) })
	}
	tx.do(op{code: opRemove, id: tx.scene.world.ID(e), schema: s}, e)
	_, err := tx.removeUnknown(e, s.Name)
	return err
}

// Rename changes the name of e, or of the scene when e is the root.
func (tx *Tx) Rename(e ecs.Entity, name string) error {
	if err := errors.Join(tx.check(e), checkEntityName(name)); err != nil {
		return err
	}
	if tx.scene.isMember(e) {
		return tx.editMember(func(m MemberEditor) error { return m.Rename(tx, e, name) })
	}
	if tx.scene.world.Name(e) != name {
		tx.do(op{code: opRename, id: tx.scene.world.ID(e), name: name}, e)
	}
	return nil
}

func checkEntityName(name string) error {
	if !utf8.ValidString(name) {
		return fmt.Errorf("the name %q is not valid UTF-8", name)
	}
	return nil
}

// Spawn adds an entity with a new id as the last child of parent, or of the
// root when parent is zero.
func (tx *Tx) Spawn(name string, parent ecs.Entity) (ecs.Entity, error) {
	return tx.SpawnID(tx.doc.editor.options.NewID(), name, parent)
}

// SpawnID is Spawn with a given id, which must be free.
func (tx *Tx) SpawnID(id uuid.UUID, name string, parent ecs.Entity) (ecs.Entity, error) {
	w := tx.scene.world
	if parent == 0 {
		parent = w.Root()
	}
	if err := errors.Join(tx.check(parent), checkEntityName(name)); err != nil {
		return 0, err
	}
	if _, taken := w.Find(id); taken {
		return 0, fmt.Errorf("the id %s is already in use", id)
	}
	tx.spawned = true
	tx.do(op{code: opSpawn, id: id, name: name, parent: w.ID(parent), after: w.ID(w.LastChild(parent))}, 0)
	e, _ := w.Find(id)
	return e, nil
}

// Delete destroys e with its descendants.
func (tx *Tx) Delete(e ecs.Entity) error {
	if err := tx.check(e); err != nil {
		return err
	}
	w := tx.scene.world
	if e == w.Root() {
		return errors.New("the scene itself cannot be deleted")
	}
	if !tx.scene.isMember(e) {
		tx.do(op{code: opDespawn, id: w.ID(e)}, e)
		return nil
	}
	// Entities that were added under the member go with it.
	for _, added := range slices.Collect(w.Descendants(e)) {
		if w.IDs.Has(added) && !tx.scene.isMember(added) {
			tx.do(op{code: opDespawn, id: w.ID(added)}, added)
		}
	}
	return tx.editMember(func(m MemberEditor) error { return m.Delete(tx, e) })
}

// Place makes e the child of parent (the root when zero) that follows after, or
// the first when after is zero. Its local transform stays; see [Tx.Reparent].
func (tx *Tx) Place(e, parent, after ecs.Entity) error {
	w := tx.scene.world
	if parent == 0 {
		parent = w.Root()
	}
	if err := errors.Join(tx.check(e), tx.check(parent)); err != nil {
		return err
	}
	switch {
	case w.Parent(e) == parent && (after == e || w.PrevSibling(e) == after):
		return nil
	case w.Parent(e) != parent && w.Contains(e, parent):
		return fmt.Errorf("%q cannot be put inside itself or its own descendant", w.Name(e))
	case after != 0 && w.Parent(after) != parent:
		return fmt.Errorf("%q is not a child of %q", w.Name(after), w.Name(parent))
	case tx.scene.isMember(e):
		return errMemberPlace(w.Name(e))
	}
	tx.do(op{code: opPlace, id: w.ID(e), parent: w.ID(parent), after: w.ID(after)}, e)
	return nil
}
