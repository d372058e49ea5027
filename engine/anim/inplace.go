package anim

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/geom"
)

// A node travels when it ends a clip this far from where it began, or strays
// this far on the way, as parts of the model's size. Less is the sway of the hips.
const (
	leastDrift = 0.02
	leastStray = 0.25
)

// removeTravel holds each travelling node that carries the model over the spot where it starts.
func removeTravel(tracks []assets.Track, model *assets.Model) {
	size, carries := sizeOf(model), carriers(model)
	for i := range tracks {
		track := &tracks[i]
		if track.Property != assets.Position || !carries[track.Node] {
			continue
		}
		parent := restMatrix(model, model.Nodes[track.Node].Parent)
		start := to64(mgl32.Vec3(keyValue(track, 0)))
		var drift, stray float64
		for key := range track.Times {
			offset := parent.Vector(to64(mgl32.Vec3(keyValue(track, key))).Sub(start))
			drift = math.Hypot(offset[0], offset[2])
			stray = max(stray, drift)
		}
		if drift > leastDrift*size || stray > leastStray*size {
			keepHeight(track, &parent, start)
		}
	}
}

// sizeOf measures a model from corner to corner, with its nodes, whatever is hidden.
func sizeOf(model *assets.Model) float64 {
	extent := model.Whole().Bounds
	for i := range model.Nodes {
		extent = extent.Extend(to64(model.Nodes[i].Rest.Translation()))
	}
	return extent.Size().Len()
}

func restMatrix(model *assets.Model, node int) geom.Affine {
	if node == assets.None {
		return geom.Identity()
	}
	return model.Nodes[node].Rest.To64()
}

// keepHeight leaves a position track only its motion along the model's vertical.
func keepHeight(track *assets.Track, parent *geom.Affine, start mgl64.Vec3) {
	inverse, ok := parent.Inverse()
	if !ok {
		return
	}
	track.Values = slices.Clone(track.Values)
	for i := 0; i < len(track.Values)/3; i++ {
		origin := start
		if track.Interpolation == assets.CubicSpline && i%3 != 1 {
			origin = mgl64.Vec3{} // a tangent
		}
		value := (*mgl32.Vec3)(track.Values[3*i:])
		rise := parent.Vector(to64(*value).Sub(origin))[1]
		*value = to32(origin.Add(inverse.Vector(mgl64.Vec3{0, rise, 0})))
	}
}

// carriers marks the nodes that have at least half of a skin's joints at or
// below them, or in a model without skins, half of all the nodes.
func carriers(model *assets.Model) []bool {
	carries := make([]bool, len(model.Nodes))
	mark := func(members []int) {
		below := make([]int, len(model.Nodes))
		for _, node := range members {
			below[node] = 1
		}
		for node := len(below) - 1; node >= 0; node-- {
			carries[node] = carries[node] || 2*below[node] >= len(members)
			if parent := model.Nodes[node].Parent; parent != assets.None {
				below[parent] += below[node]
			}
		}
	}
	for _, skin := range model.Skins {
		mark(skin.Joints)
	}
	if len(model.Skins) == 0 {
		all := make([]int, len(model.Nodes))
		for i := range all {
			all[i] = i
		}
		mark(all)
	}
	return carries
}
