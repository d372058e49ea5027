// Package rigtest builds skinned humanoids in the conventions of common tools, and makes them move.
package rigtest

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/geom"
)

// Figure is a skeleton in metres, in a T pose facing +Z, with the style in which a file holds it.
type Figure struct {
	Style
	Bones []Bone // a parent precedes its children
}

// Bone is one joint of a [Figure].
type Bone struct {
	Name, Role string // the role is spelled as in a bone map, or empty
	Parent     int
	At         mgl64.Vec3
	Control    bool       // it moves no vertex
	Spin       mgl64.Quat // unless zero, turns its own axes further
}

// Style is what differs between two files of the same figure.
type Style struct {
	Unit        float64    // the scale of the node that holds the bones; zero is 1
	Size        float64    // multiplies the figure; zero is 1
	ZUp         bool       // the holder stands up bones that lie along Z
	Yaw         float64    // degrees from facing +Z
	Along       mgl64.Vec3 // each bone's own axis that points to its child; zero leaves the bones unturned
	Roll        float64    // degrees about that axis
	MirrorRight bool       // on the right it points back instead

	ArmsDown, ElbowsBent, LegsApart float64 // the rest pose, in degrees from the T pose
	FeetFollow                      bool    // spread legs tilt the feet
}

func (f *Figure) add(name string, parent int, at vec, role string) int {
	f.Bones = append(f.Bones, Bone{Name: name, Role: role, Parent: parent, At: at})
	return len(f.Bones) - 1
}

func (f *Figure) control(name string, parent int, at vec) int {
	f.Bones = append(f.Bones, Bone{Name: name, Parent: parent, At: at, Control: true})
	return len(f.Bones) - 1
}

// Bone returns the bone with a role, or -1.
func (f *Figure) Bone(role string) int {
	return slices.IndexFunc(f.Bones, func(b Bone) bool { return b.Role == role })
}

// Pose gives the roles turns from the T pose, each in the body's axes as its parent has turned them.
type Pose struct {
	Turns map[string]mgl64.Quat
	// Shift moves the hips, in lengths of the leg.
	Shift mgl64.Vec3
}

// Leg returns the length of thigh and shin, before Size.
func (f *Figure) Leg() float64 {
	knee := f.Bones[f.Bone("left_lower_leg")].At
	return knee.Sub(f.Bones[f.Bone("left_upper_leg")].At).Len() + knee.Sub(f.Bones[f.Bone("left_foot")].At).Len()
}

// carrier returns the bone that moves one, which in a rig with controls is not always its parent.
func (f *Figure) carrier(bone int) int {
	b := &f.Bones[bone]
	switch {
	case strings.HasSuffix(b.Role, "upper_leg"):
		return f.Bone("hips")
	case strings.HasSuffix(b.Role, "shoulder"):
		return f.Bone("chest")
	case b.Parent < 0 || b.Control || b.Role == "hips" || !f.Bones[b.Parent].Control:
		return b.Parent
	}
	return slices.IndexFunc(f.Bones, func(other Bone) bool { return !other.Control && other.At == f.Bones[b.Parent].At })
}

// moves returns how each bone has moved from the T pose, in the body's axes.
func (f *Figure) moves(p Pose) []geom.Affine {
	moves := make([]geom.Affine, len(f.Bones))
	for i, b := range f.Bones {
		turn, ok := p.Turns[b.Role]
		if !ok {
			turn = mgl64.QuatIdent()
		}
		at := b.At.Sub(turn.Rotate(b.At))
		if b.Role == "hips" {
			at = at.Add(p.Shift.Mul(f.Leg()))
		}
		if moves[i] = geom.TRS(at, turn, vec{1, 1, 1}); f.carrier(i) >= 0 {
			moves[i] = moves[f.carrier(i)].Mul(moves[i])
		}
	}
	return moves
}

func about(axis int, degrees float64) mgl64.Quat {
	var v vec
	v[axis] = 1
	return mgl64.QuatRotate(mgl64.DegToRad(degrees), v)
}

func (f *Figure) restPose() Pose {
	turns := map[string]mgl64.Quat{}
	for _, s := range sides {
		turns[s.role+"upper_arm"], turns[s.role+"lower_arm"] = about(2, -s.x*f.ArmsDown), about(1, -s.x*f.ElbowsBent)
		if turns[s.role+"upper_leg"] = about(2, s.x*f.LegsApart); !f.FeetFollow {
			turns[s.role+"foot"] = about(2, -s.x*f.LegsApart)
		}
	}
	return Pose{turns, vec{0, math.Cos(mgl64.DegToRad(f.LegsApart)) - 1, 0}}
}

