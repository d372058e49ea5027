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
		var err error
		switch property := slices.Index(nodeProperties, channel.Target.Path); {
		case channel.Target.Path == "pointer":
			err = g.pointer(&clip, source, channel)
		case property < 0 || !channel.Target.Node.Set:
			g.model.warn("clip %q animates something other than a node, which is left out", source.Name)
			g.model.omit("animation of anything but nodes")
		default:
			var track Track
			track, err = g.nodeTrack(source, channel, Property(property))
			clip.Tracks = append(clip.Tracks, track)
		}
		if err != nil {
			return clip, fmt.Errorf("channel %d: %w", i, err)
		}
	}
	return clip, nil
}

func (g *gltfImport) nodeTrack(source *gltf.Animation, channel gltf.Channel, property Property) (Track, error) {
	node, err := gltf.At(g.placed, channel.Target.Node.Value, "node")
	if err != nil {
		return Track{}, err
	}
	track, _, err := g.track(source, channel, property == Rotation || property == Weights, [...]int{Position: 3, Rotation: 4, Scale: 3, Weights: 1}[property])
	track.Node, track.Property = *node, property
	return track, err
}

// track reads a channel's keys, whose values have one of the given widths.
func (g *gltfImport) track(source *gltf.Animation, channel gltf.Channel, unit bool, widths ...int) (_ Track, width int, _ error) {
	sampler, err := gltf.At(source.Samplers, int(channel.Sampler), "sampler")
	if err != nil {
		return Track{}, 0, err
	}
	if !sampler.Input.Set || !sampler.Output.Set {
		return Track{}, 0, errors.New("its sampler lacks an input or an output")
	}
	interpolation, known := map[string]Interpolation{"": Linear, "LINEAR": Linear, "STEP": Step, "CUBICSPLINE": CubicSpline}[sampler.Interpolation]
	if !known {
		g.model.warn("clip %q has the unknown interpolation %.20q; it plays as linear", source.Name, sampler.Interpolation)
	}
	times, _, err := g.shared(sampler.Input.Value, false, 1)
	if err != nil {
		return Track{}, 0, err
	}
	values, width, err := g.Floats(sampler.Output.Value, unit, widths...)
	if err != nil {
		return Track{}, 0, err
	}
	return Track{Interpolation: interpolation, Times: times, Values: values}, width, g.Spend(4 * len(times))
}
