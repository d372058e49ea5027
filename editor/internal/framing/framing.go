// Package framing sets a world up for a picture without a window: it loads what the
// picture needs and picks the camera.
package framing

import (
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
	models, images, materials := map[assets.Ref]bool{}, map[assets.Ref]bool{}, map[assets.Ref]bool{}
	for _, mesh := range w.Meshes.Values() {
		want(models, mesh.Asset)
	}
	for _, model := range w.Models.Values() {
		want(models, model.Asset)
		for _, slot := range model.Materials {
			want(materials, slot.Asset)
		}
	}
	for _, material := range w.Materials.Values() {
		want(materials, material.Asset)
		want(images, material.Texture, material.NormalMap)
	}
	want(images, engine.Setting[engine.Environment](w).Map)

	problems := func() []string {
		return slices.Concat(failures(models, library.Model), failures(images, library.Image), failures(materials, library.Material))
	}
	problems() // asking for an asset starts its import
	library.Wait()
	warnings = problems()
	for ref := range models {
		if model := library.Model(ref).Get(); model != nil {
			for _, warning := range model.Warnings {
				warnings = append(warnings, fmt.Sprintf("%s: %s", ref, warning))
			}
		}
	}
	slices.Sort(warnings)
	return slices.Compact(warnings)
}

func want(set map[assets.Ref]bool, refs ...assets.Ref) {
	for _, ref := range refs {
		if !ref.IsZero() {
			set[ref] = true
		}
	}
}

func failures[T any](refs map[assets.Ref]bool, handle func(assets.Ref) *assets.Handle[T]) (problems []string) {
	for ref := range refs {
		if err := handle(ref).Err(); err != nil {
			problems = append(problems, err.Error())
		}
	}
	return problems
}

// Bounds encloses all that a world draws, in its present pose.
func Bounds(w *engine.World, library *assets.Library) geom.Box {
	w.UpdateTransforms()
	all := geom.EmptyBox()
	for _, e := range slices.Concat(w.Meshes.Entities(), w.Models.Entities()) {
		model, pose := w.Geometry(e, library), w.Skinnings.Get(e)
		if mesh := w.Meshes.Get(e); model == nil && (mesh == nil || !mesh.Asset.IsZero()) {
			model = assets.Placeholder()
		} else if model == nil {
			continue
		}
		box := preview.Extent(model, pose)
		if pose != nil && pose.Model == model && !pose.Bounds.IsEmpty() {
			box = pose.Bounds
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
