package engine

import (
	"fmt"
	"maps"
	"slices"

	"github.com/google/uuid"

	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/geom"
)

// Name is an entity's name. It need not be unique.
type Name string

// UUID is an entity's identity in files, references and history.
type UUID = uuid.UUID

// World is a scene in memory. Read and write components through the stores;
// create, destroy and rearrange entities through the methods, which keep ids
// and the hierarchy whole.
type World struct {
	ECS      *ecs.World
	Registry *Registry

	// Every entity of the scene has these. IDs and Links are read-only.
	Names      *ecs.Store[Name]
	IDs        *ecs.Store[UUID]
	Links      *ecs.Store[Links]
	Transforms *ecs.Store[Transform]

	Meshes      *ecs.Store[Mesh]
	Models      *ecs.Store[Model]
	Materials   *ecs.Store[Material]
	Lights      *ecs.Store[Light]
	Cameras     *ecs.Store[Camera]
	Animators   *ecs.Store[Animator]
	Attachments *ecs.Store[Attachment]
	Prefabs     *ecs.Store[Prefab]
	RigidBodies *ecs.Store[RigidBody]
	Unknowns    *ecs.Store[Unknown]

	// Derived data, which is never saved.
	Matrices  *ecs.Store[geom.Affine] // local to world, as of UpdateTransforms
	Sockets   *ecs.Store[Socket]
	Skeletons *ecs.Store[Skeleton]
	Skinnings *ecs.Store[Skinning]
	Members   *ecs.Store[Member]
	Disabled  *ecs.Store[Disabled]
	Pieces    *ecs.Store[Piece] // read-only; as of Generate

	root     ecs.Entity
	byID     map[uuid.UUID]ecs.Entity
	columns  []column
	matrices matrixUpdate

	owned      *ecs.Store[pieceGroups]
	generation generation
	previews   map[fieldOf]previewed
}

// Disabled marks an entity that a running game has switched off. It is not
// drawn and casts no light.
type Disabled struct{}

// NewWorld returns a world that holds only its root, with default settings.
func NewWorld(r *Registry) *World {
	w := bind(ecs.NewWorld(), r)
	w.root = w.create(uuid.Nil, "")
	for _, s := range r.schemas {
		if s.Setting {
			w.Add(w.root, s)
		}
	}
	return w
}

func bind(entities *ecs.World, r *Registry) *World {
	w := &World{ECS: entities, Registry: r, byID: map[uuid.UUID]ecs.Entity{}}
	bindStore(w, &w.Names)
	bindStore(w, &w.IDs)
	bindStore(w, &w.Links)
	bindStore(w, &w.Transforms)
	bindStore(w, &w.Meshes)
	bindStore(w, &w.Models)
	bindStore(w, &w.Materials)
	bindStore(w, &w.Lights)
	bindStore(w, &w.Cameras)
	bindStore(w, &w.Animators)
	bindStore(w, &w.Attachments)
	bindStore(w, &w.Prefabs)
	bindStore(w, &w.RigidBodies)
	bindStore(w, &w.Unknowns)
	bindStore(w, &w.Matrices)
	bindStore(w, &w.Sockets)
	bindStore(w, &w.Skeletons)
	bindStore(w, &w.Skinnings)
	bindStore(w, &w.Members)
	bindStore(w, &w.Disabled)
	bindStore(w, &w.Pieces)
	bindStore(w, &w.owned)
	for _, s := range r.schemas {
		w.columns = append(w.columns, must(s.newColumn(entities)))
	}
	w.matrices.sources = [...]*ecs.Tracker{w.Transforms.Track(), w.Links.Track(), w.Sockets.Track()}
	return w
}

func bindStore[T any](w *World, store **ecs.Store[T]) { *store = must(ecs.Register[T](w.ECS)) }

// must is for registering stores, which maxSchemas keeps within the ECS's limit.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// Clone returns an independent copy in which every entity has the same ids.
func (w *World) Clone() *World {
	clone := bind(w.ECS.Clone(), w.Registry)
	clone.root, clone.byID = w.root, maps.Clone(w.byID)
	for _, c := range clone.columns {
		c.unshare()
	}
	clone.restore(w.previews)
	return clone
}

// Root stands for the scene itself. Its id is uuid.Nil, its name is the
// scene's, its children are the root entities and its components the settings.
func (w *World) Root() ecs.Entity { return w.root }

// Len counts the scene's entities, without the root.
func (w *World) Len() int { return w.IDs.Len() - 1 }

