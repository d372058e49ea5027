package export

import (
	"cmp"
	"math"
	"slices"
	"strconv"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/engine/anim"
)

// clipKey is a clip of source, played on the nodes of rig. Its name, unless empty, replaces the clip's own.
type clipKey struct {
	rig, source *assets.Model
	clip        int
	name        string
}

// sharedClip is one glTF animation that moves every instance of a model.
type sharedClip struct {
	index    int
	channels []channel // whose nodes are the model's
}

// clipExtras holds what glTF has no place for.
type clipExtras struct {
	Events []clipEvent `json:"events"`
}

type clipEvent struct {
	Name string  `json:"name"`
	Time float32 `json:"time"`
}

// clipsOf adds the clips of an entity's model and of its animator's sources, retargeted.
// Of the one source that replaces the model's clips, only those in use are added.
func (s *sceneBuilder) clipsOf(e ecs.Entity, at place) {
	rig, animator := at.model.Whole(), s.world.Animators.Get(e)
	for i := range rig.Clips {
		s.animate(clipKey{rig: rig, source: rig, clip: i}, at.first)
	}
	if animator == nil || animator.Source.IsZero() && animator.Sources.IsZero() {
		return
	}
	set, names := anim.ClipsOf(s.library, rig, animator), []string{animator.Clip}
	for member := range animator.Blend.All() {
		names = append(names, member.Clip)
	}
	if component := ecs.StoreOf[engine.AnimationLayers](s.world.ECS).Get(e); component != nil {
		for _, layer := range component.Layers {
			names = append(names, layer.Clip)
		}
	}
	used := map[int]bool{}
	for _, name := range names {
		if index, err := set.Find(name); name != "" && err != nil {
			s.warn("%v", err)
		} else if name != "" {
			used[index] = true
		}
	}
	for i, c := range set.Clips {
		if c.Model != rig && (used[i] || animator.Source.IsZero() || c.Model != s.library.Model(animator.Source).Get()) {
			key := clipKey{rig, c.Model, c.Index, c.Name}
			if c.Name == strconv.Itoa(i) {
				key.name = ""
			}
			s.warnings = append(s.warnings, s.animate(key, at.first)...)
		}
	}
}

// animate adds a clip's channels for the instance whose nodes start at first.
func (b *builder) animate(key clipKey, first int) (warnings []string) {
	if len(key.rig.Nodes) == 0 {
		return nil
	}
	shared := b.clips[key]
	if shared == nil {
		shared, warnings = b.clip(key)
		b.clips[key] = shared
	}
	out := &b.doc.Animations[shared.index]
	for _, c := range shared.channels {
		if c.Target.Node += first; c.Target.Path != "weights" || b.doc.Nodes[c.Target.Node].Mesh != nil {
			out.Channels = append(out.Channels, c)
		}
	}
	if len(out.Channels) == 0 {
		// glTF has no empty clip, and leaving it out would renumber the others.
		still := assets.Track{Times: []float32{key.source.Clips[key.clip].Duration}, Values: key.rig.Nodes[0].Position[:]}
		out.Channels, out.Samplers = []channel{{len(out.Samplers), target{Node: first, Path: "translation"}}}, append(out.Samplers, b.curve(still))
	}
	return warnings
}

func (b *builder) clip(key clipKey) (shared *sharedClip, warnings []string) {
	shared = &sharedClip{index: len(b.doc.Animations)}
	source := &key.source.Clips[key.clip]
	tracks, out := source.Tracks, animation{Name: cmp.Or(key.name, source.Name)}
	if key.source != key.rig || source.Travel == assets.TravelNone {
		if skeleton, err := anim.NewSkeleton(key.rig); err != nil {
			b.fail(err)
		} else {
			bound := skeleton.Bind(anim.Source{Model: key.source, Clip: key.clip, KeepTravel: true})
			tracks, warnings = bound.Tracks, bound.Warnings
		}
	}
	for _, event := range source.Events {
		out.Extras.Events = append(out.Extras.Events, clipEvent(event))
	}
	taken, curves := map[target]bool{}, map[curve]int{}
	// Of two tracks for one property the last wins, and glTF allows only one.
	for _, track := range slices.Backward(tracks) {
		to := target{Node: track.Node, Path: [...]string{assets.Position: "translation", assets.Rotation: "rotation", assets.Scale: "scale", assets.Weights: "weights"}[track.Property]}
		if !taken[to] {
			taken[to], shared.channels = true, append(shared.channels, channel{internValue(curves, &out.Samplers, b.curve(track)), to})
		}
	}
	slices.Reverse(shared.channels)
	b.doc.Animations = append(b.doc.Animations, out)
	return shared, warnings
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
