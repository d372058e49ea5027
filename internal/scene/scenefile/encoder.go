package scenefile

import (
	"slices"

	"github.com/google/uuid"

	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/internal/base/yamltext"
	"github.com/diorama-editor/diorama/internal/fields"
)

// FormatValue returns a value as one line of YAML, which [ParseValue] reads back.
func FormatValue(f *engine.Field, v engine.Value) string {
	return yamltext.Inline(new(encoder).value(f, v, nil))
}

// encoder turns what a world holds into YAML. Given the old node of something, it keeps every part
// of it that still means the right thing, so that only real changes reach the text.
type encoder struct {
	world *engine.World
	src   string // of the old nodes
	// scratch shows what a value becomes in a component, which may hold fewer digits than the text.
	scratch *engine.World
}

// slot is an entry that a mapping should have. A nil value leaves it out.
type slot struct {
	key   string
	value *node
}

// mapping keeps the order of old's keys, and puts a new key after the one that precedes it in slots.
func mapping(old *node, flow bool, slots []slot) *node {
	out := yamltext.NewMap(flow).Replacing(old)
	isNew := func(s slot) bool { return old.Get(s.key) == nil }
	addNew := func(from int) {
		for _, s := range slots[from:] {
			if s.value == nil {
				continue
			}
			if !isNew(s) {
				break
			}
			out.Add(s.key, s.value)
		}
	}
	addNew(0)
	for entry := range old.Children() {
		if i := slices.IndexFunc(slots, func(s slot) bool { return s.key == entry.Key }); i >= 0 && slots[i].value != nil {
			out.Add(entry.Key, slots[i].value)
			addNew(i + 1)
		}
	}
	if out.First == nil && old != nil && old.IsNull() {
		return old
	}
	return out.Node
}

// entryOf finds an entry by its name or a former one, and returns the key to write.
func entryOf(old *node, name string, former []string) (*node, string) {
	for entry := range old.Children() {
		if entry.Key == name || slices.Contains(former, entry.Key) {
			return entry, entry.Key
		}
	}
	return nil, name
}

func (s *encoder) means(old *node, f *engine.Field, v engine.Value) bool {
	if old == nil {
		return false
	}
	read, err := ReadValue(f, s.src, old)
	if err != nil || read.Equal(v) {
		return err == nil
	}
	fields := f.Schema().Fields
	if !f.Holds(engine.KindFloat) || f.Index() >= len(fields) || fields[f.Index()] != f {
		return false
	}
	if s.scratch == nil {
		s.scratch = engine.NewWorld(s.world.Registry)
	}
	s.scratch.Set(s.scratch.Root(), f, read)
	return s.scratch.Get(s.scratch.Root(), f).Equal(v)
}

func (s *encoder) value(f *engine.Field, v engine.Value, old *node) *node {
	if s.means(old, f, v) {
		return old
	}
	switch f.Kind {
	case engine.KindVec2, engine.KindVec3:
		return vector(v.Num[:fields.Elements(f.Kind)], old)
	case engine.KindAsset:
		return asset(v, old)
	case engine.KindEntity:
		return idNode(v.ID, nil)
	case engine.KindList:
		return s.list(f, v, old)
	case engine.KindStruct:
		return s.members(f, v, old)
	case engine.KindYAML:
		return raw(v.Text, old)
	}
	return fields.Node(v)
}

func vector(numbers []float64, old *node) *node {
	out := yamltext.NewSeq(true).Replacing(old)
	var item *node
	if old != nil {
		item = old.First
	}
	for _, x := range numbers {
		spelled := yamltext.Float(x)
		if item != nil {
			if was, ok := item.Number(); ok && was == x {
				spelled = item
			}
			item = item.Next
		}
		out.Add("", spelled)
	}
	return out.Node
}

func idNode(id uuid.UUID, old *node) *node {
	if old != nil {
		if was, ok := readID(old); ok && was == id {
			return old
		}
	}
	if id == uuid.Nil {
		return yamltext.Word("null")
	}
	return yamltext.Word(id.String())
}

func asset(v engine.Value, old *node) *node {
	switch {
	case v.ID != uuid.Nil:
		slots := []slot{{"path", yamltext.String(v.Text)}, {"id", idNode(v.ID, old.Get("id"))}}
		return mapping(old, true, withOthers(slots, old))
	case v.Text == "":
		return yamltext.Word("null")
	}
	return yamltext.String(v.Text)
}

// withOthers adds the entries of old that no slot speaks of.
func withOthers(slots []slot, old *node) []slot {
	known := slots
	for entry := range old.Children() {
		if !slices.ContainsFunc(known, func(s slot) bool { return s.key == entry.Key }) {
			slots = append(slots, slot{entry.Key, entry})
		}
	}
	return slots
}

func raw(text string, old *node) *node {
	if old != nil && yamltext.Inline(old) == text {
		return old
	}
	return yamltext.Unfold(yamltext.Fragment(text))
}

func (s *encoder) list(f *engine.Field, v engine.Value, old *node) *node {
	olds := slices.Collect(old.Children())
	out := yamltext.NewSeq(f.Elem.Kind <= engine.KindFloat).Replacing(old)
	for i, j := range yamltext.Align(len(olds), len(v.List), func(j, i int) bool { return s.means(olds[j], f.Elem, v.List[i]) }) {
		var was *node
		if j >= 0 {
			was = olds[j]
		}
		out.Add("", s.value(f.Elem, v.List[i], was))
	}
	return out.Node
}

