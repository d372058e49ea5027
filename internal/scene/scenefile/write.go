package scenefile

import (
	"fmt"
	"strings"

	"github.com/google/uuid"

	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/internal/base/yamltext"
)

// Text returns the world's present text: the opened bytes with the edits patched in. The opened
// text stays the baseline, so undoing every edit gives its bytes again.
func (f *File) Text() (Text, error) {
	d := planWrite(f)
	if len(d.entities) > MaxEntities {
		return nil, fmt.Errorf("the scene has %d entities, and a file can hold %d", len(d.entities), MaxEntities)
	}
	out := &output{encoding: f.layout.encoding}
	switch {
	case !d.changed:
		out.write(f.layout.text)
	case d.needsProof():
		var proof output
		d.write(&proof)
		pieces, err := proof.finish()
		text := pieces.Bytes()
		if err != nil || !f.isWrittenAs(text) {
			// The spelling defeated the patcher. The data matters more than the layout.
			plain := New(f.world)
			defer plain.Close()
			plain.missingParents = f.missingParents
			return plain.Text()
		}
		out.write(string(text))
	default:
		d.write(out)
	}
	return out.finish()
}

// Bytes returns a copy of [File.Text] in one piece.
func (f *File) Bytes() ([]byte, error) {
	text, err := f.Text()
	return text.Bytes(), err
}

// reread ties another text to the same world, which it leaves as it is.
func (f *File) reread(text []byte) (*File, error) {
	l := loader{textOnly: true, migrations: migrations[:]}
	return l.open(f.name, text, f.world)
}

// isWrittenAs reports whether a text needs no change to describe the world.
func (f *File) isWrittenAs(text []byte) bool {
	reread, err := f.reread(text)
	if err != nil {
		return false
	}
	defer reread.Close()
	reread.missingParents = f.missingParents
	d := planWrite(reread)
	return !d.changed && len(d.entities) == len(reread.records)
}

func (d *writePlan) write(out *output) {
	l, p := d.layout, &d.patcher
	if !l.blockList {
		p.Apply(0, len(l.text), out.write)
		return
	}
	beginLine := func() {
		if out.midLine {
			out.write(d.style.EOL)
		}
	}
	// Runs of neighbours are copied in one go.
	runStart, runEnd := 0, 0
	flush := func() {
		if runEnd > runStart {
			beginLine()
			p.Apply(l.boundary(runStart), l.boundary(runEnd), out.write)
		}
		runStart, runEnd = 0, 0
	}
	passed := 0
	keepHeadings := func(upTo int) {
		for ; passed < upTo; passed++ {
			if d.records[passed].entity == 0 {
				start, end := l.heading(passed)
				beginLine()
				out.write(l.text[start:end])
			}
		}
	}
	p.Apply(0, l.listStart, out.write)
	for _, e := range d.entities {
		i := d.order.record(e)
		if i < 0 {
			flush()
			beginLine()
			out.write(d.addedText(e))
			continue
		}
		if i != runEnd || runEnd == runStart {
			flush()
			runStart = i
		}
		if runEnd = i + 1; !d.order.moved[e] {
			keepHeadings(i)
		}
	}
	flush()
	keepHeadings(len(d.records))
	if end := l.boundary(len(d.records)); end < len(l.text) {
		beginLine()
		p.Apply(end, len(l.text), out.write)
	}
}

// item returns an entity's lines in a block list.
func (s listStyle) item(n *node) string {
	text := make([]byte, 0, 256)
	for column := range s.keyColumn {
		if text = append(text, ' '); column == s.dashColumn {
			text[column] = '-'
		}
	}
	return string(append(s.AppendBlock(text, n, s.keyColumn), s.EOL...))
}

// Encode returns a scene that holds the given entities, as its roots, and their descendants. Prefab
// members are left out where their instance is among them, and become plain entities otherwise.
func Encode(w *engine.World, roots []ecs.Entity) []byte {
	var out strings.Builder
	fmt.Fprintf(&out, "%s: %d\n%s:\n", keyVersion, Version, keyEntities)
	s, style := encoder{world: w}, listStyle{yamltext.DefaultStyle, 2, 4}
	for _, root := range roots {
		instances := map[uuid.UUID]bool{}
		for e := range w.Subtree(root) {
			if member := w.Members.Get(e); member != nil && instances[member.Instance] {
				continue
			}
			if w.Prefabs.Has(e) {
				instances[w.ID(e)] = true
			}
			parent := w.ID(w.Parent(e))
			if e == root {
				parent = uuid.Nil
			}
			out.WriteString(style.item(s.entity(e, parent, nil, true)))
		}
	}
	return []byte(out.String())
}
