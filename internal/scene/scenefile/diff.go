package scenefile

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/google/uuid"

	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/internal/base/yamltext"
)

// Change is the kind of a [Difference].
type Change string

// The kinds of difference.
const (
	Added   Change = "added"
	Removed Change = "removed"
	Changed Change = "changed"
	Moved   Change = "moved" // among its siblings; the values are the previous sibling's id
)

// Difference is one thing in which two scenes differ.
type Difference struct {
	Change Change    `json:"change"`
	Entity uuid.UUID `json:"entity"` // uuid.Nil for the scene itself
	Path   string    `json:"path"`
	Field  string    `json:"field"`
	// The values as YAML, empty where there is none.
	Old string `json:"old,omitempty"`
	New string `json:"new,omitempty"`
}

func (d Difference) String() string {
	subject := "scene"
	if d.Entity != uuid.Nil {
		subject = fmt.Sprintf("%s (%s)", printable(d.Path), d.Entity)
	}
	if d.Field != FieldEntity {
		subject += " " + printable(d.Field)
	}
	switch d.Change {
	case Added:
		return strings.TrimSuffix(fmt.Sprintf("+ %s: %s", subject, d.New), ": ")
	case Removed:
		return strings.TrimSuffix(fmt.Sprintf("- %s: %s", subject, d.Old), ": ")
	case Moved:
		if d.New == "" {
			return fmt.Sprintf("~ %s: moved to be the first of its siblings", subject)
		}
		return fmt.Sprintf("~ %s: moved after %s", subject, d.New)
	}
	return fmt.Sprintf("~ %s: %s -> %s", subject, d.Old, d.New)
}

// printable keeps a name with a line break from passing for another line of the report.
func printable(text string) string {
	if strings.ContainsFunc(text, func(r rune) bool { return !strconv.IsPrint(r) }) {
		return strconv.Quote(text)
	}
	return text
}

// Diff lists how the data of b differs from that of a. Comments and spelling do not count.
func Diff(a, b Source, r *engine.Registry) ([]Difference, error) {
	files, err := openAll(r, a, b)
	if err != nil {
		return nil, err
	}
	from, to := files[0], files[1]
	d := differ{registry: r}
	moved := reordered(from.File, to.File)
	for e := range to.world.Subtree(to.world.Root()) {
		id := to.world.ID(e)
		old := from.find(id)
		differs := old == 0 || to.differs(e, from, old)
		if !differs && !moved[e.Index()] {
			continue
		}
		d.subject = Difference{Entity: id, Path: Path(to.world, e)}
		if old == 0 {
			d.add(FieldEntity, "", inline(to.canonical(e)))
			continue
		}
		d.entity(from.canonical(old), to.canonical(e))
		if moved[e.Index()] && from.parentID(old) == to.parentID(e) {
			d.found = append(d.found, Difference{Moved, id, d.subject.Path, FieldEntity, previousID(from.world, old), previousID(to.world, e)})
		}
	}
	for e := range from.world.Descendants(from.world.Root()) {
		if id := from.world.ID(e); to.find(id) == 0 {
			d.subject = Difference{Entity: id, Path: Path(from.world, e)}
			d.add(FieldEntity, inline(from.canonical(e)), "")
		}
	}
	d.subject = Difference{}
	conflicts := func(f textIndex) string {
		return FormatValue(conflictsField(r), f.world.Get(f.world.Root(), conflictsField(r)))
	}
	d.add(keyConflicts, conflicts(from), conflicts(to))
	return d.found, nil
}

func previousID(w *engine.World, e ecs.Entity) string {
	if previous := w.PrevSibling(e); previous != 0 {
		return w.ID(previous).String()
	}
	return ""
}

type differ struct {
	registry *engine.Registry
	subject  Difference
	found    []Difference
}

func (d *differ) add(field, before, after string) {
	found := d.subject
	found.Field, found.Old, found.New = field, before, after
	switch {
	case before == after:
		return
	case before == "":
		found.Change = Added
	case after == "":
		found.Change = Removed
	default:
		found.Change = Changed
	}
	d.found = append(d.found, found)
}

func (d *differ) entity(a, b *node) {
	for _, key := range yamltext.Keys(a, b) {
		switch x, y := a.Get(key), b.Get(key); {
		case yamltext.Same(x, y):
		case key == componentsKey(d.subject.Entity):
			for _, name := range yamltext.Keys(x, y) {
				d.component(name, x.Get(name), y.Get(name))
			}
		default:
			d.add(keyField(d.subject.Entity, key), inline(x), inline(y))
		}
	}
}

// keyField names a key of an entity, or of the scene, as a field.
func keyField(id uuid.UUID, key string) string {
	if key == keyName || key == keyParent && id != uuid.Nil {
		return key
	}
	return FieldEntity + "." + key
}

func (d *differ) component(name string, a, b *node) {
	s := lookup(d.registry, name, d.subject.Entity == uuid.Nil)
	if a, b = orImplied(a, s), orImplied(b, s); !isMap(a) || !isMap(b) {
		if !yamltext.Same(a, b) {
			d.add(name, inline(a), inline(b))
		}
		return
	}
	for _, key := range yamltext.Keys(a, b) {
		switch x, y := a.Get(key), b.Get(key); {
		case yamltext.Same(x, y):
		case s != nil && s.Field(key) != nil && isTracks(s.Field(key)) && d.tracks(name+"."+key, x, y):
		default:
			d.add(name+"."+key, shown(x, s, key), shown(y, s, key))
		}
	}
}
