package anim

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/geom"
)

// hull encloses the vertices of one skin or one rigid node, in a box for each
// matrix that moves them. A skinned vertex is an average of its images under
// its joints, so it cannot leave the bounds of the moved boxes.
type hull struct {
	skinned bool // the boxes are moved by joint matrices, not node matrices
	boxes   []movedBox
	morphs  []morphReach
}

type movedBox struct {
	matrix       int32
	centre, half mgl32.Vec3
}

// morphReach is how far each target of a node moves a vertex along any axis.
type morphReach struct {
	node  int
	reach []float32
}

func hullsOf(model *assets.Model) []hull {
	var hulls []hull
	still := hull{} // rigid nodes without morph targets need no padding, and share a hull
	skins := make([]hull, len(model.Skins))
	jointBoxes := make([][]geom.Box, len(model.Skins))
	for i, skin := range model.Skins {
		skins[i].skinned = true
		for range skin.Joints {
			jointBoxes[i] = append(jointBoxes[i], geom.EmptyBox())
		}
	}
	for n := range model.Nodes {
		node := &model.Nodes[n]
		if node.Mesh == assets.None {
			continue
		}
		mesh, rigid := &model.Meshes[node.Mesh], geom.EmptyBox()
		for i := range mesh.Surfaces {
			if surface := &mesh.Surfaces[i]; isSkinned(node, surface) {
				extendJoints(jointBoxes[node.Skin], surface)
			} else {
				rigid = rigid.Union(surface.Bounds)
			}
		}
		if len(node.Weights) == 0 {
			still.add(n, rigid)
			continue
		}
		own := hull{morphs: []morphReach{{n, reachOf(mesh, len(node.Weights))}}}
		own.add(n, rigid)
		hulls = append(hulls, own)
		if node.Skin != assets.None {
			skins[node.Skin].morphs = append(skins[node.Skin].morphs, own.morphs...)
		}
	}
	joint := 0
	for i := range skins {
		for _, box := range jointBoxes[i] {
			skins[i].add(joint, box)
			joint++
		}
	}
	return append(append(hulls, still), skins...)
}

func extendJoints(boxes []geom.Box, surface *assets.Surface) {
	for v, p := range surface.Positions {
		for k, joint := range surface.Joints[v] {
			if surface.Weights[v][k] > 0 {
				boxes[joint] = boxes[joint].Extend(to64(p))
			}
		}
	}
}

func reachOf(mesh *assets.Mesh, targets int) []float32 {
	reach := make([]float32, targets)
	for _, surface := range mesh.Surfaces {
		for t, target := range surface.Targets[:min(targets, len(surface.Targets))] {
			for _, d := range target.Positions {
				reach[t] = max(reach[t], abs(d[0]), abs(d[1]), abs(d[2]))
			}
		}
	}
	return reach
}

func (h *hull) add(matrix int, box geom.Box) {
	if !box.IsEmpty() {
		h.boxes = append(h.boxes, movedBox{int32(matrix), to32(box.Center()), to32(box.Size().Mul(0.5))})
	}
}

func (s *Skeleton) bounds(p *Pose, skinning *engine.Skinning) (box geom.Box, finite bool) {
	inf := float32(math.Inf(1))
	e := extent{low: mgl32.Vec3{inf, inf, inf}, high: mgl32.Vec3{-inf, -inf, -inf}}
	for i := range s.hulls {
		h := &s.hulls[i]
		matrices := skinning.Nodes
		if h.skinned {
			matrices = skinning.Joints
		}
		var pad float32
		for _, morph := range h.morphs {
			var sum float32
			for t, weight := range s.Weights(p, morph.node) {
				sum += abs(weight) * morph.reach[t]
			}
			pad = max(pad, sum)
		}
		e.add(h.boxes, matrices, pad)
	}
	return geom.Box{Min: to64(e.low), Max: to64(e.high)}, isFinite(e.total)
}

type extent struct {
	low, high mgl32.Vec3
	total     float32 // catches a NaN, which the comparisons skip
}

func (e *extent) add(boxes []movedBox, matrices []geom.Affine32, pad float32) {
	for i := range boxes {
		b := &boxes[i]
		m := &matrices[b.matrix]
		cx, cy, cz, hx, hy, hz := b.centre[0], b.centre[1], b.centre[2], b.half[0]+pad, b.half[1]+pad, b.half[2]+pad
		// Most boxes extend nothing, so branches beat min and max.
		along := func(axis int) float32 {
			centre := m[axis]*cx + m[3+axis]*cy + m[6+axis]*cz + m[9+axis]
			half := abs(m[axis])*hx + abs(m[3+axis])*hy + abs(m[6+axis])*hz
			if centre-half < e.low[axis] {
				e.low[axis] = centre - half
			}
			if centre+half > e.high[axis] {
				e.high[axis] = centre + half
			}
			return centre
		}
		e.total += along(0) + along(1) + along(2)
	}
}

func abs(x float32) float32   { return math.Float32frombits(math.Float32bits(x) &^ (1 << 31)) }
func isFinite(x float32) bool { return abs(x) <= math.MaxFloat32 }

func allFinite(values []float32) bool {
	for _, v := range values {
		if !isFinite(v) {
			return false
		}
	}
	return true
}

func to64(v mgl32.Vec3) mgl64.Vec3 { return mgl64.Vec3{float64(v[0]), float64(v[1]), float64(v[2])} }
func to32(v mgl64.Vec3) mgl32.Vec3 { return mgl32.Vec3{float32(v[0]), float32(v[1]), float32(v[2])} }
