package yamltext

import (
	"slices"
	"strings"
)

// OneSided returns the result where at most one side made a change, or both made the same one.
func OneSided(base, ours, theirs *Node) (*Node, bool) {
	if Same(base, ours) {
		return theirs, true
	}
	return ours, Same(base, theirs) || Same(ours, theirs)
}

// MergeKeys merges mappings entry by entry, and leaves to both an entry that both sides changed.
func MergeKeys(base, ours, theirs *Node, both func(key string, base, ours, theirs *Node) *Node) *Node {
	out := NewMap(false)
	b, o, t := entriesOf(base), entriesOf(ours), entriesOf(theirs)
	for _, key := range Keys(ours, theirs) {
		merged, ok := OneSided(b(key), o(key), t(key))
		if !ok {
			merged = both(key, b(key), o(key), t(key))
		}
		out.Add(key, merged)
	}
	return out.Node
}

// entriesOf returns n.Get, or a faster equal of it for a long mapping.
func entriesOf(n *Node) func(key string) *Node {
	if n == nil || n.Kind != Map || n.Len() <= maxScannedEntries {
		return n.Get
	}
	index := map[string]*Node{}
	for c := range n.Children() {
		index[c.Key] = c
	}
	return func(key string) *Node { return index[key] }
}

// MergeRules is what a kind of file adds to [Merge].
type MergeRules struct {
	// Decide may settle a value that both sides changed. Any of the nodes may be absent.
	Decide func(path []string, base, ours, theirs *Node) (merged *Node, decided bool)
	// Finish may change the merged mapping.
	Finish func(root *Node) *Node
	// Check refuses a result that is not a valid file of its kind.
	Check func(data []byte) error
}

// Merge brings the changes from base to theirs into ours: mappings by key, and lists of named items
// by name. The result has the layout of ours and the comments of both. Where both sides changed one
// value, ours stays in place and the file's conflicts list gains an entry; those entries are returned.
func Merge(base, ours, theirs *File, rules MergeRules) ([]byte, []Conflict) {
	was := undisputedBase(base, ours, theirs)
	older := mergeConflictLists(base, ours, theirs)
	if rules.Check != nil && (rules.Check([]byte(ours.Text)) != nil || rules.Check([]byte(theirs.Text)) != nil) {
		rules.Check = nil // the merge is not to blame
	}
	// Two changes that are each valid may not be so together, such as a new minimum and a new default.
	// Merging less deeply then makes a conflict of the smallest thing that holds both.
	for depth := MaxDepth; ; depth-- {
		m := merger{MergeRules: rules, depth: depth}
		root := m.merge(nil, was, ours.data(), theirs.data())
		if rules.Finish != nil {
			root = rules.Finish(root)
		}
		want := withConflicts(root, slices.Concat(older, m.conflicts))
		data := []byte(ours.encoding.Encode(withTheirComments(base, ours.rewrite(want), theirs, want)))
		if depth == 0 || rules.Check == nil || rules.Check(data) == nil {
			return data, m.conflicts
		}
		depth = min(depth, m.deepest+1)
	}
}

// data is the file's mapping without its conflicts list.
func (f *File) data() *Node {
	if f.Root.IsNull() {
		return NewMap(false).Node
	}
	return With(f.Root, nil, conflictsKey)
}

type merger struct {
	MergeRules
	// depth is the length of path from which a value is taken whole. At zero, ours is kept throughout.
	depth, deepest int
	conflicts      []Conflict
}

// merge takes a value that both sides may have changed.
func (m *merger) merge(path []string, base, ours, theirs *Node) *Node {
	m.deepest = max(m.deepest, len(path))
	if m.Decide != nil {
		if merged, decided := m.Decide(path, base, ours, theirs); decided {
			return merged
		}
	}
	inside := func(key string, b, o, t *Node) *Node { return m.merge(append(slices.Clip(path), key), b, o, t) }
	switch o, t := byName(ours), byName(theirs); {
	case m.depth == 0:
		m.refuseTheirs(base, ours, theirs)
		return ours
	case len(path) >= m.depth:
	case hasFields(ours) && hasFields(theirs) || len(path) == 0:
		merged := MergeKeys(base, ours, theirs, inside)
		merged.Flow, merged.tag = ours.Flow && ours.First != nil, ours.tag
		return merged
	case o != nil && t != nil && (base.IsNull() || byName(base) != nil):
		return asList(MergeKeys(byName(base), o, t, inside), ours)
	}
	if a, ok := number(ours); ok {
		if b, ok := number(theirs); ok && a == b {
			return ours
		}
	}
	m.conflicts = append(m.conflicts, Conflict{path, base, ours, theirs})
	return ours
}

// refuseTheirs lists each of their changes as a conflict.
func (m *merger) refuseTheirs(base, ours, theirs *Node) {
	for _, key := range Keys(ours, theirs) {
		if b, o, t := base.Get(key), ours.Get(key), theirs.Get(key); !Same(b, t) && !Same(o, t) {
			m.conflicts = append(m.conflicts, Conflict{[]string{key}, b, o, t})
		}
	}
}

func number(n *Node) (float64, bool) {
	if n == nil {
		return 0, false
	}
	return n.Number()
}

// hasFields is false of a reference to an asset, whose path and id only make sense together.
func hasFields(n *Node) bool {
	return n != nil && n.Kind == Map && (n.First == nil || slices.ContainsFunc(Keys(n), func(key string) bool { return key != "path" && key != "id" }))
}

// undisputedBase returns the base to merge from. A base may list conflicts that both sides have
// decided since, as the one that git makes up for a criss-cross merge does. The value in place then
// says nothing about who changed it, so it gives way to one that neither side has.
func undisputedBase(base, ours, theirs *File) *Node {
	root, open := base.data(), slices.Concat(ours.Conflicts(), theirs.Conflicts())
	for _, c := range base.Conflicts() {
		if slices.ContainsFunc(open, c.equal) {
			continue
		}
		for _, side := range []*Node{c.Base, c.Ours, c.Theirs} {
			if !Same(side, At(ours.Root, c.Path...)) && !Same(side, At(theirs.Root, c.Path...)) {
				root = With(root, side, c.Path...)
				break
			}
		}
	}
	return root
}

// mergeConflictLists returns the conflicts of earlier merges that neither side has decided.
func mergeConflictLists(base, ours, theirs *File) []Conflict {
	b, o, t := base.Conflicts(), ours.Conflicts(), theirs.Conflicts()
	return slices.Concat(
		slices.DeleteFunc(slices.Clone(o), func(c Conflict) bool { return slices.ContainsFunc(b, c.equal) && !slices.ContainsFunc(t, c.equal) }),
		slices.DeleteFunc(t, func(c Conflict) bool { return slices.ContainsFunc(b, c.equal) || slices.ContainsFunc(o, c.equal) }))
}

// withTheirComments brings their changes to comments into the merged text, which holds want.
func withTheirComments(base *File, merged string, theirs *File, want *Node) string {
	doc, err := Parse(merged, TextStart(merged), len(merged))
	if err != nil || !strings.Contains(base.Text+theirs.Text, "#") {
		return merged
	}
	remarks := func(text string, root *Node) Remarks {
		return FindRemarks(text, root, Span{TextStart(text), len(text)}, Span{})
	}
	p := Patcher{Source: merged, Style: Style{EOL: LineBreak(merged)}}
	p.MergeRemarks(remarks(base.Text, base.Root), remarks(merged, doc.Root), remarks(theirs.Text, theirs.Root))
	if p.Sort(); readsAs(p.String(), want) {
		return p.String()
	}
	return merged
}
