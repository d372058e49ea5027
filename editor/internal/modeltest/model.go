// Package modeltest plays a user and a colleague on one project, and checks the
// editor against a model of what each file should say.
//
// It mixes editing commands with undo, saves, kills at every point at which the
// editor writes, outside edits, moves and merges through git. It holds that no
// acknowledged edit and no outside change disappears without a conflict, that undo
// and redo are exact, and that whatever was saved opens. commands.go has the lists
// that a new feature adds to.
package modeltest

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/uuid"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/editor/internal/core"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/internal/asset/catalog"
	"github.com/diorama-editor/diorama/internal/samples/character"
	"github.com/diorama-editor/diorama/internal/scene/export"
	"github.com/diorama-editor/diorama/internal/scene/project"
	"github.com/diorama-editor/diorama/internal/test/assettest"
)

// Program is what is tested.
type Program struct {
	// Registry returns its components.
	Registry func() *engine.Registry
	// Install gives a new editor every action.
	Install func(*core.Editor)
	// MergeDriver is the executable that git runs. Without one, there are no merges through git.
	MergeDriver string
}

type model struct {
	t       *testing.T
	program Program
	rng     *rand.Rand
	reader  reader
	trace   []string
	names   int

	root, journals string
	// branch is the colleague's clone, and forked what it last shared with ours.
	branch string
	forked state

	editor *core.Editor
	// base is each file as the editor last took it in.
	base state
	// steps holds, by tab and position, what the steps of commands changed.
	steps map[string]map[int]step
	// kill is set while the editor is to die at one of its writes.
	kill *kill
}

type step struct{ before, after state }

// Run makes that many moves from a seed.
func Run(t *testing.T, program Program, seed uint64, moves int) {
	dir := t.TempDir()
	m := &model{
		t: t, program: program, rng: rand.New(rand.NewPCG(seed, 1)), steps: map[string]map[int]step{},
		root: filepath.Join(dir, "game"), journals: filepath.Join(dir, "journals"), branch: filepath.Join(dir, "colleague"),
	}
	m.reader = reader{registry: program.Registry(), known: map[string]facts{}}
	_, err := project.Parse(project.FileName, []byte(startingFiles[project.FileName]), m.reader.registry)
	m.must(err)
	m.makeProject()
	m.editor = m.newEditor(m.journals)
	defer func() { _ = m.editor.Abandon() }()
	m.openTab(tabs[0])
	m.base = m.disk()

	var choices []func()
	for _, choice := range []struct {
		weight int
		move   func()
	}{
		{40, m.command}, {12, m.undo}, {6, m.redo}, {6, m.save}, {5, m.sync}, {5, m.switchTab}, {1, m.closeTab},
		{7, m.editOutside}, {2, m.rename}, {1, m.pull}, {2, m.killNow}, {6, m.killWhileWriting},
	} {
		choices = append(choices, slices.Repeat([]func(){choice.move}, choice.weight)...)
	}
	for range moves {
		pick(m, choices)()
	}
	m.sync()
	for _, d := range m.editor.Documents() {
		m.editor.Show(d)
		m.save()
	}
}

func pick[T any](m *model, from []T) T { return from[m.rng.IntN(len(from))] }

func (m *model) note(format string, args ...any) {
	m.trace = append(m.trace, fmt.Sprintf(format, args...))
}

func (m *model) fail(format string, args ...any) {
	m.t.Helper()
	shown := 60
	if testing.Verbose() {
		shown = len(m.trace)
	}
	m.t.Fatalf("%s\nafter %d lines, which end:\n%s", fmt.Sprintf(format, args...), len(m.trace), strings.Join(m.trace[max(len(m.trace)-shown, 0):], "\n"))
}

func (m *model) must(err error) {
	m.t.Helper()
	if err != nil {
		m.fail("%v", err)
	}
}

func (m *model) makeProject() {
	var hero bytes.Buffer
	m.must(export.WriteModel(&hero, character.Build(character.Hero)))
	files := tree{"models/rock.glb": assettest.Triangle(1), "models/hero.glb": hero.Bytes()}
	for name, text := range startingFiles {
		files[name] = regexp.MustCompile(`\$(\d)`).ReplaceAll([]byte(text), []byte("00000000-0000-4000-8000-00000000000$1"))
	}
	m.must(os.MkdirAll(m.root, 0o777))
	m.must(os.MkdirAll(m.journals, 0o777))
	m.writeTree(m.root, files)
	m.must(project.WriteAttributes(m.root))
	library, err := assets.OpenLibrary(m.root, assets.Options{})
	m.must(err)
	defer library.Close()
	for _, name := range []string{"models/rock.glb", "materials/oak.material.yaml", "prefabs/lamp.scene.yaml"} {
		_, err := library.Identify(name)
		m.must(err)
	}
}

