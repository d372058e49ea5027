package anim

import (
	"fmt"
	"math"
	"slices"
	"sync/atomic"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/geom"
)

// Driver plays the animators of one world. [Install] makes one.
type Driver struct {
	// Warn, when set, is told once of each clip, model or bone that cannot be played.
	Warn func(message string)

	// ScreenSize, when set, gives the height in pixels at which an entity last showed, and those that
	// are small are posed less often. Clocks, events and root motion keep time all the same.
	// It is called from the tick's workers.
	ScreenSize func(ecs.Entity) float32
	// HoldEntities keeps root motion from moving the entities, in a world that is being edited.
	HoldEntities bool

	world    *engine.World
	library  *assets.Library
	manager  Manager
	attacher Attacher
	director *director // nil without timelines
	layers   *ecs.Store[engine.AnimationLayers]
	log      *ecs.Store[eventLog]

	animators, layered, models *ecs.Tracker
	libraryVersion             uint64

	// The players that move come first, so those that rest are never visited.
	players []performer
	moving  int
	rows    []int32 // by entity slot: the index in players plus one
	// openings holds the first pose of each clip, for the entities that have not moved yet.
	openings map[*Clip]*engine.Skinning
	scratch  []Pose // by worker
	// reports is set when a player has events or travel to pass on.
	reports atomic.Bool
}

// performer is the state of one animated entity.
type performer struct {
	entity  ecs.Entity
	running bool // the next step will change the pose
	owns    bool // the entity's Skinning is not shared
	posed   bool // it has been skinned since it last changed
	due     bool // it is skinned in this tick
	pose    Pose
	Player
}

func newDriver(w *engine.World, library *assets.Library, workers int) *Driver {
	d := &Driver{world: w, library: library, layers: ecs.StoreOf[engine.AnimationLayers](w.ECS), openings: map[*Clip]*engine.Skinning{}, scratch: make([]Pose, workers)}
	d.animators, d.layered, d.models, d.libraryVersion = w.Animators.Track(), d.layers.Track(), w.Models.Track(), library.Version()
	d.attacher.Warn = func(message string) {
		if d.Warn != nil {
			d.Warn(message)
		}
	}
	var err error
	if d.log, err = ecs.Register[eventLog](w.ECS); err != nil {
		panic(err) // a registry leaves room for derived data
	}
	d.log.Set(w.Root(), eventLog{})
	// A cloned world may come with poses, which nothing would move.
	for _, e := range slices.Backward(w.Skinnings.Entities()) {
		w.Skinnings.Remove(e)
	}
	return d
}

// Manager holds the skeletons and clips in use. An [engine.Skeleton] is a [SkeletonHandle] into it.
func (d *Driver) Manager() *Manager { return &d.manager }

// Clock returns where an entity is in its clip, or in the strongest of its blend, and false when it plays none.
func (d *Driver) Clock(e ecs.Entity) (Clock, bool) {
	if p := d.player(e.Index()); p != nil && p.entity == e {
		_, clip, clock := p.Clock()
		return clock, clip != nil
	}
	return Clock{}, false
}

// Moving counts the entities whose pose changed in the last tick.
func (d *Driver) Moving() int { return d.moving }

// Close stops following the world, whose models return to the rest pose. Do not tick afterwards.
func (d *Driver) Close() {
	for len(d.players) > 0 {
		d.drop(d.players[len(d.players)-1].entity.Index())
	}
	d.animators.Close()
	d.layered.Close()
	d.models.Close()
	d.log.Remove(d.world.Root())
	if d.director != nil {
		d.director.close()
	}
}

func (d *Driver) player(slot uint32) *performer {
	if int(slot) >= len(d.rows) || d.rows[slot] == 0 {
		return nil
	}
	return &d.players[d.rows[slot]-1]
}

