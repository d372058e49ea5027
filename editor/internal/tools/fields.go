package tools

import (
	"fmt"
	"image/color"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/editor/internal/core"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/engine/sim"
	"github.com/diorama-editor/diorama/geom"
	"github.com/diorama-editor/diorama/gizmo"
)

// maxHelpers bounds the selected entities whose ranges, frusta and colliders are drawn.
const maxHelpers = 32

// frustumDepth is how far in front of a camera its picture is drawn, in metres.
const frustumDepth = 1.5

// fieldHandle is a dot that slides along a line to change a number of a component.
type fieldHandle struct {
	at, direction mgl64.Vec3
	color         color.NRGBA
	name, unit    string
	// value gives the number for a dot that has slid some metres.
	value    func(slid float64) float64
	min, max float64
	set      func(tx *core.Tx, value float64) error
}

// pose returns an entity's place and axes without its scale, as lights and cameras take them.
func pose(w *engine.World, e ecs.Entity) geom.Affine {
	m := w.Matrix(e)
	back := geom.Unit(m.Axis(2))
	right := geom.Unit(m.Axis(1).Cross(back))
	top, at := back.Cross(right), m.Translation()
	return geom.Affine{right[0], right[1], right[2], top[0], top[1], top[2], back[0], back[1], back[2], at[0], at[1], at[2]}
}

func numberHandle(w *engine.World, e ecs.Entity, component, name string, at, direction mgl64.Vec3, value func(float64) float64) fieldHandle {
	field := w.Registry.Lookup(component).Field(name)
	return fieldHandle{
		at: at, direction: direction, color: selectedColor, name: name, unit: map[string]string{"m": " m", "deg": "°"}[field.Unit],
		value: value, min: field.Min, max: field.Max,
		set: func(tx *core.Tx, n float64) error { return tx.Set(e, field, engine.FloatValue(n)) },
	}
}

// rim is the four directions across a -Z.
var rim = [4]mgl64.Vec3{{0, 1, 0}, {0, -1, 0}, {1, 0, 0}, {-1, 0, 0}}

// spread gives the full angle of a cone whose rim, depth away, has slid outward from radius.
func spread(radius, depth float64) func(float64) float64 {
	return func(slid float64) float64 { return 2 * mgl64.RadToDeg(math.Atan2(radius+slid, depth)) }
}

func coneOf(light *engine.Light) (radius, depth float64) {
	sin, cos := math.Sincos(mgl64.DegToRad(light.Angle / 2))
	return light.Range * sin, light.Range * cos
}

func (v *Viewport) lightHandles(e ecs.Entity, light engine.Light) (handles []fieldHandle) {
	w := v.doc.World()
	m, longer := pose(w, e), func(slid float64) float64 { return light.Range + slid }
	switch light.Type {
	case engine.PointLight:
		for _, side := range rim {
			direction := v.Camera().Rotation.Rotate(side)
			handles = append(handles, numberHandle(w, e, "light", "range", m.Translation().Add(direction.Mul(light.Range)), direction, longer))
		}
	case engine.SpotLight:
		radius, depth := coneOf(&light)
		handles = append(handles, numberHandle(w, e, "light", "range", m.Point(mgl64.Vec3{0, 0, -light.Range}), m.Axis(2).Mul(-1), longer))
		for _, side := range rim {
			at := m.Point(side.Mul(radius).Sub(mgl64.Vec3{0, 0, depth}))
			handles = append(handles, numberHandle(w, e, "light", "angle", at, m.Vector(side), spread(radius, depth)))
		}
	}
	return handles
}

func halfPicture(camera *engine.Camera) float64 {
	return frustumDepth * math.Tan(mgl64.DegToRad(camera.FOV/2))
}

func (v *Viewport) cameraHandles(e ecs.Entity, camera engine.Camera) (handles []fieldHandle) {
	w := v.doc.World()
	m, half := pose(w, e), halfPicture(&camera)
	for _, side := range rim[:2] {
		at := m.Point(side.Mul(half).Sub(mgl64.Vec3{0, 0, frustumDepth}))
		handles = append(handles, numberHandle(w, e, "camera", "fov", at, m.Vector(side), spread(half, frustumDepth)))
	}
	far := numberHandle(w, e, "camera", "far", m.Point(mgl64.Vec3{0, 0, -camera.Far}), m.Axis(2).Mul(-1), func(slid float64) float64 { return camera.Far + slid })
	far.min = max(far.min, 2*camera.Near)
	return append(handles, far)
}

