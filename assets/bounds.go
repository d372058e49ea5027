package assets

import (
	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/geom"
	"github.com/diorama-editor/diorama/internal/asset/influence"
)

func wide(v mgl32.Vec3) mgl64.Vec3 {
	return mgl64.Vec3{float64(v[0]), float64(v[1]), float64(v[2])}
}

// extent gathers the bounds of points without widening each one.
type extent struct {
	low, high mgl32.Vec3
	started   bool
}

func (e *extent) add(p mgl32.Vec3) {
	if !e.started {
		e.low, e.high, e.started = p, p, true
	}
	for axis, v := range p {
		if v < e.low[axis] {
			e.low[axis] = v
		} else if v > e.high[axis] {
			e.high[axis] = v
		}
	}
}

func (e *extent) box() geom.Box {
	if !e.started {
		return geom.EmptyBox()
	}
	return geom.Box{Min: wide(e.low), Max: wide(e.high)}
}

func (s *Surface) measure() {
	var e extent
	for _, p := range s.Positions {
		e.add(p)
	}
	s.Bounds = e.box()
}

// measure derives the nodes' rest matrices and the model's bounds.
func (m *Model) measure() {
	for i := range m.Nodes {
		n := &m.Nodes[i]
		n.Rest = geom.TRS32(n.Position, n.Rotation, n.Scale)
		if n.Parent != None {
			n.Rest.SetMul(&m.Nodes[n.Parent].Rest, &n.Rest)
		}
	}
	palettes := make([][]geom.Affine32, len(m.Skins))
	for i, skin := range m.Skins {
		palettes[i] = make([]geom.Affine32, len(skin.Joints))
		for j, joint := range skin.Joints {
			palettes[i][j].SetMul(&m.Nodes[joint].Rest, &skin.InverseBinds[j])
		}
	}
	m.Bounds = geom.EmptyBox()
	for i := range m.Nodes {
		n := &m.Nodes[i]
		if n.Mesh == None {
			continue
		}
		var palette []geom.Affine32
		if n.Skin != None {
			palette = palettes[n.Skin]
		}
		for s := range m.Meshes[n.Mesh].Surfaces {
			m.Bounds = m.Bounds.Union(m.Meshes[n.Mesh].Surfaces[s].boundsAt(n, palette))
		}
	}
}

func (s *Surface) boundsAt(n *Node, palette []geom.Affine32) geom.Box {
	// A rigid node's position is added in float64, since it may lie as far out as a survey does.
	var e extent
	turn, position := n.Rest, n.Rest.Translation()
	clear(turn[9:])
	if palette != nil && s.Joints != nil {
		position = mgl32.Vec3{}
	}
	var active []int
	for t, weight := range n.Weights {
		if weight != 0 && s.Targets[t].Positions != nil {
			active = append(active, t)
		}
	}
	for v, p := range s.Positions {
		for _, t := range active {
			p = p.Add(s.Targets[t].Positions[v].Mul(n.Weights[t]))
		}
		if palette == nil || s.Joints == nil {
			e.add(turn.Point(p))
			continue
		}
		e.add(influence.Skin(palette, s.Joints, s.Weights, s.DualQuaternion, v, p))
	}
	box := e.box()
	return geom.Box{Min: box.Min.Add(wide(position)), Max: box.Max.Add(wide(position))}
}

func narrow(v mgl64.Vec3) mgl32.Vec3 { return mgl32.Vec3{float32(v[0]), float32(v[1]), float32(v[2])} }
