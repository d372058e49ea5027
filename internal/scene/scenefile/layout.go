package scenefile

import (
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/diorama-editor/diorama/internal/base/yamltext"
)

// Limits of a scene file. One that cannot be read entity by entity has yamltext's limits too.
const (
	MaxSize     = 2<<30 - 1
	MaxEntities = 5_000_000

	maxConflictValues = 64_000_000
)

// longText is the size from which a text is checked against limits before it is parsed.
const longText = 1 << 20

// layout says where the parts of a scene stand in its text.
//
// A text is normally split at the dashes of its entity list, so that each entity is parsed alone and
// only when needed. A text with aliases or brackets around the list is parsed whole and keeps its tree.
type layout struct {
	text     string
	encoding yamltext.Encoding
	doc      *yamltext.Document // without the entities when split
	whole    bool
	items    []*node // the entities, when whole

	// The list as lines, where blockList is set.
	blockList          bool
	dashes             []int32
	listStart, listEnd int
	dashColumn         int
}

func (l *layout) count() int { return max(len(l.items), len(l.dashes)) }

var entitiesLine = regexp.MustCompile(`^(?:entities|"entities"|'entities') *:( +\[ *\])?(?:[ \t]+#.*|[ \t]*)\r?\n?$`)

// parse finds the entities by their lines where it can, and else parses the whole text.
func (l *layout) parse() error {
	text := l.text
	key, empty := findEntitiesLine(text)
	l.listStart = yamltext.NextLine(text, key)
	l.listEnd = l.listStart
	if !empty {
		if err := l.findDashes(); err != nil {
			return err
		}
	}
	// A merge may list a conflict for every entity, and what it writes has to open.
	rest, extraValues := len(text)-(l.listEnd-l.listStart), 0
	if rest > longText {
		if size := max(conflictsSize(text[:l.listStart]), conflictsSize(text[l.listEnd:])); size > 0 {
			rest, extraValues = rest-size, min(size, maxConflictValues)
		}
	}
	if rest > yamltext.MaxSize {
		return l.parseWhole(nil)
	}
	doc, err := yamltext.ParseAround(text, yamltext.TextStart(text), l.listStart, l.listEnd, extraValues)
	if err == nil && len(doc.Aliases) == 0 && !doc.Root.Flow {
		// The line must be the key that it seems to be, with no value but the dashes.
		list := doc.Root.Get(keyEntities)
		if list == nil && key == len(text) || list != nil && list.KeyStart == key && list.End <= l.listStart {
			l.doc, l.blockList = doc, true
			return nil
		}
	}
	if len(l.dashes) > 0 {
		return l.parseWhole(err)
	}
	if err == nil {
		l.adopt(doc)
	}
	return err
}

// conflictsSize returns the length of the lines under "conflicts:".
func conflictsSize(text string) int {
	start := 0
	for ; !strings.HasPrefix(text[start:], keyConflicts+":"); start = yamltext.NextLine(text, start) {
		if start == len(text) {
			return 0
		}
	}
	end := yamltext.NextLine(text, start)
	for end < len(text) && strings.IndexByte(" -#\r\n", text[end]) >= 0 {
		end = yamltext.NextLine(text, end)
	}
	return end - start
}

// findEntitiesLine returns the end of the text where there is none.
func findEntitiesLine(text string) (line int, emptyList bool) {
	for line = yamltext.TextStart(text); line < len(text); line = yamltext.NextLine(text, line) {
		if c := text[line]; (c == 'e' || c == '"' || c == '\'') && strings.HasPrefix(strings.TrimLeft(text[line:], `"'`), keyEntities) {
			if found := entitiesLine.FindStringSubmatch(text[line:yamltext.NextLine(text, line)]); found != nil {
				return line, found[1] != ""
			}
		}
	}
	return line, false
}

func (l *layout) findDashes() error {
	text := l.text
	l.dashColumn = -1
	deeper := "\n" // begins a line that is inside an entity; nothing does before the first dash
	line := l.listStart
	for ; line < len(text); line = yamltext.NextLine(text, line) {
		if len(l.dashes) > 0 && strings.HasPrefix(text[line:], deeper) {
			continue
		}
		column, first := lineShape(text, line)
		if first == '#' || first == '\n' || first == '\t' && len(l.dashes) > 0 {
			continue
		}
		dash := first == '-' && strings.IndexByte(" \t\r\n", byteAt(text, line+column+1)) >= 0
		if dash && l.dashColumn < 0 {
			l.dashColumn, deeper = column, strings.Repeat(" ", column+1)
		}
		if dash && column == l.dashColumn {
			if len(l.dashes) == MaxEntities {
				return &yamltext.Error{Offset: line, Message: fmt.Sprintf("the scene has more than the limit of %d entities", MaxEntities)}
			}
			l.dashes = append(l.dashes, int32(line))
		} else if len(l.dashes) == 0 || column == 0 && !dash {
			break
		}
	}
	if len(l.dashes) > 0 {
		l.listEnd = line
	}
	return nil
}

func byteAt(text string, i int) byte {
	if i < len(text) {
		return text[i]
	}
	return '\n'
}

// lineShape returns a line's indentation and the byte after it, which is '\n' for a blank line.
func lineShape(text string, line int) (column int, first byte) {
	for byteAt(text, line+column) == ' ' {
		column++
	}
	if first = byteAt(text, line+column); first == '\r' {
		first = '\n'
	}
	return column, first
}

