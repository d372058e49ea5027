package prefabs

import (
	"errors"
	"fmt"

	"github.com/google/uuid"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/editor/internal/core"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/internal/scene/prefab"
	"github.com/diorama-editor/diorama/internal/scene/scenefile"
)

// sourceFile is a prefab's scene, opened to be changed within a step of a scene that places it.
type sourceFile struct {
	ref      assets.Ref
	isNew    bool
	world    *engine.World
	text     *scenefile.File
	expander *prefab.Expander
	recorder *prefab.OverrideRecorder
}

func newSourceFile(d *core.Document, path string) *sourceFile {
	w := engine.NewWorld(d.World().Registry)
	x := prefab.NewExpander(w, d.Library(), path)
	return &sourceFile{ref: assets.Ref{Path: path}, isNew: true, world: w, expander: x, recorder: x.Record()}
}

func openSourceFile(d *core.Document, ref assets.Ref) (*sourceFile, error) {
	path, _, err := d.Library().Resolve(ref)
	if err != nil {
		return nil, err
	}
	ref.Path = path
	data, err := d.ReadFile(ref)
	if err != nil {
		return nil, err
	}
	s := newSourceFile(d, path)
	s.ref, s.isNew = ref, false
	s.text, err = scenefile.Open(path, data, s.world, scenefile.Options{Expand: s.expander.Sync})
	return s, err
}

func (s *sourceFile) sync() error {
	err := s.recorder.Flush(func(instance ecs.Entity, overrides engine.Value) error {
		s.world.Set(instance, prefab.OverridesField(s.world.Registry), overrides)
		return nil
	})
	s.expander.Sync()
	return err
}

func (s *sourceFile) find(id uuid.UUID) (ecs.Entity, error) {
	e, ok := s.world.Find(id)
	if !ok {
		if err := s.sync(); err != nil {
			return 0, err
		}
		if e, ok = s.world.Find(id); !ok {
			return 0, errors.New("an entity was added under a member that its prefab no longer has; move it first")
		}
	}
	return e, nil
}

// perform makes an override's effect part of the source. For an entity of a
// nested prefab, that is an override of the nested instance.
func (s *sourceFile) perform(e ecs.Entity, effect prefab.Effect) error {
	w := s.world
	if w.Members.Has(e) {
		return s.override(e, effect)
	}
	switch effect.Kind {
	case prefab.SetField:
		w.Set(e, effect.Field, effect.Value)
	case prefab.SetName:
		w.SetName(e, effect.Value.Text)
	case prefab.AddComponent:
		if !w.Has(e, effect.Schema) {
			w.Add(e, effect.Schema)
		}
	case prefab.RemoveComponent:
		w.Remove(e, effect.Schema)
	case prefab.RemoveEntity:
		w.Despawn(e)
	}
	return nil
}

func (s *sourceFile) override(e ecs.Entity, effect prefab.Effect) error {
	switch effect.Kind {
	case prefab.SetField:
		return s.recorder.Set(e, effect.Field, effect.Value)
	case prefab.SetName:
		return s.recorder.Rename(e, effect.Value.Text)
	case prefab.AddComponent:
		return s.recorder.Add(e, effect.Schema)
	case prefab.RemoveComponent:
		return s.recorder.Remove(e, effect.Schema)
	}
	_, added := prefab.Members(s.world, e)
	for _, child := range added {
		s.world.Despawn(child)
	}
	return s.recorder.Delete(e)
}

// write makes the changed source part of the step. Save puts it on disk.
func (s *sourceFile) write(tx *core.Tx) error {
	if err := s.sync(); err != nil {
		return err
	}
	for _, p := range s.world.Prefabs.Values() {
		if err := s.expander.CheckSource(p.Source); errors.Is(err, prefab.ErrCycle) {
			return err
		}
	}
	text, err := s.text.Bytes()
	if err != nil {
		return fmt.Errorf("%s: %w", s.ref.Path, err)
	}
	if s.isNew {
		return tx.WriteFile(s.ref.Path, text)
	}
	return tx.EditFile(s.ref, func([]byte) ([]byte, error) { return text, nil })
}
