package scenefile

import (
	"slices"
	"strings"

	"github.com/diorama-editor/diorama/internal/base/yamltext"
)

// withTheirComments brings their changes to comments and blank lines into the merged text. A comment
// is known by the key that it stands above or beside, so the two sides' layouts need not agree.
func (m *merger) withTheirComments(merged []byte) []byte {
	base, theirs := m.base.layout, m.theirs.layout
	hasRemarks := func(l *layout) bool {
		return strings.Contains(l.text, " #") || strings.Contains(l.text, "\n#") || strings.Contains(l.text, "\n\n") ||
			strings.Contains(l.text, "\n\r\n") || strings.HasPrefix(l.text[yamltext.TextStart(l.text):], "#")
	}
	if !base.blockList || !theirs.blockList || !hasRemarks(base) && !hasRemarks(theirs) {
		return merged
	}
	result, err := m.ours.reread(merged)
	if err != nil || !result.layout.blockList {
		return merged
	}
	defer result.Close()
	l := result.layout
	p := yamltext.Patcher{Source: l.text, Style: l.style().Style}
	mergeRemarks(&p, base.remarks(-1), l.remarks(-1), theirs.remarks(-1))
	for i, r := range result.records {
		t := m.theirs.find(r.id)
		if t == 0 {
			continue
		}
		var was remarks
		j := int(m.theirs.recordOf[t.Index()])
		if b := m.base.find(r.id); b != 0 {
			k := int(m.base.recordOf[b.Index()])
			if base.text[base.boundary(k):base.boundary(k+1)] == theirs.text[theirs.boundary(j):theirs.boundary(j+1)] {
				continue
			}
			was = base.remarks(k)
		}
		mergeRemarks(&p, was, l.remarks(i), theirs.remarks(j))
	}
	if len(p.Edits) == 0 {
		return merged
	}
	p.Sort()
	var text strings.Builder
	p.Apply(0, len(l.text), func(s string) { text.WriteString(s) })
	if commented := []byte(l.encoding.Encode(text.String())); m.ours.isWrittenAs(commented) {
		return commented
	}
	return merged
}

// remarks are the places for comments in one entity, or in the rest of a scene.
type remarks struct {
	text   string
	places []yamltext.Remark
}

// remarks takes an entity's place in the text, or -1 for the rest.
func (l *layout) remarks(i int) remarks {
	if i < 0 {
		all := yamltext.Span{Start: yamltext.TextStart(l.text), End: len(l.text)}
		return remarks{l.text, yamltext.Remarks(l.text, l.doc.Root, all, yamltext.Span{Start: l.listStart, End: l.boundary(len(l.dashes))})}
	}
	item, _, _ := l.item(i, new(yamltext.Scanner))
	return remarks{l.text, yamltext.Remarks(l.text, item, yamltext.Span{Start: l.boundary(i), End: l.boundary(i + 1)}, yamltext.Span{})}
}

// lines returns the comments and blank lines at each place, without indentation.
func (r remarks) lines() map[string][]string {
	all := map[string][]string{}
	for _, place := range r.places {
		for line := range strings.Lines(r.text[place.Start:place.End]) {
			if line = strings.TrimSpace(line); strings.HasPrefix(line, "#") || line == "" && !place.Trailing {
				all[place.Path] = append(all[place.Path], line)
			}
		}
	}
	return all
}

func mergeRemarks(p *yamltext.Patcher, base, result, theirs remarks) {
	was, have, want := base.lines(), result.lines(), theirs.lines()
	// A new comment whose line the result lacks goes to the end.
	var homeless []string
	places := map[string]bool{}
	for _, place := range result.places {
		places[place.Path] = true
	}
	gaps := map[string]string{}
	for _, place := range theirs.places {
		if text := theirs.text[place.Start:place.End]; place.Trailing {
			gaps[place.Path] = text[:max(0, strings.IndexByte(text, '#'))]
		}
		if !places[place.Path] {
			homeless = append(homeless, newComments(want[place.Path], was[place.Path])...)
		}
	}
	for i, place := range result.places {
		b, o, t := was[place.Path], have[place.Path], want[place.Path]
		lines := t
		if !slices.Equal(b, o) {
			lines = slices.Concat(o, newComments(t, slices.Concat(b, o)))
		}
		if i == len(result.places)-1 {
			lines = slices.Concat(lines, homeless)
		}
		if !slices.Equal(lines, o) {
			p.Edits = append(p.Edits, remarkEdit(p, place, lines, gaps[place.Path]))
		}
	}
}

func newComments(lines, known []string) []string {
	return slices.DeleteFunc(slices.Clone(lines), func(line string) bool { return line == "" || slices.Contains(known, line) })
}

func remarkEdit(p *yamltext.Patcher, place yamltext.Remark, lines []string, gap string) yamltext.Edit {
	var text strings.Builder
	if !place.Trailing && place.Start == len(p.Source) && !strings.HasSuffix(p.Source, "\n") {
		text.WriteString(p.Style.EOL)
	}
	for _, line := range lines {
		switch {
		case place.Trailing && gap == "":
			text.WriteString(" " + line)
		case place.Trailing:
			text.WriteString(gap + line)
		case line == "":
			text.WriteString(p.Style.EOL)
		default:
			text.WriteString(strings.Repeat(" ", place.Column) + line + p.Style.EOL)
		}
	}
	return yamltext.Edit{Start: place.Start, End: place.End, Text: text.String()}
}
