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
func (l *level) meshShape(parts ...placedDrawing) *collide.Shape {
	bounds, identity := geom.EmptyBox(), geom.Identity()
	for _, p := range parts {
		bounds = bounds.Union(p.Bounds(l.library).Transform(&p.matrix))
	}
	if bounds.IsEmpty() {
		return nil
	}
	shape := boxShape(bounds, &identity, l.origin)
	shape.Triangles = func(emit func(a, b, c vec.V)) {
		for _, p := range parts {
			if model := p.Model(l.library); model != nil {
				mirrored := p.matrix.Determinant() < 0
				for t := range anim.Triangles(model, nil) {
					if mirrored {
						t[1], t[2] = t[2], t[1]
					}
					emit(l.local(p.matrix.Point(t[0])), l.local(p.matrix.Point(t[1])), l.local(p.matrix.Point(t[2])))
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
func (l *level) piecesCollide(e ecs.Entity) bool {
	c, trigger := l.collider(e), l.authored.triggers.Get(e)
	return !l.world.Disabled.Has(e) && !l.moves(e) && !l.moves(l.world.Parent(e)) && !l.riders[l.world.Parent(e)] &&
		!c.Trigger && c.Size == (mgl64.Vec3{}) && (trigger == nil || trigger.Solid)
}

// admitPiece keeps the static shape of the piece in an entity slot, which may by now hold anything.
func (l *level) admitPiece(slot uint32) {
	w, e := l.world, l.world.ECS.EntityAt(slot)
	var shape *collide.Shape
	if piece, owner := w.Pieces.Get(e), w.Owner(e); piece != nil && piece.Solid && l.piecesCollide(owner) {
		if shape = l.meshShape(placedDrawing{*piece.Drawing, *w.Matrix(e)}); shape != nil && l.inRange(owner, shape) {
			c, body := l.collider(owner), l.authored.statics.Get(owner)
			shape.Filter, shape.Owner, shape.NoPaths, shape.Ground = c.filter(), uint64(owner), body != nil && !body.Walkable, piece.Ground
			shape.OneSided, shape.Pose = piece.Shape != nil, l.poseOf(owner)
		} else {
			shape = nil
		}
		l.noteModel(e)
	}
	l.swapSolid(l.pieces[slot], shape)
	if l.pieces[slot] = shape; shape == nil {
		delete(l.pieces, slot)
	}
}
