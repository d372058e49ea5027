package graph

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/diorama-editor/diorama/render/internal/resource"
)

const color = resource.ColorTarget

func plan(t *testing.T, g *Graph[int]) (p *Plan[int], names []string) {
	t.Helper()
	p, err := g.Plan()
	if err != nil {
		t.Fatal(err)
	}
	for _, step := range p.Steps {
		names = append(names, step.Name)
	}
	return p, names
}

func TestPassesThatNobodyNeedsDropOut(t *testing.T) {
	var g Graph[int]
	out, depth, unread := g.Import("out"), g.Transient("depth", 1), g.Transient("unread", 1)
	g.Output(out)
	g.Pass("overwritten", nil, Write(out, color))
	g.Pass("feeds only a dropped pass", nil, Write(depth, resource.DepthTarget))
	g.Pass("unread", nil, Read(depth), Write(unread, color))
	g.Pass("scene", nil, Read(0), Write(out, color))
	g.Pass("overlay", nil, Update(out, color))
	p, names := plan(t, &g)
	if !slices.Equal(names, []string{"scene", "overlay"}) || len(p.Targets) != 0 || g.Target(depth) != -1 {
		t.Errorf("passes %q, targets %v", names, p.Targets)
	}
}

func TestBarriersStandBetweenHazardsOnly(t *testing.T) {
	var g Graph[int]
	out, shadow := g.Import("out"), g.Import("shadow")
	g.Output(out)
	g.Pass("shadow", nil, Update(shadow, resource.DepthTarget))
	g.Pass("opaque", nil, Read(shadow), Write(out, color))
	g.Pass("blended", nil, Read(shadow), Update(out, color))
	p, _ := plan(t, &g)
	for i, want := range [][]Barrier{
		{{shadow, resource.Unused, resource.DepthTarget, false}},
		{{shadow, resource.DepthTarget, resource.Sampled, false}, {out, resource.Unused, color, true}},
		{{out, color, color, false}},
	} {
		if !slices.Equal(p.Steps[i].Barriers, want) {
			t.Errorf("before %s: %v, want %v", p.Steps[i].Name, p.Steps[i].Barriers, want)
		}
	}
}

func TestTransientsShareTargetsOnlyWhenAlikeAndApartInTime(t *testing.T) {
	var g Graph[int]
	for range 2 {
		g.Reset()
		var chain []Resource
		var last Resource
		for i, description := range []int{1, 1, 1, 2} {
			chain = append(chain, g.Transient(fmt.Sprint(i), description))
			g.Pass("blur", nil, Read(last), Write(chain[i], color))
			last = chain[i]
		}
		g.Output(last)
		p, _ := plan(t, &g)
		targets := []int{g.Target(chain[0]), g.Target(chain[1]), g.Target(chain[2]), g.Target(chain[3])}
		if !slices.Equal(targets, []int{0, 1, 0, 2}) || !slices.Equal(p.Targets, []int{1, 1, 2}) {
			t.Errorf("targets %v of %v", targets, p.Targets)
		}
	}
}

func TestReadingWhatNobodyWroteIsAnError(t *testing.T) {
	var g Graph[int]
	out := g.Import("out")
	g.Output(out)
	g.Pass("blur", nil, Read(g.Transient("glow", 1)), Write(out, color))
	if _, err := g.Plan(); err == nil || !strings.Contains(err.Error(), `"blur" reads "glow"`) {
		t.Errorf("the error is %v", err)
	}
}

func TestComputedBuffersAreOrderedAndDroppedLikeImages(t *testing.T) {
	var g Graph[int]
	out, vertices, unread := g.Import("out"), g.Import("vertices"), g.Import("unread")
	g.Output(out)
	g.Pass("skin", nil, Write(vertices, resource.Computed))
	g.Pass("unread", nil, Write(unread, resource.Computed))
	g.Pass("shadow", nil, Update(vertices, resource.DrawInput), Write(out, color))
	g.Pass("scene", nil, Update(vertices, resource.DrawInput), Update(out, color))
	p, names := plan(t, &g)
	if !slices.Equal(names, []string{"skin", "shadow", "scene"}) {
		t.Fatalf("passes %q", names)
	}
	if p.Steps[1].Barriers[0] != (Barrier{vertices, resource.Computed, resource.DrawInput, false}) || len(p.Steps[2].Barriers) != 1 {
		t.Errorf("barriers %v, then %v", p.Steps[1].Barriers, p.Steps[2].Barriers)
	}
}
