package bounce

import (
	"cmp"
	"math"
	"slices"
	"time"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/engine/sim"
)

// restAfter is how long something that kept moving stays still before it shapes light again.
const restAfter = 400 * time.Millisecond

// follower turns the changes of a world into changes of an inventory.
type follower struct {
	world      *engine.World
	library    *assets.Library
	characters *ecs.Store[sim.Character] // may be nil

	// looks tracks what an entity draws, and movers what lets it and its descendants move.
	matrices      *ecs.Tracker
	looks, movers []*ecs.Tracker
	started       bool
	versions      struct{ library, lights, visibility uint64 }

	view    *View
	now     time.Time
	records []record // by entity index
	// moving holds when each entity that is left out for moving last did so.
	moving map[uint32]time.Time
	styles

	setting                setting
	lampsStale, skyLoading bool
	glossyCount            int
	changes                []change
}

type record struct {
	style     *style
	placement *placement // as the inventory has it
	movedAt   int64      // in milliseconds
	// mobile is set for what is made to move, which takes light but shapes none.
	mobile, glossyMover bool
}

func newFollower(w *engine.World, library *assets.Library) *follower {
	f := &follower{
		world: w, library: library, characters: ecs.StoreOf[sim.Character](w.ECS), matrices: w.Matrices.Track(), moving: map[uint32]time.Time{},
		styles: styles{byKey: map[styleKey]*style{}, shapes: map[any]*shape{}, swatches: swatches{}},
	}
	for _, store := range append(w.DrawingStores(), w.Disabled) {
		f.looks = append(f.looks, store.Track())
	}
	f.movers = []*ecs.Tracker{w.RigidBodies.Track(), w.Attachments.Track()}
	if f.characters != nil {
		f.movers = append(f.movers, f.characters.Track())
	}
	f.looks = append(f.looks, w.Links.Track())
	return f
}

func (f *follower) close() {
	for _, tracker := range slices.Concat(f.looks, f.movers, []*ecs.Tracker{f.matrices}) {
		tracker.Close()
	}
}

// sync returns what has changed, and whether the setting has. With a zero time, nothing is left out for moving.
func (f *follower) sync(view *View, now time.Time) (changes []change, reset bool) {
	w := f.world
	f.view, f.now, f.changes = view, now, nil
	everything := !f.started || f.versions.visibility != view.Visibility
	if version := f.library.Version(); version != f.versions.library {
		f.versions.library = version
		everything = f.resolveAll(f.library) || everything
	}
	for _, tracker := range f.movers {
		tracker.Drain(func(index uint32) {
			if e := w.ECS.EntityAt(index); !everything && w.Links.Has(e) {
				for inner := range w.Subtree(e) {
					f.describe(inner.Index())
					for piece := range w.PiecesOf(inner) {
						f.describe(piece.Index())
					}
				}
			}
		})
	}
	f.matrices.Drain(f.move)
	for _, tracker := range f.looks {
		tracker.Drain(f.describe)
	}
	if everything {
		f.started, f.lampsStale, f.versions.visibility = true, true, view.Visibility
		for e := range w.Drawn() {
			f.describe(e.Index())
		}
	}
	for index, at := range f.moving {
		if now.Sub(at) >= restAfter {
			delete(f.moving, index)
			f.describe(index)
		}
	}
	f.prune()
	return f.changes, f.syncSetting()
}

func (f *follower) move(index uint32) {
	if int(index) < len(f.records) && f.records[index].style != nil {
		r, e := &f.records[index], f.world.ECS.EntityAt(index)
		if m := f.world.Matrix(e); m != nil && (r.mobile || r.placement != nil && r.placement.matrix == *m) {
			f.lampsStale = f.lampsStale || f.world.Lights.Has(e)
			return
		}
		if !f.now.IsZero() {
			if f.now.UnixMilli()-r.movedAt < restAfter.Milliseconds() {
				f.moving[index] = f.now
			}
			r.movedAt = f.now.UnixMilli()
		}
	}
	f.describe(index)
}

