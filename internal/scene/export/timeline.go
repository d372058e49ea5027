package export

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/geom"
	"github.com/diorama-editor/diorama/internal/anim/timeline"
)

const pointerExtension = "KHR_animation_pointer"

// animatedFields lists, by component, the fields that glTF has a property for.
var animatedFields = map[string][]string{
	"transform": {"position", "rotation", "scale"},
	"camera":    {"fov", "near", "far", "height", "width"},
	"light":     {"color", "intensity", "range", "angle", "softness"},
	"material":  {"color", "metallic", "roughness", "emissive", "emissive_strength", "tiling"},
}

// property is something that glTF can animate, with how to read its value from the world.
type property struct {
	target target
	read   func() []float32
	// declare, unless it is nil, makes room for the property in the file once it turns out to change.
	declare func(values []float32)
}

// subject is one component of one entity that a timeline changes.
type subject struct {
	entity ecs.Entity
	schema *engine.Schema
}

// timelines adds an animation for each timeline, named after its entity. It samples the world
// under a preview, so each property is converted as it is for the scene at rest.
func (s *sceneBuilder) timelines() {
	w, store := s.world, timeline.Store(s.world)
	if store.Len() == 0 {
		return
	}
	defer w.UpdateTransforms()
	properties, entityNodes := map[subject][]property{}, map[int]bool{}
	for e := range w.Descendants(w.Root()) {
		entityNodes[s.places[e.Index()].node] = true
	}
	for e := range w.Descendants(w.Root()) {
		if !store.Has(e) {
			continue
		}
		a := animator{sceneBuilder: s, bound: timeline.Bind(w, e), speed: cmp.Or(store.Get(e).Speed, 1), out: animation{Name: w.Name(e)}}
		s.warnings = append(s.warnings, a.bound.Problems(w, e)...)
		order, channels := a.subjects()
		for _, at := range order {
			if _, known := properties[at]; !known {
				properties[at] = s.properties(at, entityNodes)
			}
			for _, p := range properties[at] {
				a.animate(p, channels[at])
				w.EndPreview()
			}
		}
		if len(a.out.Channels) > 0 {
			s.doc.Animations = append(s.doc.Animations, a.out)
		}
	}
}

// animator turns one timeline into an animation.
type animator struct {
	*sceneBuilder
	bound *timeline.Bound
	speed float64
	out   animation
}

// subjects groups the tracks that glTF has a form for, and warns of the others.
func (a *animator) subjects() (order []subject, channels map[subject][]*timeline.Channel) {
	r := a.world.Registry
	channels = map[subject][]*timeline.Channel{}
	for i := range a.bound.Channels {
		c := &a.bound.Channels[i]
		if c.Problem != nil || len(c.Curve.Points) == 0 {
			continue
		}
		at := subject{entity: c.Target}
		switch {
		case c.Kind == timeline.Events:
			for _, key := range c.Curve.Points {
				a.out.Extras.Events = append(a.out.Extras.Events, clipEvent{key.Text, float32(key.Time / a.speed)})
			}
			continue
		case c.Kind == timeline.Path:
			at.schema = engine.SchemaOf[engine.Transform](r)
		case c.Kind == timeline.Values && slices.Contains(animatedFields[c.Field.Schema().Name], c.Field.Name):
			at.schema = c.Field.Schema()
		default:
			a.warn("glTF cannot animate %s, so that track of %s is only in the node's extras", c.Aim, a.out.Name)
			continue
		}
		if channels[at] == nil {
			order = append(order, at)
		}
		channels[at] = append(channels[at], c)
	}
	return order, channels
}

// animate adds a property's channel, unless the tracks leave it as it is at rest.
func (a *animator) animate(p property, channels []*timeline.Channel) {
	rest, part := p.read(), a.bound.Only(channels)
	if slices.ContainsFunc(channels, func(c *timeline.Channel) bool { return c.Kind == timeline.Path }) {
		part = a.bound // its spline and its parent may move too
	}
	samples := map[float64][]float32{}
	at := func(seconds float64) []float32 {
		if samples[seconds] == nil {
			part.Apply(a.world, seconds, true)
			samples[seconds] = p.read()
		}
		return samples[seconds]
	}
	channels = slices.DeleteFunc(slices.Clone(channels), func(c *timeline.Channel) bool { return !moves(c, p.target.Path) })
	if len(channels) == 0 {
		return
	}
	track, exact := a.spline(p, channels, at)
	if !exact {
		track = a.sampled(p, channels, at)
	}
	if p.target.Path == "pointer" {
		if slices.Equal(track.Values, slices.Repeat(rest, len(track.Times))) {
			return
		}
		if a.use(pointerExtension); p.declare != nil {
			p.declare(track.Values)
		}
	}
	for i := range track.Times {
		track.Times[i] /= float32(a.speed)
	}
	a.out.Channels = append(a.out.Channels, channel{len(a.out.Samplers), p.target})
	a.out.Samplers = append(a.out.Samplers, a.curve(track))
}