// Placement maps the body's axes, in metres, to the model's.
func (f *Figure) Placement() geom.Affine {
	size := cmp.Or(f.Size, 1)
	return geom.TRS(vec{}, about(1, f.Yaw), vec{size, size, size})
}

// matrices returns each node's matrix in the model's space. Node 0 holds the bones, which follow it in order.
func (f *Figure) matrices(p Pose) []geom.Affine {
	unit, place := cmp.Or(f.Unit, 1), f.Placement()
	holder := mgl64.QuatIdent()
	if f.ZUp {
		holder = about(0, -90)
	}
	matrices := []geom.Affine{geom.TRS(vec{}, holder, vec{unit, unit, unit})}
	unit /= cmp.Or(f.Size, 1)
	for i, move := range f.moves(p) {
		b, axes := &f.Bones[i], about(1, -f.Yaw)
		if child := slices.IndexFunc(f.Bones, func(c Bone) bool { return c.Parent == i && c.At != b.At }); f.Along != (vec{}) {
			bearing := vec{0, 1, 0}
			if child >= 0 {
				bearing = f.Bones[child].At.Sub(b.At)
			}
			if f.MirrorRight && b.At[0] < 0 {
				bearing = bearing.Mul(-1)
			}
			axes = geom.RotationBetween(f.Along, bearing).Mul(mgl64.QuatRotate(mgl64.DegToRad(f.Roll), f.Along))
		}
		if b.Spin != (mgl64.Quat{}) {
			axes = axes.Mul(b.Spin)
		}
		matrices = append(matrices, place.Mul(move).Mul(geom.TRS(b.At, axes, vec{unit, unit, unit})))
	}
	return matrices
}

func (f *Figure) local(matrices []geom.Affine, bone int) (mgl32.Vec3, mgl32.Quat) {
	inverse, _ := matrices[f.Bones[bone].Parent+1].Inverse()
	position, rotation, _, _ := new(inverse.Mul(matrices[bone+1])).Decompose()
	return narrow(position), mgl32.Quat{W: float32(rotation.W), V: narrow(rotation.V)}
}

func narrow(v vec) mgl32.Vec3 { return mgl32.Vec3{float32(v[0]), float32(v[1]), float32(v[2])} }

// Model returns the figure as a file holds it, with bone i as node i+1 and a small solid on each bone.
// Without skin it has only nodes, as a file of clips does.
func (f *Figure) Model(name string, skin bool, clips ...assets.Clip) *assets.Model {
	m, matrices := &assets.Model{Name: name, Nodes: []assets.Node{assets.NewNode("Armature", assets.None)}, Clips: clips}, f.matrices(f.restPose())
	_, turn, scale, _ := matrices[0].Decompose()
	m.Nodes[0].Rotation, m.Nodes[0].Scale, m.Nodes[0].Rest = mgl32.Quat{W: float32(turn.W), V: narrow(turn.V)}, narrow(scale), matrices[0].To32()
	m.Bounds = geom.EmptyBox()
	for i, b := range f.Bones {
		node := assets.NewNode(b.Name, b.Parent+1)
		node.Position, node.Rotation = f.local(matrices, i)
		node.Rest = matrices[i+1].To32()
		m.Nodes = append(m.Nodes, node)
	}
	if skin {
		f.flesh(m, matrices)
	}
	return m
}

