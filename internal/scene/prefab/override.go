package prefab

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/google/uuid"

	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/internal/scene/scenefile"
)

// NameField is the field of an override that renames a member.
const NameField = "name"

// EffectKind is what an override does.
type EffectKind uint8

// The kinds of effect.
const (
	SetField EffectKind = iota + 1
	SetName
	AddComponent
	RemoveComponent
	RemoveEntity
)

// Effect is an override read against the schemas.
type Effect struct {
	Kind   EffectKind
	Schema *engine.Schema // unless it is about the name or the whole entity
	Field  *engine.Field  // for SetField
	Value  engine.Value   // for SetField and SetName
}

// Aim reads what an override is about, without its value.
func Aim(r *engine.Registry, o engine.Override) (Effect, error) {
	component, field, dotted := strings.Cut(o.Field, ".")
	switch {
	case o.Added && o.Removed:
		return Effect{}, errors.New("it is both added and removed")
	case o.Removed && o.Field == "":
		return Effect{Kind: RemoveEntity}, nil
	case !o.Added && !o.Removed && o.Field == NameField:
		return Effect{Kind: SetName}, nil
	case dotted == (o.Added || o.Removed) || component == "":
		return Effect{}, errors.New("its field must be name or component.field, or a component with added or removed")
	}
	s := r.Lookup(component)
	switch {
	case s == nil || s.Setting:
		return Effect{}, fmt.Errorf("there is no component named %s", component)
	case s == engine.SchemaOf[engine.Prefab](r):
		return Effect{}, errors.New("a nested prefab can be changed only in its source")
	case o.Added:
		return Effect{Kind: AddComponent, Schema: s}, nil
	case o.Removed && s == engine.SchemaOf[engine.Transform](r):
		return Effect{}, errors.New("a transform cannot be removed")
	case o.Removed:
		return Effect{Kind: RemoveComponent, Schema: s}, nil
	case s.Field(field) == nil:
		return Effect{}, fmt.Errorf("%s has no field named %s", s.Name, field)
	}
	return Effect{Kind: SetField, Schema: s, Field: s.Field(field)}, nil
}

func textField() *engine.Field { return &engine.Field{Kind: engine.KindString} }

// Read is [Aim] with the value.
func Read(r *engine.Registry, o engine.Override) (effect Effect, err error) {
	switch effect, err = Aim(r, o); effect.Kind {
	case SetField:
		effect.Value, err = scenefile.ParseValue(effect.Field, string(o.Value))
	case SetName:
		effect.Value, err = scenefile.ParseValue(textField(), string(o.Value))
	}
	if err != nil {
		return Effect{}, err
	}
	return effect, nil
}

// spell gives the text that reading the saved override gives back.
func spell(f *engine.Field, v engine.Value) engine.RawYAML {
	if text := scenefile.FormatValue(f, v); text != "null" {
		return engine.RawYAML(text)
	}
	return ""
}

// effects are the readable overrides of one member, in which later ones win.
type effects []Effect

func (list effects) with(r *engine.Registry, o engine.Override) effects {
	if effect, err := Read(r, o); err == nil {
		return append(list, effect)
	}
	return list
}

func (list effects) removeEntity() bool {
	return slices.ContainsFunc(list, func(e Effect) bool { return e.Kind == RemoveEntity })
}

// leave reports whether a member has a component, given whether its source has.
func (list effects) leave(s *engine.Schema, has bool) bool {
	for _, e := range list {
		if e.Schema == s && e.Kind != SetField {
			has = e.Kind == AddComponent
		}
	}
	return has
}

// valueOf looks for a field's value, or with nil for the name.
func (list effects) valueOf(f *engine.Field) (engine.Value, bool) {
	for _, e := range slices.Backward(list) {
		if e.Field == f && (e.Kind == SetField || e.Kind == SetName) {
			return e.Value, true
		}
	}
	return engine.Value{}, false
}

// effectsByEntity reads the overrides of the wanted entities, or with nil of all.
func effectsByEntity(r *engine.Registry, overrides []engine.Override, wanted map[uuid.UUID]bool) map[uuid.UUID]effects {
	if len(overrides) == 0 {
		return nil
	}
	byEntity := map[uuid.UUID]effects{}
	for _, o := range overrides {
		if wanted == nil || wanted[o.Entity] {
			byEntity[o.Entity] = byEntity[o.Entity].with(r, o)
		}
	}
	return byEntity
}

// Orphans says, for each override, why it has no effect, or holds nil.
func (t *Template) Orphans(overrides []engine.Override) []error {
	r := t.World.Registry
	byEntity := effectsByEntity(r, overrides, nil)
	reasons := make([]error, len(overrides))
	for i, o := range overrides {
		n := t.node(o.Entity)
		effect, err := Read(r, o)
		switch {
		case n == nil:
			reasons[i] = fmt.Errorf("the source has no entity %s", o.Entity)
		case err != nil:
			reasons[i] = err
		case effect.Kind == SetField && !byEntity[o.Entity].leave(effect.Schema, t.World.Has(n.entity, effect.Schema)),
			effect.Kind == RemoveComponent && !t.World.Has(n.entity, effect.Schema):
			reasons[i] = fmt.Errorf("%q has no %s component in the source", t.World.Name(n.entity), effect.Schema.Name)
		}
	}
	return reasons
}

// OverridesField is the field prefab.overrides.
func OverridesField(r *engine.Registry) *engine.Field {
	return engine.SchemaOf[engine.Prefab](r).Field("overrides")
}

// SourceField is the field prefab.source.
func SourceField(r *engine.Registry) *engine.Field {
	return engine.SchemaOf[engine.Prefab](r).Field("source")
}

// OverridesValue returns a list as a value of [OverridesField].
func OverridesValue(overrides []engine.Override) engine.Value {
	return scenefile.OverridesValue(overrides)
}
