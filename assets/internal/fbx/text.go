package fbx

import (
	"strings"

	"github.com/diorama-editor/diorama/internal/asset/imported"
)

// textParser finds the elements of an ASCII file: "Name: values", then perhaps children in braces.
type textParser struct {
	*file
	at int
}

func (f *file) parseText() {
	if strings.HasPrefix(f.data, binaryMagic[:len(binaryMagic)-1]) {
		imported.Fail("it is a binary FBX file that is truncated, or was damaged by being copied as text")
	}
	if head := f.data[:min(len(f.data), 1<<16)]; !strings.Contains(head, "FBX") && !strings.Contains(head, "Objects:") {
		imported.Fail("it is not an FBX file, or is truncated within its header")
	}
	p := textParser{file: f}
	f.root.children = p.elements(0)
	f.version = int(f.first(f.root.child("FBXHeaderExtension").child("FBXVersion")).integer)
}

// skipTo moves to the next of a character, or to the end.
func (p *textParser) skipTo(c byte) {
	if n := strings.IndexByte(p.data[p.at:], c); n >= 0 {
		p.at += n
	} else {
		p.at = len(p.data)
	}
}

func (p *textParser) elements(depth int) []element {
	if depth > maxDepth {
		p.failAt(p.at, "its elements nest deeper than the limit of %d", maxDepth)
	}
	first := len(p.pending)
	for p.at < len(p.data) {
		switch c := p.data[p.at]; {
		case c <= ' ' || c == ',':
			p.at++
		case c == ';':
			p.skipTo('\n')
		case c == '}' && depth > 0:
			p.at++
			return p.adopt(first)
		default:
			e := p.element(depth)
			p.pending = imported.Append(p.Budget, p.pending, e)
		}
	}
	if depth > 0 {
		p.failAt(p.at, "the file is truncated: a brace is not closed")
	}
	return p.adopt(first)
}

func endsWord(c byte) bool {
	return c <= ' ' || c == ',' || c == ':' || c == '{' || c == '}' || c == '"' || c == ';'
}

func (p *textParser) element(depth int) element {
	e := element{at: p.at}
	for p.at < len(p.data) && !endsWord(p.data[p.at]) {
		p.at++
	}
	if e.name = p.data[e.at:p.at]; e.name == "" || !strings.HasPrefix(p.data[p.at:], ":") {
		p.failAt(p.at, "the file is truncated or corrupt: a name and a colon belong here")
	}
	p.at++
	start := p.at
	p.skipValues()
	if e.values = p.data[start:p.at]; !strings.HasPrefix(p.data[p.at:], "{") {
		return e
	}
	if p.at++; !strings.HasPrefix(strings.TrimSpace(e.values), "*") {
		e.children = p.elements(depth + 1)
		return e
	}
	// An array is "*count { a: numbers }".
	start = p.at
	if p.skipTo('}'); p.at == len(p.data) {
		p.failAt(e.at, "the file is truncated within the array %s", e.name)
	}
	_, e.values, _ = strings.Cut(p.data[start:p.at], "a:")
	p.at++
	return e
}

// skipValues moves to a brace or to the next element's name. Values may span lines.
func (p *textParser) skipValues() {
	for start := p.at; p.at < len(p.data); p.at++ {
		switch p.data[p.at] {
		case '{', '}':
			return
		case ':':
			for p.at > start && !endsWord(p.data[p.at-1]) {
				p.at--
			}
			return
		case '"':
			p.at++
			if p.skipTo('"'); p.at == len(p.data) {
				p.failAt(start, "the file is truncated: a quotation mark is not closed")
			}
		case ';':
			p.skipTo('\n')
			p.at--
		}
	}
}

func (c *cursor) nextWord() (word string, quoted bool) {
	s := c.rest
	for s != "" && endsWord(s[0]) {
		switch s[0] {
		case '"':
			word, c.rest, _ = strings.Cut(s[1:], `"`)
			return word, true
		case ';':
			_, s, _ = strings.Cut(s, "\n")
		default:
			s = s[1:]
		}
	}
	end := 0
	for end < len(s) && !endsWord(s[end]) {
		end++
	}
	c.rest = s[end:]
	return s[:end], false
}
