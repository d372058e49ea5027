package blockout

import (
	"errors"
	"fmt"
	"slices"

	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/editor/internal/core"
	"github.com/diorama-editor/diorama/editor/internal/tools"
	"github.com/diorama-editor/diorama/geom"
	"github.com/diorama-editor/diorama/internal/scene/block"
)

// stairwellReach is how far above the top of stairs a floor is still in their way, in metres.
const stairwellReach = 0.5

func isClimbed(b *block.Block) bool {
	return b != nil && !b.Cut && (b.Shape == block.Stairs || b.Shape == block.Wedge)
}

func stairwellAction(t *tools.Tools) core.Action {
	return core.Action{
		Name: "stairwell", Title: "Cut Stairwell", Menu: "Tools/Blocks", Run: t.Run(runStairwell),
		Enabled: func(d *core.Document) bool { return isClimbed(block.Of(d.World(), d.Selection().Active())) },
		Help:    "Cuts the footprint of the active stairs or wedge out of the ceilings and floors that it runs into. Result: how many blocks were cut.",
	}
}

func runStairwell(v *tools.Viewport, _ core.Args) (any, error) {
	w, e := v.Doc.World(), v.Doc.Selection().Active()
	stairs := block.Of(w, e)
	if !isClimbed(stairs) {
		return nil, errors.New("select stairs or a wedge")
	}
	size, matrix := stairs.Size, *w.Matrix(e)
	scale := matrix.Axis(1).Len()
	top := size[1] + stairwellReach/scale
	bottom, covers := top, []ecs.Entity(nil)
	for _, share := range [...]float64{0.1, 0.3, 0.5, 0.7} {
		from := vec{0, size[1] * share, size[2] * (0.5 - share)}
		ray := geom.Ray{Origin: matrix.Point(from), Direction: matrix.Axis(1).Normalize()}
		for { // each block that is found lets the ray through to the next
			hit, ok := v.Index().Cast(ray, func(other ecs.Entity) bool {
				return other != e && visibleBlocks(v)(other) && !slices.Contains(covers, other)
			})
			height := from[1] + hit.Distance/scale
			if !ok || height >= top {
				break
			}
			bottom, covers = min(bottom, height), append(covers, hit.Entity)
		}
	}
	if len(covers) == 0 {
		return nil, fmt.Errorf("no block is in the way of %q", w.Name(e))
	}
	well := block.Default()
	well.Cut, well.Size = true, core.Settle(vec{size[0], top - bottom, size[2]}, vec{})
	return len(covers), v.Doc.Edit("Cut Stairwell", func(tx *core.Tx) error {
		for _, cover := range covers {
			cut, err := spawn(tx, &well, cover)
			if err != nil {
				return err
			}
			tx.Refresh()
			at := matrix.Mul(geom.EulerTRS(vec{0, bottom, 0}, vec{}, vec{1, 1, 1}))
			if err := errors.Join(place(tx, cut, &well, at), tx.Rename(cut, tx.UniqueName("Stairwell"))); err != nil {
				return err
			}
		}
		return nil
	})
}