// Grow makes room for n more entities.
func (w *World) Grow(n int) {
	if n > len(w.byID) {
		byID := make(map[uuid.UUID]ecs.Entity, len(w.byID)+n)
		maps.Copy(byID, w.byID)
		w.byID = byID
	}
	w.Names.Grow(n)
	w.IDs.Grow(n)
	w.Links.Grow(n)
	w.Transforms.Grow(n)
	w.Matrices.Grow(n)
}

// Spawn adds an entity with a default transform as the last child of parent,
// or of the root when parent is zero. It fails if the id is taken.
func (w *World) Spawn(id uuid.UUID, name string, parent ecs.Entity) (ecs.Entity, error) {
	if parent == 0 {
		parent = w.root
	}
	links := w.Links.Get(parent)
	if links == nil {
		return 0, fmt.Errorf("the parent of %q does not exist", name)
	}
	last := links.last
	if _, taken := w.byID[id]; taken {
		return 0, fmt.Errorf("the id %s is already in use", id)
	}
	e := w.create(id, name)
	w.link(e, parent, last)
	return e, nil
}

func (w *World) create(id uuid.UUID, name string) ecs.Entity {
	e := w.ECS.Create()
	w.byID[id] = e
	w.IDs.Set(e, id)
	w.Names.Set(e, Name(name))
	w.Links.Set(e, Links{})
	w.Transforms.Set(e, IdentityTransform())
	w.Matrices.Set(e, geom.Identity())
	return e
}

// Despawn destroys e and its descendants. It ignores the root and entities
// that are already gone.
func (w *World) Despawn(e ecs.Entity) {
	if e == w.root || !w.Links.Has(e) {
		return
	}
	for node := e; ; {
		if child := w.FirstChild(node); child != 0 {
			node = child
			continue
		}
		parent := w.Parent(node)
		w.unlink(node)
		delete(w.byID, w.ID(node))
		w.destroyPieces(slices.Collect(w.PiecesOf(node)))
		w.ECS.Destroy(node)
		if node == e {
			return
		}
		node = parent
	}
}

// Find returns the entity with that id. uuid.Nil finds the root.
func (w *World) Find(id uuid.UUID) (ecs.Entity, bool) {
	e, ok := w.byID[id]
	return e, ok && w.ECS.Alive(e)
}

// ID returns e's id, or uuid.Nil when it has none.
func (w *World) ID(e ecs.Entity) uuid.UUID {
	if id := w.IDs.Get(e); id != nil {
		return *id
	}
	return uuid.Nil
}

// Name returns e's name.
func (w *World) Name(e ecs.Entity) string {
	if name := w.Names.Get(e); name != nil {
		return string(*name)
	}
	return ""
}

// SetName renames e.
func (w *World) SetName(e ecs.Entity, name string) { w.Names.Set(e, Name(name)) }

// Has reports whether e has the component.
func (w *World) Has(e ecs.Entity, s *Schema) bool { return w.columns[s.index].Has(e) }

// Add gives e the component with its defaults, replacing any that it has.
func (w *World) Add(e ecs.Entity, s *Schema) {
	w.dropPreviews(e, s.Fields...)
	w.columns[s.index].reset(e)
}

// Remove takes the component from e. A transform is reset instead, since every
// entity has one.
func (w *World) Remove(e ecs.Entity, s *Schema) {
	if s.index == transformIndex {
		w.Add(e, s)
		return
	}
	w.dropPreviews(e, s.Fields...)
	w.columns[s.index].Remove(e)
}

// With returns the entities that have the component, in no particular order.
// The slice is good until one gains or loses it.
func (w *World) With(s *Schema) []ecs.Entity { return w.columns[s.index].Entities() }

// Get reads one field of a component, or its default when e lacks the component.
func (w *World) Get(e ecs.Entity, f *Field) Value {
	if w.previews != nil {
		if p, ok := w.previews[fieldOf{e, f}]; ok && w.Has(e, f.schema) && w.Shown(e, f).Equal(p.shown) {
			return p.authored
		}
	}
	return w.Shown(e, f)
}

// Set writes one field, first adding the component if e lacks it. The value
// must pass [Field.Check].
func (w *World) Set(e ecs.Entity, f *Field, v Value) {
	w.dropPreviews(e, f)
	w.columns[f.schema.index].set(e, f, v)
}

// Setting returns the scene's setting of type T for reading, or nil when T is
// not registered as one.
func Setting[T any](w *World) *T {
	if store := ecs.StoreOf[T](w.ECS); store != nil {
		return store.Get(w.root)
	}
	return nil
}
