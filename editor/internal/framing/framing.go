// Package framing sets a world up for a picture without a window: it loads what the
// picture needs and picks the camera.
package framing

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/editor/internal/preview"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/geom"
	"github.com/diorama-editor/diorama/render/view"
)

// Load waits for every asset that a picture of the world shows, and returns what
// is wrong with any of them.
func Load(w *engine.World, library *assets.Library) (warnings []string) {
	for _, asset := range w.LoadAssets(library, engine.ModelAssets|engine.SurfaceAssets|engine.SkyAssets) {
		if asset.Err != nil {
			warnings = append(warnings, asset.Err.Error())
		}
		if asset.Model != nil {
			for _, warning := range asset.Model.Warnings {
				warnings = append(warnings, fmt.Sprintf("%s: %s", asset.Ref, warning))
			}
		}
	}
	for e, err := range w.GeneratorProblems() {
		warnings = append(warnings, fmt.Sprintf("%q: %v", w.Name(e), err))
	}
	slices.Sort(warnings)
	return slices.Compact(warnings)
}

// Bounds encloses all that a world draws, in its present pose.
func Bounds(w *engine.World, library *assets.Library) geom.Box {
	w.Generate(library)
	all := geom.EmptyBox()
	for e := range w.Drawn() {
		d, _ := w.Drawing(e)
		box := d.Bounds(library)
		if !d.Mesh.Asset.IsZero() {
			model, pose := cmp.Or(d.Model(library), assets.Placeholder()), w.Skinnings.Get(e)
			if box = preview.Extent(model, pose); pose != nil && pose.Model == model && !pose.Bounds.IsEmpty() {
				box = pose.Bounds
			}
		}
		if !box.IsEmpty() && !w.Disabled.Has(e) {
			all = all.Union(box.Transform(w.Matrix(e)))
		}
	}
	return all
}

// PrimaryCamera is the first primary camera in the hierarchy, or zero.
func PrimaryCamera(w *engine.World) ecs.Entity {
	if slices.ContainsFunc(w.Cameras.Values(), func(c engine.Camera) bool { return c.Primary }) {
		for e := range w.Descendants(w.Root()) {
			if camera := w.Cameras.Get(e); camera != nil && camera.Primary && !w.Disabled.Has(e) {
				return e
			}
		}
	}
	return 0
}

// CameraNames lists a world's cameras for a message.
func CameraNames(w *engine.World) string {
	const most = 20
	var names []string
	for _, e := range w.Cameras.Entities()[:min(w.Cameras.Len(), most)] {
		names = append(names, strconv.Quote(w.Name(e)))
	}
	if len(names) == 0 {
		return "the scene has no camera"
	}
	return "its cameras are " + strings.Join(names, ", ")
}

// Framed is the view of a box from the front right, with clip planes to suit its size.
func Framed(box geom.Box, width, height int) view.Camera {
	camera := view.DefaultCamera()
	camera.FOV = 35
	if !box.IsEmpty() && box.Size().Len() > 0 {
		camera.Near = box.Size().Len()
	}
	return camera.Framing(box, float64(width)/float64(height))
}
