package anim

import (
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/geom"
)

// retarget moves tracks from the nodes of one model to those with the same
// names in another. The rig keeps its own bone lengths, and travel is scaled to its size.
func retarget(tracks []assets.Track, from, to *assets.Model) (moved []assets.Track, unmatched []string) {
	match := matchNodes(from, to)
	size := sizeRatio(from, to, match)
	listed := make([]bool, len(from.Nodes))
	for _, track := range tracks {
		source, index := &from.Nodes[track.Node], match[track.Node]
		if index == assets.None || track.Property == assets.Weights && len(source.Weights) != len(to.Nodes[index].Weights) {
			if !listed[track.Node] {
				listed[track.Node], unmatched = true, append(unmatched, source.Name)
			}
			continue
		}
		target := &to.Nodes[index]
		track.Node, track.Values = index, slices.Clone(track.Values)

		// Above the top bone, each file has its own nodes for its axes and units.
		turn, stretch, grow := mgl32.QuatIdent(), size, float32(1)
		if source.Parent == assets.None || match[source.Parent] == assets.None {
			turn = restRotation(to, target.Parent).Conjugate().Mul(restRotation(from, source.Parent))
			if ratio := target.Scale.Len() / source.Scale.Len(); isFinite(ratio) && ratio > 0 {
				grow, stretch = ratio, size*ratio
			}
		}
		switch track.Property {
		case assets.Position:
			if isConstant(&track) && mgl32.Vec3(keyValue(&track, 0)).Sub(source.Position).Len() <= 1e-4*source.Position.Len() {
				continue
			}
			for v := range slices.Chunk(track.Values, 3) {
				*(*mgl32.Vec3)(v) = turn.Rotate(mgl32.Vec3(v).Mul(stretch))
			}
		case assets.Rotation:
			for v := range slices.Chunk(track.Values, 4) {
				q := turn.Mul(mgl32.Quat{W: v[3], V: mgl32.Vec3(v)})
				v[0], v[1], v[2], v[3] = q.V[0], q.V[1], q.V[2], q.W
			}
		case assets.Scale:
			for i := range track.Values {
				track.Values[i] *= grow
			}
		}
		moved = append(moved, track)
	}
	return moved, unmatched
}

// matchNodes gives each node of from its namesake in to. Where no name is the
// same, case and a prefix such as "mixamorig:" are ignored.
func matchNodes(from, to *assets.Model) []int {
	bare := func(name string) string { return strings.ToLower(name[strings.LastIndexAny(name, ":|")+1:]) }
	exact, loose := map[string]int{}, map[string]int{}
	for i := len(to.Nodes) - 1; i >= 0; i-- {
		exact[to.Nodes[i].Name], loose[bare(to.Nodes[i].Name)] = i, i
	}
	match, taken := make([]int, len(from.Nodes)), make([]bool, len(to.Nodes))
	for i := range from.Nodes {
		match[i] = assets.None
		if index, ok := exact[from.Nodes[i].Name]; ok {
			match[i], taken[index] = index, true
		}
	}
	for i := range from.Nodes {
		if index, ok := loose[bare(from.Nodes[i].Name)]; ok && match[i] == assets.None && !taken[index] {
			match[i], taken[index] = index, true
		}
	}
	return match
}

// sizeRatio is the median ratio of the lengths of the bones that both rigs have.
func sizeRatio(from, to *assets.Model, match []int) float32 {
	var ratios []float32
	for i, index := range match {
		source := &from.Nodes[i]
		if index == assets.None || source.Parent == assets.None || match[source.Parent] == assets.None {
			continue
		}
		if ratio := to.Nodes[index].Position.Len() / source.Position.Len(); isFinite(ratio) && ratio > 0 {
			ratios = append(ratios, ratio)
		}
	}
	if len(ratios) == 0 {
		return 1
	}
	slices.Sort(ratios)
	return ratios[len(ratios)/2]
}

func restRotation(model *assets.Model, node int) mgl32.Quat {
	rest := restMatrix(model, node)
	_, q, _, _ := rest.Decompose()
	return mgl32.Quat{W: float32(q.W), V: to32(q.V)}
}

func restMatrix(model *assets.Model, node int) geom.Affine {
	if node == assets.None {
		return geom.Identity()
	}
	return model.Nodes[node].Rest.To64()
}
