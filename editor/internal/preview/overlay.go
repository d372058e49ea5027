package preview

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/geom"
	"github.com/diorama-editor/diorama/render/view"
)

var (
	boneColor     = view.Color{R: 0xd8, G: 0xe6, B: 0xff, A: 0xe0}
	selectedColor = view.Color{R: 0xff, G: 0xb0, B: 0x3c, A: 0xff}
	nameColor     = view.Color{R: 0xff, G: 0xff, B: 0xff, A: 0xff}
	pastColor     = view.Color{R: 0xff, G: 0x7a, B: 0xc8, A: 0xff}
	comingColor   = view.Color{R: 0x62, G: 0xe0, B: 0xd0, A: 0xff}
	axisColors    = [3]view.Color{{R: 0xee, G: 0x5d, B: 0x68, A: 0xff}, {R: 0x8c, G: 0xcb, B: 0x4e, A: 0xff}, {R: 0x4f, G: 0x94, B: 0xf0, A: 0xff}}
)

// nodeMatrix returns a node's matrix in the model's space. The pose may be nil or out of date.
func nodeMatrix(model *assets.Model, pose *engine.Skinning, node int) geom.Affine {
	if pose != nil && pose.Model == model {
		return pose.Nodes[node].To64()
	}
	return model.Nodes[node].Rest.To64()
}

// Extent encloses a model's triangles at rest or, when it has none, its bones in a pose that may be nil.
func Extent(model *assets.Model, pose *engine.Skinning) geom.Box {
	box := model.Bounds
	if box.IsEmpty() {
		for node := range model.Nodes {
			m := nodeMatrix(model, pose, node)
			box = box.Extend(m.Translation())
		}
	}
	return box
}

// placed returns the world matrix of each of the subject's nodes, or nil when no bones are shown.
func (p *Preview) placed() []geom.Affine {
	w := p.doc.World()
	if p.rig == nil || w.Matrix(p.subject) == nil || !p.ShowsBones() {
		return nil
	}
	pose, matrices := w.Skinnings.Get(p.subject), make([]geom.Affine, len(p.rig.Bones))
	for node := range matrices {
		matrices[node] = w.Matrix(p.subject).Mul(nodeMatrix(p.rig.Model, pose, node))
	}
	return matrices
}

// ShowsBones reports whether the skeleton is drawn: when asked for, and when there is nothing else to see.
func (p *Preview) ShowsBones() bool {
	return p.rig != nil && (p.Bones || p.Names || p.Bone() != assets.None || p.rig.Model.Bounds.IsEmpty())
}

// Decorate adds the skeleton, and the selected bone's path and weights, to a frame.
func (p *Preview) Decorate(f *view.Frame) {
	matrices := p.placed()
	if matrices == nil {
		return
	}
	model, selected, size := p.rig.Model, p.Bone(), mgl64.Vec2{float64(f.Width), float64(f.Height)}
	var labelled []mgl64.Vec2
	label := func(node int, color view.Color) {
		// A name that would cover another is left out until the view comes closer.
		at := matrices[node].Translation()
		pixel, _ := f.Camera.Project(at, size)
		pixel = pixel.Mul(1 / max(f.Scale, 1))
		if !slices.ContainsFunc(labelled, func(o mgl64.Vec2) bool { return math.Abs(o[0]-pixel[0]) < 80 && math.Abs(o[1]-pixel[1]) < 15 }) {
			labelled = append(labelled, pixel)
			f.Overlay.Label(at, model.Nodes[node].Name, color)
		}
	}
	if selected != assets.None {
		label(selected, selectedColor)
	}
	for node, isBone := range p.rig.Bones {
		if !isBone {
			continue
		}
		if parent := model.Nodes[node].Parent; parent != assets.None && p.rig.Bones[parent] {
			color := boneColor
			if parent == selected {
				color = selectedColor
			}
			if p.rig.idle[node] {
				color.A = 0x50
				f.Overlay.TopLines = append(f.Overlay.TopLines, view.Line{From: matrices[parent].Translation(), To: matrices[node].Translation(), Color: color, Width: 1})
			} else {
				drawBone(f.Overlay, &matrices[parent], matrices[node].Translation(), color)
			}
		}
		f.Overlay.Dot(matrices[node].Translation(), 2.5, boneColor)
		if p.Names {
			label(node, nameColor)
		}
	}
	if selected == assets.None {
		return
	}
	at := matrices[selected].Translation()
	for axis, color := range axisColors {
		tip := at.Add(geom.Unit(matrices[selected].Axis(axis)).Mul(28 * f.Camera.PixelSize(at, size)))
		f.Overlay.TopLines = append(f.Overlay.TopLines, view.Line{From: at, To: tip, Color: color, Width: 2})
	}
	if p.Path && p.Active() && !p.doc.Playing() {
		p.drawPath(f.Overlay)
	}
	f.Overlay.Dot(at, 4.5, selectedColor)
	for s, skin := range model.Skins {
		if joint := slices.Index(skin.Joints, selected); joint >= 0 && p.Weights {
			f.Editor.HeatMap = view.HeatMap{Entity: p.subject, Skin: s, Joint: joint}
			break
		}
	}
}

// drawBone draws the usual octahedron, which is widest near the joint that it turns about.
func drawBone(o *view.Overlay, joint *geom.Affine, tip mgl64.Vec3, color view.Color) {
	head := joint.Translation()
	along := tip.Sub(head)
	u := along.Cross(geom.Unit(joint.Axis(0)))
	if other := along.Cross(geom.Unit(joint.Axis(2))); other.Len() > 2*u.Len() {
		u = other
	}
	radius := along.Len() * 0.07
	if radius == 0 {
		return
	}
	u, v := geom.Unit(u).Mul(radius), geom.Unit(along.Cross(u)).Mul(radius)
	waist := head.Add(along.Mul(0.15))
	ring := [4]mgl64.Vec3{waist.Add(u), waist.Add(v), waist.Sub(u), waist.Sub(v)}
	fill := color
	fill.A = 0x28
	for i, corner := range ring {
		next := ring[(i+1)%len(ring)]
		o.Triangle(head, corner, next, fill)
		o.Triangle(tip, corner, next, fill)
		for _, end := range [3]mgl64.Vec3{head, tip, next} {
			o.TopLines = append(o.TopLines, view.Line{From: corner, To: end, Color: color, Width: 1})
		}
	}
}

func (p *Preview) drawPath(o *view.Overlay) {
	plot, matrix := p.Plot(), p.doc.World().Matrix(p.subject)
	steps := len(plot.Path) - 1
	for i, point := range plot.Path {
		color, at := comingColor, matrix.Point(point)
		if float64(i)*p.Duration() <= float64(steps)*p.Time() {
			color = pastColor
		}
		if i > 0 {
			o.TopLines = append(o.TopLines, view.Line{From: matrix.Point(plot.Path[i-1]), To: at, Color: color, Width: 1.5})
		}
		if plot.PerFrame > 0 && i%plot.PerFrame == 0 {
			o.Dot(at, 2, color)
		}
	}
}

// Pick selects the joint within reach of a pixel of the viewport, and reports whether there is one.
func (p *Preview) Pick(camera view.Camera, size, pixel mgl64.Vec2, reach float64) bool {
	nearest, distance := assets.None, reach
	for node, m := range p.placed() {
		if at, inFront := camera.Project(m.Translation(), size); inFront && p.rig.Bones[node] && at.Sub(pixel).Len() <= distance {
			nearest, distance = node, at.Sub(pixel).Len()
		}
	}
	if p.rig != nil {
		p.SelectBone(nearest)
	}
	return nearest != assets.None
}
