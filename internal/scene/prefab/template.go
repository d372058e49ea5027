package prefab

import (
	"github.com/google/uuid"

	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/internal/scene/scenefile"
)

// MemberID derives a member's id from its instance's and from its own in the
// source. It is part of the file format.
func MemberID(instance, source uuid.UUID) uuid.UUID { return scenefile.MemberID(instance, source) }

// Template is one version of a source, with its own instances expanded.
type Template struct {
	// World is read only.
	World *engine.World

	prefab  *engine.Schema
	nodes   []node  // depth first
	nodeAt  []int32 // by entity index
	problem error   // what is wrong inside it, though it could be read
}

type node struct {
	entity ecs.Entity
	id     uuid.UUID
	// Indexes of nodes, or -1. end follows the last descendant.
	parent, end int32
	// What a new member needs besides its name and transform.
	components []*engine.Schema
	fields     []*engine.Field
}

func newTemplate(w *engine.World, problem error) *Template {
	t := &Template{
		World: w, problem: problem, prefab: engine.SchemaOf[engine.Prefab](w.Registry),
		nodes: make([]node, 0, w.Len()), nodeAt: make([]int32, w.ECS.Slots()),
	}
	t.nodeAt[w.Root().Index()] = -1
	for e := range w.Descendants(w.Root()) {
		t.nodeAt[e.Index()] = int32(len(t.nodes))
		t.nodes = append(t.nodes, node{entity: e, id: w.ID(e), parent: t.nodeAt[w.Parent(e).Index()], end: int32(len(t.nodes) + 1)})
	}
	for i := len(t.nodes) - 1; i >= 0; i-- {
		if n := &t.nodes[i]; n.parent >= 0 {
			t.nodes[n.parent].end = max(t.nodes[n.parent].end, n.end)
		}
	}
	transform := engine.SchemaOf[engine.Transform](w.Registry)
	for _, s := range w.Registry.All() {
		for _, e := range w.With(s) {
			if s != transform && e != w.Root() {
				t.noteComponent(&t.nodes[t.nodeAt[e.Index()]], s)
			}
		}
	}
	return t
}

func (t *Template) noteComponent(n *node, s *engine.Schema) {
	n.components = append(n.components, s)
	for _, f := range s.Fields {
		if !t.isNestedOverrides(f) && !t.World.Get(n.entity, f).Equal(f.Default) {
			n.fields = append(n.fields, f)
		}
	}
}

// isNestedOverrides picks out the field whose effect the template already holds.
func (t *Template) isNestedOverrides(f *engine.Field) bool {
	return f.Schema() == t.prefab && f.Kind == engine.KindList
}

// node returns nil for an id that the source lacks.
func (t *Template) node(id uuid.UUID) *node {
	e, ok := t.World.Find(id)
	if !ok || e == t.World.Root() {
		return nil
	}
	return &t.nodes[t.nodeAt[e.Index()]]
}

// value reads a field as an instance has it: references to the source's
// entities become references to that instance's members.
func (t *Template) value(n *node, f *engine.Field, instance uuid.UUID) engine.Value {
	if t.isNestedOverrides(f) {
		return f.Default
	}
	v := t.World.Get(n.entity, f)
	if !f.Holds(engine.KindEntity) {
		return v
	}
	return v.Map(engine.KindEntity, func(reference engine.Value) engine.Value {
		if t.node(reference.ID) != nil {
			reference.ID = MemberID(instance, reference.ID)
		}
		return reference
	})
}