// moves reports whether a track can change the property with that path.
func moves(c *timeline.Channel, path string) bool {
	switch {
	case path == "pointer":
		return true
	case c.Kind == timeline.Path:
		return path == "translation" || path == "rotation" && c.Face
	}
	return path == [...]string{"translation", "rotation", "scale"}[c.Field.Index()]
}

// keyTimes are those of the keys within the timeline, and its start and end.
func (a *animator) keyTimes(channels []*timeline.Channel) []float64 {
	times := []float64{0, a.bound.Duration}
	for _, c := range channels {
		for _, key := range c.Curve.Points {
			times = append(times, min(key.Time, a.bound.Duration))
		}
	}
	slices.Sort(times)
	return slices.Compact(times)
}

// justBefore is how long a jump takes in a format whose times must all differ.
const justBefore = 1e-4

// spline keeps the keys of a smooth position or scale as they are.
func (a *animator) spline(p property, channels []*timeline.Channel, at func(float64) []float32) (track assets.Track, ok bool) {
	c, smooth := channels[0], false
	if len(channels) > 1 || c.Kind != timeline.Values || len(c.Steps) > 0 || p.target.Path != "translation" && p.target.Path != "scale" {
		return track, false
	}
	for i, key := range c.Curve.Points[1:] {
		before := c.Curve.Points[i]
		if smooth = smooth || before.Ease == engine.EaseSmooth; before.Ease == engine.EaseStep || before.Time == key.Time {
			return track, false
		}
	}
	track.Interpolation = assets.CubicSpline
	for _, seconds := range a.keyTimes(channels) {
		slope := func(seconds float64) []float32 {
			n := c.Curve.SlopeAt(seconds)
			for i := range n {
				n[i] = math.Round(n[i]*a.speed*1e5) / 1e5
			}
			return []float32{float32(n[0]), float32(n[1]), float32(n[2])}
		}
		track.Times = append(track.Times, float32(seconds))
		track.Values = append(track.Values, slices.Concat(slope(seconds-1e-8), at(seconds), slope(seconds))...)
	}
	return track, smooth
}

// sampled follows a property with as few straight pieces as come close to it, or with steps if it only jumps.
func (a *animator) sampled(p property, channels []*timeline.Channel, at func(float64) []float32) (track assets.Track) {
	const tolerance = 5e-4
	keys := a.keyTimes(channels)
	times, stepped, jumps := keys[:1:1], true, false
	for i, seconds := range keys[1:] {
		before := max(seconds-justBefore, keys[i])
		jump := slices.ContainsFunc(channels, func(c *timeline.Channel) bool {
			k := c.Curve.Last(before)
			return k >= 0 && k != c.Curve.Last(seconds) && (c.Curve.Points[k].Ease == engine.EaseStep || c.Curve.Last(seconds) > k+1)
		})
		if jump && before > keys[i] && !slices.Equal(at(before), at(seconds)) {
			times, jumps = append(times, before), true
		}
		for _, share := range []float64{0.382, 1} {
			stepped = stepped && slices.Equal(at(keys[i]), at(keys[i]+(before-keys[i])*share))
		}
		times = append(times, seconds)
	}
	isRotation := p.target.Path == "rotation"
	if stepped && jumps {
		times, track.Interpolation = keys, assets.Step
	} else {
		times = timeline.Subdivide(times, func(from, to, share float64) bool {
			start, end, there := at(from), at(to), at(from+(to-from)*share)
			if isRotation {
				// Viewers turn the shorter way, so no piece may come near a half turn.
				q, r := quat(start), quat(end)
				gap := geom.Slerp32(q, r, float32(share)).Conjugate().Mul(quat(there))
				return mgl32.Abs(q.Dot(r)) > 0.5 && gap.V.Len() < tolerance
			}
			for i, v := range there {
				if mgl32.Abs(start[i]+(end[i]-start[i])*float32(share)-v) > tolerance*max(1, mgl32.Abs(v)/100) {
					return false
				}
			}
			return true
		})
	}
	var last []float32
	for _, seconds := range times {
		value := slices.Clone(at(seconds))
		if isRotation && last != nil && quat(last).Dot(quat(value)) < 0 {
			for i := range value {
				value[i] = -value[i]
			}
		}
		track.Times, track.Values, last = append(track.Times, float32(seconds)), append(track.Values, value...), value
	}
	return track
}