// parseWhole gives up reading entity by entity. It takes the error that made it so, if there was one.
func (l *layout) parseWhole(cause error) error {
	if cause != nil && len(l.text) > longText && yamltext.ConflictMarker(l.text) >= 0 {
		return cause
	}
	if len(l.text) > yamltext.MaxSize {
		rule := fmt.Sprintf("a scene above %d MiB must list its entities as \"- \" lines under \"entities:\", without aliases", yamltext.MaxSize>>20)
		if located := (*yamltext.Error)(nil); errors.As(cause, &located) {
			return &yamltext.Error{Offset: located.Offset, Message: located.Message + " (" + rule + ")"}
		}
		return errors.New(rule)
	}
	doc, err := yamltext.Parse(l.text, yamltext.TextStart(l.text), len(l.text))
	if err == nil {
		l.adopt(doc)
	}
	return err
}

// adopt takes the tree of the whole text.
func (l *layout) adopt(doc *yamltext.Document) {
	*l = layout{text: l.text, encoding: l.encoding, doc: doc, whole: true}
	list := doc.Root.Get(keyEntities)
	if list == nil || list.Kind != yamltext.Seq {
		return
	}
	for item := range list.Children() {
		l.items = append(l.items, item)
	}
	if l.blockList = !list.Flow && list.Editable() && list.Start == list.First.KeyStart && !doc.Root.Merges(); l.blockList {
		l.dashColumn = yamltext.Column(l.text, list.First.KeyStart)
		for _, item := range l.items {
			l.dashes = append(l.dashes, int32(yamltext.LineStart(l.text, item.KeyStart)))
		}
		l.listStart, l.listEnd = yamltext.NextLine(l.text, list.KeyStart), yamltext.NextLine(l.text, list.End)
	}
}

// dash returns the line on which entity i begins, or the end of the list.
func (l *layout) dash(i int) int {
	if i == len(l.dashes) {
		return l.listEnd
	}
	return int(l.dashes[i])
}

// errNeedsWhole says that an entity cannot be read apart from the rest of the text.
var errNeedsWhole = errors.New("this entity can only be read with the rest of the file")

// item returns entity i's node, good until the scanner's next use, and whether the scanner read it.
func (l *layout) item(i int, scanner *yamltext.Scanner) (n *node, scanned bool, err error) {
	if l.whole {
		return l.items[i], false, nil
	}
	start, end := l.dash(i), l.dash(i+1)
	if i == 0 {
		start = l.listStart
	}
	if end-start <= longText {
		if list := scanner.Scan(l.text, start, end); list != nil {
			return list.First, true, nil
		}
	}
	doc, err := yamltext.Parse(l.text, start, end)
	if err != nil {
		return nil, false, err
	}
	if len(doc.Aliases) > 0 || doc.Root.Len() != 1 {
		return nil, false, errNeedsWhole
	}
	return doc.Root.First, false, nil
}

// boundary returns where entity i's own text begins, which is with the comments and blank lines
// above its dash. For the number of entities it returns where the last one ends.
func (l *layout) boundary(i int) int {
	if i == 0 {
		return l.listStart
	}
	at := l.dash(i)
	for {
		line := yamltext.LineStart(l.text, at-1)
		if column, first := lineShape(l.text, line); first != '\n' && (first != '#' || column > l.dashColumn) {
			break
		}
		at = line
	}
	if at == l.dash(i) {
		return at
	}
	// Inside a value of several lines, such lines are data.
	previous, scanned, err := l.item(i-1, new(yamltext.Scanner))
	if err != nil || !scanned && keepsBlankLines.MatchString(l.text[previous.Start:previous.End]) {
		return l.dash(i)
	}
	return max(at, yamltext.NextLine(l.text, previous.End))
}

var keepsBlankLines = regexp.MustCompile(`[|>]\d?\+`)

// heading returns the end of the comments above entity i that a blank line sets apart from it, such
// as a section's title. They stay when the entity goes.
func (l *layout) heading(i int) (start, end int) {
	start = l.boundary(i)
	end = start
	comment := false
	for line := start; line < l.dash(i); line = yamltext.NextLine(l.text, line) {
		if _, first := lineShape(l.text, line); first == '#' {
			comment = true
		} else if comment {
			end = yamltext.NextLine(l.text, line)
		}
	}
	return start, end
}

// listStyle is the layout that new lines follow.
type listStyle struct {
	yamltext.Style
	dashColumn, keyColumn int
}

// styleSample is how many entities are searched for one with nested lines.
const styleSample = 50

func (l *layout) style() listStyle {
	s := listStyle{Style: yamltext.DefaultStyle, dashColumn: l.dashColumn}
	s.EOL = yamltext.LineBreak(l.text)
	step := l.step(l.doc.Root.Get(keySettings))
	var scanner yamltext.Scanner
	for i := range min(len(l.dashes), styleSample) {
		item, _, err := l.item(i, &scanner)
		if err != nil || item.Flow || item.First == nil || !item.Editable() {
			continue
		}
		if column := yamltext.Column(l.text, item.First.KeyStart); s.keyColumn == 0 && column >= l.dashColumn+2 {
			s.keyColumn = column
		}
		if own := l.step(item.Get(keyComponents)); own > 0 {
			step = own
			break
		}
	}
	if step > 0 {
		s.Indent = step
	} else if l.dashColumn > 1 {
		s.Indent = l.dashColumn
	}
	if len(l.dashes) == 0 {
		s.dashColumn = s.Indent
	}
	s.keyColumn = max(s.keyColumn, s.dashColumn+2)
	return s
}

// step returns how far a block mapping is indented below its key, or 0.
func (l *layout) step(n *node) int {
	if n == nil || n.Kind != yamltext.Map || n.Flow || !n.Editable() || n.Merges() {
		return 0
	}
	return yamltext.Column(l.text, n.First.KeyStart) - yamltext.Column(l.text, n.KeyStart)
}
