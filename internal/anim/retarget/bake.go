package retarget

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/geom"
	"github.com/diorama-editor/diorama/internal/anim/humanoid"
)

const (
	leastRate = 30 // keys a second
	// mostSamples bounds the keys times the nodes of one clip. A clip beyond it gets fewer keys a second.
	mostSamples = 8_000_000
)

// Times returns the moments at which to sample tracks so that nothing of them is lost: every
// key, and more between those that are far apart. nodes is how many are posed at each.
func Times(tracks []assets.Track, nodes int) []float32 {
	var keys, last []float32
	for _, track := range tracks {
		if !slices.Equal(track.Times, last) {
			keys, last = append(keys, track.Times...), track.Times
		}
	}
	keys = append(keys, 0)
	slices.Sort(keys)
	keys = slices.Compact(keys[slices.Index(keys, 0):])
	most, end := max(mostSamples/max(nodes, 1), 2), keys[len(keys)-1]
	if float64(len(keys))+float64(end)*leastRate > float64(most) {
		keys = make([]float32, most)
		for i := range keys {
			keys[i] = end * (float32(i) / float32(most-1))
		}
		return keys
	}
	times := keys[:1:1]
	for i, key := range keys[1:] {
		steps := max(int(math.Ceil(float64(key-keys[i])*leastRate-0.3)), 1)
		for step := 1; step < steps; step++ {
			times = append(times, keys[i]+(key-keys[i])*float32(step)/float32(steps))
		}
		times = append(times, key)
	}
	return times
}

// Sampler poses the source at a time of its clip.
type Sampler func(seconds float32, into humanoid.Posture)

// Bake returns the tracks that make the target move as the source does with tracks.
// They are plain keys, so playing them costs what any clip does.
func (m *Map) Bake(tracks []assets.Track, sample Sampler) []assets.Track {
	if m.Kind == SameRig {
		return m.copyKeys(tracks)
	}
	s := solver{Map: m, from: humanoid.Rest(m.Source.Model), to: humanoid.Rest(m.Target.Model)}
	times := Times(tracks, len(s.from.At)+len(s.to.At))
	if m.Kind != ByName {
		s.findGround(times, sample)
	}
	keys := NewKeys(m.Target.Model, times)
	for _, seconds := range times {
		sample(seconds, s.from)
		s.solve()
		keys.Add(s.to)
	}
	stepped := !slices.ContainsFunc(tracks, func(t assets.Track) bool { return t.Interpolation != assets.Step && len(t.Times) > 1 })
	baked := keys.Tracks()
	for i := range baked {
		if stepped {
			baked[i].Interpolation = assets.Step
		}
	}
	return append(baked, m.copyRest(tracks)...)
}

// solver poses the target for one posture of the source after another.
type solver struct {
	*Map
	from, to humanoid.Posture

	aimed                      map[int]aim
	sourceGround, targetGround *Ground
	// The source's origin is where its pelvis is, in the body's axes, when the target's is at its own.
	sourceOrigin, targetOrigin mgl64.Vec3
}

func (s *solver) findGround(times []float32, sample Sampler) {
	s.sourceGround, s.targetGround = NewGround(s.Source), NewGround(s.Target)
	var feet []float64
	for i := 0; i < len(times); i += len(times)/200 + 1 {
		sample(times[i], s.from)
		feet = append(feet, s.sourceGround.feet(s.from))
	}
	s.sourceGround.settle(feet)
	back := s.sourceFrame.Conjugate()
	s.sourceOrigin, s.targetOrigin = back.Rotate(s.Source.Pelvis(s.Source.Rest)), s.targetFrame.Conjugate().Rotate(s.Target.Pelvis(s.Target.Rest))
	s.sourceOrigin[1], s.targetOrigin[1] = s.sourceGround.level, s.targetGround.level
	// A capture starts wherever the actor stood, and a character where it was put.
	sample(0, s.from)
	if start := back.Rotate(s.Source.Pelvis(s.from)); s.Source.Model.Triangles() == 0 && math.Hypot(start[0]-s.sourceOrigin[0], start[2]-s.sourceOrigin[2]) > 0.75*s.Source.Leg {
		s.sourceOrigin[0], s.sourceOrigin[2] = start[0], start[2]
	}
	if s.Kind == Humanoid {
		s.aimed = map[int]aim{}
		for _, a := range s.aims() {
			s.aimed[a.node] = a
		}
	}
}

// turn returns how a node of the source has turned from the common pose, in the common axes.
func (s *solver) turn(source int) mgl64.Quat {
	return s.sourceFrame.Conjugate().Mul(s.from.Turn[source]).Mul(s.sourceStance[source].Conjugate())
}

func (s *solver) solve() {
	rest, across := s.Target.Rest.At, s.targetFrame.Mul(s.sourceFrame.Conjugate())
	for _, node := range s.order {
		l := &s.links[node]
		at, turn := rest[node], mgl64.QuatIdent()
		if l.carrier != none {
			turn = s.to.Turn[l.carrier]
			at = s.to.At[l.carrier].Add(turn.Rotate(at.Sub(rest[l.carrier])))
		}
		if l.shifts {
			at = at.Add(across.Rotate(s.shift(l.source)).Mul(s.size))
		}
		if l.source != none {
			turn = s.turn(l.source)
			if l.next != none {
				turn = geom.Slerp(turn, s.turn(l.next), l.share)
			}
			if a, ok := s.aimed[node]; ok {
				turn = geom.RotationBetween(turn.Rotate(a.bearing), s.sourceFrame.Conjugate().Rotate(a.to.in(s.from).Sub(a.from.in(s.from)))).Mul(turn)
			}
			turn = s.targetFrame.Mul(turn).Mul(s.targetStance[node]).Normalize()
		}
		s.to.At[node], s.to.Turn[node] = at, turn
	}
	if s.Kind != ByName {
		s.place()
	}
}

