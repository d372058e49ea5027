package anim

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"sync"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/diorama-editor/diorama/assets"
)

// Source says which clip to bind to a skeleton, and how.
type Source struct {
	// Model holds the clip. When it is not the skeleton's own model, the clip is retargeted.
	Model *assets.Model
	// Clip is an index into Model.Clips; see [FindClip].
	Clip int
	// InPlace removes the root's travel over the ground.
	InPlace bool
	// RootMotion keeps the root's travel and turning for moving the entity. InPlace wins over it.
	RootMotion bool
	// KeepTravel leaves in the mesh the travel that the clip's settings would give to the entity.
	KeepTravel bool
	// From and To are the part of the clip to play, in seconds. A To of zero is its end.
	From, To float32
}

// FindClip returns the index of one of a model's own clips, as [ClipSet.Find] does.
func FindClip(model *assets.Model, name string) (int, error) {
	return ClipsOf(nil, model, nil).Find(name)
}

// Bind prepares a clip for playing on s. Keys that cannot be played are left
// out and keys out of order are sorted, each with a warning.
func (s *Skeleton) Bind(source Source) *Clip {
	authored := &source.Model.Clips[source.Clip]
	c := &Clip{Name: authored.Name, Events: authored.Events, once: authored.Once, skeleton: s, base: s.Rest()}
	c.gait, c.reference = sync.OnceValue(c.measureGait), sync.OnceValue(c.firstPose)
	if authored.Problem != "" {
		c.Warnings = append(c.Warnings, fmt.Sprintf("%s: clip %q: %s; the rest pose is shown", source.Model.Name, c.Name, authored.Problem))
	}
	if isFinite(authored.Duration) {
		c.Duration = max(authored.Duration, 0)
	}
	for _, track := range authored.Tracks {
		warn := func(problem string) {
			place := "node " + strconv.Itoa(track.Node)
			if track.Node >= 0 && track.Node < len(source.Model.Nodes) {
				place = strconv.Quote(source.Model.Nodes[track.Node].Name)
			}
			c.Warnings = append(c.Warnings, fmt.Sprintf("%s: clip %q, track of %s: %s", source.Model.Name, c.Name, place, problem))
		}
		if err := mend(&track, source.Model, warn); err != nil {
			warn(err.Error() + "; the track is left out")
			continue
		}
		c.Tracks = append(c.Tracks, track)
		c.Duration = max(c.Duration, track.Times[len(track.Times)-1])
	}
	if source.From != 0 || source.To != 0 {
		c.cut(source)
	}
	baked := false
	if source.Model.Whole() != s.model.Whole() {
		baked = c.fit(source.Model)
	} else if source.Model != s.model {
		c.Tracks = slices.DeleteFunc(c.Tracks, func(t assets.Track) bool {
			return t.Property == assets.Weights && len(s.model.Nodes[t.Node].Weights) == 0
		})
	}
	switch {
	case !source.InPlace && (source.RootMotion || authored.Travel == assets.TravelEntity && !source.KeepTravel):
		c.trail = c.takeTravel(true)
	case !source.InPlace && authored.Travel != assets.TravelNone:
	case baked: // its limbs may travel each on its own, in a rig where they hang from controls
		c.takeTravel(false)
	default:
		removeTravel(c.Tracks, s.model)
	}
	c.arrange()
	return c
}

// cut keeps the part of the clip that a source asks for.
func (c *Clip) cut(source Source) {
	const rounding = 1e-3
	to := cmp.Or(source.To, c.Duration)
	if !(source.From >= 0 && source.From < min(to, c.Duration) && to <= c.Duration+rounding) {
		c.Warnings = append(c.Warnings, fmt.Sprintf("%s: %g to %g s is not a part of the clip %q, which is %.4g s long; the rest pose is shown", source.Model.Name, source.From, to, c.Name, c.Duration))
		c.Tracks, c.Events = nil, nil
		return
	}
	part := (&assets.Clip{Tracks: c.Tracks, Events: c.Events}).Cut(source.From, min(to, c.Duration))
	c.Duration, c.Tracks, c.Events = part.Duration, part.Tracks, part.Events
}

// keySize is the count of numbers that a track stores for one key.
func keySize(track *assets.Track) int { return len(track.Values) / len(track.Times) }

// keyValue returns a key's value without its tangents.
func keyValue(track *assets.Track, key int) []float32 {
	size := keySize(track)
	if track.Interpolation == assets.CubicSpline {
		return track.Values[key*size+size/3:][:size/3]
	}
	return track.Values[key*size:][:size]
}

