package core

import (
	"errors"
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/internal/scene/block"
	"github.com/diorama-editor/diorama/internal/scene/prefab"
)

// primitives leaves out the first option, which is "none".
func primitives(r *engine.Registry) []string { return r.Lookup("mesh").Field("primitive").Options[1:] }

func blockShapes(r *engine.Registry) []string {
	if s := engine.SchemaOf[block.Block](r); s != nil {
		return s.Field("shape").Options
	}
	return nil
}

func title(word string) string { return strings.ToUpper(word[:1]) + word[1:] }

// lightKinds are the kinds of entity that are a light of some type.
var lightKinds = map[string]struct {
	name      string
	lightType engine.LightType
	rotation  mgl64.Vec3
}{
	"light":             {"Light", engine.PointLight, mgl64.Vec3{}},
	"spot-light":        {"Spot Light", engine.SpotLight, mgl64.Vec3{-90, 0, 0}},
	"directional-light": {"Sun", engine.DirectionalLight, mgl64.Vec3{-50, 30, 0}},
}

func createActions(r *engine.Registry) []Action {
	presets := []Preset{{Title: "Create Empty", Args: []string{"empty"}, Keys: []string{"Ctrl+Shift+N"}}}
	for _, primitive := range primitives(r) {
		presets = append(presets, Preset{Title: "Create " + title(primitive), Menu: "Create/Primitive", Args: []string{primitive}})
	}
	for _, shape := range blockShapes(r) {
		presets = append(presets, Preset{Title: "Create " + title(shape) + " Block", Menu: "Create/Block", Args: []string{"block-" + shape}})
	}
	if r.Lookup("terrain") != nil {
		presets = append(presets, Preset{Title: "Create Terrain", Args: []string{"terrain"}})
	}
	presets = append(presets,
		Preset{Title: "Create Point Light", Menu: "Create/Light", Args: []string{"light"}},
		Preset{Title: "Create Spot Light", Menu: "Create/Light", Args: []string{"spot-light"}},
		Preset{Title: "Create Directional Light", Menu: "Create/Light", Args: []string{"directional-light"}},
		Preset{Title: "Create Camera", Args: []string{"camera"}},
	)
	if r.Lookup("character") != nil {
		presets = append(presets, Preset{Title: "Create Player", Args: []string{"player"}}, Preset{Title: "Create Trigger", Args: []string{"trigger"}})
	}
	return []Action{{
		Name: "create", Usage: "KIND [NAME]", Menu: "Create", Scope: OverScene, Presets: presets, Run: runCreate,
		Help: "Adds and selects a root entity: empty, a primitive, block, block-SHAPE, terrain, light, spot-light, directional-light, camera, player, trigger, or the path of a model or scene. Result: its id.",
	}}
}

