package anim

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/internal/anim/humanoid"
	"github.com/diorama-editor/diorama/internal/anim/retarget"
)

// Travel is a way over the ground, in a model's space: a turn about its vertical, and then a shift.
type Travel struct {
	X, Z float64
	Yaw  float64 // in radians
}

// Then returns the travel that makes t, and then next from where that ends.
func (t Travel) Then(next Travel) Travel {
	if t.Yaw == 0 {
		return Travel{t.X + next.X, t.Z + next.Z, next.Yaw}
	}
	sin, cos := math.Sincos(t.Yaw)
	return Travel{t.X + cos*next.X + sin*next.Z, t.Z - sin*next.X + cos*next.Z, t.Yaw + next.Yaw}
}

func (t Travel) inverse() Travel { return Travel{Yaw: -t.Yaw}.Then(Travel{X: -t.X, Z: -t.Z}) }

// repeated makes t a number of times, or undoes it when that is negative.
func (t Travel) repeated(times int) (sum Travel) {
	if times < 0 {
		t, times = t.inverse(), -times
	}
	for ; times > 0; t, times = t.Then(t), times/2 {
		if times%2 == 1 {
			sum = sum.Then(t)
		}
	}
	return sum
}

func (t Travel) turn() mgl64.Quat { return mgl64.QuatRotate(t.Yaw, mgl64.Vec3{0, 1, 0}) }

func (t Travel) point(p mgl64.Vec3) mgl64.Vec3 {
	return t.turn().Rotate(p).Add(mgl64.Vec3{t.X, 0, t.Z})
}

// trail is the travel that was taken out of a clip, from its start to each of some times.
type trail struct {
	times []float32
	way   []Travel
}

func (t *trail) at(seconds float64) Travel {
	key, next, fraction := locate(t.times, float32(seconds))
	a, b, f := t.way[key], t.way[next], float64(fraction)
	return Travel{a.X + (b.X-a.X)*f, a.Z + (b.Z-a.Z)*f, a.Yaw + (b.Yaw-a.Yaw)*f}
}

// leastTurn is how far the root must end up turned for the clip to count as a turn.
const leastTurn = 10 * math.Pi / 180

// takeTravel keeps a clip over the spot where it starts, and returns the way that it went, or nil
// when it goes nowhere. With turning it also stays facing one way. What is taken out moves the
// whole model, so that an entity which goes that way shows the clip exactly as it was.
func (c *Clip) takeTravel(turning bool) *trail {
	model := c.skeleton.model
	tops, root := c.movers()
	if root == assets.None {
		return nil
	}
	times, sample, pose := retarget.Times(c.Tracks, len(model.Nodes)), sampler(c.skeleton, c.Tracks), humanoid.Rest(model)
	var (
		places        []mgl64.Vec3
		first         mgl64.Quat
		stray, turned float64
	)
	for i, seconds := range times {
		if sample(seconds, pose); i == 0 {
			first = pose.Turn[root].Conjugate()
		}
		places = append(places, pose.At[root])
		stray = max(stray, math.Hypot(places[i][0]-places[0][0], places[i][2]-places[0][2]))
		q := pose.Turn[root].Mul(first)
		turned += math.Remainder(2*math.Atan2(q.V[1], q.W)-turned, 2*math.Pi)
	}
	start, end, size := places[0], places[len(places)-1], sizeOf(model)
	goes := math.Hypot(end[0]-start[0], end[2]-start[2]) > leastDrift*size || stray > leastStray*size
	if !turning || math.Abs(turned) < leastTurn {
		if turned = 0; !goes {
			return nil
		}
	}
	t, keys := &trail{times: times}, retarget.NewKeys(model, times)
	for i, seconds := range times {
		if !goes {
			places[i] = start
		}
		way := Travel{places[i][0], places[i][2], turned * float64(seconds/times[len(times)-1])}.Then(Travel{X: -start[0], Z: -start[2]})
		t.way = append(t.way, way)
		sample(seconds, pose)
		back := way.inverse()
		for _, top := range tops {
			pose.At[top], pose.Turn[top] = back.point(pose.At[top]), back.turn().Mul(pose.Turn[top])
		}
		keys.Add(pose)
	}
	replaced := func(track assets.Track) bool {
		return track.Property <= assets.Rotation && slices.Contains(tops, track.Node)
	}
	c.Tracks = append(slices.DeleteFunc(c.Tracks, replaced), slices.DeleteFunc(keys.Tracks(), func(track assets.Track) bool { return !replaced(track) })...)
	return t
}

// movers returns the highest nodes that the clip moves or turns, and the node whose way is the model's.
func (c *Clip) movers() (tops []int, root int) {
	model := c.skeleton.model
	own, below, carries := make([]bool, len(model.Nodes)), make([]bool, len(model.Nodes)), carriers(model)
	root = assets.None
	for i := range c.Tracks {
		if track := &c.Tracks[i]; track.Property <= assets.Rotation && !isConstant(track) {
			if own[track.Node] = true; track.Property == assets.Position && carries[track.Node] {
				root = max(root, track.Node)
			}
		}
	}
	for node := range model.Nodes {
		if parent := model.Nodes[node].Parent; parent != assets.None && (own[parent] || below[parent]) {
			below[node] = true
		} else if own[node] {
			if tops = append(tops, node); root == assets.None && carries[node] {
				root = node
			}
		}
	}
	if rig := c.skeleton.rig(); rig.Method != humanoid.NotHumanoid && len(tops) > 0 {
		root = rig.Nodes[humanoid.Hips]
	}
	return tops, root
}
