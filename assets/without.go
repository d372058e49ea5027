package assets

import (
	"slices"
	"strings"
)

// Without returns a model in which the named nodes, and all below them, hold no mesh,
// camera or light. Its nodes keep their indices and it shares m's vertices, materials and keys.
// Every call with the same names returns the same pointer, which is m when they hide nothing.
func (m *Model) Without(nodes []string) *Model {
	if len(nodes) == 0 {
		return m
	}
	key := strings.Join(nodes, "\x00")
	variant, ok := m.variants.Load(key)
	if !ok {
		variant, _ = m.variants.LoadOrStore(key, m.without(nodes))
	}
	return variant.(*Model)
}

// Whole returns the model that [Model.Without] or [Model.WithVariant] made m from, or else m.
func (m *Model) Whole() *Model {
	if m.whole != nil {
		return m.whole
	}
	return m
}

func (m *Model) without(names []string) *Model {
	named := make(map[string]bool, len(names))
	for _, name := range names {
		named[name] = true
	}
	nodes, hidden, changed := slices.Clone(m.Nodes), make([]bool, len(m.Nodes)), false
	for i := range nodes {
		n := &nodes[i]
		if hidden[i] = named[n.Name] || n.Parent != None && hidden[n.Parent]; hidden[i] {
			changed = changed || n.Mesh != None || n.Camera != None || n.Light != None
			n.Mesh, n.Skin, n.Camera, n.Light, n.Weights = None, None, None, None, nil
		}
	}
	if !changed {
		return m
	}
	variant := m.derive()
	variant.Nodes, variant.Clips = nodes, slices.Clone(m.Clips)
	morphsHidden := func(t Track) bool { return t.Property == Weights && hidden[t.Node] }
	for i, clip := range variant.Clips {
		if slices.ContainsFunc(clip.Tracks, morphsHidden) {
			variant.Clips[i].Tracks = slices.DeleteFunc(slices.Clone(clip.Tracks), morphsHidden)
		}
	}
	variant.measure()
	return variant
}

// derive returns a model that shares all with m.
func (m *Model) derive() *Model {
	return &Model{
		Name: m.Name, Nodes: m.Nodes, Meshes: m.Meshes, Materials: m.Materials, Skins: m.Skins, Clips: m.Clips,
		Cameras: m.Cameras, Lights: m.Lights, Warnings: m.Warnings, BoneMap: m.BoneMap, Collider: m.Collider,
		Copyright: m.Copyright, Extras: m.Extras, Omitted: m.Omitted, Variants: m.Variants, Bounds: m.Bounds, whole: m.Whole(),
	}
}
