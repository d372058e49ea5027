// Package graph plans a frame. Passes declare the images that they read and
// write; the plan drops passes whose results nobody uses, shares memory
// between short-lived images and places the barriers. It needs no device.
package graph

import (
	"fmt"

	"github.com/diorama-editor/diorama/render/internal/resource"
)

// Image names an image of one frame's graph. The zero Image is no image, and a
// use of it is ignored, so optional inputs need no branches.
type Image int

// Use is one access of a pass to an image.
type Use struct {
	Image  Image
	Access resource.Access
	// Whole is set when the pass replaces every pixel, so that what earlier
	// passes wrote is not needed.
	Whole bool
}

// Read samples an image.
func Read(image Image) Use { return Use{image, resource.Sampled, false} }

// Write replaces an image's contents.
func Write(image Image, access resource.Access) Use { return Use{image, access, true} }

// Update uses an image's present contents, and may change them.
func Update(image Image, access resource.Access) Use { return Use{image, access, false} }

// Graph is one frame's passes in the order of their declaration. D describes a
// transient image: two with equal descriptions may share memory.
type Graph[D comparable] struct {
	images []image[D]
	passes []pass
	uses   []Use
	plan   Plan[D]
	// busyUntil holds, for each target, the last pass that uses it.
	busyUntil []int
}

type image[D comparable] struct {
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

// Barrier makes an image ready for an access. With Discard its contents may be lost.
type Barrier struct {
	Image   Image
	To      resource.Access
	Discard bool
}

// Reset empties the graph and keeps its memory.
func (g *Graph[D]) Reset() { g.images, g.passes, g.uses = g.images[:0], g.passes[:0], g.uses[:0] }

// Transient declares an image that lives only while passes use it.
func (g *Graph[D]) Transient(name string, description D) Image {
	g.images = append(g.images, image[D]{name: name, description: description, target: -1})
	return Image(len(g.images))
}

// Import declares an image that outlives the frame.
func (g *Graph[D]) Import(name string) Image {
	g.images = append(g.images, image[D]{name: name, imported: true, target: -1})
	return Image(len(g.images))
}

// Output marks an image as a result of the frame.
func (g *Graph[D]) Output(image Image) { g.at(image).output = true }

// Pass declares a pass.
func (g *Graph[D]) Pass(name string, run func(), uses ...Use) {
	from := len(g.uses)
	for _, use := range uses {
		if use.Image != 0 {
			g.uses = append(g.uses, use)
		}
	}
	g.passes = append(g.passes, pass{name: name, from: from, to: len(g.uses), run: run})
}

// Target is the index in Plan.Targets that holds a transient image, or -1 for
// an image that is imported or was dropped.
func (g *Graph[D]) Target(image Image) int { return g.at(image).target }

func (g *Graph[D]) at(image Image) *image[D] { return &g.images[image-1] }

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
			img := g.at(use.Image)
			if !img.imported && !img.written {
				if !use.Whole {
					return nil, fmt.Errorf("pass %q reads %q before any pass writes it", p.name, img.name)
				}
				g.place(img, index)
			}
			if resource.NeedsBarrier(img.state, use.Access) {
				plan.barriers = append(plan.barriers, Barrier{use.Image, use.Access, use.Whole})
			}
			img.state, img.written = use.Access, true
		}
		plan.Steps = append(plan.Steps, Step{p.name, plan.barriers[first:], p.run})
	}
	return plan, nil
}

// markLivePasses walks back from the outputs.
func (g *Graph[D]) markLivePasses() {
	for i := range g.images {
		img := &g.images[i]
		img.needed, img.lastPass = img.output, -1
		if img.output {
			img.lastPass = len(g.passes)
		}
	}
	for index := len(g.passes) - 1; index >= 0; index-- {
		p := &g.passes[index]
		uses := g.uses[p.from:p.to]
		for _, use := range uses {
			p.live = p.live || use.Access.Writes() && g.at(use.Image).needed
		}
		if !p.live {
			continue
		}
		for _, use := range uses {
			img := g.at(use.Image)
			img.needed, img.lastPass = !use.Whole, max(img.lastPass, index)
		}
	}
}

// place finds a target that is free from a pass on, or adds one.
func (g *Graph[D]) place(img *image[D], from int) {
	for target, description := range g.plan.Targets {
		if description == img.description && g.busyUntil[target] < from {
			img.target, g.busyUntil[target] = target, img.lastPass
			return
		}
	}
	img.target = len(g.plan.Targets)
	g.plan.Targets = append(g.plan.Targets, img.description)
	g.busyUntil = append(g.busyUntil, img.lastPass)
}
