package play

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/editor/internal/core"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/engine/sim"
	"github.com/diorama-editor/diorama/render/view"
)

// Overlay is a picture of the simulation that can be drawn over the scene.
type Overlay uint8

// The overlays. All but the first show only in play.
const (
	Colliders Overlay = iota
	Tiers
	Paths
	States
	Navigation
	overlayCount
)

// Overlays describes each Overlay, in order.
var Overlays = [overlayCount]struct{ Name, Title string }{
	{"colliders", "Colliders"}, {"tiers", "Tiers"}, {"paths", "Paths"}, {"states", "Behavior States"}, {"navigation", "Navigation Grid"},
}

// Overlays are drawn for at most this many entities, those nearest the camera.
const (
	maxShapes = 500
	maxPaths  = 300
	maxLabels = 40
	maxDots   = 4000
	navCells  = 40 // each way from the middle
)

var (
	solidColor   = view.Color{R: 104, G: 220, B: 140, A: 255}
	triggerColor = view.Color{R: 250, G: 190, B: 70, A: 255}
	movingColor  = view.Color{R: 110, G: 200, B: 255, A: 255}
	pathColor    = view.Color{R: 235, G: 140, B: 255, A: 255}
	dangerColor  = view.Color{R: 255, G: 105, B: 100, A: 255}
	textColor    = view.Color{R: 240, G: 242, B: 246, A: 255}
	cellColor    = view.Color{R: 70, G: 190, B: 230, A: 170}

	// TierColors is indexed by tier.
	TierColors = [...]view.Color{solidColor, triggerColor, {R: 130, G: 140, B: 175, A: 255}}

	up = mgl64.Vec3{0, 1, 0}
)

// Shows reports whether an overlay is switched on.
func (m *Mode) Shows(o Overlay) bool { return m.overlays[o] }

func (m *Mode) overlayAction() core.Action {
	var names []string
	action := core.Action{Name: "sim-overlay", Menu: "Play/Overlays", Help: "Switches an overlay of the simulation on or off. Result: whether it is now on."}
	for i, o := range Overlays {
		names = append(names, o.Name)
		action.Presets = append(action.Presets, core.Preset{
			Title: "Show " + o.Title, Args: []string{o.Name}, Checked: func(*core.Document) bool { return m.overlays[i] },
		})
	}
	action.Usage = strings.Join(names, "|")
	action.Run = func(d *core.Document, args core.Args) (any, error) {
		i := slices.Index(names, strings.Join(args.Words, " "))
		if i < 0 {
			return nil, args.Usage()
		}
		if m.overlays[i] = !m.overlays[i]; m.overlays[i] && Overlay(i) != Colliders && !d.Playing() && d.Editor().Interactive() {
			d.Editor().Log.Info("%s will show while the scene plays.", Overlays[i].Title)
		}
		return m.overlays[i], nil
	}
	return action
}

// Decorate adds to a frame the overlays that are on, and the selection's own.
func (m *Mode) Decorate(d *core.Document, f *view.Frame) {
	p := painter{Overlay: f.Overlay, world: d.World(), doc: d, camera: f.Camera, run: Of(d)}
	if p.Overlay == nil || ecs.StoreOf[sim.Collider](p.world.ECS) == nil {
		return
	}
	selected := d.Selection().Entities()
	if p.run == nil || p.run.Paused || p.run.FreeCamera {
		for _, e := range selected[:min(len(selected), maxLabels)] {
			p.ranges(e)
			if !m.overlays[Colliders] {
				p.collider(e)
			}
		}
	}
	if m.overlays[Colliders] {
		p.colliders()
	}
	if p.run == nil || p.run.Sim == nil {
		return
	}
	for o, draw := range [overlayCount]func(){Tiers: p.tiers, Paths: p.paths, States: p.states, Navigation: p.navigation} {
		if m.overlays[o] && draw != nil {
			draw()
		}
	}
}

type painter struct {
	*view.Overlay
	doc    *core.Document
	world  *engine.World
	camera view.Camera
	run    *Run // nil outside play
}

func component[T any](p *painter, e ecs.Entity) *T { return ecs.StoreOf[T](p.world.ECS).Get(e) }

func holders[T any](p *painter) []ecs.Entity { return ecs.StoreOf[T](p.world.ECS).Entities() }