// shift returns how far a source node is from where the nearest paired node above it would carry it.
func (s *solver) shift(source int) mgl64.Vec3 {
	parent, rest := s.Source.Model.Nodes[source].Parent, s.Source.Rest.At
	for s.Kind == ByName && parent != none && s.Namesakes[parent] == none {
		parent = s.Source.Model.Nodes[parent].Parent
	}
	if parent == none {
		return s.from.At[source].Sub(rest[source])
	}
	return s.from.At[source].Sub(s.from.At[parent]).Sub(s.from.Turn[parent].Rotate(rest[source].Sub(rest[parent])))
}

// place moves the posed humanoid to where the source is, by the length of their legs, and onto the ground.
func (s *solver) place() {
	pelvis := s.sourceFrame.Conjugate().Rotate(s.Source.Pelvis(s.from)).Sub(s.sourceOrigin).Mul(s.size).Add(s.targetOrigin)
	s.move(s.targetFrame.Rotate(pelvis).Sub(s.Target.Pelvis(s.to)))
	if s.Kind == Humanoid {
		s.move(s.targetGround.up.Mul(lift(s.sourceGround, s.targetGround, s.from, s.to, s.size)))
	}
}

func (s *solver) move(by mgl64.Vec3) {
	for node, moves := range s.carried {
		if moves {
			s.to.At[node] = s.to.At[node].Add(by)
		}
	}
}

// copyRest carries over what a posture does not hold: scale and morph weights.
func (m *Map) copyRest(tracks []assets.Track) (copied []assets.Track) {
	for _, track := range tracks {
		switch source := track.Node; {
		case track.Property == assets.Weights && m.sharesMorphs(source):
			track.Node = m.Namesakes[source]
			copied = append(copied, track)
		case track.Property == assets.Scale:
			if track.Node = slices.IndexFunc(m.links, func(l link) bool { return l.source == source && (l.shifts || m.Kind == Twin) }); track.Node == none {
				continue
			}
			from, to, changes := m.Source.Model.Nodes[source].Scale, m.Target.Model.Nodes[track.Node].Scale, false
			track.Values = slices.Clone(track.Values)
			for i := range track.Values {
				track.Values[i] *= to[i%3] / from[i%3]
				changes = changes || !mgl32.FloatEqualThreshold(track.Values[i], to[i%3], 1e-4)
			}
			if changes && from[0]*from[1]*from[2] != 0 {
				copied = append(copied, track)
			}
		}
	}
	return copied
}

// copyKeys moves tracks as they are to their namesakes, in a rig that differs at most in its size and in what holds it.
func (m *Map) copyKeys(tracks []assets.Track) (moved []assets.Track) {
	from, to, size := m.Source.Model, m.Target.Model, float32(m.LocalSize())
	for _, track := range tracks {
		source, index, top := &from.Nodes[track.Node], m.Namesakes[track.Node], !m.inner(track.Node)
		if index == none || track.Property == assets.Weights && !m.sharesMorphs(track.Node) {
			continue
		}
		target := &to.Nodes[index]
		track.Node, track.Values = index, slices.Clone(track.Values)

		// Above the top bone, each file has its own nodes for its axes and units.
		turn, stretch, grow := mgl32.QuatIdent(), size, float32(1)
		if top {
			turn = restRotation(to, target.Parent).Conjugate().Mul(restRotation(from, source.Parent))
			if ratio := target.Scale.Len() / source.Scale.Len(); ratio > 0 && ratio <= math.MaxFloat32 {
				grow, stretch = ratio, size*ratio
			}
		}
		switch track.Property {
		case assets.Position:
			if top && rests(&track, source.Position) {
				continue
			}
			for v := range slices.Chunk(track.Values, 3) {
				*(*mgl32.Vec3)(v) = turn.Rotate(mgl32.Vec3(v).Mul(stretch))
			}
		case assets.Rotation:
			for v := range slices.Chunk(track.Values, 4) {
				q := turn.Mul(mgl32.Quat{W: v[3], V: mgl32.Vec3(v)})
				v[0], v[1], v[2], v[3] = q.V[0], q.V[1], q.V[2], q.W
			}
		case assets.Scale:
			for i := range track.Values {
				track.Values[i] *= grow
			}
		}
		moved = append(moved, track)
	}
	return moved
}

// rests reports whether a track of positions never leaves one.
func rests(track *assets.Track, position mgl32.Vec3) bool {
	for v := range slices.Chunk(track.Values, 3) {
		if mgl32.Vec3(v).Sub(position).Len() > 1e-4*position.Len() {
			return false
		}
	}
	return true
}

func restRotation(model *assets.Model, node int) mgl32.Quat {
	if node == none {
		return mgl32.QuatIdent()
	}
	_, q, _, _ := new(model.Nodes[node].Rest.To64()).Decompose()
	return mgl32.Quat{W: float32(q.W), V: narrow(q.V)}
}

func narrow(v mgl64.Vec3) mgl32.Vec3 { return mgl32.Vec3{float32(v[0]), float32(v[1]), float32(v[2])} }
