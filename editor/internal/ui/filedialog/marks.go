package filedialog

import "path/filepath"

// click selects a row. Where several files may be chosen, Ctrl toggles one and Shift takes a range.
func (d *Dialog) click(row int, ctrl, shift bool) {
	switch {
	case d.request.DoneMany == nil || !ctrl && !shift || d.selected < 0 && d.marked == 0:
		d.selectRow(row)
		return
	case shift:
		from := max(d.selected, 0)
		d.markRange(min(from, row), max(from, row)+1)
		return
	case d.marked == 0 && row != d.selected:
		d.mark(d.shown[d.selected], true)
	}
	d.mark(d.shown[row], !d.shown[row].marked)
	if d.selected = row; d.marked == 0 {
		d.selected = -1
	}
	d.setName("")
}

func (d *Dialog) markRange(from, to int) {
	d.unmark()
	for _, e := range d.shown[from:to] {
		d.mark(e, true)
	}
	d.setName("")
}

func (d *Dialog) mark(e *entry, on bool) {
	if e.isDir || e.marked == on {
		return
	}
	if e.marked, d.problem = on, nil; on {
		d.marked++
	} else {
		d.marked--
	}
}

func (d *Dialog) unmark() {
	for i := range d.entries {
		d.entries[i].marked = false
	}
	d.marked = 0
}

func (d *Dialog) markedPaths() (paths []string) {
	for _, e := range d.shown {
		if e.marked {
			paths = append(paths, filepath.Join(d.dir, e.name))
		}
	}
	return paths
}
