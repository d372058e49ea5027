package export

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/engine/anim"
)

// clipKey is a clip of source, played on the nodes of rig.
type clipKey struct {
	rig, source *assets.Model
	clip        int
}

// sharedClip is one glTF animation that moves every instance of a model.
type sharedClip struct {
	index    int
	channels []channel // whose nodes are the model's
}

// animate adds a clip's channels for the instance whose nodes start at first.
func (b *builder) animate(key clipKey, first int) {
	shared := b.clips[key]
	if shared == nil {
		shared = b.clip(key, first)
		b.clips[key] = shared
	}
	for _, c := range shared.channels {
		c.Target.Node += first
		b.doc.Animations[shared.index].Channels = append(b.doc.Animations[shared.index].Channels, c)
	}
}

func (b *builder) clip(key clipKey, first int) *sharedClip {
	shared := &sharedClip{index: len(b.doc.Animations)}
	source := &key.source.Clips[key.clip]
	tracks := source.Tracks
	if key.source != key.rig {
		skeleton, err := anim.NewSkeleton(key.rig)
		if err != nil {
			b.fail(err)
			return shared
		}
		tracks = skeleton.Bind(anim.Source{Model: key.source, Clip: key.clip}).Tracks
	}
	out := animation{Name: source.Name}
	taken, curves := map[target]bool{}, map[curve]int{}
	// Of two tracks for one property the last wins, and glTF allows only one.
	for _, track := range slices.Backward(tracks) {
		to := target{track.Node, [...]string{assets.Position: "translation", assets.Rotation: "rotation", assets.Scale: "scale", assets.Weights: "weights"}[track.Property]}
		if taken[to] || track.Property == assets.Weights && b.doc.Nodes[first+track.Node].Mesh == nil {
			continue
		}
		taken[to] = true
		shared.channels = append(shared.channels, channel{internValue(curves, &out.Samplers, b.curve(track)), to})
	}
	slices.Reverse(shared.channels)
	if len(shared.channels) == 0 {
		if len(key.rig.Nodes) == 0 {
			return shared
		}
		// glTF has no empty clip, and leaving it out would renumber the others.
		still := assets.Track{Times: []float32{source.Duration}, Values: key.rig.Nodes[0].Position[:]}
		out.Samplers, shared.channels = []curve{b.curve(still)}, []channel{{0, target{0, "translation"}}}
	}
	b.doc.Animations = append(b.doc.Animations, out)
	return shared
}

func (b *builder) curve(track assets.Track) curve {
	width := track.Width()
	if track.Interpolation == assets.CubicSpline && len(track.Times) == 1 {
		track.Interpolation, track.Values = assets.Step, track.Values[width:2*width]
	}
	// glTF's times start at zero or later and always increase.
	var times []byte
	earliest := float32(0)
	for _, time := range track.Times {
		time = max(time, earliest)
		times, earliest = appendFloats(times, time), max(math.Nextafter32(time, math.MaxFloat32), 1e-30)
	}
	var values []byte
	for i := 0; i*width < len(track.Values); i++ {
		value := track.Values[i*width:][:width]
		if tangent := track.Interpolation == assets.CubicSpline && i%3 != 1; track.Property == assets.Rotation && !tangent {
			q := mgl32.Quat{W: value[3], V: mgl32.Vec3(value)}.Normalize()
			value = []float32{q.V[0], q.V[1], q.V[2], q.W}
		}
		values = appendFloats(values, value...)
	}
	if track.Property == assets.Weights {
		width = 1
	}
	return curve{
		Input:         b.accessor(layout{component: float, width: 1, bounded: true}, times),
		Output:        b.accessor(layout{component: float, width: width}, values),
		Interpolation: [...]string{assets.Linear: "", assets.Step: "STEP", assets.CubicSpline: "CUBICSPLINE"}[track.Interpolation],
	}
}
