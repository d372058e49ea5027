package yamltext

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"gopkg.in/yaml.v3"
)

// Limits on what is parsed in one piece. MaxSize is for yaml.v3 alone, which needs about 200 bytes for each value.
const (
	MaxSize       = 32 << 20
	MaxDepth      = 64
	maxSeparators = 8_000_000

	// Aliases may make the data this much larger than its text.
	aliasAllowance = 1 << 20
	aliasFactor    = 64
	maxExpanded    = 256 << 20
)

// Document is a parsed text.
type Document struct {
	Root    *Node // an empty text is a null scalar
	Aliases []Alias
	Scanned bool // by the Scanner, so the text has no unusual spelling
}

// Alias is a place in the text that repeats an anchored value.
type Alias struct {
	Start, End int
	Anchor     *Node
}

// Parse reads src[start:end], which begins a line, with the scanner or else with yaml.v3.
// Its errors are of type *Error.
func Parse(src string, start, end int) (*Document, error) {
	return parse(src, start, end, maxSeparators)
}

func parse(src string, start, end, maxValues int) (*Document, error) {
	if end-start > maxValues && countSeparators(src[start:end]) > maxValues {
		return nil, &Error{Offset: start, Message: fmt.Sprintf("this YAML has to be read in one piece, and the limit for that is %d values", maxValues)}
	}
	scanner := Scanner{slab: make([]Node, 0, min(4+(end-start)/8, slabSize))}
	if root := scanner.Scan(src, start, end); root != nil {
		return &Document{Root: root, Scanned: true}, nil
	}
	if end-start > MaxSize {
		return nil, &Error{Offset: start, Message: fmt.Sprintf("this YAML has to be read in one piece, and the limit for that is %d MiB", MaxSize>>20)}
	}
	return parseGeneral(src, start, end)
}

func parseGeneral(src string, start, end int) (*Document, error) {
	text := src[start:end]
	c := converter{
		locator: newLocator(src[:end], start),
		anchors: map[*yaml.Node]*anchor{},
		budget:  min(aliasAllowance+aliasFactor*len(text), maxExpanded),
	}
	decoder := yaml.NewDecoder(strings.NewReader(withStandIns(text)))
	doc := &Document{Root: &Node{Plain: true, Start: start, End: start}}
	for first := true; ; first = false {
		var tree yaml.Node
		if err := decoder.Decode(&tree); errors.Is(err, io.EOF) {
			return doc, nil
		} else if err != nil {
			return nil, c.syntaxError(decoder, err)
		}
		content := tree.Content[0]
		if content.Tag == "!!null" && content.Value == "" {
			continue
		}
		if !first {
			return nil, &Error{Offset: c.offset(tree.Line, tree.Column), Message: "a second YAML document begins here; a file holds one"}
		}
		root, err := c.convert(content, start, 1)
		if err != nil {
			return nil, err
		}
		doc.Root, doc.Aliases = root, c.aliases
	}
}

func countSeparators(text string) int {
	count := 0
	for _, separator := range []string{",", ":", "- ", "-\n", "-\r", "?", "["} {
		count += strings.Count(text, separator)
	}
	return count
}

// converter turns yaml.v3's nodes, which know only where they start, into nodes with whole spans.
type converter struct {
	*locator
	anchors map[*yaml.Node]*anchor
	aliases []Alias
	size    int // of the data so far, with aliases expanded
	budget  int
	deepest int
}

type anchor struct {
	node         *Node
	size, height int
}

// convert handles a value that follows the offset lead.
func (c *converter) convert(y *yaml.Node, lead, depth int) (*Node, error) {
	n := &Node{Start: c.offset(y.Line, y.Column), lead: lead}
	sizeBefore, deepestBefore := c.size, c.deepest
	c.size += len(y.Value) + 4
	c.deepest = depth
	if depth > MaxDepth {
		return nil, tooDeep(n)
	}
	var err error
	switch y.Kind {
	case yaml.AliasNode:
		err = c.alias(n, y, depth)
	case yaml.ScalarNode:
		c.scalar(n, y)
	default:
		err = c.collection(n, y, depth)
	}
	if y.Anchor != "" {
		c.anchors[y] = &anchor{n, c.size - sizeBefore, c.deepest - depth}
	}
	c.deepest = max(c.deepest, deepestBefore)
	return n, err
}

func tooDeep(n *Node) *Error {
	return &Error{Offset: n.Start, Message: fmt.Sprintf("values are nested more than %d deep", MaxDepth)}
}

func (c *converter) alias(n *Node, y *yaml.Node, depth int) error {
	target := c.anchors[y.Alias]
	if target == nil {
		return &Error{Offset: n.Start, Message: fmt.Sprintf("the alias *%s is inside its own anchor", y.Value)}
	}
	if c.size += target.size; c.size > c.budget {
		return &Error{Offset: n.Start, Message: fmt.Sprintf("aliases expand to more than the limit of %d KiB for a text of this size", c.budget>>10)}
	}
	if c.deepest += target.height; depth+target.height > MaxDepth {
		return tooDeep(n)
	}
	t := target.node
	n.Kind, n.Plain, n.Flow, n.Text, n.tag, n.First = t.Kind, t.Plain, t.Flow, t.Text, t.tag, t.First
	n.alias, n.End = true, n.Start+1+len(y.Value)
	c.aliases = append(c.aliases, Alias{n.Start, n.End, t})
	return nil
}

