package tools

import (
	"errors"
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/editor/internal/core"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/internal/scene/scenefile"
)

// gridAxis returns the axis that the scene's grid faces.
func gridAxis(w *engine.World) int {
	return max(0, slices.Index(gridPlanes[:], engine.Setting[engine.Grid](w).Plane))
}

// gridPlanes names the plane that faces each axis.
var gridPlanes = [3]string{"yz", "xz", "xy"}

// GridPlane returns the scene's grid as a point on it and its normal.
func (s *Scene) GridPlane() (origin, normal mgl64.Vec3) {
	normal[gridAxis(s.Doc.World())] = 1
	return normal.Mul(engine.Setting[engine.Grid](s.Doc.World()).Height), normal
}

func runGrid(d *core.Document, args core.Args) (any, error) {
	w := d.World()
	schema := engine.SchemaOf[engine.Grid](w.Registry)
	if len(args.Words)%2 != 0 {
		return nil, args.Usage()
	}
	change := func(tx *core.Tx) error {
		for i := 0; i < len(args.Words); i += 2 {
			field := schema.Field(args.Words[i])
			if field == nil {
				return args.Usage()
			}
			value, err := gridValue(d, field, args.Words[i+1])
			if err != nil {
				return fmt.Errorf("%s: %w", field.Name, err)
			}
			if err := tx.Set(w.Root(), field, value); err != nil {
				return err
			}
		}
		return nil
	}
	if len(args.Words) > 0 {
		if err := d.Edit("Change Grid", change); err != nil {
			return nil, err
		}
	}
	grid := engine.Setting[engine.Grid](w)
	return map[string]any{"spacing": grid.Spacing, "major": grid.Major, "plane": grid.Plane, "height": grid.Height}, nil
}

func gridValue(d *core.Document, field *engine.Field, text string) (engine.Value, error) {
	if field.Name != "height" || text != "selection" {
		return scenefile.ParseValue(field, text)
	}
	w, active := d.World(), d.Selection().Active()
	if active == 0 {
		return engine.Value{}, core.ErrNoSelection
	}
	return engine.FloatValue(core.Round(w.Matrix(active).Translation()[gridAxis(w)])), nil
}

func draws(w *engine.World, e ecs.Entity) bool {
	for range w.DrawnBy(e) {
		return true
	}
	return false
}

// runBlockout puts the grid material on the selected meshes, or takes it off when all have it.
func runBlockout(d *core.Document, _ core.Args) (any, error) {
	w := d.World()
	meshes := slices.DeleteFunc(slices.Clone(d.Selection().Entities()), func(e ecs.Entity) bool { return !draws(w, e) })
	if len(meshes) == 0 {
		return nil, errors.New("select a mesh or a model first")
	}
	field := engine.SchemaOf[engine.Material](w.Registry).Field("grid")
	on := slices.ContainsFunc(meshes, func(e ecs.Entity) bool { return !w.Get(e, field).Bool() })
	return on, d.Edit("Grid Material", func(tx *core.Tx) error {
		for _, e := range meshes {
			if err := writeFlag(tx, e, field, on); err != nil {
				return err
			}
		}
		return nil
	})
}

func (t *Tools) gridActions() []core.Action {
	return []core.Action{{
		Name: "grid", Usage: "[spacing N] [major N] [plane xz|xy|yz] [height N|selection]", Menu: "View/Grid", Run: runGrid,
		Help: "Changes the scene's grid. Result: its settings.",
		Presets: []core.Preset{
			{Title: "Grid on the Ground (XZ)", Args: []string{"plane", "xz"}},
			{Title: "Grid Facing Front (XY)", Args: []string{"plane", "xy"}},
			{Title: "Grid Facing Right (YZ)", Args: []string{"plane", "yz"}},
			{Title: "Grid to the Selection's Height", Args: []string{"height", "selection"}},
			{Title: "Grid to Height Zero", Args: []string{"height", "0"}},
		},
	}, {
		Name: "grid-material", Title: "Grid Material", Menu: "Tools", Enabled: core.HasSelection, Run: runBlockout,
		Help: "Puts the world-scale grid material for blocking out on the selection, or takes it off. Result: whether it is on.",
	}}
}
