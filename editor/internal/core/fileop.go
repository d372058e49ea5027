package core

import (
	"bytes"
	"encoding/binary"
	"slices"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/editor/internal/delta"
)

// fileChange is what one step did to one file. It holds both sides, so that it
// can still be made or taken back, by a merge, once others have changed the file.
type fileChange struct {
	ref assets.Ref
	// literal is set for a file that is being made: it goes to the path as written,
	// even if another file has moved away from there.
	literal  bool
	from, to []byte
	// ranges stands in for from and to in a file of fixed layout.
	ranges []changedRange
}

type changedRange struct {
	offset   int
	from, to []byte
}

// rangeGap is how many equal bytes end a range. Fewer cost less than starting another.
const rangeGap = 4

func changeOf(kind *FileKind, ref assets.Ref, from, to []byte) *fileChange {
	if !kind.FixedLayout || len(from) != len(to) || len(from) == 0 {
		return &fileChange{ref: ref, literal: from == nil, from: from, to: to}
	}
	c := &fileChange{ref: ref, ranges: []changedRange{}}
	for start := 0; start < len(from); start++ {
		if from[start] == to[start] {
			continue
		}
		end := start + 1
		for at := end; at < len(from) && at < end+rangeGap; at++ {
			if from[at] != to[at] {
				end = at + 1
			}
		}
		c.ranges, start = append(c.ranges, changedRange{start, from[start:end], to[start:end]}), end
	}
	return c
}

func (c *fileChange) reversed() *fileChange {
	back := &fileChange{ref: c.ref, from: c.to, to: c.from, ranges: slices.Clone(c.ranges)}
	for i, r := range back.ranges {
		back.ranges[i].from, back.ranges[i].to = r.to, r.from
	}
	return back
}

// sides returns the whole file before and after the change. Ranges are laid over content.
func (c *fileChange) sides(content []byte) (from, to []byte, fits bool) {
	if c.ranges == nil {
		return c.from, c.to, true
	}
	from, to = bytes.Clone(content), bytes.Clone(content)
	for _, r := range c.ranges {
		if r.offset+len(r.from) > len(content) {
			return nil, nil, false
		}
		copy(from[r.offset:], r.from)
		copy(to[r.offset:], r.to)
	}
	return from, to, true
}

func (c *fileChange) op() op {
	if c.ranges != nil {
		return op{code: opFileRanges, id: c.ref.ID, file: c}
	}
	return op{code: opFileText, id: c.ref.ID, file: c}
}

func (c *fileChange) appendTo(out []byte) []byte {
	out = appendText(out, c.ref.Path)
	if c.ranges == nil {
		return appendVersions(append(out, boolByte(c.literal)), c.from, c.to)
	}
	out = binary.AppendUvarint(out, uint64(len(c.ranges)))
	for _, r := range c.ranges {
		out = appendText(appendText(binary.AppendUvarint(out, uint64(r.offset)), r.from), r.to)
	}
	return out
}

func (d *decoder) fileChange(o *op) *fileChange {
	c := &fileChange{ref: assets.Ref{Path: string(d.text()), ID: o.id}}
	if o.code == opFileText {
		c.literal = d.flag()
		c.from, c.to = d.versions()
		return c
	}
	c.ranges = make([]changedRange, d.count())
	for i := range c.ranges {
		c.ranges[i] = changedRange{d.number(), d.text(), d.text()}
	}
	return c
}

// appendVersions stores two contents of one file, the second as a delta.
func appendVersions(out, first, second []byte) []byte {
	out = append(out, boolByte(first != nil), boolByte(second != nil))
	return appendText(appendText(out, first), delta.Make(first, second))
}

func (d *decoder) versions() (first, second []byte) {
	hasFirst, hasSecond := d.flag(), d.flag()
	first = d.text()
	if second = d.delta(first); !hasSecond {
		second = nil
	}
	if !hasFirst {
		first = nil
	}
	return first, second
}

func (d *decoder) delta(base []byte) []byte {
	target, err := delta.Apply(base, d.text())
	if err != nil {
		d.fail(errDamaged)
	}
	return target
}

// changeFile makes a step's change, or as much of it as others have not overtaken.
func (a *applier) changeFile(c *fileChange) {
	d := a.doc
	f, err := d.workspace.open(d, c.ref, c.literal)
	if err != nil {
		a.warn("%v, so this step leaves it as it is", err)
		a.record(c.reversed().op())
		return
	}
	d.journal.recordFile(c.ref, f)
	before := f.content
	from, to, fits := c.sides(before)
	// A file that is saved is never deleted, and one that has gone is not brought back in part.
	deletes, creates := to == nil, from == nil
	if !fits || deletes && (f.disk != nil || !sameContent(before, from)) || creates != (before == nil) {
		a.record(c.reversed().op())
		return
	}
	after, overtaken, err := f.kind.merge(d, f.ref.Path, from, before, to)
	switch {
	case err != nil:
		a.warn("%s has changed since, so this step leaves it as it is: %v", f.ref.Path, err)
		a.record(c.reversed().op())
		return
	case len(overtaken) > 0:
		a.warn("%s of %s has been changed since, and keeps that value", overtaken[0].Field, f.ref.Path)
	}
	a.record(changeOf(f.kind, c.ref, after, before).op())
	f.show(after)
	f.credit(d, before)
	d.journal.knowFile(c.ref, f)
}

// replaceFile performs the operation of the first release's journals, which held only the new content.
func (a *applier) replaceFile(path string, content []byte) {
	if f, err := a.doc.workspace.open(a.doc, assets.Ref{Path: path}, true); err == nil {
		a.changeFile(changeOf(f.kind, assets.Ref{Path: path}, f.content, content))
	}
}
