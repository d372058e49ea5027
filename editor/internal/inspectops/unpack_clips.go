package inspectops

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/editor/internal/core"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/engine/anim"
	"github.com/diorama-editor/diorama/geom"
	"github.com/diorama-editor/diorama/internal/anim/timeline"
)

// addTimelines turns the model's clips into timelines. The animator's clip, or else the first, goes on
// the unpacked entity, and each other on a child named after it. Without an animator, the clips
// that move different things all play by themselves, as they do in a glTF viewer.
func (u *unpacker) addTimelines(made []ecs.Entity) error {
	w := u.tx.World()
	schema, animator, main := engine.SchemaOf[engine.Timeline](w.Registry), w.Animators.Get(u.whole), 0
	own := engine.Animator{Speed: 1}
	if animator != nil {
		var err error
		own = *animator
		if main, err = anim.FindClip(u.model, own.Clip); err != nil || own.Clip == "" {
			main, own.Clip = 0, ""
		}
	}
	type aim struct {
		target engine.UUID
		field  string
	}
	playing := map[aim]bool{}
	for i := range u.model.Clips {
		clip := &u.model.Clips[i]
		tracks, err := u.tracksOf(clip, made)
		if err != nil {
			return err
		}
		if tracks == nil {
			continue
		}
		owner, autoplay := u.whole, i == main && own.Clip != ""
		if animator == nil {
			autoplay = !slices.ContainsFunc(tracks, func(t engine.Track) bool { return playing[aim{t.Target, t.Field}] })
		}
		for _, t := range tracks {
			playing[aim{t.Target, t.Field}] = playing[aim{t.Target, t.Field}] || autoplay
		}
		if i != main || w.Has(owner, schema) {
			if owner, err = u.tx.Spawn(cmp.Or(clip.Name, fmt.Sprint("Clip ", i)), u.whole); err != nil {
				return err
			}
		}
		values := map[string]engine.Value{
			"tracks": timeline.Value(tracks), "autoplay": engine.BoolValue(autoplay),
			"loop": engine.BoolValue(i == main && own.Loop && !clip.Once),
		}
		if i == main {
			values["speed"] = engine.FloatValue(math.Abs(own.Speed))
		}
		if duration := widen(clip.Duration); duration > timeline.Duration(&engine.Timeline{Tracks: tracks}) {
			values["duration"] = engine.FloatValue(duration)
		}
		if err := u.set(owner, schema.Name, values); err != nil {
			return err
		}
	}
	return u.tx.Remove(u.whole, engine.SchemaOf[engine.Animator](w.Registry))
}

func (u *unpacker) tracksOf(clip *assets.Clip, made []ecs.Entity) (tracks []engine.Track, err error) {
	w := u.tx.World()
	add := func(e ecs.Entity, field string, keys func(timeline.Aim) []engine.Key) {
		aim, problem := timeline.AimOf(w.Registry, field)
		if err = errors.Join(err, problem); problem != nil {
			return
		}
		// Of two tracks for one property the last wins.
		tracks = slices.DeleteFunc(tracks, func(t engine.Track) bool { return t.Target == w.ID(e) && t.Field == field })
		tracks = append(tracks, engine.Track{Target: w.ID(e), Field: field, Face: true, Keys: withoutRepeats(keys(aim))})
	}
	for i := range clip.Tracks {
		switch t, e := &clip.Tracks[i], made[clip.Tracks[i].Node]; t.Property {
		case assets.Position:
			add(e, "transform.position", scaledKeys(t, 1))
		case assets.Scale:
			add(e, "transform.scale", scaledKeys(t, 1))
		case assets.Rotation:
			add(e, "transform.rotation", rotationKeys(t, w.Transforms.Get(e).Rotation))
		default:
			u.tx.Warn("The morph targets of %q no longer move, since a mesh has none.", w.Name(e))
		}
	}
	for i := range clip.Pointers {
		p := &clip.Pointers[i]
		for node, e := range made {
			if !u.uses(&u.model.Nodes[node], p) {
				continue
			}
			if field, keys := u.pointerKeys(e, &u.model.Nodes[node], clip, p); keys != nil {
				add(e, field, keys)
			} else {
				u.tx.Warn("The animation of %s of %q is left out, since no field stands for it.", p.Member, w.Name(e))
			}
		}
	}
	if events := (engine.Track{Field: timeline.EventField, Face: true}); clip.Events != nil {
		for _, event := range clip.Events {
			events.Keys = append(events.Keys, engine.Key{Time: keyTime(event.Time), Value: timeline.Text(engine.StringValue(event.Name))})
		}
		tracks = append(tracks, events)
	}
	return tracks, err
}

