package engine

import "github.com/google/uuid"

// Timeline changes fields of entities over time. Package anim plays it.
type Timeline struct {
	Autoplay bool    `doc:"Whether it starts with the scene. Otherwise a trigger or a game starts it."`
	Loop     bool    `doc:"Whether it starts again when it ends."`
	Speed    float64 `min:"0" max:"1000" doc:"1 is as keyed."`
	Duration float64 `unit:"s" min:"0" max:"1000000" doc:"Its length. 0 ends it at its last key."`
	Tracks   []Track `hint:"tracks" doc:"What it changes. The Animation panel edits them."`
}

// Track is the keys of one field of one entity.
type Track struct {
	Target uuid.UUID `doc:"The entity that it changes. Empty is the timeline's own."`
	Field  string    `doc:"component.field, or a part of one such as transform.position.y; or cut, path or event."`
	Spline uuid.UUID `doc:"The entity whose spline a path track follows."`
	Face   bool      `default:"true" doc:"Whether a path track turns its target along the spline."`
	Keys   []Key     `hint:"keys" doc:"In order of time."`
}

// Key is a track's value at one time.
type Key struct {
	Time  float64 `unit:"s" min:"0" max:"1000000" doc:"When the track has the value."`
	Value RawYAML `doc:"The value, written as the field's is."`
	Ease  Ease    `enum:"linear,smooth,step" doc:"The way to the next key."`
	In    RawYAML `doc:"The change a second with which a smooth curve arrives. Empty is none."`
	Out   RawYAML `doc:"The change a second with which a smooth curve leaves. Empty is none."`
}

// Ease is the way from one [Key] to the next. The empty one is linear.
type Ease string

// The eases.
const (
	EaseLinear Ease = "linear"
	EaseSmooth Ease = "smooth"
	EaseStep   Ease = "step"
)

func registerTimeline(r *Registry) error {
	return Register(r, "timeline", Timeline{Autoplay: true, Speed: 1}, "Changes fields of entities over time, plays clips, cuts between cameras and fires events.")
}
