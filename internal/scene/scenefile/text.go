package scenefile

import (
	"bytes"
	"errors"
	"io"
	"unsafe"

	"github.com/diorama-editor/diorama/internal/base/yamltext"
)

// Text is a file's content in pieces, which nothing may change. Most of them are parts of the
// opened text, so saving a large scene takes next to no memory.
type Text [][]byte

// Len counts the bytes.
func (t Text) Len() (size int) {
	for _, piece := range t {
		size += len(piece)
	}
	return size
}

// Bytes joins the pieces in a new slice.
func (t Text) Bytes() []byte { return bytes.Join(t, nil) }

// Equal reports whether two texts have the same bytes, however they are divided.
func (t Text) Equal(other Text) bool {
	if t.Len() != other.Len() {
		return false
	}
	rest := cursor{later: t}
	for _, piece := range other {
		if !rest.take(piece) {
			return false
		}
	}
	return true
}

// IsIn reports whether r holds exactly t, without keeping what it reads.
func (t Text) IsIn(r io.Reader) (bool, error) {
	rest, left, buffer := cursor{later: t}, t.Len(), make([]byte, 256<<10)
	for {
		n, err := r.Read(buffer)
		if left -= n; !rest.take(buffer[:n]) {
			return false, nil
		}
		if errors.Is(err, io.EOF) {
			return left == 0, nil
		} else if err != nil {
			return false, err
		}
	}
}

// cursor is what is left of a text.
type cursor struct {
	piece []byte
	later Text
}

// take passes data, if that is what comes next.
func (c *cursor) take(data []byte) bool {
	for len(data) > 0 {
		if len(c.piece) == 0 {
			if len(c.later) == 0 {
				return false
			}
			c.piece, c.later = c.later[0], c.later[1:]
		}
		n := min(len(c.piece), len(data))
		if !bytes.Equal(c.piece[:n], data[:n]) {
			return false
		}
		c.piece, data = c.piece[n:], data[n:]
	}
	return true
}

// longRun is the size from which output shares a run instead of copying it.
const longRun = 64 << 10

// output makes a text of few pieces.
type output struct {
	encoding yamltext.Encoding
	text     Text
	short    []byte // the short runs since the last piece
	midLine  bool
}

func (o *output) write(text string) {
	if text == "" {
		return
	}
	o.midLine = text[len(text)-1] != '\n'
	if text = o.encoding.Encode(text); len(text) >= longRun {
		o.endPiece()
		o.text = append(o.text, unsafe.Slice(unsafe.StringData(text), len(text)))
		return
	}
	if len(o.short) >= longRun {
		o.endPiece()
		o.short = make([]byte, 0, longRun+longRun/16)
	}
	o.short = append(o.short, text...)
}

func (o *output) endPiece() {
	if len(o.short) > 0 {
		o.text, o.short = append(o.text, o.short), nil
	}
}

func (o *output) finish() (Text, error) {
	if o.endPiece(); o.text.Len() > MaxSize {
		return nil, errors.New("the scene's text is larger than a file can be")
	}
	return o.text, nil
}