func (u *unpacker) uses(node *assets.Node, p *assets.Pointer) bool {
	switch p.Owner {
	case assets.OfCamera:
		return node.Camera == p.Index
	case assets.OfLight:
		return node.Light == p.Index
	}
	return node.Mesh != assets.None && slices.ContainsFunc(u.model.Meshes[node.Mesh].Surfaces, func(s assets.Surface) bool { return s.Material == p.Index })
}

// keyMaker gives a track's keys once its field is known.
type keyMaker = func(timeline.Aim) []engine.Key

// pointerKeys returns no keys for a property that has no field.
func (u *unpacker) pointerKeys(e ecs.Entity, node *assets.Node, clip *assets.Clip, p *assets.Pointer) (string, keyMaker) {
	const degrees = 180 / math.Pi
	t, member := &p.Track, p.Member[strings.LastIndexByte(p.Member, '/')+1:]
	type scalar struct {
		field  string
		factor float64
	}
	var scalars map[string]scalar
	switch p.Owner {
	case assets.OfCamera:
		scalars = map[string]scalar{"yfov": {"camera.fov", degrees}, "znear": {"camera.near", 1}, "zfar": {"camera.far", 1}, "xmag": {"camera.width", 2}, "ymag": {"camera.height", 2}}
	case assets.OfLight:
		unit := engine.Light{Intensity: 1, Type: u.tx.World().Lights.Get(e).Type}
		scalars = map[string]scalar{"intensity": {"light.intensity", 1 / unit.Photometric()}, "range": {"light.range", 1}, "outerConeAngle": {"light.angle", 2 * degrees}}
		if member == "color" && t.Width() == 3 {
			return "light.color", colorKeys(t, mgl32.Vec4{1, 1, 1, 1})
		}
		if member == "innerConeAngle" && t.Width() == 1 {
			return "light.softness", u.softnessKeys(clip, p)
		}
	default:
		return u.materialKeys(e, node, p, member)
	}
	if s, ok := scalars[member]; ok && t.Width() == 1 {
		return s.field, scaledKeys(t, s.factor)
	}
	return "", nil
}

func (u *unpacker) softnessKeys(clip *assets.Clip, inner *assets.Pointer) keyMaker {
	return sampledKeys(&inner.Track, 1e-3, func(seconds float32, _ timeline.Numbers) timeline.Numbers {
		outer := mgl32.DegToRad(u.model.Lights[inner.Index].OuterAngle)
		for _, p := range clip.Pointers {
			if p.Owner == assets.OfLight && p.Index == inner.Index && p.Member == "spot/outerConeAngle" {
				outer = p.Track.At(seconds)[0]
			}
		}
		return timeline.Numbers{math.Round(float64(1-inner.Track.At(seconds)[0]/max(outer, 1e-6))*1e4) / 1e4}
	})
}

// materialKeys gives the part a material component to key: a copy of a plain material, and a tint over one with images.
func (u *unpacker) materialKeys(e ecs.Entity, node *assets.Node, p *assets.Pointer, member string) (string, keyMaker) {
	w, m, t := u.tx.World(), &u.model.Materials[p.Index], &p.Track
	tint := m.Extensions != nil || slices.ContainsFunc(new(m.Maps())[:], func(t *assets.Texture) bool { return t.Image != nil })
	strength := max(1, m.Emissive[0], m.Emissive[1], m.Emissive[2])
	base, field, keys := mgl32.Vec4{1, 1, 1, 1}, "", keyMaker(nil)
	switch width := t.Width(); {
	case slices.ContainsFunc(u.model.Meshes[node.Mesh].Surfaces, func(s assets.Surface) bool { return s.Material != p.Index }):
	case w.Materials.Has(e) && !u.painted[e]: // the scene had replaced it
	case member == "baseColorFactor" && width == 4 && tint:
		field, keys = "material.color", colorKeys(t, m.Color)
	case member == "baseColorFactor" && width == 4:
		field, keys = "material.color", colorKeys(t, base)
	case member == "emissiveFactor" && width == 3:
		field, keys = "material.emissive", colorKeys(t, base)
	case member == "emissiveStrength" && width == 1:
		field, keys = "material.emissive_strength", scaledKeys(t, 1)
	case (member == "metallicFactor" || member == "roughnessFactor") && width == 1 && !tint:
		field, keys = "material."+strings.TrimSuffix(member, "Factor"), scaledKeys(t, 1)
	}
	if keys == nil || u.painted[e] {
		return field, keys
	}
	values := map[string]engine.Value{"tint": engine.BoolValue(true)}
	if !tint {
		values = map[string]engine.Value{
			"color": colorValue(m.Color), "metallic": engine.FloatValue(widen(m.Metallic)), "roughness": engine.FloatValue(widen(m.Roughness)),
			"emissive": colorValue(m.Emissive.Mul(1 / strength).Vec4(1)), "emissive_strength": engine.FloatValue(widen(strength)),
			"unlit": engine.BoolValue(m.Unlit), "double_sided": engine.BoolValue(m.DoubleSided),
		}
	}
	if u.painted[e] = u.set(e, "material", values) == nil; !u.painted[e] {
		return "", nil
	}
	return field, keys
}

