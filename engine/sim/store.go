package sim

import (
	"errors"

	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/engine/sim/internal/collide"
	"github.com/diorama-editor/diorama/engine/sim/internal/vec"
	"github.com/diorama-editor/diorama/geom"
)

// authored holds the stores of this package's components.
type authored struct {
	colliders    *ecs.Store[Collider]
	statics      *ecs.Store[StaticBody]
	characters   *ecs.Store[Character]
	behaviors    *ecs.Store[Behavior]
	triggers     *ecs.Store[Trigger]
	toggles      *ecs.Store[Toggle]
	items        *ecs.Store[DroppedItem]
	projectiles  *ecs.Store[Projectile]
	containers   *ecs.Store[Container]
	merchants    *ecs.Store[Merchant]
	harvestables *ecs.Store[Harvestable]
	areas        *ecs.Store[AreaEffect]
	inventories  *ecs.Store[Inventory]
	spawners     *ecs.Store[Spawner]
	settings     *ecs.Store[Settings]
}

// store is the running data. It only stores: systems process it. Stores named
// together are added to and removed from together, so their rows are aligned.
type store struct {
	bodies  *ecs.Store[Body] // with anchors
	anchors *ecs.Store[anchor]

	agents          *ecs.Store[agent] // with behaviorConfigs and blackboards
	behaviorConfigs *ecs.Store[behaviorConfig]
	blackboards     *ecs.Store[blackboard]

	rigids *ecs.Store[rigid]
	drops  *ecs.Store[drop]
	shots  *ecs.Store[shot]
	chests *ecs.Store[chest]
	crops  *ecs.Store[crop]
	fields *ecs.Store[field]

	solids  *ecs.Store[solid]
	volumes *ecs.Store[volume]

	// Sparse sidecars.
	physics       *ecs.Store[physics]
	pulses        *ecs.Store[pulse]
	knockbacks    *ecs.Store[knockback]
	routes        *ecs.Store[route]
	bags          *ecs.Store[*Bag]
	carried       *ecs.Store[carried]
	spawnProgress *ecs.Store[spawnProgress]
	spawned       *ecs.Store[spawned]

	owner  *ecs.Store[*Sim] // on the root
	byKind [kindCount]kindStore
}

type kindStore interface {
	Entities() []ecs.Entity
	Remove(ecs.Entity) bool
}

// anchor ties a body to its entity's transform and to the index lists.
type anchor struct {
	offset   vec.V   // from the entity's origin to the box's centre
	shown    vec.V   // the body's position when its transform was last in step
	shownYaw float32 // and its yaw
	turn     float32 // degrees from the body's yaw to the transform's
	place    uint32  // its index in its tier's list
}

// physics is what moves a body that has a rigid_body, whatever its kind.
type physics struct {
	mass float32
	footing
}

type (
	rigid struct{}
	field struct{}
	chest struct{ lock int }
	drop  struct {
		item  *Item
		count int
	}
	crop struct {
		item    *Item
		yield   int
		respawn uint32
	}
	solid  struct{ shape *collide.Shape }
	volume struct {
		shape *collide.Shape
		// fired and used are set once it has been entered, and used.
		fired, used bool
	}
	// carried marks a thing that follows a moving ancestor.
	carried struct{ matrix geom.Affine }
)

func bindAuthored(w *engine.World) (a authored, err error) {
	if engine.SchemaOf[Settings](w.Registry) == nil {
		return a, errors.New("sim: the world's registry lacks this package's components; call sim.Register first")
	}
	return a, errors.Join(
		bind(w, &a.colliders), bind(w, &a.statics), bind(w, &a.characters), bind(w, &a.behaviors),
		bind(w, &a.triggers), bind(w, &a.toggles), bind(w, &a.items), bind(w, &a.projectiles),
		bind(w, &a.containers), bind(w, &a.merchants), bind(w, &a.harvestables), bind(w, &a.areas),
		bind(w, &a.inventories), bind(w, &a.spawners), bind(w, &a.settings),
	)
}

func bindStore(w *engine.World) (s store, err error) {
	if ecs.StoreOf[Body](w.ECS) != nil {
		return s, errors.New("sim: this world has been simulated before; start from a clone of the scene")
	}
	err = errors.Join(
		bind(w, &s.bodies), bind(w, &s.anchors), bind(w, &s.agents), bind(w, &s.behaviorConfigs), bind(w, &s.blackboards),
		bind(w, &s.rigids), bind(w, &s.drops), bind(w, &s.shots), bind(w, &s.chests), bind(w, &s.crops), bind(w, &s.fields),
		bind(w, &s.solids), bind(w, &s.volumes), bind(w, &s.physics), bind(w, &s.pulses), bind(w, &s.knockbacks),
		bind(w, &s.routes), bind(w, &s.bags), bind(w, &s.carried), bind(w, &s.spawnProgress), bind(w, &s.spawned), bind(w, &s.owner),
	)
	s.byKind = [kindCount]kindStore{s.agents, s.rigids, s.drops, s.shots, s.chests, s.crops, s.fields, s.solids, s.volumes}
	return s, err
}

func bind[T any](w *engine.World, into **ecs.Store[T]) (err error) {
	*into, err = ecs.Register[T](w.ECS)
	return err
}

// addBody gives e a body of a kind, with empty data, outside every list.
func (s *store) addBody(e ecs.Entity, kind Kind) int {
	s.bodies.Set(e, Body{Kind: kind, Data: uint32(len(s.byKind[kind].Entities()))})
	s.anchors.Set(e, anchor{})
	switch kind {
	case KindCharacter:
		s.agents.Set(e, agent{})
		s.behaviorConfigs.Set(e, behaviorConfig{})
		s.blackboards.Set(e, blackboard{})
	case KindRigid:
		s.rigids.Set(e, rigid{})
	case KindItem:
		s.drops.Set(e, drop{})
	case KindProjectile:
		s.shots.Set(e, shot{})
	case KindContainer:
		s.chests.Set(e, chest{})
	case KindHarvestable:
		s.crops.Set(e, crop{})
	case KindArea:
		s.fields.Set(e, field{})
	}
	return s.bodies.Len() - 1
}

// removeBody takes away e's body, which must be outside every list. The last
// body moves into its row.
func (s *store) removeBody(e ecs.Entity) {
	b := *s.bodies.Get(e)
	s.byKind[b.Kind].Remove(e)
	if rest := s.byKind[b.Kind].Entities(); int(b.Data) < len(rest) {
		s.bodies.Get(rest[b.Data]).Data = b.Data
	}
	for _, other := range [...]kindStore{s.bodies, s.anchors, s.behaviorConfigs, s.blackboards, s.physics, s.pulses, s.knockbacks, s.routes} {
		other.Remove(e)
	}
}

// renumber repairs every body's Data after entities were destroyed behind the
// simulation's back.
func (s *store) renumber() {
	for _, kind := range s.byKind[:bodyKinds] {
		for i, e := range kind.Entities() {
			s.bodies.Get(e).Data = uint32(i)
		}
	}
}
