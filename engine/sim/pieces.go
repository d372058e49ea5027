package sim

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/engine/anim"
	"github.com/diorama-editor/diorama/engine/sim/internal/collide"
	"github.com/diorama-editor/diorama/engine/sim/internal/vec"
	"github.com/diorama-editor/diorama/geom"
)

// placedDrawing is what one entity or piece draws, and where.
type placedDrawing struct {
	engine.Drawing
	matrix geom.Affine
}

// meshShape returns a shape of the triangles that some things draw, or nil when
// they draw nothing. It builds no triangle until a body comes near.
func (s *Sim) meshShape(parts ...placedDrawing) *collide.Shape {
	bounds, identity := geom.EmptyBox(), geom.Identity()
	for _, p := range parts {
		bounds = bounds.Union(p.Bounds(s.library).Transform(&p.matrix))
	}
	if bounds.IsEmpty() {
		return nil
	}
	shape := boxShape(bounds, &identity, s.origin)
	shape.Triangles = func(emit func(a, b, c vec.V)) {
		for _, p := range parts {
			if model := p.Model(s.library); model != nil {
				mirrored := p.matrix.Determinant() < 0
				for t := range anim.Triangles(model, nil) {
					if mirrored {
						t[1], t[2] = t[2], t[1]
					}
					emit(s.local(p.matrix.Point(t[0])), s.local(p.matrix.Point(t[1])), s.local(p.matrix.Point(t[2])))
				}
			}
		}
	}
	return &shape
}

// hasSolidPieces reports whether e is a block, a terrain or the like, which is its own collider.
func hasSolidPieces(w *engine.World, e ecs.Entity) bool {
	for piece := range w.PiecesOf(e) {
		if w.Pieces.Get(piece).Solid {
			return true
		}
	}
	return false
}

// piecesCollide reports whether e's solid pieces are part of the level. They are
// not when it moves, when it is only a trigger, or when its collider is given a size.
func (s *Sim) piecesCollide(e ecs.Entity) bool {
	c, trigger := s.collider(e), s.authored.triggers.Get(e)
	return !s.world.Disabled.Has(e) && !s.moves(e) && !s.moves(s.world.Parent(e)) && !s.edits.riders[s.world.Parent(e)] &&
		!c.Trigger && c.Size == (mgl64.Vec3{}) && (trigger == nil || trigger.Solid)
}

func (s *Sim) moves(e ecs.Entity) bool {
	b := s.bodies.Get(e)
	return b != nil && b.Flags&FlagMoves != 0
}

// admitPiece keeps the static shape of the piece in an entity slot, which may by now hold anything.
func (s *Sim) admitPiece(slot uint32) {
	w, e := s.world, s.world.ECS.EntityAt(slot)
	var shape *collide.Shape
	if piece, owner := w.Pieces.Get(e), w.Owner(e); piece != nil && piece.Solid && s.piecesCollide(owner) {
		if shape = s.meshShape(placedDrawing{*piece.Drawing, *w.Matrix(e)}); shape != nil && s.inRange(owner, shape) {
			c, body := s.collider(owner), s.authored.statics.Get(owner)
			shape.Filter, shape.Owner, shape.NoPaths, shape.Ground = c.filter(), uint64(owner), body != nil && !body.Walkable, piece.Ground
			shape.OneSided = piece.Shape != nil
		} else {
			shape = nil
		}
		s.noteModel(e)
	}
	s.level.swapSolid(s.level.pieces[slot], shape)
	if s.level.pieces[slot] = shape; shape == nil {
		delete(s.level.pieces, slot)
	}
}
