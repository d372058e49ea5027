package character

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// pose turns each bone by Euler degrees. Positive X swings a hanging limb
// forward and leans an upright bone back.
type pose struct {
	turn  [jointCount]vec
	shift vec // of the hips
	// A planted foot's leg is solved from the ankle's place, so that it does not slide.
	feet  [2]step
	blink float32
}

// step places an ankle relative to its rest, and tips the toes up by pitch degrees.
type step struct{ ahead, lift, pitch float32 }

// motion is a clip as a function of its phase, from 0 to 1.
type motion struct {
	name   string
	frames int
	at     func(phase float32) pose
}

const framesPerSecond = 30

var motions = []motion{
	{"Idle", 90, idle},
	{"Walk", walk.frames, walk.at},
	{"Run", run.frames, run.at},
	{"Attack", 24, attack},
}

func sin(turns float32) float32 { return float32(math.Sin(2 * math.Pi * float64(turns))) }
func cos(turns float32) float32 { return sin(turns + 0.25) }

func ease(t float32) float32 {
	t = mgl32.Clamp(t, 0, 1)
	return t * t * (3 - 2*t)
}

func idle(phase float32) pose {
	breath, sway := sin(2*phase), sin(phase)
	p := pose{shift: vec{0.008 * sway, -0.018 + 0.007*breath, 0}}
	p.feet = [2]step{{ahead: 0.06}, {ahead: -0.05}}
	p.turn[spine] = vec{-1, 2 * sway, 0}
	p.turn[chest] = vec{1.5 * breath, 0, -sway}
	p.turn[head] = vec{-1.5 * sin(2*phase-0.1), 9 * sway, 0}
	p.turn[capeTop] = vec{-2 - 1.5*breath, 0, sway}
	p.turn[capeHem] = vec{-2 * sin(2*phase-0.2), 0, 0}
	for _, s := range []side{left, right} {
		p.turn[s.upperArm] = vec{-4, 0, s.x * (7 + 1.5*sin(2*phase-0.1))}
		p.turn[s.forearm] = vec{22 + 2.5*sin(2*phase-0.2), 0, 0}
	}
	p.turn[handR] = vec{-22, 0, 0}
	p.blink = max(0, 1-mgl32.Abs(phase-0.7)*30)
	return p
}

// gait describes one cycle of two steps, on the spot.
type gait struct {
	frames             int
	speed              float32 // of the ground under a planted foot, m/s
	stance             float32 // the part of the cycle that a foot is planted
	lift, crouch, bob  float32 // metres; a negative bob is lowest over the planted foot
	lean, swing, elbow float32 // degrees
	cape               float32
}

var (
	walk = gait{frames: 26, speed: WalkSpeed, stance: 0.56, lift: 0.09, crouch: 0.05, bob: 0.022, lean: 4, swing: 24, elbow: 26, cape: 10}
	run  = gait{frames: 18, speed: RunSpeed, stance: 0.3, lift: 0.30, crouch: 0.06, bob: -0.035, lean: 15, swing: 46, elbow: 74, cape: 30}
)

// foot follows one ankle; it lands at phase 0.
func (g gait) foot(phase float32) step {
	phase -= float32(math.Floor(float64(phase)))
	reach := g.speed * float32(g.frames) / framesPerSecond * g.stance / 2
	const heelStrike, toeOff, toeLength, heelLength = 16, -32, 0.19, 0.09
	var s step
	if phase < g.stance {
		t := phase / g.stance
		s = step{ahead: reach * (1 - 2*t), pitch: heelStrike*(1-ease(t*4)) + toeOff*ease((t-0.6)/0.4)}
	} else {
		t := (phase - g.stance) / (1 - g.stance)
		s = step{ahead: reach * (2*ease(t) - 1), lift: g.lift * sin(t/2) * (1.25 - 0.7*t), pitch: toeOff + (heelStrike-toeOff)*ease(t*1.4-0.4)}
	}
	// A tipped foot stands on its heel or its toes.
	tip := sin(s.pitch / 360)
	s.lift += max(tip*heelLength, -tip*toeLength) - ankleHeight*(1-cos(s.pitch/360))
	s.ahead -= reach * 0.15
	return s
}

