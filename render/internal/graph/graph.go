// Package graph plans a frame. Passes, which draw or compute, declare the images
// and buffers that they read and write; the plan drops passes whose results nobody uses, shares memory
// between short-lived images and places the barriers. It needs no device.
package graph

import (
	"fmt"

	"github.com/diorama-editor/diorama/render/internal/resource"
)

// Resource names an image or a buffer of one frame's graph. The zero Resource is none, and a
// use of it is ignored, so optional inputs need no branches.
type Resource int

// Use is one access of a pass to a resource.
type Use struct {
	Resource Resource
	Access   resource.Access
	// Whole is set when the pass replaces all the contents, so that what earlier
	// passes wrote is not needed.
	Whole bool
}

// Read samples an image.
func Read(r Resource) Use { return Use{r, resource.Sampled, false} }

// Write replaces a resource's contents.
func Write(r Resource, access resource.Access) Use { return Use{r, access, true} }

// Update uses a resource's present contents, and may change them.
func Update(r Resource, access resource.Access) Use { return Use{r, access, false} }

// Graph is one frame's passes in the order of their declaration. D describes a
// transient image: two with equal descriptions may share memory.
type Graph[D comparable] struct {
	resources []entry[D]
	passes    []pass
	uses      []Use
	plan      Plan[D]
	// busyUntil holds, for each target, the last pass that uses it.
	busyUntil []int
}

type entry[D comparable] struct {
	name        string
	description D
	imported    bool
	output      bool
	needed      bool
	written     bool
	lastPass    int
	target      int
	state       resource.Access
}

type pass struct {
	name     string
	from, to int // in uses
	run      func()
	live     bool
}

// Plan is the work that a graph comes to. It is good until the next Reset.
type Plan[D comparable] struct {
	Steps []Step
	// Targets are the real images that the transient ones share.
	Targets  []D
	barriers []Barrier
}

// Step is a pass that runs, after its barriers.
type Step struct {
	Name     string
	Barriers []Barrier
	Run      func()
}

// Barrier makes a resource ready for an access. With Discard its contents may be lost.
type Barrier struct {
	Resource Resource
	From, To resource.Access // From is Unused before the first use in the frame
	Discard  bool
}

// Reset empties the graph and keeps its memory.
func (g *Graph[D]) Reset() { g.resources, g.passes, g.uses = g.resources[:0], g.passes[:0], g.uses[:0] }

// Transient declares an image that lives only while passes use it.
func (g *Graph[D]) Transient(name string, description D) Resource {
	g.resources = append(g.resources, entry[D]{name: name, description: description, target: -1})
	return Resource(len(g.resources))
}

// Import declares an image or a buffer that outlives the frame.
func (g *Graph[D]) Import(name string) Resource {
	g.resources = append(g.resources, entry[D]{name: name, imported: true, target: -1})
	return Resource(len(g.resources))
}

// Output marks a resource as a result of the frame.
func (g *Graph[D]) Output(r Resource) { g.at(r).output = true }

// Pass declares a pass.
func (g *Graph[D]) Pass(name string, run func(), uses ...Use) {
	from := len(g.uses)
	for _, use := range uses {
		if use.Resource != 0 {
			g.uses = append(g.uses, use)
		}
	}
	g.passes = append(g.passes, pass{name: name, from: from, to: len(g.uses), run: run})
}

// Target is the index in Plan.Targets that holds a transient image, or -1 for
// an image that is imported or was dropped.
func (g *Graph[D]) Target(r Resource) int { return g.at(r).target }

func (g *Graph[D]) at(r Resource) *entry[D] { return &g.resources[r-1] }

// Plan works out the frame. It is called once after the declarations.
func (g *Graph[D]) Plan() (*Plan[D], error) {
	g.markLivePasses()
	plan := &g.plan
	plan.Steps, plan.Targets, plan.barriers = plan.Steps[:0], plan.Targets[:0], plan.barriers[:0]
	g.busyUntil = g.busyUntil[:0]
	for index, p := range g.passes {
		if !p.live {
			continue
		}
		first := len(plan.barriers)
		for _, use := range g.uses[p.from:p.to] {
			e := g.at(use.Resource)
			if !e.imported && !e.written {
				if !use.Whole {
					return nil, fmt.Errorf("pass %q reads %q before any pass writes it", p.name, e.name)
				}
				g.place(e, index)
			}
			if resource.NeedsBarrier(e.state, use.Access) {
				plan.barriers = append(plan.barriers, Barrier{use.Resource, e.state, use.Access, use.Whole})
			}
			e.state, e.written = use.Access, true
		}
		plan.Steps = append(plan.Steps, Step{p.name, plan.barriers[first:], p.run})
	}
	return plan, nil
}

// markLivePasses walks back from the outputs.
func (g *Graph[D]) markLivePasses() {
	for i := range g.resources {
		e := &g.resources[i]
		e.needed, e.lastPass = e.output, -1
		if e.output {
			e.lastPass = len(g.passes)
		}
	}
	for index := len(g.passes) - 1; index >= 0; index-- {
		p := &g.passes[index]
		uses := g.uses[p.from:p.to]
		for _, use := range uses {
			p.live = p.live || use.Access.Writes() && g.at(use.Resource).needed
		}
		if !p.live {
			continue
		}
		for _, use := range uses {
			e := g.at(use.Resource)
			e.needed, e.lastPass = !use.Whole, max(e.lastPass, index)
		}
	}
}

// place finds a target that is free from a pass on, or adds one.
func (g *Graph[D]) place(e *entry[D], from int) {
	for target, description := range g.plan.Targets {
		if description == e.description && g.busyUntil[target] < from {
			e.target, g.busyUntil[target] = target, e.lastPass
			return
		}
	}
	e.target = len(g.plan.Targets)
	g.plan.Targets = append(g.plan.Targets, e.description)
	g.busyUntil = append(g.busyUntil, e.lastPass)
}
