package bounce

import (
	"context"
	"fmt"
	"runtime"
	"sync"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/geom"
	"github.com/diorama-editor/diorama/internal/asset/importcache"
	"github.com/diorama-editor/diorama/internal/asset/pack"
)

// View says from where a world is seen, and how much of it.
type View struct {
	Eye mgl64.Vec3
	// Shows and Shines, when set, say whether an entity's geometry and its light count.
	// Visibility has to change whenever their answers do.
	Shows, Shines func(ecs.Entity) bool
	Visibility    uint64
}

// Light keeps the indirect light of one world. Use either Solve or Update, on the
// goroutine that owns the world, and after [engine.World.Generate].
type Light struct {
	follower *follower
	cache    *importcache.Cache
	wake     func()
	pool     *pool
	stop     context.CancelFunc
	running  sync.WaitGroup
	resting  *time.Timer
	sent     mgl64.Vec3 // the eye that the background last heard of

	mu      sync.Mutex
	inbox   *request
	working bool
	field   *Field

	// The rest belongs to whoever is solving.
	inventory inventory
	bounds    geom.Box
	scene     uint64 // the inventory's hash
	solvedFor string
	background
}

// New starts following a world. Results are kept in cacheDir, unless that is empty.
// wake, which may be nil, is called on any goroutine when Update has news.
func New(w *engine.World, library *assets.Library, cacheDir string, wake func()) *Light {
	if wake == nil {
		wake = func() {}
	}
	l := &Light{follower: newFollower(w, library), cache: importcache.New(cacheDir), wake: wake}
	lifetime, stop := context.WithCancel(context.Background())
	l.pool, l.stop = newPool(lifetime, runtime.GOMAXPROCS(0)), stop
	return l
}

// Close ends the work, and stops following the world.
func (l *Light) Close() {
	l.stop()
	l.running.Wait()
	if l.follower.close(); l.resting != nil {
		l.resting.Stop()
	}
	if l.unsaved != nil {
		l.save()
	}
}

// Solve returns the settled light. It depends on the world and roughly on the eye, and not on what came before.
func (l *Light) Solve(view View) *Field {
	if changes, reset := l.follower.sync(&view, time.Time{}); len(changes) > 0 || reset || l.field == nil {
		l.take(changes, l.follower.setting)
		l.bounds = l.inventory.bounds()
	}
	in := spaceFor(l.bounds, view.Eye)
	key := fmt.Sprint("settled light ", l.scene, in, in.focusFor(in.box(l.bounds), view.Eye))
	if key == l.solvedFor {
		return l.field
	}
	field := readBaked(l.follower.library.FS(), folderOf(l.follower.world), l.scene, false)
	if field == nil || !field.serves(l.bounds, view.Eye) {
		field = decodeField(l.cache.Get(key))
	}
	if field == nil {
		s := newSolver(l.pool, &l.inventory, view.Eye)
		for s.step() {
		}
		if field = s.publish(l.scene); l.cache != nil {
			l.cache.Put(key, pack.Marshal(field))
		}
	}
	l.field, l.solvedFor = field, key
	return field
}

func (l *Light) take(changes []change, now setting) {
	l.inventory.apply(changes, l.pool)
	l.inventory.setting = now
	l.scene = l.inventory.hash()
}

// request is what the background has not heard of yet.
type request struct {
	changes []change
	setting setting
	edited  bool
	eye     mgl64.Vec3
	// loading is set while assets are still to come.
	loading bool
}

// Update hands the world's changes to the background, and returns the light so far, which may
// be nil. It costs next to nothing when nothing has changed. Once settled, nothing runs until the next change.
func (l *Light) Update(view View) (field *Field, settled bool) {
	f := l.follower
	first, library := !f.started, f.versions.library
	changes, reset := f.sync(&view, time.Now())
	if len(f.moving) > 0 && l.resting == nil {
		l.resting = time.AfterFunc(restAfter, l.wake)
	} else if len(f.moving) > 0 {
		l.resting.Reset(restAfter)
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	step := 1.0
	if l.field != nil {
		step = l.field.Voxel * brickVoxels / 2
	}
	if edited := first || reset || len(changes) > 0; edited || library != f.versions.library || view.Eye.Sub(l.sent).Len() > step {
		if l.inbox == nil {
			l.inbox = &request{}
		}
		r := l.inbox
		r.changes, r.setting, r.edited, r.eye, r.loading = append(r.changes, changes...), f.setting, r.edited || edited, view.Eye, f.loading() || f.skyLoading
		if l.sent = view.Eye; first {
			l.folder = folderOf(f.world)
			// Two processors are left to the interface and the driver, where there are that many to spare.
			l.pool.workers = l.pool.workers[:max(min(2, len(l.pool.workers)), len(l.pool.workers)-2)]
		}
		if !l.working {
			l.working = true
			l.running.Go(l.work)
		}
	}
	return l.field, !l.working && len(f.moving) == 0
}
