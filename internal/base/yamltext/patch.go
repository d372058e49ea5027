package yamltext

import (
	"cmp"
	"slices"
	"sort"
	"strings"
)

// Edit replaces a range of a text.
type Edit struct {
	Start, End int
	Text       string
}

// Patcher collects the edits that change values of a text and leave the rest as it is.
type Patcher struct {
	Source string
	Style  Style
	Edits  []Edit
}

func (p *Patcher) edit(start, end int, text []byte) {
	p.Edits = append(p.Edits, Edit{start, end, string(text)})
}

// Patch adds the edits that make old, a child of parent, hold the data of want. The parent of a
// document's root is nil. Keys keep their order; a new one follows the key before it in want.
func (p *Patcher) Patch(parent, old, want *Node) {
	if Equal(old, want) {
		return
	}
	if old.Kind == Scalar || old.Kind != want.Kind || old.tag != want.tag || old.merges && losesKey(old, want) {
		p.Replace(parent, old, want)
		return
	}
	match := matchItems
	if old.Kind == Map {
		match = matchEntries
	}
	if !p.PatchChildren(old, match(old, want)) {
		p.Replace(parent, old, want)
	}
}

// Match pairs a wanted child with the child of the text that becomes it, if there is one.
type Match struct{ Old, Want *Node }

// PatchChildren gives old the wanted children and removes the others. It adds no edit and reports
// false where old has to be replaced as a whole.
func (p *Patcher) PatchChildren(old *Node, matches []Match) bool {
	kept := make([]*Node, 0, len(matches))
	for _, m := range matches {
		if m.Old != nil && !m.Old.inherited {
			kept = append(kept, m.Old)
		}
	}
	if len(kept) == 0 || !old.Editable() {
		return false
	}
	slices.SortFunc(kept, func(a, b *Node) int { return cmp.Compare(a.KeyStart, b.KeyStart) })
	p.removeOthers(old, kept)
	var previous *Node
	for _, m := range matches {
		switch {
		case m.Old != nil && !m.Old.inherited:
			p.Patch(old, m.Old, m.Want)
			previous = m.Old
		case m.Old != nil && Equal(m.Old, m.Want):
		case previous == nil:
			p.insertBefore(old, kept[0], m.Want)
		default:
			p.insertAfter(old, previous, m.Want)
		}
	}
	return true
}

// losesKey matters under a merge key, which would supply a removed entry again.
func losesKey(old, want *Node) bool {
	for c := range old.Children() {
		if want.Get(c.Key) == nil {
			return true
		}
	}
	return false
}

func matchEntries(old, want *Node) (matches []Match) {
	find := entriesOf(old)
	for c := range want.Children() {
		matches = append(matches, Match{find(c.Key), c})
	}
	return matches
}

func matchItems(old, want *Node) []Match {
	olds, wants := slices.Collect(old.Children()), slices.Collect(want.Children())
	matches := make([]Match, len(wants))
	for i, j := range Align(len(olds), len(wants), func(i, j int) bool { return Equal(olds[i], wants[j]) }) {
		matches[i].Want = wants[i]
		if j >= 0 {
			matches[i].Old = olds[j]
		}
	}
	return matches
}

// Align returns, for each item of a changed list, the index of the old item that it stands for, or
// -1. Equal items at both ends are paired, and those between them by position.
func Align(oldLen, newLen int, equal func(oldIndex, newIndex int) bool) []int {
	pairs := make([]int, newLen)
	head := 0
	for head < min(oldLen, newLen) && equal(head, head) {
		head++
	}
	for min(oldLen, newLen) > head && equal(oldLen-1, newLen-1) {
		oldLen, newLen = oldLen-1, newLen-1
		pairs[newLen] = oldLen
	}
	for i := range newLen {
		if pairs[i] = i; i >= oldLen {
			pairs[i] = -1
		}
	}
	return pairs
}

// removeOthers deletes the children of parent that are not in kept, which is in the text's order.
func (p *Patcher) removeOthers(parent *Node, kept []*Node) {
	var previous *Node
	for c := parent.First; c != nil && !c.inherited; previous, c = c, c.Next {
		if len(kept) > 0 && c == kept[0] {
			kept = kept[1:]
			continue
		}
		switch {
		case parent.Flow && len(kept) == 0:
			p.edit(previous.End, c.End, nil)
		case parent.Flow:
			p.edit(c.KeyStart, c.Next.KeyStart, nil)
		case p.beginsLine(c):
			p.removeLines(c)
		case strings.Contains(p.Source[LineEnd(p.Source, c.End):kept[0].KeyStart], "#"):
			p.edit(c.KeyStart, LineEnd(p.Source, c.End), nil)
		default:
			// The first kept entry moves up beside the dash.
			p.edit(c.KeyStart, kept[0].KeyStart, nil)
			c, kept = kept[0], kept[1:]
		}
	}
}

// removeLines takes a nested child's lines with the break before them, since the enclosing block may
// be about to add a line before the break after them.
func (p *Patcher) removeLines(n *Node) {
	line := n.KeyStart - Column(p.Source, n.KeyStart)
	if line == n.KeyStart || line <= len(BOM) {
		p.edit(line, NextLine(p.Source, n.End), nil)
	} else {
		p.edit(LineEnd(p.Source, LineStart(p.Source, line-1)), LineEnd(p.Source, n.End), nil)
	}
}

func (p *Patcher) beginsLine(n *Node) bool {
	before := strings.TrimRight(p.Source[:n.KeyStart], " \t")
	return before == "" || before == BOM || before[len(before)-1] == '\n'
}

