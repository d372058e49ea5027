package yamltext

import (
	"strconv"
	"strings"
)

// Remark is a place where comments can stand: the lines above a key or item, or the rest of a line.
type Remark struct {
	Path       string // the same for the same place in another version of the text
	Start, End int
	Trailing   bool
	Column     int // of the line that comments above would belong to
}

// Span is a range of whole lines.
type Span struct{ Start, End int }

// Remarks lists the places for comments in and around n, which lies in the given span of src. The
// last is what follows n. Nodes in the hole are passed over.
func Remarks(src string, n *Node, span, hole Span) []Remark {
	r := remarker{src: src, floor: span.Start, hole: hole}
	if n.lead > n.KeyStart {
		r.visit(n, "")
	} else {
		r.children(n, "")
	}
	r.passHole(span.End)
	return append(r.found, Remark{Path: "end", Start: min(r.floor, span.End), End: span.End, Column: Column(src, n.Start)})
}

type remarker struct {
	src   string
	floor int // the line after the last one that holds data
	hole  Span
	found []Remark
}

func (r *remarker) passHole(next int) {
	if r.floor >= r.hole.Start && next >= r.hole.End {
		r.floor = max(r.floor, r.hole.End)
	}
}

func (r *remarker) children(n *Node, path string) {
	for i, c := 0, n.First; c != nil && !c.inherited; i, c = i+1, c.Next {
		if c.KeyStart >= r.hole.Start && c.KeyStart < r.hole.End {
			return
		}
		if n.Kind == Map {
			r.visit(c, path+"/"+c.Key)
		} else {
			r.visit(c, path+"/"+strconv.Itoa(i))
		}
	}
}

func (r *remarker) visit(n *Node, path string) {
	column := Column(r.src, n.KeyStart)
	line := n.KeyStart - column
	if r.passHole(line); line >= r.floor && onlyComments(r.src[r.floor:line]) {
		r.found = append(r.found, Remark{Path: path + "\nabove", Start: r.floor, End: line, Column: column})
	}
	block := !n.Flow && n.First != nil && n.Editable()
	end := n.End
	if block {
		end = n.lead
	}
	r.floor = NextLine(r.src, end)
	if rest := r.src[end:LineEnd(r.src, end)]; onlyComments(rest) && (block || NextLine(r.src, n.Start) == r.floor) {
		r.found = append(r.found, Remark{Path: path + "\nafter", Start: end, End: end + len(rest), Trailing: true})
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
