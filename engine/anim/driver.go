package anim

import (
	"fmt"
	"slices"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/engine"
)

// Driver plays the animators of one world. [Install] makes one.
type Driver struct {
	// Warn, when set, is told once of each clip, model or bone that cannot be played.
	Warn func(message string)

	world    *engine.World
	library  *assets.Library
	manager  Manager
	attacher Attacher

	animators, models *ecs.Tracker
	libraryVersion    uint64

	// The players that move come first, so those that rest are never visited.
	players []player
	moving  int
	rows    []int32 // by entity slot: the index in players plus one
	// openings holds the first pose of each clip, for the entities that have not moved yet.
	openings map[*Clip]*engine.Skinning
}

func newDriver(w *engine.World, library *assets.Library) *Driver {
	d := &Driver{world: w, library: library, animators: w.Animators.Track(), models: w.Models.Track(), openings: map[*Clip]*engine.Skinning{}}
	d.libraryVersion = library.Version()
	d.attacher.Warn = func(message string) {
		if d.Warn != nil {
			d.Warn(message)
		}
	}
	// A cloned world may come with poses, which nothing would move.
	for _, e := range slices.Backward(w.Skinnings.Entities()) {
		w.Skinnings.Remove(e)
	}
	return d
}

// Manager holds the skeletons and clips in use. An [engine.Skeleton] is a [SkeletonHandle] into it.
func (d *Driver) Manager() *Manager { return &d.manager }

// Clock returns where an entity is in its clip, and false when it plays none.
func (d *Driver) Clock(e ecs.Entity) (Clock, bool) {
	if p := d.player(e.Index()); p != nil && p.entity == e && p.clip != nil {
		return p.clock, true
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
	d.models.Close()
}

func (d *Driver) player(slot uint32) *player {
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
		used[d.players[i].skeleton.model], used[modelAt(d.library, d.players[i].played.Source)] = true, true
	}
	d.manager.Release(func(model *assets.Model) bool { return used[model] })
	clear(d.openings)
}

// follow brings the player in a slot in step with its entity. With reload, the model may be another.
func (d *Driver) follow(slot uint32, reload bool) {
	e := d.world.ECS.EntityAt(slot)
	animator, p := d.world.Animators.Get(e), d.player(slot)
	if p != nil && (animator == nil || p.entity != e) {
		d.drop(slot)
		p = nil
	}
	if animator == nil {
		return
	}
	if p != nil && !reload {
		// A change of pace is common and needs no look-up.
		paced := p.played
		if paced.Speed = animator.Speed; paced == *animator {
			if p.played.Speed, p.speed = paced.Speed, paced.Speed; p.speed != 0 && p.clip != nil {
				d.wake(p)
			}
			return
		}
	}
	handle, clip, err := d.manager.resolve(d.world, d.library, e, animator)
	if err != nil {
		d.warn(e, err)
	}
	if handle == 0 {
		d.drop(slot)
		return
	}
	if p == nil {
		if int(slot) >= len(d.rows) {
			d.rows = append(d.rows, make([]int32, d.world.ECS.Slots()-len(d.rows))...)
		}
		d.players = append(d.players, player{entity: e})
		d.rows[slot], p = int32(len(d.players)), &d.players[len(d.players)-1]
	}
	skeleton := d.manager.Skeleton(handle)
	if skeleton == p.skeleton && clip == p.clip && *animator == p.played {
		return
	}
	d.world.Skeletons.Set(e, engine.Skeleton{Handle: uint32(handle)})
	d.change(p, skeleton, clip, animator)
}

func (d *Driver) change(p *player, skeleton *Skeleton, clip *Clip, animator *engine.Animator) {
	next := playback{clip: clip, speed: animator.Speed}
	if clip != nil {
		next.clock = startClock(animator, clip)
		for _, warning := range clip.Warnings {
			d.attacher.warn(warning)
		}
	}
	switch was := &p.played; {
	case p.clip != nil && clip != nil && was.Clip == animator.Clip && was.Source == animator.Source && was.Take == animator.Take && was.Start == animator.Start:
		// The same clip, reloaded or played another way, keeps its time.
		next.clock.Elapsed = p.clock.Elapsed
		if next.clock.period() < p.clock.period() {
			next.clock.Elapsed = min(p.clock.Time(), next.clock.Duration)
		}
		p.playback = next
	case skeleton == p.skeleton && animator.Speed != 0 && clip != p.clip, was.Take != animator.Take && skeleton == p.skeleton:
		p.play(next, animator.Fade)
	default:
		p.playback, p.fade.left = next, 0
	}
	if skeleton != p.skeleton {
		p.fade.left = 0
	}
	p.skeleton, p.played = skeleton, *animator

	switch {
	case p.fade.left > 0 || clip != nil && (p.speed != 0 || p.clock.Elapsed != 0):
		d.wake(p)
		return
	case clip == nil:
		d.world.Skinnings.Remove(p.entity)
	default:
		if d.openings[clip] == nil {
			d.openings[clip] = clip.still(0)
		}
		d.world.Skinnings.Set(p.entity, *d.openings[clip])
	}
	p.owns = false
	d.setMoving(p.entity.Index(), false)
}

func (d *Driver) wake(p *player) {
	if !p.owns {
		d.world.Skinnings.Set(p.entity, engine.Skinning{})
	}
	p.owns, p.running = true, true
	d.setMoving(p.entity.Index(), true)
}

// warn names only the first entity with a problem, since a crowd has it many times.
func (d *Driver) warn(e ecs.Entity, err error) {
	if d.attacher.firstTime(err.Error()) {
		d.attacher.Warn(fmt.Sprintf("%s: %v", d.world.Name(e), err))
	}
}

func (d *Driver) sample(from, to int, seconds float64) {
	for i := from; i < to; i++ {
		d.players[i].sample(seconds)
	}
}

func (d *Driver) skin(from, to int) {
	for i := from; i < to; i++ {
		p := &d.players[i]
		p.skeleton.Skin(&p.pose, d.world.Skinnings.Mut(p.entity))
	}
}