// boxCollider returns e's collider when that is a box.
func boxCollider(w *engine.World, e ecs.Entity) *sim.Collider {
	if store := ecs.StoreOf[sim.Collider](w.ECS); store != nil && store.Has(e) && store.Get(e).Shape != "mesh" {
		return store.Get(e)
	}
	return nil
}

// colliderHandles move one face each, and leave the opposite face where it is.
func (v *Viewport) colliderHandles(e ecs.Entity, collider sim.Collider) (handles []fieldHandle) {
	w := v.doc.World()
	m, box, schema := *w.Matrix(e), sim.ColliderBox(w, v.doc.Library(), e), engine.SchemaOf[sim.Collider](w.Registry)
	for _, s := range sides {
		length, stretch := box.Size()[s.axis], m.Axis(s.axis).Len()
		if stretch == 0 {
			continue
		}
		handles = append(handles, fieldHandle{
			at: m.Point(box.Center().Add(s.normal().Mul(length / 2))), direction: geom.Unit(m.Vector(s.normal())),
			color: colliderColor, name: fmt.Sprintf("size %c", 'X'+s.axis), unit: " m", min: 0.001, max: math.Inf(1),
			value: func(slid float64) float64 { return length + slid/stretch },
			set: func(tx *core.Tx, n float64) error {
				size, center := collider.Size, collider.Center
				size[s.axis], center[s.axis] = n, core.Round(box.Center()[s.axis]+s.sign*(n-length)/2)
				if err := tx.Set(e, schema.Field("size"), engine.Vec3Value(size)); err != nil {
					return err
				}
				return tx.Set(e, schema.Field("center"), engine.Vec3Value(center))
			},
		})
	}
	return handles
}

func (v *Viewport) fieldHandles() (handles []fieldHandle) {
	w, e := v.doc.World(), v.doc.Selection().Active()
	if v.doc.Selection().Len() != 1 || !v.currentFlags().selectable(e) || e == v.Through() {
		return nil
	}
	if light := w.Lights.Get(e); light != nil {
		handles = v.lightHandles(e, *light)
	}
	if camera := w.Cameras.Get(e); camera != nil {
		handles = append(handles, v.cameraHandles(e, *camera)...)
	}
	if collider := boxCollider(w, e); collider != nil {
		handles = append(handles, v.colliderHandles(e, *collider)...)
	}
	return handles
}

// offerFieldHandles draws the handles that the gizmo does not cover, and returns the one under the pointer.
func (v *Viewport) offerFieldHandles(covered func(mgl64.Vec2) bool, free bool) (hot *fieldHandle) {
	nearest := 8 * v.in.Scale
	for _, h := range v.fieldHandles() {
		pixel, ok := v.lens().Project(h.at)
		if !ok || covered(pixel) {
			continue
		}
		if d := pixel.Sub(v.in.Pointer).Len(); d < nearest && free && v.pointing() {
			hot, nearest = &h, d
		}
		v.dot(h.at, 3.5, h.color)
	}
	if hot != nil {
		v.dot(hot.at, 5, gizmo.HotColor())
		v.readout(hot.describe(hot.value(0)))
	}
	return hot
}

func (h *fieldHandle) describe(value float64) string {
	return fmt.Sprintf("%s %v%s", h.name, math.Round(value*1000)/1000, h.unit)
}

func (v *Viewport) beginFieldDrag(h *fieldHandle) gesture {
	if v.in.Clicked != Left {
		return nil
	}
	rail := gizmo.Gizmo{Origin: h.at, Rotation: geom.RotationBetween(mgl64.Vec3{1, 0, 0}, h.direction), UIScale: v.in.Scale}
	drag, ok := rail.Begin(v.lens(), gizmo.X, v.in.Pointer)
	if !ok {
		return nil
	}
	return &fieldDrag{editDrag: editDrag{v: v, drag: drag, from: v.in.Pointer}, handle: h, value: h.value(0), at: h.at}
}

type fieldDrag struct {
	editDrag
	handle *fieldHandle
	value  float64
	at     mgl64.Vec3
}

