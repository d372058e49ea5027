package assets

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/diorama-editor/diorama/geom"
	"github.com/diorama-editor/diorama/internal/asset/catalog"
)

// timeRounding is how far a time that a person wrote may lie beyond the end of a clip.
const timeRounding = 1e-3

func (m *Model) applyBoneMap(bones map[string]string) {
	for _, part := range slices.Sorted(maps.Keys(bones)) {
		m.BoneMap = append(m.BoneMap, BonePair{part, bones[part]})
		if bones[part] != "" && m.Node(bones[part]) == None {
			m.warn("its bone map gives %s to the bone %q, which it does not have", part, bones[part])
		}
	}
}

// applyClipSettings renames the file's takes in place and adds the cuts after them, so that every take keeps its number.
func (m *Model) applyClipSettings(settings map[string]catalog.ClipSettings) {
	takes, claimed := slices.Clone(m.Clips), map[int]bool{}
	names := slices.SortedFunc(maps.Keys(settings), func(a, b string) int {
		return cmp.Or(cmp.Compare(settings[a].Take, settings[b].Take), cmp.Compare(settings[a].From, settings[b].From), cmp.Compare(a, b))
	})
	for _, name := range names {
		s := settings[name]
		take, clip := findTake(takes, name, s.Take), Clip{Name: name}
		if take == None {
			clip.Problem = fmt.Sprintf("its take %q is not in the file", cmp.Or(s.Take, name))
		} else if whole := &takes[take]; !s.IsCut() {
			clip = *whole
		} else if to := cmp.Or(s.To, float64(whole.Duration)); s.From < 0 || s.From >= min(to, float64(whole.Duration)) || to > float64(whole.Duration)+timeRounding {
			clip.Problem = fmt.Sprintf("%g to %g s is outside its take %q, which is %.4g s long", s.From, to, cmp.Or(s.Take, name), whole.Duration)
		} else {
			clip = whole.Cut(float32(s.From), min(float32(to), whole.Duration))
		}
		if clip.Take, clip.Former = take, s.Former; s.Take != "" || s.IsCut() {
			clip.Name = name
		}
		if clip.Setting = name; clip.Problem != "" {
			m.warn("clip %q: %s", name, clip.Problem)
		} else {
			m.shapeClip(&clip, &s)
		}
		if take != None && (!s.IsCut() || s.Take == "") && !claimed[take] {
			m.Clips[take], claimed[take] = clip, true
		} else {
			m.Clips = append(m.Clips, clip)
		}
	}
}

// findTake returns the clip of the file that a setting is about, or None.
func findTake(takes []Clip, name, take string) int {
	wanted := cmp.Or(take, name)
	if i := slices.IndexFunc(takes, func(c Clip) bool { return c.Name == wanted }); i >= 0 {
		return i
	}
	if i, err := strconv.Atoi(wanted); err == nil && i >= 0 && i < len(takes) {
		return i
	}
	if len(takes) == 1 && take != "" {
		return 0 // exported again under another name
	}
	return None
}

func (m *Model) shapeClip(clip *Clip, s *catalog.ClipSettings) {
	if clip.Once = s.Loop != nil && !*s.Loop; s.Loop != nil && *s.Loop {
		clip.Tracks = slices.Clone(clip.Tracks)
		for i := range clip.Tracks {
			m.closeLoop(&clip.Tracks[i], clip.Duration)
		}
	}
	clip.Travel, clip.Events = Travel(max(slices.Index(catalog.RootMotions(), s.RootMotion), 0)), nil
	for name, times := range s.Events {
		for _, seconds := range times {
			clip.Events = append(clip.Events, Event{name, float32(seconds)})
		}
	}
	slices.SortFunc(clip.Events, func(a, b Event) int { return cmp.Or(cmp.Compare(a.Time, b.Time), cmp.Compare(a.Name, b.Name)) })
	clip.Events = slices.DeleteFunc(slices.Compact(clip.Events), func(e Event) bool {
		outside := e.Time < 0 || e.Time > clip.Duration+timeRounding
		if outside {
			m.warn("clip %q: the event %q at %g s is outside it, and never happens", clip.Name, e.Name, e.Time)
		}
		return outside
	})
	for i := range clip.Events {
		clip.Events[i].Time = min(clip.Events[i].Time, clip.Duration)
	}
}

// closeLoop spreads the gap between a track's last key and its first over the whole clip.
// Travel over the ground is no gap, and is left.
func (m *Model) closeLoop(t *Track, duration float32) {
	if len(t.Times) < 2 || t.Interpolation == Step || duration <= 0 {
		return
	}
	t.Values = slices.Clone(t.Values)
	width, size := t.Width(), len(t.Values)/len(t.Times)
	value := func(key int) []float32 { return t.Values[key*size+(size-width)/2:][:width] }
	first, last, end := value(0), value(len(t.Times)-1), t.Times[len(t.Times)-1]
	if end <= 0 {
		return
	}
	if t.Property == Rotation {
		gap := quatOf(first).Mul(quatOf(last).Conjugate())
		for key, seconds := range t.Times {
			putQuat(value(key), geom.Slerp32(mgl32.QuatIdent(), gap, seconds/end).Mul(quatOf(value(key))))
		}
		return
	}
	gap := slices.Clone(first)
	for i := range gap {
		gap[i] -= last[i]
	}
	if t.Property == Position {
		space := geom.Identity()
		if parent := m.Nodes[t.Node].Parent; parent != None {
			space = m.Nodes[parent].Rest.To64()
		}
		way, height := space.Vector(wide(mgl32.Vec3(gap))), 0.0
		for i := range m.Nodes {
			height = max(height, float64(m.Nodes[i].Rest.Translation().Sub(m.Nodes[t.Node].Rest.Translation()).Len()))
		}
		if back, ok := space.Inverse(); ok && math.Hypot(way[0], way[2]) > 0.1*height {
			way[0], way[2] = 0, 0
			*(*mgl32.Vec3)(gap) = narrow(back.Vector(way))
		}
	}
	for key, seconds := range t.Times {
		for i := range gap {
			value(key)[i] += gap[i] * (seconds / end)
		}
	}
}
