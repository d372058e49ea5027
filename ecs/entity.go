package ecs

import (
	"fmt"
	"math"
)

// Entity identifies an entity by a slot index and that slot's generation. The
// generation changes when the slot is reused, so an id that outlives its entity
// matches nothing. The zero Entity is never alive.
type Entity uint64

// freeIndex stands in the index half of a slot that holds no entity.
const freeIndex = math.MaxUint32

func makeEntity(index, generation uint32) Entity {
	return Entity(generation)<<32 | Entity(index)
}

// Index is the entity's slot. Slots are small and dense, so they suit arrays
// kept beside the world.
func (e Entity) Index() uint32 { return uint32(e) }

// Generation counts the entities that have used the slot, from 1.
func (e Entity) Generation() uint32 { return uint32(e >> 32) }

// String gives the index and generation, as in "12v1".
func (e Entity) String() string { return fmt.Sprintf("%dv%d", e.Index(), e.Generation()) }
