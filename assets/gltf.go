package assets

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/assets/internal/gltf"
	"github.com/diorama-editor/diorama/geom"
)

// gltfImport turns one glTF document into a model.
type gltfImport struct {
	*gltf.File
	model  *Model
	placed []int // the model's index of each of the file's nodes
	images map[int]*Image
	floats map[accessorUse]accessorData
	uses   map[int]int // how many vertex attributes have yet to read each accessor
}

// importGLTF is the [Importer] of .gltf and .glb files.
func importGLTF(ctx context.Context, _ string, data []byte, read func(string) ([]byte, error)) (*Model, error) {
	file, err := gltf.Open(data, read)
	if err != nil {
		return nil, err
	}
	g := gltfImport{File: file, model: &Model{Copyright: file.Asset.Copyright}, images: map[int]*Image{}, floats: map[accessorUse]accessorData{}, uses: accessorUses(file)}
	m := g.model
	steps := []func() error{
		g.extensions,
		g.nodes,
		g.variantNames,
		func() error { return convertAll(ctx, &m.Materials, "material", file.Materials, g.material) },
		func() error { return convertAll(ctx, &m.Meshes, "mesh", file.Meshes, g.mesh) },
		func() error { return convertAll(ctx, &m.Skins, "skin", file.Skins, g.skin) },
		func() error { return convertAll(ctx, &m.Clips, "animation", file.Animations, g.clip) },
		func() error { return convertAll(ctx, &m.Cameras, "camera", file.Cameras, g.camera) },
		func() error { return convertAll(ctx, &m.Lights, "light", file.Extensions.Lights.Lights, g.light) },
	}
	for _, step := range steps {
		if err := step(); err != nil {
			return nil, err
		}
	}
	return m, nil
}

func convertAll[From, To any](ctx context.Context, out *[]To, noun string, list []From, convert func(*From) (To, error)) error {
	for i := range list {
		if err := ctx.Err(); err != nil {
			return err
		}
		value, err := convert(&list[i])
		if err != nil {
			return fmt.Errorf("%s %d: %w", noun, i, err)
		}
		*out = append(*out, value)
	}
	return nil
}

func orNone(index gltf.Index) int {
	if !index.Set {
		return None
	}
	return index.Value
}

// nodes lists the file's nodes depth first. Those outside the default scene stay, since
// they may be joints, but draw nothing.
func (g *gltfImport) nodes() error {
	parents := slices.Repeat([]int{None}, len(g.Nodes))
	for i := range g.Nodes {
		for _, child := range g.Nodes[i].Children {
			if _, err := gltf.At(g.Nodes, int(child), "child node"); err != nil {
				return fmt.Errorf("node %d: %w", i, err)
			}
			if parents[child] != None && parents[child] != i {
				return fmt.Errorf("node %d is a child of both %d and %d: nodes must form a tree, without a cycle", child, parents[child], i)
			}
			parents[child] = i
		}
	}
	shown, err := g.sceneRoots()
	if err != nil {
		return err
	}
	g.placed = slices.Repeat([]int{None}, len(g.Nodes))
	var stack []int
	for i, parent := range slices.Backward(parents) {
		if parent == None {
			stack = append(stack, i)
		}
	}
	for len(stack) > 0 {
		i := stack[len(stack)-1]
		if stack = stack[:len(stack)-1]; g.placed[i] != None {
			continue
		}
		parent := None
		if parents[i] != None {
			parent, shown[i] = g.placed[parents[i]], shown[i] || shown[parents[i]]
		}
		if err := g.node(i, parent, shown[i]); err != nil {
			return fmt.Errorf("node %d: %w", i, err)
		}
		for _, child := range slices.Backward(g.Nodes[i].Children) {
			stack = append(stack, int(child))
		}
	}
	if i := slices.Index(g.placed, None); i >= 0 {
		return fmt.Errorf("node %d is in or below a cycle: a node cannot be its own ancestor", i)
	}
	for mesh := 0; len(g.Nodes) == 0 && mesh < len(g.Meshes); mesh++ {
		node := NewNode(g.Meshes[mesh].Name, None)
		node.Mesh = mesh
		g.model.Nodes = append(g.model.Nodes, node)
	}
	return nil
}

func (g *gltfImport) sceneRoots() ([]bool, error) {
	shown := slices.Repeat([]bool{len(g.Scenes) == 0}, len(g.Nodes))
	if len(g.Scenes) == 0 {
		return shown, nil
	}
	scene, err := gltf.At(g.Scenes, g.Scene.Value, "scene")
	if err != nil {
		return nil, err
	}
	if g.model.Extras = g.extras(scene.Extras); len(g.Scenes) > 1 {
		g.model.omit("every scene but the default one")
	}
	for _, root := range scene.Nodes {
		if _, err := gltf.At(g.Nodes, int(root), "node"); err != nil {
			return nil, fmt.Errorf("scene %d: %w", g.Scene.Value, err)
		}
		shown[root] = true
	}
	return shown, nil
}

