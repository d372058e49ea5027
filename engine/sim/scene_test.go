package sim

import (
	"encoding/binary"
	"fmt"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/google/uuid"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/internal/scene/scenefile"
)

// scene builds a level, plays it and keeps what it reported.
type scene struct {
	testing.TB
	*Sim
	w        *engine.World
	tick     *engine.WorldTick
	prefabs  map[string]*scene
	library  *assets.Library
	workers  int
	warnings []string
	log      []Event
	ids      uint64
}

func newScene(t testing.TB, more ...func(*engine.Registry) error) *scene {
	r := engine.NewRegistry()
	for _, register := range append(more, Register) {
		if err := register(r); err != nil {
			t.Fatal(err)
		}
	}
	return &scene{TB: t, w: engine.NewWorld(r), workers: 1, prefabs: map[string]*scene{}}
}

// add makes an entity at a point. Each setting is a component's name, or
// "component.field=YAML".
func (s *scene) add(name string, x, y, z float64, settings ...string) ecs.Entity {
	s.Helper()
	s.ids++
	id := uuid.UUID{1}
	binary.BigEndian.PutUint64(id[8:], s.ids)
	e, err := s.w.Spawn(id, name, 0)
	if err != nil {
		s.Fatal(err)
	}
	s.w.Transforms.Mut(e).Position = mgl64.Vec3{x, y, z}
	s.set(e, settings...)
	return e
}

func (s *scene) set(e ecs.Entity, settings ...string) {
	s.Helper()
	for _, setting := range settings {
		path, text, hasValue := strings.Cut(setting, "=")
		component, name, _ := strings.Cut(path, ".")
		schema := s.w.Registry.Lookup(component)
		if !hasValue {
			s.w.Add(e, schema)
			continue
		}
		value, err := scenefile.ParseValue(schema.Field(name), text)
		if err != nil {
			s.Fatal(setting, err)
		}
		s.w.Set(e, schema.Field(name), value)
	}
}

func (s *scene) to(field string, e ecs.Entity) string { return field + "=" + s.w.ID(e).String() }

// block is a solid cube of a size, given by its centre.
func (s *scene) block(x, y, z, width, height, depth float64, settings ...string) ecs.Entity {
	size := fmt.Sprintf("transform.scale=[%v, %v, %v]", width, height, depth)
	return s.add("Block", x, y, z, append([]string{"mesh.primitive=cube", "collider", size}, settings...)...)
}

func (s *scene) player(x, z float64, settings ...string) ecs.Entity {
	return s.add("Player", x, 0, z, append(settings, "character.kind=player")...)
}

func (s *scene) npc(x, z float64, behavior string, settings ...string) ecs.Entity {
	return s.add("NPC", x, 0, z, append([]string{"character", "behavior.type=" + behavior}, settings...)...)
}

const testItems = `items:
  - {name: coin, stack: 50}
  - {name: key, key: 2, stack: 1}
  - {name: potion, heals: 30, price: 10, stack: 5}
  - {name: oak, resource: wood}
`

func (s *scene) start() {
	s.Helper()
	items, err := ParseCatalog([]byte(testItems))
	if err != nil {
		s.Fatal(err)
	}
	s.Sim, err = New(s.w, s.library, Options{
		Items: items,
		Warn:  func(message string) { s.warnings = append(s.warnings, message) },
		Instantiate: func(ref assets.Ref) (*engine.World, error) {
			if prefab := s.prefabs[ref.Path]; prefab != nil {
				return prefab.w, nil
			}
			return nil, fmt.Errorf("%s does not exist", ref.Path)
		},
	})
	if err != nil {
		s.Fatal(err)
	}
	s.tick = engine.NewWorldTick(s.w, s.workers)
	s.Install(s.tick)
	if err := s.tick.Commit(); err != nil {
		s.Fatal(err)
	}
	s.Cleanup(func() { _ = s.tick.Close() })
}

func (s *scene) run(seconds float64) {
	s.Helper()
	if s.Sim == nil {
		s.start()
	}
	for range max(ticks(seconds), 1) {
		if err := s.tick.Tick(engine.FixedStep); err != nil {
			s.Fatalf("%v\n%s", err, err.(*engine.PanicError).Stack) //nolint:errorlint // Tick does not wrap it
		}
		s.log = append(s.log, s.Events()...)
	}
}

func (s *scene) act(in Input, seconds float64) {
	s.Helper()
	if s.Sim == nil {
		s.start()
	}
	s.SetInput(in)
	s.run(seconds)
}

func (s *scene) walk(x, z, seconds float64) { s.act(Input{Move: mgl64.Vec2{x, z}}, seconds) }

func (s *scene) at(e ecs.Entity) mgl64.Vec3       { return s.w.Matrix(e).Translation() }
func (s *scene) apart(a, b ecs.Entity) float64    { return s.at(a).Sub(s.at(b)).Len() }
func (s *scene) health(e ecs.Entity) float64      { return s.authored.characters.Get(e).Health }
func (s *scene) holds(e ecs.Entity, n string) int { return s.Bag(e).Count(s.Item(n)) }

func (s *scene) state(e ecs.Entity) string {
	status, _ := s.Status(e)
	return status.State
}

func (s *scene) count(kind EventKind) (n int) {
	for _, event := range s.log {
		if event.Kind == kind {
			n++
		}
	}
	return n
}

func (s *scene) expect(ok bool, format string, args ...any) {
	s.Helper()
	if !ok {
		s.Errorf(format, args...)
	}
}

func (s *scene) expectAt(e ecs.Entity, x, y, z, tolerance float64) {
	s.Helper()
	s.expect(s.at(e).Sub(mgl64.Vec3{x, y, z}).Len() <= tolerance, "%s is at %v, want %v", s.w.Name(e), s.at(e), mgl64.Vec3{x, y, z})
}

// expectWarnings wants exactly one warning for each phrase.
func (s *scene) expectWarnings(phrases ...string) {
	s.Helper()
	all := strings.Join(s.warnings, "\n")
	for _, phrase := range phrases {
		s.expect(strings.Contains(all, phrase), "no warning says %q in:\n%s", phrase, all)
	}
	s.expect(len(s.warnings) == len(phrases), "want %d warnings, got:\n%s", len(phrases), all)
}
