package modeltest

import (
	"maps"
	"strings"

	"github.com/diorama-editor/diorama/editor/internal/core"
)

// forgetting runs a move that is no undo or redo, and forgets the steps that its own replace.
func (m *model) forgetting(move func()) {
	type point struct {
		position int
		state    uint64
	}
	at := func(d *core.Document) point { return point{d.History().Position(), uint64(d.History().State())} }
	before := map[*core.Document]point{}
	for _, d := range m.editor.Documents() {
		before[d] = at(d)
	}
	move()
	for d, was := range before {
		if at(d) != was {
			maps.DeleteFunc(m.steps[tabOf(d)], func(position int, _ step) bool { return position > was.position })
		}
	}
}

func (m *model) command() {
	for _, line := range m.lines(m.editor) {
		m.edit(line)
	}
}

func (m *model) edit(line string) {
	d, before := m.editor.Active(), m.look()
	position, disk := d.History().Position(), m.disk()
	var err error
	m.forgetting(func() { err = m.exec(m.editor, line) })
	after := m.viewAfter(before, disk)
	switch {
	case err != nil:
		m.wantSame("a refused command changes nothing", before, after)
	case d.History().Position() == position+1:
		if m.steps[tabOf(d)] == nil {
			m.steps[tabOf(d)] = map[int]step{}
		}
		m.steps[tabOf(d)][position+1] = step{before, after}
	}
}

func (m *model) undo() { m.cross("undo", "redo") }
func (m *model) redo() { m.cross("redo", "undo") }

func (m *model) cross(line, opposite string) {
	d, before := m.editor.Active(), m.look()
	position, disk := d.History().Position(), m.disk()
	if m.crossOnce(line) != nil {
		return
	}
	after := m.viewAfter(before, disk)
	if s, known := m.steps[tabOf(d)][max(position, d.History().Position())]; known {
		if line == "undo" {
			s.before, s.after = s.after, s.before
		}
		if !m.checkCrossing(line, s, before, after) {
			// From here on the step holds what it did this time.
			delete(m.steps[tabOf(d)], max(position, d.History().Position()))
		}
	}
	if m.kill == nil && m.rng.IntN(3) == 0 {
		m.must(m.crossOnce(opposite))
		back := m.viewAfter(before, disk)
		maps.DeleteFunc(back, func(file string, _ facts) bool { return before[file] == nil && after[file] == nil })
		m.wantSame(opposite+" takes back "+line, before, back)
	}
}

// viewAfter leaves out, also of before, the files that have come to show an outside change which was on the disk.
// One does once its last edit is undone, or when a step's saving has the project looked at again.
func (m *model) viewAfter(before, disk state) state {
	after, unsaved := m.view()
	for file, onDisk := range disk {
		if !unsaved[file] && !maps.Equal(onDisk, m.base[file]) && maps.Equal(onDisk, after[file]) {
			delete(before, file)
			delete(after, file)
		}
	}
	return after
}

// crossOnce keeps the steps of the active tab, but the other tabs may gain one.
func (m *model) crossOnce(line string) (err error) {
	tab := tabOf(m.editor.Active())
	kept := maps.Clone(m.steps[tab])
	m.forgetting(func() { err = m.exec(m.editor, line) })
	m.steps[tab] = kept
	return err
}

// checkCrossing holds that crossing a step changes what the step changed and nothing
// else. It reports whether no file had been changed by others in between.
func (m *model) checkCrossing(line string, s step, before, after state) (undisturbed bool) {
	undisturbed = true
	for _, file := range keysOf(before, after) {
		from, to := s.before[file], s.after[file]
		switch {
		case maps.Equal(from, to):
			m.wantSame(line+" leaves other files alone", state{file: before[file]}, state{file: after[file]})
		case (from == nil || to == nil) && !isTile(file): // a file that has been saved stays
		case maps.Equal(from, before[file]):
			m.wantSame(line+" is exact", state{file: to}, state{file: after[file]})
		default:
			undisturbed = false
			m.checkOvertaken(line, file, from, to, before[file], after[file])
		}
	}
	return undisturbed
}

