package anim

import (
	"math"
)

// voice is one clip under way.
type voice struct {
	clip   *Clip
	name   string
	clock  Clock
	fresh  bool    // it has not moved yet
	at     float64 // in a blend
	weight float64
	// beat is the seconds of the clip for each stride of a blend. It is zero for a clip that keeps its own time.
	beat float64
	// stride is the ground that it covers in a beat.
	stride float64
}

// progress is what happened in one step.
type progress struct {
	events []Event
	travel Travel
}

// advance moves the clock, and adds the voice's part to what happened. A layer below zero is not heard.
func (v *voice) advance(seconds float64, layer int, p *progress) (running bool) {
	before := v.clock
	running = v.clock.Advance(seconds)
	if seconds == 0 || math.IsNaN(seconds) || math.IsInf(seconds, 0) {
		return running
	}
	heard, travels := layer >= 0 && len(v.clip.Events) > 0, v.clip.trail != nil && v.weight > 0
	if heard || travels {
		laps := 0
		if period := v.clock.period(); period > 0 && (v.clock.Mode == Loop || v.clock.Mode == PingPong) {
			laps = int(min(max(math.Round((before.Elapsed+seconds-v.clock.Elapsed)/period), -1e9), 1e9))
		}
		if heard {
			p.events = v.passed(p.events, layer, before.Elapsed, seconds, laps)
		}
		if travels {
			trail := v.clip.trail
			way := trail.at(before.Time()).inverse()
			if v.clock.Mode == Loop {
				way = way.Then(trail.at(v.clock.Duration).repeated(laps))
			}
			p.travel.add(way.Then(trail.at(v.clock.Time())), v.weight)
		}
	}
	v.fresh = false
	return running
}

func (t *Travel) add(other Travel, weight float64) {
	t.X, t.Z, t.Yaw = t.X+other.X*weight, t.Z+other.Z*weight, t.Yaw+other.Yaw*weight
}

// motion is a clip, or a blend of clips in step. Without any it is the rest pose.
type motion struct {
	voices []voice // in order along the parameter
	speed  float64
	// pace is the blend's strides for each second of playing, and loudest the voice whose events count.
	pace    float64
	loudest int
}

// inStep gives the voices of a blend a common stride, and puts those that walk on the same foot.
func (m *motion) inStep(bySpeed bool) {
	var leader *gait
	for i := range m.voices {
		v := &m.voices[i]
		g := v.clip.gait()
		if v.beat = v.clock.Duration; v.clock.Mode == Loop && g.strides > 0 {
			if leader == nil {
				leader = &g
			}
			v.beat /= float64(g.strides)
			v.clock.Advance((g.lead - leader.lead) * v.beat)
		}
		if v.stride = g.speed * v.beat; g.speed == 0 {
			v.stride = math.Abs(v.at) * v.beat
		}
		if bySpeed && v.at == 0 {
			v.beat, v.stride = 0, 0 // standing has no stride to keep to
		}
	}
}

// weigh shares the blend between the two voices on either side of the parameter.
func (m *motion) weigh(parameter float64, bySpeed bool) {
	above := 0
	for i := range m.voices {
		if m.voices[i].weight = 0; m.voices[i].at <= parameter {
			above = i + 1
		}
	}
	if len(m.voices) == 0 {
		return
	}
	low, high := max(above-1, 0), min(above, len(m.voices)-1)
	a, b, share := &m.voices[low], &m.voices[high], 0.0
	if low != high {
		share = (parameter - a.at) / (b.at - a.at)
	}
	b.weight, m.loudest = share, low
	if a.weight = 1 - share; share > 0.5 {
		m.loudest = high
	}
	beat, stride := a.beat*(1-share)+b.beat*share, a.stride*(1-share)+b.stride*share
	switch {
	case bySpeed && stride > 0:
		m.pace = math.Abs(parameter) / stride
	case a.beat > 0 && b.beat > 0:
		m.pace = 1 / beat
	case a.beat+b.beat > 0:
		m.pace = 1 / (a.beat + b.beat)
	default:
		m.pace = 0
	}
}

// advance plays for a number of seconds, and reports whether doing so again would change the pose.
func (m *motion) advance(seconds float64, heard bool, p *progress) (running bool) {
	for i := range m.voices {
		v, step, layer := &m.voices[i], seconds*m.speed, -1
		if v.beat > 0 {
			step *= v.beat * m.pace
		}
		if heard && i == m.loudest {
			layer = 0
		}
		// A tick of no length says nothing about whether the clip has ended.
		running = (v.advance(step, layer, p) || seconds == 0 && m.speed != 0) && v.weight > 0 || running
	}
	return running
}

func (m *motion) sample(skeleton *Skeleton, pose, scratch *Pose) {
	first := true
	for i := range m.voices {
		switch v := &m.voices[i]; {
		case v.weight == 0:
		case first:
			v.clip.Sample(float32(v.clock.Time()), pose)
			first = false
		default:
			v.clip.Sample(float32(v.clock.Time()), scratch)
			pose.Blend(scratch, float32(v.weight))
		}
	}
	if first {
		pose.set(&skeleton.rest)
	}
}
