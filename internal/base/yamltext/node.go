// Package yamltext reads YAML into a tree that remembers where each value stands in the text, and
// turns a change of that tree into the smallest edits of the text.
//
// yaml.v3 defines what a text means. A fast scanner reads the common spellings and hands the rest to it.
package yamltext

import (
	"iter"
	"strconv"
	"strings"

	"gopkg.in/yaml.v3"
)

// Kind tells scalars, mappings and sequences apart.
type Kind uint8

// The kinds of node.
const (
	Scalar Kind = iota
	Map
	Seq
)

// Node is a value, with its key when it stands in a mapping. Aliases and merge keys are already
// resolved. Offsets are bytes into the parsed text.
type Node struct {
	Kind  Kind
	Plain bool // a scalar without quotes, which may be a number, a boolean or null
	Flow  bool // a collection in brackets

	alias     bool // the text is an alias, and the children are those of its anchor
	inherited bool // the entry comes from a merge key and has no text in its mapping
	merges    bool // the mapping has a merge key
	rigid     bool // the entries are spelled too unusually to be edited one by one

	Key         string
	Text        string // a scalar's content
	tag         string // a tag other than YAML's own
	First, Next *Node

	KeyStart   int // the key, or the dash of a block item
	lead       int // just after the colon or dash
	Start, End int // the value with its anchor and tag
}

// Children yields the entries of a mapping or the items of a sequence. A nil node has none.
func (n *Node) Children() iter.Seq[*Node] {
	return func(yield func(*Node) bool) {
		if n == nil {
			return
		}
		for c := n.First; c != nil && yield(c); c = c.Next {
		}
	}
}

// Get returns the entry with that key, or nil. A nil node has no entries.
func (n *Node) Get(key string) *Node {
	if n == nil || n.Kind != Map {
		return nil
	}
	for c := n.First; c != nil; c = c.Next {
		if c.Key == key {
			return c
		}
	}
	return nil
}

// Len counts the children.
func (n *Node) Len() int {
	count := 0
	for range n.Children() {
		count++
	}
	return count
}

// Editable reports whether the children of n stand in the text of n, each in a usual spelling.
func (n *Node) Editable() bool { return !n.alias && !n.rigid }

// Merges reports whether the mapping takes entries from a merge key.
func (n *Node) Merges() bool { return n != nil && n.merges }

// IsNull reports whether n is absent, empty or a spelling of null.
func (n *Node) IsNull() bool {
	if n == nil {
		return true
	}
	if n.Kind != Scalar || !n.Plain {
		return false
	}
	switch n.Text {
	case "", "~", "null", "Null", "NULL":
		return true
	}
	return false
}

// Number reads n as yaml.v3 reads a float64.
func (n *Node) Number() (float64, bool) {
	if n.Kind != Scalar || !n.Plain || n.IsNull() {
		return 0, false
	}
	if x, ok := shortDecimal(n.Text); ok {
		return x, true
	}
	if isDecimal(n.Text) {
		x, err := strconv.ParseFloat(n.Text, 64)
		return x, err == nil
	}
	var x float64
	err := (&yaml.Node{Kind: yaml.ScalarNode, Value: n.Text}).Decode(&x)
	return x, err == nil
}

// Bool reads n as yaml.v3 reads a bool, which includes yes, no, on and off.
func (n *Node) Bool() (value, ok bool) {
	if n.Kind != Scalar || !n.Plain || n.IsNull() {
		return false, false
	}
	if n.Text == "true" || n.Text == "false" {
		return n.Text == "true", true
	}
	var b bool
	err := (&yaml.Node{Kind: yaml.ScalarNode, Value: n.Text}).Decode(&b)
	return b, err == nil
}

// shortDecimal reads up to 15 digits, for which one division is correctly rounded.
func shortDecimal(s string) (float64, bool) {
	s, negative := strings.CutPrefix(s, "-")
	if len(s) == 0 || len(s) > 15 || s[0] == '.' || len(s) > 1 && s[0] == '0' && s[1] != '.' {
		return 0, false
	}
	digits, scale, fraction := int64(0), 1.0, false
	for i := 0; i < len(s); i++ {
		switch c := s[i]; {
		case '0' <= c && c <= '9':
			digits = digits*10 + int64(c-'0')
			if fraction {
				scale *= 10
			}
		case c == '.' && !fraction:
			fraction = true
		default:
			return 0, false
		}
	}
	if negative {
		digits = -digits
	}
	return float64(digits) / scale, true
}

// isDecimal reports whether s is digits around one point, with an optional minus.
func isDecimal(s string) bool {
	whole, fraction, ok := strings.Cut(strings.TrimPrefix(s, "-"), ".")
	return ok && whole != "" && strings.Trim(whole, "0123456789") == "" && strings.Trim(fraction, "0123456789") == ""
}

// Equal reports whether two nodes hold the same data in the same order.
func Equal(a, b *Node) bool {
	if a.Kind != b.Kind || a.tag != b.tag {
		return false
	}
	if a.Kind == Scalar {
		return a.Text == b.Text && (a.Plain == b.Plain || isSafePlain(a.Text)) || a.IsNull() && b.IsNull()
	}
	x, y := a.First, b.First
	for ; x != y; x, y = x.Next, y.Next {
		if x == nil || y == nil || x.Key != y.Key || !Equal(x, y) {
			return false
		}
	}
	return true
}

// String returns a scalar that every YAML parser reads as the text s.
func String(s string) *Node { return &Node{Text: s} }

// Word returns a scalar that is written without quotes, such as a number.
func Word(s string) *Node { return &Node{Text: s, Plain: true} }

// Builder makes a mapping or a sequence.
type Builder struct {
	*Node
	last *Node
}

// NewMap starts a mapping.
func NewMap(flow bool) Builder { return Builder{Node: &Node{Kind: Map, Flow: flow}} }

// NewSeq starts a sequence.
func NewSeq(flow bool) Builder { return Builder{Node: &Node{Kind: Seq, Flow: flow}} }

// Replacing keeps the tag of old, the collection that this one stands for. old may be nil.
func (b Builder) Replacing(old *Node) Builder {
	if old != nil && old.Kind == b.Kind {
		b.tag = old.tag
	}
	return b
}

// Add appends a copy of value, which may be part of a parsed tree. In a sequence the key is empty.
// A nil value adds nothing.
func (b *Builder) Add(key string, value *Node) {
	if value == nil {
		return
	}
	entry := *value
	entry.Key, entry.Next = key, nil
	b.link(&entry)
}

func (b *Builder) link(n *Node) {
	if b.last == nil {
		b.First = n
	} else {
		b.last.Next = n
	}
	b.last = n
}
