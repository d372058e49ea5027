package bounce

import (
	"fmt"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/internal/asset/pack"
)

// firstPause is the least time between two fields. The pause grows with the time that the work has taken.
const firstPause = 200 * time.Millisecond

// background is the state of the goroutine that Update starts.
type background struct {
	solver *solver
	eye    mgl64.Vec3
	folder string // where a baked project has this scene's light

	// stored is a field from the cache or a baked project, which is shown until the solver has something as good.
	stored    *Field
	baked     bool
	lookedFor uint64 // the last scene
	// hasSettled is set once the solver has, and unsaved is a settled field that the cache lacks.
	hasSettled bool
	unsaved    *Field

	began, published time.Time
	wasRough         bool
}

func (l *Light) cacheKey(scene uint64) string { return fmt.Sprint("latest light ", scene) }

func (l *Light) save() {
	if l.cache != nil {
		l.cache.Put(l.cacheKey(l.unsaved.Scene), pack.Marshal(l.unsaved))
	}
	l.unsaved = nil
}

func (l *Light) work() {
	for busy := false; ; {
		l.mu.Lock()
		r := l.inbox
		if l.inbox = nil; r == nil && !busy || l.pool.stopped() {
			l.working = false
			l.mu.Unlock()
			l.wake()
			return
		}
		l.mu.Unlock()
		if r != nil {
			l.receive(r)
		}
		busy = l.solver != nil && l.advance()
	}
}

func (l *Light) receive(r *request) {
	if l.eye = r.eye; r.edited {
		l.take(r.changes, r.setting)
		if l.began.Before(l.published) {
			l.began = time.Now()
		}
	}
	if l.pool.stopped() || r.loading && l.solver == nil {
		return
	}
	// Assets that arrive late change the scene, and may make it one that is known.
	if !l.hasSettled && l.lookedFor != l.scene {
		l.lookForStored()
	}
	if l.solver != nil && r.edited {
		l.solver.edit(r.changes, r.setting)
	}
	switch {
	case l.solver != nil && l.solver.suits(r.eye):
		l.solver.follow(r.eye)
	case l.solver == nil && l.baked && l.storedServes():
		// A game has its processors to itself for as long as the baked light is right.
	default:
		l.solver, l.began = newSolver(l.pool, &l.inventory, r.eye), time.Now()
	}
}

func (l *Light) lookForStored() {
	field := decodeField(l.cache.Get(l.cacheKey(l.scene)))
	if baked := readBaked(l.follower.library.FS(), l.folder, l.scene, l.lookedFor == 0); baked != nil {
		field, l.baked = baked, true
	}
	if l.lookedFor = l.scene; field != nil {
		l.stored, l.bounds = field, l.inventory.bounds()
		l.show(field)
	}
}

func (l *Light) storedServes() bool {
	return l.stored != nil && l.stored.Scene == l.scene && l.stored.serves(l.bounds, l.eye)
}

// advance does a step, shows its result if that is due, and reports whether there is more to do.
func (l *Light) advance() bool {
	s := l.solver
	if !s.step() {
		if s.stopped() {
			return false
		}
		first := !l.hasSettled
		if l.hasSettled = true; l.storedServes() {
			return false
		}
		l.stored, l.unsaved = nil, s.publish(l.scene)
		if s.stopped() {
			l.unsaved = nil
			return false
		}
		// Later ones are saved only at the end, so that editing does not fill the disk.
		if l.show(l.unsaved); first {
			l.save()
		}
		return false
	}
	calmed := l.wasRough && !s.isRough()
	l.wasRough = s.isRough()
	due := time.Since(l.published) > max(firstPause, l.published.Sub(l.began)/2) && time.Since(l.began) > firstPause/2 || calmed && time.Since(l.published) > firstPause/4
	if !due || l.stored != nil && (s.isRough() || l.storedServes()) {
		return true
	}
	for i := 0; i < 3 && s.sweeps == 0 && s.sweep(); i++ {
	}
	if s.sweeps > 0 && len(s.toTrace) > 0 {
		s.sweep()
	}
	if field := s.publish(0); !s.stopped() {
		l.stored = nil
		l.show(field)
	}
	return true
}

func (l *Light) show(field *Field) {
	l.published = time.Now()
	l.mu.Lock()
	changed := !field.LooksLike(l.field)
	if changed {
		l.field = field
	}
	l.mu.Unlock()
	if changed {
		l.wake()
	}
}
