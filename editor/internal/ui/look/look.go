// Package look chooses the icons and colours by which panels show entities and components.
package look

import (
	"cmp"
	"strings"

	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/editor/internal/ui/kit"
	"github.com/diorama-editor/diorama/engine"
)

// Badge is an icon in a colour.
type Badge struct {
	Icon  kit.Icon
	Color kit.Color
}

var components = map[string]Badge{
	"transform": {kit.IconAxes, kit.ColorDim}, "mesh": {kit.IconCube, kit.ColorAccent}, "model": {kit.IconModel, kit.ColorAccent},
	"material": {kit.IconMaterial, kit.ColorError}, "light": {kit.IconLight, kit.ColorWarning}, "camera": {kit.IconCamera, kit.ColorViolet},
	"animator": {kit.IconAnimation, kit.ColorViolet}, "attachment": {kit.IconBone, kit.ColorViolet}, "prefab": {kit.IconPrefab, kit.ColorPrefab},
	"rigid_body": {kit.IconPhysics, kit.ColorSuccess}, "collider": {kit.IconCollider, kit.ColorSuccess},
	"character": {kit.IconPerson, kit.ColorSuccess}, "behavior": {kit.IconFlag, kit.ColorSuccess}, "trigger": {kit.IconBolt, kit.ColorSuccess},
	"block": {kit.IconBlock, kit.ColorAccent}, "terrain": {kit.IconTerrain, kit.ColorSuccess}, "spline": {kit.IconSpline, kit.ColorAccent},
	"timeline": {kit.IconClock, kit.ColorViolet}, "editor_flags": {kit.IconEye, kit.ColorDim},
	"environment": {kit.IconGlobe, kit.ColorAccent}, "grid": {kit.IconGrid, kit.ColorDim}, "simulation": {kit.IconPlay, kit.ColorSuccess},
}

var primitives = map[string]kit.Icon{
	"sphere": kit.IconSphere, "plane": kit.IconPlane, "cylinder": kit.IconCylinder, "cone": kit.IconCone,
	"capsule": kit.IconCapsule, "torus": kit.IconTorus, "ramp": kit.IconRamp, "stairs": kit.IconStairs,
}

var lights = map[engine.LightType]kit.Icon{engine.DirectionalLight: kit.IconSun, engine.SpotLight: kit.IconSpot}

// Component returns a component's badge.
func Component(s *engine.Schema) Badge {
	return cmp.Or(components[s.Name], Badge{kit.IconComponent, kit.ColorSuccess})
}

// Rank orders an entity's components: its transform, then the shape that it makes, then the rest.
func Rank(s *engine.Schema) int {
	switch s.Name {
	case "transform":
		return 0
	case "block", "terrain", "spline":
		return 1
	}
	return 2
}

// Entity returns the badge of the component that says most about e.
func Entity(w *engine.World, e ecs.Entity) Badge {
	has := func(name string) bool { s := w.Registry.Lookup(name); return s != nil && w.Has(e, s) }
	for _, name := range []string{"prefab", "character", "camera", "model", "block", "terrain", "spline"} {
		if has(name) {
			return components[name]
		}
	}
	if light := w.Lights.Get(e); light != nil {
		return Badge{cmp.Or(lights[light.Type], kit.IconLight), kit.ColorWarning}
	}
	if mesh := w.Meshes.Get(e); mesh != nil {
		if !mesh.Asset.IsZero() {
			return components["model"]
		}
		return Badge{cmp.Or(primitives[mesh.Primitive], kit.IconCube), kit.ColorAccent}
	}
	if has("trigger") {
		return components["trigger"]
	}
	for _, s := range w.Registry.All()[1:] {
		if !s.Hidden && !s.Setting && s.Name != "editor_flags" && w.Has(e, s) {
			return Component(s)
		}
	}
	if w.FirstChild(e) != 0 {
		return Badge{kit.IconFolder, kit.ColorDim}
	}
	return Badge{kit.IconEmpty, kit.ColorDim}
}

// Name is e's name, or a stand-in when that would show as nothing.
func Name(w *engine.World, e ecs.Entity) string {
	if name := w.Name(e); strings.TrimSpace(name) != "" {
		return name
	}
	return "(unnamed)"
}
