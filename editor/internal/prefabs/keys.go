package prefabs

import (
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/google/uuid"

	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/editor/internal/core"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/internal/anim/timeline"
)

func drives(w *engine.World, holder ecs.Entity, track engine.Track, e ecs.Entity) bool {
	return track.Target == w.ID(e) || track.Target == uuid.Nil && holder == e
}

// hasTransformKeys reports whether a timeline moves or turns e.
func hasTransformKeys(w *engine.World, e ecs.Entity) bool {
	for holder, t := range timeline.Store(w).All() {
		for _, track := range t.Tracks {
			if drives(w, holder, track, e) && strings.HasPrefix(track.Field, "transform.") {
				return true
			}
		}
	}
	return false
}

// shiftKeys moves the keys of e's position with it, since they are measured from its parent as that position is.
func shiftKeys(w *engine.World, e ecs.Entity, by mgl64.Vec3) {
	store := timeline.Store(w)
	for _, holder := range store.Entities() {
		for i, track := range store.Get(holder).Tracks {
			aim, err := timeline.AimOf(w.Registry, track.Field)
			if err != nil || !drives(w, holder, track, e) {
				continue
			}
			element, isPosition := strings.CutPrefix(aim.String(), "transform.position")
			curve, err := aim.Curve(track.Keys)
			if err != nil || !isPosition {
				continue
			}
			keys := slices.Clone(track.Keys)
			for k, point := range curve.Points {
				value := engine.Vec3Value(core.Settle(mgl64.Vec3(point.Value[:3]).Add(by), mgl64.Vec3{}))
				if axis := slices.Index([]string{".x", ".y", ".z"}, element); axis >= 0 {
					value = engine.FloatValue(core.Round(point.Value[0] + by[axis]))
				}
				keys[k].Value = timeline.Text(value)
			}
			t := store.Mut(holder)
			t.Tracks = slices.Clone(t.Tracks)
			t.Tracks[i].Keys = keys
		}
	}
}