// checkOvertaken is for a file that others have changed since the step: all that they changed stays.
func (m *model) checkOvertaken(line, file string, from, to, before, after facts) {
	structural := from[orderKey] != to[orderKey] || from[orderKey] != before[orderKey]
	for _, key := range keysOf(from, to, before, after) {
		want := before[key]
		switch {
		case isOrder(key), strings.HasPrefix(key, conflictKey):
			continue
		case before[key] != from[key]:
			if before[key] == "" && to[key] == "" {
				continue // it may come back with its entity
			}
		case from[key] != to[key] && after[key] != to[key] && (structural || relatedChange(key, from, before)):
			continue // their change stands in the way
		default:
			want = to[key]
		}
		if after[key] != want {
			m.fail("%s takes back only our own change, but %s of %s went from %q to %q; the step goes from %q to %q",
				line, key, file, before[key], after[key], from[key], to[key])
		}
	}
}

// relatedChange reports whether two versions differ in the entity, or the group of settings, that key belongs to.
func relatedChange(key string, a, b facts) bool {
	group := key[:strings.IndexAny(key+".", " .")]
	for _, other := range keysOf(a, b) {
		if a[other] != b[other] && strings.HasPrefix(other, group) {
			return true
		}
	}
	return false
}

func (m *model) switchTab() {
	file, before := pick(m, tabs), m.look()
	m.note("open %s", file)
	theirs := m.disk()
	m.forgetting(func() { m.openTab(file) })
	m.checkTakenIn([]state{before}, theirs, nil)
}

// closeTab drops a tab's unsaved edits, which no other tab may miss.
func (m *model) closeTab() {
	d, before := m.editor.Active(), m.look()
	_, unsaved := m.view()
	if tabOf(d) == tabs[0] {
		return
	}
	m.note("close %s", tabOf(d))
	own := map[string]bool{tabOf(d): true}
	for _, name := range d.PendingFiles() {
		own[identity(name)] = true
	}
	m.forgetting(func() { m.must(m.editor.Close(d)) })
	for _, r := range m.editor.Recoveries(d.Path()) {
		m.must(m.editor.Discard(r)) // a script keeps what it recovered and did not save
	}
	delete(m.steps, tabOf(d))
	after, _ := m.view()
	for _, file := range keysOf(before) {
		if !own[file] && unsaved[file] {
			m.wantSame("closing a tab leaves the others' edits", state{file: before[file]}, state{file: after[file]})
		}
	}
	m.sync()
}

func (m *model) sync() {
	before, theirs := m.look(), m.disk()
	m.takeIn("sync", before, theirs)
}

func (m *model) save() {
	before, theirs := m.look(), m.disk()
	m.takeIn("save", before, theirs)
}

func (m *model) takeIn(line string, before, theirs state) {
	d := m.editor.Active()
	required := keysOf(theirs)
	if line == "save" {
		required = []string{tabOf(d)}
		for _, name := range d.PendingFiles() {
			required = append(required, identity(name))
		}
	}
	m.forgetting(func() { m.must(m.exec(m.editor, line)) })
	if m.kill != nil {
		return
	}
	after := m.checkTakenIn([]state{before}, theirs, required)
	if line != "save" {
		return
	}
	disk := m.disk()
	for _, file := range required {
		m.wantSame("a save writes what is shown", state{file: after[file]}, state{file: disk[file]})
		m.base[file] = disk[file]
	}
	if d.Dirty() {
		m.fail("%s is unsaved after a save", tabOf(d))
	}
	m.checkOpens()
}

// checkTakenIn holds that each file is now the merge of the disk and one of the views that
// the editor may have had. A file that is not required may also be as it was.
func (m *model) checkTakenIn(views []state, theirs state, required []string) state {
	after, _ := m.view()
	isRequired := map[string]bool{}
	for _, file := range required {
		isRequired[file] = true
	}
	for _, file := range keysOf(append(views, theirs)...) {
		if !isRequired[file] && maps.Equal(views[0][file], after[file]) {
			continue
		}
		var found []string
		for _, ours := range views {
			if found = lost(m.base[file], ours[file], theirs[file], after[file], after.conflictsOn(file)); found == nil {
				break
			}
		}
		if found != nil {
			m.fail("%s has lost something without a conflict:\n%s", file, strings.Join(found, "\n"))
		}
		m.base[file] = theirs[file]
	}
	return after
}

// checkOpens has a fresh editor open the active scene with the project as it is on disk.
func (m *model) checkOpens() {
	ed := m.newEditor("")
	_, err := ed.Open(m.editor.Active().Path())
	m.must(err)
	m.must(ed.CloseAll())
}