func runCreate(d *Document, args Args) (any, error) {
	if err := args.Count(1, 2); err != nil {
		return nil, err
	}
	var e ecs.Entity
	err := d.Edit("Create", func(tx *Tx) (err error) {
		if e, err = tx.Create(args.Words[0], strings.Join(args.Words[1:], "")); err != nil {
			return err
		}
		tx.SetName("Create " + tx.World().Name(e))
		d.Selection().Set(e)
		if place := d.editor.Hooks.Place; place != nil && !d.editor.scripted {
			return place(tx, e)
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	return d.World().ID(e), nil
}

// Create adds a root entity of a kind that the create command takes. An empty
// name becomes an unused one.
func (tx *Tx) Create(kind, name string) (ecs.Entity, error) {
	recipe, err := tx.doc.recipeFor(kind)
	if err != nil {
		return 0, err
	}
	if name == "" {
		name = tx.UniqueName(recipe.name)
	}
	e, err := tx.Spawn(name, 0)
	if err != nil {
		return 0, err
	}
	if recipe.component != "" {
		s := tx.World().Registry.Lookup(recipe.component)
		err = tx.Add(e, s)
		if recipe.field != "" {
			err = errors.Join(err, tx.Set(e, s.Field(recipe.field), recipe.value))
		}
	}
	t := engine.IdentityTransform()
	t.Rotation = recipe.rotation
	if err = errors.Join(err, tx.SetTransform(e, t)); recipe.fields != nil {
		for f, value := range recipe.fields {
			err = errors.Join(err, tx.Set(e, f, value))
		}
	}
	return e, err
}

type pathValue struct {
	path  string
	value engine.Value
}

func fieldsOf(r *engine.Registry, values ...pathValue) iter.Seq2[*engine.Field, engine.Value] {
	return func(yield func(*engine.Field, engine.Value) bool) {
		for _, v := range values {
			component, field, _ := strings.Cut(v.path, ".")
			if !yield(r.Lookup(component).Field(field), v.value) {
				return
			}
		}
	}
}

// PlayerFields makes an entity a player: a capsule of a person's size that stands on the ground and can jump.
func PlayerFields(r *engine.Registry) iter.Seq2[*engine.Field, engine.Value] {
	return fieldsOf(r,
		pathValue{"transform.position", engine.Vec3Value(mgl64.Vec3{0, 0.9, 0})},
		pathValue{"transform.scale", engine.Vec3Value(mgl64.Vec3{0.6, 0.9, 0.6})},
		pathValue{"mesh.primitive", engine.EnumValue("capsule")},
		pathValue{"material.color", engine.ColorValue(engine.Color{R: 0xe8, G: 0x8a, B: 0x2e, A: 255})},
		pathValue{"character.kind", engine.EnumValue("player")},
		pathValue{"character.jump_height", engine.FloatValue(1)},
	)
}

// recipe is what a kind of entity starts with.
type recipe struct {
	name, component, field string
	value                  engine.Value
	rotation               mgl64.Vec3
	fields                 iter.Seq2[*engine.Field, engine.Value] // further ones; may be nil
}

func (d *Document) recipeFor(kind string) (recipe, error) {
	shapes := primitives(d.World().Registry)
	light, isLight := lightKinds[kind]
	blockShape, isBlock := strings.CutPrefix(kind, "block-")
	switch {
	case kind == "empty":
		return recipe{name: "Entity"}, nil
	case kind == "camera":
		return recipe{name: "Camera", component: "camera"}, nil
	case kind == "player" && d.World().Registry.Lookup("character") != nil:
		return recipe{name: "Player", fields: PlayerFields(d.World().Registry)}, nil
	case kind == "trigger" && d.World().Registry.Lookup(kind) != nil:
		return recipe{name: "Trigger", component: kind, fields: fieldsOf(d.World().Registry,
			pathValue{"collider.size", engine.Vec3Value(mgl64.Vec3{4, 2, 4})},
			pathValue{"collider.center", engine.Vec3Value(mgl64.Vec3{0, 1, 0})},
		)}, nil
	case (kind == "block" || kind == "terrain") && d.World().Registry.Lookup(kind) != nil:
		return recipe{name: title(kind), component: kind}, nil
	case isBlock && slices.Contains(blockShapes(d.World().Registry), blockShape):
		return recipe{name: title(blockShape), component: "block", field: "shape", value: engine.EnumValue(blockShape)}, nil
	case isLight:
		return recipe{light.name, "light", "type", engine.EnumValue(string(light.lightType)), light.rotation, nil}, nil
	case slices.Contains(shapes, kind):
		return recipe{name: title(kind), component: "mesh", field: "primitive", value: engine.EnumValue(kind)}, nil
	case IsModel(kind):
		ref, err := d.UseAsset(kind)
		return recipe{name: assetName(kind), component: "model", field: "asset", value: engine.AssetValue(ref)}, err
	case IsScene(kind):
		// A cycle is refused before UseAsset gives the file an id.
		if members := d.editor.Hooks.Members; members != nil {
			if err := members.CheckSource(d, engine.AssetValue(assets.Ref{Path: kind})); errors.Is(err, prefab.ErrCycle) {
				return recipe{}, err
			}
		}
		ref, err := d.UseAsset(kind)
		return recipe{name: assetName(kind), component: "prefab", field: "source", value: engine.AssetValue(ref)}, err
	}
	return recipe{}, fmt.Errorf("cannot create %q; the kinds are empty, %s, block, block-SHAPE, terrain, light, spot-light, directional-light, camera, player, trigger, or the path of a model or scene",
		kind, strings.Join(shapes, ", "))
}

// UseAsset returns the reference for a file that the scene is about to use,
// which gives the file an id. For a script it first makes sure that a model loads.
func (d *Document) UseAsset(path string) (assets.Ref, error) {
	identify := func(d *Document, path string) (assets.Ref, error) { return d.library.Identify(path) }
	if d.editor.Hooks.Import != nil {
		identify = d.editor.Hooks.Import
	}
	ref, err := identify(d, path)
	if err == nil && IsModel(ref.Path) && !d.editor.Interactive() {
		_, err = d.waitForModel(ref)
	}
	return ref, err
}