func (d *Driver) swap(i, j int) {
	d.players[i], d.players[j] = d.players[j], d.players[i]
	d.rows[d.players[i].entity.Index()], d.rows[d.players[j].entity.Index()] = int32(i+1), int32(j+1)
}

// setMoving moves a player across the boundary, which ends pointers to players.
func (d *Driver) setMoving(slot uint32, moving bool) {
	switch row := int(d.rows[slot] - 1); {
	case moving && row >= d.moving:
		d.swap(row, d.moving)
		d.moving++
	case !moving && row < d.moving:
		d.moving--
		d.swap(row, d.moving)
	}
}

func (d *Driver) drop(slot uint32) {
	p := d.player(slot)
	if p == nil {
		return
	}
	d.world.Skinnings.Remove(p.entity)
	d.world.Skeletons.Remove(p.entity)
	d.setMoving(slot, false)
	last := len(d.players) - 1
	d.swap(int(d.rows[slot]-1), last)
	d.players, d.rows[slot] = slices.Delete(d.players, last, last+1), 0
}

// bind follows the changes to animators, models and files since the last tick.
func (d *Driver) bind() {
	for row := d.moving - 1; row >= 0; row-- {
		if p := &d.players[row]; !p.running {
			d.setMoving(p.entity.Index(), false)
		}
	}
	d.models.Drain(func(slot uint32) { d.follow(slot, true) })
	d.animators.Drain(func(slot uint32) { d.follow(slot, false) })
	d.layered.Drain(func(slot uint32) { d.follow(slot, false) })
	if version := d.library.Version(); version != d.libraryVersion {
		d.libraryVersion = version
		for _, e := range d.world.Animators.Entities() {
			d.follow(e.Index(), true)
		}
		d.release()
	}
}

func (d *Driver) release() {
	used := map[*assets.Model]bool{}
	for i := range d.players {
		used[d.players[i].skeleton.model] = true
	}
	for _, set := range d.manager.sets {
		for _, file := range set.files {
			used[file] = true
		}
	}
	d.manager.Release(func(model *assets.Model) bool { return used[model] })
	clear(d.openings)
}

// follow brings the player in a slot in step with its entity. With reload, the model may be another.
func (d *Driver) follow(slot uint32, reload bool) {
	e := d.world.ECS.EntityAt(slot)
	animator, layers, p := d.world.Animators.Get(e), layersOf(d.world, e), d.player(slot)
	if p != nil && (animator == nil || p.entity != e) {
		d.drop(slot)
		p = nil
	}
	if animator == nil {
		return
	}
	if p != nil && !reload {
		if parameter := p.played.Parameter; p.retune(animator, layers) {
			if p.poses() && (p.speed != 0 || parameter != animator.Parameter || len(layers) > 0) {
				d.wake(p)
			}
			return
		}
	}
	model := modelOf(d.world, d.library, e)
	handle, err := SkeletonHandle(0), error(nil)
	if model != nil {
		handle, err = d.manager.AddSkeleton(model)
	} else if !d.world.Models.Has(e) {
		err = noModel(animator)
	}
	if d.warn(e, err); handle == 0 {
		d.drop(slot)
		return
	}
	if p == nil {
		if int(slot) >= len(d.rows) {
			d.rows = append(d.rows, make([]int32, d.world.ECS.Slots()-len(d.rows))...)
		}
		d.players = append(d.players, performer{entity: e})
		d.rows[slot], p = int32(len(d.players)), &d.players[len(d.players)-1]
	}
	if p.skeleton != d.manager.Skeleton(handle) {
		d.world.Skeletons.Set(e, engine.Skeleton{Handle: uint32(handle)})
	}
	d.warn(e, d.manager.Play(&p.Player, d.library, model, animator, layers))
	for clip := range p.Clips() {
		for _, warning := range clip.Warnings {
			d.attacher.warn(warning)
		}
	}
	p.posed = false
	d.show(p)
}

