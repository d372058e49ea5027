package assets

import (
	"errors"
	"fmt"
	"slices"

	"github.com/diorama-editor/diorama/assets/internal/gltf"
	"github.com/diorama-editor/diorama/geom"
)

func (g *gltfImport) skin(source *gltf.Skin) (Skin, error) {
	skin := Skin{Name: source.Name}
	for _, joint := range source.Joints {
		node, err := gltf.At(g.placed, int(joint), "joint node")
		if err != nil {
			return skin, err
		}
		skin.Joints = append(skin.Joints, *node)
	}
	if err := g.Spend(48 * len(skin.Joints)); err != nil {
		return skin, err
	}
	skin.InverseBinds = slices.Repeat([]geom.Affine32{geom.Identity32()}, len(skin.Joints))
	if !source.InverseBindMatrices.Set {
		return skin, nil
	}
	matrices, _, err := g.shared(source.InverseBindMatrices.Value, false, 16)
	if err != nil {
		return skin, err
	}
	if len(matrices) < 16*len(skin.Joints) {
		return skin, fmt.Errorf("it has %d inverse bind matrices for %d joints", len(matrices)/16, len(skin.Joints))
	}
	for j := range skin.InverseBinds {
		for column := range 4 {
			copy(skin.InverseBinds[j][3*column:3*column+3], matrices[16*j+4*column:])
		}
	}
	return skin, nil
}

func (g *gltfImport) clip(source *gltf.Animation) (Clip, error) {
	clip := Clip{Name: source.Name}
	g.omitExtras(source.Extras, "animations")
	for i, channel := range source.Channels {
		property := slices.Index([]string{Position: "translation", Rotation: "rotation", Scale: "scale", Weights: "weights"}, channel.Target.Path)
		if property < 0 || !channel.Target.Node.Set {
			g.model.warn("clip %q animates something other than a node, which is left out", source.Name)
			g.model.omit("animation of anything but nodes")
			continue
		}
		track, err := g.track(source, channel, Property(property))
		if err != nil {
			return clip, fmt.Errorf("channel %d: %w", i, err)
		}
		clip.Tracks = append(clip.Tracks, track)
	}
	return clip, nil
}

func (g *gltfImport) track(source *gltf.Animation, channel gltf.Channel, property Property) (Track, error) {
	node, nodeErr := gltf.At(g.placed, channel.Target.Node.Value, "node")
	sampler, samplerErr := gltf.At(source.Samplers, int(channel.Sampler), "sampler")
	if err := errors.Join(nodeErr, samplerErr); err != nil {
		return Track{}, err
	}
	if !sampler.Input.Set || !sampler.Output.Set {
		return Track{}, errors.New("its sampler lacks an input or an output")
	}
	interpolation, known := map[string]Interpolation{"": Linear, "LINEAR": Linear, "STEP": Step, "CUBICSPLINE": CubicSpline}[sampler.Interpolation]
	if !known {
		g.model.warn("clip %q has the unknown interpolation %.20q; it plays as linear", source.Name, sampler.Interpolation)
	}
	times, _, err := g.shared(sampler.Input.Value, false, 1)
	if err != nil {
		return Track{}, err
	}
	width := [...]int{Position: 3, Rotation: 4, Scale: 3, Weights: 1}[property]
	values, _, err := g.Floats(sampler.Output.Value, property == Rotation || property == Weights, width)
	if err != nil {
		return Track{}, err
	}
	return Track{Node: *node, Property: property, Interpolation: interpolation, Times: times, Values: values}, g.Spend(4 * len(times))
}
