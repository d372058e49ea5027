package scenefile

import (
	"runtime"
	"strings"
	"sync"

	"github.com/diorama-editor/diorama/internal/base/yamltext"
)

// patch is what makes one entity's text right. It is kept until the entity changes again.
type patch struct {
	edits   []yamltext.Edit
	changed bool // in more than gaining its id
}

// patchEntities compares the given records' entities with their text, on all processors if they are many.
func (f *File) patchEntities(records []int, style listStyle) {
	patches := make([]*patch, len(records))
	share := max(batchSize, len(records)/runtime.GOMAXPROCS(0)+1)
	var workers sync.WaitGroup
	for from := 0; from < len(records); from += share {
		workers.Go(func() {
			p := entityPatcher{File: f, style: style, encoder: encoder{world: f.world, src: f.layout.text}}
			for k := from; k < min(from+share, len(records)); k++ {
				patches[k] = p.patch(records[k])
			}
		})
	}
	workers.Wait()
	for k, p := range patches {
		if p != nil {
			f.patches[records[k]] = p
		}
	}
}

// entityPatcher only reads its file and the world, so several can run at once.
type entityPatcher struct {
	*File
	style                listStyle
	encoder              encoder
	scanner, proofreader yamltext.Scanner
}

// patch returns nil where the text is right as it is.
func (ep *entityPatcher) patch(i int) *patch {
	l, r := ep.layout, ep.records[i]
	// The text was read once already, so it has no errors.
	old, _, _ := l.item(i, &ep.scanner)
	parent := ep.parentID(r.entity)
	want := ep.encoder.entity(r.entity, parent, old, false)
	changed := !yamltext.Equal(old, want)
	if r.derived {
		want = ep.encoder.entity(r.entity, parent, old, true)
	} else if !changed {
		return nil
	}
	p := yamltext.Patcher{Source: l.text, Style: ep.style.Style}
	p.Patch(l.list(), old, want)
	p.Sort()
	if !l.whole && !ep.readsAs(&p, i, want) {
		// The spelling defeated the patcher. The data matters more than the layout.
		p.Edits = []yamltext.Edit{{Start: l.dash(i), End: l.boundary(i + 1), Text: ep.style.item(want)}}
	}
	return &patch{p.Edits, changed}
}

// readsAs reads entity i back with its edits.
func (ep *entityPatcher) readsAs(p *yamltext.Patcher, i int, want *node) bool {
	var text strings.Builder
	start, end := ep.layout.dash(i), ep.layout.boundary(i+1)
	text.Grow(2 * (end - start))
	p.Apply(start, end, func(s string) { text.WriteString(s) })
	list := ep.proofreader.Scan(text.String(), 0, text.Len())
	if list == nil {
		list = yamltext.Fragment(text.String())
	}
	return list.Len() == 1 && yamltext.Equal(list.First, want)
}
