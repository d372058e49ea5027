package engine

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/geom"
)

// Transform places an entity relative to its parent. Its numbers are kept as typed.
type Transform struct {
	Position mgl64.Vec3 `unit:"m" doc:"Offset from the parent. Y is up."`
	Rotation mgl64.Vec3 `unit:"deg" doc:"Euler angles about X, Y and Z, applied as Ry·Rx·Rz."`
	Scale    mgl64.Vec3 `doc:"Size along each local axis. A negative value mirrors."`
}

// transformIndex is the transform's place in every registry.
const transformIndex = 0

func registerTransform(r *Registry) error {
	return Register(r, "transform", IdentityTransform(), "Position, rotation and scale relative to the parent. Every entity has one.")
}

// IdentityTransform returns the transform that changes nothing.
func IdentityTransform() Transform { return Transform{Scale: mgl64.Vec3{1, 1, 1}} }

// Matrix maps the entity's space to its parent's.
func (t *Transform) Matrix() geom.Affine { return geom.EulerTRS(t.Position, t.Rotation, t.Scale) }

// Socket is a derived matrix between an entity's parent and its own transform,
// such as the pose of the bone that it is attached to.
type Socket struct{ Matrix geom.Affine }

// Matrix returns e's local-to-world matrix as of the last
// [World.UpdateTransforms], or nil. It is good until entities come or go.
func (w *World) Matrix(e ecs.Entity) *geom.Affine { return w.Matrices.Get(e) }

// matrixUpdate is the scratch state of UpdateTransforms.
type matrixUpdate struct {
	sources [3]*ecs.Tracker
	stale   []ecs.Entity
	// marks holds, by entity index, round for a stale matrix and round+1 for
	// one known to be right. Older values mean nothing, so it is never cleared.
	marks []uint32
	round uint32
}

// UpdateTransforms recomputes the world matrices of the subtrees whose
// transform, parent or socket changed. With no change it costs nothing.
func (w *World) UpdateTransforms() {
	u := &w.matrices
	if !u.sources[0].Changed() && !u.sources[1].Changed() && !u.sources[2].Changed() {
		return
	}
	if u.round += 2; u.round == 0 {
		clear(u.marks)
		u.round = 2
	}
	u.stale = u.stale[:0]
	for _, source := range u.sources {
		source.Drain(func(index uint32) {
			if e := w.ECS.EntityAt(index); w.Links.Has(e) && *u.mark(e) != u.round {
				*u.mark(e) = u.round
				u.stale = append(u.stale, e)
			}
		})
	}
	for _, e := range u.stale {
		if *u.mark(e) != u.round {
			continue
		}
		if len(u.stale) > 1 {
			e = w.topmostStale(e)
		}
		for node := e; node != 0; node = w.following(node, e) {
			w.computeMatrix(node)
			*u.mark(node) = u.round + 1
		}
	}
}

func (u *matrixUpdate) mark(e ecs.Entity) *uint32 {
	index := int(e.Index())
	if index >= len(u.marks) {
		u.marks = append(u.marks, make([]uint32, index+1-len(u.marks))...)
	}
	return &u.marks[index]
}

// topmostStale marks the ancestors that it passes, so that no later search
// climbs them again. Those below the result are recomputed right afterwards.
func (w *World) topmostStale(e ecs.Entity) ecs.Entity {
	u, top := &w.matrices, e
	for node := w.Parent(e); node != 0; node = w.Parent(node) {
		mark := u.mark(node)
		if *mark == u.round+1 {
			break
		}
		if *mark == u.round {
			top = node
		}
		*mark = u.round + 1
	}
	return top
}

func (w *World) computeMatrix(e ecs.Entity) {
	local := w.Transforms.Get(e).Matrix()
	if socket := w.Sockets.Get(e); socket != nil {
		local.SetMul(&socket.Matrix, &local)
	}
	if parent := w.Parent(e); parent == w.root || parent == 0 {
		*w.Matrices.Mut(e) = local
	} else {
		w.Matrices.Mut(e).SetMul(w.Matrices.Get(parent), &local)
	}
	if w.owned.Has(e) {
		w.placePieces(e)
	}
}

// ParentMatrix maps the space in which e's transform is written to the world,
// as of the last [World.UpdateTransforms].
func (w *World) ParentMatrix(e ecs.Entity) geom.Affine {
	matrix := geom.Identity()
	if parent := w.Matrices.Get(w.Parent(e)); parent != nil {
		matrix = *parent
	}
	if socket := w.Sockets.Get(e); socket != nil {
		matrix.SetMul(&matrix, &socket.Matrix)
	}
	return matrix
}
