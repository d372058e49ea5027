package yamltext

import (
	"strings"
	"unicode/utf8"
)

// locator finds byte offsets for yaml.v3's lines and columns, and the ends of scalars.
type locator struct {
	src   string
	lines []int
	// The last place found. Going on from it keeps a text of one long line linear.
	line, column, position int
}

func newLocator(src string, start int) *locator {
	l := &locator{src: src, lines: []int{start}}
	for i := start; i < len(src); i++ {
		if size := breakSize(src, i); size > 0 {
			i += size - 1
			l.lines = append(l.lines, i+1)
		}
	}
	return l
}

// breakSize returns the length of the line break at i, or 0.
func breakSize(src string, i int) int {
	switch c := src[i]; {
	case c > '\r' && c < utf8.RuneSelf:
	case strings.HasPrefix(src[i:], "\r\n"), strings.HasPrefix(src[i:], "\u0085"):
		return 2
	case c == '\n', c == '\r':
		return 1
	case strings.HasPrefix(src[i:], "\u2028"), strings.HasPrefix(src[i:], "\u2029"):
		return 3
	}
	return 0
}

// offset takes a line and a column in characters, both counted from 1.
func (l *locator) offset(line, column int) int {
	if line < 1 || line > len(l.lines) {
		return len(l.src)
	}
	if line != l.line || column < l.column {
		l.line, l.column, l.position = line, 1, l.lines[line-1]
	}
	for ; l.column < column && l.position < len(l.src); l.column++ {
		_, size := utf8.DecodeRuneInString(l.src[l.position:])
		l.position += size
	}
	return l.position
}

func (l *locator) at(i int) byte {
	if i < len(l.src) {
		return l.src[i]
	}
	return '\n'
}

// spaceSize returns the length of the white space or line break at i, or 0.
func spaceSize(src string, i int) int {
	if src[i] == ' ' || src[i] == '\t' {
		return 1
	}
	return breakSize(src, i)
}

func (l *locator) lineEnd(i int) int {
	for i < len(l.src) && breakSize(l.src, i) == 0 {
		i++
	}
	return i
}

// skip passes white space, comments and the given punctuation.
func (l *locator) skip(i int, punctuation string) int {
	for i < len(l.src) {
		switch size := spaceSize(l.src, i); {
		case size > 0:
			i += size
		case l.src[i] == '#':
			i = l.lineEnd(i)
		case strings.IndexByte(punctuation, l.src[i]) >= 0:
			i++
		default:
			return i
		}
	}
	return len(l.src)
}

// skipProperties passes one anchor and one tag, and also returns where the last of them ends.
func (l *locator) skipProperties(i int) (body, end int) {
	for end = i; l.at(i) == '&' || l.at(i) == '!'; i = l.skip(end, "") {
		stops := ""
		if l.src[i] == '&' {
			stops = ",]}:?"
		}
		for end = i; end < len(l.src) && spaceSize(l.src, end) == 0 && strings.IndexByte(stops, l.src[end]) < 0; {
			end++
		}
	}
	return i, end
}

func (l *locator) quotedEnd(start int) int {
	quote := l.at(start)
	for i := start + 1; i < len(l.src); i++ {
		switch c := l.src[i]; {
		case quote == '"' && c == '\\', quote == '\'' && c == quote && l.at(i+1) == quote:
			i++
		case c == quote:
			return i + 1
		}
	}
	return len(l.src)
}

// plainEnd uses the fact that folding changes nothing but white space.
func (l *locator) plainEnd(i int, value string) int {
	for v := 0; v < len(value) && i < len(l.src); {
		if size := spaceSize(value, v); size > 0 {
			v += size
		} else if size := spaceSize(l.src, i); size > 0 {
			i += size
		} else {
			i, v = i+1, v+1
		}
	}
	return i
}

func (l *locator) blockScalarEnd(header int, value string) int {
	if strings.TrimSpace(value) == "" {
		end := header
		for strings.IndexByte("|>+-123456789", l.at(end)) >= 0 {
			end++
		}
		return end
	}
	return l.lineEnd(l.plainEnd(l.lineEnd(header), value))
}

// LineStart returns the offset of the line that holds i.
func LineStart(src string, i int) int { return strings.LastIndexByte(src[:i], '\n') + 1 }

// NextLine returns the offset of the line after the one that holds i, or the end of the text.
func NextLine(src string, i int) int {
	if n := strings.IndexByte(src[i:], '\n'); n >= 0 {
		return i + n + 1
	}
	return len(src)
}

// LineEnd returns the offset of the line break that follows i, or the end of the text.
func LineEnd(src string, i int) int {
	return i + len(strings.TrimRight(src[i:NextLine(src, i)], "\r\n"))
}

// Column counts the bytes before i on its line.
func Column(src string, i int) int {
	return len(strings.TrimPrefix(src[LineStart(src, i):i], BOM))
}

// BOM is the byte order mark that may begin a text.
const BOM = "\ufeff"
