package assimp

// #include "library.h"
import "C"

import (
	"cmp"
	"maps"
	"slices"
	"sort"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/geom"
)

// curve is linearly interpolated keys.
type curve[T any] struct {
	times  []float64
	values []T
}

func (k *curve[T]) add(time float64, value T) {
	k.times, k.values = append(k.times, time), append(k.values, value)
}

func (k *curve[T]) at(time float64, rest T, mix func(a, b T, t float64) T) T {
	switch next := sort.SearchFloat64s(k.times, time); {
	case len(k.times) == 0:
		return rest
	case next == len(k.times):
		return k.values[next-1]
	case next == 0 || k.times[next] == time:
		return k.values[next]
	default:
		return mix(k.values[next-1], k.values[next], (time-k.times[next-1])/(k.times[next]-k.times[next-1]))
	}
}

// channel animates one of Assimp's nodes.
type channel struct {
	position, scale curve[mgl64.Vec3]
	rotation        curve[mgl64.Quat]
}

func (ch *channel) at(time float64, rest pose) pose {
	return pose{ch.position.at(time, rest.position, geom.Lerp), ch.rotation.at(time, rest.rotation, geom.Slerp), ch.scale.at(time, rest.scale, geom.Lerp)}
}

func (c *converter) readClip(source *C.struct_aiAnimation) assets.Clip {
	rate := cmp.Or(float64(source.mTicksPerSecond), 25) // Assimp's own default
	channels := map[int]*channel{}
	for _, keys := range list(source.mChannels, source.mNumChannels) {
		ch := &channel{}
		for _, key := range list(keys.mPositionKeys, keys.mNumPositionKeys) {
			ch.position.add(float64(key.mTime)/rate, vector(key.mValue))
		}
		for i := range keys.mNumRotationKeys {
			key := C.quat_key_at(keys.mRotationKeys, i)
			q := key.mValue
			ch.rotation.add(float64(key.mTime)/rate, mgl64.Quat{W: float64(q.w), V: mgl64.Vec3{float64(q.x), float64(q.y), float64(q.z)}}.Normalize())
		}
		for _, key := range list(keys.mScalingKeys, keys.mNumScalingKeys) {
			ch.scale.add(float64(key.mTime)/rate, vector(key.mValue))
		}
		if node, found := c.byName[text(&keys.mNodeName)]; found {
			channels[node] = ch
		}
	}
	clip := assets.Clip{Name: text(&source.mName)}
	for _, node := range slices.Sorted(maps.Keys(channels)) {
		clip.Tracks = append(clip.Tracks, c.tracks(node, channels[node])...)
	}
	for _, keys := range list(source.mMorphMeshChannels, source.mNumMorphMeshChannels) {
		if track, ok := c.morphTrack(keys, rate); ok {
			clip.Tracks = append(clip.Tracks, track)
		}
	}
	return clip
}

func (c *converter) tracks(node int, ch *channel) []assets.Track {
	tracks := []assets.Track{{Property: assets.Position}, {Property: assets.Rotation}, {Property: assets.Scale}}
	for _, time := range distinct(slices.Concat(ch.position.times, ch.rotation.times, ch.scale.times)) {
		p := c.space.convert(ch.at(time, c.nodes[node].rest), c.model.Nodes[node].Parent == assets.None)
		position, rotation, scale := narrow(p.position), narrow(p.rotation.V).Vec4(float32(p.rotation.W)), narrow(p.scale)
		for i, value := range [][]float32{position[:], rotation[:], scale[:]} {
			tracks[i].Node = node
			addKey(&tracks[i], time, value)
		}
	}
	return tracks
}

// addKey moves the end of a run of equal keys instead of lengthening the run.
func addKey(t *assets.Track, time float64, value []float32) {
	if n, width := len(t.Times), len(value); n >= 2 &&
		slices.Equal(t.Values[(n-1)*width:], value) && slices.Equal(t.Values[(n-2)*width:(n-1)*width], value) {
		t.Times[n-1] = float32(time)
		return
	}
	t.Times, t.Values = append(t.Times, float32(time)), append(t.Values, value...)
}

func distinct(times []float64) []float64 {
	slices.Sort(times)
	return slices.Compact(times)
}

// morphTrack fills in the weights that a key leaves out: each target has keys at times of its own.
func (c *converter) morphTrack(source *C.struct_aiMeshMorphAnim, rate float64) (assets.Track, bool) {
	name := text(&source.mName)
	node, found := c.byName[name]
	if star := strings.LastIndexByte(name, '*'); !found && star >= 0 {
		node, found = c.byName[name[:star]]
	}
	if !found || c.model.Nodes[node].Mesh == assets.None {
		return assets.Track{}, false
	}
	curves := make([]curve[float64], len(c.model.Meshes[c.model.Nodes[node].Mesh].Targets))
	var times []float64
	for _, key := range list(source.mKeys, source.mNumKeys) {
		times = append(times, float64(key.mTime)/rate)
		weights := list(key.mWeights, key.mNumValuesAndWeights)
		for i, target := range list(key.mValues, key.mNumValuesAndWeights) {
			if int(target) < len(curves) {
				curves[target].add(times[len(times)-1], float64(weights[i]))
			}
		}
	}
	track := assets.Track{Node: node, Property: assets.Weights}
	for _, time := range distinct(times) {
		addKey(&track, time, mapped(curves, func(k curve[float64]) float32 {
			return float32(k.at(time, 0, func(a, b, t float64) float64 { return a + (b-a)*t }))
		}))
	}
	return track, true
}
