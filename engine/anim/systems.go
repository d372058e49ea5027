package anim

import (
	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/engine"
)

// batchSize characters take long enough to be worth handing to another thread.
const batchSize = 32

// Install adds the animation systems to a tick, ordered after every system that
// it has so far and before any added later. The caller commits the tick, and
// polls the library between ticks.
//
//	anim.timeline  plays the timelines, unless [InstallTimelines] has placed them earlier
//	anim.place     updates the world matrices of what they moved
//	anim.bind      follows changes to animators, models and files
//	anim.sample    advances the clocks and samples the clips
//	anim.skin      writes each [engine.Skinning], which a renderer uploads as it is
//	anim.attach    publishes the [Events], and moves the entities that have root motion or are attached to bones
func Install(tick *engine.WorldTick, w *engine.World, library *assets.Library) *Driver {
	if _, installed := tick.Find(timelineSystem); !installed {
		InstallTimelines(tick, w)
	}
	d := InstallClips(tick, w, library)
	d.director = directorOf(w)
	return d
}

// InstallClips is [Install] without timelines, which write authored fields: for a world that is being edited.
func InstallClips(tick *engine.WorldTick, w *engine.World, library *assets.Library) *Driver {
	d := newDriver(w, library, tick.Workers())
	const poses = engine.Shared("anim.poses")
	var now *engine.Context
	sample, skin := func(b engine.Batch) { d.sample(b, now.Dt, now.Tick) }, d.skin
	for _, system := range []engine.System{{
		Name: "anim.bind", Exclusive: true, Reads: []engine.Resource{w.Animators, d.layers, w.Models}, Writes: []engine.Resource{poses, w.Skeletons, w.Skinnings},
		Run: func(*engine.Context) { d.bind() },
	}, {
		Name: "anim.sample", Writes: []engine.Resource{poses},
		Run: func(c *engine.Context) {
			now = c
			c.Batches(d.moving, batchSize, sample)
		},
	}, {
		Name: "anim.skin", Reads: []engine.Resource{poses}, Writes: []engine.Resource{w.Skinnings},
		Run: func(c *engine.Context) { c.Batches(d.moving, batchSize, skin) },
	}, {
		Name: "anim.attach", Exclusive: true, Reads: []engine.Resource{w.Attachments, w.Skinnings}, Writes: []engine.Resource{w.Sockets, w.Transforms, d.log},
		Run: func(*engine.Context) {
			d.report()
			d.attacher.Update(w, library)
		},
	}} {
		tick.Barrier()
		tick.Register(system)
	}
	tick.Barrier()
	return d
}
