package sim

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/engine"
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
	shared
	edits edits
	awake awakeIndex
	bus   Bus

	level     level
	crowd     crowd
	tiers     tierSystem
	paths     pathSystem
	behaviors behaviorSystem
	movement  movementSystem
	combat    combatSystem
	poses     poseSystem
	inventory inventorySystem
	control   playerSystem
	triggers  triggerSystem
	spawners  spawnSystem
	publisher publishSystem

	despawn func(ecs.Entity)
}

// New prepares a world for play and makes the spawners' first crowds. It waits
// for the models that colliders are fitted to. Then call [Sim.Install].
func New(w *engine.World, library *assets.Library, options Options) (*Sim, error) {
	s := &Sim{despawn: w.Despawn}
	s.shared = shared{
		world: w, library: library, options: options, changes: s,
		models: map[assets.Ref]*assets.Model{}, riders: map[ecs.Entity]bool{}, warned: map[string][]ecs.Entity{},
	}
	var err error
	if s.authored, err = bindAuthored(w); err != nil {
		return nil, err
	}
	if s.store, err = bindStore(w); err != nil {
		return nil, err
	}
	s.connect()
	s.loadModels(w)
	s.chooseOrigin()
	s.bus.origin = s.origin
	s.applySettings()
	s.growCharacters(s.authored.characters.Len())
	s.admitTree(w.Root())
	s.spawners.run()
	s.tiers.refresh()
	s.watchEdits()
	s.Sync()
	s.owner.Set(w.Root(), s)
	return s, nil
}

// connect makes the systems, and gives each the others that it calls.
func (s *Sim) connect() {
	all, level, crowd, tiers, poses := &s.shared, &s.level, &s.crowd, &s.tiers, &s.poses
	s.level = newLevel(all)
	s.crowd.shared, s.crowd.tiers = all, tiers
	s.poses = poseSystem{shared: all, clipSets: map[clipKey]*clipSet{}}
	s.tiers = tierSystem{shared: all, poses: poses, hibernated: map[region]*[]uint32{}}
	s.paths = pathSystem{shared: all, level: level, tiers: tiers}
	s.behaviors = behaviorSystem{shared: all, level: level, crowd: crowd, tiers: tiers, factions: map[string]uint16{"": 0}}
	s.spawners = spawnSystem{shared: all}
	s.combat = combatSystem{shared: all, crowd: crowd, tiers: tiers, poses: poses, behaviors: &s.behaviors, spawners: &s.spawners}
	s.inventory = inventorySystem{shared: all, combat: &s.combat, totals: map[string]int{}, tracked: map[uint32]*Bag{}}
	s.triggers = triggerSystem{shared: all, level: level, tiers: tiers, paces: map[ecs.Entity]float64{}}
	s.control = playerSystem{shared: all, level: level, crowd: crowd, tiers: tiers, inventory: &s.inventory, triggers: &s.triggers}
	s.movement = movementSystem{
		shared: all, level: level, crowd: crowd, tiers: tiers, poses: poses,
		paths: &s.paths, behaviors: &s.behaviors, control: &s.control,
	}
	s.publisher = publishSystem{shared: all, tiers: tiers, poses: poses}
}

// Of returns the simulation of a world, or nil. A game's systems in the editor
// find it this way.
func Of(w *engine.World) *Sim {
	if s := engine.Setting[*Sim](w); s != nil && (*s).world == w {
		return *s
	}
	return nil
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
		s.tiers.focus, s.tiers.focused = s.local(at), true
	}
}

func (s *Sim) applySettings() {
	s.settings = *s.authored.settings.Get(s.world.Root())
	s.level.maxSlope = float32(math.Tan(mgl64.DegToRad(s.settings.MaxSlope))) + 1e-3
	s.tiers.due = s.now
	s.level.rebuildGrid()
}

func narrow(v mgl64.Vec3) vec.V { return vec.V{X: float32(v[0]), Y: float32(v[1]), Z: float32(v[2])} }
func widen(v vec.V) mgl64.Vec3  { return mgl64.Vec3{float64(v.X), float64(v.Y), float64(v.Z)} }

// ticks converts seconds, stopping at about a year.
func ticks(seconds float64) uint32 { return uint32(min(math.Round(seconds*tickRate), 1<<31)) }
