package yamltext

import (
	"slices"
	"strconv"
	"strings"
)

// remark is a place where comments can stand: the lines above a key or item, or the rest of a line.
type remark struct {
	Path       string // the same for the same place in another version of the text
	Start, End int
	Trailing   bool
	Column     int // of the line that comments above would belong to
}

// Span is a range of whole lines.
type Span struct{ Start, End int }

// Remarks are the places for comments in a part of a text.
type Remarks struct {
	text   string
	places []remark
}

// FindRemarks lists the places for comments in and around n, which lies in the given span of src. The
// last is what follows n. Nodes in the hole are passed over.
func FindRemarks(src string, n *Node, span, hole Span) Remarks {
	r := remarker{src: src, floor: span.Start, hole: hole}
	if n.lead > n.KeyStart {
		r.visit(n, "")
	} else {
		r.children(n, "")
	}
	r.passHole(span.End)
	return Remarks{src, append(r.found, remark{Path: "end", Start: min(r.floor, span.End), End: span.End, Column: Column(src, n.Start)})}
}

type remarker struct {
	src   string
	floor int // the line after the last one that holds data
	hole  Span
	found []remark
}

func (r *remarker) passHole(next int) {
	if r.floor >= r.hole.Start && next >= r.hole.End {
		r.floor = max(r.floor, r.hole.End)
	}
}

func (r *remarker) children(n *Node, path string) {
	seen := map[string]int{}
	for c := n.First; c != nil && !c.inherited; c = c.Next {
		if c.KeyStart >= r.hole.Start && c.KeyStart < r.hole.End {
			return
		}
		if n.Kind == Map {
			r.visit(c, path+"/"+c.Key)
		} else {
			name := itemName(c)
			r.visit(c, path+"/"+name+strconv.Itoa(seen[name]))
			seen[name]++
		}
	}
}

// itemName tells a list's item from its neighbours, so that its comments stay with it when others come before it.
func itemName(item *Node) (name string) {
	for _, key := range [...]string{"time", "target", "entity", "field", "slot"} {
		if member := item.Get(key); member != nil {
			name += Inline(member) + " "
		}
	}
	return name
}

func (r *remarker) visit(n *Node, path string) {
	column := Column(r.src, n.KeyStart)
	line := n.KeyStart - column
	if r.passHole(line); line >= r.floor && onlyComments(r.src[r.floor:line]) {
		r.found = append(r.found, remark{Path: path + "\nabove", Start: r.floor, End: line, Column: column})
	}
	block := !n.Flow && n.First != nil && n.Editable()
	end := n.End
	if block {
		end = n.lead
	}
	r.floor = NextLine(r.src, end)
	if rest := r.src[end:LineEnd(r.src, end)]; onlyComments(rest) && (block || NextLine(r.src, n.Start) == r.floor) {
		r.found = append(r.found, remark{Path: path + "\nafter", Start: end, End: end + len(rest), Trailing: true})
	}
	if block {
		r.children(n, path)
	}
}

func onlyComments(text string) bool {
	for line := range strings.Lines(text) {
		if line = strings.TrimSpace(line); line != "" && line[0] != '#' {
			return false
		}
	}
	return true
}

// lines returns the comments and blank lines at each place, without indentation.
func (r Remarks) lines() map[string][]string {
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

// MergeRemarks adds the edits that bring their changes to comments and blank lines into result, which
// is of the source. A comment is known by the key that it stands above or beside, so the layouts need not agree.
func (p *Patcher) MergeRemarks(base, result, theirs Remarks) {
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
			p.Edits = append(p.Edits, p.remarkEdit(place, lines, gaps[place.Path]))
		}
	}
}

func newComments(lines, known []string) []string {
	return slices.DeleteFunc(slices.Clone(lines), func(line string) bool { return line == "" || slices.Contains(known, line) })
}

func (p *Patcher) remarkEdit(place remark, lines []string, gap string) Edit {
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
	return Edit{Start: place.Start, End: place.End, Text: text.String()}
}
