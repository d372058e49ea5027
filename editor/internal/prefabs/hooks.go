// Package prefabs is the editing of prefabs: edits of members that become
// overrides, and the actions that make, open, unpack, revert and apply.
package prefabs

import (
	"errors"
	"io/fs"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/editor/internal/core"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/internal/scene/prefab"
)

// Install gives an editor prefabs. Call it before opening a document.
func Install(ed *core.Editor) {
	ed.Hooks.NewExpander = func(w *engine.World, library *assets.Library, scene string) core.Expander {
		x := prefab.NewExpander(w, library, scene)
		x.Warn = func(message string) { ed.Log.Add(core.LevelWarning, message) }
		return &expander{Expander: x, recorder: x.Record(), log: ed.Log}
	}
	ed.Hooks.Members = memberEditor{}
	ed.Register(actions()...)
}

// expander stores the overrides that an open transaction's member edits have
// made, once for each instance, before it syncs. Every commit syncs.
type expander struct {
	*prefab.Expander
	recorder *prefab.OverrideRecorder
	tx       *core.Tx // whose edits the recorder holds
	log      *core.Log
}

func expanderOf(d *core.Document) *expander { return d.Expander().(*expander) }

func (x *expander) Sync() {
	if tx := x.tx; tx != nil {
		x.tx = nil
		field := prefab.OverridesField(tx.World().Registry)
		x.log.Error(x.recorder.Flush(func(instance ecs.Entity, overrides engine.Value) error {
			return tx.Set(instance, field, overrides)
		}))
	}
	x.Expander.Sync()
}

type memberEditor struct{}

func recorderOf(tx *core.Tx) *prefab.OverrideRecorder {
	x := expanderOf(tx.Document())
	x.tx = tx
	return x.recorder
}

func (memberEditor) Set(tx *core.Tx, e ecs.Entity, f *engine.Field, v engine.Value) error {
	return recorderOf(tx).Set(e, f, v)
}

func (memberEditor) Rename(tx *core.Tx, e ecs.Entity, name string) error {
	return recorderOf(tx).Rename(e, name)
}

func (memberEditor) Add(tx *core.Tx, e ecs.Entity, s *engine.Schema) error {
	return recorderOf(tx).Add(e, s)
}

func (memberEditor) Remove(tx *core.Tx, e ecs.Entity, s *engine.Schema) error {
	return recorderOf(tx).Remove(e, s)
}

func (memberEditor) Delete(tx *core.Tx, e ecs.Entity) error { return recorderOf(tx).Delete(e) }

func (memberEditor) Forget(tx *core.Tx) {
	if x := expanderOf(tx.Document()); x.tx == tx {
		x.tx = nil
		x.recorder.Discard()
	}
}

// CheckSource lets pass a source that is missing, or broken but placed already,
// so that its instances can still be pasted and duplicated.
func (memberEditor) CheckSource(d *core.Document, v engine.Value) error {
	if v.Asset().IsZero() {
		return nil
	}
	x := expanderOf(d)
	err := x.CheckSource(v.Asset())
	if err == nil || errors.Is(err, fs.ErrNotExist) || !errors.Is(err, prefab.ErrCycle) && x.Places(v.Asset()) {
		return nil
	}
	return err
}