// separator returns what stands between child and a new neighbour.
func (p *Patcher) separator(parent, child *Node) []byte {
	switch {
	case !parent.Flow:
		return p.Style.NewLine(nil, Column(p.Source, child.KeyStart))
	case p.beginsLine(child):
		return []byte("," + p.Style.EOL + p.Source[LineStart(p.Source, child.KeyStart):child.KeyStart])
	}
	return []byte(", ")
}

func (p *Patcher) appendChild(out []byte, parent, neighbour, want *Node) []byte {
	if parent.Flow {
		return appendFlowChild(out, parent.Kind, want)
	}
	return p.Style.appendBlockChild(out, parent.Kind, want, Column(p.Source, neighbour.KeyStart))
}

func (p *Patcher) insertBefore(parent, next, want *Node) {
	p.edit(next.KeyStart, next.KeyStart, append(p.appendChild(nil, parent, next, want), p.separator(parent, next)...))
}

func (p *Patcher) insertAfter(parent, previous, want *Node) {
	at := previous.End
	if !parent.Flow {
		at = LineEnd(p.Source, at)
	}
	p.edit(at, at, p.appendChild(p.separator(parent, previous), parent, previous, want))
}

// Replace adds the edits that write want in the place of old, a child of parent.
func (p *Patcher) Replace(parent, old, want *Node) {
	src := p.Source
	inline := isInline(want) || old.Flow && old.First != nil && !old.alias
	switch {
	case parent == nil && !inline:
		p.edit(old.Start, old.End, p.Style.AppendBlock(nil, want, Column(src, old.Start)))
	case parent == nil, parent.Flow, inline && !strings.Contains(src[old.lead:old.Start], "\n"):
		var text []byte
		if parent != nil && old.Start == old.lead && (parent.Kind == Map || !parent.Flow) {
			text = []byte{' '}
		}
		p.edit(old.Start, old.End, p.appendLike(text, old, want))
	case parent.Kind == Seq:
		p.edit(old.lead, old.End, p.Style.AppendBlock([]byte{' '}, want, Column(src, old.KeyStart)+2))
	default:
		// A comment on the key's line stays there.
		keyEnd, from, to := LineEnd(src, old.lead), old.lead, LineEnd(src, old.End)
		if old.End <= keyEnd {
			from = old.End
		} else if old.Start < keyEnd {
			from = keyEnd
		}
		if column := Column(src, old.KeyStart) + p.Style.Indent; inline {
			p.edit(old.lead, from, appendInline([]byte{' '}, want))
			p.edit(keyEnd, to, nil)
		} else {
			p.edit(old.lead, from, nil)
			p.edit(keyEnd, to, p.Style.AppendBlock(p.Style.NewLine(nil, column), want, column))
		}
	}
}

// appendLike writes want on one line, in single quotes where old had them and they will do.
func (p *Patcher) appendLike(out []byte, old, want *Node) []byte {
	text := string(appendInline(nil, want))
	if want.Kind == Scalar && old.Start < old.End && p.Source[old.Start] == '\'' && text == `"`+want.Text+`"` {
		text = "'" + strings.ReplaceAll(want.Text, "'", "''") + "'"
	}
	return append(out, text...)
}

// HasComment reports whether a comment follows the value n on its last line.
func HasComment(src string, n *Node) bool {
	return strings.HasPrefix(strings.TrimLeft(src[n.End:], " \t,"), "#")
}

// Sort puts the edits in the order of the text, which Apply and ExpandAliases need.
func (p *Patcher) Sort() {
	slices.SortStableFunc(p.Edits, func(a, b Edit) int {
		return cmp.Or(cmp.Compare(a.Start, b.Start), cmp.Compare(a.End, b.End))
	})
}

// touches reports whether an edit meets the range, its ends included.
func touches(edits []Edit, start, end int) bool {
	i := sort.Search(len(edits), func(i int) bool { return edits[i].End >= start })
	return i < len(edits) && edits[i].Start <= end
}

// ExpandAliases writes out each alias whose anchored value is edited, or for which unstable reports
// that it or its anchor is about to be moved or dropped. The edits are sorted before and after.
func (p *Patcher) ExpandAliases(aliases []Alias, unstable func(offset int) bool) {
	edits := p.Edits
	for _, a := range aliases {
		i := sort.Search(len(edits), func(i int) bool { return edits[i].End >= a.End })
		if i < len(edits) && edits[i].Start <= a.Start {
			continue
		}
		end := a.Anchor.End
		if a.Anchor.Kind != Scalar && !a.Anchor.Flow {
			end = LineEnd(p.Source, end)
		} else {
			end--
		}
		if touches(edits, a.Anchor.Start+1, end) || unstable(a.Start) || unstable(a.Anchor.Start) {
			p.edit(a.Start, a.End, appendInline(nil, a.Anchor))
		}
	}
	p.Sort()
}

// Apply passes the text between start and end to write, with the edits that begin there. An edit at
// the very end of the source belongs to the last range that is not empty.
func (p *Patcher) Apply(start, end int, write func(string)) {
	if start == end {
		return
	}
	i := sort.Search(len(p.Edits), func(i int) bool { return p.Edits[i].Start >= start })
	for ; i < len(p.Edits) && (p.Edits[i].Start < end || end == len(p.Source)); i++ {
		e := p.Edits[i]
		write(p.Source[start:max(start, e.Start)])
		write(e.Text)
		start = max(start, e.End)
	}
	write(p.Source[min(start, end):end])
}

// String returns the whole text with its edits, which must be sorted.
func (p *Patcher) String() string {
	var text strings.Builder
	p.Apply(0, len(p.Source), func(s string) { text.WriteString(s) })
	return text.String()
}
