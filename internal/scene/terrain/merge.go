package terrain

import (
	"encoding/base64"
	"errors"
	"fmt"
	"slices"
	"strings"
)

// Conflict is a place in a tile that both sides of a merge changed. Each value is a
// word that holds the place and that side's samples there, for [Resolve].
type Conflict struct{ Base, Ours, Theirs string }

func (c Conflict) line() string { return conflictPrefix + c.Base + " " + c.Ours + " " + c.Theirs }

var errConflict = errors.New("it is not a conflict as a merge writes it")

func parseConflict(line string) (Conflict, error) {
	words := strings.Fields(line)
	if len(words) != 4 {
		return Conflict{}, errConflict
	}
	for _, word := range words[1:] {
		if err := new(Tile).apply(word); err != nil {
			return Conflict{}, err
		}
	}
	return Conflict{words[1], words[2], words[3]}, nil
}

// region has a bit for each sample of a tile.
type region [tileSamples / 8]byte

func (r *region) has(i int) bool { return r[i/8]>>(i%8)&1 == 1 }
func (r *region) add(i int)      { r[i/8] |= 1 << (i % 8) }

// excerpt returns a region, with the tile's samples in it, as one word.
func (t *Tile) excerpt(r *region) string {
	var samples []uint32
	for i, sample := range t {
		if r.has(i) {
			samples = append(samples, sample)
		}
	}
	return base64.RawURLEncoding.EncodeToString(pack(slices.Clone(r[:]), samples))
}

// apply puts an excerpt's samples in place.
func (t *Tile) apply(excerpt string) error {
	packed, err := base64.RawURLEncoding.DecodeString(excerpt)
	if err != nil || len(packed) < len(region{}) {
		return errConflict
	}
	var places []int
	for r, i := region(packed), 0; i < tileSamples; i++ {
		if r.has(i) {
			places = append(places, i)
		}
	}
	samples := make([]uint32, len(places))
	if rest, ok := unpack(packed[len(region{}):], samples); !ok || len(rest) > 0 {
		return errConflict
	}
	for n, i := range places {
		t[i] = samples[n]
	}
	return nil
}

// merge takes each sample from the side that changed it. Where both did, ours stays
// over the whole of the strokes that meet there, since a mix would leave a cliff.
func merge(sides [3][]byte) (merged *Tile, held []string, fresh []Conflict, err error) {
	var tiles [3]*Tile
	var lines [3][]string
	for i, data := range sides {
		if tiles[i], lines[i], err = parse(data); err != nil {
			return nil, nil, nil, fmt.Errorf("%s: %w", [...]string{"base", "ours", "theirs"}[i], err)
		}
	}
	base, ours, theirs := tiles[0], tiles[1], tiles[2]
	var contested region
	var pending []int
	reach := func(i int) {
		if !contested.has(i) && ours[i] != theirs[i] {
			contested.add(i)
			pending = append(pending, i)
		}
	}
	for i := range base {
		if ours[i] != base[i] && theirs[i] != base[i] {
			reach(i)
		}
	}
	for n := 0; n < len(pending); n++ {
		x, z := pending[n]%tileSide, pending[n]/tileSide
		for _, next := range [4][2]int{{x - 1, z}, {x + 1, z}, {x, z - 1}, {x, z + 1}} {
			if min(next[0], next[1]) >= 0 && max(next[0], next[1]) < tileSide {
				reach(next[1]*tileSide + next[0])
			}
		}
	}
	merged = new(*ours)
	for i := range base {
		if ours[i] == base[i] && !contested.has(i) {
			merged[i] = theirs[i]
		}
	}
	if len(pending) > 0 {
		fresh = []Conflict{{base.excerpt(&contested), ours.excerpt(&contested), theirs.excerpt(&contested)}}
	}
	for _, line := range slices.Concat(lines[1], lines[2]) {
		resolved := slices.Contains(lines[0], line) && (!slices.Contains(lines[1], line) || !slices.Contains(lines[2], line))
		if !resolved && !slices.Contains(held, line) {
			held = append(held, line)
		}
	}
	return merged, held, fresh, nil
}

// Merge merges three contents of a tile, of which any may be nil. The new conflicts are not put in the result.
func Merge(base, ours, theirs []byte) (content []byte, conflicts []Conflict, err error) {
	merged, held, conflicts, err := merge([3][]byte{base, ours, theirs})
	if err != nil {
		return nil, nil, err
	}
	return appendLines(merged.Content(nil), held), conflicts, nil
}

// MergeFiles merges three files of a tile, and leaves the conflicts in the result.
func MergeFiles(base, ours, theirs []byte) (file []byte, conflicts int, err error) {
	merged, held, fresh, err := merge([3][]byte{base, ours, theirs})
	if err != nil {
		return nil, 0, err
	}
	for _, c := range fresh {
		held = append(held, c.line())
	}
	return merged.file(held), len(held), nil
}

// Resolve returns a tile's content with one value of a conflict in place, and without that conflict.
func Resolve(content []byte, c Conflict, value string) ([]byte, error) {
	t, held, err := parse(content)
	if err == nil {
		err = t.apply(value)
	}
	if err != nil {
		return nil, err
	}
	return appendLines(t.Content(nil), slices.DeleteFunc(held, func(line string) bool { return line == c.line() })), nil
}

// Describe says in a few words how one value of a conflict differs from its base.
func (c Conflict) Describe(sheet Sheet, value string) string {
	var base, side Tile
	if err := errors.Join(base.apply(c.Base), side.apply(value)); err != nil {
		return err.Error()
	}
	count, most := 0, 0.0
	for i := range base {
		if rise := metres(side[i]) - metres(base[i]); base[i] != side[i] {
			if count++; rise*rise > most*most {
				most = rise
			}
		}
	}
	switch {
	case count == 0:
		return "as it was"
	case sheet != Heights:
		return fmt.Sprintf("%d points painted", count)
	case most < 0:
		return fmt.Sprintf("%d points, lowered up to %.3g m", count, -most)
	}
	return fmt.Sprintf("%d points, raised up to %.3g m", count, most)
}
