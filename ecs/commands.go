package ecs

// Commands records structural changes to apply later, in the order recorded.
// One goroutine uses it at a time. It keeps its memory across flushes, so a
// steady load does not allocate.
type Commands struct {
	// Destroyer replaces [World.Destroy], for a layer above that has more to
	// undo, such as links between parents and children.
	Destroyer func(Entity)

	world   *World
	list    []command
	queues  []valueQueue // by ComponentID
	calls   []func()
	pending int
	spawned []Entity
}

type operation uint8

const (
	opSpawn operation = iota
	opDestroy
	opAdd
	opRemove
	opCall
)

type command struct {
	entity    Entity
	item      uint32 // place in a value queue or in calls
	op        operation
	component ComponentID
}

type valueQueue interface {
	apply(e Entity, item uint32)
	reset()
}

type typedQueue[T any] struct {
	store  *Store[T]
	values []T
}

func (q *typedQueue[T]) apply(e Entity, item uint32) { q.store.Set(e, q.values[item]) }

func (q *typedQueue[T]) reset() {
	clear(q.values)
	q.values = q.values[:0]
}

// NewCommands returns an empty buffer for a world.
func NewCommands(w *World) *Commands { return &Commands{world: w} }

// Spawn records the creation of an entity and returns a stand-in for it, which
// this buffer's commands accept until the flush. See [Commands.Resolve].
func (c *Commands) Spawn() Entity {
	c.pending++
	c.list = append(c.list, command{op: opSpawn})
	return makeEntity(uint32(c.pending), 0)
}

// Resolve turns a stand-in into its entity, once the flush has created it and
// until the next flush. It returns any other id as it is.
func (c *Commands) Resolve(e Entity) Entity {
	if n := int(e.Index()); e.Generation() == 0 && n >= 1 && n <= len(c.spawned) {
		return c.spawned[n-1]
	}
	return e
}

// Destroy records the destruction of e. It is harmless if e is gone by then.
func (c *Commands) Destroy(e Entity) {
	c.list = append(c.list, command{op: opDestroy, entity: e})
}

// Add records that e gets a value, which replaces any that it has. It is
// dropped if e is gone by then.
func Add[T any](c *Commands, store *Store[T], e Entity, value T) {
	c.checkWorld(store)
	for int(store.id) >= len(c.queues) {
		c.queues = append(c.queues, nil)
	}
	if c.queues[store.id] == nil {
		c.queues[store.id] = &typedQueue[T]{store: store}
	}
	q := c.queues[store.id].(*typedQueue[T])
	c.list = append(c.list, command{op: opAdd, entity: e, component: store.id, item: uint32(len(q.values))})
	q.values = append(q.values, value)
}

// Remove records that e loses a component.
func (c *Commands) Remove(component Component, e Entity) {
	c.checkWorld(component)
	c.list = append(c.list, command{op: opRemove, entity: e, component: component.ID()})
}

// Call records a function, which may change the world freely when its turn comes.
func (c *Commands) Call(fn func()) {
	c.list = append(c.list, command{op: opCall, item: uint32(len(c.calls))})
	c.calls = append(c.calls, fn)
}

// Len is the number of commands waiting.
func (c *Commands) Len() int { return len(c.list) }

// Flush applies the commands, with any that they record, and empties the buffer.
func (c *Commands) Flush() {
	c.spawned = c.spawned[:0]
	if len(c.list) == 0 {
		return
	}
	c.world.checkStructural("flush commands", "")
	defer c.Discard()
	for i := 0; i < len(c.list); i++ {
		c.apply(c.list[i])
	}
}

// Discard empties the buffer without applying it.
func (c *Commands) Discard() {
	clear(c.calls)
	c.list, c.calls, c.pending = c.list[:0], c.calls[:0], 0
	for _, q := range c.queues {
		if q != nil {
			q.reset()
		}
	}
}

func (c *Commands) apply(cmd command) {
	e := c.Resolve(cmd.entity)
	switch cmd.op {
	case opSpawn:
		c.spawned = append(c.spawned, c.world.Create())
	case opDestroy:
		if c.Destroyer == nil {
			c.world.Destroy(e)
		} else if c.world.Alive(e) {
			c.Destroyer(e)
		}
	case opAdd:
		c.queues[cmd.component].apply(e, cmd.item)
	case opRemove:
		c.world.stores[cmd.component].Remove(e)
	case opCall:
		c.calls[cmd.item]()
	}
}

func (c *Commands) checkWorld(component Component) {
	if component.World() != c.world {
		panic("ecs: component " + component.Name() + " belongs to another world than the command buffer")
	}
}
