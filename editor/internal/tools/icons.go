package tools

import (
	"cmp"
	"image/color"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/geom"
)

// IconRadius is half the size of an icon, in pixels at 100%.
const IconRadius = 12

// A view shows at most maxIcons, and looks at no more than maxMarkers entities to find them.
const (
	maxIcons   = 256
	maxMarkers = 2048
	// Only so many of the faint icons show, or the lamps of all the rooms behind a wall would cover it.
	maxFaintIcons = 12
)

// IconKind is what an icon stands for.
type IconKind uint8

// The kinds of icon. An empty is an entity that draws nothing and has no children.
const (
	EmptyIcon IconKind = iota
	PointLightIcon
	SpotLightIcon
	SunIcon
	CameraIcon
)

// Icon marks an entity that has no surface to click.
type Icon struct {
	Entity ecs.Entity
	At     mgl64.Vec2
	Kind   IconKind
	Color  color.NRGBA
	// Ring outlines a selected or hovered icon, and is otherwise transparent.
	Ring color.NRGBA
	// Behind is set when a surface hides the entity. Its icon is then faint.
	Behind bool
	// omitted is set for a faint icon that shows only while it is selected.
	omitted bool
	depth   float64
}

type iconCache struct {
	key   iconKey
	icons []Icon // nearest first
}

type iconKey struct {
	world    *engine.World
	lens     Lens
	versions [4]uint64
	indexed  bool
}

func (s *Scene) iconKind(e ecs.Entity) (IconKind, bool) {
	w := s.Doc.World()
	switch light := w.Lights.Get(e); {
	case light != nil && light.Type == engine.DirectionalLight:
		return SunIcon, true
	case light != nil && light.Type == engine.SpotLight:
		return SpotLightIcon, true
	case light != nil:
		return PointLightIcon, true
	case w.Cameras.Has(e):
		return CameraIcon, true
	}
	return EmptyIcon, w.FirstChild(e) == 0
}

func visibleIcons(v *Viewport) []Icon {
	w, l, flags := v.Doc.World(), v.Lens(), v.currentFlags()
	// The sum changes whenever a term does, since versions only grow.
	content := w.Matrices.Version() + w.Links.Version() + w.Meshes.Version() + w.Models.Version() + w.Pieces.Version() + w.Lights.Version() + w.Cameras.Version()
	key := iconKey{w, l, [4]uint64{content, v.Doc.Library().Version(), flags.hidden.Version, flags.isolated.Version}, v.Index().Ready()}
	if key == v.selecting.icons.key {
		return v.selecting.icons.icons
	}
	icons, volume := v.selecting.icons.icons, l.volume(mgl64.Vec2{}, l.Size)
	// When there are too many, the far end comes nearer until the rest fit.
	for reach, tries := l.Camera.Far, 0; tries < 8; reach, tries = reach/4, tries+1 {
		volume[5] = geom.PlaneAt(l.Camera.Position.Add(l.Camera.Forward().Mul(reach)), l.Camera.Forward().Mul(-1))
		found, seen := []Icon(nil), 0
		v.Index().Markers(&volume, func(e ecs.Entity) bool {
			if icon, ok := iconOf(v, l, e); ok && flags.visible(e) {
				found = append(found, icon)
			}
			seen++
			return seen < maxMarkers
		})
		if tries == 0 || len(found) > 0 {
			icons = found
		}
		if seen < maxMarkers || l.Camera.Orthographic {
			break
		}
	}
	slices.SortFunc(icons, func(a, b Icon) int { return cmp.Or(cmp.Compare(a.depth, b.depth), cmp.Compare(a.Entity, b.Entity)) })
	icons = icons[:min(len(icons), maxIcons)]
	faint := 0
	for i := range icons {
		if icon := &icons[i]; key.indexed && isBehind(v, l, *icon) {
			faint++
			icon.Behind, icon.omitted = true, faint > maxFaintIcons
		}
	}
	v.selecting.icons = iconCache{key, icons}
	return icons
}

func iconOf(v *Viewport, l Lens, e ecs.Entity) (Icon, bool) {
	w := v.Doc.World()
	kind, shown := v.iconKind(e)
	origin := w.Matrix(e).Translation()
	at, inFront := l.Project(origin)
	icon := Icon{Entity: e, At: at, Kind: kind, Color: textColor, depth: l.Camera.Depth(origin)}
	if light := w.Lights.Get(e); light != nil {
		// Mixed with white, a dark light's icon can still be read.
		icon.Color = color.NRGBA{light.Color.R/4*3 + 63, light.Color.G/4*3 + 63, light.Color.B/4*3 + 63, 255}
	}
	return icon, shown && inFront
}

// lampSize is how far inside a surface an entity may be and still show, as a bulb in its lamp does.
const lampSize = 0.15

func isBehind(v *Viewport, l Lens, icon Icon) bool {
	hit, ok := v.Index().Cast(l.Ray(icon.At), v.currentFlags().visible)
	if !ok || l.Camera.Depth(hit.Point) > icon.depth-lampSize {
		return false
	}
	// Nor does an entity's own mesh hide its light.
	return hit.Entity != icon.Entity
}

// styledIcons appends the icons from back to front.
func styledIcons(v *Viewport, icons []Icon) []Icon {
	for _, icon := range slices.Backward(visibleIcons(v)) {
		if v.Doc.Selection().Has(icon.Entity) {
			icon.Ring, icon.Behind = SelectedColor, false
		} else if icon.omitted {
			continue
		} else if v.Hovered() != 0 && v.owner(icon.Entity) == v.Hovered() {
			icon.Ring = AccentColor
		}
		icons = append(icons, icon)
	}
	return icons
}

// iconsAt lists the selectable entities whose icons are at a pixel, nearest first, with
// those that a surface hides apart.
func iconsAt(v *Viewport, pixel mgl64.Vec2) (found, behind []ecs.Entity) {
	if !v.tools.Settings.Icons || v.Doc.Playing() {
		return nil, nil
	}
	for _, icon := range visibleIcons(v) {
		radius := IconRadius * v.In.Scale
		if icon.Kind == EmptyIcon {
			radius /= 2
		}
		switch {
		case icon.At.Sub(pixel).Len() > radius || !v.Selectable(icon.Entity):
		case icon.omitted:
		case icon.Behind:
			behind = append(behind, icon.Entity)
		default:
			found = append(found, icon.Entity)
		}
	}
	return found, behind
}
