package projectcheck

import (
	"fmt"

	"github.com/google/uuid"

	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/engine/anim"
	"github.com/diorama-editor/diorama/internal/anim/timeline"
	"github.com/diorama-editor/diorama/internal/scene/scenefile"
)

// checkTimelines warns of the tracks that do nothing, and of the clips that they cannot find.
// An id that names no entity is reported where it stands, as any reference is.
func (p *openProject) checkTimelines(w *engine.World) (findings []scenefile.Finding) {
	for _, e := range timeline.Store(w).Entities() {
		if w.Members.Has(e) {
			continue
		}
		channels := timeline.Bind(w, e).Channels
		for i, track := range timeline.Of(w, e).Tracks {
			c, problem := &channels[i], channels[i].Problem
			if c.Target == 0 || c.Kind == timeline.Path && c.Spline == 0 && track.Spline != uuid.Nil {
				continue
			}
			if model := w.Geometry(c.Target, p.library); problem == nil && c.Kind == timeline.Clips && model != nil {
				clips := anim.ClipsOf(p.library, model, w.Animators.Get(c.Target))
				for _, key := range c.Curve.Points {
					if _, err := clips.Find(key.Text); err != nil && key.Text != "" {
						problem = err
					}
				}
			}
			if problem != nil {
				findings = append(findings, scenefile.Finding{Entity: w.ID(e), Warning: true, Message: fmt.Sprintf("timeline: track %d (%s) is kept as it is: %v", i+1, track.Field, problem)})
			}
		}
	}
	return findings
}
