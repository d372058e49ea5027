package assetops

import (
	"fmt"
	"slices"
	"strings"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/editor/internal/core"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/internal/asset/catalog"
	"github.com/diorama-editor/diorama/internal/asset/vfs"
	"github.com/diorama-editor/diorama/internal/scene/scenefile"
	"github.com/diorama-editor/diorama/undo"
)

// Problem is something wrong with an asset that a scene uses.
type Problem struct {
	Path string `json:"path"`
	Text string `json:"text"`
	// Failed is set when the asset could not be loaded, and Missing when that is for want of its file.
	Failed  bool `json:"failed"`
	Missing bool `json:"missing"`
}

// maxRechecked is the largest scene whose problems are listed anew after every edit.
// A larger one is looked through only when an asset changes or is relinked.
const maxRechecked = 20_000

// monitor follows a document's imports for the console and the browser.
type monitor struct {
	library  *assets.Library
	version  uint64
	edits    undo.State
	problems []Problem

	lastImported string
	offers       []Offer
	outside      []string // what was imported into an untitled scene
}

// update logs the problems that are new, and those that have been mended.
func (m *monitor) update(d *core.Document) bool {
	library := d.Library()
	edited := d.History().State() != m.edits && d.World().Len() <= maxRechecked
	if library == m.library && library.Version() == m.version && !edited || d.Editing() {
		return false
	}
	before := m.problems
	m.library, m.version, m.edits, m.problems = library, library.Version(), d.History().State(), findProblems(d)
	log := d.Editor().Log
	for _, p := range m.problems {
		switch {
		case slices.Contains(before, p):
		case p.Failed:
			log.Add(core.LevelError, p.Text)
		default:
			log.Add(core.LevelWarning, p.Text)
		}
	}
	for _, p := range before {
		stillFails := func(now Problem) bool { return now.Path == p.Path && now.Failed }
		if p.Failed && !slices.ContainsFunc(m.problems, stillFails) && Files(d).IsFile(p.Path) {
			log.Info("%s loads again", p.Path)
		}
	}
	return false
}

// Problems returns what is wrong with a document's assets, as of the last frame.
func Problems(d *core.Document) []Problem { return core.StateOf[monitor](d).problems }

// TakeImported returns, once, the path of the asset that was last imported.
func TakeImported(d *core.Document) string {
	m := core.StateOf[monitor](d)
	last := m.lastImported
	m.lastImported = ""
	return last
}

// Outside lists the files outside any project that an untitled scene has imported or uses.
func Outside(d *core.Document) []string {
	if d.Path() != "" {
		return nil
	}
	paths := slices.Clone(core.StateOf[monitor](d).outside)
	for _, state := range d.Library().Imports() {
		if name, err := Files(d).Normalize(state.Path); err == nil && !state.Missing && vfs.IsAbs(name) {
			paths = append(paths, name)
		}
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}

func findProblems(d *core.Document) []Problem {
	problems := []Problem{}
	var named map[string]bool
	for _, state := range d.Library().Imports() {
		if state.Missing && named == nil {
			named = namedPaths(d.World())
		}
		// The library remembers what was asked for once, also after it has been relinked or deleted.
		if state.Err != nil && (!state.Missing || named[state.Path]) {
			problems = append(problems, Problem{state.Path, state.Err.Error(), true, state.Missing})
		}
		for _, warning := range state.Warnings {
			if !strings.HasPrefix(warning, state.Path) {
				warning = state.Path + ": " + warning
			}
			problems = append(problems, Problem{Path: state.Path, Text: warning})
		}
	}
	return append(problems, unmatched(d.World(), d.Library())...)
}

// namedPaths returns the paths that a world's references hold, those of prefab members included.
func namedPaths(w *engine.World) map[string]bool {
	named := map[string]bool{}
	scenefile.EachAssetField(w, true, func(_ ecs.Entity, _ *engine.Field, v engine.Value) {
		v.Map(engine.KindAsset, func(v engine.Value) engine.Value {
			named[v.Asset().String()] = true
			return v
		})
	})
	return named
}

// unmatched lists the overrides that name something which their model no longer has. They stay in the scene.
func unmatched(w *engine.World, library *assets.Library) (problems []Problem) {
	type override struct{ model, what string }
	told := map[override]bool{}
	tell := func(e ecs.Entity, m *assets.Model, noun, name string) {
		if key := (override{m.Name, noun + name}); !told[key] {
			told[key] = true
			problems = append(problems, Problem{Path: m.Name, Text: fmt.Sprintf("%s has no %s %q, which %s names; the setting is kept", m.Name, noun, name, core.PathOf(w, e))})
		}
	}
	for row, model := range w.Models.Values() {
		if model.Asset.IsZero() {
			continue
		}
		for _, slot := range model.Materials {
			isSlot := func(m assets.Material) bool { return m.Name == slot.Slot }
			if m := library.Model(model.Asset).Get(); m != nil && !slices.ContainsFunc(m.Materials, isSlot) {
				tell(w.Models.Entities()[row], m, "material", slot.Slot)
			}
		}
	}
	for row, mesh := range w.Meshes.Values() {
		if mesh.Part != "" && !mesh.Asset.IsZero() {
			if m := library.Model(mesh.Asset).Get(); m != nil && m.Part(mesh.Part) == nil {
				tell(w.Meshes.Entities()[row], m, "mesh node", mesh.Part)
			}
		}
	}
	return problems
}

// loadAll waits for everything that the scene refers to, drawn or not.
func loadAll(d *core.Document) {
	eachRef(d.World(), func(_ ecs.Entity, _ *engine.Field, ref assets.Ref) { request(d.Library(), ref) })
	d.LoadAssets()
}

// request starts loading an asset as the type that its name shows.
func request(library *assets.Library, ref assets.Ref) {
	switch catalog.TypeOf(ref.Path) {
	case catalog.Model:
		library.Model(ref)
	case catalog.Image:
		library.Image(ref)
	case catalog.Material:
		library.Material(ref)
	}
}
