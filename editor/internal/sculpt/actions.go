package sculpt

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/editor/internal/core"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/internal/scene/terrain"
)

// plateau is the part of the radius in which flattening, painting and planting have their whole effect.
const plateau = 0.5

func actions() []core.Action {
	return []core.Action{{
		Name: "sculpt", Usage: "raise|lower|smooth|flatten|noise X Z RADIUS AMOUNT", Enabled: hasTerrain, Run: runSculpt,
		Help: "Shapes the active terrain in a circle of the world. AMOUNT is how far the middle rises or sinks, the height to flatten to, the height of the noise, or for smooth a share from 0 to 1.",
	}, {
		Name: "paint", Usage: "LAYER X Z RADIUS SHARE", Enabled: hasTerrain, Run: runPaint,
		Help: "Paints a layer, by its name or its number from 1, in a circle of the active terrain. A SHARE of 1 covers what was there.",
	}, {
		Name: "plant", Usage: "PATH X Z RADIUS DENSITY", Enabled: hasTerrain, Run: runPlant,
		Help: "Paints a model or scene in a circle of the active terrain, with a density from 0 to 1. It joins the terrain's plants if it is new.",
	}, {
		Name: "import-heightmap", Usage: "FILE [BLACK WHITE]", Title: "Import Heightmap…", Menu: "Tools/Terrain", Enabled: hasTerrain, Run: runImport,
		Help: "Stretches a 16-bit PNG, TIFF, .raw or .r16 over the active terrain. BLACK and WHITE are their heights, by default 0 and a quarter of its size.",
	}, {
		Name: "export-heightmap", Usage: "OUT [BLACK WHITE]", Title: "Export Heightmap…", Menu: "Tools/Terrain", Enabled: hasTerrain, Run: runExport,
		Help: "Writes the active terrain as a 16-bit PNG, .raw or .r16. Result: the heights of black and white, by default its lowest and greatest.",
	}, {
		Name: "copy-tiles", Title: "Give Terrain Its Own Tiles", Menu: "Tools/Terrain", Enabled: hasTerrain, Run: runCopyTiles,
		Help: "Gives the active terrain a copy of its tiles, so that it no longer shares them with another scene.",
	}}
}

func hasTerrain(d *core.Document) bool { return terrain.Of(d.World(), d.Selection().Active()) != nil }

func activeTerrain(d *core.Document) (ecs.Entity, error) {
	switch e := d.Selection().Active(); {
	case e == 0:
		return 0, core.ErrNoSelection
	case !hasTerrain(d):
		return 0, fmt.Errorf("%q is not a terrain", d.World().Name(e))
	default:
		return e, nil
	}
}

// brushAt returns the brush of a radius over a point of the world.
func brushAt(w *engine.World, e ecs.Entity, at mgl64.Vec3, radius float64) (*terrain.Brush, error) {
	toLocal, ok := w.Matrix(e).Inverse()
	if !ok {
		return nil, fmt.Errorf("%q is scaled flat", w.Name(e))
	}
	return &terrain.Brush{Field: terrain.FieldOf(w, e), Matrix: *w.Matrix(e), Centre: toLocal.Point(at), Radius: radius}, nil
}

// dab runs a command of the form WORD X Z RADIUS AMOUNT as one step.
func dab(d *core.Document, args core.Args, name string, do func(tx *core.Tx, e ecs.Entity, b *terrain.Brush, amount float64) (terrain.Edit, error)) error {
	if err := args.Count(5, 5); err != nil {
		return err
	}
	circle, circleErr := args.Vec3(1)
	amount, amountErr := args.Float(4)
	e, err := activeTerrain(d)
	if err = errors.Join(circleErr, amountErr, err); err != nil {
		return err
	}
	if circle[2] <= 0 {
		return fmt.Errorf("a radius of %v m covers nothing", circle[2])
	}
	w := d.World()
	b, err := brushAt(w, e, mgl64.Vec3{circle[0], w.Matrix(e).Translation()[1], circle[1]}, circle[2])
	if err != nil {
		return err
	}
	if !b.Touches() {
		return fmt.Errorf("the circle at %v, %v misses %q", circle[0], circle[1], w.Name(e))
	}
	return d.Edit(name, func(tx *core.Tx) error {
		edit, err := do(tx, e, b, amount)
		if err != nil {
			return err
		}
		return write(tx, e, edit)
	})
}

func checkShare(n float64) error {
	if n < 0 || n > 1 {
		return fmt.Errorf("%v is not from 0 to 1", n)
	}
	return nil
}