// describe brings an entity's record up to date.
func (f *follower) describe(index uint32) {
	w, e := f.world, f.world.ECS.EntityAt(index)
	f.lampsStale = f.lampsStale || w.Lights.Has(e)
	var st *style
	var now placement
	d, draws := w.Drawing(e)
	if m := w.Matrix(e); draws && m != nil && d.Use != engine.StandIn && !w.Disabled.Has(e) && (f.view.Shows == nil || f.view.Shows(e)) {
		piece := w.Pieces.Get(e)
		st, now.tint = f.styleOf(&d, piece != nil && piece.Ground && d.Use == engine.Exact && d.Shape != nil, f.library)
		now.look, now.matrix = st.look, *m
	}
	if missing := int(index) + 1 - len(f.records); missing > 0 {
		if st == nil {
			return
		}
		f.records = append(f.records, make([]record, missing)...)
	}
	r := &f.records[index]
	if f.swap(r.style, st); r.glossyMover {
		f.glossyCount--
	}
	r.style, r.mobile = st, st != nil && (st.skinned || f.isMobile(w.Owner(e)))
	if r.glossyMover = r.mobile && now.look != nil && now.look.glossy; r.glossyMover {
		f.glossyCount++
	}
	if st == nil {
		r.movedAt = 0
		delete(f.moving, index)
	}
	_, moving := f.moving[index]
	switch absent := now.look == nil || r.mobile || moving; {
	case absent && r.placement != nil:
		r.placement = nil
	case !absent && (r.placement == nil || *r.placement != now):
		r.placement = new(now)
	default:
		return
	}
	f.changes = append(f.changes, change{index, r.placement})
}

func (f *follower) isMobile(e ecs.Entity) bool {
	for w := f.world; e != 0 && w.Links.Has(e); e = w.Parent(e) {
		if w.RigidBodies.Has(e) || w.Attachments.Has(e) || f.characters != nil && f.characters.Has(e) {
			return true
		}
	}
	return false
}

// syncSetting reports whether the setting has changed.
func (f *follower) syncSetting() bool {
	w, env := f.world, engine.Setting[engine.Environment](f.world)
	next := setting{
		lamps: f.setting.lamps, glossyMovers: f.glossyCount > 0,
		sky: skySource{zenith: env.SkyColor, horizon: env.HorizonColor, ground: env.GroundColor, strength: float64(within(float32(env.Intensity*env.Ambient), maxLight))},
	}
	if f.skyLoading = false; !env.Map.IsZero() {
		handle := f.library.Image(env.Map)
		if f.skyLoading = handle.Get() == nil && handle.Err() == nil; handle.Get() != nil {
			if next.sky = (skySource{image: handle.Get(), strength: next.sky.strength}); math.Abs(env.Rotation) < 1e9 {
				next.sky.rotation = env.Rotation
			}
		}
	}
	if w.Lights.Len() == 0 {
		if next.lamps = nil; env.DefaultSun && next.sky.image == nil {
			next.lamps = []lamp{{light: vecOf(DefaultSunLight), axis: narrow(DefaultSunDirection), shadows: true}}
		}
	} else if f.lampsStale || f.versions.lights != w.Lights.Version() {
		next.lamps = f.listLamps()
	}
	f.lampsStale, f.versions.lights = false, w.Lights.Version()
	changed := next.sky != f.setting.sky || next.glossyMovers != f.setting.glossyMovers || !slices.Equal(next.lamps, f.setting.lamps)
	f.setting = next
	return changed
}

func (f *follower) listLamps() (all []lamp) {
	for e, light := range f.world.Lights.All() {
		if m := f.world.Matrix(e); m != nil && !f.world.Disabled.Has(e) && (f.view.Shines == nil || f.view.Shines(e)) {
			if l, ok := lampOf(light, m); ok {
				all = append(all, l)
			}
		}
	}
	// Sums of light must not depend on the order in which a world was made.
	slices.SortStableFunc(all, func(a, b lamp) int {
		return cmp.Or(slices.Compare(a.position[:], b.position[:]), cmp.Compare(a.light.sum(), b.light.sum()), cmp.Compare(a.axis.x, b.axis.x))
	})
	return all
}
