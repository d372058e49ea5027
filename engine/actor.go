package engine

import (
	"errors"
	"fmt"
	"slices"

	"github.com/diorama-editor/diorama/ecs"
)

// Script is the code of an actor. Its methods run on the goroutine that ticks
// and may change the world freely.
type Script interface {
	OnCreate(a *Actor)
	OnTick(a *Actor, dt float64)
	// OnDestroy runs once. The entity still exists, unless it was destroyed
	// through the World and not through its actor, WorldTick or commands.
	OnDestroy(a *Actor)
}

// BaseScript does nothing. Embed it to write only some of [Script]'s methods.
type BaseScript struct{}

// OnCreate does nothing.
func (BaseScript) OnCreate(*Actor) {}

// OnTick does nothing.
func (BaseScript) OnTick(*Actor, float64) {}

// OnDestroy does nothing.
func (BaseScript) OnDestroy(*Actor) {}

// Actor is an object over an entity, for logic that suits one object better
// than a loop over many. Systems see its entity like any other.
type Actor struct {
	Script Script

	manager *Actors
	entity  ecs.Entity
	name    string // for reports, which may come when the entity is gone
	created bool   // the entity came with the actor and goes with it
	retired bool
}

// Entity is the entity that the actor stands for.
func (a *Actor) Entity() ecs.Entity { return a.entity }

// World is the world of the actor's entity.
func (a *Actor) World() *World { return a.manager.tick.world }

// Actors is the actor's manager.
func (a *Actor) Actors() *Actors { return a.manager }

// Alive reports whether the actor is still ticked.
func (a *Actor) Alive() bool { return !a.retired && a.World().ECS.Alive(a.entity) }

// Destroy calls OnDestroy and removes the entity with its descendants.
func (a *Actor) Destroy() {
	if !a.retired {
		a.manager.tick.Destroy(a.entity)
		a.retire()
	}
}

func (a *Actor) retire() {
	if !a.retired {
		a.retired = true
		delete(a.manager.byEntity, a.entity)
		a.Script.OnDestroy(a)
	}
}

// ComponentOf returns the actor's component of type T for reading, or nil.
func ComponentOf[T any](a *Actor) *T {
	if store := ecs.StoreOf[T](a.World().ECS); store != nil {
		return store.Get(a.entity)
	}
	return nil
}

// MutComponent is like [ComponentOf], for writing.
func MutComponent[T any](a *Actor) *T {
	if store := ecs.StoreOf[T](a.World().ECS); store != nil {
		return store.Mut(a.entity)
	}
	return nil
}

// SetComponent gives the actor a component, and registers its store if need be.
func SetComponent[T any](a *Actor, value T) error {
	store, err := ecs.Register[T](a.World().ECS)
	if err == nil && !store.Set(a.entity, value) {
		return fmt.Errorf("the entity of actor %q no longer exists", a.name)
	}
	return err
}

// Actors ticks a world's actors in the order in which they came.
type Actors struct {
	tick     *WorldTick
	list     []*Actor
	byEntity map[ecs.Entity]*Actor
}

// Create spawns an entity under parent (the root when zero), makes it an actor
// and calls OnCreate. An actor made by another's OnTick starts in the next tick.
func (m *Actors) Create(name string, parent ecs.Entity, script Script) (*Actor, error) {
	e, err := m.tick.Spawn(name, parent)
	if err != nil {
		return nil, err
	}
	a, err := m.Wrap(e, script)
	if err != nil {
		m.tick.Destroy(e)
		return nil, err
	}
	a.created = true
	script.OnCreate(a)
	return a, nil
}

// Wrap makes an existing entity an actor, without calling OnCreate. It fails
// when the entity is one already.
func (m *Actors) Wrap(e ecs.Entity, script Script) (*Actor, error) {
	name := m.tick.world.Name(e)
	switch {
	case !m.tick.world.ECS.Alive(e):
		return nil, fmt.Errorf("cannot make an actor of entity %v: it does not exist", e)
	case m.byEntity[e] != nil:
		return nil, fmt.Errorf("entity %q (%v) is already an actor", name, e)
	case script == nil:
		return nil, fmt.Errorf("actor %q has no script", name)
	}
	a := &Actor{Script: script, manager: m, entity: e, name: name}
	m.list, m.byEntity[e] = append(m.list, a), a
	return a, nil
}

// Of returns e's actor, or nil.
func (m *Actors) Of(e ecs.Entity) *Actor { return m.byEntity[e] }

// Len is the number of actors.
func (m *Actors) Len() int { return len(m.byEntity) }

// Shutdown calls OnDestroy on every actor, the newest first. It removes the
// entities that Create made and leaves wrapped ones. It goes on after a panic,
// and returns them all.
func (m *Actors) Shutdown() error {
	var failures []error
	for len(m.list) > 0 {
		a := m.list[len(m.list)-1]
		m.list = m.list[:len(m.list)-1]
		if failure := a.guard(0, shutDownActor); failure != nil {
			m.tick.world.ECS.EndIterations()
			failures = append(failures, failure)
		}
	}
	return errors.Join(failures...)
}

func shutDownActor(a *Actor, _ float64) {
	if a.retire(); a.created {
		a.manager.tick.Destroy(a.entity)
	}
}

func tickActor(a *Actor, dt float64) {
	if a.Alive() {
		a.Script.OnTick(a, dt)
	} else {
		a.retire()
	}
}

func (a *Actor) guard(dt float64, fn func(*Actor, float64)) (failure *PanicError) {
	defer func() {
		if failure != nil {
			failure = failure.from(fmt.Sprintf("actor %q (%T)", a.name, a.Script))
		}
	}()
	defer catch(&failure)
	fn(a, dt)
	return nil
}

func (m *Actors) tickAll(dt float64) *PanicError {
	// The list grows when an actor makes another, and empties on Shutdown.
	for i, n := 0, len(m.list); i < min(n, len(m.list)); i++ {
		if failure := m.list[i].guard(dt, tickActor); failure != nil {
			return failure
		}
	}
	if len(m.list) != len(m.byEntity) {
		m.list = slices.DeleteFunc(m.list, func(a *Actor) bool { return a.retired })
	}
	return nil
}

// retireSubtree calls OnDestroy for the actors at and below e, children first.
func (m *Actors) retireSubtree(e ecs.Entity) {
	if len(m.byEntity) == 0 {
		return
	}
	var doomed []*Actor
	for node := range m.tick.world.Subtree(e) {
		if a := m.byEntity[node]; a != nil {
			doomed = append(doomed, a)
		}
	}
	for _, a := range slices.Backward(doomed) {
		a.retire()
	}
}
