package yamltext

import (
	"strconv"
	"strings"
	"unicode/utf8"
)

const (
	slabSize = 128
	// Beyond these the scanner leaves the text to yaml.v3, which has its own rules for them.
	maxScannedKey     = 256
	maxScannedEntries = 64
)

// Classes of byte in a plain scalar.
const (
	wordStart = 1 << iota // may begin one
	blockWord             // needs no thought outside brackets
	flowWord              // needs no thought inside brackets
)

var classes = func() (table [256]uint8) {
	for c := byte('!'); c <= '~'; c++ {
		if !strings.ContainsRune("-?:,[]{}#&*!|>'\"%@`<.", rune(c)) {
			table[c] |= wordStart
		}
		if c != ':' {
			table[c] |= blockWord
		}
		if !strings.ContainsRune(":,[]{}?", rune(c)) {
			table[c] |= flowWord
		}
	}
	for c := utf8.RuneSelf; c < len(table); c++ {
		table[c] = wordStart
	}
	return table
}()

// Scanner reads block collections, one-line flow collections, one-line scalars and comments without
// allocating. It declines everything else, errors included, so it never has to explain a text.
type Scanner struct {
	src    string
	pos    int
	indent int // of the content at pos; -1 at the end
	depth  int
	slab   []Node
}

// Scan reads src[start:end], which begins a line. The tree is good until the next call. The result
// is nil when the scanner declines.
func (s *Scanner) Scan(src string, start, end int) *Node {
	s.src, s.pos, s.depth, s.slab = src[:end], start, 0, s.slab[:0]
	if !s.skipEmptyLines() || s.indent < 0 {
		return nil
	}
	root := s.node()
	if !s.block(root) || s.indent >= 0 {
		return nil
	}
	return root
}

func (s *Scanner) node() *Node {
	if len(s.slab) == cap(s.slab) {
		s.slab = make([]Node, 0, max(slabSize, min(2*cap(s.slab), 1<<14)))
	}
	s.slab = s.slab[:len(s.slab)+1]
	n := &s.slab[len(s.slab)-1]
	*n = Node{}
	return n
}

// at returns the byte at i. The end of the text reads as the end of a line.
func (s *Scanner) at(i int) byte {
	if i < len(s.src) {
		return s.src[i]
	}
	return '\n'
}

func isBlank(c byte) bool { return c == ' ' || c == '\n' || c == '\r' }

func (s *Scanner) skipSpaces() {
	src, i := s.src, s.pos
	for i < len(src) && src[i] == ' ' {
		i++
	}
	s.pos = i
}

func (s *Scanner) atLineEnd() bool {
	c := s.at(s.pos)
	return c == '\n' || c == '\r' || c == '#'
}

func (s *Scanner) atDash() bool { return s.at(s.pos) == '-' && isBlank(s.at(s.pos+1)) }

// skipEmptyLines moves from the start of a line to the next content.
func (s *Scanner) skipEmptyLines() bool {
	for s.pos < len(s.src) {
		line := s.pos
		s.skipSpaces()
		if !s.atLineEnd() {
			s.indent = s.pos - line
			return true
		}
		if !s.skipComment() {
			return false
		}
	}
	s.indent = -1
	return true
}

// skipComment passes an optional comment and the line break after it.
func (s *Scanner) skipComment() bool {
	if s.at(s.pos) == '#' {
		for c := s.at(s.pos); c != '\n' && c != '\r'; c = s.at(s.pos) {
			size := s.printable(s.pos)
			if size == 0 {
				return false
			}
			s.pos += size
		}
	}
	if s.at(s.pos) == '\r' {
		s.pos++
	}
	s.pos++
	return s.at(s.pos-1) == '\n'
}

// nextLine moves from the end of a value to the next content.
func (s *Scanner) nextLine() bool {
	if s.at(s.pos) == '\n' {
		s.pos++
		return s.skipEmptyLines()
	}
	if s.at(s.pos) == '#' {
		return false
	}
	s.skipSpaces()
	return s.skipComment() && s.skipEmptyLines()
}

// printable returns the size of the character at i, or 0 where YAML forbids it or breaks a line.
func (s *Scanner) printable(i int) int {
	if c := s.at(i); c < utf8.RuneSelf {
		if c >= ' ' && c != 0x7f {
			return 1
		}
		return 0
	}
	r, size := utf8.DecodeRuneInString(s.src[i:])
	if r < 0xa0 || r == 0x2028 || r == 0x2029 || r == 0xfeff || 0xfffd <= r && r <= 0xffff {
		return 0
	}
	return size
}

// block reads the value that begins at pos, in column s.indent, and moves to the next content.
func (s *Scanner) block(n *Node) bool {
	if s.depth++; s.depth > MaxDepth/2 {
		return false
	}
	n.Start = s.pos
	var ok bool
	if s.atDash() {
		ok = s.blockSeq(n)
	} else if key, isKey := s.key(blockWord); isKey {
		ok = s.blockMap(n, key)
	} else {
		s.pos = n.Start
		ok = s.inline(n, blockWord) && s.nextLine()
	}
	s.depth--
	return ok
}

func (s *Scanner) blockSeq(n *Node) bool {
	n.Kind = Seq
	items, indent := Builder{Node: n}, s.indent
	for s.indent == indent && s.atDash() {
		item := s.node()
		item.KeyStart = s.pos
		s.pos++
		item.lead = s.pos
		s.skipSpaces()
		if s.atLineEnd() {
			if !s.below(item, indent, false) {
				return false
			}
		} else if s.indent += s.pos - item.KeyStart; !s.block(item) {
			return false
		}
		items.link(item)
		n.End = item.End
	}
	return s.indent <= indent
}

