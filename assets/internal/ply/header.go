package ply

import (
	"bytes"
	"encoding/binary"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/diorama-editor/diorama/internal/asset/imported"
)

const maxHeaderSize = 1 << 20

type scalar uint8

const (
	noScalar scalar = iota
	int8Scalar
	uint8Scalar
	int16Scalar
	uint16Scalar
	int32Scalar
	uint32Scalar
	float32Scalar
	float64Scalar
)

var scalars = map[string]scalar{
	"char": int8Scalar, "int8": int8Scalar, "uchar": uint8Scalar, "uint8": uint8Scalar,
	"short": int16Scalar, "int16": int16Scalar, "ushort": uint16Scalar, "uint16": uint16Scalar,
	"int": int32Scalar, "int32": int32Scalar, "uint": uint32Scalar, "uint32": uint32Scalar,
	"float": float32Scalar, "float32": float32Scalar, "double": float64Scalar, "float64": float64Scalar,
}

func (s scalar) size() int { return [...]int{0, 1, 1, 2, 2, 4, 4, 4, 8}[s] }

// full returns the value of a colour at its brightest.
func (s scalar) full() float64 { return [...]float64{1, 127, 255, 32767, 65535, 255, 255, 1, 1}[s] }

type property struct {
	name        string
	item, count scalar // a list has a count
}

type element struct {
	name       string
	count      int
	properties []property
}

// body reads the numbers that follow the header.
type body struct {
	order binary.ByteOrder // nil for text
	data  []byte
	text  string
	// The element that is being read, for errors.
	element *element
	index   int
}

type header struct {
	elements []element
	vertices int // the count of the first vertex element
	textures []string
}

func parseHeader(data []byte) (h header, b *body) {
	data = bytes.TrimPrefix(data, []byte("\ufeff"))
	text, _, found := bytes.Cut(data[:min(len(data), maxHeaderSize)], []byte("end_header"))
	if !found || !bytes.EqualFold(bytes.TrimSpace(text[:min(len(text), 3)]), []byte("ply")) {
		imported.Fail("it is not a PLY file, or is truncated within its header")
	}
	// The first byte of a binary body may look like the rest of a line's end, so it goes by how the header's lines end.
	b = &body{data: data[len(text)+len("end_header"):]}
	if b.data = bytes.TrimLeft(b.data, " \t"); bytes.Contains(text, []byte("\n")) {
		b.data = bytes.TrimPrefix(bytes.TrimPrefix(b.data, []byte("\r")), []byte("\n"))
	} else {
		b.data = bytes.TrimPrefix(b.data, []byte("\r"))
	}
	for lines := imported.NewLines(string(text)); lines.More(); {
		line := lines.Next()
		switch words := strings.Fields(line); {
		case len(words) < 2:
		case words[0] == "format":
			b.order = map[string]binary.ByteOrder{"binary_little_endian": binary.LittleEndian, "binary_big_endian": binary.BigEndian}[words[1]]
			if b.order == nil && words[1] != "ascii" {
				lines.Fail("the format %.40q is unknown", words[1])
			}
		case words[0] == "comment" && strings.EqualFold(words[1], "TextureFile") && len(words) > 2:
			_, name, _ := strings.Cut(line, words[1])
			h.textures = append(h.textures, imported.Name(strings.TrimSpace(name)))
		case words[0] == "element":
			count, err := strconv.ParseUint(words[len(words)-1], 10, 31)
			if err != nil {
				lines.Fail("the count of %.40s elements, %.20s, is out of range", words[1], words[len(words)-1])
			}
			h.elements = append(h.elements, element{name: words[1], count: int(count)})
		case words[0] == "property":
			p := property{name: strings.ToLower(words[len(words)-1]), item: scalars[words[len(words)-2]]}
			if words[1] == "list" && len(words) == 5 {
				p.count = scalars[words[2]]
			}
			if len(h.elements) == 0 || p.item == noScalar || words[1] == "list" && p.count == noScalar {
				lines.Fail("the property %.40q has an unknown type, or belongs to no element", p.name)
			}
			e := &h.elements[len(h.elements)-1]
			e.properties = append(e.properties, p)
		}
	}
	if i := slices.IndexFunc(h.elements, func(e element) bool { return e.name == "vertex" && len(e.properties) > 0 }); i >= 0 {
		h.vertices = h.elements[i].count
	}
	if b.order == nil {
		b.text = imported.View(b.data)
	}
	b.checkSize(h.elements)
	return h, b
}

// checkSize refuses counts that the body cannot hold, before memory is taken for them.
func (b *body) checkSize(elements []element) {
	var total, least float64
	for _, e := range elements {
		total += float64(e.count)
		for _, p := range e.properties {
			size := 2 // a digit and a space
			if b.order != nil {
				if size = p.item.size(); p.count != noScalar {
					size = p.count.size()
				}
			}
			least += float64(e.count) * float64(size)
		}
	}
	if least > float64(len(b.data)+1) {
		imported.Fail("the PLY file is truncated: it holds less than the %.0f elements that its header counts", total)
	}
}

func (b *body) fail(cause string) {
	imported.Fail("%.40s %d of %d: %s", b.element.name, b.index+1, b.element.count, cause)
}

func (b *body) next(s scalar) float64 {
	if b.order == nil {
		var word string
		if word, b.text = imported.Word(b.text); word == "" {
			b.fail("the file is truncated")
		}
		value, ok := imported.Number(word)
		if !ok {
			b.fail(strconv.Quote(word[:min(len(word), 20)]) + " is not a number")
		}
		return value
	}
	data := b.data
	if len(data) < s.size() {
		b.fail("the file is truncated")
	}
	switch b.data = data[s.size():]; s {
	case int8Scalar:
		return float64(int8(data[0]))
	case uint8Scalar:
		return float64(data[0])
	case int16Scalar:
		return float64(int16(b.order.Uint16(data)))
	case uint16Scalar:
		return float64(b.order.Uint16(data))
	case int32Scalar:
		return float64(int32(b.order.Uint32(data)))
	case uint32Scalar:
		return float64(b.order.Uint32(data))
	case float32Scalar:
		return float64(math.Float32frombits(b.order.Uint32(data)))
	}
	return math.Float64frombits(b.order.Uint64(data))
}

// values reads one property into list's memory.
func (b *body) values(budget *imported.Budget, p *property, list []float64) []float64 {
	count := 1.0
	if p.count != noScalar {
		if count = b.next(p.count); !(count >= 0 && count <= float64(len(b.data))) {
			b.fail("the file is truncated or corrupt: a list is longer than the file")
		}
	}
	list = list[:0]
	for range int(count) {
		list = imported.Append(budget, list, b.next(p.item))
	}
	return list
}
