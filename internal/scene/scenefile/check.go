package scenefile

import (
	"cmp"
	"errors"
	"slices"

	"github.com/google/uuid"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/engine"
)

// Report is what [Check] found. Each list is cut off after about 100.
type Report struct{ Problems, Warnings Problems }

// Finding is something wrong with an entity that takes more than the text to see.
type Finding struct {
	Entity  uuid.UUID
	Message string
	Warning bool
}

// Checks connects [Check] to a project. Any of them may be nil.
type Checks struct {
	// Expand brings in prefab members and says what is wrong with the instances.
	Expand func() []Finding
	// Asset says why a field cannot use an asset, or else what is odd about the reference.
	Asset func(*engine.Field, assets.Ref) (note string, err error)
	// Name says what is odd about the text of a field that has a hint.
	Name func(f *engine.Field, text string) (note string)
}

// Check opens a scene in an empty world, and lists what is wrong with it and its references.
func Check(source Source, w *engine.World, checks Checks) Report {
	l := loader{thorough: true, migrations: migrations[:]}
	var findings []Finding
	if checks.Expand != nil {
		l.Expand = func() { findings = checks.Expand() }
	}
	f, err := l.open(source.Name, source.Data, w)
	var report Report
	if errors.As(err, &report.Problems) {
		return report
	}
	defer f.Close()
	l.faults.merge(l.tolerated)
	l.checkReferences(checks)
	text := indexText(f)
	for _, finding := range findings {
		list, offset := &l.faults, 0
		if finding.Warning {
			list = &l.notes
		}
		if e := f.find(finding.Entity); e != 0 && e != w.Root() {
			offset = f.layout.itemStart(int(text.recordOf[e.Index()]))
		}
		list.Add(offset, "%s", finding.Message)
	}
	errors.As(f.Unresolved(), &report.Problems)
	report.Problems = append(report.Problems, l.faults.Locate(source.Name, f.layout.text)...)
	slices.SortStableFunc(report.Problems, func(a, b Problem) int { return cmp.Compare(a.Line, b.Line) })
	report.Warnings = l.notes.Locate(source.Name, f.layout.text)
	return report
}

func (l *loader) checkReferences(checks Checks) {
	// An override's entity is one of the prefab's source, which Expand looks at.
	prefab := engine.SchemaOf[engine.Prefab](l.world.Registry)
	type use struct {
		field *engine.Field
		ref   assets.Ref
	}
	fine := map[use]bool{}
	for _, r := range l.references {
		asset := use{r.field, r.value.Asset()}
		switch {
		case r.field.Kind == engine.KindEntity && r.field.Schema() != prefab:
			if _, ok := l.world.Find(r.value.ID); !ok {
				l.faults.Add(r.offset, "%s: no entity has the id %s", r.path(), r.value.ID)
			}
		case r.field.Kind == engine.KindString && checks.Name != nil:
			if note := checks.Name(r.field, r.value.Text); note != "" {
				l.notes.Add(r.offset, "%s: %s", r.path(), note)
			}
		case r.field.Kind == engine.KindAsset && checks.Asset != nil && !asset.ref.IsZero() && !fine[asset] && len(l.faults) < maxProblems:
			if note, err := checks.Asset(r.field, asset.ref); err != nil {
				l.faults.Add(r.offset, "%s: %v", r.path(), err)
			} else if note != "" {
				l.notes.Add(r.offset, "%s: %s", r.path(), note)
			} else {
				fine[asset] = true
			}
		}
	}
}

// path names the component, and the field where it has a name.
func (r reference) path() string {
	if r.field.Name == "" {
		return r.field.Schema().Name
	}
	return r.field.Path()
}

func (l *layout) itemStart(i int) int {
	if l.whole {
		return l.items[i].Start
	}
	return l.dash(i) + l.dashColumn
}
