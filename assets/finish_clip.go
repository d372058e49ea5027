package assets

import (
	"cmp"
	"fmt"
	"slices"
)

func (m *Model) finishClip(c *Clip) error {
	var kept []Track
	for _, t := range c.Tracks {
		if t.Node < 0 || t.Node >= len(m.Nodes) {
			return fmt.Errorf("node %d is out of range: there are %d", t.Node, len(m.Nodes))
		}
		node := &m.Nodes[t.Node]
		width := [...]int{Position: 3, Rotation: 4, Scale: 3, Weights: len(node.Weights)}[t.Property]
		perKey := width
		if t.Interpolation == CubicSpline {
			perKey *= 3
		}
		for _, time := range t.Times {
			if finite(time) {
				c.Duration = max(c.Duration, time) // also of a track that is left out, so that loops keep their length
			}
		}
		if len(t.Times) == 0 || width == 0 {
			continue
		}
		if len(t.Values) != perKey*len(t.Times) {
			m.warn("clip %q: a track of %q has %d numbers for %d keys and is left out", c.Name, node.Name, len(t.Values), len(t.Times))
			continue
		}
		if m.finishKeys(c.Name, &t, width); len(t.Times) > 0 {
			kept = append(kept, t)
		}
	}
	for _, p := range c.Pointers {
		c.Duration = max(c.Duration, p.Track.Times[len(p.Track.Times)-1])
	}
	c.Tracks = kept
	return nil
}

// finishKeys drops the keys that are no numbers and sorts the rest.
func (m *Model) finishKeys(clip string, t *Track, width int) {
	perKey := len(t.Values) / len(t.Times)
	order := make([]int, 0, len(t.Times))
	for k, time := range t.Times {
		key := t.Values[k*perKey : (k+1)*perKey]
		value := key[(perKey-width)/2:][:width]
		if finite(time) && finite(key...) && (t.Property != Rotation || normalizeQuat(value)) {
			order = append(order, k)
		}
	}
	byTime := func(a, b int) int { return cmp.Compare(t.Times[a], t.Times[b]) }
	dropped, sorted := len(t.Times)-len(order), slices.IsSortedFunc(order, byTime)
	if dropped == 0 && sorted {
		return
	}
	if dropped > 0 {
		m.warn("clip %q: a track of %q has %d keys that are NaN, infinite or no rotation; they are left out", clip, m.Nodes[t.Node].Name, dropped)
	}
	if !sorted {
		m.warn("clip %q: a track of %q has keys out of order; they are sorted", clip, m.Nodes[t.Node].Name)
		slices.SortStableFunc(order, byTime)
	}
	var times, values []float32
	for _, k := range order {
		times, values = append(times, t.Times[k]), append(values, t.Values[k*perKey:(k+1)*perKey]...)
	}
	t.Times, t.Values = times, values
}