func colorValue(linear mgl32.Vec4) engine.Value {
	c := encodeColor(linear)
	return engine.ColorValue(engine.Color{R: c[0], G: c[1], B: c[2], A: c[3]})
}

func keyTime(seconds float32) float64 { return min(max(widen(seconds), 0), 1e6) }

// scaledKeys keeps the keys, with their slopes, of a property that differs from its field by a factor.
func scaledKeys(t *assets.Track, factor float64) keyMaker {
	return func(aim timeline.Aim) (keys []engine.Key) {
		width := t.Width()
		numbers := func(at int) (n timeline.Numbers) {
			for i, v := range t.Values[at*width:][:width] {
				n[i] = min(max(widen(v*float32(factor)), -1e12), 1e12)
			}
			return n
		}
		for k, seconds := range t.Times {
			key, value := engine.Key{Time: keyTime(seconds)}, numbers(k)
			switch t.Interpolation {
			case assets.Step:
				key.Ease = engine.EaseStep
			case assets.CubicSpline:
				key.Ease, key.In, key.Out, value = engine.EaseSmooth, aim.SlopeText(numbers(3*k)), aim.SlopeText(numbers(3*k+2)), numbers(3*k+1)
			}
			key.Value = timeline.Text(value.Value(aim.Leaf))
			keys = append(keys, key)
		}
		return keys
	}
}

// sampledKeys follows a property whose field takes another way between the same two values, adding keys
// until they are within a tolerance. convert is also given the field's value at an earlier time nearby.
func sampledKeys(t *assets.Track, tolerance float64, convert func(seconds float32, near timeline.Numbers) timeline.Numbers) keyMaker {
	return func(aim timeline.Aim) (keys []engine.Key) {
		var times []float64
		for _, seconds := range t.Times {
			times = append(times, float64(seconds))
		}
		ease := engine.EaseStep
		if t.Interpolation != assets.Step {
			ease, times = engine.EaseLinear, timeline.Subdivide(times, func(from, to, share float64) bool {
				a := convert(float32(from), timeline.Numbers{})
				b, there := convert(float32(to), a), convert(float32(from+(to-from)*share), a)
				for i := range a {
					if math.Abs(a[i]+(b[i]-a[i])*share-there[i]) > tolerance {
						return false
					}
				}
				return true
			})
		}
		var last timeline.Numbers
		for _, seconds := range times {
			last = convert(float32(seconds), last)
			keys = append(keys, engine.Key{Time: keyTime(float32(seconds)), Value: timeline.Text(last.Value(aim.Leaf)), Ease: ease})
		}
		return keys
	}
}

// rotationKeys gives angles that run on from key to key, so that a wheel keeps turning one way.
func rotationKeys(t *assets.Track, rest mgl64.Vec3) keyMaker {
	return sampledKeys(t, 0.1, func(seconds float32, near timeline.Numbers) timeline.Numbers {
		v, hint := t.At(seconds), mgl64.Vec3(near[:3])
		if seconds == t.Times[0] {
			hint = rest
		}
		q := mgl64.Quat{W: float64(v[3]), V: mgl64.Vec3{float64(v[0]), float64(v[1]), float64(v[2])}}
		euler := geom.QuatToEuler(q.Normalize(), hint)
		for i := range euler {
			near[i] = core.Round(math.Round(euler[i]*1e3) / 1e3)
		}
		return near
	})
}

// colorKeys gives the sRGB colours that make a linear track's when they multiply base.
func colorKeys(t *assets.Track, base mgl32.Vec4) keyMaker {
	return sampledKeys(t, 2, func(seconds float32, _ timeline.Numbers) timeline.Numbers {
		linear := mgl32.Vec4{1, 1, 1, 1}
		for i, v := range t.At(seconds) {
			linear[i] = mgl32.Clamp(v/max(base[i], 1e-6), 0, 1)
		}
		return timeline.NumbersOf(colorValue(linear))
	})
}

// withoutRepeats drops the keys in the middle of a rest, of which a baked clip has many.
func withoutRepeats(keys []engine.Key) (kept []engine.Key) {
	same := func(a, b engine.Key) bool { return a.Value == b.Value && a.Out == "" && b.In == "" }
	for i, key := range keys {
		if i == 0 || i+1 == len(keys) || !same(keys[i-1], key) || !same(key, keys[i+1]) {
			kept = append(kept, key)
		}
	}
	return kept
}
