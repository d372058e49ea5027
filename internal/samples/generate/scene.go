package main

import (
	"encoding/binary"
	"errors"
	"hash/fnv"
	"math/rand/v2"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/google/uuid"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/internal/scene/scenefile"
)

type vec = mgl64.Vec3

func modelPath(name string) string  { return "models/" + name + ".glb" }
func prefabPath(name string) string { return "prefabs/" + name + ".scene.yaml" }

// scene is a world being built, with the same ids at every run. It keeps its
// errors for the end.
type scene struct {
	*engine.World
	ids *rand.ChaCha8
	err error
}

func newScene(registry *engine.Registry, name string) *scene {
	hash := fnv.New64()
	hash.Write([]byte(name))
	var seed [32]byte
	binary.BigEndian.PutUint64(seed[:], hash.Sum64())
	s := &scene{World: engine.NewWorld(registry), ids: rand.NewChaCha8(seed)}
	s.SetName(s.Root(), name)
	return s
}

func (s *scene) text() ([]byte, error) {
	text, err := scenefile.New(s.World).Bytes()
	return text, errors.Join(s.err, err)
}

// entity is one entity of a scene, with chainable setters.
type entity struct {
	scene *scene
	e     ecs.Entity
}

func (s *scene) top() entity { return entity{s, s.Root()} }

func (n entity) id() uuid.UUID { return n.scene.ID(n.e) }

func (n entity) child(name string) entity {
	e, err := n.scene.Spawn(uuid.Must(uuid.NewRandomFromReader(n.scene.ids)), name, n.e)
	n.scene.err = errors.Join(n.scene.err, err)
	return entity{n.scene, e}
}

func (n entity) at(x, y, z float64) entity {
	n.scene.Transforms.Mut(n.e).Position = vec{x, y, z}
	return n
}

func (n entity) turned(yaw float64) entity { return n.rotated(0, yaw) }

func (n entity) rotated(pitch, yaw float64) entity {
	n.scene.Transforms.Mut(n.e).Rotation = vec{pitch, yaw, 0}
	return n
}

func (n entity) scaled(x, y, z float64) entity {
	n.scene.Transforms.Mut(n.e).Scale = vec{x, y, z}
	return n
}

// with adds a component, and sets fields given as pairs of name and YAML value.
func (n entity) with(component string, fields ...string) entity {
	s := n.scene.Registry.Lookup(component)
	if !n.scene.Has(n.e, s) {
		n.scene.Add(n.e, s)
	}
	for i := 0; i < len(fields); i += 2 {
		f := s.Field(fields[i])
		v, err := scenefile.ParseValue(f, fields[i+1])
		if n.scene.err = errors.Join(n.scene.err, err); err == nil {
			n.scene.Set(n.e, f, v)
		}
	}
	return n
}

func (n entity) model(name string) entity { return n.with("model", "asset", modelPath(name)) }

func (n entity) solid() entity { return n.with("collider") }

// post is solid only at its foot, so that one can walk under its crown.
func (n entity) post(width string) entity {
	return n.with("collider", "size", "["+width+", 2, "+width+"]", "center", "[0, 1, 0]")
}

func (n entity) figure(name string) entity {
	return n.model(name).with("animator", "by_speed", "true", "blend", "[{clip: Idle}, {clip: Walk}, {clip: Run}]")
}

func (n entity) prefab(name string, overrides ...engine.Override) entity {
	n.scene.Prefabs.Set(n.e, engine.Prefab{Source: assets.Ref{Path: prefabPath(name)}, Overrides: overrides})
	return n
}
