package fbx

import (
	"math"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/internal/asset/imported"
)

// isViewportCamera tells the cameras that version 6 stores for the authoring tool's own views.
func isViewportCamera(name string) bool { return strings.HasPrefix(name, "Producer ") }

// attachment returns the node's camera or light, or nil. Before version 7 a model holds its properties itself.
func (n *node) attachment() *object {
	if n.kind != "Camera" && n.kind != "Light" {
		return nil
	}
	if found := linked(n.sources, "NodeAttribute", n.kind); len(found) > 0 {
		return found[0]
	}
	return n.object
}

func (r *reader) readAttachments() {
	for _, n := range r.nodes {
		switch o := n.attachment(); {
		case o == nil:
		case o.kind == "Camera":
			n.aim = r.aimOf(n, orderXYZ.quat(mgl64.Vec3{0, -90, 0})) // it looks down +X
			r.Nodes[n.lens].Camera, r.Cameras = len(r.Cameras), append(r.Cameras, r.camera(n, o))
		default:
			n.aim = r.aimOf(n, orderXYZ.quat(mgl64.Vec3{-90, 0, 0})) // it shines down -Y
			r.Nodes[n.lens].Light, r.Lights = len(r.Lights), append(r.Lights, r.light(n, o))
		}
	}
}

// aimOf returns the turn that points -Z at the node's target as it lies at rest, or else the given one.
func (r *reader) aimOf(n *node, untargeted mgl64.Quat) mgl64.Quat {
	for _, l := range n.sources {
		target := r.nodeOf[l.object]
		if l.property != "LookAtProperty" || target == nil {
			continue
		}
		if to := target.world.Translation().Sub(n.world.Translation()); to.Len() > 0 {
			_, own, _, _ := n.world.Decompose()
			pitch, yaw := math.Atan2(to[1], math.Hypot(to[0], to[2])), math.Atan2(-to[0], -to[2])
			return own.Conjugate().Mul(orderXYZ.quat(mgl64.Vec3{pitch, yaw, 0}.Mul(180 / math.Pi)))
		}
	}
	return untargeted
}

// positive returns x if it is a number above zero that float32 holds, and otherwise fallback.
func positive(x, fallback float64) float32 {
	if x > 1e-30 && x < 1e30 {
		return float32(x)
	}
	return float32(fallback)
}

func (r *reader) camera(n *node, o *object) imported.Camera {
	const (
		bothAngles, horizontalAngle, focalLength = 0, 1, 3 // the values of ApertureMode
		millimetresPerInch                       = 25.4
		unitsPerZoom                             = 30
	)
	filmHeight := o.number("FilmHeight", 0.612)
	fov := o.number("FieldOfView", 25.115)
	switch o.number("ApertureMode", 2) {
	case bothAngles:
		fov = o.number("FieldOfViewY", 40)
	case horizontalAngle:
		fov = 2 * mgl64.RadToDeg(math.Atan(math.Tan(mgl64.DegToRad(fov)/2)*filmHeight/o.number("FilmWidth", 0.816)))
	case focalLength:
		fov = 2 * mgl64.RadToDeg(math.Atan(filmHeight*millimetresPerInch/2/o.number("FocalLength", 34.893)))
	}
	metres, zoom := math.Abs(r.space.unit), unitsPerZoom*math.Abs(r.space.unit)
	if r.fromBlender {
		zoom = 1
	}
	c := imported.Camera{
		Name: n.label, Orthographic: o.number("CameraProjectionType", 0) == 1, FOV: min(positive(fov, 60), 179),
		Near: positive(o.number("NearPlane", 10)*metres, 0.1), Far: positive(o.number("FarPlane", 4000)*metres, 0),
	}
	if c.Orthographic {
		c.Height = positive(o.number("OrthoZoom", 1)*zoom, 1)
		c.Width = c.Height * positive(o.number("FilmWidth", 0.816)/filmHeight, 1)
	}
	return c
}

func (r *reader) light(n *node, o *object) imported.Light {
	const directional, spot, area, volume = 1, 2, 3, 4 // the values of LightType
	// FBX has no physical unit: 100 is a light of ordinary strength.
	l := imported.Light{Name: n.label, Type: imported.PointLight, Intensity: positive(o.number("Intensity", 100)/100, 0)}
	for i, v := range o.vector("Color", ones) {
		l.Color[i] = positive(v, 0)
	}
	if o.number("EnableFarAttenuation", 0) != 0 {
		l.Range = positive(o.number("FarAttenuationEnd", 0)*math.Abs(r.space.unit), 0)
	}
	switch o.number("LightType", 0) {
	case directional:
		l.Type, l.Range = imported.DirectionalLight, 0
	case spot:
		l.Type = imported.SpotLight
		l.OuterAngle = min(positive(o.number("OuterAngle", o.number("Cone angle", 45))/2, 22.5), 90)
		l.InnerAngle = min(positive(o.number("InnerAngle", o.number("HotSpot", 0))/2, 0), l.OuterAngle)
	case area, volume:
		r.Warn("%q is an area or volume light, and is read as a point light", n.title())
	}
	return l
}