// mend makes a track safe to sample. It replaces the slices that it has to change.
func mend(track *assets.Track, model *assets.Model, warn func(string)) error {
	if track.Node < 0 || track.Node >= len(model.Nodes) {
		return fmt.Errorf("the model has %d nodes", len(model.Nodes))
	}
	if track.Property > assets.Weights || track.Interpolation > assets.CubicSpline {
		return errors.New("its property or interpolation is unknown")
	}
	size := [...]int{assets.Position: 3, assets.Rotation: 4, assets.Scale: 3, assets.Weights: len(model.Nodes[track.Node].Weights)}[track.Property]
	if track.Interpolation == assets.CubicSpline {
		size *= 3
	}
	if len(track.Values) == 0 || len(track.Values) != size*len(track.Times) {
		return fmt.Errorf("its %d keys have %d numbers and need %d each", len(track.Times), len(track.Values), size)
	}
	var keep, drop []int
	for key, time := range track.Times {
		noRotation := track.Property == assets.Rotation && [4]float32(keyValue(track, key)) == [4]float32{}
		if isFinite(time) && allFinite(track.Values[key*size:][:size]) && !noRotation {
			keep = append(keep, key)
		} else {
			drop = append(drop, key)
		}
	}
	if len(keep) == 0 {
		return errors.New("no key is a usable number")
	}
	byTime := func(a, b int) int { return cmp.Compare(track.Times[a], track.Times[b]) }
	sorted := slices.IsSortedFunc(keep, byTime)
	if sorted && len(drop) == 0 {
		return nil
	}
	if len(drop) > 0 {
		warn(fmt.Sprintf("key %d is not a usable number; %d of %d keys are left out", drop[0], len(drop), len(track.Times)))
	}
	if !sorted {
		warn("its keys are out of order and are played by their times")
		slices.SortStableFunc(keep, byTime)
	}
	var times, values []float32
	for _, key := range keep {
		times, values = append(times, track.Times[key]), append(values, track.Values[key*size:][:size]...)
	}
	track.Times, track.Values = times, values
	return nil
}

func isConstant(track *assets.Track) bool {
	if track.Interpolation == assets.CubicSpline {
		return len(track.Times) == 1
	}
	size := keySize(track)
	return slices.Equal(track.Values[size:], track.Values[:len(track.Values)-size])
}

// arrange sorts the tracks into the base pose, tables and curves.
func (c *Clip) arrange() {
	type shape struct {
		keys int
		sum  float32
		step bool
	}
	var groups [][]*assets.Track
	alike := map[shape][]int{} // narrows the search for a group with the same times
	for i := range c.Tracks {
		track := &c.Tracks[i]
		switch {
		case isConstant(track):
			c.skeleton.apply(track, track.Times[0], &c.base)
		case track.Interpolation == assets.CubicSpline || track.Property == assets.Weights:
			c.curves = append(c.curves, track)
		default:
			key := shape{keys: len(track.Times), step: track.Interpolation == assets.Step}
			for _, time := range track.Times {
				key.sum += time
			}
			if at := slices.IndexFunc(alike[key], func(g int) bool { return slices.Equal(groups[g][0].Times, track.Times) }); at >= 0 {
				groups[alike[key][at]] = append(groups[alike[key][at]], track)
			} else {
				alike[key] = append(alike[key], len(groups))
				groups = append(groups, []*assets.Track{track})
			}
		}
	}
	for _, tracks := range groups {
		c.tables = append(c.tables, newTable(tracks))
	}
}

func newTable(tracks []*assets.Track) table {
	t := table{times: tracks[0].Times, step: tracks[0].Interpolation == assets.Step}
	for _, track := range tracks {
		nodes := [...]*[]int32{assets.Position: &t.moved, assets.Rotation: &t.turned, assets.Scale: &t.resized}[track.Property]
		*nodes = append(*nodes, int32(track.Node))
	}
	for key := range t.times {
		for _, track := range tracks {
			switch value := keyValue(track, key); track.Property {
			case assets.Position:
				t.positions = append(t.positions, mgl32.Vec3(value))
			case assets.Scale:
				t.scales = append(t.scales, mgl32.Vec3(value))
			default:
				q := unitQuat(value)
				if key > 0 && q.Dot(t.rotations[len(t.rotations)-len(t.turned)]) < 0 {
					q = q.Scale(-1)
				}
				t.rotations = append(t.rotations, q)
			}
		}
	}
	return t
}
