package yamltext

import (
	"math"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Style is how a text is laid out. New lines follow it.
type Style struct {
	EOL    string
	Indent int
}

// DefaultStyle is the layout of a new file.
var DefaultStyle = Style{EOL: "\n", Indent: 2}

// Float returns the shortest scalar that YAML 1.1 and 1.2 parsers both read as exactly x.
func Float(x float64) *Node {
	if x == 0 {
		return Word("0")
	}
	if size := math.Abs(x); 1e-6 <= size && size < 1e15 {
		return Word(strconv.FormatFloat(x, 'f', -1, 64))
	}
	text := strconv.FormatFloat(x, 'e', -1, 64)
	if !strings.Contains(text, ".") {
		text = strings.Replace(text, "e", ".0e", 1)
	}
	return Word(text)
}

// isSafePlain reports whether s without quotes is that same text in any parser and any place.
func isSafePlain(s string) bool {
	if s == "" || s[len(s)-1] == ' ' {
		return false
	}
	for i, r := range s {
		if !unicode.IsLetter(r) && r != '_' && r != '/' &&
			(i == 0 || r == utf8.RuneError || !unicode.IsPrint(r) || strings.ContainsRune(":#,[]{}?", r)) {
			return false
		}
	}
	if len(s) <= len("false") {
		switch strings.ToLower(s) {
		case "y", "n", "yes", "no", "on", "off", "true", "false", "null":
			return false
		}
	}
	return true
}

// isFlowWord reports whether a plain scalar can also stand without quotes inside brackets.
func isFlowWord(s string) bool {
	if s == "" || s == "-" || s[len(s)-1] == ':' || s[len(s)-1] == ' ' || strings.HasPrefix(s, "---") || strings.HasPrefix(s, "...") ||
		classes[s[0]]&wordStart == 0 && s[0] != '-' && s[0] != '.' {
		return false
	}
	for _, r := range s {
		if !unicode.IsPrint(r) || strings.ContainsRune(",[]{}?", r) {
			return false
		}
	}
	return !strings.Contains(s, ": ") && !strings.Contains(s, " #") && !strings.HasPrefix(s, "- ")
}

func appendText(out []byte, s string) []byte {
	if isSafePlain(s) {
		return append(out, s...)
	}
	// Every escape that Go writes for valid UTF-8 means the same in YAML.
	return strconv.AppendQuote(out, strings.ToValidUTF8(s, "\ufffd"))
}

func appendKey(out []byte, key string) []byte {
	// Keys that were numbers or ids keep their spelling.
	if isFlowWord(key) && '0' <= key[0] && key[0] <= '9' {
		return append(append(out, key...), ':')
	}
	return append(appendText(out, key), ':')
}

// Inline returns n on one line. Texts that spell the same data mostly give the same line.
func Inline(n *Node) string { return string(appendInline(nil, n)) }

func appendInline(out []byte, n *Node) []byte {
	if strings.HasPrefix(n.tag, "!") {
		out = append(append(out, n.tag...), ' ')
	} else if n.tag != "" {
		out = append(out, "!<"+n.tag+"> "...)
	}
	switch {
	case n.IsNull():
		return append(out, "null"...)
	case n.Kind == Scalar && n.Plain && isFlowWord(n.Text):
		return append(out, n.Text...)
	case n.Kind == Scalar:
		return appendText(out, n.Text)
	}
	brackets := "[]"
	if n.Kind == Map {
		brackets = "{}"
	}
	out = append(out, brackets[0])
	for c := n.First; c != nil; c = c.Next {
		if c != n.First {
			out = append(out, ", "...)
		}
		out = appendFlowChild(out, n.Kind, c)
	}
	return append(out, brackets[1])
}

func appendFlowChild(out []byte, parent Kind, child *Node) []byte {
	if parent == Map {
		out = append(appendKey(out, child.Key), ' ')
	}
	return appendInline(out, child)
}

func isInline(n *Node) bool { return n.Flow || n.First == nil || n.tag != "" }

// Unfold returns a copy of n laid out as blocks, but for collections that hold only scalars.
func Unfold(n *Node) *Node {
	if n.Kind == Scalar {
		return n
	}
	b := Builder{Node: &Node{Kind: n.Kind, Flow: true, tag: n.tag}}
	for c := range n.Children() {
		b.Flow = b.Flow && c.Kind == Scalar
		b.Add(c.Key, Unfold(c))
	}
	return b.Node
}

// NewLine appends a line break and the spaces up to a column.
func (s Style) NewLine(out []byte, column int) []byte {
	out = append(out, s.EOL...)
	for range column {
		out = append(out, ' ')
	}
	return out
}

// AppendBlock appends n, which begins in the given column, without a final line break.
func (s Style) AppendBlock(out []byte, n *Node, column int) []byte {
	if isInline(n) {
		return appendInline(out, n)
	}
	for c := n.First; c != nil; c = c.Next {
		if c != n.First {
			out = s.NewLine(out, column)
		}
		out = s.appendBlockChild(out, n.Kind, c, column)
	}
	return out
}

func (s Style) appendBlockChild(out []byte, parent Kind, child *Node, column int) []byte {
	if parent == Seq {
		return s.AppendBlock(append(out, "- "...), child, column+2)
	}
	out = appendKey(out, child.Key)
	if isInline(child) {
		return appendInline(append(out, ' '), child)
	}
	return s.AppendBlock(s.NewLine(out, column+s.Indent), child, column+s.Indent)
}
