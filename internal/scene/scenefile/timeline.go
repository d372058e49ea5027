package scenefile

import (
	"cmp"
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/internal/anim/timeline"
	"github.com/diorama-editor/diorama/internal/base/yamltext"
)

// isTracks and isKeys pick out the two lists of a timeline, and their items.
func isTracks(f *engine.Field) bool { return f.Hint == "tracks" && f.Holds(engine.KindYAML) }
func isKeys(f *engine.Field) bool   { return f.Hint == "keys" && f.Holds(engine.KindYAML) }

// checkTracks finds the keys that are out of order, or not of the type of their track's field.
func (r *entityReader) checkTracks(tracks engine.Value, list *node) {
	for i, item := range slices.Collect(list.Children()) {
		track := timeline.TrackOf(tracks.List[i])
		bad, ok := errors.AsType[*timeline.KeyError](timeline.Check(r.registry, track))
		if ok {
			key := slices.Collect(item.Get("keys").Children())[bad.Key]
			if member := key.Get(bad.Member); member != nil && member.IsNull() && hashStartsComment(r.src, member) {
				bad.Message = "YAML reads a # as the start of a comment; put the colour in quotes"
			}
			r.faults.Add(cmp.Or(key.Get(bad.Member), key).Start, "timeline: track %d (%s): %v", i+1, printable(track.Field), bad)
		}
	}
}

// mergeTimeline merges tracks by target and field, and their keys by time.
func mergeTimeline(f *engine.Field, base, ours, theirs *node, theirsWins bool) *node {
	merged := yamltext.MergeKeys(byIdentity(base), byIdentity(ours), byIdentity(theirs), func(_ string, b, o, t *node) *node {
		if o == nil || t == nil {
			return winner(o, t, theirsWins)
		}
		return mergeParts(f.Elem, b, o, t, theirsWins)
	})
	items := slices.Collect(merged.Children())
	if isKeys(f) {
		slices.SortStableFunc(items, func(a, b *node) int { return cmp.Compare(timeOf(a), timeOf(b)) })
	}
	list := yamltext.NewSeq(false)
	for _, item := range items {
		list.Add("", item)
	}
	return list.Node
}

func timeOf(key *node) (seconds float64) {
	if n := key.Get("time"); n != nil {
		seconds, _ = n.Number()
	}
	return seconds
}

// byIdentity turns tracks or keys into a mapping. Those that are alike, such as two events at one time, go by their order.
func byIdentity(list *node) *node {
	out, seen := yamltext.NewMap(false), map[string]int{}
	for item := range list.Children() {
		name := inline(item.Get("target")) + " " + inline(item.Get("field")) + " " + inline(item.Get("time"))
		seen[name]++
		out.Add(name+" "+strconv.Itoa(seen[name]), item)
	}
	return out.Node
}

// tracks lists how two timelines differ, key by key, and reports false if they do only in their order.
func (d *differ) tracks(path string, a, b *node) bool {
	before, from, to := len(d.found), byIdentity(a), byIdentity(b)
	for _, name := range yamltext.Keys(from, to) {
		x, y := from.Get(name), to.Get(name)
		track := cmp.Or(y, x)
		at := path + "[" + strings.TrimSpace(textOf(track.Get("field"))+" "+textOf(track.Get("target"))) + "]"
		if x == nil || y == nil {
			d.add(at, inline(x), inline(y))
			continue
		}
		for _, member := range yamltext.Keys(x, y) {
			if member != "keys" {
				d.add(at+"."+member, inline(x.Get(member)), inline(y.Get(member)))
			}
		}
		was, now := byIdentity(x.Get("keys")), byIdentity(y.Get("keys"))
		entries := func(keys *node) map[string]string {
			all := map[string]string{}
			for key := range keys.Children() {
				all[key.Key] = inline(key)
			}
			return all
		}
		old, next := entries(was), entries(now)
		for _, key := range yamltext.Keys(was, now) {
			d.add(at+".keys", old[key], next[key])
		}
	}
	return len(d.found) > before
}
