package export

import (
	"cmp"
	"io"
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/assets"
)

// WriteModel writes a model as a GLB that needs no other file.
func WriteModel(w io.Writer, model *assets.Model) error { return newBuilder().writeModel(w, model) }

func (b *builder) writeModel(w io.Writer, model *assets.Model) error {
	b.credit(model.Copyright)
	b.doc.Scenes[0].Extras = withAuthored(nil, model.Extras)
	parent := assets.None
	if !skinsHaveOneRoot(model) {
		parent = b.node(node{Name: "Scene"}, assets.None)
	}
	first := b.instance(model, parent, func(slot int) assets.Material { return ownMaterial(model, slot) })
	for i := range model.Nodes {
		if light := model.Nodes[i].Light; light != assets.None {
			b.doc.Nodes[first+i].Extensions.Punctual.Light = b.light(model.Lights[light])
		}
	}
	for i := range model.Clips {
		b.animate(clipKey{rig: model, source: model, clip: i}, first)
	}
	return b.writeTo(w)
}

func ownMaterial(model *assets.Model, slot int) assets.Material {
	if slot == assets.None {
		return assets.DefaultMaterial()
	}
	return model.Materials[slot]
}

// skinsHaveOneRoot reports whether the joints of each skin are in one tree, as glTF demands.
func skinsHaveOneRoot(model *assets.Model) bool {
	roots := make([]int, len(model.Nodes))
	for i := range model.Nodes {
		if roots[i] = i; model.Nodes[i].Parent != assets.None {
			roots[i] = roots[model.Nodes[i].Parent]
		}
	}
	for _, skin := range model.Skins {
		for _, joint := range skin.Joints {
			if roots[joint] != roots[skin.Joints[0]] {
				return false
			}
		}
	}
	return true
}

// node adds n under parent, or to the scene when that is [assets.None].
func (b *builder) node(n node, parent int) int {
	index := len(b.doc.Nodes)
	b.doc.Nodes = append(b.doc.Nodes, n)
	if parent == assets.None {
		b.doc.Scenes[0].Nodes = append(b.doc.Scenes[0].Nodes, index)
	} else {
		b.doc.Nodes[parent].Children = append(b.doc.Nodes[parent].Children, index)
	}
	return index
}

func placed(name string, position mgl64.Vec3, rotation mgl64.Quat, scale mgl64.Vec3) node {
	n := node{Name: name}
	if position != (mgl64.Vec3{}) {
		n.Translation = position[:]
	}
	if q := rotation.Normalize(); q.V != (mgl64.Vec3{}) {
		for _, c := range [4]float64{q.V[0], q.V[1], q.V[2], q.W} {
			n.Rotation = append(n.Rotation, mgl64.Clamp(c, -1, 1))
		}
	}
	if scale != (mgl64.Vec3{1, 1, 1}) {
		n.Scale = scale[:]
	}
	return n
}

func wide(v mgl32.Vec3) mgl64.Vec3 { return mgl64.Vec3{float64(v[0]), float64(v[1]), float64(v[2])} }

// instance adds a copy of a model's nodes without their lights, in order from the index that it returns.
func (b *builder) instance(model *assets.Model, parent int, paint finish) (first int) {
	first = len(b.doc.Nodes)
	for _, name := range model.Variants {
		b.variant(name) // in the model's order
	}
	for i := range model.Nodes {
		source, above := &model.Nodes[i], parent
		if source.Parent != assets.None {
			above = first + source.Parent
		}
		n := placed(source.Name, wide(source.Position), mgl64.Quat{W: float64(source.Rotation.W), V: wide(source.Rotation.V)}, wide(source.Scale))
		if source.Camera != assets.None {
			n.Camera = b.camera(model.Cameras[source.Camera])
		}
		n.Extras = withAuthored(nil, source.Extras)
		b.node(n, above)
	}
	firstSkin := len(b.doc.Skins)
	for i := range model.Skins {
		b.skin(&model.Skins[i], first)
	}
	for i := range model.Nodes {
		source := &model.Nodes[i]
		if source.Mesh == assets.None {
			continue
		}
		n, mesh := &b.doc.Nodes[first+i], &model.Meshes[source.Mesh]
		if source.Skin != assets.None {
			n.Mesh = b.mesh(mesh, jointed, paint)
		}
		if n.Mesh == nil {
			if n.Mesh = b.mesh(mesh, everything, paint); n.Mesh != nil {
				n.Weights = source.Weights
			}
			continue
		}
		n.Skin, n.Weights = new(firstSkin+source.Skin), source.Weights
		if rigid := b.mesh(mesh, jointless, paint); rigid != nil {
			b.node(node{Name: source.Name + " (rigid)", Mesh: rigid, Weights: source.Weights}, first+i)
		}
	}
	return first
}

func (b *builder) skin(source *assets.Skin, first int) {
	out := skin{Name: source.Name}
	var data []byte
	listed := map[int]bool{}
	for j, joint := range source.Joints {
		index := first + joint
		if listed[joint] {
			// glTF lists a node once, so a second binding goes to a child in the same place.
			index = b.node(node{Name: b.doc.Nodes[index].Name + " (again)"}, index)
		}
		listed[joint], out.Joints = true, append(out.Joints, index)
		m := &source.InverseBinds[j]
		data = appendFloats(data, m[0], m[1], m[2], 0, m[3], m[4], m[5], 0, m[6], m[7], m[8], 0, m[9], m[10], m[11], 1)
	}
	out.InverseBinds = b.accessor(layout{component: float, width: 16}, data)
	b.doc.Skins = append(b.doc.Skins, out)
}

func (b *builder) camera(c assets.Camera) *int {
	const farthest = 1e6
	out := camera{Name: c.Name, Type: "perspective"}
	near := max(c.Near, 1e-6)
	if c.Far <= near {
		c.Far = 0
	}
	if c.Orthographic {
		half := max(c.Height/2, 1e-6)
		out.Type, out.Orthographic = "orthographic", orthographic{cmp.Or(c.Width/2, half), half, c.Near, c.Far}
		if c.Far == 0 {
			out.Orthographic.Far = near + farthest
		}
	} else {
		out.Perspective = perspective{mgl32.DegToRad(mgl32.Clamp(c.FOV, 0.01, 179.9)), near, c.Far}
	}
	return new(internValue(b.cameras, &b.doc.Cameras, out))
}

func (b *builder) light(l assets.Light) *int {
	b.use("KHR_lights_punctual")
	out := light{
		Name: l.Name, Color: [3]float32{unit(l.Color[0]), unit(l.Color[1]), unit(l.Color[2])}, Intensity: max(l.Intensity, 0),
		Type: [...]string{assets.DirectionalLight: "directional", assets.PointLight: "point", assets.SpotLight: "spot"}[l.Type],
	}
	if l.Type != assets.DirectionalLight {
		out.Range = max(l.Range, 0)
	}
	if l.Type == assets.SpotLight {
		// The inner cone must be narrower than the outer.
		out.Spot.Outer = mgl32.Clamp(mgl32.DegToRad(l.OuterAngle), 1e-3, math.Pi/2-1e-6)
		out.Spot.Inner = mgl32.Clamp(mgl32.DegToRad(l.InnerAngle), 0, out.Spot.Outer-1e-4)
	}
	return new(internValue(b.lights, &b.doc.Extensions.Punctual.Lights, out))
}