func (s *encoder) members(f *engine.Field, v engine.Value, old *node) *node {
	slots := s.fields(f.Fields, old, func(member *engine.Field) engine.Value { return v.List[member.Index()] })
	if !isKeys(f) {
		return mapping(old, false, withOthers(slots, old))
	}
	// A timeline's key is one line, and begins with its time.
	slots[0].value = s.value(f.Fields[0], v.List[0], old.Get(slots[0].key))
	return mapping(old, true, withOthers(slots, old))
}

// fields leaves out defaults, but for one that the text spells out already, or whose line cannot
// go without taking a comment or the mapping's last entry along.
func (s *encoder) fields(fields []*engine.Field, old *node, get func(*engine.Field) engine.Value) []slot {
	slots := make([]slot, len(fields))
	var spare *engine.Field
	empty := true
	for i, f := range fields {
		was, key := entryOf(old, f.Name, f.Former)
		slots[i].key = key
		// A conflict names all its sides, even one that is absent.
		v, always := get(f), f.Schema().Hidden
		if always || !v.Equal(f.Default) || was != nil && (old.Merges() || yamltext.HasComment(s.src, was) || s.means(was, f, v)) {
			slots[i].value, empty = s.value(f, v, was), false
		} else if was != nil {
			spare = f
		}
	}
	if empty && spare != nil {
		slots[spare.Index()].value = s.value(spare, get(spare), old.Get(slots[spare.Index()].key))
	}
	return slots
}

func (s *encoder) unknown(e ecs.Entity) []engine.UnknownEntry {
	if u := s.world.Unknowns.Get(e); u != nil {
		return u.Entries
	}
	return nil
}

const transformName = "transform"

// isImplied reports whether a component is there even when the text does not name it, as the
// settings and the transform are.
func isImplied(s *engine.Schema) bool { return s.Setting || s.Name == transformName }

// component returns nil for one that need not be written.
func (s *encoder) component(e ecs.Entity, schema *engine.Schema, old *node) *node {
	slots := s.fields(schema.Fields, old, func(f *engine.Field) engine.Value { return s.world.Get(e, f) })
	for _, u := range s.unknown(e) {
		if u.Component == schema.Name && u.Field != "" && schema.Field(u.Field) == nil {
			slots = append(slots, slot{u.Field, raw(string(u.Value), old.Get(u.Field))})
		}
	}
	out := mapping(old, false, slots)
	if isImplied(schema) && old == nil && out.First == nil {
		return nil
	}
	return out
}

// components spells an entity's components, or the root's settings.
func (s *encoder) components(e ecs.Entity, old *node) *node {
	w, settings := s.world, e == s.world.Root()
	var slots []slot
	for _, schema := range w.Registry.All() {
		// A member's own prefab has been expanded already, into members that are written too.
		if schema.Hidden || schema.Setting != settings || !w.Has(e, schema) || w.Members.Has(e) && schema == engine.SchemaOf[engine.Prefab](w.Registry) {
			continue
		}
		was, key := entryOf(old, schema.Name, schema.Former)
		slots = append(slots, slot{key, s.component(e, schema, was)})
	}
	for _, u := range s.unknown(e) {
		if u.Component != "" && u.Field == "" && lookup(w.Registry, u.Component, settings) == nil {
			slots = append(slots, slot{u.Component, raw(string(u.Value), old.Get(u.Component))})
		}
	}
	out := mapping(old, false, slots)
	if out.First == nil && (old == nil || old.First != nil) {
		return nil
	}
	return out
}

func (s *encoder) name(e ecs.Entity, old *node) *node {
	name := s.world.Name(e)
	if textOf(old) == name {
		return old
	}
	return yamltext.String(name)
}

func (s *encoder) withUnknownKeys(slots []slot, e ecs.Entity, old *node, reserved []string) []slot {
	for _, u := range s.unknown(e) {
		if u.Component == "" && !slices.Contains(reserved, u.Field) {
			slots = append(slots, slot{u.Field, raw(string(u.Value), old.Get(u.Field))})
		}
	}
	return slots
}

// entity spells e. Without withID, an id that the old node lacks stays out.
func (s *encoder) entity(e ecs.Entity, parent uuid.UUID, old *node, withID bool) *node {
	slots := []slot{
		{keyID, old.Get(keyID)},
		{keyName, s.name(e, old.Get(keyName))},
		{keyParent, nil},
		{keyComponents, s.components(e, old.Get(keyComponents))},
	}
	if withID {
		slots[0].value = idNode(s.world.ID(e), old.Get(keyID))
	}
	was := old.Get(keyParent)
	if now := idNode(parent, was); parent != uuid.Nil || now == was || was != nil && (old.Merges() || yamltext.HasComment(s.src, was)) {
		slots[2].value = now
	}
	return mapping(old, false, s.withUnknownKeys(slots, e, old, entityKeys))
}

// scene spells the top level around the given entity list.
func (s *encoder) scene(old, list *node) *node {
	w, root := s.world, s.world.Root()
	slots := []slot{
		{keyVersion, old.Get(keyVersion)},
		{keyName, s.name(root, old.Get(keyName))},
		{keySettings, s.components(root, old.Get(keySettings))},
		{keyConflicts, nil},
	}
	field, was := conflictsField(w.Registry), old.Get(keyConflicts)
	if conflicts := w.Get(root, field); len(conflicts.List) > 0 || s.means(was, field, conflicts) {
		slots[3].value = s.value(field, conflicts, was)
	}
	slots = append(s.withUnknownKeys(slots, root, old, sceneKeys), slot{keyEntities, list})
	return mapping(old, false, slots)
}