func (f *Figure) flesh(m *assets.Model, matrices []geom.Affine) {
	var (
		skin  assets.Skin
		s     = assets.Surface{Material: assets.None}
		moves = f.moves(f.restPose())
	)
	for i, b := range f.Bones {
		inverse, _ := matrices[i+1].Inverse()
		skin.Joints, skin.InverseBinds = append(skin.Joints, i+1), append(skin.InverseBinds, inverse.To32())
		if b.Control {
			continue
		}
		tip := b.At.Add(vec{0, 0.02, 0})
		if child := slices.IndexFunc(f.Bones, func(c Bone) bool { return c.Parent == i && c.At != b.At }); child >= 0 {
			tip = f.Bones[child].At
		}
		place, middle, radius := f.Placement().Mul(moves[i]), b.At.Add(tip).Mul(0.5), min(0.3*tip.Sub(b.At).Len(), 0.05)
		turn := geom.RotationBetween(vec{0, 1, 0}, tip.Sub(b.At))
		ring := func(k int) vec { return middle.Add(turn.Mul(about(1, 120*float64(k))).Rotate(vec{0, 0, radius})) }
		for k := range 3 {
			for _, corners := range [][3]vec{{b.At, ring(k + 1), ring(k)}, {tip, ring(k), ring(k + 1)}} {
				normal := narrow(geom.Unit(place.Vector(corners[1].Sub(corners[0]).Cross(corners[2].Sub(corners[0])))))
				for _, corner := range corners {
					s.Indices, s.Positions = append(s.Indices, uint32(len(s.Positions))), append(s.Positions, narrow(place.Point(corner)))
					s.Normals, s.Joints, s.Weights = append(s.Normals, normal), append(s.Joints, [4]uint16{uint16(i)}), append(s.Weights, [4]float32{1})
					m.Bounds = m.Bounds.Extend(place.Point(corner))
				}
			}
		}
	}
	body := assets.NewNode("Body", assets.None)
	body.Mesh, body.Skin, s.Bounds = 0, 0, m.Bounds
	m.Nodes, m.Skins, m.Meshes = append(m.Nodes, body), []assets.Skin{skin}, []assets.Mesh{{Name: "Body", Surfaces: []assets.Surface{s}}}
}

// Clip bakes a motion at 30 keys a second, as exporters do. pose is given the part of the clip that has passed.
func (f *Figure) Clip(name string, seconds float64, pose func(part float64) Pose) assets.Clip {
	clip, frames := assets.Clip{Name: name, Duration: float32(seconds)}, max(int(math.Round(seconds*30)), 1)
	for bone := range f.Bones {
		clip.Tracks = append(clip.Tracks, assets.Track{Node: bone + 1}, assets.Track{Node: bone + 1, Property: assets.Rotation})
	}
	for frame := range frames + 1 {
		part := float64(frame) / float64(frames)
		matrices := f.matrices(pose(part))
		for bone := range f.Bones {
			position, q := f.local(matrices, bone)
			if rest := clip.Tracks[2*bone].Values; frame > 0 && position.Sub(mgl32.Vec3(rest)).Len() < 1e-5*position.Len()+1e-7 {
				position = mgl32.Vec3(rest)
			}
			for i, value := range [][]float32{position[:], {q.V[0], q.V[1], q.V[2], q.W}} {
				track := &clip.Tracks[2*bone+i]
				track.Times, track.Values = append(track.Times, float32(part*seconds)), append(track.Values, value...)
			}
		}
	}
	return clip
}

// Walk is one stride with a foot always on the ground. The legs swing by reach degrees, the left is
// furthest ahead at the part lead, and the hips go forward by travel lengths of the leg.
func (f *Figure) Walk(reach, lead, travel float64) func(part float64) Pose {
	return func(part float64) Pose {
		angle := 2 * math.Pi * (part - lead)
		p := Pose{Turns: map[string]mgl64.Quat{"spine": about(0, 6), "chest": about(1, 8*math.Cos(angle)), "head": about(1, -10*math.Cos(angle))}}
		for _, s := range sides {
			// A leg goes back at an even pace while it carries the weight, and bends to come forward.
			swing, bend := s.x*reach*math.Asin(math.Cos(angle))/(math.Pi/2), 2*reach*max(-s.x*math.Sin(angle), 0)
			p.Turns[s.role+"upper_leg"], p.Turns[s.role+"lower_leg"], p.Turns[s.role+"foot"] = about(0, -swing-bend/2), about(0, bend), about(0, swing-bend/2)
			p.Turns[s.role+"upper_arm"], p.Turns[s.role+"lower_arm"] = about(0, swing).Mul(about(2, -s.x*75)), about(1, -s.x*(20+reach))
			p.Turns[s.role+"hand"], p.Turns[s.role+"index_1"] = about(0, 30), about(2, -s.x*40)
		}
		moves, lowest := f.moves(p), math.Inf(1)
		for _, s := range sides {
			foot := f.Bone(s.role + "foot")
			lowest = min(lowest, moves[foot].Point(f.Bones[foot].At)[1]-f.Bones[foot].At[1])
		}
		p.Shift = vec{0, -lowest / f.Leg(), travel * part}
		return p
	}
}
