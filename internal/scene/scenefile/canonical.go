package scenefile

import (
	"errors"
	"slices"
	"strings"

	"github.com/google/uuid"

	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/internal/base/yamltext"
)

// Comparing, merging and resolving work on an entity's canonical form: the YAML that a new file would
// hold for it, in which equal data has equal nodes.

// The fields of a difference or conflict, besides "component" and "component.field". A key of the
// entity that no schema knows is "entity.key".
const (
	FieldEntity = "entity"
	FieldName   = keyName
	FieldParent = keyParent
)

// canonical returns that form of e, which may be the root.
func canonical(w *engine.World, e ecs.Entity, parent uuid.UUID) *node {
	s := encoder{world: w}
	if e == w.Root() {
		return yamltext.With(s.scene(nil, nil), nil, keyConflicts)
	}
	return s.entity(e, parent, nil, true)
}

func (f *File) canonical(e ecs.Entity) *node { return canonical(f.world, e, f.parentID(e)) }

func componentsKey(id uuid.UUID) string {
	if id == uuid.Nil {
		return keySettings
	}
	return keyComponents
}

func isMap(n *node) bool { return n != nil && n.Kind == yamltext.Map }

func inline(n *node) string {
	if n == nil {
		return ""
	}
	return yamltext.Inline(n)
}

// orImplied gives an empty mapping for a component that is there even when it is not written.
func orImplied(n *node, s *engine.Schema) *node {
	if n == nil && s != nil && isImplied(s) {
		return yamltext.NewMap(false).Node
	}
	return n
}

// shown returns a field's value for people, who should see a default that the file leaves out.
func shown(n *node, s *engine.Schema, key string) string {
	if n == nil && s != nil && s.Field(key) != nil {
		return FormatValue(s.Field(key), s.Field(key).Default)
	}
	return inline(n)
}

// Path returns the names from the root entity down to e, as "Parent/Child".
func Path(w *engine.World, e ecs.Entity) string {
	const longest = 16
	var names []string
	for ; e != w.Root() && e != 0 && len(names) < longest; e = w.Parent(e) {
		names = append(names, w.Name(e))
	}
	slices.Reverse(names)
	return strings.Join(names, "/")
}

// setter changes what entities hold.
type setter interface {
	Set(ecs.Entity, *engine.Field, engine.Value) error
	Add(ecs.Entity, *engine.Schema) error
	Remove(ecs.Entity, *engine.Schema) error
	Rename(ecs.Entity, string) error
}

// directly edits a world with no history.
type directly struct{ *engine.World }

func (d directly) Set(e ecs.Entity, f *engine.Field, v engine.Value) error {
	d.World.Set(e, f, v)
	return nil
}

func (d directly) Add(e ecs.Entity, s *engine.Schema) error {
	d.World.Add(e, s)
	return nil
}

func (d directly) Remove(e ecs.Entity, s *engine.Schema) error {
	d.World.Remove(e, s)
	return nil
}

func (d directly) Rename(e ecs.Entity, name string) error {
	d.SetName(e, name)
	return nil
}

func (d directly) SpawnID(id engine.UUID, name string, parent ecs.Entity) (ecs.Entity, error) {
	return d.Spawn(id, name, parent)
}

func (d directly) Delete(e ecs.Entity) error {
	d.Despawn(e)
	return nil
}

// Reparent keeps the local transform, which is all that comparing texts needs.
func (d directly) Reparent(entities []ecs.Entity, parent, after ecs.Entity) error {
	return d.Place(entities[0], parent, after)
}

// readCanonical reads a canonical form that need not come from any text.
func readCanonical(r *engine.Registry, n *node, isRoot bool) (*entity, error) {
	e, reader := new(entity), entityReader{registry: r}
	if isRoot {
		reader.scene(e, n)
	} else {
		reader.entity(e, n)
	}
	if reader.faults != nil {
		return nil, errors.New(reader.faults[0].Message)
	}
	return e, nil
}

