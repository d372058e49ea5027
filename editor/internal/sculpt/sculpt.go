// Package sculpt has the viewport brush and the commands that shape, paint and
// plant a terrain, and keeps its tiles as files of the document.
package sculpt

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/diorama-editor/diorama/editor/internal/core"
	"github.com/diorama-editor/diorama/editor/internal/tools"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/internal/scene/terrain"
)

// Install adds the terrain tool, its commands and its kind of file.
func Install(t *tools.Tools) {
	ed := t.Editor()
	ed.RegisterFileKind(tileKind())
	ed.OnSaveAs(separateScene)
	ed.Register(actions()...)

	b := &brushTool{brush: "raise", radius: 6, strength: 0.5, layer: 2, density: 1}
	is := func(brush string) func() bool { return func() bool { return b.brush == brush } }
	t.Add(tools.Mode{
		Name: "terrain", Title: "Terrain Brush", Key: "Y", Icon: "terrain", Tool: b, Radius: "terrain-radius",
		Options: []tools.Option{
			{Name: "terrain-brush", Label: "Brush", Choice: &b.brush, Choices: []string{"raise", "lower", "smooth", "flatten", "noise", "paint", "plant"}},
			{Name: "terrain-radius", Label: "Radius", Help: "Shift+] and Shift+[ change it", Unit: "m", Number: &b.radius, Min: 0.01, Max: 2000},
			{Name: "terrain-strength", Label: "Strength", Number: &b.strength, Min: 0.01, Max: 1},
			{Name: "terrain-layer", Label: "Layer", Names: layerNames, Number: &b.layer, Min: 1, Max: terrain.MaxLayers, Integer: true, Shown: is("paint")},
			{Name: "terrain-plant", Label: "Plant", Help: "A model or a prefab", Asset: &b.plant, Accept: isPlant, Shown: is("plant")},
			{Name: "terrain-density", Label: "Density", Number: &b.density, Max: 1, Shown: is("plant")},
		},
	})
}

// layerNames lists the layers of the active terrain, or else of the first.
func layerNames(d *core.Document) []string {
	names := make([]string, terrain.MaxLayers)
	for i := range names {
		names[i] = fmt.Sprint("Layer ", i+1)
	}
	if all := terrains(d.World()); len(all) > 0 {
		e := all[max(slices.Index(all, d.Selection().Active()), 0)]
		for i, layer := range terrain.Of(d.World(), e).Layers {
			if i < len(names) {
				names[i] = cmp.Or(layer.Name, names[i])
			}
		}
	}
	return names
}

func isPlant(path string) bool { return core.IsModel(path) || core.IsScene(path) }

func field(w *engine.World, name string) *engine.Field {
	return engine.SchemaOf[terrain.Terrain](w.Registry).Field(name)
}
