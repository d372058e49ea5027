package fbx

import (
	"cmp"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/internal/asset/imported"
)

// A clip stays this close to its take.
const (
	positionError = 2e-5                 // metres
	rotationError = 0.02 * math.Pi / 180 // radians
	scaleError    = 2e-4                 // of the scale
	weightError   = 5e-4
)

// evaluationCost is what evaluating one driver counts as in the budget, which so bounds time as well.
const evaluationCost = 16

// sampleTakes makes a clip of each take that moves something.
func (r *reader) sampleTakes(takes []*take) {
	var s sampler
	for _, t := range takes {
		clip := imported.Clip{Name: t.name, Duration: float32((t.end - t.start) / r.ticksPerSecond)}
		r.Spend(len(r.nodes), 16)
		for _, n := range r.nodes {
			clip.Tracks = append(clip.Tracks, r.transformTracks(&s, t, n)...)
			clip.Tracks = append(clip.Tracks, r.weightTracks(&s, t, n)...)
		}
		if len(clip.Tracks) > 0 {
			r.Clips = append(r.Clips, clip)
		}
		r.warnOfUnplayed(t)
	}
}

func (r *reader) warnOfUnplayed(t *take) {
	varies := func(d *driver) bool {
		return slices.ContainsFunc(d.curves[:], func(c *curve) bool { return c != nil && c.varies })
	}
	for _, s := range t.subjects {
		if !t.played[s] && s.owner.name != "Constraint" && slices.ContainsFunc(t.drivers[s], varies) {
			r.Warn("the animation of %q on %q is not played", imported.Name(s.property), s.owner.title())
		}
	}
}

// moments returns the take's ends and the subjects' keys between them, in order.
func (r *reader) moments(t *take, subjects []subject) []moment {
	list := []moment{{time: t.start}, {time: t.end}}
	var previous *curve
	for _, s := range subjects {
		t.eachCurve(s, func(c *curve) {
			// The curves of a baked take all have the same keys.
			if r.Spend(1, 8); !c.varies || previous != nil && c.hasMomentsOf(previous) {
				return
			}
			previous = c
			c.moments(t.start, t.end, func(m moment) {
				if r.Spend(1, 4); m.time >= t.start && m.time <= t.end {
					list = imported.Append(r.Budget, list, m)
				}
			})
		})
	}
	slices.SortFunc(list, func(a, b moment) int { return cmp.Compare(a.time, b.time) })
	distinct := list[:1]
	for _, m := range list[1:] {
		if last := &distinct[len(distinct)-1]; m.time == last.time {
			last.jumps = last.jumps || m.jumps
		} else {
			distinct = append(distinct, m)
		}
	}
	return distinct
}

func (c *curve) hasMomentsOf(other *curve) bool {
	return c.before == other.before && c.after == other.after && slices.Equal(c.times, other.times) &&
		!slices.ContainsFunc(c.segments, func(s segment) bool { return s.interpolation >= holdFirst })
}

// play returns those of the subjects that the take animates, and what evaluating them costs.
func (t *take) play(subjects []subject) (animated []subject, cost int) {
	for _, s := range subjects {
		if drivers := t.drivers[s]; drivers != nil {
			animated, cost, t.played[s] = append(animated, s), cost+evaluationCost*len(drivers), true
		}
	}
	return animated, cost
}

