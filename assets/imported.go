package assets

import (
	"context"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/diorama-editor/diorama/assets/internal/fbx"
	"github.com/diorama-editor/diorama/assets/internal/obj"
	"github.com/diorama-editor/diorama/assets/internal/ply"
	"github.com/diorama-editor/diorama/assets/internal/stl"
	"github.com/diorama-editor/diorama/internal/asset/catalog"
	"github.com/diorama-editor/diorama/internal/asset/imported"
)

type readFile = func(name string) ([]byte, error)

func importFBX(ctx context.Context, _ string, data []byte, read readFile) (*Model, error) {
	scene, err := fbx.Read(ctx, data)
	return modelOf(scene, read), err
}

func importOBJ(ctx context.Context, name string, data []byte, read readFile) (*Model, error) {
	scene, err := obj.Read(ctx, catalog.Stem(name), data, read)
	return modelOf(scene, read), err
}

func importSTL(ctx context.Context, name string, data []byte, read readFile) (*Model, error) {
	scene, err := stl.Read(ctx, catalog.Stem(name), data)
	return modelOf(scene, read), err
}

func importPLY(ctx context.Context, name string, data []byte, read readFile) (*Model, error) {
	scene, err := ply.Read(ctx, catalog.Stem(name), data)
	return modelOf(scene, read), err
}

// modelOf makes a model that shares a scene's memory, or nil of no scene.
func modelOf(scene *imported.Scene, read readFile) *Model {
	if scene == nil {
		return nil
	}
	m := &Model{Warnings: scene.Warnings}
	for _, n := range scene.Nodes {
		m.Nodes = append(m.Nodes, Node{
			Name: n.Name, Parent: n.Parent, Position: n.Position, Rotation: n.Rotation, Scale: n.Scale,
			Mesh: n.Mesh, Skin: n.Skin, Camera: n.Camera, Light: n.Light, Weights: n.Weights,
		})
	}
	for _, mesh := range scene.Meshes {
		m.Meshes = append(m.Meshes, meshOf(mesh))
	}
	packer, images := imported.Packer{Read: read}, sceneImages{}
	for i := range scene.Materials {
		packer.Pack(&scene.Materials[i])
		m.Materials = append(m.Materials, images.material(&scene.Materials[i]))
	}
	m.Warnings = append(m.Warnings, packer.Warnings...)
	for _, skin := range scene.Skins {
		m.Skins = append(m.Skins, Skin{Name: skin.Name, Joints: skin.Joints, InverseBinds: skin.InverseBinds})
	}
	for _, clip := range scene.Clips {
		out := Clip{Name: clip.Name, Duration: clip.Duration}
		for _, t := range clip.Tracks {
			out.Tracks = append(out.Tracks, Track{Node: t.Node, Property: Property(t.Property), Times: t.Times, Values: t.Values})
		}
		m.Clips = append(m.Clips, out)
	}
	for _, c := range scene.Cameras {
		m.Cameras = append(m.Cameras, Camera{Name: c.Name, Orthographic: c.Orthographic, FOV: c.FOV, Width: c.Width, Height: c.Height, Near: c.Near, Far: c.Far})
	}
	for _, l := range scene.Lights {
		m.Lights = append(m.Lights, Light{
			Name: l.Name, Type: LightType(l.Type), Color: l.Color, Intensity: l.Intensity, Range: l.Range, InnerAngle: l.InnerAngle, OuterAngle: l.OuterAngle,
		})
	}
	return m
}

func meshOf(mesh imported.Mesh) Mesh {
	out := Mesh{Name: mesh.Name, Targets: mesh.Targets}
	for _, s := range mesh.Surfaces {
		surface := Surface{
			Indices: s.Indices, Positions: s.Positions, Normals: s.Normals, UVs: s.UVs, Colors: s.Colors,
			Joints: s.Joints, Weights: s.Weights, DualQuaternion: s.DualQuaternion, Material: s.Material,
		}
		for _, t := range s.Targets {
			surface.Targets = append(surface.Targets, MorphTarget{Positions: t.Positions, Normals: t.Normals})
		}
		out.Surfaces = append(out.Surfaces, surface)
	}
	return out
}

// sceneImages gives each of a scene's images one of the model's.
type sceneImages map[*imported.Image]*Image

func (images sceneImages) material(from *imported.Material) Material {
	m := DefaultMaterial()
	m.Name, m.Color, m.Emissive, m.Metallic, m.Roughness = from.Name, from.Color, from.Emissive, from.Metallic, from.Roughness
	m.NormalScale, m.Alpha, m.AlphaCutoff, m.DoubleSided, m.Unlit = from.NormalScale, AlphaMode(from.Alpha), from.AlphaCutoff, from.DoubleSided, from.Unlit
	m.ColorMap, m.MetalRoughMap, m.NormalMap = images.texture(from.ColorMap), images.texture(from.MetalRoughMap), images.texture(from.NormalMap)
	m.OcclusionMap, m.EmissiveMap = images.texture(from.OcclusionMap), images.texture(from.EmissiveMap)
	m.Extensions = extensionsOf(from)
	return m
}

// extensionsOf leaves out the settings of a layer that is switched off, so that a plain material stays plain.
func extensionsOf(from *imported.Material) *Extensions {
	x := DefaultExtensions()
	share := func(v float32) float32 {
		if v > 0 {
			return min(v, 1)
		}
		return 0
	}
	if x.Transmission = share(from.Transmission); x.Transmission > 0 && from.IOR >= 1 {
		x.IOR = min(from.IOR, 100)
	}
	if x.Clearcoat = share(from.Clearcoat); x.Clearcoat > 0 {
		x.ClearcoatRoughness = share(from.ClearcoatRoughness)
	}
	if x.SheenColor = (mgl32.Vec3{share(from.SheenColor[0]), share(from.SheenColor[1]), share(from.SheenColor[2])}); x.SheenColor.Len() > 0 {
		x.SheenRoughness = share(from.SheenRoughness)
	}
	if x.Anisotropy = share(from.Anisotropy); x.Anisotropy > 0 && finite(from.AnisotropyRotation) {
		x.AnisotropyRotation = from.AnisotropyRotation
	}
	return x.orNil()
}

func (images sceneImages) texture(from imported.Map) Texture {
	if from.Image == nil {
		return Texture{}
	}
	if images[from.Image] == nil {
		images[from.Image] = &Image{Name: from.Image.Name, Source: from.Image.Data}
	}
	t := Texture{Image: images[from.Image], UVSet: from.UVSet, Scale: from.Scale, Rotation: from.Rotation}
	// V is flipped before and after the transform, so the image's bottom left corner must land on the offset.
	corner := t.Transform().Mul3x1(mgl32.Vec3{0, 1, 1})
	t.Offset = mgl32.Vec2{from.Offset[0] - corner[0], 1 - from.Offset[1] - corner[1]}
	if from.ClampU {
		t.Sampler.WrapU = WrapClamp
	}
	if from.ClampV {
		t.Sampler.WrapV = WrapClamp
	}
	return t
}
