package prefabs

import (
	"errors"
	"fmt"

	"github.com/google/uuid"

	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/editor/internal/core"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/internal/scene/prefab"
)

// unpacking replaces the members of one instance with entities of the scene.
type unpacking struct {
	tx       *core.Tx
	instance ecs.Entity
	source   *engine.World
	// completely also dissolves nested instances, which otherwise become the scene's own.
	completely bool
	// fromScene and fromSource send a member's id, and its id in the source, to its successor's.
	fromScene, fromSource idMap
	pairs                 []succession
	lastPlaced            ecs.Entity // under the instance
}

type succession struct{ original, member, successor ecs.Entity }

// unpack adds to ids where the references to the instance's members have to go.
func unpack(tx *core.Tx, instance ecs.Entity, completely bool, ids idMap) error {
	defer tx.Document().AsAuthored()()
	w := tx.World()
	template, problem := expanderOf(tx.Document()).Template(instance)
	if template == nil {
		return errors.Join(fmt.Errorf("%q has no source to unpack", w.Name(instance)), problem)
	}
	for _, reason := range template.Orphans(w.Prefabs.Get(instance).Overrides) {
		if reason != nil {
			tx.Warn("Unpacking %q dropped an override that had no effect: %v", w.Name(instance), reason)
		}
	}
	_, added := prefab.Members(w, instance)
	u := unpacking{tx: tx, instance: instance, source: template.World, completely: completely, fromScene: ids, fromSource: idMap{}}
	for child := range w.Children(instance) {
		if w.Members.Has(child) {
			u.lastPlaced = child
		}
	}
	if err := u.spawnSuccessors(); err != nil {
		return err
	}
	if err := u.fillSuccessors(); err != nil {
		return err
	}
	for _, e := range added {
		if err := u.rehome(e); err != nil {
			return err
		}
	}
	return tx.Remove(instance, engine.SchemaOf[engine.Prefab](w.Registry))
}

func (u *unpacking) staysMember(original ecs.Entity) bool {
	return !u.completely && u.source.Members.Has(original)
}

func (u *unpacking) spawnSuccessors() error {
	w := u.tx.World()
	for original := range u.source.Descendants(u.source.Root()) {
		id := u.source.ID(original)
		member, present := w.Find(prefab.MemberID(w.ID(u.instance), id))
		if present = present && w.Members.Has(member) && !w.Members.Get(member).Missing; !present {
			member = 0
		}
		var successor ecs.Entity
		if u.staysMember(original) {
			nested := u.source.Members.Get(original)
			successor, _ = w.Find(prefab.MemberID(u.fromSource[nested.Instance], nested.Source))
		} else if present {
			var err error
			if successor, err = u.spawn(original, member); err != nil {
				return err
			}
		}
		if !w.ECS.Alive(successor) {
			continue
		}
		u.pairs = append(u.pairs, succession{original, member, successor})
		if u.fromSource[id] = w.ID(successor); present {
			u.fromScene[w.ID(member)] = w.ID(successor)
		}
	}
	return nil
}

func (u *unpacking) spawn(original, member ecs.Entity) (ecs.Entity, error) {
	tx, w, parent := u.tx, u.tx.World(), u.instance
	if id := u.fromSource[u.source.ID(u.source.Parent(original))]; id != uuid.Nil {
		parent, _ = w.Find(id)
	}
	e, err := tx.Spawn(w.Name(member), parent)
	if err != nil {
		return 0, err
	}
	if parent == u.instance { // ahead of the children that the scene added
		err, u.lastPlaced = tx.Place(e, parent, u.lastPlaced), e
	}
	if nested := u.source.Prefabs.Get(original); nested != nil && !u.completely {
		err = errors.Join(err, tx.Set(e, prefab.SourceField(w.Registry), engine.AssetValue(nested.Source)))
		tx.Refresh()
	}
	return e, err
}

// fillSuccessors gives nested instances their overrides from the source first, so
// that the unpacked instance's own go on top.
func (u *unpacking) fillSuccessors() error {
	tx, w := u.tx, u.tx.World()
	field := prefab.OverridesField(w.Registry)
	for _, p := range u.pairs {
		if w.Prefabs.Has(p.successor) && !u.staysMember(p.original) {
			overrides, _ := u.fromSource.follow(field, u.source.Get(p.original, field))
			if err := tx.Set(p.successor, field, overrides); err != nil {
				return err
			}
		}
	}
	tx.Refresh()
	for _, p := range u.pairs {
		var err error
		switch member := w.Members.Get(p.successor); {
		case !w.ECS.Alive(p.successor), member != nil && member.Missing:
		case p.member == 0:
			err = tx.Delete(p.successor)
			tx.Refresh()
		default:
			err = u.fromScene.assign(tx, p.successor, p.member)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// rehome moves an added child from a member to the member's successor.
func (u *unpacking) rehome(e ecs.Entity) error {
	w := u.tx.World()
	if w.Parent(e) == u.instance {
		return nil
	}
	if id, ok := u.fromScene[w.ID(w.Parent(e))]; ok {
		parent, _ := w.Find(id)
		return u.tx.Place(e, parent, w.LastChild(parent))
	}
	return u.tx.Reparent([]ecs.Entity{e}, u.instance, w.LastChild(u.instance))
}