func (g *fieldDrag) update() bool {
	begin := func() error {
		g.tx = g.v.doc.Begin("Change " + g.handle.name)
		return nil
	}
	if !g.step(begin, g.apply) {
		return false
	}
	g.v.dot(g.at, 5, gizmo.HotColor())
	g.v.readout(g.handle.describe(g.value))
	g.v.screen.Hint = "Type a value · Ctrl inverts snapping · Shift is finer · Escape cancels"
	return true
}

func (g *fieldDrag) apply() error {
	v, h := g.v, g.handle
	slid := g.drag.Update(v.in.Pointer, v.in.Shift, gizmo.Snap{}).Offset.Dot(h.direction)
	step := max(v.steps().Move, 0.001)
	if h.unit == "°" {
		step = max(v.steps().Angle, 0.1)
	}
	if g.value = slid; !g.drag.Typing() { // what is typed is the value itself
		g.value, g.at = math.Round(h.value(slid)/step)*step, h.at.Add(h.direction.Mul(slid))
	}
	g.value = core.Round(mgl64.Clamp(g.value, h.min, h.max))
	return h.set(g.tx, g.value)
}

// drawSelectedHelpers outlines the reach of selected lights, cameras and colliders.
func (v *Viewport) drawSelectedHelpers() {
	w, selected := v.doc.World(), v.doc.Selection().Entities()
	for _, e := range selected[max(0, len(selected)-maxHelpers):] {
		if light := w.Lights.Get(e); light != nil {
			v.drawLight(pose(w, e), light)
		}
		if camera := w.Cameras.Get(e); camera != nil && e != v.Through() {
			v.drawCamera(pose(w, e), camera)
		}
		if boxCollider(w, e) != nil {
			v.overlay.TopLines.Box(sim.ColliderBox(w, v.doc.Library(), e), w.Matrix(e), gizmo.Faded(colliderColor, 0.7))
		}
	}
}

func (v *Viewport) drawLight(m geom.Affine, light *engine.Light) {
	lines, ink, at := &v.overlay.TopLines, gizmo.Faded(selectedColor, 0.75), m.Translation()
	switch light.Type {
	case engine.PointLight:
		lines.Circle(at, v.Camera().Forward(), light.Range, ink)
		lines.Circle(at, up, light.Range, gizmo.Faded(ink, 0.4))
	case engine.SpotLight:
		radius, depth := coneOf(light)
		lines.Circle(m.Point(mgl64.Vec3{0, 0, -depth}), m.Axis(2), radius, ink)
		lines.Line(at, m.Point(mgl64.Vec3{0, 0, -light.Range}), gizmo.Faded(ink, 0.4))
		for _, side := range rim {
			lines.Line(at, m.Point(side.Mul(radius).Sub(mgl64.Vec3{0, 0, depth})), ink)
		}
	default:
		size := 22 * v.in.Scale * v.lens().PixelSize(at)
		lines.Circle(at, m.Axis(2), size, ink)
		for _, side := range rim {
			lines.Line(m.Point(side.Mul(size)), m.Point(side.Mul(size).Sub(mgl64.Vec3{0, 0, 6 * size})), ink)
		}
	}
}

func (v *Viewport) drawCamera(m geom.Affine, camera *engine.Camera) {
	lines, ink := &v.overlay.TopLines, gizmo.Faded(selectedColor, 0.85)
	height := halfPicture(camera)
	width := height * v.in.Size[0] / v.in.Size[1]
	corners := [4]mgl64.Vec3{{-width, -height, -frustumDepth}, {width, -height, -frustumDepth}, {width, height, -frustumDepth}, {-width, height, -frustumDepth}}
	for i, corner := range corners {
		next, far := corners[(i+1)%4], camera.Far/frustumDepth
		lines.Line(m.Translation(), m.Point(corner), ink)
		lines.Line(m.Point(corner), m.Point(next), ink)
		lines.Line(m.Point(corner), m.Point(corner.Mul(far)), gizmo.Faded(ink, 0.25))
		lines.Line(m.Point(corner.Mul(far)), m.Point(next.Mul(far)), gizmo.Faded(ink, 0.25))
	}
	// The gable shows which way is up.
	peak := m.Point(mgl64.Vec3{0, height * 1.45, -frustumDepth})
	lines.Line(m.Point(mgl64.Vec3{-height / 2, height * 1.1, -frustumDepth}), peak, ink)
	lines.Line(m.Point(mgl64.Vec3{height / 2, height * 1.1, -frustumDepth}), peak, ink)
}
