// Package character builds the samples' rigged figure: 1.8 m tall, standing on
// the origin and facing +Z as glTF models do, with the clips Idle, Walk, Run and Attack.
package character

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/geom"
)

const (
	// Height is to the top of the head, in metres.
	Height = 1.8
	// WalkSpeed and RunSpeed are the ground speeds, in m/s, at which the feet do not slide.
	WalkSpeed = 1.4
	RunSpeed  = 4.0
)

// Variant is a set of colours and gear. All share one rig.
type Variant string

// The variants.
const (
	Hero     Variant = "hero"
	Guard    Variant = "guard"
	Villager Variant = "villager"
	Raider   Variant = "raider"
)

// Variants lists them all.
func Variants() []Variant { return []Variant{Hero, Guard, Villager, Raider} }

// The body's node follows the bones, and the eyes' follows that.
const eyesNode = int(jointCount) + 1

// Build makes one of the [Variants].
func Build(v Variant) *assets.Model {
	f := sculpt(outfits[v])
	cloth, metal := assets.DefaultMaterial(), assets.DefaultMaterial()
	cloth.Name, cloth.Color, cloth.Metallic, cloth.Roughness = "Cloth", mgl32.Vec4{1, 1, 1, 1}, 0, 0.85
	metal.Name, metal.Color, metal.Metallic, metal.Roughness = "Metal", mgl32.Vec4{1, 1, 1, 1}, 0.6, 0.4

	eyes := f.eyes.finish(0)
	eyes.Targets = []assets.MorphTarget{blink(eyes.Positions)}
	model := &assets.Model{
		Name:      string(v),
		Materials: []assets.Material{cloth, metal},
		Meshes: []assets.Mesh{
			{Name: "Body", Surfaces: []assets.Surface{f.cloth.finish(0), f.metal.finish(1)}},
			{Name: "Eyes", Surfaces: []assets.Surface{eyes}, Targets: []string{"Blink"}},
		},
		Bounds: geom.EmptyBox(),
	}
	skin := assets.Skin{Name: "Rig"}
	for j, b := range bones {
		node := assets.NewNode(b.name, int(b.parent))
		node.Position, node.Rest = turned(joint(j).offset()), translation(turned(b.rest))
		model.Nodes = append(model.Nodes, node)
		skin.Joints, skin.InverseBinds = append(skin.Joints, j), append(skin.InverseBinds, translation(turned(b.rest).Mul(-1)))
	}
	model.Skins = []assets.Skin{skin}
	for i, mesh := range model.Meshes {
		node := assets.NewNode(mesh.Name, assets.None)
		node.Mesh, node.Skin, node.Rest, node.Weights = i, 0, geom.Identity32(), make([]float32, len(mesh.Targets))
		model.Nodes = append(model.Nodes, node)
		for _, s := range mesh.Surfaces {
			model.Bounds = model.Bounds.Union(s.Bounds)
		}
	}
	for _, m := range motions {
		model.Clips = append(model.Clips, m.bake())
	}
	return model
}

// turned takes a vector from the figure's own space, in which it looks down -Z
// with +X on its right, to the model's.
func turned(v vec) vec { return vec{-v[0], v[1], -v[2]} }

func translation(v vec) geom.Affine32 { return geom.TRS32(v, mgl32.QuatIdent(), vec{1, 1, 1}) }

func wide(v vec) mgl64.Vec3 { return mgl64.Vec3{float64(v[0]), float64(v[1]), float64(v[2])} }

func (s *surface) finish(material int) assets.Surface {
	out := assets.Surface{Indices: s.indices, Material: material, Bounds: geom.EmptyBox()}
	for i, c := range s.corners {
		b := c.bind
		if b.share > 0.5 {
			b = binding{b.second, b.first, 1 - b.share}
		}
		out.Positions = append(out.Positions, turned(c.position))
		out.Normals = append(out.Normals, turned(s.normals[i]))
		out.Colors = append(out.Colors, s.colours[i])
		out.Joints = append(out.Joints, [4]uint16{uint16(b.first), uint16(b.second)})
		out.Weights = append(out.Weights, [4]float32{1 - b.share, b.share})
		out.Bounds = out.Bounds.Extend(wide(turned(c.position)))
	}
	return out
}

// blink flattens the eyes to a line.
func blink(positions []vec) (target assets.MorphTarget) {
	for _, p := range positions {
		target.Positions = append(target.Positions, vec{0, (eyeHeight - 0.012 - p[1]) * 0.85, 0})
	}
	return target
}

// bake samples a motion at every frame, and keeps the tracks that leave the rest pose.
func (m motion) bake() assets.Clip {
	var (
		times, shifts, blinks []float32
		turns                 [jointCount][]float32
		moves                 [jointCount]bool
	)
	for frame := range m.frames + 1 {
		p := m.at(float32(frame%m.frames) / float32(m.frames))
		p.plant()
		position := turned(hips.offset().Add(p.shift))
		times, shifts, blinks = append(times, float32(frame)/framesPerSecond), append(shifts, position[:]...), append(blinks, p.blink)
		for j, degrees := range p.turn {
			q := geom.EulerToQuat(wide(degrees))
			turns[j] = append(turns[j], float32(-q.V[0]), float32(q.V[1]), float32(-q.V[2]), float32(q.W))
			moves[j] = moves[j] || degrees != vec{}
		}
	}
	clip := assets.Clip{Name: m.name, Duration: times[m.frames]}
	add := func(node int, property assets.Property, values []float32) {
		clip.Tracks = append(clip.Tracks, assets.Track{Node: node, Property: property, Times: times, Values: values})
	}
	add(int(hips), assets.Position, shifts)
	for j, values := range turns {
		if moves[j] {
			add(j, assets.Rotation, values)
		}
	}
	if slices.Max(blinks) > 0 {
		add(eyesNode, assets.Weights, blinks)
	}
	return clip
}