// show wakes a player that has changed, or gives it a pose that costs nothing to keep.
func (d *Driver) show(p *performer) {
	switch {
	case !p.poses():
		d.world.Skinnings.Remove(p.entity)
	case p.fade.left > 0 || len(p.voices) != 1 || len(p.layers) > 0 || p.speed != 0 || p.voices[0].clock.Elapsed != 0:
		d.wake(p)
		return
	default:
		clip := p.voices[0].clip
		if d.openings[clip] == nil {
			d.openings[clip] = clip.still(0)
		}
		d.world.Skinnings.Set(p.entity, *d.openings[clip])
	}
	p.owns = false
	d.setMoving(p.entity.Index(), false)
}

func (d *Driver) wake(p *performer) {
	if !p.owns {
		d.world.Skinnings.Set(p.entity, engine.Skinning{})
	}
	p.owns, p.running, p.posed = true, true, p.posed && p.owns
	d.setMoving(p.entity.Index(), true)
}

// warn names only the first entity with a problem, since a crowd has it many times.
func (d *Driver) warn(e ecs.Entity, err error) {
	if err != nil && d.attacher.firstTime(err.Error()) {
		d.attacher.Warn(fmt.Sprintf("%s: %v", d.world.Name(e), err))
	}
}

func (d *Driver) sample(b engine.Batch, seconds float64, tick uint64) {
	reports := false
	for i := b.From; i < b.To; i++ {
		p := &d.players[i]
		p.running = p.Advance(seconds)
		reports = reports || len(p.events) > 0 || p.travel != Travel{}
		if p.due = d.ScreenSize == nil || !p.posed || !p.running || d.isDue(p.entity, tick); p.due {
			p.sample(&p.pose, &d.scratch[b.Worker])
		}
	}
	if reports {
		d.reports.Store(true)
	}
}

// isDue spreads the poses of small entities over the ticks.
func (d *Driver) isDue(e ecs.Entity, tick uint64) bool {
	every := uint64(8)
	switch pixels := d.ScreenSize(e); {
	case pixels >= 96:
		return true
	case pixels >= 40:
		every = 2
	case pixels >= 12:
		every = 4
	}
	return (tick+uint64(e.Index()))%every == 0 || d.attacher.holders[e]
}

func (d *Driver) skin(b engine.Batch) {
	for i := b.From; i < b.To; i++ {
		if p := &d.players[i]; p.due {
			p.skeleton.Skin(&p.pose, d.world.Skinnings.Mut(p.entity))
			p.posed = true
		}
	}
}

// report publishes the tick's events and moves the entities that have root motion.
func (d *Driver) report() {
	log := d.log.Get(d.world.Root())
	log.events = log.events[:0]
	if t := d.director; t != nil {
		for _, warning := range t.warnings {
			d.attacher.warn(warning)
		}
		log.events, t.events, t.warnings = append(log.events, t.events...), t.events[:0], nil
	}
	if !d.reports.Swap(false) {
		return
	}
	for i := range d.players[:d.moving] {
		p := &d.players[i]
		for _, event := range p.events {
			event.Entity = p.entity
			log.events = append(log.events, event)
		}
		if p.travel != (Travel{}) && !d.HoldEntities {
			move(d.world.Transforms.Mut(p.entity), p.travel)
		}
	}
}

// move takes an entity along a way in its own space.
func move(t *engine.Transform, way Travel) {
	t.Position = t.Position.Add(new(t.Matrix()).Vector(mgl64.Vec3{way.X, 0, way.Z}))
	if t.Scale[0]*t.Scale[2] < 0 {
		way.Yaw = -way.Yaw
	}
	if t.Rotation[0] == 0 && t.Rotation[2] == 0 {
		t.Rotation[1] += way.Yaw * (180 / math.Pi)
	} else if way.Yaw != 0 {
		t.Rotation = geom.QuatToEuler(geom.EulerToQuat(t.Rotation).Mul(way.turn()), t.Rotation)
	}
}