func checkHeight(n float64) error {
	if max(n, -n) > terrain.MaxHeight {
		return fmt.Errorf("%v m is beyond the limit of %d km up or down", n, terrain.MaxHeight/1000)
	}
	return nil
}

func runSculpt(d *core.Document, args core.Args) (any, error) {
	return nil, dab(d, args, "Sculpt", func(_ *core.Tx, _ ecs.Entity, b *terrain.Brush, amount float64) (terrain.Edit, error) {
		if err := checkHeight(amount); err != nil {
			return nil, err
		}
		switch args.Words[0] {
		case "raise":
			return b.Raise(amount), nil
		case "lower":
			return b.Raise(-amount), nil
		case "noise":
			return b.Roughen(amount), nil
		case "smooth":
			share := min(amount, 1)
			return b.Smooth(share), checkShare(share)
		case "flatten":
			b.Core = plateau
			return b.Flatten((amount-b.Matrix.Translation()[1])/b.Matrix.Axis(1).Len(), 1), nil
		}
		return nil, args.Usage()
	})
}

func runPaint(d *core.Document, args core.Args) (any, error) {
	return nil, dab(d, args, "Paint Terrain", func(tx *core.Tx, e ecs.Entity, b *terrain.Brush, share float64) (terrain.Edit, error) {
		layers := terrain.Of(tx.World(), e).Layers
		layer := slices.IndexFunc(layers, func(l terrain.Layer) bool { return strings.EqualFold(l.Name, args.Words[0]) })
		if number, err := strconv.Atoi(args.Words[0]); err == nil {
			layer = number - 1
		}
		if layer < 0 || layer >= len(layers) {
			return nil, fmt.Errorf("%q has no layer %q among its %d", tx.World().Name(e), args.Words[0], len(layers))
		}
		b.Core = plateau
		return b.Paint(layer, share), checkShare(share)
	})
}

func runPlant(d *core.Document, args core.Args) (any, error) {
	return nil, dab(d, args, "Plant", func(tx *core.Tx, e ecs.Entity, b *terrain.Brush, density float64) (terrain.Edit, error) {
		if err := checkShare(density); err != nil {
			return nil, err
		}
		index, err := plantIndex(tx, e, args.Words[0])
		if err != nil {
			return nil, err
		}
		b.Core = plateau
		return b.Plant(index, density, 1), nil
	})
}

// plantIndex returns the place of a model or scene among a terrain's plants, where it adds a new one.
func plantIndex(tx *core.Tx, e ecs.Entity, path string) (int, error) {
	d, w := tx.Document(), tx.World()
	if !isPlant(path) {
		return 0, fmt.Errorf("%q is not a model or a scene", path)
	}
	ref, err := d.UseAsset(path)
	if err != nil {
		return 0, err
	}
	if index := slices.IndexFunc(terrain.Of(w, e).Plants, func(p terrain.Plant) bool {
		found, _, _ := d.Library().Resolve(p.Source)
		return found == ref.Path
	}); index >= 0 {
		return index, nil
	}
	plants := field(w, "plants")
	plant := engine.StructValue(slices.Clone(plants.Elem.Default.List)...)
	plant.List[plants.Elem.Field("source").Index()] = engine.AssetValue(ref)
	if spacing := spacingFor(d.Library(), ref); spacing > 0 {
		plant.List[plants.Elem.Field("spacing").Index()] = engine.FloatValue(max(spacing, terrain.Of(w, e).Spacing/4))
	}
	list := append(slices.Clone(w.Get(e, plants).List), plant)
	return len(list) - 1, tx.Set(e, plants, engine.ListValue(list...))
}

// spacingFor is a little more than a model is wide, so that grass is dense and trees stand apart. It is 0 for a scene.
func spacingFor(library *assets.Library, ref assets.Ref) float64 {
	if !core.IsModel(ref.Path) {
		return 0
	}
	handle := library.Model(ref)
	if library.Wait(); handle.Get() == nil {
		return 0
	}
	size := handle.Get().Bounds.Size()
	return float64(int(mgl64.Clamp(12*max(size[0], size[2]), 3, 10000))) / 10
}

func runCopyTiles(d *core.Document, _ core.Args) (any, error) {
	e, err := activeTerrain(d)
	if err != nil {
		return nil, err
	}
	return nil, d.Edit("Copy Tiles", func(tx *core.Tx) error {
		return errors.Join(terrain.FieldOf(tx.World(), e).Unreadable(), separate(tx, e, d.Path()))
	})
}
