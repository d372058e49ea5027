package sim

import (
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/engine/sim/internal/broad"
	"github.com/diorama-editor/diorama/engine/sim/internal/collide"
	"github.com/diorama-editor/diorama/engine/sim/internal/nav"
	"github.com/diorama-editor/diorama/engine/sim/internal/vec"
)

const (
	tickRate = 60
	dt       = float32(1.0 / tickRate)
	never    = math.MaxUint32

	// maxDistance bounds simulated space, in metres from the origin.
	maxDistance = 1e6
	// maxWarnings is how many warnings of one kind are given.
	maxWarnings = 10
)

// Options is what a simulation is given from outside. Every field is optional.
type Options struct {
	// Items declares what inventories hold. Other names get a warning and defaults.
	Items *Catalog
	// Instantiate returns a prefab's scene for spawners to copy, made with the
	// running world's registry and with its own prefabs expanded.
	Instantiate func(assets.Ref) (*engine.World, error)
	// Warn is told of bad input, on the ticking goroutine.
	Warn func(message string)
}

// Sim simulates one world, which it changes: give it a clone to keep the scene.
// Call its methods between ticks or from an exclusive system. Other systems may
// use those that only read, and the [Bus].
type Sim struct {
	store
	world    *engine.World
	library  *assets.Library
	options  Options
	authored authored
	settings Settings
	origin   mgl64.Vec3
	now      uint32 // ticks so far

	lists     lists
	focus     vec.V
	focused   bool
	tiersDue  uint32
	unsettled []ecs.Entity // became active and must be put on the ground
	doomed    []ecs.Entity
	timers    []timer

	level      level
	crowd      broad.Grid
	crowdStale bool // rows have changed hands since it was sorted
	awake      awakeIndex
	paths      pathfinder
	bus        Bus
	lanes      [laneSets][]lane
	edits      edits
	contacts   contacts
	detected   detection
	spawning   spawning

	player  ecs.Entity
	control control
	events  []Event

	items       Catalog // the undeclared ones
	totals      map[string]int
	changedBags []*Bag
	factions    map[string]uint16
	npcFactions [2]uint16 // two that NPCs have, if there are as many
	nearest     []uint32
	clipSets    map[clipKey]*clipSet
	warned      map[string][]ecs.Entity

	despawn func(ecs.Entity)
}

// New prepares a world for play and makes the spawners' first crowds. It waits
// for the models that colliders are fitted to. Then call [Sim.Install].
func New(w *engine.World, library *assets.Library, options Options) (*Sim, error) {
	s := &Sim{
		world: w, library: library, options: options, despawn: w.Despawn,
		totals: map[string]int{}, factions: map[string]uint16{"": 0},
		clipSets: map[clipKey]*clipSet{}, warned: map[string][]ecs.Entity{},
	}
	var err error
	if s.authored, err = bindAuthored(w); err != nil {
		return nil, err
	}
	if s.store, err = bindStore(w); err != nil {
		return nil, err
	}
	s.lists.hibernated = map[region]*[]uint32{}
	s.level = level{solid: collide.NewWorld(), volumes: collide.NewWorld(), pieces: map[uint32]*collide.Shape{}, floor: -vec.Inf, lowest: vec.Inf}
	s.edits = edits{held: map[uint32]holding{}, models: map[assets.Ref]*assets.Model{}, riders: map[ecs.Entity]bool{}}
	s.loadModels(w)
	s.chooseOrigin()
	s.bus.origin = s.origin
	s.applySettings()
	s.growCharacters(s.authored.characters.Len())
	s.admitTree(w.Root())
	s.runSpawners()
	s.refreshTiers()
	s.watchEdits()
	s.Sync()
	s.owner.Set(w.Root(), s)
	return s, nil
}

// Of returns the simulation of a world, or nil. A game's systems in the editor
// find it this way.
func Of(w *engine.World) *Sim {
	if s := engine.Setting[*Sim](w); s != nil && (*s).world == w {
		return *s
	}
	return nil
}