func (r *reader) transformTracks(s *sampler, t *take, n *node) (tracks []imported.Track) {
	var (
		subjects []subject
		drivers  [3][]*driver
		keyed    bool
	)
	for kind, name := range channelNames {
		subjects, drivers[kind] = append(subjects, subject{n.object, name}), t.drivers[subject{n.object, name}]
		t.eachCurve(subjects[kind], func(*curve) { keyed = true })
	}
	// A node that does not inherit as matrices do changes with the scales above it.
	for above := n; above.inherits != alongParentAxes; above = above.parent {
		subjects = append(subjects, subject{above.parent.object, channelNames[scaling]})
	}
	r.Spend(len(subjects), 32)
	animated, cost := t.play(subjects)
	if len(animated) == 0 {
		return nil
	}
	inheritsAnimation := slices.ContainsFunc(animated, func(s subject) bool { return s.owner != n.object })
	var now float64
	scale := restScale
	if inheritsAnimation {
		scale = func(above *node) mgl64.Vec3 {
			return evaluate(t.drivers[subject{above.object, channelNames[scaling]}], scaling, above.order, above.rest[scaling], now)
		}
	}
	reach := 1.0
	if n.parent != nil {
		reach = n.parent.worldScale()
	}
	parts := []part{
		{width: 3, tolerance: positionError / cmp.Or(reach, 1)}, {width: 4, tolerance: rotationError, kind: quaternion},
		{width: 3, tolerance: scaleError, kind: factor}, {width: 3, tolerance: scaleError, kind: factor}, {width: 3, kind: angles},
	}
	s.sample(r, t, r.moments(t, animated), parts, cost+len(subjects), func(time float64, out []float64) {
		var c channels
		for kind := range c {
			c[kind] = evaluate(drivers[kind], kind, n.order, n.rest[kind], time)
		}
		now = time
		p, undo := n.local(&r.space, &c, scale)
		// Layers that compose rotations give angles that wrap, so those of the single layers are summed.
		turned := c[rotation]
		if len(drivers[rotation]) > 1 {
			turned = mgl64.Vec3{}
			for i := range drivers[rotation] {
				turned = turned.Add(evaluate(drivers[rotation][i:i+1], translation, n.order, mgl64.Vec3{}, time))
			}
		}
		*(*mgl64.Vec3)(out), *(*mgl64.Vec4)(out[3:]) = p.position, p.rotation.V.Vec4(p.rotation.W)
		*(*mgl64.Vec3)(out[7:]), *(*mgl64.Vec3)(out[10:]), *(*mgl64.Vec3)(out[13:]) = p.scale, undo, turned
	})

	// A node with keys gets all three tracks, since the rig that plays the clip may rest in another pose.
	add := func(part, node int, property imported.Property, always bool) {
		rest := &r.Nodes[node]
		turn := rest.Rotation.V.Vec4(rest.Rotation.W)
		atRest := [...][]float32{rest.Position[:], turn[:], rest.Scale[:]}[property]
		if track := s.track(part, node, property); always || !staysAt(track.Values, atRest) {
			tracks = append(tracks, track)
		}
	}
	if n.undo != imported.None {
		add(3, n.undo, imported.Scale, false)
	}
	for kind := range channelNames {
		add(kind, n.index, imported.Property(kind), keyed)
	}
	return tracks
}

func staysAt(values, rest []float32) bool {
	for i, v := range values {
		if want := float64(rest[i%len(rest)]); math.Abs(float64(v)-want) > 1e-6*max(1, math.Abs(want)) {
			return false
		}
	}
	return true
}

func (r *reader) weightTracks(s *sampler, t *take, n *node) []imported.Track {
	if n.mesh == nil {
		return nil
	}
	r.Spend(len(n.mesh.channels), 64)
	var subjects []subject
	drivers := make([][]*driver, len(n.mesh.channels))
	for i, channel := range n.mesh.channels {
		for _, slider := range channel.sliders {
			if drivers[i] = t.drivers[slider]; drivers[i] != nil {
				subjects = append(subjects, slider)
				break
			}
		}
	}
	animated, cost := t.play(subjects)
	keyed := false
	for _, slider := range animated {
		t.eachCurve(slider, func(*curve) { keyed = true })
	}
	if len(animated) == 0 {
		return nil
	}
	s.sample(r, t, r.moments(t, animated), []part{{width: n.mesh.targets, tolerance: weightError}}, cost+n.mesh.targets, func(time float64, out []float64) {
		for i, channel := range n.mesh.channels {
			channel.weigh(evaluate(drivers[i], translation, orderXYZ, mgl64.Vec3{channel.rest}, time)[0], out)
		}
	})
	if track := s.track(0, n.index, imported.Weights); keyed || !staysAt(track.Values, r.Nodes[n.index].Weights) {
		return []imported.Track{track}
	}
	return nil
}