// nearest returns up to limit of the entities, preferring those near the camera.
func (p *painter) nearest(limit int, lists ...[]ecs.Entity) []ecs.Entity {
	type candidate struct {
		distance float64
		entity   ecs.Entity
	}
	var kept []candidate
	cutoff := math.Inf(1)
	trim := func() {
		slices.SortFunc(kept, func(a, b candidate) int {
			return cmp.Or(cmp.Compare(a.distance, b.distance), cmp.Compare(a.entity, b.entity))
		})
		if kept = slices.Compact(kept); len(kept) > limit {
			kept, cutoff = kept[:limit], kept[limit].distance
		}
	}
	for _, list := range lists {
		for _, e := range list {
			if d := p.world.Matrix(e).Translation().Sub(p.camera.Position).LenSqr(); d < cutoff {
				if kept = append(kept, candidate{d, e}); len(kept) > 4*limit {
					trim()
				}
			}
		}
	}
	trim()
	entities := make([]ecs.Entity, len(kept))
	for i, c := range kept {
		entities[i] = c.entity
	}
	return entities
}

// activeCharacters returns those nearest the camera.
func (p *painter) activeCharacters(limit int) []ecs.Entity {
	bodies, entities := p.run.Sim.Bodies()
	var found []ecs.Entity
	for _, row := range p.run.Sim.ActiveRows() {
		if int(row) < len(bodies) && bodies[row].Kind == sim.KindCharacter && p.camera.Depth(p.run.center(&bodies[row])) > 0 {
			found = append(found, entities[row])
		}
	}
	return p.nearest(limit, found)
}

func (p *painter) tiers() {
	s := p.run.Sim
	if focus, ok := s.Focus(); ok {
		settings := engine.Setting[sim.Settings](p.world)
		p.TopLines.Circle(focus, up, settings.ActiveRadius, TierColors[sim.Active])
		p.TopLines.Circle(focus, up, settings.BackgroundRadius, TierColors[sim.Background])
	}
	bodies, _ := s.Bodies()
	for row := 0; row < len(bodies); row += 1 + len(bodies)/maxDots {
		p.Dot(p.run.center(&bodies[row]), 3, TierColors[bodies[row].Tier])
	}
}

func (p *painter) paths() {
	var points []mgl64.Vec3
	for _, e := range p.activeCharacters(maxPaths) {
		b := p.run.Sim.Body(e)
		from := p.run.center(b).Sub(up.Mul(float64(b.Half[1])))
		points = p.run.Sim.Path(points[:0], e)
		for _, to := range points {
			p.TopLines.Line(from, to, pathColor)
			p.Dot(to, 3, pathColor)
			from = to
		}
	}
}

func (p *painter) overhead(b *sim.Body) mgl64.Vec3 {
	return p.run.center(b).Add(up.Mul(float64(b.Half[1]) + 0.2))
}

func (p *painter) states() {
	for _, e := range p.activeCharacters(maxLabels) {
		status, _ := p.run.Sim.Status(e)
		if status.Behavior == "none" {
			continue
		}
		color := textColor
		switch status.State {
		case "fighting":
			color = dangerColor
		case "suspicious", "fleeing", "pursuing":
			color = triggerColor
		}
		p.Label(p.overhead(p.run.Sim.Body(e)), status.Behavior+": "+status.State, color)
	}
}

// navigation marks the walkable cells round the player, else round the point
// that the camera looks at.
func (p *painter) navigation() {
	s, cell := p.run.Sim, engine.Setting[sim.Settings](p.world).NavCell
	var center mgl64.Vec3
	if b := s.Body(s.Player()); b != nil && !p.run.FreeCamera {
		center = p.run.center(b)
	} else {
		way := p.camera.Forward().Mul(60)
		free, hit := s.Cast(p.camera.Position, p.camera.Position.Add(way))
		if hit == 0 && way[1] < 0 {
			free = mgl64.Clamp(-p.camera.Position[1]/way[1], 0, 1)
		}
		center = p.camera.Position.Add(way.Mul(free))
	}
	x, z := mgl64.Vec3{0.35 * cell, 0, 0}, mgl64.Vec3{0, 0, 0.35 * cell}
	s.NavCells(center, navCells*cell, func(at mgl64.Vec3, edge bool) {
		color := cellColor
		if edge {
			color = triggerColor
		}
		at[1] += 0.05
		p.Lines.Line(at.Sub(x), at.Add(x), color)
		p.Lines.Line(at.Sub(z), at.Add(z), color)
	})
}

// center is a body's position in the world.
func (r *Run) center(b *sim.Body) mgl64.Vec3 {
	return r.Sim.Origin().Add(mgl64.Vec3{float64(b.Position[0]), float64(b.Position[1]), float64(b.Position[2])})
}
