package assets

import (
	"context"
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/diorama-editor/diorama/assets/internal/bvh"
	"github.com/diorama-editor/diorama/internal/asset/catalog"
)

// importBVH reads a motion capture as nodes and one clip, named after the file. BVH has no unit, so the numbers are kept.
func importBVH(_ context.Context, name string, data []byte, _ func(string) ([]byte, error)) (*Model, error) {
	text, _, err := transform.Bytes(unicode.BOMOverride(unicode.UTF8.NewDecoder()), data)
	if err != nil {
		return nil, err
	}
	file, err := bvh.Parse(text)
	if err != nil {
		return nil, err
	}
	m, clip := &Model{Warnings: file.Warnings}, Clip{Name: catalog.Stem(name)}
	// Frame times are written rounded, and a long take would drift off its frames.
	step := file.FrameTime
	if rate := math.Round(1 / step); math.Abs(rate*step-1) < 2e-4 {
		step = 1 / rate
	}
	times := make([]float32, file.Frames)
	for frame := range times {
		times[frame] = float32(float64(frame) * step)
	}
	for i, joint := range file.Joints {
		node := NewNode(joint.Name, joint.Parent)
		node.Position = joint.Offset
		m.Nodes, clip.Tracks = append(m.Nodes, node), append(clip.Tracks, bvhTracks(file, i, times)...)
	}
	if file.Frames > 0 {
		m.Clips = []Clip{clip}
	}
	return m, nil
}

func bvhTracks(file *bvh.File, node int, times []float32) (tracks []Track) {
	joint := &file.Joints[node]
	var (
		has    [3]bool // by property
		values [3][]float32
	)
	for frame := range times {
		position, rotation, scale := mgl32.Vec3(joint.Offset), mgl64.QuatIdent(), mgl32.Vec3{1, 1, 1}
		for i, channel := range joint.Channels {
			value, axis := file.Values[frame*file.Width+joint.First+i], channel%3
			switch has[channel/3] = true; Property(channel / 3) {
			case Position:
				position[axis] = value
			case Rotation:
				var about mgl64.Vec3
				about[axis] = 1
				rotation = rotation.Mul(mgl64.QuatRotate(mgl64.DegToRad(float64(value)), about))
			default:
				scale[axis] = value
			}
		}
		turn := narrow(rotation.V).Vec4(float32(rotation.W))
		for property, value := range [3][]float32{position[:], turn[:], scale[:]} {
			if has[property] {
				values[property] = append(values[property], value...)
			}
		}
	}
	for property := range has {
		if has[property] {
			tracks = append(tracks, Track{Node: node, Property: Property(property), Times: times, Values: values[property]})
		}
	}
	return tracks
}
