package tools

import (
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/editor/internal/core"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/engine/sim"
	"github.com/diorama-editor/diorama/geom"
	"github.com/diorama-editor/diorama/internal/base/shape2d"
)

// maxHelpers bounds the selected entities whose ranges, frusta and colliders are drawn.
const maxHelpers = 32

// frustumDepth is how far in front of a camera its picture is drawn, in metres.
const frustumDepth = 1.5

// pose returns an entity's place and axes without its scale, as lights and cameras take them.
func pose(w *engine.World, e ecs.Entity) geom.Affine {
	m := w.Matrix(e)
	back := geom.Unit(m.Axis(2))
	right := geom.Unit(m.Axis(1).Cross(back))
	top, at := back.Cross(right), m.Translation()
	return geom.Affine{right[0], right[1], right[2], top[0], top[1], top[2], back[0], back[1], back[2], at[0], at[1], at[2]}
}

func numberHandle(w *engine.World, e ecs.Entity, component, name string, at, direction mgl64.Vec3, value func(float64) float64) Handle {
	field := w.Registry.Lookup(component).Field(name)
	return Handle{
		At: at, Direction: direction, Color: SelectedColor, Name: name, Unit: map[string]string{"m": " m", "deg": "°"}[field.Unit],
		Value: value, Min: field.Min, Max: field.Max,
		Set: func(tx *core.Tx, n float64) error { return tx.Set(e, field, engine.FloatValue(n)) },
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

func lightHandles(v *Viewport, e ecs.Entity, light engine.Light) (handles []Handle) {
	w := v.Doc.World()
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
	if camera.Orthographic {
		return camera.Height / 2
	}
	return frustumDepth * math.Tan(mgl64.DegToRad(camera.FOV/2))
}

func cameraHandles(v *Viewport, e ecs.Entity, camera engine.Camera) (handles []Handle) {
	w := v.Doc.World()
	m, half := pose(w, e), halfPicture(&camera)
	for _, side := range rim[:2] {
		at := m.Point(side.Mul(half).Sub(mgl64.Vec3{0, 0, frustumDepth}))
		field, value := "fov", spread(half, frustumDepth)
		if camera.Orthographic {
			field, value = "height", func(slid float64) float64 { return camera.Height + 2*slid }
		}
		handles = append(handles, numberHandle(w, e, "camera", field, at, m.Vector(side), value))
	}
	far := numberHandle(w, e, "camera", "far", m.Point(mgl64.Vec3{0, 0, -camera.Far}), m.Axis(2).Mul(-1), func(slid float64) float64 { return camera.Far + slid })
	far.Min = max(far.Min, 2*camera.Near)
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
func colliderHandles(v *Viewport, e ecs.Entity, collider sim.Collider) (handles []Handle) {
	w := v.Doc.World()
	m, box, schema := *w.Matrix(e), sim.ColliderBox(w, v.Doc.Library(), e), engine.SchemaOf[sim.Collider](w.Registry)
	for _, s := range sides {
		length, stretch := box.Size()[s.axis], m.Axis(s.axis).Len()
		if stretch == 0 {
			continue
		}
		handles = append(handles, Handle{
			At: m.Point(box.Center().Add(s.normal().Mul(length / 2))), Direction: geom.Unit(m.Vector(s.normal())),
			Color: colliderColor, Name: fmt.Sprintf("size %c", 'X'+s.axis), Unit: " m", Min: 0.001, Max: math.Inf(1),
			Value: func(slid float64) float64 { return length + slid/stretch },
			Set: func(tx *core.Tx, n float64) error {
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

// componentHandles returns the handles of an entity's light, camera and collider.
func componentHandles(v *Viewport, e ecs.Entity) (handles []Handle) {
	w := v.Doc.World()
	if light := w.Lights.Get(e); light != nil {
		handles = lightHandles(v, e, *light)
	}
	if camera := w.Cameras.Get(e); camera != nil {
		handles = append(handles, cameraHandles(v, e, *camera)...)
	}
	if collider := boxCollider(w, e); collider != nil {
		handles = append(handles, colliderHandles(v, e, *collider)...)
	}
	return handles
}

// drawSelectedHelpers outlines the reach of selected lights, cameras and colliders.
func drawSelectedHelpers(v *Viewport) {
	w, selected := v.Doc.World(), v.Doc.Selection().Entities()
	for _, e := range selected[max(0, len(selected)-maxHelpers):] {
		if light := w.Lights.Get(e); light != nil {
			drawLight(v, pose(w, e), light)
		}
		if camera := w.Cameras.Get(e); camera != nil && e != v.Through() {
			drawCamera(v, pose(w, e), camera)
		}
		if boxCollider(w, e) != nil {
			v.Overlay.TopLines.Box(sim.ColliderBox(w, v.Doc.Library(), e), w.Matrix(e), shape2d.Faded(colliderColor, 0.7))
		}
	}
}

func drawLight(v *Viewport, m geom.Affine, light *engine.Light) {
	lines, ink, at := &v.Overlay.TopLines, shape2d.Faded(SelectedColor, 0.75), m.Translation()
	switch light.Type {
	case engine.PointLight:
		lines.Circle(at, v.Camera().Forward(), light.Range, ink)
		lines.Circle(at, up, light.Range, shape2d.Faded(ink, 0.4))
	case engine.SpotLight:
		radius, depth := coneOf(light)
		lines.Circle(m.Point(mgl64.Vec3{0, 0, -depth}), m.Axis(2), radius, ink)
		lines.Line(at, m.Point(mgl64.Vec3{0, 0, -light.Range}), shape2d.Faded(ink, 0.4))
		for _, side := range rim {
			lines.Line(at, m.Point(side.Mul(radius).Sub(mgl64.Vec3{0, 0, depth})), ink)
		}
	default:
		size := 22 * v.In.Scale * v.Lens().PixelSize(at)
		lines.Circle(at, m.Axis(2), size, ink)
		for _, side := range rim {
			lines.Line(m.Point(side.Mul(size)), m.Point(side.Mul(size).Sub(mgl64.Vec3{0, 0, 6 * size})), ink)
		}
	}
}

func drawCamera(v *Viewport, m geom.Affine, camera *engine.Camera) {
	lines, ink := &v.Overlay.TopLines, shape2d.Faded(SelectedColor, 0.85)
	height := halfPicture(camera)
	width := height * v.In.Size[0] / v.In.Size[1]
	corners := [4]mgl64.Vec3{{-width, -height, -frustumDepth}, {width, -height, -frustumDepth}, {width, height, -frustumDepth}, {-width, height, -frustumDepth}}
	// along returns the point at a depth on the edge through a corner.
	along := func(corner mgl64.Vec3, depth float64) mgl64.Vec3 {
		if camera.Orthographic {
			return m.Point(mgl64.Vec3{corner[0], corner[1], -depth})
		}
		return m.Point(corner.Mul(depth / frustumDepth))
	}
	for i, corner := range corners {
		next := corners[(i+1)%4]
		lines.Line(along(corner, 0), m.Point(corner), ink)
		lines.Line(m.Point(corner), m.Point(next), ink)
		lines.Line(m.Point(corner), along(corner, camera.Far), shape2d.Faded(ink, 0.25))
		lines.Line(along(corner, camera.Far), along(next, camera.Far), shape2d.Faded(ink, 0.25))
	}
	// The gable shows which way is up.
	peak := m.Point(mgl64.Vec3{0, height * 1.45, -frustumDepth})
	lines.Line(m.Point(mgl64.Vec3{-height / 2, height * 1.1, -frustumDepth}), peak, ink)
	lines.Line(m.Point(mgl64.Vec3{height / 2, height * 1.1, -frustumDepth}), peak, ink)
}
