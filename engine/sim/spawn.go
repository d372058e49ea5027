package sim

import (
	"cmp"
	"encoding/binary"
	"errors"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/google/uuid"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/engine/sim/internal/vec"
	"github.com/diorama-editor/diorama/geom"
)

const (
	goldenAngle = 2.399963229728653
	// minSpacing, times the root of a copy's number, is its least distance from
	// the spawner: it leaves each about 0.8 m² to stand on.
	minSpacing = 0.5
	// patchSize is the side of the squares by which a crowd is laid out in
	// memory, so that neighbours in the level are neighbours there.
	patchSize = 16
)

// spawnProgress is a spawner's state.
type spawnProgress struct {
	made    int
	owed    float64
	stopped bool
}

// spawned marks an entity that a spawner made.
type spawned struct{ from *lineage }

// lineage is the chain of prefabs by which an entity came to be.
type lineage struct {
	prefab *template
	parent *lineage
}

// spawnSystem makes the spawners' copies.
type spawnSystem struct {
	*shared
	templates map[assets.Ref]*template
	ids       random
	pending   bool // some spawner has copies left to make
}

// newID continues a sequence that depends only on the seed.
func (s *spawnSystem) newID() (id uuid.UUID) {
	if s.ids == 0 {
		s.ids = random(s.settings.Seed)*0x2545f4914f6cdd1d | 1
	}
	binary.BigEndian.PutUint64(id[:8], s.ids.next())
	binary.BigEndian.PutUint64(id[8:], s.ids.next())
	id[6], id[8] = id[6]&0x0f|0x80, id[8]&0x3f|0x80
	return id
}

// template is a prefab made ready to be copied many times.
type template struct {
	parts []part
	index map[uuid.UUID]int
	err   error
}

type part struct {
	name       string
	parent     int // -1 for a root
	transform  engine.Transform
	components []*engine.Schema
	values     []fieldValue // those that are not defaults
}

type fieldValue struct {
	field  *engine.Field
	value  engine.Value
	refers bool // to entities
}

func (s *spawnSystem) template(ref assets.Ref) *template {
	if t := s.templates[ref]; t != nil {
		return t
	}
	t := &template{index: map[uuid.UUID]int{}}
	if s.templates == nil {
		s.templates = map[assets.Ref]*template{}
	}
	s.templates[ref] = t
	var source *engine.World
	switch {
	case ref == assets.Ref{}:
		t.err = errors.New("it names no prefab")
	case s.options.Instantiate == nil:
		t.err = errors.New("Options.Instantiate is not set")
	default:
		source, t.err = s.options.Instantiate(ref)
	}
	if t.err != nil {
		return t
	}
	s.loadModels(source)
	for e := range source.Descendants(source.Root()) {
		p := part{name: source.Name(e), parent: -1, transform: *source.Transforms.Get(e)}
		if i, ok := t.index[source.ID(source.Parent(e))]; ok {
			p.parent = i
		}
		p.copyComponents(source, e, s.world.Registry)
		t.index[source.ID(e)] = len(t.parts)
		t.parts = append(t.parts, p)
	}
	if len(t.parts) == 0 {
		t.err = errors.New("the prefab is empty")
	}
	return t
}

func (p *part) copyComponents(source *engine.World, e ecs.Entity, into *engine.Registry) {
	for _, schema := range source.Registry.All() {
		own := into.Lookup(schema.Name)
		if own == nil || schema.Hidden || !source.Has(e, schema) || schema.Name == "transform" || schema.Name == "prefab" {
			continue
		}
		p.components = append(p.components, own)
		for _, f := range schema.Fields {
			if v, field := source.Get(e, f), own.Field(f.Name); field != nil && !v.Equal(field.Default) {
				p.values = append(p.values, fieldValue{field, v, f.Holds(engine.KindEntity)})
			}
		}
	}
}

func (s *spawnSystem) admitSpawner(e ecs.Entity, off bool) {
	switch {
	case !s.authored.spawners.Has(e):
		s.spawnProgress.Remove(e)
	case !off:
		if !s.spawnProgress.Has(e) {
			s.spawnProgress.Set(e, spawnProgress{owed: 1})
		}
		s.spawnProgress.Get(e).stopped, s.pending = false, true
	}
}

func (s *spawnSystem) run() {
	if !s.pending {
		return
	}
	s.pending = false
	for i := 0; i < s.spawnProgress.Len(); i++ { // copies may be spawners too
		e, n := s.spawnProgress.Entities()[i], &s.spawnProgress.Values()[i]
		spawner := *s.authored.spawners.Get(e)
		count := spawner.Count - n.made
		if n.stopped || count <= 0 || s.world.Disabled.Has(e) {
			continue
		}
		if spawner.Rate > 0 {
			count = int(min(n.owed+1e-9, float64(count)))
			n.owed += spawner.Rate/tickRate - float64(count)
			s.pending = true
		}
		if count == 0 {
			continue
		}
		first := n.made
		if from := s.permit(e, spawner.Prefab, count); from == nil {
			n.stopped = true
		} else {
			n.made += count
			s.spawnCrowd(e, &spawner, from, first, count)
		}
	}
}