func (g *gltfImport) node(index, parent int, shown bool) error {
	source := &g.Nodes[index]
	n := NewNode(source.Name, parent)
	if n.Name == "" {
		n.Name = fmt.Sprintf("Node %d", index)
	}
	n.Extras = g.extras(source.Extras)
	n.Position, n.Scale = gltf.Or(source.Translation, [3]float32{}), gltf.Or(source.Scale, [3]float32{1, 1, 1})
	if q := source.Rotation; q != nil {
		n.Rotation = mgl32.Quat{W: q[3], V: mgl32.Vec3(q[:3])}
	}
	if source.Matrix != nil && *source.Matrix != mgl64.Ident4() {
		matrix := geom.FromMat4(*source.Matrix)
		position, rotation, scale, exact := matrix.Decompose()
		n.Position, n.Scale = narrow(position), narrow(scale)
		n.Rotation = mgl32.Quat{W: float32(rotation.W), V: narrow(rotation.V)}
		if !exact && sheared(&matrix) {
			g.model.warn("node %q has a sheared matrix; the shear is left out", n.Name)
		}
	}
	if shown {
		n.Mesh, n.Skin, n.Camera = orNone(source.Mesh), orNone(source.Skin), orNone(source.Camera)
		n.Light = orNone(source.Extensions.Light.Light)
	}
	if n.Weights = source.Weights; n.Weights == nil && n.Mesh != None && n.Mesh < len(g.Meshes) {
		n.Weights = g.Meshes[n.Mesh].Weights
	}
	g.placed[index] = len(g.model.Nodes)
	g.model.Nodes = append(g.model.Nodes, n)
	if attributes := source.Extensions.Instancing.Attributes; len(attributes) > 0 && n.Mesh != None {
		return g.instances(g.placed[index], attributes)
	}
	return nil
}

// sheared ignores the slight skew of a matrix that was written with few digits.
func sheared(m *geom.Affine) bool {
	for i := range 3 {
		a, b := m.Axis(i), m.Axis((i+1)%3)
		if math.Abs(a.Dot(b)) > 1e-3*a.Len()*b.Len() {
			return true
		}
	}
	return false
}

// instances moves a node's mesh to one child for each instance.
func (g *gltfImport) instances(parent int, attributes map[string]gltf.Index) error {
	const nodeSize = 256
	var lists [3][]float32
	count := 0
	for i, name := range []string{"TRANSLATION", "ROTATION", "SCALE"} {
		if index := attributes[name]; index.Set {
			values, width, err := g.Floats(index.Value, false, 3+i%2)
			if err != nil {
				return err
			}
			lists[i], count = values, max(count, len(values)/width)
		}
	}
	if err := g.Spend(count * nodeSize); err != nil {
		return err
	}
	source := g.model.Nodes[parent]
	g.model.Nodes[parent].Mesh, g.model.Nodes[parent].Skin = None, None
	for i := range count {
		n := NewNode(fmt.Sprintf("%.100s %d", source.Name, i+1), parent)
		n.Mesh, n.Weights = source.Mesh, source.Weights
		if len(lists[0]) > 3*i {
			n.Position = mgl32.Vec3(lists[0][3*i:])
		}
		if len(lists[1]) > 4*i {
			n.Rotation = mgl32.Quat{W: lists[1][4*i+3], V: mgl32.Vec3(lists[1][4*i:])}
		}
		if len(lists[2]) > 3*i {
			n.Scale = mgl32.Vec3(lists[2][3*i:])
		}
		g.model.Nodes = append(g.model.Nodes, n)
	}
	return nil
}

func (g *gltfImport) camera(c *gltf.Camera) (Camera, error) {
	g.omitExtras(c.Extras, "cameras")
	if o := c.Orthographic; c.Type == "orthographic" {
		return Camera{Name: c.Name, Orthographic: true, Width: 2 * mgl32.Abs(o.XMag), Height: 2 * mgl32.Abs(o.YMag), Near: o.ZNear, Far: o.ZFar}, nil
	}
	p := c.Perspective
	return Camera{Name: c.Name, FOV: mgl32.RadToDeg(p.YFOV), Near: p.ZNear, Far: p.ZFar}, nil
}

func (g *gltfImport) light(l *gltf.Light) (Light, error) {
	g.omitExtras(l.Extras, "lights")
	kind := slices.Index([]string{DirectionalLight: "directional", PointLight: "point", SpotLight: "spot"}, l.Type)
	if kind < 0 {
		return Light{}, fmt.Errorf("the type %.20q is not directional, point or spot", l.Type)
	}
	return Light{
		Name: l.Name, Type: LightType(kind), Color: gltf.Or(l.Color, [3]float32{1, 1, 1}),
		Intensity: gltf.Or(l.Intensity, 1), Range: l.Range,
		InnerAngle: mgl32.RadToDeg(l.Spot.InnerConeAngle), OuterAngle: mgl32.RadToDeg(gltf.Or(l.Spot.OuterConeAngle, math.Pi/4)),
	}, nil
}