func (c *converter) scalar(n *Node, y *yaml.Node) {
	n.Text, n.Plain = y.Value, y.Style&^yaml.TaggedStyle == 0
	body, afterProperties := c.skipProperties(n.Start)
	switch {
	case y.Style&(yaml.SingleQuotedStyle|yaml.DoubleQuotedStyle) != 0:
		n.End = c.quotedEnd(body)
	case !n.Plain:
		n.End = c.blockScalarEnd(body, y.Value)
	case y.Value != "":
		n.End = c.plainEnd(body, y.Value)
	case y.Anchor != "" || y.Style != 0:
		n.End = afterProperties
	default:
		n.Start, n.End = n.lead, n.lead
	}
	n.Text = withoutStandIns(n.Text, c.src[min(n.Start, n.End):n.End])
	if y.Style&yaml.TaggedStyle == 0 {
		return
	}
	switch y.Tag {
	case "!!str":
		n.Plain = false
	case "!!int", "!!float", "!!bool", "!!null":
		n.Plain = n.Plain || isFlowWord(n.Text)
	default:
		n.tag = y.Tag
	}
}

func (c *converter) collection(n *Node, y *yaml.Node, depth int) error {
	n.Flow = y.Style&yaml.FlowStyle != 0
	if y.Style&yaml.TaggedStyle != 0 && y.Tag != "!!map" && y.Tag != "!!seq" {
		n.tag = y.Tag
	}
	body := n.Start
	if y.Anchor != "" || y.Style&yaml.TaggedStyle != 0 {
		body, _ = c.skipProperties(n.Start)
	}
	n.End = body
	bracketed := n.Flow && (c.at(body) == '{' || c.at(body) == '[')
	if bracketed {
		n.End++
	}
	n.rigid = n.Flow && !bracketed
	convertChildren := c.items
	if y.Kind == yaml.MappingNode {
		convertChildren = c.entries
	}
	if err := convertChildren(n, y, depth+1); err != nil {
		return err
	}
	if bracketed {
		n.End = min(c.skip(n.End, ",:?")+1, len(c.src))
	}
	return nil
}

func (c *converter) items(n *Node, y *yaml.Node, depth int) error {
	n.Kind = Seq
	items := Builder{Node: n}
	for _, content := range y.Content {
		start := c.skip(n.End, ",")
		lead := start
		if !n.Flow {
			lead = min(start+1, len(c.src))
			n.rigid = n.rigid || c.at(start) != '-'
		}
		item, err := c.convert(content, lead, depth)
		if err != nil {
			return err
		}
		item.KeyStart, n.End = start, item.End
		items.link(item)
	}
	return nil
}

func (c *converter) entries(n *Node, y *yaml.Node, depth int) error {
	n.Kind = Map
	entries, seen := Builder{Node: n}, make(map[string]bool, len(y.Content)/2)
	var merged *Node
	for i := 0; i < len(y.Content); i += 2 {
		start := c.skip(n.End, ",")
		key, err := c.convert(y.Content[i], start, depth)
		if err != nil {
			return err
		}
		if key.Kind != Scalar {
			return &Error{Offset: key.Start, Message: "a key must be a single word or text, not a list or mapping"}
		}
		if seen[key.Text] {
			return &Error{Offset: key.Start, Message: fmt.Sprintf("duplicate key %s", Quoted(key.Text))}
		}
		lead := key.End
		if colon := c.skip(lead, ""); c.at(colon) == ':' {
			lead = colon + 1
		}
		n.rigid = n.rigid || key.Start != start || lead == key.End || key.alias || y.Content[i].Anchor != ""
		entry, err := c.convert(y.Content[i+1], lead, depth)
		if err != nil {
			return err
		}
		entry.Key, entry.KeyStart, n.End, seen[key.Text] = key.Text, key.Start, entry.End, true
		if y.Content[i].Tag == "!!merge" {
			merged = entry
		} else {
			entries.link(entry)
		}
	}
	if merged == nil {
		return nil
	}
	return inherit(&entries, merged, seen)
}

// inherit adds the entries of a merge key's value that the mapping does not have yet.
func inherit(entries *Builder, merged *Node, seen map[string]bool) error {
	entries.merges = true
	source := merged
	if merged.Kind == Seq {
		source = merged.First
	}
	for ; source != nil; source = source.Next {
		if source.Kind != Map {
			return &Error{Offset: source.Start, Message: "the merge key << takes a mapping or a list of mappings"}
		}
		for entry := range source.Children() {
			if !seen[entry.Key] {
				seen[entry.Key] = true
				entries.Add(entry.Key, entry)
				entries.last.inherited = true
			}
		}
	}
	return nil
}

// ParseAround reads src[start:] as if src[from:to], which is whole lines, were not there.
// The text may have extraValues more than the usual limit.
func ParseAround(src string, start, from, to, extraValues int) (*Document, error) {
	text := src[:from] + src[to:]
	shift := func(offset *int) {
		if *offset >= from {
			*offset += to - from
		}
	}
	doc, err := parse(text, start, len(text), maxSeparators+extraValues)
	if failure := (*Error)(nil); errors.As(err, &failure) {
		shift(&failure.Offset)
		return nil, failure
	}
	var visit func(n *Node)
	visit = func(n *Node) {
		shift(&n.KeyStart)
		shift(&n.lead)
		shift(&n.Start)
		shift(&n.End)
		for c := n.First; c != nil && !n.alias && !n.inherited; c = c.Next {
			visit(c)
		}
	}
	visit(doc.Root)
	return doc, nil
}

// Fragment parses a value that is kept as text. What is not YAML counts as a string, so that it is not lost.
func Fragment(text string) *Node {
	doc, err := Parse(text, 0, len(text))
	if err != nil {
		return String(text)
	}
	return doc.Root
}