// assign gives target the name and components of a canonical form. It leaves its place alone.
func assign(ed setter, w *engine.World, target ecs.Entity, form *node) error {
	isRoot := target == w.Root()
	want, err := readCanonical(w.Registry, form, isRoot)
	if err != nil {
		return err
	}
	present, values := map[*engine.Schema]bool{}, map[*engine.Field]engine.Value{}
	for _, a := range want.assignments {
		if a.field != nil {
			a.schema, values[a.field] = a.field.Schema(), a.value
		}
		present[a.schema] = true
	}
	errs := []error{ed.Rename(target, want.name)}
	for _, s := range w.Registry.All() {
		switch has := w.Has(target, s); {
		case s.Hidden || s.Setting != isRoot || !has && !present[s]:
			continue
		case !has:
			errs = append(errs, ed.Add(target, s))
		case !present[s] && !isImplied(s):
			errs = append(errs, ed.Remove(target, s))
			continue
		}
		for _, f := range s.Fields {
			v, ok := values[f]
			if !ok {
				v = f.Default
			}
			if !w.Get(target, f).Equal(v) {
				errs = append(errs, ed.Set(target, f, v))
			}
		}
	}
	var unknown []engine.Value
	for _, u := range want.unknown {
		unknown = append(unknown, engine.StructValue(engine.StringValue(u.Component), engine.StringValue(u.Field), engine.YAMLValue(string(u.Value))))
	}
	if f, v := engine.SchemaOf[engine.Unknown](w.Registry).Fields[0], engine.ListValue(unknown...); !w.Get(target, f).Equal(v) {
		errs = append(errs, ed.Set(target, f, v))
	}
	return errors.Join(errs...)
}

// reordered returns the entities of side that have another parent than in base, or are new, or had
// to move to give their siblings' order. Its index is the entity's.
func reordered(base, side *File) []bool {
	rank := make([]int32, base.world.ECS.Slots())
	for i, r := range base.records {
		rank[r.entity.Index()] = int32(i)
	}
	w := side.world
	moved := make([]bool, w.ECS.Slots())
	var known, was []ecs.Entity
	for _, parent := range w.Links.Entities() {
		known, was = known[:0], was[:0]
		for e := range w.Children(parent) {
			if old := base.find(w.ID(e)); old != 0 && base.parentID(old) == side.parentID(e) {
				known, was = append(known, e), append(was, old)
			} else {
				moved[e.Index()] = true
			}
		}
		for i, stays := range longestRising(len(known), func(i int) int { return int(rank[was[i].Index()]) }) {
			moved[known[i].Index()] = !stays
		}
	}
	return moved
}

// textIndex finds the text of a just opened file's entities.
type textIndex struct {
	*File
	recordOf []int32
}

func indexText(f *File) textIndex {
	index := textIndex{f, make([]int32, f.world.ECS.Slots())}
	for i, r := range f.records {
		index.recordOf[r.entity.Index()] = int32(i)
	}
	return index
}

// differs compares entity e with other's entity o, and spares itself that where their text is equal.
func (t textIndex) differs(e ecs.Entity, other textIndex, o ecs.Entity) bool {
	if e != t.world.Root() && !t.layout.whole && !other.layout.whole {
		i, j := int(t.recordOf[e.Index()]), int(other.recordOf[o.Index()])
		if t.layout.text[t.layout.dash(i):t.layout.dash(i+1)] == other.layout.text[other.layout.dash(j):other.layout.dash(j+1)] {
			return false
		}
	}
	return !yamltext.Same(t.canonical(e), other.canonical(o))
}

// openAll opens each source in a world of its own.
func openAll(r *engine.Registry, sources ...Source) ([]textIndex, error) {
	var files []textIndex
	for _, source := range sources {
		f, err := Open(source.Name, source.Data, engine.NewWorld(r), Options{})
		if err != nil {
			return nil, err
		}
		files = append(files, indexText(f))
	}
	return files, nil
}
