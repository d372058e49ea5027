package yamltext

import (
	"slices"
	"strings"
)

const conflictsKey = "conflicts"

// Conflict is a value of a [File] that both sides of a merge changed. Ours is in place.
// A side that does not have the value is nil.
type Conflict struct {
	Path               []string
	Base, Ours, Theirs *Node
}

// Field names the value for people.
func (c Conflict) Field() string { return strings.Join(c.Path, ".") }

func (c Conflict) equal(other Conflict) bool {
	return slices.Equal(c.Path, other.Path) && Same(c.Base, other.Base) && Same(c.Ours, other.Ours) && Same(c.Theirs, other.Theirs)
}

// Conflicts returns what merges left undecided in the file.
func (f *File) Conflicts() (conflicts []Conflict) {
	for item := range f.Root.Get(conflictsKey).Children() {
		conflicts = append(conflicts, readConflict(item))
	}
	return conflicts
}

func readConflict(item *Node) Conflict {
	c := Conflict{Base: item.Get("base"), Ours: item.Get("ours"), Theirs: item.Get("theirs")}
	field := item.Get("field")
	for key := range field.Children() {
		c.Path = append(c.Path, key.Text)
	}
	if c.Path == nil {
		c.Path = []string{""}
		if field != nil {
			c.Path[0] = field.Text
		}
	}
	return c
}

// Unresolved returns a problem for each conflict that the file lists.
func (f *File) Unresolved() (problems []Problem) {
	for item := range f.Root.Get(conflictsKey).Children() {
		problems = append(problems, f.Problem(item.Start,
			"unresolved merge conflict in %s; choose a side in the editor's Conflicts panel", readConflict(item).Field()))
	}
	return problems
}

// Resolve returns the file's mapping with value in the place of a conflict, which leaves the list.
// Pass the result to [File.Rewrite].
func (f *File) Resolve(c Conflict, value *Node) *Node {
	return withConflicts(With(f.Root, value, c.Path...), slices.DeleteFunc(f.Conflicts(), c.equal))
}

func withConflicts(root *Node, conflicts []Conflict) *Node {
	if len(conflicts) == 0 {
		return With(root, nil, conflictsKey)
	}
	list := NewSeq(false)
	for _, c := range conflicts {
		item, path := NewMap(false), NewSeq(true)
		for _, key := range c.Path {
			path.Add("", String(key))
		}
		if len(c.Path) == 1 {
			item.Add("field", path.First)
		} else {
			item.Add("field", path.Node)
		}
		item.Add("base", c.Base)
		item.Add("ours", c.Ours)
		item.Add("theirs", c.Theirs)
		list.Add("", item.Node)
	}
	return With(root, list.Node, conflictsKey)
}