// newEditor returns the user's, or without journals a colleague's.
func (m *model) newEditor(journals string) *core.Editor {
	options := core.Options{Registry: m.program.Registry(), JournalDir: journals, Assets: assets.Options{Maintain: true}}
	options.NewID = func() (id uuid.UUID) {
		binary.BigEndian.PutUint64(id[:], m.rng.Uint64())
		id[6], id[8] = 0x40, 0x80
		return id
	}
	if journals != "" {
		options.Reached = m.reached
	}
	ed := core.New(options)
	ed.Log.Echo(func(entry core.Entry) { m.note("      log: %.200s", entry.Text) })
	m.program.Install(ed)
	return ed
}

func tabOf(d *core.Document) string { return identity(d.ProjectPath()) }

func (m *model) openTab(file string) {
	_, err := m.editor.Open(m.pathOf(m.root, file))
	m.must(err)
}

// view returns every file as the editor shows it, and which of them have unsaved edits.
func (m *model) view() (shown state, unsaved map[string]bool) {
	active := m.editor.Active()
	files, unsaved := tree{}, map[string]bool{}
	paths := map[string]string{}
	for name := range m.readTree(m.root) {
		paths[identity(name)] = name
	}
	for _, d := range m.editor.Documents() {
		for _, name := range d.PendingFiles() {
			paths[identity(name)], unsaved[identity(name)] = name, true
		}
	}
	for _, d := range m.editor.Documents() {
		text, err := d.Text()
		m.must(err)
		files[d.ProjectPath()], unsaved[tabOf(d)] = text, unsaved[tabOf(d)] || d.Dirty()
		delete(paths, tabOf(d))
	}
	for _, name := range paths {
		content, err := active.ReadFile(assets.Ref{Path: name})
		if m.must(err); content != nil {
			files[name] = content
		}
	}
	return m.stateOf(files), unsaved
}

// look returns the view before a move. A file without unsaved edits is its own base.
func (m *model) look() state {
	shown, unsaved := m.view()
	for _, file := range keysOf(shown, m.base) {
		if !unsaved[file] {
			m.base[file] = shown[file]
		}
	}
	return shown
}

func (m *model) wantSame(what string, want, got state) {
	m.t.Helper()
	for _, file := range keysOf(want, got) {
		if found := differences(want[file], got[file]); found != nil {
			m.fail("%s, but in %s:\n%s", what, file, strings.Join(found, "\n"))
		}
	}
}

// lines returns a command with its blanks filled in, and selects for it.
func (m *model) lines(ed *core.Editor) []string {
	d := ed.Active()
	w, ids := d.World(), []string{}
	for e := range w.Descendants(w.Root()) {
		ids = append(ids, w.ID(e).String())
	}
	if len(ids) == 0 {
		return []string{"create cube"}
	}
	assetOf := func(t catalog.Type) string {
		names := slices.Concat(slices.Collect(maps.Keys(m.readTree(d.Root()))), d.PendingFiles())
		names = slices.DeleteFunc(names, func(name string) bool {
			return catalog.TypeOf(name) != t || t == catalog.Scene && slices.Contains(tabs[:2], identity(name))
		})
		slices.Sort(names)
		return pick(m, names)
	}
	selection := "select " + pick(m, ids)
	if m.rng.IntN(4) == 0 {
		selection += " " + pick(m, ids)
	}
	command := pick(m, commands)
	if len(ids) > 40 && m.rng.IntN(4) == 0 {
		command = "delete"
	}
	return strings.Split(selection+"; "+regexp.MustCompile(`\{[a-z:_]+\}`).ReplaceAllStringFunc(command, func(word string) string {
		if component, ok := strings.CutPrefix(word, "{has:"); ok {
			if owners := w.With(w.Registry.Lookup(strings.TrimSuffix(component, "}"))); len(owners) > 0 {
				return w.ID(pick(m, owners)).String()
			}
			return pick(m, ids)
		}
		switch word {
		case "{entity}":
			return pick(m, ids)
		case "{n}":
			return fmt.Sprint(1 + m.rng.IntN(9))
		case "{material}":
			return assetOf(catalog.Material)
		case "{prefab}":
			return assetOf(catalog.Scene)
		case "{model}":
			return assetOf(catalog.Model)
		}
		m.names++
		return fmt.Sprint("n", m.names)
	}), "; ")
}

func (m *model) exec(ed *core.Editor, line string) error {
	who := "colleague "
	if ed == m.editor {
		who = ""
	}
	m.note("%s%s: %s", who, tabOf(ed.Active()), line)
	_, err := ed.Exec(line)
	if err != nil {
		m.note("      refused: %.200v", err)
	}
	return err
}
