package assets

import (
	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/geom"
	"github.com/diorama-editor/diorama/internal/asset/catalog"
)

// applySettings bakes the import settings into the model, so that its nodes keep a scale
// of 1 and whatever is attached to a bone keeps its size.
func (m *Model) applySettings(s catalog.Settings) error {
	m.Collider = s.Collider
	m.applyBoneMap(s.Bones.Entries())
	// Clips come last, since a renamed one shares its keys with its take.
	defer m.applyClipSettings(s.Clips.Entries())
	if s.Scale == 0 && s.UpAxis == "" {
		return nil
	}
	if s.Scale != 0 {
		m.resize(float32(s.Scale))
	}
	if s.UpAxis != "" {
		degrees := map[string][3]float64{"z": {-90, 0, 0}, "-z": {90, 0, 0}, "x": {0, 0, 90}, "-x": {0, 0, -90}, "-y": {180, 0, 0}}
		m.turn(geom.EulerToQuat(degrees[s.UpAxis]))
	}
	return m.finishBounds()
}

func (m *Model) resize(factor float32) {
	scale := func(values []float32) {
		for i := range values {
			values[i] *= factor
		}
	}
	for i := range m.Nodes {
		scale(m.Nodes[i].Position[:])
	}
	for _, mesh := range m.Meshes {
		for i := range mesh.Surfaces {
			s := &mesh.Surfaces[i]
			scale(components(s.Positions))
			for _, t := range s.Targets {
				scale(components(t.Positions))
			}
			s.measure()
		}
	}
	for _, skin := range m.Skins {
		for j := range skin.InverseBinds {
			scale(skin.InverseBinds[j][9:])
		}
	}
	for _, clip := range m.Clips {
		for _, t := range clip.Tracks {
			if t.Property == Position {
				scale(t.Values)
			}
		}
	}
	for i := range m.Lights {
		m.Lights[i].Range *= factor
	}
	for i := range m.Cameras {
		c := &m.Cameras[i]
		c.Width, c.Height, c.Near, c.Far = c.Width*factor, c.Height*factor, c.Near*factor, c.Far*factor
	}
}

// turn rotates the root nodes and their keys. Both are linear maps, so spline tangents stay right.
func (m *Model) turn(exact mgl64.Quat) {
	q := mgl32.Quat{W: float32(exact.W), V: narrow(exact.V)}
	for i := range m.Nodes {
		if n := &m.Nodes[i]; n.Parent == None {
			// In float32 the tiles of a survey would no longer meet.
			n.Position, n.Rotation = narrow(exact.Rotate(wide(n.Position))), q.Mul(n.Rotation)
		}
	}
	for _, clip := range m.Clips {
		for _, t := range clip.Tracks {
			if m.Nodes[t.Node].Parent != None {
				continue
			}
			for v := t.Values; len(v) > 0 && t.Property == Position; v = v[3:] {
				*(*mgl32.Vec3)(v) = q.Rotate(mgl32.Vec3(v))
			}
			for v := t.Values; len(v) > 0 && t.Property == Rotation; v = v[4:] {
				turned := q.Mul(mgl32.Quat{W: v[3], V: mgl32.Vec3(v)})
				*(*mgl32.Vec4)(v) = turned.V.Vec4(turned.W)
			}
		}
	}
}
