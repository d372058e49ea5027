package engine

import (
	"cmp"
	"iter"
	"slices"

	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/geom"
)

// Piece is one thing that a [Generator] derives from an entity, its owner: a
// block's mesh, a patch of terrain, one copy of a model. It lives on an entity
// of its own that has a world matrix, but no id, name or place in the hierarchy,
// and is never saved. It moves, is disabled and is destroyed with its owner.
type Piece struct {
	*Drawing             // many pieces may share one
	Local    geom.Affine // from the piece's space to its owner's
	// Solid makes its triangles stop bodies and carry characters in play.
	Solid bool
	// Ground lifts onto a solid piece the bodies that start under it with nothing to stand on.
	Ground bool

	owner ecs.Entity
}

// pieceGroup is the pieces that one call of SetPieces gave an owner.
type pieceGroup struct {
	kind   string
	number int
	pieces []ecs.Entity
}

// pieceGroups is sorted, so that every walk of an owner's pieces has one order.
type pieceGroups []pieceGroup

// Clone lets a cloned world change its groups freely.
func (groups pieceGroups) Clone() pieceGroups {
	groups = slices.Clone(groups)
	for i := range groups {
		groups[i].pieces = slices.Clone(groups[i].pieces)
	}
	return groups
}

// SetPieces replaces one group of an owner's pieces. A generator names its groups
// by a kind of its own and any number, and so replaces only what has changed.
// Pieces that equal those in place cost no consumer anything.
func (w *World) SetPieces(owner ecs.Entity, kind string, number int, pieces ...Piece) {
	if !w.owned.Has(owner) && (len(pieces) == 0 || !w.owned.Set(owner, nil)) {
		return
	}
	groups := w.owned.Get(owner)
	at, found := slices.BinarySearchFunc(*groups, number, func(g pieceGroup, number int) int {
		return cmp.Or(cmp.Compare(g.kind, kind), cmp.Compare(g.number, number))
	})
	if !found {
		*groups = slices.Insert(*groups, at, pieceGroup{kind: kind, number: number})
	}
	group := &(*groups)[at]
	for i, piece := range pieces {
		if i == len(group.pieces) {
			group.pieces = append(group.pieces, w.ECS.Create())
		}
		piece.owner = owner
		w.setPiece(group.pieces[i], &piece)
	}
	w.destroyPieces(group.pieces[len(pieces):])
	if group.pieces = group.pieces[:len(pieces)]; len(pieces) == 0 {
		*groups = slices.Delete(*groups, at, at+1)
	}
	if len(*groups) == 0 {
		w.owned.Remove(owner)
	}
}

func (w *World) setPiece(e ecs.Entity, piece *Piece) {
	if old := w.Pieces.Get(e); old != nil && *old == *piece {
		return
	}
	w.Pieces.Set(e, *piece)
	w.Matrices.Set(e, w.Matrix(piece.owner).Mul(piece.Local))
	if w.Disabled.Has(piece.owner) {
		w.Disabled.Set(e, Disabled{})
	}
}

// ClearPieces removes all of an owner's groups of one kind.
func (w *World) ClearPieces(owner ecs.Entity, kind string) {
	groups := w.owned.Get(owner)
	if groups == nil {
		return
	}
	*groups = slices.DeleteFunc(*groups, func(g pieceGroup) bool {
		if g.kind == kind {
			w.destroyPieces(g.pieces)
		}
		return g.kind == kind
	})
	if len(*groups) == 0 {
		w.owned.Remove(owner)
	}
}

func (w *World) destroyPieces(pieces []ecs.Entity) {
	for _, e := range pieces {
		w.ECS.Destroy(e)
	}
}

// PiecesOf yields the entities that hold an owner's pieces.
func (w *World) PiecesOf(owner ecs.Entity) iter.Seq[ecs.Entity] {
	return func(yield func(ecs.Entity) bool) {
		groups := w.owned.Get(owner)
		if groups == nil {
			return
		}
		for _, group := range *groups {
			for _, e := range group.pieces {
				if !yield(e) {
					return
				}
			}
		}
	}
}

// Owner returns the entity that a piece was derived from, and any other entity as it is.
func (w *World) Owner(e ecs.Entity) ecs.Entity {
	if piece := w.Pieces.Get(e); piece != nil {
		return piece.owner
	}
	return e
}

// placePieces follows a change of the owner's world matrix.
func (w *World) placePieces(owner ecs.Entity) {
	matrix := w.Matrices.Get(owner)
	for e := range w.PiecesOf(owner) {
		w.Matrices.Mut(e).SetMul(matrix, &w.Pieces.Get(e).Local)
	}
}