func quat(v []float32) mgl32.Quat { return mgl32.Quat{W: v[3], V: mgl32.Vec3(v)} }

func narrow(values ...float64) (out []float32) {
	for _, v := range values {
		out = append(out, float32(v))
	}
	return out
}

func pointerTo(format string, index int, member string, read func() []float32) property {
	p := property{target: target{Path: "pointer"}, read: read}
	p.target.Extensions.Pointer.Pointer = fmt.Sprintf(format, index) + member
	return p
}

// properties lists what glTF can animate of a component. Cameras, lights and materials
// that are alike are stored once, so it gives the entity copies of its own.
func (s *sceneBuilder) properties(at subject, entityNodes map[int]bool) []property {
	w, e, index := s.world, at.entity, s.places[at.entity.Index()].node
	switch at.schema.Name {
	case "camera":
		return s.cameraProperties(e, &s.doc.Nodes[index])
	case "light":
		return s.lightProperties(e, &s.doc.Nodes[index])
	case "material":
		end := index + 1
		for end < len(s.doc.Nodes) && !entityNodes[end] {
			end++
		}
		return s.materialProperties(e, s.doc.Nodes[index:end])
	}
	return []property{
		{target: target{Node: index, Path: "translation"}, read: func() []float32 { return narrow(w.Transforms.Get(e).Position[:]...) }},
		{target: target{Node: index, Path: "scale"}, read: func() []float32 { return narrow(w.Transforms.Get(e).Scale[:]...) }},
		{target: target{Node: index, Path: "rotation"}, read: func() []float32 {
			q := geom.EulerToQuat(w.Transforms.Get(e).Rotation)
			return narrow(q.V[0], q.V[1], q.V[2], q.W)
		}},
	}
}

// own returns the index of an entry that only one node uses, copying it if need be.
func own[V any](list *[]V, index int, users int) *int {
	if users > 1 {
		index, *list = len(*list), append(*list, (*list)[index])
	}
	return &index
}

func (s *sceneBuilder) users(uses func(*node) bool) (count int) {
	for i := range s.doc.Nodes {
		if uses(&s.doc.Nodes[i]) {
			count++
		}
	}
	return count
}

func (s *sceneBuilder) cameraProperties(e ecs.Entity, n *node) []property {
	n.Camera = own(&s.doc.Cameras, *n.Camera, s.users(func(other *node) bool { return other.Camera != nil && *other.Camera == *n.Camera }))
	number := func(member string, read func(*engine.Camera) float64) property {
		return pointerTo("/cameras/%d/"+s.doc.Cameras[*n.Camera].Type+"/", *n.Camera, member, func() []float32 { return narrow(read(s.world.Cameras.Get(e))) })
	}
	all := []property{number("znear", func(c *engine.Camera) float64 { return c.Near }), number("zfar", func(c *engine.Camera) float64 { return c.Far })}
	if !s.world.Cameras.Get(e).Orthographic {
		return append(all, number("yfov", func(c *engine.Camera) float64 { return c.FOV * math.Pi / 180 }))
	}
	return append(all, number("ymag", func(c *engine.Camera) float64 { return c.Height / 2 }), number("xmag", func(c *engine.Camera) float64 { return cmp.Or(c.Width, c.Height) / 2 }))
}

func (s *sceneBuilder) lightProperties(e ecs.Entity, n *node) []property {
	at, lights := &n.Extensions.Punctual.Light, &s.doc.Extensions.Punctual.Lights
	*at = own(lights, **at, s.users(func(other *node) bool {
		return other.Extensions.Punctual.Light != nil && *other.Extensions.Punctual.Light == **at
	}))
	member := func(name string, read func(assets.Light) []float32) property {
		return pointerTo("/extensions/KHR_lights_punctual/lights/%d/", **at, name, func() []float32 { return read(punctual("", s.world.Lights.Get(e))) })
	}
	all := []property{
		member("color", func(l assets.Light) []float32 { return l.Color[:] }),
		member("intensity", func(l assets.Light) []float32 { return []float32{l.Intensity} }),
	}
	if (*lights)[**at].Range > 0 {
		const unlimited = 1e6
		all = append(all, member("range", func(l assets.Light) []float32 { return []float32{cmp.Or(l.Range, unlimited)} }))
	}
	if (*lights)[**at].Type == "spot" {
		all = append(all,
			member("spot/outerConeAngle", func(l assets.Light) []float32 { return []float32{mgl32.DegToRad(l.OuterAngle)} }),
			member("spot/innerConeAngle", func(l assets.Light) []float32 { return []float32{mgl32.DegToRad(l.InnerAngle)} }))
	}
	return all
}

