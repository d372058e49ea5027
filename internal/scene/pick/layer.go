package pick

import (
	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/geom"
	"github.com/diorama-editor/diorama/internal/scene/pick/bvh"
)

// backgroundSize is the number of entities from which a build would stall a frame.
const backgroundSize = 20000

// layer keeps a tree of the entities' boxes in step with some stores.
type layer struct {
	world   *engine.World
	measure func(ecs.Entity) geom.Box
	stores  []ecs.Component

	trackers []*ecs.Tracker
	stale    []uint32
	tree     *bvh.Tree
	building chan *bvh.Tree
}

// update reports whether the tree is current. It is always so after waiting.
func (l *layer) update(wait bool) bool {
	if l.building != nil {
		if !wait && len(l.building) == 0 {
			return false
		}
		l.tree, l.building = <-l.building, nil
	}
	if l.trackers == nil {
		for _, store := range l.stores {
			l.trackers = append(l.trackers, store.Track())
		}
	}
	// Moving one item costs about as much as building five.
	tooMany := 64 + l.world.Matrices.Len()/5
	for _, tracker := range l.trackers {
		tracker.Drain(func(index uint32) {
			if len(l.stale) < tooMany {
				l.stale = append(l.stale, index)
			}
		})
	}
	stale := l.stale
	l.stale = l.stale[:0]
	if l.tree == nil || len(stale) >= tooMany {
		return l.rebuild(wait || l.world.Matrices.Len() < backgroundSize)
	}
	for _, index := range stale {
		l.tree.Set(index, l.measure(l.world.ECS.EntityAt(index)))
	}
	return true
}

func (l *layer) rebuild(wait bool) bool {
	expected := 0
	if l.tree != nil {
		expected = l.tree.Len()
	}
	builder := bvh.NewBuilder(expected)
	for _, e := range l.world.Matrices.Entities() {
		builder.Add(e.Index(), l.measure(e))
	}
	if wait {
		l.tree = builder.Build()
		return true
	}
	done := make(chan *bvh.Tree, 1)
	l.tree, l.building = nil, done
	go func() { done <- builder.Build() }()
	return false
}

func (l *layer) close() {
	for _, tracker := range l.trackers {
		tracker.Close()
	}
	l.trackers, l.tree, l.building = nil, nil, nil
}
