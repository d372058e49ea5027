package scenefile

import (
	"maps"
	"slices"
	"sort"
	"strings"

	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/internal/base/yamltext"
)

// writePlan is the plan of one write: the order of the entities and the edits of the text.
type writePlan struct {
	*File
	encoder  encoder
	style    listStyle
	patcher  yamltext.Patcher
	order    *order
	entities []ecs.Entity
	changed  bool
	unusual  bool // an edit outside the entities lies in text that the scanner does not read
}

func planWrite(f *File) *writePlan {
	l := f.layout
	d := &writePlan{File: f, encoder: encoder{world: f.world, src: l.text}, style: l.style()}
	d.patcher = yamltext.Patcher{Source: l.text, Style: d.style.Style}
	d.followWorld()
	d.order, d.entities = arrange(f.world, f.records)
	d.changed = d.changed || len(d.order.moved) > 0
	for _, p := range f.patches {
		d.changed = d.changed || p.changed
	}
	root := l.doc.Root
	if d.changed = d.changed || !yamltext.Equal(root, d.encoder.scene(root, root.Get(keyEntities))); !d.changed {
		return d
	}
	if l.blockList {
		d.patchBlockList()
	} else {
		d.patchOtherList()
	}
	d.patcher.Sort()
	d.patcher.ExpandAliases(l.doc.Aliases, d.displaced)
	return d
}

// needsProof reports whether the result must be read back before it can be trusted.
func (d *writePlan) needsProof() bool { return d.layout.whole || d.unusual }

// followWorld finds each record's entity, and compares those that changed with their text.
func (d *writePlan) followWorld() {
	w := d.world
	if d.patches == nil {
		d.patches, d.added = map[int]*patch{}, map[ecs.Entity]string{}
	}
	stale := make([]bool, w.ECS.Slots())
	d.watcher.Drain(func(index uint32) { stale[index] = true })
	for e := range d.added {
		if stale[e.Index()] {
			delete(d.added, e)
		}
	}
	var changed []int
	for i := range d.records {
		r := &d.records[i]
		if r.entity != 0 && !stale[r.entity.Index()] {
			continue
		}
		delete(d.patches, i)
		if r.entity = d.find(r.id); r.entity == 0 {
			d.changed = true
		} else {
			changed = append(changed, i)
		}
	}
	d.patchEntities(changed, d.style)
}

func (d *writePlan) patchBlockList() {
	l, p, root := d.layout, &d.patcher, d.layout.doc.Root
	list := root.Get(keyEntities)
	switch {
	case list == nil && len(d.entities) > 0:
		// The list begins at the end of the text, after any new keys.
		d.unusual = true
		defer func() {
			key := keyEntities + ":"
			if !strings.HasSuffix(l.text, "\n") {
				key = d.style.EOL + key
			}
			p.Edits = append(p.Edits, yamltext.Edit{Start: len(l.text), End: len(l.text), Text: key})
		}()
	case list == nil:
	case len(d.entities) == 0 && !list.Flow:
		at := list.KeyStart + strings.IndexByte(l.text[list.KeyStart:], ':') + 1
		p.Edits = append(p.Edits, yamltext.Edit{Start: at, End: at, Text: " []"})
	case len(d.entities) > 0 && list.Flow:
		p.Edits = append(p.Edits, yamltext.Edit{Start: len(strings.TrimRight(l.text[:list.Start], " ")), End: list.End})
	}
	before := len(p.Edits)
	p.Patch(nil, root, d.encoder.scene(root, list))
	d.unusual = d.unusual || len(p.Edits) > before && !l.doc.Scanned
	var withoutID []int
	for i, r := range d.records {
		if r.derived && r.entity != 0 && d.patches[i] == nil {
			withoutID = append(withoutID, i)
		}
	}
	d.patchEntities(withoutID, d.style)
	for _, i := range slices.Sorted(maps.Keys(d.patches)) {
		p.Edits = append(p.Edits, d.patches[i].edits...)
	}
}

// patchOtherList handles a list in brackets or behind an anchor, whose entities are not runs of lines.
func (d *writePlan) patchOtherList() {
	root := d.layout.doc.Root
	old := root.Get(keyEntities)
	list := yamltext.NewSeq(false).Replacing(old)
	matches := make([]yamltext.Match, len(d.entities))
	for k, e := range d.entities {
		var was *node
		if i := d.order.record(e); i >= 0 {
			was = d.layout.items[i]
		}
		if matches[k].Want = d.encoder.entity(e, d.parentID(e), was, true); !d.order.moved[e] {
			matches[k].Old = was
		}
		list.Add("", matches[k].Want)
	}
	if old != nil && !root.Merges() && root.Editable() && d.patcher.PatchChildren(old, matches) {
		d.patcher.Patch(nil, root, d.encoder.scene(root, old))
	} else {
		d.patcher.Patch(nil, root, d.encoder.scene(root, list.Node))
	}
}

// displaced reports whether the offset lies in an entity that moves or goes.
func (d *writePlan) displaced(offset int) bool {
	items := d.layout.items
	i := sort.Search(len(items), func(i int) bool { return items[i].End > offset })
	if i == len(items) || items[i].Start > offset {
		return false
	}
	e := d.records[i].entity
	return e == 0 || d.order.moved[e]
}

func (d *writePlan) addedText(e ecs.Entity) string {
	text, ok := d.added[e]
	if !ok {
		text = d.style.item(d.encoder.entity(e, d.parentID(e), nil, true))
		d.added[e] = text
	}
	return text
}
