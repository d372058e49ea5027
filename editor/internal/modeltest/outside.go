package modeltest

import (
	"fmt"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/diorama-editor/diorama/editor/internal/core"
	"github.com/diorama-editor/diorama/internal/asset/catalog"
	"github.com/diorama-editor/diorama/internal/scene/project"
)

// work has a colleague edit and save a project.
func (m *model) work(dir string) {
	ed := m.newEditor("")
	_, err := ed.Open(m.pathOf(dir, pick(m, tabs)))
	m.must(err)
	for range 1 + m.rng.IntN(4) {
		for _, line := range m.lines(ed) {
			_ = m.exec(ed, line) // a refusal is as good as any other result
		}
	}
	m.must(m.exec(ed, "save"))
	m.must(ed.CloseAll())
}

func (m *model) editOutside() {
	m.look()
	m.work(m.root)
}

// rename renames a file, a folder or the whole project, mostly behind the editor's back.
func (m *model) rename() {
	before, theirs := m.look(), m.disk()
	m.names++
	mark := func(name string) string {
		stem := renamed.ReplaceAllString(catalog.Stem(name), "")
		return path.Join(path.Dir(name), fmt.Sprint(stem, "~", m.names, catalog.Ext(name)))
	}
	dead := m.rng.IntN(3) == 0
	if dead {
		m.note("kill")
		m.must(m.editor.Abandon())
	}
	from := filepath.ToSlash(m.pathOf(m.root, pick(m, []string{"oak.material.yaml", "lamp.scene.yaml", "models/rock.glb"})))
	what := m.rng.IntN(3)
	if what == 0 {
		from = path.Dir(from)
	}
	switch {
	case what == 1:
		from = filepath.ToSlash(m.root)
		m.root = filepath.FromSlash(mark(from))
	case !dead && m.rng.IntN(2) == 0:
		m.forgetting(func() { m.must(m.exec(m.editor, core.JoinWords([]string{"move-asset", from, mark(from)}))) })
		m.takeIn("sync", before, theirs)
		return
	case what == 2:
		m.must(os.Rename(from+catalog.MetaSuffix, mark(from)+catalog.MetaSuffix))
	}
	m.note("move %s to %s", path.Base(from), path.Base(mark(from)))
	m.must(os.Rename(from, mark(from)))
	if dead {
		m.recover([]state{before})
	} else {
		m.takeIn("sync", before, theirs)
	}
}

// pull merges, through git, what a colleague has done in another clone with what is on disk here.
func (m *model) pull() {
	if m.program.MergeDriver == "" {
		return
	}
	m.look()
	if m.forked == nil {
		m.git(m.root, "init", "--quiet", "--initial-branch=main")
		_, err := project.InstallMergeDriver(m.root, m.program.MergeDriver, false)
		m.must(err)
		m.commit(m.root)
		m.git(m.root, "clone", "--quiet", ".", m.branch)
		m.forked = m.disk()
		return
	}
	m.work(m.branch)
	m.commit(m.branch)
	m.commit(m.root)
	ours, theirs := m.disk(), m.stateOf(m.readTree(m.branch))
	m.note("git pull")
	out, err := m.tryGit(m.root, "pull", "--no-rebase", "--no-edit", m.branch, "main")
	// Git leaves a file that was moved on one side and is new or changed on the other to its user.
	if strings.Count(out, "CONFLICT (") != strings.Count(out, "CONFLICT (content)") {
		m.git(m.root, "merge", "--abort")
	} else {
		if err != nil {
			m.commit(m.root)
		}
		merged := m.disk()
		for _, file := range keysOf(ours, theirs) {
			if found := lost(m.forked[file], ours[file], theirs[file], merged[file], merged.conflictsOn(file)); found != nil {
				m.fail("git has lost something of %s without a conflict:\n%s\n%s", file, strings.Join(found, "\n"), out)
			}
		}
	}
	m.git(m.branch, "fetch", "--quiet", m.root, "main")
	m.git(m.branch, "reset", "--quiet", "--hard", "FETCH_HEAD")
	m.forked = m.disk()
}

// kill is a death of the editor at one of its writes.
type kill struct {
	writesLeft int
	// What is on disk at that moment.
	project, journals tree
}

func (m *model) reached(point string) {
	if k := m.kill; k != nil && k.project == nil {
		if k.writesLeft--; k.writesLeft == 0 {
			m.note("      killed after: %s", point)
			k.project, k.journals = m.readTree(m.root), m.readTree(m.journals)
		}
	}
}

func (m *model) killNow() {
	before := m.look()
	m.note("kill")
	m.must(m.editor.Abandon())
	m.recover([]state{before})
}

// killWhileWriting lets the editor finish its move, and then puts back what a kill would have left.
func (m *model) killWhileWriting() {
	lines := m.lines(m.editor)
	last := func() { m.edit(lines[len(lines)-1]) }
	if move := m.rng.IntN(6); move < 4 {
		last = []func(){m.save, m.save, m.sync, m.undo}[move]
	} else {
		for _, line := range lines[:len(lines)-1] {
			m.edit(line)
		}
	}
	views := []state{m.look()}
	base := state{}
	for file, f := range m.base {
		base[file] = f
	}
	k := &kill{writesLeft: 1 + m.rng.IntN(4)}
	m.kill = k
	last()
	m.kill = nil
	after, _ := m.view()
	m.note("kill")
	m.must(m.editor.Abandon())
	if m.base = base; k.project != nil {
		m.writeTree(m.root, k.project)
		m.writeTree(m.journals, k.journals)
	} else {
		views = nil // the move was acknowledged
	}
	clear(m.steps) // it is not known which tab has gained a step
	m.recover(append(views, after))
}

// recover starts the editor again and recovers every journal.
func (m *model) recover(views []state) {
	theirs := m.disk()
	m.editor = m.newEditor(m.journals)
	for _, file := range tabs {
		found := m.editor.Recoveries(m.pathOf(m.root, file))
		if len(found) > 1 {
			m.fail("%s has %d journals", file, len(found))
		}
		for _, r := range found {
			m.note("recover %s", file)
			_, err := m.editor.Recover(r)
			m.must(err)
		}
	}
	if left := m.editor.Recoveries(""); len(left) > 0 {
		m.fail("the journal of %s was not found", left[0].Path)
	}
	m.openTab(tabs[0])
	m.checkTakenIn(views, theirs, keysOf(theirs))
	// Recovering may have added steps, in the place of undone ones.
	for _, d := range m.editor.Documents() {
		for position := range m.steps[tabOf(d)] {
			if position > d.History().Len() || isMerge(d.History().Name(position-1)) {
				delete(m.steps[tabOf(d)], position)
			}
		}
	}
}

func isMerge(step string) bool {
	return strings.HasPrefix(step, "Merge") || strings.HasPrefix(step, "Reload") || strings.HasPrefix(step, "Edits from")
}
