package sim

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/engine/sim/internal/vec"
)

// shared is the data that every system of a simulation works on.
type shared struct {
	store
	world    *engine.World
	library  *assets.Library
	options  Options
	authored authored
	settings Settings
	origin   mgl64.Vec3
	now      uint32 // ticks so far
	player   ecs.Entity
	riders   map[ecs.Entity]bool // parents that are themselves carried
	changes  structuralChanges

	// What the tick has asked for, and what has happened in it.
	lanes     [laneSets][]lane
	toDestroy []ecs.Entity
	timers    []timer
	events    []Event

	// models holds the version of each model that boxes were fitted to.
	models        map[assets.Ref]*assets.Model
	assetsVersion uint64
	warned        map[string][]ecs.Entity
}

// structuralChanges reach every system, so only exclusive code makes them.
type structuralChanges interface {
	admit(ecs.Entity)
	admitTree(ecs.Entity)
	setEnabled(e ecs.Entity, on bool)
	teleport(e ecs.Entity, feet vec.V)
}

func (s *shared) livePlayer() ecs.Entity {
	if b := s.bodies.Get(s.player); b != nil && b.Flags&FlagPlayer != 0 {
		return s.player
	}
	return 0
}

func (s *shared) bag(e ecs.Entity) *Bag {
	if bag := s.bags.Get(e); bag != nil {
		return *bag
	}
	return nil
}

func (s *shared) camera() ecs.Entity {
	var found ecs.Entity
	for i, e := range s.world.Cameras.Entities() {
		if s.world.Disabled.Has(e) {
			continue
		}
		if s.world.Cameras.Values()[i].Primary {
			return e
		}
		if found == 0 {
			found = e
		}
	}
	return found
}

func (s *shared) collider(e ecs.Entity) Collider {
	if c := s.givenCollider(e); c != nil {
		return *c
	}
	return defaultCollider()
}

func (s *shared) moves(e ecs.Entity) bool {
	b := s.bodies.Get(e)
	return b != nil && b.Flags&FlagMoves != 0
}

func (s *shared) local(p mgl64.Vec3) vec.V { return narrow(p.Sub(s.origin)) }

func (s *shared) global(p vec.V) mgl64.Vec3 { return widen(p).Add(s.origin) }

// loadModels waits for every model of a world.
func (s *shared) loadModels(w *engine.World) {
	if s.library == nil {
		w.Generate(nil)
		return
	}
	w.LoadAssets(s.library, engine.ModelAssets|engine.ClipAssets)
}

// noteModel remembers which version of its model an entity was fitted to.
func (s *shared) noteModel(e ecs.Entity) {
	d, _ := s.world.Drawing(e)
	s.noteFile(d.Mesh.Asset)
}

func (s *shared) noteFile(ref assets.Ref) {
	if ref.IsZero() {
		return
	}
	if _, known := s.models[ref]; !known {
		s.models[ref] = s.library.Model(ref).Get()
	}
}

func (s *shared) modelsChanged() (changed bool) {
	if s.library == nil || s.library.Version() == s.assetsVersion {
		return false
	}
	s.assetsVersion = s.library.Version()
	for ref, was := range s.models {
		if now := s.library.Model(ref).Get(); now != was {
			s.models[ref], changed = now, true
		}
	}
	return changed
}

func (s *shared) growCharacters(n int) {
	s.bodies.Grow(n)
	s.anchors.Grow(n)
	s.agents.Grow(n)
	s.behaviorConfigs.Grow(n)
	s.blackboards.Grow(n)
}

func (s *shared) notify(from ecs.Entity, text string) {
	s.events = append(s.events, Event{Kind: EventText, Entity: from, Other: s.player, Text: text})
}

// warn reports a problem of an entity once, and only the first few of a kind.
func (s *shared) warn(e ecs.Entity, format string, args ...any) {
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
