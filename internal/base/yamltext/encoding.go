package yamltext

import (
	"bytes"
	"errors"
	"strings"
	"unsafe"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
)

// Encoding is how a file's bytes differ from UTF-8 with line feeds. The zero value changes nothing.
type Encoding struct {
	utf16 encoding.Encoding
	oldCR bool // lines end with a carriage return alone
}

// Decode returns a file's text, which may share data's memory: data must not change afterwards.
func Decode(data []byte) (string, Encoding, error) {
	var e Encoding
	if bytes.HasPrefix(data, []byte{0xff, 0xfe}) {
		e.utf16 = unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
	} else if bytes.HasPrefix(data, []byte{0xfe, 0xff}) {
		e.utf16 = unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)
	}
	text := unsafe.String(unsafe.SliceData(data), len(data))
	if e.utf16 != nil {
		decoded, err := e.utf16.NewDecoder().String(text)
		if err != nil || e.Encode(decoded) != text {
			return "", e, errors.New("the file begins as UTF-16 but is damaged; save it as UTF-8 text")
		}
		text = decoded
	}
	if e.oldCR = !strings.Contains(text, "\n") && strings.Contains(text, "\r"); e.oldCR {
		text = strings.ReplaceAll(text, "\r", "\n")
	}
	return text, e, nil
}

// Encode turns whole characters of the text back into the file's bytes.
func (e Encoding) Encode(text string) string {
	if e.oldCR {
		text = strings.ReplaceAll(text, "\n", "\r")
	}
	if e.utf16 != nil {
		// This encoder replaces what it cannot encode, and never fails.
		text, _ = e.utf16.NewEncoder().String(text)
	}
	return text
}

// TextStart returns the offset that follows a byte order mark.
func TextStart(text string) int { return len(text) - len(strings.TrimPrefix(text, BOM)) }