// loadModels waits for every model of a world.
func (s *Sim) loadModels(w *engine.World) {
	if s.library == nil {
		w.Generate(nil)
		return
	}
	w.LoadAssets(s.library, engine.ModelAssets|engine.ClipAssets)
}

// chooseOrigin keeps float32 positions exact enough where the action starts.
func (s *Sim) chooseOrigin() {
	const step = 1024
	start := s.Camera()
	for _, candidates := range [][]ecs.Entity{s.authored.characters.Entities(), s.world.RigidBodies.Entities()} {
		if start == 0 && len(candidates) > 0 {
			start = candidates[0]
		}
	}
	for e, c := range s.authored.characters.All() {
		if c.Kind == "player" {
			start = e
			break
		}
	}
	if m := s.world.Matrix(start); m != nil {
		at := m.Translation()
		s.origin = mgl64.Vec3{math.Round(at[0]/step) * step, 0, math.Round(at[2]/step) * step}
		s.focus, s.focused = s.local(at), true
	}
}

func (s *Sim) applySettings() {
	s.settings = *s.authored.settings.Get(s.world.Root())
	s.level.maxSlope = float32(math.Tan(mgl64.DegToRad(s.settings.MaxSlope))) + 1e-3
	s.tiersDue = s.now
	s.rebuildGrid()
}

func (s *Sim) rebuildGrid() {
	s.level.grid = nav.NewGrid(s.level.solid, nav.Config{
		Cell: float32(s.settings.NavCell), Radius: float32(s.settings.NavRadius), Height: float32(s.settings.NavHeight),
		Step: float32(s.settings.StepHeight), MaxSlope: s.level.maxSlope, Floor: s.level.floor,
		Filter: collide.Filter{Layers: 1, Mask: 0xffff},
	})
	s.level.changed = true
}

func (s *Sim) local(p mgl64.Vec3) vec.V  { return narrow(p.Sub(s.origin)) }
func (s *Sim) global(p vec.V) mgl64.Vec3 { return widen(p).Add(s.origin) }

func narrow(v mgl64.Vec3) vec.V { return vec.V{X: float32(v[0]), Y: float32(v[1]), Z: float32(v[2])} }
func widen(v vec.V) mgl64.Vec3  { return mgl64.Vec3{float64(v.X), float64(v.Y), float64(v.Z)} }

// ticks converts seconds, stopping at about a year.
func ticks(seconds float64) uint32 { return uint32(min(math.Round(seconds*tickRate), 1<<31)) }

// warn reports a problem of an entity once, and only the first few of a kind.
func (s *Sim) warn(e ecs.Entity, format string, args ...any) {
	told := s.warned[format]
	if s.options.Warn == nil || len(told) >= maxWarnings {
		return
	}
	for _, other := range told {
		if other == e {
			return
		}
	}
	s.warned[format] = append(told, e)
	message := fmt.Sprintf("%q ", s.world.Name(e)) + fmt.Sprintf(format, args...)
	if len(told) == maxWarnings-1 {
		message += " (more like this are not shown)"
	}
	s.options.Warn(message)
}

// random is a small generator whose state each entity carries, so that the
// order in which workers visit entities does not matter.
type random uint64

func (s *Sim) randomFor(e ecs.Entity) random {
	r := random(s.settings.Seed)
	for _, b := range s.world.ID(e) {
		r = (r ^ random(b)) * 0x100000001b3
	}
	return r
}

// next is SplitMix64.
func (r *random) next() uint64 {
	*r += 0x9e3779b97f4a7c15
	z := uint64(*r)
	z = (z ^ z>>30) * 0xbf58476d1ce4e5b9
	z = (z ^ z>>27) * 0x94d049bb133111eb
	return z ^ z>>31
}

// unit is uniform in [0, 1).
func (r *random) unit() float32 { return float32(r.next()>>40) / (1 << 24) }

// inDisc is uniform over a disc on the ground.
func (r *random) inDisc(radius float32) vec.V {
	for {
		if p := (vec.V{X: 2*r.unit() - 1, Z: 2*r.unit() - 1}); p.FlatLenSq() <= 1 {
			return p.Scale(radius)
		}
	}
}
