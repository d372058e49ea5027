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
	Ring  color.NRGBA
	depth float64
}

type iconCache struct {
	key   iconKey
	icons []Icon // nearest first
}

type iconKey struct {
	world    *engine.World
	lens     lens
	versions [4]uint64
}

func (v *Viewport) iconKind(e ecs.Entity) (IconKind, bool) {
	w := v.doc.World()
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

func (v *Viewport) visibleIcons() []Icon {
	w, l, flags := v.doc.World(), v.lens(), v.currentFlags()
	// The sum changes whenever a term does, since versions only grow.
	content := w.Matrices.Version() + w.Links.Version() + w.Meshes.Version() + w.Models.Version() + w.Lights.Version() + w.Cameras.Version()
	key := iconKey{w, l, [4]uint64{content, v.doc.Library().Version(), flags.hidden.Version, flags.isolated.Version}}
	if key == v.icons.key {
		return v.icons.icons
	}
	icons, volume := v.icons.icons, l.volume(mgl64.Vec2{}, l.size)
	// When there are too many, the far end comes nearer until the rest fit.
	for reach, tries := l.camera.Far, 0; tries < 8; reach, tries = reach/4, tries+1 {
		volume[5] = geom.PlaneAt(l.camera.Position.Add(l.camera.Forward().Mul(reach)), l.camera.Forward().Mul(-1))
		found, seen := []Icon(nil), 0
		v.index().Markers(&volume, func(e ecs.Entity) bool {
			if icon, ok := v.icon(l, e); ok && flags.visible(e) {
				found = append(found, icon)
			}
			seen++
			return seen < maxMarkers
		})
		if tries == 0 || len(found) > 0 {
			icons = found
		}
		if seen < maxMarkers || l.camera.Orthographic {
			break
		}
	}
	slices.SortFunc(icons, func(a, b Icon) int { return cmp.Or(cmp.Compare(a.depth, b.depth), cmp.Compare(a.Entity, b.Entity)) })
	icons = icons[:min(len(icons), maxIcons)]
	v.icons = iconCache{key, icons}
	return icons
}

func (v *Viewport) icon(l lens, e ecs.Entity) (Icon, bool) {
	w := v.doc.World()
	kind, shown := v.iconKind(e)
	origin := w.Matrix(e).Translation()
	at, inFront := l.Project(origin)
	icon := Icon{Entity: e, At: at, Kind: kind, Color: textColor, depth: l.camera.Depth(origin)}
	if light := w.Lights.Get(e); light != nil {
		// Mixed with white, a dark light's icon can still be read.
		icon.Color = color.NRGBA{light.Color.R/4*3 + 63, light.Color.G/4*3 + 63, light.Color.B/4*3 + 63, 255}
	}
	return icon, shown && inFront
}

// styledIcons appends the icons from back to front.
func (v *Viewport) styledIcons(icons []Icon) []Icon {
	for _, icon := range slices.Backward(v.visibleIcons()) {
		if v.doc.Selection().Has(icon.Entity) {
			icon.Ring = selectedColor
		} else if v.hovered != 0 && v.owner(icon.Entity) == v.hovered {
			icon.Ring = accentColor
		}
		icons = append(icons, icon)
	}
	return icons
}

// iconsAt lists the selectable entities whose icons are at a pixel, nearest first.
func (v *Viewport) iconsAt(pixel mgl64.Vec2) (found []ecs.Entity) {
	if !v.tools.Settings.Icons || v.doc.Playing() {
		return nil
	}
	for _, icon := range v.visibleIcons() {
		radius := IconRadius * v.in.Scale
		if icon.Kind == EmptyIcon {
			radius /= 2
		}
		if icon.At.Sub(pixel).Len() <= radius && v.currentFlags().selectable(icon.Entity) {
			found = append(found, icon.Entity)
		}
	}
	return found
}
