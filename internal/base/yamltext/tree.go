package yamltext

import (
	"fmt"

	"gopkg.in/yaml.v3"
)

// With returns a copy of the mapping n with value at the path. A nil value removes it. The path may
// pass through a list of named items.
func With(n, value *Node, path ...string) *Node {
	if len(path) == 0 {
		return value
	}
	if named := byName(n); named != nil {
		return asList(With(named, value, path...), n)
	}
	if value == nil && n.Get(path[0]) == nil {
		return n
	}
	out := NewMap(n != nil && n.Flow && n.First != nil).Replacing(n)
	for _, key := range Keys(n, &Node{Kind: Map, First: &Node{Key: path[0]}}) {
		if key == path[0] {
			out.Add(key, With(n.Get(key), value, path[1:]...))
		} else {
			out.Add(key, n.Get(key))
		}
	}
	return out.Node
}

// At returns the value at a path as [With] reads it, or nil.
func At(n *Node, path ...string) *Node {
	for _, key := range path {
		if named := byName(n); named != nil {
			n = named
		}
		n = n.Get(key)
	}
	return n
}

// MapChildren returns a copy of n that holds what change makes of each child.
func (n *Node) MapChildren(change func(*Node) *Node) *Node {
	if n.Kind == Scalar {
		return n
	}
	out := Builder{Node: &Node{Kind: n.Kind, Flow: n.Flow, tag: n.tag}}
	for child := range n.Children() {
		out.Add(child.Key, change(child))
	}
	return out.Node
}

// nameKey identifies the items of a list, such as a project's items or a model's clips.
const nameKey = "name"

// byName turns a list whose items all have different names into a mapping. It returns nil for any other value.
func byName(list *Node) *Node {
	if list == nil || list.Kind != Seq {
		return nil
	}
	out, seen := NewMap(false), map[string]bool{}
	for item := range list.Children() {
		name := item.Get(nameKey)
		if name == nil || name.Kind != Scalar || seen[name.Text] {
			return nil
		}
		seen[name.Text] = true
		out.Add(name.Text, item)
	}
	return out.Node
}

// asList is the inverse of byName. like is the list that the result stands for, or nil.
func asList(named, like *Node) *Node {
	list := NewSeq(like != nil && like.Flow && like.First != nil).Replacing(like)
	for item := range named.Children() {
		list.Add("", item)
	}
	return list.Node
}

// Keys returns the keys of all the mappings, each once.
func Keys(mappings ...*Node) (keys []string) {
	seen := map[string]bool{}
	for _, n := range mappings {
		for entry := range n.Children() {
			if n.Kind == Map && !seen[entry.Key] {
				seen[entry.Key], keys = true, append(keys, entry.Key)
			}
		}
	}
	return keys
}

// Same compares data, whatever the order of keys. Either node may be absent.
func Same(a, b *Node) bool {
	if a == nil || b == nil {
		return a == b
	}
	if Equal(a, b) {
		return true
	}
	if a.Kind != b.Kind || a.tag != b.tag || a.Kind == Scalar || a.Len() != b.Len() {
		return false
	}
	for x, y := a.First, b.First; x != nil; x, y = x.Next, y.Next {
		if a.Kind == Seq && !Same(x, y) || a.Kind == Map && !Same(x, b.Get(x.Key)) {
			return false
		}
	}
	return true
}

// Decode fills v from n as yaml.v3 would.
func (n *Node) Decode(v any) error { return yaml.Unmarshal(appendInline(nil, n), v) }

// NodeOf returns v as yaml.v3 would write it. It panics for a type that YAML cannot hold.
func NodeOf(v any) *Node {
	text, err := yaml.Marshal(v)
	if err != nil {
		panic(err)
	}
	return Fragment(string(text))
}

// Describe names a value in a message.
func Describe(n *Node) string {
	switch {
	case n.IsNull():
		return "nothing"
	case n.Kind == Map:
		return "a mapping"
	case n.Kind == Seq:
		return fmt.Sprintf("a list of %d", n.Len())
	case !n.Plain:
		return "the quoted text " + Quoted(n.Text)
	}
	return Quoted(n.Text)
}
