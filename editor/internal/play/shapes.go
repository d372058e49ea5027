package play

import (
	"slices"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/google/uuid"

	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/engine/anim"
	"github.com/diorama-editor/diorama/engine/sim"
	"github.com/diorama-editor/diorama/geom"
	"github.com/diorama-editor/diorama/render/view"
)

// maxLines is where mesh colliders give way to their boxes.
const maxLines = 30_000

func (p *painter) colliders() {
	for _, e := range p.nearest(maxShapes, holders[sim.Collider](p), holders[sim.StaticBody](p), holders[sim.Trigger](p), holders[sim.Character](p), p.world.RigidBodies.Entities(), p.solidModels()) {
		p.collider(e)
	}
}

// solidModels lists the entities that have their collider from import settings.
func (p *painter) solidModels() []ecs.Entity {
	return slices.DeleteFunc(slices.Concat(p.world.Models.Entities(), p.world.Meshes.Entities()), func(e ecs.Entity) bool {
		return sim.ColliderOf(p.world, p.doc.Library(), e) == nil || component[sim.Collider](p, e) != nil
	})
}

// collider draws the shape that e has in play, if any.
func (p *painter) collider(e ecs.Entity) {
	matrix, library := p.world.Matrix(e), p.doc.Library()
	collider, trigger := sim.ColliderOf(p.world, library, e), component[sim.Trigger](p, e)
	color := solidColor
	switch {
	case p.world.Disabled.Has(e):
		return
	case component[sim.Character](p, e) != nil:
		feet, radius, height := sim.CharacterCylinder(p.world, library, e)
		p.cylinder(feet, radius, height)
		return
	case trigger != nil || collider != nil && collider.Trigger:
		color = triggerColor
	case p.world.RigidBodies.Has(e):
		color = movingColor
	case collider == nil && component[sim.StaticBody](p, e) == nil:
		return
	case collider != nil && collider.Shape == "mesh" && p.wireframe(e, matrix, color):
		return
	}
	box := sim.ColliderBox(p.world, library, e)
	// A little outside the mesh, or the lines would flicker in its faces.
	margin := box.Size().Mul(0.004)
	p.Lines.Box(geom.Box{Min: box.Min.Sub(margin), Max: box.Max.Add(margin)}, matrix, color)
}

func (p *painter) wireframe(e ecs.Entity, matrix *geom.Affine, color view.Color) bool {
	model := p.world.Geometry(e, p.doc.Library())
	if model == nil || len(p.Lines)+3*model.Triangles() > maxLines {
		return false
	}
	color.A = 110
	for t := range anim.Triangles(model, nil) {
		a, b, c := matrix.Point(t[0]), matrix.Point(t[1]), matrix.Point(t[2])
		p.Lines.Line(a, b, color)
		p.Lines.Line(b, c, color)
		p.Lines.Line(c, a, color)
	}
	return true
}

func (p *painter) cylinder(feet mgl64.Vec3, radius, height float64) {
	rise := up.Mul(height)
	p.Lines.Circle(feet.Add(up.Mul(0.02)), up, radius, movingColor)
	p.Lines.Circle(feet.Add(rise), up, radius, movingColor)
	for _, side := range [...]mgl64.Vec3{{radius, 0, 0}, {-radius, 0, 0}, {0, 0, radius}, {0, 0, -radius}} {
		p.Lines.Line(feet.Add(side), feet.Add(side).Add(rise), movingColor)
	}
}

// ranges draws the distances and links that e's components set.
func (p *painter) ranges(e ecs.Entity) {
	at := p.world.Matrix(e).Translation()
	link := func(to ecs.Entity, color view.Color) mgl64.Vec3 {
		end := p.world.Matrix(to).Translation()
		p.TopLines.Line(at, end, color)
		p.Dot(end, 4, color)
		return end
	}
	if area := component[sim.AreaEffect](p, e); area != nil {
		p.Lines.Sphere(at, area.Radius, dangerColor)
	}
	if spawner := component[sim.Spawner](p, e); spawner != nil {
		p.TopLines.Circle(at, up, spawner.Radius, movingColor)
	}
	if trigger := component[sim.Trigger](p, e); trigger != nil && p.find(trigger.Target) != 0 {
		link(p.find(trigger.Target), triggerColor)
	}
	b := component[sim.Behavior](p, e)
	if b == nil || p.run != nil {
		return
	}
	switch b.Type {
	case "wander":
		p.TopLines.Circle(at, up, b.Radius, pathColor)
	case "guard", "attack", "flee":
		p.TopLines.Circle(at, up, b.Sight, dangerColor)
	}
	stops := p.stops(b)
	if len(stops) > 1 {
		stops = append(stops, stops[0])
	}
	for _, stop := range stops {
		at = link(stop, pathColor)
	}
}

// stops lists a patrol's waypoints, or another behaviour's target.
func (p *painter) stops(b *sim.Behavior) (stops []ecs.Entity) {
	target := p.find(b.Target)
	if b.Type == "patrol" {
		for _, id := range b.Waypoints {
			if stop := p.find(id); stop != 0 {
				stops = append(stops, stop)
			}
		}
		for child := p.world.FirstChild(target); child != 0 && len(b.Waypoints) == 0 && len(stops) < maxPaths; child = p.world.NextSibling(child) {
			stops = append(stops, child)
		}
	}
	if len(stops) == 0 && target != 0 {
		stops = append(stops, target)
	}
	return stops
}

func (p *painter) find(id uuid.UUID) ecs.Entity {
	if e, ok := p.world.Find(id); ok && id != uuid.Nil {
		return e
	}
	return 0
}
