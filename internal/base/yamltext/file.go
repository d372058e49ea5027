package yamltext

import (
	"errors"
	"fmt"
	"math"
	"strings"
)

// File is a small file of "key: value" lines that is read whole: a material, a .meta or diorama.yaml.
type File struct {
	Name string // for messages
	Text string
	Root *Node // a mapping, or null for a file that holds no data

	encoding Encoding
	aliases  []Alias
}

// Open reads a file of at most limit bytes. Its error is a [Problem].
func Open(name string, data []byte, limit int) (*File, error) {
	f := &File{Name: name}
	if len(data) > limit {
		return nil, f.Problem(0, "the file has %d bytes; the limit is %d", len(data), limit)
	}
	var doc *Document
	var err error
	if f.Text, f.encoding, err = Decode(data); err == nil {
		doc, err = Parse(f.Text, TextStart(f.Text), len(f.Text))
	}
	if at := ConflictMarker(f.Text); at >= 0 && (err != nil || doc.Root.Kind != Map || strings.HasPrefix(f.Text[at:], "<<<<<<< ")) {
		return nil, f.Problem(at, "unresolved merge conflict; keep one side and remove git's markers")
	}
	if err != nil {
		located := &Error{Message: err.Error()}
		errors.As(err, &located)
		return nil, f.Problem(located.Offset, "%s", located.Message)
	}
	if at := noBreakSpace(f.Text); at >= 0 && doc.Root.Kind != Map {
		return nil, f.Problem(at, NoBreakSpaceMessage)
	}
	if !doc.Root.IsNull() && doc.Root.Kind != Map {
		return nil, f.Problem(doc.Root.Start, "expected lines of \"key: value\", found %s", Describe(doc.Root))
	}
	f.Root, f.aliases = doc.Root, doc.Aliases
	return f, nil
}

// Problem is a fault at a place in a file.
type Problem struct {
	File         string
	Line, Column int
	Message      string
}

func (p Problem) Error() string {
	return fmt.Sprintf("%s:%d:%d: %s", p.File, p.Line, p.Column, p.Message)
}

// Problem describes a fault at an offset of the text.
func (f *File) Problem(offset int, format string, args ...any) Problem {
	positions := Positions{Text: f.Text}
	line, column := positions.At(offset)
	return Problem{f.Name, line, column, fmt.Sprintf(format, args...)}
}

// CheckVersion refuses a file whose "diorama:" line is not a version from 1 to newest. The line may be left out.
func (f *File) CheckVersion(newest int) error {
	n := f.Root.Get("diorama")
	if n == nil {
		return nil
	}
	version, ok := n.Number()
	if !ok || version < 1 || version != math.Trunc(version) {
		return f.Problem(n.Start, "diorama: expected a format version such as %d, found %s", newest, Describe(n))
	}
	if version > float64(newest) {
		return f.Problem(n.Start, "the file has format version %s, which is newer than this build's %d; update Diorama to open it", n.Text, newest)
	}
	return nil
}

// ConflictMarker returns the offset of git's first marker line, or -1.
func ConflictMarker(text string) int {
	for _, marker := range []string{"<<<<<<<", "=======", ">>>>>>>"} {
		if start := TextStart(text); strings.HasPrefix(text[start:], marker) {
			return start
		}
		if at := strings.Index(text, "\n"+marker); at >= 0 {
			return at + 1
		}
	}
	return -1
}

// LineBreak returns how the first line of a text ends, which new lines follow.
func LineBreak(text string) string {
	if strings.HasSuffix(text[:NextLine(text, 0)], "\r\n") {
		return "\r\n"
	}
	return "\n"
}

func (f *File) style() Style {
	s := Style{EOL: LineBreak(f.Text), Indent: DefaultStyle.Indent}
	for n := range f.Root.Children() {
		if n.Kind == Map && !n.Flow && n.Editable() && !n.inherited && !n.merges {
			s.Indent = max(1, Column(f.Text, n.First.KeyStart)-Column(f.Text, n.KeyStart))
			break
		}
	}
	return s
}

// Format returns the text of a new file that holds the mapping n.
func Format(n *Node) []byte { return append(DefaultStyle.AppendBlock(nil, n, 0), DefaultStyle.EOL...) }

// Rewrite returns the file's bytes changed to hold the mapping want. Only what differs is written
// anew, so comments, order, line ends and encoding stay.
func (f *File) Rewrite(want *Node) []byte { return []byte(f.encoding.Encode(f.rewrite(want))) }

func (f *File) rewrite(want *Node) string {
	if Same(f.Root, want) || f.Root.First == nil && (want == nil || want.First == nil) {
		return f.Text
	}
	p := Patcher{Source: f.Text, Style: f.style()}
	fresh := string(p.Style.AppendBlock(nil, want, 0)) + p.Style.EOL
	var text string
	if f.Root.IsNull() {
		if text = f.Text; len(text) > TextStart(text) && !strings.HasSuffix(text, "\n") {
			text += p.Style.EOL
		}
		text += fresh
	} else {
		p.Patch(nil, f.Root, want)
		p.Sort()
		p.ExpandAliases(f.aliases, func(int) bool { return false })
		text = p.String()
	}
	if !readsAs(text, want) {
		return fresh // the spelling defeated the patcher, and the data matters more than the layout
	}
	return text
}

func readsAs(text string, want *Node) bool {
	doc, err := Parse(text, TextStart(text), len(text))
	return err == nil && Same(doc.Root, want)
}
