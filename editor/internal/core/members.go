package core

import (
	"errors"
	"fmt"
	"iter"

	"github.com/google/uuid"

	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/engine"
)

// Expander keeps a world's prefab members in step with their instances.
type Expander interface {
	// Sync costs nothing when neither an instance nor a source has changed.
	Sync()
	// MemberID derives a member's id from the fields of its engine.Member.
	MemberID(instance, source uuid.UUID) uuid.UUID
	// Sources yields the path of each scene that has been placed, at any depth, with
	// its world as last read, which is nil if it never could be.
	Sources() iter.Seq2[string, *engine.World]
	// Close stops following the world.
	Close()
}

// MemberEditor records edits of prefab members on their instance, through the
// same transaction. The members follow at the next Sync.
type MemberEditor interface {
	Set(tx *Tx, e ecs.Entity, f *engine.Field, v engine.Value) error
	Rename(tx *Tx, e ecs.Entity, name string) error
	Add(tx *Tx, e ecs.Entity, s *engine.Schema) error
	Remove(tx *Tx, e ecs.Entity, s *engine.Schema) error
	Delete(tx *Tx, e ecs.Entity) error
	// Forget drops what it holds back for tx, which is being taken back.
	Forget(tx *Tx)
	// CheckSource says why the scene that v refers to cannot be placed in the
	// document, such as that it contains it.
	CheckSource(d *Document, v engine.Value) error
}

// isMember reports whether e is derived from a prefab, so that edits go to its instance.
func (s *scene) isMember(e ecs.Entity) bool { return s.expander != nil && s.world.Members.Has(e) }

func (tx *Tx) editMember(edit func(MemberEditor) error) error {
	members := tx.doc.editor.Hooks.Members
	if members == nil {
		return errors.New("the members of a prefab cannot be edited here")
	}
	return edit(members)
}

func errMemberPlace(name string) error {
	return fmt.Errorf("%q is part of a prefab and cannot be moved in the hierarchy; unpack the prefab or edit its source", name)
}

// checkPrefabSource refuses a prefab inside itself before anything changes.
func (tx *Tx) checkPrefabSource(f *engine.Field, v engine.Value) error {
	members := tx.doc.editor.Hooks.Members
	if members == nil || f.Kind != engine.KindAsset || f.Path() != "prefab.source" {
		return nil
	}
	return members.CheckSource(tx.doc, v)
}

// placed yields the scenes that the document uses as prefabs, at any depth.
func (d *Document) placed() iter.Seq2[string, *engine.World] {
	if d.authored.expander == nil || d.authored.world.Prefabs.Len() == 0 {
		return func(func(string, *engine.World) bool) {}
	}
	return d.authored.expander.Sources()
}
