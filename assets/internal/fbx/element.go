package fbx

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/diorama-editor/diorama/internal/asset/imported"
)

// maxDepth bounds the nesting of elements.
const maxDepth = 64

// element is one record of the file. Its values stay encoded until they are asked for, since most never are.
type element struct {
	name     string
	values   string
	children []element
	at       int // the offset in the file
}

// absent stands for an element that the file lacks.
var absent = &element{}

func (e *element) child(name string) *element {
	for i := range e.children {
		if e.children[i].name == name {
			return &e.children[i]
		}
	}
	return absent
}

// file is a parsed FBX file.
type file struct {
	*imported.Budget
	data              string
	binary, bigEndian bool
	version           int
	root              element

	pending  []element // the children of the elements that are being parsed
	inflater inflater
}

func (f *file) parse(data []byte) {
	if f.binary = strings.HasPrefix(imported.View(data), binaryMagic); f.binary {
		f.data = imported.View(data)
		f.parseBinary()
	} else {
		f.data = imported.Text(data)
		f.parseText()
	}
}

// adopt returns the pending elements from first on, as the children of one.
func (f *file) adopt(first int) []element {
	children := imported.Make[element](f.Budget, len(f.pending)-first)
	copy(children, f.pending[first:])
	f.pending = f.pending[:first]
	return children
}

// failAt ends the import with an error about a place in the file.
func (f *file) failAt(offset int, format string, args ...any) {
	place := fmt.Sprint("byte ", offset)
	if !f.binary {
		place = fmt.Sprint("line ", 1+strings.Count(f.data[:min(offset, len(f.data))], "\n"))
	}
	imported.Fail("%s: %s", place, fmt.Sprintf(format, args...))
}

type valueKind uint8

const (
	noValue valueKind = iota
	integerValue
	realValue
	textValue // a quoted string, or binary data
	wordValue // a bare word or letter
)

type value struct {
	kind    valueKind
	integer int64
	real    float64
	text    string
}

func integer(n int64) value  { return value{kind: integerValue, integer: n, real: float64(n)} }
func real64(x float64) value { return value{kind: realValue, integer: int64(x), real: x} }

func (v value) isNumber() bool { return v.kind == integerValue || v.kind == realValue }

// cursor reads an element's values in turn. After the last it gives values of no kind.
type cursor struct {
	file *file
	rest string
}

func (f *file) values(e *element) cursor { return cursor{f, e.values} }

func (f *file) first(e *element) value {
	c := f.values(e)
	return c.next()
}

func (c *cursor) next() value {
	if c.file.binary {
		return c.nextBinary()
	}
	word, quoted := c.nextWord()
	switch {
	case quoted:
		return value{kind: textValue, text: strings.ReplaceAll(word, "&quot;", `"`)}
	case word == "":
		return value{}
	case word[0] <= '9' && !strings.Contains(word, "."):
		if n, err := strconv.ParseInt(word, 10, 64); err == nil {
			return integer(n)
		}
	}
	if len(word) > 1 {
		if x, ok := imported.Number(word); ok {
			return real64(x)
		}
	}
	if word == "Y" || word == "T" {
		return value{kind: wordValue, text: word, integer: 1, real: 1}
	}
	return value{kind: wordValue, text: word}
}

type number interface{ int32 | int64 | float64 }

// array returns an element's numbers, whether they are one array, as from version 7, or a list of values.
func array[T number](f *file, e *element) []T {
	if e.values == "" {
		return nil
	}
	if f.binary && isArrayType(e.values[0]) {
		return binaryArray[T](f, e)
	}
	count := len(e.values) / 5
	if !f.binary {
		count = strings.Count(e.values, ",") + 1
	}
	list, whole := imported.Make[T](f.Budget, count)[:0], T(1)/2 == 0
	for c := f.values(e); ; {
		switch v := c.next(); {
		case v.kind == noValue:
			return list
		case !v.isNumber():
			f.failAt(e.at, "%s holds %.20q where a number belongs", e.name, v.text)
		case whole:
			list = imported.Append(f.Budget, list, T(v.integer))
		default:
			list = imported.Append(f.Budget, list, T(v.real))
		}
	}
}

// floatBits returns an array of float32 as their bits, for those that have integers packed into them.
// Text files from version 7.2 on print the bits.
func (f *file) floatBits(e *element) []uint32 {
	if f.binary && strings.HasPrefix(e.values, "f") {
		raw, count := f.arrayBytes(e)
		bits := imported.Make[uint32](f.Budget, count)
		for i := range bits {
			bits[i] = f.uint32(raw[4*i:])
		}
		return bits
	}
	numbers := array[float64](f, e)
	printsBits := !f.binary && f.version >= 7200 && !strings.Contains(e.values, ".")
	bits := imported.Make[uint32](f.Budget, len(numbers))
	for i, x := range numbers {
		if bits[i] = math.Float32bits(float32(x)); printsBits {
			bits[i] = uint32(int64(x))
		}
	}
	return bits
}