func (s *sceneBuilder) materialProperties(e ecs.Entity, nodes []node) (all []property) {
	w := s.world
	// Each material that the entity shows comes from one of a model's own, or from none.
	originals := map[int]assets.Material{}
	for drawn := range w.DrawnBy(e) {
		if model := w.Geometry(drawn, s.library); model != nil {
			paint := s.finish(drawn, model)
			for slot := assets.None; slot < len(model.Materials); slot++ {
				if index, ok := s.materials[paint(slot)]; ok {
					originals[index] = ownMaterial(model, slot)
				}
			}
		}
	}
	var slots []engine.MaterialSlot
	if model := w.Models.Get(e); model != nil {
		slots = model.Materials
	}
	copies := map[int]int{}
	for i := range nodes {
		if nodes[i].Mesh == nil {
			continue
		}
		nodes[i].Mesh = own(&s.doc.Meshes, *nodes[i].Mesh, 2)
		mesh := &s.doc.Meshes[*nodes[i].Mesh]
		mesh.Primitives = slices.Clone(mesh.Primitives)
		for k := range mesh.Primitives {
			index := &mesh.Primitives[k].Material
			original, known := originals[*index]
			if _, copied := copies[*index]; known && !copied {
				copies[*index] = *own(&s.doc.Materials, *index, 2)
				all = append(all, s.surfaceProperties(copies[*index], func() assets.Material {
					return engine.SurfaceMaterial(original, w.Materials.Get(e), slots, s.library).Limited()
				})...)
			}
			if known {
				*index = copies[*index]
			}
		}
	}
	return all
}

func (s *sceneBuilder) surfaceProperties(index int, now func() assets.Material) []property {
	const strengthExtension = "KHR_materials_emissive_strength"
	member := func(name string, read func(assets.Material) []float32) property {
		return pointerTo("/materials/%d/", index, name, func() []float32 { return read(now()) })
	}
	strength := func(m assets.Material) float32 { return max(1, m.Emissive[0], m.Emissive[1], m.Emissive[2]) }
	color := member("pbrMetallicRoughness/baseColorFactor", func(m assets.Material) []float32 { return m.Color[:] })
	color.declare = func(values []float32) {
		for i := 3; i < len(values); i += 4 {
			if values[i] < 1 {
				s.doc.Materials[index].AlphaMode, s.doc.Materials[index].AlphaCutoff = "BLEND", nil
			}
		}
	}
	glow := member("extensions/"+strengthExtension+"/emissiveStrength", func(m assets.Material) []float32 { return []float32{strength(m)} })
	glow.declare = func([]float32) {
		if m := &s.doc.Materials[index]; m.Extensions[strengthExtension] == nil {
			m.Extensions = maps.Clone(m.Extensions)
			m.Extensions[strengthExtension] = struct{}{}
			s.use(strengthExtension)
		}
	}
	all := []property{
		color,
		member("pbrMetallicRoughness/metallicFactor", func(m assets.Material) []float32 { return []float32{m.Metallic} }),
		member("pbrMetallicRoughness/roughnessFactor", func(m assets.Material) []float32 { return []float32{m.Roughness} }),
		member("emissiveFactor", func(m assets.Material) []float32 { return new(m.Emissive.Mul(1 / strength(m)))[:] }),
	}
	tiling := func(name string, use **textureUse, texture func(*assets.Material) *assets.Texture) {
		if *use == nil {
			return
		}
		p := member(name+"/extensions/KHR_texture_transform/scale", func(m assets.Material) []float32 { return texture(&m).Scale[:] })
		*use = new(**use) // the material that this one was copied from keeps its own
		own := *use
		p.declare = func([]float32) {
			s.use("KHR_texture_transform")
			own.Extensions.Transform = cmp.Or(own.Extensions.Transform, &textureTransform{Scale: [2]float32{1, 1}})
		}
		all = append(all, p)
	}
	tiling("pbrMetallicRoughness/baseColorTexture", &s.doc.Materials[index].PBR.ColorMap, func(m *assets.Material) *assets.Texture { return &m.ColorMap })
	tiling("normalTexture", &s.doc.Materials[index].NormalMap, func(m *assets.Material) *assets.Texture { return &m.NormalMap })
	if now().Unlit {
		return all // glTF allows it no strength
	}
	return append(all, glow)
}
