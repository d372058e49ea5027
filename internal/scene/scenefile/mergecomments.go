package scenefile

import (
	"strings"

	"github.com/diorama-editor/diorama/internal/base/yamltext"
)

// withTheirComments brings their changes to comments and blank lines into the merged text.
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
	p.MergeRemarks(base.remarks(-1), l.remarks(-1), theirs.remarks(-1))
	for i, r := range result.records {
		t := m.theirs.find(r.id)
		if t == 0 {
			continue
		}
		var was yamltext.Remarks
		j := int(m.theirs.recordOf[t.Index()])
		if b := m.base.find(r.id); b != 0 {
			k := int(m.base.recordOf[b.Index()])
			if base.text[base.boundary(k):base.boundary(k+1)] == theirs.text[theirs.boundary(j):theirs.boundary(j+1)] {
				continue
			}
			was = base.remarks(k)
		}
		p.MergeRemarks(was, l.remarks(i), theirs.remarks(j))
	}
	if len(p.Edits) == 0 {
		return merged
	}
	p.Sort()
	if commented := []byte(l.encoding.Encode(p.String())); m.ours.isWrittenAs(commented) {
		return commented
	}
	return merged
}

// remarks takes an entity's place in the text, or -1 for the rest.
func (l *layout) remarks(i int) yamltext.Remarks {
	if i < 0 {
		all := yamltext.Span{Start: yamltext.TextStart(l.text), End: len(l.text)}
		return yamltext.FindRemarks(l.text, l.doc.Root, all, yamltext.Span{Start: l.listStart, End: l.boundary(len(l.dashes))})
	}
	item, _, _ := l.item(i, new(yamltext.Scanner))
	return yamltext.FindRemarks(l.text, item, yamltext.Span{Start: l.boundary(i), End: l.boundary(i + 1)}, yamltext.Span{})
}
