package prefabs

import (
	"cmp"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/google/uuid"

	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/editor/internal/core"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/internal/anim/timeline"
)

func targetOf(w *engine.World, holder ecs.Entity, track engine.Track) uuid.UUID {
	return cmp.Or(track.Target, w.ID(holder))
}

// hasTransformKeys reports whether a timeline moves or turns e.
func hasTransformKeys(w *engine.World, e ecs.Entity) bool {
	for holder, t := range timeline.Store(w).All() {
		for _, track := range t.Tracks {
			if targetOf(w, holder, track) == w.ID(e) && strings.HasPrefix(track.Field, "transform.") {
				return true
			}
		}
	}
	return false
}

// shiftKeys moves the keys of each root's position as far as the root is about to move within its new parent.
func shiftKeys(tx *core.Tx, roots []ecs.Entity, locals []engine.Transform) error {
	w, shifts := tx.World(), map[uuid.UUID]mgl64.Vec3{}
	for i, root := range roots {
		shifts[w.ID(root)] = locals[i].Position.Sub(w.Transforms.Get(root).Position)
	}
	for _, holder := range slices.Clone(timeline.Store(w).Entities()) {
		tracks, changed := slices.Clone(timeline.Of(w, holder).Tracks), false
		for i, track := range tracks {
			if by := shifts[targetOf(w, holder, track)]; by != (mgl64.Vec3{}) {
				tracks[i].Keys, changed = shifted(w.Registry, track, by), true
			}
		}
		if changed {
			if err := tx.Set(holder, timeline.TracksField(w.Registry), timeline.Value(tracks)); err != nil {
				return err
			}
		}
	}
	return nil
}

// shifted returns the keys of any track but a position's as they are.
func shifted(r *engine.Registry, track engine.Track, by mgl64.Vec3) []engine.Key {
	aim, err := timeline.AimOf(r, track.Field)
	if err != nil {
		return track.Keys
	}
	element, isPosition := strings.CutPrefix(aim.String(), "transform.position")
	curve, err := aim.Curve(track.Keys)
	if err != nil || !isPosition {
		return track.Keys
	}
	keys := slices.Clone(track.Keys)
	for i, point := range curve.Points {
		value := engine.Vec3Value(core.Settle(mgl64.Vec3(point.Value[:3]).Add(by), mgl64.Vec3{}))
		if axis := slices.Index([]string{".x", ".y", ".z"}, element); axis >= 0 {
			value = engine.FloatValue(core.Round(point.Value[0] + by[axis]))
		}
		keys[i].Value = timeline.Text(value)
	}
	return keys
}
