package bounce

import (
	"math"
	"sort"

	"github.com/diorama-editor/diorama/geom"
	"github.com/diorama-editor/diorama/internal/scene/pick/bvh"
)

const (
	emitterPoints = 32
	// maxEmitters bounds the cost of a world that glows all over. Rays find the rest.
	maxEmitters = 4096
	// maxEmitterArea is the size, in square voxels, above which rays find a glow well enough.
	maxEmitterArea = 2048
	// faintest is the light at which an emitter's reach ends.
	faintest = 1.0 / 1000
)

// emitter is a small thing that glows. Few rays would hit it, and their luck would show as blotches.
type emitter struct {
	points     [emitterPoints]glowPoint
	box, reach geom.Box
}

type glowPoint struct {
	position, normal vec
	power            vec // light times area
	area             float32
}

// newEmitter spreads points over an instance by how much it glows there. It returns nil for a large or dark one.
func newEmitter(in *instance, within space) *emitter {
	const mostTriangles, tries = 4096, 4
	type glowing struct {
		*triangle
		light       vec
		area, until float32
		behind      bool
	}
	m, toSpace := in.mesh.ready(), in.toSpace(within)
	stride := 1 + len(m.triangles)/mostTriangles
	var all []glowing
	var power, area float32
	for i := 0; i < len(m.triangles); i += stride {
		g := glowing{triangle: &m.triangles[i]}
		material := in.materialOf(g.triangle)
		for try := range tries {
			u, v := inTriangle(spread(uint32(i), try))
			where := m.spot(g.triangle, u, v)
			g.light = g.light.plus(material.emission(&where), 1.0/tries)
		}
		g.area = float32(toSpace.Vector(g.u.wide()).Cross(toSpace.Vector(g.v.wide())).Len()) / 2 * float32(stride)
		for _, g.behind = range []bool{false, true} {
			if g.light.sum()*g.area > 0 && (!g.behind || material.twoSided) {
				power, area = power+g.light.sum()*g.area, area+g.area
				g.until = power
				all = append(all, g)
			}
		}
	}
	if len(all) == 0 || !(area <= maxEmitterArea) {
		return nil
	}
	e := &emitter{box: geom.EmptyBox()}
	for i := range e.points {
		g := &all[min(sort.Search(len(all), func(j int) bool { return all[j].until >= power*(float32(i)+0.5)/emitterPoints }), len(all)-1)]
		u, v := inTriangle(spread(0, i))
		normal, share := (&hit{instance: in, triangle: g.triangle, behind: g.behind}).normal(), power/emitterPoints/g.light.sum()
		position := narrow(toSpace.Point(g.corner.plus(g.u, u).plus(g.v, v).wide())).plus(normal, lift)
		e.points[i], e.box = glowPoint{position, normal, g.light.scale(share), share}, e.box.Extend(position.wide())
	}
	e.reach = grown(e.box, math.Sqrt(float64(power)/(6*math.Pi*faintest)))
	return e
}

func inTriangle(u, v float32) (float32, float32) {
	if u+v > 1 {
		return 1 - u, 1 - v
	}
	return u, v
}

func (s *solver) listEmitters() {
	s.emitters = s.emitters[:0]
	builder := bvh.NewBuilder(0)
	for _, in := range s.instances {
		if in != nil && in.emitter != nil {
			builder.Add(uint32(len(s.emitters)), in.emitter.reach)
			s.emitters = append(s.emitters, in.emitter)
		}
	}
	s.emitterTree = builder.Build().Pack()
}

// shine adds an emitter's light to a probe's. From afar, a few rays say what share of its points is seen.
func (e *emitter) shine(s *scene, at vec, cell float32, sum *cube) {
	const rays = 4
	var light cube
	var until [emitterPoints]float32
	var total float32
	// A probe stands for its cell, so it must not feel how near it happens to be.
	softness := cell * cell / 4
	near := distanceTo(e.box, at) < 4*narrow(e.box.Size()).largest()
	for i := range e.points {
		g := &e.points[i]
		toPoint := g.position.sub(at)
		toward := toPoint.unit()
		if facing := -toward.dot(g.normal); facing > 0 {
			arriving := g.power.scale(facing / (math.Pi*toPoint.dot(toPoint) + g.area + softness))
			if !near {
				light.shine(toward, arriving)
				total += arriving.sum()
			} else if s.sees(at, g.position, nil) {
				sum.shine(toward, arriving)
			}
		}
		until[i] = total
	}
	if total < faintest {
		return
	}
	seen, i := float32(0), 0
	for ray := range rays {
		for i < emitterPoints-1 && until[i] < total*(float32(ray)+0.5)/rays {
			i++
		}
		if s.sees(at, e.points[i].position, nil) {
			seen += 1.0 / rays
		}
	}
	for face := range sum {
		sum[face] = sum[face].plus(light[face], seen)
	}
}

// probeDirect is the light on a probe from emitters and from the sky's brightest spots. Such light has
// sharp shadows, so each face takes it where the probe stood before it moved along the other axes.
func (s *solver) probeDirect(p *probe) (sum cube) {
	if len(s.emitters)+len(s.sky.spots) == 0 {
		return sum
	}
	var light cube
	last := splat(far)
	for axis := range 3 {
		at := p.position.sub(p.moved).add(p.moved.times(faceDirections[2*axis]))
		if at != p.position && !s.sees(p.position, at, nil) {
			at = p.position
		}
		if at != last {
			light, last = s.directAt(at, p.key.cell()), at
		}
		sum[2*axis], sum[2*axis+1] = light[2*axis], light[2*axis+1]
	}
	return sum
}

func (s *solver) directAt(at vec, cell float32) (sum cube) {
	s.emitterTree.Overlapping(around(at, 0), 0, func(id uint32, _ geom.Box, _ bool) bool {
		s.emitters[id].shine(&s.scene, at, cell, &sum)
		return true
	})
	for _, spot := range s.sky.spots {
		// Spreading the rays softens a shadow that the lattice could not hold.
		const spreadBy = 0.08
		for c := range 8 {
			if s.cast(at, spot.toward.plus(octantSigns(c), spreadBy), far, anyFace, nil).instance == nil {
				sum.shine(spot.toward, spot.light.scale(1.0/8))
			}
		}
	}
	return sum
}