// permit returns the lineage of a spawner's copies, or nil with a warning when
// it must not make them.
func (s *spawnSystem) permit(e ecs.Entity, prefab assets.Ref, count int) *lineage {
	from := &lineage{prefab: s.template(prefab)}
	if from.prefab.err != nil {
		s.warn(e, "spawns nothing: %v", from.prefab.err)
		return nil
	}
	if origin := s.spawned.Get(e); origin != nil {
		from.parent = origin.from
	}
	for ancestor := from.parent; ancestor != nil; ancestor = ancestor.parent {
		if ancestor.prefab == from.prefab {
			s.warn(e, "would spawn the prefab that it came from, without end, so it is stopped")
			return nil
		}
	}
	if count > (s.settings.MaxSpawned-s.spawned.Len())/len(from.prefab.parts) {
		s.warn(e, "would pass the scene's max_spawned of %d entities, so it is stopped", s.settings.MaxSpawned)
		return nil
	}
	return from
}

// crowdSpots lays copies out as a sunflower does its seeds: evenly, with any
// number of them.
func (s *spawnSystem) crowdSpots(e ecs.Entity, spawner *Spawner, first, count int) []vec.V {
	spacing := spawner.Radius / math.Sqrt(float64(spawner.Count))
	if spacing < minSpacing {
		if spacing = minSpacing; spawner.Radius > 0 && spawner.Count > 1 {
			s.warn(e, "has too small a radius for %d copies, so they are spread wider", spawner.Count)
		}
	}
	spots := make([]vec.V, count)
	for i := range spots {
		sin, cos := math.Sincos(float64(first+i) * goldenAngle)
		distance := spacing * math.Sqrt(float64(first+i))
		spots[i] = vec.V{X: float32(sin * distance), Z: float32(cos * distance)}
	}
	patch := func(p vec.V) int64 {
		x, z := int64(vec.Floor(p.X/patchSize)), int64(vec.Floor(p.Z/patchSize))
		return z<<32 + x
	}
	slices.SortFunc(spots, func(a, b vec.V) int {
		if order := cmp.Compare(patch(a), patch(b)); order != 0 {
			return order
		}
		return cmp.Or(cmp.Compare(a.Z, b.Z), cmp.Compare(a.X, b.X))
	})
	return spots
}

// reserve makes room for a large crowd at once, since growing stores step by
// step would cost more than filling them.
func (s *spawnSystem) reserve(t *template, count int) {
	if count < 1000 {
		return
	}
	holders := map[string]int{}
	for _, p := range t.parts {
		for _, schema := range p.components {
			holders[schema.Name] += count
		}
	}
	characters := max(holders["character"], holders["behavior"])
	s.world.Grow(count * len(t.parts))
	s.spawned.Grow(count * len(t.parts))
	s.growCharacters(characters)
	s.authored.characters.Grow(characters)
	s.authored.behaviors.Grow(holders["behavior"])
	s.world.Meshes.Grow(holders["mesh"])
	s.world.Models.Grow(holders["model"])
	s.world.Materials.Grow(holders["material"])
}

func (s *spawnSystem) spawnCrowd(spawner ecs.Entity, settings *Spawner, from *lineage, first, count int) {
	w, t := s.world, from.prefab
	w.UpdateTransforms()
	center := w.Matrix(spawner).Translation()
	// Copies are listed under their spawner, unless it would move, turn or scale them.
	parent, m, plain := spawner, *w.Matrix(spawner), geom.Identity()
	moves := s.bodies.Has(spawner) || s.bodies.Has(w.Parent(spawner)) || s.riders[w.Parent(spawner)]
	if moves || [9]float64(m[:9]) != [9]float64(plain[:9]) {
		parent = w.Root()
	} else {
		center = mgl64.Vec3{}
	}
	s.reserve(t, count)
	roots := make([]ecs.Entity, 0, count)
	made, ids := make([]ecs.Entity, len(t.parts)), make([]uuid.UUID, len(t.parts))
	redirect := func(v engine.Value) engine.Value {
		if i, inside := t.index[v.ID]; inside {
			v.ID = ids[i]
		}
		return v
	}
	for _, spot := range s.crowdSpots(spawner, settings, first, count) {
		for i := range ids {
			ids[i] = s.newID()
		}
		for i := range t.parts {
			p, under := &t.parts[i], parent
			transform := p.transform
			if p.parent >= 0 {
				under = made[p.parent]
			} else {
				transform.Position = shortVec(transform.Position.Add(center).Add(widen(spot)))
			}
			e, err := w.Spawn(ids[i], p.name, under)
			if err != nil {
				s.warn(spawner, "spawns no more: %v", err)
				return
			}
			if made[i] = e; p.parent < 0 {
				roots = append(roots, e)
			}
			w.Transforms.Set(e, transform)
			s.spawned.Set(e, spawned{from})
			p.apply(w, e, redirect)
		}
	}
	w.UpdateTransforms()
	for _, e := range roots {
		s.changes.admitTree(e)
	}
}

func (p *part) apply(w *engine.World, e ecs.Entity, redirect func(engine.Value) engine.Value) {
	for _, schema := range p.components {
		w.Add(e, schema)
	}
	for i := range p.values {
		if v := &p.values[i]; v.refers {
			w.Set(e, v.field, v.value.Map(engine.KindEntity, redirect))
		} else {
			w.Set(e, v.field, v.value)
		}
	}
}
