package fbx

import (
	"cmp"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/internal/asset/imported"
)

// maxTargets is the limit that a model has.
const maxTargets = 1024

// blendChannel is one slider, which passes through one shape or several.
type blendChannel struct {
	sliders []subject // where its animation may be connected
	rest    float64   // per cent
	stops   []blendStop
}

// blendStop is a slider's value at which one target, or the base mesh, shows in full.
type blendStop struct {
	percent float64
	target  int
}

// weigh sets the weights of the channel's targets. Beyond its ends the nearest stretch continues.
func (c *blendChannel) weigh(percent float64, weights []float64) {
	next := 1
	for next < len(c.stops)-1 && c.stops[next].percent < percent {
		next++
	}
	from, to, along := c.stops[next-1], c.stops[next], 1.0
	if to.percent != from.percent {
		along = (percent - from.percent) / (to.percent - from.percent)
	}
	for i, stop := range c.stops {
		switch {
		case stop.target == imported.None:
		case i == next:
			weights[stop.target] = along
		case i == next-1:
			weights[stop.target] = 1 - along
		default:
			weights[stop.target] = 0
		}
	}
}

// readBlendShapes adds a morph target for each shape, in-betweens included.
func (r *reader) readBlendShapes(n *node, g *geometry, out *imported.Mesh) (channels []*blendChannel) {
	base := blendStop{0, imported.None}
	for i := range g.children {
		// Before version 7 the shapes lie in the geometry, and their sliders are properties of the model.
		if shape := &g.children[i]; shape.name == "Shape" {
			name := strings.TrimSuffix(r.first(shape).text, " (Shape)")
			stop := blendStop{100, r.addTarget(g, out, imported.Name(name), shape, nil)}
			channels = append(channels, &blendChannel{[]subject{{g.object, name}, {n.object, name}}, g.number(name, n.number(name, 0)), []blendStop{base, stop}})
		}
	}
	for _, deformer := range linked(g.sources, "Deformer", "BlendShape") {
		for _, o := range linked(deformer.sources, "Deformer", "BlendShapeChannel") {
			short := o.label[strings.LastIndexByte(o.label, '.')+1:]
			c := &blendChannel{[]subject{{o, "DeformPercent"}, {g.object, short}, {n.object, short}}, o.number("DeformPercent", r.first(o.child("DeformPercent")).real), []blendStop{base}}
			shapes, full := linked(o.sources, "Geometry", "Shape"), array[float64](r.file, o.child("FullWeights"))
			var mask []float64
			if r.fromBlender && len(shapes) == 1 {
				mask, full = full, nil // Blender writes the shape key's vertex group here
			}
			for i, shape := range shapes {
				stop := blendStop{100, r.addTarget(g, out, targetName(o.label, shape.label, len(shapes)), shape.element, mask)}
				if i < len(full) && full[i] != 0 {
					stop.percent = full[i]
				}
				c.stops = append(c.stops, stop)
			}
			if len(shapes) > 0 {
				slices.SortStableFunc(c.stops, func(a, b blendStop) int { return cmp.Compare(a.percent, b.percent) })
				channels = append(channels, c)
			}
		}
	}
	return channels
}

// targetName names a target after its slider, unless that has in-betweens.
func targetName(channel, shape string, shapes int) string {
	if shapes > 1 {
		return cmp.Or(shape, channel)
	}
	// Some exporters write the slider as "deformer.slider", with one name for both.
	if half := len(channel) / 2; strings.HasSuffix(channel, "."+channel[:half]) {
		channel = channel[:half]
	}
	return cmp.Or(channel, shape)
}

// addTarget takes a mask in per cent for each of the shape's points, or none.
func (r *reader) addTarget(g *geometry, out *imported.Mesh, name string, shape *element, mask []float64) int {
	if len(out.Targets) == maxTargets {
		r.failAt(shape.at, "mesh %q has more than the limit of %d blend shapes", g.title, maxTargets)
	}
	points := array[int32](r.file, shape.child("Indexes"))
	moves, turns := array[float64](r.file, shape.child("Vertices")), array[float64](r.file, shape.child("Normals"))
	if len(turns) != len(moves) || g.Normals.Values == nil || !slices.ContainsFunc(turns, func(v float64) bool { return v != 0 }) {
		turns = nil
	}
	if g.shapeEntries == nil {
		g.shapeEntries = imported.Make[int32](r.Budget, len(g.Points))
	}
	clear(g.shapeEntries)
	for i, point := range points[:min(len(points), len(moves)/3)] {
		if point >= 0 && int(point) < len(g.Points) {
			g.shapeEntries[point] = int32(i + 1)
		}
	}
	for i := range out.Surfaces {
		s := &out.Surfaces[i]
		var t imported.Target
		for v, point := range s.Points {
			entry := int(g.shapeEntries[point]) - 1
			if entry < 0 {
				continue
			}
			if t.Positions == nil {
				if t.Positions = imported.Make[mgl32.Vec3](r.Budget, len(s.Points)); turns != nil && s.Normals != nil {
					t.Normals = imported.Make[mgl32.Vec3](r.Budget, len(s.Points))
				}
			}
			share := 1.0
			if len(mask) == len(points) {
				share = mask[entry] / 100
			}
			t.Positions[v] = imported.Narrow(g.place.Vector(mgl64.Vec3(moves[3*entry:])).Mul(share * r.space.length))
			if t.Normals != nil {
				turn := mgl64.Vec3(turns[3*entry:])
				t.Normals[v] = g.normal(turn).Mul(float32(share * turn.Len()))
			}
		}
		s.Targets = imported.Append(r.Budget, s.Targets, t)
	}
	out.Targets = append(out.Targets, name)
	return len(out.Targets) - 1
}
