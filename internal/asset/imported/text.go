package imported

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode/utf8"
	"unsafe"

	"golang.org/x/text/encoding/charmap"

	"github.com/diorama-editor/diorama/internal/base/yamltext"
)

// Text returns a text file's content without a byte order mark. It shares data's memory where it can.
func Text(data []byte) string {
	text, _, err := yamltext.Decode(data)
	if err != nil {
		Fail("%w", err)
	}
	return text[yamltext.TextStart(text):]
}

// View returns bytes that do not change as a string.
func View(data []byte) string { return unsafe.String(unsafe.SliceData(data), len(data)) }

// Name copies a name out of a file. One that is not UTF-8 is read as Windows-1252, as scenes already spell it.
func Name(written string) string {
	const longest = 1023
	if len(written) > longest {
		written = strings.ToValidUTF8(written[:longest], "")
	}
	if !utf8.ValidString(written) {
		written, _ = charmap.Windows1252.NewDecoder().String(written) // every byte has a meaning
	}
	return strings.Clone(written)
}

// Word splits off the first word of text. Control characters count as spaces.
func Word(text string) (word, rest string) {
	start := 0
	for start < len(text) && text[start] <= ' ' {
		start++
	}
	end := start
	for end < len(text) && text[end] > ' ' {
		end++
	}
	return text[start:end], text[end:]
}

// Number parses a number as programs print it: with a decimal comma too, and with the
// spellings that C libraries have for NaN and infinity.
func Number(word string) (value float64, ok bool) {
	if value, ok = shortDecimal(word); ok {
		return value, true
	}
	value, err := strconv.ParseFloat(strings.Replace(word, ",", ".", 1), 64)
	if err == nil || math.IsInf(value, 0) {
		return value, true
	}
	word = strings.ToLower(strings.TrimLeft(word, "+-"))
	return math.NaN(), strings.HasPrefix(word, "1.#") || strings.HasPrefix(word, "nan")
}

// shortDecimal is the common case, in which digits and divisor are both exact and one division rounds correctly.
func shortDecimal(word string) (value float64, ok bool) {
	const exactDigits = 15
	digits, negative := strings.CutPrefix(word, "-")
	if len(digits) > exactDigits || digits == "" || digits == "." {
		return 0, false
	}
	whole, places := int64(0), -1
	for i := range len(digits) {
		if digit := digits[i] - '0'; digit <= 9 {
			whole = 10*whole + int64(digit)
		} else if digits[i] == '.' && places < 0 {
			places = len(digits) - i - 1
		} else {
			return 0, false
		}
	}
	if value = float64(whole); places > 0 {
		value /= math.Pow10(places)
	}
	if negative {
		value = -value
	}
	return value, true
}

// Linear decodes a vertex colour, which these formats store as sRGB.
func Linear(v float64) float32 {
	if v <= 0.04045 {
		return float32(v / 12.92)
	}
	return float32(math.Pow((v+0.055)/1.055, 2.4))
}

// Lines reads a text line by line. A line ends with LF, CRLF or CR.
type Lines struct {
	Number int // of the line that was last read
	rest   string
	end    byte
}

// NewLines starts before the first line.
func NewLines(text string) *Lines {
	if !strings.Contains(strings.TrimSpace(text), "\n") {
		return &Lines{rest: text, end: '\r'}
	}
	return &Lines{rest: text, end: '\n'}
}

// More reports whether a line is left.
func (l *Lines) More() bool { return l.rest != "" }

// Next returns the next line without its end, and after the last an empty one.
func (l *Lines) Next() string {
	line := l.rest
	if l.Number++; l.rest == "" {
		return ""
	}
	if at := strings.IndexByte(line, l.end); at >= 0 {
		line, l.rest = line[:at], line[at+1:]
	} else {
		l.rest = ""
	}
	return strings.TrimSuffix(line, "\r")
}

// Fail ends the import with an error about the line that was last read.
func (l *Lines) Fail(format string, args ...any) {
	Fail("line %d: %s", l.Number, fmt.Sprintf(format, args...))
}
