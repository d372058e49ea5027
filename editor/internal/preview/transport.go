package preview

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/engine/anim"
)

// longestStep keeps a stall, or the idle time before a frame, from skipping through the clip.
const longestStep = 0.25

// transport is the place in the chosen clip.
type transport struct {
	active    bool // the clip's pose is shown, and not the rest pose
	playing   bool
	starting  bool // the next dt includes time from before play was pressed
	returning bool // on the way back of a ping-pong
	time      float64
	from, to  float64 // the loop range; the whole clip unless from < to
}

// Active reports whether the subject shows the clip and not its rest pose.
func (p *Preview) Active() bool { return p.active && p.main.clip != nil }

// Playing reports whether the time is running.
func (p *Preview) Playing() bool { return p.playing }

// Duration is the chosen clip's length in seconds.
func (p *Preview) Duration() float64 {
	if p.main.clip == nil {
		return 0
	}
	return float64(p.main.clip.Duration)
}

// Time is the place in the clip in seconds.
func (p *Preview) Time() float64 { return min(p.time, p.Duration()) }

// Range returns the part of the clip that plays.
func (p *Preview) Range() (from, to float64) {
	if end := min(p.to, p.Duration()); p.from < end {
		return p.from, end
	}
	return 0, p.Duration()
}

// SetRange limits playing to a part of the clip. An empty range is the whole clip.
func (p *Preview) SetRange(from, to float64) {
	if !p.whole {
		p.from, p.to = max(from, 0), to
	}
}

// Choose shows a clip, by name or index, from its start.
func (p *Preview) Choose(name string) error {
	if err := p.find(name); err != nil {
		return err
	}
	p.stopScene()
	p.choose(name)
	p.active = true
	return nil
}

// ChooseAnimator shows what the subject's animator plays, with its blend and its layers.
func (p *Preview) ChooseAnimator() error {
	if _, composed := p.Animator(); !composed {
		return errors.New("the animator has no blend to play and no layers")
	}
	if p.stopScene(); !p.whole {
		p.whole, p.other, p.player, p.transport = true, choice{}, anim.Player{}, transport{playing: p.playing, starting: true}
	}
	p.active = true
	p.bind()
	return nil
}

func (p *Preview) choose(name string) {
	p.whole = false
	p.main.name, p.transport = name, transport{active: p.active, playing: p.playing, starting: true}
	p.bind()
}

// Blend chooses the clip that Mix blends in. An empty name is none.
func (p *Preview) Blend(name string) error {
	if name != "" {
		if err := p.find(name); err != nil {
			return err
		}
	}
	p.other.name, p.whole = name, false
	p.bind()
	return nil
}

func (p *Preview) find(name string) error {
	_, err := p.clips.Find(name)
	return err
}

// SetSource takes the clips from another file, or with the zero Ref from the subject's own.
func (p *Preview) SetSource(ref assets.Ref) {
	p.source, p.other = ref, choice{}
	p.choose("")
	p.playing, p.active = false, false
}

// ensureClip chooses a clip when none is chosen.
func (p *Preview) ensureClip() error {
	p.stopScene()
	switch {
	case p.main.clip != nil, p.whole:
	case p.problem != nil:
		return p.problem
	case p.clips.Loading:
		return errors.New("the clips are still loading")
	case len(p.clips.Clips) == 0:
		return fmt.Errorf("%s has no clips; take them from another file", p.rig.Model.Name)
	default:
		p.choose(openingClip(p.clips))
	}
	p.active = true
	return nil
}

// openingClip prefers the plainest idle to the first clip that moves.
func openingClip(set *anim.ClipSet) string {
	best := -1
	moves := func(c anim.NamedClip) bool { return c.Clip().Duration > 0 }
	for i, clip := range set.Clips {
		if moves(clip) && strings.Contains(strings.ToLower(clip.Name), "idle") && (best < 0 || len(clip.Name) < len(set.Clips[best].Name)) {
			best = i
		}
	}
	if best < 0 {
		best = slices.IndexFunc(set.Clips, moves)
	}
	return set.Clips[max(best, 0)].Name
}

// mode is Mode, unless the clip's settings say that it plays once.
func (p *Preview) mode() anim.Mode {
	if p.main.clip != nil && p.Mode == anim.Loop && p.clips.Clips[p.main.index].Clip().Once {
		return anim.Once
	}
	return p.Mode
}

