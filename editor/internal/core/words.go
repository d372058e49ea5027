package core

import (
	"errors"
	"fmt"
	"math"
	"runtime"
	"strconv"
	"strings"

	"github.com/go-gl/mathgl/mgl64"
)

// Args is what follows a command's name.
type Args struct {
	Words []string // split as a shell splits them
	Rest  string   // as typed

	action *Action
}

// Usage returns the error for arguments that make no sense.
func (a Args) Usage() error {
	if a.action == nil {
		return errors.New("wrong arguments")
	}
	return errors.New(strings.TrimSpace("usage: " + a.action.Name + " " + a.action.Usage))
}

// Count returns the usage error unless there are least to most words.
func (a Args) Count(least, most int) error {
	if len(a.Words) < least || len(a.Words) > most {
		return a.Usage()
	}
	return nil
}

// Float reads word i as a finite number.
func (a Args) Float(i int) (float64, error) {
	if i >= len(a.Words) {
		return 0, a.Usage()
	}
	n, err := strconv.ParseFloat(a.Words[i], 64)
	if err != nil || math.IsNaN(n) || math.IsInf(n, 0) {
		return 0, fmt.Errorf("%q is not a finite number; %w", a.Words[i], a.Usage())
	}
	return n, nil
}

// Vec3 reads three numbers, starting at word i.
func (a Args) Vec3(i int) (v mgl64.Vec3, err error) {
	for axis := range v {
		if v[axis], err = a.Float(i + axis); err != nil {
			break
		}
	}
	return v, err
}

const blanks = " \t\r\n"

// CutWord takes one word off the front of line as a shell would, and returns
// the rest as typed.
func CutWord(line string) (word, rest string, err error) { return cutWord(line, onWindows) }

// onWindows has backslashes stay, since paths are full of them.
const onWindows = runtime.GOOS == "windows"

func cutWord(line string, windows bool) (word, rest string, err error) {
	line = strings.TrimLeft(line, blanks)
	var out strings.Builder
	var quote byte
	for i := 0; i < len(line); i++ {
		c := line[i]
		switch {
		case c == '\\' && i+1 < len(line) && escapes(quote, line[i+1], windows):
			i++
			out.WriteByte(line[i])
		case quote != 0 && c == quote:
			quote = 0
		case quote == 0 && (c == '"' || c == '\''):
			quote = c
		case quote == 0 && strings.IndexByte(blanks, c) >= 0:
			return out.String(), strings.Trim(line[i:], blanks), nil
		default:
			out.WriteByte(c)
		}
	}
	if quote != 0 {
		return "", "", fmt.Errorf("the quote %c is never closed", quote)
	}
	return out.String(), "", nil
}

// escapes reports whether a backslash before next is taken away.
func escapes(quote, next byte, windows bool) bool {
	if windows {
		return quote == 0 && strings.IndexByte(blanks+`"'`, next) >= 0
	}
	return quote == 0 || quote == '"' && strings.IndexByte("\"\\$`", next) >= 0
}

// SplitWords splits a line as a shell would.
func SplitWords(line string) (words []string, err error) {
	for line = strings.Trim(line, blanks); line != ""; {
		var word string
		if word, line, err = CutWord(line); err != nil {
			return nil, err
		}
		words = append(words, word)
	}
	return words, nil
}

// JoinWords is the reverse of SplitWords.
func JoinWords(words []string) string {
	quoted := make([]string, len(words))
	for i, word := range words {
		quoted[i] = quoteWord(word, onWindows)
	}
	return strings.Join(quoted, " ")
}

func quoteWord(word string, windows bool) string {
	switch {
	case word != "" && !strings.ContainsAny(word, blanks+`"'\`):
		return word
	case windows:
		return `"` + strings.ReplaceAll(word, `"`, `"'"'"`) + `"`
	}
	return `"` + strings.NewReplacer(`\`, `\\`, `"`, `\"`).Replace(word) + `"`
}

// Toggle reads the words from at onward as "on" or "off". With none, it gives the opposite of now.
func (a Args) Toggle(at int, now bool) (bool, error) {
	switch strings.Join(a.Words[at:], " ") {
	case "":
		return !now, nil
	case "on":
		return true, nil
	case "off":
		return false, nil
	}
	return now, a.Usage()
}