// blockMap reads a mapping whose first key has been read.
func (s *Scanner) blockMap(n *Node, key string) bool {
	n.Kind = Map
	entries, indent, keyStart := Builder{Node: n}, s.indent, n.Start
	for count := 0; count < maxScannedEntries && n.Get(key) == nil; count++ {
		entry := s.node()
		entry.Key, entry.KeyStart, entry.lead = key, keyStart, s.pos
		s.skipSpaces()
		var ok bool
		if s.atLineEnd() {
			ok = s.below(entry, indent, true)
		} else {
			ok = s.inline(entry, blockWord) && s.nextLine()
		}
		if !ok {
			return false
		}
		entries.link(entry)
		n.End = entry.End
		if s.indent != indent {
			return s.indent < indent
		}
		keyStart = s.pos
		if key, ok = s.key(blockWord); !ok {
			return false
		}
	}
	return false
}

// below reads a value that begins on a later line than its key or dash, or is left out.
func (s *Scanner) below(n *Node, indent int, inMap bool) bool {
	if !s.skipComment() || !s.skipEmptyLines() {
		return false
	}
	if s.indent > indent || inMap && s.indent == indent && s.atDash() {
		return s.block(n)
	}
	n.Plain, n.Start, n.End = true, n.lead, n.lead
	return true
}

// key reads a key and its colon.
func (s *Scanner) key(class uint8) (string, bool) {
	start := s.pos
	key, _, ok := s.scalar(class)
	if !ok || s.at(s.pos) != ':' || !isBlank(s.at(s.pos+1)) || s.pos-start > maxScannedKey {
		return "", false
	}
	s.pos++
	return key, true
}

// inline reads a value that ends on the line where it begins.
func (s *Scanner) inline(n *Node, class uint8) (ok bool) {
	n.Start = s.pos
	switch s.at(s.pos) {
	case '[':
		n.Kind = Seq
		ok = s.flow(n, ']')
	case '{':
		n.Kind = Map
		ok = s.flow(n, '}')
	default:
		n.Text, n.Plain, ok = s.scalar(class)
	}
	n.End = s.pos
	return ok
}

func (s *Scanner) flow(n *Node, closer byte) bool {
	if s.depth++; s.depth > MaxDepth/2 {
		return false
	}
	n.Flow = true
	children := Builder{Node: n}
	s.pos++
	s.skipSpaces()
	for count := 0; s.at(s.pos) != closer; count++ {
		child := s.node()
		child.KeyStart = s.pos
		if closer == '}' {
			key, ok := s.key(flowWord)
			if !ok || count >= maxScannedEntries || n.Get(key) != nil {
				return false
			}
			child.Key = key
		}
		child.lead = s.pos
		s.skipSpaces()
		if !s.inline(child, flowWord) {
			return false
		}
		children.link(child)
		s.skipSpaces()
		if s.at(s.pos) == ',' {
			s.pos++
			s.skipSpaces()
		} else if s.at(s.pos) != closer {
			return false
		}
	}
	s.pos++
	s.depth--
	return true
}

func (s *Scanner) scalar(class uint8) (text string, plain, ok bool) {
	switch c := s.at(s.pos); {
	case classes[c]&wordStart != 0:
	case c == '"' || c == '\'':
		text, ok = s.quoted(c)
		return text, false, ok
	case c != '-' && c != '.', s.at(s.pos+1) < '0', s.at(s.pos+1) > '9':
		return "", false, false
	}
	text, ok = s.plain(class)
	return text, true, ok
}

func (s *Scanner) plain(class uint8) (string, bool) {
	src, start, i := s.src, s.pos, s.pos
	for {
		for i < len(src) && classes[src[i]]&class != 0 {
			i++
		}
		next := i
		for s.at(next) == ' ' {
			next++
		}
		switch c := s.at(next); {
		case c == ':' && class == blockWord && !isBlank(s.at(next+1)), c != '#' && classes[c]&class != 0:
			i = next + 1
		case c >= utf8.RuneSelf:
			size := s.printable(next)
			if size == 0 {
				return "", false
			}
			i = next + size
		default:
			// Callers decline whatever may not follow a scalar.
			s.pos = i
			return src[start:i], true
		}
	}
}

func (s *Scanner) quoted(quote byte) (string, bool) {
	var unescaped []byte
	from := s.pos + 1
	for i := from; ; {
		c, next := s.at(i), s.at(i+1)
		switch {
		case quote == '\'' && c == quote && next == quote, quote == '"' && c == '\\' && (next == '"' || next == '\\'):
			unescaped = append(append(unescaped, s.src[from:i]...), next)
			i += 2
			from = i
		case quote == '"' && c == '\\' && strings.IndexByte("abfnrtvxuU", next) >= 0: // all that Go and YAML share
			r, _, tail, err := strconv.UnquoteChar(s.src[i:], quote)
			if err != nil {
				return "", false
			}
			unescaped = utf8.AppendRune(append(unescaped, s.src[from:i]...), r)
			i = len(s.src) - len(tail)
			from = i
		case c == quote:
			s.pos = i + 1
			if unescaped == nil {
				return s.src[from:i], true
			}
			return string(unescaped) + s.src[from:i], true
		default:
			size := s.printable(i)
			if size == 0 || quote == '"' && c == '\\' {
				return "", false
			}
			i += size
		}
	}
}