// Play runs the clip, from its start again when it has played once to its end.
func (p *Preview) Play() error {
	if err := p.ensureClip(); err != nil {
		return err
	}
	if from, to := p.Range(); p.mode() == anim.Once && p.Speed >= 0 && p.time >= to {
		p.setTime(from)
	} else if p.mode() == anim.Once && p.Speed < 0 && p.time <= from {
		p.setTime(to)
	}
	p.playing, p.starting = true, true
	return nil
}

// Pause holds the pose.
func (p *Preview) Pause() { p.playing = false }

// Stop returns everything to the rest pose.
func (p *Preview) Stop() {
	p.stopScene()
	p.rest()
}

func (p *Preview) rest() {
	p.active, p.playing, p.returning, p.time, p.morphs = false, false, false, 0, nil
	p.player = anim.Player{}
}

// Seek pauses at a time, clamped to the clip.
func (p *Preview) Seek(seconds float64) error {
	if err := p.ensureClip(); err != nil {
		return err
	}
	p.setTime(min(max(seconds, 0), p.Duration()))
	p.playing, p.returning = false, false
	return nil
}

func (p *Preview) setTime(seconds float64) {
	if p.time = seconds; p.whole {
		// A looping clock has no reading for the very end.
		_, _, clock := p.player.Clock()
		if cycle := p.player.Period(); cycle > 0 && clock.Duration > 0 {
			if clock.Mode >= anim.PingPong {
				cycle /= 2
			}
			p.player.Advance((min(max(seconds, 1e-6), clock.Duration-1e-6) - clock.Elapsed) * cycle / clock.Duration)
		}
		p.followPlayer()
	}
}

// Step pauses a number of whole frames away.
func (p *Preview) Step(frames int) error {
	if err := p.ensureClip(); err != nil {
		return err
	}
	// From between two frames, one step goes to the nearer side of it and no further.
	const between = 0.01
	rate := p.FrameRate()
	frame := math.Floor(p.Time()*rate + between)
	if frames < 0 {
		frame = math.Ceil(p.Time()*rate - between)
	}
	return p.Seek((frame + float64(frames)) / rate)
}

// FrameRate is the usual rate whose frames the clip's keys fall on, or else 30.
func (p *Preview) FrameRate() float64 {
	if p.main.clip != p.rate.clip || p.rate.perSecond == 0 {
		p.rate.clip, p.rate.perSecond = p.main.clip, frameRate(p.main.clip)
	}
	return p.rate.perSecond
}

// frameRate goes by the gaps between keys, and lets a few of them be odd.
func frameRate(clip *anim.Clip) float64 {
	rates := []float64{30, 24, 25, 60, 50, 48, 120}
	if clip == nil {
		return rates[0]
	}
	for _, rate := range rates {
		var gaps, odd int
		for _, track := range clip.Tracks {
			for key := 1; key < len(track.Times); key++ {
				if gaps++; math.Abs(math.Remainder(float64(track.Times[key]-track.Times[key-1])*rate, 1)) > 0.02 {
					odd++
				}
			}
		}
		if odd*10 <= gaps {
			return rate
		}
	}
	return rates[0]
}

func (p *Preview) advance(dt float64) {
	if p.playing && p.main.clip == nil && p.problem != nil {
		p.playing = false
	}
	if !p.playing || p.main.clip == nil && !p.whole {
		return
	}
	if p.starting {
		p.starting, dt = false, min(dt, 1.0/60)
	}
	if p.whole {
		p.playing = p.player.Advance(min(dt, longestStep)*p.Speed) && p.Speed != 0 || p.clips.Loading
		p.followPlayer()
		return
	}
	from, to := p.Range()
	clock := anim.Clock{Mode: p.mode(), Duration: to - from, Elapsed: min(max(p.time, from), to) - from}
	if p.returning && p.Mode == anim.PingPong {
		clock.Elapsed = 2*clock.Duration - clock.Elapsed
	}
	if step := min(dt, longestStep) * p.Speed; dt > 0 {
		p.playing = clock.Advance(step)
	}
	p.time, p.returning = from+clock.Time(), clock.Elapsed > clock.Duration
}
