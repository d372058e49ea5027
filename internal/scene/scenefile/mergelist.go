package scenefile

import (
	"cmp"
	"slices"

	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/internal/base/yamltext"
)

// isSequence reports whether a list's items are known by their order and merge like lines of text.
func isSequence(f *engine.Field) bool {
	return f.Kind == engine.KindList && f.Path() == "spline.points"
}

// listEdit is what one side made of a list.
type listEdit struct {
	// kept has what became of each item of the base, nil where it was deleted.
	// added has the new items before each, and last those at the end.
	kept  []*node
	added [][]*node
}

// editOf lines a side up with the base by their longest common subsequence. Between
// two common items, as many as both have count as changed, and the rest as added or deleted.
func editOf(base, side []*node) listEdit {
	numbers := map[string]int{}
	number := func(items []*node) (out []int) {
		for _, item := range items {
			text := inline(item)
			numbers[text] = cmp.Or(numbers[text], len(numbers)+1)
			out = append(out, numbers[text])
		}
		return out
	}
	b, s, width := number(base), number(side), len(side)+1
	common := make([]uint16, (len(base)+1)*width) // of base[i:] and side[j:]
	for i := len(b) - 1; i >= 0; i-- {
		for j := len(s) - 1; j >= 0; j-- {
			if common[i*width+j] = max(common[(i+1)*width+j], common[i*width+j+1]); b[i] == s[j] {
				common[i*width+j] = common[(i+1)*width+j+1] + 1
			}
		}
	}
	edit := listEdit{make([]*node, len(base)), make([][]*node, len(base)+1)}
	for i, j := 0, 0; j < len(s); {
		switch here := common[i*width+j]; {
		case i < len(b) && (b[i] == s[j] || common[(i+1)*width+j+1] == here):
			edit.kept[i] = side[j]
			i, j = i+1, j+1
		case i < len(b) && common[(i+1)*width+j] == here:
			i++
		default:
			edit.added[i] = append(edit.added[i], side[j])
			j++
		}
	}
	return edit
}

// mergeSequence takes each side's changed, added and deleted items. Where both
// changed one item, or added different ones at one place, a side wins.
func mergeSequence(base, ours, theirs *node, theirsWins bool) *node {
	items := func(list *node) []*node { return slices.Collect(list.Children()) }
	b := items(base)
	o, t := editOf(b, items(ours)), editOf(b, items(theirs))
	list := yamltext.NewSeq(false)
	for i, added := range o.added {
		if len(added) == 0 || theirsWins && len(t.added[i]) > 0 {
			added = t.added[i]
		}
		for _, item := range added {
			list.Add("", item)
		}
		if i == len(b) {
			break
		}
		item := o.kept[i]
		if yamltext.Same(item, b[i]) || theirsWins && !yamltext.Same(t.kept[i], b[i]) {
			item = t.kept[i]
		}
		if item != nil {
			list.Add("", item)
		}
	}
	return list.Node
}
