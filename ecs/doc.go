// Package ecs is an entity component system built on sparse sets.
//
// A [World] hands out generational [Entity] ids. Each component type lives in
// a [Store], a dense slice of values with a sparse index. There are three ways
// to visit entities:
//
//   - [Store.Values] is the plain slice of one component.
//   - A query ([NewQuery2] and its kin) joins up to four stores, with
//     exclusions. It costs nothing while it is not in use.
//   - An owning group ([NewGroup2] and its kin) keeps its stores sorted alike,
//     so that a hot loop gets parallel slices. It makes adding and removing
//     those components dearer, and a store has at most one.
//
// Every write goes through a method that records it, so a [Tracker] can tell
// its consumer which entities changed at a cost that follows the changes and
// not the size of the world.
//
// # Structural changes
//
// Creating or destroying an entity and adding or removing a component move
// values in memory. They end the life of every pointer and slice that a store
// gave out, and they panic during an iteration or inside [World.Parallel].
// Record them in [Commands] there, and flush afterwards.
//
// # Goroutines
//
// Any number of goroutines may read a world that none writes. Inside
// [World.Parallel] they may also write the components of different entities.
package ecs