func (g gait) at(phase float32) pose {
	stride := cos(phase) // 1 with the left foot ahead
	p := pose{shift: vec{0, -g.crouch + g.bob*cos(2*phase-g.stance), 0}}
	p.feet = [2]step{g.foot(phase), g.foot(phase + 0.5)}
	p.turn[spine] = vec{-g.lean, g.swing * 0.12 * stride, 1.5 * sin(phase)}
	p.turn[chest] = vec{1.5 * sin(2*phase), g.swing * 0.2 * stride, 0}
	p.turn[head] = vec{g.lean*0.7 - 1.5*sin(2*phase-0.1), -g.swing * 0.27 * stride, 0}
	p.turn[capeTop] = vec{-g.cape - 3*sin(2*phase), 0, 3 * stride}
	p.turn[capeHem] = vec{-g.cape * (0.4 + 0.35*sin(2*phase-0.25)), 0, 0}
	for _, s := range []side{left, right} {
		p.turn[s.upperArm] = vec{s.x*g.swing*stride - g.lean*0.4, 0, s.x * 9}
		p.turn[s.forearm] = vec{g.elbow + s.x*g.swing*0.35*cos(phase-0.08), 0, 0}
	}
	p.turn[handR] = vec{-18, 0, 0}
	return p
}

// attack is a diagonal cut that starts and ends in the idle pose.
func attack(phase float32) pose {
	ready := idle(0)
	raised, struck := ready, ready

	raised.shift = vec{0, -0.03, 0.05}
	raised.turn[spine], raised.turn[chest], raised.turn[head] = vec{6, -16, 0}, vec{5, -22, 0}, vec{-8, 32, 0}
	raised.turn[upperArmR], raised.turn[forearmR], raised.turn[handR] = vec{135, -35, 25}, vec{50, 0, 0}, vec{-15, 0, 0}
	raised.turn[upperArmL], raised.turn[forearmL] = vec{42, 0, -16}, vec{48, 0, 0}
	raised.feet[0] = step{ahead: 0.14, lift: 0.07, pitch: 10}

	struck.shift = vec{0, -0.11, -0.14}
	struck.turn[spine], struck.turn[chest], struck.turn[head] = vec{-15, 14, 0}, vec{-8, 22, 0}, vec{14, -28, 0}
	struck.turn[upperArmR], struck.turn[forearmR], struck.turn[handR] = vec{68, -8, 0}, vec{8, 0, 0}, vec{-62, 0, 0}
	struck.turn[upperArmL], struck.turn[forearmL] = vec{-30, 0, -22}, vec{55, 0, 0}
	struck.turn[capeTop], struck.turn[capeHem] = vec{-14, 0, 0}, vec{-18, 0, 0}
	struck.feet[0] = step{ahead: 0.40}

	switch {
	case phase < 0.33:
		return ready.towards(raised, ease(phase/0.33))
	case phase < 0.62:
		return raised.towards(struck, ease((phase-0.33)/0.17))
	}
	return struck.towards(ready, ease((phase-0.62)/0.38))
}

func (p pose) towards(q pose, t float32) pose {
	mix := func(a, b float32) float32 { return a + (b-a)*t }
	for j := range p.turn {
		p.turn[j] = p.turn[j].Add(q.turn[j].Sub(p.turn[j]).Mul(t))
	}
	p.shift = p.shift.Add(q.shift.Sub(p.shift).Mul(t))
	for i, f := range p.feet {
		p.feet[i] = step{mix(f.ahead, q.feet[i].ahead), mix(f.lift, q.feet[i].lift), mix(f.pitch, q.feet[i].pitch)}
	}
	return p
}

// plant bends each leg so that its ankle is where the pose's step puts it.
func (p *pose) plant() {
	const thigh, shin = hipHeight - kneeHeight, kneeHeight - ankleHeight
	degrees := func(radians float64) float32 { return float32(radians * 180 / math.Pi) }
	for i, s := range []side{left, right} {
		ahead := float64(p.feet[i].ahead + p.shift[2])
		down := float64(thigh + shin + p.shift[1] - p.feet[i].lift)
		span := min(math.Hypot(ahead, down), thigh+shin-1e-4)
		atHip := math.Acos((thigh*thigh + span*span - shin*shin) / (2 * thigh * span))
		atKnee := math.Pi - math.Acos((thigh*thigh+shin*shin-span*span)/(2*thigh*shin))
		swing := math.Atan2(ahead, down) + atHip
		splay := -degrees(math.Atan2(float64(p.shift[0]), down))
		p.turn[s.thigh] = vec{degrees(swing), 0, splay}
		p.turn[s.shin] = vec{-degrees(atKnee), 0, 0}
		p.turn[s.foot] = vec{p.feet[i].pitch - degrees(swing-atKnee), 0, -splay}
	}
}
