package hierarchy

import (
	"slices"

	"github.com/google/uuid"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/ecs"
)

// nodeRows is the part of a tree that unfolds models. A model's rows follow its entity's, before the entity's children.
type nodeRows struct {
	// library is nil in a tree that lists only entities.
	library *assets.Library
	// listed holds the model of each entity whose nodes have rows.
	listed map[ecs.Entity]*assets.Model
	// toggled holds the nodes that the user has folded or unfolded. The others are open when a mesh lies below them.
	toggled map[nodeKey]bool
	version [2]uint64 // of the library and the models, when listed was last right
}

type nodeKey struct {
	entity uuid.UUID
	name   string
}

// modelOf returns e's model when it has more than one node to show.
func (t *tree) modelOf(e ecs.Entity) *assets.Model {
	component := t.world.Models.Get(e)
	if t.library == nil || component == nil || component.Asset.IsZero() {
		return nil
	}
	if model := t.library.Model(component.Asset).Get(); model != nil && len(model.Nodes) > 1 {
		return model
	}
	return nil
}

// isOpen reports whether anything is shown under e: its children or its model's nodes.
func (t *tree) isOpen(e ecs.Entity) bool {
	return t.unfolded[t.world.ID(e)] && (t.world.FirstChild(e) != 0 || t.modelOf(e) != nil)
}

// appendNodes adds the rows that follow an entity's own.
func (t *tree) appendNodes(rows []row, owner row) []row {
	if len(t.unfolded) == 0 || !t.world.Models.Has(owner.entity) || !t.unfolded[t.world.ID(owner.entity)] {
		return rows
	}
	model := t.modelOf(owner.entity)
	if t.listed[owner.entity] = model; model == nil {
		return rows
	}
	children, meshBelow := make([][]int, len(model.Nodes)+1), make([]bool, len(model.Nodes)+1) // by node plus one
	for i, node := range slices.Backward(model.Nodes) {
		children[node.Parent+1] = append(children[node.Parent+1], i)
		meshBelow[node.Parent+1] = meshBelow[node.Parent+1] || meshBelow[i+1] || node.Mesh != assets.None
	}
	for pending := []row{owner}; len(pending) > 0; {
		r := pending[len(pending)-1]
		if pending = pending[:len(pending)-1]; r.node != 0 {
			r.branch = len(children[r.node]) > 0
			r.open = r.branch && meshBelow[r.node] != t.toggled[nodeKey{t.world.ID(r.entity), model.Nodes[r.node-1].Name}]
			if rows = append(rows, r); !r.open {
				continue
			}
		}
		for _, child := range children[r.node] {
			pending = append(pending, row{entity: r.entity, depth: r.depth + 1, node: int32(child + 1)})
		}
	}
	return rows
}

// countNodes counts the rows of the nodes that follow an entity's row.
func (t *tree) countNodes(position int) (count int) {
	for _, r := range t.from(position + 1) {
		if r.node == 0 {
			break
		}
		count++
	}
	return count
}

// relist brings the rows of an entity's nodes up to date.
func (t *tree) relist(e ecs.Entity) {
	delete(t.listed, e)
	if position := t.find(e.Index()); position >= 0 && t.at(position).entity == e {
		t.remove(position+1, t.countNodes(position))
		t.insert(position+1, t.appendNodes(nil, t.at(position)))
	}
}

// followModels relists the models that have loaded, reloaded or been replaced.
func (t *tree) followModels(library *assets.Library) {
	version := [2]uint64{library.Version(), t.world.Models.Version()}
	if library == t.library && version == t.version {
		return
	}
	t.library, t.version = library, version
	for id := range t.unfolded {
		if e, ok := t.world.Find(id); ok && t.modelOf(e) != t.listed[e] {
			t.relist(e)
		}
	}
}

func (t *tree) toggleNode(r row) {
	key := nodeKey{t.world.ID(r.entity), t.listed[r.entity].Nodes[r.node-1].Name}
	t.toggled[key] = !t.toggled[key]
	t.relist(r.entity)
}
