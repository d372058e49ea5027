package yamltext

import (
	"reflect"
	"regexp"
	"strconv"
	"strings"
	"unicode/utf8"

	"gopkg.in/yaml.v3"
)

// Error is a fault at a place in a text.
type Error struct {
	Offset  int
	Message string
	// Incomplete is set where the parsed range may be right as a part of a longer text.
	Incomplete bool
}

func (e *Error) Error() string { return e.Message }

// Quoted shows a user's text in a message, cut short where it is long.
func Quoted(text string) string {
	const limit = 60
	if len(text) > limit {
		return strconv.Quote(strings.ToValidUTF8(text[:limit], "")) + "..."
	}
	return strconv.Quote(text)
}

// Positions turns offsets into lines and columns. It is fastest for rising offsets.
type Positions struct {
	Text           string
	offset, breaks int
}

// At returns the line and the column in characters, both counted from 1.
func (p *Positions) At(offset int) (line, column int) {
	offset = min(offset, len(p.Text))
	if offset < p.offset {
		p.breaks -= strings.Count(p.Text[offset:p.offset], "\n")
	} else {
		p.breaks += strings.Count(p.Text[p.offset:offset], "\n")
	}
	p.offset = offset
	return p.breaks + 1, utf8.RuneCountInString(p.Text[offset-Column(p.Text, offset):offset]) + 1
}

var errorPrefix = regexp.MustCompile(`^yaml: (line \d+: )?`)

// syntaxError gives yaml.v3's error its exact place. The message has no column and often the line
// of the enclosing block, but the decoder still holds the marks, and reflection may read them.
func (c *converter) syntaxError(decoder *yaml.Decoder, err error) *Error {
	e := &Error{Message: errorPrefix.ReplaceAllString(err.Error(), "")}
	mark := func(path ...string) int {
		return c.offset(intField(decoder, append(path, "line")...)+1, intField(decoder, append(path, "column")...)+1)
	}
	e.Offset = mark("parser", "parser", "problem_mark")
	has := func(part string) bool { return strings.Contains(e.Message, part) }
	switch {
	case has("unknown anchor"):
		e.Offset, e.Incomplete = mark("parser", "event", "start_mark"), true
	case has("UTF-8"), has("Unicode character") && !has("escape"), has("control characters"):
		e.Offset = min(c.lines[0]+intField(decoder, "parser", "parser", "problem_offset"), len(c.src))
		e.Message += "; save the file as UTF-8 text"
	case has("exceeded max depth"):
		return tooDeep(&Node{Start: e.Offset})
	case has("unexpected end of stream"), has("unexpected document indicator"):
		e.Offset, e.Incomplete = mark("parser", "parser", "context_mark"), true
		e.Message = "this quote is never closed"
	case has("did not find expected ',' or"):
		e.Offset, e.Incomplete = mark("parser", "parser", "context_mark"), e.Offset == len(c.src)
		e.Message = "this bracket is not closed, or a comma is missing inside it"
	case has("could not find expected ':'") && noBreakSpace(c.src[c.lines[0]:NextLine(c.src, e.Offset)]) < 0:
		e.Offset = mark("parser", "parser", "context_mark")
		e.Message += "; a key needs a colon and a space after it"
	case strings.HasPrefix(c.src[e.Offset:], "```"):
		e.Message = "this is a Markdown code fence, not YAML; remove the lines that begin with ```"
	case noBreakSpace(c.src[c.lines[0]:NextLine(c.src, e.Offset)]) >= 0:
		e.Offset = c.lines[0] + noBreakSpace(c.src[c.lines[0]:])
		e.Message = NoBreakSpaceMessage
	case strings.Contains(c.indentation(e.Offset), "\t"):
		e.Message = "this line is indented with a tab; YAML allows only spaces"
	case has("mapping values are not allowed"):
		e.Message += "; check this line's indentation, or put quotes around a text that contains \": \""
	case has("did not find expected key"), has("did not find expected '-'"):
		e.Message += "; check this line's indentation"
	}
	e.Incomplete = e.Incomplete || e.Offset == len(c.src) || has("undefined tag handle")
	return e
}

// NoBreakSpaceMessage explains what text copied from a web page often holds.
const NoBreakSpaceMessage = "a no-break space (U+00A0) stands where YAML needs a plain space"

// noBreakSpace returns the offset of one that follows a colon, a dash or indentation, or -1.
func noBreakSpace(text string) int {
	if found := misplacedSpace.FindStringIndex(text); found != nil {
		return found[1] - len("\u00a0")
	}
	return -1
}

var misplacedSpace = regexp.MustCompile(`(?m)^ *(-|(- )?\w+:)?\x{a0}`)

func (c *converter) indentation(offset int) string {
	line := c.src[LineStart(c.src, offset):]
	return line[:len(line)-len(strings.TrimLeft(line, " \t"))]
}

// intField follows a path of struct fields, and returns 0 where it leads nowhere.
func intField(root *yaml.Decoder, path ...string) int {
	v := reflect.ValueOf(root)
	for _, name := range path {
		if v = reflect.Indirect(v); v.Kind() != reflect.Struct {
			return 0
		}
		v = v.FieldByName(name)
	}
	if !v.CanInt() {
		return 0
	}
	return int(v.Int())
}
