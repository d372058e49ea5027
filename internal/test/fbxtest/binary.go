package fbxtest

import (
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"math"
	"regexp"
	"strconv"
	"strings"
)

var valuePattern = regexp.MustCompile(`"[^"]*"|[^\s,{]+`)

type byteOrder interface {
	binary.ByteOrder
	binary.AppendByteOrder
}

// Binary returns the file in its binary form, with its arrays compressed.
func (f *File) Binary() []byte { return f.encode(binary.LittleEndian, 0) }

// BigEndian is Binary in the other byte order.
func (f *File) BigEndian() []byte { return f.encode(binary.BigEndian, 1) }

func (f *File) encode(order byteOrder, mark byte) []byte {
	const recordHeader = 13
	out := order.AppendUint32(append([]byte("Kaydara FBX Binary  \x00\x1a"), mark), 7400)
	var open []int
	closeRecord := func(at int) { order.PutUint32(out[at:], uint32(len(out))) }
	for lines := strings.Split(string(f.Text()), "\n")[1:]; lines[0] != ""; lines = lines[1:] {
		name, rest, _ := strings.Cut(lines[0], ":")
		if name == "}" {
			out = append(out, make([]byte, recordHeader)...)
			closeRecord(open[len(open)-1])
			open = open[:len(open)-1]
			continue
		}
		at, words := len(out), valuePattern.FindAllString(rest, -1)
		var values []byte
		if strings.HasPrefix(rest, " *") {
			values, rest, lines = appendArray(order, nil, name, strings.Split(strings.TrimPrefix(lines[1], "a: "), ",")), "", lines[2:]
		} else {
			for _, word := range words {
				values = appendValue(order, values, word, name, rest)
			}
		}
		out = order.AppendUint32(order.AppendUint32(order.AppendUint32(out, 0), uint32(len(words))), uint32(len(values)))
		out = append(append(append(out, byte(len(name))), name...), values...)
		if closeRecord(at); strings.HasSuffix(rest, "{") {
			open = append(open, at)
		}
	}
	return append(out, make([]byte, recordHeader)...)
}

func appendValue(order byteOrder, out []byte, word, name, line string) []byte {
	if word[0] == '"' {
		text := strings.Trim(word, `"`)
		if class, label, found := strings.Cut(text, "::"); found {
			text = label + "\x00\x01" + class
		}
		return append(order.AppendUint32(append(out, 'S'), uint32(len(text))), text...)
	}
	switch number := parse(word); {
	case name == "P" && !strings.Contains(line, "KTime"):
		return order.AppendUint64(append(out, 'D'), math.Float64bits(number))
	case strings.Contains(line, `"`):
		return order.AppendUint64(append(out, 'L'), uint64(int64(number)))
	default:
		return order.AppendUint32(append(out, 'I'), uint32(int32(number)))
	}
}

func parse(word string) float64 {
	number, _ := strconv.ParseFloat(word, 64)
	return number
}

func appendArray(order byteOrder, out []byte, name string, words []string) []byte {
	var items []byte
	kind := byte('d')
	for _, word := range words {
		switch number := parse(word); {
		case name == "KeyTime":
			kind, items = 'l', order.AppendUint64(items, uint64(int64(number)))
		case name == "KeyValueFloat":
			kind, items = 'f', order.AppendUint32(items, math.Float32bits(float32(number)))
		case name == "KeyAttrDataFloat":
			kind, items = 'f', order.AppendUint32(items, uint32(int32(number)))
		case strings.Contains(name, "Index") || strings.HasPrefix(name, "KeyAttr") || name == "Materials":
			kind, items = 'i', order.AppendUint32(items, uint32(int32(number)))
		default:
			items = order.AppendUint64(items, math.Float64bits(number))
		}
	}
	var packed bytes.Buffer
	w := zlib.NewWriter(&packed)
	_, _ = w.Write(items)
	_ = w.Close()
	out = order.AppendUint32(order.AppendUint32(append(out, kind), uint32(len(words))), 1)
	return append(order.AppendUint32(out, uint32(packed.Len())), packed.Bytes()...)
}
