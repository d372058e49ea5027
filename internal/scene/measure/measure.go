// Package measure describes the triangles that a world draws.
package measure

import (
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/engine/anim"
	"github.com/diorama-editor/diorama/geom"
)

// Report is what the inspect command prints. Positions are in world space, and
// zero when nothing is drawn.
type Report struct {
	Entities  int        `json:"entities"`
	Triangles int        `json:"triangles"`
	Min       mgl64.Vec3 `json:"min"`
	Max       mgl64.Vec3 `json:"max"`
	Centroid  mgl64.Vec3 `json:"centroid"` // weighted by area
	Clips     []Clip     `json:"clips"`
	Variants  []string   `json:"variants,omitempty"` // of the models' materials
	Warnings  []string   `json:"warnings"`

	warned map[string]bool
}

// Clip is one animation of a model that the world draws.
type Clip struct {
	Name     string  `json:"name"`
	Duration float64 `json:"duration"`
}

// Warn adds the warnings that the report does not have yet.
func (r *Report) Warn(warnings ...string) {
	for _, warning := range warnings {
		if r.warned == nil {
			r.warned = map[string]bool{}
		}
		if !r.warned[warning] {
			r.Warnings, r.warned[warning] = append(r.Warnings, warning), true
		}
	}
}

// maxRemembered is the most triangles of a model that are kept for its other instances.
const maxRemembered = 10_000

// World measures w in its present pose. Its models must have finished loading
// and its matrices must be up to date.
func World(w *engine.World, library *assets.Library) Report {
	report := Report{Entities: w.Len(), Clips: []Clip{}, Warnings: []string{}}
	sum := surfaceSum{box: geom.EmptyBox()}
	rest := map[*assets.Model][][3]mgl64.Vec3{}
	described := map[*assets.Model]bool{}
	describe := func(model *assets.Model) {
		if model != nil && !described[model.Whole()] {
			described[model.Whole()] = true
			report.describe(model.Whole())
		}
	}
	measure := func(e ecs.Entity) {
		d, _ := w.Drawing(e)
		model, ref := d.Model(library), d.Mesh.Asset
		if !ref.IsZero() {
			if err := library.Model(ref).Err(); err != nil {
				report.Warn(err.Error())
			} else if model == assets.Placeholder() {
				report.Warn(fmt.Sprintf("%s: %q draws a part that the model does not have", ref, w.Name(w.Owner(e))))
			}
		}
		if model == nil || model == assets.Placeholder() || w.Disabled.Has(e) {
			return
		}
		triangles, seen := rest[model]
		if !seen && d.Shape == nil { // generated shapes are many, and each is drawn once
			if model.Triangles() <= maxRemembered {
				triangles = slices.Collect(anim.Triangles(model, nil))
			}
			rest[model] = triangles
			describe(model)
		}
		if a := w.Animators.Get(e); a != nil {
			for source := range a.Sources.All() {
				describe(library.Model(source).Get())
			}
		}
		toWorld := w.Matrix(e)
		if pose := w.Skinnings.Get(e); pose != nil || triangles == nil {
			for corners := range anim.Triangles(model, pose) {
				sum.add(&corners, toWorld)
			}
			return
		}
		for i := range triangles {
			sum.add(&triangles[i], toWorld)
		}
	}
	for owner := range w.Descendants(w.Root()) {
		for e := range w.DrawnBy(owner) {
			measure(e)
		}
	}
	for e, err := range w.GeneratorProblems() {
		report.Warn(fmt.Sprintf("%q: %v", w.Name(e), err))
	}
	if report.Triangles = sum.count; sum.count > 0 {
		report.Min, report.Max, report.Centroid = sum.box.Min, sum.box.Max, sum.centroid()
	}
	return report
}

func (r *Report) describe(model *assets.Model) {
	for _, clip := range model.Clips {
		r.Clips = append(r.Clips, Clip{clip.Name, float64(clip.Duration)})
	}
	for _, name := range model.Variants {
		if !slices.Contains(r.Variants, name) {
			r.Variants = append(r.Variants, name)
		}
	}
	for _, warning := range model.Warnings {
		r.Warn(model.Name + ": " + warning)
	}
}

type surfaceSum struct {
	box    geom.Box
	count  int
	area   float64
	moment mgl64.Vec3
}

func (s *surfaceSum) add(corners *[3]mgl64.Vec3, toWorld *geom.Affine) {
	a, b, c := toWorld.Point(corners[0]), toWorld.Point(corners[1]), toWorld.Point(corners[2])
	area := b.Sub(a).Cross(c.Sub(a)).Len() / 2
	s.box = s.box.Extend(a).Extend(b).Extend(c)
	s.count++
	s.area += area
	s.moment = s.moment.Add(a.Add(b).Add(c).Mul(area / 3))
}

func (s *surfaceSum) centroid() mgl64.Vec3 {
	if s.area == 0 {
		return s.box.Center()
	}
	return s.moment.Mul(1 / s.area)
}
